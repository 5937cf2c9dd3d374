//! What each function may read and modify, through all that it calls.
//!
//! This is the classic interprocedural mod/ref analysis: a function's sets are its own and those of its callees,
//! joined bottom up over the SCCs of the call graph. The client says what the objects are, so that one analysis
//! serves for private globals here and for the attributor's tracked objects.

use std::ops::BitOrAssign;

use llume_flow::{CallGraph, CallGraphNode};
use llume_ir::ModRef;

/// A set of numbered objects. Several objects share each of its 128 bits, so it may hold too many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ObjectSet(u128);

impl ObjectSet {
    /// Every object.
    pub const ALL: Self = Self(u128::MAX);

    /// The object with this number.
    pub fn of(object: usize) -> Self {
        Self(1 << (object % u128::BITS as usize))
    }

    /// Whether the two sets may have an object in common.
    pub fn may_intersect(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it holds no object.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOrAssign for ObjectSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The objects that some code may read, and those that it may modify.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ModRefSets {
    /// What it may read.
    pub read: ObjectSet,
    /// What it may modify.
    pub written: ObjectSet,
}

impl ModRefSets {
    /// Notes an access to any of `objects`.
    pub fn add(&mut self, objects: ObjectSet, access: ModRef) {
        self.read |= if access.reads() { objects } else { ObjectSet::default() };
        self.written |= if access.writes() { objects } else { ObjectSet::default() };
    }

    /// What may be done to any of `objects`.
    pub fn access_to(self, objects: ObjectSet) -> ModRef {
        let mut access = ModRef::NONE;
        access.set(ModRef::READ, self.read.may_intersect(objects));
        access.set(ModRef::WRITE, self.written.may_intersect(objects));
        access
    }
}

impl BitOrAssign for ModRefSets {
    fn bitor_assign(&mut self, other: Self) {
        self.read |= other.read;
        self.written |= other.written;
    }
}

/// The [`ModRefSets`] of every node of a call graph, with those of all that it calls.
#[derive(Clone, Debug, Default)]
pub struct ModRefSummary {
    of_functions: Vec<ModRefSets>,
    of_external: ModRefSets,
}

impl ModRefSummary {
    /// Joins what each node does by itself, as `own` gives it, along the edges of `graph`.
    pub fn new(graph: &CallGraph, own: impl Fn(CallGraphNode) -> ModRefSets) -> Self {
        let of_functions = vec![ModRefSets::default(); graph.global_capacity()];
        let mut summary = Self { of_functions, of_external: ModRefSets::default() };
        for scc in graph.node_sccs() {
            let mut all = ModRefSets::default();
            for member in scc.clone() {
                all |= own(member);
                graph.successors(member).for_each(|callee| all |= summary.of(callee));
            }
            scc.for_each(|member| match member {
                CallGraphNode::Function(function) => summary.of_functions[function.index()] = all,
                CallGraphNode::External => summary.of_external = all,
            });
        }
        summary
    }

    /// What a call of a node may do. A function that was added later may do anything.
    pub fn of(&self, node: CallGraphNode) -> ModRefSets {
        const ANYTHING: ModRefSets = ModRefSets { read: ObjectSet::ALL, written: ObjectSet::ALL };
        match node {
            CallGraphNode::Function(function) => {
                self.of_functions.get(function.index()).copied().unwrap_or(ANYTHING)
            }
            CallGraphNode::External => self.of_external,
        }
    }
}
