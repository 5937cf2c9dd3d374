//! Sparse conditional constant propagation, across calls: the executable edges, and the lattice of values.
//!
//! This file has the main loop and the edges. The transfer functions are in the others. They hand every pointer
//! and every access to [`ObjectContents`], and take from it what a load sees.
//!
//! As in LLVM's SCCP, undef is resolved last. `and undef, 3` folds to 0, but the undef may yet turn out to be 7,
//! and then the result would be overdefined. So such an instruction is put off as a [`Guess`] until no other work
//! is left.

mod calls;
mod copies;
mod function;
mod geps;
mod index_ranges;
#[cfg(test)]
mod tests;
mod transfer;

use std::sync::atomic::{AtomicBool, Ordering};

use llume_flow::{Graphs, Site};
use llume_ir::{
    ArgId, BlockId, Call, Context, Func, GlobalId, Id, InstId, Module, Op, Step, TypeId, Use, Value, parallel,
};
use rustc_hash::FxHashMap;

use self::function::Visit;
pub(super) use self::function::{Effects, FunctionState, FunctionStates};
pub(crate) use self::function::{ExecutableEdges, Exits};
use self::index_ranges::IndexRanges;
use super::call_effect::CallEffect;
use super::causes;
use super::contents::{Budgets, Event, JoinPoint, ObjectContents, PointerFlow, PointsToGraph};
use super::lattice::{LatticeValue, Pointer};
use super::module_info::ModuleInfo;
use super::scheduler::{Next, Priority, Scheduler};
use super::summary::{FunctionSummaries, FunctionSummary};
use crate::Options;

/// Phis with more inputs than this get an index, so that finding one edge's input is not a search.
const WIDE_PHI: usize = 16;
/// A call with more operands than this is not evaluated whole for each one that changes.
const WIDE_CALL: usize = 32;

/// Whether a body is worth use lists. In a smaller one, a search of all operands for the uses of a value is cheaper.
#[inline]
fn is_large(f: Func) -> bool {
    f.inst_capacity() >= 64 || f.operand_capacity() >= 256
}

/// One function, to be solved apart from the others. No global is tracked, and no call is followed.
#[derive(Clone, Copy)]
pub(crate) struct SingleBody<'a> {
    pub func: Func<'a>,
    /// The constants that all calls pass. Any other argument may be anything.
    pub arguments: &'a [(ArgId, Value)],
    pub summaries: &'a FunctionSummaries,
}

/// The code that is solved.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    Module(&'a Module),
    Body(SingleBody<'a>),
}

impl<'a> Scope<'a> {
    /// The body that a call may be followed into.
    fn callee(self, function: GlobalId) -> Option<Func<'a>> {
        if let Self::Module(module) = self { module.func(function) } else { None }
    }

    /// What stands for a callee that is not followed only because it is out of scope.
    fn summary(self, call: &Call) -> Option<&'a FunctionSummary> {
        let Self::Body(body) = self else { return None };
        let callee = call.callee.as_global().filter(|&it| CallEffect::follows(body.func.cx, call, it))?;
        body.summaries.get(callee)?.as_ref()
    }
}

enum Task {
    Memory(Event),
    /// A function has become executable.
    Start(GlobalId),
    /// A value has moved down the lattice.
    VisitUsers(GlobalId, Value),
    /// Evaluates an instruction, and then those after it that have not been reached.
    VisitFrom(Site),
}

/// An assumption that an instruction needs in order to go on. They are made in this order, and only when the
/// worklist is empty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Guess {
    /// That an indirect call has only the one callee that it has so far.
    Callee,
    /// That an operand is undef.
    Undef,
    /// That an address is null. The points-to set that null may yet be joined into keeps no trace of it.
    Null,
    /// That an operand is poison, which is also the value of an instruction that has been put off.
    Poison,
    /// That a branch is on undef or poison. That is undefined, so any edge will do.
    Edge,
}

