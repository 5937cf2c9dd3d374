//! Iterated dominance frontiers, in time that follows the size of the answer.
//!
//! An edge `s -> t` puts `t` in the frontier of each block from `s` up to, but without, the immediate
//! dominator of `t`. The stretches of the edges into one `t` are trimmed so that they do not overlap. The
//! frontier of `x` is then given by the stretches that start in `x`'s subtree and reach up to `x`'s depth,
//! which a tree of minima over the preorder finds without a scan. Nothing quadratic is ever stored.

use fixedbitset::FixedBitSet;
use llume_ir::{BlockId, Id};

use crate::cfg::{Cfg, NONE};
use crate::dominators::DomTree;

#[derive(Clone, Copy, Debug)]
struct Stretch {
    /// The depth of the highest block of the stretch.
    top: u32,
    target: BlockId,
}

/// Finds the blocks where definitions meet. Build it once and ask for many sets.
#[derive(Debug)]
pub struct Frontiers<'a> {
    dom: &'a DomTree,
    /// In the preorder of their edges' sources.
    stretches: Vec<Stretch>,
    /// For each place in preorder, and for the end, the first stretch from there on.
    first_stretch: Vec<u32>,
    /// An implicit binary tree with the least `top` below each node. Leaves start at half its length.
    minima: Vec<u32>,
    /// The same tree, with the greatest depth of a target.
    deepest: Vec<u32>,
    /// The stretches that the current question has used, and so hidden.
    used: Vec<u32>,
    pending: Vec<usize>,
    is_found: FixedBitSet,
    found: Vec<BlockId>,
}

impl<'a> Frontiers<'a> {
    /// Indexes the edges of `cfg`.
    pub fn new(cfg: &Cfg, dom: &'a DomTree) -> Self {
        let (mut stretches, mut first_stretch) = (Vec::new(), Vec::with_capacity(dom.preorder().len() + 1));
        let mut last_source = vec![None; cfg.block_capacity()];
        for &source in dom.preorder() {
            first_stretch.push(stretches.len() as u32);
            for &target in cfg.succs(source) {
                let top = match last_source[target.index()].replace(source) {
                    Some(earlier) => dom.depth(dom.common_dominator(source, earlier)) + 1,
                    None => dom.depth(target),
                };
                if top <= dom.depth(source) {
                    stretches.push(Stretch { top, target });
                }
            }
        }
        let leaves = stretches.len();
        first_stretch.push(leaves as u32);
        let mut minima = vec![NONE; leaves];
        minima.extend(stretches.iter().map(|stretch| stretch.top));
        let mut deepest = vec![0; leaves];
        deepest.extend(stretches.iter().map(|stretch| dom.depth(stretch.target)));
        for node in (1..leaves).rev() {
            deepest[node] = deepest[2 * node].max(deepest[2 * node + 1]);
            minima[node] = minima[2 * node].min(minima[2 * node + 1]);
        }
        let is_found = FixedBitSet::with_capacity(cfg.block_capacity());
        Self {
            dom,
            stretches,
            first_stretch,
            minima,
            deepest,
            used: Vec::new(),
            pending: Vec::new(),
            is_found,
            found: Vec::new(),
        }
    }

    /// The iterated dominance frontier of `blocks`: where a variable that they assign needs a phi.
    pub fn iterated(&mut self, blocks: &[BlockId]) -> &[BlockId] {
        self.iterated_within(blocks, 0, |_| true)
    }

    /// As [`iterated`](Self::iterated), but neither starts from nor finds a block unless it `matters`. None
    /// matters that is less than `least_depth` deep in the dominator tree, which rules many out at once.
    pub(crate) fn iterated_within(
        &mut self,
        blocks: &[BlockId],
        least_depth: u32,
        matters: impl Fn(BlockId) -> bool,
    ) -> &[BlockId] {
        self.found.clear();
        for &block in blocks.iter().filter(|&&block| matters(block)) {
            self.add_frontier(block, least_depth, &matters);
        }
        let mut next = 0;
        while let Some(&block) = self.found.get(next) {
            self.add_frontier(block, least_depth, &matters);
            next += 1;
        }
        while let Some(stretch) = self.used.pop() {
            let Stretch { top, target } = self.stretches[stretch as usize];
            self.set_top(stretch as usize, top);
            self.is_found.remove(target.index());
        }
        &self.found
    }

    fn add_frontier(&mut self, block: BlockId, least_depth: u32, matters: impl Fn(BlockId) -> bool) {
        let (subtree, depth) = (self.dom.subtree(block), self.dom.depth(block));

        let leaves = self.stretches.len();
        let leaf = |place: u32| {
            leaves + self.first_stretch.get(place as usize).map_or(leaves, |&first| first as usize)
        };
        let (mut low, mut high) = (leaf(subtree.start), leaf(subtree.end));
        while low < high {
            if low % 2 == 1 {
                self.pending.push(low);
            }
            if high % 2 == 1 {
                self.pending.push(high - 1);
            }
            (low, high) = (low.div_ceil(2), high / 2);
        }
        while let Some(node) = self.pending.pop() {
            if self.minima[node] > depth || self.deepest[node] < least_depth {
                continue;
            }
            let Some(stretch) = node.checked_sub(leaves) else {
                self.pending.extend([2 * node + 1, 2 * node]);
                continue;
            };
            self.set_top(stretch, NONE);
            self.used.push(stretch as u32);
            let target = self.stretches[stretch].target;
            if matters(target) && !self.is_found.put(target.index()) {
                self.found.push(target);
            }
        }
    }

    fn set_top(&mut self, stretch: usize, top: u32) {
        let mut node = self.stretches.len() + stretch;
        self.minima[node] = top;
        while node > 1 {
            node /= 2;
            let least = self.minima[2 * node].min(self.minima[2 * node + 1]);
            if std::mem::replace(&mut self.minima[node], least) == least {
                break;
            }
        }
    }
}
