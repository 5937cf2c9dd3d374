//! The ways in which propagation models a call.

use llume_alias_analysis::Synchronization;
use llume_ir::{Call, Context, Func, GlobalId, MemIntrinsic, MemoryKind};
use llume_memory_builtins::Builtins;

/// How a call is modelled.
#[derive(Clone, Copy)]
pub(crate) enum CallEffect<'a> {
    Memory(MemIntrinsic),
    /// A lifetime marker or a hint: it reads and keeps nothing.
    Marker,
    /// The callee's body is sure to be what runs, and is followed.
    Followed(Func<'a>),
    /// Only the attributes are known, and perhaps a summary if a single body is solved.
    Declared,
}

impl CallEffect<'_> {
    /// Whether a call of `callee` goes into its body.
    pub(crate) fn follows(cx: &Context, call: &Call, callee: GlobalId) -> bool {
        call.fits(callee) && cx.is_analysable(callee)
    }
}

/// Whether a call that is not followed may let the module's own code write memory, as a callback or on another thread.
pub(crate) fn runs_unknown_code(
    builtins: &Builtins,
    synchronization: &Synchronization,
    f: Func,
    call: &Call,
) -> bool {
    call.memory().get(MemoryKind::Other).writes() || synchronization.at(f, builtins, call)
}
