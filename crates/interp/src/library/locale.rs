//! `<ctype.h>` and `<locale.h>`, in the "C" locale, with the tables that glibc's macros read.

use super::Model;
use crate::machine::{Machine, Run};
use crate::memory::{Endian, Kind};
use crate::word::Word;

/// The name of a class's function, and its test.
type Class = (&'static str, fn(&u8) -> bool);

/// In the order of glibc's bits.
const CLASSES: [Class; 12] = [
    ("isupper", u8::is_ascii_uppercase),
    ("islower", u8::is_ascii_lowercase),
    ("isalpha", u8::is_ascii_alphabetic),
    ("isdigit", u8::is_ascii_digit),
    ("isxdigit", u8::is_ascii_hexdigit),
    ("isspace", |byte| matches!(byte, b' ' | b'\t'..=b'\r')),
    ("isprint", |byte| matches!(byte, b' '..=b'~')),
    ("isgraph", u8::is_ascii_graphic),
    ("isblank", |byte| matches!(byte, b' ' | b'\t')),
    ("iscntrl", u8::is_ascii_control),
    ("ispunct", u8::is_ascii_punctuation),
    ("isalnum", u8::is_ascii_alphanumeric),
];

pub(super) fn find(name: &str) -> Option<Model> {
    Some(Model::Plain(match name {
        _ if CLASSES.iter().any(|class| class.0 == name) => |machine| {
            let (name, character) =
                (machine.program.cx.global_name(machine.frame().function()), machine.signed(0)?);
            let is_in = |byte| CLASSES.iter().any(|(class, has)| class.as_bytes() == name && has(&byte));
            Ok(Word::new(u8::try_from(character).is_ok_and(is_in).into()))
        },
        "tolower" => |machine| Ok(mapped(machine.signed(0)?, u8::to_ascii_lowercase)),
        "toupper" => |machine| Ok(mapped(machine.signed(0)?, u8::to_ascii_uppercase)),
        "__ctype_tolower_loc" => {
            |machine| table(machine, "tolower", 32, |at| mapped(at, u8::to_ascii_lowercase))
        }
        "__ctype_toupper_loc" => {
            |machine| table(machine, "toupper", 32, |at| mapped(at, u8::to_ascii_uppercase))
        }
        "__ctype_b_loc" => |machine| {
            let endian = machine.memory.endian;
            table(machine, "classes", 16, |character| {
                let has =
                    |(_, class): &(u16, &Class)| u8::try_from(character).is_ok_and(|byte| class.1(&byte));
                let bits = (0..).zip(&CLASSES).filter(has).fold(0u16, |bits, (bit, _)| bits | 1 << bit);
                Word::new(if endian == Endian::Little { bits.swap_bytes() } else { bits }.into())
            })
        },
        "setlocale" => |machine| {
            let is_known = machine.argument(1)?.bits == 0
                || matches!(&machine.string_argument(1)?[..], b"" | b"C" | b"POSIX");
            let name = |machine: &mut Machine| {
                machine.new_array(Kind::Constant, 8, &[Word::new(b'C'.into()), Word::ZERO])
            };
            if is_known { machine.static_object("setlocale", name) } else { Ok(Word::ZERO) }
        },
        "localeconv" => |machine| {
            machine.static_object("localeconv", |machine| {
                // Ten strings, of which only the decimal point is not empty, and then 14 bytes of `CHAR_MAX`.
                let (point, width) =
                    (machine.new_string(Kind::Constant, b".")?, machine.program.pointer_width);
                let mut fields = vec![point];
                fields.resize(10, point.offset(1));
                fields.resize(
                    10 + 128usize.div_ceil(width as usize),
                    Word::new(u128::from_le_bytes([127; 16])).truncated(width),
                );
                machine.new_array(Kind::Constant, width, &fields)
            })
        },
        _ => return None,
    }))
}

fn mapped(character: i64, map: fn(&u8) -> u8) -> Word {
    Word::signed(u8::try_from(character).map_or(character, |byte| map(&byte).into()))
}

/// A pointer to a pointer to entry 0 of a table for the characters from -128 to 255.
fn table(machine: &mut Machine, name: &'static str, width: u32, entry: impl Fn(i64) -> Word) -> Run<Word> {
    machine.static_object(name, |machine| {
        let entries: Vec<_> = (-128..256).map(|character| entry(character).truncated(width)).collect();
        let table = machine.new_array(Kind::Constant, width, &entries)?;
        let middle = machine.memory[table].pointer().offset(128 * u64::from(width / 8));
        machine.new_array(Kind::Constant, machine.program.pointer_width, &[middle])
    })
}
