//! `llume-link`: lld, with llume between link-time optimization and code generation.

#[cfg(unix)]
mod archive;
#[cfg(unix)]
mod dependency_file;
#[cfg(unix)]
mod flags;
#[cfg(unix)]
mod inputs;
#[cfg(unix)]
mod link;
#[cfg(unix)]
mod linker;
#[cfg(unix)]
mod optimizer;
#[cfg(unix)]
mod visibility;

use std::process::ExitCode;

const PROGRAM: &str = "llume-link";

#[cfg(unix)]
fn main() -> ExitCode {
    let result = flags::Flags::parse(std::env::args_os().skip(1)).and_then(|flags| link::run(&flags));
    result.unwrap_or_else(|failure| failure.report(PROGRAM))
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    llume::cli::Failure::new("this runs only on Unix: use WSL, or llume-opt by hand").report(PROGRAM)
}
