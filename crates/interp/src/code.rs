//! A function in the form that runs: operations on numbered registers, with every type and layout looked up.
//!
//! A vector or an aggregate takes consecutive registers, and most operations on it become one for each lane.

use std::ops::Range;
use std::rc::Rc;

use llume_ir::{BlockId, InstId, MdId};

use crate::arithmetic::Flags;
use crate::arithmetic::cast::Cast;
use crate::arithmetic::float::{FloatOp, Format};
use crate::arithmetic::integer::{Comparison, Direction, IntOp, Relation};
use crate::arithmetic::math::MathFunction;
use crate::contract::ValuePromises;
use crate::memory::{Bans, TypedWriteId};
use crate::traces::TraceId;
use crate::types::{Class, Leaf};
use crate::word::Word;

/// A register of the frame, or one of the function's constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reg(u32);

impl Reg {
    const CONSTANT: u32 = 1 << 31;

    pub(crate) fn local(index: u32) -> Self {
        Self(index)
    }

    pub(crate) fn constant(index: usize) -> Self {
        Self(index as u32 | Self::CONSTANT)
    }

    #[inline(always)]
    pub(crate) fn is_constant(self) -> bool {
        self.0 & Self::CONSTANT != 0
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        (self.0 & !Self::CONSTANT) as usize
    }

    #[inline(always)]
    pub(crate) fn lane(self, lane: u32) -> Self {
        Self(self.0 + lane)
    }
}

/// The registers of one value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Regs {
    pub(crate) first: Reg,
    pub(crate) count: u32,
}

impl Regs {
    pub(crate) const NONE: Self = Self { first: Reg(0), count: 0 };

    /// A lane of a vector, or the scalar that stands for all lanes.
    pub(crate) fn lane_or_scalar(self, lane: u32) -> Reg {
        if self.count > 1 { self.first.lane(lane) } else { self.first }
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Reg> {
        (0..self.count).map(move |lane| self.first.lane(lane))
    }
}

/// A vector or an aggregate in memory.
#[derive(Debug)]
pub(crate) struct Shape {
    pub(crate) leaves: Vec<Leaf>,
    pub(crate) size: u64,
    pub(crate) align: u64,
}

/// One index of a `getelementptr`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) index: Reg,
    pub(crate) width: u32,
    pub(crate) scale: u64,
}

/// An index into [`Code::edges`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgeId(pub(crate) u32);

#[derive(Debug)]
pub(crate) struct Edge {
    pub(crate) block: BlockId,
    /// The first operation of the block.
    pub(crate) target: usize,
    /// The number of instructions in the block.
    pub(crate) steps: u64,
    /// Sets the phis: `(to, from)`, ordered so that each can be done in turn.
    pub(crate) moves: Vec<(Reg, Reg)>,
}

#[derive(Debug)]
pub(crate) struct Switch {
    /// Sorted by value.
    pub(crate) cases: Vec<(u128, EdgeId)>,
    pub(crate) default: EdgeId,
}

#[derive(Debug)]
pub(crate) enum Clause {
    Catch(Word),
    Filter(Vec<Word>),
}

/// Where an `invoke` goes when its callee unwinds.
#[derive(Debug)]
pub(crate) enum Landing {
    Pad { edge: EdgeId, cleanup: bool, clauses: Vec<Clause> },
    Funclet,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) inst: InstId,
    pub(crate) callee: Reg,
    /// The registers of all arguments, one after another.
    pub(crate) arguments: Vec<Reg>,
    pub(crate) result: Regs,
    pub(crate) landing: Option<Landing>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Bulk {
    Copy,
    Move,
    Fill,
}

/// The two lists of alias scopes on one instruction.
#[derive(Debug, Default)]
pub(crate) struct Scopes {
    /// `!alias.scope`, with one list for each domain.
    pub(crate) member_of: Vec<Vec<MdId>>,
    pub(crate) apart_from: Vec<MdId>,
}

/// What an atomic operation's ordering does for happens-before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ordering {
    pub(crate) acquires: bool,
    pub(crate) releases: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AtomicKind {
    Load,
    Store,
    /// A read-modify-write operation.
    Update,
    /// An update if the `width` bits in memory are as `expected`, and otherwise a load ordered by `failure`.
    CompareExchange {
        expected: Reg,
        width: u32,
        failure: Ordering,
    },
}

#[derive(Debug)]
pub(crate) struct Atomic {
    pub(crate) kind: AtomicKind,
    pub(crate) ordering: Ordering,
    pub(crate) pointer: Reg,
    pub(crate) size: u64,
}

