//! Floating-point operations on defined operands, rounding to nearest.
//!
//! `float` and `double` use the processor, and the other formats software. Flags that permit other results
//! (`nsz`, `reassoc`, `contract` and so on) are not taken up.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use super::Flags;
use super::integer::{Relation, Sign};
use crate::Promise;
use crate::word::{mask, sign_bit, sign_extend};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Half,
    BFloat,
    Single,
    Double,
    X87,
    Quad,
}

/// Evaluates `$body` with `$F` as the software type of `$format`.
macro_rules! in_software {
    ($format:expr, $F:ident => $body:expr) => {
        in_software!($format, $F, $body, Half Half, BFloat BFloat, Single Single, Double Double,
            X87 X87DoubleExtended, Quad Quad)
    };
    ($format:expr, $F:ident, $body:expr, $($variant:ident $ty:ty),*) => {
        match $format {
            $(Format::$variant => {
                type $F = $ty;
                $body
            })*
        }
    };
}

impl Format {
    pub(crate) fn width(self) -> u32 {
        in_software!(self, F => F::BITS as u32)
    }

    /// Whether a `double` holds every value, so that the C library's functions serve.
    pub(crate) fn fits_double(self) -> bool {
        self.width() <= 64
    }

    /// Every format fits into quad precision without rounding.
    fn widen(self, bits: u128) -> Quad {
        in_software!(self, F => F::from_bits(bits).convert(&mut false).value)
    }

    fn narrow(self, value: Quad) -> u128 {
        in_software!(self, F => FloatConvert::<F>::convert(value, &mut false).value.to_bits())
    }

    pub(crate) fn to_double(self, bits: u128) -> f64 {
        f64::from_bits(convert(self, Self::Double, bits) as u64)
    }

    pub(crate) fn round_double(self, value: f64) -> u128 {
        convert(Self::Double, self, value.to_bits().into())
    }
}

/// An operation on up to three floats of one format; it ignores those that it does not need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    /// `llvm.fmuladd`, which rounds twice here.
    MulAdd,
    FusedMulAdd,
    /// The operand itself, for the flags on a `phi`, `select` or call.
    Identity,
    Negate,
    Abs,
    CopySign,
    /// These two prefer a number to a NaN.
    MinNumber,
    MaxNumber,
    /// These two prefer a NaN to a number.
    Minimum,
    Maximum,
    ToIntegral(Round),
}

pub(crate) fn compute(op: FloatOp, format: Format, [a, b, c]: [u128; 3]) -> u128 {
    macro_rules! in_hardware {
        ($operator:tt, $method:ident) => {
            match format {
                Format::Double => (f64::from_bits(a as u64) $operator f64::from_bits(b as u64)).to_bits().into(),
                Format::Single => (f32::from_bits(a as u32) $operator f32::from_bits(b as u32)).to_bits().into(),
                _ => in_software!(format, F => F::from_bits(a).$method(F::from_bits(b), NEAREST).value.to_bits()),
            }
        };
    }
    const NEAREST: Round = Round::NearestTiesToEven;
    let sign = sign_bit(format.width());
    match op {
        FloatOp::Add => in_hardware!(+, add_r),
        FloatOp::Sub => in_hardware!(-, sub_r),
        FloatOp::Mul => in_hardware!(*, mul_r),
        FloatOp::Div => in_hardware!(/, div_r),
        // The remainder is exact, so a wider format gives the same one.
        FloatOp::Rem => format.narrow(format.widen(a).c_fmod(format.widen(b)).value),
        FloatOp::MulAdd => compute(FloatOp::Add, format, [compute(FloatOp::Mul, format, [a, b, 0]), c, 0]),
        FloatOp::FusedMulAdd => {
            in_software!(format, F => F::from_bits(a).mul_add(F::from_bits(b), F::from_bits(c)).value.to_bits())
        }
        FloatOp::Identity => a,
        FloatOp::Negate => a ^ sign,
        FloatOp::Abs => a & !sign,
        FloatOp::CopySign => a & !sign | b & sign,
        FloatOp::MinNumber | FloatOp::MaxNumber | FloatOp::Minimum | FloatOp::Maximum => {
            let take_first = match order(format, a, b) {
                None => (class(format, a) & NAN != 0) == matches!(op, FloatOp::Minimum | FloatOp::Maximum),
                // Negative zero counts as less than positive zero.
                Some(order) => {
                    order.then(b.cmp(&a)).is_lt() == matches!(op, FloatOp::MinNumber | FloatOp::Minimum)
                }
            };
            if take_first { a } else { b }
        }
        FloatOp::ToIntegral(round) => format.narrow(format.widen(a).round_to_integral(round).value),
    }
}

fn order(format: Format, a: u128, b: u128) -> Option<Ordering> {
    match format {
        Format::Double => f64::from_bits(a as u64).partial_cmp(&f64::from_bits(b as u64)),
        _ => format.widen(a).partial_cmp(&format.widen(b)),
    }
}

pub(crate) fn compare(relation: Relation, format: Format, a: u128, b: u128) -> bool {
    order(format, a, b).map_or(relation.contains(Relation::UNORDERED), |order| relation.holds(order))
}

const NAN: u16 = 0b11;
const INFINITY: u16 = 1 << 2 | 1 << 9;

/// The one bit of an `llvm.is.fpclass` mask that the value has.
pub(crate) fn class(format: Format, bits: u128) -> u16 {
    fn of<F: Float>(value: F) -> u16 {
        if value.is_nan() {
            return if value.is_signaling() { 1 } else { 2 };
        }
        let from_zero = [value.is_zero(), value.is_denormal(), value.is_finite()].iter().position(|&is| is);
        let from_zero = from_zero.unwrap_or(3);
        1 << if value.is_negative() { 5 - from_zero } else { 6 + from_zero }
    }
    in_software!(format, F => of(F::from_bits(bits)))
}

/// The flag, `nnan` or `ninf`, that one of `values` breaks.
pub(crate) fn broken_flag(flags: Flags, format: Format, values: &[u128]) -> Option<Promise> {
    let any = |classes: u16| values.iter().any(|&bits| class(format, bits) & classes != 0);
    let nan = flags.check(Flags::NNAN, Promise::NoNan, || any(NAN));
    nan.or(flags.check(Flags::NINF, Promise::NoInfinity, || any(INFINITY)))
}

pub(crate) fn convert(from: Format, to: Format, bits: u128) -> u128 {
    if from == to { bits } else { to.narrow(from.widen(bits)) }
}

pub(crate) fn from_int(format: Format, sign: Sign, width: u32, bits: u128) -> u128 {
    in_software!(format, F => match sign {
        Sign::Signed => F::from_i128(sign_extend(bits, width)).value.to_bits(),
        Sign::Unsigned => F::from_u128(bits).value.to_bits(),
    })
}

/// Rounds towards zero and saturates; also says whether the value was in range.
pub(crate) fn to_int(format: Format, sign: Sign, width: u32, bits: u128) -> (u128, bool) {
    let value = format.widen(bits);
    let result = match sign {
        Sign::Signed => value.to_i128(width as usize).map(|value| value as u128),
        Sign::Unsigned => value.to_u128(width as usize),
    };
    (result.value & mask(width), !result.status.contains(Status::INVALID_OP))
}

/// Reads a C floating constant without suffix, decimal or hexadecimal.
pub(crate) fn parse(format: Format, text: &str) -> Option<u128> {
    in_software!(format, F => text.parse::<F>().ok().map(F::to_bits))
}
