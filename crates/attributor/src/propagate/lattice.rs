//! The lattice of SCCP, and ranges of offsets and bytes.

use llume_ir::{Context, TypeId, Value};

llume_ir::define_id! {
    /// An abstract location: an object, or a points-to set of them.
    #[derive(PartialOrd, Ord)]
    pub(crate) struct LocationId;
}

/// What a value can be. It starts as `Poison`, which any value may stand in for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LatticeValue {
    #[default]
    Poison,
    Undef,
    Constant(Value),
    Pointer(Pointer),
    /// Anything but a pointer into an object that has not escaped.
    Overdefined,
}

impl LatticeValue {
    pub(crate) fn pointer(self) -> Option<Pointer> {
        if let Self::Pointer(pointer) = self { Some(pointer) } else { None }
    }

    pub(crate) fn constant(self) -> Option<Value> {
        if let Self::Constant(constant) = self { Some(constant) } else { None }
    }

    /// Whether to use this as an address, a length or a condition would be undefined.
    pub(crate) fn is_undef_or_poison(self) -> bool {
        matches!(self, Self::Poison | Self::Undef)
    }

    /// The constant that this stands for, in a value of type `ty`.
    pub(crate) fn to_constant(self, cx: &Context, ty: TypeId) -> Option<Value> {
        match self {
            Self::Poison => Some(cx.poison(ty)),
            Self::Undef => Some(cx.undef(ty)),
            other => other.constant(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub(crate) location: LocationId,
    pub(crate) offsets: OffsetRange,
    /// Whether only offsets lie between this pointer and the definition of its location. It then points into
    /// the very object that the definition last gave, and not into an earlier one from the same site.
    /// A pointer into one global is always direct, as there is only one such object.
    pub(crate) direct: bool,
}

impl Pointer {
    pub(crate) fn to_start_of(location: LocationId) -> Self {
        Self { location, offsets: OffsetRange::ZERO, direct: true }
    }

    pub(crate) fn indirect(self) -> Self {
        Self { direct: false, ..self }
    }

    /// The bytes that an access of `size` may touch, or one of any size.
    pub(crate) fn byte_range(self, size: Option<u64>) -> ByteRange {
        let sized = size.filter(|&size| size <= LIMIT as u64).map(|size| ByteRange::exactly(0, size as i64));
        sized.unwrap_or(ByteRange { start: 0, end: i64::MAX, exact: false }).moved(self.offsets)
    }
}

/// Larger offsets are not told apart, so that sums of them stay far from wrapping at 32 bits.
const LIMIT: i32 = 1 << 24;

/// The offsets that a pointer may have, bounds included. The extremes of `i32` mean no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OffsetRange {
    least: i32,
    most: i32,
}

impl OffsetRange {
    pub(crate) const ZERO: Self = Self { least: 0, most: 0 };
    pub(crate) const ANY: Self = Self { least: i32::MIN, most: i32::MAX };

    pub(crate) fn exact(self) -> Option<i64> {
        (self.least == self.most).then_some(self.least.into())
    }

    /// These offsets after adding something from `least` to `most`. A sum that is promised to stay in
    /// bounds cannot wrap, so it keeps one bound even if it loses the other.
    pub(crate) fn plus(self, least: i128, most: i128, in_bounds: bool) -> Self {
        let sum = |bound: i32, step: i128| {
            let sum = i128::from(bound).saturating_add(step);
            (sum.unsigned_abs() <= LIMIT as u128).then_some(sum as i32)
        };
        let least_sum = sum(self.least, least).filter(|_| self.least != i32::MIN);
        let most_sum = sum(self.most, most).filter(|_| self.most != i32::MAX);
        match (least_sum, most_sum) {
            (Some(least), Some(most)) => Self { least, most },
            _ if in_bounds || least == most => {
                Self { least: least_sum.unwrap_or(i32::MIN), most: most_sum.unwrap_or(i32::MAX) }
            }
            _ => Self::ANY,
        }
    }
}

/// A half-open range of bytes. The extremes of `i64` mean no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ByteRange {
    pub(crate) start: i64,
    pub(crate) end: i64,
    /// Whether the access touches all of these bytes, and not just some.
    pub(crate) exact: bool,
}

impl ByteRange {
    pub(crate) const ANYWHERE: Self = Self { start: i64::MIN, end: i64::MAX, exact: false };
    pub(crate) const EVERYTHING: Self = Self { exact: true, ..Self::ANYWHERE };

    pub(crate) fn exactly(start: i64, end: i64) -> Self {
        Self { start, end, exact: true }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.start.max(other.start) < self.end.min(other.end)
    }

    /// Whether an access to this is sure to touch every byte that one to `other` may.
    pub(crate) fn covers(self, other: Self) -> bool {
        self.exact && self.start <= other.start && other.end <= self.end
    }

    /// Where these bytes are, seen from a pointer that lies `offsets` earlier.
    pub(crate) fn moved(self, offsets: OffsetRange) -> Self {
        let near = |bound: i64| bound.unsigned_abs() <= 2 * LIMIT as u64;
        let bound = |bound: i64, step: i32, none: i32| {
            (bound != i64::MIN && bound != i64::MAX && step != none).then(|| bound + i64::from(step))
        };
        let start = bound(self.start, offsets.least, i32::MIN);
        let end = bound(self.end, offsets.most, i32::MAX);
        if !start.is_none_or(near) || !end.is_none_or(near) {
            return Self::ANYWHERE;
        }
        let exact = self.exact && offsets.exact().is_some();
        Self { start: start.unwrap_or(i64::MIN), end: end.unwrap_or(i64::MAX), exact }
    }

    /// These bytes of a copy, `shift` further on in its source.
    pub(crate) fn shifted(self, shift: i64) -> Self {
        Self { start: self.start + shift, end: self.end + shift, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sum_in_bounds_keeps_half_a_range() {
        let field = OffsetRange::ZERO.plus(8, 8, false);
        assert_eq!(field.plus(0, i64::MAX.into(), true), OffsetRange { least: 8, most: i32::MAX });
        assert_eq!(field.plus(0, i64::MAX.into(), false), OffsetRange::ANY);
        assert_eq!(field.plus(1 << 40, 1 << 40, false), OffsetRange::ANY);
    }

    #[test]
    fn an_access_at_several_offsets_covers_nothing() {
        let word = ByteRange::exactly(0, 4);
        let spread = word.moved(OffsetRange { least: 0, most: 8 });
        assert!(
            spread.overlaps(word) && !spread.covers(word) && !spread.overlaps(ByteRange::exactly(12, 16))
        );
    }
}
