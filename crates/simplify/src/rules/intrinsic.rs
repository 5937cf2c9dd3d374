//! Identities of intrinsics.

use llume_ir::{ApInt, Attr, CastOp, IntPredicate, Intrinsic, Value};

use super::{Simplifier, Site};

impl Simplifier<'_> {
    /// The intrinsic that `value` is a call of, and its first argument.
    fn as_intrinsic(&self, value: Value) -> Option<(Intrinsic, Value)> {
        let call = self.f.call(value.as_inst()?)?;
        Some((call.intrinsic()?, self.resolve(*call.args.first()?)))
    }

    pub(super) fn intrinsic(&mut self, site: Site, args: &[Value]) -> Option<Value> {
        use Intrinsic::*;
        let intrinsic = self.f.call(site.inst).filter(|call| !call.has(Attr::StrictFp))?.intrinsic()?;
        let inner = self.as_intrinsic(*args.first()?);
        let rounds =
            |intrinsic| matches!(intrinsic, Floor | Ceil | Trunc | Round | Roundeven | Rint | Nearbyint);
        match (intrinsic, args) {
            (UMin, &[a, b]) => self.extreme(site, IntPredicate::Ule, a, b),
            (UMax, &[a, b]) => self.extreme(site, IntPredicate::Uge, a, b),
            (SMin, &[a, b]) => self.extreme(site, IntPredicate::Sle, a, b),
            (SMax, &[a, b]) => self.extreme(site, IntPredicate::Sge, a, b),
            (Abs, &[a, _]) => (inner.is_some_and(|inner| inner.0 == Abs)
                || self.facts(site, a)?.is_non_negative())
            .then_some(a),
            (Ctpop, &[a]) if self.has_one_bit(a) => Some(self.int(site, 1)),
            (Ctpop, &[a]) => (self.facts(site, a)?.unsigned_bounds().1 <= 1).then_some(a),
            (Bswap | BitReverse | VectorReverse, _) => {
                inner.filter(|inner| inner.0 == intrinsic).map(|inner| inner.1)
            }
            (UAddSat | SAddSat | USubSat | SSubSat | UShlSat | SShlSat, &[a, b])
                if self.is(b, ApInt::is_zero) =>
            {
                Some(a)
            }
            (UAddSat | SAddSat, &[a, b]) if self.is(a, ApInt::is_zero) => Some(b),
            (USubSat | SSubSat | UCmp | SCmp, &[a, b]) if a == b => Some(self.int(site, 0)),
            (USubWithOverflow | SSubWithOverflow, &[a, b]) if a == b => Some(self.cx.const_zero(site.ty)),
            (UMulWithOverflow | SMulWithOverflow, &[a, b])
                if self.is(a, ApInt::is_zero) || self.is(b, ApInt::is_zero) =>
            {
                Some(self.cx.const_zero(site.ty))
            }
            (Fshl | Fshr, &[high, low, count]) => {
                let count = self.as_int(count)?;
                count.to_u64()?.is_multiple_of(count.width().into()).then_some(if intrinsic == Fshl {
                    high
                } else {
                    low
                })
            }
            (PtrMask, &[pointer, mask]) => {
                (self.facts(site, pointer)?.bits().possible() & !self.facts(site, mask)?.bits().ones() == 0)
                    .then_some(pointer)
            }
            (Fabs | Canonicalize, &[a]) => inner.filter(|inner| inner.0 == intrinsic).map(|_| a),
            (Minnum | Maxnum | Minimum | Maximum | Minimumnum | Maximumnum | Copysign, &[a, b]) if a == b => {
                Some(a)
            }
            (Minnum | Maxnum | Minimumnum | Maximumnum, &[a, b]) => {
                [(a, b), (b, a)].into_iter().find_map(|(kept, nan)| self.is_quiet_nan(nan).then_some(kept))
            }
            (_, &[a]) if rounds(intrinsic) => {
                let is_converted = matches!(self.as_cast(a), Some((CastOp::SiToFp | CastOp::UiToFp, ..)));
                (is_converted || inner.is_some_and(|inner| rounds(inner.0))).then_some(a)
            }
            _ => None,
        }
    }

    /// The operand that stands in `order` to the other.
    fn extreme(&mut self, site: Site, order: IntPredicate, a: Value, b: Value) -> Option<Value> {
        [(a, b), (b, a)].into_iter().find_map(|(winner, other)| {
            (self.cx.is_undef(other) || self.values.compare(order, winner, other, site.inst) == Some(true))
                .then_some(winner)
        })
    }
}
