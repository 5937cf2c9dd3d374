//! What a run comes to, and how that reads.

use std::fmt::Write;
use std::io;

use llume_ir::{GlobalId, InstId, Module};

use crate::Promise;
use crate::names::{escaped, global_name};

/// The result of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Why the run is over.
    pub end: End,
    /// The breaches in the order in which they happened. Unless the run keeps going, there is at most one.
    pub breaches: Vec<Breach>,
    /// What the program printed, unless it was given streams.
    pub stdout: Vec<u8>,
    /// The same for its standard error.
    pub stderr: Vec<u8>,
    /// How many steps it took.
    pub steps: u64,
    /// How often `freeze` had to pick bits. If it never did, other picks would not change the run.
    pub choices: u64,
}

/// Why a run is over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// `main` returned this, or the program passed it to `exit`.
    Exit(i32),
    /// The program ended abnormally, in a way that is defined: `abort`, a trap, an uncaught exception.
    Abort {
        /// Which of those.
        reason: String,
        /// Where, innermost call first.
        stack: Vec<Place>,
    },
    /// The last of [`Outcome::breaches`] ended it.
    Breach,
    /// The program needs something that the interpreter does not model.
    Unsupported {
        /// What that is.
        what: String,
        /// Where, innermost call first.
        stack: Vec<Place>,
    },
    /// The program reached a limit.
    Limit {
        /// Which one.
        limit: Limit,
        /// Where, innermost call first.
        stack: Vec<Place>,
    },
    /// One of the streams that the program was given failed.
    Stream(io::ErrorKind),
    /// Every thread waits, and nothing can wake any of them.
    Deadlock {
        /// For each thread, what it waits for and where.
        threads: Vec<Note>,
    },
}

/// One of the limits on a run, most of which are in [`Options`](crate::Options).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// `max_steps`.
    Steps,
    /// `max_memory`, or the size of the address space.
    Memory,
    /// At most 1,024 threads exist at once.
    Threads,
}

/// A broken promise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// The promise.
    pub promise: Promise,
    /// What happened, in a sentence.
    pub detail: String,
    /// Where, innermost call first. Of a deep stack, this has the innermost 64 calls.
    pub stack: Vec<Place>,
    /// If the breach is a use of undef or poison: what made that.
    pub cause: Option<Cause>,
    /// Other places that explain it: where the memory was allocated and freed, or the other access of a race.
    pub notes: Vec<Note>,
}

/// A remark on a place in the program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What happened there.
    pub text: String,
    /// Where, innermost call first. The outer calls may be missing.
    pub stack: Vec<Place>,
}

/// A broken promise that made undef or poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cause {
    /// The promise.
    pub promise: Promise,
    /// The instruction that broke it.
    pub place: Place,
}

/// Where one call has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The function.
    pub function: GlobalId,
    /// The instruction, unless the function is one of the library's.
    pub inst: Option<InstId>,
}

impl Place {
    /// The place as `file:line:column`, if it has debug info, followed by the calls that it was inlined at.
    pub fn source_lines(self, module: &Module) -> Vec<String> {
        let cx = module.context();
        let location = self.inst.and_then(|inst| module.body(self.function)?.debug_location(inst));
        let first = location.and_then(|location| cx.debug_location(location));
        let chain = std::iter::successors(first, |location| cx.debug_location(location.inlined_at?));
        let lines = chain.take(64).filter(|location| location.line != 0).filter_map(|location| {
            let column = if location.column == 0 { String::new() } else { format!(":{}", location.column) };
            Some(format!("{}:{}{column}", escaped(cx.scope_file(location.scope)?.0), location.line))
        });
        lines.collect()
    }

    /// The instruction by its name and opcode, which is all that can be said without a printer.
    fn sketch(self, module: &Module) -> Option<String> {
        let (body, inst) = (module.body(self.function)?, self.inst?);
        let named =
            |name: Option<&[u8]>, before, after| name.map(|name| format!("{before}{}{after}", escaped(name)));
        let result = named(body.name(inst), "%", " = ").unwrap_or_default();
        let block = named(body.name(body.block_of(inst)), " ... ; in %", "").unwrap_or_default();
        Some(format!("{result}{}{block}", body.op(inst).name()))
    }
}

