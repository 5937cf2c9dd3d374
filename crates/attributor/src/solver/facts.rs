//! The tables of solved facts.

use std::any::{Any, TypeId};
use std::ops::Range;
use std::sync::Arc;

use llume_ir::{GlobalId, parallel};
use rustc_hash::FxHashMap;

use super::causes::{Causes, Chain};
use super::{Attribute, Lattice, Position};
use crate::Program;

/// The facts of one attribute, in the order in which their functions are solved.
pub(super) struct FactTable {
    attribute: TypeId,
    /// Where each global's positions are.
    spans: Vec<Range<u32>>,
    /// A `Vec` of the states of the functions that are solved so far.
    solved: Box<dyn Any + Send + Sync>,
}

impl FactTable {
    /// An empty table for the `functions`, which will be solved in this order.
    pub(super) fn new<A: Attribute>(
        attribute: &A,
        program: &Program,
        functions: impl Iterator<Item = GlobalId>,
    ) -> Self {
        let (mut spans, mut end) = (vec![0..0; program.cx().global_capacity()], 0);
        for function in functions {
            let start = end;
            end += attribute.positions(program, function) as u32;
            spans[function.index()] = start..end;
        }
        let solved = Box::new(Vec::<A::State>::with_capacity(end as usize));
        Self { attribute: TypeId::of::<A>(), spans, solved }
    }

    #[inline]
    pub(super) fn span(&self, function: GlobalId) -> Range<usize> {
        let span = &self.spans[function.index()];
        span.start as usize..span.end as usize
    }

    #[inline]
    pub(super) fn index(&self, at: Position) -> usize {
        let span = self.span(at.function);
        let index = span.start + at.index as usize;
        assert!(index < span.end, "the attribute has no such position");
        index
    }

    #[inline]
    pub(super) fn solved<S: Lattice>(&self) -> &[S] {
        self.solved.downcast_ref::<Vec<S>>().expect("a table holds its attribute's states")
    }

    /// Adds the states of the functions that are next in the order.
    pub(super) fn append<S: Lattice>(&mut self, states: &[S]) {
        self.solved.downcast_mut::<Vec<S>>().expect("a table holds its attribute's states").extend(states);
    }
}

/// A table for each attribute that has been solved or is being solved. Stages on other threads share the solved ones.
#[derive(Clone, Default)]
pub(super) struct Tables {
    tables: Vec<Arc<FactTable>>,
    numbers: FxHashMap<TypeId, usize>,
}

impl Tables {
    pub(super) fn len(&self) -> usize {
        self.tables.len()
    }

    pub(super) fn add(&mut self, table: Arc<FactTable>) {
        let is_new = self.numbers.insert(table.attribute, self.tables.len()).is_none();
        assert!(is_new, "an attribute is solved once");
        self.tables.push(table);
    }

    #[inline]
    pub(super) fn number_of<A: Attribute>(&self) -> usize {
        *self.numbers.get(&TypeId::of::<A>()).expect("an attribute is read in its own stage or a later one")
    }

    #[inline]
    pub(super) fn get(&self, number: usize) -> &FactTable {
        &self.tables[number]
    }

    pub(super) fn get_mut(&mut self, number: usize) -> &mut FactTable {
        Arc::get_mut(&mut self.tables[number]).expect("a table is shared only once it is solved")
    }
}

/// All that is solved so far.
pub(crate) struct Facts {
    pub(super) tables: Tables,
    /// `None` when nobody will ask why.
    pub(super) causes: Option<Causes>,
}

impl Facts {
    pub(crate) fn new(keep_causes: bool) -> Self {
        Self { tables: Tables::default(), causes: keep_causes.then(Causes::default) }
    }

    /// Runs two jobs, neither of which reads what the other solves. Causes are one list, so with those they take turns.
    pub(crate) fn join<A: Send, B: Send>(
        &mut self,
        first: impl FnOnce(&mut Self) -> A + Send,
        second: impl FnOnce(&mut Self) -> B + Send,
    ) -> (A, B) {
        if self.causes.is_some() {
            return (first(self), second(self));
        }
        let (mut fork, shared) = (Self { tables: self.tables.clone(), causes: None }, self.tables.len());
        let results = parallel::join(|| first(self), || second(&mut fork));
        fork.tables.tables.drain(shared..).for_each(|table| self.tables.add(table));
        results
    }

    pub(crate) fn has<A: Attribute>(&self) -> bool {
        self.tables.numbers.contains_key(&TypeId::of::<A>())
    }

    /// The solved facts of all of a function's positions.
    #[inline]
    pub(crate) fn of<A: Attribute>(&self, function: GlobalId) -> &[A::State] {
        let table = self.tables.get(self.tables.number_of::<A>());
        &table.solved()[table.span(function)]
    }

    /// A solved fact.
    pub(crate) fn get<A: Attribute>(&self, at: impl Into<Position>) -> A::State {
        let at = at.into();
        self.of::<A>(at.function)[at.index as usize]
    }

    /// Why the fact at `at` does not imply `wanted`.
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
        let causes = self.causes.as_ref().filter(|_| !self.get::<A>(at).implies(wanted));
        causes.map(|causes| causes.chain::<A, B>(&self.tables, at, wanted, then)).unwrap_or_default()
    }
}
