//! `returned`: the result is always the same parameter. Position 0 is the function's result, and the
//! others are the results of the calls that lead to it.
//!
//! LLVM replaces the result of a call by its `returned` argument, and the call is then no sibling call any more. In a cycle
//! of those the stack would grow without bound, so a recursive `tail` call counts as returning something else.

use llume_ir::{Attr, CallKind, GlobalId};

use super::summary::returns::{Returns, Source};
use crate::program::{Call, Summaries};
use crate::solver::Facts;
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SameAs {
    /// No value is ever made.
    Anything,
    Param(u32),
    Nothing,
}

impl Lattice for SameAs {
    const BEST: Self = Self::Anything;

    fn meet(self, other: Self) -> Self {
        match (self, other) {
            (Self::Anything, only) | (only, Self::Anything) => only,
            _ if self == other => self,
            _ => Self::Nothing,
        }
    }

    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            _ if self == other => self,
            _ => Self::Anything,
        }
    }
}

pub(crate) struct Returned(pub Summaries<Returns>);

impl Returned {
    /// The position of the argument that a call returns.
    pub(crate) fn by_call(call: &Call, facts: &Facts) -> Option<usize> {
        match call.callees().iter().map(|&callee| facts.get::<Self>(callee)).reduce(SameAs::meet)? {
            SameAs::Param(param) => Some(param as usize),
            _ => None,
        }
    }

    fn stated(program: &Program, function: GlobalId) -> Option<u32> {
        let is_returned = |&param: &usize| program.param_attrs(function, param).has(Attr::Returned);
        let param = (0..program.params(function).len()).find(is_returned)?;
        (!program.param_attrs(function, param).passes_copy()).then_some(param as u32)
    }

    fn take(at: Position, source: Source, inst: llume_ir::InstId, update: &mut Update<Self>) {
        let cause = update.at(inst, &reasons::RETURNS_OTHER);
        match source {
            Source::Param(param) => update.lower(at, SameAs::Param(param), cause),
            Source::Other => update.lower(at, SameAs::Nothing, cause),
            Source::Call(call) => {
                let same = update.read::<Self>((at.function, 1 + call));
                update.pass_on(at, same, cause);
            }
        }
    }
}

fn is_recursive_tail_call(program: &Program, caller: GlobalId, call: &Call) -> bool {
    program.func(caller).call(call.inst).is_some_and(|it| it.site.kind == CallKind::Tail)
        && call.callees().iter().any(|&callee| program.is_recursive_call(caller, callee))
}

impl Attribute for Returned {
    type State = SameAs;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        1 + self.0.get(function).map_or(0, |returns| returns.calls.len())
    }

    fn known(&self, program: &Program, at: Position) -> SameAs {
        let stated = (at.index == 0).then(|| Self::stated(program, at.function)).flatten();
        stated.map_or(SameAs::Nothing, SameAs::Param)
    }

    fn assumed(&self, program: &Program, at: Position) -> Option<SameAs> {
        (program.is_analysed(at.function) && self.known(program, at) == SameAs::Nothing)
            .then_some(SameAs::BEST)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.0[function].calls.len() + self.0[function].results.len()
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        let returns = &self.0[function];
        let Some(result) = returns.calls.get(rule) else {
            let (source, inst) = returns.results[rule - returns.calls.len()];
            return Self::take(function.into(), source, inst, update);
        };
        let (at, call) =
            (Position { function, index: 1 + rule as u32 }, &program.calls(function)[result.number]);
        if is_recursive_tail_call(program, function, call) {
            return update.lower(at, SameAs::Nothing, update.at(call.inst, &reasons::RECURSIVE_TAIL_CALL));
        }
        match call.callees().iter().map(|&callee| update.read::<Self>(callee)).reduce(SameAs::meet) {
            Some(SameAs::Anything) => {}
            Some(SameAs::Param(param)) => Self::take(at, result.args[param as usize], call.inst, update),
            Some(SameAs::Nothing) => {
                update.pass_on(at, SameAs::Nothing, update.at(call.inst, &reasons::RETURNS_OTHER))
            }
            None => update.lower(at, SameAs::Nothing, update.at(call.inst, &reasons::UNKNOWN_CALLEE)),
        }
    }
}
