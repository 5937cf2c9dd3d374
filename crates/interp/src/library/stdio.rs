//! `<stdio.h>`, `read` and `write`, on the standard streams and on pipes.

use super::Model;
use super::console::Stream;
use super::format::{Arguments, format};
use super::scan::{Source, scan};
use crate::Promise;
use crate::machine::{Machine, Run};
use crate::memory::{Fill, Kind, ObjectIndex};
use crate::word::Word;

const STREAMS: [(Stream, &str); 3] =
    [(Stream::Input, "stdin"), (Stream::Output, "stdout"), (Stream::Errors, "stderr")];
const EOF: Word = Word::new(u128::MAX);

/// The functions here that never read or write a file. POSIX lets all others be cancellation points.
const WITHOUT_TRANSFER: [&str; 16] = [
    "pipe",
    "fdopen",
    "sscanf",
    "sprintf",
    "vsprintf",
    "snprintf",
    "vsnprintf",
    "ungetc",
    "feof",
    "clearerr",
    "fileno",
    "ferror",
    "setvbuf",
    "setbuf",
    "flockfile",
    "funlockfile",
];

pub(super) fn find(name: &str) -> Option<Model> {
    let name = name.strip_suffix("_unlocked").unwrap_or(name);
    let function = function(name)?;
    Some(if WITHOUT_TRANSFER.contains(&name) {
        Model::Plain(function)
    } else {
        Model::Transfer(function).cancellation_point()
    })
}

fn function(name: &str) -> Option<fn(&mut Machine) -> Run<Word>> {
    use Arguments::{Listed, Passed};
    Some(match name {
        "printf" => |machine| print_formatted(machine, Stream::Output, 0, Passed),
        "vprintf" => |machine| print_formatted(machine, Stream::Output, 0, Listed),
        "fprintf" => {
            |machine| stream(machine, 0).and_then(|stream| print_formatted(machine, stream, 1, Passed))
        }
        "vfprintf" => {
            |machine| stream(machine, 0).and_then(|stream| print_formatted(machine, stream, 1, Listed))
        }
        "sprintf" => |machine| write_formatted(machine, u64::MAX, 1, Passed),
        "vsprintf" => |machine| write_formatted(machine, u64::MAX, 1, Listed),
        "snprintf" => {
            |machine| machine.unsigned(1).and_then(|size| write_formatted(machine, size, 2, Passed))
        }
        "vsnprintf" => {
            |machine| machine.unsigned(1).and_then(|size| write_formatted(machine, size, 2, Listed))
        }
        "puts" => |machine| {
            let mut line = machine.string_argument(0)?;
            line.push(b'\n');
            print(machine, Stream::Output, &line)
        },
        "fputs" => |machine| {
            let (text, stream) = (machine.string_argument(0)?, stream(machine, 1)?);
            print(machine, stream, &text)
        },
        "putchar" => |machine| put(machine, Stream::Output),
        "fputc" | "putc" => |machine| stream(machine, 1).and_then(|stream| put(machine, stream)),
        "fwrite" => |machine| {
            let (data, size, count) = (machine.argument(0)?, machine.unsigned(1)?, machine.unsigned(2)?);
            let (bytes, stream) =
                (machine.read_bytes(&data, size.saturating_mul(count))?, stream(machine, 3)?);
            Ok(Word::new(if machine.print(stream, &bytes)? && size != 0 { count.into() } else { 0 }))
        },
        "write" => |machine| {
            let (stream, data, size) = (descriptor(machine)?, machine.argument(1)?, machine.unsigned(2)?);
            machine.read_bytes(&data, size).and_then(|bytes| print(machine, stream, &bytes))
        },
        "scanf" => |machine| scan(machine, Source::Stream(Stream::Input), 0),
        "fscanf" => |machine| stream(machine, 0).and_then(|stream| scan(machine, Source::Stream(stream), 1)),
        "sscanf" => {
            |machine| machine.string_argument(0).and_then(|text| scan(machine, Source::Text(text), 1))
        }
        "getchar" => |machine| get(machine, Stream::Input),
        "fgetc" | "getc" => |machine| stream(machine, 0).and_then(|stream| get(machine, stream)),
        "ungetc" => |machine| {
            let Ok(byte) = u8::try_from(machine.signed(0)?) else { return Ok(EOF) };
            if stream(machine, 1)? != Stream::Input {
                return Err(machine.unsupported("`ungetc` on anything but standard input".into()));
            }
            machine.library.console.unread.push(byte);
            machine.library.console.at_end.retain(|&stream| stream != Stream::Input);
            machine.charge(1).map(|()| Word::new(byte.into()))
        },
        "fgets" => |machine| {
            let (buffer, size, stream) = (machine.argument(0)?, machine.signed(1)?, stream(machine, 2)?);
            let line = machine.read_input(stream, size.max(1) as u64 - 1, Some(b'\n'))?;
            if line.is_empty() && size != 1 {
                Ok(Word::ZERO)
            } else {
                machine.write_string(&buffer, &line).map(|()| buffer)
            }
        },
        "fread" => |machine| {
            let (buffer, size, count) = (machine.argument(0)?, machine.unsigned(1)?, machine.unsigned(2)?);
            let bytes = stream(machine, 3)
                .and_then(|stream| machine.read_input(stream, size.saturating_mul(count), None))?;
            machine
                .write_bytes(&buffer, &bytes)
                .map(|()| Word::new((bytes.len() as u64 / size.max(1)).into()))
        },
        "read" => |machine| {
            let (stream, buffer, size) = (descriptor(machine)?, machine.argument(1)?, machine.unsigned(2)?);
            let bytes = match machine.library.console.available(stream) {
                Some(available) => machine.read_input(stream, size.min(available.max(1)), None)?,
                None => machine.read_input(stream, size, Some(b'\n'))?,
            };
            machine.write_bytes(&buffer, &bytes).map(|()| Word::new(bytes.len() as u128))
        },
        "feof" => |machine| {
            stream(machine, 0)
                .map(|stream| Word::new(machine.library.console.at_end.contains(&stream).into()))
        },
        "clearerr" => |machine| {
            let cleared = stream(machine, 0)?;
            machine.library.console.at_end.retain(|&stream| stream != cleared);
            Ok(Word::ZERO)
        },
        "fileno" => |machine| Ok(Word::new(stream(machine, 0)?.descriptor() as u128)),
        "fflush" => |machine| machine.flush().map(|()| Word::ZERO),
        "fclose" => {
            |machine| stream(machine, 0).and_then(|stream| machine.close(stream)).map(|()| Word::ZERO)
        }
        "close" => {
            |machine| descriptor(machine).and_then(|stream| machine.close(stream)).map(|()| Word::ZERO)
        }
        "pipe" => |machine| {
            let place = machine.argument(0)?;
            for (offset, end) in [0, 4].into_iter().zip(machine.open_pipe()?) {
                machine.store(&place.offset(offset), 32, 1, &Word::new(end.descriptor() as u128))?;
            }
            Ok(Word::ZERO)
        },
        "fdopen" => |machine| descriptor(machine).and_then(|stream| machine.open_file(stream)),
        "ferror" | "setvbuf" | "setbuf" | "flockfile" | "funlockfile" => {
            |machine| stream(machine, 0).map(|_| Word::ZERO)
        }
        _ => return None,
    })
}

