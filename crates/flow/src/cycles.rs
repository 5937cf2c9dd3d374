//! Which blocks can run twice, and which can run after which.
//!
//! Components of the graph are numbered bottom up twice, by searches that take successors in opposite
//! orders. A path only leads to lower numbers in both, so blocks that the two orders rank differently cannot
//! reach each other. That is exact for nested conditionals and errs towards "may reach" elsewhere.
//!
//! The second return of a `returns_twice` call is no edge of the graph.

use llume_ir::{BlockId, Id};

use crate::cfg::Cfg;
use crate::scc::Sccs;

#[derive(Clone, Copy, Debug)]
struct Rank {
    forward: u32,
    mirrored: u32,
    on_cycle: bool,
}

/// The cycles of a body, irreducible ones included, and a constant-time test for paths.
#[derive(Clone, Debug)]
pub struct Cycles {
    ranks: Vec<Rank>,
}

impl Cycles {
    /// Finds the cycles of `cfg`.
    pub fn new(cfg: &Cfg) -> Self {
        let (entry, blocks) = (cfg.entry().index() as u32, cfg.block_capacity());
        if blocks == 1 && cfg.is_acyclic() {
            return Self { ranks: vec![Rank { forward: 0, mirrored: 0, on_cycle: false }] };
        }
        let succs = |node: u32| cfg.succs(BlockId::new(node as usize)).iter().map(|succ| succ.index() as u32);
        let forward = Sccs::rooted_first_at(entry, blocks, succs);
        let mirrored = Sccs::rooted_first_at(entry, blocks, |node| succs(node).rev());
        let rank = |node| Rank {
            forward: forward.component_of(node),
            mirrored: mirrored.component_of(node),
            on_cycle: forward.is_on_cycle(node),
        };
        Self { ranks: (0..blocks as u32).map(rank).collect() }
    }

    /// Whether control can come back to the block after leaving it.
    #[inline]
    pub fn on_cycle(&self, block: BlockId) -> bool {
        self.ranks[block.index()].on_cycle
    }

    /// Whether a path of at least one edge may lead from `from` to `to`. `false` is certain.
    #[inline]
    pub fn may_reach(&self, from: BlockId, to: BlockId) -> bool {
        let (from, to) = (self.ranks[from.index()], self.ranks[to.index()]);
        if from.forward == to.forward {
            return from.on_cycle;
        }
        from.forward > to.forward && from.mirrored > to.mirrored
    }

    /// A number that blocks share just if they are on a common cycle, and that never rises along an edge.
    #[inline]
    pub fn component(&self, block: BlockId) -> u32 {
        self.ranks[block.index()].forward
    }
}
