//! The conversions and integer functions of `<stdlib.h>`.

use super::Model;
use super::error_codes::{EINVAL, ERANGE};
use crate::arithmetic::float::{self, Format};
use crate::arithmetic::integer::Sign;
use crate::machine::{Machine, Run};
use crate::word::{Word, mask, sign_bit};

pub(super) fn find(name: &str) -> Option<Model> {
    Some(Model::Plain(match name {
        "abs" | "labs" | "llabs" | "imaxabs" => |machine| Ok(Word::signed(machine.signed(0)?.wrapping_abs())),
        "ffs" | "ffsl" | "ffsll" => |machine| {
            let bits = machine.unsigned(0)?;
            Ok(Word::new(if bits == 0 { 0 } else { (bits.trailing_zeros() + 1).into() }))
        },
        "atoi" | "atol" | "atoll" => |machine| Ok(to_integer(machine, 10, Sign::Signed, 64)?.0),
        "strtol" | "strtoll" | "strtoimax" => |machine| strtol(machine, Sign::Signed),
        "strtoul" | "strtoull" | "strtoumax" => |machine| strtol(machine, Sign::Unsigned),
        "atof" => |machine| Ok(to_float(machine, Format::Double)?.0),
        "strtod" => |machine| to_float(machine, Format::Double).and_then(|parsed| with_end(machine, parsed)),
        "strtof" => |machine| to_float(machine, Format::Single).and_then(|parsed| with_end(machine, parsed)),
        _ => return None,
    }))
}

/// A value, and how many bytes spell it.
type Parsed = (Word, usize);

fn with_end(machine: &mut Machine, (value, length): Parsed) -> Run<Word> {
    let (start, end) = (machine.argument(0)?, machine.argument(1)?);
    if end.bits != 0 {
        machine.store_pointer(&end, &start.offset(length as u64))?;
    }
    Ok(value)
}

/// Skips white space and a sign: whether that is a minus, and what follows.
fn after_sign(text: &[u8]) -> (bool, &[u8]) {
    match &text[text.iter().take_while(|byte| b" \t\n\x0b\x0c\r".contains(byte)).count()..] {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        rest => (false, rest),
    }
}

fn count_digits(text: &[u8], radix: u32) -> usize {
    text.iter().take_while(|&&byte| char::from(byte).is_digit(radix)).count()
}

fn after_hex_prefix(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"0x").or(text.strip_prefix(b"0X"))
}

fn strtol(machine: &mut Machine, sign: Sign) -> Run<Word> {
    let (radix, width) = (machine.signed(2)?, machine.frame().contract().result_width.clamp(1, 64));
    if radix != 0 && !(2..=36).contains(&radix) {
        machine.set_errno(EINVAL);
        return Ok(Word::ZERO);
    }
    let parsed = to_integer(machine, radix as u32, sign, width)?;
    with_end(machine, parsed)
}

fn to_integer(machine: &mut Machine, radix: u32, sign: Sign, width: u32) -> Run<Parsed> {
    let start = machine.argument(0)?;
    let text = machine.peek(&start);
    let (negative, rest) = after_sign(text);
    let (radix, rest) = match (radix, after_hex_prefix(rest)) {
        (0 | 16, Some(digits)) if count_digits(digits, 16) != 0 => (16, digits),
        (0, _) => (if rest.starts_with(b"0") { 8 } else { 10 }, rest),
        _ => (radix, rest),
    };
    let digits = &rest[..count_digits(rest, radix)];
    let end = text.len() - rest.len() + digits.len();
    let length = if digits.is_empty() { 0 } else { end };
    let magnitude = digits.iter().filter_map(|&digit| char::from(digit).to_digit(radix));
    let magnitude =
        magnitude.fold(0u128, |sum, digit| sum.saturating_mul(radix.into()).saturating_add(digit.into()));
    machine.consume(&start, end as u64 + 1)?;
    let limit = if sign == Sign::Signed { sign_bit(width) - u128::from(!negative) } else { mask(width) };
    if magnitude > limit {
        machine.set_errno(ERANGE);
        return Ok((Word::new(limit), length));
    }
    Ok((Word::new(if negative { magnitude.wrapping_neg() } else { magnitude }), length))
}

/// The length of the digits, point and exponent at the start of `text`, and whether there is an exponent.
fn measure_float(text: &[u8], radix: u32, exponent_letter: u8) -> Option<(usize, bool)> {
    let whole = count_digits(text, radix);
    let fraction = text[whole..].strip_prefix(b".").map(|rest| count_digits(rest, radix));
    if whole + fraction.unwrap_or(0) == 0 {
        return None;
    }
    let end = whole + fraction.map_or(0, |digits| digits + 1);
    let exponent =
        text[end..].split_first().filter(|(letter, _)| letter.eq_ignore_ascii_case(&exponent_letter));
    let exponent = exponent.and_then(|(_, rest)| {
        let sign = usize::from(matches!(rest.first(), Some(b'+' | b'-')));
        Some(count_digits(&rest[sign..], 10)).filter(|&digits| digits != 0).map(|digits| 1 + sign + digits)
    });
    Some((end + exponent.unwrap_or(0), exponent.is_some()))
}

/// The magnitude at the start of `text`, and its length.
fn parse_float(text: &[u8], format: Format) -> Option<(u128, usize)> {
    for (word, value) in [("infinity", f64::INFINITY), ("inf", f64::INFINITY), ("nan", f64::NAN)] {
        if text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes())) {
            return Some((format.round_double(value), word.len()));
        }
    }
    let (length, suffix) = match after_hex_prefix(text).and_then(|digits| measure_float(digits, 16, b'p')) {
        Some((length, has_exponent)) => (2 + length, if has_exponent { "" } else { "p0" }),
        None => (measure_float(text, 10, b'e')?.0, ""),
    };
    Some((float::parse(format, &[str::from_utf8(&text[..length]).ok()?, suffix].concat())?, length))
}

fn to_float(machine: &mut Machine, format: Format) -> Run<Parsed> {
    let start = machine.argument(0)?;
    let text = machine.peek(&start);
    let (negative, rest) = after_sign(text);
    let (skipped, parsed) = (text.len() - rest.len(), parse_float(rest, format));
    let is_number = rest.first().is_some_and(|first| !first.is_ascii_alphabetic());
    machine.consume(&start, (skipped + parsed.map_or(0, |parsed| parsed.1) + 1) as u64)?;
    let Some((magnitude, length)) = parsed else { return Ok((Word::ZERO, 0)) };
    if is_number && format.to_double(magnitude).is_infinite() {
        machine.set_errno(ERANGE);
    }
    Ok((Word::new(magnitude | if negative { sign_bit(format.width()) } else { 0 }), skipped + length))
}
