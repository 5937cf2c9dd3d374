//! The passes that change the signatures of internal functions.

pub(crate) mod clone;
mod dead_arguments;
mod failure_paths;
mod promote;
pub(crate) mod signature;
mod specialize;

pub use dead_arguments::deadargelim;
pub use failure_paths::shrink_failure_paths;
pub use promote::argpromotion;
pub use specialize::specialize;
