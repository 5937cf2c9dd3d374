//! Definitions dominate their uses, and phis agree with the edges into their blocks.
//!
//! A use in an unreachable block is dominated by everything, even by itself.

use std::cell::OnceCell;

use llume_flow::{Cfg, DomTree, Graphs};
use llume_ir::{BlockId, CallKind, Func, Id, InstId, Op, TypeId, Value};
use rustc_hash::FxHashMap;

use crate::fault::Check;

#[derive(Default)]
pub(crate) struct Scratch {
    /// By block.
    inputs: Vec<Input>,
    /// Tells the entries that belong to the current phi from older ones.
    stamp: u64,
}

/// What the current phi has for one predecessor.
#[derive(Clone, Copy, Default)]
struct Input {
    stamp: u64,
    missing: u32,
    value: Option<Value>,
}

pub(crate) struct Dominance<'a> {
    func: Func<'a>,
    graphs: OnceCell<Graphs>,
    /// For blocks with several predecessors: the only one that it does not dominate, if there is one.
    sole_entries: FxHashMap<BlockId, Option<BlockId>>,
    scratch: &'a mut Scratch,
}

/// The graphs that the body keeps for all passes. A debug build checks that no edit has left them stale.
#[inline]
fn graphs<'g>(cell: &'g OnceCell<Graphs>, func: Func) -> &'g Graphs {
    cell.get_or_init(|| {
        let graphs = Graphs::of(func.body);
        if cfg!(debug_assertions) {
            let (kept, fresh) = (graphs.cfg(func.body), Cfg::new(func.body));
            assert!(
                func.blocks().all(|block| kept.succs(block) == fresh.succs(block)),
                "the kept CFG is stale"
            );
        }
        graphs
    })
}

impl<'a> Dominance<'a> {
    pub(crate) fn new(func: Func<'a>, scratch: &'a mut Scratch) -> Self {
        Self { func, graphs: OnceCell::new(), sole_entries: FxHashMap::default(), scratch }
    }

    pub(crate) fn cfg(&self) -> &Cfg {
        graphs(&self.graphs, self.func).cfg(self.func.body)
    }

    #[inline]
    fn tree(&self) -> &DomTree {
        graphs(&self.graphs, self.func).dom(self.func.body)
    }

    /// Settles the common cases of a use by anything but a phi. `false` only means that more is needed.
    #[inline]
    pub(crate) fn plainly_dominates(&self, definition: InstId, user: InstId, block: BlockId) -> bool {
        let func = self.func;
        debug_assert!(!func.op(user).is_phi());
        let home = func.block_of(definition);
        if home == block {
            func.comes_before(definition, user)
        } else {
            func.next_inst(definition).is_some()
                && (home == func.entry() || self.tree().dominates(home, block))
        }
    }

    /// Checks the operands of a well-typed instruction, from `first` on.
    pub(crate) fn check_use(&mut self, user: InstId, first: usize) -> Check {
        let func = self.func;
        let (operands, is_phi) = (func.operands(user), func.op(user).is_phi());
        for (index, operand) in operands.iter().enumerate().skip(first) {
            let Some(definition) = operand.as_inst() else { continue };
            let from = if is_phi { operands[index + 1].as_block() } else { None };
            if self.dominates(definition, user, from) || is_metadata_argument(func, user, index) {
                continue;
            }
            let name = func
                .name(definition)
                .map_or(format!("operand {index}"), |name| format!("%{}", name.escape_ascii()));
            require!(definition != user || is_phi, "only a phi may use its own result");
            require!(!is_phi, "{name} is not defined on every path to the edge that it comes in on");
            fail!("{name} is not defined on every path to this use");
        }
        Ok(())
    }

    /// `from` is the block that a phi's input comes from.
    fn dominates(&mut self, definition: InstId, user: InstId, from: Option<BlockId>) -> bool {
        let func = self.func;
        let (home, block) = (func.block_of(definition), from.unwrap_or_else(|| func.block_of(user)));
        if !self.cfg().is_reachable(block) {
            return true;
        }
        if let Op::Call(site) = func.op(definition)
            && site.kind == CallKind::Invoke
        {
            // The result exists only along the normal edge.
            let Some(normal) = func.successors(home).next() else { return false };
            let is_on_edge = from == Some(home) && func.block_of(user) == normal;
            return is_on_edge
                || self.tree().dominates(normal, block) && self.sole_entry(normal) == Some(home);
        }
        if home == block {
            from.is_some() || func.comes_before(definition, user)
        } else {
            self.tree().dominates(home, block)
        }
    }

    fn sole_entry(&mut self, block: BlockId) -> Option<BlockId> {
        if let &[only] = self.cfg().preds(block) {
            return Some(only);
        }
        if let Some(&known) = self.sole_entries.get(&block) {
            return known;
        }
        let (cfg, tree) = (self.cfg(), self.tree());
        let mut entries =
            cfg.preds(block).iter().filter(|&&pred| cfg.is_reachable(pred) && !tree.dominates(block, pred));
        let sole = entries.next().copied().filter(|_| entries.next().is_none());
        self.sole_entries.insert(block, sole);
        sole
    }

    /// A well-typed phi has one input for each edge, and the same value for edges from the same block.
    pub(crate) fn check_phi(&mut self, phi: InstId) -> Check {
        let func = self.func;
        let preds = graphs(&self.graphs, func).cfg(func.body).preds(func.block_of(phi));
        let incoming = func.incoming(phi);
        let Scratch { inputs, stamp } = self.scratch;
        *stamp += 1;
        inputs.resize(inputs.len().max(func.block_capacity()), Input::default());
        for pred in preds {
            let input = &mut inputs[pred.index()];
            let missing = if input.stamp == *stamp { input.missing + 1 } else { 1 };
            *input = Input { stamp: *stamp, missing, value: None };
        }
        let name = |block: BlockId| {
            func.name(block).map_or("a block".into(), |name| format!("%{}", name.escape_ascii()))
        };
        for (value, from) in incoming.iter() {
            let input = &mut inputs[from.index()];
            require!(
                input.stamp == *stamp,
                "the phi has an input from {}, which is no predecessor",
                name(from)
            );
            require!(input.missing > 0, "the phi has more inputs from {} than there are edges", name(from));
            require!(
                *input.value.get_or_insert(value) == value,
                "the phi has different inputs from {}",
                name(from)
            );
            input.missing -= 1;
        }
        if incoming.len() < preds.len()
            && let Some(&pred) = preds.iter().find(|pred| inputs[pred.index()].missing > 0)
        {
            fail!("the phi has no input for an edge from {}", name(pred));
        }
        Ok(())
    }
}

/// A value that is passed as metadata is only named, not used.
fn is_metadata_argument(func: Func<'_>, user: InstId, operand: usize) -> bool {
    let Op::Call(site) = func.op(user) else { return false };
    let parameter = func.cx.signature(site.signature).and_then(|it| it.params.get(operand.checked_sub(1)?));
    parameter == Some(&TypeId::METADATA)
}
