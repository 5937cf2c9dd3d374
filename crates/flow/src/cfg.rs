//! The control-flow graph of one body, as flat tables.

use llume_ir::{BlockId, Body, Id};
use smallvec::SmallVec;

/// Stands for "no block" and "no number" in the dense tables of this crate.
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Node {
    first_succ: u32,
    first_pred: u32,
    rpo_index: u32,
    dfs_number: u32,
    dfs_parent: u32,
}

/// Successors, predecessors and a depth-first order of the blocks.
///
/// It is a snapshot: it stays right while instructions change, but not when an edge does. An edge that a
/// terminator names twice is listed twice, and predecessors include unreachable blocks, as phis do.
#[derive(Clone, Debug)]
pub struct Cfg {
    /// One for each block, and a last one that ends the lists.
    nodes: Vec<Node>,
    /// All successor lists, all predecessor lists, then the reverse postorder.
    lists: Vec<BlockId>,
    acyclic: bool,
}

impl Cfg {
    /// Reads the edges from the terminators of `body`.
    pub fn new(body: &Body) -> Self {
        Self::from_successors(body.block_capacity(), body.entry(), |block| body.successors(block))
    }

    /// Builds the graph over blocks `0..blocks` from any edges, such as only those that may be taken.
    pub fn from_successors<I: IntoIterator<Item = BlockId>>(
        blocks: usize,
        entry: BlockId,
        mut successors: impl FnMut(BlockId) -> I,
    ) -> Self {
        let blank =
            Node { first_succ: 0, first_pred: 0, rpo_index: NONE, dfs_number: NONE, dfs_parent: NONE };
        let mut nodes = vec![blank; blocks + 1];
        let mut lists = Vec::with_capacity(9 * blocks / 2);
        for block in 0..blocks {
            nodes[block].first_succ = lists.len() as u32;
            for succ in successors(BlockId::new(block)) {
                nodes[succ.index()].first_pred += 1;
                lists.push(succ);
            }
        }
        let edges = lists.len();
        nodes[blocks].first_succ = edges as u32;

        // Each `first_pred` goes from a count to the end of its list, and back to the start as it is filled.
        let mut end = edges as u32;
        for node in &mut nodes {
            end += node.first_pred;
            node.first_pred = end;
        }
        lists.reserve_exact(edges + blocks);
        lists.resize(2 * edges, entry);
        for block in (0..blocks).rev() {
            for edge in nodes[block].first_succ..nodes[block + 1].first_succ {
                let slot = &mut nodes[lists[edge as usize].index()].first_pred;
                *slot -= 1;
                lists[*slot as usize] = BlockId::new(block);
            }
        }

        let mut cfg = Self { nodes, lists, acyclic: true };
        cfg.search(entry);
        cfg
    }

    /// Numbers the blocks depth first. Later successors go first, so that the reverse postorder tends to
    /// follow the order in which branches name their targets.
    fn search(&mut self, entry: BlockId) {
        const FINISHED: u32 = 0;
        let rpo_start = self.lists.len();
        let mut stack: SmallVec<[(BlockId, u32); 32]> = SmallVec::new();
        self.nodes[entry.index()].dfs_number = 0;
        stack.push((entry, self.nodes[entry.index() + 1].first_succ));
        let mut count = 1;
        while let Some((block, edge)) = stack.last_mut() {
            let node = self.nodes[block.index()];
            if *edge == node.first_succ {
                self.nodes[block.index()].rpo_index = FINISHED;
                self.lists.push(*block);
                stack.pop();
                continue;
            }
            *edge -= 1;
            let succ = self.lists[*edge as usize];
            let next = &mut self.nodes[succ.index()];
            if next.dfs_number == NONE {
                (next.dfs_number, next.dfs_parent) = (count, node.dfs_number);
                count += 1;
                stack.push((succ, self.nodes[succ.index() + 1].first_succ));
            } else if next.rpo_index != FINISHED {
                self.acyclic = false;
            }
        }
        self.lists[rpo_start..].reverse();
        for (index, block) in self.lists[rpo_start..].iter().enumerate() {
            self.nodes[block.index()].rpo_index = index as u32;
        }
    }

    /// The size that a table indexed by block needs.
    pub(crate) fn block_capacity(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The block where control starts.
    pub fn entry(&self) -> BlockId {
        self.rpo()[0]
    }

    /// The targets of the block's terminator, in order.
    #[inline]
    pub fn succs(&self, block: BlockId) -> &[BlockId] {
        let at = block.index();
        &self.lists[self.nodes[at].first_succ as usize..self.nodes[at + 1].first_succ as usize]
    }

    /// The sources of the edges into the block, in order of their ids.
    #[inline]
    pub fn preds(&self, block: BlockId) -> &[BlockId] {
        let at = block.index();
        &self.lists[self.nodes[at].first_pred as usize..self.nodes[at + 1].first_pred as usize]
    }

    /// The reachable blocks in reverse postorder: only edges that close a cycle lead backwards.
    #[inline]
    pub fn rpo(&self) -> &[BlockId] {
        &self.lists[self.nodes[self.block_capacity()].first_pred as usize..]
    }

    /// The place of the block in [`rpo`](Self::rpo), if it is reachable.
    #[inline]
    pub fn rpo_index(&self, block: BlockId) -> Option<u32> {
        Some(self.nodes[block.index()].rpo_index).filter(|&index| index != NONE)
    }

    /// Whether a path leads from the entry to the block.
    #[inline]
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.nodes[block.index()].rpo_index != NONE
    }

    /// Whether no reachable block lies on a cycle.
    pub fn is_acyclic(&self) -> bool {
        self.acyclic
    }

    /// The depth-first preorder numbers of the block and of its parent in the search tree.
    pub(crate) fn dfs_numbers(&self, block: BlockId) -> (u32, u32) {
        let node = &self.nodes[block.index()];
        (node.dfs_number, node.dfs_parent)
    }
}
