//! The passes that print what an analysis knows.

pub(crate) mod aa_eval;
pub(crate) mod alias_analysis;
pub(crate) mod attributor;
pub(crate) mod call_graph;
pub(crate) mod capture_tracking;
pub(crate) mod loops;
pub(crate) mod memory_builtins;
pub(crate) mod memory_ssa;
pub(crate) mod points_to;
pub(crate) mod value_tracking;

use llume_ir::Step;
use llume_text::FunctionRenderer;

/// A chain of causes within one function, by the names of its reasons.
fn causes(names: &FunctionRenderer, steps: &[Step]) -> String {
    let words = steps.iter().map(|step| match step.subject {
        Some(subject) => format!("{} {}", step.reason.name, names.value(subject)),
        None => step.reason.name.into(),
    });
    words.collect::<Vec<_>>().join(" <- ")
}
