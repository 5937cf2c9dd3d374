//! Operations on scalars. They are written from the Language Reference alone, and share nothing with the
//! constant folder whose results they judge.

pub(crate) mod cast;
pub(crate) mod float;
pub(crate) mod integer;
pub(crate) mod math;
pub(crate) mod undef;

use crate::Promise;
use crate::word::Word;

bitflags::bitflags! {
    /// The flags of an instruction that can make poison.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u16 {
        const NSW = 1;
        const NUW = 1 << 1;
        const EXACT = 1 << 2;
        const DISJOINT = 1 << 3;
        const NNEG = 1 << 4;
        const SAMESIGN = 1 << 5;
        const NUSW = 1 << 6;
        const INBOUNDS = 1 << 7;
        const NNAN = 1 << 8;
        const NINF = 1 << 9;
        /// The second operand of `llvm.abs`, `llvm.ctlz` or `llvm.cttz` is true.
        const POISON_AT_EDGE = 1 << 10;
    }
}

impl Flags {
    /// `promise`, if `flag` is set and its condition is `broken`.
    #[inline(always)]
    fn check(self, flag: Self, promise: Promise, broken: impl FnOnce() -> bool) -> Option<Promise> {
        (self.contains(flag) && broken()).then_some(promise)
    }
}

/// A result, and the promise that this very operation broke, if that makes it poison.
pub(crate) type Computed<T = Word> = (T, Option<Promise>);
