//! Prints modules as LLVM does, byte for byte.
//!
//! One pass over the bodies, on all threads, finds what they refer to, and from that everything that
//! has a number gets it. The text is then made piece by piece on all threads, and written in order.

mod attrs;
mod constant;
mod float;
mod function;
mod global;
mod instruction;
mod locals;
mod metadata;
mod numbering;
mod pieces;
mod render;
mod seen;
mod type_order;
mod types;
mod writer;

use std::io::{self, Write};

use llume_ir::{Module, parallel};

use self::pieces::Piece;
pub use self::render::{FunctionRenderer, Renderer};
use self::writer::{Printer, Writer};

/// Writes a module as text. The writes are large, so `out` needs no buffer.
///
/// ```
/// use llume_ir::{Module, TypeId};
///
/// let mut module = Module::new();
/// let signature = module.context().function_type(TypeId::I32, &[TypeId::PTR]);
/// module.context_mut().add_function("puts", signature)?;
///
/// let mut text = Vec::new();
/// llume_text::print(&module, &mut text)?;
/// assert_eq!(text, b"\ndeclare i32 @puts(ptr)\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `out` fails.
pub fn print(module: &Module, mut out: impl Write + Send) -> io::Result<()> {
    stream(module, &mut out)
}

/// A module as text, which is all ASCII: LLVM's syntax escapes every other byte.
pub fn to_string(module: &Module) -> String {
    let mut text = Vec::new();
    stream(module, &mut text).expect("a vector takes every write");
    ascii(text)
}

fn ascii(text: Vec<u8>) -> String {
    String::from_utf8(text).expect("the printer escapes what is not ASCII")
}

fn stream(module: &Module, out: &mut (dyn Write + Send)) -> io::Result<()> {
    let printer = Printer::new(module);
    let pieces = pieces::plan(&printer);
    let make = |piece: &Piece, text: &mut Vec<u8>| {
        text.clear();
        text.reserve(pieces::USUAL_BYTES);
        let mut writer = Writer::new(&printer, std::mem::take(text));
        writer.piece(piece);
        *text = writer.out;
    };
    parallel::stream(&pieces, make, |text| out.write_all(text))
}
