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
            super::signals::on_fatal(remove_drafts_and_end)?;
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

/// Ends the process as the signal would have, but without its drafts.
#[cfg(unix)]
fn remove_drafts_and_end(signal: std::ffi::c_int) {
    let drafts = drafts();
    drafts.iter().for_each(|path| _ = std::fs::remove_file(path));
    _ = signal_hook::low_level::emulate_default_handler(signal);
}
