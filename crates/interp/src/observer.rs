//! A view into a run, for testing an analysis against what really happens.

use llume_ir::{BlockId, GlobalId, InstId};

/// Is told of each step of a run. Every method does nothing by default.
///
/// A value is a slice of [`Scalar`]s: one for each lane of a vector or leaf of an aggregate.
#[allow(unused_variables)]
pub trait Observer {
    /// A function or variable gets its object: before the run, or for a thread-local one, as a thread starts.
    fn global(&mut self, global: GlobalId, object: ObjectId) {}

    /// A call begins, of a defined function or of one that the library models. Intrinsics have no frame.
    fn enter(&mut self, frame: Frame) {}

    /// The value of a parameter, after its attributes have had their effect.
    fn argument(&mut self, frame: Frame, index: usize, value: &[Scalar]) {}

    /// Control enters a block.
    fn block(&mut self, frame: Frame, block: BlockId) {}

    /// An instruction is about to run.
    fn instruction(&mut self, frame: Frame, inst: InstId) {}

    /// An instruction has produced a value.
    fn value(&mut self, frame: Frame, inst: InstId, value: &[Scalar]) {}

    /// Memory is accessed. `frame` is the innermost one; the access is part of every call that is under way
    /// in its thread.
    fn access(&mut self, frame: Frame, access: &Access) {}

    /// A call ends: by return, by unwinding or by `longjmp`.
    fn leave(&mut self, frame: Frame) {}
}

/// One call of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Frame {
    /// Unique in the run, and greater for later calls.
    pub id: u64,
    /// The thread that makes the call; 0 is the main thread. A later thread may get the number of one that ended.
    pub thread: usize,
    /// How many calls of that thread are under way outside this one.
    pub depth: usize,
    /// The function that was called.
    pub function: GlobalId,
}

/// One allocation. A run never uses an id twice, though it does reuse addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub(crate) u64);

impl ObjectId {
    /// Whether the object was allocated before the call began.
    pub fn predates(self, frame: Frame) -> bool {
        self.0 < frame.id
    }
}

/// An integer, a float or a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scalar {
    /// The bits, zero-extended; a pointer's address. Undef bits are zero.
    pub bits: u128,
    /// Which bits are undef.
    pub undef: u128,
    /// Whether the value is poison.
    pub poison: bool,
    /// The object that a pointer is based on. Null and results of `inttoptr` have none.
    pub object: Option<ObjectId>,
    /// The distance from the start of `object`, or zero without one.
    pub offset: i64,
}

/// A range of bytes that is read, written or freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// The object that holds the bytes.
    pub object: ObjectId,
    /// The address of the first byte.
    pub address: u64,
    /// The number of bytes.
    pub size: u64,
    /// What is done to them.
    pub kind: AccessKind,
}

/// What an [`Access`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AccessKind {
    /// The bytes are read.
    Read,
    /// The bytes are written.
    Write,
    /// The allocation is freed.
    Free,
}

impl AccessKind {
    pub(crate) fn modifies(self) -> bool {
        self != Self::Read
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Write => "write",
            Self::Free => "deallocation",
        }
    }
}
