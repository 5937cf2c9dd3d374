//! The bitstream container: nested blocks of records, each a code and a list of numbers.
//!
//! This knows nothing of the IR. "LLVM Bitcode File Format" in LLVM's documentation describes it.

mod bits;
mod reader;
mod record;
mod writer;

pub(crate) use bits::Bits;
pub(crate) use reader::{Entry, Extent, Stream};
pub(crate) use record::{Operands, Record};
pub(crate) use writer::{AbbrevId, Writer};

// The abbreviation ids that every block has.
const END_BLOCK: u64 = 0;
const ENTER_SUBBLOCK: u64 = 1;
const DEFINE_ABBREV: u64 = 2;
const UNABBREVIATED: u64 = 3;
const FIRST_ABBREV: u64 = 4;

/// The block that defines abbreviations for other blocks, and its record that says for which.
pub(crate) const BLOCK_INFO: u32 = 0;
const SET_BLOCK_ID: u32 = 1;

/// The characters of the 6-bit encoding, in order.
const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// How an abbreviation encodes one number.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scalar {
    /// In no bits: it is always this.
    Literal(u64),
    Fixed(u32),
    /// In chunks of this many bits, whose highest says that another follows.
    Vbr(u32),
    Char6,
}

/// What follows the fixed operands of an abbreviated record.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tail {
    Array(Scalar),
    Blob,
}

/// A shorter way to write records of one shape.
#[derive(Clone, Debug)]
pub(crate) struct Abbrev {
    pub(crate) code: Scalar,
    pub(crate) operands: Vec<Scalar>,
    pub(crate) tail: Option<Tail>,
}
