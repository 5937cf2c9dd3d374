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
        Self::rules_of_body_and_calls(program, function)
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let culprit = program.control[update.function()].interactions.synchronizes;
        let in_body = culprit.map(|inst| update.at(inst, &reasons::SYNCHRONIZES));
        Self::require_of_body_and_calls(program, rule, in_body, &reasons::CALLEE_SYNCHRONIZES, update);
    }
}
