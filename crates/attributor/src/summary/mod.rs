//! What each body is boiled down to, in parallel, so that solving never walks instructions.

pub(crate) mod address;
mod call;
pub(crate) mod control;
pub(crate) mod effects;
pub(crate) mod epochs;
pub(crate) mod need;
pub(crate) mod paths;
pub(crate) mod pointers;
pub(crate) mod returns;
pub(crate) mod sharing;
pub(crate) mod values;

pub use call::Call;
pub(crate) use call::Promises;
pub(crate) use control::Control;
