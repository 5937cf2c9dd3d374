//! Where a pointer's address or provenance gets out, in LLVM IR.
