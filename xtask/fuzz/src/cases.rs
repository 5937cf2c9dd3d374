//! From a seed to a program that is known to be defined, and a pipeline for it.

use llume::{Pass, Pipeline, Registry};
use llume_ir::Place;

use crate::generator::{self, Audience};
use crate::panics;
use crate::trial::{Failure, Mode, Original};

/// The program of a seed, with the dares that do not hold taken back.
///
/// A program that is undefined even without dares is a failure of the generator or the interpreter.
pub(crate) fn program(seed: u64, audience: Audience) -> Result<(String, Original), (String, Failure)> {
    let mut program = generator::generate(seed, audience);
    let mut rng = fastrand::Rng::with_seed(seed);
    let settled = panics::catch(|| {
        loop {
            let text = program.text().to_owned();
            let invalid = |why: String| Failure::new("the generated program is invalid".into(), why);
            let (module, map) =
                llume_text::parse_with_source_map(&text).map_err(|error| invalid(error.to_string()))?;
            llume_verify::verify(&module).map_err(|faults| invalid(faults.to_string()))?;
            let original = Original::new(module);
            let outcome = &original.behavior.outcome;
            if original.behavior.is_defined() {
                return Ok((text, original));
            }
            // The likeliest culprit made the poison, or stands where it went wrong, or on a call around that.
            let breach = outcome.breaches.first();
            let places = breach
                .iter()
                .flat_map(|it| it.cause.iter().map(|cause| cause.place).chain(it.stack.iter().copied()));
            let suspects = places.flat_map(|at| {
                [at.inst.map(|inst| Place::Inst(at.function, inst)), Some(Place::Global(at.function))]
            });
            let mut lines = suspects.flatten().filter_map(|place| Some(map.span(&text, place)?.line));
            if !(lines.any(|line| program.take_back(|at| at == line))
                || program.take_back(|_| rng.bool())
                || program.take_back(|_| true))
            {
                let promise = breach.map_or("down".into(), |breach| breach.promise.to_string());
                return Err(Failure::new(
                    format!("the generated program breaks {promise}"),
                    outcome.describe(&original.module),
                ));
            }
        }
    });
    settled.unwrap_or_else(|panic| Err(panic.into())).map_err(|failure| (program.text().to_owned(), failure))
}

/// Where pipelines come from.
pub(crate) struct Pipelines {
    pinned: Option<Vec<Pass>>,
    /// The pipelines that people run.
    usual: Vec<Vec<Pass>>,
    /// The passes that change something, with the larger ones listed more than once.
    weighted: Vec<Pass>,
    pub(crate) audience: Audience,
}

impl Pipelines {
    pub(crate) fn new(registry: &Registry, pinned: Option<Vec<Pass>>, audience: Audience) -> Self {
        let usual = ["default", "attributor,instsimplify,licm"].map(|text| registry.parse(text));
        let weight = |pass: &Pass| match pass.name() {
            "verify" | "aa-eval" => 0,
            name if name.starts_with("print") => 0,
            "attributor" | "licm" => 5,
            "attributor<thorough>" | "instsimplify" | "mem2reg" | "loop-rotate" => 2,
            _ => 1,
        };
        Self {
            pinned,
            audience,
            usual: usual.iter().flatten().map(Pipeline::passes).map(<[Pass]>::to_vec).collect(),
            weighted: registry
                .passes()
                .iter()
                .flat_map(|pass| std::iter::repeat_n(pass.clone(), weight(pass)))
                .collect(),
        }
    }

    /// Whether the pass of this name is ever run.
    pub(crate) fn include(&self, name: &str) -> bool {
        self.pinned.as_ref().unwrap_or(&self.weighted).iter().any(|pass| pass.name() == name)
    }

    pub(crate) fn choose(&self, seed: u64) -> (Vec<Pass>, Mode) {
        let mut rng = fastrand::Rng::with_seed(!seed);
        let mode = match rng.u8(..10) {
            0..=2 => Mode::Apart,
            3 => Mode::Shuffled,
            4 => Mode::Cramped,
            5 | 6 => Mode::Command,
            7 | 8 => Mode::Decoys,
            _ => Mode::Declarations,
        };
        let passes = match (&self.pinned, rng.u8(..20)) {
            (Some(pinned), _) => pinned.clone(),
            // LLVM acts on attributes, so most of its programs should get some.
            (None, 0..=11) if self.audience == Audience::Llvm => {
                rng.choice(&self.usual).cloned().unwrap_or_default()
            }
            // The analyses alone, on the program as it was made.
            (None, 0) => Vec::new(),
            (None, 1..=4) => rng.choice(&self.usual).cloned().unwrap_or_default(),
            (None, _) => (0..rng.u8(1..=4)).filter_map(|_| rng.choice(&self.weighted).cloned()).collect(),
        };
        (passes, mode)
    }
}
