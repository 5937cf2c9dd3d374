//! Control flow of LLVM IR: dominators, loops, call graph and SSA repair.
