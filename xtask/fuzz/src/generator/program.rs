//! A generated module, with promises that can be taken back.

use std::fmt;
use std::ops::Range;

pub(super) const DARE_START: char = '\u{2}';
pub(super) const DARE_END: char = '\u{3}';

/// LLVM text. Taking back a dare changes no line's number.
pub(crate) struct Program {
    text: String,
    dares: Vec<Dare>,
}

struct Dare {
    bytes: Range<usize>,
    line: usize,
}

impl Program {
    pub(super) fn new(marked: &str) -> Self {
        let mut text = String::with_capacity(marked.len());
        let mut dares = Vec::new();
        let mut line = 1;
        for (index, piece) in marked.split([DARE_START, DARE_END]).enumerate() {
            if index % 2 == 1 {
                dares.push(Dare { bytes: text.len()..text.len() + piece.len(), line });
            }
            line += piece.bytes().filter(|&byte| byte == b'\n').count();
            text += piece;
        }
        Self { text, dares }
    }

    /// Takes back the dares whose line (the first is 1) is `doubted`, and says whether there were any.
    pub(crate) fn take_back(&mut self, mut doubted: impl FnMut(usize) -> bool) -> bool {
        let before = self.dares.len();
        self.dares.retain(|dare| {
            let goes = doubted(dare.line);
            if goes {
                self.text.replace_range(dare.bytes.clone(), &" ".repeat(dare.bytes.len()));
            }
            !goes
        });
        self.dares.len() < before
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}
