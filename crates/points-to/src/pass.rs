//! The pass `called-value-propagation`: writes `!callees` on each closed call through a pointer.

use llume_ir::{Func, GlobalId, InstId, MdId, MdKind, MdNode, Metadata, Module, Outcome, Report, Step};
use llume_memory_builtins::Builtins;
use rustc_hash::FxHashMap;

use crate::{CallTargets, DemandDrivenCallees, Explainer, ObjectId, PointsTo, Site};

llume_ir::actions! {
    LIST_CALLEES "called-value-propagation" "list-callees" "list the callees of an indirect call",
    KEEP_FIELDS "called-value-propagation" "keep-fields" "keep objects and their fields apart",
    DROP_BODY "drop-uncalled" "drop-body" "drop the body of a function that no call can run",
    DROP_TABLE_ENTRY "drop-uncalled" "drop-table-entry" "take a function that no call can run out of its tables",
}

llume_ir::reasons! {
    FOREIGN_CALLEE "foreign-callee" "the callee {} may come from code outside the module";
    OVER_BUDGET "points-to-budget" "a pointer here may point to more objects than the budget allows, so they were merged";
}

/// Writes `!callees` on each call through a pointer whose callees are all known.
pub fn called_value_propagation(module: &mut Module, builtins: &Builtins, report: &mut Report) {
    list_callees(module, builtins, report);
}

/// Writes `!callees` on each call whose callees [`DemandDrivenCallees`] finds.
pub fn demand_driven_propagation(module: &mut Module, report: &mut Report) {
    let callees = DemandDrivenCallees::new(module);
    write_lists(module, callees.sets.iter().map(|(&site, set)| (site, &set[..])), report);
}

/// Returns the analysis, unless there is no call through a pointer and so no need for one.
pub(crate) fn list_callees(
    module: &mut Module,
    builtins: &Builtins,
    report: &mut Report,
) -> Option<CallTargets> {
    let has_indirect_call = |func: Func| func.calls().any(|(_, call)| call.callee.is_local());
    if !module.map_funcs(has_indirect_call).values().contains(&Some(true)) {
        return None;
    }
    let targets = if report.keeps(Outcome::Missed) {
        let points_to = PointsTo::new(module, builtins);
        report_misses(module, &points_to, report);
        points_to.solution.targets
    } else {
        CallTargets::new(module, builtins)
    };
    let closed = targets.iter().filter(|(_, callees)| callees.is_closed());
    write_lists(module, closed.map(|(site, callees)| (site, callees.functions())), report);
    Some(targets)
}

fn write_lists<'a>(
    module: &mut Module,
    lists: impl Iterator<Item = (Site, &'a [GlobalId])>,
    report: &mut Report,
) {
    drop_unproved_lists(module);
    // Many calls share one list, and so one node.
    let mut nodes: FxHashMap<*const [GlobalId], MdId> = FxHashMap::default();
    for (Site { function, inst }, callees) in lists {
        let Some((cx, body)) = module.body_mut(function) else { continue };
        let node = *nodes.entry(callees).or_insert_with(|| {
            let listed = Vec::from_iter(callees.iter().map(|&it| Metadata::Value(it.into())));
            cx.intern_node(MdNode::tuple(&listed))
        });
        let func = Func::new(cx, body);
        if func.operands(inst)[0].is_local() && func.metadata(inst, MdKind::CALLEES) != Some(node) {
            body.set_metadata(cx, inst, MdKind::CALLEES, Some(node));
            report.did(&LIST_CALLEES, body, inst);
        }
    }
}

/// Drops the lists that came with the module, so that all from now on are proved.
fn drop_unproved_lists(module: &mut Module) {
    if std::mem::replace(&mut module.context_mut().callee_lists_are_proved, true) {
        return;
    }
    module.map_bodies_mut(|cx, body| {
        let func = Func::new(cx, body);
        let has_list = |&inst: &InstId| func.metadata(inst, MdKind::CALLEES).is_some();
        for call in Vec::from_iter(func.all_insts().filter(has_list)) {
            body.set_metadata(cx, call, MdKind::CALLEES, None);
        }
    });
}

/// The most open calls whose remarks tell where the callee comes from. Each such chain takes a search.
const MOST_EXPLAINED_CALLS: usize = 1000;

fn report_misses(module: &Module, points_to: &PointsTo, report: &mut Report) {
    let explainer = Explainer::new(module, points_to);
    let open = points_to.call_targets().iter().filter(|(_, callees)| !callees.is_closed());
    for (index, (site, _)) in open.enumerate() {
        let Some(func) = module.func(site.function) else { continue };
        let callee = func.operands(site.inst)[0];
        let origins = [ObjectId::ANY_ESCAPED, ObjectId::ENVIRONMENT]
            .into_iter()
            .filter(|_| index < MOST_EXPLAINED_CALLS);
        let chain =
            origins.map(|origin| explainer.membership(func, callee, origin)).find(|chain| !chain.is_empty());
        let first = Step::new(func.place(site.inst), &FOREIGN_CALLEE).about(callee);
        report.missed(&LIST_CALLEES, &func, site.inst, || {
            [first].into_iter().chain(chain.unwrap_or_default()).collect()
        });
    }
    let mut reported = rustc_hash::FxHashSet::default();
    for &place in points_to.solution.solver.overflows().iter().filter(|&&place| reported.insert(place)) {
        report.missed_at(&KEEP_FIELDS, place, || vec![Step::new(place, &OVER_BUDGET)]);
    }
}
