//! Anonymous memory mappings. Each is one allocation, which can be unmapped whole or lose its last pages.
//! Protections are not enforced.

use super::Model;
use super::error_codes::{EINVAL, ENOMEM};
use crate::machine::{Machine, Run};
use crate::memory::{Fill, Kind};
use crate::word::Word;

pub(super) const PAGE_SIZE: u64 = 4096;

const FAMILY: &[u8] = b"mmap";
const MAP_FAILED: Word = Word::new(u128::MAX);
/// Linux's numbers.
const MAP_FIXED: u64 = 0x10;
const MAP_ANONYMOUS: u64 = 0x20;

pub(super) fn find(name: &str) -> Option<Model> {
    Some(Model::Plain(match name {
        "mmap" | "mmap64" => map,
        "munmap" => unmap,
        "mprotect" => |_| Ok(Word::ZERO),
        _ => return None,
    }))
}

/// The length in the second argument, in whole pages.
fn length(machine: &mut Machine) -> Run<u64> {
    Ok(machine.unsigned(1)?.checked_next_multiple_of(PAGE_SIZE).unwrap_or(u64::MAX))
}

fn map(machine: &mut Machine) -> Run<Word> {
    if machine.unsigned(3)? & (MAP_FIXED | MAP_ANONYMOUS) != MAP_ANONYMOUS {
        return Err(machine.unsupported("`mmap` of a file, or at a fixed address".into()));
    }
    let size = length(machine)?;
    let mapping = if size == 0 {
        Word::ZERO
    } else {
        machine.allocate_on_heap(FAMILY, size, PAGE_SIZE, 1, Fill::Zero)?
    };
    if mapping.bits == 0 {
        machine.set_errno(if size == 0 { EINVAL } else { ENOMEM });
        return Ok(MAP_FAILED);
    }
    Ok(mapping)
}

fn unmap(machine: &mut Machine) -> Run<Word> {
    let (pointer, size) = (machine.argument(0)?, length(machine)?);
    if let Some((object, offset)) = machine.memory.locate(&pointer, 0)
        && machine.memory[object].extent.kind == Kind::Heap
        && machine.family(FAMILY) == machine.memory[object].family
    {
        let mapped = machine.memory[object].extent.size;
        if size != mapped - offset as u64 || !pointer.address().is_multiple_of(PAGE_SIZE) {
            return Err(machine.unsupported("`munmap` of anything but a mapping or its last pages".into()));
        } else if offset != 0 {
            machine.check_deallocation(&pointer, object, size)?;
            machine.memory.shrink(object, offset as u64);
            return Ok(Word::ZERO);
        }
    }
    if let Some(object) = machine.allocation_to_free(&pointer, FAMILY)? {
        machine.deallocate(&pointer, object)?;
    }
    Ok(Word::ZERO)
}
