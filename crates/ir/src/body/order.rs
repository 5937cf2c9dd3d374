//! The order of blocks and instructions, kept apart from what they are.

use super::Body;
use crate::{BlockId, Id, InstId, PackedOption};

/// The distance between the sequence numbers of appended instructions.
const STRIDE: u32 = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct InstNode {
    block: PackedOption<BlockId>,
    previous: PackedOption<InstId>,
    next: PackedOption<InstId>,
    /// Grows along a block, with gaps.
    pub(super) sequence: u32,
}

/// What a [`Body`]'s arena holds for a basic block. The body's methods read and edit it.
#[derive(Clone, Copy, Default)]
pub struct BlockData {
    first: PackedOption<InstId>,
    last: PackedOption<InstId>,
    previous: PackedOption<BlockId>,
    next: PackedOption<BlockId>,
    linked: bool,
    pub(super) address_taken: bool,
}

/// Where to put an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// First in a block, ahead of its phis.
    Start(BlockId),
    /// Just before an instruction, and before the debug records on it.
    Before(InstId),
    /// Just after an instruction.
    After(InstId),
    /// Last in a block, behind any terminator.
    End(BlockId),
}

/// Reading and changing the order.
impl Body {
    /// The first block.
    ///
    /// # Panics
    /// If there is none.
    #[inline]
    pub fn entry(&self) -> BlockId {
        self.first_block.get().expect("the body has a block")
    }

