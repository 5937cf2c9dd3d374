//! Lets a function that would save many registers save none. Its callers then save only the values that they still need.
//!
//! ```text
//! define internal i64 @parse(ptr %input)    =>    define internal preserve_nonecc i64 @parse(ptr %input)
//! ```
//!
//! The function must be internal and only ever called by name. Unwinding is safe, as a landing pad then expects nothing in
//! a register. A sibling call must stay one, since a program may chain any number of them. LLVM jumps only to a callee that
//! preserves all that its caller must, so a function changes only if each function that may jump to it changes too.

use llume_flow::CallGraph;
use llume_ir::{Attr, CallingConv, Func, GlobalId, Module, Place, Report, Table};

use super::pressure::{CALLEE_SAVED, may_be_sibling_call};
use super::{Costs, has_plain_signature, knob, set_convention_of_call};
use crate::actions::SAVE_IN_CALLER;
use crate::callers::{Callers, Site};
use crate::calls::signature::{calls_if_changeable, forbid_calls_by_debugger};

/// The convention has two more registers for arguments, but LLVM's stack probes overwrite those.
const MOST_PARAMETERS: usize = 10;
/// A sibling call with more arguments than this reuses those that its caller got on the stack.
const REGISTER_ARGUMENTS: usize = 6;

pub(super) fn run(module: &mut Module, costs: &mut Table<GlobalId, Option<Costs>>, report: &mut Report) {
    let callers = Callers::new(module);
    let mut is_chosen = Table::filled(module.context().global_capacity(), false);
    // Callees go first, since a caller has to save all the registers that its callee does not.
    for f in CallGraph::new(module).sccs().flatten().filter_map(|function| module.func(function)) {
        let Some(sites) = calls_if_changeable(module, &callers, f).filter(|_| may_change(f)) else {
            continue;
        };
        if pays(module, costs, f.id(), sites) == Some(true) {
            is_chosen[f.id()] = true;
            for &(caller, _) in sites {
                costs[caller].iter_mut().for_each(|it| it.saved = CALLEE_SAVED);
            }
        }
    }
    keep_sibling_calls(module, &callers, &mut is_chosen);
    for (function, _) in is_chosen.iter().filter(|&(_, &is_chosen)| is_chosen) {
        report.did_at(&SAVE_IN_CALLER, Place::Global(function));
        for &site in callers.of(function).unwrap_or_default() {
            set_convention_of_call(module, site, CallingConv::PRESERVE_NONE);
        }
        let cx = module.context_mut();
        cx.global_mut(function)
            .as_function_mut()
            .into_iter()
            .for_each(|it| it.calling_conv = CallingConv::PRESERVE_NONE);
        forbid_calls_by_debugger(cx, function);
    }
}

fn may_change(f: Func<'_>) -> bool {
    let reuses_stack_arguments = |inst| {
        f.call(inst).is_some_and(|call| call.args.len() > REGISTER_ARGUMENTS && may_be_sibling_call(f, inst))
    };
    has_plain_signature(f)
        && f.args().len() <= MOST_PARAMETERS
        && !f.attrs().has(Attr::NoReturn)
        && (f.args().len() <= REGISTER_ARGUMENTS || !f.all_insts().any(reuses_stack_arguments))
}

/// Whether fewer instructions are likely to run, by enough to be worth the callers' longer code.
fn pays(
    module: &Module,
    costs: &Table<GlobalId, Option<Costs>>,
    function: GlobalId,
    sites: &[Site],
) -> Option<bool> {
    let saved = costs.get(function)?.as_ref()?.saved;
    let mut gain = 0.0;
    for calls in sites.chunk_by(|a, b| a.0 == b.0) {
        let (caller, own) = (module.func(calls[0].0)?, costs.get(calls[0].0)?.as_ref()?);
        gain -= knob("K_FORCE", 2.0) * (CALLEE_SAVED - own.saved) as f64;
        for &(_, call) in calls {
            let live = own.pressure.live_across(call) as f64;
            let frequency =
                own.frequencies.of(caller.block_of(call)).clamp(knob("K_MINF", 0.0), knob("K_MAXF", 4.0));
            gain +=
                frequency * (2.0 * saved as f64 - knob("K_LIVE", 1.0) * live) - knob("K_SIZE", 0.0) * live;
        }
    }
    Some(saved as f64 >= knob("K_SAVED", 4.0) && gain > knob("K_GAIN", 0.0))
}

/// Takes back the choice of each function to which one that is not chosen may jump.
fn keep_sibling_calls(module: &Module, callers: &Callers, is_chosen: &mut Table<GlobalId, bool>) {
    let mut jump_targets: Table<GlobalId, Vec<GlobalId>> = Table::filled(is_chosen.len(), Vec::new());
    for (callee, _) in is_chosen.iter().filter(|&(_, &is_chosen)| is_chosen) {
        for &(caller, call) in callers.of(callee).unwrap_or_default() {
            if module.func(caller).is_some_and(|f| may_be_sibling_call(f, call)) {
                jump_targets[caller].push(callee);
            }
        }
    }
    let mut unchanged: Vec<GlobalId> = is_chosen.ids().filter(|&function| !is_chosen[function]).collect();
    while let Some(function) = unchanged.pop() {
        unchanged.extend(jump_targets[function].iter().filter(|&&it| std::mem::take(&mut is_chosen[it])));
    }
}
