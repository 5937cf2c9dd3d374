//! Sets of byte offsets, as strided intervals.

use std::fmt;

/// The byte offsets that a pointer may have in an object: all numbers of a range that leave the same
/// remainder when divided by a stride. `p + 8 + 16 * i` with `i >= 0` has the offsets 8, 24, 40 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offsets {
    /// `i32::MIN` stands for no lower bound.
    low: i32,
    /// `i32::MAX` stands for no upper bound.
    high: i32,
    /// Zero for a single offset.
    stride: u32,
    /// The remainder that every offset leaves, or zero for a single offset.
    phase: u32,
}

/// The stride that an offset keeps when it is too large to be stored.
const LARGEST_STRIDE: u64 = 1 << 30;

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Offsets {
    /// The start of the object.
    pub const ZERO: Self = Self { low: 0, high: 0, stride: 0, phase: 0 };
    /// Every offset.
    pub const ANY: Self = Self { low: i32::MIN, high: i32::MAX, stride: 1, phase: 0 };
    /// Every offset that is not negative.
    pub(crate) const ONWARD: Self = Self { low: 0, ..Self::ANY };

    /// One offset.
    pub fn exactly(offset: i64) -> Self {
        Self::new(Some(offset), Some(offset), 0, offset)
    }

    /// The offsets of the bytes of an access that starts at zero, and whose size may not be known.
    pub(crate) fn bytes(size: Option<u64>) -> Self {
        Self::new(Some(0), size.and_then(|size| i64::try_from(size.max(1) - 1).ok()), 1, 0)
    }

    /// The numbers within the bounds that differ from `sample` by a multiple of `stride`.
    pub(crate) fn new(low: Option<i64>, high: Option<i64>, stride: u64, sample: i64) -> Self {
        let stored = |bound: i64| i32::try_from(bound).ok().filter(|&it| it != i32::MIN && it != i32::MAX);
        let (low, high) = (low.and_then(stored), high.and_then(stored));
        if let Some(only) = low.filter(|_| low == high) {
            return Self { low: only, high: only, stride: 0, phase: 0 };
        }
        let stride =
            if (1..=LARGEST_STRIDE).contains(&stride) { stride } else { gcd(stride, LARGEST_STRIDE) };
        Self {
            low: low.unwrap_or(i32::MIN),
            high: high.unwrap_or(i32::MAX),
            stride: stride as u32,
            phase: sample.rem_euclid(stride as i64) as u32,
        }
    }

    /// The offset, if there is only one.
    pub fn single(self) -> Option<i64> {
        (self.stride == 0).then_some(self.low.into())
    }

    /// The least offset, if there is one.
    pub fn lowest(self) -> Option<i64> {
        (self.low != i32::MIN).then_some(self.low.into())
    }

    /// The greatest offset, if there is one.
    pub fn highest(self) -> Option<i64> {
        (self.high != i32::MAX).then_some(self.high.into())
    }

    /// The distance between neighbouring offsets, or zero if there is only one offset.
    pub fn stride(self) -> u64 {
        self.stride.into()
    }

    /// A number that leaves the same remainder as every offset.
    fn sample(self) -> i64 {
        self.single().unwrap_or(self.phase.into())
    }

    /// Whether `offset` is one of these.
    pub fn contains(self, offset: i64) -> bool {
        self.lowest().is_none_or(|low| low <= offset)
            && self.highest().is_none_or(|high| offset <= high)
            && (self.stride == 0 || offset.rem_euclid(self.stride.into()) == self.sample())
    }

    /// The offsets from zero to `last`, in order.
    pub fn up_to(self, last: u64) -> impl Iterator<Item = u64> {
        let low = self.lowest().map_or(0, |low| low.max(0));
        let high = self.highest().unwrap_or(i64::MAX).min(last.try_into().unwrap_or(i64::MAX));
        let step = i64::from(self.stride.max(1));
        let first = low + (self.sample() - low).rem_euclid(step);
        (first..=high).step_by(step as usize).map(|offset| offset as u64)
    }

    /// Whether all of `other` are among these.
    pub(crate) fn covers(self, other: Self) -> bool {
        self.low <= other.low
            && other.high <= self.high
            && (self.stride == 0
                || other.stride.is_multiple_of(self.stride)
                    && other.sample().rem_euclid(self.stride.into()) == self.sample())
    }

    /// Every sum of one of these and one of `other`.
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        let sum = |a: Option<i64>, b: Option<i64>| Some(a? + b?);
        Self::new(
            sum(self.lowest(), other.lowest()),
            sum(self.highest(), other.highest()),
            gcd(self.stride(), other.stride()),
            self.sample() + other.sample(),
        )
    }

    /// The least strided interval that covers both.
    #[must_use]
    pub(crate) fn join(self, other: Self) -> Self {
        let stride = gcd(gcd(self.stride(), other.stride()), self.sample().abs_diff(other.sample()));
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Self::new(Some(low.into()), Some(high.into()), stride, self.sample())
    }

    /// A join that gives up each bound that `newer` goes beyond, so that a chain of joins is short.
    /// A lower bound first falls to the start of the object.
    #[must_use]
    pub fn widen(self, newer: Self) -> Self {
        let joined = self.join(newer);
        let low = match joined.lowest() {
            kept if joined.low == self.low => kept,
            Some(0..) => Some(joined.phase.into()),
            _ => None,
        };
        Self::new(
            low,
            joined.highest().filter(|_| joined.high == self.high),
            joined.stride(),
            joined.sample(),
        )
    }

    /// Whether `size` bytes at one of these offsets may share a byte with `other_size` bytes at one of `other`.
    pub fn overlaps(self, size: u32, other: Self, other_size: u32) -> bool {
        let (size, other_size) = (i64::from(size), i64::from(other_size));
        let ends_before = |first: Self, size: i64, second: Self| {
            first.highest().zip(second.lowest()).is_some_and(|(high, low)| high + size <= low)
        };
        if ends_before(self, size, other) || ends_before(other, other_size, self) {
            return false;
        }
        let period = gcd(self.stride(), other.stride()) as i64;
        period == 0 || {
            let distance = (self.sample() - other.sample()).rem_euclid(period);
            distance < other_size || period - distance < size
        }
    }
}

