//! What is asked and what is answered.

use llume_capture_tracking::Captured;
use llume_flow::LoopId;
use llume_ir::{GlobalId, InstId, Value};

use crate::Location;

/// Whether two accesses may be on different iterations round a cycle, where one instruction has two values
/// and a `noalias` scope that is declared on each iteration says nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trips {
    /// Both are on the same iteration of every cycle.
    Same,
    /// They are on any two iterations of one run of this loop.
    Of(LoopId),
    /// As `Of`, but one of them has the same operands on every iteration, though they are computed in the loop.
    Invariant(LoopId),
    /// They are at any two times in one call of the function.
    Any,
}

/// What other accesses are compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Probe {
    /// These bytes.
    Location(Location),
    /// All that this instruction touches. Reading what it only reads does not count, and nor do its type tags.
    Instruction(InstId),
}

/// Whether two locations overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alias {
    /// They share no byte, or none that is written while a `noalias` promise holds.
    No(Proof),
    /// Nothing is certain.
    May(Doubt),
    /// They overlap, and the second starts this many bytes after the first, if that is a constant.
    Partial(Option<i64>),
    /// They start at the same address.
    Must,
}

impl Alias {
    /// Whether this is [`Alias::No`].
    pub fn is_no(self) -> bool {
        matches!(self, Alias::No(_))
    }
}

/// Why two locations do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Proof {
    /// One of them has no bytes.
    Empty,
    /// They are in different objects, or one is in an object that the other pointer cannot know.
    Objects,
    /// One of them needs a larger object than the other is in, or lies further into it.
    Sizes,
    /// They are at different offsets from one pointer.
    Offsets,
    /// Their type tags exclude each other.
    Types,
    /// One is declared apart from the other's scopes.
    Scopes,
    /// Their points-to sets have no byte in common.
    PointsTo,
}

/// Why two locations may overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// Both may be in this object or be based on this pointer, and their offsets may meet.
    SameObject(Value),
    /// One is in this local object, and the other pointer may be a copy of one that got out.
    Escaped(Value, Captured),
    /// One is in this global, whose address the other pointer may hold.
    Exposed(GlobalId),
    /// Nothing is known about where these two point.
    Unrelated(Value, Value),
    /// This pointer may be based on too many objects to list.
    Tangled(Value),
}
