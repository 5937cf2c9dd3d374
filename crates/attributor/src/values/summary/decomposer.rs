//! Value tracking's bases and offsets, also through the calls that were deduced to return an argument.

use llume_ir::{Func, InstId, Value};
use llume_value_tracking::{Bases, Decomposition};

use crate::effects::Returned;
use crate::program::Control;
use crate::solver::Facts;

pub(crate) struct Decomposer<'a> {
    func: Func<'a>,
    control: &'a Control,
    facts: &'a Facts,
    bases: Bases,
}

impl<'a> Decomposer<'a> {
    pub(crate) fn new(func: Func<'a>, control: &'a Control, facts: &'a Facts) -> Self {
        Self { func, control, facts, bases: Bases::default() }
    }

    pub(crate) fn decompose(&mut self, pointer: Value) -> Decomposition {
        let Self { func, control, facts, .. } = *self;
        let returned_argument = |inst: InstId| {
            let args = func.body.call(inst)?.args;
            let call = &control.calls[control.call_number(func, inst)?];
            args.get(Returned::by_call(call, facts)?)
                .copied()
                .filter(|&arg| func.type_of(arg) == func.ty(inst))
        };
        self.bases.decompose_with(func, pointer, returned_argument)
    }
}
