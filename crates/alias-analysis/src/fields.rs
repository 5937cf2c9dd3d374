//! Mod/ref of an instruction on some of the bytes of a location.

use llume_ir::{InstId, ModRef, Value};

use crate::pointer_uses::small_offset;
use crate::{AliasAnalysis, ByteSet, Extent, FieldModRef, Location, Trips};

/// A call with more operands counts as touching everything, so that one query takes a bounded time.
const MOST_OPERANDS: usize = 64;

/// Some of the bytes of a [`Location`], as offsets from its base pointer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// The location that holds the bytes.
    pub location: Location,
    /// The pointer that the location is a constant offset from.
    pub base: Value,
    /// The bytes.
    pub bytes: ByteSet,
}

impl AliasAnalysis<'_> {
    /// All bytes of a location, as a [`Field`].
    pub fn field(&mut self, location: Location) -> Field {
        let (base, offset) = small_offset(self.values(), location.pointer).unwrap_or((location.pointer, 0));
        Field { location, base, bytes: bytes_of(location.extent).shifted(offset) }
    }

    /// As [`AliasAnalysis::mod_ref`], but an operand with the field's base counts only if the bytes that are
    /// accessed through the operand overlap the field. `same_base` says whether the base has one value at the
    /// instruction and at the location, as it does within one iteration.
    pub fn mod_ref_of_field(
        &mut self,
        inst: InstId,
        field: &Field,
        fields: &FieldModRef,
        trips: Trips,
        same_base: bool,
    ) -> ModRef {
        let func = self.func;
        if func.call(inst).is_some() && func.operands(inst).len() > MOST_OPERANDS {
            return ModRef::READ_WRITE;
        }
        let mut footprint = self.footprint(inst);
        let call = func.call(inst).filter(|call| call.intrinsic().is_none() && !call.has_bundles());
        for (part, access) in footprint.parts.iter_mut().filter(|_| same_base) {
            let Some((_, offset)) = small_offset(self.values(), part.pointer).filter(|it| it.0 == field.base)
            else {
                continue;
            };
            let wanted = field.bytes.shifted(-offset).intersection(&bytes_of(part.extent));
            let mut found = if call.is_some() || wanted.is_empty() { ModRef::NONE } else { *access };
            if let Some(call) = &call {
                for position in (0..call.args.len()).filter(|&position| call.args[position] == part.pointer) {
                    let through = fields.through_argument(func, call, position);
                    found |= if through.reads.overlaps(&wanted) { ModRef::READ } else { ModRef::NONE };
                    found |= if through.writes.overlaps(&wanted) { ModRef::WRITE } else { ModRef::NONE };
                }
            }
            *access &= found;
        }
        self.touch(&footprint, &field.location, trips, ModRef::READ_WRITE).found
    }
}

fn bytes_of(extent: Extent) -> ByteSet {
    match extent {
        Extent::Around => ByteSet::all(),
        bounded_below => ByteSet::span(0, bounded_below.most().unwrap_or(u64::MAX)),
    }
}
