//! Which functions call which by name.

use llume_ir::{Func, GlobalId, Module, Table};

use crate::Sccs;

#[derive(Clone, Debug, Default)]
struct Calls {
    callees: Box<[GlobalId]>,
    indirect: bool,
}

/// The direct calls of a module. Calls through pointers, and calls that code outside the module makes, are no
/// edges: see [`CallGraph::has_indirect_calls`].
#[derive(Clone, Debug)]
pub struct CallGraph {
    calls: Table<GlobalId, Option<Calls>>,
    sccs: Sccs,
}

fn calls_of(func: Func<'_>) -> Calls {
    let (mut callees, mut indirect) = (Vec::new(), false);
    for call in func.all_insts().filter_map(|inst| func.call(inst)) {
        match call.callee.as_global().filter(|&callee| func.cx.function(callee).is_some()) {
            Some(callee) => callees.push(callee),
            None => indirect |= call.inline_asm().is_none(),
        }
    }
    callees.sort_unstable();
    callees.dedup();
    Calls { callees: callees.into(), indirect }
}

impl CallGraph {
    /// Reads the calls of every body.
    pub fn new(module: &Module) -> Self {
        let calls = module.map_funcs(calls_of);
        let callees = |node: u32| calls[GlobalId::new(node as usize)].iter().flat_map(|calls| &calls.callees);
        let sccs = Sccs::new(calls.len(), |node| callees(node).map(|callee| callee.index() as u32));
        Self { calls, sccs }
    }

    /// The functions, defined or only declared, that `function` calls by name: each once, in module order.
    pub fn callees(&self, function: GlobalId) -> &[GlobalId] {
        self.calls[function].as_ref().map_or(&[], |calls| &calls.callees)
    }

    /// Whether `function` calls anything that is neither a function's name nor inline assembly.
    pub fn has_indirect_calls(&self, function: GlobalId) -> bool {
        self.calls[function].as_ref().is_some_and(|calls| calls.indirect)
    }

    /// Whether a chain of direct calls leads from `function` back to it.
    pub fn is_recursive(&self, function: GlobalId) -> bool {
        self.sccs.is_on_cycle(function.index() as u32)
    }

    /// The defined functions in groups that call each other, callees before their callers.
    pub fn sccs(&self) -> impl DoubleEndedIterator<Item = impl Iterator<Item = GlobalId> + Clone> {
        let id = |&node: &u32| GlobalId::new(node as usize);
        let defined = self.sccs.iter().filter(move |members| self.calls[id(&members[0])].is_some());
        defined.map(move |members| members.iter().map(id))
    }
}
