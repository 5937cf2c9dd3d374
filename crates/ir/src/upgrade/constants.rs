//! Constant expressions that are plain constants.
//!
//! LLVM folds these as it reads, so they may stand where only a plain constant may, as in `immarg`. Only
//! expressions whose types fit are folded: the others are left for the verifier to refuse.

use crate::{ApInt, BinOp, CastOp, Context, Flags, Op, TypeId, Value};

/// Whether LLVM 22 has no constant expression with this operation, though older versions had one.
pub fn is_retired(op: Op) -> bool {
    use CastOp::{AddrSpaceCast, BitCast, IntToPtr, PtrToAddr, PtrToInt, Trunc};
    match op {
        Op::Binary(op) => !matches!(op, BinOp::Add | BinOp::Sub | BinOp::Xor),
        Op::Cast(op) => !matches!(op, Trunc | PtrToInt | PtrToAddr | IntToPtr | BitCast | AddrSpaceCast),
        _ => false,
    }
}

/// The expression of type `ty`, or the plain constant that it is.
pub fn fold(cx: &Context, op: Op, flags: Flags, operands: &[Value], ty: TypeId) -> Value {
    let folded = match (op, operands) {
        (Op::Cast(cast), &[value]) => fold_cast(cx, cast, value, ty),
        (Op::Binary(binary), &[lhs, rhs]) => fold_binary(cx, binary, lhs, rhs),
        (Op::ShuffleVector, &[input, unused, mask]) => fold_splat(cx, input, unused, mask, ty),
        _ => None,
    };
    folded.unwrap_or_else(|| cx.const_expr(ty, op, flags, operands))
}

fn fold_cast(cx: &Context, cast: CastOp, value: Value, to: TypeId) -> Option<Value> {
    let from = cx.type_of(value);
    match cast {
        // What is left of a cast between typed pointers.
        CastOp::BitCast if from == to => Some(value),
        CastOp::BitCast if let Some(int) = cx.as_int(value) => {
            cx.float_kind(to).filter(|kind| kind.bits() == int.width() && int.width() <= 64)?;
            Some(cx.const_float(to, int.to_u128()?))
        }
        CastOp::BitCast => {
            let width = cx.int_width(to).filter(|&width| {
                width <= 64 && cx.float_kind(from).is_some_and(|kind| kind.bits() == width)
            })?;
            Some(cx.const_int(ApInt::from_u128(width, cx.as_float(value)?)))
        }
        CastOp::Trunc => {
            let (int, width) = (cx.as_int(value)?, cx.int_width(to)?);
            (width < int.width()).then(|| cx.const_int(int.trunc(width)))
        }
        CastOp::PtrToInt if cx.is_zero(value) && cx.is_ptr(from) => {
            cx.int_width(to).map(|_| cx.const_zero(to))
        }
        CastOp::IntToPtr if cx.is_zero(value) && cx.is_ptr(to) => {
            cx.int_width(from).map(|_| cx.const_zero(to))
        }
        _ => None,
    }
}

/// Before `splat`, this was how to put a scalar in every lane of a scalable vector.
fn fold_splat(cx: &Context, input: Value, unused: Value, mask: Value, ty: TypeId) -> Option<Value> {
    let insert = cx.as_expr(input).filter(|expr| expr.op == Op::InsertElement)?;
    let &[_, scalar, lane] = &insert.operands[..] else { return None };
    let is_first_lane = cx.as_u64(lane) == Some(0) && cx.is_zero(mask);
    let types_fit = [input, unused].iter().all(|&vector| cx.type_of(vector) == ty)
        && cx.scalar_type(cx.type_of(mask)) == TypeId::I32
        && cx.scalar_type(ty) == cx.type_of(scalar);
    (is_first_lane && types_fit).then(|| cx.const_splat(ty, scalar))
}

fn fold_binary(cx: &Context, op: BinOp, lhs: Value, rhs: Value) -> Option<Value> {
    let (lhs, rhs) = (cx.as_int(lhs)?, cx.as_int(rhs)?);
    Some(cx.const_int(match op {
        BinOp::Add => lhs.add(rhs),
        BinOp::Sub => lhs.sub(rhs),
        BinOp::Xor => lhs.xor(rhs),
        _ => return None,
    }))
}
