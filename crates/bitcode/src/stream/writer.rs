//! Writing blocks and records.

use super::{
    Abbrev, BLOCK_INFO, DEFINE_ABBREV, END_BLOCK, ENTER_SUBBLOCK, FIRST_ABBREV, SET_BLOCK_ID, Scalar, Tail,
    UNABBREVIATED,
};

/// Every block gets abbreviation ids of this width, so that pieces which are written apart fit together.
const ABBREV_WIDTH: u32 = 5;

/// The position of an abbreviation among those of its block.
#[derive(Clone, Copy)]
pub(crate) struct AbbrevId(pub(crate) u8);

/// A bitstream, or a piece of one.
pub(crate) struct Writer {
    /// Whole 32-bit words.
    bytes: Vec<u8>,
    /// The bits that do not fill a word yet, and how many they are.
    pending: u64,
    pending_count: u32,
    abbrev_width: u32,
}

impl Writer {
    /// A writer for the outermost level of a file.
    pub(crate) fn top_level() -> Self {
        Self { abbrev_width: 2, ..Self::piece() }
    }

    /// A writer for a part of a block, which [`Writer::append`] puts in its place.
    pub(crate) fn piece() -> Self {
        Self { bytes: Vec::new(), pending: 0, pending_count: 0, abbrev_width: ABBREV_WIDTH }
    }

    /// The number of whole words so far.
    pub(crate) fn words(&self) -> usize {
        self.bytes.len() / 4
    }

    /// The number of bits so far.
    pub(crate) fn bits(&self) -> usize {
        8 * self.bytes.len() + self.pending_count as usize
    }

    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        self.align();
        self.bytes
    }

    /// Writes a value that fits in `width` bits, which is at most 32.
    #[inline(always)]
    pub(crate) fn fixed(&mut self, value: u64, width: u32) {
        self.pending |= value << self.pending_count;
        self.pending_count += width;
        if self.pending_count >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_count -= 32;
        }
    }

    #[inline(always)]
    pub(crate) fn vbr(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    fn align(&mut self) {
        self.fixed(0, (32 - self.pending_count) % 32);
    }

    /// Adds a piece. One that holds a block or a blob must start at a whole word, as it does after a block.
    pub(crate) fn append(&mut self, piece: &Self) {
        if self.pending_count == 0 {
            self.bytes.extend_from_slice(&piece.bytes);
        } else {
            self.bytes.reserve(piece.bytes.len());
            piece
                .bytes
                .as_chunks()
                .0
                .iter()
                .for_each(|&word| self.fixed(u32::from_le_bytes(word).into(), 32));
        }
        self.fixed(piece.pending, piece.pending_count);
    }

    /// Writes a block with what `fill` writes.
    pub(crate) fn block<R>(&mut self, id: u32, fill: impl FnOnce(&mut Self) -> R) -> R {
        self.fixed(ENTER_SUBBLOCK, self.abbrev_width);
        self.vbr(id.into(), 8);
        self.vbr(ABBREV_WIDTH.into(), 4);
        self.align();
        let length_word = self.words();
        self.fixed(0, 32);
        let outer_width = std::mem::replace(&mut self.abbrev_width, ABBREV_WIDTH);
        let result = fill(self);
        self.fixed(END_BLOCK, ABBREV_WIDTH);
        self.align();
        self.abbrev_width = outer_width;
        self.patch(32 * length_word, self.words() - length_word - 1);
        result
    }

    /// Fills in 32 bits that were written as zeros at `position`, and are no longer pending.
    pub(crate) fn patch(&mut self, position: usize, value: usize) {
        let bytes = (u64::from(value as u32) << (position % 8)).to_le_bytes();
        self.bytes[position / 8..].iter_mut().zip(bytes).for_each(|(byte, bits)| *byte |= bits);
    }

    /// Defines abbreviations for all later blocks of each kind.
    pub(crate) fn block_info(&mut self, blocks: &[(u32, Vec<Abbrev>)]) {
        self.block(BLOCK_INFO, |out| {
            for (id, abbrevs) in blocks {
                out.record(SET_BLOCK_ID, &[(*id).into()]);
                abbrevs.iter().for_each(|abbrev| out.define(abbrev));
            }
        });
    }

    /// Defines the next abbreviation of the current block.
    pub(crate) fn define(&mut self, abbrev: &Abbrev) {
        let tail_length = match abbrev.tail {
            None => 0,
            Some(Tail::Blob) => 1,
            Some(Tail::Array(_)) => 2,
        };
        self.fixed(DEFINE_ABBREV, ABBREV_WIDTH);
        self.vbr(1 + abbrev.operands.len() as u64 + tail_length, 5);
        self.define_scalar(abbrev.code);
        abbrev.operands.iter().for_each(|&operand| self.define_scalar(operand));
        match abbrev.tail {
            None => {}
            Some(Tail::Blob) => self.encoding(5),
            Some(Tail::Array(element)) => {
                self.encoding(3);
                self.define_scalar(element);
            }
        }
    }

    fn define_scalar(&mut self, scalar: Scalar) {
        match scalar {
            Scalar::Literal(value) => {
                self.fixed(1, 1);
                self.vbr(value, 8);
            }
            Scalar::Fixed(width) | Scalar::Vbr(width) => {
                self.encoding(if let Scalar::Fixed(_) = scalar { 1 } else { 2 });
                self.vbr(width.into(), 5);
            }
            Scalar::Char6 => self.encoding(4),
        }
    }

    /// A zero bit for "no literal", and the number of an encoding.
    fn encoding(&mut self, number: u64) {
        self.fixed(number << 1, 4);
    }

    /// Writes a record without an abbreviation.
    #[inline]
    pub(crate) fn record(&mut self, code: u32, operands: &[u64]) {
        self.fixed(UNABBREVIATED, ABBREV_WIDTH);
        self.vbr(code.into(), 6);
        self.array(operands);
    }

    /// Writes a record whose operands are the bytes of a string.
    pub(crate) fn text_record(&mut self, code: u32, text: &[u8]) {
        self.record(code, &text.iter().map(|&byte| byte.into()).collect::<Vec<u64>>());
    }

    /// Starts a record. The caller then writes what the abbreviation lists.
    #[inline]
    pub(crate) fn abbreviated(&mut self, id: AbbrevId) {
        self.fixed(FIRST_ABBREV + u64::from(id.0), ABBREV_WIDTH);
    }

    /// Operands that are each `Vbr(6)`.
    #[inline]
    pub(crate) fn operands(&mut self, operands: &[u64]) {
        for &operand in operands {
            self.vbr(operand, 6);
        }
    }

    /// An array of `Vbr(6)`.
    #[inline]
    pub(crate) fn array(&mut self, operands: &[u64]) {
        self.vbr(operands.len() as u64, 6);
        self.operands(operands);
    }

    /// An array of `Fixed(8)`.
    pub(crate) fn byte_array(&mut self, bytes: &[u8]) {
        self.vbr(bytes.len() as u64, 6);
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.fixed(u32::from_le_bytes(word).into(), 32));
        rest.iter().for_each(|&byte| self.fixed(byte.into(), 8));
    }

    pub(crate) fn blob(&mut self, bytes: &[u8]) {
        self.vbr(bytes.len() as u64, 6);
        self.align();
        self.bytes.extend_from_slice(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
    }
}
