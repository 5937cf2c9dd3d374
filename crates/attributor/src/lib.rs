#![doc = include_str!("../README.md")]

mod attributes;
mod callees;
mod deduction;
mod explain;
mod options;
mod program;
mod reasons;
mod results;
mod solver;
mod summary;
mod write;

use llume_ir::{Action, Module, Report};

pub use callees::Callees;
pub use deduction::Deduction;
pub use options::{Kind, Options};
pub use program::Program;
pub use solver::{Attribute, Lattice, Position, Update};
pub use summary::Call;
pub use write::deduce_attributes;

/// What this crate's passes can do.
pub static ACTIONS: &[&Action] = &write::ACTIONS;

/// The pass `attributor`.
pub fn run(module: &mut Module, options: &Options, report: &mut Report) {
    llume_memory_builtins::infer_attributes(module, report);
    deduce_attributes(module, options, report);
}

/// The pass `attributor-light`: gives library functions their attributes and deduces the others',
/// but changes no code.
pub fn run_light(module: &mut Module, options: &Options, report: &mut Report) {
    llume_memory_builtins::infer_attributes(module, report);
    deduce_attributes(module, options, report);
}
