//! Tokens, read on demand.
//!
//! The parser knows what may come next and asks for just that, so there is no token stream. A cursor always
//! rests on the first byte of a token, or at the end of the text.

use std::borrow::Cow;

use super::fault::{Fault, Parsed, excerpt, fail};

const TRIVIA: u8 = 1;
const WORD: u8 = 2;
const NAME: u8 = 4;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b' ' | b'\t' | b'\r' | b'\n' | b';' | b'/' => TRIVIA,
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => WORD | NAME,
            b'-' | b'$' | b'.' => NAME,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// What follows a sigil such as `%` or `@`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ident<'s> {
    Number(u32),
    Name(Cow<'s, [u8]>),
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'s> {
    pub(super) text: &'s [u8],
    pub(super) pos: usize,
}

impl<'s> Cursor<'s> {
    /// A cursor on the token that starts at `pos`.
    pub(super) fn at(text: &'s [u8], pos: usize) -> Self {
        Self { text, pos }
    }

    /// The byte at `pos`, or zero past the end.
    #[inline(always)]
    pub(super) fn byte(&self, pos: usize) -> u8 {
        self.text.get(pos).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> u8 {
        self.byte(self.pos)
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &'s [u8] {
        &self.text[self.pos..]
    }

    pub(super) fn at_end(&self) -> bool {
        self.pos >= self.text.len()
    }

    #[inline(always)]
    fn is(&self, pos: usize, class: u8) -> bool {
        CLASSES[usize::from(self.byte(pos))] & class != 0
    }

    #[inline(always)]
    fn end_of(&self, mut pos: usize, class: u8) -> usize {
        while self.is(pos, class) {
            pos += 1;
        }
        pos
    }

    /// Mangled names run to hundreds of bytes. This test of a whole chunk compiles to vector instructions.
    fn end_of_long_name(&self, start: usize) -> usize {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'_');
        let chunks = self.text[start..].as_chunks::<16>().0.iter();
        let plain = chunks.take_while(|chunk| chunk.iter().fold(true, |all, &byte| all & is_plain(byte)));
        self.end_of(start + 16 * plain.count(), NAME)
    }

    /// Moves to the first token at or after `pos`.
    #[inline(always)]
    pub(super) fn seek(&mut self, pos: usize) {
        self.pos = pos + usize::from(self.byte(pos) == b' ');
        if self.is(self.pos, TRIVIA) {
            self.skip_trivia();
        }
    }

    fn skip_trivia(&mut self) {
        // The way from one instruction to the next.
        if self.rest().starts_with(b"\n  ") && !self.is(self.pos + 3, TRIVIA) {
            self.pos += 3;
            return;
        }
        loop {
            match self.peek() {
                // A label's comment stands far to the right.
                b' ' if self.rest().starts_with(&[b' '; 8]) => self.pos += 8,
                b' ' | b'\t' | b'\r' | b'\n' => self.pos += 1,
                b';' => self.pos += memchr::memchr2(b'\n', b'\r', self.rest()).unwrap_or(self.rest().len()),
                b'/' if self.byte(self.pos + 1) == b'*' => {
                    // A comment without an end stays, as a token that nothing expects.
                    let Some(length) = memchr::memmem::find(&self.rest()[2..], b"*/") else { return };
                    self.pos += length + 4;
                }
                _ => return,
            }
        }
    }

    /// Moves past a token of `length` bytes.
    #[inline(always)]
    pub(super) fn skip(&mut self, length: usize) {
        self.seek(self.pos + length);
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == punctuation;
        if found {
            self.skip(1);
        }
        found
    }

