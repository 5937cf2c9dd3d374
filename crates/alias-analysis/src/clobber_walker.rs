//! The clobber of some bytes, by a walk over the MemorySSA of all memory.
//!
//! All of memory is one partition, and each instruction that may write is a def that kills nothing. A [`ClobberWalker`]
//! goes back along the states and skips those that alias analysis proves leave some bytes alone. The state at which it
//! stops is the bytes' *clobber*: it dominates the starting point, and nothing between the two writes the bytes.
//!
//! A phi is skipped if no write on any path back to its block's immediate dominator clobbers the bytes. Where
//! those paths go round a cycle, the alias queries allow for different iterations. Stopping early is always
//! sound, and that is what the walker does when its budget is spent.

use std::cell::OnceCell;

use llume_flow::Flow;
use llume_ir::{BlockId, Func, InstId, Table};
use rustc_hash::FxHashSet;

use crate::{
    AliasAnalysis, Field, FieldModRef, InstAccess, MemorySsa, MemorySsaBuilder, MemoryState, ModuleFacts,
    PartitionAccess, Trips,
};

/// The most states that one walk looks at.
const STEPS_PER_WALK: usize = 64;
/// How many states all walks together look at, for each instruction of the body.
const STEPS_PER_INSTRUCTION: usize = 12;

fn defines_state(func: Func<'_>, inst: InstId) -> bool {
    // Hints claim to write only so that they stay where they are.
    func.mod_ref(inst).writes() && !func.call(inst).is_some_and(|call| call.is_hint())
}

/// The MemorySSA of all memory.
struct States {
    ssa: MemorySsa<InstAccess>,
    /// The state just after each instruction.
    after: Table<InstId, MemoryState>,
}

impl States {
    fn new(flow: &Flow<'_>) -> Self {
        let (func, cfg) = (flow.func(), flow.cfg());
        // A walk may start anywhere, so each join begins with a use, which gives it its phi.
        let (mut writes, mut joins) = (Vec::new(), Vec::new());
        for &block in cfg.rpo() {
            if cfg.preds(block).len() > 1 {
                joins.extend(func.first_inst(block).map(|inst| InstAccess::at(flow, inst)));
            }
            for inst in func.insts(block).filter(|&inst| defines_state(func, inst)) {
                writes.push(InstAccess::at(flow, inst));
            }
        }
        let ssa = MemorySsaBuilder::new(flow).build(&writes, &joins, |_| false);

        let mut after = Table::filled(func.inst_capacity(), MemoryState::LiveOnEntry);
        let (mut defs, mut at_joins) = (writes.iter().zip(0..).peekable(), ssa.uses().iter());
        for &block in cfg.rpo() {
            let mut state = match *cfg.preds(block) {
                [] => MemoryState::LiveOnEntry,
                [pred] => after[func.terminator(pred).expect("a predecessor has a terminator")],
                _ => at_joins.next().expect("each join has a use").state,
            };
            for inst in func.insts(block) {
                if let Some((_, index)) = defs.next_if(|(write, _)| write.inst() == inst) {
                    state = MemoryState::Def(index);
                }
                after[inst] = state;
            }
        }
        Self { ssa, after }
    }
}

/// Finds clobbers in one body.
pub struct ClobberWalker<'a> {
    flow: &'a Flow<'a>,
    fields: &'a FieldModRef,
    states: OnceCell<States>,
    aliases: AliasAnalysis<'a>,
    steps_left: usize,
}

impl<'a> ClobberWalker<'a> {
    /// A walker for the function that `flow` is about. It builds MemorySSA when it is first asked for a state.
    pub fn new(flow: &'a Flow<'a>, module: &'a ModuleFacts, fields: &'a FieldModRef) -> Self {
        let steps_left = STEPS_PER_INSTRUCTION * flow.func().inst_capacity() + 16 * STEPS_PER_WALK;
        Self { flow, fields, states: OnceCell::new(), aliases: AliasAnalysis::new(flow, module), steps_left }
    }

    fn states(&self) -> &States {
        self.states.get_or_init(|| States::new(self.flow))
    }

    /// The state just before an instruction.
    pub fn before(&self, inst: InstId) -> MemoryState {
        match self.after(inst) {
            MemoryState::Def(index) if self.def(index).0 == inst => self.def(index).1,
            unchanged => unchanged,
        }
    }

    /// The state just after an instruction.
    pub fn after(&self, inst: InstId) -> MemoryState {
        self.states().after[inst]
    }

    /// The state after a basic block's terminator, which is what the phis of its successors get from it.
    pub fn at_end(&self, block: BlockId) -> MemoryState {
        self.flow.func().terminator(block).map_or(MemoryState::LiveOnEntry, |last| self.after(last))
    }

