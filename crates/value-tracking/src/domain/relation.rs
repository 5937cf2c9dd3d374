//! The ways in which two integers can compare.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, Not};

use llume_ir::{ApInt, BaseOffset, IntPredicate};

/// A set of the five outcomes of comparing two integers: equal, or less or greater when read as
/// unsigned together with less or greater when read as signed.
///
/// Each `icmp` predicate is such a set, so implication between predicates is inclusion.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Relation(u8);

impl Relation {
    /// No outcome.
    pub const NEVER: Self = Self(0);
    /// Every outcome.
    pub const ANY: Self = Self(0b11111);
    /// Equal.
    pub const EQ: Self = Self(0b00001);
    /// Less, unsigned.
    pub const ULT: Self = Self(0b00110);
    /// Greater, unsigned.
    pub const UGT: Self = Self(0b11000);
    /// Less, signed.
    pub const SLT: Self = Self(0b01010);
    /// Greater, signed.
    pub const SGT: Self = Self(0b10100);
    /// The signs agree, and so do the two orders.
    pub(crate) const SAME_SIGN: Self = Self(0b10011);

    /// The outcome for two constants.
    pub fn of_ints(a: &ApInt, b: &ApInt) -> Self {
        let unsigned = if a.ucmp(b).is_lt() { Self::ULT } else { Self::UGT };
        let signed = if a.scmp(b).is_lt() { Self::SLT } else { Self::SGT };
        if a == b { Self::EQ } else { unsigned & signed }
    }

    /// The outcomes for two pointers, which are known only if they have one base.
    pub fn of_addresses(a: BaseOffset, b: BaseOffset) -> Self {
        match a.offset.cmp(&b.offset) {
            _ if a.base != b.base => Self::ANY,
            Ordering::Equal => Self::EQ,
            // No object wraps around the end of the address space.
            _ if !(a.inbounds && b.inbounds) => !Self::EQ,
            Ordering::Less => Self::ULT,
            Ordering::Greater => Self::UGT,
        }
    }

    /// Whether every outcome of this set is one of `other`.
    pub fn implies(self, other: Self) -> bool {
        self & other == self
    }

    /// The result of testing for `predicate`, if all outcomes of this set give the same.
    pub fn decides(self, predicate: Self) -> Option<bool> {
        if self.implies(predicate) { Some(true) } else { self.implies(!predicate).then_some(false) }
    }

    /// The outcomes with the operands exchanged.
    pub(crate) fn swapped(self) -> Self {
        Self(self.0 & 1 | (self.0 >> 1).reverse_bits() >> 3)
    }
}

impl From<IntPredicate> for Relation {
    fn from(predicate: IntPredicate) -> Self {
        match predicate {
            IntPredicate::Eq => Self::EQ,
            IntPredicate::Ne => !Self::EQ,
            IntPredicate::Ugt => Self::UGT,
            IntPredicate::Uge => !Self::ULT,
            IntPredicate::Ult => Self::ULT,
            IntPredicate::Ule => !Self::UGT,
            IntPredicate::Sgt => Self::SGT,
            IntPredicate::Sge => !Self::SLT,
            IntPredicate::Slt => Self::SLT,
            IntPredicate::Sle => !Self::SGT,
        }
    }
}

impl BitAnd for Relation {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Relation {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Relation {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0 ^ Self::ANY.0)
    }
}
