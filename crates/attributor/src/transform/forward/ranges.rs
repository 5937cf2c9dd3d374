//! Makes a byte range of one object a partition for MemorySSA, by finding the accesses that may overlap it.

use llume_alias_analysis::{MemorySsa, MemorySsaBuilder};
use smallvec::SmallVec;

use super::accesses::ObjectAccess;
use super::budget::Budget;
use crate::propagate::ByteRange;

/// Accesses up to this wide are found by their start. Wider ones are few, and are all looked at.
const NARROW: i64 = 64;

pub(super) type List = SmallVec<[ObjectAccess; 8]>;

/// Accesses of one object, indexed by offset.
pub(super) struct Index {
    narrow: List,
    wide: List,
}

impl Index {
    pub(super) fn new<'a>(accesses: impl Iterator<Item = &'a ObjectAccess>) -> Self {
        let (mut narrow, wide): (List, List) = accesses
            .copied()
            .partition(|access| access.range.end.saturating_sub(access.range.start) <= NARROW);
        narrow.sort_by_key(|access| access.range.start);
        Self { narrow, wide }
    }

    /// Those that may overlap a range, in order.
    pub(super) fn overlapping(&self, range: ByteRange, budget: &mut Budget) -> Option<List> {
        let from = |offset| self.narrow.partition_point(|access| access.range.start < offset);
        let near = &self.narrow[from(range.start.saturating_sub(NARROW))..from(range.end)];
        let mut found: List =
            near.iter().chain(&self.wide).copied().filter(|access| access.range.overlaps(range)).collect();
        budget.spend(found.len() + self.wide.len() + near.len() / 8)?;
        found.sort_by_key(|access| access.order);
        Some(found)
    }
}

/// The MemorySSA of one range. `writes` must be in order.
pub(super) fn ssa_of(
    range: ByteRange,
    writes: &[ObjectAccess],
    reads: &[ObjectAccess],
    builder: &mut MemorySsaBuilder,
    budget: &mut Budget,
) -> Option<MemorySsa<ObjectAccess>> {
    let ssa = builder.build(writes, reads, |write| write.range.covers(range));
    budget.spend(ssa.phi_input_count())?;
    Some(ssa)
}
