//! The steps that later work could contradict.
//!
//! `and undef, 3` folds to 0, but the undef may yet turn out to be 7. Taken at once, such a step would leave
//! its mark or not by the order of the queues. So it waits until nothing else is left to do. Then all that
//! wait for the same reason are taken together, in the order of the module.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use llume_ir::{Func, GlobalId, InstId, Value};
use rustc_hash::FxHashMap;

use super::contents::{CellId, ViewId};
use super::frame::Visit;
use super::solver::Solver;
use super::{Exits, NodeId, State};

/// What an operand is so far, in the order in which that is taken to be final.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Blank {
    /// A constant or a pointer, for a step that would leave a mark which nothing takes back.
    Provisional,
    Undef,
    /// As an address. The proxy that null may yet be joined into keeps no trace of it.
    Null,
    /// This is also the result of a step that waits.
    Poison,
}

type Site = (GlobalId, InstId);

#[derive(Default)]
pub(super) struct Guesses {
    /// By [`Blank`].
    waiting: [Vec<Site>; 4],
    /// The last kind that does not wait, while guesses are taken.
    accepted: Option<Blank>,
    /// Whether the instruction that is being evaluated waits.
    has_waited: bool,
    branches: BinaryHeap<Reverse<Site>>,
    pub(super) copied_reads: Vec<(CellId, ViewId)>,
    /// The instructions that would do otherwise had a node escaped.
    dependents: FxHashMap<NodeId, Vec<Site>>,
}

impl Guesses {
    pub(super) fn take_wait(&mut self) -> bool {
        std::mem::take(&mut self.has_waited)
    }
}

impl Solver<'_> {
    /// Whether `inst` must wait, because one of `operands` is undef or poison so far.
    #[inline]
    pub(super) fn waits(&mut self, f: Func, inst: InstId, operands: &[Value]) -> bool {
        let blanks =
            operands.iter().filter(|operand| operand.is_local()).map(|&it| match self.state(f, it) {
                State::Undef => Some(Blank::Undef),
                State::Poison => Some(Blank::Poison),
                _ => None,
            });
        blanks.max().flatten().is_some_and(|blank| self.wait_for(blank, f, inst))
    }

    /// Whether `inst` must wait, because the address that it uses is null so far.
    #[inline]
    pub(super) fn waits_on_null(&mut self, f: Func, inst: InstId, address: Value) -> bool {
        address.is_local()
            && self.state(f, address) == State::Constant(Value::NULL)
            && self.wait_for(Blank::Null, f, inst)
    }

    pub(super) fn is_constant_so_far(&self, f: Func, value: Value) -> bool {
        value.is_local() && self.state(f, value).constant().is_some()
    }

    pub(super) fn waits_until_quiet(&mut self, f: Func, inst: InstId) -> bool {
        self.wait_for(Blank::Provisional, f, inst)
    }

    /// Whether a call must wait, because its callee is one function so far.
    pub(super) fn waits_to_call(&mut self, f: Func, call: InstId) -> bool {
        let is_new = !self.frame(f.id()).followed.contains(call.index());
        let waits = is_new && self.waits_until_quiet(f, call);
        if is_new && !waits {
            // Control goes on from the call once the batch is done.
            self.revisit(f.id(), call);
        }
        waits
    }

    fn wait_for(&mut self, blank: Blank, f: Func, inst: InstId) -> bool {
        let waits = Some(blank) > self.guesses.accepted;
        if waits {
            self.guesses.has_waited = true;
            self.guesses.waiting[blank as usize].push((f.id(), inst));
        }
        waits
    }

    pub(super) fn wait_with_branch(&mut self, f: Func, branch: InstId) {
        self.guesses.branches.push(Reverse((f.id(), branch)));
    }

    pub(super) fn revisit_on_escape(&mut self, object: NodeId, f: Func, inst: InstId) {
        self.guesses.dependents.entry(object).or_default().push((f.id(), inst));
    }

    pub(super) fn revisit_dependents(&mut self, object: NodeId) {
        for (function, inst) in self.guesses.dependents.remove(&object).unwrap_or_default() {
            self.revisit(function, inst);
        }
    }

    /// Takes the first steps that wait, and says whether there were any.
    pub(super) fn guess(&mut self) -> bool {
        let found = [Blank::Provisional, Blank::Undef, Blank::Null, Blank::Poison].into_iter().any(|blank| {
            let mut sites = std::mem::take(&mut self.guesses.waiting[blank as usize]);
            sites.sort_unstable();
            sites.dedup();
            sites.retain(|&site| self.still_waits(site, blank));
            self.guesses.accepted = Some(blank);
            sites.iter().for_each(|&(function, inst)| _ = self.evaluate(self.func(function), inst));
            !sites.is_empty()
        });
        (self.guesses.accepted, self.guesses.has_waited) = (None, false);
        found || self.guess_edge()
    }

    /// No work and no earlier kind of guess is left, so to evaluate an instruction again changes nothing.
    fn still_waits(&mut self, (function, inst): Site, blank: Blank) -> bool {
        if self.frame(function).visits[inst] != Visit::Waiting {
            return false;
        }
        self.evaluate(self.func(function), inst);
        self.guesses.waiting[blank as usize].drain(..).next().is_some()
    }

    /// To branch on undef or poison is undefined, so any edge will do.
    fn guess_edge(&mut self) -> bool {
        let Some(Reverse((function, branch))) = self.guesses.branches.pop() else { return false };
        let f = self.func(function);
        let block = f.block_of(branch);
        if let (Exits::None, Some(target)) = (self.frame(function).exits[block], f.successors(block).next()) {
            self.take_edge(f, block, target);
        }
        true
    }
}
