//! `noalias` on parameters: every caller passes the [only way](crate::summary::sharing) to an
//! object, or the function accesses nothing through the parameter at all.

use llume_ir::{Attr, GlobalId};

use super::Access;
use super::sharing::{Argument, Sharing, arguments};
use super::summary::pointers::{Pointers, param_node};
use crate::program::Summaries;
use crate::solver::Facts;
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct NoAlias {
    arguments: Summaries<Vec<Argument>>,
    is_untouched: Summaries<smallvec::SmallVec<[bool; 16]>>,
}

impl NoAlias {
    pub(crate) fn new(program: &Program, facts: &Facts, pointers: &Summaries<Pointers>) -> Self {
        let untouched = |func: llume_ir::Func| {
            let touches = &facts.of::<Access>(func.id())[param_node(0) as usize..];
            touches[..func.args().len()].iter().map(|touch| touch.is_empty()).collect()
        };
        Self {
            arguments: program.summarize(|func| arguments(program, facts, func, &pointers[func.id()])),
            is_untouched: program.summarize(untouched),
        }
    }
}

impl Attribute for NoAlias {
    type State = bool;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        self.is_untouched.get(function).map_or(0, |params| params.len())
    }

    fn known(&self, program: &Program, at: Position) -> bool {
        let attrs = program.param_attrs(at.function, at.index as usize);
        attrs.has(Attr::NoAlias) || attrs.passes_copy() || self.is_untouched[at.function][at.index as usize]
    }

    fn assumed(&self, program: &Program, at: Position) -> Option<bool> {
        let function = at.function;
        // Such a function may itself look at the object after a jump.
        let is_jumped_to =
            || program.control[function].returns_twice || program.func(function).catches_faults();
        (program.has_known_callers(function) && !program.is_variadic(function) && !is_jumped_to())
            .then_some(true)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.arguments[function].len()
    }

    fn apply(&self, _: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        let Argument { to, inst, sharing } = self.arguments[function][rule];
        match sharing {
            Sharing::Shared => update.lower(to, false, update.at(inst, &reasons::ALIASED)),
            Sharing::SeenAfterJump => update.lower(to, false, update.at(inst, &reasons::SEEN_AFTER_JUMP)),
            Sharing::Compared => update.lower(to, false, update.at(inst, &reasons::MAY_EQUAL_GLOBAL)),
            Sharing::AsParam(param) if !update.is_settled(to) && !update.read::<Self>((function, param)) => {
                let cause = update.at(inst, &reasons::COMES_FROM).about(llume_ir::ArgId::new(param as usize));
                update.pass_on(to, false, cause);
            }
            Sharing::AsParam(_) => {}
        }
    }
}
