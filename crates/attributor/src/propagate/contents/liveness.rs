//! Which writes may be read: those that a reading instruction leads to, through members of sets, overlaps and copies.
//!
//! The solver only records the edges. So when edits have deleted readers, nothing is solved again: trial deletion, as
//! in a reference-counting collector of cycles, finds the writes that nobody reads any more.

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
    /// Those that are live until roots are dropped the next time.
    extra_roots: Vec<MemoryValueId>,
    latest_edge: Table<MemoryValueId, Option<EdgeId>>,
    /// What an access makes live, and its edge before this one.
    edges: Table<EdgeId, (MemoryValueId, Option<EdgeId>)>,
    references: Table<MemoryValueId, References>,
    is_live: FixedBitSet,
}

/// What keeps an access live.
#[derive(Clone, Copy, Default)]
struct References {
    roots: u32,
    /// The edges from live accesses.
    edges: u32,
}

impl Liveness {
    pub(super) fn add_root(&mut self, place: Place, access: MemoryValueId) {
        self.roots.push((place, access));
    }

    /// Notes that `needed` is live if `access` is.
    #[inline(always)]
    pub(super) fn add_edge(&mut self, access: MemoryValueId, needed: MemoryValueId) {
        let latest = self.latest_edge.entry(access);
        *latest = Some(self.edges.push((needed, *latest)));
    }

    /// Finds the live ones among so many accesses. It must run after the last root and edge are added.
    pub(super) fn compute(&mut self, access_count: usize) {
        self.is_live = FixedBitSet::with_capacity(access_count);
        self.references = Table::filled(access_count, References::default());
        self.roots.iter().for_each(|root| self.references[root.1].roots += 1);
        self.mark(self.roots.iter().map(|root| root.1).collect());
    }

    /// Drops the roots whose places are gone, and gives the accesses that are dead without them. Whatever
    /// `extra_roots` lead to stays live until the next call.
    pub(super) fn drop_roots(
        &mut self,
        is_present: impl Fn(Place) -> bool,
        extra_roots: Vec<MemoryValueId>,
    ) -> Vec<MemoryValueId> {
        let mut work =
            Vec::from_iter(self.roots.extract_if(.., |root| !is_present(root.0)).map(|root| root.1));
        work.append(&mut self.extra_roots);
        self.extra_roots.clone_from(&extra_roots);
        work.iter().for_each(|&access| self.references[access].roots -= 1);
        extra_roots.iter().for_each(|&access| self.references[access].roots += 1);
        self.mark(extra_roots);
        // First all that the dropped roots lead to is taken for dead. Then what is still referred to comes back.
        let mut suspects = Vec::new();
        while let Some(access) = work.pop() {
            if self.is_live(access) && self.references[access].roots == 0 {
                self.is_live.remove(access.index());
                suspects.push(access);
                self.follow_edges(access, &mut work, |edges| *edges -= 1);
            }
        }
        self.mark(suspects.iter().copied().filter(|&access| self.references[access].edges > 0).collect());
        suspects.retain(|&access| !self.is_live(access));
        suspects
    }

    /// Marks the accesses in `work`, and all that they lead to.
    fn mark(&mut self, mut work: Vec<MemoryValueId>) {
        while let Some(access) = work.pop() {
            if !self.is_live.put(access.index()) {
                self.follow_edges(access, &mut work, |edges| *edges += 1);
            }
        }
    }

    /// Adds to `work` what an access makes live, and lets `count` update the number of edges into each.
    fn follow_edges(
        &mut self,
        access: MemoryValueId,
        work: &mut Vec<MemoryValueId>,
        count: impl Fn(&mut u32),
    ) {
        let mut edge = self.latest_edge.get(access).copied().flatten();
        while let Some((needed, earlier)) = edge.map(|edge| self.edges[edge]) {
            count(&mut self.references[needed].edges);
            work.push(needed);
            edge = earlier;
        }
    }

    pub(super) fn is_live(&self, access: MemoryValueId) -> bool {
        self.is_live[access.index()]
    }
}

#[cfg(test)]
mod tests {
    use llume_ir::GlobalId;

    use super::*;

    #[test]
    fn dropping_roots_finds_what_marking_from_the_others_would() {
        for mut random in (0..200).map(fastrand::Rng::with_seed) {
            let mut pick = || MemoryValueId::new(random.usize(..12));
            let edges = Vec::from_iter((0..14).map(|_| (pick(), pick())));
            let roots = Vec::from_iter((0..5).map(|number| (Place::Global(GlobalId::new(number)), pick())));
            let from_scratch = |roots: &[(Place, MemoryValueId)]| {
                let mut liveness = Liveness { roots: roots.to_vec(), ..Liveness::default() };
                edges.iter().for_each(|&(access, needed)| liveness.add_edge(access, needed));
                liveness.compute(12);
                liveness
            };
            let mut liveness = from_scratch(&roots);
            for kept in (0..roots.len()).rev() {
                let before = liveness.is_live.clone();
                let lost = liveness.drop_roots(|place| place != roots[kept].0, Vec::new());
                let expected = from_scratch(&roots[..kept]).is_live;
                assert_eq!(liveness.is_live, expected);
                assert_eq!(lost.len(), before.difference_count(&expected));
            }
        }
    }

    #[test]
    fn an_extra_root_holds_for_one_step() {
        let [read, write] = [0, 1].map(MemoryValueId::new);
        let mut liveness = Liveness::default();
        liveness.add_root(Place::Global(GlobalId::new(0)), read);
        liveness.add_edge(read, write);
        liveness.compute(2);
        assert_eq!(liveness.drop_roots(|_| false, vec![read]), []);
        assert_eq!(liveness.drop_roots(|_| false, Vec::new()), [read, write]);
    }
}
