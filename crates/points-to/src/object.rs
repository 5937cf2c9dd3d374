//! Abstract objects: what a pointer can point to.

use llume_ir::{ArgId, GlobalId, InstId};

use crate::Offsets;

llume_ir::define_id! {
    /// An abstract [`Object`] of one analysis.
    #[derive(PartialOrd, Ord)]
    pub struct ObjectId;
}

impl ObjectId {
    /// [`Object::AnyEscaped`]
    pub const ANY_ESCAPED: Self = Self::new(0);
    /// [`Object::AnyMerged`]
    pub const ANY_MERGED: Self = Self::new(1);
    /// [`Object::AnyMergedFunction`]
    pub const ANY_MERGED_FUNCTION: Self = Self::new(2);
    /// [`Object::AnyEscapedFunction`]
    pub const ANY_ESCAPED_FUNCTION: Self = Self::new(3);
    /// [`Object::Any`]
    pub const ANY: Self = Self::new(4);
    /// [`Object::Environment`]
    pub const ENVIRONMENT: Self = Self::new(5);

    /// Whether this stands for a group of other objects, which a set then need not list.
    pub fn is_group(self) -> bool {
        self <= Self::ANY
    }
}

/// An instruction, together with the function that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    /// The function.
    pub function: GlobalId,
    /// The instruction.
    pub inst: InstId,
}

/// An abstract object. It stands for all the memory that its origin makes in any run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Object {
    /// Any object that has escaped, and any memory or function outside the module.
    AnyEscaped,
    /// Any object that lost its fields to the budget.
    AnyMerged,
    /// Any function among the merged objects.
    AnyMergedFunction,
    /// Any function that has escaped or is outside the module, for a pointer that may only be called.
    AnyEscapedFunction,
    /// Any object at all. Only a value that is never stored or called gets this, when its set is past the budget.
    Any,
    /// The memory of the system and its libraries: streams, `errno`, `argv`, mapped pages, fixed addresses.
    /// Its contents also stand for what is in files and pipes.
    Environment,
    /// A global variable or a function.
    Global(GlobalId),
    /// What an `alloca` reserves.
    Stack {
        /// The `alloca`.
        site: Site,
        /// The outermost call of an allocation wrapper, if the `alloca` is in one.
        wrapper_call: Option<Site>,
    },
    /// What a call of an allocator returns.
    Heap {
        /// The allocation site.
        site: Site,
        /// The outermost call of an allocation wrapper, if the allocation site is in one.
        wrapper_call: Option<Site>,
    },
    /// What an allocator returns to calls through pointers that have many callees.
    HeapWithoutSite,
    /// The copy that a function gets of a `byval` argument.
    ByVal(GlobalId, ArgId),
    /// The arguments that a variadic function gets for its `...`.
    VarArgs(GlobalId),
}

/// A member of a points-to set: an object, and where in the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The object.
    pub object: ObjectId,
    /// The offsets from its start.
    pub offsets: Offsets,
}
