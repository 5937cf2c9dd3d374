//! Reads and prints LLVM's textual IR.

mod print;

pub use print::{FunctionRenderer, Renderer, print, to_string};
