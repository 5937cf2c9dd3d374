//! `nosync`: nothing that the function runs is volatile, convergent, or orders memory between threads.

use llume_ir::GlobalId;

use crate::control::Flag;
use crate::program::Promises;
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct NoSync;

impl Flag for NoSync {
    const PROMISE: Promises = Promises::NO_SYNC;
}

impl Attribute for NoSync {
    type State = bool;

    fn known(&self, program: &Program, at: Position) -> bool {
        Self::is_stated(program, at.function)
    }

    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        1 + program.calls(function).len()
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let own = (program.control[update.function()].interactions.synchronizes, &reasons::SYNCHRONIZES);
        Self::require_of_body_and_calls(program, rule, own, &reasons::CALLEE_SYNCHRONIZES, update);
    }
}
