//! Attributes. A group is a set on one position, and a list names its groups.

use std::sync::Arc;

use llume_ir::{
    Align, AllocKind, AllocSize, Attr, AttrList, AttrListId, AttrPosition, AttrSet, AttrSetId, Attribute,
    Captures, Components, Context, FpClass, MemoryEffects, MemoryKind, ModRef, TypeAttr, UwTable,
};
use rustc_hash::FxHashMap;

use super::tables::Types;
use crate::fault::{Decoded, OrFault, fail};
use crate::format::attributes::{MEMORY_VERSION, MEMORY_VERSION_SHIFT, NO_COUNT, decode_position, form, key};
use crate::format::codes::attribute;
use crate::format::enums::Numbered;
use crate::format::numbers::{decode_offsets, decode_range, decode_width};
use crate::stream::{Extent, Operands, Record, Stream};

pub(super) type Groups = FxHashMap<u64, (AttrPosition, AttrSetId)>;

pub(super) fn read_groups(
    cx: &Context,
    types: &Types,
    stream: &Stream<'_>,
    extent: Extent,
) -> Decoded<Groups> {
    let mut groups = Groups::default();
    stream.for_each_record(extent, &mut Record::default(), |record| {
        if record.code != attribute::GROUP {
            return Err(record.unknown("an attribute group"));
        }
        let mut operands = record.operands();
        let (id, position) = (operands.next()?, decode_position(operands.narrow()?));
        let mut set = AttrSet::default();
        while !operands.is_empty() {
            set.insert(read_attribute(types, &mut operands)?);
        }
        groups.insert(id, (position, cx.intern_attr_set(set)));
        Ok(())
    })?;
    Ok(groups)
}

/// A list has a slot for each parameter up to its last. `slots_left` keeps their sum in step with the file's size.
pub(super) fn read_lists(
    cx: &Context,
    groups: &Groups,
    stream: &Stream<'_>,
    extent: Extent,
    mut slots_left: usize,
) -> Decoded<Vec<AttrListId>> {
    let mut lists = Vec::new();
    stream.for_each_record(extent, &mut Record::default(), |record| {
        if record.code != attribute::LIST {
            return Err(record.unknown("an attribute list"));
        }
        let mut list = AttrList::default();
        for id in &record.operands {
            let &(position, set) = groups.get(id).or_fault("an attribute group is not defined")?;
            if let AttrPosition::Param(index) = position {
                let added = (index + 1).saturating_sub(list.params().len());
                slots_left = slots_left.checked_sub(added).or_fault("an attribute is on no parameter")?;
            }
            list.set(position, set);
        }
        lists.push(cx.intern_attr_list(list));
        Ok(())
    })?;
    Ok(lists)
}

fn read_attribute(types: &Types, operands: &mut Operands<'_>) -> Decoded<Attribute> {
    let form = operands.next()?;
    if let form::STRING | form::STRING_WITH_VALUE = form {
        let key = operands.terminated_bytes()?;
        let value = if form == form::STRING { Vec::new() } else { operands.terminated_bytes()? };
        return Ok(Attribute::String(key.into(), value.into()));
    }
    Ok(match (form, operands.next()?) {
        (form::FLAG, key::NO_CAPTURE) => Attribute::Captures(Captures::NONE),
        (form::FLAG, key) => Attribute::Flag(Attr::decode(key)?),
        (form::INTEGER, key) => with_integer(key, operands.next()?)?,
        (form::TYPE, key) => Attribute::Type(TypeAttr::decode(key)?, types.get(operands.next()?)?),
        (form::RANGE, key::RANGE) => {
            let width = decode_width(operands.next()?)?;
            Attribute::Range(Arc::new(decode_range(width, operands)?))
        }
        (form::RANGE_LIST, key::INITIALIZES) => {
            let (count, width) = (operands.next()?, decode_width(operands.next()?)?);
            let mut ranges = Vec::new();
            for _ in 0..count {
                ranges.push(decode_offsets(width, operands)?);
            }
            Attribute::Initializes(ranges.into())
        }
        (form, key) => fail!("LLVM 22 has no attribute {key} of form {form}"),
    })
}

fn with_integer(key: u64, value: u64) -> Decoded<Attribute> {
    let (high, low) = ((value >> 32) as u32, value as u32);
    let attribute = match key {
        key::ALIGN => Align::new(value).map(Attribute::Align),
        key::ALIGN_STACK => Align::new(value).map(Attribute::AlignStack),
        key::DEREFERENCEABLE => (value != 0).then_some(Attribute::Dereferenceable(value)),
        key::DEREFERENCEABLE_OR_NULL => (value != 0).then_some(Attribute::DereferenceableOrNull(value)),
        key::ALLOC_SIZE => {
            Some(Attribute::AllocSize(AllocSize { size: high, count: (low != NO_COUNT).then_some(low) }))
        }
        key::VSCALE_RANGE => Some(Attribute::VscaleRange(high, low)),
        key::UW_TABLE => UwTable::find(value).map(Attribute::UwTable),
        key::ALLOC_KIND => value.try_into().ok().and_then(AllocKind::from_bits).map(Attribute::AllocKind),
        key::NO_FP_CLASS => value.try_into().ok().and_then(FpClass::from_bits).map(Attribute::NoFpClass),
        key::CAPTURES => captures(value).map(Attribute::Captures),
        key::MEMORY => memory(value).map(Attribute::Memory),
        _ => fail!("{key} is not the number of an attribute with an argument in LLVM 22"),
    };
    let Some(attribute) = attribute else {
        fail!("attribute {key} cannot have the argument {value} in LLVM 22")
    };
    Ok(attribute)
}

fn captures(value: u64) -> Option<Captures> {
    // Each stronger part contains the weaker one, which is the bit below it.
    let is_valid = |bits: u8| bits >> 1 & 0x55 & !bits == 0;
    let bits = u8::try_from(value).ok().filter(|&bits| is_valid(bits))?;
    Some(Captures {
        other: Components::from_bits_truncate(bits >> 4),
        returned: Components::from_bits_truncate(bits & 15),
    })
}

fn memory(value: u64) -> Option<MemoryEffects> {
    use MemoryKind::{Argument, Errno, Inaccessible, Other};
    let (version, bits) = (value >> MEMORY_VERSION_SHIFT, value & ((1 << MEMORY_VERSION_SHIFT) - 1));
    let kinds = if version < MEMORY_VERSION { &[Argument, Inaccessible, Other] } else { MemoryKind::ALL };
    if bits >> (2 * kinds.len()) != 0 {
        return None;
    }
    let access = |index: usize| ModRef::from_bits_truncate((bits >> (2 * index)) as u8);
    let effects = kinds
        .iter()
        .enumerate()
        .fold(MemoryEffects::NONE, |all, (index, &kind)| all.with(kind, access(index)));
    // Before LLVM 21, `errno` was a part of the other memory.
    Some(if version < MEMORY_VERSION { effects.with(Errno, effects.get(Other)) } else { effects })
}
