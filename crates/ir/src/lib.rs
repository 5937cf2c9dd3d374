//! LLVM 22's IR in pure Rust: types, constants, attributes, metadata and instructions.

mod int;

pub use int::ApInt;

pub mod debug_schema;
mod intrinsic;

pub use intrinsic::Intrinsic;
