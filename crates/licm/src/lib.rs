#![doc = include_str!("../README.md")]

mod actions;
mod budget;
mod cause;
mod hoist;
mod kinds;
mod memory;
mod nest;
mod plan;
mod promote;
mod promotion;
mod reassociate;
mod rotate;
mod sink;
mod writers;

use llume_flow::{Flow, Graphs};
use llume_ir::{Body, Context, Func, Module, Outcome, Report};

pub use actions::ACTIONS;
pub use llume_alias_analysis::ModuleFacts;
pub use rotate::loop_rotate;

use crate::budget::Budget;
use crate::memory::Memory;
use crate::nest::Nest;
use crate::plan::Plan;

/// A round runs only if the one before may have opened a way. Real code seldom needs three.
const MAX_ROUNDS: usize = 6;

/// Runs [`run`] on every function of a module that may be optimized.
pub fn run_on_module(module: &mut Module, report: &mut Report) {
    let facts = ModuleFacts::new(module);
    module.run_on_bodies(report, |cx, body, report| run(cx, body, &facts, report));
}

/// The pass `licm`: hoists, promotes, reassociates and sinks in all loops of one function.
///
/// It needs no preheaders and no loop-closed form, and adds blocks only where it puts something.
pub fn run(cx: &Context, body: &mut Body, facts: &ModuleFacts, report: &mut Report) {
    let mut graphs = Graphs::of(body);
    if body.block_capacity() == 1 || graphs.cfg(body).is_acyclic() || graphs.loops(body).is_empty() {
        return;
    }
    body.prefetch();
    // Addresses go first and without analyses, which then see them where they are, and each only once.
    let mut has_more = hoist_arithmetic(cx, body, &mut graphs, report);
    let mut budgets = [Budget::for_body(body); 2];
    for _ in 0..MAX_ROUNDS {
        if has_more {
            let flow = Flow::new(Func::new(cx, body));
            let plan = plan_round(&Nest::new(&flow), facts, &mut budgets, None);
            has_more = plan.may_open_a_way();
            plan.apply(cx, body, &mut graphs, report);
        }
        if reassociate::run(cx, body, &mut graphs, report) {
            hoist_arithmetic(cx, body, &mut graphs, report);
        } else if !has_more {
            break;
        }
    }
    sink::run(cx, body, &mut graphs, facts, report);

    if report.keeps(Outcome::Missed) {
        plan_round(&Nest::new(&Flow::new(Func::new(cx, body))), facts, &mut budgets, Some(report));
    }
}

/// Returns whether something invariant stays that the analyses might move.
fn hoist_arithmetic(cx: &Context, body: &mut Body, graphs: &mut Graphs, report: &mut Report) -> bool {
    let flow = Flow::new(Func::new(cx, body));
    let (plan, has_more) = hoist::plan_arithmetic(&Nest::new(&flow));
    plan.apply(cx, body, graphs, report);
    has_more
}

/// Decides what to hoist and promote, and tells `listener` why the invariant loads and calls that stay do.
fn plan_round(
    nest: &Nest<'_>,
    facts: &ModuleFacts,
    budgets: &mut [Budget; 2],
    listener: Option<&mut Report>,
) -> Plan {
    let mut memory = Memory::new(nest.flow, facts);
    let mut plan = Plan::new(nest.func, listener.is_some());
    let writes = hoist::plan_all(nest, &mut memory, &mut plan);
    let [for_writers, for_promotion] = budgets;
    writers::plan(nest, &mut memory, &mut plan, &writes, for_writers);
    promote::plan(nest, &mut memory, &mut plan, &writes, for_promotion);
    if let Some(report) = listener {
        plan.report_missed(&mut memory, report);
    }
    plan
}
