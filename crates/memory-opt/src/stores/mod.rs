//! The pass `dse`, which deletes writes that make no difference.

mod overwritten;
mod redundant;
mod self_feeding;
mod unread;

use llume_ir::{Func, Module, Report};
use llume_memory_builtins::Builtins;

use crate::facts::has_plain_control_flow;
use crate::objects::facts_with_arguments;

/// Each round that deletes or shortens a copy may leave the writes of the copy's source unread.
const MOST_ROUNDS: usize = 4;

/// The pass `dse`: deletes the writes that are never read, are overwritten first, store what is there already, or go
/// to a variable that only feeds itself. It shortens copies and fills to the bytes that are read.
pub fn dse(module: &mut Module, builtins: &Builtins, report: &mut Report) {
    let facts = facts_with_arguments(module, builtins);
    self_feeding::run(module, &facts, report);
    module.run_on_bodies(report, |cx, body, report| {
        if !has_plain_control_flow(Func::new(cx, body)) {
            return;
        }
        redundant::run(cx, body, &facts, report);
        overwritten::run(cx, body, &facts, report);
        for _ in 0..MOST_ROUNDS {
            if !unread::run(cx, body, &facts, report) {
                break;
            }
        }
    });
}
