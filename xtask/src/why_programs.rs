//! `cargo xtask why-programs`: compiles the test programs of `llume-why`, and writes their snapshots.
//!
//! A program's first lines say how to `compile:` it, what to `ask:`, and what `fix:` removes its root cause.
//! The programs in `cases` have only the `compile:` line, and tests of their own in place of a snapshot.

use std::fs;
use std::path::Path;
use std::process::Command as Process;

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, Command};

use crate::tools::{build, output, workspace_root};

pub(crate) fn command() -> Command {
    Command::new("why-programs")
        .about("Regenerate the IR and the snapshots of llume-why's test programs; needs clang-22")
}

pub(crate) fn run(_: &ArgMatches) -> Result<()> {
    let (why, folder) =
        (build("dev")?.join("llume-why"), workspace_root().join("crates/llume/tests/why/programs"));
    for entry in folder.read_dir()?.chain(folder.with_file_name("cases").read_dir()?) {
        let path = entry?.path();
        if path
            .extension()
            .is_some_and(|extension| ["c", "cpp", "rs"].iter().any(|source| extension == *source))
        {
            regenerate(&why, &folder, &path).with_context(|| path.display().to_string())?;
        }
    }
    Ok(())
}

fn regenerate(why: &Path, folder: &Path, path: &Path) -> Result<()> {
    let (source, name) = (fs::read_to_string(path)?, Path::new(path.file_name().context("no name")?));
    let header = |key: &str| {
        source.lines().find_map(|line| line.strip_prefix("// ")?.strip_prefix(key)?.strip_prefix(": "))
    };
    let compiler = header("compile").context("no `compile:` line")?;
    if !path.starts_with(folder) {
        return Ok(fs::write(path.with_extension("ll"), compile(compiler, name, &source, &[])?)?);
    }
    fs::write(path.with_extension("ll"), compile(compiler, name, &source, &["-g"])?)?;

    let (old, new) =
        header("fix").and_then(|fix| fix.split_once(" => ")).context("no `fix: OLD => NEW` line")?;
    let fixed = source.replace(old, new);
    ensure!(source.matches(old).count() > 1, "the fix changes nothing");
    fs::write(path.with_extension("fixed.ll"), compile(compiler, name, &fixed, &[])?)?;

    let question = header("ask").unwrap_or_default().split_whitespace();
    let said = output(Process::new(why).current_dir(folder).arg(name.with_extension("ll")).args(question))?;
    Ok(fs::write(path.with_extension("out"), said)?)
}

/// The IR has no path of the checkout in it.
fn compile(compiler: &str, name: &Path, source: &str, flags: &[&str]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join(name), source)?;
    let mut words = compiler.split_whitespace();
    let program = words.next().context("no compiler")?;
    let mut process = Process::new(program);
    if program == "rustc" {
        process.args(["--edition=2024", "--crate-type=lib", "--emit=llvm-ir", "--remap-path-prefix"]);
        process.arg(format!("{}=.", folder.path().display()));
    } else {
        process.args(["-S", "-emit-llvm", "-fdebug-compilation-dir=."]);
    }
    output(process.current_dir(&folder).args(words).args(flags).arg(name).args(["-o", "-"]))
}
