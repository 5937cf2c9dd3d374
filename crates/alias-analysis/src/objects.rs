//! Tells pointers apart by the objects that they can be in.

use llume_capture_tracking::Captured;
use llume_ir::{Components, Op, Value, ValueKind};

use crate::origins::Root;
use crate::overlap::Side;
use crate::{AliasAnalysis, Doubt, Extent, Proof};

impl AliasAnalysis<'_> {
    pub(crate) fn compare_objects(&mut self, a: &Side, b: &Side) -> Result<Proof, Doubt> {
        let (roots_a, roots_b) = (self.roots(a.address.base), self.roots(b.address.base));
        let mut proof = Proof::Objects;
        for &root_a in &roots_a {
            for &root_b in &roots_b {
                let Some(doubt) = self.may_be_one_object((root_a, a.address.base), (root_b, b.address.base))
                else {
                    continue;
                };
                if !self.cannot_meet_in(root_a, a, b) && !self.cannot_meet_in(root_b, b, a) {
                    return Err(doubt);
                }
                proof = Proof::Sizes;
            }
        }
        Ok(proof)
    }

    /// Each root comes with a pointer that has it.
    fn may_be_one_object(&mut self, a: (Root, Value), b: (Root, Value)) -> Option<Doubt> {
        match (a, b) {
            ((Root::Anything, pointer), _) | (_, (Root::Anything, pointer)) => Some(Doubt::Tangled(pointer)),
            ((a, _), (b, _)) if a == b && a != Root::Outside => a.value().map(Doubt::SameObject),
            ((a, _), (b, _)) if a.is_identified() && b.is_identified() => None,
            ((Root::Local(object), _), (other, _)) | ((other, _), (Root::Local(object), _)) => {
                let captured = match other {
                    Root::Argument(_) => Captured::No,
                    Root::Source(inst) => {
                        self.captures.captured_by_end_of(self.flow, object, inst, Components::PROVENANCE)
                    }
                    _ => self.captures.captured_within(self.flow, object, Components::PROVENANCE),
                };
                (!captured.is_no()).then_some(Doubt::Escaped(object, captured))
            }
            ((Root::Global(id), _), _) | (_, (Root::Global(id), _)) => {
                (!self.module.is_private(id)).then_some(Doubt::Exposed(id))
            }
            ((a, pointer_a), (b, pointer_b)) => {
                Some(Doubt::Unrelated(a.value().unwrap_or(pointer_a), b.value().unwrap_or(pointer_b)))
            }
        }
    }

    /// Whether `other` cannot overlap `own` in the object `root`, because it lies too far into its object.
    fn cannot_meet_in(&mut self, root: Root, own: &Side, other: &Side) -> bool {
        let Some(object) = root.value().filter(|_| root.is_identified()) else { return false };
        let start = self.least_offset(other);
        let end = start.saturating_add(other.extent.least()).max(self.promised_bytes(other.address.base));
        if self.padded_size(object).is_some_and(|size| size < end) {
            return true;
        }
        // A `noalias` pointer need not be the start of its object.
        let is_start = match object.kind() {
            ValueKind::Inst(inst) => self.func.is_alloca(inst),
            // The linker defines symbols of no size in the middle of other objects.
            ValueKind::Global(id) => self.func.cx.alloc_size(self.func.cx.global(id).value_type) > Some(0),
            _ => false,
        };
        if start == 0 || other.extent == Extent::Around || own.address.base != object || !is_start {
            return false;
        }
        let reach = self
            .offset_bounds(own)
            .and_then(|(low, high)| Some(high? + i128::from(own.extent.most()?)).filter(|_| low >= 0));
        reach.is_some_and(|reach| reach <= i128::from(start))
    }

    /// How many bytes of its object are sure to lie before a location's pointer.
    fn least_offset(&mut self, side: &Side) -> u64 {
        if !side.address.in_bounds {
            return 0;
        }
        let summed = self.offset_bounds(side).filter(|_| !side.address.offset.may_wrap).map(|(low, _)| low);
        summed.max(side.address.floor.map(i128::from)).and_then(|low| u64::try_from(low).ok()).unwrap_or(0)
    }

    /// The bounds of the sum that is a location's offset.
    fn offset_bounds(&mut self, side: &Side) -> Option<(i128, Option<i128>)> {
        let distance = self.distance(&side.address.offset, 64);
        Some((distance.low()?, distance.high()))
    }

    fn promised_bytes(&self, pointer: Value) -> u64 {
        match pointer.kind() {
            ValueKind::Arg(arg) => self.func.arg_attrs(arg).dereferenceable(),
            ValueKind::Inst(inst) => self.func.call(inst).map_or(0, |call| call.result().dereferenceable()),
            _ => 0,
        }
    }

    /// The size of an object up to its alignment, as far as code that reads whole words may go.
    fn padded_size(&self, object: Value) -> Option<u64> {
        let align = match object.kind() {
            ValueKind::Inst(inst) if let Op::Alloca(slot) = self.func.op(inst) => Some(slot.align),
            ValueKind::Global(id) => self.func.cx.global(id).align,
            _ => None,
        };
        let size = self.module.builtins().object_size(self.func, object)?;
        size.checked_next_multiple_of(align.map_or(1, |align| align.bytes()))
    }
}
