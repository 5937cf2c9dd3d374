//! Passes that bring a body into the forms that loop and value analyses work best on.

mod actions;
mod lcssa;
mod loop_simplify;
mod mem2reg;

pub use actions::ACTIONS;
pub use lcssa::lcssa;
pub use loop_simplify::loop_simplify;
pub use mem2reg::mem2reg;
