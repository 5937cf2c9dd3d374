//! Which blocks are sure to run once a loop, or the function, is entered.
//!
//! The blocks of a loop are swept in an order in which edges lead forwards, each inner loop as one step.
//! A block is sure to run on the first iteration if no earlier edge jumps over it or backwards, every earlier
//! instruction passes control on, and every earlier inner loop ends. Edges into undefined behaviour do not
//! count, nor do exits that constants rule out on the first iteration. The sweep takes linear time.

use std::cmp::Ordering;

use llume_ir::{BlockId, Func, Id, InstId, IntPredicate, Op, Place, Step, Value, View};

use crate::termination::Termination;
use crate::{Graphs, LoopForest, LoopId};

llume_ir::reasons! {
    BRANCHES_AROUND "branches-around" "this branch may go around it",
        "read or compute the value before the loop, if that is always safe";
    MAY_NOT_CONTINUE "may-not-continue" "this comes first, and may unwind or never return",
        "read or compute the value before the loop, if that is always safe";
    MAY_NOT_END "loop-may-not-end" "this loop comes first, and may never end";
}

/// What may keep control from getting somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// This terminator may go another way.
    Branch(InstId),
    /// This instruction may unwind, or never return.
    Stop(InstId),
    /// The cycle through this block may never end.
    Cycle(BlockId),
}

impl Obstacle {
    /// This obstacle as a link in a chain of causes.
    pub fn step(self, func: Func<'_>) -> Step {
        match self {
            Self::Branch(inst) => Step::new(func.place(inst), &BRANCHES_AROUND),
            Self::Stop(inst) => Step::new(func.place(inst), &MAY_NOT_CONTINUE),
            Self::Cycle(block) => Step::new(
                func.terminator(block).map_or(Place::Block(func.id(), block), |it| func.place(it)),
                &MAY_NOT_END,
            ),
        }
    }
}

/// From how far out a point is sure to be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certainty {
    /// On every call of the function.
    Always,
    /// On entering any loop around it that is nested deeper than this, and for the reason given no other.
    Below(u32, Obstacle),
}

/// Which blocks are sure to run.
#[derive(Clone, Debug)]
pub struct MustExecute {
    blocks: Vec<(Certainty, Option<InstId>)>,
}

/// Where control may go from some blocks, and what may hold it up in them.
#[derive(Clone, Copy, Default)]
struct Summary {
    /// The least and the greatest position that an edge leads to, each with that edge's terminator.
    targets: Option<[(u32, InstId); 2]>,
    obstacle: Option<Obstacle>,
}

impl Summary {
    fn add(&mut self, other: Self) {
        self.obstacle = self.obstacle.or(other.obstacle);
        self.targets = match (self.targets, other.targets) {
            (Some([low, high]), Some([other_low, other_high])) => {
                Some([low.min(other_low), high.max(other_high)])
            }
            (one, another) => one.or(another),
        };
    }

    /// Adds the block or inner loop whose positions start at `start`; an edge to `start` itself is a back edge.
    fn advance(&mut self, mut step: Self, start: u32) {
        if let Some([(_, branch), _]) = step.targets.filter(|[low, _]| low.0 < start) {
            step.obstacle = step.obstacle.or(Some(Obstacle::Branch(branch)));
        }
        self.add(step);
    }

    /// What may keep control from going on to `position`.
    fn obstacle_before(&self, position: u32) -> Option<Obstacle> {
        let jump = self.targets.filter(|[_, high]| high.0 > position);
        jump.map(|[_, (_, branch)]| Obstacle::Branch(branch)).or(self.obstacle)
    }
}

fn is_undefined(func: Func<'_>, block: BlockId) -> bool {
    func.last_inst(block).is_some_and(|last| {
        matches!(func.op(last), Op::Unreachable)
            && func.previous_inst(last).is_none_or(|before| func.op(before).is_phi())
    })
}

fn summarize(
    func: Func<'_>,
    graphs: &Graphs,
    block: BlockId,
    stop: Option<InstId>,
    ignored: Option<BlockId>,
) -> Summary {
    let mut summary = Summary { targets: None, obstacle: stop.map(Obstacle::Stop) };
    for &succ in graphs
        .cfg(func.body)
        .succs(block)
        .iter()
        .filter(|&&succ| Some(succ) != ignored && !is_undefined(func, succ))
    {
        let edge = graphs.loops(func.body).position(succ).zip(func.terminator(block));
        summary.add(Summary { targets: edge.map(|edge| [edge; 2]), obstacle: None });
    }
    summary
}

/// Each exit looks at the header's phis again, so wider ones are passed over.
const MAX_PHI_INPUTS: usize = 16;

