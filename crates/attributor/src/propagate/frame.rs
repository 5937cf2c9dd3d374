//! What is known of each function.

use fixedbitset::FixedBitSet;
use llume_ir::{BlockId, Func, GlobalId, InstId, Table};
use smallvec::SmallVec;

use super::contents::SlotId;
use super::{NodeId, State};

/// The edges that control can take out of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Exits {
    #[default]
    None,
    Only(BlockId),
    All,
}

impl Exits {
    pub(crate) fn contains(self, target: BlockId) -> bool {
        self == Self::All || self == Self::Only(target)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Visit {
    #[default]
    Never,
    Done,
    /// Done, but for a step that [waits](super::waits).
    Waiting,
    Queued,
    /// A call whose operands are as they were, but whose callee has more to give back.
    QueuedForResult,
}

/// What is known of one function, over all calls of it.
#[derive(Default)]
pub(super) struct Frame {
    /// By local index.
    pub(super) values: Vec<State>,
    pub(super) visits: Table<InstId, Visit>,
    /// The slot that each load watches.
    pub(super) watched: Table<InstId, Option<SlotId>>,
    /// The calls that have gone into a body, and the indirect ones that have been taken to call one function.
    pub(super) followed: FixedBitSet,
    pub(super) exits: Table<BlockId, Exits>,
    pub(super) entered: Table<BlockId, bool>,
    pub(super) result: State,
    pub(super) returns: bool,
    pub(super) unwinds: bool,
    pub(super) result_escapes: bool,
    pub(super) has_unknown_callers: bool,
    pub(super) callers: SmallVec<[(GlobalId, InstId); 2]>,
    /// The defined functions that it calls by name.
    pub(super) callees: SmallVec<[GlobalId; 4]>,
    pub(super) calls_indirectly: bool,
    /// Whether it lets code that is not followed, or another thread, write memory.
    pub(super) yields: bool,
    /// The nodes that it writes, apart from the objects that it has just made.
    pub(super) written: SmallVec<[NodeId; 4]>,
    /// The nodes that its own instructions load from or write, or pass to what may be a getter.
    pub(super) accessed: SmallVec<[NodeId; 4]>,
}

impl Frame {
    /// Starts over for a function of which nothing has run, in the room that this frame has.
    pub(super) fn reset(&mut self, f: Func) {
        let Self { mut values, mut visits, mut watched, mut exits, mut entered, .. } = std::mem::take(self);
        values.clear();
        values.reserve_exact(f.local_capacity());
        values.resize(f.local_capacity(), State::Poison);
        visits.refill(f.inst_capacity(), Visit::Never);
        watched.refill(f.inst_capacity(), None);
        exits.refill(f.block_capacity(), Exits::None);
        entered.refill(f.block_capacity(), false);
        let followed = FixedBitSet::with_capacity(f.inst_capacity());
        *self = Self { values, visits, watched, followed, exits, entered, ..Self::default() };
    }
}
