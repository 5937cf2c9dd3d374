//! Signed and wide integers, floats and alignments as operands.

use llume_ir::{Align, ApInt, FloatKind, MAX_INT_WIDTH};
use smallvec::{SmallVec, smallvec};

use crate::fault::{Decoded, fail};
use crate::stream::Operands;

/// The sign goes in the lowest bit, so that small negative numbers stay short.
#[inline]
pub(crate) fn encode_signed(value: i64) -> u64 {
    value.unsigned_abs() << 1 | u64::from(value < 0)
}

#[inline]
pub(crate) fn decode_signed(operand: u64) -> i64 {
    match operand {
        1 => i64::MIN,
        _ if operand & 1 == 1 => -((operand >> 1) as i64),
        _ => (operand >> 1) as i64,
    }
}

/// The 64-bit words of an integer up to its highest set bit, each encoded as a signed number.
pub(crate) fn encode_wide(int: &ApInt) -> Vec<u64> {
    let mut bytes = int.to_le_bytes();
    bytes.resize(8 * int.unsigned_bits().div_ceil(64).max(1) as usize, 0);
    bytes.as_chunks().0.iter().map(|&word| encode_signed(i64::from_le_bytes(word))).collect()
}

pub(crate) fn decode_wide(width: u32, words: &[u64]) -> ApInt {
    let bytes: SmallVec<[u8; 16]> =
        words.iter().flat_map(|&word| decode_signed(word).to_le_bytes()).collect();
    ApInt::from_le_bytes(width, &bytes)
}

pub(crate) fn decode_width(width: u64) -> Decoded<u32> {
    if !(1..=MAX_INT_WIDTH.into()).contains(&width) {
        fail!("an integer cannot have {width} bits");
    }
    Ok(width as u32)
}

/// The two bounds of a range, whose width the record has given.
pub(crate) fn encode_range(lower: &ApInt, upper: &ApInt) -> Vec<u64> {
    if lower.width() <= 64 {
        return [lower, upper].map(|bound| encode_signed(bound.to_i64().unwrap_or(0))).into();
    }
    let (lower, upper) = (encode_wide(lower), encode_wide(upper));
    [vec![lower.len() as u64 | (upper.len() as u64) << 32], lower, upper].concat()
}

pub(crate) fn decode_range(width: u32, operands: &mut Operands<'_>) -> Decoded<(ApInt, ApInt)> {
    if width <= 64 {
        let mut bound = || operands.next().map(|bound| ApInt::from_i64(width, decode_signed(bound)));
        return Ok((bound()?, bound()?));
    }
    let counts = operands.next()?;
    let mut bound = |count| operands.take(count).map(|words| decode_wide(width, words));
    Ok((bound(counts & u64::from(u32::MAX))?, bound(counts >> 32)?))
}

/// A range of byte offsets, as in `inrange` and `initializes`.
pub(crate) fn decode_offsets(width: u32, operands: &mut Operands<'_>) -> Decoded<(i64, i64)> {
    let (first, end) = decode_range(width, operands)?;
    match first.to_i64().zip(end.to_i64()) {
        Some((first, end)) if first < end => Ok((first, end)),
        _ => fail!("a range of offsets must end after it starts"),
    }
}

pub(crate) fn encode_float(kind: FloatKind, bits: u128) -> SmallVec<[u64; 2]> {
    match kind {
        FloatKind::X86Fp80 => smallvec![(bits >> 16) as u64, bits as u64 & 0xffff],
        _ if kind.bits() > 64 => smallvec![bits as u64, (bits >> 64) as u64],
        _ => smallvec![bits as u64],
    }
}

pub(crate) fn decode_float(kind: FloatKind, operands: &mut Operands<'_>) -> Decoded<u128> {
    let first = u128::from(operands.next()?);
    Ok(match kind {
        FloatKind::X86Fp80 => first << 16 | u128::from(operands.next()? & 0xffff),
        _ if kind.bits() > 64 => first | u128::from(operands.next()?) << 64,
        _ => first & ((1 << kind.bits()) - 1),
    })
}

/// One more than the logarithm, or zero for none.
#[inline]
pub(crate) fn encode_align(align: impl Into<Option<Align>>) -> u64 {
    align.into().map_or(0, |align| u64::from(align.log2()) + 1)
}

#[inline]
pub(crate) fn decode_align(operand: u64) -> Decoded<Option<Align>> {
    if operand > encode_align(Align::MAX) {
        fail!("an alignment is greater than {}", Align::MAX.bytes());
    }
    Ok(operand.checked_sub(1).map(|log2| Align::from_log2(log2 as u32)))
}
