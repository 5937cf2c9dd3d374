//! Conversions between scalars, and between the lanes of two vectors.

use super::float::{self, Format};
use super::integer::Sign;
use super::{Computed, Flags, undef};
use crate::Promise;
use crate::word::{Origin, State, Word, mask, sign_bit, sign_extend};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cast {
    /// Truncates, or extends with zeros.
    Resize,
    SignExtend,
    FloatToFloat(Format, Format),
    IntToFloat(Sign, Format),
    FloatToInt(Format, Sign),
    FloatToIntSaturating(Format, Sign),
}

#[inline(always)]
pub(crate) fn compute(cast: Cast, flags: Flags, from: u32, to: u32, bits: u128) -> Computed<u128> {
    let negative = || flags.check(Flags::NNEG, Promise::NonNegative, || bits & sign_bit(from) != 0);
    match cast {
        Cast::Resize if to >= from => (bits, negative()),
        Cast::Resize => {
            let kept = bits & mask(to);
            let signed =
                flags.check(Flags::NSW, Promise::Nsw, || sign_extend(kept, to) != sign_extend(bits, from));
            (kept, signed.or(flags.check(Flags::NUW, Promise::Nuw, || kept != bits)))
        }
        Cast::SignExtend => (sign_extend(bits, from) as u128 & mask(to), None),
        Cast::FloatToFloat(source, target) => {
            let result = float::convert(source, target, bits);
            (
                result,
                float::broken_flag(flags, source, &[bits]).or(float::broken_flag(flags, target, &[result])),
            )
        }
        Cast::IntToFloat(sign, format) => (float::from_int(format, sign, from, bits), negative()),
        Cast::FloatToInt(format, sign) => {
            let (result, fits) = float::to_int(format, sign, to, bits);
            (result, (!fits).then_some(Promise::OperandRange))
        }
        Cast::FloatToIntSaturating(format, sign) => (float::to_int(format, sign, to, bits).0, None),
    }
}

/// The same for a value that is poison or has undef bits.
pub(crate) fn compute_flawed(cast: Cast, flags: Flags, from: u32, to: u32, value: &Word) -> Computed {
    let at = |bits| compute(cast, flags, from, to, bits);
    let bits = at(value.bits).0;
    let result = match cast {
        _ if value.is_poison() => return (Word::new(bits).poisoned(value.origin), None),
        Cast::Resize | Cast::SignExtend => Word::with_undef(bits, at(value.undef).0, value.origin),
        _ => Word::spoiled_by(bits, to, &[value]),
    };
    (result, undef::extremes(value, from).into_iter().find_map(|bits| at(bits).1))
}

/// The `width` bits from bit `start` of `lanes`, which have `lane_width` bits each, least significant first.
pub(crate) fn extract_bits(lanes: &[Word], lane_width: u32, start: u32, width: u32) -> Word {
    let (mut bits, mut undef, mut worst) = (0, 0, (State::Defined, Origin::NONE));
    for index in start / lane_width..(start + width).div_ceil(lane_width) {
        let (lane, position) = (&lanes[index as usize], index * lane_width);
        let place = |bits: u128| bits >> start.saturating_sub(position) << position.saturating_sub(start);
        bits |= place(lane.bits);
        undef |= place(lane.undef);
        if lane.state > worst.0 {
            worst = (lane.state, lane.origin);
        }
    }
    let result = Word::with_undef(bits & mask(width), undef & mask(width), worst.1);
    if worst.0 == State::Poison { result.poisoned(worst.1) } else { result }
}
