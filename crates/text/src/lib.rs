//! Reads and prints LLVM's textual IR.
