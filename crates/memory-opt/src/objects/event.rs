//! What one instruction does to one object.

use std::ops::{Deref, Range};

use llume_alias_analysis::ByteSet;
use llume_flow::Flow;
use llume_ir::InstId;

/// A place in reachable code. Places are ordered by the reverse postorder of their basic blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point {
    /// The basic block's index in the reverse postorder.
    pub block: u32,
    sequence: u32,
    /// False for the gap just before the instruction.
    is_instruction: bool,
}

impl Point {
    pub(crate) fn at(flow: &Flow<'_>, inst: InstId) -> Option<Self> {
        let f = flow.func();
        let block = flow.cfg().rpo_index(f.block_of(inst))?;
        Some(Self { block, sequence: f.sequence_number(inst), is_instruction: true })
    }

    pub(crate) fn just_before(self) -> Self {
        Self { is_instruction: false, ..self }
    }
}

/// Where two events of one instruction become one, the earlier kind stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EventKind {
    /// `llvm.lifetime.start`
    Start,
    /// `llvm.lifetime.end`
    End,
    /// An access through a pointer that is based on the object.
    Access,
    /// A read by the caller after the function is left, or an access through a pointer that escaped.
    Unseen,
    /// A write of undef just before the instruction, which is not in the code yet.
    Forget,
}

#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub point: Point,
    pub inst: InstId,
    pub kind: EventKind,
    /// The bytes that may be read.
    pub reads: ByteSet,
    /// The bytes that may be written.
    pub writes: ByteSet,
    /// The bytes whose old contents are sure to be gone afterwards.
    pub overwrites: ByteSet,
    /// Whether those bytes are undef afterwards.
    pub leaves_undef: bool,
}

impl Event {
    pub(crate) fn new(point: Point, inst: InstId, kind: EventKind) -> Self {
        let (reads, writes, overwrites) = Default::default();
        Self {
            point,
            inst,
            kind,
            reads,
            writes,
            overwrites,
            leaves_undef: !matches!(kind, EventKind::Access | EventKind::Unseen),
        }
    }

    pub(crate) fn is_marker(&self) -> bool {
        matches!(self.kind, EventKind::Start | EventKind::End)
    }

    /// This event as seen from a pointer that is `by` bytes lower.
    pub(crate) fn shifted(&self, by: i64) -> Self {
        let [reads, writes, overwrites] =
            [&self.reads, &self.writes, &self.overwrites].map(|it| it.shifted(by));
        Self { reads, writes, overwrites, ..*self }
    }
}

/// The events of one object, in the order of their points, with at most one at each.
#[derive(Clone, Default)]
pub(crate) struct Events(Vec<Event>);

impl Events {
    pub(crate) fn extend(&mut self, more: impl IntoIterator<Item = Event>) {
        self.0.extend(more);
        self.0.sort_by_key(|event| event.point);
        self.0.dedup_by(|second, first| {
            if first.point == second.point {
                first.kind = first.kind.min(second.kind);
                first.reads.insert(&second.reads);
                first.writes.insert(&second.writes);
                first.overwrites.insert(&second.overwrites);
            }
            first.point == second.point
        });
    }

    pub(crate) fn at(&self, point: Point) -> Option<&Event> {
        self.0.binary_search_by_key(&point, |event| event.point).ok().map(|index| &self.0[index])
    }

    /// The indices of the events in one basic block.
    pub(crate) fn in_block(&self, block: u32) -> Range<usize> {
        let start = self.0.partition_point(|event| event.point.block < block);
        start..self.0.partition_point(|event| event.point.block <= block)
    }

    /// The index of the last event before `point` in its basic block.
    pub(crate) fn previous(&self, point: Point) -> Option<usize> {
        let index = self.0.partition_point(|event| event.point < point).checked_sub(1)?;
        (self.0[index].point.block == point.block).then_some(index)
    }

    /// The index of the first event after `point` in its basic block.
    pub(crate) fn next(&self, point: Point) -> Option<usize> {
        let index = self.0.partition_point(|event| event.point <= point);
        (self.0.get(index)?.point.block == point.block).then_some(index)
    }
}

impl FromIterator<Event> for Events {
    fn from_iter<I: IntoIterator<Item = Event>>(events: I) -> Self {
        let mut all = Self::default();
        all.extend(events);
        all
    }
}

impl Deref for Events {
    type Target = [Event];

    fn deref(&self) -> &[Event] {
        &self.0
    }
}
