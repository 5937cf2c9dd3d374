//! Which writes reach the reads of one range, as SSA construction finds them.

use llume_flow::{Reaching, SsaForm, SsaSolver};
use llume_ir::{BlockId, Func};

use super::Budget;
use super::touches::Touch;
use crate::propagate::Extent;

/// Writes up to this wide are found by their start. Wider ones are few, and are all looked at.
const NARROW: i64 = 64;

/// The writes of one object, indexed by offset.
pub(super) struct Writes {
    narrow: Vec<Touch>,
    wide: Vec<Touch>,
}

impl Writes {
    pub(super) fn new(touches: &[Touch]) -> Self {
        let writes = touches.iter().filter(|touch| touch.effect.writes());
        let (mut narrow, wide): (Vec<Touch>, _) =
            writes.partition(|write| write.extent.end.saturating_sub(write.extent.start) <= NARROW);
        narrow.sort_by_key(|write| write.extent.start);
        Self { narrow, wide }
    }

    /// The writes that may touch a range, in order.
    pub(super) fn overlapping(&self, range: Extent, budget: &mut Budget) -> Option<Vec<Touch>> {
        let from = |offset| self.narrow.partition_point(|write| write.extent.start < offset);
        let near = &self.narrow[from(range.start.saturating_sub(NARROW))..from(range.end)];
        budget.spend(near.len() + self.wide.len())?;
        let mut found: Vec<Touch> =
            near.iter().chain(&self.wide).copied().filter(|write| write.extent.overlaps(range)).collect();
        found.sort_by_key(|write| write.order);
        Some(found)
    }
}

/// A write, and what shows through it where it may leave bytes as they were.
pub(super) struct Definition {
    pub(super) write: Touch,
    pub(super) beneath: Option<Reaching>,
}

/// One range of one object, in SSA form.
pub(super) struct Variable {
    pub(super) range: Extent,
    pub(super) definitions: Vec<Definition>,
    pub(super) reads: Vec<(Touch, Reaching)>,
    pub(super) form: SsaForm,
}

impl Variable {
    /// `writes` are in order, and `reads` all have the same extent.
    pub(super) fn new(f: Func, writes: Vec<Touch>, reads: Vec<Touch>, solver: &mut SsaSolver) -> Self {
        let range = reads[0].extent;
        let blocks: Vec<BlockId> = writes.iter().map(|write| f.block_of(write.inst)).collect();
        // The last of the first `count` writes, if it is in the block of `touch`.
        let local = |touch: &Touch, count: usize| {
            count.checked_sub(1).filter(|&last| blocks[last] == f.block_of(touch.inst))
        };
        let partial = writes.iter().enumerate().filter(|(_, write)| !write.extent.covers(range));
        let askers = partial.map(|(index, write)| (write, local(write, index)));
        let before = |read: &Touch| writes.partition_point(|write| write.order < read.order);
        let askers: Vec<_> =
            askers.chain(reads.iter().map(|read| (read, local(read, before(read))))).collect();

        let asked: Vec<BlockId> =
            askers.iter().filter(|asker| asker.1.is_none()).map(|asker| f.block_of(asker.0.inst)).collect();
        let form = solver.solve(&blocks, &asked).clone();
        let mut on_entry = form.uses().iter().copied();
        let mut answers = askers.iter().map(|asker| match asker.1 {
            Some(index) => Reaching::Def(index as u32),
            None => on_entry.next().unwrap_or(Reaching::Undefined),
        });
        let define = |&write: &Touch| Definition {
            write,
            beneath: if write.extent.covers(range) { None } else { answers.next() },
        };
        let definitions = writes.iter().map(define).collect();
        let reads = reads.iter().copied().zip(answers).collect();
        Self { range, definitions, reads, form }
    }

    /// The number of phi inputs, which is what the form cost beyond its reads and writes.
    pub(super) fn size(&self) -> usize {
        self.form.phis().map(|(_, inputs)| inputs.len()).sum()
    }
}
