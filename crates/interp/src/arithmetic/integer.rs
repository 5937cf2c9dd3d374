//! Integer operations on defined operands.

use std::cmp::Ordering;

use super::{Computed, Flags};
use crate::Promise;
use crate::word::{MAX_WIDTH, mask, sign_bit, sign_extend};

/// An operation on two integers of one width. The unary ones ignore their second operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IntOp {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
    UMin,
    UMax,
    SMin,
    SMax,
    Saturating(Wrapping, Sign),
    /// One bit: whether the operation wraps.
    Overflows(Wrapping, Sign),
    /// Two bits: -1, 0 or 1.
    ThreeWay(Sign),
    Abs,
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    SwapBytes,
    ReverseBits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wrapping {
    Add,
    Sub,
    Mul,
    Shl,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Unsigned,
    Signed,
}

impl IntOp {
    pub(crate) fn divides(self) -> Option<Sign> {
        match self {
            Self::UDiv | Self::URem => Some(Sign::Unsigned),
            Self::SDiv | Self::SRem => Some(Sign::Signed),
            _ => None,
        }
    }

    pub(crate) fn result_width(self, width: u32) -> u32 {
        match self {
            Self::Overflows(..) => 1,
            Self::ThreeWay(_) => 2,
            _ => width,
        }
    }
}

/// Applies `op`. A division by zero gives zero: the caller has reported it.
#[inline(always)]
pub(crate) fn compute(op: IntOp, flags: Flags, width: u32, a: u128, b: u128) -> Computed<u128> {
    let signed = |bits| sign_extend(bits, width);
    let exact = |lost: u128| flags.check(Flags::EXACT, Promise::Exact, || lost != 0);
    let edge = |at: u128| flags.check(Flags::POISON_AT_EDGE, Promise::OperandRange, || a == at);
    let spare = MAX_WIDTH - width;
    let (bits, broken) = match op {
        IntOp::Shl | IntOp::LShr | IntOp::AShr | IntOp::Saturating(Wrapping::Shl, _) if b >= width.into() => {
            (0, Some(Promise::OperandRange))
        }
        IntOp::Add => wrapping(Wrapping::Add, flags, width, a, b),
        IntOp::Sub => wrapping(Wrapping::Sub, flags, width, a, b),
        IntOp::Mul => wrapping(Wrapping::Mul, flags, width, a, b),
        IntOp::Shl => wrapping(Wrapping::Shl, flags, width, a, b),
        IntOp::UDiv | IntOp::SDiv | IntOp::URem | IntOp::SRem if b == 0 => (0, None),
        IntOp::UDiv => (a / b, exact(a % b)),
        IntOp::URem => (a % b, None),
        IntOp::SDiv => {
            (signed(a).wrapping_div(signed(b)) as u128, exact(signed(a).wrapping_rem(signed(b)) as u128))
        }
        IntOp::SRem => (signed(a).wrapping_rem(signed(b)) as u128, None),
        IntOp::LShr => (a >> b, exact(a & !(u128::MAX << b))),
        IntOp::AShr => ((signed(a) >> b) as u128, exact(a & !(u128::MAX << b))),
        IntOp::And => (a & b, None),
        IntOp::Or => (a | b, flags.check(Flags::DISJOINT, Promise::Disjoint, || a & b != 0)),
        IntOp::Xor => (a ^ b, None),
        IntOp::UMin => (a.min(b), None),
        IntOp::UMax => (a.max(b), None),
        IntOp::SMin => (signed(a).min(signed(b)) as u128, None),
        IntOp::SMax => (signed(a).max(signed(b)) as u128, None),
        IntOp::Saturating(op, sign) => (saturate(op, sign, width, a, b), None),
        IntOp::Overflows(op, sign) => (wraps(op, sign, width, a, b).into(), None),
        IntOp::ThreeWay(sign) => return (order(sign, width, a, b) as i8 as u128 & 3, None),
        IntOp::Abs => (signed(a).unsigned_abs(), edge(sign_bit(width))),
        IntOp::LeadingZeros => ((a.leading_zeros() - spare).into(), edge(0)),
        IntOp::TrailingZeros => (a.trailing_zeros().min(width).into(), edge(0)),
        IntOp::CountOnes => (a.count_ones().into(), None),
        IntOp::SwapBytes => (a.swap_bytes() >> spare, None),
        IntOp::ReverseBits => (a.reverse_bits() >> spare, None),
    };
    (bits & mask(width), broken)
}

