//! Integer and floating-point literals.

use llume_ir::{ApInt, MAX_INT_WIDTH};
use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert};

use super::cursor::Cursor;
use super::fault::{Parsed, fail};

/// The longest decimal integer that is read, in digits. Conversion takes quadratic time; hex has no limit.
pub(super) const MAX_DIGITS: usize = 100_000;

/// A floating-point literal: the bits of a number in the format that its spelling names.
#[derive(Clone, Copy)]
pub(super) enum FloatLiteral {
    /// Decimal, or hex without a letter. It also stands for the narrower numbers that equal it.
    Double(u64),
    Half(u16),
    BFloat(u16),
    X87(u128),
    Quad(u128),
    DoubleDouble(u128),
}

impl Cursor<'_> {
    /// The integer at the cursor, modulo 2^64, if it is an ordinary decimal one, and whether it is negative.
    #[inline(always)]
    pub(super) fn short_integer(&mut self) -> Option<(u64, bool)> {
        let negative = self.peek() == b'-';
        let (size, end) = self.digits(self.pos + usize::from(negative))?;
        if matches!(self.byte(end), b'.' | b'x') {
            return None;
        }
        self.seek(end);
        Some((if negative { size.wrapping_neg() } else { size }, negative && size != 0))
    }

    /// Whether an integer literal is at the cursor.
    pub(super) fn at_integer(&self) -> bool {
        match self.rest() {
            [b'u' | b's', b'0', b'x', ..] => true,
            [b'-', digits @ ..] | digits => {
                let count = digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
                count > 0 && !matches!(digits.get(count), Some(b'.' | b'x'))
            }
        }
    }

    /// An integer of any size, as a signed number that is wide enough to hold it.
    pub(super) fn integer(&mut self) -> Parsed<ApInt> {
        if !self.at_integer() {
            return Err(self.expected("an integer"));
        }
        let start = self.pos;
        let hex = self.peek().is_ascii_alphabetic();
        let first = start + if hex { 3 } else { usize::from(self.peek() == b'-') };
        let radix = if hex { 16 } else { 10 };
        let count = self.text[first..].iter().take_while(|&&byte| char::from(byte).is_digit(radix)).count();
        if count > if hex { MAX_INT_WIDTH as usize / 4 } else { MAX_DIGITS } {
            fail!(start, "this integer has too many digits");
        }
        let width = count as u32 * 4 + 1;
        let text = String::from_utf8_lossy(&self.text[if hex { first } else { start }..first + count]);
        let value = if hex { ApInt::parse_hex(width, &text) } else { ApInt::parse_decimal(width, &text) };
        let mut value = value.ok_or_else(|| self.expected("an integer"))?;
        // The highest bit that is set is the sign.
        if self.peek() == b's' && !value.is_zero() {
            value = value.trunc(value.unsigned_bits());
        }
        self.seek(first + count);
        Ok(value)
    }

    pub(super) fn float(&mut self) -> Parsed<FloatLiteral> {
        let literal = if self.rest().starts_with(b"0x") { self.hex_float() } else { self.decimal_float() };
        let (literal, length) = literal.ok_or_else(|| self.expected("a floating-point number"))?;
        self.skip(length);
        Ok(literal)
    }

    fn decimal_float(&self) -> Option<(FloatLiteral, usize)> {
        let sign = |pos: usize| pos + usize::from(matches!(self.byte(pos), b'+' | b'-'));
        let digits =
            |pos: usize| pos + self.text[pos..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let point = digits(sign(self.pos));
        if point == sign(self.pos) || self.byte(point) != b'.' {
            return None;
        }
        let mut end = digits(point + 1);
        if matches!(self.byte(end), b'e' | b'E') && self.byte(sign(end + 1)).is_ascii_digit() {
            end = digits(sign(end + 1));
        }
        let value: f64 = str::from_utf8(&self.text[self.pos..end]).ok()?.parse().ok()?;
        Some((FloatLiteral::Double(value.to_bits()), end - self.pos))
    }

    fn hex_float(&self) -> Option<(FloatLiteral, usize)> {
        let word = str::from_utf8(self.word()).ok()?;
        let hex =
            |digits: &str| if digits.is_empty() { Some(0) } else { u64::from_str_radix(digits, 16).ok() };
        // The two halves of a wide number are written one after the other.
        let halves = |digits: &str, split: usize| {
            let (first, second) = digits.split_at(split.min(digits.len()));
            Some((u128::from(hex(first)?), u128::from(hex(second)?)))
        };
        let low_first = |digits: &str| {
            halves(digits, if digits.len() < 16 { 0 } else { 16 }).map(|(low, high)| high << 64 | low)
        };
        let literal = match word[2..].split_at_checked(1)? {
            ("H" | "R" | "K" | "L" | "M", "") => return None,
            ("H", digits) => FloatLiteral::Half(hex(digits)?.try_into().ok()?),
            ("R", digits) => FloatLiteral::BFloat(hex(digits)?.try_into().ok()?),
            ("K", digits) => FloatLiteral::X87(halves(digits, 4).map(|(high, low)| high << 64 | low)?),
            ("L", digits) => FloatLiteral::Quad(low_first(digits)?),
            ("M", digits) => FloatLiteral::DoubleDouble(low_first(digits)?),
            _ => FloatLiteral::Double(hex(&word[2..])?),
        };
        Some((literal, word.len()))
    }
}

/// The bits of the `half` that equals a `double`, if there is one.
pub(super) fn to_half(double: u64) -> Option<u128> {
    narrow::<Half>(double)
}

/// The bits of the `bfloat` that equals a `double`, if there is one.
pub(super) fn to_bfloat(double: u64) -> Option<u128> {
    narrow::<BFloat>(double)
}

/// The bits of the `float` that equals a `double`, if there is one.
pub(super) fn to_single(double: u64) -> Option<u128> {
    narrow::<Single>(double)
}

fn narrow<F: Float>(bits: u64) -> Option<u128>
where
    Double: FloatConvert<F>,
{
    let double = Double::from_bits(bits.into());
    if double.is_nan() {
        // Conversion would make a signalling NaN quiet, so the payload is moved by hand.
        let dropped = Double::PRECISION - F::PRECISION;
        let payload = bits & ((1 << (Double::PRECISION - 1)) - 1);
        let infinity = if double.is_negative() { -F::INFINITY } else { F::INFINITY };
        let fits = payload.trailing_zeros() as usize >= dropped;
        return fits.then(|| infinity.to_bits() | u128::from(payload >> dropped));
    }
    let mut inexact = false;
    let narrow: F = double.convert(&mut inexact).value;
    (!inexact).then(|| narrow.to_bits())
}
