//! Forwards stores to loads within one function, in the order of execution, and deletes the stores that no
//! read sees.
//!
//! **What it proves.** Which writes can be the last before a read, for objects that have not escaped and
//! `noalias` parameters.
//!
//! **Why that is sound.** The solver has seen every pointer to such an object, so [`touches`] lists every
//! instruction that may write it. Each range is then a variable, and SSA construction finds
//! its definitions. The allocation is one, so no value gets from one object of a site to the next.
//!
//! **When it gives up.** In functions that call `setjmp`, where control takes edges that the graph does
//! not show; and on the remaining objects once the work passes [`WORK_PER_INSTRUCTION`].

mod reaching;
mod supply;
mod touches;

use std::hash::Hash;

use llume_flow::{Cfg, DomTree, SsaSolver};
use llume_ir::{Body, Context, Func, InstId, Reason, Report, Step, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use self::reaching::{Index, Variable};
use self::supply::{Materializer, Plan};
use self::touches::{Effect, Touch};
use super::constants::forget_variable;
use super::{Progress, Round, actions};
use crate::propagate::{Origin, Travel};

/// How many pairs of a range and a write that may touch it are looked at, for each instruction.
const WORK_PER_INSTRUCTION: usize = 32;
const LEAST_WORK: usize = 4096;

static OUT_OF_BUDGET: Reason = Reason {
    name: "too-many-accesses",
    text: "the function has too many accesses that may each touch many others",
    help: Some("split the function"),
};

/// The work that is left for one function.
struct Budget(usize);

impl Budget {
    fn spend(&mut self, work: usize) -> Option<()> {
        self.0 = self.0.checked_sub(work)?;
        Some(())
    }
}

/// What is to be done to one function.
#[derive(Default)]
struct Edits {
    plans: Vec<Plan>,
    overwritten: Vec<InstId>,
    stale_variables: Vec<Value>,
}

impl Round<'_> {
    pub(super) fn forward(&self, cx: &Context, body: &mut Body, report: &mut Report) -> Progress {
        let f = Func::new(cx, body);
        let Some(touches) = self.touches(f).filter(|touches| !touches.objects.is_empty()) else {
            return Progress::None;
        };
        let cfg = Cfg::new(body);
        let dom = DomTree::new(&cfg);
        let mut solver = SsaSolver::new(&cfg, &dom);
        let mut budget = Budget(LEAST_WORK + WORK_PER_INSTRUCTION * f.inst_capacity());
        let mut edits = Edits::default();
        for (node, own) in &touches.objects {
            let planned =
                touches.with_indirect_writes(self.solution, *node, own, &mut budget).and_then(|all| {
                    // Through any other pointer, an earlier object of the same site may still be read.
                    let is_private = (self.solution.travel(*node) - Travel::FREED).is_empty();
                    let object = match self.solution.origin(*node) {
                        Origin::Stack(inst) | Origin::Heap(inst) => Some(inst.into()),
                        Origin::ByVal(arg) => Some(arg.into()),
                        Origin::Global(_) | Origin::Proxy(_) => None,
                    };
                    self.plan_object(
                        f,
                        &all,
                        object.filter(|_| is_private),
                        &mut solver,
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
        apply(cx, body, &cfg, edits, report)
    }

    /// Plans the loads of one object. If all reads of it are among `touches`, `private` is its address.
    fn plan_object(
        &self,
        f: Func,
        touches: &[Touch],
        private: Option<Value>,
        solver: &mut SsaSolver,
        budget: &mut Budget,
        edits: &mut Edits,
    ) -> Option<()> {
        let writes = Index::new(touches.iter().filter(|touch| touch.effect.writes()));
        let mut forwarded = FxHashSet::default();
        let loads =
            touches.iter().filter(|touch| matches!(touch.effect, Effect::Load(_)) && touch.extent.exact);
        for loads in group_by(loads, |load| (load.extent, load.effect)) {
            let range = loads[0].extent;
            let variable =
                Variable::new(f, range, &writes.overlapping(range, budget)?, &loads, solver, budget)?;
            let plan = Plan::new(f, self.solution, variable);
            if plan.forwarded_loads().next().is_some() {
                forwarded.extend(plan.forwarded_loads());
                edits.plans.push(plan);
            }
        }

        let Some(object) = private else { return Some(()) };
        let reads =
            Index::new(touches.iter().filter(|it| !it.effect.writes() && !forwarded.contains(&it.inst)));
        let removable =
            touches.iter().filter(|it| it.effect.is_removable() && !f.op(it.inst).is_terminator());
        let mut unseen = Vec::new();
        for candidates in group_by(removable, |write| write.extent) {
            let range = candidates[0].extent;
            let (writes, reads) = (writes.overlapping(range, budget)?, reads.overlapping(range, budget)?);
            let seen = Variable::new(f, range, &writes, &reads, solver, budget)?.writes_seen();
            unseen.extend(candidates.iter().map(|write| write.inst).filter(|write| !seen.contains(write)));
        }
        edits.stale_variables.extend((!unseen.is_empty()).then_some(object));
        edits.overwritten.append(&mut unseen);
        Some(())
    }
}

/// Groups touches in the order that their keys first come up.
fn group_by<'a, K: Hash + Eq>(
    touches: impl Iterator<Item = &'a Touch>,
    key: impl Fn(&Touch) -> K,
) -> Vec<Vec<Touch>> {
    let mut numbers = FxHashMap::default();
    let mut groups: Vec<Vec<Touch>> = Vec::new();
    for &touch in touches {
        let number = *numbers.entry(key(&touch)).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(touch);
    }
    groups
}

fn apply(cx: &Context, body: &mut Body, cfg: &Cfg, edits: Edits, report: &mut Report) -> Progress {
    let Edits { plans, overwritten, stale_variables } = edits;
    if plans.is_empty() && overwritten.is_empty() {
        return Progress::None;
    }
    let mut materializer = Materializer::new(cx, body, cfg);
    plans.iter().for_each(|plan| materializer.forward(plan, report));
    materializer.finish();
    let deletes_copy = overwritten.iter().any(|&write| body.call(write).is_some());
    for write in overwritten {
        report.did(&actions::DELETE_OVERWRITTEN_STORE, body, write);
        body.erase(write);
    }
    stale_variables.into_iter().for_each(|object| forget_variable(cx, body, object));
    if plans.is_empty() && !deletes_copy { Progress::Edited } else { Progress::Enabling }
}
