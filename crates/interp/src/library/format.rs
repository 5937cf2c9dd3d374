//! The formatting of `printf`, as glibc does it.

use crate::Limit;
use crate::arithmetic::float::Format;
use crate::machine::{Machine, Run};
use crate::program::VaList;
use crate::types::Class;
use crate::word::{Word, sign_extend};

/// How the values to format follow the template.
#[derive(Clone, Copy)]
pub(super) enum Arguments {
    Passed,
    /// In a `va_list`.
    Listed,
}

enum Next {
    Argument(usize),
    InMemory(Word),
}

#[derive(Default)]
struct Directive {
    left: bool,
    zeros: bool,
    alternate: bool,
    /// What goes before a number that is not negative.
    plus: &'static str,
    width: usize,
    precision: Option<usize>,
}

struct Formatter<'m, 'a> {
    machine: &'m mut Machine<'a>,
    next: Next,
    text: Vec<u8>,
}

/// The most digits after the point that a `double` can have; any more are zeros.
const EXACT_DIGITS: usize = 1100;

/// Formats the argument at `position` with the values that follow it.
pub(super) fn format(machine: &mut Machine, position: usize, arguments: Arguments) -> Run<Vec<u8>> {
    let template = machine.string_argument(position)?;
    let next = match arguments {
        Arguments::Passed => Next::Argument(position + 1),
        Arguments::Listed => {
            let list = machine.argument(position + 1)?;
            Next::InMemory(machine.passed_variable_arguments(&list)?)
        }
    };
    let (mut formatter, mut rest) = (Formatter { machine, next, text: Vec::new() }, &template[..]);
    while let Some(&byte) = rest.split_off_first() {
        match byte {
            b'%' => formatter.directive(&mut rest)?,
            _ => formatter.text.push(byte),
        }
    }
    Ok(formatter.text)
}

fn take(rest: &mut &[u8], prefix: &str) -> bool {
    rest.strip_prefix(prefix.as_bytes()).map(|after| *rest = after).is_some()
}

impl Formatter<'_, '_> {
    /// The low `width` bits of the next value.
    fn value(&mut self, class: Class, width: u32) -> Run<Word> {
        let value = match &mut self.next {
            Next::Argument(index) => self.machine.raw_argument(std::mem::replace(index, *index + 1))?,
            Next::InMemory(next) => self.machine.take_variable_argument(next, class, width.max(32))?,
        };
        self.machine.require_defined(value.truncated(width), "a value that is formatted by")
    }

