//! LLVM 22's IR in pure Rust: types, constants, attributes, metadata and instructions.

mod int;

pub use int::ApInt;
