//! How a library function reads its arguments and the memory behind them.

use crate::machine::{Machine, Run};
use crate::memory::{Fill, Kind, ObjectIndex};
use crate::types::Class;
use crate::word::{Word, sign_extend};
use crate::{AccessKind, Promise};

impl Machine<'_> {
    fn callee_name(&self) -> String {
        self.program.name(self.frame().function())
    }

    /// An argument as it is, which may be undef or poison.
    pub(super) fn raw_argument(&mut self, index: usize) -> Run<Word> {
        if index >= self.frame().contract().leaves.len() {
            return Err(self.fatal(
                Promise::Target,
                &format!("{} is called with too few arguments", self.callee_name()),
            ));
        }
        Ok(self.stack.registers[self.stack.base + index])
    }

    /// `value`, after reporting it if it is undef or poison.
    pub(super) fn require_defined(&mut self, value: Word, role: &str) -> Run<Word> {
        if !value.is_defined() {
            self.misuse(Promise::DefinedValue, value, |machine| format!("{role} {}", machine.callee_name()))?;
        }
        Ok(value)
    }

    pub(super) fn argument(&mut self, index: usize) -> Run<Word> {
        let value = self.raw_argument(index)?;
        self.require_defined(value, "an argument of")
    }

    pub(super) fn unsigned(&mut self, index: usize) -> Run<u64> {
        Ok(self.argument(index)?.bits as u64)
    }

    pub(super) fn signed(&mut self, index: usize) -> Run<i64> {
        let bits = self.argument(index)?.bits;
        Ok(sign_extend(bits, self.frame().contract().leaves[index].width) as i64)
    }

    /// The bytes from `pointer` to the end of its object, unchecked: to find out how many a function reads.
    pub(super) fn peek(&self, pointer: &Word) -> &[u8] {
        self.memory
            .locate(pointer, 0)
            .map_or(&[], |(slot, offset)| &self.memory[slot].contents.bytes()[offset..])
    }

    /// Reads `size` bytes, and gives the first that is undef or poison, if any.
    pub(super) fn inspect(&mut self, pointer: &Word, size: u64) -> Run<Option<Word>> {
        if size == 0 {
            return Ok(None);
        }
        let Some(spot) = self.reach(pointer, size, 1, AccessKind::Read)? else { return Ok(None) };
        self.spend_on_bytes(size)?;
        Ok(self.first_flaw(spot, size))
    }

    /// Reads `size` bytes that must be defined.
    pub(super) fn consume(&mut self, pointer: &Word, size: u64) -> Run {
        match self.inspect(pointer, size)? {
            Some(flaw) => self.require_defined(flaw, "a byte that is read by").map(drop),
            None => Ok(()),
        }
    }

    pub(super) fn read_bytes(&mut self, pointer: &Word, size: u64) -> Run<Vec<u8>> {
        self.consume(pointer, size)?;
        Ok(self.peek(pointer).iter().take(size as usize).copied().collect())
    }

    /// Reads up to and with the first byte that `stops`, but at most `limit`. Gives how many came before it.
    pub(super) fn scan(&mut self, pointer: &Word, limit: u64, stops: impl Fn(u8) -> bool) -> Run<u64> {
        let length =
            self.peek(pointer).iter().take(limit as usize).take_while(|&&byte| !stops(byte)).count() as u64;
        self.consume(pointer, limit.min(length + 1))?;
        Ok(length)
    }

    /// A string without its terminator, or its first `limit` bytes.
    pub(super) fn read_string(&mut self, pointer: &Word, limit: u64) -> Run<Vec<u8>> {
        let length = self.scan(pointer, limit, |byte| byte == 0)?;
        Ok(self.peek(pointer)[..length as usize].to_vec())
    }

    pub(super) fn string_argument(&mut self, index: usize) -> Run<Vec<u8>> {
        let pointer = self.argument(index)?;
        self.read_string(&pointer, u64::MAX)
    }

    pub(super) fn write_bytes(&mut self, pointer: &Word, bytes: &[u8]) -> Run {
        let size = bytes.len() as u64;
        if size != 0
            && let Some(spot) = self.reach(pointer, size, 1, AccessKind::Write)?
        {
            self.memory[spot.slot].contents.write_bytes(spot.offset, bytes);
            self.after_write(spot, size)?;
        }
        self.spend_on_bytes(size)
    }

    pub(super) fn write_string(&mut self, pointer: &Word, text: &[u8]) -> Run {
        self.write_bytes(pointer, &[text, &[0]].concat())
    }

    pub(crate) fn load_pointer(&mut self, place: &Word) -> Run<Word> {
        self.load(place, Class::Pointer, self.program.pointer_width, 1)
    }

    pub(crate) fn store_pointer(&mut self, place: &Word, value: &Word) -> Run {
        self.store(place, self.program.pointer_width, 1, value)
    }

    /// A new object of the library that holds `values`, each of `width` bits.
    pub(super) fn new_array(&mut self, kind: Kind, width: u32, values: &[Word]) -> Run<ObjectIndex> {
        let (size, endian) = (width.div_ceil(8) as usize, self.memory.endian);
        let slot =
            self.allocate(kind, (values.len() * size) as u64, size.next_power_of_two() as u64, Fill::Zero)?;
        for (index, value) in values.iter().enumerate() {
            self.memory[slot].contents.write(index * size, width, endian, value);
        }
        Ok(slot)
    }

    pub(super) fn new_string(&mut self, kind: Kind, text: &[u8]) -> Run<Word> {
        let slot = self.allocate(kind, text.len() as u64 + 1, 1, Fill::Zero)?;
        self.memory[slot].contents.write_bytes(0, text);
        Ok(self.memory[slot].pointer())
    }

    /// A pointer to the object of the library with this name, which is made on first use.
    pub(super) fn static_object(
        &mut self,
        name: &'static str,
        make: impl FnOnce(&mut Self) -> Run<ObjectIndex>,
    ) -> Run<Word> {
        let slot = match self.library.statics.iter().find(|known| known.0 == name) {
            Some(known) => known.1,
            None => make(self).inspect(|&slot| self.library.statics.push((name, slot)))?,
        };
        Ok(self.memory[slot].pointer())
    }
}
