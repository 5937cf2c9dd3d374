//! What propagation has found, as the transformations ask for it.

use llume_alias_analysis::{ModRefSets, ModRefSummary, ObjectSet};
use llume_flow::{CallGraph, CallGraphNode};
use llume_ir::{ArgId, BlockId, Func, GlobalId, InstId, ModRef, Module, Table, Value, parallel};

use super::contents::{LocationKind, PointsToGraph};
use super::lattice::{ByteRange, LatticeValue, LocationId};
use super::sccp::{Effects, ExecutableEdges, FunctionState, FunctionStates, ModuleInfo, Sccp};
use crate::Options;

pub(crate) struct Solution {
    functions: FunctionStates,
    memory: PointsToGraph,
    object_sets: Table<LocationId, ObjectSet>,
    mod_ref: ModRefSummary,
    /// The executable calls, where an indirect one may run any function that has unknown callers.
    calls: CallGraph,
}

/// The executable calls. The functions for which `calls_external` holds may call any that has unknown callers.
fn call_graph(functions: &FunctionStates, calls_external: fn(&Effects) -> bool) -> CallGraph {
    let callees = |function| {
        let effects = functions[function].as_deref().map(FunctionState::effects)?;
        let direct = effects.callees.iter().copied().map(CallGraphNode::Function);
        Some(direct.chain(calls_external(effects).then_some(CallGraphNode::External)))
    };
    let entries =
        functions.iter().filter(|(_, state)| state.as_ref().is_some_and(|it| it.has_unknown_callers()));
    CallGraph::from_edges(functions.len(), callees, entries.map(|(function, _)| function))
}

impl Solution {
    /// Solves a whole module. It reuses the buffers of an outdated solution.
    pub(crate) fn new(module: &Module, info: &ModuleInfo, options: &Options, outdated: Option<Self>) -> Self {
        let (functions, memory) =
            Sccp::solve(module, info, options, outdated.map(|it| (it.functions, it.memory)));
        let ((object_sets, calls), with_callbacks) = parallel::join(
            || (memory.object_sets(), call_graph(&functions, |effects| effects.calls_indirectly)),
            || call_graph(&functions, |effects| effects.runs_unknown_code),
        );
        let mod_ref = ModRefSummary::new(&with_callbacks, |node| {
            let mut own = ModRefSets::default();
            if let CallGraphNode::Function(function) = node
                && let Some(state) = &functions[function]
            {
                state
                    .effects()
                    .written
                    .iter()
                    .for_each(|location| own.add(object_sets[location], ModRef::WRITE));
            }
            own
        });
        Self { functions, memory, object_sets, mod_ref, calls }
    }

    fn function(&self, function: GlobalId) -> Option<&FunctionState> {
        self.functions.get(function)?.as_deref()
    }

    /// The abstract locations, and what is known of each.
    pub(crate) fn points_to(&self) -> &PointsToGraph {
        &self.memory
    }

    /// Whether a function can be called at all.
    pub(crate) fn is_executable(&self, function: GlobalId) -> bool {
        self.function(function).is_some()
    }

    pub(crate) fn reaches(&self, function: GlobalId, inst: InstId) -> bool {
        self.function(function).is_some_and(|state| state.is_reached(inst))
    }

    pub(crate) fn edges_from(&self, function: GlobalId, block: BlockId) -> ExecutableEdges {
        self.function(function).map_or(ExecutableEdges::All, |state| state.edges_from(block))
    }

    /// The lattice value of any value. One that was made after solving is overdefined.
    #[inline(always)]
    pub(crate) fn value(&self, f: Func, value: Value) -> LatticeValue {
        match f.local_index(value) {
            Some(index) => self
                .function(f.id())
                .map_or(LatticeValue::Overdefined, |it| self.memory.current(it.value(index))),
            None => self.memory.value_of_constant(f.cx, value),
        }
    }

    /// Whether a function's own instructions read or write any location that has not escaped.
    pub(crate) fn accesses_tracked_memory(&self, function: GlobalId) -> bool {
        self.function(function)
            .is_some_and(|state| state.effects().accessed.iter().any(|it| self.memory.is_tracked(it)))
    }

    /// The object that an instruction makes, whether it escapes or not.
    pub(crate) fn object_of(&self, f: Func, inst: InstId) -> Option<LocationId> {
        let location = self.function(f.id())?.value_of(f, inst).pointer()?.location;
        [LocationKind::Stack(inst), LocationKind::Heap(inst)]
            .contains(&self.memory.kind(location))
            .then_some(location)
    }

    /// What a followed callee may read and write through a parameter, as offsets from it. `None` if that is not
    /// known, as for a parameter that no tracked pointer reached.
    pub(crate) fn accesses_through(
        &self,
        callee: GlobalId,
        param: ArgId,
    ) -> Option<(impl Iterator<Item = ByteRange>, impl Iterator<Item = ByteRange>)> {
        let set = self.memory.current(self.function(callee)?.value(param.index())).pointer()?.location;
        self.memory
            .kind(set)
            .is_set()
            .then(|| (self.memory.read_ranges(set), self.memory.written_ranges(set)))
    }

    /// The objects that a location may be, of those that are global or whose address flows somewhere.
    pub(crate) fn objects_of(&self, location: LocationId) -> ObjectSet {
        self.object_sets[location]
    }

    /// The objects that a call may write.
    pub(crate) fn written_by(&self, callee: CallGraphNode) -> ObjectSet {
        self.mod_ref.of(callee).written
    }

    /// Whether calls in the module can lead from a function back to it.
    pub(crate) fn is_recursive(&self, function: GlobalId) -> bool {
        self.calls.is_recursive(function)
    }
}
