//! `llume-run`: runs a module, and reports undefined behaviour and broken promises.

mod flags;

use std::io::{self, Write};
use std::process::ExitCode;

use llume::cli::{Failure, Source, printable, tell};
use llume::interp::{End, Limit, Outcome, Place, Streams, run_with_streams, unmodelled_functions};
use llume::ir::Module;
use llume::text::Renderer;

use flags::{Flags, PROGRAM};

const BREACH: u8 = 120;
const UNSUPPORTED: u8 = 121;
const LIMIT: u8 = 122;
const DEADLOCK: u8 = 123;
/// What a shell reports for `SIGABRT`.
const ABORT: u8 = 134;

fn main() -> ExitCode {
    run(&Flags::parse()).map_or_else(|failure| failure.report(PROGRAM), ExitCode::from)
}

fn run(flags: &Flags) -> Result<u8, Failure> {
    let source = Source::read(&flags.input)?;
    let module = source.parse()?;
    source.verify(&module)?;
    if module.context().find_global("main").is_none_or(|main| module.context().global(main).is_declaration())
    {
        return Err(Failure::new(format_args!("{} does not define @main", source.name)));
    }
    drop(source);
    list_unmodelled(&module);

    let (mut input, mut output, mut errors) = (io::stdin().lock(), io::stdout().lock(), io::stderr());
    let streams = Streams { input: &mut input, output: &mut output, errors: &mut errors };
    let outcome = run_with_streams(&module, &flags.options, streams);
    let flushed = output.flush();
    if outcome.end == End::Stream(io::ErrorKind::BrokenPipe) && outcome.breaches.is_empty() {
        return Err(Failure::ClosedPipe);
    }
    tell(report(&module, &outcome, flags).as_bytes());
    match outcome.end {
        _ if !outcome.breaches.is_empty() => Ok(BREACH),
        End::Exit(code) => {
            flushed.map(|()| code as u8).map_err(|error| Failure::writing("the output", &error))
        }
        End::Abort { .. } => Ok(ABORT),
        End::Unsupported { .. } => Ok(UNSUPPORTED),
        End::Limit { .. } => Ok(LIMIT),
        End::Deadlock { .. } => Ok(DEADLOCK),
        _ => Ok(1),
    }
}

/// A run can be long, so the user hears first what it may stop at.
fn list_unmodelled(module: &Module) {
    let name = |function| format!("@{}", printable(module.context().global_name(function)));
    let names: Vec<_> = unmodelled_functions(module).into_iter().map(name).collect();
    if !names.is_empty() {
        tell(format!("note: not modelled, so a call ends the run: {}\n", names.join(", ")).as_bytes());
    }
}

fn report(module: &Module, outcome: &Outcome, flags: &Flags) -> String {
    let mut renderer = None;
    let mut show = |place: Place| {
        let renderer = renderer.get_or_insert_with(|| Renderer::new(module));
        let text = renderer.function(module.func(place.function)?).instruction(place.inst?);
        Some(text.lines().map(|line| printable(line.trim().as_bytes())).collect::<Vec<_>>().join(" "))
    };
    let mut report = outcome.describe_with(module, &mut show);
    if let End::Limit { limit: limit @ (Limit::Steps | Limit::Memory), .. } = outcome.end {
        let flag = if limit == Limit::Steps { "-max-steps" } else { "-max-memory" };
        report += &format!("note: {flag} sets the limit\n");
    }
    if flags.options.keep_going && !outcome.breaches.is_empty() {
        report += &format!("note: places that break a promise: {}\n", outcome.breaches.len());
    }
    if flags.stats {
        report += &format!("{} steps, {} picks by freeze\n", outcome.steps, outcome.choices);
    }
    report
}
