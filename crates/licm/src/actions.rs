//! The kinds of change that the passes report.

llume_ir::actions! {
    HOIST "licm" "hoist" "move a computation out of its loop",
    HOIST_LOAD "licm" "hoist-load" "move a load out of its loop",
    HOIST_CALL "licm" "hoist-call" "move a call out of its loop",
    HOIST_STORE "licm" "hoist-store" "move a store out of its loop",
    HOIST_WRITING_CALL "licm" "hoist-writing-call" "move a write-only call out of its loop",
    SPECULATE "licm" "speculate" "run a load or division ahead of its guard",
    MERGE "licm" "merge" "replace an invariant by an equal one",
    PROMOTE "licm" "promote" "keep memory in a register during a loop",
    PROMOTE_CONDITIONAL "licm" "promote-conditional" "keep private memory in a register during a loop that may not store to it",
    PROMOTE_LOADS "licm" "promote-loads" "take the loads of a loop from a register, and leave its stores",
    ARITHMETIC "licm" "reassociate" "join the invariant operands of an operation",
    ADDRESS "licm" "reassociate-address" "add an invariant offset before a varying one",
    COMPARE "licm" "reassociate-compare" "move an invariant to the other side of a compare",
    MIN_MAX "licm" "reassociate-min-max" "join compares with two invariant bounds",
    SINK "licm" "sink" "move a computation to after its loop",
    SINK_READ "licm" "sink-read" "move a load or read-only call to after its loop",
    DELETE "licm" "delete" "delete an unused instruction of a loop",
    ROTATE "loop-rotate" "rotate" "move the test of a loop to its end",
}
