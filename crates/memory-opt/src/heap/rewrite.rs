//! Replaces allocations by stack slots.

use llume_flow::edit::{add_slot, delete_unreachable_blocks};
use llume_ir::{
    Attr, AttrListId, AttrPosition, AttrSet, Attribute, Builder, Context, GlobalId, InstId, IntPredicate,
    Intrinsic, Module, Report, TypeId, Value,
};

use super::decide::{Move, Owner, Reuse};
use crate::actions::{HEAP_TO_CALLER, HEAP_TO_STACK, HEAP_TO_TWO_SLOTS, REALLOC_TO_STACK};
use crate::calls::signature::Change;
use crate::edit::erase_call;
use crate::transfer::drop_alias_tags;

pub(super) fn apply(module: &mut Module, moves: &[Move], report: &mut Report) {
    let mut edited: Vec<GlobalId> = Vec::new();
    // The values that carry an address are about to be replaced, so the marks go first.
    for owner in moves.iter().flat_map(|moved| &moved.owners) {
        let Some((_, body)) = module.body_mut(owner.at.0) else { continue };
        let users: Vec<InstId> =
            owner.carriers.iter().flat_map(|&it| body.uses(it)).map(|used| used.user).collect();
        users.into_iter().chain([owner.at.1]).for_each(|user| body.drop_tail_mark(user));
    }
    // Each allocation stays in the code as a stand-in for its slot until all slots are made.
    let slots: Vec<Value> = moves.iter().map(|moved| place(module, moved, report)).collect();
    for (moved, slot) in moves.iter().zip(slots) {
        if let Some((_, body)) = module.body_mut(moved.allocation.0) {
            body.replace_all_uses(moved.allocation.1, slot);
        }
    }
    for &(function, call) in moves.iter().flat_map(|moved| moved.releases.iter().chain([&moved.allocation])) {
        if let Some((_, body)) = module.body_mut(function).filter(|(_, body)| body.contains(call)) {
            edited.extend(body.op(call).is_terminator().then_some(function));
            erase_call(body, call);
        }
    }
    edited.sort_unstable();
    edited.dedup();
    for function in edited {
        module.body_mut(function).map(|(_, body)| delete_unreachable_blocks(body));
    }
}

/// Makes the slots of one allocation, and returns the pointer that takes its place.
fn place(module: &mut Module, moved: &Move, report: &mut Report) -> Value {
    let (function, allocation) = moved.allocation;
    let is_in_caller = moved.owners[0].at != moved.allocation;
    let action = match moved.owners[0].slots {
        _ if is_in_caller => &HEAP_TO_CALLER,
        _ if moved.keeps.is_some() => &REALLOC_TO_STACK,
        Reuse::Alternating(_) => &HEAP_TO_TWO_SLOTS,
        Reuse::Never | Reuse::EachIteration => &HEAP_TO_STACK,
    };
    let body = module.body(function).expect("an allocation is in a body");
    report.did(action, body, allocation);
    let (pointer_type, parameters) = (body.ty(allocation), body.args().len());

    let slots: Vec<Value> =
        moved.owners.iter().map(|owner| add_slots(module, moved, owner, pointer_type)).collect();
    let mut pointer = slots[0];
    if is_in_caller {
        let change = Change { kept: vec![true; parameters], added: vec![pointer_type], result: None };
        for (owner, slot) in moved.owners.iter().zip(slots) {
            let Some((cx, body)) = module.body_mut(owner.at.0) else { continue };
            change.apply_to_call(cx, body, owner.at.1, &[slot]);
            drop_alias_tags(cx, body, owner.at.1);
            body.edit_call_site(owner.at.1, |site| site.attrs = allow_slot_parameter(cx, site.attrs));
        }
        change.apply_to_function(module, function);
        let cx = module.context_mut();
        let attrs =
            cx.function(function).map_or(AttrListId::EMPTY, |header| allow_slot_parameter(cx, header.attrs));
        cx.global_mut(function).as_function_mut().into_iter().for_each(|header| header.attrs = attrs);
        pointer = llume_ir::ArgId::new(parameters).into();
    }

    let cx = module.context();
    let len = |bytes: u64| cx.const_i64(TypeId::I64, bytes as i64);
    if let Some((old, kept)) = moved.keeps {
        let args = [pointer, old, len(kept), Value::FALSE];
        call_intrinsic(module, moved.allocation, Intrinsic::Memcpy, &args);
    } else if moved.is_zeroed {
        let args = [pointer, cx.const_zero(TypeId::I8), len(moved.size), Value::FALSE];
        call_intrinsic(module, moved.allocation, Intrinsic::Memset, &args);
    }
    pointer
}

/// Takes back what no longer holds of a function that is given the memory which it used to allocate.
fn allow_slot_parameter(cx: &Context, attrs: AttrListId) -> AttrListId {
    let attrs = cx.edit_attrs(attrs, AttrPosition::Result, |result| result.remove(Attr::NoAlias));
    cx.edit_attrs(attrs, AttrPosition::Function, |function: &mut AttrSet| {
        // Accesses to new memory needed no permission, even through a pointer that was loaded from somewhere.
        function.retain(|attribute| {
            !matches!(attribute, Attribute::Memory(_) | Attribute::Flag(Attr::Speculatable))
        });
    })
}

fn add_slots(module: &mut Module, moved: &Move, owner: &Owner, pointer_type: TypeId) -> Value {
    let (cx, body) = module.body_mut(owner.at.0).expect("an owner has a body");
    let first = add_slot(cx, body, owner.at.1, pointer_type, moved.size, moved.align);
    match owner.slots {
        Reuse::Never => first,
        Reuse::EachIteration => {
            call_intrinsic(module, owner.at, Intrinsic::LifetimeStart, &[first]);
            first
        }
        Reuse::Alternating(earlier) => {
            let second = add_slot(cx, body, owner.at.1, pointer_type, moved.size, moved.align);
            let mut build = Builder::before(cx, body, owner.at.1);
            let is_first_taken = build.icmp(IntPredicate::Eq, earlier, first);
            let is_first_taken = build.freeze(is_first_taken);
            let free = build.select(is_first_taken, second, first);
            // What the last object left may be poison, which is worse than the undef of a new allocation.
            let args =
                [free, cx.undef(TypeId::I8), cx.const_i64(TypeId::I64, moved.size as i64), Value::FALSE];
            call_intrinsic(module, owner.at, Intrinsic::Memset, &args);
            free
        }
    }
}

/// Calls an intrinsic without a result just before an instruction.
pub(super) fn call_intrinsic(
    module: &mut Module,
    (function, before): (GlobalId, InstId),
    intrinsic: Intrinsic,
    args: &[Value],
) {
    let f = module.func(function).expect("the instruction is in a body");
    let params: Vec<TypeId> = args.iter().map(|&arg| f.type_of(arg)).collect();
    let signature = f.cx.function_type(TypeId::VOID, &params);
    let callee = module.context_mut().declare_intrinsic(intrinsic, signature);
    let callee = callee.expect("the arguments fit the intrinsic");
    let (cx, body) = module.body_mut(function).expect("the instruction is in a body");
    Builder::before(cx, body, before).call(callee, args);
}
