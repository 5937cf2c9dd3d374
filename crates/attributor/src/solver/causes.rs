//! The record of how each fact was lost, and the chains of causes that are read from it.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use llume_ir::{SharedChains, Step};

use super::facts::Tables;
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
    /// Where its table's [`History`] has the state that it left.
    left: u32,
    /// The fact that it was passed on from, and that fact's latest loss at the time.
    source: Option<(FactId, Option<u32>)>,
}

/// The losses of one table's facts.
struct History {
    /// By the index of the fact. It ends after the last one that has a loss.
    latest_loss: Vec<Option<u32>>,
    /// A `Vec` of the states that the losses left.
    states: Box<dyn Any + Send + Sync>,
}

/// The chain of causes behind a lost fact, from effect to root.
#[derive(Default)]
pub(crate) struct Chain {
    pub causes: Vec<Step>,
    /// The position at which nothing was ever assumed, if the chain ends at one.
    pub ends_at_stated: Option<Position>,
}

/// Two tables, and the state that is wanted of each.
type AnyQuestion = Box<dyn Any + Send>;

/// A node is a fact, and its latest loss at some time.
type Chains = SharedChains<(FactId, Option<u32>)>;

#[derive(Default)]
pub(super) struct Causes {
    losses: Vec<Loss>,
    /// By the number of the table.
    histories: Vec<History>,
    /// The chains that were followed for each question.
    chains: Mutex<Vec<(AnyQuestion, Arc<Chains>)>>,
}

impl Causes {
    /// Makes room for the losses of the next table, whose states are `S`.
    pub(super) fn add_table<S: Lattice>(&mut self) {
        self.histories.push(History { latest_loss: Vec::new(), states: Box::new(Vec::<S>::new()) });
    }

    fn latest_loss(&self, tables: &Tables, fact: FactId) -> Option<u32> {
        let index = tables.get(fact.table as usize).index(fact.position);
        *self.histories[fact.table as usize].latest_loss.get(index)?
    }

    fn state_left<S: Lattice>(&self, table: usize, loss: &Loss) -> S {
        let states = self.histories[table].states.downcast_ref::<Vec<S>>();
        states.expect("a history holds its attribute's states")[loss.left as usize]
    }

    pub(super) fn record<S: Lattice>(
        &mut self,
        tables: &Tables,
        fact: FactId,
        left: S,
        cause: Step,
        source: Option<FactId>,
    ) {
        let source = source.map(|source| (source, self.latest_loss(tables, source)));
        let index = tables.get(fact.table as usize).index(fact.position);
        let History { latest_loss, states } = &mut self.histories[fact.table as usize];
        latest_loss.resize(latest_loss.len().max(index + 1), None);
        let previous = latest_loss[index].replace(self.losses.len() as u32);
        let states = states.downcast_mut::<Vec<S>>().expect("a history holds its attribute's states");
        self.losses.push(Loss { cause, previous, left: states.len() as u32, source });
        states.push(left);
    }

    /// Why `A`'s fact at `at` does not imply `wanted`, nor `B`'s facts `then` if the chain comes to them. Each loss
    /// points at an earlier one, so the chain ends, also in a recursion.
    pub(super) fn chain<A: Attribute, B: Attribute>(
        &self,
        tables: &Tables,
        at: Position,
        wanted: A::State,
        then: B::State,
    ) -> Chain {
        let (own, other) = (tables.number_of::<A>(), tables.number_of::<B>());
        let falls_short = |table: usize, loss: &Loss| {
            table == own && !self.state_left::<A::State>(own, loss).implies(wanted)
                || table == other && !self.state_left::<B::State>(other, loss).implies(then)
        };
        let loss_at = |number: Option<u32>| number.map(|number| &self.losses[number as usize]);
        let first = FactId { table: own as u32, position: at };
        let start = (first, self.latest_loss(tables, first));
        let chains = self.chains_for((own, wanted, other, then));
        let (causes, (last, its_loss)) = chains.chain(start, |(fact, latest)| {
            let Some(mut loss) = loss_at(latest) else { return (None, None) };
            // A state with several parts may have lost the wanted one before it lost the others.
            while let Some(earlier) = loss_at(loss.previous)
                && falls_short(fact.table as usize, earlier)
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
