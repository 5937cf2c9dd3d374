//! What callers need to know of a function, so that one body can be solved again without the others.
//!
//! A summary holds for every call that the program can make. Edits only refine the program, so it stays true.

use llume_ir::{Align, Func, GlobalId, Table};
use smallvec::SmallVec;

use super::contents::{PointerFlow, PointsToGraph};
use super::lattice::{ByteRange, LatticeValue};
use super::sccp::{Exits, FunctionState};

/// What a function, with all that it calls, may do through a parameter that does not escape.
pub(crate) struct ParamSummary {
    /// As offsets from the parameter. Any pointer in these bytes may go anywhere.
    pub reads: SmallVec<[ByteRange; 1]>,
    pub writes: SmallVec<[ByteRange; 1]>,
    pub(super) flow: PointerFlow,
    pub(super) align: Align,
}

impl ParamSummary {
    /// Whether no copy of the pointer is left once the call is over.
    pub(super) fn is_nocapture(&self) -> bool {
        !self.flow.intersects(PointerFlow::RETURNED | PointerFlow::STORED)
    }
}

pub(crate) struct FunctionSummary {
    /// The result is never a tracked pointer, which would mean nothing in another solution.
    pub(super) exits: Exits,
    /// By position. A parameter has none if it escapes, or if it is not `noalias` and no tracked pointer reaches it.
    params: Vec<(usize, ParamSummary)>,
}

/// The summary of each function that can be called.
pub(crate) type FunctionSummaries = Table<GlobalId, Option<FunctionSummary>>;

impl FunctionSummary {
    pub(super) fn new(f: Func, state: &FunctionState, graph: &PointsToGraph) -> Self {
        let of_param = |position| {
            let set = graph.current(state.value(position)).pointer()?.location;
            let summary = || ParamSummary {
                reads: graph.read_ranges(set).collect(),
                writes: graph.written_ranges(set).collect(),
                flow: graph.flow(set),
                align: graph.expected_alignment(set),
            };
            graph.kind(set).is_set().then(|| (position, summary()))
        };
        let mut exits = state.exits();
        if exits.result.pointer().is_some() {
            exits.result = LatticeValue::Overdefined;
        }
        Self { exits, params: (0..f.args().len()).filter_map(of_param).collect() }
    }

    pub(crate) fn param(&self, position: usize) -> Option<&ParamSummary> {
        let found = self.params.binary_search_by_key(&position, |param| param.0).ok()?;
        Some(&self.params[found].1)
    }

    pub(crate) fn has_param_summaries(&self) -> bool {
        !self.params.is_empty()
    }

    /// Takes in what a later solve has found of the function's exits, and says whether that is anything new.
    pub(crate) fn refine(&mut self, later: Exits) -> bool {
        let before = self.exits;
        self.exits.returns &= later.returns;
        self.exits.unwinds &= later.unwinds;
        if before.result == LatticeValue::Overdefined && later.result.pointer().is_none() {
            self.exits.result = later.result;
        }
        self.exits != before
    }
}
