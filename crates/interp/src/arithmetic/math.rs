//! The functions on floats that `<math.h>` and the intrinsics have in common.

use rustc_apfloat::Round;

use super::float::{self, FloatOp, Format};

/// A function on floats. All but the exact ones are computed as `double` and then rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MathFunction {
    Exact(FloatOp),
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
    WithInt(fn(f64, i32) -> f64),
    ToInt(fn(f64) -> i32),
}

impl MathFunction {
    /// By the name of the `double` function or of the intrinsic.
    pub(crate) fn named(name: &str) -> Option<Self> {
        use MathFunction::*;
        Some(match name {
            "fabs" => Exact(FloatOp::Abs),
            "copysign" => Exact(FloatOp::CopySign),
            "fmod" => Exact(FloatOp::Rem),
            "fma" => Exact(FloatOp::FusedMulAdd),
            "fmuladd" => Exact(FloatOp::MulAdd),
            "canonicalize" => Exact(FloatOp::Identity),
            "fmin" | "minnum" | "minimumnum" => Exact(FloatOp::MinNumber),
            "fmax" | "maxnum" | "maximumnum" => Exact(FloatOp::MaxNumber),
            "minimum" => Exact(FloatOp::Minimum),
            "maximum" => Exact(FloatOp::Maximum),
            "floor" => Exact(FloatOp::ToIntegral(Round::TowardNegative)),
            "ceil" => Exact(FloatOp::ToIntegral(Round::TowardPositive)),
            "trunc" => Exact(FloatOp::ToIntegral(Round::TowardZero)),
            "round" => Exact(FloatOp::ToIntegral(Round::NearestTiesToAway)),
            "rint" | "nearbyint" | "roundeven" => Exact(FloatOp::ToIntegral(Round::NearestTiesToEven)),
            "sqrt" => Unary(libm::sqrt),
            "cbrt" => Unary(libm::cbrt),
            "sin" => Unary(libm::sin),
            "cos" => Unary(libm::cos),
            "tan" => Unary(libm::tan),
            "asin" => Unary(libm::asin),
            "acos" => Unary(libm::acos),
            "atan" => Unary(libm::atan),
            "sinh" => Unary(libm::sinh),
            "cosh" => Unary(libm::cosh),
            "tanh" => Unary(libm::tanh),
            "asinh" => Unary(libm::asinh),
            "acosh" => Unary(libm::acosh),
            "atanh" => Unary(libm::atanh),
            "exp" => Unary(libm::exp),
            "exp2" => Unary(libm::exp2),
            "exp10" => Unary(libm::exp10),
            "expm1" => Unary(libm::expm1),
            "log" => Unary(libm::log),
            "log2" => Unary(libm::log2),
            "log10" => Unary(libm::log10),
            "log1p" => Unary(libm::log1p),
            "erf" => Unary(libm::erf),
            "erfc" => Unary(libm::erfc),
            "tgamma" => Unary(libm::tgamma),
            "lgamma" => Unary(libm::lgamma),
            "pow" => Binary(libm::pow),
            "atan2" => Binary(libm::atan2),
            "hypot" => Binary(libm::hypot),
            "fdim" => Binary(libm::fdim),
            "remainder" => Binary(libm::remainder),
            "ldexp" | "scalbn" => WithInt(libm::ldexp),
            "powi" => WithInt(|base, exponent| libm::pow(base, exponent.into())),
            "ilogb" => ToInt(libm::ilogb),
            _ => return None,
        })
    }

    /// The two results of `frexp`, `modf` or `sincos`.
    pub(crate) fn pair(name: &str) -> [Self; 2] {
        match name {
            "frexp" => [Self::Unary(|value| libm::frexp(value).0), Self::ToInt(|value| libm::frexp(value).1)],
            "modf" => [Self::Unary(|value| libm::modf(value).0), Self::Unary(|value| libm::modf(value).1)],
            _ => [Self::Unary(libm::sin), Self::Unary(libm::cos)],
        }
    }

    pub(crate) fn apply(self, format: Format, a: u128, b: u128) -> u128 {
        let double = |bits| format.to_double(bits);
        format.round_double(match self {
            Self::Exact(op) => return float::compute(op, format, [a, b, b]),
            Self::ToInt(function) => return (function(double(a)) as u32).into(),
            Self::Unary(function) => function(double(a)),
            Self::Binary(function) => function(double(a), double(b)),
            Self::WithInt(function) => function(double(a), b as i32),
        })
    }
}