/// The solver.
pub(super) struct Sccp<'a> {
    scope: Scope<'a>,
    cx: &'a Context,
    info: &'a ModuleInfo,
    contents: ObjectContents<'a>,
    scheduler: Scheduler<Task, (Guess, Site)>,
    /// The instruction that is being evaluated may make this assumption, and those before it.
    allowed_guess: Option<Guess>,
    functions: FunctionStates,
    index_ranges: &'a IndexRanges,
    /// How often the offsets of each `getelementptr` have changed.
    gep_changes: FxHashMap<Site, u8>,
    phi_inputs: FxHashMap<Site, FxHashMap<BlockId, Value>>,
    /// What is freed through anything but a direct pointer to a local object.
    indirect_frees: Vec<(Pointer, Step)>,
}

impl<'a> Sccp<'a> {
    /// Runs to the fixpoint. The graph still has the points-to sets that hold no tracked object.
    pub(super) fn solve(
        scope: Scope<'a>,
        info: &'a ModuleInfo,
        options: &Options,
    ) -> (FunctionStates, PointsToGraph) {
        let (cx, functions, instructions) = match scope {
            Scope::Module(module) => {
                let cx = module.context();
                (cx, 0..cx.global_capacity(), module.funcs().map(|f| f.inst_capacity()).sum())
            }
            Scope::Body(SingleBody { func, .. }) => {
                (func.cx, func.id().index()..func.id().index() + 1, func.inst_capacity())
            }
        };
        let graph = PointsToGraph::new(info.has_thread_locals);
        let budgets = Budgets::new(instructions, options.max_ranges);
        let index_ranges = IndexRanges::new(functions.clone());
        let mut sccp = Sccp {
            scope,
            cx,
            info,
            contents: ObjectContents::new(cx, graph, budgets, info.null_may_be_valid),
            scheduler: Scheduler::new(options.shuffle),
            allowed_guess: None,
            functions: FunctionStates::new(functions),
            index_ranges: &index_ranges,
            gep_changes: FxHashMap::default(),
            phi_inputs: FxHashMap::default(),
            indirect_frees: Vec::new(),
        };
        match scope {
            Scope::Module(module) => {
                let is_solved = AtomicBool::new(false);
                let solve = || {
                    sccp.enter_module(module);
                    sccp.run_to_the_end();
                    is_solved.store(true, Ordering::Relaxed);
                };
                let is_spare = || parallel::threads() > 1 && !is_solved.load(Ordering::Relaxed);
                parallel::join(solve, || work_ahead(module, &index_ranges, is_spare));
            }
            Scope::Body(body) => {
                sccp.enter_single_body(body);
                sccp.run_to_the_end();
            }
        }
        (sccp.functions, sccp.contents.finish())
    }

    fn run_to_the_end(&mut self) {
        self.run();
        if self.scheduler.is_shuffled() {
            // At a true fixpoint this changes nothing. So a task that was lost shows as a different result.
            self.revisit_all();
            self.run();
        }
        self.judge_indirect_frees();
        self.run();
    }

    fn enter_module(&mut self, module: &'a Module) {
        let uses = &self.info.uses;
        for (id, global) in self.cx.globals() {
            if let Some(initializer) = self.info.tracked_initializer(self.cx, id)
                && self.can_track(self.cx.ptr_type(global.addr_space))
            {
                self.contents.add_variable(id, initializer);
            }
        }
        for f in module.funcs().rev().filter(|f| uses.is_exposed(f.id())) {
            self.call_from_outside(f);
        }
    }

    /// Whether offsets from pointers of this type are wide enough not to wrap unnoticed.
    fn can_track(&self, pointer: TypeId) -> bool {
        self.cx.addr_space(pointer).is_some_and(|space| self.cx.data_layout().index_bits(space) >= 32)
    }

