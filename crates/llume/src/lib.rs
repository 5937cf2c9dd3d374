//! LLVM's reasoning about pointers and memory in pure Rust: the pass pipeline and its commands.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
