//! What is promised of a call: by its own attributes, by its callee's, and despite its bundles.

use crate::{
    Align, AsmFlags, Attr, AttrListId, AttrPosition, AttrSet, CallView, Captures, Components, Constant,
    Context, Func, GlobalId, InlineAsm, InstId, Intrinsic, MemoryEffects, MemoryKind, ModRef, Name, TypeAttr,
    TypeId, Value,
};

/// A `call`, `invoke` or `callbr` with its context. It dereferences to its [`CallView`].
#[derive(Clone, Copy)]
pub struct Call<'a> {
    cx: &'a Context,
    view: CallView<'a>,
}

impl<'a> std::ops::Deref for Call<'a> {
    type Target = CallView<'a>;

    #[inline]
    fn deref(&self) -> &CallView<'a> {
        &self.view
    }
}

impl<'a> Func<'a> {
    /// The call that an instruction is, with all that is promised of it.
    #[inline(always)]
    pub fn call(self, inst: InstId) -> Option<Call<'a>> {
        Some(Call::new(self.cx, self.body.call(inst)?))
    }

    /// All calls of the body, in order.
    #[inline]
    pub fn calls(self) -> impl Iterator<Item = (InstId, Call<'a>)> {
        self.body.all_insts().filter_map(move |inst| Some((inst, self.call(inst)?)))
    }

    /// Which of `llvm.lifetime.start` and `llvm.lifetime.end` an instruction is, if it is a plain call of either.
    #[inline]
    pub fn lifetime_marker(self, inst: InstId) -> Option<Intrinsic> {
        self.call(inst)
            .filter(|call| call.is_lifetime_marker() && !self.op(inst).is_terminator())?
            .intrinsic()
    }
}

/// The operands of `llvm.memcpy`, `llvm.memmove` or `llvm.memset`, or of an `.inline` form.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MemIntrinsic {
    /// The first byte that is written.
    pub destination: Value,
    /// The first byte that a copy reads. A fill has none.
    pub source: Option<Value>,
    /// The `i8` that a fill writes. A copy has none.
    pub byte: Option<Value>,
    /// The number of bytes.
    pub len: Value,
}

/// What an operand bundle does beside the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum BundleEffect {
    /// Nothing: it only describes the call.
    None,
    /// `deopt`: any memory may be read, also through its operands, which are not captured.
    Reads,
    /// Anything, and its operands escape.
    Unknown,
}

impl<'a> Call<'a> {
    /// Pairs a call with its context.
    #[inline]
    pub fn new(cx: &'a Context, view: CallView<'a>) -> Self {
        Self { cx, view }
    }

    /// The function that is called by name, with its own signature and convention.
    #[inline]
    pub fn direct_callee(&self) -> Option<GlobalId> {
        self.callee.as_global().filter(|&id| self.fits(id))
    }

    /// Whether `callee` is a function with the signature and the convention of this call.
    #[inline]
    pub fn fits(&self, callee: GlobalId) -> bool {
        let global = self.cx.global(callee);
        global.value_type == self.site.signature
            && global.as_function().is_some_and(|function| function.calling_conv == self.site.calling_conv)
    }

    /// The intrinsic that is called.
    #[inline]
    pub fn intrinsic(&self) -> Option<Intrinsic> {
        let global = self.cx.global(self.callee.as_global()?);
        global.as_function()?.intrinsic().filter(|_| global.value_type == self.site.signature)
    }

