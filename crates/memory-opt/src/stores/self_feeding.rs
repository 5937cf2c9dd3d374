//! Deletes the accesses to internal variables whose values decide nothing but what is written back to such variables.
//!
//! ```text
//! %n = load i64, ptr @hits
//! %more = add i64 %n, 1                   =>    (nothing)
//! store i64 %more, ptr @hits
//! ```
//!
//! This is faint-variable analysis. Every variable that is only loaded and stored starts out *faint*. A variable is
//! needed once a value that depends on it reaches an effect, or a store to a needed variable. A branch counts as an
//! effect unless both ways lead straight to one basic block without phis, past nothing but stores to such variables.

use llume_flow::edit::delete_unreachable_blocks;
use llume_flow::{Flow, reachable};
use llume_ir::{BlockId, Body, Context, Func, GlobalId, InstId, Module, Op, Report, Value, View};
use llume_value_tracking::ValueTracker;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::actions::SELF_FEEDING_STORE;
use crate::budget::Budget;
use crate::facts::Facts;

const STEPS_PER_INSTRUCTION: usize = 8;

/// What one body does with the variables that may be faint.
#[derive(Default)]
struct Summary {
    needed: SmallVec<[GlobalId; 4]>,
    /// The second variable is needed if the first is.
    needed_with: Vec<(GlobalId, GlobalId)>,
    loaded: SmallVec<[GlobalId; 4]>,
    stores: SmallVec<[(GlobalId, InstId); 2]>,
    /// The branches that depend on a variable, each with the basic block where its ways meet.
    branches: Vec<(GlobalId, InstId, BlockId)>,
}

pub(super) fn run(module: &mut Module, facts: &Facts, report: &mut Report) {
    let summaries = module.map_funcs(|f| summarize(f, facts));
    let mut pending: Vec<GlobalId> = Vec::new();
    let mut needed_with: FxHashMap<GlobalId, Vec<GlobalId>> = FxHashMap::default();
    for summary in summaries.values().iter().flatten() {
        pending.extend(&summary.needed);
        summary
            .needed_with
            .iter()
            .for_each(|&(first, second)| needed_with.entry(first).or_default().push(second));
    }
    let needed = reachable(pending, |variable| needed_with.remove(&variable).unwrap_or_default()).collect();
    module.run_on_bodies(report, |cx, body, report| {
        if let Some(summary) = &summaries[body.function()] {
            summary.remove_faint(cx, body, &needed, facts, report);
        }
    });
}

fn summarize(f: Func<'_>, facts: &Facts) -> Summary {
    let flow = Flow::new(f);
    let mut values = ValueTracker::new(&flow);
    let mut summary = Summary::default();
    let (mut loads, mut stores) = (Vec::new(), FxHashMap::default());
    for inst in f.all_insts() {
        for (operand, &value) in f.operands(inst).iter().enumerate() {
            if value.as_block().is_some() || !f.cx.is_ptr(f.cx.scalar_type(f.type_of(value))) {
                continue;
            }
            let Some(variable) =
                values.underlying_object(value).as_global().filter(|&it| facts.module.is_private(it))
            else {
                continue;
            };
            match (f.op(inst), operand) {
                _ if !f.cx.may_optimize(f.id()) => summary.needed.push(variable),
                (Op::Gep(_), 0) => {}
                (Op::Load(access), 0) if access.is_plain() => loads.push((variable, inst)),
                (Op::Store(access), 1) if access.is_plain() => {
                    stores.insert(inst, variable);
                    summary.stores.push((variable, inst));
                }
                _ => summary.needed.push(variable),
            }
        }
    }
    summary.loaded = loads.iter().map(|&(variable, _)| variable).collect();
    let mut budget = Budget::new(f.body, STEPS_PER_INSTRUCTION);
    let mut seen = FxHashSet::default();
    let mut is_needed: FxHashSet<GlobalId> = summary.needed.iter().copied().collect();
    while let Some((variable, inst)) = loads.pop() {
        if is_needed.contains(&variable) || !seen.insert((variable, inst)) {
            continue;
        }
        let is_harmless = budget.spend(1).is_some()
            && match f.view(inst) {
                View::Store { .. } => {
                    stores.get(&inst).map(|&to| summary.needed_with.push((to, variable))).is_some()
                }
                View::CondBr { if_true, if_false, .. } => summary
                    .note_branch(f, variable, inst, [if_true, if_false], &stores, &mut budget)
                    .is_some(),
                _ if f.has_side_effects(inst) => false,
                _ => f
                    .uses(inst)
                    .all(|used| budget.spend(1).map(|()| loads.push((variable, used.user))).is_some()),
            };
        if !is_harmless {
            is_needed.insert(variable);
            summary.needed.push(variable);
        }
    }
    summary
}

impl Summary {
    /// Records a branch that depends on `variable`, if the branch decides only about stores to private variables.
    fn note_branch(
        &mut self,
        f: Func<'_>,
        variable: GlobalId,
        branch: InstId,
        targets: [BlockId; 2],
        stores: &FxHashMap<InstId, GlobalId>,
        budget: &mut Budget,
    ) -> Option<()> {
        let jump_target = |block| match f.view(f.terminator(block)?) {
            View::Br { target } => Some(target),
            _ => None,
        };
        let [first, second] = targets;
        let leads_to = |join| targets.iter().all(|&block| block == join || jump_target(block) == Some(join));
        let join = [Some(first), Some(second), jump_target(first)]
            .into_iter()
            .flatten()
            .find(|&join| leads_to(join))?;
        if f.phis(join).next().is_some() {
            return None;
        }
        for inst in targets.into_iter().filter(|&block| block != join).flat_map(|block| f.body.insts(block)) {
            budget.spend(1)?;
            // A value of a skipped basic block could be used beyond the join if the two are in a loop.
            if f.op(inst).is_phi() || f.uses(inst).any(|used| f.block_of(used.user) != f.block_of(inst)) {
                return None;
            }
            if f.has_side_effects(inst) && !f.op(inst).is_terminator() {
                self.needed_with.push((*stores.get(&inst)?, variable));
            }
        }
        self.branches.push((variable, branch, join));
        Some(())
    }

    fn remove_faint(
        &self,
        cx: &Context,
        body: &mut Body,
        needed: &FxHashSet<GlobalId>,
        facts: &Facts,
        report: &mut Report,
    ) {
        let mut changed = false;
        for &(_, store) in self.stores.iter().filter(|(variable, _)| !needed.contains(variable)) {
            report.did(&SELF_FEEDING_STORE, body, store);
            body.erase(store);
            changed = true;
        }
        for &(_, branch, join) in self.branches.iter().filter(|(variable, ..)| !needed.contains(variable)) {
            body.rewrite(branch, Op::Br, &[Value::from(join)]);
            changed = true;
        }
        if changed {
            delete_unreachable_blocks(body);
        }
        // What is computed from a faint variable may now be undefined behaviour, such as a division by zero.
        if changed || self.loaded.iter().any(|variable| !needed.contains(variable)) {
            llume_simplify::remove_dead_code(cx, body, facts.builtins(), report);
        }
    }
}
