//! The main loop, and which blocks and instructions can run.

use llume_ir::{
    ArgId, BlockId, Context, Func, GlobalId, Id, InstId, Module, Place, Step, Table, Value, View,
};
use llume_memory_builtins::Builtins;
use rustc_hash::{FxHashMap, FxHashSet};

use super::budgets::Budgets;
use super::contents::Content;
use super::frame::{Exits, Frame, Visit};
use super::joins::{Arrivals, Holder};
use super::offsets::Geps;
use super::queues::{Event, Queues, Work};
use super::state::Offsets;
use super::waits::Waits;
use super::{NodeId, Origin, Pointer, Solution, State, Symbols, Travel, causes};
use crate::Options;

/// Phis with more inputs than this get an index, so that finding one edge's input is not a search.
const WIDE_PHI: usize = 16;

pub(super) struct Solver<'a> {
    pub(super) module: &'a Module,
    pub(super) cx: &'a Context,
    pub(super) builtins: &'a Builtins,
    pub(super) found: Solution,
    pub(super) null_is_valid: bool,
    spare_frames: Table<GlobalId, Option<Box<Frame>>>,
    pub(super) budgets: Budgets,
    pub(super) proxies_in_memory: usize,
    pub(super) links: FxHashSet<(NodeId, NodeId, Offsets)>,
    pub(super) geps: Geps,
    phi_inputs: FxHashMap<(GlobalId, InstId), FxHashMap<BlockId, Value>>,
    pub(super) indirect_frees: Vec<(Pointer, Step)>,
    pub(super) queues: Queues,
    pub(super) arrivals: Arrivals,
    pub(super) waits: Waits,
}

/// Solves a whole module. An outdated solution gives its room, as fresh memory is slow to get.
pub(crate) fn solve(
    module: &Module,
    symbols: &Symbols,
    builtins: &Builtins,
    options: &Options,
    outdated: Option<Solution>,
) -> Solution {
    let cx = module.context();
    let mut found = Solution::new(cx);
    let spare_frames = outdated.map(|outdated| found.take_room_of(outdated)).unwrap_or_default();
    let mut solver = Solver {
        module,
        cx,
        builtins,
        found,
        null_is_valid: module.null_may_be_valid(),
        spare_frames,
        budgets: Budgets::new(module, options),
        proxies_in_memory: 0,
        links: FxHashSet::default(),
        geps: Geps::default(),
        phi_inputs: FxHashMap::default(),
        indirect_frees: Vec::new(),
        queues: Queues::new(options.shuffle),
        arrivals: Arrivals::default(),
        waits: Waits::default(),
    };
    for (id, _) in cx.globals().filter(|&(id, _)| !symbols.is_exposed(id)) {
        solver.track_variable(id);
    }
    for f in module.funcs().filter(|f| symbols.is_exposed(f.id())) {
        solver.enter_from_outside(f);
    }
    solver.run();
    if options.shuffle.is_some() {
        // At a true fixpoint this changes nothing. So a step that was lost shows as a different result.
        solver.revisit_all();
        solver.run();
    }
    solver.settle_frees();
    solver.run();
    let mut found = solver.found;
    found.finish();
    found
}

impl<'a> Solver<'a> {
    fn track_variable(&mut self, id: GlobalId) {
        let global = self.cx.global(id);
        let is_plain =
            global.thread_local.is_none() && global.as_variable().is_some_and(|it| !it.is_constant);
        if let Some(constant) = self.cx.definitive_initializer(id)
            && is_plain
            && self.can_track(self.cx.ptr_type(global.addr_space))
        {
            let content = if self.cx.is_zero(constant) {
                Content::Fill(0)
            } else {
                Content::Bytes { constant, shift: 0 }
            };
            let step = Step::new(Place::Global(id), &causes::KEPT);
            self.found.variables[id] = Some(self.add_object(Origin::Global(id), content, step).node);
        }
    }

    fn run(&mut self) {
        loop {
            if let Some(work) = self.queues.pop() {
                match work {
                    Work::Memory(event) => self.handle(event),
                    Work::TellUsers(function, value) => self.revisit_users(self.func(function), value),
                    Work::RunFrom(function, inst) => self.run_from(self.func(function), inst),
                }
            } else if !self.resume() {
                return;
            }
        }
    }