/// The exit of loop `id` that `block` does not take on the first iteration.
fn exit_not_taken_at_first(
    func: Func<'_>,
    loops: &LoopForest,
    id: LoopId,
    block: BlockId,
) -> Option<BlockId> {
    let View::CondBr { condition, if_true, if_false } = func.view(func.terminator(block)?) else {
        return None;
    };
    if loops.contains(id, if_true) == loops.contains(id, if_false) {
        return None;
    }
    let at_first = |value: Value| match value.as_inst() {
        Some(phi) if func.block_of(phi) == loops.header(id) && func.incoming(phi).len() <= MAX_PHI_INPUTS => {
            let mut entries = func.incoming(phi).iter().filter(|&(_, from)| !loops.contains(id, from));
            func.cx.as_int(entries.next().filter(|_| entries.next().is_none())?.0)
        }
        _ => func.cx.as_int(value),
    };
    let truth = match func.definition(condition) {
        Some((View::ICmp { predicate, lhs, rhs }, _)) => {
            use IntPredicate::*;
            let (lhs, rhs) = (at_first(lhs)?, at_first(rhs)?);
            match if predicate.is_signed() { lhs.scmp(rhs) } else { lhs.ucmp(rhs) } {
                Ordering::Less => matches!(predicate, Ne | Ult | Ule | Slt | Sle),
                Ordering::Equal => predicate.holds_when_equal(),
                Ordering::Greater => matches!(predicate, Ne | Ugt | Uge | Sgt | Sge),
            }
        }
        _ => !at_first(condition)?.is_zero(),
    };
    Some(if truth { if_false } else { if_true }).filter(|&other| !loops.contains(id, other))
}

impl MustExecute {
    pub(crate) fn new(func: Func<'_>, graphs: &Graphs, termination: &Termination) -> Self {
        let loops = graphs.loops(func.body);
        let skipped_exit = |block| exit_not_taken_at_first(func, loops, loops.loop_of(block)?, block);
        Self::sweep(func, graphs, termination, |inst| !func.passes_control_on(inst), skipped_exit)
    }

    pub(crate) fn sweep(
        func: Func<'_>,
        graphs: &Graphs,
        termination: &Termination,
        may_stop: impl Fn(InstId) -> bool,
        skipped_exit: impl Fn(BlockId) -> Option<BlockId>,
    ) -> Self {
        let loops = graphs.loops(func.body);
        let never = |block| (Certainty::Below(u32::MAX, Obstacle::Cycle(block)), None);
        let mut blocks: Vec<_> = (0..func.block_capacity()).map(BlockId::new).map(never).collect();

        let mut whole = vec![Summary::default(); loops.len()];
        for (position, &block) in (0..).zip(loops.order()) {
            let stop = func.insts(block).find(|&inst| may_stop(inst));
            blocks[block.index()].1 = stop;
            if let Some(id) = loops.loop_of(block) {
                let mut summary = summarize(func, graphs, block, stop, None);
                let is_irreducible = |&to: &BlockId| {
                    loops.position(to) <= Some(position) && !graphs.dom(func.body).dominates(to, block)
                };
                if !loops.is_reducible() && graphs.cfg(func.body).succs(block).iter().any(is_irreducible) {
                    summary.obstacle = Some(Obstacle::Cycle(block));
                }
                whole[id.index()].add(summary);
            }
        }
        for id in loops.iter().rev() {
            let mut summary = whole[id.index()];
            if summary.obstacle.is_none() && !termination.holds_for(id) {
                summary.obstacle = Some(Obstacle::Cycle(loops.header(id)));
            }
            whole[id.index()] = summary;
            if let Some(parent) = loops.parent(id) {
                whole[parent.index()].add(summary);
            }
        }

        // For the function and each loop around the current block: how sure its start is, and the sweep so far.
        let mut open = vec![(Certainty::Always, Summary::default())];
        for (position, &block) in (0..).zip(loops.order()) {
            let headed = loops.headed_by(block);
            let level = loops.block_depth(block) - u32::from(headed.is_some());
            open.truncate(level as usize + 1);
            let (start, sweep) = &mut open[level as usize];
            if position > 0 && is_undefined(func, block) {
                let branch = graphs.dom(func.body).idom(block).and_then(|idom| func.terminator(idom));
                blocks[block.index()].0 =
                    branch.map_or(*start, |it| Certainty::Below(level, Obstacle::Branch(it)));
                continue;
            }
            let certainty = sweep.obstacle_before(position).map_or(*start, |it| Certainty::Below(level, it));
            if let Some(id) = headed {
                sweep.advance(whole[id.index()], position);
                open.push((certainty, Summary::default()));
            }
            let summary = summarize(func, graphs, block, blocks[block.index()].1, skipped_exit(block));
            open[loops.block_depth(block) as usize].1.advance(summary, position + 1);
            blocks[block.index()].0 = certainty;
        }
        Self { blocks }
    }

    /// From how far out the start of the block is sure to be reached.
    pub fn certainty(&self, block: BlockId) -> Certainty {
        self.blocks[block.index()].0
    }

    /// The first instruction of a reachable block that may not pass control on.
    pub fn first_stop(&self, block: BlockId) -> Option<InstId> {
        self.blocks[block.index()].1
    }

    /// Whether `inst` is sure to run in the loop around it that has this depth, where 0 is the function.
    ///
    /// # Errors
    /// What may keep it from running.
    pub fn is_sure_to_run(&self, func: Func<'_>, inst: InstId, depth: u32) -> Result<(), Obstacle> {
        let block = func.block_of(inst);
        match (self.certainty(block), self.first_stop(block)) {
            (Certainty::Below(level, obstacle), _) if depth <= level => Err(obstacle),
            (_, Some(stop)) if func.comes_before(stop, inst) => Err(Obstacle::Stop(stop)),
            _ => Ok(()),
        }
    }
}
