//! The writes, or the reads, of one location, by byte range.

use smallvec::SmallVec;

use crate::propagate::lattice::ByteRange;

/// The bounds of a range, kept beside its id so that a search reads one array.
#[derive(Clone, Copy, PartialEq)]
struct Bounds {
    start: i32,
    end: i32,
}

impl From<ByteRange> for Bounds {
    fn from(range: ByteRange) -> Self {
        // Only the extremes, which mean no bound, do not fit.
        let narrow = |bound: i64| bound.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Self { start: narrow(range.start), end: narrow(range.end) }
    }
}

#[derive(Clone)]
pub(super) struct Ranges<Id> {
    all: SmallVec<[(Id, Bounds); 3]>,
    overflow: Option<Id>,
}

impl<Id: Copy> Ranges<Id> {
    pub(super) fn new() -> Self {
        Self { all: SmallVec::new(), overflow: None }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn push(&mut self, id: Id, range: ByteRange) {
        self.all.push((id, range.into()));
    }

    /// All of them, from the oldest.
    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        self.all.iter().map(|&(id, _)| id)
    }

    /// The one that stands for all further accesses, once there are too many to tell apart.
    pub(super) fn overflow(&self) -> Option<Id> {
        self.overflow
    }

    pub(super) fn set_overflow(&mut self, id: Id) -> Id {
        *self.overflow.insert(id)
    }

    /// One with the bounds of `range` that `is_same`.
    pub(super) fn find(&self, range: ByteRange, is_same: impl Fn(Id) -> bool) -> Option<Id> {
        let wanted = Bounds::from(range);
        self.all.iter().find(|&&(id, bounds)| bounds == wanted && is_same(id)).map(|&(id, _)| id)
    }

    pub(super) fn overlapping(&self, range: ByteRange) -> impl Iterator<Item = Id> {
        let Bounds { start, end } = range.into();
        self.all.iter().filter(move |(_, other)| start.max(other.start) < end.min(other.end)).map(|it| it.0)
    }
}
