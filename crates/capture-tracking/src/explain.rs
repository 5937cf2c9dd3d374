//! The words for an escape.

use llume_ir::{Func, InstId, Op, Step, Value, View};

use crate::{Escape, Way};

const NOESCAPE: &str = "if the function does not keep the pointer, mark its parameter `__attribute__((noescape))`, \
                        or make its definition visible here";

llume_ir::reasons! {
    MERGED "merged" "{} may be picked here from among other pointers";
    HANDED_BACK "handed-back" "this call may return {}";
    STORED_TO_GLOBAL "stored-to-global" "its address is stored in the global {}",
        "keep the address out of the global, or store that of a copy";
    STORED "stored" "its address is stored in memory, through {}";
    PASSED "passed-to-call" "its address is passed to {}, which may keep it", NOESCAPE;
    PASSED_INDIRECTLY "passed-to-unknown-call" "its address is passed to an unknown function, which may keep it",
        "call the function directly, or mark the parameter `__attribute__((noescape))` in the pointer's type";
    BUNDLED "in-operand-bundle" "{} is in an operand bundle of unknown meaning";
    RETURNED "returned" "its address is returned";
    COMPARED "compared" "its address is compared";
    CONVERTED "converted-to-integer" "its address becomes an integer",
        "subtract indices in place of pointers, and keep the address in a pointer";
    VOLATILE "volatile-access" "a volatile access shows its address to the outside";
    USED "unknown-use" "{} is used in a way that may let it out";
}

/// The step for an instruction that a pointer flows through, if a reader could miss that it does.
pub(crate) fn passage(func: Func, pointer: Value, inst: InstId) -> Option<Step> {
    let reason = match func.op(inst) {
        Op::Select => &MERGED,
        Op::Call(_) => &HANDED_BACK,
        _ => return None,
    };
    Some(Step::new(func.place(inst), reason).about(pointer))
}

impl Escape {
    /// This escape as the last link of a chain of causes.
    pub(crate) fn step(&self, func: Func) -> Step {
        let inst = self.at.user;
        let step = |reason| Step::new(func.place(inst), reason);
        let operand = func.operands(inst)[self.at.operand];
        match self.how {
            Way::Stored => {
                let slot = func.memory_access(inst).map_or(operand, |access| access.pointer);
                match enclosing_global(func, slot) {
                    Some(global) => step(&STORED_TO_GLOBAL).about(global),
                    None => step(&STORED).about(slot),
                }
            }
            Way::Passed => match func.operands(inst)[0].as_global() {
                Some(callee) => step(&PASSED).about(callee),
                None => step(&PASSED_INDIRECTLY),
            },
            Way::Bundled => step(&BUNDLED).about(operand),
            Way::Returned => step(&RETURNED),
            Way::Compared => step(&COMPARED),
            Way::Converted => step(&CONVERTED),
            Way::Volatile => step(&VOLATILE),
            Way::Other => step(&USED).about(operand),
        }
    }
}

fn enclosing_global(func: Func, slot: Value) -> Option<Value> {
    let base = |&pointer: &Value| match func.definition(pointer)? {
        (View::Gep { base, .. }, _) => Some(base),
        _ => None,
    };
    // An unreachable instruction may be its own base.
    std::iter::successors(Some(slot), base).take(func.inst_capacity() + 2).find(|it| it.as_global().is_some())
}
