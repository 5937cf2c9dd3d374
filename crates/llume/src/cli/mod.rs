//! What the commands share: flags with one dash, input and its diagnostics, output files, progress.
//!
//! This is public only so that the binaries can use it, and is no part of the library's interface.

mod args;
mod draft;
mod heap;
#[cfg(unix)]
pub mod linking;
mod load;
mod output;
mod overlap;
mod progress;
#[cfg(unix)]
mod signals;
mod source;
mod threads;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

pub use args::{allocator_flag, heap_size_flag, option, parse_args, set_pass_options, switch, threads_flag};
pub use heap::make_room_for;
pub use llume_explain::printable;
pub use output::Output;
pub use overlap::{Access, refuse_overlap};
pub use progress::Progress;
pub use source::Source;
pub use threads::start_threads;

/// Why a command stops early.
#[derive(Debug)]
pub enum Failure {
    /// Diagnostics, rendered and safe to show on a terminal.
    Errors(Vec<String>),
    /// Whoever read our output has stopped, which is no fault. Only a run with no file left to write may end so.
    ClosedPipe,
}

impl Failure {
    /// An error that has no place in the input.
    pub fn new(message: impl Display) -> Self {
        let lines: Vec<String> = message.to_string().lines().map(|line| printable(line.as_bytes())).collect();
        Self::Errors(vec![format!("error: {}", lines.join("\n"))])
    }

    /// A failure to read `name`.
    pub fn reading(name: impl Display, error: impl Display) -> Self {
        Self::new(format_args!("cannot read {name}: {error}"))
    }

    /// A failure to write to `name`.
    pub fn writing(name: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format_args!("cannot write {name}: {error}")),
        }
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self, program: &str) -> ExitCode {
        let Self::Errors(errors) = self else { return ExitCode::SUCCESS };
        for error in errors {
            tell(format!("{program}: {error}\n").as_bytes());
        }
        ExitCode::FAILURE
    }
}

/// Writes to standard error. If that is closed there is nobody to complain to, so this never fails.
pub fn tell(text: &[u8]) {
    _ = io::stderr().write_all(text);
}

/// Whether the user leaves color on: `NO_COLOR` is unset or empty, and the terminal is not dumb.
pub fn allows_color() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
