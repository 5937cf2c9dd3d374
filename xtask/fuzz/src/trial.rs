//! One program and one pipeline, and the verdict on them.

use std::fmt;

use anyhow::{Context, Result};
use llume::{Pass, Pipeline, RunError, Verification};
use llume_interp::{End, Freeze, Promise, Strictness};
use llume_ir::{Module, Place, Report};

use crate::behavior::{Behavior, Conditions, Nobody};
use crate::generator::Audience;
use crate::linker::{self, StandIn};
use crate::panics::{self, Panic};
use crate::{audit, native, vacuous};

#[derive(Clone)]
pub(crate) struct Trial {
    pub(crate) text: String,
    pub(crate) passes: Vec<Pass>,
    pub(crate) mode: Mode,
    pub(crate) audience: Audience,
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
    /// The attributor works in a random order.
    Shuffled,
    /// The same, with budgets so small that it keeps reaching them.
    Cramped,
}

/// Marks a saved failure that is to be judged with LLVM.
const WITH_LLVM: &str = "; then: opt-22 -O2";

/// Five ranges for an object, and so two through a parameter, phi or result.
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
    /// It runs wrongly after LLVM's optimizer, with or without our passes.
    LlvmAloneIsWrong,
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
    /// The strictest conditions under which it is defined. The passes' result must be defined under them too.
    conditions: Conditions,
}

impl Original {
    pub(crate) fn new(module: Module) -> Self {
        let mut conditions = Conditions {
            strictness: Strictness::Attributes,
            lasting_dereferenceable: true,
            ..Conditions::default()
        };
        loop {
            let behavior = Behavior::of(&module, conditions, &mut Nobody);
            match behavior.outcome.breaches.first().map(|breach| breach.promise) {
                Some(Promise::Dereferenceable | Promise::DereferenceableOrNull)
                    if conditions.lasting_dereferenceable =>
                {
                    conditions.lasting_dereferenceable = false;
                }
                Some(_) if conditions.strictness == Strictness::Attributes => {
                    conditions.strictness = Strictness::Undefined;
                }
                _ => return Self { module, behavior, conditions },
            }
        }
    }

