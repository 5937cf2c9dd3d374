//! Natural loops and how they nest.
//!
//! A loop is a header and the blocks that reach one of its back edges without passing it; a back edge is
//! one whose target dominates its source. A cycle with several entries is no loop: ask
//! [`Cycles`](crate::Cycles) whether a block can run twice. Loops are found from the inside out, each
//! stepping over those within it, so a deep nest costs no more than a flat one.

use std::ops::Range;

use llume_ir::{BlockId, Id};
use smallvec::SmallVec;

use crate::ancestors::{self, Links};
use crate::cfg::{Cfg, NONE};
use crate::dominators::DomTree;

/// A loop of a [`LoopForest`]. Ids are dense, and a loop's id is less than those of the loops within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LoopId(u32);

impl LoopId {
    /// The loop's place in a dense table.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
struct Loop {
    links: Links,
    /// The places of its blocks in the order.
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    position: u32,
    innermost: u32,
}

/// All natural loops of a body.
#[derive(Clone, Debug)]
pub struct LoopForest {
    loops: Vec<Loop>,
    places: Vec<Place>,
    order: Vec<BlockId>,
    reducible: bool,
}

/// A loop as it is found, before it has its place.
struct Found {
    header: BlockId,
    parent: u32,
    /// Some loop around it, or itself: a union-find link to the outermost one so far.
    outer: u32,
    size: u32,
    /// The position of its next block, once it is placed.
    cursor: u32,
    id: u32,
}

fn outermost_so_far(found: &mut [Found], mut inner: u32) -> u32 {
    while found[inner as usize].outer != inner {
        let above = found[found[inner as usize].outer as usize].outer;
        found[inner as usize].outer = above;
        inner = above;
    }
    inner
}

/// Finds the loops, inner ones first, and leaves in `places` which of them is innermost at each block.
fn discover(cfg: &Cfg, dom: &DomTree, places: &mut [Place]) -> (Vec<Found>, bool) {
    let mut found: Vec<Found> = Vec::new();
    let mut reducible = true;
    let mut pending: SmallVec<[BlockId; 32]> = SmallVec::new();
    for &header in cfg.rpo().iter().rev() {
        for &pred in cfg.preds(header) {
            if cfg.rpo_index(pred) >= cfg.rpo_index(header) {
                if dom.dominates(header, pred) { pending.push(pred) } else { reducible = false }
            }
        }
        if pending.is_empty() {
            continue;
        }
        let this = found.len() as u32;
        found.push(Found { header, parent: NONE, outer: this, size: 1, cursor: 0, id: 0 });
        places[header.index()].innermost = this;
        while let Some(mut block) = pending.pop() {
            let innermost = &mut places[block.index()].innermost;
            if *innermost == NONE {
                *innermost = this;
                found[this as usize].size += 1;
            } else {
                let inner = outermost_so_far(&mut found, *innermost);
                if inner == this {
                    continue;
                }
                let inner = &mut found[inner as usize];
                (inner.parent, inner.outer, block) = (this, this, inner.header);
                found[this as usize].size += inner.size;
            }
            pending.extend(cfg.preds(block).iter().copied().filter(|&pred| cfg.is_reachable(pred)));
        }
    }
    (found, reducible)
}

impl LoopForest {
    /// Finds the loops of `cfg`.
    pub fn new(cfg: &Cfg, dom: &DomTree) -> Self {
        let mut places = vec![Place { position: NONE, innermost: NONE }; cfg.block_capacity()];
        let (mut found, reducible) =
            if cfg.is_acyclic() { (Vec::new(), true) } else { discover(cfg, dom, &mut places) };

        let mut order = cfg.rpo().to_vec();
        let mut outside = 0;
        for &block in cfg.rpo() {
            let innermost = places[block.index()].innermost;
            let headed = found.get(innermost as usize).filter(|inner| inner.header == block);
            let (around, size) = headed.map_or((innermost, 1), |inner| (inner.parent, inner.size));
            let cursor = found.get_mut(around as usize).map_or(&mut outside, |outer| &mut outer.cursor);
            let position = *cursor;
            *cursor += size;
            if around != innermost {
                found[innermost as usize].cursor = position + 1;
            }
            places[block.index()].position = position;
            order[position as usize] = block;
        }

        let mut loops: Vec<Loop> = Vec::with_capacity(found.len());
        for &block in &order {
            let place = &mut places[block.index()];
            let Some(&Found { header, parent, size, .. }) = found.get(place.innermost as usize) else {
                continue;
            };
            if header == block {
                let id = loops.len() as u32;
                let links = match found.get(parent as usize) {
                    Some(outer) => Links::below(outer.id, |node| loops[node as usize].links),
                    None => Links::root(id),
                };
                loops.push(Loop { links, start: place.position, end: place.position + size });
                found[place.innermost as usize].id = id;
            }
            place.innermost = found[place.innermost as usize].id;
        }
        Self { loops, places, order, reducible }
    }

    /// The number of loops.
    pub fn len(&self) -> usize {
        self.loops.len()
    }

