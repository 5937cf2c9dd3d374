//! Operations on scalar floats that are not poison, rounded to nearest with ties to even.

use std::cmp::Ordering;

use llume_ir::{ApInt, BinOp, CastOp, Context, FloatKind, FloatPredicate, FpClass, Intrinsic, TypeId, Value};
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Category, Float, FloatConvert, Round, Status};

use super::{FloatMode, Folder};

/// Evaluates `$body`, an `Option`, with `$format` as the software type for `$kind`.
macro_rules! with_format {
    ($kind:expr, $format:ident => $body:expr) => {
        with_format!(@ $kind, $format, $body, Half Half, BFloat BFloat, Float Single, Double Double, X86Fp80 X87DoubleExtended, Fp128 Quad)
    };
    (@ $kind:expr, $format:ident, $body:expr, $($variant:ident $software:ident),*) => {
        match $kind {
            $(FloatKind::$variant => {
                type $format = $software;
                $body
            })*
            _ => None,
        }
    };
}

/// The class of a scalar float constant.
pub(crate) fn class(cx: &Context, value: Value) -> Option<FpClass> {
    with_format!(cx.float_kind(cx.type_of(value))?, F => Some(classify(F::from_bits(cx.as_float(value)?))))
}

fn classify<F: Float>(number: F) -> FpClass {
    let (positive, negative) = match number.category() {
        Category::NaN if number.is_signaling() => return FpClass::SNAN,
        Category::NaN => return FpClass::QNAN,
        Category::Infinity => (FpClass::POS_INF, FpClass::NEG_INF),
        Category::Zero => (FpClass::POS_ZERO, FpClass::NEG_ZERO),
        Category::Normal if number.is_denormal() => (FpClass::POS_SUBNORMAL, FpClass::NEG_SUBNORMAL),
        Category::Normal => (FpClass::POS_NORMAL, FpClass::NEG_NORMAL),
    };
    if number.is_negative() { negative } else { positive }
}

/// Whether a constant is the scalar 1.0.
pub(crate) fn is_one(cx: &Context, value: Value) -> bool {
    let one = |kind| with_format!(kind, F => Some(F::from_u128(1).value.to_bits()));
    cx.as_float(value).is_some_and(|bits| cx.float_kind(cx.type_of(value)).and_then(one) == Some(bits))
}

fn sign_mask(cx: &Context, ty: TypeId) -> Option<u128> {
    super::cast::plain_width(cx, ty).map(|width| 1 << (width - 1))
}

pub(super) fn negate(cx: &Context, ty: TypeId, value: Value) -> Option<Value> {
    if cx.is_undef(value) {
        Some(value)
    } else {
        Some(cx.const_float(ty, cx.as_float(value)? ^ sign_mask(cx, ty)?))
    }
}

