//! What to deduce.

use llume_ir::{Action, Context};
use llume_memory_builtins::Builtins;

/// Declares [`Kind`], and the action of deducing each.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal,)*) => {
        /// A kind of fact.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// The attribute's name in LLVM IR.
            pub const fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }

        /// What deduction can do, in the order of [`Kind::ALL`].
        pub(crate) static ACTIONS: [&Action; Kind::ALL.len()] = [$(
            &Action {
                pass: "attributor",
                name: concat!("deduce-", $name),
                text: concat!("deduce `", $name, "`"),
            },
        )*];
    };
}

kinds! {
    /// `nounwind`
    NoUnwind = "nounwind",
    /// `noreturn`
    NoReturn = "noreturn",
    /// `norecurse`
    NoRecurse = "norecurse",
    /// `nosync`
    NoSync = "nosync",
    /// `nofree`, on functions and parameters
    NoFree = "nofree",
    /// `willreturn`, and with it `mustprogress`
    WillReturn = "willreturn",
    /// `memory(...)`
    Memory = "memory",
    /// `captures(...)`
    Captures = "captures",
    /// `readonly`, which with `writeonly` makes `readnone`
    ReadOnly = "readonly",
    /// `writeonly`
    WriteOnly = "writeonly",
    /// `returned`
    Returned = "returned",
    /// `noalias`, on results and parameters
    NoAlias = "noalias",
    /// `nonnull`
    NonNull = "nonnull",
    /// `noundef`
    NoUndef = "noundef",
    /// `align`
    Align = "align",
    /// `dereferenceable` and `dereferenceable_or_null`
    Dereferenceable = "dereferenceable",
    /// `range`
    Range = "range",
}

impl Kind {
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
