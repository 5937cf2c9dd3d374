//! What attributes see of the module.

mod call;
pub(crate) mod control;
mod interactions;
mod schedule;

use std::sync::Arc;

use llume_alias_analysis::Synchronization;
use llume_flow::{CallGraph, CallGraphNode, GlobalUses};
use llume_ir::{AttrPosition, AttrSet, Context, Func, GlobalId, Module, Table, TypeId, parallel};
use llume_memory_builtins::Builtins;

pub use self::call::Call;
pub(crate) use self::call::Promises;
pub(crate) use self::control::Control;
pub(crate) use self::schedule::Schedule;
use crate::{Callees, Options};

/// One `T` for each analysed function, shared by the attributes that read it.
pub(crate) struct Summaries<T> {
    /// The place of each function's summary.
    places: Arc<[Option<SummaryId>]>,
    items: Arc<Vec<T>>,
}

llume_ir::define_id! {
    struct SummaryId;
}

impl<T> Clone for Summaries<T> {
    fn clone(&self) -> Self {
        Self { places: Arc::clone(&self.places), items: Arc::clone(&self.items) }
    }
}

impl<T> Summaries<T> {
    #[inline]
    pub(crate) fn get(&self, function: GlobalId) -> Option<&T> {
        Some(&self.items[self.places[function.index()]?.index()])
    }
}

impl<T> std::ops::Index<GlobalId> for Summaries<T> {
    type Output = T;

    #[inline]
    fn index(&self, function: GlobalId) -> &T {
        self.get(function).expect("only analysed functions have summaries")
    }
}

/// A module, with its calls resolved and the code that cannot run left out.
pub struct Program<'m> {
    module: &'m Module,
    pub(crate) options: Options,
    pub(crate) builtins: Builtins,
    pub(crate) synchronization: Synchronization,
    pub(crate) callees: Callees,
    is_analysed: Table<GlobalId, bool>,
    has_known_callers: Table<GlobalId, bool>,
    pub(crate) null_may_be_valid: bool,
    /// Whether any function catches hardware faults. An access then proves nothing of what came before it.
    pub(crate) catches_faults: bool,
    /// The analysed functions in the order of the module, each with its number of instructions.
    analysed: Vec<(Func<'m>, usize)>,
    pub(crate) callees_first: Vec<GlobalId>,
    /// The calls whose callees are known.
    pub(crate) call_graph: CallGraph,
    pub(crate) schedule: Schedule,
    pub(crate) control: Summaries<Control>,
}

impl<'m> Program<'m> {
    pub(crate) fn new(module: &'m Module, uses: &GlobalUses, options: Options) -> Self {
        let cx = module.context();
        let library = || {
            let builtins = options.builtins_for(cx);
            (Synchronization::new(module, &builtins), builtins)
        };
        let (callees, (synchronization, builtins)) =
            parallel::join(|| Callees::from_uses(module, uses), library);
        // Propagation models a guard that fails, and deduction does not.
        let is_deducible = |id| cx.is_analysable(id) && !uses.has_guard(cx, id);
        let is_analysed: Table<GlobalId, bool> =
            (0..cx.global_capacity()).map(GlobalId::new).map(is_deducible).collect();
        let mut has_known_callers: Table<GlobalId, bool> =
            is_analysed.iter().map(|(id, &is_analysed)| is_analysed && !uses.is_exposed(id)).collect();
        for (_, body) in uses.bodies().filter(|&(function, _)| !is_analysed[function]) {
            body.calls().iter().for_each(|&(callee, _)| has_known_callers[callee] = false);
        }
        let analysed =
            Vec::from_iter(module.funcs().filter(|f| is_analysed[f.id()]).map(|f| (f, f.inst_capacity())));
        let mut places = vec![None; cx.global_capacity()];
        analysed
            .iter()
            .enumerate()
            .for_each(|(place, (f, _))| places[f.id().index()] = Some(SummaryId::new(place)));
        let mut program = Self {
            analysed,
            module,
            options,
            builtins,
            synchronization,
            callees,
            is_analysed,
            has_known_callers,
            null_may_be_valid: module.null_may_be_valid(),
            catches_faults: module.funcs().any(Func::catches_faults),
            callees_first: Vec::new(),
            schedule: Schedule::default(),
            call_graph: CallGraph::from_edges(0, |_| None::<[CallGraphNode; 0]>, []),
            control: Summaries { places: places.into(), items: Arc::default() },
        };
        program.control = program.summarize(|func| Control::new(&program, func, uses));
        let callees = |function| {
            let calls = &program.control.get(function)?.calls;
            Some(calls.iter().flat_map(Call::callees).copied().map(CallGraphNode::Function))
        };
        program.call_graph = CallGraph::from_edges(cx.global_capacity(), callees, []);
        program.callees_first = program.call_graph.sccs().flatten().collect();
        program.schedule = Schedule::by_sccs(&program);
        program
    }

