//! The callees of calls through pointers.

use std::collections::BTreeMap;
use std::sync::Arc;

use llume_flow::{CallGraph, CallGraphNode, GlobalUses};
use llume_ir::{GlobalId, Module};

use crate::Site;

/// The functions that a call may run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Callees {
    pub(crate) functions: Arc<[GlobalId]>,
    pub(crate) is_closed: bool,
}

impl Callees {
    /// The functions that the call is known to reach, in the module's order.
    pub fn functions(&self) -> &[GlobalId] {
        &self.functions
    }

    /// Whether the call runs one of [`functions`](Self::functions), or else is undefined. A call that is not
    /// closed is *open*: it may also run code outside the module, and any function that has escaped.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub(crate) fn join(&mut self, other: &Self) {
        self.is_closed &= other.is_closed;
        if !Arc::ptr_eq(&self.functions, &other.functions) {
            let mut functions = [self.functions(), other.functions()].concat();
            functions.sort_unstable();
            functions.dedup();
            self.functions = functions.into();
        }
    }
}

/// The callees of every call through a pointer in a module.
///
/// This is the part of [`PointsTo`](crate::PointsTo) that a call graph needs. Alone, it is found faster and
/// keeps little memory.
#[derive(Clone, Debug)]
pub struct CallTargets {
    pub(crate) calls: BTreeMap<Site, Callees>,
    pub(crate) called_from_outside: Vec<GlobalId>,
}

impl CallTargets {
    /// The callees of a call. It is `None` for a call of a function by its own name, for inline assembly and for any other instruction.
    pub fn of(&self, call: Site) -> Option<&Callees> {
        self.calls.get(&call)
    }

    /// Each call through a pointer with its callees, function by function.
    pub fn iter(&self) -> impl Iterator<Item = (Site, &Callees)> {
        self.calls.iter().map(|(&site, callees)| (site, callees))
    }

    /// The call graph of `module`, in which a call through a pointer is an edge to each of its callees. An open call
    /// is also one to the external node, which calls what is [called from outside](Self::called_from_outside).
    pub fn call_graph(&self, module: &Module) -> CallGraph {
        let uses = GlobalUses::new(module);
        let edges = |function| {
            let body = uses.of_body(function)?;
            let mut edges: Vec<_> =
                body.calls().iter().map(|&(callee, _)| CallGraphNode::Function(callee)).collect();
            for &inst in body.indirect_calls() {
                let callees = self.of(Site { function, inst });
                edges.extend(
                    callees.into_iter().flat_map(Callees::functions).copied().map(CallGraphNode::Function),
                );
                edges.extend((!callees.is_some_and(Callees::is_closed)).then_some(CallGraphNode::External));
            }
            Some(edges)
        };
        CallGraph::from_edges(
            module.context().global_capacity(),
            edges,
            self.called_from_outside.iter().copied(),
        )
    }

    /// The defined functions that the loader, a library or unknown code may call, in the module's order.
    pub fn called_from_outside(&self) -> &[GlobalId] {
        &self.called_from_outside
    }
}
