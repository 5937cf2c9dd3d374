//! MemorySSA: which write a read may see.
//!
//! All of memory is one variable in SSA form (Novillo, 2007). Each instruction that may write defines a new
//! *state* of it, and phis join states at the iterated dominance frontier. A [`ClobberWalker`] goes back
//! along the states and skips those that alias analysis proves leave some bytes alone. The state at which it
//! stops is the bytes' *clobber*: it dominates the starting point, and nothing between the two writes the bytes.
//!
//! A phi is skipped if no write on any path back to its block's immediate dominator clobbers the bytes. Where
//! those paths go round a cycle, the alias queries allow for different iterations. Stopping early is always
//! sound, and that is what the walker does when its budget is spent.

use llume_flow::{Flow, Frontiers};
use llume_ir::{BlockId, Func, InstId, Intrinsic, Table};
use rustc_hash::FxHashSet;

use crate::{AliasAnalysis, Field, FieldModRef, ModuleFacts, Trips};

/// The most states that one walk looks at.
const STEPS_PER_WALK: usize = 64;
/// How many states all walks together look at, for each instruction of the body.
const STEPS_PER_INSTRUCTION: usize = 12;

/// A state of all memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemoryState {
    /// The state in which the function is entered.
    LiveOnEntry,
    /// The state after an instruction that may write.
    Def(InstId),
    /// The join of the states on the edges into a basic block.
    Phi(BlockId),
}

/// The states of memory in one body. Unreachable code has [`MemoryState::LiveOnEntry`], which means nothing.
#[derive(Clone, Debug)]
pub struct MemorySsa {
    before: Table<InstId, MemoryState>,
    at_end: Table<BlockId, MemoryState>,
}

fn defines_state(func: Func<'_>, inst: InstId) -> bool {
    // These claim to write only so that they stay where they are.
    let is_hint = |intrinsic| matches!(intrinsic, Intrinsic::Assume | Intrinsic::NoaliasScopeDecl);
    func.mod_ref(inst).writes() && !func.call(inst).and_then(|call| call.intrinsic()).is_some_and(is_hint)
}

impl MemorySsa {
    /// Builds the form, in time that is linear in the body. It asks no alias query.
    pub fn new(flow: &Flow<'_>) -> Self {
        let (func, cfg, dom) = (flow.func(), flow.cfg(), flow.dom());
        let writes = |&block: &BlockId| func.insts(block).any(|inst| defines_state(func, inst));
        let writing_blocks: Vec<BlockId> = cfg.rpo().iter().copied().filter(writes).collect();
        let mut has_phi = Table::filled(func.block_capacity(), false);
        Frontiers::new(cfg, dom).iterated(&writing_blocks).iter().for_each(|&block| has_phi[block] = true);

        let mut before = Table::filled(func.inst_capacity(), MemoryState::LiveOnEntry);
        let mut at_end = Table::filled(func.block_capacity(), MemoryState::LiveOnEntry);
        for &block in cfg.rpo() {
            let inherited = dom.idom(block).map_or(MemoryState::LiveOnEntry, |idom| at_end[idom]);
            let mut state = if has_phi[block] { MemoryState::Phi(block) } else { inherited };
            for inst in func.insts(block) {
                before[inst] = state;
                if defines_state(func, inst) {
                    state = MemoryState::Def(inst);
                }
            }
            at_end[block] = state;
        }
        Self { before, at_end }
    }

    /// The state just before an instruction.
    pub fn before(&self, inst: InstId) -> MemoryState {
        self.before[inst]
    }

    /// The state after a block's terminator, which is what the phis of its successors get from it.
    pub fn at_end(&self, block: BlockId) -> MemoryState {
        self.at_end[block]
    }
}

/// Finds clobbers in one body.
pub struct ClobberWalker<'a> {
    flow: &'a Flow<'a>,
    fields: &'a FieldModRef,
    ssa: MemorySsa,
    aliases: AliasAnalysis<'a>,
    steps_left: usize,
}

