//! `llume-opt`: reads a module, runs passes on it and prints it, as LLVM's `opt` does.

mod flags;

use std::path::PathBuf;
use std::process::ExitCode;

use llume::cli::{Failure, Source, parse_args};

fn main() -> ExitCode {
    let flags = parse_args(flags::command());
    let source = Source::read(flags.get_one::<PathBuf>("input").expect("has a default"));
    source.map_or_else(|failure| failure, |_| Failure::new("there is no reader yet")).report(flags::PROGRAM)
}
