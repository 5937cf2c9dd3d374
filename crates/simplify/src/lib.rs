//! Folds of LLVM IR that need no new instruction.

pub mod fold;
