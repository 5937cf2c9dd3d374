//! What is wrong with a text, and where.

use std::fmt;
use std::ops::Range;

use super::cursor::Cursor;

/// A stretch of the source text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// The byte of that line at which it starts, counted from 1.
    pub column: usize,
    /// Its bytes in the whole text.
    pub bytes: Range<usize>,
}

impl Span {
    pub(super) fn new(text: &[u8], bytes: Range<usize>) -> Self {
        let before = &text[..bytes.start];
        let first_line = super::encoding::content_start(before);
        let line_start = memchr::memrchr(b'\n', before).map_or(first_line, |newline| newline + 1);
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        Self { line, column: bytes.start - line_start + 1, bytes }
    }

    /// The token that starts at `offset`.
    pub(super) fn of_token(text: &[u8], offset: usize) -> Self {
        let offset = offset.min(text.len());
        Self::new(text, offset..Cursor::at(text, offset).token_end())
    }
}

/// Why a text is not LLVM IR. It displays as `line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    /// What is wrong, without the place.
    pub message: String,
    /// The token at fault. There is none if the whole file is of the wrong kind or size.
    pub span: Option<Span>,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(span) = &self.span {
            write!(f, "{}:{}: ", span.line, span.column)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseError {}

/// An error before its line and column are known. It is one word, so that results stay in registers.
#[derive(Debug)]
pub(super) struct Fault(Box<(usize, String)>);

pub(super) type Parsed<T = ()> = Result<T, Fault>;

impl Fault {
    #[cold]
    pub(super) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self(Box::new((offset, message.into())))
    }

    pub(super) fn locate(self, text: &[u8]) -> ParseError {
        let (offset, message) = *self.0;
        ParseError { message, span: Some(Span::of_token(text, offset)) }
    }
}

/// Returns a [`Fault`] at an offset, with a formatted message.
macro_rules! fail {
    ($offset:expr, $($message:tt)+) => {
        return Err($crate::read::error::Fault::new($offset, format!($($message)+)))
    };
}
pub(super) use fail;

/// Source bytes, fit for a message: short, and without control characters.
pub(super) fn excerpt(bytes: &[u8]) -> String {
    const LONGEST: usize = 120;
    let mut shown = String::new();
    for character in String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST)]).chars() {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    if bytes.len() > LONGEST {
        shown.push_str("...");
    }
    shown
}
