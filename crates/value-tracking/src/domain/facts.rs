//! Known bits and a range together, each sharpened by the other.

use llume_ir::{BinOp, Flags};

use super::{KnownBits, MAX_WIDTH, NoWrap, Range, Relation, bit_length, mask, sign_bit};

/// The values that an integer, or the address of a pointer, may have when it is not poison.
///
/// ```
/// use llume_value_tracking::{IntFacts, Range};
///
/// let digit = IntFacts::from(Range::unsigned(8, 0, 9));
/// assert_eq!(digit.bits().zeros(), 0b1111_0000);
/// assert!(digit.is_non_negative() && !digit.contains(10));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct IntFacts {
    bits: KnownBits,
    range: Range,
}

impl From<Range> for IntFacts {
    fn from(range: Range) -> Self {
        Self::new(KnownBits::unknown(range.width()), range)
    }
}

impl From<KnownBits> for IntFacts {
    fn from(bits: KnownBits) -> Self {
        Self::new(bits, Range::full(bits.width()))
    }
}

impl IntFacts {
    /// The integers that are in both `bits` and `range`.
    pub(crate) fn new(mut bits: KnownBits, mut range: Range) -> Self {
        let width = bits.width();
        if bits.zeros() | bits.ones() != 0 {
            let hull = Range::unsigned(width, bits.ones(), bits.possible());
            range = range.intersect(&hull);
        }
        if !range.is_full() {
            let (low, high) = range.unsigned_bounds();
            bits = bits.intersect(&KnownBits::between(width, low, high));
        }
        if range.is_empty() || bits.is_empty() { Self::empty(width) } else { Self { bits, range } }
    }

    /// Every integer of `width` bits.
    pub(crate) fn unknown(width: u32) -> Self {
        Self { bits: KnownBits::unknown(width), range: Range::full(width) }
    }

    /// No integer: the value is poison, or never computed.
    pub(crate) fn empty(width: u32) -> Self {
        Self { bits: KnownBits::new(width, !0, !0), range: Range::empty(width) }
    }

    /// The low `width` bits of `value` alone.
    pub(crate) fn constant(width: u32, value: u128) -> Self {
        Self { bits: KnownBits::constant(width, value), range: Range::constant(width, value) }
    }

    /// Every integer but zero.
    pub(crate) fn non_zero(width: u32) -> Self {
        Range::unsigned(width, 1, u128::MAX).into()
    }

    /// The multiples of `alignment`, which is a power of two.
    pub(crate) fn aligned(width: u32, alignment: u64) -> Self {
        KnownBits::new(width, u128::from(alignment) - 1, 0).into()
    }

    /// The integers that stand in `relation` to some member of `other`.
    pub(crate) fn related_to(relation: Relation, other: &Self) -> Self {
        let width = other.width();
        if other.is_empty() || relation == Relation::EQ {
            return *other;
        }
        let (unsigned, signed) = (other.unsigned_bounds(), other.signed_bounds());
        let strict = !Relation::EQ.implies(relation);
        let mut range = match other.as_constant() {
            Some(value) if strict => Range::constant(width, value).complement(),
            _ => Range::full(width),
        };
        let mut limit = |order: Relation, allowed: Range| {
            if relation.implies(order | Relation::EQ) {
                range = allowed.intersect(&range);
            }
        };
        limit(Relation::ULT, Range::unsigned(width, 0, unsigned.1.saturating_sub(strict.into())));
        limit(Relation::UGT, Range::unsigned(width, unsigned.0.saturating_add(strict.into()), u128::MAX));
        limit(Relation::SLT, Range::signed(width, i128::MIN, signed.1.saturating_sub(strict.into())));
        limit(Relation::SGT, Range::signed(width, signed.0.saturating_add(strict.into()), i128::MAX));
        range.into()
    }

    /// The number of bits.
    pub fn width(&self) -> u32 {
        self.bits.width()
    }

    /// The bits that all members share.
    pub fn bits(&self) -> KnownBits {
        self.bits
    }

    /// An interval that holds all members.
    pub fn range(&self) -> Range {
        self.range
    }

    /// Whether there is no member.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    /// Whether nothing is known.
    pub fn is_unknown(&self) -> bool {
        self.range.is_full()
    }

    /// Whether `value` may be a member.
    pub fn contains(&self, value: u128) -> bool {
        self.bits.contains(value) && self.range.contains(value)
    }

