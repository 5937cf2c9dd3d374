//! `llume-why`: says what the optimizer missed, why, and what would fix it, at the user's source line.

mod flags;
mod passes;

use std::fmt::Display;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use llume::cli::{Access, Failure, Output, Progress, Source, refuse_overlap};
use llume::explain::{Baseline, Explainer, IrText, Profile};

use flags::{Flags, PROGRAM};

/// The exit status of `--fail-on-new`.
const HAS_NEW_FINDINGS: u8 = 2;

fn main() -> ExitCode {
    run(Flags::parse()).unwrap_or_else(|failure| failure.report(PROGRAM))
}

fn run(mut flags: Flags) -> Result<ExitCode, Failure> {
    let files = [
        ("the profile", flags.profile.as_ref(), Access::Read),
        ("the baseline", flags.baseline.as_ref(), Access::Read),
        ("the output", Some(&flags.output), Access::Write),
    ];
    let inputs = flags.inputs.iter().map(|input| ("the input", Some(input), Access::Read));
    refuse_overlap(inputs.chain(files))?;
    llume::cli::start_threads(flags.threads)?;
    flags.options.profile = flags.profile.map(|path| read(&path, "profile", Profile::parse)).transpose()?;
    flags.options.baseline =
        flags.baseline.map(|path| read(&path, "baseline", Baseline::parse)).transpose()?;

    let mut explainer = Explainer::new(&flags.passes, &flags.options);
    let mut last = None;
    for input in &flags.inputs {
        drop(last.take());
        let source = Source::read(input)?;
        let progress = Progress::start(PROGRAM);
        progress.set("read");
        let source = source.into_text()?;
        let (mut module, map) = source.parse_with_source_map()?;
        source.verify(&module)?;
        flags.passes.options().check_allocators(module.context()).map_err(Failure::new)?;
        progress.set("explain");
        let offset_of = Box::new(move |place| map.offset(place));
        let text = IrText { name: source.name, bytes: source.bytes, offset_of };
        explainer.add(&mut module, Some(&text));
        last = Some(module);
    }
    let diagnostics = explainer.finish().map_err(Failure::new)?;

    let mut output = Output::create(&flags.output)?;
    output.write(|out| {
        let mut out = BufWriter::new(out);
        diagnostics.write(&mut out, flags.format)?;
        out.flush()
    })?;
    output.finish()?;
    let has_findings = diagnostics.findings.len() + diagnostics.hidden.over_limit > 0;
    // The system frees it all at once, and much sooner.
    std::mem::forget((last, diagnostics));
    Ok(if flags.fails_on_new && has_findings { HAS_NEW_FINDINGS.into() } else { ExitCode::SUCCESS })
}

fn read<T, Error: Display>(
    path: &Path,
    what: &str,
    parse: fn(&[u8]) -> Result<T, Error>,
) -> Result<T, Failure> {
    let Source { name, bytes, .. } = Source::read(path)?;
    parse(&bytes).map_err(|error| Failure::new(format_args!("cannot use the {what} {name}: {error}")))
}
