//! Whether an instruction may run where it did not before.
//!
//! It may if it has no effect and cannot be undefined behaviour there. Its result may be poison.
//! Whoever moves it must drop what turns that into undefined behaviour, such as `!noundef` and the
//! call's own `noundef` and `dereferenceable`, and must see to it that a load reads the same value.

use llume_ir::{Attr, AttrPosition, BinOp, Call, Constant, Func, InstId, Intrinsic, Step, Value, View};

use crate::domain::{mask, sign_bit};
use crate::{Definedness, Inaccessible, ValueTracker};

/// What could go wrong if an instruction ran where it did not before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hazard {
    /// It has effects, depends on where it is, or is a call that is not `speculatable`.
    NotPure,
    /// This divisor may be zero.
    DivisorMayBeZero(Value),
    /// It may divide the least signed number by -1.
    MayOverflow,
    /// This operand must be well defined, and may not be.
    Undefined(Value, Definedness),
    /// It reads memory that may not be there.
    Memory(Inaccessible),
    /// A sanitizer would report the load even if its result were unused.
    Sanitized,
}

llume_ir::reasons! {
    NOT_PURE "not-speculatable" "it may have an effect or undefined behaviour where it did not run before";
    ZERO "divisor-may-be-zero" "its divisor {} may be zero";
    OVERFLOW "division-may-overflow" "it may divide the least signed number by -1";
    UNDEFINED "operand-may-be-poison" "its operand {} may be undef or poison";
    UNKNOWN "not-dereferenceable" "{} may not point to valid memory there",
        "read it once before the branch, or pass a reference";
    FREED "may-be-freed" "the memory may be freed here";
    MISALIGNED "may-be-misaligned" "{} may not be aligned there";
    SANITIZED "sanitized" "a sanitizer checks the loads of this function";
}

impl Hazard {
    /// The chain from `inst`, which has this hazard, to the root cause.
    pub fn steps(self, f: Func<'_>, inst: InstId) -> Vec<Step> {
        let here = |reason| Step::new(f.place(inst), reason);
        match self {
            Self::NotPure => vec![here(&NOT_PURE)],
            Self::DivisorMayBeZero(divisor) => vec![here(&ZERO).about(divisor)],
            Self::MayOverflow => vec![here(&OVERFLOW)],
            Self::Undefined(value, why) => {
                [vec![here(&UNDEFINED).about(value)], why.steps(f, value, inst)].concat()
            }
            Self::Memory(Inaccessible::Unknown(pointer)) => vec![here(&UNKNOWN).about(pointer)],
            Self::Memory(Inaccessible::Misaligned(pointer)) => vec![here(&MISALIGNED).about(pointer)],
            Self::Memory(Inaccessible::MayBeFreed(free)) => {
                let unknown = f.memory_access(inst).map(|access| here(&UNKNOWN).about(access.pointer));
                unknown.into_iter().chain([Step::new(f.place(free), &FREED)]).collect()
            }
            Self::Sanitized => vec![here(&SANITIZED)],
        }
    }
}

/// Whether an instruction may run anywhere, whatever its operands other than constants are.
pub fn is_always_speculatable(f: Func<'_>, inst: InstId) -> bool {
    match f.view(inst) {
        View::Binary { op, rhs, .. } if op.is_division() => {
            let signed = matches!(op, BinOp::SDiv | BinOp::SRem);
            let is_safe = |lane| {
                f.cx.as_int_or_splat(lane)
                    .is_some_and(|int| !(int.is_zero() || (signed && int.is_all_ones())))
            };
            match f.cx.as_constant(rhs) {
                Some(Constant::Aggregate(lanes)) => lanes.iter().all(|&lane| is_safe(lane)),
                _ => is_safe(rhs),
            }
        }
        View::Call(view) => {
            let call = Call::new(f.cx, view);
            // The call's own attributes can be dropped when it moves; the callee's cannot.
            let positions = (0..call.args.len()).map(AttrPosition::Param).chain([AttrPosition::Result]);
            call.direct_callee().is_some()
                && call.callee_attrs(AttrPosition::Function).has(Attr::Speculatable)
                && !(call.has_bundles() || call.has(Attr::Convergent) || call.has(Attr::StrictFp) || f.has_side_effects(inst))
                && !positions.into_iter().any(|position| call.callee_attrs(position).forbids_undef())
                // A coroutine may resume on another thread.
                && !(call.intrinsic() == Some(Intrinsic::ThreadlocalAddress) && f.attrs().has(Attr::PresplitCoroutine))
        }
        _ => f.op(inst).is_computation(),
    }
}

/// Speculation.
impl ValueTracker<'_> {
    /// Whether `inst` could run at `at`, or else what stands in the way.
    ///
    /// Nothing is assumed of an operand that does not dominate `at` yet, except that a load's
    /// pointer is followed through `getelementptr`s.
    pub fn can_speculate(&mut self, inst: InstId, at: InstId) -> Result<(), Hazard> {
        let f = self.f;
        match f.view(inst) {
            _ if is_always_speculatable(f, inst) => Ok(()),
            View::Binary { op, lhs, rhs } => {
                let divisor = self.is_available(rhs, at).then(|| self.facts_at(rhs, at)).flatten();
                let divisor =
                    divisor.filter(|facts| !facts.contains(0)).ok_or(Hazard::DivisorMayBeZero(rhs))?;
                self.not_poison(rhs, at)?;
                if matches!(op, BinOp::UDiv | BinOp::URem) || !divisor.contains(mask(divisor.width())) {
                    return Ok(());
                }
                let dividend = self.is_available(lhs, at).then(|| self.facts_at(lhs, at)).flatten();
                dividend
                    .filter(|facts| !facts.contains(sign_bit(facts.width())))
                    .ok_or(Hazard::MayOverflow)?;
                self.not_poison(lhs, at)
            }
            View::Load { pointer, access } if access.is_unordered() => {
                if f.is_sanitized() {
                    return Err(Hazard::Sanitized);
                }
                let size =
                    f.cx.store_size(f.ty(inst)).ok_or(Hazard::Memory(Inaccessible::Unknown(pointer)))?;
                self.dereferenceable(pointer, size, access.align, at).map_err(Hazard::Memory)
            }
            _ => Err(Hazard::NotPure),
        }
    }

    fn not_poison(&mut self, value: Value, at: InstId) -> Result<(), Hazard> {
        let definedness = Definedness { undef: None, ..self.definedness(value, at) };
        definedness.poison.map_or(Ok(()), |_| Err(Hazard::Undefined(value, definedness)))
    }
}
