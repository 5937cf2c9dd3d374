//! Identities of floats that hold for every operand, or that the instruction's flags allow.

use std::cmp::Ordering;

use llume_ir::{BinOp, CastOp, Flags, FloatPredicate, FpClass, Intrinsic, Op, Value, ValueKind, View};

use super::{Simplifier, Site};
use crate::fold::{self, FloatMode, float};

const NAN: FpClass = FpClass::SNAN.union(FpClass::QNAN);
const INFINITE: FpClass = FpClass::NEG_INF.union(FpClass::POS_INF);
const ZERO: FpClass = FpClass::NEG_ZERO.union(FpClass::POS_ZERO);
const BELOW_ZERO: FpClass = FpClass::NEG_INF.union(FpClass::NEG_NORMAL).union(FpClass::NEG_SUBNORMAL);
const ABOVE_ZERO: FpClass = FpClass::POS_INF.union(FpClass::POS_NORMAL).union(FpClass::POS_SUBNORMAL);

impl Simplifier<'_> {
    /// The classes that a value's own definition leaves open, unless it is poison.
    fn classes(&self, value: Value, flags: Flags) -> FpClass {
        let by_flags = |flags: Flags| {
            let excluded = |flag, classes| if flags.contains(flag) { classes } else { FpClass::empty() };
            !(excluded(Flags::NNAN, NAN) | excluded(Flags::NINF, INFINITE))
        };
        let own = match value.kind() {
            ValueKind::Arg(arg) => !self.f.arg_attrs(arg).no_fp_class(),
            ValueKind::Inst(inst) => {
                let may_flip_zero =
                    if self.f.flags(inst).contains(Flags::NSZ) { ZERO } else { FpClass::empty() };
                let by_operation = match (self.f.view(inst), self.f.call(inst)) {
                    (View::Cast { op: CastOp::SiToFp, .. }, _) => !(NAN | FpClass::NEG_ZERO),
                    (View::Cast { op: CastOp::UiToFp, .. }, _) => ABOVE_ZERO | FpClass::POS_ZERO,
                    (_, Some(call)) if call.intrinsic() == Some(Intrinsic::Fabs) => {
                        ABOVE_ZERO | FpClass::POS_ZERO | NAN
                    }
                    (_, Some(call)) if call.intrinsic() == Some(Intrinsic::Sqrt) => !BELOW_ZERO,
                    (_, Some(call)) => {
                        call.result().sets().iter().fold(FpClass::all(), |all, set| all - set.no_fp_class())
                    }
                    _ => FpClass::all(),
                };
                (by_operation | may_flip_zero) & by_flags(self.f.flags(inst))
            }
            _ => self
                .as_splat(value)
                .and_then(|scalar| float::class(self.cx, scalar))
                .unwrap_or(FpClass::all()),
        };
        own & by_flags(flags)
    }

    pub(super) fn is_quiet_nan(&self, value: Value) -> bool {
        value.is_constant() && self.classes(value, Flags::empty()) == FpClass::QNAN
    }

    /// The value that `value` is the `fneg` of.
    pub(super) fn as_negation(&self, value: Value) -> Option<Value> {
        let (View::FNeg { value }, _) = self.f.definition(value)? else { return None };
        Some(self.resolve(value))
    }

    pub(super) fn float_binary(&self, site: Site, op: BinOp, lhs: Value, rhs: Value) -> Option<Value> {
        let swapped = || op.is_commutative().then(|| self.float_identity(site, op, rhs, lhs))?;
        self.float_identity(site, op, lhs, rhs)
            .or_else(swapped)
            .filter(|_| FloatMode::of(self.f) == FloatMode::Ieee)
    }

    fn float_identity(&self, site: Site, op: BinOp, x: Value, y: Value) -> Option<Value> {
        let (cx, allows) = (self.cx, |flags| site.flags.contains(flags));
        if !x.is_constant() && !y.is_constant() {
            let cancels =
                (op == BinOp::FSub && x == y) || (op == BinOp::FAdd && self.as_negation(y) == Some(x));
            return (cancels && allows(Flags::NNAN)).then(|| cx.const_zero(site.ty));
        }
        if let Some(undef) = [x, y].into_iter().find(|&operand| cx.is_undef(operand)) {
            return fold::operation(cx, Op::Binary(op), site.flags, site.ty, &[undef, undef]);
        }
        let [x_class, y_class] = [x, y].map(|value| self.classes(value, Flags::empty()));
        let is_one = self.as_splat(y).is_some_and(|scalar| float::is_one(cx, scalar));
        let keeps_negative_zero = allows(Flags::NSZ) || !x_class.contains(FpClass::NEG_ZERO);
        match (op, y_class) {
            _ if self.is_quiet_nan(y) => Some(cx.const_splat(site.ty, self.as_splat(y)?)),
            _ if self.is_quiet_nan(x) => Some(cx.const_splat(site.ty, self.as_splat(x)?)),
            (BinOp::FAdd, FpClass::NEG_ZERO) | (BinOp::FSub, FpClass::POS_ZERO) => Some(x),
            (BinOp::FAdd, FpClass::POS_ZERO) | (BinOp::FSub, FpClass::NEG_ZERO) if keeps_negative_zero => {
                Some(x)
            }
            (BinOp::FMul | BinOp::FDiv, _) if is_one => Some(x),
            (BinOp::FMul, _) if ZERO.contains(y_class) && allows(Flags::NNAN | Flags::NSZ) => {
                Some(cx.const_zero(site.ty))
            }
            (BinOp::FDiv, _) if ZERO.contains(x_class) && allows(Flags::NNAN | Flags::NSZ) => {
                Some(cx.const_zero(site.ty))
            }
            (BinOp::FSub, _) if x_class == FpClass::NEG_ZERO => self.as_negation(y),
            _ => None,
        }
    }

    pub(super) fn float_compare(
        &self,
        site: Site,
        predicate: FloatPredicate,
        lhs: Value,
        rhs: Value,
    ) -> Option<Value> {
        let [a, b] = [lhs, rhs]
            .map(|value| if self.cx.is_undef(value) { NAN } else { self.classes(value, site.flags) });
        // The classes in order, with a rank that all members of one share only if they are equal.
        let ranks = [FpClass::NEG_INF, BELOW_ZERO - INFINITE, ZERO, ABOVE_ZERO - INFINITE, FpClass::POS_INF];
        let present =
            |classes: FpClass| (0..ranks.len()).filter(move |&rank| ranks[rank].intersects(classes));
        let mut orders = Vec::from_iter((a | b).intersects(NAN).then_some(None));
        for (x, y) in present(a).flat_map(|x| present(b).map(move |y| (x, y))) {
            orders.push(Some(if lhs == rhs { Ordering::Equal } else { x.cmp(&y) }));
            if x == y && x % 2 == 1 && lhs != rhs {
                orders.extend([Some(Ordering::Less), Some(Ordering::Greater)]);
            }
        }
        let truth = float::holds(predicate, *orders.first()?);
        let is_decided = orders.into_iter().all(|order| float::holds(predicate, order) == truth);
        (is_decided && FloatMode::of(self.f) == FloatMode::Ieee).then(|| self.int(site, truth.into()))
    }
}
