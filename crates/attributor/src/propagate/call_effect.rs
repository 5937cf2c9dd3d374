//! The ways in which propagation models a call.

use llume_alias_analysis::Synchronization;
use llume_ir::{Call, Context, Func, GlobalId, Intrinsic, MemoryKind, Value};
use llume_memory_builtins::Builtins;

/// How a call is modelled.
#[derive(Clone, Copy)]
pub(crate) enum CallEffect<'a> {
    Memory(MemoryIntrinsic),
    /// A lifetime marker or an assumption: it reads and keeps nothing.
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

    pub(crate) fn is_marker(call: &Call) -> bool {
        use Intrinsic::{Assume, LifetimeEnd, LifetimeStart, NoaliasScopeDecl};
        matches!(call.intrinsic(), Some(LifetimeStart | LifetimeEnd | Assume | NoaliasScopeDecl))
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

/// `memset`, `memcpy` or `memmove`, not volatile.
#[derive(Clone, Copy)]
pub(crate) enum MemoryIntrinsic {
    Fill { target: Value, byte: Value, len: Value },
    Copy { target: Value, source: Value, len: Value },
}

impl MemoryIntrinsic {
    pub(crate) fn of(call: &Call) -> Option<Self> {
        let &[target, second, len, Value::FALSE] = call.args else { return None };
        match call.intrinsic().filter(|_| !call.has_bundles())? {
            Intrinsic::Memset | Intrinsic::MemsetInline => Some(Self::Fill { target, byte: second, len }),
            Intrinsic::Memcpy | Intrinsic::MemcpyInline | Intrinsic::Memmove => {
                Some(Self::Copy { target, source: second, len })
            }
            _ => None,
        }
    }
}
