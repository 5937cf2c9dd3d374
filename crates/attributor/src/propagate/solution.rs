//! What propagation has found, as the transformations ask for it.

use llume_alias_analysis::{ModRefSets, ModRefSummary, ObjectSet};
use llume_flow::{CallGraph, CallGraphNode};
use llume_ir::{BlockId, Func, GlobalId, Id, InstId, ModRef, Module, Place, Table, TypeId, Value, parallel};

use super::contents::{LocationKind, PointsToGraph};
use super::lattice::{LatticeValue, LocationId};
use super::module_info::ModuleInfo;
use super::sccp::{Effects, ExecutableEdges, Exits, FunctionState, FunctionStates, Sccp, Scope, SingleBody};
use super::summary::FunctionSummary;
use crate::Options;

pub(crate) struct Solution {
    functions: FunctionStates,
    memory: PointsToGraph,
    object_sets: Table<LocationId, ObjectSet>,
    extent: Extent,
}

/// What was solved.
enum Extent {
    /// With the objects that each function may write.
    Module(ModRefSummary),
    /// Whatever its callees could find by themselves has escaped.
    Body,
}

impl Solution {
    pub(crate) fn of_module(module: &Module, info: &ModuleInfo, options: &Options) -> Self {
        let (functions, mut memory) = Sccp::solve(Scope::Module(module), info, options);
        let object_sets = || {
            memory.drop_empty_sets();
            memory.object_sets()
        };
        let with_callbacks = || executable_calls(module, &functions, |effects| effects.runs_unknown_code);
        let (object_sets, with_callbacks) = parallel::join(object_sets, with_callbacks);
        let mod_ref = ModRefSummary::new(&with_callbacks, |node| {
            let mut own = ModRefSets::default();
            if let CallGraphNode::Function(function) = node
                && let Some(state) = functions.get(function)
            {
                state
                    .effects()
                    .written
                    .iter()
                    .for_each(|location| own.add(object_sets[location], ModRef::WRITE));
            }
            own
        });
        Self { functions, memory, object_sets, extent: Extent::Module(mod_ref) }
    }

    pub(crate) fn of_body(body: SingleBody, info: &ModuleInfo, options: &Options) -> Self {
        let (functions, mut memory) = Sccp::solve(Scope::Body(body), info, options);
        memory.drop_empty_sets();
        Self { functions, object_sets: memory.object_sets(), memory, extent: Extent::Body }
    }

    /// Stops counting the reads of the instructions that edits have deleted. Gives the functions that may now have
    /// a write that nobody reads.
    pub(crate) fn forget_deleted_reads(&mut self, module: &Module) -> Vec<GlobalId> {
        let remains = |place| match place {
            Place::Inst(function, inst) => module.body(function).is_some_and(|body| body.contains(inst)),
            _ => true,
        };
        // An edit adds a read only of the source of a copy, for one that the solver saw go through the copy. So whatever
        // was read of those sources stays read.
        let has_new_read = |&(function, state): &(GlobalId, &FunctionState)| {
            module.func(function).is_some_and(|f| {
                let mut new = (state.inst_capacity()..f.inst_capacity()).map(InstId::new);
                new.any(|inst| f.contains(inst) && f.mod_ref(inst).reads())
            })
        };
        let still_read =
            self.functions.iter().filter(has_new_read).flat_map(|(_, it)| it.effects().copied.iter());
        let less_read = self.memory.forget_readers(remains, still_read);
        let may_write_there =
            |state: &FunctionState| state.effects().accessed.iter().any(|it| less_read.contains(&it));
        let writers =
            self.functions.iter().filter(|&(id, state)| module.body(id).is_some() && may_write_there(state));
        writers.map(|(function, _)| function).collect()
    }

    /// Whether this is of the whole module. A solve of a single body may track objects that escaped in the solve of
    /// the module.
    pub(crate) fn is_of_module(&self) -> bool {
        matches!(self.extent, Extent::Module(_))
    }

