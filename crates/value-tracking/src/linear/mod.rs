//! Pointers as a base plus a linear expression, such as `%array + 4 * %i + 8`.
//!
//! This is what LLVM's BasicAA calls a decomposed GEP. Alias analysis subtracts two of them, so that equal
//! variables cancel.

mod address;
mod sum;

pub use address::{Address, Addresses};
pub use sum::{Epoch, Goal, Linear, Reading, Sums, Term};
