//! The transfer functions of `memset`, `memcpy` and the copy of a `byval` argument.

use llume_ir::{Func, InstId, MemIntrinsic, Step};

use super::Sccp;
use crate::propagate::causes;
use crate::propagate::constant_memory::constant_source;
use crate::propagate::contents::{ReadKind, Written};
use crate::propagate::lattice::{LatticeValue, Pointer};

impl Sccp<'_> {
    pub(super) fn memory_intrinsic(&mut self, f: Func, inst: InstId, intrinsic: MemIntrinsic) {
        let operands = f.operands(inst);
        if self.defers_undef(f, inst, operands) || operands.iter().any(|&it| self.defers_null(f, inst, it)) {
            return;
        }
        let [target, len] = [intrinsic.destination, intrinsic.len].map(|operand| self.value(f, operand));
        if target.is_undef_or_poison() || len == LatticeValue::Poison {
            return;
        }
        let (target, size) = (target.pointer(), len.constant().and_then(|len| self.cx.as_u64(len)));
        let step = Step::new(f.place(inst), &causes::KEPT);
        target.into_iter().for_each(|target| self.note_write(f, target));
        if let Some(source) = intrinsic.source.map(|source| self.value(f, source)) {
            source.pointer().into_iter().for_each(|it| self.state(f.id()).effects.copied.add(it.location));
            self.copy(target, source, size, step);
        } else if let Some((target, byte)) = target.zip(intrinsic.byte.map(|byte| self.value(f, byte))) {
            let written = match byte.constant().and_then(|byte| self.cx.as_u64(byte)) {
                Some(byte) => Written::Fill(byte as u8),
                None if byte.is_undef_or_poison() => Written::Undef,
                None => Written::Unknown,
            };
            self.contents.write(target.location, target.byte_range(size), written, step);
        }
    }

    /// Copies `size` bytes to `target`, which is `None` for memory that is not tracked.
    pub(super) fn copy(
        &mut self,
        target: Option<Pointer>,
        source: LatticeValue,
        size: Option<u64>,
        step: Step,
    ) {
        let start =
            target.map(|target| target.byte_range(size)).filter(|range| range.exact).map(|range| range.start);
        let written = match source {
            LatticeValue::Poison | LatticeValue::Undef => return,
            LatticeValue::Overdefined => Written::Unknown,
            LatticeValue::Constant(source) => match (constant_source(self.cx, source), start) {
                (Some((constant, _)), _) if self.cx.is_zero(constant) => Written::Fill(0),
                (Some((constant, offset)), Some(start)) => Written::Bytes { constant, shift: offset - start },
                _ => Written::Unknown,
            },
            LatticeValue::Pointer(source) => match (source.byte_range(size), start) {
                (range, Some(start)) if range.exact => {
                    Written::Copy { source: source.location, shift: range.start - start }
                }
                (range, _) => {
                    self.contents.read(source.location, range, ReadKind::Opaque, step.place);
                    Written::Unknown
                }
            },
        };
        if let Some(target) = target {
            self.contents.write(target.location, target.byte_range(size), written, step);
        }
    }
}
