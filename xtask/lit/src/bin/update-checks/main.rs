//! Writes a test's check lines from what its commands print today. `cargo xtask update-checks` starts it with
//! the folder of the commands.

mod generalize;
mod listing;
mod rewrite;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use llume_lit::filecheck::{Options, is_check_line};
use llume_lit::{Pipeline, Runner, pipelines, test_files, workspace_root};

use rewrite::{NOTE, Run};

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from).peekable();
    let tools = arguments.next().context("usage: update-checks TOOLS [--check] [FILES]")?;
    let only_check = arguments.next_if(|argument| argument == "--check").is_some();
    let mut roots: Vec<PathBuf> = arguments.collect();
    if roots.is_empty() {
        roots.push(workspace_root().join("tests"));
    }
    let mut faults = 0;
    for root in &roots {
        for file in test_files(root).with_context(|| format!("cannot read {}", root.display()))? {
            if let Err(error) = update(&tools, &file, only_check, file == *root) {
                eprintln!("{}: {error:#}", file.display());
                faults += 1;
            }
        }
    }
    ensure!(faults == 0, "{faults} of the tests are not up to date");
    Ok(())
}

fn update(tools: &Path, file: &Path, only_check: bool, named: bool) -> Result<()> {
    // A test with odd bytes in it is about those bytes, and rewriting it would lose them.
    let Ok(old) = String::from_utf8(std::fs::read(file)?) else { return Ok(()) };
    let pipelines = pipelines(&old)?;
    let options: Vec<Option<Options>> = pipelines.iter().map(filecheck_options).collect::<Result<_>>()?;
    let prefixes: Vec<String> =
        options.iter().flatten().flat_map(|options| options.prefixes.clone()).collect();
    let written_out = !old.starts_with(NOTE) && old.lines().any(|line| is_check_line(line, &prefixes));
    if written_out || prefixes.is_empty() {
        if named {
            eprintln!("{}: left alone, as its checks are not generated", file.display());
        }
        return Ok(());
    }

    let runner = Runner::new(tools, file)?;
    let own_name = std::path::absolute(file)?.display().to_string();
    let mut runs = Vec::new();
    for (Pipeline { stages, .. }, options) in pipelines.iter().zip(options) {
        let printed = runner.run(&stages[..stages.len() - usize::from(options.is_some())])?;
        if let Some(Options { prefixes, .. }) = options {
            let output = String::from_utf8_lossy(&printed).replace(&own_name, generalize::ANYTHING);
            runs.push(Run { prefixes, output });
        }
    }
    let new = rewrite::with_checks(&old, &runs)?;
    if new != old {
        ensure!(
            !only_check,
            "the check lines are stale: run `cargo xtask update-checks`, and read the changes"
        );
        std::fs::write(file, new)?;
        eprintln!("{}: updated", file.display());
    }
    Ok(())
}

/// The options of the FileCheck that ends `pipeline`, if one does.
fn filecheck_options(pipeline: &Pipeline) -> Result<Option<Options>> {
    match &pipeline.stages[..] {
        [_, .., last] if last.words[0] == "FileCheck" => Options::parse(&last.words[1..]).map(Some),
        _ => Ok(None),
    }
}
