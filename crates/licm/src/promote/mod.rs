//! Keeps a memory location in a register for the length of a loop.
//!
//! If all writes to the location in the loop are plain stores of one type, its loads can take their values from
//! those stores and from one load before the loop. If nothing else reads it either, the stores too can go, for
//! one at each exit. That must not add a store that could be noticed: either each way out has passed a store,
//! or the memory is writable and no other thread can reach it. Nor may a caller look at the memory after an
//! exception or a `longjmp` that passes no exit.

mod decide;
mod lifetime;
mod rewrite;

use llume_flow::LoopId;
use llume_ir::{Access, Action, BlockId, InstId, TypeId};

pub(crate) use self::decide::plan;
pub(crate) use self::rewrite::apply;
use crate::plan::action;

pub(crate) static PROMOTE: Action = action("promote", "keep memory in a register during a loop");
pub(crate) static PROMOTE_CONDITIONAL: Action =
    action("promote-conditional", "keep private memory in a register during a loop that may not store to it");
pub(crate) static PROMOTE_LOADS: Action =
    action("promote-loads", "take the loads of a loop from a register, and leave its stores");

/// What becomes of the stores.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stores {
    /// They stay in the loop.
    Stay,
    /// They sink to the exits, each of which has passed one.
    Sink,
    /// They sink to the exits, also those that may have passed none.
    SinkToAll,
}

/// The decision to promote one location in one loop.
pub(crate) struct Promotion {
    target: LoopId,
    header: BlockId,
    /// The store whose pointer the new accesses use.
    seed: InstId,
    ty: TypeId,
    access: Access,
    /// The loads and stores, in order.
    members: Vec<InstId>,
    stores: Stores,
    /// Whether the value from before the loop is used.
    loads_first: bool,
}

impl Promotion {
    pub(crate) fn target(&self) -> LoopId {
        self.target
    }
}