    fn run(&mut self) {
        loop {
            self.update_memory();
            match self.scheduler.next() {
                Some(Next::Run(Task::Memory(event))) => self.contents.handle(event),
                Some(Next::Run(Task::Start(function))) => self.start(self.func(function)),
                Some(Next::Run(Task::VisitUsers(function, value))) => {
                    self.visit_users(self.func(function), value)
                }
                Some(Next::Run(Task::VisitFrom((function, inst)))) => {
                    self.visit_from(self.func(function), inst)
                }
                Some(Next::Guess((guess, (function, inst)))) => {
                    self.make_guess(guess, self.func(function), inst)
                }
                None => return,
            }
        }
    }

    /// Lets object contents catch up, and queues the instructions that it has news for. A shuffled run leaves
    /// its events to chance too.
    #[inline]
    fn update_memory(&mut self) {
        while let Some(event) = self.contents.take_event() {
            match self.scheduler.is_shuffled() {
                true => self.scheduler.push(Priority::High, Task::Memory(event)),
                false => self.contents.handle(event),
            }
        }
        while let Some((function, inst)) = self.contents.take_stale_site() {
            self.revisit(function, inst);
        }
    }

    fn func(&self, function: GlobalId) -> Func<'a> {
        match self.scope {
            Scope::Module(module) => module.func(function).expect("only defined functions become executable"),
            Scope::Body(body) => body.func,
        }
    }

    #[inline]
    fn state(&mut self, function: GlobalId) -> &mut FunctionState {
        self.functions.slot(function).as_deref_mut().expect("the function is executable")
    }
}

/// The solver has one thread. While another one `is_spare`, it finds what the solver and later passes will ask of each body.
fn work_ahead(module: &Module, index_ranges: &IndexRanges, is_spare: impl Fn() -> bool) {
    let bodies = || module.funcs().filter(|f| f.cx.may_optimize(f.id()));
    for f in bodies().filter(|&f| is_large(f)) {
        // This is not optional. The order in a use list depends on the edits made since it was built, so it must be
        // built now for any number of threads, or their outputs would differ.
        f.build_use_lists();
        if is_spare() {
            index_ranges.find_ahead(f);
        }
    }
    for f in bodies().filter(|f| f.block_capacity() > 1).take_while(|_| is_spare()) {
        let graphs = Graphs::of(f.body);
        graphs.dom(f.body);
        if !graphs.cfg(f.body).is_acyclic() {
            graphs.loops(f.body);
            graphs.cycles(f.body);
        }
    }
}

/// Which instructions are evaluated, and when.
impl<'a> Sccp<'a> {
    /// Makes a function executable. A body that must be left alone names no tracked global, and is not read.
    fn enter(&mut self, f: Func<'a>) {
        if self.functions.get(f.id()).is_some() {
            return;
        }
        *self.functions.slot(f.id()) = Some(Box::new(FunctionState::new(f)));
        if self.cx.may_optimize(f.id()) {
            self.add_copied_params(f);
            self.scheduler.push(Priority::Low, Task::Start(f.id()));
        }
    }

    fn start(&mut self, f: Func<'a>) {
        f.prefetch();
        self.enter_block(f, f.entry());
    }

    fn enter_block(&mut self, f: Func, block: BlockId) {
        if !std::mem::replace(&mut self.state(f.id()).blocks[block.index()].is_executable, true)
            && let Some(first) = f.first_non_phi(block)
        {
            self.scheduler.push(Priority::Low, Task::VisitFrom((f.id(), first)));
        }
    }

    fn visit_from(&mut self, f: Func<'a>, mut inst: InstId) {
        loop {
            let goes_on = self.evaluate(f, inst);
            self.allowed_guess = None;
            let visits = &mut self.state(f.id()).visits;
            visits[inst] = Visit::Done;
            match f.next_inst(inst) {
                Some(next) if goes_on && visits[next] == Visit::Never => inst = next,
                _ => return,
            }
        }
    }

    fn revisit(&mut self, function: GlobalId, inst: InstId) {
        self.queue(Priority::Normal, function, inst);
    }

    fn queue(&mut self, priority: Priority, function: GlobalId, inst: InstId) {
        let visit = &mut self.state(function).visits[inst];
        if *visit != Visit::Never && std::mem::replace(visit, Visit::Queued) == Visit::Done {
            self.scheduler.push(priority, Task::VisitFrom((function, inst)));
        }
    }

