//! Which writes reach the reads of one range, as SSA construction finds them.

use llume_flow::{Reaching, SsaForm};
use llume_ir::{BlockId, Func};
use smallvec::SmallVec;

use super::budget::Budget;
use super::touches::ObjectAccess;
use crate::propagate::ByteRange;

/// Touches up to this wide are found by their start. Wider ones are few, and are all looked at.
const NARROW: i64 = 64;

pub(super) type List = SmallVec<[ObjectAccess; 8]>;

/// Puts a variable into SSA form, given the blocks that write it and those that ask what it holds on entry.
pub(super) type Solve<'a> = dyn FnMut(&[BlockId], &[BlockId]) -> SsaForm + 'a;

/// The place among `writes`, which are in order, of the last one before `touch` in its block.
pub(super) fn last_in_block(f: Func, writes: &[ObjectAccess], touch: &ObjectAccess) -> Option<usize> {
    let last = writes.partition_point(|write| write.order < touch.order).checked_sub(1)?;
    (f.block_of(writes[last].inst) == f.block_of(touch.inst)).then_some(last)
}

/// Whether the next of all these touches after a write is a read in its block. That spares most ranges SSA form.
pub(super) fn is_read_at_once(
    f: Func,
    write: &ObjectAccess,
    writes: &[ObjectAccess],
    reads: &[ObjectAccess],
) -> bool {
    let next = reads.get(reads.partition_point(|read| read.order < write.order));
    next.and_then(|read| last_in_block(f, writes, read)).is_some_and(|last| writes[last].order == write.order)
}

/// Touches of one object, indexed by offset.
pub(super) struct Index {
    narrow: List,
    wide: List,
}

impl Index {
    pub(super) fn new<'a>(touches: impl Iterator<Item = &'a ObjectAccess>) -> Self {
        let (mut narrow, wide): (List, List) =
            touches.copied().partition(|touch| touch.range.end.saturating_sub(touch.range.start) <= NARROW);
        narrow.sort_by_key(|touch| touch.range.start);
        Self { narrow, wide }
    }

    /// Those that may touch a range, in order.
    pub(super) fn overlapping(&self, range: ByteRange, budget: &mut Budget) -> Option<List> {
        let from = |offset| self.narrow.partition_point(|touch| touch.range.start < offset);
        let near = &self.narrow[from(range.start.saturating_sub(NARROW))..from(range.end)];
        let mut found: List =
            near.iter().chain(&self.wide).copied().filter(|touch| touch.range.overlaps(range)).collect();
        budget.spend(found.len() + self.wide.len() + near.len() / 8)?;
        found.sort_by_key(|touch| touch.order);
        Some(found)
    }
}

/// A write, and what shows through it where it may leave bytes as they were.
pub(super) struct Definition {
    pub(super) write: ObjectAccess,
    pub(super) previous_def: Option<Reaching>,
}

/// One range of one object, in SSA form.
pub(super) struct Variable {
    pub(super) range: ByteRange,
    pub(super) definitions: SmallVec<[Definition; 4]>,
    pub(super) reads: SmallVec<[(ObjectAccess, Reaching); 2]>,
    pub(super) form: SsaForm,
}

impl Variable {
    /// `writes` must be in order.
    pub(super) fn new(
        f: Func,
        range: ByteRange,
        writes: &[ObjectAccess],
        reads: &[ObjectAccess],
        solve: &mut Solve,
        budget: &mut Budget,
    ) -> Option<Self> {
        let blocks: SmallVec<[BlockId; 16]> = writes.iter().map(|write| f.block_of(write.inst)).collect();
        // The last of the first `count` writes, if it is in the block of `touch`.
        let local = |touch: &ObjectAccess, count: usize| {
            count.checked_sub(1).filter(|&last| blocks[last] == f.block_of(touch.inst))
        };
        let partial = writes.iter().enumerate().filter(|(_, write)| !write.range.covers(range));
        let queries = partial.map(|(index, write)| (write, local(write, index)));
        let queries: SmallVec<[_; 16]> =
            queries.chain(reads.iter().map(|read| (read, last_in_block(f, writes, read)))).collect();

        let asked: SmallVec<[BlockId; 16]> =
            queries.iter().filter(|query| query.1.is_none()).map(|query| f.block_of(query.0.inst)).collect();
        let form = solve(&blocks, &asked);
        let mut on_entry = form.uses().iter().copied();
        let mut answers = queries.iter().map(|query| match query.1 {
            Some(index) => Reaching::Def(index as u32),
            None => on_entry.next().unwrap_or(Reaching::Undefined),
        });
        let define = |&write: &ObjectAccess| Definition {
            write,
            previous_def: if write.range.covers(range) { None } else { answers.next() },
        };
        let definitions = writes.iter().map(define).collect();
        let reads = reads.iter().copied().zip(answers).collect();
        budget.spend(form.phis().map(|(_, inputs)| inputs.len()).sum())?;
        Some(Self { range, definitions, reads, form })
    }

    /// The writes that no read sees.
    pub(super) fn unseen_writes(&self) -> impl Iterator<Item = ObjectAccess> {
        let mut stack: SmallVec<[Reaching; 16]> = self.reads.iter().map(|read| read.1).collect();
        let [mut seen_writes, mut seen_phis] = [self.definitions.len(), self.form.phis().len()]
            .map(|len| SmallVec::<[bool; 32]>::from_elem(false, len));
        while let Some(reaching) = stack.pop() {
            match reaching {
                Reaching::Def(index) if !std::mem::replace(&mut seen_writes[index as usize], true) => {
                    stack.extend(self.definitions[index as usize].previous_def);
                }
                Reaching::Phi(index) if !std::mem::replace(&mut seen_phis[index as usize], true) => {
                    stack.extend(self.form.phi(index).1.iter().copied());
                }
                _ => {}
            }
        }
        self.definitions.iter().zip(seen_writes).filter(|(_, is_seen)| !is_seen).map(|(it, _)| it.write)
    }
}
