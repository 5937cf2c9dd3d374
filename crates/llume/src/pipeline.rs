//! Runs passes in order.

use std::io::{self, Write};

use llume_ir::{Module, Report};
use llume_verify::{Faults, verify, verify_debug_info};

use crate::pass::{BodyPass, Options, Pass, Work};

/// When a pipeline checks that the module is well formed, besides where it names `verify`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verification {
    /// Never. Passes may panic on a module that is not well formed.
    Never,
    /// Before the first pass and after the last.
    #[default]
    Ends,
    /// Before the first pass and after every one. A pass must also keep valid debug info valid.
    EachPass,
}

/// Why a run stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The module was not well formed when the run began.
    #[error("the module is not well formed: {0}")]
    InvalidInput(Faults),
    /// Passes broke the module, which is a bug in one of them.
    #[error("the module is not well formed after {}: {faults}", passes.join(","))]
    InvalidResult {
        /// The passes that ran since the module was last checked.
        passes: Vec<&'static str>,
        /// What is wrong. There is at least one.
        faults: Faults,
    },
    /// One of [`Options::allocators`] does not fit the module.
    #[error(transparent)]
    Allocator(#[from] llume_memory_builtins::AllocatorError),
    /// A printer pass could not write its report.
    #[error("cannot write a pass's report: {0}")]
    Output(#[from] io::Error),
}

/// Follows a run: for timers, progress, and the reports of printer passes.
pub trait Observer {
    /// Work begins on a pass, or on several function passes together, whose names are joined by commas.
    fn starting(&mut self, _passes: &str) {}

    /// Whether each function pass should finish the whole module before the next one begins, as a timer needs.
    fn wants_passes_apart(&self) -> bool {
        false
    }

    /// Where printer passes write. With `None` they are skipped.
    fn output(&mut self) -> Option<&mut dyn Write> {
        None
    }
}

impl Observer for () {}

/// Collects what printer passes write.
impl Observer for Vec<u8> {
    fn output(&mut self) -> Option<&mut dyn Write> {
        Some(self)
    }
}

/// Passes in order, with their settings.
#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    passes: Vec<Pass>,
    /// The settings of the built-in passes.
    pub options: Options,
    /// When the module is checked.
    pub verification: Verification,
    /// Whether the caller has verified the module, so that it is not checked again until a pass has run.
    pub input_is_verified: bool,
}

impl Pipeline {
    /// Adds a pass at the end.
    pub fn push(&mut self, pass: Pass) -> &mut Self {
        self.passes.push(pass);
        self
    }

    /// The passes, in order.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// Runs the passes, and returns their counts of what they did.
    ///
    /// # Errors
    /// If the module is found not to be well formed.
    pub fn run(&self, module: &mut Module) -> Result<Report, RunError> {
        let mut report = Report::new();
        self.run_with(module, &mut report, &mut ())?;
        Ok(report)
    }

    /// Runs the passes, which add to `report`. Nothing depends on the number of threads.
    ///
    /// # Errors
    /// If the module is found not to be well formed, an allocator does not fit it, or a printer pass cannot write.
    pub fn run_with(
        &self,
        module: &mut Module,
        report: &mut Report,
        observer: &mut dyn Observer,
    ) -> Result<(), RunError> {
        self.options.check_allocators(module.context())?;
        let together = self.verification != Verification::EachPass && !observer.wants_passes_apart();
        let on_bodies = |pass: &Pass| matches!(pass.work, Work::Function(_));
        let mut checker =
            Checker { checked: self.input_is_verified, changed_by: Vec::new(), debug_info: false };
        for stage in self.passes.chunk_by(|a, b| together && on_bodies(a) && !b.is_barrier) {
            let is_due = match self.verification {
                Verification::Never => false,
                Verification::Ends => !checker.checked,
                Verification::EachPass => true,
            };
            if is_due || matches!(stage[0].work, Work::Verify) {
                checker.check(module, observer)?;
            }
            if self.verification == Verification::EachPass && !checker.debug_info {
                checker.debug_info = verify_debug_info(module).is_ok();
            }
            let names: Vec<_> = stage.iter().map(Pass::name).collect();
            if !matches!(stage[0].work, Work::Verify) {
                observer.starting(&names.join(","));
            }
            match &stage[0].work {
                Work::Function(_) => self.run_on_bodies(stage, module, report),
                Work::Module(run) => run(module, &self.options, report),
                Work::Print(print) => {
                    if let Some(out) = observer.output() {
                        print(module, &self.options, out)?;
                        out.flush()?;
                    }
                    continue;
                }
                Work::Verify => continue,
            }
            checker.changed_by.extend(names);
        }
        if self.verification == Verification::Never { Ok(()) } else { checker.check(module, observer) }
    }

    /// Each body goes through all the passes while it is in the cache.
    fn run_on_bodies(&self, stage: &[Pass], module: &mut Module, report: &mut Report) {
        let prepare = |pass: &Pass| match &pass.work {
            Work::Function(prepare) => Some(prepare(module, &self.options)),
            _ => None,
        };
        let passes: Vec<BodyPass> = stage.iter().filter_map(prepare).collect();
        module
            .run_on_bodies(report, |cx, body, report| passes.iter().for_each(|pass| pass(cx, body, report)));
    }
}

/// Verifies a module, unless it has not changed since the last time.
struct Checker {
    checked: bool,
    changed_by: Vec<&'static str>,
    /// Whether debug info is checked too.
    debug_info: bool,
}

impl Checker {
    fn check(&mut self, module: &Module, observer: &mut dyn Observer) -> Result<(), RunError> {
        let passes = std::mem::take(&mut self.changed_by);
        if std::mem::replace(&mut self.checked, true) && passes.is_empty() {
            return Ok(());
        }
        observer.starting("verify");
        let debug_info = |()| if self.debug_info { verify_debug_info(module) } else { Ok(()) };
        verify(module).and_then(debug_info).map_err(|faults| match passes.is_empty() {
            true => RunError::InvalidInput(faults),
            false => RunError::InvalidResult { passes, faults },
        })
    }
}

impl FromIterator<Pass> for Pipeline {
    fn from_iter<Passes: IntoIterator<Item = Pass>>(passes: Passes) -> Self {
        Self { passes: Vec::from_iter(passes), ..Self::default() }
    }
}
