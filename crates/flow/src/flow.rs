//! All analyses of one body's control flow, each computed when it is first needed.

use std::cell::OnceCell;

use llume_ir::{BlockId, Func, InstId, Use, Value};

use crate::termination::Termination;
use crate::{Cfg, Cycles, DomTree, Graphs, LoopForest, LoopId, MustExecute, Obstacle};

/// The control flow of one function. Making one is cheap, as its [`Graphs`] stay with the body.
pub struct Flow<'a> {
    func: Func<'a>,
    graphs: Graphs,
    termination: OnceCell<Termination>,
    must_execute: OnceCell<MustExecute>,
}

impl<'a> Flow<'a> {
    /// The control flow of `func`.
    pub fn new(func: Func<'a>) -> Self {
        Self {
            func,
            graphs: Graphs::of(func.body),
            termination: OnceCell::new(),
            must_execute: OnceCell::new(),
        }
    }

    /// The graphs, with what they know of the shape of loops.
    pub fn graphs(&self) -> &Graphs {
        &self.graphs
    }

    /// The function.
    #[inline]
    pub fn func(&self) -> Func<'a> {
        self.func
    }

    /// Its edges.
    #[inline]
    pub fn cfg(&self) -> &Cfg {
        self.graphs.cfg(self.func.body)
    }

    /// Its dominators.
    #[inline]
    pub fn dom(&self) -> &DomTree {
        self.graphs.dom(self.func.body)
    }

    /// Its natural loops.
    #[inline]
    pub fn loops(&self) -> &LoopForest {
        self.graphs.loops(self.func.body)
    }

    /// Its cycles and paths.
    #[inline]
    pub fn cycles(&self) -> &Cycles {
        self.graphs.cycles(self.func.body)
    }

    /// Which of its blocks are sure to run.
    pub fn must_execute(&self) -> &MustExecute {
        self.must_execute.get_or_init(|| MustExecute::new(self.func, &self.graphs, self.termination()))
    }

    /// Whether the loop takes its back edges only finitely often each time it is entered: it counts
    /// towards an exit, or it must make progress and does nothing that could count as such.
    ///
    /// This says nothing of the cycles and calls within it.
    pub fn terminates(&self, id: LoopId) -> bool {
        self.termination().holds_for(id)
    }

    fn termination(&self) -> &Termination {
        self.termination.get_or_init(|| Termination::new(self.func, &self.graphs))
    }

    /// Whether the loop is required to end or to interact with the outside, by its function's
    /// attributes or by its own metadata.
    pub fn must_progress(&self, id: LoopId) -> bool {
        crate::termination::must_progress(self.func, &self.graphs, id)
    }

    /// Whether control can come back to the block after leaving it.
    #[inline]
    pub fn on_cycle(&self, block: BlockId) -> bool {
        !self.cfg().is_acyclic() && self.cycles().on_cycle(block)
    }

    /// See [`DomTree::inst_dominates`].
    #[inline]
    pub fn dominates(&self, def: InstId, at: InstId) -> bool {
        self.dom().inst_dominates(self.func.body, def, at)
    }

    /// Whether `value` may be used just before `at`. Arguments and constants always may.
    #[inline]
    pub fn value_dominates(&self, value: Value, at: InstId) -> bool {
        value.as_inst().is_none_or(|def| self.dominates(def, at))
    }

    /// Whether `value` may stand in `used`.
    #[inline]
    pub fn dominates_use(&self, value: Value, used: Use) -> bool {
        value.as_inst().is_none_or(|def| self.dom().dominates_use(self.func.body, def, used))
    }

    /// Whether `to` may run after `from` within one call of the function. `false` is certain, except that
    /// the second return of a `returns_twice` call is not counted.
    #[inline]
    pub fn may_reach(&self, from: InstId, to: InstId) -> bool {
        let (source, target) = (self.func.block_of(from), self.func.block_of(to));
        if source == target {
            return self.func.comes_before(from, to) || self.on_cycle(source);
        }
        self.cycles().may_reach(source, target)
    }

    /// Whether `inst` is sure to run on the first iteration of a loop around it, or with `None` on every call.
    ///
    /// # Errors
    /// What may keep it from running.
    pub fn is_sure_to_run(&self, inst: InstId, within: Option<LoopId>) -> Result<(), Obstacle> {
        let depth = within.map_or(0, |id| self.loops().depth(id));
        self.must_execute().is_sure_to_run(self.func(), inst, depth)
    }
}

impl MustExecute {
    /// Which blocks are sure to run on every iteration and not just the first, if control can get stuck or leave
    /// the function only at the instructions that `may_stop` names.
    pub fn on_every_iteration(flow: &Flow<'_>, may_stop: impl Fn(InstId) -> bool) -> Self {
        Self::sweep(flow.func, &flow.graphs, flow.termination(), may_stop, |_| None)
    }
}

impl std::fmt::Debug for Flow<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Flow").field("function", &self.func.id()).finish_non_exhaustive()
    }
}
