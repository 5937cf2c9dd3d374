//! `cargo llume`: cargo, with each program optimized as a whole by llume.
//!
//! Cargo runs this command a second time, as its wrapper around rustc for the packages of the workspace. There it
//! makes rustc hand the program to `llume-link` as bitcode.

#[cfg(unix)]
mod build;
#[cfg(unix)]
mod flags;
#[cfg(unix)]
mod rustc_arguments;
#[cfg(unix)]
mod settings;
#[cfg(unix)]
mod status;
#[cfg(unix)]
mod toolchain;
#[cfg(unix)]
mod why;
#[cfg(unix)]
mod wrapper;

use std::process::ExitCode;

const PROGRAM: &str = "cargo llume";

#[cfg(unix)]
fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let result = match settings::Settings::of_wrapper(&arguments) {
        Some(settings) => wrapper::run(&settings, &arguments),
        None => flags::Flags::parse(arguments).and_then(|flags| match flags.action {
            flags::Action::Why => why::run(&flags),
            _ => build::run(&flags),
        }),
    };
    result.unwrap_or_else(|failure| failure.report(PROGRAM))
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    llume::cli::Failure::new("this runs only on Unix: use WSL, or llume-opt by hand").report(PROGRAM)
}
