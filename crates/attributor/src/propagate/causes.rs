//! Why an object escapes, or may outlive its stack frame.

use llume_ir::Step;

use super::lattice::LocationId;

/// A step, and the location whose own cause carries on from there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cause {
    pub(super) step: Step,
    pub(super) then: Option<LocationId>,
}

impl From<Step> for Cause {
    fn from(step: Step) -> Self {
        Self { step, then: None }
    }
}

llume_ir::reasons! {
    PASSED "passed-to-function" "it is passed to {}";
    MERGED "merged" "it is merged with other pointers here";
    RETURNED "returned" "it is returned here",
        "let the caller provide the memory";
    KEPT "kept-in-memory" "its address is stored in memory here, and such an allocation is not moved";
    STORED "stored-in-shared-memory" "it is stored here, in memory that other code can reach";
    STORED_IN_GLOBAL "stored-to-global" "it is stored in {}, which other code can read",
        "if only this file uses the variable, make it `static`";
    READ_AS_BYTES "stored-and-read-as-bytes" "it is stored here, in memory that is later read as plain bytes";
    PARTLY_OVERWRITTEN "stored-and-partly-overwritten" "it is stored in memory, where this write may change a part of it";
    CAPTURED "passed-to-capturing-call" "it is passed to {}, which may keep it",
        "if the callee does not keep the pointer, mark its parameter `__attribute__((noescape))`, or let the optimizer see its body";
    MAY_BE_FREED "passed-to-freeing-call" "it is passed to {}, which may free it",
        "let the optimizer see the callee's body";
    FREED "freed-elsewhere" "it may be freed here, apart from where it is allocated",
        "free it in the function that allocates it";
    BUNDLED "in-operand-bundle" "it is in an operand bundle of this call";
    SYNCHRONIZED "volatile-or-atomic" "it is used by a volatile or atomic access here";
    TANGLED "too-tangled" "it goes into a linked structure, or is mixed with more pointers than are followed";
    NOT_FOLLOWED "not-followed" "it goes into an integer, a vector or an aggregate here";
}
