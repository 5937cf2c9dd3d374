//! The transfer function of `getelementptr` on a tracked pointer.

use llume_ir::{Flags, Func, GepStep, InstId, TypeId, Value};

use super::Sccp;
use super::index_ranges::{Bounds, UNBOUNDED};
use crate::propagate::lattice::{LatticeValue, OffsetRange, Pointer};

/// Widening: after this many changes a pointer may be anywhere in its object. Each change runs down the whole chain
/// of `getelementptr`s that starts at it.
const MOST_CHANGES: u8 = 8;

impl Sccp<'_> {
    pub(super) fn gep(&mut self, f: Func, inst: InstId, base: Pointer, source: TypeId, indices: &[Value]) {
        let old = self.state(f.id()).value_of(f, inst);
        let at = |offsets| LatticeValue::Pointer(Pointer { offsets, ..base });
        if old == at(OffsetRange::ANY) {
            return;
        }
        let mut offsets = self.gep_offsets(f, inst, base, source, indices);
        if old != at(offsets) && old.pointer().is_some_and(|old| old.location == base.location) {
            let changes = self.gep_changes.entry((f.id(), inst)).or_default();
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
                self.index_ranges.of(f, gep, index)
            }
        }
    }
}
