//! Values as sequences of pointer-sized words, and the constraints for moving them through memory.
//!
//! Types play no part beyond their sizes: an integer, a float or a vector carries whatever pointers its bits
//! came from. The words of a small aggregate or vector are kept apart.

use llume_ir::{AddrSpace, Context, TypeId};
use smallvec::{SmallVec, smallvec};

use crate::Offsets;
use crate::solver::{Node, Operand, Solver};

/// A value with more words than this has one set for all of them.
const MOST_WORDS: u64 = 8;
/// A copy of a constant length up to this many words keeps each word apart.
const MOST_COPIED_WORDS: u64 = 32;
/// Any other copy keeps apart the words whose positions differ modulo this.
const COPY_LANES: u64 = 4;

/// What each word of a value may point to. A single entry stands for every word.
pub(crate) type Words = SmallVec<[Operand; 2]>;

/// The nodes of a value that constraints can add to: a phi, a parameter or a result.
pub(crate) type WordNodes = SmallVec<[Node; 2]>;

pub(crate) fn no_pointers() -> Words {
    smallvec![Operand::EMPTY]
}

pub(crate) fn words_of(nodes: &[Node]) -> Words {
    nodes.iter().map(|&node| node.into()).collect()
}

/// The entry for one word of a value.
pub(super) fn word(words: &[Operand], index: usize) -> Operand {
    words[index.min(words.len() - 1)]
}

/// The sizes of types in words.
#[derive(Clone, Copy)]
pub(crate) struct WordLayout<'a> {
    cx: &'a Context,
    /// The size of a pointer in bytes.
    pub size: u8,
}

impl<'a> WordLayout<'a> {
    pub(crate) fn new(cx: &'a Context) -> Self {
        Self { cx, size: cx.data_layout().pointer_bits(AddrSpace::DEFAULT).div_ceil(8).min(64) as u8 }
    }

    pub(super) fn bytes(self) -> u64 {
        self.size.into()
    }

    /// The number of entries that a value of this type has.
    pub(super) fn count(self, ty: TypeId) -> usize {
        let is_split = self.cx.is_aggregate(ty) || self.cx.vector_type(ty).is_some();
        let words =
            is_split.then(|| self.cx.store_size(ty)).flatten().map(|size| size.div_ceil(self.bytes()));
        words.filter(|words| (1..=MOST_WORDS).contains(words)).unwrap_or(1) as usize
    }

    pub(super) fn new_nodes(self, solver: &mut Solver, ty: TypeId) -> WordNodes {
        (0..self.count(ty)).map(|_| solver.add_node()).collect()
    }

    /// The offsets and size of an access to `length` bytes, or to all bytes from a pointer onward.
    pub(super) fn span(self, length: Option<u64>) -> (Offsets, u8) {
        match length {
            Some(length) if length <= self.bytes() => (Offsets::ZERO, length.max(1) as u8),
            _ => (Offsets::bytes(length), 1),
        }
    }

    /// The offsets and size of the access for each entry of a value in memory.
    fn accesses(self, ty: TypeId) -> impl Iterator<Item = (Offsets, u8)> {
        let (count, length) = (self.count(ty) as u64, self.cx.store_size(ty));
        (0..count).map(move |index| match length {
            Some(length) if count > 1 => {
                let start = index * self.bytes();
                (Offsets::exactly(start as i64), (length - start).min(self.bytes()) as u8)
            }
            _ => self.span(length),
        })
    }

    pub(super) fn load(self, solver: &mut Solver, pointer: Operand, ty: TypeId) -> Words {
        self.accesses(ty).map(|(at, size)| load_at(solver, pointer, at, size)).collect()
    }

    pub(super) fn store(self, solver: &mut Solver, value: &[Operand], pointer: Operand, ty: TypeId) {
        for (index, (at, size)) in self.accesses(ty).enumerate() {
            store_at(solver, word(value, index), pointer, at, size);
        }
    }

    /// All that `length` bytes at a pointer may hold.
    pub(super) fn load_bytes(self, solver: &mut Solver, pointer: Operand, length: Option<u64>) -> Operand {
        let (at, size) = self.span(length);
        load_at(solver, pointer, at, size)
    }

    /// Stores a value anywhere in `length` bytes at a pointer.
    pub(super) fn store_bytes(
        self,
        solver: &mut Solver,
        value: Operand,
        pointer: Operand,
        length: Option<u64>,
    ) {
        let (at, size) = self.span(length);
        store_at(solver, value, pointer, at, size);
    }

