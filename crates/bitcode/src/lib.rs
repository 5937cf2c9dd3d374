#![doc = include_str!("../README.md")]

mod fault;
mod format;
mod read;
mod stream;
mod write;

pub use read::{Identity, ReadError, identify, is_bitcode, read};
pub use write::{to_vec, write};
