//! Reading textual IR.
//!
//! An [outline](outline) finds the top-level items without parsing them. They are then read in
//! [stages](stages), so that only the values inside a body are ever used before they are known, and the
//! headers, the metadata nodes and the bodies are each read on all threads.

mod attrs;
mod body;
mod cache;
mod calls;
mod constants;
mod cursor;
mod debug_info;
mod encoding;
mod error;
mod fault;
mod flags;
mod globals;
mod instructions;
mod literal;
mod metadata;
mod named_types;
mod outline;
mod parser;
mod records;
mod small_items;
mod source_map;
mod stages;
mod symbols;
mod types;
mod upgrade;
mod workers;

pub use error::{ParseError, Span};
pub use llume_ir::MAX_NESTING;
use llume_ir::Module;
pub use source_map::SourceMap;

use self::cursor::Cursor;
use self::outline::Outline;
use self::stages::Reader;

/// The size in bytes of the largest text that is read.
pub const MAX_SIZE: usize = 2 << 30;

/// Reads a module. Old forms become what LLVM 22 makes of them.
///
/// The module has every part of the text, but need not be well formed: `llume-verify` checks that.
///
/// ```
/// let module = llume_text::parse("define i32 @first(i32* %p) {\n  %v = load i32, i32* %p\n  ret i32 %v\n}")?;
/// assert_eq!(module.find_func("first").unwrap().all_insts().count(), 2);
///
/// let error = llume_text::parse("@g = global i32 @h").unwrap_err();
/// assert_eq!(error.to_string(), "1:17: use of undefined value '@h'");
/// # Ok::<(), llume_text::ParseError>(())
/// ```
///
/// # Errors
/// If the text is not LLVM IR. Which of several faults is reported does not depend on the number of threads.
pub fn parse(text: impl AsRef<[u8]>) -> Result<Module, ParseError> {
    read(text.as_ref()).map(|(module, _)| module)
}

/// Reads a module as [`parse`] does, and tells where its parts are in the text.
///
/// # Errors
/// As for [`parse`].
pub fn parse_with_source_map(text: impl AsRef<[u8]>) -> Result<(Module, SourceMap), ParseError> {
    read(text.as_ref())
}

fn read(text: &[u8]) -> Result<(Module, SourceMap), ParseError> {
    if let Some(message) = encoding::refusal(text) {
        return Err(ParseError { message, span: None });
    }
    let mut cursor = Cursor::at(text, 0);
    cursor.seek(encoding::content_start(text));
    Reader::read(text, &Outline::by_lines(cursor))
        .or_else(|_| Reader::read(text, &Outline::by_tokens(cursor)))
        .map_err(|fault| fault.locate(text))
}
