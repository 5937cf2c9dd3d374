//! Lists of arguments as lld and the C compilers read them from a response file.
//!
//! White space separates words, quotes of either kind keep it, and a backslash keeps the next byte.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};

/// The words of a text.
pub fn split_words(text: &[u8]) -> Vec<OsString> {
    let mut bytes = text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text).iter().copied();
    let (mut words, mut word, mut open_quote) = (Vec::new(), None::<Vec<u8>>, None);
    while let Some(byte) = bytes.next() {
        match (byte, open_quote) {
            (b'\\', _) => word.get_or_insert_default().push(bytes.next().unwrap_or(byte)),
            (_, Some(quote)) if byte == quote => open_quote = None,
            (b'"' | b'\'', None) => {
                open_quote = Some(byte);
                word.get_or_insert_default();
            }
            (_, None) if byte.is_ascii_whitespace() => words.extend(word.take().map(OsString::from_vec)),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.extend(word.map(OsString::from_vec));
    words
}

/// The text that has these words.
pub fn join_words(words: &[OsString]) -> Vec<u8> {
    let mut text = Vec::new();
    for word in words {
        text.push(b'"');
        for &byte in word.as_bytes() {
            text.extend(matches!(byte, b'"' | b'\\').then_some(b'\\').into_iter().chain([byte]));
        }
        text.extend(b"\"\n");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_backslashes_keep_spaces() {
        let words = split_words("\u{FEFF}-o \"a b\"\r\n'c \"d' e\\ f\\\\ \"\"\t#g".as_bytes());
        assert_eq!(words, ["-o", "a b", "c \"d", "e f\\", "", "#g"]);
        assert_eq!(split_words(&join_words(&words)), words);
    }
}