    /// Lets memory answer now, which spares visiting the users of a load twice.
    pub(super) fn settle_memory(&mut self) {
        while let Some(event) = self.queues.pop_event() {
            self.handle(event);
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Escaped(node) => self.spread_escape(node),
            Event::Opened(node) => self.spread_opening(node),
            Event::Travelled(node) => self.spread_travel(node),
            Event::Observed(cell) => self.spread_observation(cell),
            Event::Changed(slot) => self.tell_watchers(slot),
            Event::PassCell(cell, target, offsets) => self.pass_cell(cell, target, offsets),
            Event::PassView(view, target, offsets) => self.pass_view(view, target, offsets),
            Event::Meet(cell, view) => self.meet(cell, view),
            Event::MergeCells(node, cell) => _ = self.merge_cells(node, self.found.cells[cell].step),
            Event::MergeViews(node) => _ = self.merge_views(node),
            Event::ReadThrough(cell, view) => self.read_through(cell, view),
        }
    }

    pub(super) fn func(&self, function: GlobalId) -> Func<'a> {
        self.module.func(function).expect("only defined functions are entered")
    }

    #[inline]
    pub(super) fn frame(&mut self, function: GlobalId) -> &mut Frame {
        self.found.frames[function].as_deref_mut().expect("the function has been entered")
    }

    /// Lets a function run. The bodies that must be left alone name no tracked global, and are not read.
    pub(super) fn enter(&mut self, f: Func<'a>) {
        if self.found.frames[f.id()].is_some() {
            return;
        }
        let mut frame = self.spare_frames.entry(f.id()).take().unwrap_or_default();
        frame.reset(f);
        self.found.frames[f.id()] = Some(frame);
        if self.cx.may_optimize(f.id()) {
            self.add_copied_params(f);
            self.waits.wait_to_start(f.id());
        }
    }

    pub(super) fn enter_block(&mut self, f: Func, block: BlockId) {
        if !std::mem::replace(&mut self.frame(f.id()).entered[block], true) {
            self.queues.fresh.extend(f.first_non_phi(block).map(|first| (f.id(), first)));
        }
    }

    /// Evaluates an instruction, and then those after it that had not been reached.
    fn run_from(&mut self, f: Func<'a>, mut inst: InstId) {
        loop {
            let goes_on = self.evaluate(f, inst);
            let visit = if self.waits.take_wait() { Visit::Waiting } else { Visit::Done };
            let visits = &mut self.frame(f.id()).visits;
            visits[inst] = visit;
            match f.next_inst(inst) {
                Some(next) if goes_on && visits[next] == Visit::Never => inst = next,
                _ => return,
            }
        }
    }

    pub(super) fn revisit(&mut self, function: GlobalId, inst: InstId) {
        let visit = &mut self.frame(function).visits[inst];
        if *visit != Visit::Never
            && matches!(std::mem::replace(visit, Visit::Queued), Visit::Done | Visit::Waiting)
        {
            self.queues.stale.push_back((function, inst));
        }
    }

    fn revisit_all(&mut self) {
        for f in self.module.funcs() {
            if self.found.runs(f.id()) {
                f.all_insts()
                    .filter(|&inst| !f.op(inst).is_phi())
                    .for_each(|inst| self.revisit(f.id(), inst));
            }
        }
    }

    pub(super) fn revisit_for_result(&mut self, function: GlobalId, call: InstId) {
        let visit = &mut self.frame(function).visits[call];
        match *visit {
            Visit::Done => *visit = Visit::QueuedForResult,
            Visit::Waiting => *visit = Visit::Queued,
            _ => return,
        }
        self.queues.stale.push_back((function, call));
    }

    fn revisit_users(&mut self, f: Func<'a>, value: Value) {
        for used in f.uses(value) {
            if self.frame(f.id()).visits[used.user] == Visit::Never {
                continue;
            }
            if !f.op(used.user).is_phi() {
                self.revisit(f.id(), used.user);
            } else if self.frame(f.id()).exits[f.block_of_use(used)].contains(f.block_of(used.user)) {
                self.merge_into(f, used.user, value);
            }
        }
    }

    #[inline(always)]
    pub(super) fn state(&self, f: Func, value: Value) -> State {
        self.found.state(f, value)
    }

    /// Sets the state of a value. Users that have not been reached will see it when they are.
    #[inline]
    pub(super) fn set(&mut self, f: Func, value: Value, state: State) {
        let Some(index) = f.local_index(value) else { return };
        let frame = self.frame(f.id());
        let visited = match value.as_inst() {
            Some(inst) => frame.visits[inst] != Visit::Never,
            None => f.first_inst(f.entry()).is_some_and(|first| frame.visits[first] != Visit::Never),
        };
        if std::mem::replace(&mut frame.values[index], state) != state && visited {
            self.queues.changed.push_back((f.id(), value));
        }
    }

    /// The state that is kept for a value, even if its node has escaped since.
    #[inline]
    pub(super) fn kept(&mut self, f: Func, value: impl Into<Value>) -> State {
        f.local_index(value.into()).map_or(State::Unknown, |index| self.frame(f.id()).values[index])
    }

    /// Lets an instruction's result be `new` as well.
    #[inline(always)]
    pub(super) fn join_result(&mut self, f: Func, inst: InstId, new: State) {
        let frame = self.frame(f.id());
        let kept = &mut frame.values[f.args().len() + inst.index()];
        match *kept {
            State::Poison if frame.visits[inst] == Visit::Never && new.pointer().is_none() => *kept = new,
            State::Unknown if new.pointer().is_none() => {}
            _ => self.join_again(f, inst, new),
        }
    }

    fn join_again(&mut self, f: Func, inst: InstId, new: State) {
        let joined = match self.kept(f, inst) {
            old if old == new => return,
            old => self.join(old, new, Holder::Inst(f.id(), inst), Step::new(f.place(inst), &causes::MERGED)),
        };
        self.set(f, inst.into(), joined);
    }

    /// Lets a phi, a select or a call give `input` as it is.
    pub(super) fn merge_into(&mut self, f: Func, inst: InstId, input: Value) {
        let state =
            self.sent(self.state(f, input), Travel::MERGED, Step::new(f.place(inst), &causes::MERGED));
        self.join_result(f, inst, state);
    }

    pub(super) fn join_param(&mut self, f: Func, arg: ArgId, new: State, step: Step) {
        let (old, holder) = (self.kept(f, arg), Holder::Param(f.id(), arg));
        let is_unsettled = old.is_vacant() || old == State::Constant(Value::NULL);
        let joined = if is_unsettled && self.is_exclusive_holder(holder) {
            self.join_exclusive(old, new, holder, step)
        } else {
            self.join(old, new, holder, step)
        };
        self.set(f, arg.into(), joined);
    }

    pub(super) fn take_edge(&mut self, f: Func<'a>, from: BlockId, to: BlockId) {
        match self.frame(f.id()).exits[from] {
            Exits::None => {
                self.frame(f.id()).exits[from] = Exits::Only(to);
                self.cross(f, from, to);
            }
            exits if !exits.contains(to) => self.take_all_edges(f, from),
            _ => {}
        }
    }

    pub(super) fn take_all_edges(&mut self, f: Func<'a>, from: BlockId) {
        let taken = std::mem::replace(&mut self.frame(f.id()).exits[from], Exits::All);
        if taken != Exits::All {
            f.successors(from).filter(|&to| !taken.contains(to)).for_each(|to| self.cross(f, from, to));
        }
    }

    fn cross(&mut self, f: Func<'a>, from: BlockId, to: BlockId) {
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
            self.frame(f.id()).visits[phi] = Visit::Done;
        }
        self.enter_block(f, to);
    }

    pub(super) fn branch(&mut self, f: Func<'a>, inst: InstId, condition: Value) {
        let block = f.block_of(inst);
        let state = self.state(f, condition);
        if state.is_vacant() {
            return self.waits.wait_with_branch(f, inst);
        }
        let target = state.constant().filter(|&int| self.cx.as_int(int).is_some()).and_then(|int| {
            match f.view(inst) {
                View::CondBr { if_true, if_false, .. } => {
                    Some(if int == Value::TRUE { if_true } else { if_false })
                }
                View::Switch { default, cases, .. } => {
                    Some(cases.iter().find(|case| case.0 == int).map_or(default, |case| case.1))
                }
                _ => None,
            }
        });
        match target {
            Some(target) => self.take_edge(f, block, target),
            None => self.take_all_edges(f, block),
        }
    }
}
