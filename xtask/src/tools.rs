//! Building llume's commands, and running other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The top of the checkout.
pub(crate) fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this package is one folder deep")
}

/// Builds `llume-opt` and its siblings with the cargo profile `dev` or `release`, and returns their folder.
pub(crate) fn build(profile: &str) -> Result<PathBuf> {
    let arguments = ["build", "--quiet", "--package", "llume", "--bins", "--profile", profile];
    output(cargo().current_dir(workspace_root()).args(arguments))?;
    Ok(target_folder()?.join(if profile == "dev" { "debug" } else { profile }))
}

/// Where cargo puts what it builds.
pub(crate) fn target_folder() -> Result<PathBuf> {
    let this_program = std::env::current_exe()?;
    Ok(this_program.ancestors().nth(2).context("xtask is not in a target folder")?.to_owned())
}

/// The cargo that started this task.
pub(crate) fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Runs a command that must succeed, and returns what it printed. Its errors go to the terminal.
pub(crate) fn output(command: &mut Command) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let done =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {program}"))?;
    ensure!(done.status.success(), "{command:?} failed ({})", done.status);
    Ok(done.stdout)
}
