//! One program and one pipeline, and the verdict on them.

use std::fmt;

use anyhow::{Context, Result};
use llume::{Pass, Pipeline, RunError, Verification};
use llume_interp::{Freeze, Strictness};
use llume_ir::{Flags, Module, Place, Report};

use crate::audit;
use crate::behavior::{Behavior, Nobody};
use crate::linker::{self, StandIn};
use crate::panics::{self, Panic};

#[derive(Clone)]
pub(crate) struct Trial {
    pub(crate) text: String,
    pub(crate) passes: Vec<Pass>,
    pub(crate) mode: Mode,
}

/// How the passes are run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    /// With the verifier after each.
    Apart,
    /// As `llume-opt` does: function passes back to back, and then through the printer and the reader.
    Command,
    /// The passes see decoys for the weak definitions.
    Decoys,
    /// They see declarations for them.
    Declarations,
    /// The attributor works in a random order, and must give what it gives in its own.
    Shuffled,
    /// The same, with budgets so small that it keeps reaching them.
    Cramped,
}

/// Five ranges for an object, and so two for a proxy.
const CRAMPED_RANGES: u8 = 5;

const MODES: [(Mode, &str); 6] = [
    (Mode::Apart, "apart"),
    (Mode::Command, "command"),
    (Mode::Decoys, "decoys"),
    (Mode::Declarations, "declarations"),
    (Mode::Shuffled, "shuffled"),
    (Mode::Cramped, "cramped"),
];

pub(crate) enum Verdict {
    Passed,
    /// The program is not one that the passes must preserve.
    NoEvidence(String),
    Failed(Failure),
}

#[derive(Clone)]
pub(crate) struct Failure {
    /// The same for failures that likely have one cause.
    pub(crate) kind: String,
    pub(crate) detail: String,
}

impl Failure {
    pub(crate) fn new(kind: String, detail: String) -> Self {
        Self { kind, detail }
    }
}

impl From<Panic> for Failure {
    fn from(panic: Panic) -> Self {
        Self::new(format!("panics at {}", panic.location), panic.message)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.kind, self.detail.trim_end())
    }
}

/// A module that is ready for the passes, and what it does.
pub(crate) struct Original {
    pub(crate) module: Module,
    pub(crate) behavior: Behavior,
    /// No attribute or metadata of it is ever broken, not even one that only makes poison.
    pub(crate) keeps_all_promises: bool,
}

impl Original {
    pub(crate) fn new(module: Module) -> Self {
        let run = |strictness| Behavior::of(&module, strictness, Freeze::default(), &mut Nobody);
        let strict = run(Strictness::Attributes);
        let keeps_all_promises = strict.is_defined();
        let behavior = if keeps_all_promises { strict } else { run(Strictness::Undefined) };
        Self { module, behavior, keeps_all_promises }
    }

    pub(crate) fn read(text: &str) -> Result<Self, String> {
        let module = llume_text::parse(text).map_err(|error| error.to_string())?;
        llume_verify::verify(&module)
            .and_then(|()| llume_verify::verify_debug_info(&module))
            .map_err(|faults| faults.to_string())?;
        let original = Self::new(module);
        if !original.behavior.is_defined() {
            return Err(original.behavior.outcome.describe(&original.module));
        }
        Ok(original)
    }
}

impl Trial {
    pub(crate) fn pipeline_text(&self) -> String {
        let names: Vec<_> = self.passes.iter().map(Pass::name).collect();
        if names.is_empty() { "verify".into() } else { names.join(",") }
    }

    /// The module, below comments that say how to run it.
    pub(crate) fn to_saved(&self, seed: u64, failure: &Failure) -> String {
        let mode = MODES.iter().find(|known| known.0 == self.mode).map_or("", |known| known.1);
        let comments: String = failure.to_string().lines().map(|line| format!("; {line}\n")).collect();
        format!(
            "; seed: {seed}\n; passes: {}\n; mode: {mode}\n{comments}\n{}",
            self.pipeline_text(),
            self.text
        )
    }

    pub(crate) fn from_saved(text: String) -> Result<Self> {
        let field = |name: &str| text.lines().find_map(|line| line.strip_prefix(name));
        let passes = Pipeline::parse(field("; passes: ").unwrap_or("default"))?.passes().to_vec();
        let mode = field("; mode: ").unwrap_or("apart");
        let mode = MODES
            .iter()
            .find(|known| known.1 == mode)
            .with_context(|| format!("there is no mode '{mode}'"))?
            .0;
        Ok(Self { text, passes, mode })
    }

    /// What the passes make of the program, if they finish.
    pub(crate) fn result_as_text(&self) -> Option<String> {
        let result = panics::catch(|| {
            let mut module = llume_text::parse(&self.text).ok()?;
            _ = self.optimize(&mut module, &mut Report::new());
            Some(llume_text::to_string(&module))
        });
        result.ok()?
    }

    pub(crate) fn judge(&self, report: &mut Report) -> Verdict {
        match panics::catch(|| Original::read(&self.text)) {
            Ok(Ok(original)) => self.judge_against(original, report),
            Ok(Err(why)) => Verdict::NoEvidence(why),
            Err(panic) => Verdict::Failed(panic.into()),
        }
    }

