//! An output file that is replaced whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Failure;

/// Where a command writes. Dropping it without [`Output::finish`] leaves an existing file as it was.
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Stdout(io::Stdout),
    /// A device or a pipe, which cannot be replaced.
    Stream(File),
    Replacement {
        draft: NamedTempFile,
        target: PathBuf,
    },
}

impl Output {
    /// Starts to write `path`, or standard output for `-`.
    pub fn create(path: &Path) -> Result<Self, Failure> {
        if path == "-" {
            return Ok(Self { name: "standard output".into(), sink: Sink::Stdout(io::stdout()) });
        }
        let name = path.display().to_string();
        let sink = Sink::open(path).map_err(|error| Failure::writing(&name, &error))?;
        Ok(Self { name, sink })
    }

    /// Whether this goes to a file, and so cannot reach the terminal.
    pub fn is_file(&self) -> bool {
        matches!(self.sink, Sink::Replacement { .. })
    }

    /// Lets `fill` write, without buffering.
    pub fn write(
        &mut self,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let writer: &mut (dyn Write + Send) = match &mut self.sink {
            Sink::Stdout(stdout) => stdout,
            Sink::Stream(file) => file,
            Sink::Replacement { draft, .. } => draft.as_file_mut(),
        };
        fill(writer).and_then(|()| writer.flush()).map_err(|error| Failure::writing(&self.name, &error))
    }

    /// Puts what was written in the file's place.
    pub fn finish(self) -> Result<(), Failure> {
        let Sink::Replacement { draft, target } = self.sink else { return Ok(()) };
        draft.persist(target).map(drop).map_err(|failed| Failure::writing(&self.name, &failed.error))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // Opening it first refuses folders, read-only files and loops of links.
        let existing = match File::options().append(true).open(path) {
            Ok(file) => Some(file),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let metadata = existing.as_ref().map(File::metadata).transpose()?;
        let mut target = path.to_owned();
        let mut is_descriptor = false;
        loop {
            // `/dev/stdout` may lead to a plain file, but one that the shell has opened for us.
            is_descriptor |= target.starts_with("/proc") || target.starts_with("/dev/fd");
            let Ok(link) = fs::read_link(&target) else { break };
            target.pop();
            target.push(link);
        }
        if let Some(file) =
            existing.filter(|_| is_descriptor || metadata.as_ref().is_some_and(|m| !m.is_file()))
        {
            return Ok(Self::Stream(file));
        }
        let folder = target.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
        let draft =
            tempfile::Builder::new().prefix(".llume").make_in(folder, |path| File::create_new(path))?;
        if let Some(metadata) = metadata {
            draft.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self::Replacement { draft, target })
    }
}
