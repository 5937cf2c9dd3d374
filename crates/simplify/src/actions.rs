//! The kinds of change that this crate's passes report.

llume_ir::actions! {
    FOLD_CONSTANTS "instsimplify" "fold-constants" "compute an operation on constants",
    FOLD_LOAD "instsimplify" "fold-load" "replace a load of a constant by its value",
    APPLY_IDENTITY "instsimplify" "apply-identity" "replace an operation by a value that it equals",
    USE_KNOWN_VALUE "instsimplify" "use-known-value" "replace a value by the only constant that it can be",
    FOLD_COMPARE "instsimplify" "fold-compare" "decide a compare",
    FOLD_ALLOCATION_COMPARE "instsimplify" "fold-allocation-compare" "decide a compare with an allocation",
    FOLD_SELECT "instsimplify" "fold-select" "replace a select by one value",
    FOLD_PHI "instsimplify" "fold-phi" "replace a phi by one value",
    DROP_FREEZE "instsimplify" "drop-freeze" "drop a freeze",
    REMOVE_LEFTOVER "instsimplify" "remove-unused" "remove an instruction that nothing needs",
    REMOVE_DEAD "dce" "remove-dead" "remove an instruction that nothing needs",
}