    /// No attribute or metadata of it is ever broken, not even one that only makes poison.
    fn keeps_all_promises(&self) -> bool {
        self.conditions.strictness == Strictness::Attributes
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
        let llvm = if self.audience == Audience::Llvm { format!("{WITH_LLVM}\n") } else { String::new() };
        format!(
            "; seed: {seed}\n; passes: {}\n; mode: {mode}\n{llvm}{comments}\n{}",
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
        let audience = if field(WITH_LLVM).is_some() { Audience::Llvm } else { Audience::Interpreter };
        Ok(Self { text, passes, mode, audience })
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
        let keeps_all_promises = original.keeps_all_promises();
        let Original { mut module, behavior, conditions } = original;
        if behavior.is_too_long() {
            return Verdict::NoEvidence("it runs too long".into());
        }
        let outcome = panics::catch(|| {
            self.optimize(&mut module, report)?;
            // Whether the two accesses of a race are seen to be one can depend on their order.
            let schedules = if behavior.has_threads { 1..=2 } else { 0..=0 };
            for schedule in schedules {
                self.compare(&behavior, &module, Conditions { schedule, ..conditions })?;
            }
            Ok(())
        });
        let outcome = outcome.map(|compared| match self.audience {
            Audience::Llvm => compared.and_then(|()| self.compare_natively(&behavior, &module)),
            Audience::Interpreter => compared.map(|()| Verdict::Passed),
        });
        match outcome {
            Ok(Ok(verdict)) => verdict,
            Ok(Err(_))
                if (behavior.outcome.choices > 0 || behavior.has_threads)
                    && !self.is_deterministic(&behavior) =>
            {
                Verdict::NoEvidence("what it does depends on the schedule, or on what `freeze` picks".into())
            }
            Ok(Err(failure)) if keeps_all_promises && self.passes_without_vacuous_promises() => {
                Original::read(&self.text).map_or(Verdict::Failed(failure), |original| {
                    let conditions = Conditions { strictness: Strictness::Undefined, ..conditions };
                    self.judge_against(Original { conditions, ..original }, &mut Report::new())
                })
            }
            Ok(Err(failure)) => Verdict::Failed(failure),
            Err(panic) => Verdict::Failed(panic.into()),
        }
    }

    /// Runs the passes' `result`, and holds it and the analyses to the original's `behavior`.
    fn compare(&self, behavior: &Behavior, result: &Module, conditions: Conditions) -> Result<(), Failure> {
        let keeps_all_promises = conditions.strictness == Strictness::Attributes;
        let (run, findings) = audit::watching(result, keeps_all_promises, |observer| {
            Behavior::of(result, conditions, observer)
        });
        // What runs ahead of its guard may break a promise, as long as its result goes unused.
        if !run.is_defined() && self.passes.iter().any(|pass| pass.name() == "licm") {
            let lenient = Conditions { strictness: Strictness::Speculative, ..conditions };
            return behavior.is_refined_by(&Behavior::of(result, lenient, &mut Nobody), result);
        }
        behavior.is_refined_by(&run, result).and(findings)
    }

    /// Gives the `result` to LLVM's optimizer, and holds its native run to the original's `behavior`.
    fn compare_natively(&self, behavior: &Behavior, result: &Module) -> Result<Verdict, Failure> {
        let End::Exit(status) = behavior.outcome.end else {
            return Ok(Verdict::NoEvidence("it does not exit".into()));
        };
        let expected = native::Run { status: status & 0xff, stdout: behavior.outcome.stdout.clone() };
        let broken = |error: anyhow::Error| Failure::new("cannot run LLVM".into(), format!("{error:#}"));
        let text = llume_text::to_string(result);
        if native::screen(&text).map_err(broken)? == expected {
            return Ok(Verdict::Passed);
        } else if native::screen(&self.text).map_err(broken)? != expected {
            return Ok(Verdict::LlvmAloneIsWrong);
        }
        match native::with_commands(&text).map_err(broken)? {
            found if found == expected => Ok(Verdict::Passed),
            found => Err(Failure::new(
                "misleads LLVM".into(),
                format!("it ended with {expected}, and now with {found}"),
            )),
        }
    }

    /// Whether only [vacuous] promises are broken. This takes them out of the input of the first pass that
    /// breaks a promise, and judges the rest of the pipeline again. All else is held to as strictly as before,
    /// also what the passes deduce.
    fn passes_without_vacuous_promises(&self) -> bool {
        let after = |count: usize| {
            let text = Self { passes: self.passes[..count].to_vec(), ..self.clone() }.result_as_text()?;
            llume_text::parse(text).ok()
        };
        let breaks_a_promise = |module| !Original::new(module).keeps_all_promises();
        let first = (0..self.passes.len()).find(|&pass| after(pass + 1).is_some_and(breaks_a_promise));
        let Some((first, mut input)) = first.zip(first.and_then(after)) else { return false };
        let with_promises = llume_text::to_string(&input);
        vacuous::drop_vacuous_promises(&mut input);
        let rest = Self {
            text: llume_text::to_string(&input),
            passes: self.passes[first..].to_vec(),
            mode: self.mode,
            audience: Audience::Interpreter,
        };
        rest.text != with_promises && matches!(rest.judge(&mut Report::new()), Verdict::Passed)
    }

    /// A dare can turn a number that was meant to be exact into poison, which a `freeze` then hides. And a dare
    /// or a cut can hold under one schedule only.
    fn is_deterministic(&self, behavior: &Behavior) -> bool {
        let Ok(module) = llume_text::parse(&self.text) else { return false };
        let picks = [Freeze::Zeros, Freeze::Ones, Freeze::Seeded(1), Freeze::Seeded(2)];
        picks.into_iter().zip(1..).all(|(freeze, schedule)| {
            let again =
                Behavior::of(&module, Conditions { freeze, schedule, ..Conditions::default() }, &mut Nobody);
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
        if self.mode == Mode::Command {
            let reread = llume_text::parse(llume_text::to_string(module));
            *module = reread
                .map_err(|error| Failure::new("prints what cannot be read".into(), error.to_string()))?;
        }
        Ok(())
    }
}
