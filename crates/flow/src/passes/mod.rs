//! Passes that bring a body into the forms that loop and value analyses work best on.

mod lcssa;
mod loop_simplify;
mod mem2reg;

pub use lcssa::lcssa;
pub use loop_simplify::loop_simplify;
pub use mem2reg::mem2reg;

/// Every kind of change that these passes report.
pub static ACTIONS: &[&llume_ir::Action] = &[
    &loop_simplify::ADD_PREHEADER,
    &loop_simplify::DEDICATE_EXIT,
    &loop_simplify::MERGE_LATCHES,
    &lcssa::CLOSE_VALUE,
    &mem2reg::PROMOTE_SLOT,
];
