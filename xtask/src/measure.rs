//! Times a command, and takes its peak memory.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail};
use clap::{Arg, ArgMatches, value_parser};

use crate::tools::{self, output};

pub(crate) fn opt_flag() -> Arg {
    Arg::new("opt")
        .long("opt")
        .value_parser(value_parser!(PathBuf))
        .help("The llume-opt to measure [default: a fresh release build]")
}

/// The command that [`opt_flag`] names.
pub(crate) fn opt(matches: &ArgMatches) -> Result<PathBuf> {
    match matches.get_one::<PathBuf>("opt") {
        Some(given) => Ok(given.clone()),
        None => Ok(tools::build("release")?.join("llume-opt")),
    }
}

/// An opt-compatible command and its pipeline.
pub(crate) struct Tool<'a> {
    pub(crate) program: PathBuf,
    pub(crate) passes: &'a str,
}

/// Seconds and kilobytes, or ratios of them.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub(crate) wall: f64,
    pub(crate) cpu: f64,
    pub(crate) memory: f64,
}

impl Cost {
    pub(crate) fn relative_to(self, other: Self) -> Self {
        Self { wall: self.wall / other.wall, cpu: self.cpu / other.cpu, memory: self.memory / other.memory }
    }

    /// Sums up each kind of figure apart.
    pub(crate) fn combine(costs: &[Self], summary: fn(&mut [f64]) -> f64) -> Self {
        let of = |figure: fn(&Self) -> f64| summary(&mut costs.iter().map(figure).collect::<Vec<_>>());
        Self { wall: of(|cost| cost.wall), cpu: of(|cost| cost.cpu), memory: of(|cost| cost.memory) }
    }
}

/// The cost of each tool on `module`, or why it failed. They take turns, so that a slow spell of the machine
/// hits all alike.
pub(crate) fn medians(tools: &[Tool], module: &Path, outputs: &[PathBuf], runs: u8) -> Vec<Result<Cost>> {
    let mut costs: Vec<Vec<Result<Cost>>> = tools.iter().map(|_| Vec::new()).collect();
    for _ in 0..runs {
        for ((tool, output), costs) in tools.iter().zip(outputs).zip(&mut costs) {
            costs.push(measure(tool, module, output));
        }
    }
    costs.into_iter().map(|costs| Ok(Cost::combine(&Result::<Vec<_>>::from_iter(costs)?, median))).collect()
}

pub(crate) fn median(values: &mut [f64]) -> f64 {
    *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
}

pub(crate) fn geometric_mean(values: &mut [f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// The result is bitcode if its name ends in `.bc`, and text otherwise.
fn measure(tool: &Tool, module: &Path, result: &Path) -> Result<Cost> {
    let mut command = Command::new(&tool.program);
    command.args((result.extension() != Some("bc".as_ref())).then_some("-S"));
    command.args([&format!("-passes={}", tool.passes), "-o"]).arg(result).arg(module);
    cost_of(&command, &result.with_extension("time"))
}

/// Runs the program of `measured` with its arguments. GNU time writes the file `usage`.
pub(crate) fn cost_of(measured: &Command, usage: &Path) -> Result<Cost> {
    /// GNU time cuts each of its two CPU figures down to a hundredth, which loses this much on average.
    const TRUNCATED: f64 = 0.01;
    let mut command = Command::new("time");
    command.args(["--format=%U %S %M", "--output"]).arg(usage);
    command.arg(measured.get_program()).args(measured.get_args());
    let start = Instant::now();
    output(&mut command)?;
    let wall = start.elapsed().as_secs_f64();
    let usage = std::fs::read_to_string(usage)?;
    match usage.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?[..] {
        [user, system, memory] => Ok(Cost { wall, cpu: user + system + TRUNCATED, memory }),
        _ => bail!("GNU time printed {usage}"),
    }
}
