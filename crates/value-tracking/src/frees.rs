//! Whether memory may be freed between two points.

use llume_flow::{Flow, Frontiers};
use llume_ir::{Attr, Func, Id, InstId, Intrinsic, Op};

use crate::scopes::{Point, Region};

/// Whether an object may die while `inst` runs, by its doing or by that of a thread that it talks to.
fn may_free(f: Func<'_>, inst: InstId) -> bool {
    let Some(call) = f.call(inst) else {
        return f.op(inst).synchronizes() || matches!(f.op(inst), Op::CatchPad | Op::CatchRet);
    };
    call.intrinsic() == Some(Intrinsic::StackRestore)
        || call.returns_twice()
        || call.is_volatile()
        || call.may_synchronize()
        || call.memory().overall().writes() && !call.has(Attr::NoFree)
}

/// For each point, the nearest one that dominates it and after which nothing may have been freed.
pub(crate) struct Frees {
    /// Just after each instruction that may free, in order.
    points: Vec<(Point, InstId)>,
    /// That nearest point for the start of each block in preorder, and an instruction to blame.
    at_entry: Vec<Option<(Point, InstId)>>,
}

impl Frees {
    pub(crate) fn new(flow: &Flow<'_>) -> Self {
        let (f, cfg, dom) = (flow.func(), flow.cfg(), flow.dom());
        let (mut points, mut blocks) = (Vec::new(), Vec::new());
        let mut last = vec![None; f.block_capacity()];
        for &block in dom.preorder() {
            let before = points.len();
            points.extend(
                f.insts(block)
                    .filter(|&inst| may_free(f, inst))
                    .filter_map(|inst| Some((Point::after(flow, inst)?, inst))),
            );
            if points.len() > before {
                last[block.index()] = points.last().copied();
                blocks.push(block);
            }
        }
        // Where paths with different pasts meet, as for a variable that every free assigns.
        let mut merges = vec![false; f.block_capacity()];
        for block in Frontiers::new(cfg, dom).iterated(&blocks) {
            merges[block.index()] = true;
        }
        let mut at_entry = vec![None; dom.preorder().len()];
        for &block in cfg.rpo() {
            let start = Region::of_block(flow, block).start;
            let entry = if merges[block.index()] {
                // The nearest free on a path that is already walked, or else the first that follows.
                let earlier = cfg.preds(block).iter().filter_map(|pred| last[pred.index()]).max();
                let later =
                    || points.get(points.partition_point(|free| free.0 < start)).or(points.last()).copied();
                earlier
                    .filter(|&free| Some(free) != dom.idom(block).and_then(|idom| last[idom.index()]))
                    .or_else(later)
                    .map(|free| (start, free.1))
            } else {
                dom.idom(block).and_then(|idom| last[idom.index()])
            };
            at_entry[start.preorder() as usize] = entry;
            last[block.index()] = last[block.index()].or(entry);
        }
        Self { points, at_entry }
    }

    /// An instruction that may free on a way from `since` to `point`, which it dominates.
    pub(crate) fn between(&self, since: Point, point: Point) -> Option<InstId> {
        let in_block = self.points[..self.points.partition_point(|free| free.0 <= point)].last().copied();
        let nearest = in_block
            .filter(|free| free.0.preorder() == point.preorder())
            .or(self.at_entry[point.preorder() as usize]);
        nearest.filter(|free| free.0 > since).map(|free| free.1)
    }
}
