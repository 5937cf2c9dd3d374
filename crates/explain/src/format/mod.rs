//! The ways to write diagnostics.

mod dot;
mod json;
mod text;

use std::io::{self, Write};

pub(crate) use self::json::JSON_VERSION;
use crate::diagnostics::Diagnostics;

/// How [`Diagnostics::write`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Source excerpts as rustc shows them, and a summary.
    Text,
    /// The same, with the escape sequences that color a terminal.
    ColoredText,
    /// One JSON document.
    Json,
    /// A graph of the chains of causes, for Graphviz.
    Dot,
}

impl Diagnostics {
    /// Writes everything, in many small pieces: give it a buffered writer.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, out: &mut dyn Write, format: Format) -> io::Result<()> {
        match format {
            Format::Text | Format::ColoredText => text::write(out, self, format == Format::ColoredText),
            Format::Json => json::write(out, self),
            Format::Dot => dot::write(out, self),
        }
    }
}
