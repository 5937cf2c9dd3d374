//! Solves a forward analysis over the operands of a value, on demand and once.
//!
//! A query walks the unsolved inputs of an instruction and solves their strongly connected
//! components, inputs first. A cycle starts from the optimistic fact and weakens it until nothing
//! changes, which is sound by induction on the steps of an execution. A cycle that has not settled
//! after [`SWEEPS`] times its own size in work is given up on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use llume_ir::{Body, Id, InstId};

/// Far more than widening needs; only a cycle built to be slow reaches it.
const SWEEPS: usize = 64;

/// The mark of a slot whose fact is final.
const SETTLED: u32 = u32::MAX;

/// Something for each member of a cycle. Most cycles are a phi and an addition.
type List<T> = smallvec::SmallVec<[T; 8]>;

/// One analysis.
pub(crate) trait Rules {
    type Fact: Copy + PartialEq;

    /// Appends each instruction whose fact `evaluate` reads.
    fn inputs(&mut self, inst: InstId, out: &mut Vec<InstId>);

    /// The strongest fact.
    fn optimistic(&self, inst: InstId) -> Self::Fact;

    /// A fact that needs no proof.
    fn pessimistic(&self, inst: InstId) -> Self::Fact;

    /// What follows for `inst` from the facts of its inputs.
    fn evaluate(&mut self, inst: InstId, facts: &Facts<Self::Fact>) -> Self::Fact;

    /// A fact no stronger than `old` and `new`, for one that has changed `changes` times so far.
    fn weaken(&self, inst: InstId, old: Self::Fact, new: Self::Fact, changes: u32) -> Self::Fact;

    /// Whether `weaken` overshoots, so that evaluating a settled cycle again can gain.
    const NARROWS: bool = false;
}

/// The facts of the instructions that a query has reached.
pub(crate) struct Facts<F> {
    /// For each instruction, one more than its place in `values`, or zero.
    slots: Vec<u32>,
    values: Vec<F>,
}

impl<F: Copy> Facts<F> {
    fn slot(&self, inst: InstId) -> Option<usize> {
        (self.slots[inst.index()] as usize).checked_sub(1)
    }

    /// The fact of an instruction, if a query has reached it.
    pub(crate) fn get(&self, inst: InstId) -> Option<F> {
        Some(self.values[(*self.slots.get(inst.index())? as usize).checked_sub(1)?])
    }

    /// The fact of an instruction that [`Rules::inputs`] has named.
    pub(crate) fn of(&self, inst: InstId) -> F {
        self.values[self.slots[inst.index()] as usize - 1]
    }
}

struct Frame {
    inst: InstId,
    /// Where its inputs start in `Solver::pending`.
    inputs: usize,
    /// Where the finished members of its component start in `Solver::finished`.
    members: usize,
    cyclic: bool,
}

/// The cache of one analysis, with its scratch space.
pub(crate) struct Solver<F> {
    facts: Facts<F>,
    /// For each slot, the earliest unsettled slot that it reaches.
    low: Vec<u32>,
    frames: Vec<Frame>,
    pending: Vec<InstId>,
    finished: Vec<InstId>,
}

impl<F> Default for Solver<F> {
    fn default() -> Self {
        let facts = Facts { slots: Vec::new(), values: Vec::new() };
        Self { facts, low: Vec::new(), frames: Vec::new(), pending: Vec::new(), finished: Vec::new() }
    }
}

impl<F: Copy + PartialEq> Solver<F> {
    /// The facts solved so far.
    pub(crate) fn facts(&self) -> &Facts<F> {
        &self.facts
    }

    /// The fact of `root`, which is an instruction of `body`.
    pub(crate) fn solve(&mut self, body: &Body, root: InstId, rules: &mut impl Rules<Fact = F>) -> F {
        if self.facts.slots.is_empty() {
            let expected = body.inst_capacity() / 8 + 4;
            (self.facts.values, self.low) = (Vec::with_capacity(expected), Vec::with_capacity(expected));
            (self.frames, self.pending) = (Vec::with_capacity(16), Vec::with_capacity(32));
        }
        self.facts.slots.resize(body.inst_capacity(), 0);
        if self.facts.slot(root).is_none() {
            self.enter(root, rules);
        }
        while let Some(frame) = self.frames.last_mut() {
            let slot = self.facts.slots[frame.inst.index()] as usize - 1;
            if self.pending.len() == frame.inputs {
                self.leave(slot, rules);
                continue;
            }
            // An input stays pending while it is walked, and so is seen again afterwards.
            let input = self.pending[self.pending.len() - 1];
            match self.facts.slot(input) {
                None => self.enter(input, rules),
                Some(other) => {
                    self.pending.pop();
                    frame.cyclic |= self.low[other] != SETTLED;
                    self.low[slot] = self.low[slot].min(self.low[other]);
                }
            }
        }
        self.facts.of(root)
    }

