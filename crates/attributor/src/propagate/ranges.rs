//! The cells, or the views, of one node.

use smallvec::SmallVec;

use super::Extent;

/// The bounds of an extent, kept beside its id so that a search reads one array.
#[derive(Clone, Copy, PartialEq)]
struct Bounds {
    start: i32,
    end: i32,
}

impl From<Extent> for Bounds {
    fn from(extent: Extent) -> Self {
        // Only the extremes, which mean no bound, do not fit.
        let narrow = |bound: i64| bound.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Self { start: narrow(extent.start), end: narrow(extent.end) }
    }
}

#[derive(Clone)]
pub(super) struct Ranges<Id> {
    all: SmallVec<[(Id, Bounds); 3]>,
    /// The one that stands for all, once there are too many to tell apart.
    pub(super) merged: Option<Id>,
}

impl<Id: Copy> Ranges<Id> {
    pub(super) fn new() -> Self {
        Self { all: SmallVec::new(), merged: None }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn push(&mut self, id: Id, extent: Extent) {
        self.all.push((id, extent.into()));
    }

    /// All of them, from the oldest.
    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        self.all.iter().map(|&(id, _)| id)
    }

    /// Those that count. Which came before the merged one depends on the order of the work.
    pub(super) fn current(&self) -> impl Iterator<Item = Id> {
        self.merged.into_iter().chain(self.ids().take_while(|_| self.merged.is_none()))
    }

    /// The merged one, or else one with the bounds of `extent` that `is_same`.
    pub(super) fn find(&self, extent: Extent, is_same: impl Fn(Id) -> bool) -> Option<Id> {
        let wanted = Bounds::from(extent);
        self.merged.or_else(|| self.all.iter().find(|it| it.1 == wanted && is_same(it.0)).map(|it| it.0))
    }

    pub(super) fn overlapping(&self, extent: Extent) -> impl Iterator<Item = Id> {
        let Bounds { start, end } = extent.into();
        self.all.iter().filter(move |(_, other)| start.max(other.start) < end.min(other.end)).map(|it| it.0)
    }
}