    /// A width or a precision.
    fn number(&mut self, rest: &mut &[u8]) -> Run<i64> {
        if take(rest, "*") {
            return Ok(sign_extend(self.value(Class::Integer, 32)?.bits, 32) as i64);
        }
        let digits = rest
            .split_off(..rest.iter().take_while(|byte| byte.is_ascii_digit()).count())
            .unwrap_or_default();
        Ok(digits
            .iter()
            .fold(0i64, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into())))
    }

    fn directive(&mut self, rest: &mut &[u8]) -> Run {
        let mut directive = Directive::default();
        while let Some(flag) = rest.first().filter(|byte| b"-0#+ '".contains(byte)) {
            match flag {
                b'-' => directive.left = true,
                b'0' => directive.zeros = true,
                b'#' => directive.alternate = true,
                b'+' => directive.plus = "+",
                b' ' if directive.plus.is_empty() => directive.plus = " ",
                _ => {}
            }
            rest.split_off_first();
        }
        let width = self.number(rest)?;
        (directive.left, directive.width) = (directive.left || width < 0, width.unsigned_abs() as usize);
        if take(rest, ".") {
            directive.precision = usize::try_from(self.number(rest)?).ok();
        }
        let (long, pointer) = (self.machine.program.long_width, self.machine.program.pointer_width);
        let sizes = [
            ("hh", 8),
            ("h", 16),
            ("ll", 64),
            ("l", long),
            ("j", 64),
            ("z", pointer),
            ("t", pointer),
            ("L", 64),
        ];
        let (modifier, size) = sizes.into_iter().find(|size| take(rest, size.0)).unwrap_or(("", 32));
        let conversion = rest.split_off_first().copied().unwrap_or(b'?');

        let padding =
            directive.width.max(directive.precision.filter(|_| conversion != b's').unwrap_or(0)) as u64;
        if padding.saturating_add(self.text.len() as u64) > self.machine.options.max_memory {
            return Err(self.machine.limit(Limit::Memory));
        }
        self.machine.spend_on_bytes(padding)?;
        match conversion {
            b'%' => self.text.push(b'%'),
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' | b'b' => {
                let bits = self.value(Class::Integer, size)?.bits;
                self.integer(directive, conversion, bits, size);
            }
            b'c' if modifier.is_empty() => {
                let byte = self.value(Class::Integer, 8)?.bits as u8;
                self.pad(&Directive { zeros: false, ..directive }, "", &[byte]);
            }
            b's' if modifier.is_empty() => {
                let string = self.value(Class::Pointer, pointer)?;
                let text = self
                    .machine
                    .read_string(&string, directive.precision.map_or(u64::MAX, |limit| limit as u64))?;
                self.pad(&Directive { zeros: false, ..directive }, "", &text);
            }
            b'p' => {
                let value = self.value(Class::Pointer, pointer)?;
                self.machine.check_address_use(&value, "printing it")?;
                match value.bits {
                    0 => self.pad(&Directive { zeros: false, ..directive }, "", b"(nil)"),
                    bits => self.integer(Directive { alternate: true, ..directive }, b'x', bits, pointer),
                }
            }
            b'n' => {
                let place = self.value(Class::Pointer, pointer)?;
                self.machine.store(&place, size, 1, &Word::new(self.text.len() as u128).truncated(size))?;
            }
            _ if b"fega".contains(&conversion.to_ascii_lowercase()) => {
                let format = if modifier == "L" { self.long_double() } else { Format::Double };
                let value = format.to_double(self.value(Class::Float(format), format.width())?.bits);
                self.float(directive, conversion, value);
            }
            _ => {
                return Err(self
                    .machine
                    .unsupported(format!("the conversion `%{modifier}{}`", conversion.escape_ascii())));
            }
        }
        Ok(())
    }

    fn long_double(&self) -> Format {
        let leaves = &self.machine.frame().contract().leaves;
        match (&self.next, self.machine.program.va_list) {
            (&Next::Argument(index), _)
                if let Some(Class::Float(format)) = leaves.get(index).map(|leaf| leaf.class) =>
            {
                format
            }
            (_, VaList::SystemV) => Format::X87,
            (_, VaList::Aapcs) => Format::Quad,
            (_, VaList::Pointer) => Format::Double,
        }
    }

    fn pad(&mut self, directive: &Directive, prefix: &str, body: &[u8]) {
        let missing = directive.width.saturating_sub(prefix.len() + body.len());
        let fill = |byte: u8, applies: bool| std::iter::repeat_n(byte, if applies { missing } else { 0 });
        self.text.extend(fill(b' ', !directive.left && !directive.zeros).chain(prefix.bytes()));
        self.text.extend(fill(b'0', !directive.left && directive.zeros).chain(body.iter().copied()));
        self.text.extend(fill(b' ', directive.left));
    }

    fn integer(&mut self, directive: Directive, conversion: u8, bits: u128, size: u32) {
        let (signed, marked) = (sign_extend(bits, size), directive.alternate && bits != 0);
        let (prefix, mut digits) = match conversion {
            b'd' | b'i' => (if signed < 0 { "-" } else { directive.plus }, signed.unsigned_abs().to_string()),
            b'o' => ("", format!("{bits:o}")),
            b'x' => (if marked { "0x" } else { "" }, format!("{bits:x}")),
            b'X' => (if marked { "0X" } else { "" }, format!("{bits:X}")),
            b'b' => (if marked { "0b" } else { "" }, format!("{bits:b}")),
            _ => ("", bits.to_string()),
        };
        if bits == 0 {
            digits.clear();
        }
        let least = if conversion == b'o' && directive.alternate { digits.len() + 1 } else { 0 };
        digits.insert_str(
            0,
            &"0".repeat(directive.precision.unwrap_or(1).max(least).saturating_sub(digits.len())),
        );
        self.pad(
            &Directive { zeros: directive.zeros && directive.precision.is_none(), ..directive },
            prefix,
            digits.as_bytes(),
        );
    }

    fn float(&mut self, mut directive: Directive, conversion: u8, value: f64) {
        let mut prefix = String::from(if value.is_sign_negative() { "-" } else { directive.plus });
        let (magnitude, precision) = (value.abs(), directive.precision.unwrap_or(6));
        let (mut digits, exponent) = match conversion.to_ascii_lowercase() {
            _ if !value.is_finite() => (if value.is_nan() { "nan" } else { "inf" }.into(), String::new()),
            b'f' => (fixed(magnitude, precision), String::new()),
            b'e' => with_exponent(scientific(magnitude, precision)),
            b'g' => general(magnitude, precision.max(1), directive.alternate),
            _ => {
                prefix.push_str("0x");
                hexadecimal(magnitude, directive.precision)
            }
        };
        directive.zeros &= value.is_finite();
        if directive.alternate && value.is_finite() && !digits.contains('.') {
            digits.push('.');
        }
        digits.push_str(&exponent);
        if conversion.is_ascii_uppercase() {
            prefix.make_ascii_uppercase();
            digits.make_ascii_uppercase();
        }
        self.pad(&directive, &prefix, digits.as_bytes());
    }
}

