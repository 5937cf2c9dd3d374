//! The causes for which a fact is lost, in words.

llume_ir::reasons! {
    // Where chains end.
    ONLY_DECLARED "only-declared" "{} is only declared, and its attributes do not rule that out",
        "define it in this module, build with link-time optimization, or add the attribute to its declaration";
    INTRINSIC "intrinsic" "the intrinsic {} may do that";
    REPLACEABLE "replaceable-body" "the linker may replace the body of {} with another", "make it `static`";
    INLINE "inline-body" "{} is inline or a template, so the linker may pick a differently optimized copy",
        "let the compiler inline it first, or make it `static`";
    NOT_OPTIMIZED "not-analysed" "{} is `optnone`, `naked` or a coroutine, so its body is not analysed";
    UNKNOWN_CALLERS "unknown-callers" "{} may have callers that cannot be seen",
        "make it `static`, and do not take its address";
    UNKNOWN_CALLEE "unknown-callee" "this call through a pointer may run any function", "call the function by name";
    STATED_CALL "call-attributes" "it calls {}, whose attributes do not rule that out";

    // Control.
    CONTROL_ARRIVES "control-arrives" "control may get here";
    NEVER_RETURNS "never-returns" "{} never returns";
    RETURNS "returns" "it may return here";
    THROWS "throws" "an exception may leave it here";
    CALLEE_UNWINDS "callee-unwinds" "it calls {}, which may unwind", "declare the callee `noexcept`";
    CALLEE_RECURSES "callee-recurses" "it calls {}, which may call it again";
    SYNCHRONIZES "synchronizes" "this operation is volatile, or orders memory between threads";
    CALLEE_SYNCHRONIZES "callee-synchronizes" "it calls {}, which may synchronize with another thread";
    INTERACTS "interacts" "this operation is volatile or atomic";
    CALLEE_INTERACTS "callee-interacts" "it calls {}, which may interact with the outside, and so do that for ever";
    MAY_STOP "may-stop" "this operation may stop the program";
    ENDLESS_LOOP "endless-loop" "this loop is not known to end", "give it a counter with a fixed bound";
    ENDLESS_RECURSION "endless-recursion" "the recursion through {} is not known to end";
    CALLEE_MAY_NOT_RETURN "callee-may-not-return" "it calls {}, which may never come back";

    // Pointers.
    READS "reads" "this reads through the pointer";
    WRITES "writes" "this writes through the pointer";
    ORDERS_MEMORY "orders-memory" "this operation lets other threads' accesses be seen";
    STORED "stored" "it is stored in memory, through {}";
    STORED_TO_GLOBAL "stored-to-global" "it is stored in the global {}",
        "keep the pointer out of the global, or store a copy of what it points to";
    STORED_IN_SHARED_SLOT "stored-in-shared-slot" "it is stored in {}, which is passed on or read as something else";
    VOLATILE_ADDRESS "volatile-address" "it is the address of a volatile access";
    COMPARED "compared" "it is compared here";
    CONVERTED "converted" "it is used here in a way that is not followed";
    BECOMES_INTEGER "converted-to-integer" "it becomes an integer here",
        "subtract indices in place of pointers, and keep the address in a pointer";
    RETURNED "returned" "it is returned here";
    FLOWS_ON "flows-on" "it flows on here";
    PASSED "passed" "it is passed to {}";
    ESCAPES "escapes" "it escapes, and the function uses pointers of unknown origin";
    CALLEE_ACCESSES "callee-accesses" "it calls {}, which may access or free other memory";
    RESULT_ACCESSED "result-accessed" "the result of {} may point to other memory, and is used";
    ACCESSES_MEMORY "accesses-memory" "it uses memory that its caller can see";
    CALLEE_WRITES "callee-writes" "it calls {}, which may write memory";
    WRITES_MEMORY "writes-memory" "memory is written here";
    FREES "frees" "it may free memory that existed before";
    NOT_FRESH "not-fresh" "its result may point to memory that it did not allocate, or that has escaped";
    RETURNS_OTHER "returns-other" "it may return something else here";
    RECURSIVE_TAIL_CALL "recursive-tail-call" "this recursive call may be a jump only while its result is what is returned";
    ALIASED "aliased" "this call passes a pointer to memory that may also be reached in another way",
        "declare the parameter `restrict`";
    MAY_EQUAL_GLOBAL "may-equal-global" "this call may pass the address of a global, and the callee may compare it with one";
    SEEN_AFTER_JUMP "seen-after-longjmp" "the memory that this call passes may be looked at after a `longjmp` out of it";

    // Values.
    PATH_SKIPS "path-skips" "a path from the entry gets here without having used it";
    COMES_FROM "comes-from" "it gets the value of {} here";
    MAY_BE_NULL "may-be-null" "it gets {} here, which may be null", "check the pointer first, or use a reference";
    LESS_ALIGNED "less-aligned" "it gets {} here, which is not known to be more aligned";
    FEWER_BYTES "fewer-bytes" "it gets {} here, behind which no more bytes are known to be there";
    MAY_BE_FREED "may-be-freed" "it gets {} here, which may have been freed on the way";
    FREED_LATER "may-be-freed-later" "the memory may be freed or unmapped later, and LLVM takes the attribute to hold even then";
    MAY_BE_UNDEFINED "may-be-undefined" "it gets {} here, which may be undef or poison";
    CALL_MAKES_POISON "call-makes-poison" "this call makes poison of a result that breaks its flags or attributes";
    WIDER_RANGE "wider-range" "it gets {} here, which may lie outside a narrower range";

    // Why a fact holds.
    STATED "stated" "its attributes already say so";
    NEVER_LET_OUT "never-let-out" "no use of {} stores it, returns it or shows its address";
    NEVER_WRITTEN "never-written" "nothing writes through {}";
    NEVER_READ "never-read" "nothing reads through {}";
    NEVER_FREED "never-freed" "nothing frees {}";
    CALLEE_KEEPS_TO_IT "callee-keeps-to-it" "it is passed to {}, of which the same is true";
    EVERY_PATH_NEEDS "every-path-needs-it" "every path through the function uses {} in a way that is undefined otherwise";
    ALL_CALLERS_PASS "all-callers-pass-it" "all calls of {} are known, and each passes such a value";
    CALLER_PASSES "caller-passes-it" "this call passes {}";
    EVERY_RESULT "every-result-has-it" "it is true of every value that {} returns";
    NOTHING_BREAKS "nothing-breaks-it" "it is true of all that can run in {}, and of what that calls";

    PATH_BUDGET "path-budget" "it has too many arguments and blocks to follow every path for each";
}
