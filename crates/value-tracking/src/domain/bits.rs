//! Bits that are known to be clear or set.

use std::fmt;

use super::{bit_length, mask, sign_bit, signed};

/// The integers that have some given bits clear and others set.
///
/// A bit that is known both ways leaves no member.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct KnownBits {
    width: u32,
    zeros: u128,
    ones: u128,
}

impl KnownBits {
    /// The integers in which all of `zeros` are clear and all of `ones` are set.
    #[inline]
    pub(crate) fn new(width: u32, zeros: u128, ones: u128) -> Self {
        Self { width, zeros: zeros & mask(width), ones: ones & mask(width) }
    }

    /// Every integer of `width` bits.
    pub(crate) fn unknown(width: u32) -> Self {
        Self { width, zeros: 0, ones: 0 }
    }

    /// The low `width` bits of `value` alone.
    pub(crate) fn constant(width: u32, value: u128) -> Self {
        Self::new(width, !value, value)
    }

    /// The bits that all integers from `low` to `high`, unsigned, share.
    pub fn between(width: u32, low: u128, high: u128) -> Self {
        let shared = !mask(bit_length(low ^ high));
        Self::new(width, !low & shared, low & shared)
    }

    /// The number of bits, known or not.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The bits known to be clear.
    pub fn zeros(&self) -> u128 {
        self.zeros
    }

    /// The bits known to be set, which is also the smallest member read as unsigned.
    pub fn ones(&self) -> u128 {
        self.ones
    }

    /// The bits that may be set, which is also the largest member read as unsigned.
    pub fn possible(&self) -> u128 {
        !self.zeros & mask(self.width)
    }

    /// Whether there is no member.
    pub(crate) fn is_empty(&self) -> bool {
        self.zeros & self.ones != 0
    }

    /// Whether `value` is a member.
    pub fn contains(&self, value: u128) -> bool {
        value & self.zeros == 0 && !value & self.ones == 0
    }

    /// How many of the lowest bits are known to be clear.
    pub fn trailing_zeros(&self) -> u32 {
        self.zeros.trailing_ones()
    }

    /// The smallest and the largest member read as signed.
    pub(crate) fn signed_bounds(&self) -> (i128, i128) {
        let open_sign = sign_bit(self.width) & !(self.zeros | self.ones);
        (signed(self.width, self.ones | open_sign), signed(self.width, self.possible() & !open_sign))
    }

    /// What holds of the members of both.
    pub(crate) fn union(&self, other: &Self) -> Self {
        Self { width: self.width, zeros: self.zeros & other.zeros, ones: self.ones & other.ones }
    }

    /// The members that both have.
    pub(crate) fn intersect(&self, other: &Self) -> Self {
        Self { width: self.width, zeros: self.zeros | other.zeros, ones: self.ones | other.ones }
    }

    /// Forgets all but the lowest `count` bits.
    pub(crate) fn keep_low(&self, count: u32) -> Self {
        self.map(self.width, |bits| bits & mask(count))
    }

    /// Moves both masks in the same way.
    pub(crate) fn map(&self, width: u32, shuffle: impl Fn(u128) -> u128) -> Self {
        Self::new(width, shuffle(self.zeros), shuffle(self.ones))
    }

    pub(crate) fn not(&self) -> Self {
        Self { width: self.width, zeros: self.ones, ones: self.zeros }
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        Self { width: self.width, zeros: self.zeros | other.zeros, ones: self.ones & other.ones }
    }

    pub(crate) fn or(&self, other: &Self) -> Self {
        Self { width: self.width, zeros: self.zeros & other.zeros, ones: self.ones | other.ones }
    }

    pub(crate) fn xor(&self, other: &Self) -> Self {
        self.and(&other.not()).or(&self.not().and(other))
    }

    pub(crate) fn add(&self, other: &Self) -> Self {
        self.add_with_carry(other, 0)
    }

    pub(crate) fn sub(&self, other: &Self) -> Self {
        self.add_with_carry(&other.not(), 1)
    }

    /// Carries only grow with the operands, so one that is the same in the smallest and in the
    /// largest sum is the same in all.
    fn add_with_carry(&self, other: &Self, carry: u128) -> Self {
        let least = self.ones.wrapping_add(other.ones).wrapping_add(carry);
        let most = self.possible().wrapping_add(other.possible()).wrapping_add(carry);
        let open = (self.possible() ^ self.ones) | (other.possible() ^ other.ones) | (least ^ most);
        Self::new(self.width, !least & !open, least & !open)
    }

    /// The low bits of a product depend on as many low bits of each factor, counted from its
    /// lowest bit that may be set.
    pub(crate) fn mul(&self, other: &Self) -> Self {
        let known = |bits: &Self| (bits.zeros | bits.ones).trailing_ones();
        let count = (known(self) + other.trailing_zeros()).min(known(other) + self.trailing_zeros());
        Self::constant(self.width, self.ones.wrapping_mul(other.ones)).keep_low(count)
    }

    /// A remainder differs from the dividend by a multiple of the divisor.
    pub(crate) fn rem(&self, divisor: &Self) -> Self {
        self.keep_low(divisor.trailing_zeros())
    }

    pub(crate) fn shl(&self, count: u32) -> Self {
        Self::new(self.width, self.zeros << count | mask(count), self.ones << count)
    }

    pub(crate) fn lshr(&self, count: u32) -> Self {
        Self::new(self.width, !(self.possible() >> count), self.ones >> count)
    }

    pub(crate) fn ashr(&self, count: u32) -> Self {
        self.map(self.width, |bits| (signed(self.width, bits) >> count) as u128)
    }

    /// Extends with zeros, or truncates.
    pub(crate) fn zext(&self, width: u32) -> Self {
        Self::new(width, !self.possible(), self.ones)
    }

    /// Extends with the sign, or truncates.
    pub(crate) fn sext(&self, width: u32) -> Self {
        self.map(width, |bits| signed(self.width, bits) as u128)
    }
}

/// One character a bit, the highest first: `0`, `1` or `?`.
impl fmt::Display for KnownBits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.width).rev().try_for_each(|bit| {
            f.write_str(match (self.zeros >> bit & 1, self.ones >> bit & 1) {
                (0, 0) => "?",
                (0, _) => "1",
                _ => "0",
            })
        })
    }
}
