//! The tables of facts, and the record of how each was lost.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex, PoisonError};

use llume_ir::{GlobalId, SharedChains, Step};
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

pub(super) struct Table {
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
    pub(super) tables: Vec<Table>,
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
        let (tables, attributes, chains) = Default::default();
        Self { tables, attributes, losses: keep_causes.then(Vec::new), chains }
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
        self.attributes.insert(TypeId::of::<A>(), self.tables.len());
        self.tables.push(Table { starts, states, first_fact, latest_loss });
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
    pub(crate) fn of<A: Attribute>(&self, function: GlobalId) -> &[A::State] {
        let table = &self.tables[self.table_of::<A>()];
        let starts = &table.starts[function.index()..];
        &table.states().assumed[starts[0] as usize..starts[1] as usize]
    }

    /// A solved fact.
    pub(crate) fn get<A: Attribute>(&self, at: impl Into<Position>) -> A::State {
        let at = at.into();
        self.of::<A>(at.function)[at.index as usize]
    }

    pub(super) fn record<S: Lattice>(&mut self, fact: FactId, left: S, cause: Step, source: Option<FactId>) {
        let Some(losses) = &mut self.losses else { return };
        let source =
            source.map(|source| (source, self.tables[source.table as usize].latest_loss(source.position)));
        let table = &mut self.tables[fact.table as usize];
        let index = table.index(fact.position);
        let previous = table.latest_loss[index].replace(losses.len() as u32);
        let history = &mut table.states_mut().history;
        losses.push(Loss { cause, previous, left: history.len() as u32, source });
        history.push(left);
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
            table == own && !self.tables[own].states::<A::State>().history[left].implies(wanted)
                || table == other && !self.tables[other].states::<B::State>().history[left].implies(then)
        };
        let start = (FactId { table: own as u32, position: at }, self.tables[own].latest_loss(at));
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
