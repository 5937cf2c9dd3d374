//! What is known of a value in LLVM IR: poison, bits, ranges and pointers.