    /// How a function can be left, if it can be called.
    pub(crate) fn exits(&self, function: GlobalId) -> Option<Exits> {
        self.function(function).map(FunctionState::exits)
    }

    /// The summary of a function, if it can be called.
    pub(crate) fn summarize(&self, f: Func) -> Option<FunctionSummary> {
        Some(FunctionSummary::new(f, self.function(f.id())?, &self.memory))
    }

    /// The executable calls of the module that was solved. An indirect one may run any function that has unknown callers.
    pub(crate) fn call_graph(&self, module: &Module) -> CallGraph {
        executable_calls(module, &self.functions, |effects| effects.calls_indirectly)
    }

    #[inline]
    fn function(&self, function: GlobalId) -> Option<&FunctionState> {
        self.functions.get(function)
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

    /// The arguments, and the results of the executable instructions, that were not found to be overdefined.
    pub(crate) fn known_values(&self, f: Func) -> Vec<Value> {
        let Some(state) = self.function(f.id()) else { return Vec::new() };
        let is_known =
            |value| !matches!(self.memory.current(state.value_of(f, value)), LatticeValue::Overdefined);
        // Enough for most bodies.
        let mut known = Vec::with_capacity(f.inst_capacity() / 4);
        known.extend(f.args().map(Value::from).filter(|&arg| is_known(arg)));
        for inst in (0..state.inst_capacity()).map(InstId::new) {
            if f.ty(inst) != TypeId::VOID
                && is_known(inst.into())
                && state.is_reached(inst)
                && f.contains(inst)
            {
                known.push(inst.into());
            }
        }
        known
    }

    /// Whether a function's own instructions read or write any location that has not escaped.
    pub(crate) fn accesses_tracked_memory(&self, function: GlobalId) -> bool {
        self.function(function)
            .is_some_and(|state| state.effects().accessed.iter().any(|it| self.memory.is_tracked(it)))
    }

    /// Whether a function has a variable index into a tracked object.
    pub(crate) fn has_index_ranges(&self, function: GlobalId) -> bool {
        self.function(function).is_some_and(|state| state.effects().has_index_ranges)
    }

    /// The executable calls of a function that give a new object, by their ids.
    pub(crate) fn allocations(&self, function: GlobalId) -> Vec<InstId> {
        let mut calls =
            self.function(function).map(|state| state.effects().allocations.clone()).unwrap_or_default();
        calls.sort_unstable();
        calls
    }

    /// The object that an instruction makes, whether it escapes or not.
    pub(crate) fn object_of(&self, f: Func, inst: InstId) -> Option<LocationId> {
        let location = self.function(f.id())?.value_of(f, inst).pointer()?.location;
        [LocationKind::Stack(inst), LocationKind::Heap(inst)]
            .contains(&self.memory.kind(location))
            .then_some(location)
    }

    /// The objects that a location may be, of those that are global or whose address flows somewhere.
    pub(crate) fn objects_of(&self, location: LocationId) -> ObjectSet {
        self.object_sets[location]
    }

    /// The objects that a call may write.
    pub(crate) fn written_by(&self, callee: CallGraphNode) -> ObjectSet {
        match &self.extent {
            Extent::Module(mod_ref) => mod_ref.of(callee).written,
            Extent::Body => ObjectSet::default(),
        }
    }
}

/// The functions for which `calls_external` holds may call any that has unknown callers.
fn executable_calls(
    module: &Module,
    functions: &FunctionStates,
    calls_external: fn(&Effects) -> bool,
) -> CallGraph {
    let callees = |function| {
        let effects = functions.get(function)?.effects();
        let direct = effects.callees.iter().copied().map(CallGraphNode::Function);
        Some(direct.chain(calls_external(effects).then_some(CallGraphNode::External)))
    };
    let entries = functions.iter().filter(|(_, state)| state.has_unknown_callers());
    CallGraph::from_edges(module.context().global_capacity(), callees, entries.map(|(function, _)| function))
}
