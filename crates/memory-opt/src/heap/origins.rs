//! Finds all that a freed pointer may be, by going back from the free.

use llume_flow::Site;
use llume_ir::{Func, GlobalId, Indices, InstId, Module, Value, ValueKind, View};
use llume_memory_builtins::Builtins;
use rustc_hash::FxHashSet;

use crate::callers::Callers;

/// The most values that are looked at for one pointer.
const MOST_STEPS: usize = 128;

/// A value that the pointer may come from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Source {
    function: GlobalId,
    value: Value,
    /// The field of the value that is the pointer, unless the value itself is.
    field: Option<Indices>,
    /// The call whose result led into the function, and so the only one whose arguments matter.
    call: Option<Site>,
}

/// The allocations whose results `pointer` may be, if it can be nothing else but null or undefined. The search goes
/// through phis, selects, fields of aggregates, parameters of functions whose calls are all known, and results.
pub(super) fn allocations_of(
    module: &Module,
    builtins: &Builtins,
    callers: &Callers,
    function: GlobalId,
    pointer: Value,
) -> Option<Vec<Site>> {
    let (mut allocations, mut seen, mut steps) = (Vec::new(), FxHashSet::default(), 0..MOST_STEPS);
    // A list is cut short only where it is too long for the steps anyway.
    let mut pending = vec![Source { function, value: pointer, field: None, call: None }];
    while let Some(source) = pending.pop() {
        steps.next()?;
        if !seen.insert(source) {
            continue;
        }
        let Source { function, value, field, .. } = source;
        let f = module.func(function)?;
        let inst = match value.kind() {
            ValueKind::Inst(inst) => inst,
            ValueKind::Arg(arg) if !f.arg_attrs(arg).passes_copy() => {
                let calls =
                    if source.call.is_some() { source.call.as_slice() } else { callers.of(function)? };
                for &(caller, call) in calls.iter().take(MOST_STEPS + 1) {
                    let value = module.func(caller)?.call(call)?.args[arg.index()];
                    pending.push(Source { function: caller, value, field, call: None });
                }
                continue;
            }
            _ if f.cx.is_undef_or_poison(value) || f.cx.is_zero(value) => continue,
            _ => return None,
        };
        let local = |value| Source { value, ..source };
        match f.view(inst) {
            View::Phi { incoming } => pending.extend(incoming.values().take(MOST_STEPS + 1).map(local)),
            View::Select { if_true, if_false, .. } => pending.extend([if_true, if_false].map(local)),
            View::ExtractValue { aggregate, indices } if field.is_none() => {
                pending.push(Source { field: Some(indices), ..local(aggregate) });
            }
            View::InsertValue { element, indices, .. } if field == Some(indices) => {
                pending.push(Source { field: None, ..local(element) });
            }
            View::InsertValue { aggregate, element, .. } if !f.cx.is_aggregate(f.type_of(element)) => {
                pending.push(local(aggregate));
            }
            View::Call(_) if builtins.allocation(f, inst).is_some() => allocations.push((function, inst)),
            View::Call(_) => {
                let callee = exact_callee(module, f, inst)?;
                for block in callee.blocks() {
                    steps.next()?;
                    if let View::Ret { value } = callee.view(callee.terminator(block)?) {
                        pending.push(Source {
                            function: callee.id(),
                            value: value?,
                            field,
                            call: Some((function, inst)),
                        });
                    }
                }
            }
            _ => return None,
        }
    }
    Some(allocations)
}

fn exact_callee<'a>(module: &'a Module, f: Func<'_>, call: InstId) -> Option<Func<'a>> {
    let callee = f.call(call)?.direct_callee()?;
    module.func(callee).filter(|_| f.cx.has_exact_definition(callee) && f.cx.may_optimize(callee))
}
