//! Sets of bytes, as offsets from a pointer.

use std::fmt;
use std::ops::Range;

use smallvec::SmallVec;

/// A set of byte offsets, kept as sorted ranges that do not touch.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct ByteSet(SmallVec<[(i64, i64); 2]>);

impl ByteSet {
    /// The most ranges that [`ByteSet::widen`] leaves.
    pub const MOST_RANGES: usize = 12;

    /// Every offset, negative ones too.
    pub fn all() -> Self {
        Self::from(i64::MIN..i64::MAX)
    }

    /// The `len` bytes from `start` on.
    pub fn span(start: i64, len: u64) -> Self {
        Self::from(start..start.saturating_add_unsigned(len))
    }

    /// Whether the set has no byte.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The ranges, in ascending order.
    pub fn ranges(&self) -> impl Iterator<Item = Range<i64>> + '_ {
        self.0.iter().map(|&(start, end)| start..end)
    }

    /// The smallest range that holds every byte, unless the set is empty.
    pub fn hull(&self) -> Option<Range<i64>> {
        Some(self.0.first()?.0..self.0.last()?.1)
    }

    /// Whether some byte is in both sets.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().any(|own| other.0.iter().any(|theirs| own.0 < theirs.1 && theirs.0 < own.1))
    }

    /// Whether every byte of `other` is in this set.
    pub fn covers(&self, other: &Self) -> bool {
        other.0.iter().all(|theirs| self.0.iter().any(|own| own.0 <= theirs.0 && theirs.1 <= own.1))
    }

    /// Adds the bytes of `other`.
    pub fn insert(&mut self, other: &Self) {
        for &(start, end) in &other.0 {
            let first = self.0.partition_point(|range| range.1 < start);
            let beyond = self.0.partition_point(|range| range.0 <= end);
            if first == beyond {
                self.0.insert(first, (start, end));
            } else {
                self.0[first] = (start.min(self.0[first].0), end.max(self.0[beyond - 1].1));
                self.0.drain(first + 1..beyond);
            }
        }
    }

    /// The bytes of this set that are not in `other`.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        let mut rest = SmallVec::new();
        for &(mut start, end) in &self.0 {
            for hole in other.0.iter().filter(|hole| hole.0 < end) {
                if start < hole.0 {
                    rest.push((start, hole.0));
                }
                start = start.max(hole.1);
            }
            if start < end {
                rest.push((start, end));
            }
        }
        Self(rest)
    }

    /// The bytes that are in both sets.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        self.without(&self.without(other))
    }

    /// The same bytes, as offsets from a pointer that is `by` bytes lower. An unbounded end stays unbounded.
    #[must_use]
    pub fn shifted(&self, by: i64) -> Self {
        let shift = |bound: i64| {
            if bound == i64::MIN || bound == i64::MAX { bound } else { bound.saturating_add(by) }
        };
        Self(self.0.iter().map(|&(start, end)| (shift(start), shift(end))).filter(|it| it.0 < it.1).collect())
    }

    /// Closes the narrowest gaps until at most [`ByteSet::MOST_RANGES`] ranges are left. The set only grows.
    pub fn widen(&mut self) {
        while self.0.len() > Self::MOST_RANGES {
            let gap_before = |&index: &usize| self.0[index].0.abs_diff(self.0[index - 1].1);
            let index = (1..self.0.len()).min_by_key(gap_before).expect("there are several ranges");
            self.0[index - 1].1 = self.0.remove(index).1;
        }
    }
}

impl From<Range<i64>> for ByteSet {
    fn from(range: Range<i64>) -> Self {
        Self((!range.is_empty()).then_some((range.start, range.end)).into_iter().collect())
    }
}

/// Prints `none`, `all`, or ranges such as `0..8 16..24`.
impl fmt::Debug for ByteSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0[..] {
            [] => f.write_str("none"),
            [(i64::MIN, i64::MAX)] => f.write_str("all"),
            ranges => ranges.iter().enumerate().try_for_each(|(index, &(start, end))| {
                f.write_str(if index == 0 { "" } else { " " })?;
                if end == i64::MAX { write!(f, "{start}..") } else { write!(f, "{start}..{end}") }
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_bits(bits: u32) -> ByteSet {
        let mut set = ByteSet::default();
        (0..32).rev().filter(|bit| bits >> bit & 1 == 1).for_each(|bit| set.insert(&ByteSet::span(bit, 1)));
        set
    }

    #[test]
    fn operations_agree_with_those_on_bits() {
        for (a, b) in (0..64).flat_map(|a| (0..64).map(move |b| (a, b))) {
            let (first, second) = (from_bits(a), from_bits(b));
            assert_eq!(first.without(&second), from_bits(a & !b));
            assert_eq!(first.intersection(&second), from_bits(a & b));
            assert_eq!(first.overlaps(&second), a & b != 0);
            assert_eq!(first.covers(&second), b & !a == 0);
            assert_eq!(first.shifted(3), from_bits(a << 3));
            let mut union = first;
            union.insert(&second);
            assert_eq!(union, from_bits(a | b));
        }
    }

    #[test]
    fn widening_only_adds_bytes() {
        let exact = from_bits(0x5555_5555);
        let mut widened = exact.clone();
        widened.widen();
        assert!(widened.covers(&exact));
        assert_eq!(widened.ranges().count(), ByteSet::MOST_RANGES);
        assert_eq!(widened.hull(), exact.hull());
    }
}
