#![doc = include_str!("../README.md")]

mod print;
mod read;
mod words;

pub use print::{FunctionRenderer, Renderer, print, to_string};
pub use read::{MAX_NESTING, MAX_SIZE, ParseError, SourceMap, Span, parse, parse_with_source_map};
