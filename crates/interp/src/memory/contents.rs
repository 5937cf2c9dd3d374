//! The bytes of one object: undef by the bit, poison and provenance by the byte.

use std::num::NonZeroU32;
use std::ops::Range;

use crate::word::{Origin, State, TagId, Word, mask};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Endian {
    Little,
    Big,
}

/// The provenance of a byte, or the origin of its flaw. A flawed byte without undef bits is poison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Mark(u32);

impl Mark {
    const NONE: Self = Self(0);
    const FLAW: u32 = 1 << 31;

    fn flaw(origin: Origin) -> Self {
        Self(origin.0 | Self::FLAW)
    }

    fn origin(self) -> Option<Origin> {
        (self.0 & Self::FLAW != 0).then_some(Origin(self.0 & !Self::FLAW))
    }

    fn tag(self) -> Option<TagId> {
        (self != Self::NONE && self.0 & Self::FLAW == 0).then_some(TagId(self.0))
    }
}

/// Names a `store` that has a `!tbaa` tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TypedWriteId(NonZeroU32);

impl TypedWriteId {
    pub(crate) fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What new bytes hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Undef,
    Zero,
}

#[derive(Debug, Default)]
pub(crate) struct Contents {
    /// Zero where undef.
    data: Vec<u8>,
    undef: Vec<u8>,
    /// Empty until a pointer or a flaw with an origin is stored.
    marks: Vec<Mark>,
    /// For each byte, the last write if that had a type tag. Empty until one has.
    typed_writes: Vec<Option<TypedWriteId>>,
}

#[inline(always)]
fn decode(bytes: &[u8], endian: Endian) -> u128 {
    match (endian, bytes) {
        (_, &[a]) => a.into(),
        (Endian::Little, &[a, b]) => u16::from_le_bytes([a, b]).into(),
        (Endian::Little, &[a, b, c, d]) => u32::from_le_bytes([a, b, c, d]).into(),
        (Endian::Little, &[a, b, c, d, e, f, g, h]) => u64::from_le_bytes([a, b, c, d, e, f, g, h]).into(),
        (Endian::Little, _) => bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)),
        (Endian::Big, _) => bytes.iter().fold(0, |bits, &byte| bits << 8 | u128::from(byte)),
    }
}

#[inline(always)]
fn encode(bytes: &mut [u8], endian: Endian, bits: u128) {
    match (endian, bytes.len()) {
        (_, 1) => bytes[0] = bits as u8,
        (Endian::Little, 4) => bytes.copy_from_slice(&(bits as u32).to_le_bytes()),
        (Endian::Little, 8) => bytes.copy_from_slice(&(bits as u64).to_le_bytes()),
        (Endian::Little, size) => bytes.copy_from_slice(&bits.to_le_bytes()[..size]),
        (Endian::Big, size) => bytes.copy_from_slice(&bits.to_be_bytes()[16 - size..]),
    }
}

impl Contents {
    /// Starts over with `size` bytes, keeping the host's buffers.
    pub(crate) fn reset(&mut self, size: usize, fill: Fill) {
        self.data.clear();
        self.data.resize(size, 0);
        self.undef.clear();
        self.undef.resize(size, if fill == Fill::Undef { u8::MAX } else { 0 });
        self.marks.clear();
        self.typed_writes.clear();
    }

