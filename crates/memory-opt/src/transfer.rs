//! Reading and editing calls of `llvm.memcpy`, `llvm.memmove` and `llvm.memset`.

use std::ops::Range;

use llume_ir::{
    Align, AttrPosition, AttrSet, Attribute, Body, Builder, Context, Flags, Func, GlobalId, InstId,
    Intrinsic, MdKind, MemIntrinsic, Module, TypeId, Value, View,
};

/// A copy or fill of a constant number of bytes that is not volatile.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    pub inst: InstId,
    pub destination: Value,
    /// `None` for a fill.
    pub source: Option<Value>,
    pub len: u64,
}

impl Transfer {
    /// The operands that hold the two pointers.
    pub(crate) const DESTINATION: usize = 1;
    pub(crate) const SOURCE: usize = 2;

    /// Transfers are shortened in whole words, as an odd length takes no fewer instructions.
    const WORD: u64 = 8;

    pub(crate) fn of(f: Func<'_>, inst: InstId) -> Option<Self> {
        let call = f.call(inst).filter(|call| call.normal_target().is_none())?;
        let MemIntrinsic { destination, source, len, .. } = call.plain_mem_intrinsic()?;
        // The passes make ordinary copies and fills, which the `.inline` forms are there to avoid.
        let is_inline = matches!(call.intrinsic(), Some(Intrinsic::MemcpyInline | Intrinsic::MemsetInline));
        let len = f.cx.as_u64(len).filter(|&len| len < 1 << 48 && !is_inline)?;
        Some(Self { inst, destination, source, len })
    }

    pub(crate) fn fills_with_undef(&self, f: Func<'_>) -> bool {
        self.source.is_none() && f.cx.is_undef(f.operands(self.inst)[Self::SOURCE])
    }

    /// The whole words of the transfer that hold `needed`, unless that is all of it.
    pub(crate) fn shortened_to(&self, needed: Range<i64>) -> Option<Range<u64>> {
        let start = needed.start.max(0) as u64 / Self::WORD * Self::WORD;
        let end = (needed.end.max(0) as u64).next_multiple_of(Self::WORD).min(self.len);
        (start < end && end - start + Self::WORD <= self.len).then_some(start..end)
    }

    /// Makes the transfer cover only the bytes `kept`.
    pub(crate) fn shorten(&self, cx: &Context, body: &mut Body, kept: Range<u64>) {
        let pointers = if self.source.is_some() { Self::SOURCE } else { Self::DESTINATION };
        for operand in Self::DESTINATION..=pointers {
            let pointer = body.operands(self.inst)[operand];
            let align = operand_align(Func::new(cx, body), self.inst, operand).at_offset(kept.start as i64);
            let moved = offset_pointer(cx, body, self.inst, pointer, kept.start as i64);
            body.set_operand(self.inst, operand, moved);
            keep_only_align(cx, body, self.inst, operand, align);
        }
        let len_type = Func::new(cx, body).type_of(body.operands(self.inst)[3]);
        body.set_operand(self.inst, 3, cx.const_i64(len_type, (kept.end - kept.start) as i64));
        body.edit_call_attrs(cx, self.inst, AttrPosition::Param(2), |attrs| *attrs = AttrSet::default());
        body.retain_metadata(cx, self.inst, |kind| {
            !matches!(kind, MdKind::TBAA | MdKind::TBAA_STRUCT | MdKind::DI_ASSIGN_ID)
        });
    }
}

/// The alignment that a call states for one of its operands.
pub(crate) fn operand_align(f: Func<'_>, call: InstId, operand: usize) -> Align {
    f.call(call).and_then(|call| call.arg(operand - 1).align()).unwrap_or(Align::ONE)
}

/// Replaces all that a call promises of a pointer operand by an alignment.
pub(crate) fn keep_only_align(cx: &Context, body: &mut Body, call: InstId, operand: usize, align: Align) {
    body.edit_call_attrs(cx, call, AttrPosition::Param(operand - 1), |attrs| {
        *attrs = [Attribute::Align(align)].into_iter().collect()
    });
}

