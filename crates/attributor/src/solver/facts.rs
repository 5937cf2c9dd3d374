//! The tables of facts, and the record of how each was lost.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex, PoisonError};

use llume_ir::{GlobalId, SharedChains, Step, parallel};
use rustc_hash::FxHashMap;

use super::{Attribute, Lattice, Position};
use crate::reasons::CONTROL_ARRIVES;

/// One fact among all the tables.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FactId {
    pub table: u32,
    pub position: Position,
}

/// One step down of one fact.
struct Loss {
    cause: Step,
    /// The same fact's loss before this one.
    previous: Option<u32>,
    /// Where the table's history has the state that it left.
    left: u32,
    /// The fact that it was passed on from, and that fact's latest loss at the time.
    source: Option<(FactId, Option<u32>)>,
}

/// The chain of causes behind a lost fact, from effect to root.
#[derive(Default)]
pub(crate) struct Chain {
    pub causes: Vec<Step>,
    /// The position at which nothing was ever assumed, if the chain ends at one.
    pub ends_at_stated: Option<Position>,
}

pub(super) struct States<S> {
    pub assumed: Vec<S>,
    /// Empty once the stage is solved.
    pub known: Vec<S>,
    history: Vec<S>,
}

impl<S> States<S> {
    /// Moves the facts out, but not their history.
    pub(super) fn take(&mut self) -> Self {
        Self {
            assumed: std::mem::take(&mut self.assumed),
            known: std::mem::take(&mut self.known),
            history: Vec::new(),
        }
    }

    pub(super) fn put_back(&mut self, taken: Self) {
        (self.assumed, self.known) = (taken.assumed, taken.known);
    }
}

pub(super) struct Table {
    attribute: TypeId,
    /// Where each global's positions start.
    starts: Vec<u32>,
    states: Box<dyn Any + Send + Sync>,
    /// Where its facts start among those of the stage being solved.
    pub first_fact: usize,
    latest_loss: Vec<Option<u32>>,
}

impl Table {
    #[inline]
    pub(super) fn index(&self, at: Position) -> usize {
        let function = at.function.index();
        let index = (self.starts[function] + at.index) as usize;
        assert!(index < self.starts[function + 1] as usize, "the attribute has no such position");
        index
    }

    #[inline]
    pub(super) fn states<S: Lattice>(&self) -> &States<S> {
        self.states.downcast_ref().expect("a table holds its attribute's states")
    }

    #[inline]
    pub(super) fn states_mut<S: Lattice>(&mut self) -> &mut States<S> {
        self.states.downcast_mut().expect("a table holds its attribute's states")
    }

    fn latest_loss(&self, at: Position) -> Option<u32> {
        self.latest_loss.get(self.index(at)).copied().flatten()
    }
}

/// A dense table for each attribute that has been solved or is being solved.
pub(crate) struct Facts {
    /// Tables are numbered through these two lists. The settled ones are shared with stages on other threads.
    settled: Vec<Arc<Table>>,
    solving: Vec<Table>,
    /// The table of each attribute.
    attributes: FxHashMap<TypeId, usize>,
    /// `None` when nobody will ask why.
    losses: Option<Vec<Loss>>,
    /// The chains that were followed for each question.
    chains: Mutex<Vec<(AnyQuestion, Arc<Chains>)>>,
}

/// Two tables, and the state that is wanted of each.
type AnyQuestion = Box<dyn Any + Send>;

/// A node is a fact, and its latest loss at some time.
type Chains = SharedChains<(FactId, Option<u32>)>;

impl Facts {
    pub(crate) fn new(keep_causes: bool) -> Self {
        let (settled, solving, attributes, chains) = Default::default();
        Self { settled, solving, attributes, losses: keep_causes.then(Vec::new), chains }
    }

    /// Runs two jobs, neither of which reads what the other solves. Causes are one list, so with those they take turns.
    pub(crate) fn join<A: Send, B: Send>(
        &mut self,
        first: impl FnOnce(&mut Self) -> A + Send,
        second: impl FnOnce(&mut Self) -> B + Send,
    ) -> (A, B) {
        if self.losses.is_some() {
            return (first(self), second(self));
        }
        let mut fork =
            Self { settled: self.settled.clone(), attributes: self.attributes.clone(), ..Self::new(false) };
        let shared = fork.settled.len();
        let results = parallel::join(|| first(self), || second(&mut fork));
        for table in fork.settled.drain(shared..) {
            self.attributes.insert(table.attribute, self.settled.len());
            self.settled.push(table);
        }
        results
    }

    #[inline]
    pub(super) fn table(&self, number: usize) -> &Table {
        match number.checked_sub(self.settled.len()) {
            Some(solving) => &self.solving[solving],
            None => &self.settled[number],
        }
    }

