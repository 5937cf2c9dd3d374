//! Where objects go.
//!
//! An object gets the alignment that it asks for and never more, so that a claim of more is seen to be false.
//! Heap and stack addresses are reused at once, so that a comparison with a stale address can come out equal.

use rustc_hash::FxHashMap;

use super::{Kind, ObjectIndex};
use crate::concurrency::ThreadIndex;

/// A stretch of addresses that is handed out in rising order.
struct Region {
    next: u64,
    end: u64,
    /// Each address handed out, with the last object there.
    chunks: Vec<(u64, ObjectIndex)>,
}

impl Region {
    fn new(start: u64, end: u64) -> Self {
        Self { next: start, end, chunks: Vec::new() }
    }

    fn grow(&mut self, size: u64, align: u64, slot: ObjectIndex) -> Option<u64> {
        let base = self.next.checked_next_multiple_of(align)? | align;
        self.next = base.checked_add(size.max(1)).filter(|&next| next < self.end)?;
        self.chunks.push((base, slot));
        Some(base)
    }

    fn chunk_at(&self, address: u64) -> Option<usize> {
        self.chunks
            .partition_point(|&(base, _)| base <= address)
            .checked_sub(1)
            .filter(|_| address < self.end)
    }
}

pub(super) struct Addresses {
    globals: Region,
    heap: Region,
    /// One for each thread so far, in rising order. The main thread's has half of all room for stacks.
    stacks: Vec<Region>,
    /// The index of the running thread's stack.
    current: usize,
    /// How much room the stack of each further thread has.
    stack_size: u64,
    /// The free heap chunks of each size and alignment, the last freed last.
    free_chunks: FxHashMap<(u64, u64), Vec<usize>>,
}

/// Rounds a size up by at most an eighth, so that few sizes of chunk exist.
fn chunk_size(size: u64) -> u64 {
    size.max(1).next_multiple_of((size.next_power_of_two() / 16).max(16))
}

impl Addresses {
    pub(super) fn new(pointer_width: u32) -> Self {
        let quarter = 1 << (pointer_width.clamp(8, 46) - 2);
        Self {
            globals: Region::new((quarter / 16).min(1 << 16), quarter),
            heap: Region::new(quarter, 3 * quarter),
            stacks: vec![Region::new(3 * quarter, 3 * quarter + quarter / 2)],
            current: 0,
            stack_size: quarter / 2 / ThreadIndex::LIMIT as u64,
            free_chunks: FxHashMap::default(),
        }
    }

    pub(super) fn switch_to(&mut self, thread: ThreadIndex) {
        self.current = thread.index();
        while self.stacks.len() <= self.current {
            let start = self.stacks[self.stacks.len() - 1].end;
            self.stacks.push(Region::new(start, start + self.stack_size));
        }
    }

    pub(super) fn take(&mut self, kind: Kind, size: u64, align: u64, slot: ObjectIndex) -> Option<u64> {
        match kind {
            Kind::Stack | Kind::Errno => self.stacks[self.current].grow(size, align, slot),
            Kind::Heap => match self.free_chunks.get_mut(&(chunk_size(size), align)).and_then(Vec::pop) {
                Some(chunk) => {
                    self.heap.chunks[chunk].1 = slot;
                    Some(self.heap.chunks[chunk].0)
                }
                None => self.heap.grow(chunk_size(size), align, slot),
            },
            _ => self.globals.grow(size, align, slot),
        }
    }

    pub(super) fn release_heap(&mut self, base: u64, size: u64) {
        let chunks = self.free_chunks.entry((chunk_size(size), 1 << base.trailing_zeros())).or_default();
        chunks.extend(self.heap.chunk_at(base));
    }

    pub(super) fn stack_height(&self) -> usize {
        self.stacks[self.current].chunks.len()
    }

    pub(super) fn stack_above(&self, height: usize) -> impl Iterator<Item = ObjectIndex> {
        self.stacks[self.current].chunks[height..].iter().map(|&(_, slot)| slot)
    }

    pub(super) fn pop_stack(&mut self) -> Option<ObjectIndex> {
        let (base, slot) = self.stacks[self.current].chunks.pop()?;
        self.stacks[self.current].next = base;
        Some(slot)
    }

    /// The only slot whose object can hold `address`.
    pub(super) fn candidate(&self, address: u64) -> Option<ObjectIndex> {
        let stack = self.stacks.get(self.stacks.partition_point(|stack| stack.end <= address));
        [&self.globals, &self.heap]
            .into_iter()
            .chain(stack)
            .find_map(|region| region.chunk_at(address).map(|chunk| region.chunks[chunk].1))
    }
}
