//! Where the time goes, and how much of it no second thread can share.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::Tool;

/// The seconds of each phase, over all modules. The last is their total.
fn time(tool: &Tool, threads: usize, modules: &[PathBuf], result: &Path) -> Result<Vec<(String, f64)>> {
    let mut phases: Vec<(String, f64)> = Vec::new();
    for module in modules {
        let mut command = Command::new(&tool.program);
        command.args(["-S", "-time-passes", &format!("-j{threads}"), &format!("-passes={}", tool.passes)]);
        let output = command.arg(module).arg("-o").arg(result).output()?;
        let table = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{}", table);
        for row in table.lines() {
            let [seconds, "s", _share, name] = row.split_whitespace().collect::<Vec<_>>()[..] else {
                continue;
            };
            match phases.iter_mut().find(|phase| phase.0 == name) {
                Some(phase) => phase.1 += seconds.parse::<f64>()?,
                None => phases.push((name.into(), seconds.parse()?)),
            }
        }
    }
    Ok(phases)
}

pub(super) fn print(tool: &Tool, modules: &[PathBuf], result: &Path) -> Result<()> {
    let threads = std::thread::available_parallelism().map_or(1, NonZero::get).max(2);
    let (alone, together) = (time(tool, 1, modules, result)?, time(tool, threads, modules, result)?);
    let total = together.last().map_or(0.0, |phase| phase.1);
    println!("\n| Phase | 1 thread, s | {threads} threads, s | Share | Serial |\n|---|--:|--:|--:|--:|");
    for ((name, alone), (_, together)) in alone.iter().zip(&together) {
        // The part that Amdahl's law needs to be serial to explain the two times.
        let serial = (threads as f64 * together / alone - 1.0) / (threads as f64 - 1.0);
        let [share, serial] = [together / total, serial].map(|part| 100.0 * part);
        println!("| {name} | {alone:.2} | {together:.2} | {share:.0}% | {serial:.0}% |");
    }
    Ok(())
}
