//! Identities of integer arithmetic, shifts and bitwise operations.

use llume_ir::{ApInt, BinOp, CastOp, Flags, IntPredicate, TypeId, Value};

use super::{Simplifier, Site};

const ANY: Flags = Flags::empty();

impl Simplifier<'_> {
    pub(super) fn binary(&mut self, site: Site, op: BinOp, lhs: Value, rhs: Value) -> Option<Value> {
        if self.cx.is_undef(lhs) || self.cx.is_undef(rhs) {
            return Some(crate::fold::with_undef(self.cx, op, site.ty, lhs, rhs));
        }
        if op.is_commutative() {
            return self.commutative(site, op, lhs, rhs).or_else(|| self.commutative(site, op, rhs, lhs));
        }
        match op {
            BinOp::Sub => self.difference(site, lhs, rhs),
            _ if op.is_shift() => self.shift(site, op, lhs, rhs),
            _ => self.division(site, op, lhs, rhs),
        }
    }

    /// `x op y`, which is also tried the other way round.
    fn commutative(&mut self, site: Site, op: BinOp, x: Value, y: Value) -> Option<Value> {
        let is_bit = self.cx.scalar_type(site.ty) == TypeId::I1;
        match op {
            BinOp::Add | BinOp::Xor | BinOp::Or if self.is(y, ApInt::is_zero) => Some(x),
            BinOp::Add | BinOp::Xor | BinOp::Or if self.as_not(y) == Some(x) => Some(self.int(site, -1)),
            BinOp::Mul | BinOp::And if self.is(y, ApInt::is_zero) => Some(self.int(site, 0)),
            BinOp::Add if is_bit => self.commutative(site, BinOp::Xor, x, y),
            BinOp::Mul if is_bit => self.commutative(site, BinOp::And, x, y),
            BinOp::Add => self.sum(site, x, y),
            BinOp::Mul if self.is(y, ApInt::is_one) => Some(x),
            BinOp::Mul => [BinOp::UDiv, BinOp::SDiv].into_iter().find_map(|div| {
                self.as_binary(x, div, Flags::EXACT)
                    .filter(|&(_, divisor)| divisor == y)
                    .map(|(dividend, _)| dividend)
            }),
            BinOp::Xor if x == y => Some(self.int(site, 0)),
            BinOp::Xor => self.partner(x, BinOp::Xor, ANY, y),
            _ => self.and_or(site, op, x, y),
        }
    }

    fn sum(&self, site: Site, x: Value, y: Value) -> Option<Value> {
        if self
            .as_binary(x, BinOp::Sub, ANY)
            .is_some_and(|(a, b)| self.as_binary(y, BinOp::Sub, ANY) == Some((b, a)))
        {
            return Some(self.int(site, 0));
        }
        if let Some((minuend, _)) =
            self.as_binary(x, BinOp::Sub, ANY).filter(|&(_, subtrahend)| subtrahend == y)
        {
            return Some(minuend);
        }
        let (inner, added) = self.as_binary(x, BinOp::Add, ANY)?;
        self.as_int(added)?.add(self.as_int(y)?).is_zero().then_some(inner)
    }

    fn difference(&mut self, site: Site, x: Value, y: Value) -> Option<Value> {
        if x == y {
            return Some(self.int(site, 0));
        }
        if self.is(y, ApInt::is_zero) {
            return Some(x);
        }
        if let Some(rest) = self.partner(x, BinOp::Add, ANY, y) {
            return Some(rest);
        }
        if let Some((_, subtrahend)) = self.as_binary(y, BinOp::Sub, ANY).filter(|&(minuend, _)| minuend == x)
        {
            return Some(subtrahend);
        }
        let ((a, a_offset), (b, b_offset)) = (self.split_offset(site, x)?, self.split_offset(site, y)?);
        (a == b).then(|| self.splat(site, a_offset.sub(&b_offset)))
    }

    /// An integer as another value plus a constant: a sum, or the address of a pointer.
    fn split_offset(&mut self, site: Site, value: Value) -> Option<(Value, ApInt)> {
        let width = self.cx.int_width(self.cx.scalar_type(site.ty))?;
        if let Some((CastOp::PtrToInt | CastOp::PtrToAddr, pointer, _)) = self.as_cast(value)
            && let Some(space) = self.cx.addr_space(self.f.type_of(pointer))
            && width <= self.cx.data_layout().index_bits(space)
            && !self.cx.data_layout().is_non_integral(space)
        {
            let split = self.values.constant_offset(pointer);
            return Some((split.base, ApInt::from_i64(width, split.offset)));
        }
        let constant = |op| {
            self.as_binary(value, op, ANY)
                .and_then(|(base, amount)| Some((base, self.as_int(amount)?.clone())))
        };
        let subtracted = || constant(BinOp::Sub).map(|(base, amount)| (base, amount.neg()));
        Some(constant(BinOp::Add).or_else(subtracted).unwrap_or((value, ApInt::zero(width))))
    }

    fn and_or(&mut self, site: Site, op: BinOp, x: Value, y: Value) -> Option<Value> {
        let (is_and, dual) = if op == BinOp::And { (true, BinOp::Or) } else { (false, BinOp::And) };
        let absorbing = || self.int(site, if is_and { 0 } else { -1 });
        if x == y || (is_and && self.is(y, ApInt::is_all_ones)) {
            return Some(x);
        }
        if self.partner(y, dual, ANY, x).is_some() || self.partner(x, op, ANY, y).is_some() {
            return Some(x);
        }
        let excludes_x = |flipped| flipped == x || self.partner(flipped, dual, ANY, x).is_some();
        if (!is_and && self.is(y, ApInt::is_all_ones)) || self.as_not(y).is_some_and(excludes_x) {
            return Some(absorbing());
        }
        let is_one_less = || {
            self.as_binary(y, BinOp::Add, ANY).is_some_and(|(a, b)| a == x && self.is(b, ApInt::is_all_ones))
        };
        if is_and && self.has_one_bit(x) && is_one_less() {
            return Some(absorbing());
        }
        // (a & b) | (a & ~b) is a, and so is its dual.
        if let Some((a, b)) = self.as_binary(x, dual, ANY) {
            for (shared, split) in [(a, b), (b, a)] {
                if self.partner(y, dual, ANY, shared).and_then(|other| self.as_not(other)) == Some(split) {
                    return Some(shared);
                }
            }
        }
        if self.cx.scalar_type(site.ty) == TypeId::I1 {
            // Only the case in which `x` leaves the result open matters.
            let outcome = self.values.implication(x, is_and, y, site.inst)?;
            return Some(if outcome == is_and { x } else { self.int(site, outcome.into()) });
        }
        let (x_bits, y_bits) = (self.facts(site, x)?.bits(), self.facts(site, y)?.bits());
        let changed =
            if is_and { x_bits.possible() & !y_bits.ones() } else { y_bits.possible() & !x_bits.ones() };
        (changed == 0).then_some(x)
    }

    /// Whether `value` is a lone bit that was shifted in from one end, and so cannot have left.
    pub(super) fn has_one_bit(&self, value: Value) -> bool {
        let starts_as = |op, test| self.as_binary(value, op, ANY).is_some_and(|(bit, _)| self.is(bit, test));
        starts_as(BinOp::Shl, ApInt::is_one) || starts_as(BinOp::LShr, ApInt::is_signed_min)
    }

    fn shift(&mut self, site: Site, op: BinOp, x: Value, count: Value) -> Option<Value> {
        let width = self.cx.int_width(self.cx.scalar_type(site.ty))?;
        if self.as_int(count).is_some_and(|count| count.to_u64().is_none_or(|count| count >= width.into())) {
            return Some(self.cx.poison(site.ty));
        }
        if self.is(x, ApInt::is_zero) {
            return Some(self.int(site, 0));
        }
        let undoes = |inverse, flag| {
            self.as_binary(x, inverse, flag).filter(|&(_, by)| by == count).map(|(source, _)| source)
        };
        let undone = match op {
            BinOp::Shl => undoes(BinOp::LShr, Flags::EXACT).or_else(|| undoes(BinOp::AShr, Flags::EXACT)),
            BinOp::LShr => undoes(BinOp::Shl, Flags::NUW),
            _ => undoes(BinOp::Shl, Flags::NSW),
        };
        if undone.is_some() || self.is(count, ApInt::is_zero) {
            return undone.or(Some(x));
        }
        let (counts, facts) = (self.facts(site, count)?, self.facts(site, x)?);
        // A count with all of its low bits clear is zero or too large.
        let stays =
            1u128.checked_shl(counts.bits().trailing_zeros()).is_none_or(|least| least >= width.into())
                || width == 1;
        let is_all_sign = op == BinOp::AShr && matches!(facts.signed_bounds(), (-1..=0, -1..=0));
        (stays || is_all_sign).then_some(x)
    }

    fn division(&mut self, site: Site, op: BinOp, x: Value, y: Value) -> Option<Value> {
        let (is_rem, signed) =
            (matches!(op, BinOp::URem | BinOp::SRem), matches!(op, BinOp::SDiv | BinOp::SRem));
        let (rem, no_wrap) = if signed { (BinOp::SRem, Flags::NSW) } else { (BinOp::URem, Flags::NUW) };
        let zero = self.int(site, 0);
        if self.is(y, ApInt::is_zero) {
            return Some(self.cx.poison(site.ty));
        }
        if self.is(x, ApInt::is_zero) {
            return Some(zero);
        }
        // A divisor that is zero or one is one.
        let by_one = self.is(y, ApInt::is_one)
            || self.facts(site, y).is_some_and(|facts| facts.unsigned_bounds().1 <= 1);
        let quotient = match () {
            () if x == y => Some(self.int(site, 1)),
            () if by_one => Some(x),
            () => self.partner(x, BinOp::Mul, no_wrap, y),
        };
        if let Some(quotient) = quotient {
            return Some(if is_rem { zero } else { quotient });
        }
        let is_less = self.as_binary(x, rem, ANY).is_some_and(|(_, divisor)| divisor == y)
            || if signed {
                self.has_less_magnitude(site, x, y)
            } else {
                self.values.compare(IntPredicate::Ult, x, y, site.inst) == Some(true)
            };
        is_less.then_some(if is_rem { x } else { zero })
    }

    fn has_less_magnitude(&mut self, site: Site, x: Value, y: Value) -> bool {
        let [x, y] = [x, y].map(|value| self.facts(site, value).map(|facts| facts.abs().unsigned_bounds()));
        x.zip(y).is_some_and(|(x, y)| x.1 < y.0)
    }
}
