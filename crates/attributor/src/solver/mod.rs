//! Finds the most that can be claimed consistently, for any attribute.
//!
//! Each fact has a known state, which holds whatever happens, and an assumed one, which starts
//! optimistic. An attribute's *rules* are small: each reads a few facts and lowers one. Reading an
//! assumption records the dependence, and the rule runs again when the assumption changes. When no
//! rule is left to run, the assumptions justify each other, and they hold by induction on the
//! length of an execution. Rules are monotone and lattices finite, so there is no round limit, and
//! the result is the greatest fixpoint whatever the order.
//!
//! Attributes are solved in *stages*. Those of one stage may read each other; a later stage, and
//! the summaries made for it, see the earlier ones as settled.

mod facts;
mod lattice;
mod worklist;

use std::any::TypeId;
use std::marker::PhantomData;

use llume_ir::{GlobalId, InstId, Place, Reason, Step};

use self::facts::FactId;
pub(crate) use self::facts::Facts;
pub use self::lattice::Lattice;
use self::worklist::{Rule, TaskId, Worklist};
use crate::Program;

/// What a fact is about: one of the places that its attribute numbers in a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The function.
    pub function: GlobalId,
    /// Which of the function's positions.
    pub index: u32,
}

/// The only position of an attribute that is about whole functions.
impl From<GlobalId> for Position {
    fn from(function: GlobalId) -> Self {
        Self { function, index: 0 }
    }
}

impl From<(GlobalId, u32)> for Position {
    fn from((function, index): (GlobalId, u32)) -> Self {
        Self { function, index }
    }
}

/// A kind of fact, with the rules that take it away.
pub trait Attribute: Sized + 'static {
    /// What can be claimed of one position.
    type State: Lattice;

    /// How many positions `function` has facts for.
    fn positions(&self, _program: &Program, _function: GlobalId) -> usize {
        1
    }

    /// What holds without any deduction.
    fn known(&self, program: &Program, at: Position) -> Self::State;

    /// What is assumed at first, besides what is known: by default everything where the function's
    /// body is [analysed](Program::is_analysed), and nothing elsewhere.
    fn assumed(&self, program: &Program, at: Position) -> Option<Self::State> {
        program.is_analysed(at.function).then_some(Self::State::BEST)
    }

    /// How many rules an analysed function has.
    fn rules(&self, program: &Program, function: GlobalId) -> usize;

    /// Runs one of the rules of `update.function()`. The less it reads, the less it may claim.
    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>);
}

/// A running rule's only access to the facts.
pub struct Update<'a, A> {
    run: &'a mut Run<'a>,
    attribute: PhantomData<A>,
}

impl<A: Attribute> Update<'_, A> {
    /// The function whose rule this is.
    pub fn function(&self) -> GlobalId {
        self.run.rule.function
    }

    /// A cause at one of this function's instructions.
    #[inline]
    pub fn at(&self, inst: InstId, reason: &'static Reason) -> Step {
        Step::new(Place::Inst(self.function(), inst), reason)
    }

    /// What is assumed at `at`. The rule runs again if that changes.
    #[inline]
    pub fn read<B: Attribute>(&mut self, at: impl Into<Position>) -> B::State {
        let (run, position) = (&mut *self.run, at.into());
        let is_own = TypeId::of::<A>() == TypeId::of::<B>();
        let table_number = if is_own { run.table } else { run.facts.table_of::<B>() };
        let table = run.facts.table(table_number);
        let (index, states) = (table.index(position), table.states::<B::State>());
        let assumed = states.assumed[index];
        run.last_read = Some(FactId { table: table_number as u32, position });
        if states.known.get(index).is_some_and(|&known| known != assumed) {
            let task = *run.task.get_or_insert_with(|| run.worklist.add_task(run.rule));
            run.worklist.depend(task, table.first_fact + index);
            run.reads += 1;
        }
        assumed
    }

    /// Whether the fact at `at` has nothing left to lose, so that the rule can stop.
    #[inline]
    pub fn is_settled(&self, at: impl Into<Position>) -> bool {
        let table = self.run.facts.table(self.run.table);
        let (index, states) = (table.index(at.into()), table.states::<A::State>());
        states.known[index] == states.assumed[index]
    }

    /// Assumes no more than `state` at `at`.
    #[inline]
    pub fn lower(&mut self, at: impl Into<Position>, state: A::State, cause: Step) {
        self.lower_for(at.into(), state, cause, None);
    }

    /// Like [`Self::lower`], where the fact that was read last is the deeper cause.
    #[inline]
    pub fn pass_on(&mut self, at: impl Into<Position>, state: A::State, cause: Step) {
        self.lower_for(at.into(), state, cause, self.run.last_read);
    }

    #[inline]
    fn lower_for(&mut self, position: Position, state: A::State, cause: Step, source: Option<FactId>) {
        let run = &mut *self.run;
        let table = run.facts.table_mut(run.table);
        let (index, first_fact) = (table.index(position), table.first_fact);
        let states = table.states_mut::<A::State>();
        let left = states.assumed[index].meet(state.join(states.known[index]));
        if std::mem::replace(&mut states.assumed[index], left) != left {
            if run.facts.keeps_causes() {
                run.facts.record(FactId { table: run.table as u32, position }, left, cause, source);
            }
            run.worklist.wake(first_fact + index);
        }
    }
}

