//! `cargo xtask build-time`: a clean build with `cargo llume`, beside a plain one with fat LTO.

use std::path::PathBuf;
use std::process::Command as Process;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, value_parser};

use crate::corpus;
use crate::measure::{self, Cost, cost_of};
use crate::tools::{cargo, output};

pub(crate) fn command() -> Command {
    Command::new("build-time")
        .about(
            "Time a clean `cargo llume build --release` beside a plain build with fat LTO (needs GNU time)",
        )
        .arg(
            Arg::new("BIN")
                .num_args(0..)
                .help("Build each of these binaries on its own [default: all at once]"),
        )
        .arg(
            Arg::new("project")
                .long("project")
                .value_parser(value_parser!(PathBuf))
                .help("The folder of a cargo project [default: the corpus's Rust programs]"),
        )
        .arg(
            measure::opt_flag()
                .help("The llume-opt beside the cargo-llume to measure [default: a fresh release build]"),
        )
}

pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let cargo_llume = measure::opt(matches)?.with_file_name("cargo-llume");
    let project = matches.get_one::<PathBuf>("project").cloned();
    let manifest = project.unwrap_or_else(corpus::rust_programs).join("Cargo.toml");
    output(cargo().args(["fetch", "--quiet", "--manifest-path"]).arg(&manifest))?;
    let selections: Vec<String> = match matches.get_many::<String>("BIN") {
        Some(names) => names.map(|name| format!("--bin={name}")).collect(),
        None => vec!["--bins".into()],
    };
    println!("| Build | Plain, s | With llume, s | Wall | CPU |\n|---|--:|--:|--:|--:|");
    for selection in selections {
        let clean_build = |mut build: Process| {
            let target = tempfile::tempdir()?;
            build.args(["build", "--quiet", "--release", "--config=profile.release.lto='fat'", &selection]);
            build.arg("--manifest-path").arg(&manifest).arg("--target-dir").arg(target.path());
            cost_of(&build, &target.path().join("time"))
        };
        let (plain, ours) = (clean_build(cargo())?, clean_build(Process::new(&cargo_llume))?);
        let Cost { wall, cpu, .. } = ours.relative_to(plain);
        println!("| `{selection}` | {:.1} | {:.1} | {wall:.2} | {cpu:.2} |", plain.wall, ours.wall);
    }
    Ok(())
}
