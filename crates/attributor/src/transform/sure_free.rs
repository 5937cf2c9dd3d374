//! Finds the calls that are sure to free an allocation. Wherever its address has gone by then, nobody else may
//! free it, and nobody may use it afterwards.

use llume_ir::{AddrSpace, Attr, BlockId, Func, InstId, View};
use llume_memory_builtins::Builtins;
use rustc_hash::FxHashMap;

/// The most instructions that are looked at for one allocation.
const MOST_STEPS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    Open,
    Done,
}

/// The first `free` on each path from an allocation that succeeded, if every path is sure to get to one.
pub(super) fn sure_frees(f: Func, builtins: &Builtins, allocation: InstId) -> Option<Vec<InstId>> {
    let frees_it =
        |inst| builtins.deallocation(f, inst).is_some_and(|free| free.pointer == allocation.into());
    // Neither a failed `realloc` nor `malloc_usable_size` frees the allocation, but both need it on the heap.
    let needs_heap = |inst| {
        f.call(inst).is_some_and(|call| {
            call.memory().overall().writes() && !call.has(Attr::NoFree)
                || builtins.may_query_allocator(f, &call)
        }) || f.op(inst).synchronizes()
    };
    let is_harmless = |inst| f.passes_control_on(inst) && !needs_heap(inst);
    let mut steps = 0..MOST_STEPS;
    let mut frees = Vec::new();
    let mut visits = FxHashMap::default();
    let mut stack = vec![(f.block_of(allocation), Visit::Open)];
    while let Some((block, visit)) = stack.pop() {
        match (visit, visits.insert(block, visit)) {
            (Visit::Done, _) => continue,
            (Visit::Open, Some(Visit::Done)) => {
                visits.insert(block, Visit::Done);
                continue;
            }
            // A cycle need not end.
            (Visit::Open, Some(Visit::Open)) => return None,
            (Visit::Open, None) => stack.push((block, Visit::Done)),
        }
        let mut inst = if block == f.block_of(allocation) { allocation } else { f.first_inst(block)? };
        while !frees_it(inst) && !f.op(inst).is_terminator() {
            steps.next().filter(|_| inst == allocation || is_harmless(inst))?;
            inst = f.next_inst(inst)?;
        }
        steps.next()?;
        if frees_it(inst) {
            frees.push(inst);
        } else if inst != allocation && needs_heap(inst) {
            return None;
        } else {
            stack.extend(
                successors_if_allocated(f, inst, allocation)?.into_iter().map(|next| (next, Visit::Open)),
            );
        }
    }
    (!frees.is_empty()).then_some(frees)
}

/// Where control goes after a terminator if the allocation succeeded, unless it may leave the function.
fn successors_if_allocated(f: Func, terminator: InstId, allocation: InstId) -> Option<Vec<BlockId>> {
    match f.view(terminator) {
        View::Call(call) if terminator == allocation => Some(vec![call.normal_target()?]),
        View::CondBr { condition, if_true, if_false } => Some(match f.null_test(condition) {
            Some((pointer, is_null))
                if pointer == allocation.into() && !f.null_is_valid(AddrSpace::DEFAULT) =>
            {
                vec![if is_null { if_false } else { if_true }]
            }
            _ => vec![if_true, if_false],
        }),
        _ if f.operands(terminator).len() > MOST_STEPS => None,
        _ => f.passes_control_on(terminator).then(|| f.successors(f.block_of(terminator)).collect()),
    }
}
