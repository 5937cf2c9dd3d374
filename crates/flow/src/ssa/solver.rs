//! Which definition of a variable reaches which block, and through which phis.
//!
//! Phis can only be needed on the iterated dominance frontier of the definitions. Between those blocks and
//! the definitions, the value is that of the nearest dominator that is one of them, found by binary search.
//! A phi is made only when a use or another phi asks for it, so none is dead. The cost of a variable follows
//! its definitions, uses and frontier, and not the size of the body.

use std::ops::Range;

use llume_ir::BlockId;

use crate::cfg::Cfg;
use crate::dominators::DomTree;
use crate::frontiers::Frontiers;

/// Up to this many dominators between a definition and a use are not worth a second attempt to avoid.
const DEEP: u32 = 32;

/// The value of a variable at some point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaching {
    /// No definition comes first, or the point is unreachable.
    Undefined,
    /// The definition with this index.
    Def(u32),
    /// The phi with this index.
    Phi(u32),
}

/// The answer of [`SsaSolver::solve`].
#[derive(Clone, Debug, Default)]
pub struct SsaForm {
    uses: smallvec::SmallVec<[Reaching; 4]>,
    phis: Vec<(BlockId, Range<u32>)>,
    incoming: Vec<Reaching>,
}

impl SsaForm {
    /// The value on entry to each of the blocks that were asked for.
    pub fn uses(&self) -> &[Reaching] {
        &self.uses
    }

    /// Each phi's block, and its values in the order of [`Cfg::preds`].
    pub fn phis(&self) -> impl ExactSizeIterator<Item = (BlockId, &[Reaching])> + Clone {
        (0..self.phis.len() as u32).map(|phi| self.phi(phi))
    }

    /// The block and the values of one phi.
    pub fn phi(&self, index: u32) -> (BlockId, &[Reaching]) {
        let (block, Range { start, end }) = self.phis[index as usize];
        (block, &self.incoming[start as usize..end as usize])
    }
}

/// A block that defines the variable, may need a phi for it, or both.
#[derive(Clone, Copy, Debug)]
struct Site {
    block: BlockId,
    def: Option<u32>,
    on_frontier: bool,
    phi: Option<u32>,
}

/// Puts variables into SSA form on paper, without touching the body. Build it once for many variables.
#[derive(Debug)]
pub struct SsaSolver<'a> {
    cfg: &'a Cfg,
    dom: &'a DomTree,
    /// With the [`cuts`] of the graph.
    frontiers: Option<(Frontiers<'a>, Vec<u32>)>,
    /// In the preorder of the dominator tree.
    sites: Vec<Site>,
    /// From each of these preorder places until the next, the nearest dominating site.
    nearest: Vec<(u32, Option<u32>)>,
    open: Vec<u32>,
    form: SsaForm,
    /// Whether a definition has been found on every way to a use so far.
    is_covered: bool,
}

/// The places in reverse postorder that no edge leads back to or past from a later one. The last place is one.
fn cuts(cfg: &Cfg) -> Vec<u32> {
    let mut furthest = 0;
    let is_cut = |&(index, &block): &(u32, &BlockId)| {
        furthest = cfg.preds(block).iter().filter_map(|&pred| cfg.rpo_index(pred)).fold(furthest, u32::max);
        furthest <= index
    };
    (0..).zip(cfg.rpo()).filter(is_cut).map(|(index, _)| index).collect()
}

impl<'a> SsaSolver<'a> {
    /// Makes a solver for one graph.
    pub fn new(cfg: &'a Cfg, dom: &'a DomTree) -> Self {
        let (sites, nearest, open) = Default::default();
        Self { cfg, dom, frontiers: None, sites, nearest, open, form: SsaForm::default(), is_covered: true }
    }

    /// Finds the value on entry to each block of `uses`, given the blocks that assign the variable.
    ///
    /// If `defs` names a block more than once, the last of those definitions is the one that leaves it.
    pub fn solve(&mut self, defs: &[BlockId], uses: &[BlockId]) -> &SsaForm {
        // Nothing matters above a definition that comes before all uses. Without such a bound, each variable of a
        // deep nest would visit the joins of all that is around it.
        let dom = self.dom;
        let reachable_uses = || uses.iter().copied().filter(|&block| dom.is_reachable(block));
        let places = || reachable_uses().map(|block| dom.subtree(block).start);
        let (first, last) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
        let is_over_uses = |block: BlockId| dom.subtree(block).start < first && last < dom.subtree(block).end;
        let shield =
            defs.iter().copied().filter(|&block| is_over_uses(block)).max_by_key(|&block| dom.depth(block));

        // Several definitions may do the same together, so the neighbourhood of the uses is tried first.
        let least_depth = shield.map_or(0, |block| dom.depth(block));
        let first_use = dom.preorder()[first as usize];
        if dom.depth(first_use) > least_depth + DEEP {
            let below = dom.highest_dominator(first_use, |block| !is_over_uses(block));
            let mut climb = 1;
            while let Some(depth) =
                dom.depth(below).checked_sub(climb).filter(|&depth| depth > least_depth + DEEP)
            {
                let top = dom.highest_dominator(below, |block| dom.depth(block) >= depth);
                if self.solve_below(Some(top), defs, uses) {
                    return &self.form;
                }
                climb *= 8;
            }
        }
        self.solve_below(shield, defs, uses);
        &self.form
    }

