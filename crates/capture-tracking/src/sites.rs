//! A short list of points, at least one of which has run before a pointer is captured.

use llume_flow::Flow;
use llume_ir::{Components, InstId};

use crate::Escape;

/// Beyond this many escapes that do not dominate each other, the point that dominates all stands for them.
const MOST_SITES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    /// The escape itself, or a point that dominates it.
    pub point: InstId,
    pub escape: Escape,
}

/// Appends to `sites` a few that stand for all of `escapes`, in the preorder of the dominator tree.
pub(crate) fn summarize(flow: &Flow, escapes: &mut Vec<Escape>, sites: &mut Vec<Site>) {
    let func = flow.func();
    escapes.retain(|escape| flow.cfg().is_reachable(func.block_of(escape.at.user)));
    let order = |inst| (flow.dom().subtree(func.block_of(inst)).start, func.sequence_number(inst));
    escapes.sort_by_key(|escape| (escape.components.bits(), order(escape.at.user), escape.at.operand));
    let start = sites.len();
    for alike in escapes.chunk_by(|a, b| a.components == b.components) {
        let first = sites.len();
        for &escape in alike {
            let block = func.block_of(escape.at.user);
            if !sites[first..]
                .last()
                .is_some_and(|last| flow.dom().dominates(func.block_of(last.point), block))
            {
                sites.push(Site { point: escape.at.user, escape });
            }
        }
        if sites.len() - first > MOST_SITES {
            sites[first].point = common_point(flow, sites[first].point, sites[sites.len() - 1].point);
            sites.truncate(first + 1);
        }
    }
    sites[start..].sort_by_key(|site| order(site.point));
}

/// The last instruction that is, or dominates, both `first` and `second`. `first` is the earlier in preorder.
pub(crate) fn common_point(flow: &Flow, first: InstId, second: InstId) -> InstId {
    let func = flow.func();
    let block = flow.dom().common_dominator(func.block_of(first), func.block_of(second));
    func.last_inst(block).filter(|_| block != func.block_of(first)).unwrap_or(first)
}

impl Site {
    pub(crate) fn lets_out(&self, components: Components) -> bool {
        self.escape.components.intersects(components)
    }
}
