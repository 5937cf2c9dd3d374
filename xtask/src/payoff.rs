//! `cargo xtask payoff`: what llume adds to LLVM's best, in the finished program.
//!
//! Each program has been through LLVM's optimizer as a whole. It is compiled with `clang -O2` once as it is and once
//! after llume, so both sides get the same second run of LLVM.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command as Process;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgMatches, Command, value_parser};

use crate::corpus;
use crate::measure::{self, geometric_mean};
use crate::tools::output;

const RUST: [&str; 6] = ["json", "markdown", "regex", "syn", "template", "toml"];
const C: [&str; 5] = ["bzip2", "lua", "luau", "sqlite", "zstd"];

pub(crate) fn command() -> Command {
    Command::new("payoff")
        .about(
            "Measure finished programs with and without llume (needs clang-22, llvm-22, valgrind and size)",
        )
        .arg(Arg::new("LANGUAGE").required(true).value_parser(["rust", "c"]).help("`c` is C and C++"))
        .arg(Arg::new("PROGRAM").num_args(0..).help("Only these programs [default: all of the language]"))
        .arg(Arg::new("passes").long("passes").default_value("default"))
        .arg(
            Arg::new("runs")
                .long("runs")
                .default_value("41")
                .value_parser(value_parser!(u16).range(1..))
                .help("How often each side is timed"),
        )
        .arg(measure::opt_flag())
}

pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let text = |name| matches.get_one::<String>(name).expect("required, or has a default").as_str();
    let (is_rust, runs) = (text("LANGUAGE") == "rust", *matches.get_one("runs").expect("has a default"));
    let all: &[&str] = if is_rust { &RUST } else { &C };
    let names: Vec<&str> =
        matches.get_many::<String>("PROGRAM").map_or(all.into(), |it| it.map(String::as_str).collect());
    ensure!(names.iter().all(|name| all.contains(name)), "the programs are {}", all.join(", "));
    let (opt, scratch) = (measure::opt(matches)?, tempfile::tempdir()?);

    println!("| Program | Instructions | Size | Wall time |\n|---|--:|--:|--:|");
    let mut columns: [Vec<f64>; 3] = Default::default();
    for name in names {
        let module = if is_rust { corpus::release_build(name)? } else { corpus::optimized_module(name)? };
        let optimized = scratch.path().join("optimized.ll");
        output(
            Process::new(&opt).args(["-S", "-passes", text("passes"), "-o"]).arg(&optimized).arg(&module),
        )?;
        let plain = Program::compile(&module, scratch.path().join("without"))?;
        let ours = Program::compile(&optimized, scratch.path().join("with"))?;
        ensure!(ours.stdout == plain.stdout, "{name} prints something else after llume");
        let row = [
            ours.instructions / plain.instructions,
            ours.size / plain.size,
            wall_ratio(&ours, &plain, runs)?,
        ];
        print_row(name, row);
        columns.iter_mut().zip(row).for_each(|(column, ratio)| column.push(ratio));
    }
    print_row("Geometric mean", columns.map(|mut column| geometric_mean(&mut column)));
    Ok(())
}

fn print_row(name: &str, [instructions, size, wall]: [f64; 3]) {
    println!("| {name} | {instructions:.3} | {size:.3} | {wall:.2} |");
}

struct Program {
    path: PathBuf,
    stdout: Vec<u8>,
    instructions: f64,
    /// The bytes of code and data.
    size: f64,
}

impl Program {
    fn compile(module: &Path, path: PathBuf) -> Result<Self> {
        let mut clang = Process::new("clang++-22");
        output(clang.args(["-w", "-O2", "-Wl,--gc-sections,--as-needed"]).arg(module).arg("-o").arg(&path))?;

        let counts = path.with_extension("counts");
        let mut valgrind = Process::new("valgrind");
        valgrind.args(["--tool=cachegrind", "--cache-sim=no", "--quiet"]);
        let stdout = output(valgrind.arg(format!("--cachegrind-out-file={}", counts.display())).arg(&path))?;
        let counts = fs::read_to_string(counts)?;
        let total = counts.lines().find_map(|line| line.strip_prefix("summary: "));
        let instructions = total.context("cachegrind wrote no summary")?.trim().parse()?;

        let sizes = String::from_utf8(output(Process::new("size").arg(&path))?)?;
        let text_and_data = sizes.lines().nth(1).context("`size` printed no row")?.split_whitespace().take(2);
        let size = text_and_data.map(str::parse::<f64>).sum::<Result<_, _>>()?;
        Ok(Self { path, stdout, instructions, size })
    }

    fn seconds(&self) -> Result<f64> {
        let start = Instant::now();
        output(&mut Process::new(&self.path))?;
        Ok(start.elapsed().as_secs_f64())
    }
}

/// The median ratio of pairs of runs. The two take turns, so that a slow spell of the machine hits both alike.
fn wall_ratio(ours: &Program, plain: &Program, runs: u16) -> Result<f64> {
    let mut ratios: Vec<f64> =
        (0..runs).map(|_| Ok(ours.seconds()? / plain.seconds()?)).collect::<Result<_>>()?;
    Ok(measure::median(&mut ratios))
}
