//! The vocabulary that the tables are written in: a row gives names, a prototype, a behaviour and flows.

use bitflags::bitflags;

use super::runtime::Condition;
use crate::Allocator;
pub(super) use crate::Flow::{
    self, CallsBack, Copies, EditsString, Fills, Keeps, Outputs, Prints, ReadsInto, Relinks, Returns, Scans,
    Stores, WritesOut,
};
pub(super) use crate::Keep::{Exception, SignalHandler};
pub(super) use crate::Source::{
    self, Arg, Around, Bytes, Environment, Input, Kept, Listed, New, Numbers, Within, Words,
};

/// Functions that share a prototype and a behaviour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    /// Separated by white space.
    pub names: &'static str,
    pub result: Operand,
    pub params: &'static [Operand],
    pub behaviour: Behaviour,
    pub allocator: Option<Allocator<'static>>,
    flows: Option<&'static [Flow]>,
    pub condition: Option<Condition>,
}

pub(super) const fn row(
    names: &'static str,
    result: Operand,
    params: &'static [Operand],
    does: Behaviour,
) -> Row {
    Row { names, result, params, behaviour: does, allocator: None, flows: None, condition: None }
}

/// A row that promises no attribute, and so needs no prototype.
pub(super) const fn by_name(names: &'static str) -> Row {
    row(names, Operand::of(CType::Unchecked), &[], ANYTHING)
}

/// The text at an argument.
pub(super) const TEXT: [Source; 3] = [Bytes(&Arg(0)), Bytes(&Arg(1)), Bytes(&Arg(2))];
/// A pointer into the same object as an argument.
pub(super) const INSIDE: [Source; 2] = [Within(&Arg(0)), Within(&Arg(1))];

impl Row {
    pub(super) const fn is(self, allocator: Allocator<'static>) -> Row {
        Row { allocator: Some(allocator), ..self }
    }

    pub(super) const fn flows(self, flows: &'static [Flow]) -> Row {
        Row { flows: Some(flows), ..self }
    }

    pub(super) const fn only_if(self, condition: Condition) -> Row {
        Row { condition: Some(condition), ..self }
    }

    /// The stated flows. A function of numbers alone needs to state none.
    pub(crate) fn pointer_flows(&self) -> Option<&'static [Flow]> {
        let is_number = |it: &Operand| !matches!(it.ty, CType::Pointer | CType::Rest | CType::Unchecked);
        let is_arithmetic = is_number(&self.result) && self.params.iter().all(is_number);
        self.flows.or(is_arithmetic.then_some(&[Returns(Numbers)]))
    }

    /// Whether this is an `operator new` or `operator delete`, whose rows are made from their mangled names.
    pub(crate) fn is_operator(&self) -> bool {
        self.names.is_empty()
    }
}

/// A type of C, as far as it decides whether a declaration is the library's function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CType {
    Void,
    Int,
    Size,
    /// An integer whose width differs between platforms, such as `long`, `off_t` or `mode_t`.
    Integer,
    /// `float`, `double` or `long double`, as the suffix of the name says.
    Real,
    AnyFloat,
    Pointer,
    /// The `...` of a variadic function.
    Rest,
    /// As the result, it lets any prototype fit.
    Unchecked,
}

bitflags! {
    /// What a function promises about one pointer.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct PointerFacts: u8 {
        const NOT_CAPTURED = 1;
        const CAPTURED_BY_RESULT = 1 << 1;
        const READ_ONLY = 1 << 2;
        const WRITE_ONLY = 1 << 3;
        const NO_ALIAS = 1 << 4;
        const RETURNED = 1 << 5;
        const NON_NULL = 1 << 6;
        /// Either of the two facts that only a parameter can have.
        const BORROWED = Self::NOT_CAPTURED.bits() | Self::CAPTURED_BY_RESULT.bits();
    }
}

/// A parameter or the result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand {
    pub ty: CType,
    pub facts: PointerFacts,
}

impl Operand {
    const fn of(ty: CType) -> Operand {
        Operand { ty, facts: PointerFacts::empty() }
    }

    const fn with(self, facts: PointerFacts) -> Operand {
        Operand { ty: self.ty, facts: self.facts.union(facts) }
    }

    pub(super) const fn restrict(self) -> Operand {
        self.with(PointerFacts::NO_ALIAS)
    }

    pub(super) const fn returned(self) -> Operand {
        self.with(PointerFacts::RETURNED)
    }

    pub(super) const fn read(self) -> Operand {
        self.with(PointerFacts::READ_ONLY)
    }

    pub(super) const fn written(self) -> Operand {
        self.with(PointerFacts::WRITE_ONLY)
    }
}

pub(super) const VOID: Operand = Operand::of(CType::Void);
pub(super) const INT: Operand = Operand::of(CType::Int);
pub(super) const SIZE: Operand = Operand::of(CType::Size);
pub(super) const NUM: Operand = Operand::of(CType::Integer);
pub(super) const REAL: Operand = Operand::of(CType::Real);
pub(super) const FLOAT: Operand = Operand::of(CType::AnyFloat);
pub(super) const REST: Operand = Operand::of(CType::Rest);
/// A pointer that the function may keep, or a result that may point anywhere.
pub(super) const PTR: Operand = Operand::of(CType::Pointer);
/// A pointer that is used during the call only.
pub(super) const LENT: Operand = PTR.with(PointerFacts::NOT_CAPTURED);
pub(super) const IN: Operand = LENT.read();
pub(super) const OUT: Operand = LENT.written();
/// A pointer that the result may be based on, and that is not kept otherwise.
pub(super) const BASE: Operand = PTR.with(PointerFacts::CAPTURED_BY_RESULT);
/// A result that points to a new object.
pub(super) const FRESH: Operand = PTR.restrict();
pub(super) const NON_NULL: Operand = PTR.with(PointerFacts::NON_NULL);

