//! The outside of a file: the wrapper header, who wrote it, and where its module and string table are.

use crate::fault::{Decoded, Fault, OrFault, fail};
use crate::format::codes::{block, identification, table};
use crate::format::{MAGIC, WRAPPER_MAGIC};
use crate::stream::{Extent, Record, Stream};

const OLDEST_LLVM: u32 = 19;

/// What every error says about the file, as far as it is known.
#[derive(Default)]
pub(super) struct Container {
    /// Where the bitstream starts, which is after any wrapper header. Faults count bytes from here.
    pub(super) stream_start: usize,
    pub(super) producer: Option<String>,
}

pub(super) struct Contents<'a> {
    pub(super) stream: Stream<'a>,
    pub(super) module: Extent,
    /// The names of the globals and comdats.
    pub(super) strings: &'a [u8],
}

impl Container {
    pub(super) fn open<'a>(&mut self, file: &'a [u8]) -> Decoded<Contents<'a>> {
        let stream = self.stream(file)?;
        let (mut module, mut strings, mut record) = (None, None, Record::default());
        let mut offset = MAGIC.len();
        while let Some(extent) = next_block(&stream, offset)? {
            match extent.id {
                block::IDENTIFICATION => {
                    stream.for_each_record(extent, &mut record, |record| self.identify(record))?;
                }
                block::MODULE if module.is_some() => return Err(several_modules().at(offset)),
                block::MODULE if self.producer.is_none() => return Err(too_old().at(offset)),
                block::MODULE => module = Some(extent),
                block::STRING_TABLE => stream.for_each_record(extent, &mut record, |record| {
                    strings = strings.or((record.code == table::ENTRY).then_some(record.blob));
                    Ok(())
                })?,
                _ => {}
            }
            offset = extent.end;
        }
        let missing = |what| Fault::new(format!("the file is truncated: it has no {what}")).at(offset);
        Ok(Contents {
            module: module.ok_or_else(|| missing("module"))?,
            strings: strings.ok_or_else(|| missing("string table"))?,
            stream,
        })
    }

    pub(super) fn stream<'a>(&mut self, file: &'a [u8]) -> Decoded<Stream<'a>> {
        let bytes = self.unwrap(file)?;
        if !bytes.starts_with(&MAGIC) {
            fail!("this is not LLVM bitcode");
        }
        Ok(Stream::new(bytes))
    }

    /// The wrapper header is five words: the magic, a version, an offset, a size and a processor type.
    fn unwrap<'a>(&mut self, file: &'a [u8]) -> Decoded<&'a [u8]> {
        if !file.starts_with(&WRAPPER_MAGIC) {
            return Ok(file);
        }
        let [_, _, start, size, _, ..] = file.as_chunks().0 else {
            fail!("the file is truncated: it ends in its wrapper header")
        };
        let [start, size] = [start, size].map(|word| u32::from_le_bytes(*word) as usize);
        let bytes = file.get(start..).and_then(|rest| rest.get(..size));
        let bytes = bytes.or_fault("the file is truncated: it is shorter than its wrapper header says")?;
        self.stream_start = start;
        Ok(bytes)
    }

    fn identify(&mut self, record: &Record<'_>) -> Decoded {
        match record.code {
            identification::PRODUCER => {
                let mut name = record.operands().bytes();
                name.truncate(80);
                let producer = self.producer.insert(name.escape_ascii().to_string());
                // Vendors that number their releases differently also start the name differently.
                let major = producer.strip_prefix("LLVM").and_then(|version| version.split('.').next());
                if major.and_then(|major| major.parse::<u32>().ok()).is_some_and(|major| major < OLDEST_LLVM)
                {
                    return Err(too_old());
                }
            }
            identification::EPOCH if record.operands().next()? != 0 => {
                fail!("this bitcode is of a later epoch than LLVM 22 can read")
            }
            _ => {}
        }
        Ok(())
    }
}

/// The outermost block at the byte `offset`, unless the stream ends there.
pub(super) fn next_block(stream: &Stream<'_>, offset: usize) -> Decoded<Option<Extent>> {
    match &stream.bytes()[offset..] {
        // Archivers and object files pad the end.
        rest if rest.iter().all(|byte| b"\0\n".contains(byte)) => Ok(None),
        rest if rest.starts_with(&MAGIC) => Err(several_modules().at(offset)),
        _ => stream.top_level_block(offset).map(Some),
    }
}

fn too_old() -> Fault {
    Fault::new(format!(
        "this bitcode is older than LLVM {OLDEST_LLVM}: use a newer compiler, or upgrade the file with the `opt` of LLVM 22"
    ))
}

fn several_modules() -> Fault {
    Fault::new(
        "the file holds more than one module: join them with `llvm-link`, or take one with `llvm-modextract`",
    )
}
