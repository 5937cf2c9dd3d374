//! The steps that later work could contradict or undo.
//!
//! `and undef, 3` folds to 0, but the undef may yet turn out to be 7. `a[i]` is one element, and counts against
//! the budget of `a`, until `i` turns out to vary. Taken at once, such a step would leave its mark or not by the
//! order of the queues. So it waits until the solver is *quiet*: nothing else is left to do.
//!
//! The work between two quiet points only weakens states, and a weaker state implies all that a stronger one
//! did. So each quiet point is the same in any order, and so is what waits there. The exception is the cells and
//! views of a node that has escaped or merged them, at which nothing looks any more.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use llume_ir::{BlockId, Func, GlobalId, Id, InstId, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::contents::{CellId, ViewId};
use super::frame::Visit;
use super::solver::Solver;
use super::{Exits, NodeId, State};

/// What an operand is so far, in the order in which that is taken to be final.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SoFar {
    /// A constant or a pointer, where it makes a range or names a callee.
    Known,
    Undef,
    /// As an address. The proxy that null may yet be joined into keeps no trace of it.
    Null,
    /// This is also the result of a step that waits.
    Poison,
}

impl SoFar {
    fn previous(self) -> Option<Self> {
        match self {
            Self::Known => None,
            Self::Undef => Some(Self::Known),
            Self::Null => Some(Self::Undef),
            Self::Poison => Some(Self::Null),
        }
    }
}

type Site = (GlobalId, InstId);

#[derive(Default)]
pub(super) struct Waits {
    /// By [`SoFar`].
    waiting: [Vec<Site>; 4],
    /// The last kind that does not wait, while steps are taken.
    accepted: Option<SoFar>,
    /// Whether the instruction that is being evaluated waits.
    has_waited: bool,
    branches: BinaryHeap<Reverse<Site>>,
    pub(super) copied_reads: Vec<(CellId, ViewId)>,
    /// The functions that have been called since the last one started, and those called before.
    called_lately: Vec<GlobalId>,
    called: Vec<GlobalId>,
    /// The instructions that would do otherwise had a node escaped.
    dependents: FxHashMap<NodeId, SmallVec<[Site; 2]>>,
}

impl Waits {
    pub(super) fn take_wait(&mut self) -> bool {
        std::mem::take(&mut self.has_waited)
    }

    /// A body waits for its arguments' sake: were it to run ahead of the pointers among them, it would run twice.
    pub(super) fn wait_to_start(&mut self, function: GlobalId) {
        self.called_lately.push(function);
    }

    pub(super) fn wait_with_branch(&mut self, f: Func, branch: InstId) {
        self.branches.push(Reverse((f.id(), branch)));
    }

    pub(super) fn revisit_on_escape(&mut self, node: NodeId, f: Func, inst: InstId) {
        self.dependents.entry(node).or_default().push((f.id(), inst));
    }

    fn wait_for(&mut self, operand: SoFar, f: Func, inst: InstId) -> bool {
        let waits = Some(operand) > self.accepted;
        if waits {
            self.has_waited = true;
            self.waiting[operand as usize].push((f.id(), inst));
        }
        waits
    }

    /// Whether `inst` must wait, because what it does rests on a constant or a pointer that may yet change.
    pub(super) fn until_quiet(&mut self, f: Func, inst: InstId) -> bool {
        self.wait_for(SoFar::Known, f, inst)
    }
}

