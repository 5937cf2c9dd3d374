//! Turning a variable that is assigned in many places into SSA values.

mod repair;
mod solver;

pub use repair::{SsaRepair, Variable, point_of_use};
pub use solver::{Reaching, SsaForm, SsaSolver};
