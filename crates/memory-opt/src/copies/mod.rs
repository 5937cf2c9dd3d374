//! The pass `memcpyopt`, which removes and shortens copies.

mod into_heap;
mod merge;
mod source;
mod storage;
mod trim;

use llume_ir::{Func, Module, Report};
use llume_memory_builtins::Builtins;

use crate::facts::has_plain_control_flow;
use crate::objects::facts_with_arguments;
use crate::transfer::{Memset, Transfer};

/// Each round of reading from the source shortens every chain of copies.
const MOST_ROUNDS: usize = 3;

/// The pass `memcpyopt`: reads the source of a copy in place of the copy, gives the two sides of a copy the same
/// storage, and shortens copies to the bytes that have been written.
pub fn memcpyopt(module: &mut Module, builtins: &Builtins, report: &mut Report) {
    let facts = facts_with_arguments(module, builtins);
    Memset::declared_for(module, |module, memset| {
        module.run_on_bodies(report, |cx, body, report| {
            let f = Func::new(cx, body);
            if copies(f).next().is_none() || !has_plain_control_flow(f) {
                return;
            }
            trim::run(cx, body, &facts, memset, report);
            for _ in 0..MOST_ROUNDS {
                if !source::run(cx, body, &facts, report) {
                    break;
                }
            }
            merge::run(cx, body, &facts, memset, report);
            into_heap::run(cx, body, &facts, report);
        });
    });
}

/// The copies of a body, each with its source.
fn copies(f: Func<'_>) -> impl Iterator<Item = (Transfer, llume_ir::Value)> {
    let transfers = f.body.all_insts().filter_map(move |inst| Transfer::of(f, inst));
    transfers.filter_map(|transfer| Some((transfer, transfer.source.filter(|_| transfer.len > 0)?)))
}
