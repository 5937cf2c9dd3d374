//! A body's calls, and how control gets from one to the next.
//!
//! Code that is reached under the same conditions shares one *point*. A new point starts only after
//! a call that may turn out not to return, at a landing pad, and where different points meet.

use std::ops::Range;
use std::sync::Arc;

use llume_flow::{Cfg, GlobalUses, Graphs};
use llume_ir::{BlockId, CallKind, Func, Id, InstId, Op, Table, View};
use smallvec::SmallVec;

use super::interactions::Interactions;
use super::{Call, Promises};
use crate::Program;

/// What must happen for control to follow a [`Link`].
#[derive(Clone, Copy)]
pub(crate) enum Condition {
    Always,
    /// The call with this number returns.
    Returns(u32),
    /// The `invoke` with this number unwinds.
    Unwinds(u32),
}

pub(crate) struct Link {
    pub from: u32,
    pub to: u32,
    pub inst: InstId,
    pub condition: Condition,
}

#[derive(Clone, Default)]
struct Block {
    calls: Range<u32>,
    /// The call after which nothing in the block runs.
    stop: Option<InstId>,
}

pub(crate) struct Control {
    /// After [`Control::prune`], only the edges that may be taken.
    pub cfg: Arc<Cfg>,
    /// The dominators and cycles of `cfg`.
    pub graphs: Graphs,
    /// In reverse postorder.
    pub calls: Vec<Call>,
    /// By the index of their ids.
    blocks: SmallVec<[Block; 1]>,
    pub returns_twice: bool,
    pub interactions: Interactions,
    /// The entry is point 0.
    pub points: u32,
    pub links: Vec<Link>,
    /// Each `ret`, with its point.
    pub returns: SmallVec<[(u32, InstId); 2]>,
    /// Each instruction but calls that unwinds to the caller, with its point.
    pub throws: Vec<(u32, InstId)>,
}

impl Control {
    pub(crate) fn new(program: &Program, func: Func, uses: &GlobalUses) -> Self {
        func.prefetch();
        let graphs = Graphs::of(func.body);
        let cfg = Arc::clone(graphs.shared_cfg(func.body));
        let mut blocks: SmallVec<[Block; 1]> = SmallVec::from_elem(Block::default(), func.block_capacity());
        let named_calls = uses.of_body(func.id()).map_or(0, |uses| uses.calls().len());
        let (mut calls, mut links) = (Vec::with_capacity(named_calls), Vec::with_capacity(2 * named_calls));
        let (mut returns, mut throws) = (SmallVec::new(), Vec::new());
        let (mut points, mut returns_twice, mut interactions) = (1, false, Vec::new());
        let mut new_point = || {
            points += 1;
            points - 1
        };
        // A block starts at the point of the first edge into it, until an edge from another comes.
        let mut starts: Table<BlockId, Option<(u32, bool)>> = Table::filled(func.block_capacity(), None);
        for &block in cfg.rpo() {
            let mut point = starts[block].map_or(0, |start| start.0);
            starts[block] = Some((point, true));
            let first_call = calls.len() as u32;
            let (mut pad, mut last) = (None, None);
            for inst in func.insts(block) {
                last = Some(inst);
                match func.op(inst) {
                    Op::Call(_) => {}
                    Op::Ret => returns.push((point, inst)),
                    Op::Resume | Op::CleanupRet | Op::CatchSwitch { .. } if func.may_unwind(inst) => {
                        throws.push((point, inst))
                    }
                    op if Interactions::includes(op) => interactions.push(inst),
                    _ => continue,
                }
                let Some(site) = func.call(inst) else { continue };
                let Some(call) = Call::new(program, func, inst, &site, point) else { continue };
                returns_twice |= site.returns_twice();
                let number = calls.len() as u32;
                if let Some(target) = site.unwind_target() {
                    let to = new_point();
                    let condition = if needs_unwinding_callee(func, target) {
                        Condition::Unwinds(number)
                    } else {
                        Condition::Always
                    };
                    links.push(Link { from: point, to, inst, condition });
                    pad = Some((target, to));
                }
                let may_stay = call.promises.contains(Promises::NO_RETURN) || call.is_analysed;
                if may_stay && call.kind != CallKind::CallBr {
                    let to = new_point();
                    links.push(Link { from: point, to, inst, condition: Condition::Returns(number) });
                    point = to;
                }
                calls.push(call);
            }
            blocks[block.index()].calls = first_call..calls.len() as u32;
            let Some(inst) = last else { continue };
            for &next in cfg.succs(block) {
                let from = pad.filter(|pad| pad.0 == next).map_or(point, |pad| pad.1);
                let link = |from, to| Link { from, to, inst, condition: Condition::Always };
                match starts[next] {
                    None => starts[next] = Some((from, false)),
                    Some((to, _)) if to == from => {}
                    Some((to, true)) => links.push(link(from, to)),
                    Some((other, false)) => {
                        let to = new_point();
                        links.extend([link(other, to), link(from, to)]);
                        starts[next] = Some((to, true));
                    }
                }
            }
        }
        let interactions = Interactions::new(func, interactions);
        Self { cfg, graphs, calls, blocks, returns_twice, interactions, points, links, returns, throws }
    }

