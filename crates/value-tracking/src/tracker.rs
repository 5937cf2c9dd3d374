//! The handle that holds every cache.

use llume_flow::Flow;
use llume_ir::{BaseOffset, Func, InstId, Value};

use crate::accesses::{BaseFacts, Witnesses};
use crate::bases::{Bases, Origin};
use crate::budget::Budget;
use crate::conditions::Conditions;
use crate::demands::Demands;
use crate::frees::Frees;
use crate::scopes::Scopes;
use crate::solver::Solver;
use crate::{Definedness, IntFacts, Objects};

/// Answers questions about the values of one function, and remembers the answers.
///
/// Making one costs nothing: each table is built when a query first needs it. A query that takes
/// `at` speaks of the moment just before that instruction, and the values that it is given must
/// dominate that instruction.
pub struct ValueTracker<'a> {
    pub(crate) f: Func<'a>,
    pub(crate) flow: &'a Flow<'a>,
    pub(crate) bases: Bases,
    pub(crate) objects: Solver<Option<Objects>>,
    pub(crate) ints: Solver<IntFacts>,
    pub(crate) defined: Solver<Definedness>,
    pub(crate) has_assumptions: Option<bool>,
    pub(crate) conditions: Option<Conditions>,
    pub(crate) demands: Option<Demands>,
    pub(crate) accessed_bases: Option<Scopes<BaseFacts>>,
    pub(crate) witnesses: Option<Witnesses>,
    pub(crate) frees: Option<Frees>,
    pub(crate) budget: Budget,
}

impl<'a> ValueTracker<'a> {
    /// A tracker for the function of `flow`.
    pub fn new(flow: &'a Flow<'a>) -> Self {
        let f = flow.func();
        Self {
            f,
            flow,
            bases: Bases::default(),
            objects: Solver::default(),
            ints: Solver::default(),
            defined: Solver::default(),
            has_assumptions: None,
            conditions: None,
            demands: None,
            accessed_bases: None,
            witnesses: None,
            frees: None,
            budget: Budget::for_function(f),
        }
    }

    /// The function.
    pub fn func(&self) -> Func<'a> {
        self.f
    }

    #[inline(always)]
    pub(crate) fn is_reachable(&self, inst: InstId) -> bool {
        let block = self.f.block_of(inst);
        block == self.f.entry() || self.flow.cfg().is_reachable(block)
    }

    pub(crate) fn is_available(&self, value: Value, at: InstId) -> bool {
        self.flow.value_dominates(value, at)
    }

    pub(crate) fn origin(&mut self, pointer: Value) -> Origin {
        self.bases.origin(self.f, pointer)
    }

    /// Splits a pointer into a base and a constant offset, through `getelementptr`, aliases and
    /// calls that return an argument. The result holds unless the pointer is poison.
    pub fn constant_offset(&mut self, pointer: Value) -> BaseOffset {
        let Origin { base, offset, inbounds, .. } = self.origin(pointer);
        BaseOffset::new(base, offset, inbounds)
    }
}
