//! The handle that holds every cache.

use llume_flow::Flow;
use llume_ir::{Func, InstId, Value};

use crate::bases::Bases;
use crate::conditions::Conditions;
use crate::defined::Demands;
use crate::dereferenceable::{BaseFacts, Frees, Witnesses};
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

    pub(crate) fn is_reachable(&self, inst: InstId) -> bool {
        let block = self.f.block_of(inst);
        block == self.f.entry() || self.flow.cfg().is_reachable(block)
    }

    pub(crate) fn is_available(&self, value: Value, at: InstId) -> bool {
        self.flow.value_dominates(value, at)
    }
}

/// Steps left for the few walks that cannot be cached, because their answer depends on the point.
///
/// It grows with the function, so that their total stays linear. Once it is spent they stop at
/// their first value and answer from the caches alone.
pub(crate) struct Budget(usize);

impl Budget {
    pub(crate) fn for_function(f: Func<'_>) -> Self {
        Self(1024 + 32 * f.inst_capacity())
    }

    /// For a walk that stores something at each step.
    pub(crate) fn for_table(f: Func<'_>) -> Self {
        Self(1024 + 2 * f.inst_capacity())
    }

    /// Takes one step, if there is one left.
    pub(crate) fn spend(&mut self) -> bool {
        self.0.checked_sub(1).map(|left| self.0 = left).is_some()
    }
}
