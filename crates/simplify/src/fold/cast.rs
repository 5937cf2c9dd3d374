//! Conversions.

use llume_ir::{ApInt, CastOp, Context, Flags, FloatKind, Op, Type, TypeId, Value};

use super::{Folder, address, aggregate};

impl Folder<'_> {
    /// Any conversion but `bitcast` of a scalar that is not poison.
    pub(super) fn cast(self, op: CastOp, value: Value, ty: TypeId) -> Option<Value> {
        let cx = self.cx;
        if cx.is_undef(value) && op != CastOp::AddrSpaceCast {
            // Only a conversion that can give every value keeps undef.
            return Some(if op == CastOp::Trunc { cx.undef(ty) } else { cx.const_zero(ty) });
        }
        let is_integral =
            |ty| cx.addr_space(ty).is_some_and(|space| !cx.data_layout().is_non_integral(space));
        match op {
            CastOp::Trunc | CastOp::ZExt => Some(cx.const_int(cx.as_int(value)?.zext(cx.int_width(ty)?))),
            CastOp::SExt => Some(cx.const_int(cx.as_int(value)?.sext(cx.int_width(ty)?))),
            CastOp::PtrToInt | CastOp::PtrToAddr if is_integral(cx.type_of(value)) => {
                Some(cx.const_int(address::number(cx, value)?.zext(cx.int_width(ty)?)))
            }
            CastOp::IntToPtr if is_integral(ty) => {
                let number = cx.as_int(value)?.zext(cx.data_layout().pointer_bits(cx.addr_space(ty)?));
                Some(if number.is_zero() {
                    cx.const_zero(ty)
                } else {
                    cx.const_expr(ty, Op::Cast(op), Flags::empty(), &[cx.const_int(number)])
                })
            }
            _ => self.float_cast(op, value, ty),
        }
    }
}

/// The width of an integer or float type whose bits can be read as one number.
pub(super) fn plain_width(cx: &Context, ty: TypeId) -> Option<u32> {
    match cx.ty(ty) {
        Type::Int(width) => Some(*width),
        // The order of its two halves is not that of an integer's.
        Type::Float(FloatKind::PpcFp128) => None,
        Type::Float(kind) => Some(kind.bits()),
        _ => None,
    }
}

/// The bits of a scalar integer or float. Undef and poison are read as zero.
pub(super) fn to_bits(cx: &Context, scalar: Value) -> Option<ApInt> {
    let width = plain_width(cx, cx.type_of(scalar))?;
    match cx.as_float(scalar) {
        Some(bits) => Some(ApInt::from_u128(width, bits)),
        None if cx.is_undef_or_poison(scalar) => Some(ApInt::zero(width)),
        None => cx.as_int(scalar).cloned(),
    }
}

/// The scalar integer or float of type `ty` that has the low bits of `bits`.
pub(super) fn from_bits(cx: &Context, bits: &ApInt, ty: TypeId) -> Option<Value> {
    let bits = bits.trunc(plain_width(cx, ty)?);
    Some(if cx.float_kind(ty).is_some() { cx.const_float(ty, bits.to_u128()?) } else { cx.const_int(bits) })
}

/// The value of type `ty` that has the same bits as `value` if those are all zero, undef or poison.
pub(super) fn uniform(cx: &Context, value: Value, ty: TypeId) -> Option<Value> {
    match cx.ty(ty) {
        Type::X86Amx | Type::Target(_) => None,
        _ if cx.is_poison(value) => Some(cx.poison(ty)),
        _ if cx.is_undef(value) => Some(cx.undef(ty)),
        _ => cx.is_zero(value).then(|| cx.const_zero(ty)),
    }
}

/// `bitcast`
pub(super) fn reinterpret(cx: &Context, value: Value, ty: TypeId) -> Option<Value> {
    let source = cx.type_of(value);
    if let Some(same) = Some(value).filter(|_| source == ty).or_else(|| uniform(cx, value, ty)) {
        return Some(same);
    }
    let total =
        u32::try_from(cx.bit_size(ty)?).ok().filter(|&bits| u64::from(bits) <= 64 * super::MAX_ELEMENTS)?;
    // Lane 0 has the lowest address, and so the highest bits on a big-endian target.
    let position = |lane: u64, width: u32| {
        if cx.data_layout().is_big_endian() { total - (lane as u32 + 1) * width } else { lane as u32 * width }
    };
    let bits = match cx.vector_type(source) {
        None => to_bits(cx, value)?,
        Some(vector) => (0..u64::from(vector.len)).try_fold(ApInt::zero(total), |all, lane| {
            let bits = to_bits(cx, cx.const_element(value, lane)?)?;
            Some(all.or(&bits.zext(total).shl(position(lane, bits.width()))))
        })?,
    };
    let Some(vector) = cx.vector_type(ty) else { return from_bits(cx, &bits, ty) };
    let width = plain_width(cx, vector.element)?;
    aggregate::build(cx, ty, |lane| from_bits(cx, &bits.lshr(position(lane, width)), vector.element))
}
