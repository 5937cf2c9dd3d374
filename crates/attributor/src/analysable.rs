//! Which bodies the attributor may draw facts from.

use llume_ir::{Attr, AttrPosition, Context, Func, GlobalId, Module, Table, Value};

/// Whether a function's body is the one that runs, and means what it says.
pub(crate) fn is_analysable(cx: &Context, function: GlobalId) -> bool {
    cx.function(function).is_some()
        && cx.has_exact_definition(function)
        && cx.may_optimize(function)
        && !cx.function_attrs(function, AttrPosition::Function).has(Attr::PresplitCoroutine)
}

/// For each global, whether attributes are deduced from its body. A failing `llvm.experimental.guard` returns any
/// value, which propagation models and deduction does not.
pub(crate) fn deducible_functions(module: &Module) -> Table<GlobalId, bool> {
    let cx = module.context();
    let guard = cx.find_global("llvm.experimental.guard").map(Value::from);
    let is_guarded =
        |f: Func| guard.is_some() && f.all_insts().any(|inst| f.operands(inst).first() == guard.as_ref());
    let is_deducible = |id| is_analysable(cx, id) && !module.func(id).is_some_and(is_guarded);
    (0..cx.global_capacity()).map(GlobalId::new).map(is_deducible).collect()
}
