//! Decides which stores and write-only calls go before their loop.
//!
//! With invariant operands such an instruction writes the same on every iteration. If all that may write the same
//! memory are like that, run on every iteration, and nothing in the loop reads it, then one round of them leaves
//! what many leave. So they go together and in order, or not at all. A store that is the only writer may also
//! have readers that it dominates.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use llume_flow::{LoopId, MustExecute, Obstacle, is_observable};
use llume_ir::{InstId, ModRef, Op};
use llume_value_tracking::Hazard;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::Budget;
use crate::cause::{self, Cause};

use crate::memory::Memory;
use crate::nest::Nest;
use crate::plan::{Plan, Runs};

pub(crate) fn plan(
    nest: &Nest<'_>,
    memory: &mut Memory<'_>,
    plan: &mut Plan,
    writes: &[InstId],
    budget: &mut Budget,
) {
    let func = nest.func;
    let innermost = |inst| nest.loops.loop_of(func.block_of(inst)).expect("the write is in a loop");
    let is_invariant = |plan: &Plan, inst, id| plan.operands_spot(nest, inst) <= nest.spot_before(id);
    let candidates: Vec<InstId> =
        writes.iter().copied().filter(|&inst| is_invariant(plan, inst, innermost(inst))).collect();
    if candidates.is_empty() {
        return;
    }
    let is_candidate: FxHashSet<InstId> = candidates.iter().copied().collect();
    // Candidates that may not return are no obstacle here; `order_rules` holds them to their turn.
    let sure = MustExecute::on_every_iteration(nest.flow, |inst| {
        nest.loops.loop_of(func.block_of(inst)).is_some()
            && !func.passes_control_on(inst)
            && !is_candidate.contains(&inst)
    });
    let mut planner = Planner { nest, memory, sure, budget };

    // Outer loops come first, and hand what cannot leave them to the next loop within.
    let mut attempts: BTreeMap<LoopId, Vec<InstId>> = BTreeMap::new();
    let mut causes: FxHashMap<InstId, (LoopId, Cause)> = FxHashMap::default();
    for &inst in &candidates {
        let could_leave = |id| {
            is_invariant(plan, inst, id)
                && planner
                    .could_leave(plan, inst, id, &is_candidate)
                    .map_err(|cause| causes.insert(inst, (id, cause)))
                    .is_ok()
        };
        if let Some(id) = nest.loops.outermost_where(innermost(inst), could_leave) {
            attempts.entry(id).or_default().push(inst);
        }
    }
    while let Some((id, mut group)) = attempts.pop_first() {
        group.sort_by_key(|&inst| (nest.spot_of(func.block_of(inst)), func.sequence_number(inst)));
        let verdicts = planner.judge(plan, id, &group);
        for (&inst, verdict) in group.iter().zip(verdicts) {
            let Some(cause) = verdict else {
                plan.hoist(nest, inst, id, Runs::AsBefore);
                plan.open_a_way();
                continue;
            };
            causes.insert(inst, (id, cause));
            if planner.budget.spend(1)
                && let Some(inner) = nest
                    .loops
                    .outermost_where(innermost(inst), |inner| inner != id && nest.loops.encloses(id, inner))
                && nest.is_open(inner).is_ok()
            {
                attempts.entry(inner).or_default().push(inst);
            }
        }
    }
    for inst in candidates {
        if let Some(&(id, cause)) = causes.get(&inst).filter(|_| func.call(inst).is_some()) {
            plan.miss(inst, id, |_| Some(cause));
        }
    }
}

struct Planner<'s, 'a> {
    nest: &'s Nest<'s>,
    memory: &'s mut Memory<'a>,
    sure: MustExecute,
    budget: &'s mut Budget,
}

impl Planner<'_, '_> {
    /// Whether `inst` can leave the loop if all other candidates do.
    fn could_leave(
        &mut self,
        plan: &Plan,
        inst: InstId,
        id: LoopId,
        candidates: &FxHashSet<InstId>,
    ) -> Result<(), Cause> {
        let nest = self.nest;
        nest.is_open(id)?;
        self.sure
            .is_sure_to_run(nest.func, inst, nest.loops.depth(id))
            .map_err(|obstacle| Cause::NotSure(obstacle, Hazard::NotPure))?;
        self.conflicts(plan, inst, id, |other| candidates.contains(&other))
    }

