//! `nosync`: nothing that the function runs is volatile, convergent, or orders memory between threads.

use llume_ir::GlobalId;

use super::summary::effects::Effects;
use crate::control::Flag;
use crate::program::{Promises, Summaries};
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct NoSync(pub Summaries<Effects>);

impl Flag for NoSync {
    const PROMISE: Promises = Promises::NO_SYNC;
}

impl Attribute for NoSync {
    type State = bool;

    fn known(&self, program: &Program, at: Position) -> bool {
        Self::is_stated(program, at.function)
    }

    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        if self.0[function].synchronizes.is_some() { 1 } else { program.calls(function).len() }
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        match self.0[function].synchronizes {
            Some(inst) => update.lower(function, false, update.at(inst, &reasons::SYNCHRONIZES)),
            None => Self::require(&program.calls(function)[rule], update, &reasons::CALLEE_SYNCHRONIZES),
        }
    }
}