    /// The only member.
    pub fn as_constant(&self) -> Option<u128> {
        self.range.as_constant()
    }

    /// Bounds on the members read as unsigned, both included.
    pub fn unsigned_bounds(&self) -> (u128, u128) {
        let (low, high) = self.range.unsigned_bounds();
        (low.max(self.bits.ones()), high.min(self.bits.possible()))
    }

    /// Bounds on the members read as signed, both included.
    pub fn signed_bounds(&self) -> (i128, i128) {
        let (by_range, by_bits) = (self.range.signed_bounds(), self.bits.signed_bounds());
        (by_range.0.max(by_bits.0), by_range.1.min(by_bits.1))
    }

    /// Whether the highest bit is clear in all members.
    pub fn is_non_negative(&self) -> bool {
        self.bits.zeros() & sign_bit(self.width()) != 0
    }

    /// What holds of the members of both.
    pub(crate) fn union(&self, other: &Self) -> Self {
        if other.is_empty() || self.is_unknown() {
            *self
        } else if self.is_empty() || other.is_unknown() {
            *other
        } else {
            Self::new(self.bits.union(&other.bits), self.range.union(&other.range))
        }
    }

    /// The members that both have.
    pub(crate) fn intersect(&self, other: &Self) -> Self {
        if other.is_unknown() {
            *self
        } else if self.is_unknown() {
            *other
        } else {
            Self::new(self.bits.intersect(&other.bits), self.range.intersect(&other.range))
        }
    }

    /// A set that includes `grown`, which includes this one, and that can be widened again only a
    /// few times: a bound that moved goes to the next limit of the signed or unsigned values, and
    /// a bit that was lost takes those above it along.
    pub(crate) fn widen(&self, grown: &Self) -> Self {
        if self.is_empty() {
            return *grown;
        }
        let (width, half) = (self.width(), mask(self.width() - 1));
        let (old, new) = (self.range, grown.range);
        let down = if new.first() == old.first() { 0 } else { new.first() & half };
        let up = if new.last() == old.last() { 0 } else { !new.last() & half };
        let range = Range::spanning(width, new.first() - down, new.span().saturating_add(down + up));
        let lost = (self.bits.zeros() ^ grown.bits.zeros()) | (self.bits.ones() ^ grown.bits.ones());
        Self::new(grown.bits.keep_low(lost.trailing_zeros()), range)
    }

    /// The outcomes that comparing a member with one of `other` may have.
    pub(crate) fn relation(&self, other: &Self) -> Relation {
        fn order<T: Ord>(a: (T, T), b: (T, T), less: Relation, greater: Relation) -> Relation {
            let when = |possible: bool, outcome| if possible { outcome } else { Relation::NEVER };
            when(a.0 < b.1, less) | when(a.1 > b.0, greater) | when(a.0 <= b.1 && a.1 >= b.0, Relation::EQ)
        }
        if self.is_empty() || other.is_empty() {
            return Relation::NEVER;
        }
        if self.is_unknown() && other.is_unknown() && self.width() > 1 {
            return Relation::ANY;
        }
        let mut outcomes =
            order(self.unsigned_bounds(), other.unsigned_bounds(), Relation::ULT, Relation::UGT)
                & order(self.signed_bounds(), other.signed_bounds(), Relation::SLT, Relation::SGT);
        if other.as_constant().map_or_else(|| self.intersect(other).is_empty(), |only| !self.contains(only)) {
            outcomes = outcomes & !Relation::EQ;
        }
        let same_bits = self.bits.xor(&other.bits).zeros();
        if same_bits & sign_bit(self.width()) == 0 { outcomes } else { outcomes & Relation::SAME_SIGN }
    }

