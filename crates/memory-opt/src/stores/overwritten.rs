//! Deletes a write to any memory that every path overwrites or frees before anything can read it.
//!
//! ```text
//! store i32 1, ptr %p
//! store i32 %x, ptr %p                    =>    store i32 %x, ptr %p
//! ```
//!
//! The search goes forward from the write. It gives up at an instruction that may read the bytes, which includes every
//! synchronization with another thread, and at one that may unwind, stop or never return, as others can look then. It
//! gives up at a back edge too, so the overwriting is sure to be reached, and in the same iteration.

use llume_alias_analysis::{AliasAnalysis, ByteSet, Extent, Field, Location, Tags, Trips};
use llume_flow::Flow;
use llume_ir::{BlockId, Body, Context, Func, InstId, Op, Report, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::actions::OVERWRITTEN_STORE;
use crate::budget::Budget;
use crate::facts::Facts;
use crate::transfer::Transfer;

const STEPS_PER_INSTRUCTION: usize = 16;
/// The most instructions that are looked at for one write.
const STEPS_PER_WRITE: usize = 128;

pub(super) fn run(cx: &Context, body: &mut Body, facts: &Facts, report: &mut Report) {
    let mut budget = Budget::new(body, STEPS_PER_INSTRUCTION);
    for (write, base) in plan(Func::new(cx, body), facts, &mut budget) {
        report.did(&OVERWRITTEN_STORE, body, write);
        body.erase(write);
        if base.as_inst().is_some_and(|inst| matches!(body.op(inst), Op::Alloca(_))) {
            body.hide_from_debugger(cx, base);
        }
    }
    budget.report_if_spent(&OVERWRITTEN_STORE, body, report);
}

/// The bytes that a plain store, copy or fill is sure to write.
fn written_location(f: Func<'_>, inst: InstId) -> Option<Location> {
    match f.op(inst) {
        Op::Store(access) if access.is_plain() => {
            Location::of(f, inst).filter(|it| matches!(it.extent, Extent::Exactly(_)))
        }
        _ => Transfer::of(f, inst).map(|transfer| {
            let mut location = Location::new(transfer.destination, Extent::Exactly(transfer.len));
            location.tags = Tags::of(f, inst);
            location
        }),
    }
}

fn plan(f: Func<'_>, facts: &Facts, budget: &mut Budget) -> Vec<(InstId, Value)> {
    let flow = Flow::new(f);
    let mut search = Search { flow: &flow, facts, aliases: AliasAnalysis::new(&flow, &facts.module), budget };
    // Going backwards, only a write whose bytes have been seen to be written or freed is worth a search.
    let mut written_later: FxHashMap<Value, ByteSet> = FxHashMap::default();
    let mut dead = Vec::new();
    for inst in flow.cfg().rpo().iter().rev().flat_map(|&block| f.body.insts_reversed(block)) {
        if let Some(free) = facts.builtins().deallocation(f, inst) {
            written_later.insert(free.pointer, ByteSet::all());
        }
        let Some(field) = written_location(f, inst).map(|location| search.aliases.field(location)) else {
            continue;
        };
        let later = written_later.entry(field.base).or_default();
        if later.covers(&field.bytes) && search.is_overwritten(inst, &field) == Some(true) {
            dead.push((inst, field.base));
        }
        later.insert(&field.bytes);
        later.widen();
    }
    dead
}

struct Search<'a> {
    flow: &'a Flow<'a>,
    facts: &'a Facts,
    aliases: AliasAnalysis<'a>,
    budget: &'a mut Budget,
}

impl Search<'_> {
    fn is_overwritten(&mut self, write: InstId, field: &Field) -> Option<bool> {
        let (f, cfg) = (self.flow.func(), self.flow.cfg());
        let mut steps = 0..STEPS_PER_WRITE;
        // The basic blocks that have been entered with all of the bytes still to be overwritten.
        let mut seen: FxHashSet<BlockId> = FxHashSet::default();
        let mut pending =
            SmallVec::<[(InstId, Field); 4]>::from_elem((f.next_inst(write)?, field.clone()), 1);
        while let Some((inst, mut rest)) = pending.pop() {
            steps.next().and(self.budget.spend(1))?;
            let free = self.facts.builtins().deallocation(f, inst);
            if free.is_some_and(|free| free.removable && free.pointer == field.base) {
                continue;
            }
            let may_read = !f.mod_ref(inst).is_empty()
                && self.aliases.mod_ref_of_field(inst, &rest, &self.facts.fields, Trips::Same, true).reads();
            if may_read || !f.passes_control_on(inst) {
                return Some(false);
            }
            let later = written_location(f, inst).map(|location| self.aliases.field(location));
            if let Some(later) = later.filter(|later| later.base == field.base) {
                rest.bytes = rest.bytes.without(&later.bytes);
            }
            if rest.bytes.is_empty() {
                continue;
            }
            if let Some(next) = f.next_inst(inst) {
                pending.push((next, rest));
                continue;
            }
            let block = f.block_of(inst);
            for &succ in cfg.succs(block) {
                steps.next().filter(|_| cfg.rpo_index(succ) > cfg.rpo_index(block))?;
                if rest.bytes != field.bytes || seen.insert(succ) {
                    pending.push((f.first_non_phi(succ)?, rest.clone()));
                }
            }
        }
        Some(true)
    }
}
