//! A function is *silent* if nothing that it runs is volatile, atomic, or input or output. Code that
//! must make progress and is silent can do so only by ending.

use llume_ir::GlobalId;

use super::summary::effects::Effects;
use crate::control::Flag;
use crate::program::{Promises, Summaries};
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct Silent(pub Summaries<Effects>);

impl Flag for Silent {
    const PROMISE: Promises = Promises::SILENT;
}

impl Attribute for Silent {
    type State = bool;

    fn known(&self, program: &Program, at: Position) -> bool {
        Self::is_stated(program, at.function)
    }

    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        if self.0[function].interacts.is_some() { 1 } else { program.calls(function).len() }
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        match self.0[function].interacts {
            Some(inst) => update.lower(function, false, update.at(inst, &reasons::INTERACTS)),
            None => Self::require(&program.calls(function)[rule], update, &reasons::CALLEE_INTERACTS),
        }
    }
}
