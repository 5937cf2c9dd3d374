//! Why an allocation stays on the heap.

use llume_ir::Reason;

const fn reason(name: &'static str, text: &'static str) -> Reason {
    Reason { name, text, help: None }
}

pub(super) static NOT_SMALL: Reason =
    reason("not-small", "its size or alignment is not a constant within the limit for the stack");
pub(super) static ESCAPES: Reason = reason("address-escapes", "its address goes where it is not followed");
pub(super) static OUTLIVES: Reason =
    reason("outlives-frame", "its address is returned to callers that cannot all hold it");
pub(super) static MAY_BE_FREED: Reason =
    reason("callee-may-free", "it is passed to a function that may free it");
pub(super) static TOO_MANY_USES: Reason = reason("too-many-uses", "its address has too many uses to follow");
pub(super) static SHARED_FREE: Reason =
    reason("shared-free", "this call may free it, but also memory that stays on the heap");
pub(super) static UNSUITABLE_FRAME: Reason = reason(
    "unsuitable-frame",
    "the function may call itself, is a coroutine, or uses `setjmp` or `musttail`",
);
pub(super) static SEVERAL_ALIVE: Reason =
    reason("too-many-alive", "it is in a loop, and allocations of several iterations may be in use");
pub(super) static FRAME_FULL: Reason =
    reason("frame-limit", "the function's stack frame has grown as much as it may");