    /// Drops the code that cannot run, given which points are reached and what is now known of calls.
    pub(crate) fn prune(
        &mut self,
        func: Func,
        is_reached: impl Fn(u32) -> bool,
        deduced: impl Fn(&Call) -> Promises,
    ) {
        let mut dead_edges = SmallVec::<[_; 16]>::from_elem((false, None), func.block_capacity());
        let mut is_whole = true;
        let mut kept = 0;
        for &id in self.cfg.rpo() {
            let block = &mut self.blocks[id.index()];
            let first = kept;
            for number in block.calls.clone() {
                let call = &mut self.calls[number as usize];
                if block.stop.is_some() || !is_reached(call.point) {
                    continue;
                }
                call.promises |= deduced(call);
                let returns = call.kind == CallKind::CallBr || !call.promises.contains(Promises::NO_RETURN);
                let invoke = (call.kind == CallKind::Invoke).then(|| func.body.call(call.inst)).flatten();
                match invoke.and_then(|site| site.unwind_target()) {
                    Some(pad) => {
                        let unwinds = !call.promises.contains(Promises::NO_UNWIND)
                            || !needs_unwinding_callee(func, pad);
                        dead_edges[id.index()] = (!returns, Some((pad, unwinds)));
                        is_whole &= returns && unwinds;
                    }
                    None if !returns => {
                        (block.stop, dead_edges[id.index()].0) = (Some(call.inst), true);
                        is_whole &= self.cfg.succs(id).is_empty();
                    }
                    None => {}
                }
                self.calls.swap(kept as usize, number as usize);
                kept += 1;
            }
            block.calls = first..kept;
        }
        self.calls.truncate(kept as usize);
        if !is_whole {
            let (cfg, dead_edges) = (&self.cfg, &dead_edges);
            let pruned = Cfg::from_successors(func.block_capacity(), func.entry(), |block| {
                let (stops, pad) = dead_edges[block.index()];
                let is_taken =
                    move |next: &BlockId| pad.filter(|pad| pad.0 == *next).map_or(!stops, |pad| pad.1);
                cfg.succs(block).iter().copied().filter(is_taken)
            });
            self.graphs = Graphs::with_cfg(pruned);
            self.cfg = Arc::clone(self.graphs.shared_cfg(func.body));
        }
        self.returns
            .retain(|&mut (point, inst)| is_reached(point) && self.cfg.is_reachable(func.block_of(inst)));
        let may_run = |&inst: &InstId| {
            let block = func.block_of(inst);
            self.cfg.is_reachable(block)
                && self.blocks[block.index()].stop.is_none_or(|stop| func.comes_before(inst, stop))
        };
        self.interactions =
            Interactions::new(func, self.interactions.all.iter().copied().filter(may_run).collect());
        (self.links, self.throws) = (Vec::new(), Vec::new());
    }

    /// The numbers of a block's calls.
    pub(crate) fn calls_in(&self, block: BlockId) -> Range<usize> {
        self.blocks[block.index()].calls.start as usize..self.blocks[block.index()].calls.end as usize
    }

    /// The number of a call, unless it is inert or cannot run.
    pub(crate) fn call_number(&self, func: Func, inst: InstId) -> Option<usize> {
        let numbers = self.calls_in(func.block_of(inst));
        let order = |call: &Call| func.sequence_number(call.inst);
        let found = self.calls[numbers.clone()].binary_search_by_key(&func.sequence_number(inst), order);
        Some(numbers.start + found.ok()?)
    }

    /// The instructions of a block that may run, and for each call that is not inert its number.
    pub(crate) fn insts<'a>(
        &'a self,
        func: Func<'a>,
        block: BlockId,
    ) -> impl Iterator<Item = (InstId, Option<usize>)> + 'a {
        let (mut numbers, stop) = (self.calls_in(block), self.blocks[block.index()].stop);
        let mut stopped = false;
        func.body.insts(block).map_while(move |inst| {
            let is_next_call = !numbers.is_empty() && self.calls[numbers.start].inst == inst;
            let number = if is_next_call { numbers.next() } else { None };
            (!std::mem::replace(&mut stopped, Some(inst) == stop)).then_some((inst, number))
        })
    }

    /// Whether control may come from a block to its successor. It is enough that it may leave it.
    pub(crate) fn may_leave(&self, block: BlockId) -> bool {
        self.cfg.is_reachable(block) && !self.cfg.succs(block).is_empty()
    }

    /// Whether an edge goes back in reverse postorder, as one on every cycle does.
    pub(crate) fn retreats(&self, from: BlockId, to: BlockId) -> bool {
        self.cfg.rpo_index(to) <= self.cfg.rpo_index(from)
    }
}

/// Whether a pad can be reached only from a callee that unwinds. Funclets may also take hardware faults.
fn needs_unwinding_callee(func: Func, block: BlockId) -> bool {
    func.first_non_phi(block).is_some_and(|pad| matches!(func.view(pad), View::LandingPad { .. }))
        && !func.catches_faults()
}
