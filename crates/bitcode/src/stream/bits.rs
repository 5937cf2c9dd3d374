//! Reading numbers that start at any bit.

use crate::fault::{Decoded, Fault};

/// A position in a string of bits. Past the end all bits are zero, so callers check the position afterwards.
#[derive(Clone, Copy)]
pub(crate) struct Bits<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) position: usize,
}

impl<'a> Bits<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// At least the next 57 bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let start = self.position / 8;
        let word = match self.bytes.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(word) => u64::from_le_bytes(*word),
            None => last_word(self.bytes, start),
        };
        word >> (self.position % 8)
    }

    /// A number of `width` bits, which is at most 32.
    #[inline(always)]
    pub(super) fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += width as usize;
        value
    }

    /// A number in chunks of `width` bits, which is from 2 to 32.
    #[inline(always)]
    pub(crate) fn vbr(&mut self, width: u32) -> Decoded<u64> {
        let more = 1 << (width - 1);
        let (mut chunk, mut shift) = (self.fixed(width), 0);
        let mut value = chunk & (more - 1);
        while chunk & more != 0 {
            shift += width - 1;
            if shift >= u64::BITS {
                return Err(Fault::new("a number has more than 64 bits"));
            }
            chunk = self.fixed(width);
            value |= (chunk & (more - 1)) << shift;
        }
        Ok(value)
    }

    /// Moves on to a multiple of 32 bits.
    pub(super) fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }
}

#[cold]
fn last_word(bytes: &[u8], start: usize) -> u64 {
    bytes.iter().skip(start).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}
