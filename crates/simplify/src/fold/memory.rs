//! Reading from constants as if they were in memory.

use llume_ir::{ApInt, BaseOffset, Constant, Context, TypeId, Value};
use smallvec::{SmallVec, smallvec};

use super::{MAX_ELEMENTS, aggregate, cast};

/// What a load of type `ty` gives from a constant pointer into a global that never changes.
pub fn load(cx: &Context, pointer: Value, ty: TypeId) -> Option<Value> {
    let BaseOffset { base, offset, .. } = cx.resolve_constant_address(pointer);
    read(cx, cx.constant_initializer(base.as_global()?)?, offset.try_into().ok()?, ty)
}

/// What a load of type `ty` gives at `offset` bytes into memory that holds the constant `contents`.
///
/// There is no answer for a load that reaches past the end, takes a pointer apart, makes one other
/// than null from bytes, or reads an integer that is no whole number of bytes as another type.
pub fn read(cx: &Context, contents: Value, offset: u64, ty: TypeId) -> Option<Value> {
    if offset.checked_add(cx.store_size(ty)?)? > cx.alloc_size(cx.type_of(contents))? {
        return None;
    }
    read_within(cx, contents, offset, ty, &mut { MAX_ELEMENTS })
}

/// `elements` bounds both the size of the result and the depth of the recursion.
fn read_within(cx: &Context, contents: Value, offset: u64, ty: TypeId, elements: &mut u64) -> Option<Value> {
    let size = cx.store_size(ty)?;
    let (mut holder, mut start) = (contents, offset);
    loop {
        if start == 0 && cx.type_of(holder) == ty {
            return Some(holder);
        }
        if let Some(uniform) = cast::uniform(cx, holder, ty) {
            return Some(uniform);
        }
        match cx.const_element_at(holder, start) {
            Some((element, inner)) if inner + size <= cx.store_size(cx.type_of(element))? => {
                (holder, start) = (element, inner)
            }
            _ => break,
        }
    }
    if let Some(count) = cx.element_count(ty) {
        *elements = elements.checked_sub(count)?;
        return aggregate::build(cx, ty, |index| {
            let at = cx.element_offset(ty, index)?;
            read_within(cx, holder, start + at, cx.element_type(ty, index)?, elements)
        });
    }
    let width = u32::try_from(cx.bit_size(ty)?)
        .ok()
        .filter(|width| width.is_multiple_of(8) && size <= MAX_ELEMENTS)?;
    let mut bytes: SmallVec<[u8; 16]> = smallvec![0; size as usize];
    for (byte, at) in bytes.iter_mut().zip(start..) {
        *byte = byte_at(cx, holder, at)?;
    }
    if cx.data_layout().is_big_endian() {
        bytes.reverse();
    }
    let bits = ApInt::from_le_bytes(width, &bytes);
    if cx.is_ptr(ty) { bits.is_zero().then(|| cx.const_zero(ty)) } else { cast::from_bits(cx, &bits, ty) }
}

/// One byte of a constant. Padding, undef and poison are read as zero.
fn byte_at(cx: &Context, mut holder: Value, mut offset: u64) -> Option<u8> {
    loop {
        let size = cx.store_size(cx.type_of(holder))?;
        match cx.as_constant(holder) {
            _ if offset >= size => return Some(0),
            Some(Constant::Null | Constant::Undef | Constant::Poison) => return Some(0),
            Some(Constant::Bytes(bytes)) => return Some(bytes[offset as usize]),
            Some(Constant::Int(_) | Constant::Float(_)) => {
                let bits = cast::to_bits(cx, holder).filter(|bits| bits.width().is_multiple_of(8))?;
                let index = if cx.data_layout().is_big_endian() { size - 1 - offset } else { offset };
                return bits.lshr(8 * index as u32).trunc(8).to_u64().map(|byte| byte as u8);
            }
            _ => (holder, offset) = cx.const_element_at(holder, offset)?,
        }
    }
}