    /// Copies memory, as `memmove` does.
    pub(super) fn copy_bytes(self, solver: &mut Solver, to: Operand, from: Operand, length: Option<u64>) {
        let word = self.bytes();
        let mut copy = |at: Offsets, size: u64| {
            let value = load_at(solver, from, at, size as u8);
            store_at(solver, value, to, at, size as u8);
        };
        match length {
            Some(length) if length <= MOST_COPIED_WORDS * word => {
                for start in (0..length).step_by(word as usize) {
                    copy(Offsets::exactly(start as i64), word.min(length - start));
                }
            }
            _ => {
                let last = length.and_then(|length| i64::try_from(length - 1).ok());
                for start in (0..COPY_LANES).map(|lane| (lane * word) as i64) {
                    copy(Offsets::new(Some(start), last, COPY_LANES * word, start), word);
                }
            }
        }
    }

    /// The `ty` that is `offset` bytes into a value.
    pub(super) fn extract(
        self,
        solver: &mut Solver,
        whole: &[Operand],
        offset: Option<u64>,
        ty: TypeId,
    ) -> Words {
        let Some(offset) = offset.filter(|_| whole.len() > 1) else { return smallvec![union(solver, whole)] };
        let overlapped = |(at, size): (Offsets, u8)| {
            let words = self.overlapped(offset, at, size);
            union(solver, whole.get(words.start..words.end.min(whole.len())).unwrap_or_default())
        };
        self.accesses(ty).map(overlapped).collect()
    }

    /// A value of type `ty` after `part` is put at `offset` bytes into it.
    pub(super) fn insert(
        self,
        solver: &mut Solver,
        (whole, ty): (&[Operand], TypeId),
        (part, part_type): (&[Operand], TypeId),
        offset: Option<u64>,
    ) -> Words {
        let mut words: Words = (0..self.count(ty)).map(|index| word(whole, index)).collect();
        for (index, (at, size)) in self.accesses(part_type).enumerate() {
            let overlapped =
                offset.filter(|_| words.len() > 1).map(|offset| self.overlapped(offset, at, size));
            for (position, entry) in words.iter_mut().enumerate() {
                if overlapped.as_ref().is_none_or(|words| words.contains(&position)) {
                    *entry = union(solver, &[*entry, word(part, index)]);
                }
            }
        }
        words
    }

    /// The words of a value that an access at `offset` touches.
    fn overlapped(self, offset: u64, at: Offsets, size: u8) -> std::ops::Range<usize> {
        let start = offset + at.lowest().unwrap_or(0) as u64;
        let end = at.highest().map(|last| offset + last as u64 + u64::from(size));
        (start / self.bytes()) as usize..end.map_or(usize::MAX, |end| end.div_ceil(self.bytes()) as usize)
    }
}

fn load_at(solver: &mut Solver, pointer: Operand, at: Offsets, size: u8) -> Operand {
    if pointer.is_empty() {
        return Operand::EMPTY;
    }
    let (pointer, result) = (solver.shifted(pointer, at), solver.add_node());
    solver.load(pointer, size, result);
    result.into()
}

fn store_at(solver: &mut Solver, value: Operand, pointer: Operand, at: Offsets, size: u8) {
    if !value.is_empty() {
        let pointer = solver.shifted(pointer, at);
        solver.store(value, pointer, size);
    }
}

/// What any of some operands points to. It takes a new node only if they differ.
pub(super) fn union(solver: &mut Solver, operands: &[Operand]) -> Operand {
    let mut present = operands.iter().copied().filter(|operand| !operand.is_empty());
    let first = present.next().unwrap_or(Operand::EMPTY);
    if present.all(|operand| operand == first) {
        return first;
    }
    let node = solver.add_node();
    operands.iter().for_each(|&operand| solver.copy(operand, node));
    node.into()
}

/// Lets a value flow into another: word by word if they have as many, and otherwise from each word to each.
pub(super) fn assign(solver: &mut Solver, from: &[Operand], to: &[Node]) {
    if from.len() == to.len() {
        from.iter().zip(to).for_each(|(&from, &to)| solver.copy(from, to));
    } else {
        let all = union(solver, from);
        to.iter().for_each(|&to| solver.copy(all, to));
    }
}
