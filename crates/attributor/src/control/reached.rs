//! Which points of a body cannot be reached, because a call before them never returns or never unwinds.

use llume_ir::GlobalId;

use super::{Flag, NoReturn, NoUnwind};
use crate::program::control::Condition;
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct Unreached;

impl Attribute for Unreached {
    type State = bool;

    fn positions(&self, program: &Program, function: GlobalId) -> usize {
        program.control.get(function).map_or(0, |control| control.points as usize)
    }

    fn known(&self, _: &Program, _: Position) -> bool {
        false
    }

    fn assumed(&self, _: &Program, at: Position) -> Option<bool> {
        Some(at.index != 0)
    }

    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        program.control[function].links.len()
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        let control = &program.control[function];
        let link = &control.links[rule];
        if update.is_settled((function, link.to)) || update.read::<Self>((function, link.from)) {
            return;
        }
        let is_blocked = match link.condition {
            Condition::Always => false,
            Condition::Returns(call) => NoReturn::is_assumed_of(&control.calls[call as usize], update),
            Condition::Unwinds(call) => NoUnwind::is_assumed_of(&control.calls[call as usize], update),
        };
        match link.condition {
            _ if is_blocked => {}
            Condition::Unwinds(call) if !control.calls[call as usize].callees().is_empty() => {
                update.pass_on((function, link.to), false, update.at(link.inst, &reasons::CALLEE_UNWINDS));
            }
            Condition::Unwinds(_) => {
                update.lower((function, link.to), false, update.at(link.inst, &reasons::UNKNOWN_CALLEE))
            }
            // A `resume` is reached because of what unwound to its pad, however long ago.
            _ => {
                update.read::<Self>((function, link.from));
                update.pass_on((function, link.to), false, update.at(link.inst, &reasons::CONTROL_ARRIVES));
            }
        }
    }
}
