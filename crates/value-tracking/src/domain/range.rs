//! Intervals that may wrap around, as sets.

use std::fmt;

use super::{mask, sign_bit, signed};

/// The integers met by counting up from a first to a last, wrapping around if need be.
///
/// ```
/// use llume_value_tracking::Range;
///
/// let around_zero = Range::signed(8, -2, 2);
/// assert!(around_zero.contains(255));
/// assert_eq!(around_zero.intersect(&Range::unsigned(8, 0, 100)), Range::unsigned(8, 0, 2));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Range {
    width: u32,
    empty: bool,
    first: u128,
    /// The number of members less one. A full range starts at zero.
    span: u128,
}

impl Range {
    /// Every integer of `width` bits.
    pub fn full(width: u32) -> Self {
        Self { width, empty: false, first: 0, span: mask(width) }
    }

    /// No integer.
    pub fn empty(width: u32) -> Self {
        Self { width, empty: true, first: 0, span: 0 }
    }

    /// The low `width` bits of `value` alone.
    pub fn constant(width: u32, value: u128) -> Self {
        Self::spanning(width, value, 0)
    }

    /// From `first` to `last`, both included, wrapping around if `last` is the smaller.
    pub fn wrapping(width: u32, first: u128, last: u128) -> Self {
        Self::spanning(width, first, last.wrapping_sub(first) & mask(width))
    }

    /// From `start` up to but not including `end`, as `range` attributes and metadata have it.
    /// Equal bounds give the empty range.
    pub fn half_open(width: u32, start: u128, end: u128) -> Self {
        if start == end { Self::empty(width) } else { Self::wrapping(width, start, end.wrapping_sub(1)) }
    }

    /// The unsigned values from `low` to `high` that fit in `width` bits.
    pub fn unsigned(width: u32, low: u128, high: u128) -> Self {
        let high = high.min(mask(width));
        if low > high { Self::empty(width) } else { Self::spanning(width, low, high - low) }
    }

    /// The signed values from `low` to `high` that fit in `width` bits.
    pub fn signed(width: u32, low: i128, high: i128) -> Self {
        let max = mask(width - 1) as i128;
        let (low, high) = (low.max(!max), high.min(max));
        if low > high { Self::empty(width) } else { Self::spanning(width, low as u128, high.abs_diff(low)) }
    }

    #[inline]
    pub(super) fn spanning(width: u32, first: u128, span: u128) -> Self {
        if span >= mask(width) {
            Self::full(width)
        } else {
            Self { width, empty: false, first: first & mask(width), span }
        }
    }

    /// The number of bits of a member.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Where the count starts.
    pub fn first(&self) -> u128 {
        self.first
    }

    /// Where the count ends.
    pub fn last(&self) -> u128 {
        self.first.wrapping_add(self.span) & mask(self.width)
    }

    pub(crate) fn span(&self) -> u128 {
        self.span
    }

    /// Whether there is no member.
    pub fn is_empty(&self) -> bool {
        self.empty
    }

    /// Whether every integer is a member.
    pub fn is_full(&self) -> bool {
        self.span == mask(self.width)
    }

    /// The only member.
    pub fn as_constant(&self) -> Option<u128> {
        (!self.empty && self.span == 0).then_some(self.first)
    }

    /// How far `value` lies past the first member.
    fn distance(&self, value: u128) -> u128 {
        value.wrapping_sub(self.first) & mask(self.width)
    }

    /// Whether `value` is a member.
    pub fn contains(&self, value: u128) -> bool {
        !self.empty && self.distance(value) <= self.span
    }

    /// Whether every member of `other` is one of this range.
    pub fn includes(&self, other: &Self) -> bool {
        other.empty
            || self.is_full()
            || (self.contains(other.first) && other.span <= self.span - self.distance(other.first))
    }

    /// The smallest and the largest member read as unsigned. Meaningless for an empty range.
    #[inline]
    pub fn unsigned_bounds(&self) -> (u128, u128) {
        if self.first <= self.last() { (self.first, self.last()) } else { (0, mask(self.width)) }
    }

    /// The smallest and the largest member read as signed. Meaningless for an empty range.
    #[inline]
    pub fn signed_bounds(&self) -> (i128, i128) {
        let (first, last) = (signed(self.width, self.first), signed(self.width, self.last()));
        let max = (sign_bit(self.width) - 1) as i128;
        if first <= last { (first, last) } else { (!max, max) }
    }

    /// The integers that are not members.
    pub fn complement(&self) -> Self {
        if self.empty {
            Self::full(self.width)
        } else {
            Self::half_open(self.width, self.last().wrapping_add(1) & mask(self.width), self.first)
        }
    }

    /// The smallest range that includes both.
    pub fn union(&self, other: &Self) -> Self {
        if self.includes(other) {
            return *self;
        }
        if other.includes(self) {
            return *other;
        }
        [(self, other), (other, self)]
            .into_iter()
            .map(|(from, to)| Self::wrapping(self.width, from.first, to.last()))
            .filter(|hull| hull.includes(self) && hull.includes(other))
            .min_by_key(|hull| (hull.span, hull.first))
            .unwrap_or(Self::full(self.width))
    }

    /// The smallest range that includes the members that both have.
    pub fn intersect(&self, other: &Self) -> Self {
        if other.includes(self) {
            return *self;
        }
        if self.includes(other) {
            return *other;
        }
        match (self.contains(other.first), other.contains(self.first)) {
            // They overlap at both ends.
            (true, true) if self.span <= other.span => *self,
            (true, true) => *other,
            (true, false) => Self::wrapping(self.width, other.first, self.last()),
            (false, true) => Self::wrapping(self.width, self.first, other.last()),
            (false, false) => Self::empty(self.width),
        }
    }
}

/// `full`, `empty` or `[first, last]`, signed if that shows the bounds in order.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (self.first, self.last());
        match () {
            () if self.empty => f.write_str("empty"),
            () if self.is_full() => f.write_str("full"),
            () if first <= last => write!(f, "[{first}, {last}]"),
            () => write!(f, "[{}, {}]", signed(self.width, first), signed(self.width, last)),
        }
    }
}
