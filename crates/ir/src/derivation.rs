//! How a pointer is made from another. Every walk from a pointer towards its base takes its steps from here.

use crate::{Call, CastOp, Context, Flags, Func, GlobalKind, Intrinsic, TypeId, Value, View};

/// One step from a pointer to the pointer that it is based on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Derivation<'a> {
    /// A `getelementptr`.
    Gep {
        /// The type that the indices step through.
        source: TypeId,
        /// The indices.
        indices: &'a [Value],
        /// `inbounds`, `nusw` and `nuw`.
        flags: Flags,
    },
    /// The same pointer: a `bitcast`, or an alias that the linker cannot replace.
    Identity,
    /// A phi with one input. After a loop, it keeps that input's value from the last iteration.
    SingleInputPhi,
    /// A call that returns the same address. The attributes of its result may make that poison.
    Returned,
    /// An `addrspacecast`.
    AddrSpaceCast,
    /// `llvm.threadlocal.address`: the running thread's instance of the variable.
    ThreadLocal,
    /// `llvm.ptrmask`: the same object, at an unknown distance.
    Masked,
}

/// A pointer as another pointer plus a constant number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BaseOffset {
    /// The pointer that is not itself a constant offset from another. It has the same type.
    pub base: Value,
    /// The bytes that are added, wrapped at the index width and read as signed.
    pub offset: i64,
    /// Whether every step is `inbounds`, so that both point into the same object or at its end.
    pub inbounds: bool,
}

impl BaseOffset {
    /// `offset` bytes from `base`.
    #[inline]
    pub fn new(base: Value, offset: i64, inbounds: bool) -> Self {
        Self { base, offset, inbounds }
    }

    /// The same address as seen from `inner`, if this one's base is a constant `getelementptr` from that.
    pub fn rebased(self, cx: &Context, ty: TypeId, inner: Value, step: Derivation) -> Option<Self> {
        let Derivation::Gep { source, indices, flags } = step else { return None };
        let sum = self.offset.wrapping_add(cx.gep_constant_offset(ty, source, indices)?);
        let unused_bits = 64u32.checked_sub(cx.index_bits(ty)?)?;
        Some(Self::new(
            inner,
            sum << unused_bits >> unused_bits,
            self.inbounds && flags.contains(Flags::INBOUNDS),
        ))
    }
}

#[inline]
fn of_operator<'a>(view: View<'a>, flags: Flags) -> Option<(Value, Derivation<'a>)> {
    match view {
        View::Gep { source, base, indices } => Some((base, Derivation::Gep { source, indices, flags })),
        View::Cast { op: CastOp::AddrSpaceCast, value } => Some((value, Derivation::AddrSpaceCast)),
        View::Phi { incoming } if incoming.len() == 1 => {
            Some((incoming.get(0).0, Derivation::SingleInputPhi))
        }
        _ => None,
    }
}

/// Constant pointers.
impl Context {
    /// The constant that a constant pointer is based on, and how.
    #[inline]
    pub fn derivation(&self, pointer: Value) -> Option<(Value, Derivation<'_>)> {
        if let Some(id) = pointer.as_global() {
            let GlobalKind::Alias(target) = self.global(id).kind else { return None };
            return (!self.is_interposable(id)).then_some((target, Derivation::Identity));
        }
        let expr = self.as_expr(pointer)?;
        of_operator(View::new(expr.op, &expr.operands), expr.flags)
    }

    /// A constant pointer without the constant `getelementptr`s around it. It stops at an alias.
    #[inline]
    pub fn strip_constant_offsets(&self, pointer: Value) -> BaseOffset {
        let mut address = BaseOffset::new(pointer, 0, true);
        while let Some((inner, step)) = address.base.as_const().and_then(|_| self.derivation(address.base))
            && let Some(rebased) = address.rebased(self, self.type_of(address.base), inner, step)
        {
            address = rebased;
        }
        address
    }

