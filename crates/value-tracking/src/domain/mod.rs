//! Sets of integers, and what each operation makes of them.
//!
//! Every set is an over-approximation: it holds each value that the operation can give for members
//! of its operands' sets, leaving out results that are poison. An empty set so stands for a value
//! that is always poison or never computed. Widths go up to [`MAX_WIDTH`].

mod bits;
mod facts;
mod objects;
mod range;
mod range_ops;
mod relation;
#[cfg(test)]
mod tests;

pub use bits::KnownBits;
pub use facts::IntFacts;
pub use objects::Objects;
pub use range::Range;
pub(crate) use range_ops::NoWrap;
pub use relation::Relation;

/// The widest integer that is tracked. Nothing is known of wider ones.
pub const MAX_WIDTH: u32 = 128;

/// The lowest `count` bits set.
#[inline]
pub(crate) fn mask(count: u32) -> u128 {
    // A load is quicker than a shift of two words.
    static MASKS: [u128; 129] = {
        let (mut masks, mut count) = ([u128::MAX; 129], 0);
        while count < 128 {
            masks[count] = (1 << count) - 1;
            count += 1;
        }
        masks
    };
    MASKS[count.min(128) as usize]
}

#[inline]
pub(crate) fn sign_bit(width: u32) -> u128 {
    1 << (width - 1)
}

/// The low `width` bits of `value`, read as signed.
#[inline]
pub(crate) fn signed(width: u32, value: u128) -> i128 {
    (value << (128 - width)) as i128 >> (128 - width)
}

/// The fewest bits that hold `value`.
#[inline]
fn bit_length(value: u128) -> u32 {
    128 - value.leading_zeros()
}
