//! Forwards stores to loads within one function, in the order of execution, and deletes the stores that no
//! read sees.
//!
//! **What it proves.** Which writes can be the last before a read, for objects that have not escaped and
//! `noalias` parameters.
//!
//! **Why that is sound.** The solver has seen every pointer to such an object, so [`accesses`] lists every
//! instruction that may write it. Each byte range is then a partition for `alias-analysis`'s MemorySSA. The
//! allocation itself counts as a def, so no value passes from one object of a site to the next.
//!
//! **When it gives up.** In functions that call `setjmp`, where control takes edges that the graph does
//! not show; and on the remaining objects once the work passes [`WORK_PER_INSTRUCTION`].

mod accesses;
mod accessors;
mod available;
mod budget;
mod ranges;

use llume_alias_analysis::{MemorySsaBuilder, PartitionAccess};
use llume_flow::{Flow, Graphs};
use llume_ir::{Body, Context, Func, InstId, Report, Step, Value};
use rustc_hash::FxHashSet;

use self::accesses::{Effect, ObjectAccess};
pub(super) use self::accessors::Accessor;
use self::available::{Materializer, Plan};
use self::budget::Budget;
use self::ranges::{Index, List, ssa_of};
use super::rewriter::Rewriter;
use super::{Progress, actions};
use crate::propagate::{LocationKind, PointerFlow};

/// How many pairs of a range and a write that may overlap it are looked at, for each instruction.
const WORK_PER_INSTRUCTION: usize = 32;
const LEAST_WORK: usize = 4096;

llume_ir::reasons! {
    OUT_OF_BUDGET "too-many-accesses" "the function has too many accesses that may each touch many others",
        "split the function";
}

/// What is to be done to one function.
#[derive(Default)]
struct Edits {
    plans: Vec<Plan>,
    may_enable: bool,
    overwritten: Vec<InstId>,
    stale_variables: Vec<Value>,
}

impl Rewriter<'_> {
    pub(super) fn forward(&self, cx: &Context, body: &mut Body, report: &mut Report) -> Progress {
        let f = Func::new(cx, body);
        let accesses = self.solution.accesses_tracked_memory(f.id()).then(|| self.accesses(f)).flatten();
        let Some(accesses) = accesses.filter(|accesses| !accesses.objects.is_empty()) else {
            return Progress::None;
        };
        let flow = Flow::new(f);
        let mut builder = MemorySsaBuilder::new(&flow);
        let mut budget = Budget(LEAST_WORK + WORK_PER_INSTRUCTION * f.inst_capacity());
        let mut edits = Edits::default();
        for (location, own) in &accesses.objects {
            let planned =
                accesses.with_indirect_writes(self.solution, *location, own, &mut budget).and_then(|all| {
                    // Through any other pointer, an earlier object of the same site may still be read.
                    let is_private =
                        (self.solution.points_to().flow(*location) - PointerFlow::FREED).is_empty();
                    let object = match self.solution.points_to().kind(*location) {
                        LocationKind::Stack(inst) | LocationKind::Heap(inst) => Some(inst.into()),
                        LocationKind::ByVal(arg) => Some(arg.into()),
                        LocationKind::Global(_) | LocationKind::Set(_) => None,
                    };
                    self.plan_object(
                        f,
                        &all,
                        object.filter(|_| is_private),
                        &mut builder,
                        &mut budget,
                        &mut edits,
                    )
                });
            if planned.is_none() {
                let first = own[0].inst;
                report.missed(&actions::FORWARD_LOAD, body, first, || {
                    vec![Step::new(f.place(first), &OUT_OF_BUDGET)]
                });
            }
        }
        apply(cx, body, &Graphs::of(body), edits, report)
    }

    /// Plans the loads of one object. If all reads of it are among `accesses`, `private` is its address.
    fn plan_object(
        &self,
        f: Func,
        accesses: &[ObjectAccess],
        private: Option<Value>,
        builder: &mut MemorySsaBuilder,
        budget: &mut Budget,
        edits: &mut Edits,
    ) -> Option<()> {
        let writes = Index::new(accesses.iter().filter(|access| access.effect.writes()));
        let mut forwarded = FxHashSet::default();
        let is_load = |access: &&ObjectAccess| matches!(access.effect, Effect::Load(_)) && access.range.exact;
        let mut loads: List = accesses.iter().filter(is_load).copied().collect();
        loads.sort_by_key(|load| load.range);
        for same_range in loads.chunk_by(|a, b| a.range == b.range) {
            let range = same_range[0].range;
            let writes = writes.overlapping(range, budget)?;
            let mut rest: List = same_range.into();
            while let Some(effect) = rest.first().map(|load| load.effect) {
                budget.spend(rest.len())?;
                let may_be_available = |load: &&ObjectAccess| {
                    load.effect == effect
                        && load.local_def(f, &writes).is_none_or(|at| writes[at].effect.tells_value())
                };
                let loads: List = rest.iter().filter(may_be_available).copied().collect();
                rest.retain(|load| load.effect != effect);
                if loads.is_empty() {
                    continue;
                }
                let plan = Plan::new(f, self.solution, ssa_of(range, &writes, &loads, builder, budget)?);
                if plan.forwarded_loads().next().is_some() {
                    forwarded.extend(plan.forwarded_loads());
                    edits.may_enable |= plan.may_enable(f, self.solution);
                    edits.plans.push(plan);
                }
            }
        }

        let Some(object) = private else { return Some(()) };
        let is_removable = |it: &&ObjectAccess| it.effect.is_removable() && !f.op(it.inst).is_terminator();
        let mut removable: List = accesses.iter().filter(is_removable).copied().collect();
        removable.sort_by_key(|write| write.range);
        let reads =
            Index::new(accesses.iter().filter(|it| !it.effect.writes() && !forwarded.contains(&it.inst)));
        let mut unread = Vec::new();
        for candidates in removable.chunk_by(|a, b| a.range == b.range) {
            let range = candidates[0].range;
            let (writes, reads) = (writes.overlapping(range, budget)?, reads.overlapping(range, budget)?);
            if !candidates.iter().all(|write| write.is_read_in_own_block(f, &writes, &reads)) {
                let ssa = ssa_of(range, &writes, &reads, builder, budget)?;
                let is_candidate = |write: &&ObjectAccess| write.range == range && is_removable(write);
                unread.extend(ssa.unread_writes().filter(is_candidate).map(|write| write.inst));
            }
        }
        edits.stale_variables.extend((!unread.is_empty()).then_some(object));
        edits.overwritten.append(&mut unread);
        Some(())
    }
}

fn apply(cx: &Context, body: &mut Body, graphs: &Graphs, edits: Edits, report: &mut Report) -> Progress {
    let Edits { plans, may_enable, overwritten, stale_variables } = edits;
    if plans.is_empty() && overwritten.is_empty() {
        return Progress::None;
    }
    let mut materializer = Materializer::new(cx, body, graphs);
    plans.iter().for_each(|plan| materializer.forward(plan, report));
    materializer.finish();
    let deletes_copy = overwritten.iter().any(|&write| body.call(write).is_some());
    for write in overwritten {
        report.did(&actions::DELETE_OVERWRITTEN_STORE, body, write);
        body.erase(write);
    }
    stale_variables.into_iter().for_each(|object| body.hide_from_debugger(cx, object));
    if may_enable || deletes_copy { Progress::Enabling } else { Progress::Edited }
}
