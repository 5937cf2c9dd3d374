//! The functions all of whose calls are known.

use llume_flow::{CallGraph, GlobalUses};
use llume_ir::{GlobalId, InstId, Module, Table};

/// A call by name: the function that it is in, and the instruction.
pub(crate) type Site = (GlobalId, InstId);

/// The calls of each internal function that is used for nothing but being called.
pub(crate) struct Callers {
    sites: Table<GlobalId, Option<Vec<Site>>>,
    uses: GlobalUses,
}

impl Callers {
    pub(crate) fn new(module: &Module) -> Self {
        let uses = GlobalUses::new(module);
        let mut sites = Table::filled(module.context().global_capacity(), None);
        for f in module.funcs().filter(|f| !uses.is_exposed(f.id()) && !f.has_addressed_blocks()) {
            sites[f.id()] = Some(Vec::new());
        }
        for (caller, body) in uses.bodies() {
            for &(callee, inst) in body.calls() {
                sites[callee].iter_mut().for_each(|sites| sites.push((caller, inst)));
            }
        }
        Self { sites, uses }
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
        self.sites.get(function)?.as_deref()
    }
}
