//! The pass `deadargelim`, which takes unused parameters and results out of internal functions.
//!
//! ```text
//! define internal i32 @log(ptr %text, i32 %unused)    =>    define internal void @log(ptr %text)
//! ```

use llume_flow::CallGraph;
use llume_ir::{Attr, Func, InstId, Module, Place, Report, TypeId};
use llume_memory_builtins::Builtins;
use rustc_hash::FxHashMap;

use super::signature::{Change, calls_if_changeable, update_remarks};
use crate::actions::{DEAD_PARAMETER, DEAD_RESULT};
use crate::callers::Callers;

/// The pass `deadargelim`: removes the parameters that an internal function does not use, and a result that none of
/// its callers uses. Callees go first, so a parameter that is only handed on goes too.
pub fn deadargelim(module: &mut Module, builtins: &Builtins, report: &mut Report) {
    let callers = Callers::new(module);
    let functions: Vec<_> =
        CallGraph::new(module).sccs().flatten().filter(|&it| !builtins.is_known(it)).collect();
    let mut changed = FxHashMap::default();
    for function in functions {
        let Some(f) = module.func(function).filter(|_| callers.of(function).is_some()) else { continue };
        let is_used =
            |&(caller, call): &(_, InstId)| module.body(caller).is_some_and(|body| body.is_used(call));
        let has_dead_result =
            f.result_type() != TypeId::VOID && !callers.of(function).into_iter().flatten().any(is_used);
        let is_needed = |arg| f.is_used(arg) || f.arg_attrs(arg).has(Attr::Returned) && !has_dead_result;
        let kept: Vec<bool> = f.args().map(is_needed).collect();
        if !has_dead_result && !kept.contains(&false) {
            continue;
        }
        let Some(sites) = calls_if_changeable(module, &callers, f) else { continue };
        let change = Change { kept, added: Vec::new(), result: has_dead_result.then_some(TypeId::VOID) };
        change
            .kept
            .iter()
            .filter(|&&kept| !kept)
            .for_each(|_| report.did_at(&DEAD_PARAMETER, Place::Global(function)));
        if has_dead_result && let Some((cx, body)) = module.body_mut(function) {
            report.did_at(&DEAD_RESULT, Place::Global(function));
            let returns: Vec<InstId> = Func::new(cx, body).returns().collect();
            returns.into_iter().for_each(|ret| body.set_operands(ret, &[]));
        }
        for &(caller, call) in sites {
            if let Some((cx, body)) = module.body_mut(caller) {
                if has_dead_result {
                    body.redirect_debug_uses(call.into(), cx.poison(Func::new(cx, body).type_of(call)));
                }
                change.apply_to_call(cx, body, call, &[]);
            }
        }
        change.apply_to_function(module, function);
        changed.insert(function, change.kept);
    }
    update_remarks(report, &changed);
}
