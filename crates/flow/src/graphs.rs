//! The analyses that depend only on a body's edges. The body keeps them until an edit changes those.

use std::sync::{Arc, OnceLock};

use llume_ir::{BlockId, Body, Id};

use crate::{Cfg, Cycles, DomTree, LoopForest};

/// The CFG, dominator tree, loops and cycles of one body, each computed when it is first needed.
///
/// It does not borrow the body, so instructions can be edited meanwhile. After an edge has changed, ask
/// [`Graphs::of`] again: the old value keeps the graphs that it has, but would build the others from the new edges.
#[derive(Clone, Debug, Default)]
pub struct Graphs(Arc<Computed>);

/// Most bodies never need some of these, so they take room only once they are there.
#[derive(Debug, Default)]
struct Computed {
    cfg: OnceLock<Arc<Cfg>>,
    dom: OnceLock<DomTree>,
    loops: OnceLock<Box<LoopForest>>,
    cycles: OnceLock<Box<Cycles>>,
}

impl Graphs {
    /// The graphs of `body` as it is now, shared with every pass that has asked since its edges last changed.
    #[inline]
    pub fn of(body: &Body) -> Self {
        thread_local! {
            /// Nearly half of all functions have one block, and so the same graphs. If threads shared these, they would
            /// fight over the reference count.
            static ONE_BLOCK: Graphs = Graphs::with_cfg(Cfg::from_successors(1, BlockId::new(0), |_| []));
        }
        match body.block_capacity() == 1
            && body.blocks().next().is_some_and(|it| body.successors(it).next().is_none())
        {
            true => ONE_BLOCK.with(Self::clone),
            false => Self(body.cached_until_edges_change()),
        }
    }

    /// The graphs over other edges than a body's own, such as only those that may be taken.
    pub fn with_cfg(cfg: Cfg) -> Self {
        Self(Arc::new(Computed { cfg: Arc::new(cfg).into(), ..Computed::default() }))
    }

    /// The edges of `body`, which must be the same on every call.
    #[inline]
    pub fn cfg(&self, body: &Body) -> &Cfg {
        self.shared_cfg(body)
    }

    /// The same edges, for a client that keeps them.
    #[inline]
    pub fn shared_cfg(&self, body: &Body) -> &Arc<Cfg> {
        self.0.cfg.get_or_init(|| Arc::new(Cfg::new(body)))
    }

    /// The dominators of `body`.
    #[inline]
    pub fn dom(&self, body: &Body) -> &DomTree {
        self.0.dom.get_or_init(|| DomTree::new(self.cfg(body)))
    }

    /// The natural loops of `body`.
    #[inline]
    pub fn loops(&self, body: &Body) -> &LoopForest {
        self.0.loops.get_or_init(|| Box::new(LoopForest::new(self.cfg(body), self.dom(body))))
    }

    /// The cycles of `body`, natural or not.
    #[inline]
    pub fn cycles(&self, body: &Body) -> &Cycles {
        self.0.cycles.get_or_init(|| Box::new(Cycles::new(self.cfg(body))))
    }
}
