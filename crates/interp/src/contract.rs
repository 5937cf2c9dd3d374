//! What a call promises: the attributes of its site and of its callee, taken together.

use std::ops::Range;

use crate::Promise;
use crate::arithmetic::float::Format;
use crate::memory::Bans;
use crate::types::Leaf;

/// Promises about the value itself, from attributes or metadata. They hold for each lane.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ValuePromises {
    pub(crate) noundef: bool,
    pub(crate) nonnull: bool,
    /// Zero without a promise, as are the two below.
    pub(crate) align: u64,
    pub(crate) dereferenceable: u64,
    pub(crate) dereferenceable_or_null: u64,
    /// The value is in one range of each list. A range is half-open and may wrap.
    pub(crate) ranges: Vec<Vec<(u128, u128)>>,
    pub(crate) forbidden_classes: Option<(Format, u16)>,
}

impl ValuePromises {
    pub(crate) fn unless_empty(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }
}

/// The terms on which a callee gets a pointer.
#[derive(Debug, Default)]
pub(crate) struct Terms {
    pub(crate) during_call: Bans,
    /// For copies that outlive the call.
    pub(crate) after_call: Bans,
    /// For the copy that is the call's result.
    pub(crate) on_result: Bans,
    pub(crate) never_null: bool,
    pub(crate) noalias: bool,
    pub(crate) initializes: Vec<Range<i64>>,
    /// `dead_on_return` or `dead_on_unwind`.
    pub(crate) dies: Option<Promise>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) size: u64,
    pub(crate) align: u64,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub(crate) registers: Range<usize>,
    pub(crate) value: Option<ValuePromises>,
    pub(crate) terms: Option<Terms>,
    pub(crate) byval: Option<Layout>,
    /// `writable`, for at least one byte.
    pub(crate) writable: bool,
    /// `dereferenceable` or `dereferenceable_or_null`, if the callee has it. Its body cannot see the call site's.
    pub(crate) dereferenceable_in_body: Option<Promise>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Permit {
    pub(crate) read: bool,
    pub(crate) write: bool,
}

impl Permit {
    pub(crate) fn or(self, other: Self) -> Self {
        Self { read: self.read || other.read, write: self.write || other.write }
    }
}

/// `memory(...)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effects {
    pub(crate) arguments: Permit,
    pub(crate) inaccessible: Permit,
    pub(crate) errno: Permit,
    pub(crate) other: Permit,
}

#[derive(Debug)]
pub(crate) struct Contract {
    /// One for each argument, the variable ones included.
    pub(crate) parameters: Vec<Parameter>,
    /// The type of each argument register.
    pub(crate) leaves: Vec<Leaf>,
    /// The index of the first variable argument, if the callee takes them.
    pub(crate) variadic_from: Option<usize>,
    pub(crate) result: Option<ValuePromises>,
    /// The width of the result's first register; zero for `void`.
    pub(crate) result_width: u32,
    /// `dereferenceable` or `dereferenceable_or_null`, if the result has it.
    pub(crate) dereferenceable_result: Option<Promise>,
    pub(crate) noalias_result: bool,
    /// The index of the `returned` parameter.
    pub(crate) returned: Option<usize>,
    pub(crate) effects: Effects,
    pub(crate) nofree: bool,
    pub(crate) nosync: bool,
    pub(crate) nounwind: bool,
    pub(crate) norecurse: bool,
    pub(crate) noreturn: bool,
    pub(crate) willreturn: bool,
    /// The call has no way to pass on what it sees of an address.
    pub(crate) is_mute: bool,
}
