//! `norecurse`: the function is on no cycle of the call graph.
//!
//! Unknown code is one more node. It calls every function that is not closed, and is called by
//! whatever has an unknown callee, unless that is `nocallback`. No cycle goes through a function that
//! is `norecurse` already.

use llume_flow::Sccs;
use llume_ir::{Attr, GlobalId};

use crate::summary::{Call, Promises};
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct NoRecurse {
    cycles: Sccs,
}

impl NoRecurse {
    pub(crate) fn new(program: &Program) -> Self {
        let outside = program.cx().global_capacity();
        let open =
            || program.callees_first().iter().filter(|&&function| !program.has_known_callers(function));
        let cycles = Sccs::new(outside + 1, |node| {
            let is_outside = node as usize == outside;
            let calls = if is_outside { &[] } else { program.calls(GlobalId::new(node as usize)) };
            let called_back = open().take_while(move |_| is_outside).map(|function| function.index() as u32);
            let called_back = is_outside.then_some(called_back).into_iter().flatten();
            let passable = |&next: &u32| {
                next as usize == outside || !program.attrs(GlobalId::new(next as usize)).has(Attr::NoRecurse)
            };
            calls.iter().flat_map(|call| Self::leads_to(program, call)).chain(called_back).filter(passable)
        });
        Self { cycles }
    }

    fn leads_to<'a>(program: &'a Program, call: &'a Call) -> impl Iterator<Item = u32> + 'a {
        let outside = program.cx().global_capacity() as u32;
        let goes_on = !call.promises.contains(Promises::NO_CALLBACK);
        let known = call.callees().iter().filter_map(move |&callee| match program.is_analysed(callee) {
            true => Some(callee.index() as u32),
            false => (goes_on && !Promises::of_function(program, callee).contains(Promises::NO_CALLBACK))
                .then_some(outside),
        });
        known.chain((goes_on && call.callees().is_empty()).then_some(outside))
    }
}

impl Attribute for NoRecurse {
    type State = bool;

    fn known(&self, program: &Program, at: Position) -> bool {
        program.attrs(at.function).has(Attr::NoRecurse)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.cycles.is_on_cycle(function.index() as u32).into()
    }

    fn apply(&self, program: &Program, _: usize, update: &mut Update<Self>) {
        let function = update.function();
        let cycle = self.cycles.component_of(function.index() as u32);
        let closes =
            |call: &&Call| Self::leads_to(program, call).any(|next| self.cycles.component_of(next) == cycle);
        let call = program.calls(function).iter().find(closes).expect("a cycle goes on through a call");
        let reason =
            if call.callees().is_empty() { &reasons::UNKNOWN_CALLEE } else { &reasons::CALLEE_RECURSES };
        update.lower(function, false, update.at(call.inst, reason));
    }
}
