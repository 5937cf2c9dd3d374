//! The pointers that a phi may be, with those that a loop derives from it folded into a drift.

use llume_ir::{BlockId, Value};
use smallvec::SmallVec;

/// A phi is one of its inputs plus its drift.
pub(crate) struct Choices {
    /// Each with the edge that it comes by, unless it is picked up somewhere inside the loop.
    pub inputs: SmallVec<[(Value, Option<BlockId>); 2]>,
    pub drift: Option<Drift>,
}

/// What the iterations of a loop add to a pointer: some multiple of `stride`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drift {
    pub stride: i64,
    /// Whether the multiple is never negative.
    pub one_way: bool,
    /// Whether the multiple is the number of iterations so far.
    pub once_an_iteration: bool,
    pub may_wrap: bool,
    pub in_bounds: bool,
}
