//! Whether a toolchain and a target can work, and which lld goes with them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use llume::cli::Failure;
use llume::cli::linking::{WRITTEN_LLVM, find_lld};

/// The systems whose programs are ELF files that a C compiler links.
const SYSTEMS: [&str; 5] = ["linux", "freebsd", "netbsd", "openbsd", "dragonfly"];

pub(crate) struct Toolchain {
    pub(crate) host: String,
    pub(crate) lld: PathBuf,
}

impl Toolchain {
    pub(crate) fn of(rustc: &OsStr) -> Result<Self, Failure> {
        let version = ask(rustc, "-vV")?;
        let field = |name| version.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
        let (release, llvm, host) = (field("release: "), field("LLVM version: "), field("host: "));
        let major = llvm.split('.').next().and_then(|major| major.parse::<u32>().ok());
        if major.is_none_or(|major| major < WRITTEN_LLVM) {
            let has = if llvm.is_empty() { "no LLVM".into() } else { format!("LLVM {llvm}") };
            return Err(Failure::new(format_args!(
                "rustc {release} has {has}, and llume needs LLVM {WRITTEN_LLVM}, as in Rust 1.95.\n\
                 Run `rustup update`, and check that no rust-toolchain file pins an older version"
            )));
        }
        let sysroot = ask(rustc, "--print=sysroot")?;
        let own_lld = Path::new(sysroot.trim_end()).join("lib/rustlib").join(host).join("bin/gcc-ld/ld.lld");
        Ok(Self { host: host.to_owned(), lld: find_lld(Some(own_lld))? })
    }
}

fn ask(rustc: &OsStr, question: &str) -> Result<String, Failure> {
    let cannot_run =
        |why: &dyn std::fmt::Display| Failure::new(format_args!("cannot run {}: {why}", rustc.display()));
    let output = Command::new(rustc)
        .arg(question)
        .stdin(Stdio::null())
        .output()
        .map_err(|error| cannot_run(&error))?;
    if !output.status.success() {
        return Err(cannot_run(&String::from_utf8_lossy(&output.stderr)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub(crate) fn check_target(target: &str) -> Result<(), Failure> {
    let name = target.rsplit('/').next().unwrap_or(target).trim_end_matches(".json");
    if name.split('-').any(|part| SYSTEMS.contains(&part)) && !name.starts_with("wasm")
        || name == "host-tuple"
    {
        return Ok(());
    }
    Err(Failure::new(format_args!(
        "the target {target} is not supported: llume links ELF programs through a C compiler, as on Linux.\n\
         Build this target with plain cargo, or run llume-opt on what `rustc --emit=llvm-bc` writes"
    )))
}
