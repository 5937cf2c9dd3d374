//! `llume-opt`: reads a module, runs passes on it and writes it, as LLVM's `opt` does.

mod flags;
mod remarks;
mod watch;

use std::fmt::Write as _;
use std::process::ExitCode;

use llume::cli::{Failure, Output, Source, printable};
use llume::ir::Report;
use llume::{Observer, Registry};

use flags::{Flags, Format, PROGRAM};
use watch::Watch;

fn main() -> ExitCode {
    Flags::parse()
        .and_then(|flags| run(&flags))
        .map_or_else(|failure| failure.report(PROGRAM), |()| ExitCode::SUCCESS)
}

fn run(flags: &Flags) -> Result<(), Failure> {
    if flags.lists_passes {
        return Output::create("-".as_ref())?.write(|out| out.write_all(pass_list().as_bytes()));
    }
    flags.check_files()?;
    llume::cli::start_threads(flags.threads)?;
    let source = Source::read(&flags.input)?;
    llume::cli::make_room_for(&source);
    let mut watch = Watch::start(flags);
    watch.starting("read");
    let mut module = source.parse()?;
    if flags.pipeline.input_is_verified {
        watch.starting("verify");
        source.verify(&module)?;
    }
    let name = source.into_name();

    let mut report = flags.remarks.report();
    flags
        .pipeline
        .run_with(&mut module, &mut report, &mut watch)
        .map_err(|error| Failure::of_run(&module, error))?;

    let mut outputs = Vec::new();
    if flags.remarks.are_wanted() {
        watch.free_terminal();
        outputs.extend(flags.remarks.write(&module, &report)?);
    }
    if let Some(path) = &flags.output {
        watch.starting("print");
        let mut output = Output::create(path)?;
        if !output.is_file() {
            watch.free_terminal();
        }
        module.context_mut().source_filename.get_or_insert_with(|| name.clone().into());
        output.write(|out| match flags.format {
            Format::Bitcode => llume::bitcode::write(&module, out),
            Format::Text => {
                out.write_all(format!("; ModuleID = '{}'\n", printable(name.as_bytes())).as_bytes())?;
                llume::text::print(&module, out)
            }
        })?;
        outputs.push(output);
    }
    outputs.into_iter().try_for_each(Output::finish)?;
    watch.finish()?;
    if flags.stats {
        Output::standard_error().write(|out| out.write_all(statistics(&report).as_bytes()))?;
    }
    // The system frees it all at once, and much sooner.
    std::mem::forget(module);
    Ok(())
}

fn pass_list() -> String {
    let registry = Registry::default();
    let default: Vec<_> =
        registry.parse("default").iter().flat_map(|it| it.passes()).map(|it| it.name()).collect();
    let mut list = format!("{:26}{}\n", "default", default.join(","));
    for pass in registry.passes() {
        _ = writeln!(list, "{:25} {}", pass.name(), pass.summary());
    }
    list
}

fn statistics(report: &Report) -> String {
    let mut counts = report.counts().to_vec();
    counts.sort_by_key(|(action, _)| (action.pass, action.name));
    let label = |action: &llume::ir::Action| format!("{} {}", action.pass, action.name);
    let width = counts.iter().map(|(action, _)| label(action).len()).max().unwrap_or(0);
    let mut table = String::from("=== Statistics ===\n");
    for (action, count) in counts {
        _ = writeln!(table, "{count:8} {:width$} - {}", label(action), action.text);
    }
    table
}
