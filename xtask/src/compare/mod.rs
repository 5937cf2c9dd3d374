//! `cargo xtask compare`: time, memory and deduced facts on the corpus, beside `opt-22`.

mod chart;
mod facts;
mod phases;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Arg, ArgMatches, Command, value_parser};

use self::facts::Facts;
use crate::corpus;
use crate::measure::{self, Cost, Tool, geometric_mean};

/// The yardstick only reads, checks and prints. After it come LLVM's fast deducers.
const LLVM_PASSES: [&str; 3] =
    ["verify", "inferattrs,function-attrs,rpo-function-attrs", "inferattrs,attributor-light"];

pub(crate) fn command() -> Command {
    Command::new("compare")
        .about("Print time, memory and facts beside opt-22, as Markdown (needs llvm-22 and GNU time)")
        .arg(
            Arg::new("MODULE")
                .num_args(0..)
                .help("Programs or modules, such as lua or lua.ssa [default: all]"),
        )
        .arg(
            Arg::new("passes")
                .long("passes")
                .default_value("attributor,instsimplify,licm")
                .help("What llume runs"),
        )
        .arg(
            Arg::new("runs")
                .long("runs")
                .default_value("3")
                .value_parser(value_parser!(u8).range(1..))
                .help("How many runs each median is taken from"),
        )
        .arg(measure::opt_flag())
        .arg(
            Arg::new("chart")
                .long("chart")
                .value_parser(value_parser!(PathBuf))
                .help("Also draw each module's wall time, as SVG, into this file"),
        )
        .arg(
            Arg::new("corpus")
                .long("corpus")
                .value_parser(value_parser!(PathBuf))
                .help("A folder of modules [default: the one that `cargo xtask corpus` fills]"),
        )
}

/// The figures of one tool, over all modules.
#[derive(Default)]
struct Totals {
    ratios: Vec<Cost>,
    facts: usize,
    /// How many of its facts llume finds too.
    matched: usize,
    fails_on: Vec<String>,
}

pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let modules = modules(matches)?;
    let ours = measure::opt(matches)?;
    let passes = matches.get_one::<String>("passes").expect("has a default");
    let mut tools = vec![Tool { program: ours.clone(), passes }, Tool { program: ours, passes: "verify" }];
    let yardstick = tools.len();
    tools.extend(LLVM_PASSES.map(|passes| Tool { program: "opt-22".into(), passes }));
    let scratch = tempfile::tempdir()?;
    let outputs: Vec<PathBuf> =
        (0..tools.len()).map(|index| scratch.path().join(format!("{index}.ll"))).collect();

    println!(
        "| Module | MB | llume, s | opt-22 `verify`, s | Wall | CPU | Memory |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    let mut totals: Vec<Totals> = tools.iter().map(|_| Totals::default()).collect();
    for module in &modules {
        let mut costs =
            measure::medians(&tools, module, &outputs, *matches.get_one("runs").expect("has a default"));
        // Only LLVM's deducers may fail.
        let deducers = costs.split_off(yardstick + 1);
        let costs: Vec<Cost> = costs.into_iter().collect::<Result<_>>()?;
        let Cost { wall, cpu, memory } = costs[0].relative_to(costs[yardstick]);
        let (megabytes, times) =
            (module.metadata()?.len() as f64 / 1e6, [costs[0].wall, costs[yardstick].wall]);
        let name = name(module);
        println!(
            "| {name} | {megabytes:.1} | {:.3} | {:.3} | {wall:.2} | {cpu:.2} | {memory:.2} |",
            times[0], times[1]
        );
        let all_ran = deducers.iter().all(Result::is_ok);
        for (total, cost) in totals.iter_mut().zip(costs.iter().copied().map(Ok).chain(deducers)) {
            match cost {
                Ok(cost) => total.ratios.push(cost.relative_to(costs[yardstick])),
                Err(_) => total.fails_on.push(name.clone()),
            }
        }
        if all_ran && name.ends_with(".ssa") {
            count_facts(module, &outputs, &mut totals)?;
        }
    }

    println!("\nGeometric means of the ratios to opt-22 `verify`. Facts are counted in the `ssa` modules.\n");
    println!(
        "| Command | Passes | Wall | CPU | Memory | Worst wall | Facts | Of those, llume finds | Fails on |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|---|");
    for (tool, Totals { ratios, facts, matched, fails_on }) in tools.iter().zip(&totals) {
        let Cost { wall, cpu, memory } = Cost::combine(ratios, geometric_mean);
        let worst = ratios.iter().map(|ratio| ratio.wall).fold(0.0, f64::max);
        let (program, passes) = (name(&tool.program), tool.passes);
        println!(
            "| {program} | `{passes}` | {wall:.2} | {cpu:.2} | {memory:.2} | {worst:.2} | {facts} | {matched} | {} |",
            fails_on.join(", ")
        );
    }
    if let Some(path) = matches.get_one::<PathBuf>("chart") {
        let bars = modules.iter().zip(&totals[0].ratios).map(|(module, ratio)| (name(module), ratio.wall));
        std::fs::write(path, chart::draw(&bars.collect::<Vec<_>>()))?;
    }
    phases::print(&tools[0], &modules, &outputs[0])
}

fn modules(matches: &ArgMatches) -> Result<Vec<PathBuf>> {
    let folder = matches.get_one::<PathBuf>("corpus").cloned().map_or_else(corpus::folder, Ok)?;
    let mut modules = if folder.exists() { corpus::files(&folder, "", ".ll")? } else { Vec::new() };
    if let Some(wanted) = matches.get_many::<String>("MODULE") {
        let is_wanted =
            |name: &str| wanted.clone().any(|it| it == name || name.starts_with(&format!("{it}.")));
        modules.retain(|module| is_wanted(&name(module)));
    }
    ensure!(!modules.is_empty(), "no such module in {}: `cargo xtask corpus` builds them", folder.display());
    Ok(modules)
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

/// Counts only in the functions that every tool has kept. The first output is llume's.
fn count_facts(module: &Path, outputs: &[PathBuf], totals: &mut [Totals]) -> Result<()> {
    let before = Facts::read(module)?;
    let mut found: Vec<Facts> = outputs.iter().map(|output| Facts::read(output)).collect::<Result<_>>()?;
    Facts::keep_common_functions(&mut found);
    for (facts, total) in found.iter().zip(totals) {
        for (function, fact, amount) in
            facts.iter().filter(|&(function, fact, n)| n > before.amount(function, fact))
        {
            total.facts += 1;
            total.matched += usize::from(found[0].amount(function, fact) >= amount);
        }
    }
    Ok(())
}
