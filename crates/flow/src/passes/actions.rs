//! The kinds of change that the passes report.

llume_ir::actions! {
    ADD_PREHEADER "loop-simplify" "add-preheader" "give a loop a preheader",
    DEDICATE_EXIT "loop-simplify" "dedicate-exit" "give a loop an exit block of its own",
    MERGE_LATCHES "loop-simplify" "merge-latches" "merge the back edges of a loop",
    CLOSE_VALUE "lcssa" "close-value" "pass a value out of its loop through a phi",
    PROMOTE_SLOT "mem2reg" "promote-slot" "keep a stack slot in registers",
}
