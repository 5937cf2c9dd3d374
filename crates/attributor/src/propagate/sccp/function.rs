//! What SCCP knows of each function, over all calls of it.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use llume_flow::Site;
use llume_ir::{BlockId, Func, GlobalId, Id, InstId, Table, Value};
use smallvec::SmallVec;

use crate::propagate::contents::MemoryValueId;
use crate::propagate::lattice::{LatticeValue, LocationId};

/// The executable edges out of a basic block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ExecutableEdges {
    #[default]
    None,
    Only(BlockId),
    All,
}

impl ExecutableEdges {
    pub(crate) fn contains(self, target: BlockId) -> bool {
        self == Self::All || self == Self::Only(target)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Visit {
    #[default]
    Never,
    Done,
    Queued,
    /// A call whose operands are as they were, but whose callee has a new result.
    QueuedForResult,
}

/// How a function can be left, and with what.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Exits {
    pub result: LatticeValue,
    pub returns: bool,
    pub unwinds: bool,
    /// Whether code that is not followed gets the result.
    pub result_escapes: bool,
}

/// What a function's executable instructions call and write.
#[derive(Default)]
pub(in crate::propagate) struct Effects {
    /// The defined functions that it calls.
    pub callees: SmallVec<[GlobalId; 4]>,
    pub calls_indirectly: bool,
    /// Whether the range of an index decided where a tracked pointer may point.
    pub has_index_ranges: bool,
    /// The calls that give a new object.
    pub allocations: Vec<InstId>,
    /// Whether it lets code that is not followed, or another thread, write memory.
    pub runs_unknown_code: bool,
    /// The locations that it writes, apart from the objects that it has just made.
    pub written: Locations,
    /// The locations that its own instructions load from or write, or pass to a summarized callee or to what
    /// may be a getter.
    pub accessed: Locations,
    /// The locations that it copies from.
    pub copied: Locations,
}

/// A list in which a location may stand more than once.
#[derive(Default)]
pub(in crate::propagate) struct Locations(SmallVec<[LocationId; 4]>);

impl Locations {
    pub(super) fn add(&mut self, location: LocationId) {
        if self.0.last() != Some(&location) {
            self.0.push(location);
        }
    }

    pub(in crate::propagate) fn iter(&self) -> impl Iterator<Item = LocationId> {
        self.0.iter().copied()
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct BlockState {
    pub is_executable: bool,
    pub edges: ExecutableEdges,
}

pub(in crate::propagate) struct FunctionState {
    /// By local index.
    pub(super) values: Vec<LatticeValue>,
    pub(super) visits: Table<InstId, Visit>,
    /// The memory value that each load last depended on. It is empty until there is one.
    pub(super) loaded: Table<InstId, Option<MemoryValueId>>,
    /// The calls that have gone into a body. It is empty until there is one.
    pub(super) followed: FixedBitSet,
    /// By the index of their ids.
    pub(super) blocks: SmallVec<[BlockState; 1]>,
    pub(super) exits: Exits,
    pub(super) has_unknown_callers: bool,
    pub(super) callers: SmallVec<[Site; 2]>,
    pub(super) effects: Effects,
}

impl FunctionState {
    /// The state of a function of which nothing is executable yet.
    pub(super) fn new(f: Func) -> Self {
        Self {
            values: vec![LatticeValue::Poison; f.local_capacity()],
            visits: Table::filled(f.inst_capacity(), Visit::Never),
            loaded: Table::default(),
            followed: FixedBitSet::new(),
            blocks: SmallVec::from_elem(BlockState::default(), f.block_capacity()),
            exits: Exits::default(),
            has_unknown_callers: false,
            callers: SmallVec::new(),
            effects: Effects::default(),
        }
    }

    /// The lattice value of an argument or instruction, even if it points to something that has since escaped.
    /// One that was made after solving is overdefined.
    #[inline]
    pub(in crate::propagate) fn value(&self, local_index: usize) -> LatticeValue {
        self.values.get(local_index).copied().unwrap_or(LatticeValue::Overdefined)
    }

    #[inline]
    pub(in crate::propagate) fn value_of(&self, f: Func, value: impl Into<Value>) -> LatticeValue {
        f.local_index(value.into()).map_or(LatticeValue::Overdefined, |index| self.value(index))
    }

    pub(in crate::propagate) fn is_reached(&self, inst: InstId) -> bool {
        self.visits.get(inst).is_some_and(|&visit| visit != Visit::Never)
    }

    pub(in crate::propagate) fn edges_from(&self, block: BlockId) -> ExecutableEdges {
        self.blocks.get(block.index()).map_or(ExecutableEdges::All, |block| block.edges)
    }

    /// How many instructions the body had when it was solved.
    pub(in crate::propagate) fn inst_capacity(&self) -> usize {
        self.visits.len()
    }

    pub(in crate::propagate) fn exits(&self) -> Exits {
        self.exits
    }

    pub(in crate::propagate) fn has_unknown_callers(&self) -> bool {
        self.has_unknown_callers
    }

    pub(in crate::propagate) fn effects(&self) -> &Effects {
        &self.effects
    }
}

/// The state of each function that can be called, among a range of globals.
pub(in crate::propagate) struct FunctionStates {
    first: usize,
    states: Vec<Option<Box<FunctionState>>>,
}

impl FunctionStates {
    pub(super) fn new(globals: Range<usize>) -> Self {
        Self { first: globals.start, states: globals.map(|_| None).collect() }
    }

    #[inline]
    pub(in crate::propagate) fn get(&self, function: GlobalId) -> Option<&FunctionState> {
        self.states.get(function.index().wrapping_sub(self.first))?.as_deref()
    }

    #[inline]
    pub(super) fn slot(&mut self, function: GlobalId) -> &mut Option<Box<FunctionState>> {
        &mut self.states[function.index() - self.first]
    }

    pub(in crate::propagate) fn iter(&self) -> impl Iterator<Item = (GlobalId, &FunctionState)> {
        let all = (self.first..).map(GlobalId::new).zip(&self.states);
        all.filter_map(|(function, state)| Some((function, state.as_deref()?)))
    }
}
