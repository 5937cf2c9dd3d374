//! Development tasks: `cargo xtask help` lists them.

mod bitcode_speed;
mod build_time;
mod compare;
mod corpus;
mod csmith;
mod fuzz;
mod fuzz_reader;
mod growth;
#[cfg(test)]
mod layers;
mod measure;
mod payoff;
mod tools;
mod update_checks;
mod why_programs;

use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, Command};

/// A task's command line, and the function that does it.
type Task = (fn() -> Command, fn(&ArgMatches) -> Result<()>);

#[rustfmt::skip]
const TASKS: &[Task] = &[
    (bitcode_speed::command, bitcode_speed::run),
    (build_time::command, build_time::run),
    (compare::command, compare::run),
    (corpus::command, corpus::run),
    (fuzz_reader::command, fuzz_reader::run),
    (csmith::command, csmith::run),
    (fuzz::command, fuzz::run),
    (growth::command, growth::run),
    (payoff::command, payoff::run),
    (update_checks::command, update_checks::run),
    (why_programs::command, why_programs::run),
];

fn main() -> ExitCode {
    let matches = Command::new("cargo xtask")
        .bin_name("cargo xtask")
        .about("Development tasks")
        .arg_required_else_help(true)
        .subcommand_required(true)
        .subcommands(TASKS.iter().map(|(command, _)| command()))
        .get_matches();
    let chosen =
        TASKS.iter().find_map(|(command, run)| matches.subcommand_matches(command().get_name()).map(run));
    match chosen.expect("a task is required") {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
