//! Runs LLVM IR and reports undefined behaviour and broken promises.
