//! Whether two accesses in LLVM IR can overlap, and whether a call can touch one.
