//! Moves code out of loops in LLVM IR.
