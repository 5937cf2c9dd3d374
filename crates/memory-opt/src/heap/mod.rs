//! The pass `heap-to-stack`, for allocations that the attributor has to leave: those that travel through aggregates, other
//! objects and callees, are freed or returned by a callee, are reallocated, or replace each other in a loop.
//!
//! `reach` follows the address, `origins` goes back from each free, `decide` picks the allocations and `rewrite` moves
//! them. `sink` moves an allocation that does escape to where it does.
//!
//! The stack grows by a bounded amount: each frame has a limit, and no function that may be on the stack twice grows.

mod decide;
mod origins;
mod reach;
mod reasons;
mod rewrite;
mod sink;

use llume_ir::{Attr, Module, Place, Report, Step};
use llume_memory_builtins::Builtins;

use self::decide::Judge;
use self::reach::Tracker;
use crate::actions::HEAP_TO_STACK;
use crate::callers::Callers;
use crate::facts::{has_plain_control_flow, has_type_tags};

/// All allocations that move into one frame add up to at most this many times the limit for one.
const ALLOCATIONS_PER_FRAME: u64 = 32;

/// The most bytes of one allocation, and of all in one frame.
#[derive(Clone, Copy)]
struct Limits {
    allocation: u64,
    frame: u64,
}

/// The pass `heap-to-stack`: moves allocations of at most `max_size` bytes into the frame of a function that they do not
/// outlive, or else into the path on which they escape.
pub fn heap_to_stack(module: &mut Module, builtins: &Builtins, max_size: u64, report: &mut Report) {
    let limits = Limits { allocation: max_size, frame: max_size.saturating_mul(ALLOCATIONS_PER_FRAME) };
    let callers = Callers::new(module);
    let calls = callers.call_graph();
    let suitable_frames = module.map_funcs(|f| {
        (!calls.is_recursive(f.id()) || f.attrs().has(Attr::NoRecurse)) && has_plain_control_flow(f)
    });
    let judge = Judge {
        module,
        builtins,
        callers: &callers,
        tracker: Tracker::new(module, builtins),
        suitable_frames: &suitable_frames,
        limits,
        has_type_tags: has_type_tags(module),
    };
    let (mut moves, mut staying) = (Vec::new(), Vec::new());
    for ((function, allocation), verdict) in judge.decide() {
        match (verdict, module.body(function)) {
            (Ok(moved), _) => moves.push(moved),
            (Err(((at, inst), reason)), Some(body)) => {
                report.missed(&HEAP_TO_STACK, body, allocation, || {
                    vec![Step::new(Place::Inst(at, inst), reason)]
                });
                staying.push(function);
            }
            (Err(_), None) => {}
        }
    }
    rewrite::apply(module, &moves, report);
    staying.dedup();
    for function in staying.into_iter().filter(|&function| suitable_frames[function] == Some(true)) {
        sink::run(module, builtins, function, limits, report);
    }
}
