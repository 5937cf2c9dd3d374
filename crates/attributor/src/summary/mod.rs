//! What each body is boiled down to, in parallel, so that solving never walks instructions.

mod call;
pub(crate) mod control;
mod decomposer;
pub(crate) mod effects;
pub(crate) mod epochs;
pub(crate) mod need;
pub(crate) mod paths;
pub(crate) mod pointers;
pub(crate) mod returns;
pub(crate) mod sharing;
mod touch;
pub(crate) mod values;

pub use call::Call;
pub(crate) use call::Promises;
pub(crate) use control::Control;
pub(crate) use touch::Touch;
