//! The loops of a function, with what holds of each as a whole.

use llume_flow::{Flow, Graphs, LoopForest, LoopId};
use llume_ir::{Attr, BlockId, Body, Func, InstId, Intrinsic, Op};

use crate::cause::{self, Cause};

/// A place in the order of the loops' blocks: a block, or the gap before a header, where its preheader goes.
///
/// What comes before an instruction is outside a loop around it just if its spot is no later than that gap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot(u32);

#[derive(Clone, Copy, Default)]
struct Contents {
    returns_twice: Option<InstId>,
    declares_scope: bool,
    has_no_preheader: bool,
    preheader: Option<BlockId>,
}

pub(crate) struct Nest<'a> {
    pub(crate) func: Func<'a>,
    pub(crate) flow: &'a Flow<'a>,
    pub(crate) loops: &'a LoopForest,
    pub(crate) in_coroutine: bool,
    contents: Vec<Contents>,
}

impl<'a> Nest<'a> {
    pub(crate) fn new(flow: &'a Flow<'a>) -> Self {
        let (func, loops) = (flow.func(), flow.loops());
        let in_coroutine = func.attrs().has(Attr::PresplitCoroutine);
        let mut nest = Self { func, flow, loops, in_coroutine, contents: Vec::new() };
        let mut contents = vec![Contents::default(); loops.len()];
        for (block, id) in nest.blocks() {
            for inst in func.insts(block).filter(|&inst| matches!(func.op(inst), Op::Call(_))) {
                match func.call(inst) {
                    Some(call) if call.intrinsic() == Some(Intrinsic::NoaliasScopeDecl) => {
                        contents[id.index()].declares_scope = true;
                    }
                    Some(call) if call.returns_twice() => contents[id.index()].returns_twice = Some(inst),
                    _ => {}
                }
            }
        }
        for id in loops.iter().rev() {
            contents[id.index()].has_no_preheader = !flow.graphs().can_have_preheader(func.body, id);
            contents[id.index()].preheader = flow.graphs().preheader(func.body, id);
            let inner = contents[id.index()];
            if let Some(outer) = loops.parent(id).map(|parent| &mut contents[parent.index()]) {
                outer.returns_twice = outer.returns_twice.or(inner.returns_twice);
                outer.declares_scope |= inner.declares_scope;
            }
        }
        nest.contents = contents;
        nest
    }

    /// The blocks that are in loops, in order, each with its innermost loop.
    pub(crate) fn blocks(&self) -> impl DoubleEndedIterator<Item = (BlockId, LoopId)> + use<'a> {
        let loops = self.loops;
        loops.order().iter().filter_map(|&block| Some((block, loops.loop_of(block)?)))
    }

    pub(crate) fn spot_of(&self, block: BlockId) -> Spot {
        Spot(self.loops.position(block).map_or(u32::MAX, |position| 2 * position + 1))
    }

    pub(crate) fn spot_before(&self, id: LoopId) -> Spot {
        Spot(2 * self.loops.span(id).start)
    }

    /// Whether anything at all can be put before the loop.
    pub(crate) fn is_open(&self, id: LoopId) -> Result<(), Cause> {
        match self.contents[id.index()] {
            Contents { returns_twice: Some(call), .. } => Err(Cause::ReturnsTwice(call)),
            Contents { has_no_preheader: true, .. } => Err(Cause::Fixed(&cause::NO_PREHEADER)),
            _ => Ok(()),
        }
    }

    /// Whether some `noalias` scope starts anew on each iteration.
    pub(crate) fn declares_scope(&self, id: LoopId) -> bool {
        self.contents[id.index()].declares_scope
    }

    /// An instruction such that what holds before it holds at the end of the loop's preheader, real or not.
    pub(crate) fn entry_point(&self, id: LoopId) -> InstId {
        let in_preheader = self.contents[id.index()].preheader.and_then(|it| self.func.terminator(it));
        in_preheader.or(self.func.first_inst(self.loops.header(id))).expect("no block is empty")
    }

    /// The loop that something of `innermost` is still in after leaving `left`.
    pub(crate) fn remains_in(&self, innermost: LoopId, left: Option<LoopId>) -> Option<LoopId> {
        left.map_or(Some(innermost), |left| self.loops.parent(left))
    }
}

/// The branch at the end of the preheader of the loop with this header.
pub(crate) fn preheader_end(body: &Body, graphs: &Graphs, header: BlockId) -> Option<InstId> {
    body.terminator(graphs.preheader(body, graphs.loops(body).headed_by(header)?)?)
}
