//! Variable arguments. All of them are passed in memory, and a `va_list` says that no register is left, so
//! that the `va_arg` code which a front end has expanded finds them there.

use super::{Machine, Run};
use crate::Promise;
use crate::code::Bulk;
use crate::contract::{Contract, Layout};
use crate::memory::{Endian, Fill, Kind, ObjectIndex};
use crate::program::VaList;
use crate::types::Class;
use crate::word::Word;

impl Machine<'_> {
    /// The place that an argument of `size` bytes takes.
    fn argument_slot(&self, size: u64) -> Layout {
        let unit = self.program.pointer_size();
        let natural = if self.program.aligns_wide_arguments { size.next_power_of_two().min(16) } else { 1 };
        Layout { size: size.next_multiple_of(unit), align: natural.max(unit) }
    }

    pub(super) fn lay_out_variable_arguments(
        &mut self,
        contract: &Contract,
        first: usize,
    ) -> Run<ObjectIndex> {
        let (mut end, mut places) = (0u64, Vec::new());
        for parameter in contract.parameters.iter().skip(first) {
            let leaves = &contract.leaves[parameter.registers.clone()];
            let layout = match parameter.byval {
                Some(byval) => Layout {
                    align: byval.align.max(self.program.pointer_size()),
                    ..self.argument_slot(byval.size)
                },
                None => self.argument_slot(leaves.last().map_or(0, |leaf| leaf.offset + leaf.size())),
            };
            let start = end.next_multiple_of(layout.align);
            places.push((parameter, start..start + layout.size));
            end = start + layout.size;
        }
        let area = self.allocate(Kind::Stack, end, 16, Fill::Undef)?;
        // Front ends round the pointer up by way of an integer.
        self.memory[area].exposed = true;
        for (parameter, place) in places {
            for register in parameter.registers.clone() {
                let (value, leaf, endian) = (
                    self.stack.registers[self.stack.base + register],
                    contract.leaves[register],
                    self.memory.endian,
                );
                if let Some(byval) = parameter.byval {
                    let copy = self.memory.locate(&value, byval.size);
                    copy.inspect(|&copy| {
                        self.memory.copy((area, place.start as usize), copy, byval.size as usize)
                    });
                    continue;
                }
                let at_end = endian == Endian::Big && parameter.registers.len() == 1;
                let offset = if at_end { place.end - leaf.size() } else { place.start + leaf.offset };
                self.memory[area].contents.write(offset as usize, leaf.width, endian, &value);
                if let Some(object) = self.memory.object_of(value.tag) {
                    object.stored = true;
                }
            }
        }
        Ok(area)
    }

    pub(super) fn start_variable_arguments(&mut self, list: &Word) -> Run {
        let Some(area) = self.frame().variable_arguments else {
            return Err(
                self.fatal(Promise::Target, "`llvm.va_start` in a function without variable arguments")
            );
        };
        self.bulk(Bulk::Fill, list, &Word::ZERO, self.list_size())?;
        if self.program.va_list == VaList::SystemV {
            const ALL_REGISTERS: [u128; 2] = [6 * 8, 6 * 8 + 8 * 16];
            self.store(list, 32, 1, &Word::new(ALL_REGISTERS[0]))?;
            self.store(&list.offset(4), 32, 1, &Word::new(ALL_REGISTERS[1]))?;
        }
        self.store_pointer(&self.cursor_of(list), &self.memory[area].pointer())
    }

    fn list_size(&self) -> u64 {
        match self.program.va_list {
            VaList::SystemV => 24,
            VaList::Aapcs => 32,
            VaList::Pointer => self.program.pointer_size(),
        }
    }

    /// Where the list keeps its pointer to the next argument.
    fn cursor_of(&self, list: &Word) -> Word {
        list.offset(if self.program.va_list == VaList::SystemV { 8 } else { 0 })
    }

    pub(super) fn copy_variable_arguments(&mut self, target: &Word, source: &Word) -> Run {
        self.bulk(Bulk::Move, target, source, self.list_size())
    }

    pub(super) fn next_variable_argument(&mut self, list: &Word, class: Class, width: u32) -> Run<Word> {
        let mut next = self.load_pointer(&self.cursor_of(list))?;
        let value = self.take_variable_argument(&mut next, class, width)?;
        self.store_pointer(&self.cursor_of(list), &next)?;
        Ok(value)
    }

    /// The pointer to the next argument, from a `va_list` that a library function was passed.
    pub(crate) fn passed_variable_arguments(&mut self, list: &Word) -> Run<Word> {
        match self.program.va_list {
            VaList::Pointer => Ok(*list),
            VaList::SystemV | VaList::Aapcs => self.load_pointer(&self.cursor_of(list)),
        }
    }

    pub(crate) fn take_variable_argument(&mut self, next: &mut Word, class: Class, width: u32) -> Run<Word> {
        let size = u64::from(width.div_ceil(8));
        let layout = self.argument_slot(size);
        let start = next.offset(next.address().wrapping_neg() % layout.align);
        *next = start.offset(layout.size);
        let padding = if self.memory.endian == Endian::Big { layout.size - size } else { 0 };
        self.load(&start.offset(padding), class, width, 1)
    }
}
