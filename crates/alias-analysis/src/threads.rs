//! Finds the functions that wait for other threads although `memory(...)` says that they touch little.
//!
//! A function that takes a spin lock touches only its argument. After it, all that other threads can reach
//! may still have changed.

use llume_ir::{AtomicOrdering, Attr, GlobalId, MemoryKind, ModRef, Module, Op, Table};

/// Whether an instruction can order this thread's accesses with another's.
pub(crate) fn synchronizes(op: Op) -> bool {
    let orders = |ordering| !matches!(ordering, AtomicOrdering::Unordered | AtomicOrdering::Monotonic);
    match op {
        Op::Fence { .. } => true,
        Op::Load(access) | Op::Store(access) | Op::AtomicRmw(_, access) => {
            access.ordering.is_some_and(orders)
        }
        Op::CmpXchg { access, failure, .. } => access.ordering.is_some_and(orders) || orders(failure),
        _ => false,
    }
}

/// For each function, whether it synchronizes, itself or by direct calls, and its attributes hide that.
pub(crate) fn find_hidden_synchronization(module: &Module) -> Table<GlobalId, bool> {
    let mut hides = Table::filled(module.context().global_capacity(), false);
    let (mut work, mut calls) = (Vec::new(), Vec::new());
    for func in module.funcs() {
        let attrs = func.attrs();
        if attrs.has(Attr::NoSync) || attrs.memory().get(MemoryKind::Other) == ModRef::READ_WRITE {
            continue;
        }
        for inst in func.all_insts() {
            if synchronizes(func.op(inst)) {
                work.push(func.id());
                break;
            }
            calls.extend(
                func.call(inst).and_then(|call| call.callee.as_global()).map(|callee| (callee, func.id())),
            );
        }
    }
    if !work.is_empty() {
        calls.sort_unstable();
    }
    while let Some(id) = work.pop() {
        if !std::mem::replace(&mut hides[id], true) {
            let from_here = &calls[calls.partition_point(|call| call.0 < id)..];
            work.extend(from_here.iter().take_while(|call| call.0 == id).map(|call| call.1));
        }
    }
    hides
}
