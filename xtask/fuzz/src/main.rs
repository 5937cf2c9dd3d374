//! The fuzzer behind `cargo xtask fuzz`. `docs/soundness.md` has the method.

mod audit;
mod behavior;
mod campaign;
mod cases;
mod generator;
mod linker;
mod native;
mod panics;
mod reduce;
mod shrink;
#[cfg(test)]
mod tests;
mod trial;
mod vacuous;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use llume::{Pipeline, Registry};
use llume_ir::Report;

use crate::campaign::Campaign;
use crate::generator::Audience;
use crate::trial::{Trial, Verdict};

fn command() -> Command {
    let option = |name: &'static str, value: &'static str| Arg::new(name).long(name).value_name(value);
    Command::new("cargo xtask fuzz")
        .bin_name("cargo xtask fuzz")
        .about("Run random programs before and after the passes, and hold the analyses to what happens")
        .args([
            option("seeds", "A..B")
                .value_parser(seeds)
                .default_value("0..")
                .help("The programs to try: A..B, A.. or A"),
            option("seconds", "N").value_parser(value_parser!(u64)).help("Stop after this long"),
            option("passes", "LIST").help("One pipeline for all programs [default: random ones]"),
            Arg::new("llvm")
                .long("llvm")
                .action(ArgAction::SetTrue)
                .help("Also run each result natively, after `opt-22 -O2`"),
            option("jobs", "N")
                .short('j')
                .value_parser(value_parser!(u16).range(1..))
                .default_value("1")
                .help("Threads"),
            option("failures", "N")
                .value_parser(value_parser!(u64).range(1..))
                .help("Stop after this many failures"),
            option("keep", "N")
                .value_parser(value_parser!(u64))
                .default_value("2")
                .help("Reduce and save this many failures of each kind"),
            option("out", "FOLDER")
                .value_parser(value_parser!(PathBuf))
                .help("Where to save them [default: target/fuzz-failures]"),
            option("replay", "FILE")
                .value_parser(value_parser!(PathBuf))
                .help("Judge one module, such as a saved failure, and show the result of the passes"),
            option("print", "SEED")
                .value_parser(value_parser!(u64))
                .help("Print the program that belongs to a seed"),
            Arg::new("release")
                .long("release")
                .action(ArgAction::SetTrue)
                .help("Build with full optimization, for long runs"),
        ])
}

fn seeds(text: &str) -> Result<Range<u64>, std::num::ParseIntError> {
    Ok(match text.split_once("..") {
        Some((first, "")) => first.parse()?..u64::MAX,
        Some((first, end)) => first.parse()?..end.parse()?,
        None => text.parse().map(|seed: u64| seed..seed.saturating_add(1))?,
    })
}

fn main() -> ExitCode {
    match run(&command().get_matches()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Says whether all went well.
fn run(given: &ArgMatches) -> Result<bool> {
    // The programs are far too small to share among threads.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let pinned = given.get_one::<String>("passes").map(|text| Pipeline::parse(text)).transpose()?;
    let pinned = pinned.map(|pipeline| pipeline.passes().to_vec());
    let audience = if given.get_flag("llvm") { Audience::Llvm } else { Audience::Interpreter };
    if let Some(&seed) = given.get_one("print") {
        let (text, _) = cases::program(seed, audience).map_err(|(_, failure)| anyhow!("{failure}"))?;
        print!("{text}");
        return Ok(true);
    }
    if let Some(file) = given.get_one::<PathBuf>("replay") {
        return replay(file, pinned, audience);
    } else if audience == Audience::Llvm {
        native::prepare()?;
    }
    let in_target = || Some(std::env::current_exe().ok()?.ancestors().nth(2)?.join("fuzz-failures"));
    let campaign = Campaign {
        seeds: given.get_one::<Range<u64>>("seeds").expect("has a default").clone(),
        time: given.get_one("seconds").copied().map(Duration::from_secs),
        pipelines: cases::Pipelines::new(&Registry::default(), pinned, audience),
        jobs: *given.get_one("jobs").expect("has a default"),
        most_failures: given.get_one("failures").copied().unwrap_or(u64::MAX),
        kept_of_a_kind: *given.get_one("keep").expect("has a default"),
        folder: given.get_one("out").cloned().or_else(in_target).context("give a folder with --out")?,
    };
    campaign.run()
}

fn replay(file: &Path, pinned: Option<Vec<llume::Pass>>, audience: Audience) -> Result<bool> {
    let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let mut trial = Trial::from_saved(text)?;
    trial.passes = pinned.unwrap_or(trial.passes);
    if audience == Audience::Llvm || trial.audience == Audience::Llvm {
        trial.audience = Audience::Llvm;
        native::prepare()?;
    }
    if let Some(result) = trial.result_as_text() {
        println!("{result}");
    }
    match trial.judge(&mut Report::new()) {
        Verdict::Passed => eprintln!("passed"),
        Verdict::NoEvidence(why) => eprintln!("the module proves nothing: {why}"),
        Verdict::LlvmAloneIsWrong => eprintln!("the module proves nothing: LLVM alone gets it wrong"),
        Verdict::Failed(failure) => {
            eprintln!("{failure}");
            return Ok(false);
        }
    }
    Ok(true)
}
