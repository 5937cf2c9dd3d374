//! The source files that debug info names: which of them may be shown, and whether they are still the same.
//!
//! A module is not trusted with the file system. A file is read only if its real path, with links followed, is
//! inside a source root, and it is shown only if it has the checksum that the debug info states.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};

use llume_ir::debug_schema::DiField;
use llume_ir::{Context, MdId};
use md5::{Digest, Md5};
use sha1::Sha1;
use sha2::Sha256;

use super::lines::Lines;
use crate::library;
use crate::options::Options;
use crate::printable::printable;

/// clang and rustc refuse much larger sources themselves.
const LARGEST_SOURCE: u64 = 1 << 30;

/// The folders whose files may be shown.
pub(super) struct Roots {
    /// Their real paths.
    folders: Vec<PathBuf>,
    own_code: Vec<PathBuf>,
}

/// Why the text of a file is not shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unavailable {
    NotInRoots,
    Changed,
}

pub(crate) struct File {
    /// As the debug info has it, safe to show.
    pub(crate) name: String,
    /// Where it was when it was compiled.
    pub(crate) path: PathBuf,
    pub(crate) is_library: bool,
    /// The kind of checksum, as DWARF numbers them, and its hexadecimal digits.
    checksum: Option<(u64, String)>,
    text: OnceCell<Result<Lines<Vec<u8>>, Unavailable>>,
}

impl Roots {
    pub(super) fn new(options: &Options) -> Self {
        let real = |folder: &PathBuf| fs::canonicalize(Path::new(".").join(folder)).ok();
        Self {
            folders: options
                .source_roots
                .iter()
                .filter_map(real)
                .collect::<indexmap::IndexSet<_>>()
                .into_iter()
                .collect(),
            own_code: options.own_code.clone(),
        }
    }

    fn is_library(&self, path: &Path) -> bool {
        if !self.own_code.is_empty() {
            // The path may have `..` in it, or have been made relative.
            let real = fs::canonicalize(path).unwrap_or_default();
            let holds_it = |folder: &PathBuf| {
                path.starts_with(folder)
                    || real.starts_with(folder)
                    || path.is_relative() && folder.join(path).is_file()
            };
            return !self.own_code.iter().any(holds_it) || library::is_system_file(path);
        }
        // Whoever works inside a fetched crate takes it for their own.
        let holds_it = |root: &PathBuf| library::is_dependency_file(root) && path.starts_with(root);
        library::is_system_file(path)
            || library::is_dependency_file(path) && !self.folders.iter().any(holds_it)
    }

    pub(super) fn has_own_file(&self, path: &Path) -> bool {
        self.folders.iter().any(|root| path.starts_with(root)) && !self.is_library(path)
    }

    /// Where a file may be by now: each ending of its path under each root, the longest ending first.
    fn candidates(&self, file: &File) -> impl Iterator<Item = PathBuf> {
        const MOST_COMPONENTS: usize = 64;
        let components = file.path.iter().count();
        // A library's `mod.rs` is not the user's.
        let lengths = (1..=components.min(MOST_COMPONENTS)).rev().filter(|_| !file.is_library);
        let endings =
            lengths.map(move |length| file.path.iter().skip(components - length).collect::<PathBuf>());
        let moved = endings.flat_map(|ending| self.folders.iter().map(move |root| root.join(&ending)));
        let real = moved.chain([file.path.clone()]).filter_map(|path| fs::canonicalize(path).ok());
        real.filter(|path| self.folders.iter().any(|root| path.starts_with(root)))
    }
}

impl File {
    /// `node` is a `DIFile` with this name and directory.
    pub(super) fn new(cx: &Context, node: MdId, name: &[u8], directory: &[u8], roots: &Roots) -> Self {
        let path = path(directory).join(path(name));
        let field = |field| cx.node(node).field(field);
        let digits = field(DiField::Checksum).as_string().map(|digits| printable(cx.name(digits)));
        Self {
            name: printable(name),
            is_library: roots.is_library(&path),
            path,
            checksum: field(DiField::Checksumkind).as_int().zip(digits),
            text: OnceCell::new(),
        }
    }

    pub(super) fn text(&self, roots: &Roots) -> Option<&Lines<Vec<u8>>> {
        let read = || {
            // Reading a device or a pipe might never end.
            let is_plain =
                |path: &PathBuf| path.metadata().is_ok_and(|it| it.is_file() && it.len() <= LARGEST_SOURCE);
            let mut found =
                roots.candidates(self).filter(is_plain).filter_map(|path| fs::read(path).ok()).peekable();
            found.peek().ok_or(Unavailable::NotInRoots)?;
            found.find(|bytes| self.has_contents(bytes)).map(Lines::new).ok_or(Unavailable::Changed)
        };
        self.text.get_or_init(read).as_ref().ok()
    }

    /// Why the text was wanted in vain, if it was.
    pub(super) fn unavailable(&self) -> Option<Unavailable> {
        self.text.get()?.as_ref().err().copied()
    }

    fn has_contents(&self, bytes: &[u8]) -> bool {
        let Some((kind, stated)) = &self.checksum else { return true };
        let digits = match kind {
            1 => format!("{:x}", Md5::digest(bytes)),
            2 => format!("{:x}", Sha1::digest(bytes)),
            _ => format!("{:x}", Sha256::digest(bytes)),
        };
        digits.eq_ignore_ascii_case(stated)
    }
}

#[cfg(unix)]
fn path(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(not(unix))]
fn path(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}
