//! The functions all of whose calls are known.

use llume_flow::{CallGraph, CallSites, GlobalUses, Site};
use llume_ir::{GlobalId, Module, Table};

/// The calls of each internal function that is used for nothing but being called.
pub(crate) struct Callers {
    sites: CallSites,
    are_known: Table<GlobalId, bool>,
    uses: GlobalUses,
}

impl Callers {
    pub(crate) fn new(module: &Module) -> Self {
        let uses = GlobalUses::new(module);
        let is_closed =
            |id| !uses.is_exposed(id) && module.body(id).is_some_and(|it| !it.has_addressed_blocks());
        let are_known = (0..module.context().global_capacity()).map(GlobalId::new).map(is_closed).collect();
        Self { sites: CallSites::new(&uses), are_known, uses }
    }

    /// The calls by name, where one through a pointer may run any function that has unknown callers.
    pub(crate) fn call_graph(&self) -> CallGraph {
        let entries = self.uses.bodies().map(|(function, _)| function).filter(|&it| self.of(it).is_none());
        CallGraph::from_uses(&self.uses, entries)
    }

    pub(crate) fn uses(&self) -> &GlobalUses {
        &self.uses
    }

    /// Every call of a function, in the module's order, unless it may have others.
    pub(crate) fn of(&self, function: GlobalId) -> Option<&[Site]> {
        self.are_known.get(function)?.then(|| self.sites.of(function))
    }
}
