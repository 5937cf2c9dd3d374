//! Whether a stack slot may be stored to at the exits of a loop, which is undefined outside its lifetime.

use llume_flow::LoopId;
use llume_ir::{InstId, Intrinsic};

use crate::budget::Budget;
use crate::nest::Nest;

/// Whether `slot` is live and writable throughout loop `id`, which holds none of its markers.
pub(super) fn is_live_in(nest: &Nest<'_>, slot: InstId, id: LoopId, budget: &mut Budget) -> bool {
    let (func, loops, header) = (nest.func, nest.loops, nest.loops.header(id));
    let (mut has_start, mut last_start, mut ends) = (false, None, Vec::new());
    for used in func.uses(slot) {
        let block = func.block_of(used.user);
        match func.call(used.user).and_then(|call| call.intrinsic()) {
            _ if !budget.spend(1) => return false,
            Some(Intrinsic::InvariantStart) => return false,
            Some(Intrinsic::LifetimeEnd) => ends.push(used.user),
            Some(Intrinsic::LifetimeStart) => {
                has_start = true;
                if nest.flow.dom().strictly_dominates(block, header)
                    && last_start.is_none_or(|last| nest.flow.dominates(last, used.user))
                {
                    last_start = Some(used.user);
                }
            }
            _ => {}
        }
    }
    let Some(start) = last_start.or((!has_start).then_some(slot)) else { return false };

    // An end matters if a path leads from it to the loop and misses `start`.
    ends.into_iter().all(|end| {
        let block = func.block_of(end);
        let must_restart =
            || loops.common_loop(id, block).is_none_or(|around| loops.contains(around, func.block_of(start)));
        !nest.flow.dominates(start, end)
            || !nest.flow.cycles().may_reach(block, header)
            || loops.is_reducible() && loops.position(block) >= Some(loops.span(id).end) && must_restart()
    })
}
