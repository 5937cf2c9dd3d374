//! The rules that a run can break.

use std::fmt;

macro_rules! promises {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A rule of the Language Reference, or a promise that an attribute, flag or metadata node makes.
        ///
        /// An attribute and its matching metadata (`nonnull` and `!nonnull`) are one promise.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Promise {
            $($(#[$doc])* $variant,)*
        }

        impl Promise {
            /// The name in reports: the IR's own spelling, where it has one.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

promises! {
    /// A branch condition, address, divisor, callee or library input is neither undef nor poison.
    DefinedValue = "defined-value",
    /// Memory is written before it is read. A breach only makes undef.
    InitializedMemory = "initialized-memory",
    /// An access goes through a pointer that is based on an object.
    Provenance = "provenance",
    /// An access stays inside its object.
    Bounds = "bounds",
    /// An object is used only while it lives.
    Lifetime = "lifetime",
    /// An access is as aligned as its instruction says.
    Alignment = "alignment",
    /// Constants and code are not written.
    ConstantMemory = "constant-memory",
    /// Only the start of a live heap allocation is freed, and by its own family of allocators.
    Deallocation = "deallocation",
    /// The two sides of `memcpy` are the same bytes or do not overlap.
    Overlap = "overlap",
    /// A division has no zero divisor and does not overflow.
    Division = "division",
    /// An operand is one that the operation has a result for. A breach only makes poison.
    OperandRange = "operand-range",
    /// `unreachable` is not reached.
    Unreachable = "unreachable",
    /// A call or indirect branch goes to a target that fits it.
    Target = "target",
    /// `longjmp` goes to a frame that still runs.
    LongJump = "longjmp",
    /// `llvm.assume` holds.
    Assume = "llvm.assume",
    /// `noundef`.
    NoUndef = "noundef",
    /// `nonnull`.
    NonNull = "nonnull",
    /// `align`.
    Align = "align",
    /// `dereferenceable`.
    Dereferenceable = "dereferenceable",
    /// `dereferenceable_or_null`.
    DereferenceableOrNull = "dereferenceable_or_null",
    /// `range`.
    Range = "range",
    /// `nofpclass`.
    NoFpClass = "nofpclass",
    /// `noalias`, on a parameter or a result.
    NoAlias = "noalias",
    /// `!alias.scope` with `!noalias`.
    AliasScope = "alias.scope",
    /// `captures(...)`.
    Captures = "captures",
    /// `readnone`.
    ReadNone = "readnone",
    /// `readonly`.
    ReadOnly = "readonly",
    /// `writeonly`.
    WriteOnly = "writeonly",
    /// `writable`.
    Writable = "writable",
    /// `initializes(...)`.
    Initializes = "initializes",
    /// `dead_on_return`.
    DeadOnReturn = "dead_on_return",
    /// `dead_on_unwind`.
    DeadOnUnwind = "dead_on_unwind",
    /// `returned`.
    Returned = "returned",
    /// `!invariant.load` and `llvm.invariant.start`.
    Invariant = "invariant",
    /// `memory(...)`.
    Memory = "memory",
    /// `nofree`, on a function or a parameter.
    NoFree = "nofree",
    /// `nosync`.
    NoSync = "nosync",
    /// `nounwind`.
    NoUnwind = "nounwind",
    /// `norecurse`.
    NoRecurse = "norecurse",
    /// `noreturn`.
    NoReturn = "noreturn",
    /// `willreturn`.
    WillReturn = "willreturn",
    /// A `tail` or `musttail` call leaves the stack objects of its caller alone.
    Tail = "tail",
    /// `!callees`.
    Callees = "callees",
    /// The flag `nsw`.
    Nsw = "nsw",
    /// The flag `nuw`.
    Nuw = "nuw",
    /// The flag `nusw`.
    Nusw = "nusw",
    /// The flag `inbounds`.
    InBounds = "inbounds",
    /// The flag `exact`.
    Exact = "exact",
    /// The flag `disjoint`.
    Disjoint = "disjoint",
    /// The flag `nneg`.
    NonNegative = "nneg",
    /// The flag `samesign`.
    SameSign = "samesign",
    /// The flag `nnan`.
    NoNan = "nnan",
    /// The flag `ninf`.
    NoInfinity = "ninf",
    /// Of two accesses to one byte by different threads, one happens before the other, unless both only read or
    /// both are atomic. Freeing counts as writing.
    DataRace = "data-race",
    /// Only the thread that holds a lock releases it, and only a joinable thread is joined.
    Threads = "pthread",
    /// `!tbaa`.
    TypeTag = "tbaa",
}

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
