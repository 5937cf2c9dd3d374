//! Attributes. A group is a set on one position, and a list names its groups.

use llume_ir::{Attribute, MemoryKind};

use super::plan::{Plan, attr_groups};
use super::survey::OrderedSet;
use crate::format::attributes::{MEMORY_VERSION, MEMORY_VERSION_SHIFT, NO_COUNT, encode_position, form, key};
use crate::format::codes::{attribute, block};
use crate::format::enums::Numbered;
use crate::format::numbers::{encode_range, encode_signed};
use crate::stream::Writer;

pub(super) fn write_attributes(plan: &Plan<'_>, out: &mut Writer) {
    let (cx, mut groups) = (plan.cx, OrderedSet::default());
    // Groups count from one.
    let mut group_ids =
        |&list| attr_groups(cx.attr_list(list)).map(|it| groups.insert_full(it).0 as u64 + 1).collect();
    let lists: Vec<Vec<u64>> = plan.attr_lists.iter().map(&mut group_ids).collect();
    out.block(block::ATTRIBUTE_GROUPS, |out| {
        for (&(position, set), id) in groups.iter().zip(1..) {
            let mut operands = vec![id, encode_position(position)];
            cx.attr_set(set).iter().for_each(|attribute| push_attribute(plan, &attribute, &mut operands));
            out.record(attribute::GROUP, &operands);
        }
    });
    out.block(block::ATTRIBUTE_LISTS, |out| lists.iter().for_each(|ids| out.record(attribute::LIST, ids)));
}

fn push_attribute(plan: &Plan<'_>, attribute: &Attribute, operands: &mut Vec<u64>) {
    let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    let (key, value) = match attribute {
        Attribute::Flag(flag) => return operands.extend([form::FLAG, flag.encode()]),
        Attribute::Type(kind, ty) => return operands.extend([form::TYPE, kind.encode(), plan.type_id(*ty)]),
        Attribute::String(key, value) => {
            operands.push(if value.is_empty() { form::STRING } else { form::STRING_WITH_VALUE });
            for text in [key].into_iter().chain((!value.is_empty()).then_some(value)) {
                // Zero ends the string. Readers keep only the low byte of an operand, so 256 is a zero inside it.
                operands.extend(
                    text.iter().map(|&byte| if byte == 0 { 256 } else { u64::from(byte) }).chain([0]),
                );
            }
            return;
        }
        Attribute::Range(bounds) => {
            operands.extend([form::RANGE, key::RANGE, bounds.0.width().into()]);
            return operands.extend(encode_range(&bounds.0, &bounds.1));
        }
        Attribute::Initializes(ranges) => {
            operands.extend([form::RANGE_LIST, key::INITIALIZES, ranges.len() as u64, 64]);
            return operands.extend(ranges.iter().flat_map(|&(first, end)| [first, end]).map(encode_signed));
        }
        Attribute::Align(align) => (key::ALIGN, align.bytes()),
        Attribute::AlignStack(align) => (key::ALIGN_STACK, align.bytes()),
        Attribute::AllocKind(kind) => (key::ALLOC_KIND, kind.bits().into()),
        Attribute::AllocSize(sizes) => (key::ALLOC_SIZE, pair(sizes.size, sizes.count.unwrap_or(NO_COUNT))),
        Attribute::Captures(parts) => {
            (key::CAPTURES, (parts.other.bits() << 4 | parts.returned.bits()).into())
        }
        Attribute::Dereferenceable(bytes) => (key::DEREFERENCEABLE, *bytes),
        Attribute::DereferenceableOrNull(bytes) => (key::DEREFERENCEABLE_OR_NULL, *bytes),
        Attribute::NoFpClass(classes) => (key::NO_FP_CLASS, classes.bits().into()),
        Attribute::UwTable(kind) => (key::UW_TABLE, kind.encode()),
        Attribute::VscaleRange(least, most) => (key::VSCALE_RANGE, pair(*least, *most)),
        Attribute::Memory(effects) => {
            let accesses = MemoryKind::ALL.iter().rev().map(|&kind| u64::from(effects.get(kind).bits()));
            let bits = accesses.fold(0, |bits, access| bits << 2 | access);
            (key::MEMORY, MEMORY_VERSION << MEMORY_VERSION_SHIFT | bits)
        }
        other => unreachable!("{other:?} has no record"),
    };
    operands.extend([form::INTEGER, key, value]);
}