impl Outcome {
    /// The exit code, if the program exited and broke no promise.
    pub fn clean_exit(&self) -> Option<i32> {
        match self.end {
            End::Exit(code) if self.breaches.is_empty() => Some(code),
            _ => None,
        }
    }

    /// A report on each breach, and on the end unless that is an exit. It is empty for a clean run.
    pub fn describe(&self, module: &Module) -> String {
        self.describe_with(module, &mut |place| place.sketch(module))
    }

    /// The same, with `show` to spell the instruction at a place.
    pub fn describe_with(&self, module: &Module, show: &mut dyn FnMut(Place) -> Option<String>) -> String {
        let mut report = Report { module, show, text: String::new() };
        for Breach { promise, detail, stack, cause, notes } in &self.breaches {
            report.entry(&format!("error: `{promise}` is broken: {detail}"), stack);
            if let Some(Cause { promise, place }) = cause {
                report.entry(&format!("note: the value {}", how_made(*promise)), &[*place]);
            }
            report.notes(notes);
        }
        match &self.end {
            End::Exit(_) | End::Breach => {}
            End::Abort { reason, stack } => report.entry(&format!("error: {reason}"), stack),
            End::Unsupported { what, stack } => report.entry(&format!("error: not supported: {what}"), stack),
            End::Limit { limit: Limit::Steps, stack } => {
                report.entry("error: the limit on steps is reached", stack)
            }
            End::Limit { limit: Limit::Memory, stack } => {
                report.entry("error: the limit on memory is reached", stack)
            }
            End::Limit { limit: Limit::Threads, stack } => {
                report.entry("error: the limit on threads is reached", stack)
            }
            End::Deadlock { threads } => {
                report.entry("error: deadlock: every thread waits", &[]);
                report.notes(threads);
            }
            End::Stream(error) => {
                report.entry(&format!("error: a stream of the program failed: {error}"), &[])
            }
        }
        report.text
    }
}

fn how_made(promise: Promise) -> String {
    match promise {
        Promise::InitializedMemory => "was read from uninitialized memory".into(),
        Promise::Lifetime => "was read outside its object's lifetime".into(),
        Promise::DataRace => "was read in a data race".into(),
        Promise::OperandRange => "comes from an operand that is out of range".into(),
        Promise::DeadOnReturn | Promise::DeadOnUnwind => format!("was written to memory that is `{promise}`"),
        _ => format!("is not defined because `{promise}` was broken"),
    }
}

/// How many bytes of an instruction a report shows.
const LONGEST_QUOTE: usize = 240;

struct Report<'r> {
    module: &'r Module,
    show: &'r mut dyn FnMut(Place) -> Option<String>,
    text: String,
}

impl Report<'_> {
    fn notes(&mut self, notes: &[Note]) {
        notes.iter().for_each(|note| self.entry(&format!("note: {}", note.text), &note.stack));
    }

    /// A heading, the innermost instruction, and one line for each call. Repeats of a call are counted.
    fn entry(&mut self, heading: &str, stack: &[Place]) {
        _ = writeln!(self.text, "{heading}");
        if let Some(instruction) =
            stack.iter().find(|place| place.inst.is_some()).and_then(|&place| (self.show)(place))
        {
            let shown = &instruction[..instruction.floor_char_boundary(LONGEST_QUOTE)];
            _ = writeln!(
                self.text,
                "    {shown}{}",
                if shown.len() < instruction.len() { " ..." } else { "" }
            );
        }
        for (index, run) in stack.chunk_by(|a, b| a == b).enumerate() {
            let relation = if index == 0 { "in" } else { "called from" };
            _ = write!(self.text, "  {relation} {}", global_name(self.module.context(), run[0].function));
            for (index, line) in run[0].source_lines(self.module).iter().enumerate() {
                _ = write!(self.text, "{} {line}", if index == 0 { " at" } else { ", inlined at" });
            }
            _ = match run.len() {
                1 => writeln!(self.text),
                repeats => writeln!(self.text, " ({repeats} times)"),
            };
        }
    }
}
