//! The transfer function of `getelementptr` on a tracked pointer.

use llume_flow::Flow;
use llume_ir::{Flags, Func, GepStep, GlobalId, InstId, Op, TypeId, Value, View};
use llume_value_tracking::ValueTracker;
use rustc_hash::FxHashMap;

use super::Sccp;
use crate::propagate::contents::Site;
use crate::propagate::lattice::{LatticeValue, OffsetRange, Pointer};

/// Widening: after this many changes a pointer may be anywhere in its object. Each change runs down the whole chain
/// of `getelementptr`s that starts at it.
const MOST_CHANGES: u8 = 8;

/// The least and the most that an index can be.
type Bounds = (i128, i128);
const UNBOUNDED: Bounds = (i128::MIN, i128::MAX);

/// Where a `getelementptr` starts. Ranges are found for all of one kind in a function at once, and those that start
/// elsewhere seldom point into a known object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Root {
    /// At an `alloca`, a call's result or a global, through a few others.
    Object,
    Elsewhere,
}

impl Root {
    fn of(f: Func, gep: InstId) -> Self {
        const MOST_STEPS: usize = 8;
        let base = |value: &Value| {
            value.as_inst().filter(|&it| matches!(f.op(it), Op::Gep(_))).map(|it| f.operands(it)[0])
        };
        let root =
            std::iter::successors(Some(gep.into()), base).take(MOST_STEPS).last().unwrap_or(gep.into());
        let is_object =
            root.as_inst().map_or(root.is_constant(), |it| matches!(f.op(it), Op::Alloca(_) | Op::Call(_)));
        if is_object { Self::Object } else { Self::Elsewhere }
    }
}

#[derive(Default)]
pub(super) struct GepCache {
    index_bounds: FxHashMap<(GlobalId, Root), FxHashMap<(InstId, Value), Bounds>>,
    changes: FxHashMap<Site, u8>,
}

impl Sccp<'_> {
    pub(super) fn gep(&mut self, f: Func, inst: InstId, base: Pointer, source: TypeId, indices: &[Value]) {
        let old = self.state(f.id()).value_of(f, inst);
        let at = |offsets| LatticeValue::Pointer(Pointer { offsets, ..base });
        if old == at(OffsetRange::ANY) {
            return;
        }
        let mut offsets = self.gep_offsets(f, inst, base, source, indices);
        if old != at(offsets) && old.pointer().is_some_and(|old| old.location == base.location) {
            let changes = self.geps.changes.entry((f.id(), inst)).or_default();
            *changes = changes.saturating_add(1);
            if *changes >= MOST_CHANGES {
                offsets = OffsetRange::ANY;
            }
        }
        // The new base and indices include the old ones, so there is nothing to join.
        self.set(f, inst.into(), at(offsets));
    }

    fn gep_offsets(
        &mut self,
        f: Func,
        gep: InstId,
        base: Pointer,
        source: TypeId,
        indices: &[Value],
    ) -> OffsetRange {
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
            GepStep::Unknown => OffsetRange::ANY,
        })
    }

    /// Ranges cost time, so only direct pointers into objects get them.
    fn index_bounds(&mut self, f: Func, gep: InstId, index: Value, base: Pointer) -> Bounds {
        match self.value(f, index) {
            LatticeValue::Poison => (0, 0),
            LatticeValue::Constant(constant) => {
                self.cx.as_i64(constant).map_or(UNBOUNDED, |int| (int.into(), int.into()))
            }
            _ if !base.direct || self.contents.graph().kind(base.location).is_set() => UNBOUNDED,
            _ => {
                self.state(f.id()).effects.has_index_ranges = true;
                let root = Root::of(f, gep);
                let known = self
                    .geps
                    .index_bounds
                    .entry((f.id(), root))
                    .or_insert_with(|| bounds_of_indices(f, root));
                known.get(&(gep, index)).copied().unwrap_or(UNBOUNDED)
            }
        }
    }
}

/// Asks for all at once, as what a tracker finds in a cycle of phis depends on where it is first asked.
fn bounds_of_indices(f: Func, root: Root) -> FxHashMap<(InstId, Value), Bounds> {
    let flow = Flow::new(f);
    let (mut values, mut bounds) = (ValueTracker::new(&flow), FxHashMap::default());
    for gep in f.all_insts() {
        let View::Gep { indices, .. } = f.view(gep) else { continue };
        for &index in indices.iter().filter(|index| index.is_local() && Root::of(f, gep) == root) {
            let facts = values.facts_at(index, gep);
            bounds.extend(facts.map(|facts| ((gep, index), facts.range().signed_bounds())));
        }
    }
    bounds
}
