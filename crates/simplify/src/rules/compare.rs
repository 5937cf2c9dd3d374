//! `icmp`

use llume_ir::{CastOp, Flags, IntPredicate, Op, Value};

use super::{Simplifier, Site};
use crate::fold;

impl Simplifier<'_> {
    pub(super) fn int_compare(
        &mut self,
        site: Site,
        predicate: IntPredicate,
        lhs: Value,
        rhs: Value,
    ) -> Option<Value> {
        if lhs.is_constant() && !rhs.is_constant() {
            return self.int_compare(site, predicate.swapped(), rhs, lhs);
        }
        let decided =
            self.decide(site, predicate, lhs, rhs).or_else(|| self.decide_narrow(site, predicate, lhs, rhs));
        if let Some(truth) = decided {
            return Some(self.int(site, truth.into()));
        }
        // If the left side is one of two values, the compare may just tell which.
        let (condition, if_true, if_false) = self.as_two_valued(lhs)?;
        match [if_true, if_false].map(|arm| self.decide(site, predicate, arm, rhs)) {
            [Some(true), Some(false)] => {
                Some(condition).filter(|&condition| self.f.type_of(condition) == site.ty)
            }
            [Some(false), Some(true)] => {
                self.as_not(condition).filter(|&flipped| self.f.type_of(flipped) == site.ty)
            }
            [Some(truth), Some(_)] => Some(self.int(site, truth.into())),
            _ => None,
        }
    }

    fn decide(&mut self, site: Site, predicate: IntPredicate, lhs: Value, rhs: Value) -> Option<bool> {
        if self.cx.is_undef(lhs) || self.cx.is_undef(rhs) {
            return Some(predicate.holds_when_equal());
        }
        let folded = fold::operation(self.cx, Op::ICmp(predicate), Flags::empty(), site.ty, &[lhs, rhs]);
        match folded.and_then(|truth| self.as_int(truth)) {
            Some(truth) => Some(truth.is_one()),
            None => self.values.compare(predicate, lhs, rhs, site.inst),
        }
    }

    /// Compares what both sides are extended from, where that keeps the order.
    fn decide_narrow(&mut self, site: Site, predicate: IntPredicate, lhs: Value, rhs: Value) -> Option<bool> {
        let ((op, a, _), (other_op, b, _)) = (self.as_cast(lhs)?, self.as_cast(rhs)?);
        let keeps_order = op == CastOp::SExt || (op == CastOp::ZExt && !predicate.is_signed());
        (keeps_order && op == other_op && self.f.type_of(a) == self.f.type_of(b))
            .then(|| self.decide(site, predicate, a, b))?
    }

    /// A condition, and what `value` is if that is true and if it is false.
    fn as_two_valued(&self, value: Value) -> Option<(Value, Value, Value)> {
        let (cx, ty) = (self.cx, self.f.type_of(value));
        let is_bit = |value| cx.int_width(cx.scalar_type(self.f.type_of(value))) == Some(1);
        match self.as_cast(value) {
            _ if is_bit(value) => Some((value, cx.const_i64(ty, 1), cx.const_zero(ty))),
            Some((CastOp::ZExt, bit, _)) if is_bit(bit) => {
                Some((bit, cx.const_i64(ty, 1), cx.const_zero(ty)))
            }
            Some((CastOp::SExt, bit, _)) if is_bit(bit) => {
                Some((bit, cx.const_i64(ty, -1), cx.const_zero(ty)))
            }
            _ => self.as_select(value).map(Into::into),
        }
    }
}
