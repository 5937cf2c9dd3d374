//! The three standard streams. There are no files.

use std::io::{self, BufRead, Write};

use crate::machine::{Machine, Run};
use crate::{AccessKind, End};

/// What a program's standard streams are connected to.
pub struct Streams<'a> {
    /// Its standard input.
    pub input: &'a mut dyn BufRead,
    /// Its standard output.
    pub output: &'a mut dyn Write,
    /// Its standard error.
    pub errors: &'a mut dyn Write,
}

/// In the order of their file descriptors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stream {
    Input,
    Output,
    Errors,
}

pub(crate) struct Console<'a> {
    streams: Option<Streams<'a>>,
    /// What was printed to output and to errors, without streams.
    captured: [Vec<u8>; 2],
    /// What `ungetc` has put back, the next byte last.
    pub(super) unread: Vec<u8>,
    pub(super) at_end: bool,
}

impl<'a> Console<'a> {
    pub(super) fn new(streams: Option<Streams<'a>>) -> Self {
        Self { streams, captured: Default::default(), unread: Vec::new(), at_end: false }
    }

    pub(crate) fn into_captured(self) -> [Vec<u8>; 2] {
        self.captured
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        let (None, Some(streams)) = (self.unread.last(), &mut self.streams) else {
            return Ok(self.unread.pop());
        };
        // A prompt must show before the program waits for its answer.
        streams.output.flush()?;
        let next = streams.input.fill_buf()?.first().copied();
        streams.input.consume(next.iter().len());
        Ok(next)
    }
}

impl Machine<'_> {
    fn on_stream<T>(&mut self, result: io::Result<T>) -> Run<T> {
        result.map_err(|error| self.stop(End::Stream(error.kind())))
    }

    /// Gives whether the stream is one that can be written.
    pub(super) fn print(&mut self, stream: Stream, bytes: &[u8]) -> Run<bool> {
        self.use_inaccessible_memory(AccessKind::Write)?;
        let written = match (&mut self.library.console.streams, stream) {
            (_, Stream::Input) => return Ok(false),
            (Some(streams), Stream::Output) => streams.output.write_all(bytes),
            (Some(streams), Stream::Errors) => {
                streams.output.flush().and_then(|()| streams.errors.write_all(bytes))
            }
            (None, _) => {
                self.charge(bytes.len() as u64)?;
                self.library.console.captured[usize::from(stream == Stream::Errors)].write_all(bytes)
            }
        };
        self.on_stream(written).map(|()| true)
    }

    pub(super) fn flush(&mut self) -> Run {
        let flushed = self.library.console.streams.as_mut().map_or(Ok(()), |streams| streams.output.flush());
        self.on_stream(flushed)
    }

    /// Reads at most `limit` bytes, and stops after `delimiter`.
    pub(super) fn read_input(&mut self, stream: Stream, limit: u64, delimiter: Option<u8>) -> Run<Vec<u8>> {
        self.use_inaccessible_memory(AccessKind::Write)?;
        let mut bytes = Vec::new();
        while stream == Stream::Input && (bytes.len() as u64) < limit.min(self.options.max_memory) {
            let next = self.library.console.next_byte();
            let next = self.on_stream(next)?;
            self.library.console.at_end |= next.is_none();
            bytes.extend(next);
            if next.is_none() || next == delimiter {
                break;
            }
        }
        Ok(bytes)
    }
}