    /// Solves with the definitions that `top` dominates, and says whether those cover every way to a use.
    fn solve_below(&mut self, top: Option<BlockId>, defs: &[BlockId], uses: &[BlockId]) -> bool {
        self.form.uses.clear();
        self.form.phis.clear();
        self.form.incoming.clear();
        self.is_covered = true;
        if uses.is_empty() {
            return true;
        }
        self.find_sites(top, defs, uses);
        self.index_sites();
        for &block in uses {
            let value = self.on_entry(block);
            self.form.uses.push(value);
        }
        let mut next = 0;
        while let Some(&(block, _)) = self.form.phis.get(next) {
            let start = self.form.incoming.len() as u32;
            for &pred in self.cfg.preds(block) {
                let value = self.on_exit(pred);
                self.form.incoming.push(value);
            }
            self.form.phis[next].1 = start..self.form.incoming.len() as u32;
            next += 1;
        }
        self.is_covered
    }

    fn find_sites(&mut self, top: Option<BlockId>, defs: &[BlockId], uses: &[BlockId]) {
        let Self { cfg, dom, sites, .. } = self;
        sites.clear();
        let site = |block, def| Site { block, def, on_frontier: def.is_none(), phi: None };
        let counts = |block| dom.is_reachable(block) && top.is_none_or(|top| dom.dominates(top, block));
        let counted = defs.iter().zip(0..).filter(|&(&block, _)| counts(block));
        sites.extend(counted.map(|(&block, def)| site(block, Some(def))));
        if sites.iter().any(|site| Some(site.block) != top) {
            let (frontiers, cuts) =
                self.frontiers.get_or_insert_with(|| (Frontiers::new(cfg, dom), cuts(cfg)));
            // Nor is a phi needed where no use can follow.
            let last_use = uses.iter().filter_map(|&block| cfg.rpo_index(block)).max().unwrap_or(0);
            let horizon = Some(cuts[cuts.partition_point(|&cut| cut < last_use)]);
            let matters = |block| counts(block) && Some(block) != top && cfg.rpo_index(block) <= horizon;
            let frontier = frontiers.iterated_within(defs, top.map_or(0, |top| dom.depth(top) + 1), matters);
            sites.extend(frontier.iter().map(|&block| site(block, None)));
        }
        sites.sort_unstable_by_key(|site| (dom.subtree(site.block).start, site.def));
        sites.dedup_by(|later, kept| {
            kept.block == later.block && {
                kept.def = later.def;
                true
            }
        });
    }

    fn index_sites(&mut self) {
        let Self { dom, sites, nearest, open, .. } = self;
        nearest.clear();
        nearest.push((0, None));
        for next in 0..=sites.len() {
            let start = sites.get(next).map_or(u32::MAX, |site| dom.subtree(site.block).start);
            while let Some(end) = open.last().map(|&site| dom.subtree(sites[site as usize].block).end)
                && end <= start
            {
                open.pop();
                nearest.push((end, open.last().copied()));
            }
            if next < sites.len() {
                open.push(next as u32);
                nearest.push((start, Some(next as u32)));
            }
        }
    }

    /// The nearest site that dominates `block`. An unreachable block comes after all of them.
    fn site_over(&self, block: BlockId) -> Option<usize> {
        let place = self.dom.subtree(block).start;
        let site = self.nearest[self.nearest.partition_point(|&(start, _)| start <= place) - 1].1?;
        Some(site as usize)
    }

    fn on_exit(&mut self, block: BlockId) -> Reaching {
        let Some(site) = self.site_over(block) else {
            self.is_covered &= !self.dom.is_reachable(block);
            return Reaching::Undefined;
        };
        match self.sites[site].def {
            Some(def) => Reaching::Def(def),
            None => self.phi_at(site),
        }
    }

    fn on_entry(&mut self, block: BlockId) -> Reaching {
        match self.site_over(block) {
            Some(site) if self.sites[site].block == block && self.sites[site].on_frontier => {
                self.phi_at(site)
            }
            _ => self.dom.idom(block).map_or(Reaching::Undefined, |idom| self.on_exit(idom)),
        }
    }

    fn phi_at(&mut self, site: usize) -> Reaching {
        let (site, phis) = (&mut self.sites[site], &mut self.form.phis);
        Reaching::Phi(*site.phi.get_or_insert_with(|| {
            phis.push((site.block, 0..0));
            phis.len() as u32 - 1
        }))
    }
}
