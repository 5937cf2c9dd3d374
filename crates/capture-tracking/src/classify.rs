//! What one use does with a pointer.

use llume_ir::{
    Attr, BundleEffect, Call, Captures, CastOp, Components, Context, Flags, Func, InstId, Intrinsic, MdKind,
    Op, Type, TypeId, Use,
};

/// How a pointer gets out at a use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Way {
    /// It is written to memory.
    Stored,
    /// It is an argument of a call.
    Passed,
    /// It is an operand of a call's bundle.
    Bundled,
    /// The function returns it.
    Returned,
    /// It is compared.
    Compared,
    /// It becomes an integer.
    Converted,
    /// It is the address of a volatile access.
    Volatile,
    /// Any other.
    Other,
}

/// How a result stands to a pointer that flows into it. Later variants say less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Link {
    /// It has the same address.
    Same,
    /// It is at an offset, and is null only if the pointer is.
    InBounds,
    /// It is at any offset.
    Offset,
    /// It is the pointer or another, or an aggregate that holds them.
    Choice,
    /// It may be based on the pointer in any way.
    Opaque,
}

impl Link {
    /// Whether testing the result for null tells no more of the pointer than whether that is null.
    #[inline]
    pub fn keeps_null(self) -> bool {
        matches!(self, Link::Same | Link::InBounds | Link::Choice)
    }
}

/// What one use does with a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UseEffect {
    /// What gets out at the use itself.
    pub captured: Components,
    /// What the function returns at the use.
    pub returned: Components,
    /// What goes on into the user's result, and gets out if that does.
    pub flows: Components,
    /// How the result stands to the pointer, if anything flows.
    pub link: Link,
    /// How it gets out, if anything does.
    pub how: Way,
}

impl UseEffect {
    const NONE: Self = Self::captures(Components::NONE, Way::Other);

    const fn captures(captured: Components, how: Way) -> Self {
        Self { captured, returned: Components::NONE, flows: Components::NONE, link: Link::Opaque, how }
    }

    const fn derives(link: Link) -> Self {
        Self { flows: Components::ALL, link, ..Self::NONE }
    }

    /// What gets out of the pointer when `of_result` gets out of the user's result.
    #[inline]
    pub fn through_result(&self, of_result: Components) -> Components {
        pass_back(of_result, self.flows, self.link.keeps_null())
    }

    /// All that gets out of the pointer by this use, given what gets out of the user's result.
    #[inline]
    pub(crate) fn total(&self, of_result: Captures) -> Captures {
        Captures {
            other: self.captured | self.through_result(of_result.other),
            returned: self.returned | self.through_result(of_result.returned),
        }
    }
}

#[inline]
pub(crate) fn pass_back(of_result: Components, flows: Components, keeps_null: bool) -> Components {
    // `p - x == null` is `p == x`.
    let reveals_address = !keeps_null && of_result.contains(Components::ADDRESS_IS_NULL);
    (if reveals_address { of_result | Components::ADDRESS } else { of_result }) & flows
}

/// Whether a value of this type can be or contain a pointer. Large and nested aggregates are taken to.
#[inline]
pub fn may_hold_pointer(cx: &Context, ty: TypeId) -> bool {
    match ty {
        TypeId::PTR => true,
        TypeId::VOID | TypeId::I1 | TypeId::I8 | TypeId::I32 | TypeId::I64 => false,
        _ => uncommon_type_may_hold_pointer(cx, ty),
    }
}

fn uncommon_type_may_hold_pointer(cx: &Context, ty: TypeId) -> bool {
    let is_plain = |&ty: &TypeId| matches!(cx.ty(cx.scalar_type(ty)), Type::Int(_) | Type::Float(_));
    match cx.ty(ty) {
        Type::Ptr(_) => true,
        Type::Vector(vector) => cx.is_ptr(vector.element),
        Type::Array { element, .. } => !is_plain(element),
        Type::Struct(_) | Type::Named(_) => {
            cx.struct_type(ty).is_none_or(|it| it.fields.len() > 8 || !it.fields.iter().all(is_plain))
        }
        _ => false,
    }
}

