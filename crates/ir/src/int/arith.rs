//! Arithmetic on [`ApInt`].

use num_bigint::BigInt;

use super::ApInt;

impl ApInt {
    /// Applies an operation on signed values. `small` must be exact in 128 bits.
    #[inline]
    fn combine(
        &self,
        other: &Self,
        small: impl FnOnce(i128, i128) -> i128,
        big: impl FnOnce(BigInt, BigInt) -> BigInt,
    ) -> Self {
        debug_assert_eq!(self.width(), other.width());
        match (self.to_i64(), other.to_i64()) {
            (Some(a), Some(b)) => Self::from_i128(self.width(), small(a.into(), b.into())),
            _ => Self::wrap(self.width(), big(self.signed(), other.signed())),
        }
    }

    /// The wrapping sum.
    #[inline]
    pub fn add(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a + b, |a, b| a + b)
    }

    /// The wrapping difference.
    #[inline]
    pub fn sub(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a - b, |a, b| a - b)
    }

    /// The wrapping product.
    #[inline]
    pub fn mul(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a * b, |a, b| a * b)
    }

    /// The bits set in both.
    #[inline]
    pub fn and(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & b, |a, b| a & b)
    }

    /// The bits set in either.
    #[inline]
    pub fn or(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a | b, |a, b| a | b)
    }

    /// The bits set in exactly one.
    #[inline]
    pub fn xor(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a ^ b, |a, b| a ^ b)
    }

    /// Every bit flipped.
    #[inline]
    pub fn not(&self) -> Self {
        self.xor(&Self::all_ones(self.width()))
    }

    /// The wrapping negation.
    pub fn neg(&self) -> Self {
        Self::zero(self.width()).sub(self)
    }

    /// The magnitude; the signed minimum stays as it is.
    pub fn abs(&self) -> Self {
        if self.is_negative() { self.neg() } else { self.clone() }
    }

    /// The unsigned quotient, unless `other` is zero.
    pub fn udiv(&self, other: &Self) -> Option<Self> {
        (!other.is_zero()).then(|| match (self.to_u64(), other.to_u64()) {
            (Some(a), Some(b)) => Self::from_u64(self.width(), a / b),
            _ => Self::wrap(self.width(), self.unsigned() / other.unsigned()),
        })
    }

    /// The unsigned remainder, unless `other` is zero.
    pub fn urem(&self, other: &Self) -> Option<Self> {
        Some(self.sub(&self.udiv(other)?.mul(other)))
    }

    /// The signed quotient rounded towards zero, unless `other` is zero or the quotient overflows.
    pub fn sdiv(&self, other: &Self) -> Option<Self> {
        let undefined = other.is_zero() || (other.is_all_ones() && self.is_signed_min());
        (!undefined).then(|| self.combine(other, |a, b| a / b, |a, b| a / b))
    }

    /// The signed remainder, where [`sdiv`](Self::sdiv) has a quotient.
    pub fn srem(&self, other: &Self) -> Option<Self> {
        Some(self.sub(&self.sdiv(other)?.mul(other)))
    }

    /// Shifts left. A count of the width or more gives zero.
    pub fn shl(&self, count: u32) -> Self {
        match self.to_i64() {
            _ if count >= self.width() => Self::zero(self.width()),
            Some(value) if count < 64 => Self::from_i128(self.width(), i128::from(value) << count),
            _ => Self::wrap(self.width(), self.signed() << count),
        }
    }

    /// Shifts right, filling with zeros. A count of the width or more gives zero.
    pub fn lshr(&self, count: u32) -> Self {
        match self.to_u64() {
            Some(value) => Self::from_u64(self.width(), value.checked_shr(count).unwrap_or(0)),
            None => Self::wrap(self.width(), self.unsigned() >> count),
        }
    }

    /// Shifts right, filling with the sign.
    pub fn ashr(&self, count: u32) -> Self {
        match self.to_i64() {
            Some(value) => Self::from_i64(self.width(), value >> count.min(63)),
            None => Self::wrap(self.width(), self.signed() >> count),
        }
    }

    /// Whether the sum overflows as unsigned.
    pub fn uadd_overflows(&self, other: &Self) -> bool {
        self.add(other).ucmp(self).is_lt()
    }

    /// Whether the sum overflows as signed.
    pub fn sadd_overflows(&self, other: &Self) -> bool {
        self.is_negative() == other.is_negative() && self.add(other).is_negative() != self.is_negative()
    }

    /// Whether the difference overflows as unsigned.
    pub fn usub_overflows(&self, other: &Self) -> bool {
        self.ucmp(other).is_lt()
    }

    /// Whether the difference overflows as signed.
    pub fn ssub_overflows(&self, other: &Self) -> bool {
        self.is_negative() != other.is_negative() && self.sub(other).is_negative() != self.is_negative()
    }

    /// Whether the product overflows as unsigned.
    pub fn umul_overflows(&self, other: &Self) -> bool {
        let double = 2 * self.width();
        self.zext(double).mul(&other.zext(double)).unsigned_bits() > self.width()
    }

    /// Whether the product overflows as signed.
    pub fn smul_overflows(&self, other: &Self) -> bool {
        let double = 2 * self.width();
        self.sext(double).mul(&other.sext(double)).signed_bits() > self.width()
    }

    /// Whether shifting left by `count` loses a set bit.
    pub fn ushl_overflows(&self, count: u32) -> bool {
        !self.is_zero() && count > self.leading_zeros()
    }

    /// Whether shifting left by `count` loses a bit that differs from the result's sign.
    pub fn sshl_overflows(&self, count: u32) -> bool {
        !self.is_zero() && count > self.width() - self.signed_bits()
    }

    /// The bytes in reverse order. The width must be a multiple of 8.
    pub fn swap_bytes(&self) -> Self {
        debug_assert!(self.width().is_multiple_of(8));
        let mut bytes = self.to_le_bytes();
        bytes.reverse();
        Self::from_le_bytes(self.width(), &bytes)
    }

    /// The bits in reverse order.
    pub fn reverse_bits(&self) -> Self {
        let bytes: Vec<u8> = self.to_le_bytes().iter().rev().map(|byte| byte.reverse_bits()).collect();
        let padded = self.width().next_multiple_of(8);
        Self::from_le_bytes(padded, &bytes).lshr(padded - self.width()).trunc(self.width())
    }
}
