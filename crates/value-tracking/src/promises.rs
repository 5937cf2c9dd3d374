//! What a value's own definition says of it, with no look at any operand: constants, attributes,
//! metadata and the sizes of objects.

use llume_ir::{
    AddrSpace, Align, ApInt, Attr, AttrPosition, AttrSet, Call, CastOp, Constant, Context, Flags, Func,
    GlobalId, GlobalKind, InstId, Intrinsic, Linkage, MdKind, Op, Type, TypeAttr, TypeId, Value, ValueKind,
    View,
};

use crate::domain::NoWrap;
use crate::{IntFacts, MAX_WIDTH, Range};

/// The width at which values of a type, or its lanes, are tracked.
#[inline]
pub(crate) fn tracked_width(cx: &Context, ty: TypeId) -> Option<u32> {
    match ty {
        TypeId::I1 => Some(1),
        TypeId::I8 => Some(8),
        TypeId::I32 => Some(32),
        TypeId::I64 => Some(64),
        _ => looked_up_width(cx, ty),
    }
}

fn looked_up_width(cx: &Context, ty: TypeId) -> Option<u32> {
    let width = match cx.ty(cx.scalar_type(ty)) {
        Type::Int(width) => *width,
        Type::Ptr(space) => {
            let layout = cx.data_layout();
            Some(layout.index_bits(*space)).filter(|&bits| bits == layout.pointer_bits(*space))?
        }
        _ => return None,
    };
    (width <= MAX_WIDTH).then_some(width)
}

/// What any value promises of itself. `width` is its tracked width.
pub(crate) fn facts(f: Func<'_>, value: Value, width: u32) -> IntFacts {
    match value.kind() {
        ValueKind::Inst(inst) => of_inst(f, inst, width),
        ValueKind::Arg(arg) => of_attrs(f, f.arg_attrs(arg), f.arg_type(arg), width),
        _ => match f.cx.as_constant(value) {
            Some(Constant::Aggregate(lanes)) => {
                lanes.iter().fold(IntFacts::empty(width), |all, &lane| all.union(&of_scalar(f, lane, width)))
            }
            Some(Constant::Int(int)) => {
                int.to_i128().map_or(IntFacts::unknown(width), |int| IntFacts::constant(width, int as u128))
            }
            Some(&Constant::Splat(lane)) => of_scalar(f, lane, width),
            _ => of_scalar(f, value, width),
        },
    }
}

fn of_scalar(f: Func<'_>, constant: Value, width: u32) -> IntFacts {
    let known = match (constant.as_global(), f.cx.as_constant(constant)) {
        (Some(id), _) => Some(of_global(f.cx, id, width)),
        (_, Some(Constant::Int(int))) => int.to_u128().map(|bits| IntFacts::constant(width, bits)),
        (_, Some(Constant::Null)) => Some(IntFacts::constant(width, 0)),
        (_, Some(Constant::Poison)) => Some(IntFacts::empty(width)),
        (_, Some(Constant::BlockAddress { .. })) => Some(IntFacts::non_zero(width)),
        (_, Some(Constant::Expr(_))) => of_expr(f, constant, width),
        _ => None,
    };
    known.unwrap_or(IntFacts::unknown(width))
}

/// The forms that front ends emit: an address from a number, and a global's address or a constant
/// offset from it, perhaps as a number.
fn of_expr(f: Func<'_>, constant: Value, width: u32) -> Option<IntFacts> {
    let cx = f.cx;
    let address = match f.definition(constant)?.0 {
        View::Cast { op: CastOp::IntToPtr, value } => {
            return Some(IntFacts::constant(width, cx.as_int(value)?.to_u128()?));
        }
        View::Cast { op: CastOp::PtrToInt | CastOp::PtrToAddr, value } => value,
        _ => constant,
    };
    let ty = cx.type_of(address);
    let address_width = tracked_width(cx, ty)?;
    let facts = match f.definition(address) {
        Some((View::Gep { source, base, indices }, flags)) => {
            let offset =
                IntFacts::constant(address_width, cx.gep_constant_offset(ty, source, indices)? as u128);
            let base = of_global(cx, base.as_global()?, address_width);
            let stays_in_object = flags.contains(Flags::INBOUNDS) && !base.contains(0);
            IntFacts::from(base.add(&offset, NoWrap::default()).bits()).non_zero_if(stays_in_object)
        }
        _ => of_global(cx, address.as_global()?, address_width),
    };
    Some(facts.zext(width))
}

fn of_global(cx: &Context, id: GlobalId, width: u32) -> IntFacts {
    let global = cx.global(id);
    if global.metadata.iter().any(|attachment| attachment.0 == MdKind::ABSOLUTE_SYMBOL) {
        return IntFacts::unknown(width);
    }
    let (align, is_object) = match global.kind {
        GlobalKind::Variable(_) => (global.align.or_else(|| cx.abi_align(global.value_type)), true),
        GlobalKind::Function(_) => (Some(cx.data_layout().function_pointer_align(global.align)), true),
        GlobalKind::Alias(target) => (None, target.as_global().is_some() && !cx.is_interposable(id)),
        _ => (None, false),
    };
    pointer(
        width,
        align,
        is_object && global.linkage != Linkage::ExternWeak && global.addr_space == AddrSpace::DEFAULT,
    )
}

