//! How the IR is spelled in records: what the reader and the writer must agree on.
//!
//! The numbers are those of LLVM's `LLVMBitCodes.h`. `llvm-bcanalyzer -dump` shows the records of a file.

pub(crate) mod attributes;
pub(crate) mod codes;
pub(crate) mod debug_nodes;
pub(crate) mod enums;
pub(crate) mod numbers;

/// The first bytes of a bitstream of LLVM IR.
pub(crate) const MAGIC: [u8; 4] = *b"BC\xC0\xDE";

/// The first bytes of the header that Apple's targets put before the bitstream.
pub(crate) const WRAPPER_MAGIC: [u8; 4] = 0x0B17_C0DE_u32.to_le_bytes();

/// The version of a module block whose names are in a string table, and whose value ids are relative.
pub(crate) const MODULE_VERSION: u64 = 2;
