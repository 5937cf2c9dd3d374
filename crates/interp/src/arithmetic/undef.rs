//! Integer operations on operands that are poison or have undef bits.
//!
//! A bit of the result is undef unless it is the same for every choice of the operands' undef bits. That is
//! exact for bitwise operations, sums, shifts by a defined amount and comparisons, and errs towards undef for
//! the rest. The result is poison if an extreme choice of the operands makes it so.

use super::integer::{self, Comparison, Direction, IntOp, Sign};
use super::{Computed, Flags};
use crate::Promise;
use crate::word::{Origin, Word, mask, sign_bit};

/// The least and greatest choice, taken as unsigned and then as signed.
pub(super) fn extremes(value: &Word, width: u32) -> [u128; 4] {
    let (least, greatest, sign) = (value.bits, value.bits | value.undef, value.undef & sign_bit(width));
    [least, greatest, least | sign, greatest & !sign]
}

fn broken_at_extremes(
    width: u32,
    a: &Word,
    b: &Word,
    compute: impl Fn(u128, u128) -> Computed<u128>,
) -> Option<Promise> {
    extremes(a, width).into_iter().find_map(|a| extremes(b, width).into_iter().find_map(|b| compute(a, b).1))
}

fn first_origin(a: &Word, b: &Word) -> Origin {
    if a.is_defined() { b.origin } else { a.origin }
}

/// Every bit that a number up to `limit` may have.
fn up_to(limit: u128) -> u128 {
    u128::MAX.checked_shr(limit.leading_zeros()).unwrap_or(0)
}

pub(crate) fn compute(op: IntOp, flags: Flags, width: u32, a: &Word, b: &Word) -> Computed {
    let plain = |a, b| integer::compute(op, Flags::empty(), width, a, b).0;
    let bits = plain(a.bits, b.bits);
    if a.is_poison() || b.is_poison() {
        return (Word::spoiled_by(bits, width, &[a, b]), None);
    }
    let (most_a, most_b) = (a.bits | a.undef, b.bits | b.undef);
    let undef = match op {
        IntOp::And | IntOp::Or => bits ^ plain(most_a, most_b),
        IntOp::Xor => a.undef | b.undef,
        IntOp::Add => a.undef | b.undef | (bits ^ plain(most_a, most_b)),
        IntOp::Sub => a.undef | b.undef | (plain(a.bits, most_b) ^ plain(most_a, b.bits)),
        IntOp::Mul => {
            let lowest = (a.undef.trailing_zeros() + most_b.trailing_zeros())
                .min(b.undef.trailing_zeros() + most_a.trailing_zeros());
            u128::MAX.checked_shl(lowest).unwrap_or(0) & up_to(most_a.saturating_mul(most_b))
        }
        IntOp::Shl | IntOp::LShr | IntOp::AShr if b.is_defined() => plain(a.undef, b.bits),
        IntOp::Shl | IntOp::AShr if most_a == 0 => 0,
        IntOp::LShr => up_to(most_a),
        IntOp::UDiv => up_to(plain(most_a, b.bits)),
        IntOp::URem => up_to(most_a.min(most_b.wrapping_sub(1))),
        IntOp::UMin | IntOp::UMax | IntOp::SMin | IntOp::SMax => {
            let from = if matches!(op, IntOp::UMin | IntOp::UMax) { 0 } else { 2 };
            let [least, most] =
                [from, from + 1].map(|end| plain(extremes(a, width)[end], extremes(b, width)[end]));
            up_to(least ^ most) & (a.undef | b.undef | (a.bits ^ b.bits))
        }
        IntOp::SwapBytes | IntOp::ReverseBits => plain(a.undef, 0),
        IntOp::LeadingZeros | IntOp::TrailingZeros if bits == plain(most_a, 0) => 0,
        IntOp::LeadingZeros | IntOp::TrailingZeros | IntOp::CountOnes => up_to(width.into()),
        _ => u128::MAX,
    };
    (
        Word::with_undef(bits, undef & mask(op.result_width(width)), first_origin(a, b)),
        broken_at_extremes(width, a, b, |a, b| integer::compute(op, flags, width, a, b)),
    )
}

pub(crate) fn compare(comparison: Comparison, width: u32, a: &Word, b: &Word) -> Computed {
    let at = |a, b| integer::compare(comparison, width, a, b);
    let bits = at(a.bits, b.bits).0;
    if a.is_poison() || b.is_poison() {
        return (Word::spoiled_by(bits, 1, &[a, b]), None);
    }
    let decided = if comparison.relation.is_equality() {
        (a.bits ^ b.bits) & !(a.undef | b.undef) != 0
    } else {
        let least = if comparison.sign == Sign::Signed { 2 } else { 0 };
        let (a, b) = (extremes(a, width), extremes(b, width));
        at(a[least], b[least + 1]).0 == at(a[least + 1], b[least]).0
    };
    (Word::with_undef(bits, (!decided).into(), first_origin(a, b)), broken_at_extremes(width, a, b, at))
}

pub(crate) fn funnel_shift(direction: Direction, width: u32, high: &Word, low: &Word, amount: &Word) -> Word {
    let shift = |high, low| integer::funnel_shift(direction, width, high, low, amount.bits);
    let bits = shift(high.bits, low.bits);
    if high.is_poison() || low.is_poison() || !amount.is_defined() {
        return Word::spoiled_by(bits, width, &[high, low, amount]);
    }
    Word::with_undef(bits, shift(high.undef, low.undef), first_origin(high, low))
}

/// Whether some choice of `value` is `bits`.
pub(crate) fn may_be(value: &Word, bits: u128) -> bool {
    value.is_poison() || bits & !value.undef == value.bits
}
