//! The members of a static library, and a library made of some of them.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use llume::cli::Failure;
use object::read::archive::ArchiveFile;

use crate::linker::read;

pub(crate) struct Member {
    pub(crate) name: PathBuf,
    pub(crate) contents: Vec<u8>,
}

/// The members, in order. Those of a thin archive are read from their own files.
pub(crate) fn members(path: &Path) -> Result<Vec<Member>, Failure> {
    let bytes = read(path)?;
    let damaged = |error| Failure::reading(path.display(), error);
    let member = |member: object::Result<object::read::archive::ArchiveMember<'_>>| {
        let member = member.map_err(damaged)?;
        let name = PathBuf::from(OsStr::from_bytes(member.name()));
        let contents = match member.is_thin() {
            true => read(&path.with_file_name(&name))?,
            false => member.data(&*bytes).map_err(damaged)?.to_vec(),
        };
        Ok(Member { name, contents })
    };
    ArchiveFile::parse(&*bytes).map_err(damaged)?.members().map(member).collect()
}

/// An archive in BSD's format, in which a name of any length comes before the contents. lld needs no index.
pub(crate) fn to_bytes(members: &[Member]) -> Vec<u8> {
    const HEADER_BYTES: usize = 60;
    let mut archive = b"!<arch>\n".to_vec();
    for Member { name, contents } in members {
        // Zeros after the name align the contents, as an ELF file must be.
        let (mut name, name_start) = (name.as_os_str().as_bytes().to_vec(), archive.len() + HEADER_BYTES);
        name.resize((name_start + name.len()).next_multiple_of(8) - name_start, 0);
        let (length, size) = (name.len(), name.len() + contents.len());
        archive.extend(format!("#1/{length:<13}{0:<12}{0:<6}{0:<6}{1:<8}{size:<10}`\n", 0, 644).bytes());
        archive.extend(name);
        archive.extend_from_slice(contents);
        archive.resize(archive.len().next_multiple_of(2), b'\n');
    }
    archive
}
