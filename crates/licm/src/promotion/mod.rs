//! The decision to keep a memory location in a register, and the edits that carry it out.

mod rewrite;

use llume_flow::LoopId;
use llume_ir::{Access, BlockId, InstId, TypeId};

pub(crate) use self::rewrite::apply;

/// What becomes of the stores.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stores {
    /// They stay in the loop.
    Stay,
    /// They sink to the exits, each of which has passed one.
    Sink,
    /// They sink to the exits, also those that may have passed none.
    SinkToAll,
}

/// The decision to promote one location in one loop.
pub(crate) struct Promotion {
    pub(crate) target: LoopId,
    pub(crate) header: BlockId,
    /// The store whose pointer the new accesses use.
    pub(crate) seed: InstId,
    pub(crate) ty: TypeId,
    pub(crate) access: Access,
    /// The loads and stores, in order.
    pub(crate) members: Vec<InstId>,
    pub(crate) stores: Stores,
    /// Whether the value from before the loop is used.
    pub(crate) loads_first: bool,
}
