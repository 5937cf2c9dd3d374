//! `llume-why`: says what the optimizer missed, why, and what would fix it, at the user's source line.
//!
//! It decides nothing itself. It runs the real passes (`optimize`), takes their remarks (`findings`) or asks
//! their analyses (`questions`), follows each chain into callees (`trace`), and puts it in words (`describe`).

mod advice;
mod describe;
mod findings;
mod flags;
mod format;
mod library;
mod locate;
mod names;
mod optimize;
mod questions;
mod story;
mod trace;
mod variables;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use llume::cli::{Access, Failure, FileUse, Output, Progress, Source, refuse_overlap};

use describe::Describer;
use findings::Scope;
use flags::{Flags, PROGRAM};
use locate::Input;
use optimize::Optimizer;
use story::Story;

fn main() -> ExitCode {
    run(&Flags::parse()).map_or_else(|failure| failure.report(PROGRAM), |()| ExitCode::SUCCESS)
}

fn run(flags: &Flags) -> Result<(), Failure> {
    refuse_overlap(&[
        FileUse { role: "the input", path: &flags.input, access: Access::Read },
        FileUse { role: "the output", path: &flags.output, access: Access::Write },
    ])?;
    llume::cli::start_threads(flags.threads)?;
    let source = Source::read(&flags.input)?.into_text()?;
    let progress = Progress::start(PROGRAM);
    progress.set("read");
    let (module, map) = source.parse_with_source_map()?;
    source.verify(&module)?;
    let input = Input::new(source, map, &module, flags);

    progress.set("optimize");
    let mut optimizer = Optimizer::new(module, flags.options.clone());
    let describer = Describer::new(&optimizer, &input);
    let functions = questions::chosen_functions(&optimizer, &describer, &flags.query)?;
    let mut inline = optimizer.yet_to_be_inlined();
    inline.retain(|&id| describer.is_library(id) && !functions.contains(&id));
    optimizer.trust(&inline);
    optimizer.canonicalize()?;
    let mut story = Story::default();
    let mut scope = Scope::Module;
    if flags.query.is_asked() {
        optimizer.propagate();
        let describer = &mut Describer::new(&optimizer, &input);
        let places = questions::answer(&optimizer, describer, &flags.query, &functions, &mut story)?;
        scope = if flags.query.value.is_some() {
            Scope::Instructions(places)
        } else {
            Scope::Functions(functions)
        };
    }
    if flags.query.attribute.is_none() {
        let report = optimizer.finish()?;
        progress.set("explain");
        let describer = &mut Describer::new(&optimizer, &input);
        findings::collect(&optimizer, &report, describer, flags, &scope, &mut story);
        if let Scope::Instructions(places) = &scope {
            questions::answer_for_the_rest(&optimizer, &report, describer, places, &mut story);
        }
    }
    story.notes = advice::on_the_input(&optimizer, &input, &story);
    drop(progress);

    let mut output = Output::create(&flags.output)?;
    output.write(|out| {
        let mut out = BufWriter::new(out);
        format::write(&mut out, &story, flags)?;
        out.flush()
    })?;
    // The system frees it all at once, and much sooner.
    std::mem::forget(optimizer);
    output.finish()
}
