//! How a rule reads and lowers facts, while one part of the module is solved.

use std::any::{Any, TypeId};
use std::ops::Range;

use llume_ir::{GlobalId, InstId, Place, Reason, Step};

use super::causes::{Causes, FactId};
use super::facts::{FactTable, Tables};
use super::worklist::{Rule, TaskId, Worklist};
use super::{Attribute, Lattice, Position};
use crate::Program;

/// One attribute's facts about the functions of a part, until they are solved and go into its table.
pub(super) struct Assumptions<S> {
    /// The index in the table of the first one.
    first_index: usize,
    /// The number that the worklist has for the first one.
    first_fact: usize,
    known: Vec<S>,
    pub assumed: Vec<S>,
}

impl<S: Lattice> Assumptions<S> {
    /// The optimistic start for `functions`, which follow each other in the `table`.
    pub(super) fn new<A: Attribute<State = S>>(
        attribute: &A,
        program: &Program,
        table: &FactTable,
        functions: &[GlobalId],
        first_fact: usize,
    ) -> Self {
        let first_index = functions.first().map_or(0, |&first| table.span(first).start);
        let count = functions.last().map_or(0, |&last| table.span(last).end) - first_index;
        let (mut known, mut assumed) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for &function in functions {
            for index in 0..table.span(function).len() as u32 {
                let at = Position { function, index };
                let floor = attribute.known(program, at);
                known.push(floor);
                assumed.push(attribute.assumed(program, at).map_or(floor, |state| state.join(floor)));
            }
        }
        Self { first_index, first_fact, known, assumed }
    }

    /// How far into this part the fact is that has this index in the table.
    #[inline]
    fn offset(&self, index: usize) -> usize {
        let offset = index.wrapping_sub(self.first_index);
        assert!(offset < self.assumed.len(), "a bottom-up rule reads only its own function and its callees");
        offset
    }

    #[inline]
    fn is_settled(&self, offset: usize) -> bool {
        self.known[offset] == self.assumed[offset]
    }
}

/// [`Assumptions`] with their type erased.
pub(super) type AnyAssumptions = Box<dyn Any + Send + Sync>;

/// What is known of where a stage's rules read and lower facts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    /// A rule lowers only facts of its own function, and reads only those and its callees'.
    BottomUp,
    /// Anywhere, but facts mostly go from callers to callees.
    CallersFirst,
    Unknown,
}

/// The state of the solver within one part.
pub(super) struct PartSolver<'a> {
    pub tables: &'a Tables,
    /// The number of the table of the stage's first attribute. Those of the others follow.
    pub first_table: usize,
    /// For each attribute of the stage. One is taken out while its own rules run.
    pub assumptions: Vec<Option<AnyAssumptions>>,
    pub worklist: Worklist,
    pub causes: Option<&'a mut Causes>,
    pub direction: Direction,
}

/// Some rules of one attribute in one function, about to run.
pub(super) struct Run {
    /// The attribute's place in its stage.
    pub attribute: u16,
    pub function: GlobalId,
    pub rules: Range<u32>,
    /// The task of a single rule that was queued.
    pub task: Option<TaskId>,
}

impl PartSolver<'_> {
    pub(super) fn run<A: Attribute>(&mut self, attribute: &A, program: &Program, run: Run) {
        let (number, function) = (usize::from(run.attribute), run.function);
        let mut taken = self.assumptions[number].take().expect("one attribute runs at a time");
        let table_number = self.first_table + number;
        let table = self.tables.get(table_number);
        let mut update = Update::<A> {
            tables: self.tables,
            first_table: self.first_table,
            others: &self.assumptions,
            worklist: &mut self.worklist,
            causes: self.causes.as_deref_mut(),
            table_number,
            table,
            direction: self.direction,
            own: taken.downcast_mut().expect("the assumptions are of this attribute"),
            rule: Rule { attribute: run.attribute, function, index: 0 },
            task: None,
            reads: 0,
            last_read: None,
        };
        let span = table.span(function);
        // Once that is settled, the function's other rules have nothing to lower.
        let only_fact =
            (self.direction == Direction::BottomUp && span.len() == 1).then(|| update.own.offset(span.start));
        for index in run.rules {
            if only_fact.is_some_and(|offset| update.own.is_settled(offset)) {
                break;
            }
            (update.rule.index, update.task, update.reads, update.last_read) = (index, run.task, 0, None);
            attribute.apply(program, index as usize, &mut update);
            if let Some(task) = update.task {
                update.worklist.weigh(task, update.reads);
            }
        }
        self.assumptions[number] = Some(taken);
    }
}

/// A running rule's only access to the facts.
pub struct Update<'a, A: Attribute> {
    tables: &'a Tables,
    first_table: usize,
    /// The assumptions of the stage's other attributes.
    others: &'a [Option<AnyAssumptions>],
    worklist: &'a mut Worklist,
    causes: Option<&'a mut Causes>,
    table_number: usize,
    table: &'a FactTable,
    direction: Direction,
    own: &'a mut Assumptions<A::State>,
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
        let number = if is_own { self.table_number } else { self.tables.number_of::<B>() };
        let table = if is_own { self.table } else { self.tables.get(number) };
        self.last_read = Some(FactId { table: number as u32, position });
        let index = table.index(position);
        // An attribute mostly reads its own assumptions, and this test spares those a look into the table.
        let is_own_assumption = is_own && index >= self.own.first_index;
        if !is_own_assumption && let Some(&solved) = table.solved().get(index) {
            return solved;
        }
        let assumptions = match is_own {
            true => Some(&*self.own as &dyn Any),
            false => self.others[number - self.first_table].as_deref().map(|it| it as &dyn Any),
        };
        let assumptions: &Assumptions<B::State> =
            assumptions.and_then(<dyn Any>::downcast_ref).expect("the assumptions are of this attribute");
        let offset = assumptions.offset(index);
        if !assumptions.is_settled(offset) {
            let task = *self.task.get_or_insert_with(|| self.worklist.add_task(self.rule));
            self.worklist.depend(task, assumptions.first_fact + offset);
            self.reads += 1;
        }
        assumptions.assumed[offset]
    }

    /// Whether the fact at `at` has nothing left to lose, so that the rule can stop.
    #[inline]
    pub fn is_settled(&self, at: impl Into<Position>) -> bool {
        self.own.is_settled(self.own.offset(self.table.index(at.into())))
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

    #[inline(always)]
    fn lower_for(&mut self, position: Position, state: A::State, cause: Step, source: Option<FactId>) {
        debug_assert!(
            self.direction != Direction::BottomUp || position.function == self.function(),
            "a bottom-up rule lowers only facts of its own function"
        );
        let offset = self.own.offset(self.table.index(position));
        let left = self.own.assumed[offset].meet(state.join(self.own.known[offset]));
        if std::mem::replace(&mut self.own.assumed[offset], left) != left {
            if let Some(causes) = &mut self.causes {
                let fact = FactId { table: self.table_number as u32, position };
                causes.record(self.tables, fact, left, cause, source);
            }
            self.worklist.wake(self.own.first_fact + offset);
        }
    }
}
