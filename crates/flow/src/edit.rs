//! Edits that several passes make. Those that change edges keep the phis right, and make any [`Cfg`] of the body stale.

use llume_ir::{
    Align, Alloca, BlockId, Body, Builder, CallKind, Context, Flags, Id, InstId, Op, Position, TypeId, Value,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Cfg;

/// Whether a block can be put on the edge. It cannot after `indirectbr` or `callbr`, whose targets are
/// addresses, nor before a pad that cannot be copied.
pub fn can_split_edge(body: &Body, from: BlockId, to: BlockId) -> bool {
    let is_computed = |branch| match body.op(branch) {
        Op::Call(site) => site.kind == CallKind::CallBr,
        op => op == Op::IndirectBr,
    };
    let unwinds = |branch| matches!(body.op(branch), Op::Call(_) | Op::CleanupRet | Op::CatchSwitch { .. });
    let is_fixed_pad = |first| match body.op(first) {
        Op::LandingPad { .. } => body.ty(first) == TypeId::TOKEN,
        op => op.is_pad(),
    };
    body.terminator(from).is_some_and(|branch| {
        !(is_computed(branch) || unwinds(branch) && body.first_non_phi(to).is_some_and(is_fixed_pad))
    })
}

/// Puts new blocks on many edges at once, so that a wide phi or switch is rewritten only once.
#[derive(Debug)]
#[must_use = "the edges change in `finish`"]
pub struct EdgeSplitter<'a> {
    cfg: &'a Cfg,
    via: FxHashMap<(BlockId, BlockId), BlockId>,
    sources: Vec<BlockId>,
    /// Each target with a new block before it.
    added: Vec<(BlockId, BlockId)>,
}

impl<'a> EdgeSplitter<'a> {
    /// Starts on the body that `cfg` was made of.
    pub fn new(cfg: &'a Cfg) -> Self {
        Self { cfg, via: FxHashMap::default(), sources: Vec::new(), added: Vec::new() }
    }

    /// Makes a block that branches to `to`, and will take over the edges to it from `sources`.
    ///
    /// Each edge must pass [`can_split_edge`] and be split only once. The block is named after `to`.
    pub fn split(&mut self, body: &mut Body, sources: &[BlockId], to: BlockId, suffix: &str) -> BlockId {
        let block = body.add_block_before(to);
        body.name_after(block, to, suffix);
        let branch = body.insert(Position::End(block), Op::Br, TypeId::VOID, &[to.into()]);
        let model = sources.first().and_then(|&source| body.terminator(source));
        body.set_debug_location(branch, model.and_then(|model| body.debug_location(model)));
        self.via.extend(sources.iter().map(|&source| ((source, to), block)));
        self.sources.extend(sources);
        self.added.push((to, block));
        block
    }

    /// The new block on an edge, if it has one.
    pub(crate) fn block_on(&self, from: BlockId, to: BlockId) -> Option<BlockId> {
        self.via.get(&(from, to)).copied()
    }

    /// Leads the edges through their new blocks and mends the phis. Returns whether there were any.
    pub fn finish(mut self, body: &mut Body) -> bool {
        let mut targets: Vec<BlockId> = self.added.iter().map(|&(to, _)| to).collect();
        targets.sort_unstable();
        targets.dedup();
        // Only unwinding may enter a pad, so it moves out to all of its edges.
        for &to in &targets {
            if body.is_pad_block(to) {
                let rest = self.cfg.preds(to).iter().filter(|&&pred| self.block_on(pred, to).is_none());
                let rest: Vec<BlockId> = rest.copied().collect();
                if !rest.is_empty() {
                    self.split(body, &rest, to, ".split-lp");
                }
            }
        }
        self.added.sort_unstable();
        for group in self.added.chunk_by(|a, b| a.0 == b.0) {
            let to = group[0].0;
            let phis: SmallVec<[InstId; 8]> = body.phis(to).collect();
            phis.into_iter().for_each(|phi| self.mend_phi(body, phi, to));
            if let Some(pad) = body.first_non_phi(to).filter(|&first| body.op(first).is_pad()) {
                let mut inputs: Vec<Value> = Vec::new();
                for &(_, block) in group {
                    let Some(branch) = body.terminator(block) else { continue };
                    let copy = body.insert_copy(Position::Before(branch), pad);
                    body.name_after(copy, pad, ".split");
                    inputs.extend([Value::from(copy), block.into()]);
                }
                body.rewrite(pad, Op::Phi, &inputs);
                if let Some(next) = body.next_inst(pad).filter(|_| body.has_debug_records()) {
                    let records = [body.take_debug_records(pad), body.take_debug_records(next)];
                    records.into_iter().flatten().for_each(|record| body.push_debug_record(next, record));
                }
            }
        }
        self.sources.sort_unstable();
        self.sources.dedup();
        for &source in &self.sources {
            let Some(branch) = body.terminator(source) else { continue };
            for operand in 0..body.operands(branch).len() {
                if let Some(block) =
                    body.operands(branch)[operand].as_block().and_then(|to| self.block_on(source, to))
                {
                    body.set_operand(branch, operand, block);
                }
            }
        }
        !targets.is_empty()
    }