impl<'a> ClobberWalker<'a> {
    /// Builds the MemorySSA of the function that `flow` is about.
    pub fn new(flow: &'a Flow<'a>, module: &'a ModuleFacts, fields: &'a FieldModRef) -> Self {
        let steps_left = STEPS_PER_INSTRUCTION * flow.func().inst_capacity() + 16 * STEPS_PER_WALK;
        Self {
            flow,
            fields,
            ssa: MemorySsa::new(flow),
            aliases: AliasAnalysis::new(flow, module),
            steps_left,
        }
    }

    /// The states that it walks.
    pub fn ssa(&self) -> &MemorySsa {
        &self.ssa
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
        self.clobber(self.ssa.before(inst), field)
    }

    /// The nearest state that may have written `field`: `state` itself, or one that dominates it.
    pub fn clobber(&mut self, state: MemoryState, field: &Field) -> MemoryState {
        self.walk(state, None, field)
    }

    /// Whether `field` is sure to hold the same in the state `later` as it did just before `earlier`, an
    /// instruction that dominates that state or is followed by no write up to it.
    pub fn is_unchanged_since(&mut self, earlier: InstId, later: MemoryState, field: &Field) -> bool {
        let goal = self.ssa.before(earlier);
        self.walk(later, Some(goal), field) == goal
    }

    fn walk(&mut self, mut state: MemoryState, goal: Option<MemoryState>, field: &Field) -> MemoryState {
        let allowed = self.steps_left.min(STEPS_PER_WALK);
        let mut steps = allowed;
        while steps > 0 && Some(state) != goal {
            steps -= 1;
            state = match state {
                MemoryState::Def(inst) if !self.may_write(inst, field, Trips::Same, true) => {
                    self.ssa.before(inst)
                }
                MemoryState::Phi(block) if let Some(above) = self.skip_phi(block, field, &mut steps) => above,
                _ => break,
            };
        }
        self.steps_left -= allowed - steps;
        state
    }

    /// The state at the end of the block's immediate dominator, if no path from there writes `field`.
    fn skip_phi(&mut self, block: BlockId, field: &Field, steps: &mut usize) -> Option<MemoryState> {
        let (func, cfg, dom) = (self.flow.func(), self.flow.cfg(), self.flow.dom());
        let above = self.ssa.at_end(dom.idom(block)?);
        let mut seen = FxHashSet::from_iter([above]);
        let (mut pending, mut writes, mut trips) = (vec![MemoryState::Phi(block)], Vec::new(), Trips::Same);
        while let Some(state) = pending.pop() {
            if !seen.insert(state) {
                continue;
            }
            match state {
                MemoryState::LiveOnEntry => return None,
                MemoryState::Def(inst) => {
                    *steps = steps.checked_sub(1)?;
                    writes.push(inst);
                    pending.push(self.ssa.before(inst));
                }
                MemoryState::Phi(join) => {
                    *steps = steps.checked_sub(cfg.preds(join).len().div_ceil(4))?;
                    for &pred in cfg.preds(join).iter().filter(|&&pred| cfg.is_reachable(pred)) {
                        if cfg.rpo_index(pred) >= cfg.rpo_index(join) {
                            trips = Trips::Any;
                        }
                        pending.push(self.ssa.at_end(pred));
                    }
                }
            }
        }
        let is_invariant = |base: InstId| dom.strictly_dominates(func.block_of(base), block);
        let same_base = trips == Trips::Same || field.base.as_inst().is_none_or(is_invariant);
        writes.into_iter().all(|inst| !self.may_write(inst, field, trips, same_base)).then_some(above)
    }

    fn may_write(&mut self, inst: InstId, field: &Field, trips: Trips, same_base: bool) -> bool {
        self.aliases.mod_ref_of_field(inst, field, self.fields, trips, same_base).writes()
    }
}