/// What an instruction does with one operand, which is a pointer or holds some.
pub fn classify_use(func: Func, used: Use) -> UseEffect {
    let Use { user, operand } = used;
    let all = |how| UseEffect::captures(Components::ALL, how);
    let address_of = |volatile| if volatile { all(Way::Volatile) } else { UseEffect::NONE };
    match func.op(user) {
        Op::Load(access) => address_of(access.volatile),
        Op::Store(access) if operand == 1 => address_of(access.volatile),
        Op::Store(_) => UseEffect::captures(stored_components(func, user), Way::Stored),
        Op::AtomicRmw(_, access) | Op::CmpXchg { access, .. } if operand == 0 => address_of(access.volatile),
        Op::CmpXchg { .. } if operand == 1 => UseEffect::captures(Components::ADDRESS, Way::Compared),
        Op::AtomicRmw(..) | Op::CmpXchg { .. } => all(Way::Stored),
        Op::VaArg => UseEffect::NONE,
        Op::Gep(_) => {
            let space = func.cx.addr_space(func.cx.scalar_type(func.ty(user))).unwrap_or_default();
            let keeps_null = func.flags(user).contains(Flags::INBOUNDS) && !func.null_is_valid(space);
            UseEffect::derives(if keeps_null { Link::InBounds } else { Link::Offset })
        }
        Op::Cast(CastOp::BitCast) => UseEffect::derives(Link::Same),
        Op::Cast(CastOp::AddrSpaceCast) => UseEffect::derives(Link::Opaque),
        Op::Cast(CastOp::PtrToAddr) => UseEffect::captures(Components::ADDRESS, Way::Converted),
        Op::Cast(_) => all(Way::Converted),
        Op::ExtractValue(_) if !may_hold_pointer(func.cx, func.ty(user)) => UseEffect::NONE,
        // Freezing poison gives any pointer at all, so `freeze` too is a choice.
        Op::Phi
        | Op::Select
        | Op::Freeze
        | Op::InsertValue(_)
        | Op::ExtractValue(_)
        | Op::InsertElement
        | Op::ExtractElement
        | Op::ShuffleVector => UseEffect::derives(Link::Choice),
        Op::ICmp(predicate) => {
            let tests_null = predicate.is_equality() && func.cx.is_zero(func.operands(user)[1 - operand]);
            UseEffect::captures(
                if tests_null { Components::ADDRESS_IS_NULL } else { Components::ADDRESS },
                Way::Compared,
            )
        }
        Op::Ret => {
            UseEffect { returned: Components::ALL, ..UseEffect::captures(Components::NONE, Way::Returned) }
        }
        Op::Call(_) => {
            let Some(call) = func.call(user) else { return all(Way::Other) };
            match call.arg_position(operand) {
                Some(position) => classify_argument(func, user, position, call.arg_captures(position)),
                None if operand == 0 => UseEffect::NONE,
                None => match call.bundle_of(operand).map(|tag| call.bundle_effect(tag)) {
                    Some(BundleEffect::None | BundleEffect::Reads) => UseEffect::NONE,
                    _ => all(Way::Bundled),
                },
            }
        }
        _ => all(Way::Other),
    }
}

/// What a call does with one argument if the callee captures no more of it than `captures`.
/// An optimistic solver can pass what it assumes of the callee.
pub fn classify_argument(func: Func, inst: InstId, position: usize, captures: Captures) -> UseEffect {
    let Some(call) = func.call(inst) else { return UseEffect::captures(Components::ALL, Way::Other) };
    match call.intrinsic() {
        Some(
            Intrinsic::LaunderInvariantGroup
            | Intrinsic::StripInvariantGroup
            | Intrinsic::PreserveStaticOffset,
        ) => {
            return UseEffect::derives(Link::Same);
        }
        Some(Intrinsic::PtrMask | Intrinsic::ThreadlocalAddress) => return UseEffect::derives(Link::Opaque),
        Some(Intrinsic::ObjectSize | Intrinsic::IsConstant) => return UseEffect::NONE,
        Some(_) if call.is_volatile() => return UseEffect::captures(Components::ALL, Way::Volatile),
        _ => {}
    }
    let result = func.ty(inst);
    let direct = UseEffect::captures(captures.other, Way::Passed);
    if result == TypeId::VOID {
        if captures.other.is_empty() || cannot_tell(&call) { UseEffect::NONE } else { direct }
    } else if !may_hold_pointer(func.cx, result) {
        UseEffect::captures(captures.overall(), Way::Passed)
    } else if call.arg(position).has(Attr::Returned) && !call.arg(position).passes_copy() {
        UseEffect { flows: Components::ALL, link: Link::Same, ..direct }
    } else if captures.other.contains(captures.returned) {
        // Following the result could show nothing more.
        direct
    } else {
        UseEffect { flows: captures.returned, ..direct }
    }
}

/// Whether a call without a result has no way to let anything be known.
fn cannot_tell(call: &Call) -> bool {
    !call.may_unwind()
        && call.will_return()
        && !call.memory().overall().writes()
        && call.inline_asm().is_none()
}

fn stored_components(func: Func, store: InstId) -> Components {
    let Some(node) = func.metadata(store, MdKind::CAPTURES) else { return Components::ALL };
    let words =
        func.cx.node(node).operands().iter().map(|word| word.as_string().map(|word| func.cx.name(word)));
    words.fold(Components::NONE, |all, word| {
        all | match word {
            Some(b"address") => Components::ADDRESS,
            Some(b"address_is_null") => Components::ADDRESS_IS_NULL,
            Some(b"read_provenance") => Components::READ_PROVENANCE,
            Some(b"provenance") => Components::PROVENANCE,
            _ => Components::ALL,
        }
    })
}