bitflags! {
    /// What a function promises as a whole.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Promises: u16 {
        const NO_UNWIND = 1;
        const NO_FREE = 1 << 1;
        const WILL_RETURN = 1 << 2;
        const NO_CALLBACK = 1 << 3;
        const NO_SYNC = 1 << 4;
        const NO_RETURN = 1 << 5;
        const COLD = 1 << 6;
        /// Every argument must be, and the result is, neither undef nor poison.
        const DEFINED = 1 << 7;
        /// It frees none of its arguments, though it may free other memory.
        const FREES_NO_ARGUMENT = 1 << 8;
    }
}

/// The memory that a function may touch.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Touches {
    Nothing,
    /// Writes `errno`.
    Errno,
    ReadsArguments,
    WritesArguments,
    WritesArgumentsAndErrno,
    Arguments,
    /// Reads anything, such as the locale or the environment.
    Reads,
    /// Reads anything, and writes through its arguments and to `errno`.
    ReadsAndAnswers,
    /// The allocator's own state, and `errno` when it fails.
    Heap,
    HeapAndArguments,
    /// It cannot fail.
    HeapAndArgumentsWithoutErrno,
    Anything,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Behaviour {
    pub promises: Promises,
    pub touches: Touches,
}

impl Behaviour {
    /// Whether the function runs none of the program's code, and waits for none of its threads.
    pub(crate) fn is_self_contained(self) -> bool {
        self.promises.contains(Promises::NO_SYNC)
            || matches!(
                self.touches,
                Touches::Heap | Touches::HeapAndArguments | Touches::HeapAndArgumentsWithoutErrno
            )
    }

    const fn and(self, promises: Promises) -> Behaviour {
        Behaviour { promises: self.promises.union(promises), touches: self.touches }
    }

    pub(super) const fn touching(self, touches: Touches) -> Behaviour {
        Behaviour { promises: self.promises, touches }
    }

    pub(super) const fn returning(self) -> Behaviour {
        self.and(Promises::WILL_RETURN)
    }

    pub(super) const fn never_returning(self) -> Behaviour {
        self.and(Promises::NO_RETURN)
    }

    pub(super) const fn cold(self) -> Behaviour {
        self.and(Promises::COLD)
    }

    pub(super) const fn defined(self) -> Behaviour {
        self.and(Promises::DEFINED)
    }
}

pub(super) const ANYTHING: Behaviour = Behaviour { promises: Promises::empty(), touches: Touches::Anything };
pub(super) const NO_FREE: Behaviour = ANYTHING.and(Promises::NO_FREE);
pub(super) const NO_UNWIND: Behaviour = ANYTHING.and(Promises::NO_UNWIND);
pub(super) const QUIET: Behaviour = NO_FREE.and(Promises::NO_UNWIND);
/// May wait, and may touch any memory: a file or a lock can order this thread after another. POSIX rules
/// out that it is a cancellation point.
pub(super) const SYSTEM: Behaviour = QUIET.defined();
/// POSIX says that it is or may be a cancellation point, so a cancelled thread unwinds out of it.
pub(super) const CANCELLABLE: Behaviour = NO_FREE.defined();
/// May also free memory that the program can see: the buffer of an `open_memstream`, the result of an
/// earlier call, or whatever the callbacks of a `fopencookie` stream free.
pub(super) const IO: Behaviour = ANYTHING.and(Promises::FREES_NO_ARGUMENT).defined();
/// Returns without running any of the program's code.
pub(super) const LEAF: Behaviour = QUIET.returning().and(Promises::NO_CALLBACK);
const COMPUTES: Behaviour = LEAF.and(Promises::NO_SYNC);
pub(super) const PURE: Behaviour = COMPUTES.touching(Touches::Nothing);
pub(super) const SETS_ERRNO: Behaviour = COMPUTES.touching(Touches::Errno);
pub(super) const SCANS: Behaviour = COMPUTES.touching(Touches::ReadsArguments);
pub(super) const FILLS: Behaviour = COMPUTES.touching(Touches::WritesArguments);
pub(super) const COPIES: Behaviour = COMPUTES.touching(Touches::Arguments);
pub(super) const READS: Behaviour = COMPUTES.touching(Touches::Reads);
pub(super) const PARSES: Behaviour = COMPUTES.touching(Touches::ReadsAndAnswers);
/// A fortified function ends the program if its buffer is too small.
pub(super) const CHECKED: Behaviour =
    QUIET.and(Promises::NO_CALLBACK).and(Promises::NO_SYNC).touching(Touches::Arguments);
pub(super) const ALLOCATES: Behaviour = QUIET.returning().defined().touching(Touches::Heap);
pub(super) const RESIZES: Behaviour = NO_UNWIND.returning().defined().touching(Touches::HeapAndArguments);
pub(super) const FREES: Behaviour = RESIZES.touching(Touches::HeapAndArgumentsWithoutErrno);