    #[inline]
    pub(crate) fn typed_writes(&self, range: Range<usize>) -> &[Option<TypedWriteId>] {
        self.typed_writes.get(range).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn set_typed_write(&mut self, range: Range<usize>, write: TypedWriteId) {
        if self.typed_writes.is_empty() {
            self.typed_writes.resize(self.data.len(), None);
        }
        self.typed_writes[range].fill(Some(write));
    }

    #[inline(always)]
    fn forget_typed_writes(&mut self, range: Range<usize>) {
        if !self.typed_writes.is_empty() {
            self.typed_writes[range].fill(None);
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.data.len()
    }

    /// The bytes as a processor would see them, whatever their flaws.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.data
    }

    /// Reads a scalar of `width` bits. It has provenance if all its bytes have the same.
    #[inline(always)]
    pub(crate) fn read(&self, offset: usize, width: u32, endian: Endian) -> Word {
        let range = offset..offset + width.div_ceil(8) as usize;
        let bits = decode(&self.data[range.clone()], endian) & mask(width);
        let undef = decode(&self.undef[range.clone()], endian);
        let (mark, uniform) = match self.marks.get(range.clone()) {
            Some([first, rest @ ..]) => (*first, rest.iter().fold(true, |same, mark| same & (mark == first))),
            _ => (Mark::NONE, true),
        };
        if undef == 0 && uniform && mark.origin().is_none() {
            return Word { tag: TagId(mark.0), ..Word::new(bits) };
        }
        self.with_flaws(range, bits, undef & mask(width))
    }

    fn with_flaws(&self, range: Range<usize>, bits: u128, undef: u128) -> Word {
        let mut origin = Origin::NONE;
        for offset in range {
            match self.marks.get(offset).and_then(|mark| mark.origin()) {
                Some(origin) if self.undef[offset] == 0 => return Word::new(bits).poisoned(origin),
                Some(other) => origin = other,
                None => {}
            }
        }
        Word::with_undef(bits, undef, origin)
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, offset: usize, width: u32, endian: Endian, value: &Word) {
        let range = offset..offset + width.div_ceil(8) as usize;
        encode(&mut self.data[range.clone()], endian, value.bits);
        encode(&mut self.undef[range.clone()], endian, value.undef);
        self.mark_as(range, value);
    }

    /// Sets every byte to the 8-bit `value`.
    pub(crate) fn fill(&mut self, range: Range<usize>, value: &Word) {
        self.data[range.clone()].fill(value.bits as u8);
        self.undef[range.clone()].fill(value.undef as u8);
        self.mark_as(range, value);
    }

    pub(crate) fn write_bytes(&mut self, offset: usize, bytes: &[u8]) {
        let range = offset..offset + bytes.len();
        self.data[range.clone()].copy_from_slice(bytes);
        self.undef[range.clone()].fill(0);
        self.forget_typed_writes(range.clone());
        self.mark(range, Mark::NONE);
    }

    #[inline(always)]
    fn mark_as(&mut self, range: Range<usize>, value: &Word) {
        self.forget_typed_writes(range.clone());
        match value.state {
            State::Defined => self.mark(range, Mark(value.tag.0)),
            State::Poison => self.mark(range, Mark::flaw(value.origin)),
            State::Undef => {
                for offset in range {
                    let has_origin = self.undef[offset] != 0 && value.origin != Origin::NONE;
                    self.mark(
                        offset..offset + 1,
                        if has_origin { Mark::flaw(value.origin) } else { Mark::NONE },
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn mark(&mut self, range: Range<usize>, mark: Mark) {
        if self.marks.is_empty() {
            if mark == Mark::NONE {
                return;
            }
            self.marks.resize(self.data.len(), Mark::NONE);
        }
        self.marks[range].fill(mark);
    }

    /// Copies `size` bytes with all that is known of them.
    pub(crate) fn copy_from(&mut self, to: usize, source: &Self, from: usize, size: usize) {
        let (to, from) = (to..to + size, from..from + size);
        self.data[to.clone()].copy_from_slice(&source.data[from.clone()]);
        self.undef[to.clone()].copy_from_slice(&source.undef[from.clone()]);
        self.forget_typed_writes(to.clone());
        match source.marks.get(from) {
            Some(marks) if marks.iter().any(|&mark| mark != Mark::NONE) => {
                self.marks.resize(self.data.len(), Mark::NONE);
                self.marks[to].copy_from_slice(marks);
            }
            _ => self.mark(to, Mark::NONE),
        }
    }

    /// The first byte that is undef or poison.
    pub(crate) fn first_flaw(&self, range: Range<usize>) -> Option<(usize, Word)> {
        range
            .map(|offset| (offset, self.read(offset, 8, Endian::Little)))
            .find(|(_, byte)| !byte.is_defined())
    }

    /// The provenance of each byte that has some, with its offset.
    pub(crate) fn tags(&self, range: Range<usize>) -> impl Iterator<Item = (usize, TagId)> {
        let marks = self.marks.get(range.clone()).unwrap_or_default();
        range.zip(marks).filter_map(|(offset, mark)| Some((offset, mark.tag()?)))
    }
}