    fn mend_phi(&self, body: &mut Body, phi: InstId, to: BlockId) {
        let mut kept: SmallVec<[Value; 8]> = SmallVec::new();
        let mut moved: SmallVec<[(BlockId, Value, BlockId); 4]> = SmallVec::new();
        for (value, from) in body.incoming(phi).iter() {
            match self.block_on(from, to) {
                Some(block) => moved.push((block, value, from)),
                None => kept.extend([value, from.into()]),
            }
        }
        moved.sort_by_key(|&(block, ..)| block);
        for inputs in moved.chunk_by(|a, b| a.0 == b.0) {
            let (block, mut value, _) = inputs[0];
            if inputs.iter().any(|input| input.1 != value) {
                let operands: Vec<Value> =
                    inputs.iter().flat_map(|&(_, value, from)| [value, from.into()]).collect();
                let position = body.terminator(block).map_or(Position::Start(block), Position::Before);
                let merge = body.insert(position, Op::Phi, body.ty(phi), &operands);
                body.name_after(merge, phi, ".ph");
                value = merge.into();
            }
            kept.extend([value, block.into()]);
        }
        body.set_operands(phi, &kept);
    }
}

/// Puts a new block on the edges from `from` to `to`, if [`can_split_edge`] allows it.
pub fn split_edge(body: &mut Body, cfg: &Cfg, from: BlockId, to: BlockId) -> Option<BlockId> {
    can_split_edge(body, from, to).then(|| {
        let mut splitter = EdgeSplitter::new(cfg);
        let block = splitter.split(body, &[from], to, ".split");
        splitter.finish(body);
        block
    })
}

/// Takes out of the phis of `to` their input for one edge from `from`, which the caller removes.
///
/// This reads the whole phis. To remove many edges, change the terminators and then call
/// [`delete_unreachable_blocks`].
pub fn remove_edge(body: &mut Body, from: BlockId, to: BlockId) {
    for phi in body.phis(to).collect::<SmallVec<[InstId; 8]>>() {
        let mut removed = false;
        body.retain_incoming(phi, |_, source| source != from || std::mem::replace(&mut removed, true));
    }
}

/// Deletes the blocks that the entry does not reach, and the inputs of phis whose edges are gone. Returns the
/// number of blocks. One whose address is taken stays, with only `unreachable` in it.
///
/// The phis need not be right before: a caller may first replace any terminators by ones with fewer edges.
pub fn delete_unreachable_blocks(body: &mut Body) -> usize {
    let cfg = Cfg::new(body);
    let mut edges = vec![0u32; cfg.block_capacity()];
    let mut phis = Vec::new();
    for &block in cfg.rpo() {
        phis.extend(body.phis(block));
        for phi in phis.drain(..) {
            cfg.preds(block)
                .iter()
                .for_each(|&pred| edges[pred.index()] += u32::from(cfg.is_reachable(pred)));
            body.retain_incoming(phi, |_, from| {
                let left = &mut edges[from.index()];
                left.checked_sub(1).map(|fewer| *left = fewer).is_some()
            });
            cfg.preds(block).iter().for_each(|&pred| edges[pred.index()] = 0);
        }
    }
    let is_emptied = |block| {
        body.is_address_taken(block) && body.first_inst(block).map(|it| body.op(it)) == Some(Op::Unreachable)
    };
    let dead: Vec<BlockId> =
        body.blocks().filter(|&block| !cfg.is_reachable(block) && !is_emptied(block)).collect();
    for &block in &dead {
        let next = body.next_block(block);
        body.erase_block(block);
        if body.is_address_taken(block) {
            body.place_block(block, next);
            body.insert(Position::End(block), Op::Unreachable, TypeId::VOID, &[]);
        }
    }
    dead.len()
}

/// Adds a stack slot of `size` bytes to the entry block, named after the instruction that it stands in for.
pub fn add_slot(
    cx: &Context,
    body: &mut Body,
    origin: InstId,
    pointer_type: TypeId,
    size: u64,
    align: Align,
) -> Value {
    let alloca = Op::Alloca(Alloca::new(cx.array_type(TypeId::I8, size), align));
    let (entry, one) = (body.entry(), cx.const_i64(TypeId::I32, 1));
    let slot =
        Builder::new(cx, body, Position::Start(entry)).emit(alloca, pointer_type, Flags::empty(), &[one]);
    body.name_after(slot, origin, ".stack");
    slot.into()
}
