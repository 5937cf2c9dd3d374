//! Arithmetic and comparisons on scalar integers that are not poison.

use llume_ir::{ApInt, BinOp, Context, IntPredicate, TypeId, Value};
use llume_value_tracking::Relation;

use super::address;

/// The result if one operand is undef, whatever the other is.
pub(crate) fn with_undef(cx: &Context, op: BinOp, ty: TypeId, lhs: Value, rhs: Value) -> Value {
    match op {
        BinOp::Xor if lhs == rhs => cx.const_zero(ty),
        BinOp::Add | BinOp::Sub | BinOp::Xor => cx.undef(ty),
        BinOp::Or => cx.const_i64(ty, -1),
        _ if (op.is_division() || op.is_shift()) && cx.is_undef(rhs) => cx.poison(ty),
        _ => cx.const_zero(ty),
    }
}

pub(super) fn binary(cx: &Context, op: BinOp, ty: TypeId, lhs: Value, rhs: Value) -> Option<Value> {
    if cx.is_undef(lhs) || cx.is_undef(rhs) {
        return Some(with_undef(cx, op, ty, lhs, rhs));
    }
    Some(
        arithmetic(op, cx.as_int(lhs)?, cx.as_int(rhs)?)
            .map_or_else(|| cx.poison(ty), |int| cx.const_int(int)),
    )
}

/// The number of bits to shift by, if that is less than the width.
pub(super) fn shift_count(count: &ApInt) -> Option<u32> {
    u32::try_from(count.to_u64()?).ok().filter(|&bits| bits < count.width())
}

/// The result, unless it is poison or undefined.
pub(super) fn arithmetic(op: BinOp, a: &ApInt, b: &ApInt) -> Option<ApInt> {
    match op {
        BinOp::Add => Some(a.add(b)),
        BinOp::Sub => Some(a.sub(b)),
        BinOp::Mul => Some(a.mul(b)),
        BinOp::And => Some(a.and(b)),
        BinOp::Or => Some(a.or(b)),
        BinOp::Xor => Some(a.xor(b)),
        BinOp::UDiv => a.udiv(b),
        BinOp::SDiv => a.sdiv(b),
        BinOp::URem => a.urem(b),
        BinOp::SRem => a.srem(b),
        BinOp::Shl => Some(a.shl(shift_count(b)?)),
        BinOp::LShr => Some(a.lshr(shift_count(b)?)),
        BinOp::AShr => Some(a.ashr(shift_count(b)?)),
        _ => unreachable!("{} is no operation on integers", op.name()),
    }
}

/// `icmp` on integers or pointers.
pub(super) fn compare(cx: &Context, predicate: IntPredicate, lhs: Value, rhs: Value) -> Option<Value> {
    let outcomes = match (cx.as_int(lhs), cx.as_int(rhs)) {
        (Some(a), Some(b)) => Relation::of_ints(a, b),
        _ if lhs == rhs || cx.is_undef(lhs) || cx.is_undef(rhs) => Relation::EQ,
        _ => address::relation(cx, lhs, rhs)?,
    };
    outcomes.decides(predicate.into()).map(Value::bool)
}
