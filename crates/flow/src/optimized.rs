//! Whether LLVM's optimizer has run on a module. Only its traces tell, so each test picks those by which it errs in the way
//! that its clients can afford.

use llume_ir::{Attr, AttrPosition, Call, CallKind, CallingConv, Func, Module, UnnamedAddr};

/// The best guess. Front ends never say `local_unnamed_addr`, and LLVM's pipelines add it almost everywhere.
pub fn seems_optimized(module: &Module) -> bool {
    module.context().globals().any(|(_, global)| global.unnamed_addr == Some(UnnamedAddr::InModule))
}

/// Whether there is any trace of an optimizer, even one that some front ends leave too.
pub fn may_be_optimized(module: &Module) -> bool {
    seems_optimized(module)
        || module.funcs().any(|f| f.attrs().has(Attr::NoRecurse))
        || has_fastcc(module)
        || module.map_funcs(|f| f.calls().any(|(_, call)| is_tail(call))).values().contains(&Some(true))
}

/// Whether late passes have left their traces, so that the module's calls are near their final form.
///
/// A call that is `alwaysinline` itself is still to be inlined, even if its callee is `noinline`.
pub fn is_surely_optimized(module: &Module) -> bool {
    // Whether a body has a tail call, or `None` if it has a call to inline.
    let scan = |f: Func| {
        f.calls().try_fold(false, |has_tail, (_, call)| {
            let is_to_be_inlined = call.own_attrs(AttrPosition::Function).has(Attr::AlwaysInline);
            (!is_to_be_inlined).then_some(has_tail || is_tail(call))
        })
    };
    let bodies = || module.map_funcs(scan).into_iter().flatten().collect::<Option<Vec<bool>>>();
    has_fastcc(module) && bodies().is_some_and(|has_tail| has_tail.contains(&true))
}

/// The trace of `globalopt`.
fn has_fastcc(module: &Module) -> bool {
    let mut functions = module.context().globals().filter_map(|(_, global)| global.as_function());
    functions.any(|function| function.calling_conv == CallingConv::FAST)
}

/// The trace of `tailcallelim`.
fn is_tail(call: Call) -> bool {
    call.site.kind == CallKind::Tail
}
