//! Reading bitcode.
//!
//! Every block states its length, so one scan finds all of them. The tables of the module are then read in the
//! order in which they need each other, and last the function blocks, on all threads.

mod attributes;
mod calls;
mod constants;
mod container;
mod debug_nodes;
mod debug_records;
mod function;
mod globals;
mod identity;
mod instructions;
mod metadata;
mod module;
mod tables;
#[cfg(test)]
mod tests;
mod types;

use std::fmt;

use llume_ir::Module;

use self::container::Container;
pub use self::identity::Identity;
use crate::fault::Fault;
use crate::format::{MAGIC, WRAPPER_MAGIC};

/// Why some bytes are not a module of LLVM 19 or later.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// What is wrong, without the place.
    pub message: String,
    /// The byte of the input at which the record or block at fault starts.
    pub offset: usize,
    /// What wrote the file, such as `LLVM18.1.8`, if the file says.
    pub producer: Option<String>,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at byte {}: {}", self.offset, self.message)?;
        self.producer.iter().try_for_each(|producer| write!(f, " (written by {producer})"))
    }
}

impl std::error::Error for ReadError {}

/// Whether these bytes start as bitcode does, with or without a wrapper header.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC) || bytes.starts_with(&WRAPPER_MAGIC)
}

/// Reads a module. Old forms become what LLVM 22 makes of them.
///
/// The module need not be well formed: `llume-verify` checks that. Summaries for ThinLTO, symbol tables and
/// use-list orders are skipped.
///
/// # Errors
/// If the bytes are damaged, older than LLVM 19, or use something that LLVM 22 does not have. Which of several
/// faults is reported does not depend on the number of threads.
pub fn read(bytes: impl AsRef<[u8]>) -> Result<Module, ReadError> {
    let mut container = Container::default();
    let module = container.open(bytes.as_ref()).and_then(|contents| module::read(contents));
    module.map_err(|fault| ReadError::new(fault, container))
}

/// Tells what a file is for, without reading its module. This works on the bitcode of any LLVM.
///
/// # Errors
/// If the bytes are not bitcode, or their blocks are damaged.
pub fn identify(bytes: impl AsRef<[u8]>) -> Result<Identity, ReadError> {
    let mut container = Container::default();
    let identity = container.stream(bytes.as_ref()).and_then(identity::identify);
    identity.map_err(|fault| ReadError::new(fault, container))
}

impl ReadError {
    fn new(fault: Fault, container: Container) -> Self {
        let (offset, message) = fault.into_parts();
        Self { message, offset: container.stream_start + offset, producer: container.producer }
    }
}
