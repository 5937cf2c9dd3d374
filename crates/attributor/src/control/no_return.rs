//! `noreturn`: no `ret` can be reached.

use llume_ir::GlobalId;

use super::{Flag, Unreached};
use crate::program::Promises;
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct NoReturn;

impl Flag for NoReturn {
    const PROMISE: Promises = Promises::NO_RETURN;
}

impl Attribute for NoReturn {
    type State = bool;

    fn known(&self, program: &Program, at: Position) -> bool {
        Self::is_stated(program, at.function)
    }

    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        program.control[function].returns.len()
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        let (point, ret) = program.control[function].returns[rule];
        if !update.is_settled(function) && !update.read::<Unreached>((function, point)) {
            update.lower(function, false, update.at(ret, &reasons::RETURNS));
        }
    }
}