struct Run<'a> {
    facts: &'a mut Facts,
    worklist: &'a mut Worklist,
    table: usize,
    rule: Rule,
    task: Option<TaskId>,
    reads: u32,
    last_read: Option<FactId>,
}

/// An attribute with its type erased.
trait Rules {
    fn count(&self, program: &Program, function: GlobalId) -> usize;
    fn run<'a>(&self, program: &Program, run: &'a mut Run<'a>);
    fn settle(&self, facts: &mut Facts);
}

impl<A: Attribute> Rules for A {
    fn count(&self, program: &Program, function: GlobalId) -> usize {
        self.rules(program, function)
    }

    fn run<'a>(&self, program: &Program, run: &'a mut Run<'a>) {
        let rule = run.rule.index as usize;
        let mut update = Update { run, attribute: PhantomData };
        self.apply(program, rule, &mut update);
        if let Some(task) = update.run.task {
            update.run.worklist.weigh(task, update.run.reads);
        }
    }

    fn settle(&self, facts: &mut Facts) {
        let table = facts.table_of::<A>();
        facts.table_mut(table).states_mut::<A::State>().known = Vec::new();
    }
}

/// Which end of the call graph a stage starts at. It changes the time taken and nothing else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    CalleesFirst,
    CallersFirst,
}

/// Attributes that are solved together.
pub(crate) struct Stage<'a> {
    program: &'a Program<'a>,
    facts: &'a mut Facts,
    /// Each with its table.
    attributes: Vec<(Box<dyn Rules>, usize)>,
    fact_count: usize,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(program: &'a Program<'a>, facts: &'a mut Facts) -> Self {
        Self { program, facts, attributes: Vec::new(), fact_count: 0 }
    }

    pub(crate) fn with<A: Attribute>(mut self, attribute: A) -> Self {
        let program = self.program;
        let cx = program.module().context();
        let globals = (0..cx.global_capacity()).map(GlobalId::new);
        let (mut starts, mut total) = (Vec::with_capacity(globals.len() + 1), 0);
        for function in globals.clone() {
            starts.push(total as u32);
            total += cx.function(function).map_or(0, |_| attribute.positions(program, function));
        }
        starts.push(total as u32);
        let (mut known, mut assumed) = (Vec::with_capacity(total), Vec::with_capacity(total));
        for (function, ends) in globals.zip(starts.windows(2)) {
            for index in 0..ends[1] - ends[0] {
                let at = Position { function, index };
                let floor = attribute.known(program, at);
                known.push(floor);
                assumed.push(attribute.assumed(program, at).map_or(floor, |state| state.join(floor)));
            }
        }
        let first_fact = self.fact_count;
        self.fact_count += known.len();
        self.facts.add::<A>(starts, known, assumed, first_fact);
        self.attributes.push((Box::new(attribute), self.facts.table_of::<A>()));
        self
    }

    /// Runs the rules to their fixpoint.
    pub(crate) fn solve(self, order: Order) {
        let Self { program, facts, attributes, fact_count } = self;
        let shuffle = program.options().shuffle;
        let mut worklist = Worklist::new(fact_count, shuffle);
        let mut run = |worklist: &mut Worklist, rule: Rule, task| {
            let (attribute, table) = &attributes[rule.attribute as usize];
            attribute.run(
                program,
                &mut Run { facts, worklist, table: *table, rule, task, reads: 0, last_read: None },
            );
        };
        let functions = program.callees_first();
        for place in 0..functions.len() {
            let function =
                functions[if order == Order::CalleesFirst { place } else { functions.len() - 1 - place }];
            for (number, (attribute, _)) in attributes.iter().enumerate() {
                for index in 0..attribute.count(program, function) as u32 {
                    let rule = Rule { attribute: number as u16, function, index };
                    if shuffle.is_some() {
                        let task = worklist.add_task(rule);
                        worklist.push(task);
                    } else {
                        run(&mut worklist, rule, None);
                    }
                }
            }
            // Callers then read what is final, unless they are in a recursion with this function.
            while shuffle.is_none()
                && let Some((task, rule)) = worklist.pop_light()
            {
                run(&mut worklist, rule, Some(task));
            }
        }
        while let Some((task, rule)) = worklist.pop() {
            run(&mut worklist, rule, Some(task));
        }
        for (attribute, _) in &attributes {
            attribute.settle(facts);
        }
        facts.end_stage();
    }
}