    /// The instruction that leaves a state, unless that is a phi or live on entry.
    pub fn writer(&self, state: MemoryState) -> Option<InstId> {
        let MemoryState::Def(index) = state else { return None };
        Some(self.def(index).0)
    }

    /// The basic block of a state that is a phi.
    pub fn phi_block(&self, state: MemoryState) -> Option<BlockId> {
        let MemoryState::Phi(index) = state else { return None };
        Some(self.states().ssa.phi(index).0)
    }

    /// The alias analysis that it asks, for a caller who wants to share the caches.
    pub fn aliases(&mut self) -> &mut AliasAnalysis<'a> {
        &mut self.aliases
    }

    /// Whether the budget for the whole body is spent, so that walks no longer skip anything.
    pub fn is_exhausted(&self) -> bool {
        self.steps_left == 0
    }

    /// The clobber of `field` just before an instruction, where the field's pointer must be available.
    pub fn clobber_before(&mut self, inst: InstId, field: &Field) -> MemoryState {
        self.clobber(self.before(inst), field)
    }

    /// The nearest state that may have written `field`: `state` itself, or one that dominates it.
    pub fn clobber(&mut self, state: MemoryState, field: &Field) -> MemoryState {
        self.walk(state, None, field)
    }

    /// Whether `field` is sure to hold the same in the state `later` as it did just before `earlier`, an
    /// instruction that dominates that state or is followed by no write up to it.
    pub fn is_unchanged_since(&mut self, earlier: InstId, later: MemoryState, field: &Field) -> bool {
        let goal = self.before(earlier);
        self.walk(later, Some(goal), field) == goal
    }

    fn walk(&mut self, mut state: MemoryState, goal: Option<MemoryState>, field: &Field) -> MemoryState {
        let allowed = self.steps_left.min(STEPS_PER_WALK);
        let mut steps = allowed;
        while steps > 0 && Some(state) != goal {
            steps -= 1;
            state = match state {
                MemoryState::Def(index) if !self.may_write(self.def(index).0, field, Trips::Same, true) => {
                    self.def(index).1
                }
                MemoryState::Phi(index) if let Some(above) = self.skip_phi(index, field, &mut steps) => above,
                _ => break,
            };
        }
        self.steps_left -= allowed - steps;
        state
    }

    /// The state at the end of the immediate dominator of a phi's basic block, if no path from there writes `field`.
    fn skip_phi(&mut self, phi: u32, field: &Field, steps: &mut usize) -> Option<MemoryState> {
        let (func, cfg, dom) = (self.flow.func(), self.flow.cfg(), self.flow.dom());
        let block = self.states().ssa.phi(phi).0;
        let above = self.at_end(dom.idom(block)?);
        let mut seen = FxHashSet::from_iter([above]);
        let (mut pending, mut writes, mut trips) = (vec![MemoryState::Phi(phi)], Vec::new(), Trips::Same);
        while let Some(state) = pending.pop() {
            if !seen.insert(state) {
                continue;
            }
            match state {
                MemoryState::LiveOnEntry => return None,
                MemoryState::Def(index) => {
                    *steps = steps.checked_sub(1)?;
                    let (inst, previous) = self.def(index);
                    writes.push(inst);
                    pending.push(previous);
                }
                MemoryState::Phi(index) => {
                    let (join, inputs) = self.states().ssa.phi(index);
                    *steps = steps.checked_sub(cfg.preds(join).len().div_ceil(4))?;
                    for (&pred, input) in
                        cfg.preds(join).iter().zip(inputs).filter(|edge| cfg.is_reachable(*edge.0))
                    {
                        if cfg.rpo_index(pred) >= cfg.rpo_index(join) {
                            trips = Trips::Any;
                        }
                        pending.push(input);
                    }
                }
            }
        }
        let is_invariant = |base: InstId| dom.strictly_dominates(func.block_of(base), block);
        let same_base = trips == Trips::Same || field.base.as_inst().is_none_or(is_invariant);
        writes.into_iter().all(|inst| !self.may_write(inst, field, trips, same_base)).then_some(above)
    }

    /// The instruction of a def, and the state before it.
    fn def(&self, index: u32) -> (InstId, MemoryState) {
        let def = &self.states().ssa.defs()[index as usize];
        (def.access.inst(), def.previous.expect("no write covers all of memory"))
    }

    fn may_write(&mut self, inst: InstId, field: &Field, trips: Trips, same_base: bool) -> bool {
        self.aliases.mod_ref_of_field(inst, field, self.fields, trips, same_base).writes()
    }
}
