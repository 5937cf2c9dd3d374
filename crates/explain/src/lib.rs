#![doc = include_str!("../README.md")]

mod advice;
mod baseline;
mod candidates;
mod charge;
mod cost;
mod describe;
mod diagnostics;
mod explainer;
mod fields;
mod findings;
mod format;
mod language;
mod library;
mod names;
mod notes;
mod optimizer;
mod options;
mod printable;
mod profile;
mod questions;
mod reasons;
mod reentry;
mod source;
mod subject;
mod survivors;
mod trace;
mod transfer;
mod variables;

pub use baseline::{Baseline, BaselineError};
pub use diagnostics::*;
pub use explainer::Explainer;
pub use format::Format;
pub use optimizer::{CorePasses, Optimizer};
pub use options::{IrText, Options, Query};
pub use printable::printable;
pub use profile::{Profile, ProfileError};
pub use questions::QueryError;

/// Optimizes one module, which must be well formed, and says what was missed and why. [`Explainer`] takes several.
///
/// The module is changed in ways that serve only the explanation, so do not compile it afterwards.
///
/// # Errors
/// If [`Options::query`] names something that the module does not have.
pub fn explain(
    module: &mut llume_ir::Module,
    optimizer: &dyn Optimizer,
    options: &Options,
) -> Result<Diagnostics, QueryError> {
    let mut explainer = Explainer::new(optimizer, options);
    explainer.add(module, None);
    explainer.finish()
}
