//! Integers of any width that wrap around, as those of the IR do.

mod arith;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

/// An integer of a fixed width, from 1 to 2^23 bits, with no sign of its own.
///
/// The operands of an operation must have the same width. A value that lies between `i64::MIN`
/// and `i64::MAX` when read as signed takes no heap memory, whatever its width.
///
/// ```
/// use llume_ir::ApInt;
///
/// let big = ApInt::from_u64(8, 200);
/// assert_eq!(big.to_string(), "-56");
/// assert_eq!(big.add(&big).to_u64(), Some(144));
/// assert!(big.uadd_overflows(&big));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ApInt(Repr);

/// The value read as signed. It is `Small` whenever it fits, so equal values compare equal.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small { width: u32, value: i64 },
    Big { width: u32, value: Box<BigInt> },
}

impl ApInt {
    /// The low `width` bits of `value`, extended with its sign if `width` is over 64.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        debug_assert!(width > 0, "an integer has at least one bit");
        let spare = 64u32.saturating_sub(width);
        Self(Repr::Small { width, value: (value << spare) >> spare })
    }

    /// The low `width` bits of `value`.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        if width <= 64 || value as i64 >= 0 {
            Self::from_i64(width, value as i64)
        } else {
            Self::wrap(width, value.into())
        }
    }

    /// The low `width` bits of `value`.
    pub fn from_u128(width: u32, value: u128) -> Self {
        if width <= 64 || value >> 64 == 0 {
            Self::from_u64(width, value as u64)
        } else {
            Self::wrap(width, value.into())
        }
    }

    /// The low `width` bits of `value`, extended with its sign if `width` is over 128.
    pub fn from_i128(width: u32, value: i128) -> Self {
        if width <= 64 || i64::try_from(value).is_ok() {
            Self::from_i64(width, value as i64)
        } else {
            Self::wrap(width, value.into())
        }
    }

    /// The low `width` bits of the unsigned number in `bytes`, least significant first.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if bytes.len() > 16 {
            return Self::wrap(width, BigInt::from_bytes_le(Sign::Plus, bytes));
        }
        let mut padded = [0; 16];
        padded[..bytes.len()].copy_from_slice(bytes);
        Self::from_u128(width, u128::from_le_bytes(padded))
    }

    /// The low `width` bits of a decimal number, which may start with `-`.
    pub fn parse_decimal(width: u32, text: &str) -> Option<Self> {
        match text.strip_prefix('-') {
            Some(digits) => Self::parse_digits(width, digits, 10).map(|value| value.neg()),
            None => Self::parse_digits(width, text, 10),
        }
    }

    /// The low `width` bits of a hexadecimal number with no sign or prefix.
    pub fn parse_hex(width: u32, digits: &str) -> Option<Self> {
        Self::parse_digits(width, digits, 16)
    }

    fn parse_digits(width: u32, digits: &str, radix: u32) -> Option<Self> {
        if !digits.bytes().all(|digit| char::from(digit).is_digit(radix)) {
            return None;
        }
        match u64::from_str_radix(digits, radix) {
            Ok(value) => Some(Self::from_u64(width, value)),
            Err(_) => Some(Self::wrap(width, BigInt::parse_bytes(digits.as_bytes(), radix)?)),
        }
    }

    /// No bit set.
    #[inline]
    pub fn zero(width: u32) -> Self {
        Self::from_i64(width, 0)
    }

    /// The lowest bit set.
    #[inline]
    pub fn one(width: u32) -> Self {
        Self::from_i64(width, 1)
    }

    /// Every bit set: -1, and the largest unsigned value.
    #[inline]
    pub fn all_ones(width: u32) -> Self {
        Self::from_i64(width, -1)
    }

    /// The highest bit set.
    pub fn signed_min(width: u32) -> Self {
        Self::all_ones(width).shl(width - 1)
    }

    /// All but the highest bit set.
    pub fn signed_max(width: u32) -> Self {
        Self::signed_min(width).not()
    }

    /// `value` modulo 2^`width`.
    fn wrap(width: u32, mut value: BigInt) -> Self {
        if value.bits() >= u64::from(width) {
            let modulus = BigInt::from(1) << width;
            value &= &modulus - 1;
            if value.bit(u64::from(width - 1)) {
                value -= modulus;
            }
        }
        Self(match i64::try_from(&value) {
            Ok(value) => Repr::Small { width, value },
            Err(_) => Repr::Big { width, value: Box::new(value) },
        })
    }

    fn signed(&self) -> BigInt {
        match &self.0 {
            Repr::Small { value, .. } => BigInt::from(*value),
            Repr::Big { value, .. } => (**value).clone(),
        }
    }

    fn unsigned(&self) -> BigInt {
        if self.is_negative() { self.signed() + (BigInt::from(1) << self.width()) } else { self.signed() }
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        let (Repr::Small { width, .. } | Repr::Big { width, .. }) = self.0;
        width
    }

    /// The value read as signed, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small { value, .. } => Some(value),
            Repr::Big { .. } => None,
        }
    }

    /// The value read as unsigned, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match self.0 {
            Repr::Small { width: width @ ..=64, value } => Some(value as u64 & (u64::MAX >> (64 - width))),
            Repr::Small { value, .. } => value.try_into().ok(),
            Repr::Big { ref value, .. } => (&**value).try_into().ok(),
        }
    }

    /// The value read as signed, if it fits.
    #[inline]
    pub fn to_i128(&self) -> Option<i128> {
        match &self.0 {
            Repr::Small { value, .. } => Some((*value).into()),
            Repr::Big { value, .. } => (&**value).try_into().ok(),
        }
    }

    /// The value read as unsigned, if it fits.
    #[inline]
    pub fn to_u128(&self) -> Option<u128> {
        match &self.0 {
            _ if self.width() <= 128 => Some(self.to_i128()? as u128 & (u128::MAX >> (128 - self.width()))),
            Repr::Small { value, .. } => (*value).try_into().ok(),
            Repr::Big { value, .. } => (&**value).try_into().ok(),
        }
    }

    /// The bits, least significant byte first, padded with zeros to a whole byte.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        let mut bytes = match self.to_u128() {
            Some(value) => value.to_le_bytes().to_vec(),
            None => self.unsigned().magnitude().to_bytes_le(),
        };
        bytes.resize(self.width().div_ceil(8) as usize, 0);
        bytes
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_i64() == Some(0)
    }

    /// Whether the lowest bit alone is set.
    #[inline]
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set.
    #[inline]
    pub fn is_all_ones(&self) -> bool {
        self.to_i64() == Some(-1)
    }

    /// Whether the highest bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small { value, .. } => *value < 0,
            Repr::Big { value, .. } => value.sign() == Sign::Minus,
        }
    }

    /// Whether the highest bit alone is set.
    pub fn is_signed_min(&self) -> bool {
        self.trailing_zeros() == self.width() - 1
    }

    /// Whether exactly one bit is set.
    pub fn is_power_of_two(&self) -> bool {
        self.count_ones() == 1
    }

    /// Whether bit `index` is set; past the width, whether the highest is.
    pub fn bit(&self, index: u32) -> bool {
        match &self.0 {
            Repr::Small { value, .. } => (value >> index.min(63)) & 1 == 1,
            Repr::Big { value, .. } => value.bit(index.into()),
        }
    }

    /// The number of clear bits above the highest set one.
    pub fn leading_zeros(&self) -> u32 {
        match &self.0 {
            _ if self.is_negative() => 0,
            Repr::Small { width, value } => width - (64 - value.leading_zeros()),
            Repr::Big { width, value } => width - value.bits() as u32,
        }
    }

    /// The number of clear bits below the lowest set one; the width, for zero.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.0 {
            Repr::Small { width, value: 0 } => *width,
            Repr::Small { value, .. } => value.trailing_zeros(),
            Repr::Big { width, value } => value.trailing_zeros().map_or(*width, |count| count as u32),
        }
    }

    /// The number of set bits.
    pub fn count_ones(&self) -> u32 {
        match &self.0 {
            _ if self.is_negative() => self.width() - self.not().count_ones(),
            Repr::Small { value, .. } => value.count_ones(),
            Repr::Big { value, .. } => BigUint::count_ones(value.magnitude()) as u32,
        }
    }

    /// The fewest bits that hold the value read as unsigned.
    pub fn unsigned_bits(&self) -> u32 {
        self.width() - self.leading_zeros()
    }

    /// The fewest bits that hold the value read as signed.
    pub fn signed_bits(&self) -> u32 {
        1 + if self.is_negative() { self.not().unsigned_bits() } else { self.unsigned_bits() }
    }

    /// Compares the values read as signed.
    #[inline]
    pub fn scmp(&self, other: &Self) -> Ordering {
        match (self.to_i64(), other.to_i64()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.signed().cmp(&other.signed()),
        }
    }

    /// Compares the values read as unsigned.
    #[inline]
    pub fn ucmp(&self, other: &Self) -> Ordering {
        self.is_negative().cmp(&other.is_negative()).then_with(|| self.scmp(other))
    }

    /// The low `width` bits.
    pub fn trunc(&self, width: u32) -> Self {
        self.sext(width)
    }

    /// The value read as signed, in `width` bits. A smaller width truncates.
    pub fn sext(&self, width: u32) -> Self {
        match self.to_i64() {
            Some(value) => Self::from_i64(width, value),
            None => Self::wrap(width, self.signed()),
        }
    }

    /// The value read as unsigned, in `width` bits. A smaller width truncates.
    pub fn zext(&self, width: u32) -> Self {
        match self.to_u64() {
            Some(value) => Self::from_u64(width, value),
            None if width <= self.width() => self.trunc(width),
            None => Self::wrap(width, self.unsigned()),
        }
    }
}

/// Signed decimal, as the IR writes integers.
impl fmt::Display for ApInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small { value, .. } => value.fmt(f),
            Repr::Big { value, .. } => value.fmt(f),
        }
    }
}

impl fmt::Debug for ApInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "i{} {self}", self.width())
    }
}
