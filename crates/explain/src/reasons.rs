//! The causes that no pass reports.

llume_ir::reasons! {
    NOT_SURE_TO_RUN "not-sure-to-run" "it is not sure to run once the loop is entered";
    MAY_UNWIND "may-unwind-past-store" "an exception may leave the loop here, and its handler may read the memory";

    MAY_BE_KEPT "passed-to-capturing-call" "it is passed to {}, which may keep it";
    MAY_BE_FREED "passed-to-freeing-call" "it is passed to {}, which may free it";
    STORED "kept-in-memory" "its address is stored in memory here";
    RETURNED "returned" "it is returned here";
    BECOMES_INTEGER "converted-to-integer" "its address becomes an integer here";
    MAY_BE_REENTERED "may-be-reentered" "a call through a pointer may lead back into the function, so the stack could grow without bound";
    UNKNOWN_CALLEE "unknown-callee" "this call through a pointer may run any function";

    COPIED_FOR_CALL "copied-for-call" "the copy is made to be passed to {}";
    ONLY_READ "copy-is-only-read" "it fills {}, which is only read afterwards";
    BUILT_IN_TEMPORARY "built-in-temporary" "the value is built in {}, and then copied to its destination";
    TO_NEW_ALLOCATION "copied-to-new-allocation" "it fills the new allocation that is made here";
    SAME_COPY "same-copy-each-iteration" "it has the same source and destination in every iteration, and the loop may change either";
    BOTH_ARE_USED "both-copies-in-use" "both the original and the copy may be used afterwards";

    VIRTUAL_CALL "virtual-call" "the callee is read from the method table of an object whose type is not known";
    CALLEE_IN_MEMORY "callee-from-memory" "the callee is read from memory here, which may hold several functions";
    CALLEE_IS_ARGUMENT "callee-is-argument" "the callee is the parameter {}, which callers may set to several functions";
    CALLEE_IS_COMPUTED "callee-is-computed" "the callee is chosen at run time";

    CALLS_LIBRARY "cost-in-library" "it happens inside the library function {}, which is called here";
    ALLOCATES_IN_PROFILE "allocates-in-profile" "the library function {} allocates, as the profile shows";
}
