//! `cargo xtask generate`: prints one of the fuzzer's programs.

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, value_parser};

pub(crate) fn command() -> Command {
    Command::new("generate")
        .about("Print the random, well-defined program that belongs to a seed")
        .arg(Arg::new("seed").required(true).value_parser(value_parser!(u64)))
}

pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let mut program = crate::generator::generate(*matches.get_one("seed").expect("it is required"));
    program.take_back(|_| true);
    print!("{}", program.text());
    Ok(())
}
