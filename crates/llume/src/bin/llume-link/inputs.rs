//! Which inputs of a link are bitcode, and what stands in for them when lld runs again.
//!
//! lld's `--trace` names each file and each member of an archive that it loads, however the command line or a
//! linker script led to it. Its `--remap-inputs` then swaps one file for another in the same way.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use llume::bitcode::{self, is_bitcode};
use llume::cli::Failure;
use llume::cli::linking::joined;

use crate::archive::{self, Member};
use crate::flags::Flags;
use crate::linker::{read, write};

/// A file from which lld has loaded bitcode.
enum Input {
    Object(Vec<u8>),
    /// All members, and the file names of those that were loaded.
    Archive(Vec<Member>, BTreeSet<OsString>),
}

/// The bitcode in a link.
pub(crate) struct Inputs {
    /// By their paths as lld spells them, in the order in which it loaded them.
    files: Vec<(PathBuf, Input)>,
    /// The lines of the trace that are members in bitcode.
    bitcode_members: BTreeSet<Vec<u8>>,
    /// Whether the command names the first file twice. The module could then not take its place.
    is_first_repeated: bool,
}

/// An object or a member in bitcode that lld has loaded.
pub(crate) struct LoadedBitcode<'a> {
    /// The object or the archive.
    pub(crate) path: &'a Path,
    pub(crate) contents: &'a [u8],
    /// Whether lld may have loaded only another member with the same name.
    pub(crate) may_be_namesake: bool,
}

/// A file of the link, and the one that lld reads in its place.
pub(crate) struct Remap {
    pub(crate) original: PathBuf,
    pub(crate) stand_in: PathBuf,
}

impl Inputs {
    pub(crate) fn from_trace(trace: &[u8]) -> Result<Self, Failure> {
        let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
        let mut loaded_members = BTreeMap::<&Path, Vec<(&[u8], OsString)>>::new();
        for line in trace.split(|&byte| byte == b'\n') {
            let Some((path, member)) = locate(line) else { continue };
            order.extend(seen.insert(path).then_some(path));
            if let Some(member) = member {
                loaded_members.entry(path).or_default().push((line, file_name(member)));
            }
        }
        let mut inputs =
            Self { files: Vec::new(), bitcode_members: BTreeSet::new(), is_first_repeated: false };
        for path in order {
            let input = match loaded_members.remove(path) {
                Some(loaded) => inputs.archive(path, loaded)?,
                None => starts_as_bitcode(path).then(|| read(path).map(Input::Object)).transpose()?,
            };
            inputs.files.extend(input.map(|input| (path.to_owned(), input)));
        }
        let mentions = |path: &Path| {
            trace.split(|&byte| byte == b'\n').filter(|line| *line == path.as_os_str().as_bytes()).count()
        };
        inputs.is_first_repeated = inputs.files.first().is_some_and(|(path, _)| mentions(path) > 1);
        Ok(inputs)
    }

    fn archive(&mut self, path: &Path, mut loaded: Vec<(&[u8], OsString)>) -> Result<Option<Input>, Failure> {
        let members = archive::members(path)?;
        let in_bitcode = members.iter().filter(|member| is_bitcode(&member.contents));
        let names: BTreeSet<OsString> = in_bitcode.map(|member| file_name(&member.name)).collect();
        loaded.retain(|(_, name)| names.contains(name));
        // A name that machine code shares may mean that member, which must then be extracted again.
        let in_machine_code = members.iter().filter(|member| !is_bitcode(&member.contents));
        let native: BTreeSet<OsString> = in_machine_code.map(|member| file_name(&member.name)).collect();
        let only_bitcode = loaded.iter().filter(|(_, name)| !native.contains(name));
        self.bitcode_members.extend(only_bitcode.map(|(line, _)| line.to_vec()));
        let loaded: BTreeSet<OsString> = loaded.into_iter().map(|(_, name)| name).collect();
        Ok((!loaded.is_empty()).then_some(Input::Archive(members, loaded)))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub(crate) fn loaded_bitcode(&self) -> Vec<LoadedBitcode<'_>> {
        let mut all = Vec::new();
        for (path, input) in &self.files {
            match input {
                Input::Object(contents) => all.push(LoadedBitcode { path, contents, may_be_namesake: false }),
                Input::Archive(members, loaded) => {
                    let mut counts = BTreeMap::<OsString, usize>::new();
                    members
                        .iter()
                        .for_each(|member| *counts.entry(file_name(&member.name)).or_default() += 1);
                    for Member { name, contents } in members {
                        let name = file_name(name);
                        if is_bitcode(contents) && loaded.contains(&name) {
                            all.push(LoadedBitcode { path, contents, may_be_namesake: counts[&name] > 1 });
                        }
                    }
                }
            }
        }
        all
    }