    #[inline(always)]
    pub(super) fn expect(&mut self, punctuation: u8) -> Parsed {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected_punctuation(punctuation)) }
    }

    pub(super) fn eat_ellipsis(&mut self) -> bool {
        let found = self.rest().starts_with(b"...");
        if found {
            self.skip(3);
        }
        found
    }

    /// The keyword at the cursor, which is empty if another token is there.
    #[inline(always)]
    pub(super) fn word(&self) -> &'s [u8] {
        &self.text[self.pos..self.end_of(self.pos, WORD)]
    }

    #[inline(always)]
    pub(super) fn at_word(&self, word: &str) -> bool {
        self.rest().starts_with(word.as_bytes()) && !self.is(self.pos + word.len(), WORD)
    }

    #[inline(always)]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        if found {
            self.skip(word.len());
        }
        found
    }

    #[inline(always)]
    pub(super) fn expect_word(&mut self, word: &str) -> Parsed {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected_word(word)) }
    }

    /// Takes the keyword at the cursor if `meaning` knows it.
    #[inline(always)]
    pub(super) fn eat_keyword<T>(&mut self, meaning: impl FnOnce(&'s [u8]) -> Option<T>) -> Option<T> {
        let word = self.word();
        let found = meaning(word)?;
        self.skip(word.len());
        Some(found)
    }

    #[inline(always)]
    pub(super) fn keyword<T>(
        &mut self,
        what: &str,
        meaning: impl FnOnce(&'s [u8]) -> Option<T>,
    ) -> Parsed<T> {
        self.eat_keyword(meaning).ok_or_else(|| self.expected(what))
    }

    /// The value and the end of the digits at `pos`, if there are any and they fit.
    #[inline(always)]
    pub(super) fn digits(&self, start: usize) -> Option<(u64, usize)> {
        let (mut value, mut pos) = (0u64, start);
        while let Some(digit @ 0..10) = self.text.get(pos).map(|byte| byte.wrapping_sub(b'0')) {
            value = value.wrapping_mul(10).wrapping_add(digit.into());
            pos += 1;
        }
        match pos - start {
            0 => None,
            1..20 => Some((value, pos)),
            _ => Some((long_number(&self.text[start..pos])?, pos)),
        }
    }

    /// An integer from zero to `limit`.
    #[inline(always)]
    pub(super) fn unsigned(&mut self, limit: u64) -> Parsed<u64> {
        match self.digits(self.pos) {
            Some((value, end)) if value <= limit => {
                self.seek(end);
                Ok(value)
            }
            _ => self.unusual_unsigned(limit),
        }
    }

    #[cold]
    fn unusual_unsigned(&mut self, limit: u64) -> Parsed<u64> {
        let word = self.word();
        let hex = word.strip_prefix(b"u0x").and_then(|digits| str::from_utf8(digits).ok());
        match hex.and_then(|digits| u64::from_str_radix(digits, 16).ok()) {
            Some(value) if value <= limit => {
                self.skip(word.len());
                Ok(value)
            }
            _ if !word.is_empty() && word.iter().all(u8::is_ascii_digit) => {
                fail!(self.pos, "{} is too large: the limit here is {limit}", excerpt(word))
            }
            _ => Err(self.expected("an unsigned integer")),
        }
    }

    #[inline(always)]
    pub(super) fn u32(&mut self) -> Parsed<u32> {
        Ok(self.unsigned(u32::MAX.into())? as u32)
    }

    pub(super) fn u64(&mut self) -> Parsed<u64> {
        self.unsigned(u64::MAX)
    }

    pub(super) fn i64(&mut self) -> Parsed<i64> {
        if self.peek() != b'-' {
            return Ok(self.unsigned(i64::MAX as u64)? as i64);
        }
        let negative =
            self.digits(self.pos + 1).and_then(|(size, end)| Some((0i64.checked_sub_unsigned(size)?, end)));
        let (value, end) = negative.ok_or_else(|| self.expected("a signed 64-bit integer"))?;
        self.seek(end);
        Ok(value)
    }

    /// The number after the sigil at the cursor.
    #[inline(always)]
    pub(super) fn sigil_number(&mut self) -> Parsed<u32> {
        let (number, end) =
            self.peek_sigil_number().ok_or_else(|| self.expected("a number of at most 32 bits"))?;
        self.seek(end);
        Ok(number)
    }

    /// The same without moving on: the number and its end.
    #[inline(always)]
    pub(super) fn peek_sigil_number(&self) -> Option<(u32, usize)> {
        self.digits(self.pos + 1).and_then(|(number, end)| Some((number.try_into().ok()?, end)))
    }

    /// A cursor on what follows the `!` at this one, which may stand apart from a string or a number.
    #[inline(always)]
    pub(super) fn after_sigil(mut self) -> Self {
        self.skip(1);
        self
    }

    /// `!N`
    #[inline(always)]
    pub(super) fn node_number(&mut self) -> Parsed<u32> {
        self.skip(1);
        self.u32()
    }

    /// The name or number after the sigil at the cursor.
    #[inline(always)]
    pub(super) fn ident(&mut self) -> Parsed<Ident<'s>> {
        let start = self.pos + 1;
        if self.byte(start).is_ascii_digit() {
            return self.sigil_number().map(Ident::Number);
        }
        let end = if self.peek() == b'@' { self.end_of_long_name(start) } else { self.end_of(start, NAME) };
        if end == start {
            return self.quoted_name(start).map(Ident::Name);
        }
        self.seek(end);
        Ok(Ident::Name(Cow::Borrowed(&self.text[start..end])))
    }

    /// `$name`
    pub(super) fn comdat_name(&mut self) -> Parsed<Cow<'s, [u8]>> {
        let start = self.pos;
        match if self.peek() == b'$' { Some(self.ident()?) } else { None } {
            Some(Ident::Name(name)) => Ok(name),
            _ => Err(Self::at(self.text, start).expected("the name of a comdat")),
        }
    }

    fn quoted_name(&mut self, quote: usize) -> Parsed<Cow<'s, [u8]>> {
        let start = self.pos;
        if self.byte(quote) != b'"' {
            fail!(start, "expected a name or a number after '{}'", char::from(self.peek()));
        }
        self.pos = quote;
        let name = self.string()?;
        if memchr::memchr(0, &name).is_some() {
            fail!(start, "a name cannot hold a zero byte");
        }
        Ok(name)
    }

    /// The label at the cursor, with its colon, if one is there.
    pub(super) fn label(&mut self) -> Parsed<Option<Ident<'s>>> {
        let start = self.pos;
        let end = if self.peek() == b'"' { self.token_end() } else { self.end_of(start, NAME) };
        if end == start || self.byte(end) != b':' {
            return Ok(None);
        }
        let label = match self.digits(start) {
            _ if self.peek() == b'"' => Ident::Name(self.quoted_name(start)?),
            Some((_, digits_end)) if digits_end == end => Ident::Number(self.u32()?),
            _ => Ident::Name(Cow::Borrowed(&self.text[start..end])),
        };
        self.seek(end + 1);
        Ok(Some(label))
    }

    /// Whether a name such as `!dbg` is at the cursor.
    #[inline(always)]
    pub(super) fn at_metadata_name(&self) -> bool {
        let first = self.byte(self.pos + 1);
        self.peek() == b'!' && !first.is_ascii_digit() && (self.is(self.pos + 1, NAME) || first == b'\\')
    }

    /// The name after the `!` at the cursor.
    #[inline(always)]
    pub(super) fn metadata_name(&mut self) -> Cow<'s, [u8]> {
        let start = self.pos + 1;
        let plain_end = self.end_of(start, NAME);
        let mut end = plain_end;
        while self.byte(end) == b'\\' {
            end = self.end_of(end + 1, NAME);
        }
        self.seek(end);
        let name = &self.text[start..end];
        if end == plain_end { Cow::Borrowed(name) } else { Cow::Owned(unescape(name)) }
    }

    /// A string in quotes, with its escapes replaced.
    pub(super) fn string(&mut self) -> Parsed<Cow<'s, [u8]>> {
        if self.peek() != b'"' {
            return Err(self.expected("a string"));
        }
        let rest = &self.rest()[1..];
        let first = memchr::memchr2(b'"', b'\\', rest);
        if let Some(length) = first.filter(|&index| rest[index] == b'"') {
            self.skip(length + 2);
            return Ok(Cow::Borrowed(&rest[..length]));
        }
        let Some(length) = memchr::memchr(b'"', rest) else { fail!(self.pos, "this string has no end") };
        self.skip(length + 2);
        Ok(Cow::Owned(unescape(&rest[..length])))
    }

    /// Where the token at the cursor ends, whatever it is.
    pub(super) fn token_end(&self) -> usize {
        let sigil = matches!(self.peek(), b'%' | b'@' | b'!' | b'#' | b'^' | b'$');
        let start = self.pos + usize::from(sigil);
        if self.byte(start) == b'"' {
            let length = memchr::memchr(b'"', &self.text[start + 1..]);
            return length.map_or(self.text.len(), |length| start + length + 2);
        }
        let mut end = self.end_of(start, NAME);
        while self.peek() == b'!' && self.byte(end) == b'\\' {
            end = self.end_of(end + 1, NAME);
        }
        if end > self.pos || self.at_end() {
            return end;
        }
        let continuation = self.rest()[1..].iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80);
        self.pos + 1 + continuation.count()
    }

    pub(super) fn skip_token(&mut self) {
        self.seek(self.token_end());
    }

    /// The token at `pos`, for a message.
    pub(super) fn token_at(&self, pos: usize) -> String {
        excerpt(&self.text[pos..Self::at(self.text, pos).token_end()])
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Fault {
        let found = match self.rest() {
            [] => "the end of the file".to_owned(),
            [b'/', b'*', ..] => "a comment that has no end".to_owned(),
            _ => format!("'{}'", self.token_at(self.pos)),
        };
        Fault::new(self.pos, format!("expected {what}, found {found}"))
    }

    #[cold]
    fn expected_punctuation(&self, punctuation: u8) -> Fault {
        self.expected(&format!("'{}'", char::from(punctuation)))
    }

    #[cold]
    fn expected_word(&self, word: &str) -> Fault {
        self.expected(&format!("'{word}'"))
    }
}

/// Digits that may be too many for 64 bits.
#[cold]
fn long_number(digits: &[u8]) -> Option<u64> {
    str::from_utf8(digits).ok()?.parse().ok()
}

/// Replaces `\\` and `\` with two hex digits. Any other backslash stands for itself.
fn unescape(mut escaped: &[u8]) -> Vec<u8> {
    let hex = |digit: u8| char::from(digit).to_digit(16).map(|value| value as u8);
    let mut bytes = Vec::with_capacity(escaped.len());
    while let Some(&first) = escaped.first() {
        let (byte, length) = match *escaped {
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if let (Some(high), Some(low)) = (hex(high), hex(low)) => {
                (high << 4 | low, 3)
            }
            _ => (first, 1),
        };
        bytes.push(byte);
        escaped = &escaped[length..];
    }
    bytes
}
