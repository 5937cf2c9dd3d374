//! Which writes may be read: those that a reading instruction leads to, through members of sets, overlaps and copies.
//!
//! The solver only records the edges. So when edits have deleted readers, one mark and sweep finds the writes that
//! nobody reads any more, and nothing is solved again.

use fixedbitset::FixedBitSet;
use llume_ir::{Place, Table};

use super::graph::MemoryValueId;

llume_ir::define_id! {
    struct EdgeId;
}

/// Each read and each write is named by its memory value.
#[derive(Default)]
pub(super) struct Liveness {
    /// The reads and writes that are live as long as a place is in the module.
    roots: Vec<(Place, MemoryValueId)>,
    latest_edge: Table<MemoryValueId, Option<EdgeId>>,
    /// What an access makes live, and its edge before this one.
    edges: Table<EdgeId, (MemoryValueId, Option<EdgeId>)>,
    is_live: FixedBitSet,
}

impl Liveness {
    pub(super) fn add_root(&mut self, place: Place, access: MemoryValueId) {
        self.roots.push((place, access));
    }

    /// Notes that `needed` is live if `access` is.
    pub(super) fn add_edge(&mut self, access: MemoryValueId, needed: MemoryValueId) {
        let latest = self.latest_edge.entry(access);
        *latest = Some(self.edges.push((needed, *latest)));
    }

    /// Finds the live ones among so many accesses. It must run after the last root and edge are added.
    pub(super) fn compute(&mut self, access_count: usize) {
        self.is_live = FixedBitSet::with_capacity(access_count);
        self.mark(Vec::new());
    }

    /// Drops the roots whose places are gone, and gives the accesses that are dead without them. Whatever
    /// `extra_roots` lead to stays live.
    pub(super) fn drop_roots(
        &mut self,
        is_present: impl Fn(Place) -> bool,
        extra_roots: Vec<MemoryValueId>,
    ) -> FixedBitSet {
        let roots = self.roots.len();
        self.roots.retain(|root| is_present(root.0));
        if self.roots.len() == roots {
            return FixedBitSet::new();
        }
        let mut lost = self.is_live.clone();
        self.is_live.clear();
        self.mark(extra_roots);
        lost.difference_with(&self.is_live);
        lost
    }

    /// Marks all that the roots and the accesses in `work` lead to.
    fn mark(&mut self, mut work: Vec<MemoryValueId>) {
        work.extend(self.roots.iter().map(|root| root.1));
        while let Some(access) = work.pop() {
            let mut edge =
                self.latest_edge.get(access).copied().flatten().filter(|_| !self.is_live[access.index()]);
            self.is_live.insert(access.index());
            while let Some((needed, earlier)) = edge.map(|edge| self.edges[edge]) {
                work.push(needed);
                edge = earlier;
            }
        }
    }

    pub(super) fn is_live(&self, access: MemoryValueId) -> bool {
        self.is_live[access.index()]
    }
}
