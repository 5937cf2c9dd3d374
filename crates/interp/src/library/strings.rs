//! `<string.h>`. Each function reads just the bytes that its result depends on.

use super::Model;
use crate::code::Bulk;
use crate::machine::{Machine, Run};
use crate::word::{Word, mask};

const ANY: u64 = u64::MAX;

pub(super) fn find(name: &str) -> Option<Model> {
    Some(Model::Plain(match name {
        "memcpy" => |machine| bulk(machine, Bulk::Copy),
        "memmove" => |machine| bulk(machine, Bulk::Move),
        "memset" => |machine| bulk(machine, Bulk::Fill),
        "mempcpy" => |machine| Ok(bulk(machine, Bulk::Copy)?.offset(machine.unsigned(2)?)),
        "bzero" => |machine| {
            let (target, size) = (machine.argument(0)?, machine.unsigned(1)?);
            machine.bulk(Bulk::Fill, &target, &Word::ZERO, size).map(|()| target)
        },
        "memcmp" | "bcmp" => compare_memory,
        "memchr" => |machine| {
            let (start, wanted, limit) =
                (machine.argument(0)?, machine.unsigned(1)? as u8, machine.unsigned(2)?);
            let position = machine.scan(&start, limit, |byte| byte == wanted)?;
            Ok(if position < limit { start.offset(position) } else { Word::ZERO })
        },
        "strlen" => |machine| length(machine, 0, ANY).map(|length| Word::new(length.into())),
        "strnlen" => |machine| {
            let limit = machine.unsigned(1)?;
            length(machine, 0, limit).map(|length| Word::new(length.into()))
        },
        "strcmp" | "strcoll" => |machine| compare(machine, ANY, |byte| *byte),
        "strcasecmp" => |machine| compare(machine, ANY, u8::to_ascii_lowercase),
        "strncmp" => |machine| machine.unsigned(2).and_then(|limit| compare(machine, limit, |byte| *byte)),
        "strncasecmp" => {
            |machine| machine.unsigned(2).and_then(|limit| compare(machine, limit, u8::to_ascii_lowercase))
        }
        "strcpy" => |machine| copy(machine, 0, ANY).and_then(|_| machine.argument(0)),
        "stpcpy" => |machine| copy(machine, 0, ANY),
        "strcat" => |machine| append(machine, ANY),
        "strncat" => |machine| machine.unsigned(2).and_then(|limit| append(machine, limit)),
        "strncpy" => |machine| {
            let (target, source, size) = (machine.argument(0)?, machine.argument(1)?, machine.unsigned(2)?);
            let length = length(machine, 1, size)?;
            machine.bulk(Bulk::Copy, &target, &source, length)?;
            machine.bulk(Bulk::Fill, &target.offset(length), &Word::ZERO, size - length).map(|()| target)
        },
        "strchr" => |machine| machine.unsigned(1).and_then(|wanted| first_of(machine, &[wanted as u8])),
        "strpbrk" => |machine| machine.string_argument(1).and_then(|set| first_of(machine, &set)),
        "strrchr" => |machine| {
            let (start, mut text, wanted) =
                (machine.argument(0)?, machine.string_argument(0)?, machine.unsigned(1)? as u8);
            text.push(0);
            Ok(text.iter().rposition(|&byte| byte == wanted).map_or(Word::ZERO, |at| start.offset(at as u64)))
        },
        "strspn" => |machine| span(machine, true),
        "strcspn" => |machine| span(machine, false),
        "strstr" => |machine| {
            let (start, text, wanted) =
                (machine.argument(0)?, machine.string_argument(0)?, machine.string_argument(1)?);
            Ok(memchr::memmem::find(&text, &wanted).map_or(Word::ZERO, |at| start.offset(at as u64)))
        },
        _ => return None,
    }))
}

fn bulk(machine: &mut Machine, kind: Bulk) -> Run<Word> {
    let (target, mut source, size) =
        (machine.raw_argument(0)?, machine.raw_argument(1)?, machine.unsigned(2)?);
    if let Bulk::Fill = kind {
        source = source.truncated(8);
    }
    machine.bulk(kind, &target, &source, size).map(|()| target)
}

fn length(machine: &mut Machine, index: usize, limit: u64) -> Run<u64> {
    let start = machine.argument(index)?;
    machine.scan(&start, limit, |byte| byte == 0)
}

/// All bytes must be there, but only those up to the first difference count. Padding may make the result undef.
fn compare_memory(machine: &mut Machine) -> Run<Word> {
    let (a, b, size) = (machine.raw_argument(0)?, machine.raw_argument(1)?, machine.unsigned(2)?);
    let flaws = [machine.inspect(&a, size)?, machine.inspect(&b, size)?];
    let pairs = machine.peek(&a).iter().zip(machine.peek(&b)).take(size as usize);
    let difference = pairs.map(|(&a, &b)| i64::from(a) - i64::from(b)).enumerate().find(|pair| pair.1 != 0);
    let result = Word::signed(difference.map_or(0, |(_, difference)| difference)).bits & mask(64);
    if flaws.iter().any(Option::is_some) {
        let decisive = difference.map_or(size, |(position, _)| position as u64 + 1);
        if let Some(flaw) = machine.inspect(&a, decisive)?.or(machine.inspect(&b, decisive)?) {
            return Ok(Word::spoiled_by(result, 64, &[&flaw]));
        }
    }
    Ok(Word::new(result))
}

fn compare(machine: &mut Machine, limit: u64, fold: fn(&u8) -> u8) -> Run<Word> {
    let (a, b) = (machine.argument(0)?, machine.argument(1)?);
    let pairs =
        || machine.peek(&a).iter().map(fold).zip(machine.peek(&b).iter().map(fold)).take(limit as usize);
    let common = pairs().take_while(|&(a, b)| a == b && a != 0).count();
    let difference = pairs().nth(common).map_or(0, |(a, b)| i64::from(a) - i64::from(b));
    for string in [a, b] {
        machine.consume(&string, limit.min(common as u64 + 1))?;
    }
    Ok(Word::signed(difference))
}

/// Copies the second argument to `offset` in the first, and gives the place of the new terminator.
fn copy(machine: &mut Machine, offset: u64, limit: u64) -> Run<Word> {
    let (target, source) = (machine.argument(0)?.offset(offset), machine.argument(1)?);
    let length = length(machine, 1, limit)?;
    machine.bulk(Bulk::Copy, &target, &source, length)?;
    machine.write_bytes(&target.offset(length), &[0]).map(|()| target.offset(length))
}

fn append(machine: &mut Machine, limit: u64) -> Run<Word> {
    let end = length(machine, 0, ANY)?;
    copy(machine, end, limit).and_then(|_| machine.argument(0))
}

fn first_of(machine: &mut Machine, set: &[u8]) -> Run<Word> {
    let start = machine.argument(0)?;
    let found = start.offset(machine.scan(&start, ANY, |byte| byte == 0 || set.contains(&byte))?);
    Ok(if machine.peek(&found).first().is_some_and(|byte| set.contains(byte)) { found } else { Word::ZERO })
}

fn span(machine: &mut Machine, inside: bool) -> Run<Word> {
    let (start, set) = (machine.argument(0)?, machine.string_argument(1)?);
    Ok(Word::new(machine.scan(&start, ANY, |byte| byte == 0 || set.contains(&byte) != inside)?.into()))
}
