//! What the attributes that are true or false of a whole function have in common.

use llume_ir::{GlobalId, Reason, Step};

use crate::program::{Call, Promises};
use crate::solver::Facts;
use crate::{Attribute, Program, Update, reasons};

/// An attribute of whole functions that a call has if it is promised, or if every callee has it.
pub(crate) trait Flag: Attribute<State = bool> {
    const PROMISE: Promises;

    fn is_stated(program: &Program, function: GlobalId) -> bool {
        Promises::of_function(program, function).contains(Self::PROMISE)
    }

    fn is_assumed_of<A: Attribute>(call: &Call, update: &mut Update<A>) -> bool {
        call.promises.contains(Self::PROMISE)
            || !call.callees().is_empty() && call.callees().iter().all(|&callee| update.read::<Self>(callee))
    }

    fn holds_of(call: &Call, facts: &Facts) -> bool {
        call.promises.contains(Self::PROMISE)
            || !call.callees().is_empty() && call.callees().iter().all(|&callee| facts.get::<Self>(callee))
    }

    /// How many rules [`Self::require_of_body_and_calls`] has.
    fn rules_of_body_and_calls(program: &Program, function: GlobalId) -> usize {
        1 + program.calls(function).len()
    }

    /// Rule 0 takes the flag away if there is a cause `in_body`. Rule 1 + n requires it of call n.
    fn require_of_body_and_calls(
        program: &Program,
        rule: usize,
        in_body: Option<Step>,
        call_reason: &'static Reason,
        update: &mut Update<Self>,
    ) {
        let function = update.function();
        if let Some(call) = rule.checked_sub(1) {
            Self::require(&program.calls(function)[call], update, call_reason);
        } else if let Some(cause) = in_body {
            update.lower(function, false, cause);
        }
    }

    /// Takes `A` away from the rule's function unless the call has this attribute.
    fn require<A: Attribute<State = bool>>(call: &Call, update: &mut Update<A>, reason: &'static Reason) {
        let function = update.function();
        if update.is_settled(function) || Self::is_assumed_of(call, update) {
            return;
        }
        if call.callees().is_empty() {
            update.lower(function, false, update.at(call.inst, &reasons::UNKNOWN_CALLEE));
        } else {
            update.pass_on(function, false, update.at(call.inst, reason));
        }
    }
}
