//! Where in its node a `getelementptr` points.

use llume_flow::Flow;
use llume_ir::{Flags, Func, GepStep, GlobalId, InstId, TypeId, Value, View};
use llume_value_tracking::ValueTracker;
use rustc_hash::FxHashMap;

use super::solver::Solver;
use super::state::Offsets;
use super::{Pointer, State};

/// After this many changes a pointer may be anywhere. Each change runs down the whole chain that starts at it.
const MOST_CHANGES: u8 = 8;

/// The least and the most that an index can be.
type Bounds = (i128, i128);
const UNBOUNDED: Bounds = (i128::MIN, i128::MAX);

#[derive(Default)]
pub(super) struct Geps {
    indices: FxHashMap<GlobalId, FxHashMap<(InstId, Value), Bounds>>,
    changes: FxHashMap<(GlobalId, InstId), u8>,
}

impl Solver<'_> {
    pub(super) fn offset(&mut self, f: Func, inst: InstId, base: Pointer, source: TypeId, indices: &[Value]) {
        let old = self.kept(f, inst);
        let is_anywhere = old == State::Pointer(Pointer { offsets: Offsets::ANY, ..base });
        if is_anywhere {
            return;
        }
        let mut offsets = self.offsets(f, inst, base, source, indices);
        if old == State::Pointer(Pointer { offsets, ..base }) {
            return;
        }
        // As at a join, a pointer changes only when no work is left. Nor does a loop's first index make one.
        let is_provisional = !old.is_vacant() || indices.iter().any(|&it| self.is_constant_so_far(f, it));
        if is_provisional && self.waits.until_quiet(f, inst) {
            return self.waits.revisit_on_escape(base.node, f, inst);
        }
        if !old.is_vacant() {
            let changes = self.geps.changes.entry((f.id(), inst)).or_default();
            *changes = changes.saturating_add(1);
            if *changes >= MOST_CHANGES {
                offsets = Offsets::ANY;
            }
        }
        self.set(f, inst.into(), State::Pointer(Pointer { offsets, ..base }));
    }

    fn offsets(&mut self, f: Func, gep: InstId, base: Pointer, source: TypeId, indices: &[Value]) -> Offsets {
        let in_bounds = f.flags(gep).contains(Flags::INBOUNDS);
        let goes_forward = f.flags(gep).contains(Flags::INBOUNDS | Flags::NUW);
        self.cx.gep_steps(source, indices).fold(base.offsets, |offsets, step| match step {
            GepStep::Field(bytes) => offsets.plus(bytes.into(), bytes.into(), in_bounds),
            GepStep::Scaled { index, stride } => {
                let (least, most) = self.index_bounds(f, gep, index, base);
                let least = if goes_forward { least.max(0).min(most) } else { least };
                let bytes = |index: i128| index.saturating_mul(stride.into());
                offsets.plus(bytes(least), bytes(most), in_bounds)
            }
            GepStep::Unknown => Offsets::ANY,
        })
    }

    /// Ranges cost time, so only direct pointers get them.
    fn index_bounds(&mut self, f: Func, gep: InstId, index: Value, base: Pointer) -> Bounds {
        match self.state(f, index) {
            State::Poison => (0, 0),
            State::Constant(constant) => {
                self.cx.as_i64(constant).map_or(UNBOUNDED, |int| (int.into(), int.into()))
            }
            _ if !base.direct || self.found.nodes[base.node].is_proxy() => UNBOUNDED,
            _ => {
                let known = self.geps.indices.entry(f.id()).or_insert_with(|| bounds_of_indices(f));
                known.get(&(gep, index)).copied().unwrap_or(UNBOUNDED)
            }
        }
    }
}

/// Asks for all at once, as what a tracker finds in a cycle of phis depends on where it is first asked.
fn bounds_of_indices(f: Func) -> FxHashMap<(InstId, Value), Bounds> {
    let flow = Flow::new(f);
    let (mut values, mut bounds) = (ValueTracker::new(&flow), FxHashMap::default());
    for gep in f.all_insts() {
        let View::Gep { indices, .. } = f.view(gep) else { continue };
        for &index in indices.iter().filter(|index| index.is_local()) {
            let facts = values.facts_at(index, gep);
            bounds.extend(facts.map(|facts| ((gep, index), facts.range().signed_bounds())));
        }
    }
    bounds
}
