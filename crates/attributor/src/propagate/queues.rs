//! The solver's outstanding work, and the order in which it is taken.

use std::collections::VecDeque;

use fastrand::Rng;
use llume_ir::{GlobalId, InstId, Value};

use super::NodeId;
use super::contents::{CellId, SlotId, ViewId};
use super::state::Offsets;

/// Work on memory. Each kind is queued, so that long chains of pointers need no deep stack.
pub(super) enum Event {
    Escaped(NodeId),
    Opened(NodeId),
    Travelled(NodeId),
    Observed(CellId),
    Changed(SlotId),
    PassCell(CellId, NodeId, Offsets),
    PassView(ViewId, NodeId, Offsets),
    Meet(CellId, ViewId),
    /// A proxy of this node has merged its writes into this cell.
    MergeCells(NodeId, CellId),
    MergeViews(NodeId),
    ReadThrough(CellId, ViewId),
}

pub(super) enum Work {
    Memory(Event),
    TellUsers(GlobalId, Value),
    RunFrom(GlobalId, InstId),
}

#[derive(Default)]
pub(super) struct Queues {
    pub(super) events: Vec<Event>,
    pub(super) changed: VecDeque<(GlobalId, Value)>,
    pub(super) stale: VecDeque<(GlobalId, InstId)>,
    /// The starts of blocks that were just reached. Taking the newest keeps to one body while it is in the cache.
    pub(super) fresh: Vec<(GlobalId, InstId)>,
    shuffled: Option<(Rng, Vec<Work>)>,
}

impl Queues {
    pub(super) fn new(shuffle: Option<u64>) -> Self {
        Self { shuffled: shuffle.map(|seed| (Rng::with_seed(seed), Vec::new())), ..Self::default() }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Work> {
        if self.shuffled.is_some() { self.pop_any() } else { self.pop_first() }
    }

    /// Work on memory, out of turn. A shuffled run leaves it to chance.
    #[inline]
    pub(super) fn pop_event(&mut self) -> Option<Event> {
        if self.shuffled.is_some() { None } else { self.events.pop() }
    }

    #[inline]
    fn pop_first(&mut self) -> Option<Work> {
        if let Some(event) = self.events.pop() {
            Some(Work::Memory(event))
        } else if let Some((function, value)) = self.changed.pop_front() {
            Some(Work::TellUsers(function, value))
        } else {
            let (function, inst) = self.stale.pop_front().or_else(|| self.fresh.pop())?;
            Some(Work::RunFrom(function, inst))
        }
    }

    #[cold]
    fn pop_any(&mut self) -> Option<Work> {
        let new = Vec::from_iter(std::iter::from_fn(|| self.pop_first()));
        let (random, pool) = self.shuffled.as_mut()?;
        pool.extend(new);
        (!pool.is_empty()).then(|| pool.swap_remove(random.usize(..pool.len())))
    }
}
