//! What each instruction does about undef and poison: the one table that every analysis asks.
//!
//! It goes by opcodes, flags, attributes, metadata and constant operands alone. An instruction for
//! which neither [`can_create_undef`] nor [`can_create_poison`] holds gives a well-defined result
//! whenever its operands are well defined.

use llume_ir::{
    Attr, BinOp, Call, CastOp, Constant, Context, Flags, Func, GepStep, InstId, Intrinsic, MdKind, Op,
    TypeId, Value, View,
};
use rustc_hash::FxHashSet;

use crate::Definedness;

/// What an operand must be for an instruction to have defined behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Requires {
    /// No part of it is poison. Some of its bits may be undef.
    NotPoison,
    /// No part of it is undef or poison.
    WellDefined,
}

/// Whether it is undefined behaviour for the result to be undef or poison, or cannot happen.
pub fn is_result_well_defined(f: Func<'_>, inst: InstId) -> bool {
    match f.op(inst) {
        Op::Freeze | Op::Alloca(_) => true,
        Op::Call(_) => f.call(inst).is_some_and(|call| call.result().forbids_undef()),
        _ => {
            has_metadata(f, inst, [MdKind::NOUNDEF, MdKind::DEREFERENCEABLE, MdKind::DEREFERENCEABLE_OR_NULL])
        }
    }
}

fn has_metadata<const N: usize>(f: Func<'_>, inst: InstId, kinds: [MdKind; N]) -> bool {
    f.cx.attachments(f.attachments(inst)).iter().any(|attachment| kinds.contains(&attachment.0))
}

/// Whether the result may be undef though every operand is well defined.
pub fn can_create_undef(f: Func<'_>, inst: InstId) -> bool {
    !is_result_well_defined(f, inst) && is_opaque(f, inst)
}

/// Whether the result may be poison though every operand is well defined.
pub fn can_create_poison(f: Func<'_>, inst: InstId) -> bool {
    !is_result_well_defined(f, inst)
        && (has_poison_promise(f, inst) || is_opaque(f, inst) || is_partial(f, inst))
}

/// Whether a flag or metadata makes the result poison when it is broken.
#[inline]
pub fn has_poison_flag_or_metadata(f: Func<'_>, inst: InstId) -> bool {
    f.flags(inst).intersects(Flags::POISON_GENERATING)
        || has_metadata(f, inst, [MdKind::RANGE, MdKind::NONNULL, MdKind::ALIGN])
}

/// Whether a flag, an attribute of the result or metadata makes the result poison when it is broken.
pub fn has_poison_promise(f: Func<'_>, inst: InstId) -> bool {
    has_poison_flag_or_metadata(f, inst)
        || f.call(inst).is_some_and(|call| {
            call.result().can_make_poison()
                || (0..call.args.len()).any(|position| call.arg(position).can_make_poison())
        })
}

/// Whether the result comes from somewhere other than the operands.
fn is_opaque(f: Func<'_>, inst: InstId) -> bool {
    match f.op(inst) {
        op if op.is_computation() || op.is_phi() => false,
        Op::Call(_) => !f.call(inst).is_some_and(|call| {
            call.has(Attr::NoCreateUndefOrPoison)
                || call.intrinsic().is_some_and(|it| is_lanewise(it) || it == Intrinsic::PtrMask)
        }),
        _ => true,
    }
}

/// Whether the operation itself gives poison for some operands.
pub(crate) fn is_partial(f: Func<'_>, inst: InstId) -> bool {
    let cx = f.cx;
    let lane_exists = |vector: Value, index: Value| {
        cx.vector_type(f.type_of(vector))
            .zip(cx.as_u64(index))
            .is_some_and(|(ty, index)| index < ty.len.into())
    };
    match f.view(inst) {
        View::Binary { op, rhs, .. } => op.is_shift() && !is_shift_count(cx, rhs),
        View::Cast { op, .. } => matches!(op, CastOp::FpToSi | CastOp::FpToUi | CastOp::AddrSpaceCast),
        View::ExtractElement { vector, index } | View::InsertElement { vector, index, .. } => {
            !lane_exists(vector, index)
        }
        View::ShuffleVector { mask, .. } => !constant_definedness(cx, mask).is_well_defined(),
        View::Call(call) => match Call::new(cx, call).intrinsic() {
            Some(Intrinsic::Abs | Intrinsic::Ctlz | Intrinsic::Cttz) => {
                call.args.get(1) != Some(&Value::FALSE)
            }
            Some(Intrinsic::SShlSat | Intrinsic::UShlSat) => {
                !call.args.get(1).is_some_and(|&count| is_shift_count(cx, count))
            }
            _ => false,
        },
        _ => false,
    }
}

fn is_shift_count(cx: &Context, count: Value) -> bool {
    let fits = |lane: Value| {
        cx.as_int_or_splat(lane).is_some_and(|int| int.to_u64().is_some_and(|n| n < int.width().into()))
    };
    match cx.as_constant(count) {
        Some(Constant::Aggregate(lanes)) => lanes.iter().all(|&lane| fits(lane)),
        _ => fits(count),
    }
}