    #[inline]
    fn binary(&self, other: &Self, op: impl FnOnce() -> (KnownBits, Range)) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::empty(self.width());
        }
        let (bits, range) = op();
        Self::new(bits, range)
    }

    /// The results of an operation of which only bounds are known.
    fn bounded(&self, other: &Self, op: impl FnOnce() -> Range) -> Self {
        self.binary(other, || (KnownBits::unknown(self.width()), op()))
    }

    /// Any operation on two integers, with the flags of its instruction.
    pub(crate) fn apply(&self, op: BinOp, other: &Self, flags: Flags) -> Option<Self> {
        let result = match op {
            BinOp::Add => self.add(other, flags.into()),
            BinOp::Sub => self.sub(other, flags.into()),
            BinOp::Mul => self.mul(other, flags.into()),
            BinOp::Shl => self.shl(other, flags.into()),
            BinOp::UDiv => self.udiv(other),
            BinOp::SDiv => self.sdiv(other),
            BinOp::URem => self.urem(other),
            BinOp::SRem => self.srem(other),
            BinOp::LShr => self.lshr(other),
            BinOp::AShr => self.ashr(other),
            BinOp::And => self.and(other),
            BinOp::Or => self.or(other).non_zero_if(!self.contains(0) || !other.contains(0)),
            BinOp::Xor => self.xor(other),
            _ => return None,
        };
        Some(result.non_zero_if(flags.contains(Flags::EXACT) && !self.contains(0)))
    }

    /// Whether `op` keeps the promises of `no_wrap` for all members.
    pub(crate) fn never_wraps(&self, op: BinOp, other: &Self, no_wrap: NoWrap) -> bool {
        let width = self.width();
        // With twice the bits nothing wraps, so the exact results can be held against the limits.
        let fits = |extend: fn(&Self, u32) -> Self| {
            let limits = extend(&Self::unknown(width), 2 * width).range;
            let second = if op.is_shift() { other.zext(2 * width) } else { extend(other, 2 * width) };
            extend(self, 2 * width)
                .apply(op, &second, Flags::empty())
                .is_some_and(|exact| limits.includes(&exact.range))
        };
        let counts_fit = !op.is_shift() || other.unsigned_bounds().1 < width.into();
        no_wrap == NoWrap::default()
            || (2 * width <= MAX_WIDTH
                && counts_fit
                && (!no_wrap.unsigned || fits(Self::zext))
                && (!no_wrap.signed || fits(Self::sext)))
    }

    /// `add`.
    pub(crate) fn add(&self, other: &Self, no_wrap: NoWrap) -> Self {
        self.binary(other, || (self.bits.add(&other.bits), self.range.add(&other.range, no_wrap)))
    }

    /// `sub`.
    pub(crate) fn sub(&self, other: &Self, no_wrap: NoWrap) -> Self {
        self.binary(other, || (self.bits.sub(&other.bits), self.range.sub(&other.range, no_wrap)))
    }

    /// `mul`.
    pub(crate) fn mul(&self, other: &Self, no_wrap: NoWrap) -> Self {
        let product =
            self.binary(other, || (self.bits.mul(&other.bits), self.range.mul(&other.range, no_wrap)));
        product.non_zero_if((no_wrap.signed || no_wrap.unsigned) && !self.contains(0) && !other.contains(0))
    }

    pub(crate) fn non_zero_if(self, condition: bool) -> Self {
        if condition && self.contains(0) { Self::non_zero(self.width()).intersect(&self) } else { self }
    }

    /// `udiv`.
    pub(crate) fn udiv(&self, other: &Self) -> Self {
        self.bounded(other, || self.range.udiv(&other.range))
    }

    /// `sdiv`.
    pub(crate) fn sdiv(&self, other: &Self) -> Self {
        self.bounded(other, || self.range.sdiv(&other.range))
    }

    /// `urem`.
    pub(crate) fn urem(&self, other: &Self) -> Self {
        self.binary(other, || (self.bits.rem(&other.bits), self.range.urem(&other.range)))
    }

    /// `srem`.
    pub(crate) fn srem(&self, other: &Self) -> Self {
        self.binary(other, || (self.bits.rem(&other.bits), self.range.srem(&other.range)))
    }

    /// `and`.
    pub(crate) fn and(&self, other: &Self) -> Self {
        let high = self.unsigned_bounds().1.min(other.unsigned_bounds().1);
        self.binary(other, || (self.bits.and(&other.bits), Range::unsigned(self.width(), 0, high)))
    }

    /// `or`.
    pub(crate) fn or(&self, other: &Self) -> Self {
        let (a, b) = (self.unsigned_bounds(), other.unsigned_bounds());
        self.binary(other, || {
            (self.bits.or(&other.bits), Range::unsigned(self.width(), a.0.max(b.0), a.1.saturating_add(b.1)))
        })
    }

    /// `xor`.
    pub(crate) fn xor(&self, other: &Self) -> Self {
        let flips_all = other.as_constant() == Some(mask(self.width()));
        let range = if flips_all { self.range.not() } else { Range::full(self.width()) };
        self.binary(other, || (self.bits.xor(&other.bits), range))
    }

    /// A shift by each count that `count` allows, with `range` given the least and the greatest.
    fn shift(
        &self,
        count: &Self,
        bits: fn(&KnownBits, u32) -> KnownBits,
        range: impl FnOnce((u32, u32)) -> Range,
    ) -> Self {
        let (least, most) = count.unsigned_bounds();
        let most = most.min((self.width() - 1).into());
        if self.is_empty() || least > most {
            return Self::empty(self.width());
        }
        let mut known = Self::empty(self.width()).bits;
        for count in (least..=most).filter(|&n| count.contains(n)) {
            known = known.union(&bits(&self.bits, count as u32));
            if known.zeros() | known.ones() == 0 {
                break;
            }
        }
        Self::new(known, range((least as u32, most as u32)))
    }

    /// `shl`.
    pub(crate) fn shl(&self, count: &Self, no_wrap: NoWrap) -> Self {
        let keeps_a_bit =
            self.bits.ones() & 1 == 1 || ((no_wrap.signed || no_wrap.unsigned) && !self.contains(0));
        self.shift(count, KnownBits::shl, |counts| self.range.shl(counts, no_wrap)).non_zero_if(keeps_a_bit)
    }

    /// `lshr`.
    pub(crate) fn lshr(&self, count: &Self) -> Self {
        self.shift(count, KnownBits::lshr, |counts| self.range.lshr(counts))
    }

    /// `ashr`.
    pub(crate) fn ashr(&self, count: &Self) -> Self {
        self.shift(count, KnownBits::ashr, |counts| self.range.ashr(counts))
    }

    /// `zext`, or `trunc` if `width` is the smaller.
    pub(crate) fn zext(&self, width: u32) -> Self {
        if self.is_empty() {
            Self::empty(width)
        } else {
            Self::new(self.bits.zext(width), self.range.zext(width))
        }
    }

    /// `sext`, or `trunc` if `width` is the smaller.
    pub(crate) fn sext(&self, width: u32) -> Self {
        if self.is_empty() {
            return Self::empty(width);
        }
        Self::new(self.bits.sext(width), self.range.sext(width))
            .non_zero_if(width >= self.width() && !self.contains(0))
    }

    /// `llvm.umin`, `llvm.umax`, `llvm.smin` or `llvm.smax`: the operand that stands in `order`
    /// to the other.
    pub(crate) fn extreme(&self, other: &Self, order: Relation) -> Self {
        let wins = |a: &Self, b: &Self| a.intersect(&Self::related_to(order | Relation::EQ, b));
        wins(self, other).union(&wins(other, self))
    }

    /// `llvm.abs`, which leaves the signed minimum as it is.
    pub fn abs(&self) -> Self {
        let low = KnownBits::new(self.width(), mask(self.bits.trailing_zeros()), 0);
        self.binary(self, || (low, self.range.abs()))
    }

    /// `llvm.ctpop`.
    pub(crate) fn count_ones(&self) -> Self {
        let least = self.bits.ones().count_ones().max((!self.contains(0)).into());
        self.count(least, self.bits.possible().count_ones())
    }

    /// `llvm.ctlz`.
    pub(crate) fn leading_zeros(&self) -> Self {
        let (low, high) = self.unsigned_bounds();
        self.count(self.width() - bit_length(high), self.width() - bit_length(low))
    }

    /// `llvm.cttz`.
    pub(crate) fn trailing_zeros(&self) -> Self {
        let most = if self.contains(0) {
            self.width()
        } else {
            bit_length(self.unsigned_bounds().1).saturating_sub(1)
        };
        self.count(self.bits.trailing_zeros(), most.min(self.bits.ones().trailing_zeros()))
    }

    fn count(&self, least: u32, most: u32) -> Self {
        self.bounded(self, || Range::unsigned(self.width(), least.into(), most.into()))
    }

    /// The members with their bits moved by `permutation`, as `llvm.bswap` or a rotation does.
    pub(crate) fn permute(&self, permutation: impl Fn(u128) -> u128) -> Self {
        Self::from(self.bits.map(self.width(), permutation)).non_zero_if(!self.contains(0))
    }
}