#[derive(Debug)]
pub(crate) enum Op {
    Move {
        to: Reg,
        from: Reg,
    },
    Int {
        op: IntOp,
        flags: Flags,
        width: u32,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Compare {
        comparison: Comparison,
        width: u32,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    ComparePointers {
        comparison: Comparison,
        width: u32,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Cast {
        cast: Cast,
        flags: Flags,
        from_width: u32,
        width: u32,
        to: Reg,
        from: Reg,
    },
    Select {
        to: Reg,
        condition: Reg,
        a: Reg,
        b: Reg,
    },
    /// `width` is that of the pointer's index type.
    Offset {
        flags: Flags,
        width: u32,
        to: Reg,
        base: Reg,
        steps: Range<u32>,
    },
    Load {
        class: Class,
        width: u32,
        align: u64,
        to: Reg,
        pointer: Reg,
    },
    Store {
        width: u32,
        align: u64,
        from: Reg,
        pointer: Reg,
    },
    /// Follows a `load` that has `!tbaa`.
    TypedRead {
        pointer: Reg,
        size: u64,
        tag: MdId,
        value: Regs,
    },
    /// Follows a `store` that has `!tbaa`.
    TypedWrite {
        pointer: Reg,
        size: u64,
        write: TypedWriteId,
    },
    /// Closes [`Rare::BeginAtomic`]. Another thread may run next.
    EndAtomic,
    Jump(EdgeId),
    Branch {
        condition: Reg,
        if_true: EdgeId,
        if_false: EdgeId,
    },
    Switch {
        value: Reg,
        table: Box<Switch>,
    },
    IndirectJump {
        address: Reg,
        targets: Box<[EdgeId]>,
    },
    Call(Box<Call>),
    Return(Regs),
    Resume(Reg),
    /// Applies metadata, or the attributes of an intrinsic call, to a value in place.
    Check {
        value: Regs,
        promises: Box<ValuePromises>,
    },
    Rare(Rare),
}

/// The operations that are kept out of the main loop.
#[derive(Debug)]
pub(crate) enum Rare {
    Float {
        op: FloatOp,
        flags: Flags,
        format: Format,
        to: Reg,
        operands: [Reg; 3],
    },
    Math {
        function: MathFunction,
        format: Format,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    CompareFloats {
        relation: Relation,
        flags: Flags,
        format: Format,
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Classify {
        format: Format,
        classes: u16,
        to: Reg,
        from: Reg,
    },
    Funnel {
        direction: Direction,
        width: u32,
        to: Reg,
        operands: [Reg; 3],
    },
    Freeze {
        width: u32,
        to: Reg,
        from: Reg,
    },
    PointerToInt {
        exposes: bool,
        width: u32,
        to: Reg,
        from: Reg,
    },
    IntToPointer {
        width: u32,
        to: Reg,
        from: Reg,
    },
    MaskPointer {
        width: u32,
        to: Reg,
        pointer: Reg,
        mask: Reg,
    },
    /// A `bitcast` that changes the number of lanes.
    Repack {
        to: Regs,
        width: u32,
        from: Regs,
        from_width: u32,
    },
    ExtractLane {
        to: Reg,
        vector: Regs,
        index: Reg,
    },
    InsertLane {
        vector: Regs,
        value: Reg,
        index: Reg,
    },
    Alloca {
        to: Reg,
        count: Reg,
        size: u64,
        align: u64,
        dormant: bool,
        site: TraceId,
    },
    LoadMany {
        to: Reg,
        pointer: Reg,
        shape: Box<Shape>,
    },
    StoreMany {
        from: Reg,
        pointer: Reg,
        shape: Box<Shape>,
    },
    Bulk {
        kind: Bulk,
        target: Reg,
        source: Reg,
        size: Reg,
    },
    /// Skips `count` operations unless `condition` is true: a masked lane.
    SkipUnless {
        condition: Reg,
        count: u32,
    },
    /// A volatile access through `pointer` follows.
    Volatile {
        pointer: Reg,
    },
    /// A volatile or atomic write through `pointer` follows.
    SpecialWrite {
        pointer: Reg,
        size: u64,
    },
    /// An atomic operation with an ordering follows.
    Synchronize,
    /// The accesses up to the next [`Op::EndAtomic`] are one atomic operation.
    BeginAtomic(Box<Atomic>),
    Fence(Ordering),
    /// From a constant pointer into a thread-local variable to the running thread's instance.
    ThreadLocal {
        to: Reg,
        from: Reg,
    },
    /// For `!captures`.
    Restrict {
        to: Reg,
        from: Reg,
        bans: Bans,
    },
    /// Whether the frame's stack objects are out of bounds, as they are during a `tail` call.
    Seal(bool),
    /// For `!callees`.
    CalleeIsOneOf {
        callee: Reg,
        allowed: Box<[Reg]>,
    },
    LifetimeStart(Reg),
    LifetimeEnd(Reg),
    /// Starts or ends the promise that `size` bytes, at most to the object's end, keep their value.
    Invariant {
        starts: bool,
        pointer: Reg,
        size: u64,
    },
    /// The accesses up to the next `OutOfScopes` have this `!alias.scope` and `!noalias`.
    InScopes(Rc<Scopes>),
    OutOfScopes,
    DeclareScope(MdId),
    Assume(Reg),
    AssumeAligned {
        pointer: Reg,
        align: Reg,
        offset: Reg,
    },
    AssumeDereferenceable {
        pointer: Reg,
        size: Reg,
    },
    AssumeSeparate(Reg, Reg),
    StackSave(Reg),
    StackRestore(Reg),
    VaStart(Reg),
    VaCopy {
        target: Reg,
        source: Reg,
    },
    VaArg {
        to: Reg,
        list: Reg,
        class: Class,
        width: u32,
    },
    LandingPad(Regs),
    TypeId {
        to: Reg,
        type_info: Reg,
    },
    Unreachable,
    Trap,
    Unsupported(Box<str>),
    ObserveBlock(BlockId),
    ObserveArgument(usize, Regs),
    ObserveInstruction(InstId),
    ObserveValue(InstId, Regs),
}

impl From<Rare> for Op {
    fn from(op: Rare) -> Self {
        Self::Rare(op)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Code {
    pub(crate) ops: Vec<Op>,
    /// The instruction that each operation is part of.
    pub(crate) insts: Vec<Option<InstId>>,
    pub(crate) constants: Vec<Word>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) steps: Vec<Step>,
    /// The parameters come first.
    pub(crate) registers: u32,
    /// The number of instructions in the entry block.
    pub(crate) entry_steps: u64,
}
