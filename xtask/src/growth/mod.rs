//! `cargo xtask growth`: whether time and memory keep in proportion to the input on awkward shapes.

mod generated;
mod shapes;

use anyhow::{Result, ensure};
use clap::{Arg, ArgMatches, Command, value_parser};

use crate::measure::{self, Cost, Tool};

/// How much larger the second module of each shape is.
const FACTOR: usize = 10;
/// What it may then cost. Its tables no longer fit the caches, so time grows somewhat faster than the work.
const MOST_TIME: f64 = 25.0;
const MOST_MEMORY: f64 = 12.0;
/// Shorter times are mostly noise.
const LEAST_SECONDS: f64 = 0.04;
/// Some passes work only for this target, in position-independent code.
const TARGET: &str = "target triple = \"x86_64-unknown-linux-gnu\"\n!llvm.module.flags = !{!4}\n\
                      !4 = !{i32 8, !\"PIC Level\", i32 2}\n";

fn all_shapes() -> impl Iterator<Item = &'static shapes::Shape> {
    shapes::ALL.iter().chain(generated::ALL)
}

pub(crate) fn command() -> Command {
    Command::new("growth")
        .about("Run awkward shapes at one size and at ten times it, as Markdown (needs GNU time)")
        .arg(
            Arg::new("SHAPE")
                .num_args(0..)
                .value_parser(all_shapes().map(|shape| shape.0).collect::<Vec<_>>())
                .help("The shapes to run [default: all]"),
        )
        .arg(
            Arg::new("size")
                .long("size")
                .default_value("4000")
                .value_parser(value_parser!(u32).range(1..=100_000))
                .help("The number of repeated parts in the smaller module"),
        )
        .arg(Arg::new("passes").long("passes").default_value("default").help("What llume runs"))
        .arg(measure::opt_flag())
}

pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let passes = matches.get_one::<String>("passes").expect("has a default");
    let size = *matches.get_one::<u32>("size").expect("has a default") as usize;
    let tool = [Tool { program: measure::opt(matches)?, passes }];
    let scratch = tempfile::tempdir()?;
    let (input, output) = (scratch.path().join("in.ll"), [scratch.path().join("out.ll")]);
    let is_wanted = |name| matches.get_many::<String>("SHAPE").is_none_or(|mut all| all.any(|it| it == name));

    println!("| Shape | CPU, s | At ten times | Memory, MB | At ten times |\n|---|--:|--:|--:|--:|");
    let mut too_costly = Vec::new();
    for &(name, make) in all_shapes().filter(|shape| is_wanted(shape.0)) {
        let cost = |size| -> Result<Cost> {
            std::fs::write(&input, TARGET.to_owned() + &make(size))?;
            measure::medians(&tool, &input, &output, 1).swap_remove(0)
        };
        let (small, large) = (cost(size)?, cost(FACTOR * size)?);
        let [small_memory, large_memory] = [small, large].map(|cost| cost.memory / 1024.0);
        println!("| {name} | {:.2} | {:.2} | {small_memory:.0} | {large_memory:.0} |", small.cpu, large.cpu);
        if large.cpu > MOST_TIME * small.cpu.max(LEAST_SECONDS) || large.memory > MOST_MEMORY * small.memory {
            too_costly.push(name);
        }
    }
    ensure!(too_costly.is_empty(), "the cost grows faster than the input on {}", too_costly.join(", "));
    Ok(())
}
