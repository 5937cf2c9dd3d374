//! The kinds of change that the passes report.

use llume_ir::Action;

macro_rules! actions {
    ($($id:ident $pass:literal $name:literal $text:literal,)*) => {
        $(pub(crate) static $id: Action = Action { pass: $pass, name: $name, text: $text };)*

        /// Every kind of change that these passes report.
        pub static ACTIONS: &[&Action] = &[$(&$id,)*];
    };
}

actions! {
    FORWARD_STORE "forward-loads" "forward-store" "replace a load with the value that its clobber wrote",
    FORWARD_THROUGH_COPY "forward-loads" "forward-through-copy" "replace a load from a copy with the value in the source",
    REUSE_LOAD "forward-loads" "reuse-load" "replace a load with an earlier load of the same bytes",
    UNREAD_STORE "dse" "delete-unread-store" "delete a write that nothing reads",
    OVERWRITTEN_STORE "dse" "delete-overwritten-store" "delete a write that is overwritten before it is read",
    REDUNDANT_STORE "dse" "delete-redundant-store" "delete a store of the value that is there already",
    TRIM_UNREAD "dse" "trim-unread-bytes" "shorten a copy or fill to the bytes that are read",
    SELF_FEEDING_STORE "dse" "delete-self-feeding-store" "delete a store to a variable that only feeds itself",
    READ_FROM_SOURCE "memcpyopt" "read-from-source" "read the source of a copy in place of the copy",
    MERGE_SLOTS "memcpyopt" "merge-slots" "remove a copy by giving its two sides the same stack slot",
    BUILD_IN_ARGUMENT "memcpyopt" "build-in-argument" "remove a copy by building the value in an argument's memory",
    BUILD_IN_ALLOCATION "memcpyopt" "build-in-allocation" "remove a copy by building the value in its new allocation",
    HEAP_TO_STACK "heap-to-stack" "move-to-stack" "move an allocation to the stack",
    HEAP_TO_TWO_SLOTS "heap-to-stack" "move-to-two-slots" "move an allocation in a loop to two stack slots that take turns",
    HEAP_TO_CALLER "heap-to-stack" "move-to-caller" "move an allocation to the stack frames of the function's callers",
    REALLOC_TO_STACK "heap-to-stack" "move-realloc-to-stack" "replace a reallocation with a copy on the stack",
    SINK_ALLOCATION "heap-to-stack" "sink-allocation" "move an allocation into the path that keeps it",
    PROMOTE_ARGUMENT "argpromotion" "promote-argument" "pass the fields that are read through a pointer by value",
    PROMOTE_RESULT "argpromotion" "promote-result" "return the fields that are written through a pointer",
    DEAD_PARAMETER "deadargelim" "remove-parameter" "remove a parameter that is not used",
    DEAD_RESULT "deadargelim" "remove-result" "remove a result that no caller uses",
    SPECIALIZE "specialize" "specialize-function" "copy a function for the constants that some calls pass",
    RELATIVE_TABLE "rel-lookup-table-converter" "make-table-relative" "replace the pointers of a constant table by distances",
    SHRINK_FAILURE_PATH "shrink-failure-paths" "shrink-function" "optimize for size a function that only failures reach",
    SPLIT_SLOW_PATH "split-slow-paths" "split-slow-path" "move the slow paths of a function to a function of their own",
    SAVE_IN_CALLER "calling-conventions" "save-in-caller" "let a function leave the saving of registers to its callers",
    SAVE_IN_COLD_CALLEE "calling-conventions" "save-in-cold-callee" "let a cold call preserve its caller's registers",
    TRIM_UNDEFINED "memcpyopt" "trim-undefined-bytes" "shorten a copy to the bytes that have been written",
}
