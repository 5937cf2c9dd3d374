//! The three standard streams, and pipes. There are no files.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};

use crate::concurrency::Wait;
use crate::machine::{Machine, Run};
use crate::memory::{Fill, Kind, ObjectIndex};
use crate::word::Word;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stream {
    Input,
    Output,
    Errors,
    /// The reading end of the pipe with this index.
    FromPipe(usize),
    IntoPipe(usize),
}

impl Stream {
    pub(super) fn descriptor(self) -> usize {
        match self {
            Self::Input => 0,
            Self::Output => 1,
            Self::Errors => 2,
            Self::FromPipe(pipe) => 3 + 2 * pipe,
            Self::IntoPipe(pipe) => 4 + 2 * pipe,
        }
    }
}

/// A pipe without a limit on its size. No stream on it has a buffer.
struct Pipe {
    bytes: VecDeque<u8>,
    /// How many of them the library function under way has read.
    taken: usize,
    is_closed: bool,
    /// Writers release here, and readers acquire.
    object: ObjectIndex,
}

#[derive(Default)]
pub(crate) struct Console<'a> {
    streams: Option<Streams<'a>>,
    /// What was printed to output and to errors, without streams.
    captured: [Vec<u8>; 2],
    /// What `ungetc` has put back, the next byte last.
    pub(super) unread: Vec<u8>,
    /// The streams whose end has been reached.
    pub(super) at_end: Vec<Stream>,
    /// The object that each `FILE` pointer points to.
    pub(super) files: Vec<(ObjectIndex, Stream)>,
    pipes: Vec<Pipe>,
    /// The library function under way has wanted more than an open pipe holds.
    is_starved: bool,
}

impl<'a> Console<'a> {
    pub(super) fn new(streams: Option<Streams<'a>>) -> Self {
        Self { streams, ..Self::default() }
    }

    pub(crate) fn into_captured(self) -> [Vec<u8>; 2] {
        self.captured
    }

    pub(super) fn stream_of(&self, descriptor: usize) -> Option<Stream> {
        let ends = (0..self.pipes.len()).flat_map(|pipe| [Stream::FromPipe(pipe), Stream::IntoPipe(pipe)]);
        [Stream::Input, Stream::Output, Stream::Errors].into_iter().chain(ends).nth(descriptor)
    }

    fn peek(&mut self, stream: Stream) -> io::Result<Option<u8>> {
        let next = match (stream, self.unread.last(), &mut self.streams) {
            (Stream::FromPipe(pipe), ..) => {
                let Pipe { bytes, taken, is_closed, .. } = &self.pipes[pipe];
                self.is_starved |= *taken == bytes.len() && !is_closed;
                bytes.get(*taken).copied()
            }
            (Stream::Input, None, Some(streams)) => {
                // A prompt must show before the program waits for its answer.
                streams.output.flush()?;
                streams.input.fill_buf()?.first().copied()
            }
            (Stream::Input, unread, _) => unread.copied(),
            _ => None,
        };
        if next.is_none() && !self.is_starved && !self.at_end.contains(&stream) {
            self.at_end.push(stream);
        }
        Ok(next)
    }

    /// Takes the byte that has just been peeked at.
    fn advance(&mut self, stream: Stream) {
        if let Stream::FromPipe(pipe) = stream {
            self.pipes[pipe].taken += 1;
        } else if let (None, Some(streams)) = (self.unread.pop(), &mut self.streams) {
            streams.input.consume(1);
        }
    }

    /// How many bytes a `read` can have at once. Standard input gives a line at a time.
    pub(super) fn available(&self, stream: Stream) -> Option<u64> {
        if let Stream::FromPipe(pipe) = stream { Some(self.pipes[pipe].bytes.len() as u64) } else { None }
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
            (_, Stream::Input | Stream::FromPipe(_)) => return Ok(false),
            (_, Stream::IntoPipe(pipe)) => {
                self.charge(bytes.len() as u64)?;
                self.library.console.pipes[pipe].bytes.extend(bytes);
                self.notify_readers(pipe);
                Ok(())
            }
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
        let mut bytes = Vec::new();
        while (bytes.len() as u64) < limit.min(self.options.max_memory)
            && let Some(next) = self.peek_input(stream)?
        {
            self.library.console.advance(stream);
            bytes.push(next);
            if Some(next) == delimiter {
                break;
            }
        }
        Ok(bytes)
    }

    pub(super) fn peek_input(&mut self, stream: Stream) -> Run<Option<u8>> {
        self.use_inaccessible_memory(AccessKind::Write)?;
        if let Stream::FromPipe(pipe) = stream {
            self.acquire(&self.pipe_pointer(pipe));
        }
        let next = self.library.console.peek(stream);
        self.on_stream(next)
    }

    /// Whether the library function under way has got all its input. If not, the pipes get back what it has
    /// read, and the thread waits.
    pub(super) fn finish_transfer(&mut self) -> bool {
        let is_starved = std::mem::take(&mut self.library.console.is_starved);
        for pipe in &mut self.library.console.pipes {
            let taken = std::mem::take(&mut pipe.taken);
            if !is_starved {
                pipe.bytes.drain(..taken);
                self.memory.refund(taken as u64);
            }
        }
        if is_starved {
            self.wait(Wait::Pipe, None);
        }
        !is_starved
    }

    /// Gives the two ends of a new pipe.
    pub(super) fn open_pipe(&mut self) -> Run<[Stream; 2]> {
        self.use_inaccessible_memory(AccessKind::Write)?;
        let (object, pipes) =
            (self.allocate(Kind::Unknown, 0, 8, Fill::Zero)?, &mut self.library.console.pipes);
        pipes.push(Pipe { bytes: VecDeque::new(), taken: 0, is_closed: false, object });
        Ok([Stream::FromPipe(pipes.len() - 1), Stream::IntoPipe(pipes.len() - 1)])
    }

    /// Only closing the writing end of a pipe has an effect.
    pub(super) fn close(&mut self, stream: Stream) -> Run {
        if let Stream::IntoPipe(pipe) = stream {
            self.library.console.pipes[pipe].is_closed = true;
            self.notify_readers(pipe);
        }
        self.flush()
    }

    fn pipe_pointer(&self, pipe: usize) -> Word {
        self.memory[self.library.console.pipes[pipe].object].pointer()
    }

    fn notify_readers(&mut self, pipe: usize) {
        self.release(&self.pipe_pointer(pipe));
        self.threads.scheduler.wake_all(Wait::Pipe);
    }
}