    fn revisit_all(&mut self) {
        for function in Vec::from_iter(self.functions.iter().map(|(function, _)| function)) {
            let f = self.func(function);
            f.all_insts().filter(|&inst| !f.op(inst).is_phi()).for_each(|inst| self.revisit(function, inst));
        }
    }

    /// Queues the calls of a function whose result or exits have changed.
    fn revisit_callers(&mut self, function: GlobalId) {
        for index in 0..self.state(function).callers.len() {
            let (caller, call) = self.state(function).callers[index];
            let visit = &mut self.state(caller).visits[call];
            if *visit == Visit::Done {
                *visit = Visit::QueuedForResult;
                self.scheduler.push(Priority::Normal, Task::VisitFrom((caller, call)));
            }
        }
    }

    fn visit_users(&mut self, f: Func<'a>, value: Value) {
        if is_large(f) {
            return f.uses(value).for_each(|used| self.visit_use(f, used, value));
        }
        for user in (0..f.inst_capacity()).map(InstId::new) {
            for (operand, _) in f.operands(user).iter().enumerate().filter(|operand| *operand.1 == value) {
                self.visit_use(f, Use { user, operand }, value);
            }
        }
    }

    fn visit_use(&mut self, f: Func<'a>, used: Use, value: Value) {
        if !self.state(f.id()).is_reached(used.user) {
            return;
        }
        if matches!(f.op(used.user), Op::Call(_)) && f.operands(used.user).len() > WIDE_CALL {
            if !self.pass_changed_argument(f, used) {
                self.queue(Priority::Low, f.id(), used.user);
            }
        } else if !f.op(used.user).is_phi() {
            self.revisit(f.id(), used.user);
        } else if self.state(f.id()).blocks[f.block_of_use(used).index()]
            .edges
            .contains(f.block_of(used.user))
        {
            self.merge_into(f, used.user, value);
        }
    }

    /// Says whether `inst` must be put off, as it would have to make this guess.
    fn must_defer(&mut self, guess: Guess, f: Func, inst: InstId) -> bool {
        let is_too_early = Some(guess) > self.allowed_guess;
        if is_too_early {
            self.scheduler.defer((guess, (f.id(), inst)));
        }
        is_too_early
    }

    /// The same if one of `operands` is undef or poison so far.
    #[inline]
    fn defers_undef(&mut self, f: Func, inst: InstId, operands: &[Value]) -> bool {
        let guesses = operands.iter().filter(|it| it.is_local()).map(|&it| match self.value(f, it) {
            LatticeValue::Undef => Some(Guess::Undef),
            LatticeValue::Poison => Some(Guess::Poison),
            _ => None,
        });
        guesses.max().flatten().is_some_and(|guess| self.must_defer(guess, f, inst))
    }

    /// The same if `address` is null so far.
    #[inline]
    fn defers_null(&mut self, f: Func, inst: InstId, address: Value) -> bool {
        address.is_local()
            && self.value(f, address) == LatticeValue::Constant(Value::NULL)
            && self.must_defer(Guess::Null, f, inst)
    }

    fn make_guess(&mut self, guess: Guess, f: Func<'a>, inst: InstId) {
        let block = f.block_of(inst);
        if guess != Guess::Edge {
            self.allowed_guess = Some(guess);
            self.visit_from(f, inst);
        } else if let (ExecutableEdges::None, Some(any)) =
            (self.state(f.id()).blocks[block.index()].edges, f.successors(block).next())
        {
            self.take_edge(f, block, any);
        }
    }
}