    /// The blocks, in order.
    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = BlockId> + Clone + '_ {
        std::iter::successors(self.first_block.get(), |&block| self.blocks[block].next.get())
    }

    /// The block that is printed before this one.
    pub fn previous_block(&self, block: BlockId) -> Option<BlockId> {
        self.blocks[block].previous.get()
    }

    /// The block that is printed after this one.
    pub fn next_block(&self, block: BlockId) -> Option<BlockId> {
        self.blocks[block].next.get()
    }

    /// Whether a block is in the function.
    #[inline]
    pub fn contains_block(&self, block: BlockId) -> bool {
        block.index() < self.blocks.len() && self.blocks[block].linked
    }

    /// The instructions of a block, in order.
    #[inline]
    pub fn insts(&self, block: BlockId) -> impl Iterator<Item = InstId> + Clone + '_ {
        let mut next = self.blocks[block].first;
        std::iter::from_fn(move || next.get().inspect(|&inst| next = self.nodes[inst].next))
    }

    /// The instructions of a block, last first.
    #[inline]
    pub fn insts_reversed(&self, block: BlockId) -> impl Iterator<Item = InstId> + Clone + '_ {
        std::iter::successors(self.blocks[block].last.get(), |&inst| self.nodes[inst].previous.get())
    }

    /// The instructions of all blocks, in order.
    #[inline]
    pub fn all_insts(&self) -> impl Iterator<Item = InstId> + Clone + '_ {
        // `flat_map` would say the same, but is several times slower in a `for` loop.
        let (mut next_block, mut next) = (self.first_block, PackedOption::<InstId>::NONE);
        std::iter::from_fn(move || {
            loop {
                if let Some(inst) = next.get() {
                    next = self.nodes[inst].next;
                    return Some(inst);
                }
                let block = &self.blocks[next_block.get()?];
                (next_block, next) = (block.next, block.first);
            }
        })
    }

    /// The phis at the start of a block.
    #[inline]
    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> + Clone + '_ {
        self.insts(block).take_while(|&inst| self.op(inst).is_phi())
    }

    /// The first instruction of a block.
    #[inline]
    pub fn first_inst(&self, block: BlockId) -> Option<InstId> {
        self.blocks[block].first.get()
    }

    /// The last instruction of a block.
    #[inline]
    pub fn last_inst(&self, block: BlockId) -> Option<InstId> {
        self.blocks[block].last.get()
    }

    /// The last instruction of a block, if it is a terminator.
    #[inline]
    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        self.blocks[block].last.get().filter(|&inst| self.op(inst).is_terminator())
    }

    /// The first instruction of a block that is no phi.
    pub fn first_non_phi(&self, block: BlockId) -> Option<InstId> {
        self.insts(block).find(|&inst| !self.op(inst).is_phi())
    }

    /// Whether a block starts with an exception pad.
    pub fn is_pad_block(&self, block: BlockId) -> bool {
        self.first_non_phi(block).is_some_and(|inst| self.op(inst).is_pad())
    }

    /// The first instruction before which ordinary ones may go. A `catchswitch` block has none.
    pub fn first_insertion_point(&self, block: BlockId) -> Option<InstId> {
        self.insts(block).find(|&inst| !self.op(inst).is_phi() && !self.op(inst).is_pad())
    }

    /// The next instruction in the same block.
    #[inline]
    pub fn next_inst(&self, inst: InstId) -> Option<InstId> {
        self.nodes[inst].next.get()
    }

    /// The previous instruction in the same block.
    #[inline]
    pub fn previous_inst(&self, inst: InstId) -> Option<InstId> {
        self.nodes[inst].previous.get()
    }

    /// Whether an instruction is in a block, and so not erased.
    #[inline]
    pub fn contains(&self, inst: InstId) -> bool {
        self.nodes.get(inst).is_some_and(|node| node.block != PackedOption::NONE)
    }

    /// The block that holds an instruction.
    ///
    /// # Panics
    /// If the instruction was erased.
    #[inline]
    pub fn block_of(&self, inst: InstId) -> BlockId {
        self.nodes[inst].block.get().expect("the instruction is in a block")
    }

    /// Whether `first` is strictly before `second`, which is in the same block.
    #[inline]
    pub fn comes_before(&self, first: InstId, second: InstId) -> bool {
        self.sequence_number(first) < self.sequence_number(second)
    }

    /// A number that grows along a block. Any insertion may change it.
    #[inline]
    pub fn sequence_number(&self, inst: InstId) -> u32 {
        self.nodes[inst].sequence
    }

    /// Makes a block that is not in the function until [`Body::place_block`].
    #[inline]
    pub fn reserve_block(&mut self) -> BlockId {
        self.edges_changed();
        self.blocks.alloc(BlockData::default())
    }

    /// Adds an empty block at the end of the function.
    pub fn add_block(&mut self) -> BlockId {
        let block = self.reserve_block();
        self.place_block(block, None);
        block
    }

    /// Adds an empty block just before another.
    pub fn add_block_before(&mut self, next: BlockId) -> BlockId {
        let block = self.reserve_block();
        self.place_block(block, Some(next));
        block
    }

    /// Adds an empty block just after another.
    pub fn add_block_after(&mut self, previous: BlockId) -> BlockId {
        let block = self.reserve_block();
        self.place_block(block, self.next_block(previous));
        block
    }

    /// Puts or moves a block just before `next`, or with `None` at the end of the function.
    pub fn place_block(&mut self, block: BlockId, next: Option<BlockId>) {
        if next == Some(block) {
            return;
        }
        self.unlink_block(block);
        let previous = next.map_or(self.last_block, |next| self.blocks[next].previous).get();
        self.blocks[block] =
            BlockData { previous: previous.into(), next: next.into(), linked: true, ..self.blocks[block] };
        *previous.map_or(&mut self.first_block, |previous| &mut self.blocks[previous].next) = block.into();
        *next.map_or(&mut self.last_block, |next| &mut self.blocks[next].previous) = block.into();
    }

    pub(super) fn unlink_block(&mut self, block: BlockId) {
        self.edges_changed();
        let BlockData { previous, next, linked, .. } = self.blocks[block];
        if linked {
            self.blocks[block].linked = false;
            *previous.get().map_or(&mut self.first_block, |previous| &mut self.blocks[previous].next) = next;
            *next.get().map_or(&mut self.last_block, |next| &mut self.blocks[next].previous) = previous;
        }
    }

    /// Puts the next `count` instructions that have no place yet into a new last block.
    #[inline]
    pub(super) fn link_new_block(&mut self, count: usize) {
        let (block, first) = (self.add_block(), self.nodes.len());
        let stride = STRIDE.min(u32::MAX / 2 / count as u32);
        let nth = |n: usize| PackedOption::from((n < count).then(|| InstId::new(first + n)));
        self.nodes.extend((0..count).map(|n| InstNode {
            block: block.into(),
            previous: nth(n.wrapping_sub(1)),
            next: nth(n + 1),
            sequence: (n as u32 + 1) * stride,
        }));
        (self.blocks[block].first, self.blocks[block].last) = (nth(0), nth(count - 1));
    }

    #[inline]
    pub(super) fn link(&mut self, inst: InstId, position: Position) {
        let (block, previous, next) = match position {
            Position::Start(block) => (block, None, self.blocks[block].first.get()),
            Position::Before(next) => (self.block_of(next), self.nodes[next].previous.get(), Some(next)),
            Position::After(previous) => {
                (self.block_of(previous), Some(previous), self.nodes[previous].next.get())
            }
            Position::End(block) => (block, self.blocks[block].last.get(), None),
        };
        *previous.map_or(&mut self.blocks[block].first, |previous| &mut self.nodes[previous].next) =
            inst.into();
        *next.map_or(&mut self.blocks[block].last, |next| &mut self.nodes[next].previous) = inst.into();
        if next.is_none() {
            self.edges_changed();
        }
        let below = previous.map_or(0, |previous| self.nodes[previous].sequence);
        let above = next.map_or(below.saturating_add(2 * STRIDE), |next| self.nodes[next].sequence);
        let sequence = below + (above - below) / 2;
        self.nodes[inst] =
            InstNode { block: block.into(), previous: previous.into(), next: next.into(), sequence };
        if sequence == below {
            self.spread_from(inst, below);
        }
    }

    /// Renumbers the shortest run from `first` that leaves gaps as wide as the run is long, so that
    /// many insertions in one spot do not each renumber the block.
    #[cold]
    fn spread_from(&mut self, mut first: InstId, mut below: u32) {
        let (mut count, mut last) = (1u64, first);
        let mut gap = loop {
            let Some(next) = self.nodes[last].next.get() else {
                break u64::from(STRIDE).max(count.min(1 << 12));
            };
            let gap = u64::from(self.nodes[next].sequence - below) / (count + 1);
            if gap > count {
                break gap;
            }
            (count, last) = (count + 1, next);
        };
        if u64::from(below) + gap * count >= u64::from(u32::MAX) {
            let block = self.block_of(first);
            (first, below, count) =
                (self.blocks[block].first.get().unwrap_or(first), 0, self.insts(block).count() as u64);
            gap = u64::from(u32::MAX / 2) / count;
        }
        let mut at = Some(first);
        for step in 1..=count {
            let Some(inst) = at else { break };
            self.nodes[inst].sequence = below + (gap * step) as u32;
            at = self.nodes[inst].next.get();
        }
    }

    pub(super) fn unlink(&mut self, inst: InstId) {
        let InstNode { block, previous, next, .. } = std::mem::take(&mut self.nodes[inst]);
        let Some(block) = block.get() else { return };
        if next == PackedOption::NONE {
            self.edges_changed();
        }
        *previous.get().map_or(&mut self.blocks[block].first, |previous| &mut self.nodes[previous].next) =
            next;
        *next.get().map_or(&mut self.blocks[block].last, |next| &mut self.nodes[next].previous) = previous;
    }
}
