//! Arithmetic on ranges that are not empty.

use llume_ir::Flags;

use super::{Range, mask, sign_bit};

/// The ways of wrapping around that would make a result poison.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub(crate) struct NoWrap {
    /// `nuw`.
    pub(crate) unsigned: bool,
    /// `nsw`.
    pub(crate) signed: bool,
}

impl From<Flags> for NoWrap {
    fn from(flags: Flags) -> Self {
        Self { unsigned: flags.contains(Flags::NUW), signed: flags.contains(Flags::NSW) }
    }
}

/// The least and the greatest of `op` on the bounds, which for a monotonic `op` bound all results.
fn corners(a: (i128, i128), b: (i128, i128), op: impl Fn(i128, i128) -> i128) -> (i128, i128) {
    let results = [op(a.0, b.0), op(a.0, b.1), op(a.1, b.0), op(a.1, b.1)];
    results.iter().fold((i128::MAX, i128::MIN), |(low, high), &result| (low.min(result), high.max(result)))
}

impl Range {
    pub(crate) fn neg(&self) -> Self {
        Self::spanning(self.width(), self.last().wrapping_neg(), self.span())
    }

    pub(crate) fn not(&self) -> Self {
        Self::spanning(self.width(), !self.last(), self.span())
    }

    pub(crate) fn add(&self, other: &Self, no_wrap: NoWrap) -> Self {
        let width = self.width();
        let first = self.first().wrapping_add(other.first());
        let mut sum = Self::spanning(width, first, self.span().saturating_add(other.span()));
        if no_wrap.signed {
            let (a, b) = (self.signed_bounds(), other.signed_bounds());
            sum = Self::signed(width, a.0.saturating_add(b.0), a.1.saturating_add(b.1)).intersect(&sum);
        }
        if no_wrap.unsigned {
            let (a, b) = (self.unsigned_bounds(), other.unsigned_bounds());
            sum = Self::unsigned(width, a.0.saturating_add(b.0), a.1.saturating_add(b.1)).intersect(&sum);
        }
        sum
    }

    pub(crate) fn sub(&self, other: &Self, no_wrap: NoWrap) -> Self {
        let width = self.width();
        let mut difference = self.add(&other.neg(), NoWrap::default());
        if no_wrap.signed {
            let (a, b) = (self.signed_bounds(), other.signed_bounds());
            difference =
                Self::signed(width, a.0.saturating_sub(b.1), a.1.saturating_sub(b.0)).intersect(&difference);
        }
        if no_wrap.unsigned {
            let (a, b) = (self.unsigned_bounds(), other.unsigned_bounds());
            difference = Self::unsigned(width, a.0.saturating_sub(b.1), a.1.saturating_sub(b.0))
                .intersect(&difference);
        }
        difference
    }

    pub(crate) fn mul(&self, other: &Self, no_wrap: NoWrap) -> Self {
        let width = self.width();
        let mut product = Self::full(width);
        let (a, b) = (self.unsigned_bounds(), other.unsigned_bounds());
        let high = a.1.saturating_mul(b.1);
        if no_wrap.unsigned || (high <= mask(width) && high != u128::MAX) {
            product = Self::unsigned(width, a.0.saturating_mul(b.0), high);
        }
        let (low, high) = corners(self.signed_bounds(), other.signed_bounds(), i128::saturating_mul);
        let max = mask(width - 1) as i128;
        if no_wrap.signed || (low >= !max && high <= max && low != i128::MIN && high != i128::MAX) {
            product = product.intersect(&Self::signed(width, low, high));
        }
        product
    }

    pub(crate) fn udiv(&self, other: &Self) -> Self {
        let (a, b) = (self.unsigned_bounds(), other.unsigned_bounds());
        Self::unsigned(self.width(), a.0 / b.1.max(1), a.1 / b.0.max(1))
    }

    pub(crate) fn urem(&self, other: &Self) -> Self {
        let (a, b) = (self.unsigned_bounds(), other.unsigned_bounds());
        if a.1 < b.0 { *self } else { Self::unsigned(self.width(), 0, a.1.min(b.1.saturating_sub(1))) }
    }

    pub(crate) fn sdiv(&self, other: &Self) -> Self {
        let (a, b) = (self.signed_bounds(), other.signed_bounds());
        let by = |divisors: (i128, i128)| {
            if divisors.0 > divisors.1 {
                return Self::empty(self.width());
            }
            let (low, high) = corners(a, divisors, i128::saturating_div);
            Self::signed(self.width(), low, high)
        };
        by((b.0, b.1.min(-1))).union(&by((b.0.max(1), b.1)))
    }

    pub(crate) fn srem(&self, other: &Self) -> Self {
        let (a, b) = (self.signed_bounds(), other.signed_bounds());
        let limit = b.0.unsigned_abs().max(b.1.unsigned_abs()).saturating_sub(1) as i128;
        Self::signed(self.width(), a.0.clamp(-limit, 0), a.1.clamp(0, limit))
    }

    pub(crate) fn lshr(&self, counts: (u32, u32)) -> Self {
        let (low, high) = self.unsigned_bounds();
        Self::unsigned(self.width(), low >> counts.1, high >> counts.0)
    }

    pub(crate) fn ashr(&self, counts: (u32, u32)) -> Self {
        let (low, high) = corners(self.signed_bounds(), (counts.0.into(), counts.1.into()), |a, n| a >> n);
        Self::signed(self.width(), low, high)
    }

    pub(crate) fn shl(&self, counts: (u32, u32), no_wrap: NoWrap) -> Self {
        let factors = Self::unsigned(self.width(), 1 << counts.0, 1 << counts.1);
        // As a signed factor the highest bit is negative, which is not what `nsw` means here.
        let signed = no_wrap.signed && counts.1 < self.width() - 1;
        self.mul(&factors, NoWrap { signed, ..no_wrap })
    }

    /// The magnitudes, read as unsigned.
    pub(crate) fn abs(&self) -> Self {
        let (low, high) = self.signed_bounds();
        let least = if low <= 0 && high >= 0 { 0 } else { low.unsigned_abs().min(high.unsigned_abs()) };
        let most = low.unsigned_abs().max(high.unsigned_abs()).min(sign_bit(self.width()));
        Self::unsigned(self.width(), least.max((!self.contains(0)).into()), most)
    }

    /// Extends with zeros, or truncates.
    pub(crate) fn zext(&self, width: u32) -> Self {
        if width <= self.width() {
            return Self::spanning(width, self.first(), self.span());
        }
        let (low, high) = self.unsigned_bounds();
        Self::unsigned(width, low, high)
    }

    /// Extends with the sign, or truncates.
    pub(crate) fn sext(&self, width: u32) -> Self {
        if width <= self.width() {
            return self.zext(width);
        }
        let (low, high) = self.signed_bounds();
        Self::signed(width, low, high)
    }
}
