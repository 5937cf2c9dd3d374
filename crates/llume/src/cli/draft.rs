//! The temporary file in which an output is written, and its removal when a signal ends the process.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// The path of every draft that was made. Whoever makes or renames a draft holds the lock meanwhile.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A new file beside the one that it will replace. It is removed when dropped, or when a signal ends the run.
pub(super) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub(super) fn create(folder: &Path, target: PathBuf) -> io::Result<Self> {
        let mut drafts = drafts();
        #[cfg(unix)]
        if drafts.is_empty() {
            signals::watch()?;
        }
        let file =
            tempfile::Builder::new().prefix(".llume").make_in(folder, |path| File::create_new(path))?;
        drafts.push(file.path().to_owned());
        Ok(Self { file, target })
    }

    pub(super) fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// Puts the draft in its target's place, in one step.
    pub(super) fn persist(self) -> io::Result<()> {
        let _no_signal_meanwhile = drafts();
        self.file.persist(self.target).map(drop).map_err(|failed| failed.error)
    }
}

#[cfg(unix)]
mod signals {
    use std::ffi::c_int;
    use std::{fs, io, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    /// What a terminal, a build system or a resource limit sends to end a process.
    const FATAL: [c_int; 6] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ];

    /// From now on, a fatal signal removes the drafts, and then ends the process as it would have.
    pub(super) fn watch() -> io::Result<()> {
        let ignored = ignored_mask().unwrap_or(0);
        let mut signals = Signals::new(FATAL.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0))?;
        let wait = move || {
            for signal in &mut signals {
                let drafts = super::drafts();
                drafts.iter().for_each(|path| _ = fs::remove_file(path));
                _ = emulate_default_handler(signal);
            }
        };
        thread::Builder::new().spawn(wait).map(drop)
    }

    /// The signals that our parent told us to ignore, as `nohup` does. Only Linux tells that to safe code.
    fn ignored_mask() -> Option<u128> {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u128::from_str_radix(mask.trim(), 16).ok()
    }
}
