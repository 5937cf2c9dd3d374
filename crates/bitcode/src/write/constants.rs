//! The record of each constant.

use llume_ir::{
    ApInt, CastOp, ConstExpr, ConstId, Constant, Context, Flags, Module, Op, Type, TypeId, Value,
};

use super::sink::ConstantSink;
use crate::format::codes::constant;
use crate::format::enums::{Numbered, encode_flags};
use crate::format::numbers::{encode_float, encode_range, encode_signed, encode_wide};

/// Lists the operands of a constant's record, and returns its code.
pub(super) fn list_constant(module: &Module, id: ConstId, sink: &mut impl ConstantSink) -> u32 {
    let cx = module.context();
    let ty = cx.type_of(id.into());
    match cx.constant(id) {
        Constant::Undef => constant::UNDEF,
        Constant::Poison => constant::POISON,
        _ if cx.is_zero(id.into()) => constant::NULL,
        Constant::Int(_) | Constant::Float(_) => list_number(cx, id.into(), sink),
        Constant::Bytes(bytes) => {
            sink.ints(bytes.iter().map(|&byte| byte.into()));
            constant::STRING
        }
        Constant::Aggregate(elements) => list_elements(cx, ty, elements, sink),
        Constant::Splat(lane) => list_splat(cx, ty, *lane, sink),
        Constant::Expr(expression) => list_expression(cx, ty, expression, sink),
        &Constant::BlockAddress { function, label } => {
            let func = module.func(function);
            let block =
                func.and_then(|func| func.addressed_block(label).filter(|&it| func.contains_block(it)));
            let Some(block) = block else {
                // What LLVM leaves of the address of a basic block that is gone.
                return list_cast(cx, CastOp::IntToPtr, cx.const_i64(TypeId::I32, 1), sink);
            };
            typed(cx, function.into(), sink);
            sink.basic_block(function, block);
            constant::BLOCK_ADDRESS
        }
        &Constant::DsoLocalEquivalent(global) => {
            typed(cx, global.into(), sink);
            constant::DSO_LOCAL_EQUIVALENT
        }
        &Constant::NoCfi(global) => {
            typed(cx, global.into(), sink);
            constant::NO_CFI
        }
        Constant::PtrAuth(parts) => {
            parts.iter().for_each(|&part| sink.value(part));
            constant::PTRAUTH_WITH_SYMBOL
        }
        // Inline assembly and metadata are written by their calls, and are not valid anywhere else.
        _ => constant::POISON,
    }
}

fn typed(cx: &Context, value: Value, sink: &mut impl ConstantSink) {
    sink.ty(cx.type_of(value));
    sink.value(value);
}

/// A scalar integer or float.
fn list_number(cx: &Context, number: Value, sink: &mut impl ConstantSink) -> u32 {
    match cx.as_int(number) {
        Some(int) if int.width() <= 64 => {
            sink.int(encode_signed(int.to_i64().unwrap_or(0)));
            constant::INTEGER
        }
        Some(int) => {
            sink.ints(encode_wide(int));
            constant::WIDE_INTEGER
        }
        None => {
            let float = cx.float_kind(cx.type_of(number)).zip(cx.as_float(number));
            sink.ints(float.into_iter().flat_map(|(kind, bits)| encode_float(kind, bits)));
            constant::FLOAT
        }
    }
}

fn list_elements(cx: &Context, ty: TypeId, elements: &[Value], sink: &mut impl ConstantSink) -> u32 {
    let is_plain = |element: TypeId| match cx.ty(element) {
        Type::Int(width) => [8, 16, 32, 64].contains(width),
        Type::Float(kind) => kind.bits() <= 64,
        _ => false,
    };
    let bits = |&element: &Value| cx.as_u64(element).or_else(|| Some(cx.as_float(element)? as u64));
    let is_sequence = cx.struct_type(ty).is_none() && cx.element_type(ty, 0).is_some_and(is_plain);
    if is_sequence && elements.iter().all(|element| bits(element).is_some()) {
        sink.ints(elements.iter().filter_map(bits));
        return constant::DATA;
    }
    elements.iter().for_each(|&element| sink.value(element));
    constant::AGGREGATE
}

fn list_splat(cx: &Context, ty: TypeId, lane: Value, sink: &mut impl ConstantSink) -> u32 {
    // With a vector type, the record of a number stands for that number in every lane.
    if matches!(cx.as_constant(lane), Some(Constant::Int(_) | Constant::Float(_))) {
        return list_number(cx, lane, sink);
    }
    // Readers fold this shuffle, and its size does not depend on the number of lanes.
    let unused = cx.poison(ty);
    let first =
        cx.const_expr(ty, Op::InsertElement, Flags::empty(), &[unused, lane, cx.const_zero(TypeId::I64)]);
    for operand in [first, unused, cx.const_zero(cx.with_scalar(ty, TypeId::I32))] {
        sink.value(operand);
    }
    constant::SHUFFLE
}

fn list_cast(cx: &Context, cast: CastOp, value: Value, sink: &mut impl ConstantSink) -> u32 {
    sink.int(cast.encode());
    typed(cx, value, sink);
    constant::CAST
}

fn list_expression(cx: &Context, ty: TypeId, expression: &ConstExpr, sink: &mut impl ConstantSink) -> u32 {
    let flags = encode_flags(expression.op, expression.flags);
    match (expression.op, &expression.operands[..]) {
        (Op::Cast(cast), &[value]) => list_cast(cx, cast, value, sink),
        (Op::Binary(op), &[lhs, rhs]) => {
            sink.int(op.encode());
            sink.value(lhs);
            sink.value(rhs);
            sink.ints((flags != 0).then_some(flags));
            constant::BINARY
        }
        (Op::Gep(source), operands @ [base, ..]) => {
            sink.ty(source);
            sink.int(flags);
            if let Some((first, end)) = expression.in_range {
                let width = cx.index_bits(cx.scalar_type(cx.type_of(*base))).unwrap_or(64);
                sink.int(width.into());
                sink.ints(encode_range(&ApInt::from_i64(width, first), &ApInt::from_i64(width, end)));
            }
            operands.iter().for_each(|&operand| typed(cx, operand, sink));
            if expression.in_range.is_some() { constant::GEP_IN_RANGE } else { constant::GEP }
        }
        (Op::ExtractElement, &[vector, index]) => {
            typed(cx, vector, sink);
            typed(cx, index, sink);
            constant::EXTRACT_ELEMENT
        }
        (Op::InsertElement, &[vector, element, index]) => {
            sink.value(vector);
            sink.value(element);
            typed(cx, index, sink);
            constant::INSERT_ELEMENT
        }
        (Op::ShuffleVector, operands @ &[input, _, _]) => {
            let is_resizing = cx.type_of(input) != ty;
            if is_resizing {
                sink.ty(cx.type_of(input));
            }
            operands.iter().for_each(|&operand| sink.value(operand));
            if is_resizing { constant::RESIZING_SHUFFLE } else { constant::SHUFFLE }
        }
        (op, _) => unreachable!("LLVM has no constant expression '{}'", op.name()),
    }
}

/// Whether a constant names a global that has been removed. Only metadata and debug records may hold one.
#[inline]
pub(super) fn is_dangling(cx: &Context, value: Value) -> bool {
    cx.names_global(value, llume_ir::Global::is_removed)
}

#[inline]
pub(super) fn live_or_poison(cx: &Context, value: Value) -> Value {
    if is_dangling(cx, value) { cx.poison(cx.type_of(value)) } else { value }
}
