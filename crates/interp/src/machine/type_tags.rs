//! Checks `!tbaa`.
//!
//! A tag speaks of a read and the write that it sees. It does not order two writes: in C a store gives allocated
//! memory a new type. So each byte remembers the tagged `store` that wrote it last, any other write makes it
//! forget, and only a tagged `load` can break the promise.

use llume_ir::MdId;

use super::{Machine, Run};
use crate::code::Regs;
use crate::memory::TypedWriteId;
use crate::tbaa::{self, TypedWrite};
use crate::word::Word;
use crate::{Note, Promise};

impl Machine<'_> {
    /// The tagged `write` has just stored `size` bytes.
    #[inline]
    pub(super) fn note_typed_write(&mut self, pointer: &Word, size: u64, write: TypedWriteId) {
        if let Some((object, offset)) = self.memory.locate(pointer, size) {
            self.memory[object].contents.set_typed_write(offset..offset + size as usize, write);
        }
    }

    /// A `load` with this `tag` has just read `size` bytes into `value`.
    #[inline]
    pub(super) fn check_typed_read(&mut self, pointer: &Word, size: u64, tag: MdId, value: Regs) -> Run {
        let Some((object, offset)) = self.memory.locate(pointer, size) else { return Ok(()) };
        let mut checked = None;
        for &write in self.memory[object].contents.typed_writes(offset..offset + size as usize) {
            if write != checked
                && let Some(write) = write
                && let Some(write) = self.program.type_tags.forbidden(self.program.cx, tag, write)
            {
                return self.report_typed_read(pointer, tag, write, value);
            }
            checked = write;
        }
        Ok(())
    }

    #[cold]
    fn report_typed_read(&mut self, pointer: &Word, tag: MdId, write: TypedWrite, value: Regs) -> Run {
        if self.allows_speculation() {
            let poison = Word::ZERO.poisoned(self.origin(Promise::TypeTag));
            value.iter().for_each(|register| self.set(register, poison));
            return Ok(());
        }
        let note = Note { text: "the write was here".into(), stack: vec![write.place] };
        self.breach_with_notes(Promise::TypeTag, vec![note], |machine| {
            let [read, written] = [tag, write.tag].map(|tag| tbaa::describe(machine.program.cx, tag));
            format!("a read of {read} sees a write of {written}, at {}", machine.describe_pointer(pointer))
        })
    }
}
