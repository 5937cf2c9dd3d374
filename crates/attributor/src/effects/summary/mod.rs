//! What each body is boiled down to for this stage, in parallel, so that solving never walks instructions.

pub(crate) mod endings;
pub(crate) mod pointers;
pub(crate) mod returns;
pub(crate) mod touch;
