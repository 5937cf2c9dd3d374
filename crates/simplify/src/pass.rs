//! The order in which instructions are simplified, and the edits that follow.
//!
//! The body is not touched while the rules run, so that every analysis keeps its cache. The rules
//! read operands through the replacements found so far. One sweep in reverse postorder sees each
//! operand before its user, except along the edges that close cycles: a phi that depends on such an
//! operand is looked at again when that is replaced, and so on through its users.

use std::collections::VecDeque;

use llume_flow::Flow;
use llume_ir::{Action, Body, Context, Func, Id, InstId, Op, Report, Value};
use llume_memory_builtins::Builtins;

use crate::actions::{REMOVE_LEFTOVER, USE_KNOWN_VALUE};
use crate::dead;
use crate::rules::Simplifier;

/// The pass `instsimplify`. It leaves blocks and edges as they are.
pub fn run(cx: &Context, body: &mut Body, builtins: &Builtins, report: &mut Report) {
    body.prefetch();
    let flow = Flow::new(Func::new(cx, body));
    let mut sweep = Sweep::new(Simplifier::new(&flow, builtins, report));
    if body.next_block(body.entry()).is_none() {
        body.insts(body.entry()).for_each(|inst| sweep.visit(inst));
    } else {
        flow.cfg().rpo().iter().flat_map(|&block| body.insts(block)).for_each(|inst| sweep.visit(inst));
    }
    sweep.revisit();
    let Sweep { rules, found, decided, .. } = sweep;
    let replacements: Vec<_> = found.iter().map(|&(inst, _)| rules.resolve(inst.into())).collect();
    let mut table = rules.into_replacements();

    for (&(inst, action), &value) in found.iter().zip(&replacements) {
        table[inst.index()] = Some(value);
        report.did(action, body, inst);
        body.redirect_debug_uses(inst.into(), value);
        if !Func::new(cx, body).has_side_effects(inst) {
            body.erase(inst);
        }
    }
    for (user, truth) in decided {
        report.did(&USE_KNOWN_VALUE, body, user);
        body.set_operand(user, 0, truth);
    }
    if !found.is_empty() {
        substitute(body, &table);
    }
    dead::sweep(cx, body, builtins, |f, inst| report.did(&REMOVE_LEFTOVER, f.body, inst));
}

fn substitute(body: &mut Body, replacements: &[Option<Value>]) {
    let mut edits = Vec::new();
    for inst in (0..body.inst_capacity()).map(InstId::new).filter(|&inst| body.contains(inst)) {
        for (index, operand) in body.operands(inst).iter().enumerate() {
            if let Some(new) = operand.as_inst().and_then(|old| replacements[old.index()]) {
                edits.push((inst, index, new));
            }
        }
    }
    edits.into_iter().for_each(|(inst, index, new)| body.set_operand(inst, index, new));
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unseen,
    /// Not seen yet, but a phi that was seen uses it.
    Awaited,
    Seen,
    Queued,
    /// Its replacement has been replaced in turn, and its users have been told.
    Forwarded,
}

struct Sweep<'a> {
    rules: Simplifier<'a>,
    states: Vec<State>,
    queue: VecDeque<InstId>,
    found: Vec<(InstId, &'static Action)>,
    /// The branches and returns whose operand an earlier branch has decided.
    decided: Vec<(InstId, Value)>,
}

impl<'a> Sweep<'a> {
    fn new(rules: Simplifier<'a>) -> Self {
        let states = vec![State::Unseen; rules.f.inst_capacity()];
        Self { rules, states, queue: VecDeque::new(), found: Vec::new(), decided: Vec::new() }
    }

    #[inline(always)]
    fn visit(&mut self, inst: InstId) {
        let f = self.rules.f;
        match f.op(inst) {
            Op::Phi => {
                for input in f.incoming(inst).values().filter_map(Value::as_inst) {
                    if self.states[input.index()] == State::Unseen {
                        self.states[input.index()] = State::Awaited;
                    }
                }
            }
            Op::CondBr | Op::Ret => {
                self.decided.extend(self.rules.decided_operand(inst).map(|truth| (inst, truth)))
            }
            _ => {}
        }
        let awaited = std::mem::replace(&mut self.states[inst.index()], State::Seen) == State::Awaited;
        if self.simplify(inst) && awaited {
            self.enqueue_users(inst);
        }
    }

    fn simplify(&mut self, inst: InstId) -> bool {
        self.rules.simplify(inst).map(|action| self.found.push((inst, action))).is_some()
    }

    fn enqueue_users(&mut self, inst: InstId) {
        for used in self.rules.f.uses(inst) {
            if self.states[used.user.index()] == State::Seen {
                self.states[used.user.index()] = State::Queued;
                self.queue.push_back(used.user);
            }
        }
    }

    fn revisit(&mut self) {
        let f = self.rules.f;
        while let Some(inst) = self.queue.pop_front() {
            if !self.rules.spend(f.operands(inst).len()) {
                return;
            }
            let forwards = self.rules.resolve(inst.into()) != inst.into();
            self.states[inst.index()] = if forwards { State::Forwarded } else { State::Seen };
            if forwards || self.simplify(inst) {
                self.enqueue_users(inst);
            }
        }
    }
}
