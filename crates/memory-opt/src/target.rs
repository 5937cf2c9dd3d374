//! The one target whose machine code the passes know.

use llume_ir::{Context, TypeId};

/// The arguments that travel in general registers.
pub(crate) const REGISTER_ARGUMENTS: usize = 6;
/// The general registers that a callee must preserve, and those that it may overwrite.
pub(crate) const CALLEE_SAVED: usize = 6;
pub(crate) const CALLER_SAVED: usize = 9;

/// Whether a module is for x86-64 with the System V ABI and ELF, as on Linux.
pub(crate) fn is_x86_64_linux(cx: &Context) -> bool {
    let mut parts = cx.triple.split(|&byte| byte == b'-');
    parts.next() == Some(b"x86_64")
        && parts.any(|part| part == b"linux")
        && cx.bit_size(TypeId::PTR) == Some(64)
}
