//! `cargo llume why`: builds one program, and hands its linked module to `llume-why`.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use llume::cli::Failure;
use llume::cli::linking::{Children, MODULE_SUFFIX, exit_like, joined, module_path, sibling};
use serde_json::Value;

use crate::build::build;
use crate::flags::Flags;

pub(crate) fn run(flags: &Flags) -> Result<ExitCode, Failure> {
    let (children, mut why) = (Children::new()?, Command::new(sibling("llume-why")?));
    if flags.has("--help", 'h') {
        return Ok(exit_like(children.run(why.arg("--help"))?.status));
    }
    let as_json = |cargo: &mut Command| {
        _ = cargo.arg("--message-format=json-render-diagnostics").stdout(Stdio::piped())
    };
    let built = build(flags, &children, as_json)?;
    if !built.status.success() {
        return Ok(exit_like(built.status));
    }
    let messages: Vec<Value> =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter().flatten().collect();
    let programs = messages.iter().filter_map(linked_file);
    let programs: Vec<(PathBuf, PathBuf)> =
        programs.filter_map(|program| Some((module_of(&program)?, program))).collect();
    let [(module, _)] = &programs[..] else {
        let names: Vec<_> =
            programs.iter().filter_map(|(_, program)| program.file_name()?.to_str()).collect();
        let found = if names.is_empty() { "no program".into() } else { names.join(", ") };
        return Err(Failure::new(format_args!(
            "this builds {found}: choose one with --bin, --example, --test or --lib"
        )));
    };
    let own_code: BTreeSet<&Path> = messages.iter().filter_map(local_package).collect();
    why.args(own_code.into_iter().map(|folder| joined("--own-code=", folder)));
    Ok(exit_like(children.run(why.arg(module).args(flags.trailing.iter().skip(1)))?.status))
}

/// The folder of a package that is the user's own, and not from a registry or from git.
fn local_package(message: &Value) -> Option<&Path> {
    message["package_id"].as_str().filter(|id| id.starts_with("path+"))?;
    Path::new(message["manifest_path"].as_str()?).parent()
}

/// The executable or the shared library that a message of cargo announces.
fn linked_file(message: &Value) -> Option<PathBuf> {
    let files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
    message["executable"]
        .as_str()
        .into_iter()
        .chain(files.filter(|name| name.ends_with(".so")))
        .next()
        .map(Into::into)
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
