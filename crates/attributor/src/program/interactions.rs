//! The instructions of a body, other than calls, that another thread or a device can notice.

use llume_ir::{Func, InstId, Op};

/// The volatile and atomic accesses and fences that may run, and the `catchpad`s, whose filters can run any code.
#[derive(Default)]
pub(crate) struct Interactions {
    /// In reverse postorder.
    pub all: Vec<InstId>,
    /// The first that is volatile or orders memory between threads.
    pub synchronizes: Option<InstId>,
    /// The first that is volatile.
    pub volatile: Option<InstId>,
}

impl Interactions {
    #[inline]
    pub(super) fn includes(op: Op) -> bool {
        match op {
            Op::Load(access) | Op::Store(access) => !access.is_plain(),
            _ => matches!(op, Op::AtomicRmw(..) | Op::CmpXchg { .. } | Op::Fence { .. } | Op::CatchPad),
        }
    }

    pub(super) fn new(func: Func, all: Vec<InstId>) -> Self {
        let is_volatile = |&inst: &InstId| func.memory_access(inst).is_some_and(|it| it.access.volatile);
        let synchronizes = |inst: &InstId| {
            is_volatile(inst) || func.op(*inst).synchronizes() || func.op(*inst) == Op::CatchPad
        };
        Self {
            synchronizes: all.iter().copied().find(synchronizes),
            volatile: all.iter().copied().find(is_volatile),
            all,
        }
    }
}
