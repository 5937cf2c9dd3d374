//! `willreturn`: every callee comes back, and every loop and recursion ends.
//!
//! A loop ends if it is counted, or if it must make progress and is [silent](super::Silent). The same
//! goes for a recursion all of whose functions must make progress. A callee that need not make
//! progress may still spin, which is why callees must come back in any case.

use llume_ir::{Attr, GlobalId};

use super::Silent;
use super::summary::endings::Endings;
use crate::control::Flag;
use crate::program::{Promises, Summaries};
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct WillReturn(pub Summaries<Endings>);

impl Flag for WillReturn {
    const PROMISE: Promises = Promises::WILL_RETURN;
}

impl Attribute for WillReturn {
    type State = bool;

    fn known(&self, program: &Program, at: Position) -> bool {
        Self::is_stated(program, at.function)
    }

    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        1 + program.calls(function).len() + self.0[function].must_be_silent.len()
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        let (endings, calls) = (&self.0[function], program.calls(function));
        let Some(rule) = rule.checked_sub(1) else {
            for (inst, reason) in
                [(endings.may_stop, &reasons::MAY_STOP), (endings.endless, &reasons::ENDLESS_LOOP)]
            {
                inst.into_iter().for_each(|inst| update.lower(function, false, update.at(inst, reason)));
            }
            return;
        };
        let Some(call) = calls.get(rule) else {
            let call = &calls[endings.must_be_silent[rule - calls.len()] as usize];
            return Silent::require(call, update, &reasons::CALLEE_INTERACTS);
        };
        Self::require(call, update, &reasons::CALLEE_MAY_NOT_RETURN);
        if update.is_settled(function) || call.promises.contains(Self::PROMISE) {
            return;
        }
        let recurses = call.callees().iter().any(|&callee| program.is_recursive_call(function, callee));
        if recurses && !(program.attrs(function).has(Attr::MustProgress) && update.read::<Silent>(function)) {
            update.lower(function, false, update.at(call.inst, &reasons::ENDLESS_RECURSION));
        }
    }
}