    /// The name of the global that is called, or nothing.
    #[inline]
    pub fn callee_name(&self) -> &'a [u8] {
        self.callee.as_global().map_or(&[], |id| self.cx.global_name(id))
    }

    /// The inline assembly that is called.
    #[inline]
    pub fn inline_asm(&self) -> Option<&'a InlineAsm> {
        if let Constant::InlineAsm(asm) = self.cx.as_constant(self.callee)? { Some(asm) } else { None }
    }

    /// The attributes written on the call itself.
    #[inline]
    pub fn own_attrs(&self, position: AttrPosition) -> &'a AttrSet {
        self.cx.attrs_at(self.site.attrs, position)
    }

    /// The callee's attributes. Those of its parameters and result count only if the signatures agree.
    #[inline(always)]
    pub fn callee_attrs(&self, position: AttrPosition) -> &'a AttrSet {
        let applies = |&id: &GlobalId| {
            position == AttrPosition::Function || self.cx.global(id).value_type == self.site.signature
        };
        let function = self.callee.as_global().filter(applies).and_then(|id| self.cx.function(id));
        self.cx.attrs_at(function.map_or(AttrListId::EMPTY, |function| function.attrs), position)
    }

    /// What the call and the callee together say of the result.
    #[inline]
    pub fn result(&self) -> Promises<'a> {
        Promises([self.own_attrs(AttrPosition::Result), self.callee_attrs(AttrPosition::Result)])
    }

    /// What the call and the callee together say of an argument.
    #[inline]
    pub fn arg(&self, position: usize) -> Promises<'a> {
        Promises([
            self.own_attrs(AttrPosition::Param(position)),
            self.callee_attrs(AttrPosition::Param(position)),
        ])
    }

    /// Whether the call as a whole has a one-word attribute, of its own or from its callee.
    #[inline(always)]
    pub fn has(&self, flag: Attr) -> bool {
        let voided_by_bundles =
            matches!(flag, Attr::NoFree | Attr::NoSync | Attr::NoCallback | Attr::Speculatable);
        self.own_attrs(AttrPosition::Function).has(flag)
            || self.callee_attrs(AttrPosition::Function).has(flag)
                && !(voided_by_bundles && self.bundle_effects() == BundleEffect::Unknown)
    }

    /// What one of this call's bundles does.
    pub fn bundle_effect(&self, tag: Name) -> BundleEffect {
        match self.cx.name(tag) {
            _ if self.intrinsic() == Some(Intrinsic::Assume) => BundleEffect::None,
            b"funclet" | b"ptrauth" | b"kcfi" | b"convergencectrl" | b"deactivation-symbol" => {
                BundleEffect::None
            }
            b"deopt" => BundleEffect::Reads,
            _ => BundleEffect::Unknown,
        }
    }

    /// The most that any of this call's bundles does.
    #[inline]
    pub fn bundle_effects(&self) -> BundleEffect {
        if !self.has_bundles() {
            return BundleEffect::None;
        }
        self.bundles().map(|(tag, _)| self.bundle_effect(tag)).max().unwrap_or(BundleEffect::None)
    }

    #[inline]
    fn bundle_access(&self) -> ModRef {
        match self.bundle_effects() {
            BundleEffect::None => ModRef::NONE,
            BundleEffect::Reads => ModRef::READ,
            BundleEffect::Unknown => ModRef::READ_WRITE,
        }
    }

    /// The memory that the callee and the bundles may touch. The copy of a `byval` argument is a
    /// read besides: see [`Call::arg_access`].
    #[inline]
    pub fn memory(&self) -> MemoryEffects {
        let callee = self.callee_attrs(AttrPosition::Function).memory();
        let stated = self.own_attrs(AttrPosition::Function).memory()
            & (callee | MemoryEffects::everywhere(self.bundle_access()));
        match self.is_volatile() {
            true => stated | MemoryEffects::only(MemoryKind::Inaccessible, ModRef::READ_WRITE),
            false => stated,
        }
    }

    /// Whether this calls an intrinsic whose volatile flag is set.
    #[inline]
    pub fn is_volatile(&self) -> bool {
        use Intrinsic::*;
        let flag = match self.intrinsic() {
            Some(Memcpy | MemcpyInline | Memmove | Memset | MemsetInline | MemsetPattern) => 3,
            Some(MatrixColumnMajorStore) => 3,
            Some(MatrixColumnMajorLoad) => 2,
            Some(Other) => return self.is_volatile_on_target(),
            _ => return false,
        };
        self.args.get(flag) == Some(&Value::TRUE)
    }

    /// AMDGPU and BPF have accesses with such a flag: an `i1`, or the sign bit of an `i32` cache policy.
    /// Another immediate that looks the same only costs precision.
    #[cold]
    fn is_volatile_on_target(&self) -> bool {
        let name = self.callee_name();
        let is_set = |(position, &arg): (usize, &Value)| {
            self.arg(position).has(Attr::ImmArg) && self.cx.as_i64(arg).is_some_and(|bits| bits < 0)
        };
        (name.starts_with(b"llvm.amdgcn.") || name.starts_with(b"llvm.bpf."))
            && self.callee_attrs(AttrPosition::Function).memory() != MemoryEffects::NONE
            && self.args.iter().enumerate().any(is_set)
    }

    /// Whether this is an intrinsic that only informs an optimizer, a profiler or a debugger, and becomes no code.
    #[inline]
    pub fn is_hint(&self) -> bool {
        use Intrinsic::{Assume, DbgAssign, DbgDeclare, DbgLabel, DbgValue, NoaliasScopeDecl, PseudoProbe};
        matches!(
            self.intrinsic(),
            Some(Assume | NoaliasScopeDecl | PseudoProbe | DbgAssign | DbgDeclare | DbgLabel | DbgValue)
        )
    }

    /// Whether this is `llvm.lifetime.start` or `llvm.lifetime.end`.
    #[inline]
    pub fn is_lifetime_marker(&self) -> bool {
        matches!(self.intrinsic(), Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd))
    }

    /// Whether this is a [hint](Self::is_hint) or a lifetime marker. It reads nothing, keeps no pointer, and becomes no code.
    #[inline]
    pub fn is_marker(&self) -> bool {
        self.is_lifetime_marker() || self.is_hint()
    }

    /// The operands, if this is a `memcpy`, `memmove` or `memset` intrinsic. It may be volatile.
    #[inline]
    pub fn mem_intrinsic(&self) -> Option<MemIntrinsic> {
        let &[destination, second, len, _] = self.args else { return None };
        let (source, byte) = match self.intrinsic()? {
            Intrinsic::Memcpy | Intrinsic::MemcpyInline | Intrinsic::Memmove => (Some(second), None),
            Intrinsic::Memset | Intrinsic::MemsetInline => (None, Some(second)),
            _ => return None,
        };
        Some(MemIntrinsic { destination, source, byte, len })
    }

    /// The same for a call that does nothing but write the bytes: it is not volatile, and has no bundles.
    #[inline]
    pub fn plain_mem_intrinsic(&self) -> Option<MemIntrinsic> {
        self.mem_intrinsic().filter(|_| !self.has_bundles() && !self.is_volatile())
    }

    /// Whether this is a `memcpy`, `memmove` or `memset` intrinsic.
    #[inline]
    pub fn is_mem_intrinsic(&self) -> bool {
        self.mem_intrinsic().is_some()
    }

    /// Whether the callee may synchronize with another thread, going by attributes. That thread's writes
    /// and frees are then visible after the call, whatever `memory(...)` says.
    #[inline]
    pub fn may_synchronize(&self) -> bool {
        use Intrinsic::*;
        // These lack `nosync` only for the sake of their volatile or `unordered` forms.
        let only_moves_bytes = || {
            self.is_mem_intrinsic()
                || matches!(
                    self.intrinsic(),
                    Some(
                        MemsetPattern
                            | MemcpyElementUnorderedAtomic
                            | MemmoveElementUnorderedAtomic
                            | MemsetElementUnorderedAtomic
                    )
                )
        };
        !self.has(Attr::NoSync)
            && self.memory().allows_synchronization(self.has(Attr::WillReturn))
            && (self.has_bundles() || !only_moves_bytes())
    }

    /// What the call may do through one pointer argument.
    #[inline]
    pub fn arg_access(&self, position: usize) -> ModRef {
        let promises = self.arg(position);
        if promises.type_of(TypeAttr::ByVal).is_some() {
            return ModRef::READ;
        }
        let [own, callee] = promises.0.map(AttrSet::pointer_access);
        let access = own & (callee | self.bundle_access()) & self.memory().get(MemoryKind::Argument);
        if promises.passes_copy() { ModRef::READ_WRITE } else { access }
    }

    /// What the call may capture of one pointer argument, going by `captures` alone.
    #[inline]
    pub fn arg_captures(&self, position: usize) -> Captures {
        let promises = self.arg(position);
        if promises.type_of(TypeAttr::ByVal).is_some() {
            return Captures::both(Components::NONE);
        }
        let stated = promises.0[0].captures() & promises.0[1].captures();
        if self.hides_an_offset() { Captures { returned: Components::ALL, ..stated } } else { stated }
    }

    /// These intrinsics are declared not to capture their argument, but return a pointer into its object.
    #[inline]
    fn hides_an_offset(&self) -> bool {
        matches!(self.intrinsic(), Some(Intrinsic::CoroPromise | Intrinsic::GcGetPointerBase))
    }

    /// The argument that the call is promised to return.
    pub fn returned_arg(&self) -> Option<Value> {
        let callee = self.direct_callee().and_then(|id| self.cx.function(id)).map(|function| function.attrs);
        [Some(self.site.attrs), callee].into_iter().flatten().find_map(|list| {
            let returned = |&set| self.cx.attr_set(set).has(Attr::Returned);
            self.args.get(self.cx.attr_list(list).params().iter().position(returned)?).copied()
        })
    }

    /// Whether the callee may unwind.
    #[inline]
    pub fn may_unwind(&self) -> bool {
        !self.has(Attr::NoUnwind) && self.inline_asm().is_none_or(|asm| asm.flags.contains(AsmFlags::UNWIND))
    }

    /// Whether the callee is sure to return or unwind.
    #[inline]
    pub fn will_return(&self) -> bool {
        self.has(Attr::WillReturn) && !self.is_volatile()
    }
}

