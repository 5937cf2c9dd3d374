//! Whole-module deduction for LLVM IR, and the changes that it allows.
