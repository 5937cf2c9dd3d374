//! Which calls in LLVM IR allocate or free, how much, and with what contents.
