//! `norecurse`: the function is on no cycle of the call graph.
//!
//! Unknown code is one more node. It calls every function with unknown callers, and is called by
//! whatever has an unknown callee, unless that is `nocallback`. No cycle goes through a function that
//! is `norecurse` already.

use llume_flow::{CallGraph, CallGraphNode};
use llume_ir::{Attr, GlobalId};

use crate::program::{Call, Promises};
use crate::{Attribute, Position, Program, Update, reasons};

pub(crate) struct NoRecurse {
    graph: CallGraph,
}

impl NoRecurse {
    pub(crate) fn new(program: &Program) -> Self {
        let may_recurse = |function| !program.attrs(function).has(Attr::NoRecurse);
        let callees = |function| {
            let calls = program.calls(function).iter().filter(move |_| may_recurse(function));
            Some(calls.flat_map(|call| Self::leads_to(program, call)))
        };
        let entries = program.callees_first.iter().filter(|&&function| !program.has_known_callers(function));
        Self { graph: CallGraph::from_edges(program.cx().global_capacity(), callees, entries.copied()) }
    }

    fn leads_to<'a>(program: &'a Program, call: &'a Call) -> impl Iterator<Item = CallGraphNode> + 'a {
        let goes_on = !call.promises.contains(Promises::NO_CALLBACK);
        let known = call.callees().iter().filter_map(move |&callee| match program.is_analysed(callee) {
            true => Some(CallGraphNode::Function(callee)),
            false => (goes_on && !Promises::of_function(program, callee).contains(Promises::NO_CALLBACK))
                .then_some(CallGraphNode::External),
        });
        known.chain((goes_on && call.callees().is_empty()).then_some(CallGraphNode::External))
    }
}

impl Attribute for NoRecurse {
    type State = bool;

    fn known(&self, program: &Program, at: Position) -> bool {
        program.attrs(at.function).has(Attr::NoRecurse)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.graph.is_recursive(function).into()
    }

    fn apply(&self, program: &Program, _: usize, update: &mut Update<Self>) {
        let function = update.function();
        let node = CallGraphNode::Function(function);
        let closes =
            |call: &&Call| Self::leads_to(program, call).any(|next| self.graph.in_same_scc(next, node));
        let call = program.calls(function).iter().find(closes).expect("a cycle goes on through a call");
        let reason =
            if call.callees().is_empty() { &reasons::UNKNOWN_CALLEE } else { &reasons::CALLEE_RECURSES };
        update.lower(function, false, update.at(call.inst, reason));
    }
}
