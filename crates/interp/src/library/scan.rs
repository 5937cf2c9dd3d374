//! The `scanf` family, in the "C" locale, without `%p`, `%a`, wide characters and `long double`.

use super::console::Stream;
use crate::arithmetic::float::{self, Format};
use crate::machine::{Machine, Run};
use crate::word::Word;

/// Where the input comes from.
pub(super) enum Source {
    Text(Vec<u8>),
    Stream(Stream),
}

struct Scanner<'m, 'a> {
    machine: &'m mut Machine<'a>,
    source: Source,
    consumed: usize,
}

/// What a conversion has read.
enum Item {
    Number(u128, u32),
    Bytes(Vec<u8>),
}

/// One `%` of the template.
struct Conversion<'t> {
    is_stored: bool,
    max_length: Option<usize>,
    size: &'t [u8],
    letter: u8,
    /// What stands between the brackets of `%[...]`.
    set: &'t [u8],
}

fn is_space(byte: u8) -> bool {
    b" \t\n\x0b\x0c\r".contains(&byte)
}

fn take_while<'t>(text: &mut &'t [u8], accepts: impl Fn(&u8) -> bool) -> &'t [u8] {
    let taken;
    (taken, *text) = text.split_at(text.iter().take_while(|byte| accepts(byte)).count());
    taken
}

impl<'t> Conversion<'t> {
    /// Takes the conversion off the start of `template`, which follows a `%`.
    fn parse(template: &mut &'t [u8]) -> Option<Self> {
        let is_stored = take_while(template, |&byte| byte == b'*').is_empty();
        let max_length = str::from_utf8(take_while(template, u8::is_ascii_digit)).ok()?.parse().ok();
        let size = take_while(template, |byte| b"hljzt".contains(byte));
        let (letter, mut set) = (*template.split_off_first()?, &[][..]);
        if letter == b'[' {
            // The first member may be `]`.
            let first = 1 + usize::from(template.starts_with(b"^"));
            let end = first + template.get(first..)?.iter().position(|&byte| byte == b']')?;
            (set, *template) = (&template[..end], &template[end + 1..]);
        }
        Some(Self { is_stored, max_length, size, letter, set })
    }

    fn set_has(&self, byte: u8) -> bool {
        let members = self.set.strip_prefix(b"^").unwrap_or(self.set);
        let is_dash = |at: usize| members[at] == b'-' && at != 0 && at + 1 != members.len();
        let is_listed = (0..members.len()).any(|at| match is_dash(at) {
            true => (members[at - 1]..=members[at + 1]).contains(&byte),
            false => members[at] == byte,
        });
        is_listed == (members.len() == self.set.len())
    }
}

/// Scans by the template in the argument at `position`, into the arguments after it.
pub(super) fn scan(machine: &mut Machine, source: Source, position: usize) -> Run<Word> {
    let template = machine.string_argument(position)?;
    let (mut template, mut scanner, mut stored) =
        (&template[..], Scanner { machine, source, consumed: 0 }, 0);
    let mut targets = position + 1..;
    while let Some(&byte) = template.split_off_first() {
        if is_space(byte) {
            scanner.take(usize::MAX, |_, byte| is_space(byte))?;
        } else if byte == b'%' {
            let Some(conversion) = Conversion::parse(&mut template) else { return Err(scanner.refuse()) };
            let Some(item) = scanner.convert(&conversion)? else { return scanner.fail(stored) };
            if conversion.is_stored && conversion.letter != b'%' {
                let target = scanner.machine.argument(targets.next().unwrap_or_default())?;
                match item {
                    Item::Number(bits, width) => {
                        scanner.machine.store(&target, width, 1, &Word::new(bits).truncated(width))?
                    }
                    Item::Bytes(bytes) => scanner.machine.write_bytes(&target, &bytes)?,
                }
                stored += u128::from(conversion.letter != b'n');
            }
        } else if scanner.take(1, |_, next| next == byte)?.is_empty() {
            return scanner.fail(stored);
        }
    }
    Ok(Word::new(stored))
}

impl Scanner<'_, '_> {
    fn refuse(&mut self) -> crate::machine::Stop {
        self.machine.unsupported("this template for `scanf`".into())
    }

    fn peek(&mut self) -> Run<Option<u8>> {
        match &self.source {
            Source::Text(text) => Ok(text.get(self.consumed).copied()),
            Source::Stream(stream) => self.machine.peek_input(*stream),
        }
    }