    /// The module.
    pub fn module(&self) -> &'m Module {
        self.module
    }

    /// Whether facts are drawn from a function's body: it has one that the linker cannot replace,
    /// and is not `optnone`, `naked` or a coroutine, and has no `llvm.experimental.guard`.
    #[inline]
    pub fn is_analysed(&self, function: GlobalId) -> bool {
        self.is_analysed[function]
    }

    /// Whether a function is analysed, and every call of it is among the [`Program::calls`].
    pub fn has_known_callers(&self, function: GlobalId) -> bool {
        self.has_known_callers[function]
    }

    /// The calls that an analysed function may make, but for those of intrinsics that do nothing
    /// beyond computing a value and accessing their arguments.
    #[inline]
    pub fn calls(&self, function: GlobalId) -> &[Call] {
        self.control.get(function).map_or(&[], |control| &control.calls)
    }

    pub(crate) fn cx(&self) -> &'m Context {
        self.module.context()
    }

    /// Whether a call from `caller` to `callee` may lead back to `caller` through known calls.
    pub(crate) fn is_recursive_call(&self, caller: GlobalId, callee: GlobalId) -> bool {
        self.call_graph.in_same_scc(CallGraphNode::Function(caller), CallGraphNode::Function(callee))
    }

    pub(crate) fn is_recursive(&self, function: GlobalId) -> bool {
        self.call_graph.is_recursive(function)
    }

    pub(crate) fn attrs(&self, function: GlobalId) -> &'m AttrSet {
        self.cx().function_attrs(function, AttrPosition::Function)
    }

    pub(crate) fn param_attrs(&self, function: GlobalId, param: usize) -> &'m AttrSet {
        self.cx().function_attrs(function, AttrPosition::Param(param))
    }

    pub(crate) fn params(&self, function: GlobalId) -> &'m [TypeId] {
        self.cx().signature(self.cx().global(function).value_type).map_or(&[], |signature| &signature.params)
    }

    pub(crate) fn is_variadic(&self, function: GlobalId) -> bool {
        self.cx().signature(self.cx().global(function).value_type).is_some_and(|signature| signature.variadic)
    }

    pub(crate) fn func(&self, function: GlobalId) -> Func<'m> {
        self.module.func(function).expect("analysed functions have bodies")
    }

    /// Works on every analysed function, on all threads.
    pub(crate) fn summarize<T: Send>(&self, work: impl Fn(Func<'m>) -> T + Sync) -> Summaries<T> {
        self.summaries(self.map_analysed(work))
    }

    /// The same, for a client that takes the results apart before it makes [summaries](Self::summaries) of them.
    pub(crate) fn map_analysed<T: Send>(&self, work: impl Fn(Func<'m>) -> T + Sync) -> Vec<T> {
        parallel::map_heaviest_first(
            &mut self.analysed.clone(),
            |&(_, size)| size,
            |&mut (func, _)| work(func),
        )
    }

    /// `items` has one for each analysed function, in the order of the module.
    pub(crate) fn summaries<T>(&self, items: Vec<T>) -> Summaries<T> {
        Summaries { places: Arc::clone(&self.control.places), items: Arc::new(items) }
    }

    /// Frees summaries on all threads, each mostly those that it made. If they are still shared, the last owner frees them.
    pub(crate) fn free<T: Send>(&self, summaries: Summaries<T>) {
        let items = Arc::into_inner(summaries.items).unwrap_or_default();
        let sizes = self.analysed.iter().map(|&(_, size)| size);
        let mut items = Vec::from_iter(items.into_iter().map(Some).zip(sizes));
        parallel::map_heaviest_first(&mut items, |&(_, size)| size, |(item, _)| *item = None);
    }

    /// Edits every function's control summary, on all threads.
    pub(crate) fn edit_control(&mut self, edit: impl Fn(Func<'m>, &mut Control) + Sync) {
        let controls = Arc::get_mut(&mut self.control.items).expect("it is never shared");
        let mut all: Vec<_> = self.analysed.iter().zip(controls).collect();
        parallel::map_mut(&mut all, |((func, _), control)| edit(*func, control));
    }
}
