//! Constant addresses: offsets from globals, and how two of them compare.

use llume_ir::{
    AddrSpace, ApInt, BaseOffset, CastOp, Context, Derivation, Flags, GlobalId, GlobalKind, Linkage, MdKind,
    Op, TypeId, UnnamedAddr, Value,
};
use llume_value_tracking::Relation;

/// The number that an address is, if it is made from one.
fn as_number(cx: &Context, address: BaseOffset) -> Option<ApInt> {
    let space = cx.addr_space(cx.type_of(address.base))?;
    let width = Some(cx.data_layout().pointer_bits(space))
        .filter(|&bits| bits == cx.data_layout().index_bits(space))?;
    let start = match cx.as_expr(address.base) {
        Some(expr) if expr.op == Op::Cast(CastOp::IntToPtr) => cx.as_int(expr.operands[0])?.zext(width),
        _ => cx.is_zero(address.base).then(|| ApInt::zero(width))?,
    };
    Some(start.add(&ApInt::from_i64(width, address.offset)))
}

/// The variable or function that an address points into, and not past.
fn object(cx: &Context, address: BaseOffset) -> Option<GlobalId> {
    let id = address.base.as_global()?;
    let size = match cx.global(id).kind {
        GlobalKind::Variable(_) => cx.alloc_size(cx.global(id).value_type)?,
        GlobalKind::Function(_) => 1,
        _ => return None,
    };
    (u64::try_from(address.offset).ok()? < size).then_some(id)
}

fn is_never_null(cx: &Context, address: BaseOffset) -> bool {
    address.base.as_global().map(|id| cx.global(id)).is_some_and(|global| {
        (address.offset == 0 || address.inbounds || object(cx, address).is_some())
            && matches!(global.kind, GlobalKind::Variable(_) | GlobalKind::Function(_))
            && global.linkage != Linkage::ExternWeak
            && global.addr_space == AddrSpace::DEFAULT
            && global.metadata.iter().all(|attachment| attachment.0 != MdKind::ABSOLUTE_SYMBOL)
    })
}

/// The integer that a constant pointer is made from.
pub(super) fn number(cx: &Context, pointer: Value) -> Option<ApInt> {
    as_number(cx, cx.resolve_constant_address(pointer))
}

/// `getelementptr`, spelled as one offset in bytes so that equal addresses are equal constants.
pub(super) fn offset(
    cx: &Context,
    source: TypeId,
    flags: Flags,
    ty: TypeId,
    base: Value,
    indices: &[Value],
) -> Option<Value> {
    if cx.is_poison(base) || indices.iter().any(|&index| cx.is_poison(index)) {
        return Some(cx.poison(ty));
    }
    if cx.type_of(base) != ty {
        return None;
    }
    if indices.iter().all(|&index| cx.is_zero(index)) {
        return Some(base);
    }
    let inner = cx.strip_constant_offsets(base);
    let BaseOffset { base, offset, inbounds, .. } =
        inner.rebased(cx, ty, inner.base, Derivation::Gep { source, indices, flags })?;
    if offset == 0 || cx.is_undef(base) {
        return Some(base);
    }
    // Such an address depends on the thread, so it must be computed where the instruction is.
    if base.as_global().is_some_and(|id| cx.global(id).thread_local.is_some()) {
        return None;
    }
    let flags = match (inbounds, offset > 0) {
        (true, true) => Flags::INBOUNDS | Flags::NUW,
        (true, false) => Flags::INBOUNDS,
        (false, _) => Flags::empty(),
    };
    let bytes = cx.const_int(ApInt::from_i64(cx.index_bits(ty)?, offset));
    Some(cx.const_expr(ty, Op::Gep(TypeId::I8), flags, &[base, bytes]))
}

/// How two constant pointers compare.
pub(super) fn relation(cx: &Context, lhs: Value, rhs: Value) -> Option<Relation> {
    cx.is_ptr(cx.type_of(lhs)).then_some(())?;
    let (a, b) = (cx.resolve_constant_address(lhs), cx.resolve_constant_address(rhs));
    if let (Some(a), Some(b)) = (as_number(cx, a), as_number(cx, b)) {
        return Some(Relation::of_ints(&a, &b));
    }
    if a.base == b.base {
        return Some(Relation::of_addresses(a, b));
    }
    if cx.is_zero(lhs) || cx.is_zero(rhs) {
        return if cx.is_zero(lhs) {
            is_never_null(cx, b).then_some(Relation::ULT)
        } else {
            is_never_null(cx, a).then_some(Relation::UGT)
        };
    }
    // The linker may put two symbols in one place if it can replace one, or merge it.
    let has_own_address =
        |id| !cx.is_interposable(id) && cx.global(id).unnamed_addr != Some(UnnamedAddr::Everywhere);
    (has_own_address(object(cx, a)?) && has_own_address(object(cx, b)?)).then_some(!Relation::EQ)
}
