//! `select` and `phi`, which give one of their operands and pass on the poison of no other.

use llume_ir::{BinOp, CastOp, Flags, IntPredicate, Op, Value, View};

use super::{Simplifier, Site};

impl Simplifier<'_> {
    pub(super) fn select(
        &mut self,
        site: Site,
        condition: Value,
        if_true: Value,
        if_false: Value,
    ) -> Option<Value> {
        let cx = self.cx;
        if let Some(truth) = self.facts(site, condition).and_then(|facts| facts.as_constant()) {
            return Some(if truth == 1 { if_true } else { if_false });
        }
        if cx.is_undef(condition) {
            return Some(if if_true.is_constant() { if_true } else { if_false });
        }
        // An arm that chooses by the same condition has already chosen.
        let chosen = |arm, side: usize| {
            self.as_select(arm).filter(|inner| inner[0] == condition).map_or(arm, |inner| inner[side])
        };
        let (when_true, when_false) = (chosen(if_true, 1), chosen(if_false, 2));
        if when_true == when_false {
            return Some(when_true);
        }
        for (arm, other) in [(if_true, if_false), (if_false, if_true)] {
            let is_same_choice =
                self.as_select(arm) == Some([condition, when_true, when_false]) && self.has_no_flags(arm);
            if is_same_choice
                || cx.is_poison(other)
                || (cx.is_undef(other) && (self.poisons(arm, condition) || self.is_never_poison(site, arm)))
            {
                return Some(arm);
            }
        }
        if self.f.type_of(condition) == site.ty
            && let Some(value) = self.logical(site, condition, if_true, if_false)
        {
            return Some(value);
        }
        if self.arms_agree(site, condition, true, if_true, if_false) {
            return Some(if_false);
        }
        if self.arms_agree(site, condition, false, if_false, if_true) {
            return Some(if_true);
        }
        self.select_on_equality(condition, if_true, if_false)
    }

    /// Whether `other` could stand for `chosen` when `condition` is `truth`, because one of them is
    /// an operation on the other that then does nothing.
    fn arms_agree(&mut self, site: Site, condition: Value, truth: bool, chosen: Value, other: Value) -> bool {
        self.does_nothing(site, condition, truth, chosen, other) == Some(true)
            || self.does_nothing(site, condition, truth, other, chosen) == Some(true)
    }

    /// Whether `derived` is `source`, and no more poison than that, when `condition` is `truth`.
    fn does_nothing(
        &mut self,
        site: Site,
        condition: Value,
        truth: bool,
        derived: Value,
        source: Value,
    ) -> Option<bool> {
        let (view, flags) = self.f.definition(derived)?;
        let amount = match view {
            View::Gep { base, indices: &[index], .. } if self.resolve(base) == source => self.resolve(index),
            View::Binary { op, .. } if op.is_commutative() => {
                self.partner(derived, op, Flags::empty(), source)?
            }
            View::Binary { lhs, rhs, .. } if self.resolve(lhs) == source => self.resolve(rhs),
            _ => return None,
        };
        match (view, self.as_int(amount).filter(|_| self.cx.as_int_or_splat(amount).is_some())) {
            (View::Binary { op: op @ (BinOp::And | BinOp::Or), .. }, Some(mask)) if flags.is_empty() => {
                let (bits, mask) =
                    (self.values.facts_given(source, condition, truth, site.inst)?.bits(), mask.to_u128()?);
                Some(if op == BinOp::And { bits.possible() & !mask == 0 } else { mask & !bits.ones() == 0 })
            }
            (View::Binary { op, .. }, _)
                if !(op.is_shift() || matches!(op, BinOp::Add | BinOp::Sub | BinOp::Or | BinOp::Xor)) =>
            {
                None
            }
            _ => {
                // The amount must be what the condition tests, so that it is poison only if that is.
                let (View::ICmp { predicate, lhs, rhs }, _) = self.f.definition(condition)? else {
                    return None;
                };
                let extended = self
                    .as_cast(amount)
                    .filter(|cast| matches!(cast.0, CastOp::ZExt | CastOp::SExt))
                    .map(|cast| cast.1);
                let is_zero = predicate == if truth { IntPredicate::Eq } else { IntPredicate::Ne }
                    && self.cx.is_zero(self.resolve(rhs));
                Some(is_zero && [Some(amount), extended].contains(&Some(self.resolve(lhs))))
            }
        }
    }

    /// Whether poison in `value` makes the compare `condition` poison, in the same lanes.
    fn poisons(&self, value: Value, condition: Value) -> bool {
        let compare =
            condition.as_inst().filter(|&inst| matches!(self.f.op(inst), Op::ICmp(_) | Op::FCmp(_)));
        compare
            .is_some_and(|inst| self.f.operands(inst).iter().any(|&operand| self.resolve(operand) == value))
    }

    fn has_no_flags(&self, value: Value) -> bool {
        value.as_inst().is_some_and(|inst| self.f.flags(inst).is_empty())
    }

    /// A select among truth values.
    fn logical(&mut self, site: Site, condition: Value, if_true: Value, if_false: Value) -> Option<Value> {
        let mut outcome = |arm, truth| match self.as_int(arm) {
            Some(constant) => Some(constant.is_one()),
            None if arm == condition => Some(truth),
            None => self.values.implication(condition, truth, arm, site.inst),
        };
        match (outcome(if_true, true), outcome(if_false, false)) {
            (Some(true), Some(false)) => Some(condition),
            (Some(false), Some(true)) => self.as_not(condition),
            (Some(truth), Some(_)) => Some(self.int(site, truth.into())),
            // `a && b` is `b` if `b` implies `a`, unless `a` hides that `b` is poison.
            (None, Some(false)) => self.absorbs(site, if_true, true, condition).then_some(if_true),
            (Some(true), None) => self.absorbs(site, if_false, false, condition).then_some(if_false),
            _ => None,
        }
    }

    fn absorbs(&mut self, site: Site, arm: Value, truth: bool, condition: Value) -> bool {
        self.values.implication(arm, truth, condition, site.inst) == Some(truth)
            && self.values.is_well_defined(arm, site.inst)
    }

    /// `x == y ? x : y` is `y`. Equal pointers may differ in provenance, but null has none to lose.
    fn select_on_equality(&self, condition: Value, if_true: Value, if_false: Value) -> Option<Value> {
        let (View::ICmp { predicate, lhs, rhs }, _) = self.f.definition(condition)? else { return None };
        let (if_equal, otherwise) = match predicate {
            IntPredicate::Eq => (if_true, if_false),
            IntPredicate::Ne => (if_false, if_true),
            _ => return None,
        };
        let (compared, ty) = ([self.resolve(lhs), self.resolve(rhs)], self.f.type_of(otherwise));
        let keeps_provenance = match self.cx.addr_space(self.cx.scalar_type(ty)) {
            Some(space) => self.cx.is_zero(if_equal) && !self.f.null_is_valid(space),
            None => true,
        };
        ((compared == [if_equal, otherwise] || compared == [otherwise, if_equal]) && keeps_provenance)
            .then_some(otherwise)
    }

    pub(super) fn phi(&mut self, site: Site) -> Option<Value> {
        let (f, cx) = (self.f, self.cx);
        let (mut common, mut has_undef, mut has_gap) = (None, false, false);
        for (input, from) in f.incoming(site.inst).iter() {
            let input = self.resolve(input);
            if input == site.inst.into() || Some(input) == common || !self.flow.cfg().is_reachable(from) {
                continue;
            }
            if cx.is_undef_or_poison(input) {
                has_undef |= cx.is_undef(input);
                has_gap = true;
            } else if common.replace(input).is_some() {
                return None;
            }
        }
        let Some(common) = common else {
            return Some(if has_undef { cx.undef(site.ty) } else { cx.poison(site.ty) });
        };
        // What arrives along every edge dominates the phi.
        if !has_gap {
            return Some(common);
        }
        // Another phi of this block would stand for its value of the iteration before.
        let is_available =
            |input| f.block_of(input) != f.block_of(site.inst) && self.flow.dominates(input, site.inst);
        (common.as_inst().is_none_or(is_available) && (!has_undef || self.is_never_poison(site, common)))
            .then_some(common)
    }
}
