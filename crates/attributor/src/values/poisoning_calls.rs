//! Finds the calls that may make poison of a well-defined result.
//!
//! ```llvm
//! %r = call range(i32 0, 8) i32 @hundred()   ; poison, which does no harm while it is unused
//! ```
//!
//! LLVM takes a callee's `noundef` to hold of the call's own result. On `@hundred` it would make this call undefined.

use llume_flow::GlobalUses;
use llume_ir::{AttrPosition, Call, Func, GlobalId, InstId, Module, Place, Table, TypeId};
use llume_value_tracking::poison::has_poison_flag_or_metadata;
use rustc_hash::FxHashMap;

/// For each function, such a call that may run it. One through a pointer may run any exposed function of its signature.
pub(crate) fn poisoning_calls(module: &Module, uses: &GlobalUses) -> Table<GlobalId, Option<Place>> {
    let cx = module.context();
    let in_bodies = module.map_funcs(|func| {
        let all = uses.of_body(func.id()).into_iter().flat_map(|body| body.all_calls());
        let with_results = all.filter(|&inst| func.ty(inst) != TypeId::VOID);
        let poisoning =
            |inst| Some((func.place(inst), func.call(inst).filter(|it| may_poison(func, inst, it))?));
        Vec::from_iter(with_results.filter_map(poisoning))
    });
    let mut of_functions = Table::filled(cx.global_capacity(), None);
    let mut of_signatures = FxHashMap::default();
    for (place, call) in in_bodies.into_iter().flatten().flatten() {
        match call.callee.as_global().filter(|&callee| cx.function(callee).is_some()) {
            Some(callee) => of_functions[callee].get_or_insert(place),
            None => of_signatures.entry(call.site.signature).or_insert(place),
        };
    }
    for func in module.funcs().filter(|func| !of_signatures.is_empty() && uses.is_exposed(func.id())) {
        let through_pointer = of_signatures.get(&func.global().value_type).copied();
        of_functions[func.id()] = of_functions[func.id()].or(through_pointer);
    }
    of_functions
}

/// Whether a call promises more of its result than its callee does, and poison there is not undefined already.
fn may_poison(func: Func, inst: InstId, call: &Call) -> bool {
    let (own, callee) = (call.own_attrs(AttrPosition::Result), || call.callee_attrs(AttrPosition::Result));
    let promises_more = has_poison_flag_or_metadata(func, inst) || own.can_make_poison() && own != callee();
    promises_more && !call.result().forbids_undef()
}