    /// A table of the stage that is being solved.
    #[inline]
    pub(super) fn table_mut(&mut self, number: usize) -> &mut Table {
        &mut self.solving[number - self.settled.len()]
    }

    pub(super) fn end_stage(&mut self) {
        self.settled.extend(self.solving.drain(..).map(Arc::new));
    }

    pub(super) fn add<A: Attribute>(
        &mut self,
        starts: Vec<u32>,
        known: Vec<A::State>,
        assumed: Vec<A::State>,
        first_fact: usize,
    ) {
        assert!(!self.has::<A>(), "an attribute is solved once");
        let latest_loss = vec![None; if self.losses.is_some() { known.len() } else { 0 }];
        let states = Box::new(States { assumed, known, history: Vec::new() });
        self.attributes.insert(TypeId::of::<A>(), self.settled.len() + self.solving.len());
        self.solving.push(Table { attribute: TypeId::of::<A>(), starts, states, first_fact, latest_loss });
    }

    pub(crate) fn has<A: Attribute>(&self) -> bool {
        self.attributes.contains_key(&TypeId::of::<A>())
    }

    #[inline]
    pub(super) fn table_of<A: Attribute>(&self) -> usize {
        *self
            .attributes
            .get(&TypeId::of::<A>())
            .expect("an attribute is read in its own stage or a later one")
    }

    /// The solved facts of all of a function's positions.
    #[inline]
    pub(crate) fn of<A: Attribute>(&self, function: GlobalId) -> &[A::State] {
        let table = self.table(self.table_of::<A>());
        let starts = &table.starts[function.index()..];
        &table.states().assumed[starts[0] as usize..starts[1] as usize]
    }

    /// A solved fact.
    pub(crate) fn get<A: Attribute>(&self, at: impl Into<Position>) -> A::State {
        let at = at.into();
        self.of::<A>(at.function)[at.index as usize]
    }

    pub(super) fn keeps_causes(&self) -> bool {
        self.losses.is_some()
    }

    pub(super) fn record<S: Lattice>(&mut self, fact: FactId, left: S, cause: Step, source: Option<FactId>) {
        let Some(count) = self.losses.as_ref().map(Vec::len) else { return };
        let source =
            source.map(|source| (source, self.table(source.table as usize).latest_loss(source.position)));
        let table = self.table_mut(fact.table as usize);
        let index = table.index(fact.position);
        let previous = table.latest_loss[index].replace(count as u32);
        let history = &mut table.states_mut().history;
        let loss = Loss { cause, previous, left: history.len() as u32, source };
        history.push(left);
        self.losses.get_or_insert_default().push(loss);
    }

    /// Why the fact at `at` does not imply `wanted`. Each loss points at an earlier one, so the
    /// chain ends, also in a recursion.
    pub(crate) fn chain<A: Attribute>(&self, at: Position, wanted: A::State) -> Chain {
        self.chain_through::<A, A>(at, wanted, wanted)
    }

    /// The same, also saying what is wanted of `B`'s facts if the chain comes to them.
    pub(crate) fn chain_through<A: Attribute, B: Attribute>(
        &self,
        at: Position,
        wanted: A::State,
        then: B::State,
    ) -> Chain {
        let (Some(losses), false) = (&self.losses, self.get::<A>(at).implies(wanted)) else {
            return Chain::default();
        };
        let (own, other) = (self.table_of::<A>(), self.table_of::<B>());
        let falls_short = |table: usize, left: usize| {
            table == own && !self.table(own).states::<A::State>().history[left].implies(wanted)
                || table == other && !self.table(other).states::<B::State>().history[left].implies(then)
        };
        let start = (FactId { table: own as u32, position: at }, self.table(own).latest_loss(at));
        let chains = self.chains_for((own, wanted, other, then));
        let (causes, (last, its_loss)) = chains.chain(start, |(fact, latest)| {
            let Some(mut loss) = latest.map(|latest| &losses[latest as usize]) else { return (None, None) };
            // A state with several parts may have lost the wanted one before it lost the others.
            while let Some(earlier) = loss.previous.map(|previous| &losses[previous as usize])
                && falls_short(fact.table as usize, earlier.left as usize)
            {
                loss = earlier;
            }
            (Some(loss.cause).filter(|step| !std::ptr::eq(step.reason, &CONTROL_ARRIVES)), loss.source)
        });
        Chain { causes, ends_at_stated: its_loss.is_none().then_some(last.position) }
    }

    fn chains_for<Question: Eq + Send + 'static>(&self, question: Question) -> Arc<Chains> {
        let mut all = self.chains.lock().unwrap_or_else(PoisonError::into_inner);
        let known = all.iter().position(|(asked, _)| asked.downcast_ref() == Some(&question));
        let index = known.unwrap_or_else(|| {
            all.push((Box::new(question), Arc::default()));
            all.len() - 1
        });
        Arc::clone(&all[index].1)
    }
}
