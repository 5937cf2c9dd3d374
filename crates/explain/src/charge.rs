//! Charges what stays inside a library function to the user's line that calls it.
//!
//! Each function hands the cost of its library findings up to its calls, in proportion to how often each runs, callees
//! first. The cost stops at the first call that is on a line of the user's. Calls back into an SCC carry nothing.

use std::rc::Rc;

use llume_flow::CallGraph;
use llume_ir::{Attr, Func, GlobalId, InstId, Module, Step};
use rustc_hash::FxHashMap;

use crate::candidates::{Candidate, Verdict};
use crate::cost::Costs;
use crate::describe::Describer;
use crate::diagnostics::FindingKind;
use crate::reasons::{ALLOCATES_IN_PROFILE, CALLS_LIBRARY};

/// A user can avoid these by calling the library differently. The library's loops are its own affair.
const CHARGED: [FindingKind; 3] = [FindingKind::Allocation, FindingKind::Copy, FindingKind::IndirectCall];
/// A function without findings, such as one without a body, is charged if the profile shows that its allocations take this part of the run.
const LEAST_SHARE: f64 = 0.0005;

/// The library findings of one kind in a function and its callees.
#[derive(Clone)]
struct Debt<'m> {
    cost: f64,
    /// The most costly of them, and its part of `cost`.
    largest: (Rc<Candidate<'m>>, f64),
}

/// The findings for the user's calls.
pub(crate) fn to_callers<'m>(
    module: &'m Module,
    candidates: &[Candidate<'m>],
    costs: &Costs,
    describer: &Describer,
) -> Vec<Candidate<'m>> {
    let mut debts: FxHashMap<(GlobalId, FindingKind), Debt<'m>> = FxHashMap::default();
    let chargeable =
        candidates.iter().filter(|it| it.verdict == Verdict::Missed && CHARGED.contains(&it.kind));
    for candidate in chargeable.filter(|it| describer.is_in_library(it.func, it.inst)) {
        add(&mut debts, candidate.func.id(), &Rc::new(candidate.clone()), candidate.cost, candidate.cost);
    }
    // What a panic or an abort costs is of no interest.
    let calls = |func: Func<'m>| {
        func.calls().filter_map(move |(inst, call)| {
            Some((inst, call.direct_callee().filter(|&it| it != func.id() && !call.has(Attr::NoReturn))?))
        })
    };
    let mut entries: FxHashMap<GlobalId, f64> = FxHashMap::default();
    for func in module.funcs() {
        for (inst, callee) in calls(func) {
            *entries.entry(callee).or_default() += costs.executions(func, inst);
        }
    }

    let mut charged = Vec::new();
    for func in CallGraph::new(module).sccs().flatten().filter_map(|id| module.func(id)) {
        for (inst, callee) in calls(func) {
            let part = Some(costs.executions(func, inst) / entries[&callee])
                .filter(|it| it.is_finite())
                .unwrap_or(0.0);
            let of_body = CHARGED
                .iter()
                .filter_map(|&kind| debts.get(&(callee, kind)).map(|debt| (debt.clone(), part)));
            let is_explained = debts.contains_key(&(callee, FindingKind::Allocation));
            let of_declaration = allocations_in_profile(func, inst, callee, costs, describer)
                .filter(|_| !is_explained)
                .map(|debt| (debt, 1.0));
            for (Debt { cost, largest }, part) in of_body.chain(of_declaration).collect::<Vec<_>>() {
                if describer.is_in_library(func, inst) {
                    add(&mut debts, func.id(), &largest.0, cost * part, largest.1 * part);
                } else {
                    let loop_depth = costs.loop_depth(func, inst);
                    // Instantiations of one template share a name in a profile, but each call has a cost of its own.
                    let measured = Some(costs.allocations_in_callee(func, inst))
                        .filter(|&measured| measured > 0.0 && largest.0.kind == FindingKind::Allocation);
                    charged.push(Candidate {
                        cost: measured.unwrap_or(cost * part),
                        loop_depth,
                        ..at_call(&largest.0, func, inst, callee)
                    });
                }
            }
        }
    }
    charged
}

fn add<'m>(
    debts: &mut FxHashMap<(GlobalId, FindingKind), Debt<'m>>,
    function: GlobalId,
    largest: &Rc<Candidate<'m>>,
    cost: f64,
    largest_cost: f64,
) {
    let new = || Debt { cost: 0.0, largest: (Rc::clone(largest), largest_cost) };
    let debt = debts.entry((function, largest.kind)).or_insert_with(new);
    debt.cost += cost;
    if largest_cost > debt.largest.1 {
        debt.largest = (Rc::clone(largest), largest_cost);
    }
}

fn allocations_in_profile<'m>(
    func: Func<'m>,
    inst: InstId,
    callee: GlobalId,
    costs: &Costs,
    describer: &Describer,
) -> Option<Debt<'m>> {
    let cost = costs.allocations_in_callee(func, inst);
    if costs.share(cost)? < LEAST_SHARE || describer.is_allocation(func, inst) {
        return None;
    }
    let candidate = Candidate {
        kind: FindingKind::Allocation,
        func,
        inst,
        loop_depth: 0,
        cost,
        verdict: Verdict::Missed,
        blockers: vec![vec![Step::new(func.place(inst), &ALLOCATES_IN_PROFILE).about(callee)]],
        unlisted_blockers: 0,
        charged_for: None,
    };
    Some(Debt { cost, largest: (Rc::new(candidate), cost) })
}

/// The library's finding, as seen from the user's call.
fn at_call<'m>(inner: &Candidate<'m>, func: Func<'m>, inst: InstId, callee: GlobalId) -> Candidate<'m> {
    let place = func.place(inst);
    let mut outer = Candidate { func, inst, charged_for: Some(inner.place()), ..inner.clone() };
    // The rest of what blocks it is the library's own affair.
    let mut position = 0..;
    outer.blockers.retain(|chain| {
        position.next() == Some(0) || chain.iter().any(|step| step.reason.name == "size-not-constant")
    });
    outer.unlisted_blockers = 0;
    // The size comes from the user's line, wherever the library hands it to the allocator.
    for step in outer.blockers.iter_mut().flatten().filter(|step| step.reason.name == "size-not-constant") {
        step.place = place;
    }
    if let Some(first) = outer.blockers.first_mut().filter(|_| inner.place() != place) {
        first.insert(0, Step::new(place, &CALLS_LIBRARY).about(callee));
    }
    outer
}
