//! Where a value must be well defined, because the program is sure to use it in a way that demands that.

use llume_flow::Flow;
use llume_ir::View;

use crate::budget::Budget;
use crate::poison::{self, Requires};
use crate::scopes::{Point, Region, Scope, Scopes};

/// The uses that would be undefined behaviour on undef or poison, and how far control is sure to go.
pub(crate) struct Demands {
    scopes: Scopes<Requires>,
    /// Just after each instruction that may not pass control on, in order.
    stops: Vec<Point>,
    /// For each block in preorder, how far control is sure to get once it has left the block.
    beyond: Vec<Option<Point>>,
}

impl Demands {
    pub(crate) fn new(flow: &Flow<'_>) -> Self {
        let f = flow.func();
        let (mut scopes, mut stops, mut pending) =
            (Vec::with_capacity(f.inst_capacity() / 2), Vec::with_capacity(f.block_capacity()), Vec::new());
        let mut budget = Budget::for_function(f);
        // Until where each value is already known not to be poison, and to be well defined.
        let mut covered = vec![[Point::start_of(0); 2]; f.local_capacity()];
        for &block in flow.dom().preorder() {
            let whole = Region::of_block(flow, block);
            for inst in f.insts(block) {
                poison::required_operands(f, inst, |value, demand| {
                    if value.is_local() {
                        pending.push((value, demand));
                    }
                });
                let may_stop = !f.passes_control_on(inst);
                if pending.is_empty() && !may_stop {
                    continue;
                }
                let region = whole.after(flow, inst);
                while let Some((value, fact)) = pending.pop() {
                    let Some(key) =
                        f.local_index(value).filter(|&key| covered[key][fact as usize] <= region.start)
                    else {
                        continue;
                    };
                    covered[key][0] = covered[key][0].max(region.end);
                    covered[key][fact as usize] = covered[key][fact as usize].max(region.end);
                    scopes.push(Scope { key, region, fact });
                    if let Some(source) =
                        value.as_inst().filter(|&source| !f.op(source).is_phi() && budget.spend())
                    {
                        let operands = f.operands(source).iter().enumerate();
                        let feeding = operands.filter(|&(index, it)| {
                            it.is_local() && poison::propagates_poison(f, source, index)
                        });
                        pending.extend(feeding.map(|(_, &operand)| (operand, Requires::NotPoison)));
                    }
                }
                if may_stop {
                    stops.push(region.start);
                }
            }
        }
        let scopes = Scopes::new(f.local_capacity(), scopes).accumulate(|outer, inner| *outer.max(inner));
        let mut demands = Self { scopes, stops, beyond: vec![None; flow.dom().preorder().len()] };
        let cfg = flow.cfg();
        for &block in cfg.rpo().iter().rev() {
            // Past an edge that closes a cycle, a name may stand for a newer value.
            if let Some(View::Br { target }) = f.terminator(block).map(|last| f.view(last))
                && cfg.rpo_index(target) > cfg.rpo_index(block)
            {
                let (near, far) = demands.horizons(Region::of_block(flow, target).start);
                demands.beyond[flow.dom().subtree(block).start as usize] = far.or(Some(near));
            }
        }
        demands
    }

    /// The last point that control is sure to reach from `point`: in its block, and past that.
    fn horizons(&self, point: Point) -> (Point, Option<Point>) {
        match self.stops.get(self.stops.partition_point(|&stop| stop < point)) {
            Some(&stop) if stop.preorder() == point.preorder() => (stop, None),
            _ => (point.block_end(), self.beyond[point.preorder() as usize]),
        }
    }

    pub(crate) fn at(&self, key: usize, point: Point) -> Option<Requires> {
        let (near, far) = self.horizons(point);
        self.scopes.fact(key, near).max(far.and_then(|far| self.scopes.fact(key, far))).copied()
    }
}
