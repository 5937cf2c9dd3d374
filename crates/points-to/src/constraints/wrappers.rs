//! Allocation wrappers: small functions that allocate and return a pointer, such as `xmalloc` or `new_node`.
//!
//! Each call of one gets its own copy of the wrapper's constraints, and so its own objects. That is sound for
//! any function, so nothing has to be proved of a wrapper: the choice is only about precision and cost.

use llume_flow::CallGraph;
use llume_ir::{Func, GlobalId, Module, Table};
use llume_memory_builtins::Builtins;

/// The most instructions of a wrapper, with those of the wrappers that it calls.
const MOST_INSTRUCTIONS: usize = 200;
/// The copies may have as many instructions as the module, or this many if that is more.
const LEAST_ALLOWANCE: usize = 20_000;

pub(super) struct Wrappers {
    /// The number of instructions that a copy of each wrapper takes.
    sizes: Table<GlobalId, Option<usize>>,
    allowance: usize,
}

/// What a function that is small and returns a pointer calls.
struct Candidate {
    allocates: bool,
    callees: Vec<GlobalId>,
}

impl Candidate {
    fn of(func: Func, builtins: &Builtins) -> Option<Self> {
        let is_small = func.all_insts().nth(MOST_INSTRUCTIONS).is_none();
        (func.cx.is_ptr(func.result_type()) && is_small).then(|| Self {
            allocates: func.all_insts().any(|inst| {
                builtins.allocation(func, inst).is_some() || builtins.stored_allocation(func, inst).is_some()
            }),
            callees: func.all_insts().filter_map(|inst| func.call(inst)?.callee.as_global()).collect(),
        })
    }
}

impl Wrappers {
    pub(super) fn find(module: &Module, builtins: &Builtins) -> Self {
        let candidates = module.map_funcs(|func| Candidate::of(func, builtins));
        let graph = CallGraph::new(module);
        let mut sizes = Table::filled(candidates.len(), None);
        for function in graph.sccs().flatten().filter(|&function| !graph.is_recursive(function)) {
            let (Some(Some(candidate)), Some(func)) = (&candidates[function], module.func(function)) else {
                continue;
            };
            let inner: usize = candidate.callees.iter().filter_map(|&callee| sizes[callee]).sum();
            let size = func.all_insts().count() + inner;
            sizes[function] =
                ((candidate.allocates || inner > 0) && size <= MOST_INSTRUCTIONS).then_some(size);
        }
        let allowance = module.funcs().map(|func| func.inst_capacity()).sum::<usize>().max(LEAST_ALLOWANCE);
        Self { sizes, allowance }
    }

    pub(super) fn is_wrapper(&self, function: GlobalId) -> bool {
        self.sizes[function].is_some()
    }

    /// Pays for a copy of `function` and of the wrappers inside it, if it is a wrapper and the allowance lasts.
    pub(super) fn try_copy(&mut self, function: GlobalId) -> bool {
        let left = self.sizes[function].and_then(|size| self.allowance.checked_sub(size));
        left.map(|left| self.allowance = left).is_some()
    }
}