    /// The result of a scan that stops early: `EOF` if the input ends before anything is stored.
    fn fail(&mut self, stored: u128) -> Run<Word> {
        Ok(Word::new(if stored == 0 && self.peek()?.is_none() { u128::MAX } else { stored }))
    }

    /// Takes at most `limit` bytes, for as long as each can follow those before it.
    fn take(&mut self, limit: usize, can_follow: impl Fn(&[u8], u8) -> bool) -> Run<Vec<u8>> {
        let mut taken = Vec::new();
        while taken.len() < limit
            && let Some(byte) = self.peek()?.filter(|&byte| can_follow(&taken, byte))
        {
            if let Source::Stream(stream) = self.source {
                self.machine.read_input(stream, 1, None)?;
            }
            self.consumed += 1;
            taken.push(byte);
        }
        Ok(taken)
    }

    fn convert(&mut self, conversion: &Conversion) -> Run<Option<Item>> {
        let Conversion { letter, size, max_length, .. } = *conversion;
        if !b"c[n".contains(&letter) {
            self.take(usize::MAX, |_, byte| is_space(byte))?;
        }
        let limit = max_length.unwrap_or(if letter == b'c' { 1 } else { usize::MAX });
        let width = match size {
            b"" => 32,
            b"hh" => 8,
            b"h" => 16,
            b"l" => self.machine.program.long_width,
            b"z" | b"t" => self.machine.program.pointer_width,
            _ => 64,
        };
        let bytes =
            |bytes: Vec<u8>, end: &[u8]| (!bytes.is_empty()).then(|| Item::Bytes([&bytes, end].concat()));
        Ok(match (letter, size) {
            (b'%', b"") => bytes(self.take(1, |_, byte| byte == b'%')?, b""),
            (b'c', b"") => bytes(self.take(limit, |_, _| true)?, b""),
            (b's', b"") => bytes(self.take(limit, |_, byte| !is_space(byte))?, b"\0"),
            (b'[', b"") => bytes(self.take(limit, |_, byte| conversion.set_has(byte))?, b"\0"),
            (b'n', _) => Some(Item::Number(self.consumed as u128, width)),
            (b'd' | b'u' | b'i' | b'o' | b'x' | b'X', _) => {
                self.integer(limit, letter)?.map(|bits| Item::Number(bits, width))
            }
            (b'e' | b'f' | b'g' | b'E' | b'F' | b'G', b"" | b"l") => {
                let format = if size.is_empty() { Format::Single } else { Format::Double };
                let text = self.take(limit, |taken, byte| match byte {
                    b'+' | b'-' => matches!(taken.last(), None | Some(b'e' | b'E')),
                    b'.' => !taken.iter().any(|byte| b".eE".contains(byte)),
                    b'e' | b'E' => !taken.iter().any(|byte| b"eE".contains(byte)),
                    _ => byte.is_ascii_digit(),
                })?;
                let number = str::from_utf8(&text).ok().filter(|text| text.parse::<f64>().is_ok());
                number
                    .and_then(|text| float::parse(format, text))
                    .map(|bits| Item::Number(bits, format.width()))
            }
            _ => return Err(self.refuse()),
        })
    }

    fn integer(&mut self, mut limit: usize, letter: u8) -> Run<Option<u128>> {
        let mut take = |scanner: &mut Self, most: usize, accepts: &dyn Fn(u8) -> bool| {
            scanner.take(limit.min(most), |_, byte| accepts(byte)).inspect(|taken| limit -= taken.len())
        };
        let is_negative = take(self, 1, &|byte| matches!(byte, b'+' | b'-'))? == b"-";
        let has_zero = !take(self, 1, &|byte| byte == b'0')?.is_empty();
        let may_be_hex = has_zero && b"ixX".contains(&letter);
        let has_prefix = may_be_hex && !take(self, 1, &|byte| matches!(byte, b'x' | b'X'))?.is_empty();
        let radix = match letter {
            _ if has_prefix => 16,
            b'x' | b'X' => 16,
            b'o' => 8,
            b'i' if has_zero => 8,
            _ => 10,
        };
        let digits = take(self, usize::MAX, &|byte| char::from(byte).is_digit(radix))?;
        let values = digits.iter().filter_map(|&digit| char::from(digit).to_digit(radix));
        let magnitude =
            values.fold(0u128, |sum, digit| sum.wrapping_mul(radix.into()).wrapping_add(digit.into()));
        Ok((has_zero || !digits.is_empty())
            .then(|| if is_negative { magnitude.wrapping_neg() } else { magnitude }))
    }
}
