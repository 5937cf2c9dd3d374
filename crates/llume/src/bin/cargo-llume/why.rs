//! `cargo llume why`: builds the project, perhaps profiles it, and hands its modules to `llume-why`.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{fs, io};

use llume::cli::linking::{Children, MODULE_SUFFIX, exit_like, joined, module_path, sibling};
use llume::cli::{Failure, tell};
use object::read::archive::ArchiveFile;
use serde_json::Value;

use crate::PROGRAM;
use crate::build::build;
use crate::flags::Flags;

/// What cargo has built of the packages on this machine, as opposed to those that it has fetched.
#[derive(Default)]
struct Artifacts {
    folders: Vec<PathBuf>,
    /// Each executable or shared library, and its linked module.
    programs: Vec<(PathBuf, PathBuf)>,
    libraries: Vec<PathBuf>,
}

pub(crate) fn run(flags: &Flags) -> Result<ExitCode, Failure> {
    let (children, mut why) = (Children::new()?, Command::new(sibling("llume-why")?));
    if flags.has("--help", 'h') || flags.trailing.iter().any(|it| it == "--help" || it == "-h") {
        return Ok(exit_like(children.run(why.arg("--help"))?.status));
    }
    if flags.callgrind.is_some() {
        let found = children.run(Command::new("valgrind").arg("--version").stdout(Stdio::null()));
        found.map_err(|_| Failure::new("--callgrind needs valgrind: install it"))?;
    }
    let as_json = |cargo: &mut Command| {
        _ = cargo.arg("--message-format=json-render-diagnostics").stdout(Stdio::piped())
    };
    let built = build(flags, &children, as_json)?;
    if !built.status.success() {
        return Ok(exit_like(built.status));
    }
    let Artifacts { folders, programs, libraries } = Artifacts::of(&built.stdout);
    if let Some(arguments) = &flags.callgrind {
        why.arg(joined("--profile=", profile(&children, the_only(&programs)?, arguments)?));
    }
    // A program holds all that it uses of the libraries.
    let scratch = tempfile::tempdir().map_err(|error| Failure::writing("a temporary folder", &error))?;
    let modules = match programs.is_empty() {
        true => unpack(&libraries, scratch.path())?,
        false => programs.into_iter().map(|(_, module)| module).collect(),
    };
    if modules.is_empty() {
        return Err(Failure::new(
            "this builds no program and no library: choose one with -p, --bin, --example or --test",
        ));
    }
    why.args(modules).args(folders.iter().map(|folder| joined("--own-code=", folder)));
    let done = children.run(why.args(flags.trailing.iter().skip(1)));
    // A signal that has ended the child ends this process too, and then nothing is dropped.
    drop(scratch);
    Ok(exit_like(done?.status))
}

impl Artifacts {
    /// From cargo's messages.
    fn of(json: &[u8]) -> Self {
        let mut found = Self::default();
        let is_local =
            |message: &Value| message["package_id"].as_str().is_some_and(|id| id.contains("path+file://"));
        for message in
            serde_json::Deserializer::from_slice(json).into_iter::<Value>().flatten().filter(is_local)
        {
            let folder = message["manifest_path"].as_str().and_then(|manifest| Path::new(manifest).parent());
            found.folders.extend(folder.map(PathBuf::from));
            let files = message["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let program = message["executable"].as_str().or(files.clone().find(|name| name.ends_with(".so")));
            found
                .programs
                .extend(program.and_then(|program| Some((program.into(), module_of(program.as_ref())?))));
            found.libraries.extend(files.filter(|name| name.ends_with(".rlib")).map(PathBuf::from));
        }
        // Cargo announces them as they are finished.
        found.programs.sort();
        found.libraries.sort();
        found
    }
}

fn the_only(programs: &[(PathBuf, PathBuf)]) -> Result<&Path, Failure> {
    let executables: Vec<&Path> = programs
        .iter()
        .map(|(program, _)| &**program)
        .filter(|it| it.extension() != Some("so".as_ref()))
        .collect();
    let [only] = executables[..] else {
        let names: Vec<_> = executables.iter().filter_map(|program| program.file_name()?.to_str()).collect();
        let found = if names.is_empty() { "no program".into() } else { names.join(", ") };
        return Err(Failure::new(format_args!(
            "--callgrind runs one program, but this builds {found}: choose with --bin, --example, --test or --bench"
        )));
    };
    Ok(only)
}

/// Runs a program under callgrind, and returns the path of its profile.
fn profile(
    children: &Children,
    program: &Path,
    arguments: &[std::ffi::OsString],
) -> Result<PathBuf, Failure> {
    let path = program.with_added_extension("callgrind");
    _ = fs::remove_file(&path);
    // Valgrind expands `%p` and its kin in this path.
    let pieces: Vec<&[u8]> = path.as_os_str().as_bytes().split(|&byte| byte == b'%').collect();
    let output = joined("--callgrind-out-file=", OsStr::from_bytes(&pieces.join(&b"%%"[..])));
    let mut valgrind = Command::new("valgrind");
    // Standard output is for the findings, which may be JSON.
    valgrind
        .args(["--quiet", "--tool=callgrind"])
        .arg(output)
        .arg(program)
        .args(arguments)
        .stdout(io::stderr());
    let status = children.run(&mut valgrind)?.status;
    children.end_if_interrupted();
    if !path.exists() {
        return Err(Failure::new(format_args!("valgrind wrote no profile ({status})")));
    } else if !status.success() {
        tell(format!("{PROGRAM}: warning: the profile is of a run that failed ({status})\n").as_bytes());
    }
    Ok(path)
}

/// With LTO, an `rlib` holds a module of bitcode for each codegen unit. This writes them to `folder`.
fn unpack(libraries: &[PathBuf], folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut modules = Vec::new();
    for library in libraries {
        let cannot_read = |error: &dyn std::fmt::Display| Failure::reading(library.display(), error);
        let bytes = fs::read(library).map_err(|error| cannot_read(&error))?;
        for member in ArchiveFile::parse(&*bytes).map_err(|error| cannot_read(&error))?.members() {
            let contents =
                member.and_then(|member| member.data(&*bytes)).map_err(|error| cannot_read(&error))?;
            if llume::bitcode::is_bitcode(contents) {
                let path = folder.join(format!("{}.bc", modules.len()));
                fs::write(&path, contents).map_err(|error| Failure::writing(path.display(), &error))?;
                modules.push(path);
            }
        }
    }
    Ok(modules)
}

/// The module is beside the file that the linker wrote, which has a hash in its name. `program` may be cargo's copy.
fn module_of(program: &Path) -> Option<PathBuf> {
    let (folder, contents) = (program.parent()?, fs::read(program).ok()?);
    let entries =
        [folder.to_owned(), folder.join("deps")].into_iter().filter_map(|it| it.read_dir().ok()).flatten();
    let mut originals = entries.flatten().filter_map(|entry| {
        let path = entry.path();
        Some(PathBuf::from(OsStr::from_bytes(
            path.as_os_str().as_bytes().strip_suffix(MODULE_SUFFIX.as_bytes())?,
        )))
    });
    let is_same = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.len() == contents.len() as u64)
            && fs::read(path).is_ok_and(|it| it == contents)
    };
    originals.find(is_same).map(|original| module_path(&original))
}