impl Machine<'_> {
    /// The variable that a declaration such as `@stdout` stands for.
    pub(crate) fn library_variable(&mut self, name: &[u8]) -> Run<Option<ObjectIndex>> {
        // Apple's are called `__stdoutp` and so on.
        let name = name.strip_prefix(b"__").and_then(|name| name.strip_suffix(b"p")).unwrap_or(name);
        let Some(&(stream, _)) = STREAMS.iter().find(|stream| stream.1.as_bytes() == name) else {
            return Ok(None);
        };
        let file = self.open_file(stream)?;
        self.new_array(Kind::Variable, self.program.pointer_width, &[file]).map(Some)
    }

    fn open_file(&mut self, stream: Stream) -> Run<Word> {
        let file = self.allocate(Kind::Unknown, 0, 8, Fill::Zero)?;
        self.library.console.files.push((file, stream));
        Ok(self.memory[file].pointer())
    }
}

fn stream(machine: &mut Machine, index: usize) -> Run<Stream> {
    let file = machine.argument(index)?;
    let slot = machine.memory.locate(&file, 0).map(|(slot, _)| slot);
    match machine.library.console.files.iter().find(|known| Some(known.0) == slot) {
        Some(known) => Ok(known.1),
        None => {
            Err(machine
                .fatal(Promise::Provenance, &format!("{} is no stream", machine.describe_pointer(&file))))
        }
    }
}

fn descriptor(machine: &mut Machine) -> Run<Stream> {
    let descriptor = machine.unsigned(0)? as usize;
    let stream = machine.library.console.stream_of(descriptor);
    stream.ok_or_else(|| machine.unsupported("file descriptors other than 0, 1, 2 and those of pipes".into()))
}

fn print(machine: &mut Machine, stream: Stream, bytes: &[u8]) -> Run<Word> {
    Ok(if machine.print(stream, bytes)? { Word::new(bytes.len() as u128) } else { EOF })
}

fn put(machine: &mut Machine, stream: Stream) -> Run<Word> {
    let byte = machine.raw_argument(0)?.truncated(8);
    machine.require_defined(byte, "an argument of")?;
    Ok(if machine.print(stream, &[byte.bits as u8])? { Word::new(byte.bits) } else { EOF })
}

fn get(machine: &mut Machine, stream: Stream) -> Run<Word> {
    Ok(machine.read_input(stream, 1, None)?.first().map_or(EOF, |&byte| Word::new(byte.into())))
}

fn print_formatted(
    machine: &mut Machine,
    stream: Stream,
    template: usize,
    arguments: Arguments,
) -> Run<Word> {
    format(machine, template, arguments).and_then(|text| print(machine, stream, &text))
}

fn write_formatted(machine: &mut Machine, size: u64, template: usize, arguments: Arguments) -> Run<Word> {
    let text = format(machine, template, arguments)?;
    if let Some(room) = size.checked_sub(1) {
        let buffer = machine.argument(0)?;
        machine.write_string(&buffer, &text[..room.min(text.len() as u64) as usize])?;
    }
    Ok(Word::new(text.len() as u128))
}