impl Folder<'_> {
    /// `number`, unless the function's environment might treat it differently.
    fn vet<F: Float>(self, number: F) -> Option<F> {
        match self.floats {
            FloatMode::Ieee => Some(number),
            FloatMode::MayFlush => (!number.is_denormal()).then_some(number),
            FloatMode::Strict => None,
        }
    }

    /// An operand of arithmetic. Undef is read as NaN, which decides most results.
    fn number<F: Float>(self, value: Value) -> Option<F> {
        self.vet(if self.cx.is_undef(value) { F::NAN } else { F::from_bits(self.cx.as_float(value)?) })
    }

    fn constant<F: Float>(self, ty: TypeId, number: F) -> Option<Value> {
        Some(self.cx.const_float(ty, self.vet(number)?.to_bits()))
    }

    pub(super) fn float_binary(self, op: BinOp, ty: TypeId, lhs: Value, rhs: Value) -> Option<Value> {
        with_format!(self.cx.float_kind(ty)?, F => self.constant(ty, arithmetic::<F>(op, self.number(lhs)?, self.number(rhs)?)?))
    }

    pub(super) fn float_compare(self, predicate: FloatPredicate, lhs: Value, rhs: Value) -> Option<Value> {
        let kind = self.cx.float_kind(self.cx.type_of(lhs))?;
        let order = with_format!(kind, F => Some(self.number::<F>(lhs)?.partial_cmp(&self.number(rhs)?)))?;
        Some(Value::bool(holds(predicate, order)))
    }

    pub(super) fn float_cast(self, op: CastOp, value: Value, ty: TypeId) -> Option<Value> {
        let cx = self.cx;
        let source = || cx.float_kind(cx.type_of(value));
        match op {
            CastOp::FpExt | CastOp::FpTrunc => with_format!(source()?, From => {
                let number: From = self.number(value)?;
                with_format!(cx.float_kind(ty)?, To => self.constant(ty, FloatConvert::<To>::convert(number, &mut false).value))
            }),
            CastOp::SiToFp => {
                with_format!(cx.float_kind(ty)?, F => self.constant(ty, F::from_i128(cx.as_int(value)?.to_i128()?).value))
            }
            CastOp::UiToFp => {
                with_format!(cx.float_kind(ty)?, F => self.constant(ty, F::from_u128(cx.as_int(value)?.to_u128()?).value))
            }
            CastOp::FpToSi | CastOp::FpToUi => {
                let (int, fits) = self.to_int(value, ty, op)?;
                Some(if fits { cx.const_int(int) } else { cx.poison(ty) })
            }
            _ => None,
        }
    }

    /// The integer part, saturated, and whether it fits.
    fn to_int(self, value: Value, ty: TypeId, op: CastOp) -> Option<(ApInt, bool)> {
        let width = self.cx.int_width(ty).filter(|width| (2..=128).contains(width))?;
        let result = with_format!(self.cx.float_kind(self.cx.type_of(value))?, F => {
            let number: F = self.number(value)?;
            Some(match op {
                CastOp::FpToSi => number.to_i128(width as usize).map(|int| ApInt::from_i128(width, int)),
                _ => number.to_u128(width as usize).map(|int| ApInt::from_u128(width, int)),
            })
        })?;
        Some((result.value, !result.status.contains(Status::INVALID_OP)))
    }

    pub(super) fn float_intrinsic(self, intrinsic: Intrinsic, ty: TypeId, args: &[Value]) -> Option<Value> {
        let cx = self.cx;
        match (intrinsic, args) {
            (Intrinsic::Fabs, &[value]) => {
                Some(cx.const_float(ty, cx.as_float(value)? & !sign_mask(cx, ty)?))
            }
            (Intrinsic::Copysign, &[value, sign]) => {
                let mask = sign_mask(cx, ty)?;
                Some(cx.const_float(ty, cx.as_float(value)? & !mask | cx.as_float(sign)? & mask))
            }
            (Intrinsic::IsFpclass, &[value, test]) => {
                Some(Value::bool(u64::from(class(cx, value)?.bits()) & cx.as_u64(test)? != 0))
            }
            (Intrinsic::FptosiSat, &[value]) => Some(cx.const_int(self.to_int(value, ty, CastOp::FpToSi)?.0)),
            (Intrinsic::FptouiSat, &[value]) => Some(cx.const_int(self.to_int(value, ty, CastOp::FpToUi)?.0)),
            // The host's square root is exact, but the bits of a NaN that it makes are its own.
            (Intrinsic::Sqrt, &[value]) if ty == TypeId::DOUBLE => {
                let root = f64::from_bits(self.number::<Double>(value)?.to_bits() as u64).sqrt();
                (!root.is_nan()).then(|| cx.const_float(ty, root.to_bits().into()))
            }
            (Intrinsic::Sqrt, &[value]) if ty == TypeId::FLOAT => {
                let root = f32::from_bits(self.number::<Single>(value)?.to_bits() as u32).sqrt();
                (!root.is_nan()).then(|| cx.const_float(ty, root.to_bits().into()))
            }
            _ => with_format!(cx.float_kind(ty)?, F => {
                let numbers: Vec<F> = args.iter().map(|&arg| self.number(arg)).collect::<Option<_>>()?;
                self.constant(ty, function(intrinsic, &numbers)?)
            }),
        }
    }
}

/// Whether a predicate holds of operands in this order, where `None` is unordered.
pub(crate) fn holds(predicate: FloatPredicate, order: Option<Ordering>) -> bool {
    let bit = match order {
        Some(Ordering::Equal) => 1,
        Some(Ordering::Greater) => 2,
        Some(Ordering::Less) => 4,
        None => 8,
    };
    predicate as u8 & bit != 0
}

fn arithmetic<F: Float>(op: BinOp, a: F, b: F) -> Option<F> {
    let result = match op {
        BinOp::FAdd => a + b,
        BinOp::FSub => a - b,
        BinOp::FMul => a * b,
        BinOp::FDiv => a / b,
        BinOp::FRem => a.c_fmod(b),
        _ => return None,
    };
    Some(result.value)
}

fn function<F: Float>(intrinsic: Intrinsic, args: &[F]) -> Option<F> {
    // Targets disagree on signalling NaNs.
    if args.iter().any(|arg| arg.is_signaling()) {
        return None;
    }
    Some(match (intrinsic, args) {
        (Intrinsic::Floor, &[a]) => a.round_to_integral(Round::TowardNegative).value,
        (Intrinsic::Ceil, &[a]) => a.round_to_integral(Round::TowardPositive).value,
        (Intrinsic::Trunc, &[a]) => a.round_to_integral(Round::TowardZero).value,
        (Intrinsic::Round, &[a]) => a.round_to_integral(Round::NearestTiesToAway).value,
        (Intrinsic::Roundeven | Intrinsic::Rint | Intrinsic::Nearbyint, &[a]) => {
            a.round_to_integral(Round::NearestTiesToEven).value
        }
        (Intrinsic::Fma | Intrinsic::Fmuladd, &[a, b, c]) => a.mul_add(b, c).value,
        (Intrinsic::Minnum | Intrinsic::Maxnum | Intrinsic::Minimumnum | Intrinsic::Maximumnum, &[a, b])
            if a.is_nan() || b.is_nan() =>
        {
            if a.is_nan() {
                b
            } else {
                a
            }
        }
        (Intrinsic::Minimum | Intrinsic::Minnum | Intrinsic::Minimumnum, &[a, b]) => a.minimum(b),
        (Intrinsic::Maximum | Intrinsic::Maxnum | Intrinsic::Maximumnum, &[a, b]) => a.maximum(b),
        _ => return None,
    })
}
