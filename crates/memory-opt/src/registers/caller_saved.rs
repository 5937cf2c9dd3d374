//! Lets a function that would save many registers save none. Its callers then save only the values that they still need.
//!
//! ```text
//! define internal i64 @parse(ptr %input)    =>    define internal preserve_nonecc i64 @parse(ptr %input)
//! ```
//!
//! The function must be internal and only ever called by name. Unwinding is safe, as a landing pad then expects nothing in
//! a register. A sibling call must stay one, since a program may chain any number of them. LLVM jumps only to a callee that
//! preserves all that its caller must, so a function changes only if each function that may jump to it changes too.

use llume_flow::{CallGraph, Site};
use llume_ir::{Attr, CallingConv, Func, GlobalId, Module, Place, Report, Table};

use super::later_passes::{in_variable_frames, pin_signatures};
use super::pressure::may_be_sibling_call;
use super::{Costs, has_plain_signature};
use crate::actions::SAVE_IN_CALLER;
use crate::callers::Callers;
use crate::calls::signature::{calls_if_changeable, forbid_calls_by_debugger};
use crate::target::{CALLEE_SAVED, REGISTER_ARGUMENTS};

/// The convention has two more registers for arguments, but LLVM's stack probes overwrite those. So its `argpromotion` must not
/// add any either, even to a function that would get its probes only by inlining.
const MOST_PARAMETERS: usize = 10;

// The cost model. `cargo xtask payoff` shows what a change to it does.
/// A function must push this many registers.
const LEAST_SAVED: usize = 4;
/// The instructions that one call runs, without repeats: in a short function, and at most.
const SHORT_LENGTH: f64 = 100.0;
const MOST_LENGTH: f64 = 1000.0;
/// A call in a loop counts at most this many times.
const MOST_FREQUENCY: f64 = 4.0;
/// A push and a pop with their unwind information, and a load from the stack.
const BYTES_PER_SAVE: f64 = 8.0;
const BYTES_PER_RELOAD: f64 = 5.0;
/// The spared instructions that justify one more byte of code.
const WORTH_PER_BYTE: f64 = 0.04;

pub(super) fn run(module: &mut Module, costs: &mut Table<GlobalId, Option<Costs>>, report: &mut Report) {
    let callers = Callers::new(module);
    let mut is_chosen = Table::filled(module.context().global_capacity(), false);
    let in_variable_frame = in_variable_frames(module, callers.uses());
    // Callees go first, since a caller has to save all the registers that its callee does not.
    for f in
        CallGraph::from_uses(callers.uses(), []).sccs().flatten().filter_map(|function| module.func(function))
    {
        let Some(sites) = calls_if_changeable(module, &callers, f).filter(|_| may_change(f)) else {
            continue;
        };
        // The call would overwrite a base pointer, and LLVM refuses to compile most such calls.
        let needs_base_pointer = sites.iter().any(|&(caller, _)| in_variable_frame[caller]);
        if !needs_base_pointer && pays(module, costs, f.id(), sites) == Some(true) {
            is_chosen[f.id()] = true;
            for &(caller, _) in sites {
                costs[caller].iter_mut().for_each(|it| it.saved = CALLEE_SAVED);
            }
        }
    }
    keep_sibling_calls(module, &callers, &mut is_chosen);
    for (function, _) in is_chosen.iter().filter(|&(_, &is_chosen)| is_chosen) {
        report.did_at(&SAVE_IN_CALLER, Place::Global(function));
        for &(caller, call) in callers.of(function).unwrap_or_default() {
            if let Some((_, body)) = module.body_mut(caller) {
                body.edit_call_site(call, |site| site.calling_conv = CallingConv::PRESERVE_NONE);
            }
        }
        let cx = module.context_mut();
        cx.global_mut(function)
            .as_function_mut()
            .into_iter()
            .for_each(|it| it.calling_conv = CallingConv::PRESERVE_NONE);
        forbid_calls_by_debugger(cx, function);
    }
    let may_outgrow_registers =
        |f: &Func| is_chosen[f.id()] && f.args().any(|arg| f.cx.is_ptr(f.arg_type(arg)));
    let growing: Vec<GlobalId> = module.funcs().filter(may_outgrow_registers).map(Func::id).collect();
    pin_signatures(module.context_mut(), &growing);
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
    let (f, callee) = (module.func(function)?, costs.get(function)?.as_ref()?);
    let instructions = |block| callee.frequencies.of(block).min(1.0) * f.insts(block).count() as f64;
    let length: f64 = f.blocks().map(instructions).sum();
    (callee.saved >= LEAST_SAVED && length < MOST_LENGTH).then_some(())?;

    // Saving a register in a prologue takes a push and a pop. Keeping a value across a call takes about one reload.
    let saved = callee.saved as f64;
    let (mut spared, mut added_bytes) = (0.0, -BYTES_PER_SAVE * saved);
    for calls in sites.chunk_by(|a, b| a.0 == b.0) {
        let (caller, own) = (module.func(calls[0].0)?, costs.get(calls[0].0)?.as_ref()?);
        let weight = if is_rarely_run(caller) { 0.0 } else { 1.0 };
        let newly_saved = (CALLEE_SAVED - own.saved) as f64;
        spared -= weight * 2.0 * newly_saved;
        added_bytes += BYTES_PER_SAVE * newly_saved;
        for &(_, call) in calls {
            let live = own.pressure.live_across(call) as f64;
            let frequency = own.frequencies.of(caller.block_of(call)).min(MOST_FREQUENCY);
            spared += weight * frequency * (2.0 * saved - live);
            added_bytes += BYTES_PER_RELOAD * live;
        }
    }
    // Of many calls, few are hot. And the longer a function, the less its prologue matters.
    let worth = spared / (sites.len() as f64).sqrt() * (SHORT_LENGTH / length).min(1.0);
    Some(spared > 0.0 && worth > WORTH_PER_BYTE * added_bytes)
}

fn is_rarely_run(f: Func<'_>) -> bool {
    f.attrs().has(Attr::Cold) || f.attrs().has(Attr::MinSize)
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
