//! A function is *silent* if nothing that it runs is volatile, atomic, or input or output. Code that
//! must make progress and is silent can do so only by ending.

use llume_ir::GlobalId;

use crate::control::Flag;
use crate::program::Promises;
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct Silent;

impl Flag for Silent {
    const PROMISE: Promises = Promises::SILENT;
}

impl Attribute for Silent {
    type State = bool;

    fn known(&self, program: &Program, at: Position) -> bool {
        Self::is_stated(program, at.function)
    }

    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        Self::rules_of_body_and_calls(program, function)
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let culprit = program.control[update.function()].interactions.all.first().copied();
        let in_body = culprit.map(|inst| update.at(inst, &reasons::INTERACTS));
        Self::require_of_body_and_calls(program, rule, in_body, &reasons::CALLEE_INTERACTS, update);
    }
}
