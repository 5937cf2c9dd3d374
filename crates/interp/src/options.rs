//! What a caller can choose about a run.

use crate::Promise;

/// Limits and choices for one run. Start from `Options::default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The run stops after this many steps. A step is an instruction, or 16 bytes of bulk memory work.
    pub max_steps: u64,
    /// The run stops when the program's globals, heap and stack would exceed this many bytes.
    pub max_memory: u64,
    /// List each place that breaks a promise once and go on, instead of stopping at the first.
    pub keep_going: bool,
    /// Whether promises that only make poison count as breaches.
    pub strictness: Strictness,
    /// The bits that `freeze` picks.
    pub freeze: Freeze,
    /// Decides the order in which threads take turns. Runs with one seed are the same.
    pub schedule: u64,
    /// Hold `dereferenceable` and `dereferenceable_or_null` to what LLVM's optimizer assumes: the memory behind a
    /// parameter is not freed while the function runs, nor that behind a result while the caller does.
    ///
    /// The Language Reference asks for less, and front ends keep only that: C++ has `delete this`. Use this to
    /// check that a pass adds no such attribute, by comparing the runs before and after it.
    pub lasting_dereferenceable: bool,
    /// `argv`, with the program's name first.
    pub arguments: Vec<Vec<u8>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_steps: 10_000_000_000,
            max_memory: 256 << 20,
            keep_going: false,
            strictness: Strictness::default(),
            freeze: Freeze::default(),
            schedule: 0,
            lasting_dereferenceable: false,
            arguments: vec![b"program".to_vec()],
        }
    }
}

/// What counts as a breach. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Strictness {
    /// Undefined behaviour, except for what an optimizer brings about when it runs code ahead of its guard.
    /// A read, or a look at an address, that the attributes of a running call forbid gives poison. So does a
    /// read that races with an earlier write, or that has the wrong type tag. Only two writes make a data race.
    Speculative,
    /// Undefined behaviour, as the Language Reference has it. Poison is harmless until it is used.
    #[default]
    Undefined,
    /// Also an attribute or metadata node, such as `nonnull`, at the moment that it makes poison. And the
    /// type tag of a struct's `char` field, which C programs break in good faith.
    Attributes,
    /// Also an instruction flag, such as `nsw`, at the moment that it makes poison.
    Flags,
}

impl Strictness {
    /// Whether `promise` is a breach at the moment that it makes undef or poison.
    pub(crate) fn reports(self, promise: Promise) -> bool {
        use Promise::*;
        match promise {
            NonNull | Align | Range | NoFpClass | WriteOnly | Memory | Initializes => {
                self >= Self::Attributes
            }
            Nsw | Nuw | Nusw | InBounds | Exact | Disjoint | NonNegative | SameSign | NoNan | NoInfinity => {
                self >= Self::Flags
            }
            _ => false,
        }
    }
}

/// The bits that `freeze` gives to undef and poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Freeze {
    /// All zero.
    Zeros,
    /// All one.
    Ones,
    /// Random bits, new for each `freeze` that runs, and the same on each run with this seed.
    Seeded(u64),
}

impl Default for Freeze {
    fn default() -> Self {
        Self::Seeded(0)
    }
}
