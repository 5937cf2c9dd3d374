//! An input file, and diagnostics that point into it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::{Failure, heap, printable};

/// How many bytes of a long line are shown on each side of the caret.
const CONTEXT: usize = 100;

/// The bytes of an input, and the name that messages give it.
pub struct Source {
    /// The path as it was typed, or `<stdin>`.
    pub name: String,
    /// The contents.
    pub bytes: Vec<u8>,
}

impl Source {
    /// Reads `path`, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let name = if path == "-" { "<stdin>".into() } else { path.display().to_string() };
        let bytes = match path == "-" {
            true => read_all(io::stdin().lock(), 0),
            false => File::open(path).and_then(|file| read_file(&file)),
        };
        let bytes = bytes.map_err(|error| Failure::reading(&name, error))?;
        Ok(Self { name, bytes })
    }

    /// Frees the contents. To unmap a large input takes time, so another thread does that if there is one.
    pub fn into_name(self) -> String {
        if self.bytes.len() > heap::LARGEST_HEAP_BLOCK && rayon::current_num_threads() > 1 {
            rayon::spawn(|| drop(self.bytes));
        }
        self.name
    }

    /// `file:line:column: error: message`, then the line, and a caret under the byte at `offset`.
    pub fn error_at(&self, offset: usize, message: impl Display) -> String {
        let text = self.bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&self.bytes);
        let offset = offset.saturating_sub(self.bytes.len() - text.len());
        let (before, after) = text.split_at(offset.min(text.len()));
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        let before = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let after = after.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_end();

        let cut = |shown: usize, all: &[u8]| if shown < all.len() { "..." } else { "" };
        let starts_character = |text: &[u8], at: usize| text.get(at).is_none_or(|&byte| byte & 0xC0 != 0x80);
        let first = before.len().saturating_sub(CONTEXT);
        let first = (first..first + 4).find(|&at| starts_character(before, at)).unwrap_or(first);
        let last = after.len().min(CONTEXT);
        let last = (last..last + 4).find(|&at| starts_character(after, at)).unwrap_or(last);
        let left = cut(before.len() - first, before).to_owned() + &printable(&before[first..]);
        let right = printable(&after[..last]) + cut(last, after);
        let heading = format!("{}:{line}:{}: error: {message}", self.name, before.len() + 1);
        format!("{}\n{left}{right}\n{}^", printable(heading.as_bytes()), " ".repeat(left.width()))
    }
}

/// All threads share the work of filling fresh memory with a large file.
fn read_file(file: &File) -> io::Result<Vec<u8>> {
    let size = file.metadata()?.len();
    #[cfg(unix)]
    if (512 << 10..=llume_text::MAX_SIZE as u64).contains(&size) {
        use std::os::unix::fs::FileExt;
        const PIECE: usize = 256 << 10;
        heap::keep_large_blocks();
        let mut bytes = vec![0; size as usize];
        let mut pieces: Vec<_> = bytes.chunks_mut(PIECE).zip((0..).step_by(PIECE)).collect();
        let results =
            llume_ir::parallel::map_mut(&mut pieces, |(piece, offset)| file.read_exact_at(piece, *offset));
        return results.into_iter().collect::<io::Result<()>>().map(|()| bytes);
    }
    read_all(file, size)
}

/// An endless stream is cut off at the limit, and a file over the limit is not read at all.
fn read_all(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    const LIMIT: u64 = llume_text::MAX_SIZE as u64;
    let too_large = || io::Error::other(format!("it is over the limit of {LIMIT} bytes"));
    if expected > LIMIT {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize);
    if reader.take(LIMIT + 1).read_to_end(&mut bytes)? as u64 > LIMIT {
        return Err(too_large());
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_at(bytes: &[u8], offset: usize) -> String {
        Source { name: "a.ll".into(), bytes: bytes.to_vec() }.error_at(offset, "bad")
    }

    #[test]
    fn the_caret_is_under_the_fault() {
        assert_eq!(error_at(b"a\r\nb c\r\nd", 5), "a.ll:2:3: error: bad\nb c\n  ^");
        assert_eq!(error_at(b"\xEF\xBB\xBFx", 3), "a.ll:1:1: error: bad\nx\n^");
        assert_eq!(error_at("\t語 x".as_bytes(), 5), "a.ll:1:6: error: bad\n    語 x\n       ^");
        assert_eq!(error_at(b"ab", 2), "a.ll:1:3: error: bad\nab\n  ^");
    }

    #[test]
    fn odd_bytes_stay_text() {
        assert_eq!(error_at(b"\x1b[2J\xff x", 6), "a.ll:1:7: error: bad\n\\1B[2J\\FF x\n          ^");
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let shown = error_at("語".repeat(10_000).as_bytes(), 15_000);
        assert_eq!(shown.lines().nth(1).unwrap(), format!("...{}...", "語".repeat(67)));
    }
}
