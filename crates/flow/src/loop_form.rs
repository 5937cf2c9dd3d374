//! Gives loops preheaders and exit blocks of their own.

use llume_ir::{BlockId, Body, Op};

use crate::edit::{EdgeSplitter, can_split_edge};
use crate::{Graphs, LoopId};

/// Changing the shape of loops. A change makes these graphs start afresh, and so renumbers the loops.
impl Graphs {
    /// The block that runs just before the loop and ends in a plain branch to it.
    pub fn preheader(&self, body: &Body, id: LoopId) -> Option<BlockId> {
        let ends_plainly =
            |&block: &BlockId| body.terminator(block).is_some_and(|last| body.op(last) == Op::Br);
        self.loops(body).preheader(self.cfg(body), id).filter(ends_plainly)
    }

    /// Whether the loop has a preheader, or [`add_preheaders`](Self::add_preheaders) can make one.
    pub fn can_have_preheader(&self, body: &Body, id: LoopId) -> bool {
        let header = self.loops(body).header(id);
        self.entries(body, id).all(|from| can_split_edge(body, from, header)) && !body.is_pad_block(header)
    }

    fn entries<'a>(&'a self, body: &Body, id: LoopId) -> impl Iterator<Item = BlockId> + use<'a> {
        let loops = self.loops(body);
        self.cfg(body).preds(loops.header(id)).iter().copied().filter(move |&pred| !loops.contains(id, pred))
    }

    /// Gives the loops that are `wanted` a preheader where they have none and can. Returns the new blocks.
    pub fn add_preheaders(
        &mut self,
        body: &mut Body,
        mut wanted: impl FnMut(LoopId) -> bool,
    ) -> Vec<BlockId> {
        let (loops, mut splitter) = (self.loops(body), EdgeSplitter::new(self.cfg(body)));
        let mut added = Vec::new();
        for id in loops.iter() {
            if wanted(id) && self.preheader(body, id).is_none() && self.can_have_preheader(body, id) {
                let entries: Vec<BlockId> = self.entries(body, id).collect();
                added.push(splitter.split(body, &entries, loops.header(id), ".preheader"));
            }
        }
        if splitter.finish(body) {
            *self = Self::of(body);
        }
        added
    }

    /// Where a loop shares an exit block that is `wanted` with other code, gives the loop one of its own before
    /// it, if the edges can be split. Returns the new blocks.
    pub fn dedicate_exits(
        &mut self,
        body: &mut Body,
        mut wanted: impl FnMut(BlockId) -> bool,
    ) -> Vec<BlockId> {
        let (cfg, loops) = (self.cfg(body), self.loops(body));
        let mut splitter = EdgeSplitter::new(cfg);
        let mut leaving: Vec<(LoopId, BlockId)> = Vec::new();
        let mut added = Vec::new();
        for &exit in cfg.rpo().iter().filter(|&&exit| cfg.preds(exit).len() > 1 && wanted(exit)) {
            let left_by =
                |&from: &BlockId| Some((loops.loop_of(from).filter(|&id| !loops.contains(id, exit))?, from));
            leaving.clear();
            leaving.extend(cfg.preds(exit).iter().filter_map(left_by));
            leaving.sort_unstable();
            for edges in
                leaving.chunk_by(|a, b| a.0 == b.0).filter(|edges| edges.len() < cfg.preds(exit).len())
            {
                let sources: Vec<BlockId> = edges.iter().map(|edge| edge.1).collect();
                if sources.iter().all(|&from| can_split_edge(body, from, exit)) {
                    added.push(splitter.split(body, &sources, exit, ".loopexit"));
                }
            }
        }
        if splitter.finish(body) {
            *self = Self::of(body);
        }
        added
    }
}