/// Where a constant `getelementptr` leads from `offset`, if that is in an object of `size` bytes or at its end.
pub(crate) fn offset_in_object(f: Func<'_>, gep: InstId, offset: i64, size: u64) -> Option<i64> {
    let View::Gep { source, indices, .. } = f.view(gep) else { return None };
    let further = offset.checked_add(f.cx.gep_constant_offset(f.ty(gep), source, indices)?)?;
    (0..=size as i64).contains(&further).then_some(further)
}

/// A pointer `offset` bytes further into the same object, computed just before `before`.
pub(crate) fn offset_pointer(
    cx: &Context,
    body: &mut Body,
    before: InstId,
    pointer: Value,
    offset: i64,
) -> Value {
    if offset == 0 {
        return pointer;
    }
    let index_type = cx.int_type(cx.index_bits(Func::new(cx, body).type_of(pointer)).unwrap_or(64));
    let mut build = Builder::before(cx, body, before);
    build.gep(Flags::INBOUNDS | Flags::NUSW, TypeId::I8, pointer, &[cx.const_i64(index_type, offset)])
}

/// The declaration of `llvm.memset`, made ahead because bodies are edited side by side.
#[derive(Clone, Copy)]
pub(crate) struct Memset {
    function: GlobalId,
    pointer_type: TypeId,
}

impl Memset {
    /// Runs `edit` with the intrinsic for pointers to the stack, and leaves no unused declaration behind.
    pub(crate) fn declared_for(module: &mut Module, edit: impl FnOnce(&mut Module, Self)) {
        let cx = module.context_mut();
        let known = cx.global_capacity();
        let pointer_type = cx.ptr_type(cx.data_layout().alloca_space());
        let signature = cx.function_type(TypeId::VOID, &[pointer_type, TypeId::I8, TypeId::I64, TypeId::I1]);
        // Only a module that the verifier refuses has something else under the intrinsic's name.
        let Some(function) = cx.declare_intrinsic(Intrinsic::Memset, signature) else { return };
        let is_new = cx.global_capacity() > known;
        edit(module, Self { function, pointer_type });
        let calls_it =
            |f: Func<'_>| f.all_insts().any(|inst| f.operands(inst).first() == Some(&function.into()));
        if is_new && !module.funcs().any(calls_it) {
            module.remove_global(function);
        }
    }

    /// Whether this declaration takes the pointer.
    pub(crate) fn takes(self, f: Func<'_>, pointer: Value) -> bool {
        f.type_of(pointer) == self.pointer_type
    }

    /// Makes some bytes behind a pointer undef, just before `before`.
    ///
    /// The bytes may hold poison until then, which is worse than undef, so the fill cannot be left out. It costs
    /// nothing: LLVM emits no code for it.
    pub(crate) fn forget(
        self,
        cx: &Context,
        body: &mut Body,
        before: InstId,
        pointer: Value,
        bytes: Range<i64>,
    ) {
        let start = offset_pointer(cx, body, before, pointer, bytes.start);
        let len = cx.const_i64(TypeId::I64, bytes.end - bytes.start);
        Builder::before(cx, body, before)
            .call(self.function, &[start, cx.undef(TypeId::I8), len, Value::FALSE]);
    }
}

pub(crate) fn is_lifetime_marker(f: Func<'_>, inst: InstId) -> bool {
    f.call(inst).is_some_and(|call| call.is_lifetime_marker())
}

/// Takes off an access the metadata that tells it apart from others, for when it goes to other memory.
pub(crate) fn drop_alias_tags(cx: &Context, body: &mut Body, access: InstId) {
    body.retain_metadata(cx, access, |kind| {
        !matches!(
            kind,
            MdKind::TBAA
                | MdKind::TBAA_STRUCT
                | MdKind::ALIAS_SCOPE
                | MdKind::NOALIAS
                | MdKind::INVARIANT_LOAD
                | MdKind::INVARIANT_GROUP
                | MdKind::ACCESS_GROUP
                | MdKind::MEM_PARALLEL_LOOP_ACCESS
        )
    });
}
