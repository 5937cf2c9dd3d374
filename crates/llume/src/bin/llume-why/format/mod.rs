//! The ways to write a story.

mod dot;
mod json;
mod text;

use std::io::{self, Write};

use crate::flags::Flags;
use crate::story::Story;

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Text,
    Json,
    Dot,
}

pub(crate) fn write(out: &mut dyn Write, story: &Story, flags: &Flags) -> io::Result<()> {
    match flags.format {
        Format::Text => text::write(out, story, flags.colored),
        Format::Json => json::write(out, story),
        Format::Dot => dot::write(out, story),
    }
}