impl Solver<'_> {
    /// Whether `inst` must wait, because one of `operands` is undef or poison so far.
    #[inline]
    pub(super) fn waits(&mut self, f: Func, inst: InstId, operands: &[Value]) -> bool {
        let blanks =
            operands.iter().filter(|operand| operand.is_local()).map(|&it| match self.state(f, it) {
                State::Undef => Some(SoFar::Undef),
                State::Poison => Some(SoFar::Poison),
                _ => None,
            });
        blanks.max().flatten().is_some_and(|blank| self.waits.wait_for(blank, f, inst))
    }

    /// Whether `inst` must wait, because the address that it uses is null so far.
    #[inline]
    pub(super) fn waits_on_null(&mut self, f: Func, inst: InstId, address: Value) -> bool {
        address.is_local()
            && self.state(f, address) == State::Constant(Value::NULL)
            && self.waits.wait_for(SoFar::Null, f, inst)
    }

    pub(super) fn is_constant_so_far(&self, f: Func, value: Value) -> bool {
        value.is_local() && self.state(f, value).constant().is_some()
    }

    /// Whether a call must wait, because its callee is one function so far.
    pub(super) fn waits_to_call(&mut self, f: Func, call: InstId) -> bool {
        let is_new = !self.frame(f.id()).followed.contains(call.index());
        let waits = is_new && self.waits.until_quiet(f, call);
        if is_new && !waits {
            // Control goes on from the call once the other steps are taken.
            self.revisit(f.id(), call);
        }
        waits
    }

    pub(super) fn revisit_dependents(&mut self, node: NodeId) {
        for (function, inst) in self.waits.dependents.remove(&node).unwrap_or_default() {
            self.revisit(function, inst);
        }
    }

    /// Takes the steps of the first kind that has any waiting, and says whether there was one. The guesses at
    /// undef and poison come last, as everything else may still give those a value.
    pub(super) fn resume(&mut self) -> bool {
        self.admit_arrivals()
            || self.admit_copied_reads()
            || self.accept(SoFar::Known)
            || self.start_function()
            || [SoFar::Undef, SoFar::Null, SoFar::Poison].into_iter().any(|operand| self.accept(operand))
            || self.guess_edge()
    }

    /// Takes the steps that wait on one kind of operand, in the order of the module.
    fn accept(&mut self, operand: SoFar) -> bool {
        let mut sites = std::mem::take(&mut self.waits.waiting[operand as usize]);
        sites.sort_unstable();
        sites.dedup();
        // A step that waits for two reasons has been let past the first.
        self.waits.accepted = operand.previous();
        sites.retain(|&site| self.still_waits(site, operand));
        self.waits.accepted = Some(operand);
        sites.iter().for_each(|&(function, inst)| _ = self.evaluate(self.func(function), inst));
        (self.waits.accepted, self.waits.has_waited) = (None, false);
        !sites.is_empty()
    }

    /// No work and no earlier kind of step is left, so to evaluate an instruction again changes nothing.
    fn still_waits(&mut self, (function, inst): Site, operand: SoFar) -> bool {
        if self.frame(function).visits[inst] != Visit::Waiting {
            return false;
        }
        self.evaluate(self.func(function), inst);
        self.waits.waiting[operand as usize].drain(..).next().is_some()
    }

    /// Starts one of the functions that were called last, whose callers are still in the cache.
    fn start_function(&mut self) -> bool {
        let Waits { called_lately, called, .. } = &mut self.waits;
        called_lately.sort_unstable_by_key(|&function| Reverse(function));
        called.append(called_lately);
        let Some(f) = called.pop().map(|function| self.func(function)) else { return false };
        fetch(f);
        self.enter_block(f, f.entry());
        true
    }

    /// To branch on undef or poison is undefined, so any edge will do.
    fn guess_edge(&mut self) -> bool {
        let Some(Reverse((function, branch))) = self.waits.branches.pop() else { return false };
        let f = self.func(function);
        let block = f.block_of(branch);
        if let (Exits::None, Some(target)) = (self.frame(function).exits[block], f.successors(block).next()) {
            self.take_edge(f, block, target);
        }
        true
    }
}

/// Brings a body into the cache in one sweep, which is faster than a miss at each step of its evaluation.
fn fetch(f: Func) {
    for inst in (0..f.inst_capacity()).map(InstId::new) {
        std::hint::black_box((f.operands(inst).first().copied(), f.next_inst(inst)));
    }
    for block in (0..f.block_capacity()).map(BlockId::new) {
        std::hint::black_box(f.first_inst(block));
    }
}
