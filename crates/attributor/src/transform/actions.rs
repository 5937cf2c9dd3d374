//! The kinds of change that the attributor reports.

use llume_ir::Action;

macro_rules! actions {
    ($($id:ident $name:literal $text:literal,)*) => {
        $(pub(super) static $id: Action = Action { pass: "attributor", name: $name, text: $text };)*

        pub(crate) const ALL: &[&Action] = &[$(&$id,)*];
    };
}

actions! {
    CONSTANT "propagate-constant" "replace a value with a constant",
    CONSTANT_ARGUMENT "propagate-argument" "replace an argument with the constant that all calls pass",
    CONSTANT_RESULT "propagate-result" "replace a call's result with the constant that it returns",
    CONSTANT_LOAD "propagate-load" "replace a load with the constant that memory holds",
    RETURNED_ARGUMENT "use-returned-argument" "replace a call's result with the argument that it returns",
    DIRECT_CALL "make-call-direct" "turn an indirect call into a direct one",
    FORWARD_LOAD "forward-load" "replace a load with the value that was stored",
    FORWARD_PART "forward-part" "replace a load with part of a stored value",
    FORWARD_PHI "forward-through-phi" "replace a load with a phi of the values that were stored",
    FORWARD_FROM_CALLEE "forward-from-callee" "replace a load with the value that a callee stored",
    FORWARD_COPY "forward-copy" "read the source of a copy in place of its target",
    DELETE_UNREAD_STORE "delete-unread-store" "delete a write that nothing reads",
    DELETE_OVERWRITTEN_STORE "delete-overwritten-store" "delete a write that no later read sees",
    FOLD_BRANCH "fold-branch" "replace a branch with the one edge that it takes",
    END_BLOCK "end-after-call" "delete what follows a call that does not return",
    INVOKE_TO_CALL "invoke-to-call" "turn an invoke that cannot unwind into a call",
    DELETE_BLOCK "delete-block" "delete a block that never runs",
    DELETE_INSTRUCTION "delete-instruction" "delete an unused instruction",
    DELETE_CALL "delete-call" "delete a call that has no effect",
    DELETE_ALLOCATION "delete-allocation" "delete an allocation that nothing uses",
    DELETE_ARGUMENT "delete-argument-value" "stop computing an argument that the callee ignores",
    DELETE_FUNCTION "delete-function" "delete an internal function that nothing calls",
    DELETE_GLOBAL "delete-global" "delete an internal global that nothing uses",
    WEAKEN_PARAMETER "weaken-parameter" "drop what LLVM would break of the promises about a parameter that is compared with a global",
    HEAP_TO_STACK "heap-to-stack" "move an allocation from the heap to the stack",
    FREED_HEAP_TO_STACK "freed-heap-to-stack" "move an allocation that escapes, but is sure to be freed, to the stack",
}
