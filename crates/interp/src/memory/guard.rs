//! The record behind `noalias`: which bytes of an object were reached through a pointer, and which otherwise.

use std::ops::Range;

use llume_ir::GlobalId;
use rustc_hash::FxHashMap;

use super::TagId;

const CHUNK: usize = u64::BITS as usize;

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
    pub(crate) fn conflicts(&mut self, bytes: Range<usize>, by_holder: bool, writes: bool) -> bool {
        let mut conflict = false;
        for chunk in bytes.start / CHUNK..bytes.end.div_ceil(CHUNK) {
            let (start, end) =
                (bytes.start.saturating_sub(chunk * CHUNK), CHUNK.min(bytes.end - chunk * CHUNK));
            let bits = u64::MAX << start & u64::MAX >> (CHUNK - end);
            let touches = if chunk == 0 { &mut self.first } else { self.rest.entry(chunk).or_default() };
            *(if by_holder { &mut touches.by_holder } else { &mut touches.by_others }) |= bits;
            touches.written |= if writes { bits } else { 0 };
            conflict |= touches.by_holder & touches.by_others & touches.written & bits != 0;
        }
        conflict
    }
}
