//! The lattice of signed ranges.

use llume_ir::{AttrSet, Context, TypeId};
use llume_value_tracking::Range;

use crate::Lattice;

/// The signed integers from `least` to `most`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Interval {
    pub least: i64,
    pub most: i64,
}

impl Interval {
    pub(crate) const ANY: Self = Self { least: i64::MIN, most: i64::MAX };

    /// Whether ranges are kept for a type.
    pub(crate) fn fits(cx: &Context, ty: TypeId) -> bool {
        cx.int_width(ty).is_some_and(|bits| (2..=64).contains(&bits))
    }

    pub(crate) fn of(range: Range) -> Self {
        match range.signed_bounds() {
            _ if range.is_empty() => Self::BEST,
            _ if range.is_full() || range.width() > 64 => Self::ANY,
            (least, most) => Self { least: least as i64, most: most as i64 },
        }
    }

    pub(crate) fn stated(attrs: &AttrSet) -> Self {
        let bounds = attrs.range().filter(|(start, _)| start.width() <= 64);
        let range = bounds.and_then(|(start, end)| {
            Some(Range::half_open(start.width(), start.to_u64()?.into(), end.to_u64()?.into()))
        });
        range.map_or(Self::ANY, Self::of)
    }
}

impl Lattice for Interval {
    const BEST: Self = Self { least: i64::MAX, most: i64::MIN };

    fn meet(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    fn join(self, other: Self) -> Self {
        let (least, most) = (self.least.max(other.least), self.most.min(other.most));
        if least > most { Self::BEST } else { Self { least, most } }
    }
}