#[inline(always)]
fn wrapped(op: Wrapping, a: u128, b: u128) -> u128 {
    match op {
        Wrapping::Add => a.wrapping_add(b),
        Wrapping::Sub => a.wrapping_sub(b),
        Wrapping::Mul => a.wrapping_mul(b),
        Wrapping::Shl => a << b,
    }
}

#[inline(always)]
fn wrapping(op: Wrapping, flags: Flags, width: u32, a: u128, b: u128) -> Computed<u128> {
    let broken = if flags.contains(Flags::NSW) && wraps(op, Sign::Signed, width, a, b) {
        Some(Promise::Nsw)
    } else if flags.contains(Flags::NUW) && wraps(op, Sign::Unsigned, width, a, b) {
        Some(Promise::Nuw)
    } else {
        None
    };
    (wrapped(op, a, b), broken)
}

#[inline(always)]
fn wraps(op: Wrapping, sign: Sign, width: u32, a: u128, b: u128) -> bool {
    let result = wrapped(op, a, b) & mask(width);
    let signed = |bits| sign_extend(bits, width);
    match (op, sign) {
        (Wrapping::Add, Sign::Unsigned) => result < a,
        (Wrapping::Sub, Sign::Unsigned) => a < b,
        (Wrapping::Mul, Sign::Unsigned) => a.checked_mul(b) != Some(result),
        (Wrapping::Shl, Sign::Unsigned) => result >> b != a,
        (Wrapping::Add, Sign::Signed) => (a ^ result) & (b ^ result) & sign_bit(width) != 0,
        (Wrapping::Sub, Sign::Signed) => (a ^ b) & (a ^ result) & sign_bit(width) != 0,
        (Wrapping::Mul, Sign::Signed) => signed(a).checked_mul(signed(b)) != Some(signed(result)),
        (Wrapping::Shl, Sign::Signed) => signed(result) >> b != signed(a),
    }
}

fn saturate(op: Wrapping, sign: Sign, width: u32, a: u128, b: u128) -> u128 {
    let top = sign_bit(width);
    match sign {
        _ if !wraps(op, sign, width, a, b) => wrapped(op, a, b),
        Sign::Unsigned if op == Wrapping::Sub => 0,
        Sign::Unsigned => mask(width),
        // A sum, difference or shift that wraps has the sign of its first operand.
        Sign::Signed if a & top != 0 => top,
        Sign::Signed => top - 1,
    }
}

#[inline(always)]
fn order(sign: Sign, width: u32, a: u128, b: u128) -> Ordering {
    match sign {
        Sign::Unsigned => a.cmp(&b),
        Sign::Signed => (a ^ sign_bit(width)).cmp(&(b ^ sign_bit(width))),
    }
}

bitflags::bitflags! {
    /// The outcomes for which a comparison is true.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Relation: u8 {
        const LESS = 1;
        const EQUAL = 1 << 1;
        const GREATER = 1 << 2;
        const UNORDERED = 1 << 3;
    }
}

impl Relation {
    #[inline(always)]
    pub(crate) fn holds(self, order: Ordering) -> bool {
        self.bits() >> (order as i8 + 1) & 1 != 0
    }

    pub(crate) fn is_equality(self) -> bool {
        self.contains(Self::LESS) == self.contains(Self::GREATER)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    pub(crate) relation: Relation,
    pub(crate) sign: Sign,
    pub(crate) flags: Flags,
}

#[inline(always)]
pub(crate) fn compare(comparison: Comparison, width: u32, a: u128, b: u128) -> Computed<u128> {
    let holds = comparison.relation.holds(order(comparison.sign, width, a, b));
    (
        holds.into(),
        comparison.flags.check(Flags::SAMESIGN, Promise::SameSign, || (a ^ b) & sign_bit(width) != 0),
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Right,
}

pub(crate) fn funnel_shift(direction: Direction, width: u32, high: u128, low: u128, amount: u128) -> u128 {
    let left = match (direction, (amount % u128::from(width)) as u32) {
        (Direction::Left, 0) => return high,
        (Direction::Right, 0) => return low,
        (Direction::Left, amount) => amount,
        (Direction::Right, amount) => width - amount,
    };
    (high << left | low >> (width - left)) & mask(width)
}
