//! Refuses a run that would write over one of its inputs, or write two outputs to one file.

use std::fs;
use std::path::{Path, PathBuf};

use super::Failure;
use super::output::{Destination, folder_of};

/// How a command uses a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It is read. `-` is standard input.
    Read,
    /// It is written. `-` is standard output.
    Write,
    /// It gets a new version of what was read, and so may replace an input.
    Rewrite,
}

/// A path on the command line.
#[derive(Clone, Copy, Debug)]
struct FileUse<'a> {
    /// What the file is for, such as "the remarks".
    role: &'static str,
    /// The path as it was typed.
    path: &'a Path,
    /// What happens to it.
    access: Access,
}

/// Fails if two paths lead to one plain file and data would be lost. Devices and pipes may be shared.
///
/// Each file is given as the role that messages call it by, its path if one was given, and what happens to it.
pub fn refuse_overlap<'a>(
    files: impl IntoIterator<Item = (&'static str, Option<&'a PathBuf>, Access)>,
) -> Result<(), Failure> {
    let files =
        files.into_iter().filter_map(|(role, path, access)| Some(FileUse { role, path: path?, access }));
    let known: Vec<_> = files.filter_map(|file| file.identity().map(|identity| (file, identity))).collect();
    for (index, (later, identity)) in known.iter().enumerate() {
        for (earlier, _) in known[..index].iter().filter(|(_, other)| other == identity) {
            if !earlier.may_share(later) && !later.may_share(earlier) {
                return Err(Failure::new(format_args!(
                    "{} and {} are the same file; give each a file of its own",
                    earlier.describe(),
                    later.describe()
                )));
            }
        }
    }
    Ok(())
}

/// What all names of one file have in common.
#[derive(PartialEq)]
enum Identity {
    #[cfg(unix)]
    Inode { device: u64, number: u64 },
    /// The canonical path, for a file that has no inode yet.
    Path(PathBuf),
}

impl FileUse<'_> {
    fn may_share(&self, other: &Self) -> bool {
        match (self.access, other.access) {
            (Access::Read, Access::Read) => true,
            // A replacement is whole, but a descriptor would add the new text to the old.
            (Access::Rewrite, Access::Read) => self.path != "-" && !Destination::of(self.path).is_descriptor,
            (Access::Read, _) | (_, Access::Read) => false,
            // One follows the other on standard output.
            _ => self.path == "-" && other.path == "-",
        }
    }

    fn describe(&self) -> String {
        match (self.path == "-", self.access) {
            (true, Access::Read) => format!("{} (standard input)", self.role),
            (true, _) => format!("{} (standard output)", self.role),
            (false, _) => format!("{} ({})", self.role, self.path.display()),
        }
    }

    /// `None` for a device or a pipe, and for a path that will fail with an error of its own.
    fn identity(&self) -> Option<Identity> {
        if self.path == "-" || self.path.exists() {
            return self.existing_identity();
        }
        let target = Destination::of(self.path).path;
        let folder = fs::canonicalize(folder_of(&target)).ok().filter(|_| self.access != Access::Read)?;
        Some(Identity::Path(folder.join(target.file_name()?)))
    }

    #[cfg(unix)]
    fn existing_identity(&self) -> Option<Identity> {
        use std::os::fd::{AsFd, BorrowedFd};
        use std::os::unix::fs::MetadataExt;
        let of_stream = |stream: BorrowedFd<'_>| fs::File::from(stream.try_clone_to_owned()?).metadata();
        let metadata = match (self.path == "-", self.access) {
            (true, Access::Read) => of_stream(std::io::stdin().as_fd()),
            (true, _) => of_stream(std::io::stdout().as_fd()),
            (false, _) => fs::metadata(self.path),
        };
        let metadata = metadata.ok().filter(fs::Metadata::is_file)?;
        Some(Identity::Inode { device: metadata.dev(), number: metadata.ino() })
    }

    #[cfg(not(unix))]
    fn existing_identity(&self) -> Option<Identity> {
        fs::canonicalize(self.path).ok().filter(|path| path.is_file()).map(Identity::Path)
    }
}
