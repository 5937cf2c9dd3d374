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

use std::any::{Any, TypeId};
use std::ops::Range;

use llume_ir::{GlobalId, InstId, Place, Reason, Step};

pub(crate) use self::facts::Facts;
use self::facts::{FactId, States};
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
pub struct Update<'a, A: Attribute> {
    facts: &'a mut Facts,
    worklist: &'a mut Worklist,
    /// The number of the attribute's table.
    table: usize,
    /// The states of that table, which are taken out of it while its rules run.
    own: &'a mut States<A::State>,
    rule: Rule,
    task: Option<TaskId>,
    /// How many assumptions the rule has read.
    reads: u32,
    last_read: Option<FactId>,
}

impl<A: Attribute> Update<'_, A> {
    /// The function whose rule this is.
    pub fn function(&self) -> GlobalId {
        self.rule.function
    }

    /// A cause at one of this function's instructions.
    #[inline]
    pub fn at(&self, inst: InstId, reason: &'static Reason) -> Step {
        Step::new(Place::Inst(self.function(), inst), reason)
    }

    /// What is assumed at `at`. The rule runs again if that changes.
    #[inline]
    pub fn read<B: Attribute>(&mut self, at: impl Into<Position>) -> B::State {
        let position = at.into();
        let is_own = TypeId::of::<A>() == TypeId::of::<B>();
        let table_number = if is_own { self.table } else { self.facts.table_of::<B>() };
        let table = self.facts.table(table_number);
        let own = (&*self.own as &dyn Any).downcast_ref().filter(|_| is_own);
        let (index, states) = (table.index(position), own.unwrap_or_else(|| table.states::<B::State>()));
        let assumed = states.assumed[index];
        self.last_read = Some(FactId { table: table_number as u32, position });
        if states.known.get(index).is_some_and(|&known| known != assumed) {
            let task = *self.task.get_or_insert_with(|| self.worklist.add_task(self.rule));
            self.worklist.depend(task, table.first_fact + index);
            self.reads += 1;
        }
        assumed
    }

    /// Whether the fact at `at` has nothing left to lose, so that the rule can stop.
    #[inline]
    pub fn is_settled(&self, at: impl Into<Position>) -> bool {
        let index = self.facts.table(self.table).index(at.into());
        self.own.known[index] == self.own.assumed[index]
    }

    /// Assumes no more than `state` at `at`.
    #[inline]
    pub fn lower(&mut self, at: impl Into<Position>, state: A::State, cause: Step) {
        self.lower_for(at.into(), state, cause, None);
    }

    /// Like [`Self::lower`], where the fact that was read last is the deeper cause.
    #[inline]
    pub fn pass_on(&mut self, at: impl Into<Position>, state: A::State, cause: Step) {
        self.lower_for(at.into(), state, cause, self.last_read);
    }

    #[inline]
    fn lower_for(&mut self, position: Position, state: A::State, cause: Step, source: Option<FactId>) {
        let table = self.facts.table(self.table);
        let (index, first_fact) = (table.index(position), table.first_fact);
        let left = self.own.assumed[index].meet(state.join(self.own.known[index]));
        if std::mem::replace(&mut self.own.assumed[index], left) != left {
            if self.facts.keeps_causes() {
                self.facts.record(FactId { table: self.table as u32, position }, left, cause, source);
            }
            self.worklist.wake(first_fact + index);
        }
    }
}

/// Some rules of one attribute in one function, about to run.
struct Run<'a> {
    facts: &'a mut Facts,
    worklist: &'a mut Worklist,
    /// The attribute's place in its stage.
    attribute: u16,
    /// The number of its table.
    table: usize,
    function: GlobalId,
    rules: Range<u32>,
    /// The task of a single rule that has run before.
    task: Option<TaskId>,
}

/// An attribute with its type erased.
trait Rules {
    fn count(&self, program: &Program, function: GlobalId) -> usize;
    fn run(&self, program: &Program, run: Run);
    fn settle(&self, facts: &mut Facts);
}

impl<A: Attribute> Rules for A {
    fn count(&self, program: &Program, function: GlobalId) -> usize {
        self.rules(program, function)
    }

    fn run(&self, program: &Program, run: Run) {
        let Run { facts, worklist, attribute, table, function, rules, task } = run;
        let mut own = facts.table_mut(table).states_mut::<A::State>().take();
        for index in rules {
            let rule = Rule { attribute, function, index };
            let mut update =
                Update { facts, worklist, table, own: &mut own, rule, task, reads: 0, last_read: None };
            self.apply(program, index as usize, &mut update);
            if let Some(task) = update.task {
                update.worklist.weigh(task, update.reads);
            }
        }
        facts.table_mut(table).states_mut().put_back(own);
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
        let mut run = |worklist: &mut Worklist, number: u16, function, rules, task| {
            let (attribute, table) = &attributes[usize::from(number)];
            attribute.run(
                program,
                Run { facts, worklist, attribute: number, table: *table, function, rules, task },
            );
        };
        let functions = program.callees_first();
        for place in 0..functions.len() {
            let function =
                functions[if order == Order::CalleesFirst { place } else { functions.len() - 1 - place }];
            for (number, (attribute, _)) in (0..).zip(&attributes) {
                let rules = 0..attribute.count(program, function) as u32;
                if shuffle.is_some() {
                    for index in rules {
                        let task = worklist.add_task(Rule { attribute: number, function, index });
                        worklist.push(task);
                    }
                } else if !rules.is_empty() {
                    run(&mut worklist, number, function, rules, None);
                }
            }
            // Callers then read what is final, unless they are in a recursion with this function.
            while shuffle.is_none()
                && let Some((task, rule)) = worklist.pop_light()
            {
                run(&mut worklist, rule.attribute, rule.function, rule.index..rule.index + 1, Some(task));
            }
        }
        while let Some((task, rule)) = worklist.pop() {
            run(&mut worklist, rule.attribute, rule.function, rule.index..rule.index + 1, Some(task));
        }
        for (attribute, _) in &attributes {
            attribute.settle(facts);
        }
        facts.end_stage();
    }
}
