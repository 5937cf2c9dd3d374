//! Running cargo with fat LTO, in a target folder of its own, and with this command around rustc.

use std::env;
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output, Stdio};

use llume::cli::Failure;
use llume::cli::linking::{Children, OPT_FLAG, exit_like, joined, optimizer_flags, sibling};

use crate::flags::{Action, Flags};
use crate::settings::Settings;
use crate::status::{Status, Style};
use crate::toolchain::{Toolchain, check_target};

const WRAPPER_VARIABLE: &str = "RUSTC_WORKSPACE_WRAPPER";

pub(crate) fn run(flags: &Flags) -> Result<ExitCode, Failure> {
    let children = Children::new()?;
    let done = if flags.has("--help", 'h') {
        children.run(cargo().args([flags.action.cargo_command(), "--help"]))?
    } else {
        build(flags, &children, |cargo| _ = cargo.args(&flags.trailing))?
    };
    Ok(exit_like(done.status))
}

/// Runs cargo, after `adjust` has added its last arguments.
pub(crate) fn build(
    flags: &Flags,
    children: &Children,
    adjust: impl FnOnce(&mut Command),
) -> Result<Output, Failure> {
    check_before_building(flags)?;
    let mut target_dir = plain_target_dir(flags)?.join("llume");
    let profile = flags.profile();
    let mut config = vec![format!("profile.{profile}.lto='fat'")];
    if flags.action == Action::Why {
        target_dir.push("why");
        config.extend([format!("profile.{profile}.debug=true"), format!("profile.{profile}.strip=false")]);
    }
    // Cargo's intermediate files stay with the results, whatever `build.build-dir` says of the plain build.
    config.push(format!("build.build-dir={}", serde_json::Value::from(target_dir.to_string_lossy())));

    let status = Status::listen(style(flags))?;
    let (own_path, mut cargo) = (sibling("cargo-llume")?, cargo());
    settings(flags, &own_path, &status.socket())?.pass_to(&mut cargo);
    cargo
        .env(WRAPPER_VARIABLE, own_path)
        .arg(flags.action.cargo_command())
        .arg("--target-dir")
        .arg(&target_dir);
    cargo.args(config.iter().flat_map(|setting| ["--config", setting])).args(&flags.cargo);
    adjust(&mut cargo);
    let done = children.run(&mut cargo)?;
    status.finish(done.status.success(), &target_dir);
    Ok(done)
}

/// The cargo that has run this command, which is that of the toolchain which the user chose.
fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Finds in a moment what would otherwise stop the build at its first link.
fn check_before_building(flags: &Flags) -> Result<(), Failure> {
    let toolchain = Toolchain::of(&env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))?;
    let mut targets: Vec<OsString> = flags.values("--target").map(Into::into).collect();
    if targets.is_empty() {
        targets.push(env::var_os("CARGO_BUILD_TARGET").unwrap_or_else(|| toolchain.host.into()));
    }
    targets.iter().try_for_each(|target| check_target(&target.to_string_lossy()))?;
    let mut optimizer = Command::new(sibling("llume-opt")?);
    output_of(optimizer.args(optimizer_flags(&flags.optimizer_flags)).arg("-print-passes")).map(drop)
}

/// What a command prints. If it fails, its own message is the error.
fn output_of(command: &mut Command) -> Result<Vec<u8>, Failure> {
    let done = Children::default()
        .run(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    if !done.status.success() {
        let message = String::from_utf8_lossy(&done.stderr);
        return Err(Failure::new(message.split_once("error: ").map_or(&*message, |(_, rest)| rest)));
    }
    Ok(done.stdout)
}

/// Where a plain build with these arguments would go.
fn plain_target_dir(flags: &Flags) -> Result<PathBuf, Failure> {
    if let Some(given) = &flags.target_dir {
        return std::path::absolute(given)
            .map_err(|error| Failure::new(format_args!("--target-dir: {error}")));
    }
    let mut metadata = cargo();
    metadata.args(["metadata", "--no-deps", "--format-version=1", "--color=never"]);
    for name in ["--manifest-path", "--config"] {
        metadata.args(flags.values(name).flat_map(|value| [name.as_ref(), value]));
    }
    let described: serde_json::Value =
        serde_json::from_slice(&output_of(&mut metadata)?).map_err(Failure::new)?;
    let folder = described["target_directory"].as_str().map(PathBuf::from);
    folder.ok_or_else(|| Failure::new("`cargo metadata` names no target folder"))
}

fn settings(flags: &Flags, own_path: &Path, socket: &Path) -> Result<Settings, Failure> {
    let mut hasher = DefaultHasher::new();
    optimizer_flags(&flags.optimizer_flags).hash(&mut hasher);
    for command in [own_path, &sibling("llume-link")?, &sibling("llume-opt")?] {
        command.metadata().map(|file| (file.len(), file.modified().ok())).ok().hash(&mut hasher);
    }
    let here =
        env::current_dir().map_err(|error| Failure::new(format_args!("no current folder: {error}")))?;
    let own_flags =
        ["--llume-keep".into(), joined("--llume-socket=", socket), joined("--llume-folder=", here)];
    Ok(Settings {
        fingerprint: format!("{:016x}", hasher.finish()),
        link_flags: flags
            .optimizer_flags
            .iter()
            .map(|flag| joined(OPT_FLAG, flag))
            .chain(own_flags)
            .collect(),
        inner_wrapper: env::var_os(WRAPPER_VARIABLE).filter(|wrapper| wrapper != own_path),
    })
}

fn style(flags: &Flags) -> Style {
    let choice = flags.values("--color").last().map(Into::into).or_else(|| env::var_os("CARGO_TERM_COLOR"));
    let has_color = match choice.as_ref().and_then(|choice| choice.to_str()) {
        Some("always") => true,
        Some("never") => false,
        _ => io::stderr().is_terminal() && llume::cli::allows_color(),
    };
    Style { is_quiet: flags.has("--quiet", 'q'), has_color }
}
