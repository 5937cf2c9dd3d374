//! The lines that say how the links go, in the style of cargo's.

use std::io::{self, IsTerminal};
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use llume::cli::linking::{Changes, Event};
use llume::cli::{Failure, printable, tell};
use tempfile::TempDir;

/// What the links of one build have done.
#[derive(Default)]
struct Tally {
    programs: usize,
    changes: Changes,
    failures: Vec<String>,
}

/// Listens to the links of a build.
pub(crate) struct Status {
    folder: TempDir,
    tally: Arc<Mutex<Tally>>,
    style: Style,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) is_quiet: bool,
    pub(crate) has_color: bool,
}

impl Status {
    pub(crate) fn listen(style: Style) -> Result<Self, Failure> {
        let cannot = |error: io::Error| {
            Failure::new(format_args!("cannot make a socket in the temporary folder: {error}"))
        };
        let folder = tempfile::Builder::new().prefix("cargo-llume").tempdir().map_err(cannot)?;
        let status = Self { folder, tally: Arc::default(), style };
        let (listener, tally) = (UnixListener::bind(status.socket()).map_err(cannot)?, status.tally.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if let Ok(event) = Event::receive(&stream) {
                    tally.lock().unwrap_or_else(PoisonError::into_inner).note(event, style);
                }
            }
        });
        Ok(status)
    }

    pub(crate) fn socket(&self) -> PathBuf {
        self.folder.path().join("socket")
    }

    /// Prints the closing line. rustc buries a linker's error under its command line, so that is repeated.
    pub(crate) fn finish(self, has_succeeded: bool, target_dir: &Path) {
        let tally = self.tally.lock().unwrap_or_else(PoisonError::into_inner);
        for failure in &tally.failures {
            tell(format!("{}: {failure}\n", crate::PROGRAM).as_bytes());
        }
        let relative = std::env::current_dir()
            .ok()
            .and_then(|here| Some(target_dir.strip_prefix(here).ok()?.to_owned()));
        let place = printable(relative.as_deref().unwrap_or(target_dir).as_os_str().as_encoded_bytes());
        let summary = match tally.programs {
            _ if !tally.failures.is_empty() => return,
            0 if !has_succeeded => return,
            0 => format!("llume had no program to link anew in {place}"),
            1 => format!("llume made {} to 1 program in {place}", tally.changes),
            count => format!("llume made {} to {count} programs in {place}", tally.changes),
        };
        self.style.line("Summary", &summary);
    }
}

impl Tally {
    fn note(&mut self, event: Event, style: Style) {
        match event {
            Event::Started(name) => style.line("Optimizing", &format!("{name} with llume")),
            Event::Finished { name, changes, reports } => {
                tell(reports.as_bytes());
                style.line("Optimized", &format!("{name}: {changes}"));
                changes.0.iter().for_each(|(pass, &count)| self.changes.add(pass, count));
                self.programs += 1;
            }
            Event::Failed(message) => self.failures.push(message),
        }
    }
}

impl Style {
    fn line(self, verb: &str, rest: &str) {
        if self.is_quiet {
            return;
        }
        // Cargo leaves the cursor at the start of its progress bar, and draws the bar again by itself.
        let erase = if io::stderr().is_terminal() && self.has_color { "\x1b[K" } else { "" };
        let (green, plain) = if self.has_color { ("\x1b[1;92m", "\x1b[0m") } else { ("", "") };
        tell(format!("{erase}{green}{verb:>12}{plain} {rest}\n").as_bytes());
    }
}