    /// As [`Context::strip_constant_offsets`], and on through the aliases that the linker cannot replace.
    pub fn resolve_constant_address(&self, pointer: Value) -> BaseOffset {
        let further = |address: &BaseOffset| match self.derivation(address.base)? {
            (target, Derivation::Identity) => Some(BaseOffset { base: target, ..*address }),
            (inner, step) => address.rebased(self, self.type_of(address.base), inner, step),
        };
        let start = BaseOffset::new(pointer, 0, true);
        std::iter::successors(Some(start), further)
            .take(self.longest_constant_chain())
            .last()
            .unwrap_or(start)
    }

    /// The constant that a constant pointer is based on, past all offsets, casts and aliases.
    pub fn underlying_constant(&self, pointer: Value) -> Value {
        let chain = std::iter::successors(Some(pointer), |&outer| Some(self.derivation(outer)?.0));
        chain.take(self.longest_constant_chain()).last().unwrap_or(pointer)
    }

    /// Whether a constant names a thread-local variable at any depth, so that its value depends on the thread.
    pub fn depends_on_thread(&self, constant: Value) -> bool {
        self.names_global(constant, |global| global.thread_local.is_some())
    }

    /// Whether a constant is a global, or has parts. It does not look at those.
    #[inline]
    pub fn may_name_global(&self, constant: Value) -> bool {
        constant.as_const().map_or(constant.as_global().is_some(), |id| self.constant(id).has_operands())
    }

    /// Whether a constant is, or holds at any depth, a global that is `wanted`.
    #[inline]
    pub fn names_global(&self, constant: Value, wanted: impl Fn(&crate::Global) -> bool) -> bool {
        let (mut pending, mut seen) =
            (smallvec::SmallVec::<[Value; 8]>::new(), rustc_hash::FxHashSet::default());
        let mut next = Some(constant);
        while let Some(value) = next {
            if value.as_global().is_some_and(|id| wanted(self.global(id))) {
                return true;
            }
            let parts = self.as_constant(value).into_iter().flat_map(crate::Constant::operands);
            pending.extend(parts.filter(|&part| self.may_name_global(part) && seen.insert(part)));
            next = pending.pop();
        }
        false
    }

    /// Aliases in a cycle are not valid IR, but must not make a walk hang.
    fn longest_constant_chain(&self) -> usize {
        1 + self.global_capacity() + self.constant_capacity()
    }
}

/// Pointers in a body.
impl<'a> Func<'a> {
    /// The pointer that `pointer` is based on, and how. In unreachable code these steps may form a cycle.
    #[inline]
    pub fn derivation(self, pointer: Value) -> Option<(Value, Derivation<'a>)> {
        let Some(inst) = pointer.as_inst() else { return self.cx.derivation(pointer) };
        let has_same_type = |inner: &Value| self.type_of(*inner) == self.ty(inst);
        match self.body.view(inst) {
            View::Cast { op: CastOp::BitCast, value } => {
                has_same_type(&value).then_some((value, Derivation::Identity))
            }
            View::Call(view) => {
                use Intrinsic::*;
                let call = Call::new(self.cx, view);
                let derivation = match call.intrinsic() {
                    Some(LaunderInvariantGroup | StripInvariantGroup | PreserveStaticOffset) => {
                        Derivation::Returned
                    }
                    Some(ThreadlocalAddress) => Derivation::ThreadLocal,
                    Some(PtrMask) => Derivation::Masked,
                    _ => return Some((call.returned_arg().filter(has_same_type)?, Derivation::Returned)),
                };
                Some((*call.args.first()?, derivation))
            }
            view => of_operator(view, self.flags(inst)),
        }
    }

    /// A pointer without the constant `getelementptr`s around it. Nothing is cached: for many pointers of one
    /// body, ask value tracking.
    pub fn strip_constant_offsets(self, pointer: Value) -> BaseOffset {
        let further = |address: &BaseOffset| {
            let (inner, step) = self.derivation(address.base)?;
            address.rebased(self.cx, self.type_of(address.base), inner, step)
        };
        let (start, longest) =
            (BaseOffset::new(pointer, 0, true), self.inst_capacity() + self.cx.constant_capacity());
        std::iter::successors(Some(start), further).take(1 + longest).last().unwrap_or(start)
    }
}