/// The attributes that a call and its callee together put on an argument or the result.
#[derive(Clone, Copy, Debug)]
pub struct Promises<'a>([&'a AttrSet; 2]);

impl<'a> Promises<'a> {
    /// The call's set, and the callee's.
    #[inline]
    pub fn sets(self) -> [&'a AttrSet; 2] {
        self.0
    }

    /// Whether either has a one-word attribute.
    #[inline]
    pub fn has(self, flag: Attr) -> bool {
        self.0[0].has(flag) || self.0[1].has(flag)
    }

    /// The type that `byval`, `sret` or one of their kin names.
    #[inline]
    pub fn type_of(self, kind: TypeAttr) -> Option<TypeId> {
        self.0[0].type_of(kind).or_else(|| self.0[1].type_of(kind))
    }

    /// See [`AttrSet::passes_copy`].
    #[inline]
    pub fn passes_copy(self) -> bool {
        self.0.iter().any(|set| set.passes_copy())
    }

    /// The greater `align`.
    #[inline]
    pub fn align(self) -> Option<Align> {
        self.0[0].align().max(self.0[1].align())
    }

    /// The greater `dereferenceable`, or zero.
    #[inline]
    pub fn dereferenceable(self) -> u64 {
        self.0[0].dereferenceable().max(self.0[1].dereferenceable())
    }

    /// The greater `dereferenceable_or_null`, or zero.
    #[inline]
    pub fn dereferenceable_or_null(self) -> u64 {
        self.0[0].dereferenceable_or_null().max(self.0[1].dereferenceable_or_null())
    }

    /// See [`AttrSet::can_make_poison`].
    pub fn can_make_poison(self) -> bool {
        self.0.iter().any(|set| set.can_make_poison())
    }

    /// See [`AttrSet::forbids_undef`].
    #[inline]
    pub fn forbids_undef(self) -> bool {
        self.0.iter().any(|set| set.forbids_undef())
    }
}
