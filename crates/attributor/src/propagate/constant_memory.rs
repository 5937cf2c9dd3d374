//! What a load gives from memory whose bytes are known.

use llume_ir::{Context, TypeId, Value};
use llume_simplify::fold;

/// The widest load that a repeated byte is spelled out for.
const WIDEST_FILLED_LOAD: u64 = 64;

/// The value of type `ty` whose bytes are all `byte`.
pub(crate) fn filled(cx: &Context, byte: u8, ty: TypeId) -> Option<Value> {
    let size = cx.store_size(ty).filter(|&size| size <= WIDEST_FILLED_LOAD)?;
    fold::read(cx, cx.const_bytes(&vec![byte; size as usize]), 0, ty)
}

/// The value of type `ty` at an offset inside a constant.
pub(crate) fn part_of(cx: &Context, constant: Value, offset: i64, ty: TypeId) -> Option<Value> {
    let offset = u64::try_from(offset).ok()?;
    let fits = offset + cx.store_size(ty)? <= cx.store_size(cx.type_of(constant))?;
    fits.then(|| fold::read(cx, constant, offset, ty))?
}

/// The initializer of the constant global that a pointer points into, and the offset into it.
pub(crate) fn constant_source(cx: &Context, pointer: Value) -> Option<(Value, i64)> {
    let address = cx.resolve_constant_address(pointer);
    u32::try_from(address.offset).ok()?;
    Some((cx.constant_initializer(address.base.as_global()?)?, address.offset))
}
