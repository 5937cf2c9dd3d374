//! Whether a body's own instructions and loops let it end.

use llume_flow::Flow;
use llume_ir::{BlockId, Func, InstId};

use crate::program::Control;

/// Why a loop ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Surely,
    /// It must make progress, so it ends if its callees do not interact with the outside.
    IfSilent,
}

#[derive(Default)]
pub(crate) struct Endings {
    /// The first instruction that may stop the program.
    pub may_stop: Option<InstId>,
    /// The first branch that closes a cycle which need not end.
    pub endless: Option<InstId>,
    /// The headers of the loops that end, sorted.
    pub loops: Vec<(BlockId, Ending)>,
    /// The calls in loops that end [`Ending::IfSilent`], by number.
    pub must_be_silent: Vec<u32>,
}

impl Endings {
    pub(crate) fn new(func: Func, control: &Control) -> Self {
        let may_stop = control.interactions.all.iter().copied().find(|&inst| !func.will_return(inst));
        let mut endings = Self { may_stop, ..Self::default() };
        if control.returns_twice {
            let twice = |inst: &InstId| func.call(*inst).is_some_and(|call| call.returns_twice());
            endings.endless = control.calls.iter().map(|call| call.inst).find(twice);
        }
        if !control.cfg.is_acyclic() {
            endings.judge_cycles(func, control);
        }
        endings
    }

    fn judge_cycles(&mut self, func: Func, control: &Control) {
        let flow = Flow::new(func);
        let loops = flow.loops();
        let mut interacts = vec![false; loops.len()];
        control
            .interactions
            .all
            .iter()
            .filter_map(|&inst| loops.loop_of(func.block_of(inst)))
            .for_each(|id| interacts[id.index()] = true);
        for id in loops.iter().rev() {
            if let Some(parent) = loops.parent(id) {
                interacts[parent.index()] |= interacts[id.index()];
            }
        }
        let mut needs_silence = vec![false; loops.len()];
        for id in loops.iter() {
            let ending = if flow.terminates(id) {
                Some(Ending::Surely)
            } else {
                (!interacts[id.index()] && flow.must_progress(id)).then_some(Ending::IfSilent)
            };
            let inherited = loops.parent(id).is_some_and(|parent| needs_silence[parent.index()]);
            needs_silence[id.index()] = inherited || ending == Some(Ending::IfSilent);
            self.loops.extend(ending.map(|ending| (loops.header(id), ending)));
        }
        self.loops.sort_unstable_by_key(|found| found.0);
        for &block in control.cfg.rpo() {
            if loops.loop_of(block).is_some_and(|id| needs_silence[id.index()]) {
                self.must_be_silent.extend(control.calls_in(block).map(|number| number as u32));
            }
            for &next in control.cfg.succs(block).iter().filter(|&&next| control.retreats(block, next)) {
                if self.ending(next).is_none() || !flow.dom().dominates(next, block) {
                    self.endless = self.endless.or(func.terminator(block));
                    // Paths must not take a header's word for a cycle that does not go through it.
                    if let Ok(place) = self.loops.binary_search_by_key(&next, |found| found.0) {
                        self.loops.remove(place);
                    }
                }
            }
        }
    }

    /// Why the loop with this header ends, if it does. It then holds for every edge back to it.
    pub(crate) fn ending(&self, header: BlockId) -> Option<Ending> {
        self.loops.binary_search_by_key(&header, |found| found.0).ok().map(|place| self.loops[place].1)
    }
}
