//! Whether LLVM's optimizer has run on a module. Only its traces tell, so each test picks those by which it errs in the way
//! that its clients can afford.

use llume_ir::{Attr, AttrPosition, Call, CallKind, CallingConv, Module, UnnamedAddr};

/// The best guess. Front ends never say `local_unnamed_addr`, and LLVM's pipelines add it almost everywhere.
pub fn seems_optimized(module: &Module) -> bool {
    module.context().globals().any(|(_, global)| global.unnamed_addr == Some(UnnamedAddr::InModule))
}

/// Whether there is any trace of an optimizer, even one that some front ends leave too.
pub fn may_be_optimized(module: &Module) -> bool {
    seems_optimized(module)
        || module.funcs().any(|f| f.attrs().has(Attr::NoRecurse))
        || has_fastcc(module)
        || has_tail_call(module)
}

/// Whether late passes have left their traces, so that the module's calls are near their final form.
///
/// A call that is `alwaysinline` itself is still to be inlined, even if its callee is `noinline`.
pub fn is_surely_optimized(module: &Module) -> bool {
    has_fastcc(module)
        && has_tail_call(module)
        && !has_call(module, |call| call.own_attrs(AttrPosition::Function).has(Attr::AlwaysInline))
}

/// The trace of `globalopt`.
fn has_fastcc(module: &Module) -> bool {
    let mut functions = module.context().globals().filter_map(|(_, global)| global.as_function());
    functions.any(|function| function.calling_conv == CallingConv::FAST)
}

/// The trace of `tailcallelim`.
fn has_tail_call(module: &Module) -> bool {
    has_call(module, |call| call.site.kind == CallKind::Tail)
}

fn has_call(module: &Module, wanted: fn(Call) -> bool) -> bool {
    module.map_funcs(|f| f.calls().any(|(_, call)| wanted(call))).values().contains(&Some(true))
}