    /// Whether there is no loop.
    pub fn is_empty(&self) -> bool {
        self.loops.is_empty()
    }

    /// All loops, each before those within it.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = LoopId> + ExactSizeIterator + use<> {
        (0..self.loops.len() as u32).map(LoopId)
    }

    /// Whether every cycle passes a back edge of a natural loop.
    pub fn is_reducible(&self) -> bool {
        self.reducible
    }

    /// The reachable blocks, each after its dominators and with those of every loop side by side.
    /// Only edges that close a cycle lead backwards.
    pub fn order(&self) -> &[BlockId] {
        &self.order
    }

    /// The place of the block in [`order`](Self::order), if it is reachable.
    #[inline]
    pub fn position(&self, block: BlockId) -> Option<u32> {
        Some(self.places[block.index()].position).filter(|&position| position != NONE)
    }

    /// The places of the loop's blocks in [`order`](Self::order).
    #[inline]
    pub fn span(&self, id: LoopId) -> Range<u32> {
        let Loop { start, end, .. } = self.loops[id.index()];
        start..end
    }

    /// The innermost loop around the block.
    #[inline]
    pub fn loop_of(&self, block: BlockId) -> Option<LoopId> {
        Some(self.places[block.index()].innermost).filter(|&id| id != NONE).map(LoopId)
    }

    /// The loop whose header is `block`.
    #[inline]
    pub fn headed_by(&self, block: BlockId) -> Option<LoopId> {
        self.loop_of(block).filter(|&id| self.header(id) == block)
    }

    /// The only block by which control enters the loop.
    #[inline]
    pub fn header(&self, id: LoopId) -> BlockId {
        self.order[self.loops[id.index()].start as usize]
    }

    /// The next loop around the loop.
    #[inline]
    pub fn parent(&self, id: LoopId) -> Option<LoopId> {
        let links = self.loops[id.index()].links;
        (links.depth > 0).then_some(LoopId(links.parent))
    }

    /// 1 for an outermost loop, 2 for one within it, and so on.
    #[inline]
    pub fn depth(&self, id: LoopId) -> u32 {
        self.loops[id.index()].links.depth + 1
    }

    /// The number of loops around the block.
    #[inline]
    pub fn block_depth(&self, block: BlockId) -> u32 {
        self.loop_of(block).map_or(0, |id| self.depth(id))
    }

    /// Whether the block is in the loop, or in a loop within it.
    #[inline]
    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        self.span(id).contains(&self.places[block.index()].position)
    }

    /// Whether `inner` is `outer` or lies within it.
    #[inline]
    pub fn encloses(&self, outer: LoopId, inner: LoopId) -> bool {
        self.span(outer).contains(&self.loops[inner.index()].start)
    }

    /// The blocks of the loop and of the loops within it, the header first.
    #[inline]
    pub fn blocks(&self, id: LoopId) -> &[BlockId] {
        let Loop { start, end, .. } = self.loops[id.index()];
        &self.order[start as usize..end as usize]
    }

    /// The outermost loop such that `holds` is true from `id` out to it, if it is true of `id`.
    ///
    /// Once false on the way out, `holds` must stay false. It is called a logarithmic number of times.
    pub fn outermost_where(&self, id: LoopId, mut holds: impl FnMut(LoopId) -> bool) -> Option<LoopId> {
        let links = |node: u32| self.loops[node as usize].links;
        holds(id).then(|| LoopId(ancestors::highest(id.0, links, |node| holds(LoopId(node)))))
    }

    /// The innermost loop that contains both the loop `id` and `block`.
    pub fn common_loop(&self, id: LoopId, block: BlockId) -> Option<LoopId> {
        match self.outermost_where(id, |outer| !self.contains(outer, block)) {
            Some(apart) => self.parent(apart),
            None => Some(id),
        }
    }

    /// The sources of the loop's back edges.
    pub fn latches<'a>(&'a self, cfg: &'a Cfg, id: LoopId) -> impl Iterator<Item = BlockId> + 'a {
        cfg.preds(self.header(id)).iter().copied().filter(move |&pred| self.contains(id, pred))
    }

    /// The block outside the loop that alone leads to its header, and leads nowhere else.
    pub fn preheader(&self, cfg: &Cfg, id: LoopId) -> Option<BlockId> {
        let mut entries = cfg.preds(self.header(id)).iter().filter(|&&pred| !self.contains(id, pred));
        entries.next().copied().filter(|&only| entries.next().is_none() && cfg.succs(only).len() == 1)
    }

    /// The edges that leave the loop, as source and target. This scans the loop's blocks.
    pub fn exits<'a>(&'a self, cfg: &'a Cfg, id: LoopId) -> impl Iterator<Item = (BlockId, BlockId)> + 'a {
        let edges =
            self.blocks(id).iter().flat_map(|&from| cfg.succs(from).iter().map(move |&to| (from, to)));
        edges.filter(move |&(_, to)| !self.contains(id, to))
    }
}
