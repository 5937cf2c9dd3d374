//! Which objects a pointer may address, at which offsets, and what was stored there.
//!
//! This is an inclusion-based points-to analysis with one twist: no value holds a set of objects. A pointer names
//! one *abstract location*, which is either an object or the *points-to set* of a place where pointers are joined.
//! An access is recorded once, on that location, and flows from a set to each of its members. So what a callee
//! does through a parameter is summarized once, however many objects it is called with.
//!
//! It knows nothing of instructions or control flow. SCCP tells it of each executable access, and is told in turn
//! which instructions to evaluate again.

mod accesses;
mod graph;
mod liveness;
mod points_to;
mod ranges;
#[cfg(test)]
mod tests;

use llume_flow::Site;
use llume_ir::Context;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(super) use self::graph::{JoinPoint, MemoryValueId, ReadKind, Written};
pub(crate) use self::graph::{LocationKind, PointerFlow, PointsToGraph};
use self::graph::{ReadId, WriteId};
use super::lattice::{LocationId, OffsetRange};

/// How much the analysis tells apart.
#[derive(Clone, Copy)]
pub(super) struct Budgets {
    /// The most byte ranges among the reads of an object, and among its writes.
    object_ranges: usize,
    /// The same for a points-to set, which hands each of them on to every member.
    set_ranges: usize,
    /// The most points-to sets for places in memory. Every other set belongs to a value of the module.
    sets_in_memory: usize,
}

impl Budgets {
    pub(super) fn new(instructions: usize, max_ranges: u8) -> Self {
        let object_ranges = usize::from(max_ranges);
        Self { object_ranges, set_ranges: object_ranges.div_ceil(4), sets_in_memory: 4096 + instructions / 8 }
    }
}

/// A consequence that has yet to be drawn. They are queued so that long chains of pointers need no deep stack.
pub(super) struct Event(EventKind);

enum EventKind {
    Escaped(LocationId),
    Opened(LocationId),
    /// Its [`PointerFlow`] or expected alignment has grown.
    FlowGrew(LocationId),
    ValueChanged(MemoryValueId),
    /// An access through a set is one to this member too.
    WriteToMember(WriteId, LocationId, OffsetRange),
    ReadOfMember(ReadId, LocationId, OffsetRange),
    /// The read may see the write.
    Overlap(WriteId, ReadId),
}

/// The solver for object contents.
pub(super) struct ObjectContents<'a> {
    cx: &'a Context,
    graph: PointsToGraph,
    budgets: Budgets,
    null_is_valid: bool,
    /// Each set with each of its members, to find one in constant time.
    memberships: FxHashSet<(LocationId, LocationId, OffsetRange)>,
    sets_in_memory: usize,
    events: Vec<EventKind>,
    /// The instructions that would do otherwise if a location escaped.
    escape_users: FxHashMap<LocationId, SmallVec<[Site; 2]>>,
    stale_sites: Vec<Site>,
}

impl<'a> ObjectContents<'a> {
    /// Starts on an `empty` graph.
    pub(super) fn new(cx: &'a Context, empty: PointsToGraph, budgets: Budgets, null_is_valid: bool) -> Self {
        Self {
            cx,
            graph: empty,
            budgets,
            null_is_valid,
            memberships: FxHashSet::default(),
            sets_in_memory: 0,
            events: Vec::new(),
            escape_users: FxHashMap::default(),
            stale_sites: Vec::new(),
        }
    }

    /// What is known so far.
    #[inline]
    pub(super) fn graph(&self) -> &PointsToGraph {
        &self.graph
    }

    /// The result. No event may be left.
    pub(super) fn finish(mut self) -> PointsToGraph {
        self.graph.compute_liveness();
        self.graph
    }

    /// Takes an event, which must then be [handled](Self::handle), at once or later.
    #[inline]
    pub(super) fn take_event(&mut self) -> Option<Event> {
        self.events.pop().map(Event)
    }

    /// Takes an instruction that must be evaluated again, as something that it depends on has changed.
    #[inline]
    pub(super) fn take_stale_site(&mut self) -> Option<Site> {
        self.stale_sites.pop()
    }

    pub(super) fn handle(&mut self, event: Event) {
        match event.0 {
            EventKind::Escaped(location) => self.spread_escape(location),
            EventKind::Opened(location) => self.spread_opening(location),
            EventKind::FlowGrew(location) => self.spread_flow(location),
            EventKind::ValueChanged(value) => self.notify_users(value),
            EventKind::WriteToMember(write, member, offsets) => self.write_to_member(write, member, offsets),
            EventKind::ReadOfMember(read, member, offsets) => self.read_member(read, member, offsets),
            EventKind::Overlap(write, read) => self.connect(write, read),
        }
    }
}
