//! The operating system, as far as the start-up code of a language's runtime asks about it. The
//! environment is empty, no signal ever arrives, the three standard descriptors are open, and randomness
//! is all zeros.

use super::Model;
use super::error_codes::ENOSYS;
use super::mappings::PAGE_SIZE;
use crate::code::Bulk;
use crate::machine::{Machine, Run};
use crate::word::Word;

/// Linux's numbers and sizes.
const SC_PAGESIZE: i64 = 30;
const SIGACTION_POINTERS: u64 = 3;
const SIGNAL_SET_SIZE: u64 = 128;
const STACK_T_POINTERS: u64 = 3;

pub(super) fn find(name: &str) -> Option<Model> {
    Some(Model::Plain(match name {
        "getenv" | "secure_getenv" => |machine| machine.string_argument(0).map(|_| Word::ZERO),
        // No library is loaded, so a search for an optional function finds none.
        "dlsym" => |machine| machine.string_argument(1).map(|_| Word::ZERO),
        "getpid" => |_| Ok(Word::new(1)),
        "isatty" | "signal" | "getauxval" => |_| Ok(Word::ZERO),
        "getpagesize" => |_| Ok(Word::new(PAGE_SIZE.into())),
        "sysconf" => |machine| match machine.signed(0)? {
            SC_PAGESIZE => Ok(Word::new(PAGE_SIZE.into())),
            name => Err(machine.unsupported(format!("`sysconf({name})`"))),
        },
        "sigaction" => {
            |machine| clear(machine, 2, SIGACTION_POINTERS * machine.program.pointer_size() + SIGNAL_SET_SIZE)
        }
        "sigaltstack" => |machine| clear(machine, 1, STACK_T_POINTERS * machine.program.pointer_size()),
        "pthread_getattr_np" => |_| Ok(Word::new(ENOSYS)),
        "getrandom" => |machine| {
            let size = machine.unsigned(1)?;
            clear(machine, 0, size).map(|_| Word::new(size.into()))
        },
        "poll" => |machine| {
            let (entries, count) = (machine.argument(0)?, machine.unsigned(1)?);
            if count > 3 || machine.signed(2)? != 0 {
                return Err(
                    machine.unsupported("`poll` that waits, or on more than three descriptors".into())
                );
            }
            // Each entry has 8 bytes, of which the last two are the events that have happened.
            (0..count).try_for_each(|entry| machine.write_bytes(&entries.offset(8 * entry + 6), &[0, 0]))?;
            Ok(Word::ZERO)
        },
        _ => return None,
    }))
}

/// Zeroes what the argument at `position` points to, unless it is null.
fn clear(machine: &mut Machine, position: usize, size: u64) -> Run<Word> {
    let target = machine.argument(position)?;
    if target.bits != 0 {
        machine.bulk(Bulk::Fill, &target, &Word::ZERO, size)?;
    }
    Ok(Word::ZERO)
}
