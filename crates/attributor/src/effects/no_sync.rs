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
        let (function, control) = (update.function(), &program.control[update.function()]);
        if let Some(call) = rule.checked_sub(1) {
            Self::require(&control.calls[call], update, &reasons::CALLEE_SYNCHRONIZES);
        } else if let Some(inst) = control.interactions.synchronizes {
            update.lower(function, false, update.at(inst, &reasons::SYNCHRONIZES));
        }
    }
}