/// The lattice of values.
impl Sccp<'_> {
    #[inline(always)]
    fn value(&self, f: Func, value: Value) -> LatticeValue {
        let local = f.local_index(value).and_then(|index| Some(self.functions.get(f.id())?.values[index]));
        match local {
            Some(local) => self.contents.graph().current(local),
            None => self.contents.graph().value_of_constant(self.cx, value),
        }
    }

    /// Sets the lattice value of an argument or instruction. Users that have not been reached will see it when they are.
    #[inline]
    fn set(&mut self, f: Func, value: Value, new: LatticeValue) {
        let Some(index) = f.local_index(value) else { return };
        let state = self.state(f.id());
        let definition = value.as_inst().or_else(|| f.first_inst(f.entry()));
        if std::mem::replace(&mut state.values[index], new) != new
            && definition.is_some_and(|it| state.is_reached(it))
        {
            self.scheduler.push(Priority::High, Task::VisitUsers(f.id(), value));
        }
    }

    /// Lets an instruction's result be `new` as well.
    #[inline(always)]
    fn join_result(&mut self, f: Func, inst: InstId, new: LatticeValue) {
        let state = self.state(f.id());
        let old = &mut state.values[f.args().len() + inst.index()];
        match *old {
            LatticeValue::Poison if state.visits[inst] == Visit::Never && new.pointer().is_none() => {
                *old = new
            }
            LatticeValue::Overdefined if new.pointer().is_none() => {}
            old if old == new => {}
            old => self.join_differing_result(f, inst, old, new),
        }
    }

    fn join_differing_result(&mut self, f: Func, inst: InstId, old: LatticeValue, new: LatticeValue) {
        let step = Step::new(f.place(inst), &causes::MERGED);
        let joined = self.contents.join(old, new, JoinPoint::Inst(f.id(), inst), step);
        self.set(f, inst.into(), joined);
    }

    /// Lets a phi, a select or a `freeze` give `input` as it is.
    fn merge_into(&mut self, f: Func, inst: InstId, input: Value) {
        let step = Step::new(f.place(inst), &causes::MERGED);
        let merged = self.contents.flow(self.value(f, input), PointerFlow::MERGED, step);
        self.join_result(f, inst, merged);
    }
}

/// Executable edges.
impl<'a> Sccp<'a> {
    fn take_edge(&mut self, f: Func<'a>, from: BlockId, to: BlockId) {
        match self.state(f.id()).blocks[from.index()].edges {
            ExecutableEdges::None => {
                self.state(f.id()).blocks[from.index()].edges = ExecutableEdges::Only(to);
                self.visit_new_edge(f, from, to);
            }
            edges if !edges.contains(to) => self.take_all_edges(f, from),
            _ => {}
        }
    }

    fn take_all_edges(&mut self, f: Func<'a>, from: BlockId) {
        let taken =
            std::mem::replace(&mut self.state(f.id()).blocks[from.index()].edges, ExecutableEdges::All);
        if taken != ExecutableEdges::All {
            f.successors(from)
                .filter(|&to| !taken.contains(to))
                .for_each(|to| self.visit_new_edge(f, from, to));
        }
    }

    fn visit_new_edge(&mut self, f: Func<'a>, from: BlockId, to: BlockId) {
        for phi in f.phis(to) {
            let inputs = f.incoming(phi);
            let input = if inputs.len() <= WIDE_PHI {
                inputs.value_for(from)
            } else {
                let index = || inputs.iter().map(|(value, block)| (block, value)).collect();
                self.phi_inputs.entry((f.id(), phi)).or_insert_with(index).get(&from).copied()
            };
            if let Some(input) = input {
                self.merge_into(f, phi, input);
            }
            self.state(f.id()).visits[phi] = Visit::Done;
        }
        self.enter_block(f, to);
    }

    fn branch(&mut self, f: Func<'a>, inst: InstId, condition: Value) {
        let (block, condition) = (f.block_of(inst), self.value(f, condition));
        if condition.is_undef_or_poison() {
            return self.scheduler.defer((Guess::Edge, (f.id(), inst)));
        }
        match condition.constant().and_then(|constant| f.taken_successor(inst, constant)) {
            Some(only) => self.take_edge(f, block, only),
            None => self.take_all_edges(f, block),
        }
    }
}
