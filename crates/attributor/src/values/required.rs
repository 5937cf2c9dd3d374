//! What every path through a function needs of a parameter: `nonnull`, `align`, `dereferenceable`
//! and `noundef` that no caller can break without undefined behaviour.
//!
//! A call needs what its callee needs. In a recursion that may go on for ever, that holds only of
//! what is needed after a bounded number of calls: [`Required`] starts from nothing and grows. One
//! that is sure to end gets to a base case, so [`RequiredOnReturn`] may start from everything.

use llume_ir::{ArgId, GlobalId, InstId, Place, Step};
use smallvec::SmallVec;

use super::summary::need::{Need, ValueFacts, null_is_valid};
use super::summary::paths::{Needs, Paths};
use crate::effects::WillReturn;
use crate::program::Summaries;
use crate::solver::Facts;
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

impl Lattice for Need {
    const BEST: Self = Self::EVERYTHING;

    fn meet(self, other: Self) -> Self {
        self.or(other)
    }

    fn join(self, other: Self) -> Self {
        self.and(other)
    }
}

/// A need that the solver makes grow, by taking it to be best when nothing is needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Growing(pub Need);

impl Lattice for Growing {
    const BEST: Self = Self(Need::NOTHING);

    fn meet(self, other: Self) -> Self {
        Self(self.0.and(other.0))
    }

    fn join(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }
}

fn stated(program: &Program, at: Position) -> ValueFacts {
    let (func, arg) = (program.func(at.function), ArgId::new(at.index as usize));
    ValueFacts::stated(func.arg_attrs(arg), null_is_valid(func, arg.into()))
}

fn positions(program: &Program, function: GlobalId) -> usize {
    if program.is_analysed(function) { program.params(function).len() } else { 0 }
}

/// What the paths from each node need of a parameter, given what callees need of theirs.
fn needs(program: &Program, paths: &Paths, at: Position, mut read: impl FnMut(Position) -> Need) -> Needs {
    paths.needs(at.index, |call, param, offset| {
        program.calls(at.function)[call as usize].callees().iter().fold(Need::EVERYTHING, |all, &callee| {
            let need = read((callee, param).into());
            // A recursion that moves along would count its bytes one iteration at a time.
            let moves = !offset.is_zero() && program.is_recursive_call(at.function, callee);
            all.or(if moves { need.without_bytes() } else { need })
        })
    })
}

fn cause(at: Position) -> Step {
    Step::new(Place::Arg(at.function, ArgId::new(at.index as usize)), &reasons::PATH_SKIPS)
}

pub(crate) struct RequiredOnReturn {
    paths: Summaries<Paths>,
    /// The functions that are sure to return and are in a recursion, and those that they call.
    runs: Vec<bool>,
}

impl RequiredOnReturn {
    pub(crate) fn new(program: &Program, facts: &Facts, paths: Summaries<Paths>) -> Self {
        let mut runs = vec![false; program.cx().global_capacity()];
        for &function in program.callees_first.iter().rev() {
            let is_wanted = runs[function.index()] || program.is_recursive(function);
            runs[function.index()] = is_wanted && facts.get::<WillReturn>(function);
            if runs[function.index()] {
                let callees = program.calls(function).iter().flat_map(|call| call.analysed_callees());
                callees
                    .filter(|&&callee| facts.get::<WillReturn>(callee))
                    .for_each(|callee| runs[callee.index()] = true);
            }
        }
        Self { paths, runs }
    }
}

impl Attribute for RequiredOnReturn {
    type State = Need;

    fn positions(&self, program: &Program, function: GlobalId) -> usize {
        positions(program, function)
    }

    fn known(&self, program: &Program, at: Position) -> Need {
        Need::NOTHING.past(stated(program, at))
    }

    fn assumed(&self, _: &Program, at: Position) -> Option<Need> {
        let runs =
            self.runs[at.function.index()] && self.paths[at.function].params.binary_search(&at.index).is_ok();
        runs.then_some(Need::BEST)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        if self.runs[function.index()] { self.paths[function].params.len() } else { 0 }
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let paths = &self.paths[update.function()];
        let at = Position { function: update.function(), index: paths.params[rule] };
        let need = needs(program, paths, at, |callee| update.read::<Self>(callee))[0];
        update.lower(at, need.past(stated(program, at)), cause(at));
    }
}

pub(crate) struct Required {
    paths: Summaries<Paths>,
    /// What [`RequiredOnReturn`] found.
    start: Summaries<SmallVec<[Need; 2]>>,
}

impl Required {
    pub(crate) fn new(program: &Program, facts: &Facts, paths: Summaries<Paths>) -> Self {
        Self { paths, start: program.summarize(|func| facts.of::<RequiredOnReturn>(func.id()).into()) }
    }

    /// The end of a path from the entry that does not need `wanted` of a parameter.
    pub(crate) fn path_without(
        program: &Program,
        facts: &Facts,
        paths: &Paths,
        at: Position,
        wanted: impl Fn(ValueFacts) -> bool,
    ) -> Option<InstId> {
        let needs = needs(program, paths, at, |callee| facts.get::<Self>(callee).0);
        let mut node = paths.nodes.first()?;
        while node.cut.is_none() {
            node = &paths.nodes[paths
                .edges_of(node)
                .iter()
                .find(|edge| !wanted(edge.need(at.index, &needs).facts))?
                .to as usize];
        }
        node.cut
    }
}

impl Attribute for Required {
    type State = Growing;

    fn positions(&self, program: &Program, function: GlobalId) -> usize {
        positions(program, function)
    }

    fn known(&self, _: &Program, _: Position) -> Growing {
        Growing(Need::EVERYTHING)
    }

    fn assumed(&self, _: &Program, at: Position) -> Option<Growing> {
        Some(Growing(self.start[at.function][at.index as usize]))
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.paths[function].params.len()
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let paths = &self.paths[update.function()];
        let at = Position { function: update.function(), index: paths.params[rule] };
        let need = needs(program, paths, at, |callee| update.read::<Self>(callee).0)[0];
        update.lower(at, Growing(need.past(stated(program, at))), cause(at));
    }
}
