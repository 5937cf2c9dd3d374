//! Stretches of a body in which nothing can be freed.
//!
//! If one point dominates another and both are in the same epoch, memory that was live at the first
//! is live at the second. A new epoch starts after each call that may free or map memory, or let another
//! thread do so, and where different epochs meet.

use llume_flow::DomTree;
use llume_ir::{BlockId, Func, InstId, Intrinsic, MemoryEffects, MemoryKind, Table};

use crate::Program;
use crate::control::Flag;
use crate::effects::{Memory, NoFree, NoSync};
use crate::program::{Call, Control};
use crate::solver::Facts;

/// `None` is equal to no other, not even to itself: see [`Epoch::is_same`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Epoch(Option<u32>);

impl Epoch {
    pub(crate) fn is_same(self, other: Self) -> bool {
        self.0.is_some() && self == other
    }
}

pub(crate) struct Epochs {
    /// What holds where the tables are empty.
    everywhere: Epoch,
    at_start: Table<BlockId, u32>,
    after_call: Vec<u32>,
}

/// Whether bytes may be accessible after a call that were not before it. An object from `mmap` can grow, by a
/// system call here or in another thread.
pub(super) fn may_map_memory(program: &Program, facts: &Facts, func: Func, call: &Call) -> bool {
    let memory = match call.analysed_callees() {
        [] => call.memory,
        callees => callees.iter().fold(MemoryEffects::NONE, |all, &callee| all | facts.get::<Memory>(callee)),
    };
    let only_allocates = || !call.may_synchronize && program.builtins.allocation(func, call.inst).is_some();
    memory.get(MemoryKind::Inaccessible).writes() && !only_allocates() || may_synchronize(facts, call)
}

fn may_synchronize(facts: &Facts, call: &Call) -> bool {
    call.may_synchronize && !NoSync::holds_of(call, facts)
}

fn ends_epoch(program: &Program, facts: &Facts, func: Func, call: &Call) -> bool {
    let pops_stack =
        || func.call(call.inst).is_some_and(|site| site.intrinsic() == Some(Intrinsic::StackRestore));
    !NoFree::holds_of(call, facts)
        || may_map_memory(program, facts, func, call)
        || !call.is_analysed && pops_stack()
}

impl Epochs {
    pub(crate) fn new(program: &Program, facts: &Facts, func: Func, dominators: &DomTree) -> Self {
        let control: &Control = &program.control[func.id()];
        let mut epochs =
            Self { everywhere: Epoch(Some(0)), at_start: Table::default(), after_call: Vec::new() };
        if control.interactions.synchronizes.is_some() || control.returns_twice {
            return Self { everywhere: Epoch(None), ..epochs };
        }
        let frees: Vec<bool> =
            control.calls.iter().map(|call| ends_epoch(program, facts, func, call)).collect();
        if !frees.contains(&true) {
            return epochs;
        }
        let cycles = (!control.cfg.is_acyclic()).then(|| control.graphs.cycles(func.body));
        let mut cycle_frees = vec![false; if cycles.is_some() { func.block_capacity() } else { 0 }];
        if let Some(cycles) = &cycles {
            for &block in control.cfg.rpo() {
                cycle_frees[cycles.component(block) as usize] |=
                    frees[control.calls_in(block)].contains(&true);
            }
        }
        epochs.at_start = Table::filled(func.block_capacity(), 0);
        epochs.after_call = vec![0; frees.len()];
        let mut last = 0;
        for &block in control.cfg.rpo() {
            let is_quiet_loop = |from| {
                cycles.as_ref().is_some_and(|cycles| !cycle_frees[cycles.component(block) as usize])
                    && dominators.dominates(block, from)
            };
            let mut incoming =
                control.cfg.preds(block).iter().filter(|&&from| control.cfg.is_reachable(from)).filter_map(
                    |&from| match control.retreats(from, block) {
                        true => (!is_quiet_loop(from)).then_some(None),
                        false => Some(epochs.after(control, from, control.calls_in(from).end).0),
                    },
                );
            let first = incoming.next().unwrap_or(Some(0));
            let mut epoch = first.filter(|_| incoming.all(|other| other == first)).unwrap_or_else(|| {
                last += 1;
                last
            });
            epochs.at_start[block] = epoch;
            for number in control.calls_in(block) {
                if frees[number] {
                    last += 1;
                    epoch = last;
                }
                epochs.after_call[number] = epoch;
            }
        }
        epochs
    }

    /// The epoch in a block once the calls numbered below `calls` have returned.
    pub(crate) fn after(&self, control: &Control, block: BlockId, calls: usize) -> Epoch {
        match self.at_start.get(block) {
            None => self.everywhere,
            Some(&start) if calls <= control.calls_in(block).start => Epoch(Some(start)),
            Some(_) => Epoch(Some(self.after_call[calls - 1])),
        }
    }

    /// The epoch just after an instruction, or at the entry.
    pub(crate) fn of_definition(&self, func: Func, control: &Control, inst: Option<InstId>) -> Epoch {
        let Some(inst) = inst.filter(|_| !self.at_start.is_empty()) else { return self.everywhere };
        let block = func.block_of(inst);
        let numbers = control.calls_in(block);
        let done = control.calls[numbers.clone()]
            .partition_point(|call| func.sequence_number(call.inst) <= func.sequence_number(inst));
        self.after(control, block, numbers.start + done)
    }
}
