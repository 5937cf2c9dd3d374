//! `cargo xtask bitcode-speed`: reading, verifying and writing bitcode, beside `opt-22`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Arg, ArgMatches, Command, value_parser};

use crate::corpus;
use crate::measure::{self, Cost, Tool, geometric_mean};
use crate::tools::output;

const RUNS: u8 = 3;

pub(crate) fn command() -> Command {
    Command::new("bitcode-speed")
        .about("Time reading, verifying and writing bitcode beside opt-22 (needs llvm-22 and GNU time)")
        .arg(
            Arg::new("FILE")
                .num_args(0..)
                .value_parser(value_parser!(PathBuf))
                .help("Modules, as text or bitcode [default: those that `cargo xtask corpus` builds]"),
        )
        .arg(measure::opt_flag())
}

pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let modules: Vec<PathBuf> = match matches.get_many::<PathBuf>("FILE") {
        Some(given) => given.cloned().collect(),
        None => corpus::files(&corpus::folder()?, "", ".ll")?,
    };
    ensure!(!modules.is_empty(), "there is no module: `cargo xtask corpus` builds them");
    let tools = [measure::opt(matches)?, "opt-22".into()].map(|program| Tool { program, passes: "verify" });
    let scratch = tempfile::tempdir()?;
    let [input, ours, theirs] = ["input.bc", "llume.bc", "opt.bc"].map(|name| scratch.path().join(name));
    let (outputs, mut ratios) = ([ours, theirs], Vec::new());

    println!(
        "| Module | MB | llume, s | opt-22, s | Wall | CPU | Memory | Size |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    for module in &modules {
        // Both read what LLVM wrote.
        output(std::process::Command::new("opt-22").arg(module).arg("-o").arg(&input))?;
        let costs: Vec<Cost> =
            measure::medians(&tools, &input, &outputs, RUNS).into_iter().collect::<Result<_>>()?;
        let ratio @ Cost { wall, cpu, memory } = costs[0].relative_to(costs[1]);
        let megabytes = |path: &PathBuf| path.metadata().map(|file| file.len() as f64 / 1e6);
        println!(
            "| {} | {:.1} | {:.3} | {:.3} | {wall:.2} | {cpu:.2} | {memory:.2} | {:.2} |",
            module.file_stem().unwrap_or_default().display(),
            megabytes(&input)?,
            costs[0].wall,
            costs[1].wall,
            megabytes(&outputs[0])? / megabytes(&outputs[1])?,
        );
        ratios.push(ratio);
    }
    let Cost { wall, cpu, memory } = Cost::combine(&ratios, geometric_mean);
    println!("| Geometric mean | | | | {wall:.2} | {cpu:.2} | {memory:.2} | |");
    Ok(())
}
