//! Dominators, by the semi-NCA algorithm.
//!
//! `a` dominates `b` if every path from the entry to `b` passes `a`. No path reaches an unreachable block,
//! so every block dominates it; that is also the rule by which LLVM accepts any use there.

use std::ops::Range;

use llume_ir::{BlockId, Body, CallKind, Id, InstId, Op, Use};
use smallvec::{SmallVec, smallvec};

use crate::ancestors::{self, Links};
use crate::cfg::{Cfg, NONE};

#[derive(Clone, Copy, Debug)]
struct Node {
    links: Links,
    /// The subtree's places in the preorder; `NONE..NONE` if unreachable.
    start: u32,
    end: u32,
    /// Whether just one edge comes from a block that this one does not dominate.
    one_way_in: bool,
}

/// The dominator tree. Dominance takes constant time, searches towards the root logarithmic time.
#[derive(Clone, Debug)]
pub struct DomTree {
    nodes: Vec<Node>,
    preorder: Vec<BlockId>,
}

/// A block while semidominators are sought. All fields but `block` are depth-first numbers.
#[derive(Clone, Copy)]
struct Vertex {
    block: BlockId,
    /// The search-tree parent, then moved up by path compression.
    ancestor: u32,
    semi: u32,
    /// The least `semi` on the compressed path from here to `ancestor`.
    best: u32,
}

fn semidominators(cfg: &Cfg) -> SmallVec<[Vertex; 32]> {
    let blank = Vertex { block: cfg.entry(), ancestor: 0, semi: 0, best: 0 };
    let mut vertices: SmallVec<[Vertex; 32]> = smallvec![blank; cfg.rpo().len()];
    let table = vertices.as_mut_slice();
    for &block in &cfg.rpo()[1..] {
        let (number, parent) = cfg.dfs_numbers(block);
        table[number as usize] = Vertex { block, ancestor: parent, semi: parent, best: parent };
    }
    let mut path: SmallVec<[u32; 16]> = SmallVec::new();
    for number in (1..table.len() as u32).rev() {
        let Vertex { block, mut semi, .. } = table[number as usize];
        for &pred in cfg.preds(block) {
            let (from, _) = cfg.dfs_numbers(pred);
            if from <= number {
                semi = semi.min(from);
            } else if from != NONE {
                let mut top = from;
                while table[top as usize].ancestor > number {
                    path.push(top);
                    top = table[top as usize].ancestor;
                }
                while let Some(below) = path.pop() {
                    let above = table[top as usize];
                    let vertex = &mut table[below as usize];
                    (vertex.ancestor, vertex.best) = (above.ancestor, vertex.best.min(above.best));
                    top = below;
                }
                semi = semi.min(table[from as usize].best);
            }
        }
        let vertex = &mut table[number as usize];
        (vertex.semi, vertex.best) = (semi, semi);
    }
    vertices
}

/// Where an `invoke` goes when it returns.
#[inline]
fn return_target(body: &Body, inst: InstId) -> Option<BlockId> {
    match body.op(inst) {
        Op::Call(site) if site.kind == CallKind::Invoke => body.call(inst)?.normal_target(),
        _ => None,
    }
}

impl DomTree {
    /// Computes the dominators of `cfg`.
    pub fn new(cfg: &Cfg) -> Self {
        let entry = cfg.entry().index();
        let blank = Node { links: Links::root(NONE), start: NONE, end: NONE, one_way_in: false };
        let mut nodes = vec![blank; cfg.block_capacity()];
        nodes[entry] = Node { links: Links::root(entry as u32), start: 0, end: 1, ..blank };

        // The immediate dominator is the nearest dominator of the search-tree parent that is no later than
        // the semidominator.
        let vertices = semidominators(cfg);
        for vertex in &vertices[1..] {
            let parent = vertices[cfg.dfs_numbers(vertex.block).1 as usize].block;
            let links = |node: u32| nodes[node as usize].links;
            let early = |node: u32| cfg.dfs_numbers(BlockId::new(node as usize)).0 <= vertex.semi;
            let idom = ancestors::nearest(parent.index() as u32, links, early);
            nodes[vertex.block.index()] =
                Node { links: Links::below(idom, links), start: 0, end: 1, ..blank };
        }

        // `end` holds the subtree's size, then the place for the next child, which is the true end at last.
        for block in cfg.rpo()[1..].iter().rev() {
            let node = nodes[block.index()];
            nodes[node.links.parent as usize].end += node.end;
        }
        let mut preorder = cfg.rpo().to_vec();
        nodes[entry].end = 1;
        for &block in &cfg.rpo()[1..] {
            let Node { links, end: size, .. } = nodes[block.index()];
            let start = nodes[links.parent as usize].end;
            nodes[links.parent as usize].end += size;
            nodes[block.index()] = Node { links, start, end: start + 1, ..blank };
            preorder[start as usize] = block;
        }

        let mut tree = Self { nodes, preorder };
        for &block in &cfg.rpo()[1..] {
            let mut entries = cfg.preds(block).iter().filter(|&&pred| !tree.dominates(block, pred));
            tree.nodes[block.index()].one_way_in = entries.nth(1).is_none();
        }
        tree
    }

