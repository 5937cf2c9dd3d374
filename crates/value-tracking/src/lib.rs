//! What is known of a value in LLVM IR: poison, bits, ranges and pointers.

mod domain;

pub use domain::{IntFacts, KnownBits, MAX_WIDTH, NoWrap, Range, Relation};
