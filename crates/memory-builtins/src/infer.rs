//! The pass `inferattrs`: gives declarations of library functions the attributes that their standards imply.
//!
//! A declaration is left alone if any call of it forbids builtins: attributes hold for every call.

use llume_ir::{
    AllocKind, AllocSize, Attr, AttrPosition, AttrSet, AttrSetId, Attribute, Captures, Components, Context,
    GlobalId, MemoryEffects, MemoryKind, ModRef, Module, Place, Report, Table,
};

use crate::allocator::Action as HeapAction;
use crate::builtins::{forbids_builtin, may_be_builtin, may_forbid_builtins};
use crate::library::row::{CType, Operand, PointerFacts, Promises, Row, Touches};
use crate::target::Target;
use crate::{Alignment, Allocator, Contents, Size, library};

llume_ir::actions! {
    INFER "inferattrs" "library-attributes" "give a library function its known attributes",
}

/// Adds to each declaration of a library function what is known of it.
pub fn infer_attributes(module: &mut Module, report: &mut Report) {
    let cx = module.context();
    let mut found = library::recognize(cx, Target::of(cx));
    found.retain(|&(id, _)| {
        let attrs = cx.function_attrs(id, AttrPosition::Function);
        let forbidden = attrs.has(Attr::NoBuiltin) || forbids_builtin(attrs, cx.global_name(id));
        cx.global(id).is_declaration() && cx.may_optimize(id) && !forbidden
    });
    drop_those_with_plain_calls(module, &mut found);
    let cx = module.context_mut();
    for (id, row) in found {
        if apply(cx, id, &row) {
            report.did_at(&INFER, Place::Global(id));
        }
    }
}

fn drop_those_with_plain_calls(module: &Module, found: &mut Vec<(GlobalId, Row)>) {
    let cx = module.context();
    let mut all_attrs = (0..cx.attr_set_capacity()).map(|index| cx.attr_set(AttrSetId::new(index)));
    if found.is_empty() || !all_attrs.any(may_forbid_builtins) {
        return;
    }
    let mut is_builtin = Table::filled(module.context().global_capacity(), false);
    found.iter().for_each(|&(id, _)| is_builtin[id] = true);
    let plain = module.map_funcs(|func| {
        let callees = func.all_insts().filter_map(|inst| {
            let callee = func.operands(inst).first()?.as_global().filter(|&id| is_builtin[id])?;
            (!may_be_builtin(func, &func.call(inst)?)).then_some(callee)
        });
        callees.collect::<Vec<_>>()
    });
    plain.values().iter().flatten().flatten().for_each(|&id| is_builtin[id] = false);
    found.retain(|&(id, _)| is_builtin[id]);
}

fn apply(cx: &mut Context, id: GlobalId, row: &Row) -> bool {
    let Some(old) = cx.function(id).map(|function| function.attrs) else { return false };
    let promises = row.behaviour.promises;
    // LLVM has attributes for the C allocators only, and `operator new` may be replaced.
    let allocator = row
        .allocator
        .filter(|it| it.family == b"malloc" && !matches!(it.action, HeapAction::AllocateInto(_)));
    let mut list = cx.edit_attrs(old, AttrPosition::Function, |set| {
        add_promises(set, promises, row.behaviour.touches);
        if let Some(allocator) = allocator.filter(|_| set.alloc_kind().is_none()) {
            add_allocator(set, &allocator);
        }
    });
    list = cx.edit_attrs(list, AttrPosition::Result, |set| add_to_slot(set, row.result, promises));
    for (position, &slot) in row.params.iter().enumerate() {
        list = cx.edit_attrs(list, AttrPosition::Param(position), |set| {
            add_to_slot(set, slot, promises);
            let Some(allocator) = allocator else { return };
            if matches!(allocator.action, HeapAction::Free(at) | HeapAction::Reallocate(at) if at as usize == position) {
                set.insert(Attr::AllocPtr);
            }
            if allocator.alignment == Alignment::Given(position as u32) {
                set.insert(Attr::AllocAlign);
            }
        });
    }
    if let Some(function) = cx.global_mut(id).as_function_mut() {
        function.attrs = list;
    }
    list != old
}

