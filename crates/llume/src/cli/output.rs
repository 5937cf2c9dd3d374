//! An output file that is replaced whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Failure;
use super::draft::Draft;

/// Linux gives up on a path after this many symbolic links.
const MAX_LINKS: usize = 40;

/// Where a command writes. Dropping it without [`Output::finish`] leaves an existing file as it was.
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    /// A standard stream, a device or a pipe, which cannot be replaced.
    Stream(Box<dyn Write + Send>),
    Replacement(Draft),
}

impl Output {
    /// Starts to write `path`, or standard output for `-`.
    pub fn create(path: &Path) -> Result<Self, Failure> {
        if path == "-" {
            return Ok(Self { name: "standard output".into(), sink: Sink::Stream(Box::new(io::stdout())) });
        }
        let name = path.display().to_string();
        let sink = Sink::open(path).map_err(|error| Failure::writing(&name, &error))?;
        Ok(Self { name, sink })
    }

    /// Standard error, for a report that the user asked for, and whose loss is therefore an error.
    pub fn standard_error() -> Self {
        Self { name: "standard error".into(), sink: Sink::Stream(Box::new(io::stderr())) }
    }

    /// Whether this goes to a file, and so cannot reach the terminal.
    pub fn is_file(&self) -> bool {
        matches!(self.sink, Sink::Replacement(_))
    }

    /// Lets `fill` write, without buffering. If the reader of a pipe stops, only this output ends: that is no
    /// failure, and the command goes on to write its other outputs.
    pub fn write(
        &mut self,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let is_stream = !self.is_file();
        let writer: &mut (dyn Write + Send) = match &mut self.sink {
            Sink::Stream(stream) => stream,
            Sink::Replacement(draft) => draft.file(),
        };
        match fill(writer).and_then(|()| writer.flush()) {
            Err(error) if is_stream && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.map_err(|error| Failure::writing(&self.name, &error)),
        }
    }

    /// Puts what was written in the file's place.
    pub fn finish(self) -> Result<(), Failure> {
        let Sink::Replacement(draft) = self.sink else { return Ok(()) };
        draft.persist().map_err(|error| Failure::writing(&self.name, &error))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        // Opening it first refuses folders, read-only files and loops of links.
        let existing = match File::options().append(true).open(path) {
            Ok(file) => Some((file.metadata()?, file)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let destination = Destination::of(path);
        let permissions = match existing {
            Some((metadata, file)) if destination.is_descriptor || !metadata.is_file() => {
                return Ok(Self::Stream(Box::new(file)));
            }
            existing => existing.map(|(metadata, _)| metadata.permissions()),
        };
        let mut draft = Draft::create(folder_of(&destination.path), destination.path.clone())?;
        if let Some(permissions) = permissions {
            draft.file().set_permissions(permissions)?;
        }
        Ok(Self::Replacement(draft))
    }
}

/// Where the symbolic links at the end of a path lead. The file need not exist.
pub(super) struct Destination {
    pub(super) path: PathBuf,
    /// `/dev/stdout` may lead to a plain file, but one that the shell has opened for us.
    pub(super) is_descriptor: bool,
}

impl Destination {
    pub(super) fn of(path: &Path) -> Self {
        let (mut path, mut is_descriptor) = (path.to_owned(), false);
        for _ in 0..=MAX_LINKS {
            is_descriptor |= path.starts_with("/proc") || path.starts_with("/dev/fd");
            let Ok(link) = fs::read_link(&path) else { break };
            path.pop();
            path.push(link);
        }
        Self { path, is_descriptor }
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref())
}