    /// Shows `accept` each other access of the loop to what `inst` writes; it says whether that may leave too.
    fn conflicts(
        &mut self,
        plan: &Plan,
        inst: InstId,
        id: LoopId,
        mut accept: impl FnMut(InstId) -> bool,
    ) -> Result<(), Cause> {
        let (nest, func, budget) = (self.nest, self.nest.func, &mut *self.budget);
        let is_store = matches!(func.op(inst), Op::Store(_));
        let (mut later_reader, mut has_partner) = (None, false);
        let outcome =
            self.memory.visit(self.memory.untyped_probe(inst), id, ModRef::READ_WRITE, |other, effect| {
                if !budget.spend(1) {
                    return ControlFlow::Break(Cause::Fixed(&cause::OVER_BUDGET));
                } else if other == inst || plan.leaves(nest, other, id) {
                } else if effect.writes() {
                    has_partner = true;
                    if !accept(other) {
                        return ControlFlow::Break(Cause::Written(other));
                    }
                } else if is_store && nest.flow.dominates(inst, other) {
                    later_reader = Some(other);
                } else {
                    return ControlFlow::Break(Cause::Read(other));
                }
                ControlFlow::Continue(())
            });
        outcome.break_value().or(later_reader.filter(|_| has_partner).map(Cause::Read)).map_or(Ok(()), Err)
    }

    /// For each of `group`, which is in order, why it cannot leave the loop with the others.
    fn judge(&mut self, plan: &Plan, id: LoopId, group: &[InstId]) -> Vec<Option<Cause>> {
        let number: FxHashMap<InstId, usize> = group.iter().copied().zip(0..).collect();
        let mut partners: Vec<Vec<usize>> = vec![Vec::new(); group.len()];
        let mut verdicts = vec![None; group.len()];
        for (at, &inst) in group.iter().enumerate() {
            let link = |other| {
                number
                    .get(&other)
                    .map(|&other| {
                        partners[other].push(at);
                        partners[at].push(other)
                    })
                    .is_some()
            };
            verdicts[at] = self.conflicts(plan, inst, id, link).err();
        }
        loop {
            let mut staying: Vec<usize> = (0..group.len()).filter(|&at| verdicts[at].is_some()).collect();
            while let Some(at) = staying.pop() {
                for partner in std::mem::take(&mut partners[at]) {
                    if verdicts[partner].is_none() {
                        verdicts[partner] = Some(Cause::Written(group[at]));
                        staying.push(partner);
                    }
                }
            }
            if !self.order_rules(plan, id, group, &mut verdicts) {
                return verdicts;
            }
        }
    }

    /// Keeps in the loop what would overtake a call that stays and may not return, and the calls that may not
    /// return and would overtake an effect. Returns whether it found any.
    fn order_rules(
        &mut self,
        plan: &Plan,
        id: LoopId,
        group: &[InstId],
        verdicts: &mut [Option<Cause>],
    ) -> bool {
        let (nest, func) = (self.nest, self.nest.func);
        let Some(last) = verdicts.iter().rposition(Option::is_none) else { return false };
        let (mut stop, mut effect, mut next, mut has_changed) = (None, None, 0, false);
        for inst in nest.loops.blocks(id).iter().flat_map(|&block| func.insts(block)) {
            let may_stop = !func.passes_control_on(inst);
            if !self.budget.spend(1) {
                verdicts.fill(Some(Cause::Fixed(&cause::OVER_BUDGET)));
                return false;
            }
            let mut stays = !plan.leaves(nest, inst, id);
            if inst == group[next] {
                let overtaken = stop.map(|stop| Cause::NotSure(Obstacle::Stop(stop), Hazard::NotPure));
                if let Some(cause) = overtaken.or(effect.filter(|_| may_stop).map(Cause::EffectFirst))
                    && verdicts[next].is_none()
                {
                    (verdicts[next], has_changed) = (Some(cause), true);
                }
                if next == last {
                    break;
                }
                stays = verdicts[next].is_some();
                next += 1;
            }
            if stays {
                stop = stop.or(may_stop.then_some(inst));
                effect = effect.or(is_observable(func, inst).then_some(inst));
            }
        }
        has_changed
    }
}
