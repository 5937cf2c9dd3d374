//! The steps that later work could contradict.
//!
//! `and undef, 3` folds to 0, but the undef may yet turn out to be 7. Taken at once, such a step would leave
//! its mark or not by the order of the queues. So it waits until nothing else is left to do, and those
//! that wait are taken in the order of the module.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use llume_ir::{Func, GlobalId, InstId, Value};

use super::solver::Solver;
use super::{Exits, NodeId, State};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Guess {
    /// To compute with an operand that is undef, poison or null so far. A proxy keeps no trace of those.
    Result(GlobalId, InstId),
    /// To branch on one. That is undefined, so any edge will do.
    Edge(GlobalId, InstId),
}

#[derive(Default)]
pub(super) struct Guesses {
    waiting: BinaryHeap<Reverse<Guess>>,
    is_guessing: bool,
    /// Compares that were decided by which object a pointer is into. That is forgotten when it escapes.
    compares: rustc_hash::FxHashMap<NodeId, Vec<(GlobalId, InstId)>>,
}

impl Solver<'_> {
    /// Whether `inst` must wait, because one of `operands` is undef, poison or null so far.
    #[inline]
    pub(super) fn waits(&mut self, f: Func, inst: InstId, operands: &[Value]) -> bool {
        let waits = !self.guesses.is_guessing && self.any_is_blank(f, operands);
        if waits {
            self.guesses.waiting.push(Reverse(Guess::Result(f.id(), inst)));
        }
        waits
    }

    fn any_is_blank(&self, f: Func, operands: &[Value]) -> bool {
        let is_blank = |state: State| state.is_vacant() || state == State::Constant(Value::NULL);
        operands.iter().any(|&operand| operand.is_local() && is_blank(self.state(f, operand)))
    }

    pub(super) fn wait_with_branch(&mut self, f: Func, branch: InstId) {
        self.guesses.waiting.push(Reverse(Guess::Edge(f.id(), branch)));
    }

    pub(super) fn revisit_on_escape(&mut self, object: NodeId, f: Func, compare: InstId) {
        self.guesses.compares.entry(object).or_default().push((f.id(), compare));
    }

    pub(super) fn revisit_compares(&mut self, object: NodeId) {
        for (function, compare) in self.guesses.compares.remove(&object).unwrap_or_default() {
            self.revisit(function, compare);
        }
    }

    /// Takes the first step that waits, and says whether there was one.
    pub(super) fn guess(&mut self) -> bool {
        let Some(Reverse(guess)) = self.guesses.waiting.pop() else { return false };
        match guess {
            Guess::Result(function, inst) => {
                let f = self.func(function);
                if self.any_is_blank(f, f.operands(inst)) {
                    self.guesses.is_guessing = true;
                    self.evaluate(f, inst);
                    self.guesses.is_guessing = false;
                }
            }
            Guess::Edge(function, branch) => {
                let f = self.func(function);
                let block = f.block_of(branch);
                if let (Exits::None, Some(target)) =
                    (self.frame(function).exits[block], f.successors(block).next())
                {
                    self.take_edge(f, block, target);
                }
            }
        }
        true
    }
}
