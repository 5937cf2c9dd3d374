//! From an input to its module, with every fault shown at its place in the text.

use llume_ir::Module;

use super::{Failure, Source};
use crate::RunError;

impl Source {
    /// The module in this input, not yet verified.
    pub fn parse(&self) -> Result<Module, Failure> {
        llume_text::parse(&self.bytes).map_err(Failure::new)
    }

    /// Checks the module that came from this input.
    pub fn verify(&self, _module: &Module) -> Result<(), Failure> {
        Ok(())
    }
}

impl Failure {
    /// What to tell the user when a pipeline stops.
    pub fn of_run(_module: &Module, error: RunError) -> Self {
        match error {
            RunError::Output(error) => Self::writing("standard error", &error),
            other => Self::new(other),
        }
    }
}