    fn enter(&mut self, inst: InstId, rules: &mut impl Rules<Fact = F>) {
        self.low.push(self.low.len() as u32);
        self.facts.values.push(rules.optimistic(inst));
        self.facts.slots[inst.index()] = self.low.len() as u32;
        self.frames.push(Frame {
            inst,
            inputs: self.pending.len(),
            members: self.finished.len(),
            cyclic: false,
        });
        rules.inputs(inst, &mut self.pending);
    }

    fn leave(&mut self, slot: usize, rules: &mut impl Rules<Fact = F>) {
        let Some(frame) = self.frames.pop() else { return };
        if !frame.cyclic {
            self.facts.values[slot] = rules.evaluate(frame.inst, &self.facts);
            self.low[slot] = SETTLED;
            return;
        }
        self.finished.push(frame.inst);
        if self.low[slot] as usize == slot {
            let members: List<InstId> = self.finished.drain(frame.members..).collect();
            self.solve_cycle(&members, rules);
        }
    }

    /// `members` come in postorder, so inputs mostly precede their users.
    fn solve_cycle<R: Rules<Fact = F>>(&mut self, members: &[InstId], rules: &mut R) {
        let slots: List<usize> = members.iter().filter_map(|&inst| self.facts.slot(inst)).collect();
        for (member, &slot) in slots.iter().enumerate() {
            self.low[slot] = member as u32;
        }
        let mut edges = List::new();
        let mut costs = List::with_capacity(members.len());
        for (user, &inst) in members.iter().enumerate() {
            let start = self.pending.len();
            rules.inputs(inst, &mut self.pending);
            costs.push(1 + self.pending.len() - start);
            let inputs = self.pending.drain(start..).filter_map(|input| self.facts.slot(input));
            edges.extend(
                inputs
                    .map(|slot| self.low[slot])
                    .filter(|&input| input != SETTLED)
                    .map(|input| (input as usize, user)),
            );
        }
        edges.sort_unstable();

        let mut budget = SWEEPS * costs.iter().sum::<usize>();
        let mut queue: BinaryHeap<_> = (0..members.len()).map(|member| Reverse((0u32, member))).collect();
        let mut queued = List::from_elem(true, members.len());
        let mut changes = List::from_elem(0, members.len());
        let mut has_overshot = false;
        while let Some(Reverse((sweep, member))) = queue.pop() {
            let Some(left) = budget.checked_sub(costs[member]) else {
                for (&inst, &slot) in members.iter().zip(&slots) {
                    self.facts.values[slot] = rules.pessimistic(inst);
                }
                has_overshot = true;
                break;
            };
            budget = left;
            queued[member] = false;
            let (inst, old) = (members[member], self.facts.values[slots[member]]);
            let evaluated = rules.evaluate(inst, &self.facts);
            let new =
                if evaluated == old { old } else { rules.weaken(inst, old, evaluated, changes[member]) };
            has_overshot |= new != evaluated;
            if new == old {
                continue;
            }
            self.facts.values[slots[member]] = new;
            changes[member] += 1;
            let users = &edges[edges.partition_point(|edge| edge.0 < member)..];
            for &(_, user) in users.iter().take_while(|edge| edge.0 == member) {
                if !std::mem::replace(&mut queued[user], true) {
                    queue.push(Reverse((sweep + u32::from(user <= member), user)));
                }
            }
        }

        let mut may_gain = R::NARROWS && has_overshot;
        for _ in 0..2 {
            if !std::mem::take(&mut may_gain) {
                break;
            }
            for (&inst, &slot) in members.iter().zip(&slots) {
                let new = rules.evaluate(inst, &self.facts);
                may_gain |= std::mem::replace(&mut self.facts.values[slot], new) != new;
            }
        }
        for slot in slots {
            self.low[slot] = SETTLED;
        }
    }
}