fn pointer(width: u32, align: Option<Align>, non_null: bool) -> IntFacts {
    align
        .map_or(IntFacts::unknown(width), |align| IntFacts::aligned(width, align.bytes()))
        .non_zero_if(non_null)
}

/// Whether no object of this pointer type can be at the null address.
pub(crate) fn null_is_no_object(f: Func<'_>, ty: TypeId) -> bool {
    f.cx.addr_space(f.cx.scalar_type(ty)).is_some_and(|space| !f.null_is_valid(space))
}

fn half_open(width: u32, start: &ApInt, end: &ApInt) -> Range {
    let bounds = start.to_u128().zip(end.to_u128()).filter(|_| start.width() == width);
    bounds.map_or(Range::full(width), |(start, end)| Range::half_open(width, start, end))
}

fn of_attrs(f: Func<'_>, attrs: &AttrSet, ty: TypeId, width: u32) -> IntFacts {
    if attrs.is_empty() {
        return IntFacts::unknown(width);
    }
    if let Some((start, end)) = attrs.range() {
        return half_open(width, start, end).into();
    }
    let is_object = (attrs.dereferenceable() > 0 || attrs.passes_copy()) && null_is_no_object(f, ty);
    pointer(width, attrs.align(), attrs.has(Attr::NonNull) || is_object)
}

fn of_inst(f: Func<'_>, inst: InstId, width: u32) -> IntFacts {
    let (cx, ty) = (f.cx, f.ty(inst));
    let mut facts = match (f.op(inst), f.call(inst)) {
        (Op::Alloca(slot), _) => pointer(width, Some(slot.align), null_is_no_object(f, ty)),
        (_, Some(call)) if call.args.is_empty() && call.intrinsic() == Some(Intrinsic::Vscale) => {
            let (least, most) = f.attrs().vscale_range().unwrap_or((1, 0));
            Range::unsigned(width, least.into(), if most == 0 { u128::MAX } else { most.into() }).into()
        }
        (_, Some(call)) => {
            let [own, callee] = call.result().sets().map(|attrs| of_attrs(f, attrs, ty, width));
            own.intersect(&callee)
        }
        (Op::Load(_) | Op::Cast(CastOp::IntToPtr), _) => IntFacts::unknown(width),
        _ => return IntFacts::unknown(width),
    };
    for &(kind, node) in cx.attachments(f.attachments(inst)) {
        let promised = match kind {
            MdKind::RANGE => {
                (0..cx.node(node).operands().len() / 2).fold(IntFacts::empty(width), |all, pair| {
                    let bounds = cx.node_int(node, 2 * pair).zip(cx.node_int(node, 2 * pair + 1));
                    let range = bounds
                        .filter(|(start, end)| start != end)
                        .map(|(start, end)| half_open(width, start, end));
                    all.union(&range.unwrap_or(Range::full(width)).into())
                })
            }
            MdKind::NONNULL => IntFacts::non_zero(width),
            MdKind::DEREFERENCEABLE if metadata_bytes(f, inst, kind) > 0 => {
                pointer(width, None, null_is_no_object(f, ty))
            }
            MdKind::ALIGN => pointer(width, Align::new(metadata_bytes(f, inst, kind)), false),
            _ => continue,
        };
        facts = facts.intersect(&promised);
    }
    facts
}

/// The number in one kind of an instruction's metadata, or zero.
pub(crate) fn metadata_bytes(f: Func<'_>, inst: InstId, kind: MdKind) -> u64 {
    f.metadata(inst, kind).and_then(|node| f.cx.node_int(node, 0)?.to_u64()).unwrap_or(0)
}

/// The bytes that `allocsize` promises behind the result of a call, unless that is null.
pub(crate) fn allocated_size(cx: &Context, call: Call<'_>) -> Option<u64> {
    let position = AttrPosition::Function;
    let promise = call
        .own_attrs(position)
        .alloc_size()
        .or_else(|| call.direct_callee().and(call.callee_attrs(position).alloc_size()))?;
    let arg = |position: u32| u64::try_from(cx.as_i64(*call.args.get(position as usize)?)?).ok();
    arg(promise.size)?.checked_mul(promise.count.map_or(Some(1), arg)?)
}

/// The least size of the variable that `value` is the address of, if that is sure to exist.
pub(crate) fn global_size(cx: &Context, value: Value) -> Option<u64> {
    let global = cx.global(value.as_global()?);
    global.as_variable().filter(|_| global.linkage != Linkage::ExternWeak)?;
    cx.store_size(global.value_type)
}

/// The least size of the stack slot, variable or argument's copy that `value` is the address of.
pub(crate) fn object_size(f: Func<'_>, value: Value) -> Option<u64> {
    match value.kind() {
        ValueKind::Inst(inst) => f.alloca_size(inst),
        ValueKind::Arg(arg) => f.cx.store_size(f.arg_attrs(arg).type_of(TypeAttr::ByVal)?),
        _ => global_size(f.cx, value),
    }
}
