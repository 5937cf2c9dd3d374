//! How values get to results and to the parameters of callees, and what is known of them on the way.
//!
//! The *positions* of a function are its result, its parameters, and the phis, selects and other
//! instructions between those. An edge carries a value into a position. It names the position that the value
//! comes from, if it has one, and what holds at that point whatever is found for that position.

mod build;
mod seen;

use llume_ir::{AttrSet, InstId, Value};
use llume_value_tracking::Offset;
use smallvec::SmallVec;

use super::summary::interval::Interval;
use super::summary::need::{Lifetime, ValueFacts};
use crate::Position;

pub(crate) const RESULT: u32 = 0;

pub(crate) fn param_position(param: usize) -> u32 {
    1 + param as u32
}

/// What all edges have.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    pub from: Option<Position>,
    pub to: Position,
    pub inst: InstId,
    pub value: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Merge,
    Argument,
    Result,
}

#[derive(Clone, Copy)]
pub(crate) struct PointerEdge {
    /// It comes from the position of the pointer's far base.
    pub transfer: Transfer,
    pub role: Role,
    pub offset: Offset,
    /// What holds of the base at this point. Its bytes are there if its object is still allocated.
    pub base: ValueFacts,
    /// What holds of the pointer itself.
    pub own: ValueFacts,
    /// How many bytes behind the base, and behind the pointer itself, can be loaded at this point.
    pub live_at_base: u32,
    pub live: u32,
    /// How long the base's object is known to last.
    pub lifetime: Lifetime,
    /// Whether nothing can have been freed since the base was defined.
    pub is_recent: bool,
}

pub(crate) struct RangeEdge {
    pub transfer: Transfer,
    pub own: Interval,
}

/// What a value must be to pass some attributes without becoming poison.
#[derive(Clone, Copy, Default)]
pub(crate) struct PoisonConditions {
    pub facts: ValueFacts,
    /// Whether there is one that cannot be told.
    pub others: bool,
}

impl PoisonConditions {
    fn of<'a>(sets: impl IntoIterator<Item = &'a AttrSet>) -> Self {
        sets.into_iter().filter(|attrs| attrs.can_make_poison()).fold(Self::default(), |all, attrs| Self {
            facts: all.facts.and(ValueFacts::stated(attrs, true)),
            others: all.others || attrs.range().is_some() || !attrs.no_fp_class().is_empty(),
        })
    }
}

pub(crate) struct DefinedEdge {
    /// For a pointer, it comes from the position of the near base.
    pub transfer: Transfer,
    /// Whether the value, or a pointer's near base, is known to be well defined.
    pub is_defined: bool,
    /// The number of the pointer's edge, and whether it is at an offset from its near base.
    pub pointer: Option<(u32, bool)>,
    pub conditions: PoisonConditions,
}

#[derive(Default)]
pub(crate) struct Values {
    /// What is known of each position from the start.
    pub positions: SmallVec<[ValueFacts; 4]>,
    pub pointers: Vec<PointerEdge>,
    pub ranges: Vec<RangeEdge>,
    pub defined: Vec<DefinedEdge>,
}
