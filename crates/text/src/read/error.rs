//! What is wrong with a text, and where.

use std::fmt;
use std::ops::Range;

use super::cursor::Cursor;
use super::fault::Fault;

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

impl Fault {
    pub(super) fn locate(self, text: &[u8]) -> ParseError {
        let (offset, message) = self.into_parts();
        ParseError { message, span: Some(Span::of_token(text, offset)) }
    }
}
