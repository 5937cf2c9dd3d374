//! `cargo xtask fuzz`: builds and starts the fuzzer. It is a package of its own, as it links every pass.

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::tools::{cargo, workspace_root};

pub(crate) fn command() -> Command {
    Command::new("fuzz")
        .about("Run random programs before and after the passes (--help lists the options)")
        .disable_help_flag(true)
        .arg(Arg::new("OPTION").action(ArgAction::Append).trailing_var_arg(true).allow_hyphen_values(true))
}

pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let options: Vec<&String> = matches.get_many("OPTION").into_iter().flatten().collect();
    let profile = if options.iter().any(|option| *option == "--release") { "fuzz" } else { "dev" };
    let mut fuzzer = cargo();
    fuzzer.args(["run", "--quiet", "--package", "llume-fuzz", "--profile", profile, "--manifest-path"]);
    fuzzer.arg(workspace_root().join("Cargo.toml")).arg("--").args(options);
    ensure!(fuzzer.status().context("cannot start cargo")?.success(), "the fuzzer did not pass");
    Ok(())
}
