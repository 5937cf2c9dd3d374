//! Whether two byte ranges can overlap, given what is known of the distance between their starts.
//!
//! The distance is `constant + Σ scale·variable`, taken over the integers. Where the address arithmetic
//! may wrap, the real distance only equals that sum modulo the size of the address space, so the sum is
//! tested against every copy of the overlap window that it can reach.

/// The values that one variable can have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Values {
    pub low: Option<i128>,
    pub high: Option<i128>,
    /// Each value is `residue` more than a multiple of `modulus`, which is at least one.
    pub modulus: i128,
    pub residue: i128,
    pub may_be_zero: bool,
}

impl Values {
    pub(crate) const ANY: Values =
        Values { low: None, high: None, modulus: 1, residue: 0, may_be_zero: true };
}

/// The start of one range minus the start of the other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Distance {
    low: Option<i128>,
    high: Option<i128>,
    /// Zero while there is no variable.
    stride: i128,
    residue: i128,
    /// A value that the sum cannot have, though the other fields allow it.
    hole: Option<i128>,
    /// The width of an offset in bits, at most 64.
    width: u32,
    may_wrap: bool,
}

/// With more copies of the window in reach than this, the bounds say nothing useful.
const MOST_WINDOWS: i128 = 4;

impl Distance {
    pub(crate) fn new(constant: i128, width: u32, may_wrap: bool) -> Distance {
        Distance {
            low: Some(constant),
            high: Some(constant),
            stride: 0,
            residue: constant,
            hole: None,
            width,
            may_wrap,
        }
    }

    /// Adds `scale` times a variable.
    pub(crate) fn add(&mut self, scale: i64, values: Values) {
        let scale = i128::from(scale);
        self.hole = self.low.filter(|_| self.stride == 0 && scale != 0 && !values.may_be_zero);
        let (low, high) = if scale < 0 { (values.high, values.low) } else { (values.low, values.high) };
        // Bounds stay far from the ends of `i128`, so that windows can be shifted without overflow.
        let shifted = |sum: Option<i128>, end: Option<i128>| {
            sum?.checked_add(end?.checked_mul(scale)?).filter(|bound| bound.unsigned_abs() < 1 << 120)
        };
        (self.low, self.high) = (shifted(self.low, low), shifted(self.high, high));
        let (modulus, residue) =
            if values.modulus <= 1 << 32 { (values.modulus, values.residue) } else { (1, 0) };
        self.stride = gcd(self.stride, scale * modulus);
        self.residue += scale * residue.rem_euclid(modulus);
    }

    pub(crate) fn low(&self) -> Option<i128> {
        self.low
    }

    pub(crate) fn high(&self) -> Option<i128> {
        self.high
    }

    /// A number that divides every value of the sum.
    pub(crate) fn common_factor(&self) -> i128 {
        gcd(self.stride, self.residue)
    }

    /// The distance, if it has only one value.
    pub(crate) fn constant(&self) -> Option<i64> {
        let value = self.low.filter(|&low| self.high == Some(low))?;
        let spare = 128 - self.width;
        Some((value << spare >> spare) as i64)
    }

    /// Whether `first` bytes from the one start and `second` bytes from the other can share a byte.
    /// `None` is any size.
    pub(crate) fn may_overlap(&self, first: Option<u64>, second: Option<u64>) -> bool {
        let space = 1_i128 << self.width;
        // No object fills more than half of the address space.
        let bound = |size: Option<u64>| size.map_or(space / 2, |size| i128::from(size).min(space / 2));
        let (from, to) = (1 - bound(first), bound(second) - 1);
        if !self.may_wrap {
            return self.reaches(from, to);
        }
        if let (Some(low), Some(high)) = (self.low, self.high) {
            let (first, last) = ((low - to - 1).div_euclid(space) + 1, (high - from).div_euclid(space));
            if last - first < MOST_WINDOWS {
                return (first..=last).any(|copy| self.reaches(from + copy * space, to + copy * space));
            }
        }
        Distance { low: None, high: None, stride: gcd(self.stride, space), hole: None, ..*self }
            .reaches(from, to)
    }

    /// Whether the sum can lie in `from..=to`.
    fn reaches(&self, from: i128, to: i128) -> bool {
        let from = self.low.map_or(from, |low| low.max(from));
        let to = self.high.map_or(to, |high| high.min(to));
        if self.stride == 0 {
            return from <= to;
        }
        let first = from + (self.residue - from).rem_euclid(self.stride);
        (if self.hole == Some(first) { first + self.stride } else { first }) <= to
    }
}

pub(crate) fn gcd(a: i128, b: i128) -> i128 {
    let (mut a, mut b) = (a.abs(), b.abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_values(rng: &mut fastrand::Rng) -> (Values, Vec<i128>) {
        let low = rng.i128(-20..20);
        let high = low + rng.i128(0..12);
        let (modulus, residue, may_be_zero) = (rng.i128(1..4), rng.i128(0..4), rng.bool());
        let all = (low..=high).filter(|x| (x - residue) % modulus == 0 && (may_be_zero || *x != 0)).collect();
        let (low, high) = (Some(low).filter(|_| rng.u8(..8) > 0), Some(high).filter(|_| rng.u8(..8) > 0));
        (Values { low, high, modulus, residue, may_be_zero }, all)
    }

    #[test]
    fn no_overlap_is_missed_in_a_six_bit_address_space() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut separated = 0;
        for _ in 0..20_000 {
            let (constant, may_wrap) = (rng.i128(-70..70), rng.bool());
            let mut distance = Distance::new(constant, 6, may_wrap);
            let mut sums = vec![constant];
            for _ in 0..rng.u8(0..3) {
                let (scale, (values, all)) = (rng.i64(-33..33), random_values(&mut rng));
                distance.add(scale, values);
                sums = sums
                    .iter()
                    .flat_map(|sum| all.iter().map(move |x| sum + i128::from(scale) * x))
                    .collect();
            }
            let (first, second) = (rng.u64(1..9), rng.u64(1..9));
            let overlaps = sums.iter().any(|&sum| {
                let real = if may_wrap { (sum + 32).rem_euclid(64) - 32 } else { sum };
                -i128::from(first) < real && real < i128::from(second)
            });
            let answer = distance.may_overlap(Some(first), Some(second));
            assert!(answer || !overlaps, "{distance:?} with sizes {first} and {second}");
            separated += usize::from(!answer);
        }
        assert!(separated > 8_000, "only {separated} were told apart");
    }

    #[test]
    fn an_odd_stride_separates_only_without_wrapping() {
        for may_wrap in [false, true] {
            let mut distance = Distance::new(4, 64, may_wrap);
            distance.add(12, Values::ANY);
            assert_eq!(distance.may_overlap(Some(4), Some(4)), may_wrap);
        }
    }
}
