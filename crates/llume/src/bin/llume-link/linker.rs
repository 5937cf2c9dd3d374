//! Running lld, directly or through a C compiler.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use llume::cli::Failure;
use llume::cli::linking::{Children, join_words, joined, value_after};

use crate::flags::Flags;

pub(crate) struct Linker<'a> {
    pub(crate) flags: &'a Flags,
    pub(crate) lld: PathBuf,
    pub(crate) children: &'a Children,
    /// A folder for files that last as long as the link.
    pub(crate) work: &'a Path,
}

impl Linker<'_> {
    /// Links with the given arguments, and with more for lld before and after them. Both streams are collected.
    pub(crate) fn run(&self, before: &[OsString], after: &[OsString]) -> Result<Output, Failure> {
        let given = self.flags.arguments.iter().cloned();
        let (program, arguments): (_, Vec<OsString>) = match &self.flags.cargo.driver {
            None => (self.lld.as_os_str(), [before, &self.flags.arguments, after].concat()),
            Some(driver) => {
                let for_lld = |arguments: &[OsString]| {
                    arguments
                        .iter()
                        .flat_map(|argument| ["-Xlinker".into(), argument.clone()])
                        .collect::<Vec<_>>()
                };
                // The first folder that has an `ld.lld` and the last `-fuse-ld` win over the user's own choice.
                let first = [joined("-B", self.folder_with_lld()?)].into_iter().chain(for_lld(before));
                let given = given.filter(|argument| value_after(argument, "--ld-path=").is_none());
                (&**driver, first.chain(given).chain(for_lld(after)).chain(["-fuse-ld=lld".into()]).collect())
            }
        };
        // The arguments may have come in a response file, because they are too many for a command line.
        let response_file = self.work.join("arguments");
        write(&response_file, &join_words(&arguments))?;
        let mut command = Command::new(program);
        command.arg(joined("@", response_file)).stdout(Stdio::piped()).stderr(Stdio::piped());
        self.children.run(&mut command)
    }

    fn folder_with_lld(&self) -> Result<&Path, Failure> {
        let link = self.work.join("ld.lld");
        if !link.exists() {
            std::os::unix::fs::symlink(&self.lld, &link)
                .map_err(|error| Failure::writing(link.display(), &error))?;
        }
        Ok(self.work)
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    std::fs::read(path).map_err(|error| Failure::reading(path.display(), error))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    std::fs::write(path, bytes).map_err(|error| Failure::writing(path.display(), &error))
}
