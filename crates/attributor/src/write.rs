//! Writes deduced attributes into the module.

use llume_flow::GlobalUses;
use llume_ir::{
    Action, AttrListId, AttrPosition, Func, GlobalId, InstId, Module, Place, Report, Step, parallel,
};

use crate::options::ACTIONS;
use crate::transform::weaken::weaken;
use crate::{Deduction, Options, reasons};

static FOLLOW_PATHS: Action =
    Action { pass: "attributor", name: "follow-paths", text: "follow every path from a function's entry" };

/// The new attributes of one function.
struct Edits {
    attrs: AttrListId,
    calls: Vec<(InstId, AttrListId)>,
    report: Report,
}

/// Deduces attributes and adds them to the module's functions and indirect calls. No code changes.
pub fn deduce_attributes(module: &mut Module, options: &Options, report: &mut Report) {
    let uses = GlobalUses::new(module);
    weaken(module, &uses, report);
    deduce(module, &uses, options, report);
    weaken(module, &uses, report);
}

/// The same, also giving each indirect call that has one possible callee: function, call and callee.
pub(crate) fn deduce(
    module: &mut Module,
    uses: &GlobalUses,
    options: &Options,
    report: &mut Report,
) -> Vec<(GlobalId, InstId, GlobalId)> {
    let deduction = Deduction::from_uses(module, uses, &Options { keep_causes: false, ..options.clone() });
    for place in deduction.over_budget.iter().copied().map(Place::Global) {
        report.missed_at(&FOLLOW_PATHS, place, || vec![Step::new(place, &reasons::PATH_BUDGET)]);
    }
    let mut functions = deduction.program.callees_first.to_vec();
    functions.sort_unstable();
    let edits = parallel::map(&functions, |&function| {
        deduction.edits(deduction.program.func(function), report.fork())
    });
    let calls = module
        .funcs()
        .flat_map(|func| deduction.program.calls(func.id()).iter().map(move |call| (func, call)));
    let sole_callees = calls.filter_map(|(func, call)| match call.callees() {
        &[callee] if call.is_indirect => Some((func.id(), call.inst, callee)),
        _ => None,
    });
    let sole_callees = sole_callees.collect();
    drop(deduction);
    for (function, edits) in functions.into_iter().zip(edits) {
        apply(module, function, &edits);
        report.absorb(edits.report);
    }
    sole_callees
}

fn apply(module: &mut Module, function: GlobalId, edits: &Edits) {
    if let Some(header) = module.context_mut().global_mut(function).as_function_mut() {
        header.attrs = edits.attrs;
    }
    let Some((_, body)) = module.body_mut(function) else { return };
    for &(inst, attrs) in &edits.calls {
        body.edit_call_site(inst, |site| site.attrs = attrs);
    }
}

fn tell(report: &mut Report, mut changed: u32, place: Place) {
    while let Some(action) = ACTIONS.get(changed.trailing_zeros() as usize) {
        report.did_at(action, place);
        changed &= changed - 1;
    }
}

impl Deduction<'_> {
    fn edits(&self, func: Func, mut report: Report) -> Edits {
        let (cx, function) = (func.cx, func.id());
        let mut list =
            cx.attr_list(cx.function(function).map_or(AttrListId::EMPTY, |header| header.attrs)).clone();
        let params = func.args().map(|arg| (AttrPosition::Param(arg.index()), Place::Arg(function, arg)));
        let whole = [AttrPosition::Function, AttrPosition::Result]
            .map(|position| (position, Place::Global(function)));
        for (position, place) in whole.into_iter().chain(params) {
            let additions = self.additions(function, position);
            if let Some(set) = additions.edited {
                list.set(position, cx.intern_attr_set(set));
                tell(&mut report, additions.changed, place);
            }
        }
        let mut calls = Vec::new();
        for call in
            self.program.calls(function).iter().filter(|call| call.is_indirect && !call.callees().is_empty())
        {
            let Some(site) = func.call(call.inst) else { continue };
            let additions = self.call_additions(call, site.own_attrs(AttrPosition::Function));
            // `writable` needs the call to be able to write its arguments.
            let is_writable = |position| site.arg(position).has(llume_ir::Attr::Writable);
            if let Some(set) = additions.edited.filter(|_| !(0..site.args.len()).any(is_writable)) {
                calls.push((
                    call.inst,
                    cx.edit_attrs(site.site.attrs, AttrPosition::Function, |attrs| *attrs = set),
                ));
                tell(&mut report, additions.changed, func.place(call.inst));
            }
        }
        Edits { attrs: cx.intern_attr_list(list), calls, report }
    }
}
