//! Why an invariant instruction stays in a loop.

use llume_flow::{LoopId, Obstacle};
use llume_ir::{InstId, Reason, Step};
use llume_value_tracking::Hazard;

use crate::memory::Memory;

/// What keeps an instruction in one loop.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    /// Something about the instruction itself, or about its function.
    Fixed(&'static Reason),
    /// This instruction of the loop may write what it reads or writes.
    Written(InstId),
    /// This instruction of the loop may read what it writes.
    Read(InstId),
    /// It is not sure to run, and may not run without need.
    NotSure(Obstacle, Hazard),
    /// It may not return, and must not overtake the effect of this instruction.
    EffectFirst(InstId),
    /// This call in the loop may return a second time.
    ReturnsTwice(InstId),
}

llume_ir::reasons! {
    ORDERED "volatile-or-atomic" "it is volatile or atomic";
    READS_AND_WRITES "call-reads-and-writes" "the call may read and write memory",
        "declare the callee `__attribute__((pure))` or `__attribute__((const))`, if it is";
    WRITES_AND_UNWINDS "call-writes-and-unwinds" "the call writes memory and may unwind",
        "declare the callee `noexcept` or `__attribute__((nothrow))`, if it is";
    BRANCHES "call-ends-block" "the call is also a branch, as to an exception handler",
        "declare the callee `noexcept` or `__attribute__((nothrow))`, if it is";
    ALLOCATES "call-allocates" "each call returns new memory";
    TIED "call-tied-to-place" "the call's meaning depends on where it stands";
    COROUTINE "coroutine" "the coroutine may resume on another thread";
    NO_PREHEADER "no-preheader" "the loop is entered by a computed jump or an exception, so nothing can go before it";
    OVER_BUDGET "over-budget" "the loop has too many accesses that may overlap";

    NOT_SURE "not-sure-to-run" "it is not sure to run once the loop is entered";
    EFFECT_FIRST "effect-comes-first" "it may not return, and this must happen before it";
    RETURNS_TWICE "returns-twice" "this call may return a second time, into the loop";
}

/// How many stores to the same place are passed over in search of a better cause.
const MOST_STORES_SKIPPED: usize = 16;

impl Cause {
    /// The chain from `inst`, which this keeps in loop `id`, to the root cause.
    pub(crate) fn steps(self, memory: &mut Memory<'_>, inst: InstId, id: LoopId) -> Vec<Step> {
        let func = memory.func();
        let at = |inst, reason| vec![Step::new(func.place(inst), reason)];
        let probe = if func.mod_ref(inst).writes() { memory.untyped_probe(inst) } else { memory.probe(inst) };
        match self {
            Self::Fixed(reason) => at(inst, reason),
            Self::Written(other) => {
                // Stores to the very same place would not keep it out of a register, so another writer is to blame.
                let pointer = |inst| func.memory_access(inst).map(|access| access.pointer);
                let is_another = |other| pointer(inst).is_none() || pointer(other) != pointer(inst);
                let mut patience = 0..MOST_STORES_SKIPPED;
                let ends_search = |other| is_another(other) || patience.next().is_none();
                let blamed =
                    if is_another(other) { None } else { memory.find_writer(probe, id, ends_search) };
                memory.explain(blamed.unwrap_or(other), probe, id)
            }
            Self::Read(other) => memory.explain(other, probe, id),
            Self::NotSure(obstacle, Hazard::NotPure) => {
                [at(inst, &NOT_SURE), vec![obstacle.step(func)]].concat()
            }
            Self::NotSure(obstacle, hazard) => {
                [hazard.steps(func, inst), at(inst, &NOT_SURE), vec![obstacle.step(func)]].concat()
            }
            Self::EffectFirst(effect) => at(effect, &EFFECT_FIRST),
            Self::ReturnsTwice(call) => at(call, &RETURNS_TWICE),
        }
    }
}
