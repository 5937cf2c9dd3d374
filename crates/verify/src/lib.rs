#![doc = include_str!("../README.md")]

#[macro_use]
mod fault;

mod attachments;
mod attributes;
mod body;
mod bundles;
mod calls;
mod checker;
mod constants;
mod debug_info;
mod debug_nodes;
mod dominance;
mod functions;
mod globals;
mod inline_asm;
mod instructions;
mod intrinsics;
mod module_metadata;
mod pads;
mod type_tags;
mod types;

use llume_ir::{GlobalId, Module, Place, parallel};

use crate::checker::Checker;
pub use crate::fault::{Fault, Faults};

/// Finds what LLVM would refuse: at most one fault for each place, in the order of the module.
///
/// With the feature `parallel` of `llume-ir`, it works on all threads.
pub fn verify(module: &Module) -> Result<(), Faults> {
    let checker = Checker::new(module);
    let ids: Vec<GlobalId> = module.context().globals().map(|(id, _)| id).collect();
    let found = parallel::map_with(&ids, body::Scratch::default, |scratch, &id| {
        let mut faults = Faults::default();
        faults.note(Place::Global(id), globals::check(&checker, id));
        if let Some(func) = module.func(id) {
            body::check(&checker, func, scratch, &mut faults);
        }
        faults
    });
    let mut faults: Faults = found.into_iter().flatten().collect();
    module_metadata::check(&checker, &mut faults);
    faults.into_result()
}

/// Finds faults in the debug info of a module that has passed [`verify`].
///
/// LLVM drops the debug info of such a module with a warning. A pass must not add any of them.
pub fn verify_debug_info(module: &Module) -> Result<(), Faults> {
    debug_info::check(module).into_result()
}
