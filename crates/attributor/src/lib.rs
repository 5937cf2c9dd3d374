#![doc = include_str!("../README.md")]

mod control;
mod deduction;
mod effects;
mod explain;
mod options;
mod program;
mod propagate;
mod reasons;
mod results;
mod solver;
mod transform;
mod values;
mod write;

use llume_ir::{Action, Module, Report};

pub use deduction::Deduction;
/// What deduction knows of the callees of indirect calls.
pub use llume_points_to::DemandDrivenCallees as Callees;
pub use options::{Kind, Options};
pub use program::{Call, Program};
pub use solver::{Attribute, Lattice, Position, Update};
pub use transform::weaken::weaken_attributes;
pub use write::deduce_attributes;

/// What this crate's passes can do.
pub static ACTIONS: &[&Action] = &{
    let (deducing, changing) = (options::ACTIONS, transform::ACTIONS);
    let mut all = [deducing[0]; options::ACTIONS.len() + transform::ACTIONS.len()];
    let (first, second) = all.split_at_mut(deducing.len());
    first.copy_from_slice(&deducing);
    second.copy_from_slice(changing);
    all
};

/// The pass `attributor`: propagates constants and the contents of memory, deletes what is dead, moves
/// small allocations to the stack, and deduces attributes for what is left.
pub fn run(module: &mut Module, options: &Options, report: &mut Report) {
    llume_memory_builtins::infer_attributes(module, report);
    let transformer = transform::Transformer::simplify(module, options, report);
    let sole_callees = write::deduce(module, transformer.uses(), options, report);
    transformer.clean_up(module, &sole_callees, report);
}

/// The pass `attributor-light`: gives library functions their attributes and deduces the others',
/// but changes no code.
pub fn run_light(module: &mut Module, options: &Options, report: &mut Report) {
    llume_memory_builtins::infer_attributes(module, report);
    deduce_attributes(module, options, report);
}