/// Prints `8` for one offset, `8..=40 step 16` or `8.. step 16` for a range, and `*` for any offset.
impl fmt::Display for Offsets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.lowest(), self.highest()) {
            (Some(only), _) if self.stride == 0 => return write!(f, "{only}"),
            (None, None) if self.stride == 1 => return f.write_str("*"),
            (None, None) => return write!(f, "{} mod {}", self.phase, self.stride),
            (Some(low), Some(high)) => write!(f, "{low}..={high}")?,
            (Some(low), None) => write!(f, "{low}..")?,
            (None, Some(high)) => write!(f, "..={high}")?,
        }
        if self.stride > 1 { write!(f, " step {}", self.stride) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small strided intervals of every form.
    fn examples() -> Vec<Offsets> {
        let mut all: Vec<_> = [-9, 0, 4, 8].map(Offsets::exactly).into();
        for (start, stride) in [(-3, 1), (0, 8), (2, 6), (8, 16)] {
            let end = start + 2 * stride as i64;
            for (low, high) in
                [(Some(start), Some(end)), (Some(start), None), (None, Some(end)), (None, None)]
            {
                all.push(Offsets::new(low, high, stride, start));
            }
        }
        all
    }

    fn members(offsets: Offsets) -> impl Iterator<Item = i64> {
        (-50..=50).filter(move |&offset| offsets.contains(offset))
    }

    #[test]
    fn every_operation_agrees_with_the_sets_of_numbers() {
        for a in examples() {
            for b in examples() {
                assert!(
                    a.join(b).covers(a) && a.join(b).covers(b) && a.widen(b).covers(a.join(b)),
                    "{a}, {b}"
                );
                assert!(!a.covers(b) || members(b).all(|y| a.contains(y)), "{a} covers {b}");
                for (x, y) in members(a).flat_map(|x| members(b).map(move |y| (x, y))) {
                    assert!(a.plus(b).contains(x + y), "{a} plus {b}");
                    assert!(a.overlaps(4, b, 2) || x + 4 <= y || y + 2 <= x, "{a} overlaps {b}");
                }
            }
        }
    }

    #[test]
    fn fields_of_an_array_of_structs_are_apart() {
        let field = |offset| Offsets::new(None, None, 16, offset);
        assert!(!field(0).overlaps(8, field(8), 8));
        assert!(field(0).overlaps(9, field(8), 8));
    }

    #[test]
    fn an_offset_too_large_to_store_is_still_contained() {
        for offset in [i64::MIN, i32::MIN.into(), i32::MAX.into(), 1 << 40, i64::MAX] {
            assert!(Offsets::exactly(offset).contains(offset));
        }
    }
}
