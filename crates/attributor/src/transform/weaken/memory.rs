//! The functions whose `memory` LLVM may make false.
//!
//! Inlining and load forwarding bring compares to light that no walk can see yet. So it is enough that a parameter's address
//! is captured, and that the function or a callee may have the address of a writable global. A pointer that callers pass
//! needs no care: LLVM's IPSCCP widens `memory` itself when it puts a global in such a parameter's place.

use llume_flow::reachable;
use llume_ir::{GlobalId, MemoryEffects, MemoryKind};
use rustc_hash::FxHashSet;

use super::calls::Calls;
use super::{Targets, captured_params};

/// What may be done to the arguments' memory may also be done to globals.
pub(super) fn widened(memory: MemoryEffects) -> MemoryEffects {
    memory | MemoryEffects::only(MemoryKind::Other, memory.get(MemoryKind::Argument))
}

/// One captured parameter of each function whose `memory` must be widened.
pub(super) fn maybe_compared(calls: &Calls) -> Targets {
    let narrow = calls.module.funcs().filter(|f| widened(f.attrs().memory()) != f.attrs().memory());
    let candidates: Vec<_> = narrow.filter_map(|f| Some((f, captured_params(f).next()?))).collect();
    let (mut found, mut signatures) = (Targets::default(), FxHashSet::default());
    if candidates.is_empty() {
        return found;
    }
    // LLVM may find the callee of a call through a pointer, and inline that too.
    let holders = calls
        .uses
        .bodies()
        .filter(|(_, body)| body.may_have_writable_address() || !body.indirect_calls().is_empty());
    let callers = |callee| calls.direct(callee).iter().map(|&(caller, _)| caller);
    let with_address: FxHashSet<GlobalId> =
        reachable(holders.map(|(function, _)| function), callers).collect();
    for (f, arg) in candidates.into_iter().filter(|(f, _)| with_address.contains(&f.id())) {
        found.params.push((f.id(), arg));
        found.arguments.extend(calls.all(f, &mut signatures).map(|site| (site, arg.index())));
    }
    found
}
