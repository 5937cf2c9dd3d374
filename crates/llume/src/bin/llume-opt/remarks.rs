//! `-pass-remarks` and its kin: what passes did and missed, as text and as LLVM's YAML.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::path::PathBuf;

use llume::cli::{Failure, Output, printable};
use llume::ir::debug_schema::DiField;
use llume::ir::{GlobalId, MdId, Module, Outcome, Place, Remark, Report, Step};
use llume::text::{FunctionRenderer, Renderer};
use regex_lite::Regex;

/// Which remarks are wanted, and where. Each regex picks passes by name.
pub(crate) struct Remarks {
    pub(crate) done: Option<Regex>,
    pub(crate) missed: Option<Regex>,
    pub(crate) file: Option<PathBuf>,
    pub(crate) file_filter: Option<Regex>,
}

/// A remark or one of its causes, in words that are safe to show.
struct Sentence {
    text: String,
    location: Option<Location>,
}

struct Location {
    file: String,
    line: u32,
    column: u32,
}

impl Remarks {
    pub(crate) fn are_wanted(&self) -> bool {
        self.done.is_some() || self.missed.is_some() || self.file.is_some()
    }

    /// An empty report that keeps what is wanted.
    pub(crate) fn report(&self) -> Report {
        let kept = |&outcome: &Outcome| self.file.is_some() || self.shown(outcome).is_some();
        [Outcome::Done, Outcome::Missed].into_iter().filter(kept).fold(Report::new(), Report::keeping)
    }

    fn shown(&self, outcome: Outcome) -> Option<&Regex> {
        if outcome == Outcome::Done { self.done.as_ref() } else { self.missed.as_ref() }
    }

    /// Shows the remarks, and returns their file, which is yet to be finished.
    pub(crate) fn write(&self, module: &Module, report: &Report) -> Result<Option<Output>, Failure> {
        let renderer = Renderer::new(module);
        let mut describer = Describer { module, renderer: &renderer, functions: HashMap::new() };
        let (mut text, mut yaml) = (String::new(), String::new());
        for remark in report.remarks() {
            let picks = |passes: &Regex| passes.is_match(remark.action.pass);
            let is_shown = self.shown(remark.outcome).is_some_and(picks);
            let is_saved = self.file.is_some() && self.file_filter.as_ref().is_none_or(picks);
            if !is_shown && !is_saved {
                continue;
            }
            let function = remark.place.global().map_or(&[][..], |id| module.context().global_name(id));
            let (function, effect) = (printable(function), describer.effect(remark));
            let causes: Vec<_> = remark.steps.iter().map(|step| describer.cause(step)).collect();
            if is_shown {
                write_text(&mut text, remark, &function, &effect, &causes);
            }
            if is_saved {
                write_yaml(&mut yaml, remark, &function, &effect, &causes);
            }
        }
        Output::standard_error().write(|out| out.write_all(text.as_bytes()))?;
        let Some(path) = &self.file else { return Ok(None) };
        let mut output = Output::create(path)?;
        output.write(|out| out.write_all(yaml.as_bytes()))?;
        Ok(Some(output))
    }
}

struct Describer<'a> {
    module: &'a Module,
    renderer: &'a Renderer<'a>,
    functions: HashMap<GlobalId, FunctionRenderer<'a>>,
}

impl Describer<'_> {
    fn effect(&self, remark: &Remark) -> Sentence {
        let verdict = if remark.outcome == Outcome::Done { "did" } else { "could not" };
        let location =
            remark.location.and_then(|node| self.location(node)).or_else(|| self.locate(remark.place));
        Sentence { text: format!("{verdict} {}", remark.action.text), location }
    }

    fn cause(&mut self, step: &Step) -> Sentence {
        let func = step.place.global().and_then(|id| self.module.func(id));
        let subject = match (step.subject, func) {
            (Some(constant), _) if constant.is_constant() => self.renderer.value(constant),
            (Some(local), Some(func)) if local.as_inst().is_none_or(|inst| func.contains(inst)) => {
                self.functions.entry(func.id()).or_insert_with(|| self.renderer.function(func)).value(local)
            }
            _ => "a value".into(),
        };
        Sentence {
            text: format!("because {}", step.reason.text.replace("{}", &subject)),
            location: self.locate(step.place),
        }
    }

    /// An instruction's line, or else the line of the function that holds the place.
    fn locate(&self, place: Place) -> Option<Location> {
        if let Place::Inst(function, inst) = place
            && let Some(node) = self.module.body(function).and_then(|body| body.debug_location(inst))
        {
            return self.location(node);
        }
        let cx = self.module.context();
        let scope = cx.global(place.global()?).debug_info()?;
        let line = cx.node(scope).field(DiField::Line).as_int()? as u32;
        Some(Location { file: printable(cx.scope_file(scope)?.0), line, column: 0 })
    }

    fn location(&self, node: MdId) -> Option<Location> {
        let cx = self.module.context();
        let at = cx.debug_location(node)?;
        Some(Location { file: printable(cx.scope_file(at.scope)?.0), line: at.line, column: at.column })
    }
}

fn write_text(out: &mut String, remark: &Remark, function: &str, effect: &Sentence, causes: &[Sentence]) {
    let at = |Location { file, line, column }: &Location| format!("{file}:{line}:{column}: ");
    let place = effect.location.as_ref().map_or_else(|| format!("@{function}: "), at);
    _ = writeln!(out, "remark: {place}{} [{}]", effect.text, remark.action.pass);
    for cause in causes {
        _ = writeln!(out, "  {}{}", cause.location.as_ref().map(at).unwrap_or_default(), cause.text);
    }
}

fn write_yaml(out: &mut String, remark: &Remark, function: &str, effect: &Sentence, causes: &[Sentence]) {
    // `opt-viewer.py` puts these strings in its pages as they are, so markup is spelled as the IR may spell it.
    let without = |marks: [char; 3], text: &str| {
        let spell = |text: String, mark: char| text.replace(mark, &format!("\\{:02X}", mark as u8));
        format!("'{}'", marks.into_iter().fold(text.replace('\'', "''"), spell))
    };
    let quoted = |text: &str| without(['<', '>', '&'], text);
    let at = |out: &mut String, indent: &str, sentence: &Sentence| {
        if let Some(Location { file, line, column }) = &sentence.location {
            _ = writeln!(
                out,
                "{indent}DebugLoc: {{ File: {}, Line: {line}, Column: {column} }}",
                without(['<', '>', '"'], file)
            );
        }
    };
    let tag = if remark.outcome == Outcome::Done { "Passed" } else { "Missed" };
    _ = writeln!(out, "--- !{tag}\nPass: {}\nName: {}", remark.action.pass, remark.action.name);
    at(out, "", effect);
    _ = writeln!(out, "Function: {}\nArgs:\n  - String: {}", quoted(function), quoted(&effect.text));
    for cause in causes {
        _ = writeln!(out, "  - String: ', '\n  - Cause: {}", quoted(&cause.text));
        at(out, "    ", cause);
    }
    out.push_str("...\n");
}