fn add_promises(set: &mut AttrSet, promises: Promises, touches: Touches) {
    let flags = [
        (Promises::NO_UNWIND, Attr::NoUnwind, None),
        (Promises::NO_FREE, Attr::NoFree, None),
        (Promises::NO_CALLBACK, Attr::NoCallback, None),
        (Promises::NO_SYNC, Attr::NoSync, None),
        (Promises::WILL_RETURN, Attr::WillReturn, Some(Attr::NoReturn)),
        (Promises::WILL_RETURN, Attr::MustProgress, Some(Attr::NoReturn)),
        (Promises::NO_RETURN, Attr::NoReturn, Some(Attr::WillReturn)),
        (Promises::COLD, Attr::Cold, Some(Attr::Hot)),
    ];
    for (promise, flag, opposite) in flags {
        if promises.contains(promise) && !opposite.is_some_and(|opposite| set.has(opposite)) {
            set.insert(flag);
        }
    }
    set.set_memory(set.memory() & effects(touches));
}

fn effects(touches: Touches) -> MemoryEffects {
    let arguments = |access| MemoryEffects::only(MemoryKind::Argument, access);
    let errno = MemoryEffects::only(MemoryKind::Errno, ModRef::WRITE);
    let heap = MemoryEffects::only(MemoryKind::Inaccessible, ModRef::READ_WRITE);
    match touches {
        Touches::Nothing => MemoryEffects::NONE,
        Touches::Errno => errno,
        Touches::ReadsArguments => arguments(ModRef::READ),
        Touches::WritesArguments => arguments(ModRef::WRITE),
        Touches::WritesArgumentsAndErrno => arguments(ModRef::WRITE) | errno,
        Touches::Arguments => arguments(ModRef::READ_WRITE),
        Touches::Reads => MemoryEffects::everywhere(ModRef::READ),
        Touches::ReadsAndAnswers => {
            MemoryEffects::everywhere(ModRef::READ) | arguments(ModRef::WRITE) | errno
        }
        Touches::Heap => heap | errno,
        Touches::HeapAndArguments => heap | errno | arguments(ModRef::READ_WRITE),
        Touches::HeapAndArgumentsWithoutErrno => heap | arguments(ModRef::READ_WRITE),
        Touches::Anything => MemoryEffects::ANY,
    }
}

fn add_allocator(set: &mut AttrSet, allocator: &Allocator) {
    set.insert(Attribute::String(b"alloc-family"[..].into(), allocator.family.into()));
    let mut kind = match (allocator.action, allocator.contents) {
        (HeapAction::Free(_), _) => AllocKind::FREE,
        (HeapAction::Reallocate(_), _) => AllocKind::REALLOC,
        (_, Contents::Undef) => AllocKind::ALLOC | AllocKind::UNINITIALIZED,
        (_, Contents::Zero) => AllocKind::ALLOC | AllocKind::ZEROED,
        (_, Contents::Unknown) => return,
    };
    kind.set(AllocKind::ALIGNED, matches!(allocator.alignment, Alignment::Given(_)));
    set.insert(Attribute::AllocKind(kind));
    match allocator.size {
        Size::Bytes(size) => set.insert(Attribute::AllocSize(AllocSize { size, count: None })),
        Size::Product(size, count) => {
            set.insert(Attribute::AllocSize(AllocSize { size, count: Some(count) }))
        }
        Size::Unknown | Size::String(_) => {}
    }
}

fn add_to_slot(set: &mut AttrSet, slot: Operand, promises: Promises) {
    if promises.contains(Promises::DEFINED) && !matches!(slot.ty, CType::Void | CType::Rest) {
        set.insert(Attr::NoUndef);
    }
    if promises.contains(Promises::FREES_NO_ARGUMENT) && slot.facts.intersects(PointerFacts::BORROWED) {
        set.insert(Attr::NoFree);
    }
    let has_access = set.pointer_access() != ModRef::READ_WRITE || set.has(Attr::Writable);
    for (fact, flag, applies) in [
        (PointerFacts::NO_ALIAS, Attr::NoAlias, true),
        (PointerFacts::RETURNED, Attr::Returned, true),
        (PointerFacts::NON_NULL, Attr::NonNull, true),
        (PointerFacts::READ_ONLY, Attr::ReadOnly, !has_access),
        (PointerFacts::WRITE_ONLY, Attr::WriteOnly, !has_access),
    ] {
        if applies && slot.facts.contains(fact) {
            set.insert(flag);
        }
    }
    if slot.facts.contains(PointerFacts::NOT_CAPTURED) {
        set.insert(Attribute::Captures(Captures::NONE));
    } else if slot.facts.contains(PointerFacts::CAPTURED_BY_RESULT) {
        let by_result = Captures { other: Components::NONE, returned: Components::ALL };
        set.insert(Attribute::Captures(set.captures() & by_result));
    }
}
