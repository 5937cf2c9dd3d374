//! Why an allocation stays on the heap.

llume_ir::reasons! {
    NOT_SMALL "not-small" "its size or alignment is not a constant within the limit for the stack";
    ESCAPES "address-escapes" "its address goes where it is not followed";
    OUTLIVES "outlives-frame" "its address is returned to callers that cannot all hold it";
    MAY_BE_FREED "callee-may-free" "it is passed to a function that may free it";
    TOO_MANY_USES "too-many-uses" "its address has too many uses to follow";
    SHARED_FREE "shared-free" "this call may free it, but also memory that stays on the heap";
    UNSUITABLE_FRAME "unsuitable-frame" "the function may call itself, is a coroutine, or uses `setjmp` or `musttail`";
    SEVERAL_ALIVE "too-many-alive" "it is in a loop, and allocations of several iterations may be in use";
    FRAME_FULL "frame-limit" "the function's stack frame has grown as much as it may";
}
