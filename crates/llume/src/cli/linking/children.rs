//! Running other programs, so that a signal to this one ends them, and leaves it time to remove its files.

use std::ffi::c_int;
use std::io::{self, IsTerminal};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitCode, ExitStatus, Output};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::{SIGINT, SIGQUIT};
use signal_hook::low_level::emulate_default_handler;

use crate::cli::{Failure, signals};

#[derive(Default)]
struct State {
    child: Option<Pid>,
    signal: Option<c_int>,
}

/// Runs one child at a time. While this exists, a fatal signal goes on to the child, and does not end this process.
#[derive(Clone, Default)]
pub struct Children(Arc<Mutex<State>>);

impl Children {
    /// Starts to catch signals.
    pub fn new() -> Result<Self, Failure> {
        let children = Self::default();
        let shared = children.clone();
        // A terminal sends the signals of its keys to the child too, and a second one may mean "abort".
        let has_terminal = io::stdin().is_terminal() || io::stderr().is_terminal();
        let watching = signals::on_fatal(move |signal| {
            let mut state = shared.state();
            state.signal = Some(signal);
            let child = state.child.filter(|_| !(has_terminal && [SIGINT, SIGQUIT].contains(&signal)));
            if let Some((child, signal)) = child.zip(Signal::from_named_raw(signal)) {
                _ = kill_process(child, signal);
            }
        });
        watching.map_err(|error| Failure::new(format_args!("cannot watch for signals: {error}")))?;
        Ok(children)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a command to its end, and collects the streams that it has been given pipes for.
    pub fn run(&self, command: &mut Command) -> Result<Output, Failure> {
        let program = command.get_program().display().to_string();
        let cannot_run = |error: io::Error| Failure::new(format_args!("cannot run {program}: {error}"));
        let mut state = self.state();
        if state.signal.is_some() {
            return Err(cannot_run(io::ErrorKind::Interrupted.into()));
        }
        let child = command.spawn().map_err(cannot_run)?;
        state.child = Some(Pid::from_child(&child));
        drop(state);
        let output = child.wait_with_output();
        self.state().child = None;
        output.map_err(cannot_run)
    }

    /// Whether a fatal signal has come.
    pub fn is_interrupted(&self) -> bool {
        self.state().signal.is_some()
    }

    /// If a fatal signal has come, ends this process as that signal would have.
    pub fn end_if_interrupted(&self) {
        if let Some(signal) = self.state().signal {
            _ = emulate_default_handler(signal);
        }
    }
}

/// Ends as a child did: by the same signal, or else with the status that this returns.
pub fn exit_like(status: ExitStatus) -> ExitCode {
    if let Some(signal) = status.signal() {
        _ = emulate_default_handler(signal);
    }
    status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from)
}
