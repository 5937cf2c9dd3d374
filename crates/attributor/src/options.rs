//! What to deduce.

use llume_ir::Context;
use llume_memory_builtins::Builtins;

/// A kind of fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// `nounwind`
    NoUnwind,
    /// `noreturn`
    NoReturn,
    /// `norecurse`
    NoRecurse,
    /// `nosync`
    NoSync,
    /// `nofree`, on functions and parameters
    NoFree,
    /// `willreturn`, and with it `mustprogress`
    WillReturn,
    /// `memory(...)`
    Memory,
    /// `captures(...)`
    Captures,
    /// `readonly`, which with `writeonly` makes `readnone`
    ReadOnly,
    /// `writeonly`
    WriteOnly,
    /// `returned`
    Returned,
    /// `noalias`, on results and parameters
    NoAlias,
    /// `nonnull`
    NonNull,
    /// `noundef`
    NoUndef,
    /// `align`
    Align,
    /// `dereferenceable` and `dereferenceable_or_null`
    Dereferenceable,
    /// `range`
    Range,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::NoUnwind,
        Self::NoReturn,
        Self::NoRecurse,
        Self::NoSync,
        Self::NoFree,
        Self::WillReturn,
        Self::Memory,
        Self::Captures,
        Self::ReadOnly,
        Self::WriteOnly,
        Self::Returned,
        Self::NoAlias,
        Self::NonNull,
        Self::NoUndef,
        Self::Align,
        Self::Dereferenceable,
        Self::Range,
    ];

    /// The attribute's name in LLVM IR.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NoUnwind => "nounwind",
            Self::NoReturn => "noreturn",
            Self::NoRecurse => "norecurse",
            Self::NoSync => "nosync",
            Self::NoFree => "nofree",
            Self::WillReturn => "willreturn",
            Self::Memory => "memory",
            Self::Captures => "captures",
            Self::ReadOnly => "readonly",
            Self::WriteOnly => "writeonly",
            Self::Returned => "returned",
            Self::NoAlias => "noalias",
            Self::NonNull => "nonnull",
            Self::NoUndef => "noundef",
            Self::Align => "align",
            Self::Dereferenceable => "dereferenceable",
            Self::Range => "range",
        }
    }

    /// The kind with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}

/// What a [`Deduction`](crate::Deduction) finds, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The kinds that are wanted: by default all. What they rest on is worked out but not reported,
    /// and the rest does not run.
    pub kinds: Vec<Kind>,
    /// How many branches deep the paths from a function's entry are followed. By default there is no limit.
    pub max_path_depth: Option<u32>,
    /// The largest allocation, in bytes, that the pass moves from the heap to the stack. By default 128.
    pub max_heap_to_stack_size: u64,
    /// Whether the pass solves even a large module whole again whenever its edits may lead further, within its budget.
    /// By default it mostly solves only the bodies that they concern. That is quicker, but does not follow values
    /// through a caller's memory.
    pub thorough: bool,
    /// Whether causes are kept for [`Deduction::explain`](crate::Deduction::explain). By default they are.
    /// The solver then has one thread.
    pub keep_causes: bool,
    /// The most ranges of bytes that the pass tells apart among the reads of an object, and among its writes. By
    /// default 128. Through one parameter or phi it tells a quarter as many apart.
    pub max_ranges: u8,
    /// A seed with which the solvers work in a random order. Every order gives a right result, though not
    /// always the same one where a budget is reached or `undef` is resolved.
    pub shuffle: Option<u64>,
    /// The module's allocators and library functions. By default they are those of [`Builtins::new`].
    pub builtins: Option<Builtins>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            kinds: Kind::ALL.to_vec(),
            max_path_depth: None,
            max_heap_to_stack_size: 128,
            thorough: false,
            keep_causes: true,
            max_ranges: 128,
            shuffle: None,
            builtins: None,
        }
    }
}

impl Options {
    pub(crate) fn builtins_for(&self, cx: &Context) -> Builtins {
        self.builtins.clone().unwrap_or_else(|| Builtins::new(cx))
    }

    pub(crate) fn wants(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub(crate) fn wants_any(&self, kinds: &[Kind]) -> bool {
        kinds.iter().any(|&kind| self.wants(kind))
    }
}