fn fixed(value: f64, precision: usize) -> String {
    format!("{value:.*}", precision.min(EXACT_DIGITS)) + &"0".repeat(precision.saturating_sub(EXACT_DIGITS))
}

fn scientific(value: f64, precision: usize) -> (String, i32) {
    let text = format!("{value:.*e}", precision.min(EXACT_DIGITS));
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.to_owned() + &"0".repeat(precision.saturating_sub(EXACT_DIGITS)), exponent.parse().unwrap_or(0))
}

fn with_exponent((digits, exponent): (String, i32)) -> (String, String) {
    (digits, format!("e{exponent:+03}"))
}

fn without_trailing_zeros(digits: &str) -> String {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }.into()
}

fn general(value: f64, significant: usize, keep_zeros: bool) -> (String, String) {
    let (digits, exponent) = scientific(value, significant - 1);
    let (digits, exponent) = match (significant - 1).checked_add_signed(-exponent as isize) {
        Some(decimals) if exponent >= -4 => (fixed(value, decimals), String::new()),
        _ => with_exponent((digits, exponent)),
    };
    (if keep_zeros { digits } else { without_trailing_zeros(&digits) }, exponent)
}

fn hexadecimal(value: f64, precision: Option<usize>) -> (String, String) {
    const DIGITS: usize = 13;
    let (biased, fraction) = ((value.to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
    let exponent = if value == 0.0 { 0 } else { biased.max(1) - 1023 };
    let mut significand = u64::from(biased != 0) << 52 | fraction;
    let dropped = 4 * DIGITS.saturating_sub(precision.unwrap_or(DIGITS));
    if dropped != 0 {
        significand += (1 << (dropped - 1)) - 1 + (significand >> dropped & 1);
    }
    let digits = format!("{:x}.{:013x}", significand >> 52, significand & ((1 << 52) - 1));
    let digits = match precision {
        None => without_trailing_zeros(&digits),
        Some(0) => digits[..1].into(),
        Some(precision) => {
            digits[..2 + precision.min(DIGITS)].to_owned() + &"0".repeat(precision.saturating_sub(DIGITS))
        }
    };
    (digits, format!("p{exponent:+}"))
}
