//! Makes a call that rarely runs preserve nearly all registers, so that the usual path through its caller saves or spills fewer.
//!
//! ```text
//! call void @grow(ptr %vec)    =>    call preserve_mostcc void @grow.preserving(ptr %vec)
//! ```
//!
//! The new callee is a thunk that saves the registers and calls the old one. An `invoke` stays as it is: the unwinder restores
//! only the platform's callee-saved registers for a landing pad. So does a call that may be a jump. Inlining would make an
//! `invoke` of a call that may unwind, so such a call changes only in a function that can be marked `noinline` at no loss.

use std::cell::LazyCell;
use std::sync::OnceLock;

use llume_flow::GlobalUses;
use llume_ir::{
    Attr, AttrPosition, AttrSet, Attribute, Body, CallKind, CallingConv, Func, GlobalId, InstId, Module,
    Report, Table,
};
use rustc_hash::FxHashMap;

use super::later_passes::stays_out_of_line;
use super::pressure::may_be_sibling_call;
use super::{Costs, has_plain_frame, has_plain_signature};
use crate::actions::SAVE_IN_COLD_CALLEE;
use crate::calls::clone::{add_forwarding_block, add_function_like, is_clonable};
use crate::calls::signature::add_function_attrs;
use crate::target::{CALLEE_SAVED, REGISTER_ARGUMENTS};

/// A call is cold if it runs less often than this in one call of its function.
const COLD: f64 = 0.02;

pub(super) fn run(module: &mut Module, costs: &mut Table<GlobalId, Option<Costs>>, report: &mut Report) {
    let call_counts = GlobalUses::new(module).call_counts();
    let forwardable: Table<GlobalId, OnceLock<bool>> = call_counts.ids().map(|_| OnceLock::new()).collect();
    let is_forwardable =
        |callee| *forwardable[callee].get_or_init(|| module.func(callee).is_some_and(can_forward_to));
    let plans = module.map_funcs(|f| plan(f, costs[f.id()].as_ref()?, call_counts[f.id()], is_forwardable));
    let mut thunks: FxHashMap<GlobalId, GlobalId> = FxHashMap::default();
    for (caller, plan) in plans.iter() {
        let Some(Some(plan)) = plan else { continue };
        costs[caller].iter_mut().for_each(|it| it.saved = plan.saved);
        if plan.may_unwind {
            add_function_attrs(module.context_mut(), caller, &[Attr::NoInline]);
        }
        for &(call, callee) in &plan.calls {
            let thunk = *thunks.entry(callee).or_insert_with(|| add_thunk(module, callee));
            if let Some((cx, body)) = module.body_mut(caller) {
                report.did(&SAVE_IN_COLD_CALLEE, body, call);
                body.set_callee(cx, call, thunk);
                body.edit_call_site(call, |site| site.calling_conv = CallingConv::PRESERVE_MOST);
            }
        }
    }
}

struct Plan {
    /// The calls with their callees, sorted.
    calls: Vec<(InstId, GlobalId)>,
    /// How many registers the function pushes afterwards.
    saved: usize,
    may_unwind: bool,
}

fn plan(
    f: Func<'_>,
    costs: &Costs,
    call_count: usize,
    is_forwardable: impl Fn(GlobalId) -> bool,
) -> Option<Plan> {
    // Another module could force its inlining, at link time.
    let may_forbid_inlining =
        LazyCell::new(|| f.global().linkage.is_local() && stays_out_of_line(f, call_count));
    let cold_callee = |inst| {
        let call = f.call(inst).filter(|_| costs.frequencies.of(f.block_of(inst)) < COLD)?;
        let callee = call.direct_callee()?;
        let is_plain =
            call.site.kind != CallKind::Invoke && !call.has_bundles() && !may_be_sibling_call(f, inst);
        let is_safe = || !call.may_unwind() || *may_forbid_inlining;
        (is_plain && call.has(Attr::Cold) && is_safe() && is_forwardable(callee)).then_some((inst, callee))
    };
    let calls: Vec<_> = costs
        .pressure
        .calls
        .iter()
        .filter(|call| call.live_across > 0)
        .filter_map(|call| cold_callee(call.inst))
        .collect();
    let changes = |inst| calls.binary_search_by_key(&inst, |call| call.0).is_ok();
    let saved = costs.pressure.saved(|inst| !changes(inst));
    // A call across which more is live than the callee-saved registers hold makes its whole loop keep values on the stack.
    let relieves_loop = costs
        .pressure
        .calls
        .iter()
        .any(|it| it.is_in_loop && it.live_across == CALLEE_SAVED && changes(it.inst));
    let may_unwind = calls.iter().any(|&(call, _)| f.may_unwind(call));
    ((saved < costs.saved || relieves_loop) && !f.attrs().has(Attr::Cold)).then_some(Plan {
        calls,
        saved,
        may_unwind,
    })
}

fn can_forward_to(callee: Func<'_>) -> bool {
    // Like a copy, a thunk is wrong for a callee that asks for its return address or is not sure to be in this module.
    is_clonable(callee)
        && !callee.attrs().has(Attr::AlwaysInline)
        && has_plain_signature(callee)
        && callee.args().len() <= REGISTER_ARGUMENTS
        && has_plain_frame(callee)
        && !callee.attrs().has(Attr::Convergent)
}

fn add_thunk(module: &mut Module, callee: GlobalId) -> GlobalId {
    let thunk = add_function_like(module, callee, ".preserving");
    let cx = module.context_mut();
    let Some(header) = cx.function(callee).cloned() else { return thunk };
    // What the callee promises holds of the thunk too. How its body is to be compiled does not matter here.
    let is_kept = |attribute: &Attribute| match attribute {
        Attribute::Flag(flag) => {
            matches!(
                flag,
                Attr::NoUnwind
                    | Attr::NoFree
                    | Attr::NoSync
                    | Attr::WillReturn
                    | Attr::NoRedZone
                    | Attr::NoImplicitFloat
                    | Attr::NullPointerIsValid
            )
        }
        Attribute::Memory(_) | Attribute::UwTable(_) | Attribute::String(..) => true,
        _ => false,
    };
    let attrs = cx.edit_attrs(header.attrs, AttrPosition::Function, |attrs| {
        *attrs = attrs
            .iter()
            .filter(is_kept)
            .chain([Attr::Cold.into(), Attr::NoInline.into()])
            .collect::<AttrSet>();
    });
    if let Some(own) = cx.global_mut(thunk).as_function_mut() {
        (own.calling_conv, own.attrs, own.personality) = (CallingConv::PRESERVE_MOST, attrs, None);
    }
    let mut body = Body::new(cx, thunk);
    // Inlined here, the callee would lose its debug info, of which the thunk has none.
    add_forwarding_block(cx, &mut body, callee, CallKind::Plain, &[Attr::NoInline]);
    module.set_body(body);
    thunk
}