/// The intrinsics that compute each lane from the same lane of their arguments, as arithmetic does.
fn is_lanewise(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(intrinsic, Abs | BitReverse | Bswap | Ctlz | Ctpop | Cttz | Fshl | Fshr)
        || matches!(intrinsic, SMax | SMin | UMax | UMin | SCmp | UCmp)
        || matches!(intrinsic, SAddSat | SSubSat | SShlSat | UAddSat | USubSat | UShlSat)
        || matches!(intrinsic, SAddWithOverflow | SSubWithOverflow | SMulWithOverflow)
        || matches!(intrinsic, UAddWithOverflow | USubWithOverflow | UMulWithOverflow)
        || matches!(intrinsic, Fabs | Copysign | Canonicalize | Sqrt | Fma | Fmuladd | FptosiSat | FptouiSat)
        || matches!(intrinsic, Floor | Ceil | Trunc | Rint | Nearbyint | Round | Roundeven)
        || matches!(intrinsic, Minnum | Maxnum | Minimum | Maximum | Minimumnum | Maximumnum)
        || matches!(intrinsic, Sin | Cos | Pow | Powi | Exp | Exp2 | Exp10 | Log | Log2 | Log10)
}

/// Whether poison in an operand makes the result poison: all of it if all of the operand is, and
/// else some lane of it. `operand` counts as [`Body::operands`](llume_ir::Body::operands) does.
pub fn propagates_poison(f: Func<'_>, inst: InstId, operand: usize) -> bool {
    match f.op(inst) {
        Op::FNeg | Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Gep(_) => true,
        Op::Select => operand == 0,
        Op::ExtractElement => operand == 1,
        Op::InsertElement => operand == 2,
        Op::Call(_) => f.call(inst).is_some_and(|call| {
            // A funnel shift by a whole width uses nothing of one operand.
            let uses_all =
                |it| is_lanewise(it) && (operand == 3 || !matches!(it, Intrinsic::Fshl | Intrinsic::Fshr));
            call.arg_position(operand).is_some() && call.intrinsic().is_some_and(uses_all)
        }),
        _ => false,
    }
}

/// Calls `visit` with each operand that must not be poison, or not undef either, for the
/// instruction to have defined behaviour.
pub fn required_operands(f: Func<'_>, inst: InstId, mut visit: impl FnMut(Value, Requires)) {
    match f.view(inst) {
        View::Load { pointer: value, .. }
        | View::Store { pointer: value, .. }
        | View::CmpXchg { pointer: value, .. }
        | View::AtomicRmw { pointer: value, .. }
        | View::CondBr { condition: value, .. }
        | View::Switch { value, .. }
        | View::IndirectBr { address: value } => visit(value, Requires::WellDefined),
        View::Ret { value: Some(value) } if f.result_attrs().forbids_undef() => {
            visit(value, Requires::WellDefined)
        }
        View::Binary { op: BinOp::UDiv | BinOp::SDiv | BinOp::URem | BinOp::SRem, rhs, .. } => {
            visit(rhs, Requires::NotPoison)
        }
        View::Call(view) => {
            let call = Call::new(f.cx, view);
            visit(call.callee, Requires::WellDefined);
            for (position, &arg) in call.args.iter().enumerate() {
                if call.arg(position).forbids_undef() {
                    visit(arg, Requires::WellDefined);
                }
            }
        }
        _ => {}
    }
}

/// Whether a constant, or a global's address, may hold undef or poison anywhere.
pub fn constant_definedness(cx: &Context, constant: Value) -> Definedness {
    let mut result = Definedness::WELL_DEFINED;
    let (mut next, mut pending, mut seen) = (Some(constant), Vec::new(), FxHashSet::default());
    while let Some(value) = next {
        match cx.as_constant(value) {
            Some(Constant::Undef) => result.undef = Some(value),
            Some(Constant::Poison) => result.poison = Some(value),
            Some(Constant::Expr(expr)) if may_be_poison(cx, expr.op, expr.flags, &expr.operands) => {
                result.poison = Some(value)
            }
            _ => {}
        }
        let parts = cx.as_constant(value).into_iter().flat_map(Constant::operands);
        pending.extend(
            parts.filter(|&part| cx.as_int(part).is_none() && part.as_const().is_some() && seen.insert(part)),
        );
        next = pending.pop();
    }
    result
}

fn may_be_poison(cx: &Context, op: Op, flags: Flags, operands: &[Value]) -> bool {
    let promises = flags.intersects(Flags::POISON_GENERATING);
    match op {
        Op::Gep(source) => {
            let size = crate::promises::global_size(cx, operands[0]);
            promises
                && forward_offset(cx, source, &operands[1..]).is_none_or(|offset| offset > size.unwrap_or(0))
        }
        Op::Binary(BinOp::Add | BinOp::Sub | BinOp::Xor) => promises,
        Op::Cast(op) => promises || op == CastOp::AddrSpaceCast,
        _ => true,
    }
}

/// What constant indices add to an address, if none of them goes backwards. When that stays within
/// an object, so does every step on the way, and no flag of the `getelementptr` is broken.
pub(crate) fn forward_offset(cx: &Context, source: TypeId, indices: &[Value]) -> Option<u64> {
    cx.gep_steps(source, indices).try_fold(0u64, |sum, step| match step {
        GepStep::Field(offset) => sum.checked_add(offset),
        GepStep::Scaled { index, stride } => {
            sum.checked_add(u64::try_from(cx.as_i64(index)?).ok()?.checked_mul(stride)?)
        }
        GepStep::Unknown => None,
    })
}