    fn links(&self, node: u32) -> Links {
        self.nodes[node as usize].links
    }

    /// Whether a path leads from the entry to the block.
    #[inline]
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.nodes[block.index()].start != NONE
    }

    /// The nearest other dominator. The entry and unreachable blocks have none.
    #[inline]
    pub fn idom(&self, block: BlockId) -> Option<BlockId> {
        let links = self.nodes[block.index()].links;
        (links.depth > 0).then(|| BlockId::new(links.parent as usize))
    }

    /// The number of other blocks that dominate a reachable block.
    #[inline]
    pub fn depth(&self, block: BlockId) -> u32 {
        self.nodes[block.index()].links.depth
    }

    /// Whether every path from the entry to `b` passes `a`. A block dominates itself.
    #[inline]
    pub fn dominates(&self, a: BlockId, b: BlockId) -> bool {
        let place = self.nodes[b.index()].start;
        place == NONE || self.subtree(a).contains(&place)
    }

    /// Whether `a` dominates `b` and is another block.
    #[inline]
    pub fn strictly_dominates(&self, a: BlockId, b: BlockId) -> bool {
        a != b && self.dominates(a, b)
    }

    /// Whether every path from the entry to `block` takes the edge from `from` to `to`, which must exist.
    /// That is false of each of two parallel edges.
    #[inline]
    pub fn edge_dominates(&self, from: BlockId, to: BlockId, block: BlockId) -> bool {
        let only_entry = self.nodes[to.index()].one_way_in && self.idom(to) == Some(from);
        !self.is_reachable(block) || only_entry && self.dominates(to, block)
    }

    /// Whether `def` has run, and so has its result, whenever control is just before `at`.
    /// An `invoke` counts only where it has returned.
    #[inline]
    pub fn inst_dominates(&self, body: &Body, def: InstId, at: InstId) -> bool {
        let (home, block) = (body.block_of(def), body.block_of(at));
        if let Some(normal) = return_target(body, def) {
            self.edge_dominates(home, normal, block)
        } else if home == block {
            body.comes_before(def, at) || !self.is_reachable(block)
        } else {
            self.dominates(home, block)
        }
    }

    /// Whether the result of `def` may stand in `used`. A phi uses its operands on the edges into its block.
    #[inline]
    pub fn dominates_use(&self, body: &Body, def: InstId, used: Use) -> bool {
        if !body.op(used.user).is_phi() {
            return self.inst_dominates(body, def, used.user);
        }
        let (home, from) = (body.block_of(def), body.block_of_use(used));
        match return_target(body, def) {
            Some(normal) if (from, body.block_of(used.user)) != (home, normal) => {
                self.edge_dominates(home, normal, from)
            }
            _ => self.dominates(home, from),
        }
    }

    /// The reachable blocks, each followed by all that it dominates. Siblings are in reverse postorder.
    pub fn preorder(&self) -> &[BlockId] {
        &self.preorder
    }

    /// The places in [`preorder`](Self::preorder) of the block and the reachable blocks that it dominates.
    /// The range is empty for an unreachable block.
    #[inline]
    pub fn subtree(&self, block: BlockId) -> Range<u32> {
        let node = &self.nodes[block.index()];
        node.start..node.end
    }

    /// The blocks whose immediate dominator is `block`, in reverse postorder.
    pub fn children(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        let Range { start, end } = self.subtree(block);
        let at = move |place: u32| (place < end).then(|| self.preorder[place as usize]);
        std::iter::successors(at(start.saturating_add(1)), move |&child| at(self.subtree(child).end))
    }

    /// The nearest block that dominates both. If one is unreachable, that is the other.
    pub fn common_dominator(&self, a: BlockId, b: BlockId) -> BlockId {
        if !self.is_reachable(a) {
            return b;
        }
        let covers = |node: u32| self.dominates(BlockId::new(node as usize), b);
        BlockId::new(ancestors::nearest(a.index() as u32, |node| self.links(node), covers) as usize)
    }

    /// The dominator of `block` nearest the entry such that `holds` is true from `block` up to it.
    ///
    /// `holds` must be true of `block` and, once false on the way up, stay false.
    pub fn highest_dominator(&self, block: BlockId, mut holds: impl FnMut(BlockId) -> bool) -> BlockId {
        let holds = |node: u32| holds(BlockId::new(node as usize));
        BlockId::new(ancestors::highest(block.index() as u32, |node| self.links(node), holds) as usize)
    }
}
