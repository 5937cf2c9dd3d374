//! Tells recursion that is in the program from recursion that a call through a pointer only makes possible.

use llume_flow::{CallGraph, GlobalUses};
use llume_ir::{GlobalId, MdKind, Module, Place, Step};
use rustc_hash::FxHashMap;

use crate::reasons::{MAY_BE_REENTERED, UNKNOWN_CALLEE};

/// For each function that is on no cycle of direct calls, an indirect call in it or in what it calls.
pub(crate) struct Reentries(FxHashMap<GlobalId, Place>);

impl Reentries {
    pub(crate) fn new(module: &Module) -> Self {
        let uses = GlobalUses::new(module);
        let graph = CallGraph::from_uses(&uses, []);
        let own_call = |function| {
            let func = module.func(function)?;
            let calls = uses.of_body(function)?.indirect_calls().iter();
            calls
                .min_by_key(|&&call| func.metadata(call, MdKind::CALLEES).is_some())
                .map(|&call| func.place(call))
        };
        let mut calls: FxHashMap<GlobalId, Place> = FxHashMap::default();
        for scc in graph.sccs() {
            let mut callees = scc.clone().flat_map(|function| graph.callees(function));
            let call =
                scc.clone().find_map(own_call).or_else(|| callees.find_map(|it| calls.get(it).copied()));
            calls.extend(scc.filter_map(|function| Some((function, call?))));
        }
        for func in module.funcs().filter(|func| graph.is_recursive(func.id())) {
            calls.remove(&func.id());
        }
        Self(calls)
    }

    /// The steps that replace the claim that the function at `place` may call itself, unless it really does.
    pub(crate) fn explain(&self, place: Place) -> Option<Vec<Step>> {
        let &call = self.0.get(&place.global()?)?;
        Some(vec![Step::new(place, &MAY_BE_REENTERED), Step::new(call, &UNKNOWN_CALLEE)])
    }
}
