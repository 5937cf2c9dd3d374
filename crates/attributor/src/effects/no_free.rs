//! `nofree` on functions: nothing is freed that existed before the call. A function may free the
//! objects that it allocated itself.

use llume_ir::{GlobalId, Place, Step};

use super::Access;
use super::summary::pointers::param_node;
use super::summary::touch::Touch;
use crate::control::Flag;
use crate::program::Promises;
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct NoFree;

impl Flag for NoFree {
    const PROMISE: Promises = Promises::NO_FREE;
}

impl Attribute for NoFree {
    type State = bool;

    fn known(&self, program: &Program, at: Position) -> bool {
        Self::is_stated(program, at.function)
    }

    /// One for each node that points to what existed before.
    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        param_node(program.params(function).len()) as usize
    }

    fn apply(&self, _: &Program, node: usize, update: &mut Update<Self>) {
        let function = update.function();
        if !update.is_settled(function)
            && update.read::<Access>((function, node as u32)).contains(Touch::FREE)
        {
            update.pass_on(function, false, Step::new(Place::Global(function), &reasons::FREES));
        }
    }
}
