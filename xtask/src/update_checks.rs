//! `cargo xtask update-checks`: builds the commands, and starts the program of that name in `xtask/lit`.
//!
//! `cargo package --workspace` would fail if this package depended on that one, which is not published.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::tools::{build, cargo, workspace_root};

pub(crate) fn command() -> Command {
    Command::new("update-checks")
        .about("Regenerate the check lines of .ll tests; files with written-out checks are left alone")
        .arg(
            Arg::new("FILES")
                .num_args(0..)
                .value_parser(value_parser!(PathBuf))
                .help("Tests, or folders of them [default: tests/]"),
        )
        .arg(Arg::new("check").long("check").action(ArgAction::SetTrue).help("Change nothing; fail if stale"))
}

pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let mut updater = cargo();
    updater.args(["run", "--quiet", "--package", "llume-lit", "--manifest-path"]);
    updater.arg(workspace_root().join("Cargo.toml")).arg("--").arg(build("dev")?);
    updater.args(matches.get_flag("check").then_some("--check"));
    updater.args(matches.get_many::<PathBuf>("FILES").into_iter().flatten());
    ensure!(updater.status().context("cannot start cargo")?.success(), "the tests were not updated");
    Ok(())
}