    /// Stand-ins for the files with bitcode for ThinLTO, which lld would not merge. Without its summary, such
    /// bitcode is the same as that of full LTO.
    pub(crate) fn without_summaries(&self, work: &Path) -> Result<Vec<Remap>, Failure> {
        let mut remaps = Vec::new();
        for (path, input) in &self.files {
            let contents = match input {
                Input::Object(bytes) if is_thin(bytes) => without_summary(path, bytes)?,
                Input::Archive(members, _) if members.iter().any(|member| is_thin(&member.contents)) => {
                    let convert = |Member { name, contents }: &Member| {
                        let contents = if is_thin(contents) {
                            without_summary(path, contents)?
                        } else {
                            contents.clone()
                        };
                        Ok(Member { name: name.clone(), contents })
                    };
                    archive::to_bytes(&members.iter().map(convert).collect::<Result<Vec<_>, Failure>>()?)
                }
                _ => continue,
            };
            remaps.push(Remap::to_new_file(path, work.join(format!("full-{}", remaps.len())), &contents)?);
        }
        Ok(remaps)
    }

    /// Stand-ins without the bitcode that has gone into `module`. If the first of the files is an object, the
    /// module takes its place, so that symbols resolve in the order in which they did.
    pub(crate) fn without_bitcode(self, module: &Path, work: &Path) -> Result<Vec<Remap>, Failure> {
        let remap = |(index, (path, input)): (usize, (PathBuf, Input))| {
            let members = match input {
                Input::Object(_) if index == 0 && !self.is_first_repeated => {
                    return Ok(Remap { original: path, stand_in: module.to_owned() });
                }
                // An empty archive adds nothing to a link.
                Input::Object(_) => Vec::new(),
                Input::Archive(mut members, loaded) => {
                    members.retain(|member| {
                        !is_bitcode(&member.contents) || !loaded.contains(&file_name(&member.name))
                    });
                    members
                }
            };
            Remap::to_new_file(&path, work.join(format!("rest-{index}.a")), &archive::to_bytes(&members))
        };
        self.files.into_iter().enumerate().map(remap).collect()
    }

    /// The symbols for which lld took machine code out of an archive, by the table of its `--why-extract`.
    pub(crate) fn native_extractions<'a>(&self, table: &'a [u8]) -> BTreeSet<&'a [u8]> {
        let symbol = |row: &'a [u8]| {
            let mut columns = row.rsplit(|&byte| byte == b'\t');
            let (symbol, member) = (columns.next()?, columns.next()?);
            let is_native = match locate(member)? {
                (_, Some(_)) => !self.bitcode_members.contains(member),
                // An object after `--start-lib` is extracted like a member.
                (object, None) => !starts_as_bitcode(object),
            };
            is_native.then_some(symbol)
        };
        table.split(|&byte| byte == b'\n').filter_map(symbol).collect()
    }
}

impl Remap {
    fn to_new_file(original: &Path, stand_in: PathBuf, contents: &[u8]) -> Result<Self, Failure> {
        write(&stand_in, contents)?;
        Ok(Self { original: original.to_owned(), stand_in })
    }

    /// The flags with which lld reads the stand-in, and treats it as it would the original.
    pub(crate) fn flags(&self, given: &Flags) -> impl Iterator<Item = OsString> {
        let exclusion = given
            .excludes_library(&self.original)
            .then(|| joined("--exclude-libs=", file_name(&self.stand_in)));
        [self.remapping()].into_iter().chain(exclusion)
    }

    /// lld takes the original for a glob if it has a wildcard, and lets neither path hold a `=`.
    fn remapping(&self) -> OsString {
        let original = self.original.as_os_str().as_bytes();
        let is_glob = original.iter().any(|byte| b"?*[=".contains(byte));
        let mut flag = b"--remap-inputs=".to_vec();
        for &byte in original {
            flag.extend((is_glob && b"?*[{\\".contains(&byte)).then_some(b'\\'));
            flag.push(if byte == b'=' { b'?' } else { byte });
        }
        flag.push(b'=');
        flag.extend(self.stand_in.as_os_str().as_bytes());
        OsString::from_vec(flag)
    }
}

/// The file that a line of the trace names, and the member if the line is `archive(member)`.
pub(crate) fn locate(line: &[u8]) -> Option<(&Path, Option<&Path>)> {
    let path = |bytes| Path::new(OsStr::from_bytes(bytes));
    if path(line).is_file() {
        return Some((path(line), None));
    }
    // Both paths may hold parentheses.
    let inner = line.strip_suffix(b")")?;
    let open = (0..inner.len()).find(|&at| inner[at] == b'(' && path(&inner[..at]).is_file())?;
    Some((path(&inner[..open]), Some(path(&inner[open + 1..]))))
}

/// lld names the member of a thin archive by a longer path than the archive does.
fn file_name(member: &Path) -> OsString {
    member.file_name().unwrap_or_default().to_owned()
}

pub(crate) fn starts_as_bitcode(path: &Path) -> bool {
    let mut magic = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok() && is_bitcode(&magic)
}

fn is_thin(bytes: &[u8]) -> bool {
    bitcode::identify(bytes).is_ok_and(|identity| identity.is_thin)
}

fn without_summary(path: &Path, bytes: &[u8]) -> Result<Vec<u8>, Failure> {
    let module = bitcode::read(bytes).map_err(|error| {
        let path = path.display();
        Failure::new(format_args!(
            "{path} is for ThinLTO, and cannot be merged: {error}.\nCompile it with -flto=full"
        ))
    })?;
    Ok(bitcode::to_vec(&module))
}