    /// `original` is this trial's program, and is defined.
    pub(crate) fn judge_against(&self, original: Original, report: &mut Report) -> Verdict {
        let Original { mut module, behavior, keeps_all_promises } = original;
        if behavior.is_too_long() {
            return Verdict::NoEvidence("it runs too long".into());
        }
        let strictness = if keeps_all_promises { Strictness::Attributes } else { Strictness::Undefined };
        let speculates = self.passes.iter().any(|pass| pass.name() == "licm");
        let outcome = panics::catch(|| {
            self.optimize(&mut module, report)?;
            let (mut result, mut findings) = audit::watching(&module, keeps_all_promises, |observer| {
                Behavior::of(&module, strictness, Freeze::default(), observer)
            });
            // What runs ahead of its guard may break a promise, as long as its result goes unused.
            if speculates && !result.is_defined() {
                result = Behavior::of(&module, Strictness::Speculative, Freeze::default(), &mut Nobody);
                findings = Ok(());
            }
            behavior.is_refined_by(&result, &module)?;
            findings.map(|()| Verdict::Passed)
        });
        match outcome {
            Ok(Ok(verdict)) => verdict,
            Ok(Err(_)) if behavior.outcome.choices > 0 && !self.is_deterministic(&behavior) => {
                Verdict::NoEvidence("what it does depends on what `freeze` picks".into())
            }
            Ok(Err(failure)) if keeps_all_promises && self.poison_hides_a_breach() => {
                Original::read(&self.text).map_or(Verdict::Failed(failure), |original| {
                    self.judge_against(Original { keeps_all_promises: false, ..original }, &mut Report::new())
                })
            }
            Ok(Err(failure)) => Verdict::Failed(failure),
            Err(panic) => Verdict::Failed(panic.into()),
        }
    }

    /// Poison breaks no `range` or `nonnull`, but the number that a later pass puts in its place may. So
    /// this looks for a stage that keeps all promises, and would not without its instruction flags.
    fn poison_hides_a_breach(&self) -> bool {
        let drop_flags = Pass::function("drop-flags", |_, body, _| {
            for inst in Vec::from_iter(body.all_insts()) {
                body.set_flags(inst, Flags::empty());
            }
        });
        let keeps_all_promises = |passes: Vec<Pass>| {
            let text = Self { passes, ..self.clone() }.result_as_text()?;
            Some(Original::new(llume_text::parse(text).ok()?).keeps_all_promises)
        };
        (0..self.passes.len())
            .map(|done| self.passes[..done].to_vec())
            .take_while(|stage| keeps_all_promises(stage.clone()) == Some(true))
            .any(|stage| keeps_all_promises([stage, vec![drop_flags.clone()]].concat()) == Some(false))
    }

    /// A dare can turn a number that was meant to be exact into poison, which a `freeze` then hides.
    fn is_deterministic(&self, behavior: &Behavior) -> bool {
        let Ok(module) = llume_text::parse(&self.text) else { return false };
        [Freeze::Zeros, Freeze::Ones, Freeze::Seeded(1), Freeze::Seeded(2)].into_iter().all(|freeze| {
            let again = Behavior::of(&module, Strictness::Undefined, freeze, &mut Nobody);
            behavior.is_refined_by(&again, &module).is_ok() && again.is_refined_by(behavior, &module).is_ok()
        })
    }

    fn optimize(&self, module: &mut Module, report: &mut Report) -> Result<(), Failure> {
        let hidden = match self.mode {
            Mode::Decoys => linker::hide(module, StandIn::Decoy),
            Mode::Declarations => linker::hide(module, StandIn::Declaration),
            Mode::Apart | Mode::Command | Mode::Shuffled | Mode::Cramped => linker::Hidden::default(),
        };
        let mut pipeline: Pipeline = self.passes.iter().cloned().collect();
        pipeline.input_is_verified = true;
        let is_shuffled = matches!(self.mode, Mode::Shuffled | Mode::Cramped);
        pipeline.options.attributor_shuffle = is_shuffled.then_some(1);
        if self.mode == Mode::Cramped {
            pipeline.options.attributor_max_ranges = CRAMPED_RANGES;
        }
        pipeline.verification =
            if self.mode == Mode::Command { Verification::Ends } else { Verification::EachPass };
        pipeline.run_with(module, report, &mut ()).map_err(|error| {
            let function =
                |place: Place| Some(module.context().global_name(place.global()?).escape_ascii().to_string());
            let place = match &error {
                RunError::InvalidResult { faults, .. } => function(faults[0].place),
                _ => None,
            };
            Failure::new("leaves invalid IR".into(), format!("{error}, in @{}", place.unwrap_or_default()))
        })?;
        hidden.link(module);
        llume_verify::verify_debug_info(module)
            .map_err(|faults| Failure::new("breaks the debug info".into(), faults.to_string()))?;
        if is_shuffled {
            pipeline.options.attributor_shuffle = None;
            let in_order = llume_text::parse(&self.text).ok().and_then(|mut module| {
                pipeline.run_with(&mut module, &mut Report::new(), &mut ()).ok()?;
                Some(llume_text::to_string(&module))
            });
            if in_order != Some(llume_text::to_string(module)) {
                let ranges = pipeline.options.attributor_max_ranges;
                let flags = format!("see -attributor-shuffle=1 with -attributor-max-ranges={ranges}");
                return Err(Failure::new("depends on the order".into(), flags));
            }
        }
        if self.mode == Mode::Command {
            let reread = llume_text::parse(llume_text::to_string(module));
            *module = reread
                .map_err(|error| Failure::new("prints what cannot be read".into(), error.to_string()))?;
        }
        Ok(())
    }
}
