//! `nounwind`: no exception leaves the function, nor looks beyond it for a handler.

use llume_ir::GlobalId;

use super::{Flag, Unreached};
use crate::program::Promises;
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct NoUnwind;

impl Flag for NoUnwind {
    const PROMISE: Promises = Promises::NO_UNWIND;
}

impl Attribute for NoUnwind {
    type State = bool;

    fn known(&self, program: &Program, at: Position) -> bool {
        Self::is_stated(program, at.function)
    }

    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        let control = &program.control[function];
        if program.attrs(function).has(llume_ir::Attr::NoUnwind) {
            0
        } else {
            control.calls.len() + control.throws.len()
        }
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        if update.is_settled(function) {
            return;
        }
        let control = &program.control[function];
        let Some(call) = control.calls.get(rule) else {
            let (point, inst) = control.throws[rule - control.calls.len()];
            if !update.read::<Unreached>((function, point)) {
                update.pass_on(function, false, update.at(inst, &reasons::THROWS));
            }
            return;
        };
        let func = program.func(function);
        let is_caught = || {
            func.body
                .call(call.inst)
                .and_then(|site| site.unwind_target())
                .is_some_and(|pad| func.ends_handler_search(pad))
        };
        if !call.promises.contains(Self::PROMISE)
            && !is_caught()
            && !update.read::<Unreached>((function, call.point))
        {
            Self::require(call, update, &reasons::CALLEE_UNWINDS);
        }
    }
}
