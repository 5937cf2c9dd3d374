//! The lines of a text, and excerpts from them.

use std::cell::OnceCell;

use crate::diagnostics::Excerpt;
use crate::printable::printable;

/// How many bytes of a long line are kept on each side of what is underlined.
const CONTEXT: usize = 200;

pub(super) struct Lines<Bytes> {
    bytes: Bytes,
    starts: OnceCell<Vec<usize>>,
}

impl<Bytes: AsRef<[u8]>> Lines<Bytes> {
    pub(super) fn new(bytes: Bytes) -> Self {
        Self { bytes, starts: OnceCell::new() }
    }

    fn starts(&self) -> &[usize] {
        let later = memchr::memchr_iter(b'\n', self.bytes.as_ref()).map(|newline| newline + 1);
        self.starts.get_or_init(|| std::iter::once(0).chain(later).collect())
    }

    /// The line with this number, counted from 1, unless it is blank.
    pub(super) fn line(&self, number: usize) -> Option<&[u8]> {
        let (bytes, start) = (self.bytes.as_ref(), *self.starts().get(number.checked_sub(1)?)?);
        let end = self.starts().get(number).copied().unwrap_or(bytes.len());
        Some(bytes[start..end].trim_ascii_end()).filter(|line| !line.is_empty())
    }

    /// The number of the line that holds a byte, and the byte's offset in that line.
    pub(super) fn position(&self, offset: usize) -> (usize, usize) {
        let number = self.starts().partition_point(|&start| start <= offset);
        (number, offset - self.starts()[number - 1])
    }
}

fn starts_character(text: &[u8], at: usize) -> bool {
    text.get(at).is_none_or(|&byte| byte & 0xC0 != 0x80)
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

pub(super) fn find_word(text: &[u8], word: &[u8]) -> Option<usize> {
    let is_edge = |at: Option<usize>| at.and_then(|at| text.get(at)).is_none_or(|&byte| !is_in_word(byte));
    memchr::memmem::find_iter(text, word).find(|&start| {
        start < text.len() && is_edge(start.checked_sub(1)) && is_edge(Some(start + word.len()))
    })
}

/// The length of the name or the operator that `text` starts with.
pub(super) fn token_length(text: &[u8]) -> usize {
    let run = |from: usize, goes_on: fn(u8) -> bool| {
        from + text[from..].iter().take_while(|&&it| goes_on(it)).count()
    };
    match text {
        [] => 0,
        [b'%' | b'@', b'"', ..] => text.len().min(run(2, |byte| byte != b'"') + 1),
        [b'%' | b'@', ..] => run(1, |byte| is_in_word(byte) || b".$-".contains(&byte)),
        [b'*', ..] if text.get(1).is_some_and(|&byte| is_in_word(byte)) => run(1, is_in_word),
        [first, ..] if is_in_word(*first) => run(0, is_in_word),
        _ => run(1, |byte| b"=+-<>".contains(&byte)),
    }
}

pub(super) fn excerpt(text: &[u8], span: std::ops::Range<usize>) -> Excerpt {
    let whole = |at: usize| (at..at + 4).find(|&at| starts_character(text, at)).unwrap_or(at).min(text.len());
    let (start, end) = (whole(span.start), whole(span.end.min(span.start + CONTEXT)));
    let (first, last) = (whole(start.saturating_sub(CONTEXT)), whole(end + CONTEXT));
    let cut = |is_cut| if is_cut { "..." } else { "" };
    let mut shown = cut(first > 0).to_owned() + &printable(&text[first..start]);
    let marked = printable(&text[start..end]);
    let span = shown.len()..shown.len() + marked.len();
    shown.extend([&marked, &printable(&text[end..last]), cut(last < text.len())]);
    Excerpt { text: shown, span }
}
