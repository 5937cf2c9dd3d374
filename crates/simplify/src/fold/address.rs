//! Constant addresses: offsets from globals, and how two of them compare.

use llume_ir::{
    AddrSpace, ApInt, CastOp, Context, Flags, GlobalId, GlobalKind, Linkage, MdKind, Op, TypeId, UnnamedAddr,
    Value,
};
use llume_value_tracking::Relation;

use super::int;

/// A constant pointer as a base and a number of bytes.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub(super) base: Value,
    pub(super) offset: i64,
    inbounds: bool,
}

impl Address {
    fn at(base: Value) -> Self {
        Self { base, offset: 0, inbounds: true }
    }

    /// The same address from the base of the `getelementptr` that this one's base is.
    fn peel(self, cx: &Context) -> Option<Self> {
        let expr = cx.as_expr(self.base)?;
        let Op::Gep(source) = expr.op else { return None };
        self.rebase(cx, source, expr.flags, expr.operands[0], &expr.operands[1..])
    }

    fn rebase(
        self,
        cx: &Context,
        source: TypeId,
        flags: Flags,
        base: Value,
        indices: &[Value],
    ) -> Option<Self> {
        let ty = cx.type_of(base);
        let sum = self.offset.wrapping_add(cx.gep_constant_offset(ty, source, indices)?);
        let offset = ApInt::from_i64(cx.index_bits(ty)?, sum).to_i64()?;
        Some(Self { base, offset, inbounds: self.inbounds && flags.contains(Flags::INBOUNDS) })
    }

    /// Looks through offsets, and through the aliases that the linker cannot replace.
    pub(super) fn of(cx: &Context, pointer: Value) -> Self {
        let unalias = |address: &Self| {
            let id = address.base.as_global()?;
            let GlobalKind::Alias(base) = cx.global(id).kind else { return None };
            (!cx.is_interposable(id)).then_some(Self { base, ..*address })
        };
        let chain = std::iter::successors(Some(Self::at(pointer)), |address| {
            address.peel(cx).or_else(|| unalias(address))
        });
        // Aliases in a cycle are no valid IR, but must not make this hang.
        chain.take(1 + cx.global_capacity() + cx.constant_capacity()).last().unwrap_or(Self::at(pointer))
    }

    /// The number that this is, if it is made from one.
    fn number(self, cx: &Context) -> Option<ApInt> {
        let space = cx.addr_space(cx.type_of(self.base))?;
        let width = Some(cx.data_layout().pointer_bits(space))
            .filter(|&bits| bits == cx.data_layout().index_bits(space))?;
        let start = match cx.as_expr(self.base) {
            Some(expr) if expr.op == Op::Cast(CastOp::IntToPtr) => cx.as_int(expr.operands[0])?.zext(width),
            _ => cx.is_zero(self.base).then(|| ApInt::zero(width))?,
        };
        Some(start.add(&ApInt::from_i64(width, self.offset)))
    }

    /// The variable or function that this points into, and not past.
    fn object(self, cx: &Context) -> Option<GlobalId> {
        let id = self.base.as_global()?;
        let size = match cx.global(id).kind {
            GlobalKind::Variable(_) => cx.alloc_size(cx.global(id).value_type)?,
            GlobalKind::Function(_) => 1,
            _ => return None,
        };
        (u64::try_from(self.offset).ok()? < size).then_some(id)
    }

    fn is_never_null(self, cx: &Context) -> bool {
        self.base.as_global().map(|id| cx.global(id)).is_some_and(|global| {
            (self.offset == 0 || self.inbounds || self.object(cx).is_some())
                && matches!(global.kind, GlobalKind::Variable(_) | GlobalKind::Function(_))
                && global.linkage != Linkage::ExternWeak
                && global.addr_space == AddrSpace::DEFAULT
                && global.metadata.iter().all(|attachment| attachment.0 != MdKind::ABSOLUTE_SYMBOL)
        })
    }
}

/// The integer that a constant pointer is made from.
pub(super) fn number(cx: &Context, pointer: Value) -> Option<ApInt> {
    Address::of(cx, pointer).number(cx)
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
    let own = Address::at(base).rebase(cx, source, flags, base, indices)?;
    let Address { base, offset, inbounds } =
        std::iter::successors(Some(own), |address| address.peel(cx)).last()?;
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
    let (a, b) = (Address::of(cx, lhs), Address::of(cx, rhs));
    if let (Some(a), Some(b)) = (a.number(cx), b.number(cx)) {
        return Some(int::relation(&a, &b));
    }
    if a.base == b.base {
        return Some(match a.offset.cmp(&b.offset) {
            std::cmp::Ordering::Equal => Relation::EQ,
            _ if !(a.inbounds && b.inbounds) => !Relation::EQ,
            std::cmp::Ordering::Less => Relation::ULT,
            std::cmp::Ordering::Greater => Relation::UGT,
        });
    }
    if cx.is_zero(lhs) || cx.is_zero(rhs) {
        return if cx.is_zero(lhs) {
            b.is_never_null(cx).then_some(Relation::ULT)
        } else {
            a.is_never_null(cx).then_some(Relation::UGT)
        };
    }
    // The linker may put two symbols in one place if it can replace one, or merge it.
    let has_own_address =
        |id| !cx.is_interposable(id) && cx.global(id).unnamed_addr != Some(UnnamedAddr::Everywhere);
    (has_own_address(a.object(cx)?) && has_own_address(b.object(cx)?)).then_some(!Relation::EQ)
}
