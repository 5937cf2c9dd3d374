//! The record behind `noalias`: which bytes of an object were reached through a pointer, and which otherwise.

use std::ops::Range;

use llume_ir::GlobalId;
use rustc_hash::FxHashMap;

use crate::word::TagId;

const CHUNK: usize = u64::BITS as usize;

/// How a guard is to take an access.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    Read,
    Write,
    /// A read whose result may go unused, so that no later write conflicts with it.
    Peek,
}

/// One bit for each byte of a chunk.
#[derive(Clone, Copy, Default)]
struct Touches {
    by_holder: u64,
    by_others: u64,
    written: u64,
}

/// Watches one object for one `noalias` pointer.
pub(crate) struct Guard {
    /// The tag of the `noalias` pointer.
    pub(crate) holder: TagId,
    /// The function whose parameter or result it is.
    pub(crate) function: GlobalId,
    /// Most objects are small, and need no table.
    first: Touches,
    rest: FxHashMap<usize, Touches>,
}

impl Guard {
    pub(crate) fn new(holder: TagId, function: GlobalId) -> Self {
        Self { holder, function, first: Touches::default(), rest: FxHashMap::default() }
    }

    /// Notes an access. True if one of its bytes has now been reached in both ways, and written in either.
    pub(crate) fn conflicts(&mut self, bytes: Range<usize>, by_holder: bool, manner: Manner) -> bool {
        let mut conflict = false;
        for chunk in bytes.start / CHUNK..bytes.end.div_ceil(CHUNK) {
            let (start, end) =
                (bytes.start.saturating_sub(chunk * CHUNK), CHUNK.min(bytes.end - chunk * CHUNK));
            let bits = u64::MAX << start & u64::MAX >> (CHUNK - end);
            let touches = if chunk == 0 { &mut self.first } else { self.rest.entry(chunk).or_default() };
            let mut after = *touches;
            *(if by_holder { &mut after.by_holder } else { &mut after.by_others }) |= bits;
            after.written |= if manner == Manner::Write { bits } else { 0 };
            conflict |= after.by_holder & after.by_others & after.written & bits != 0;
            if manner != Manner::Peek {
                *touches = after;
            }
        }
        conflict
    }
}
