//! The passes that change the signatures of internal functions.

pub(crate) mod clone;
mod dead_arguments;
mod promote;
pub(crate) mod signature;
mod specialize;

pub use dead_arguments::deadargelim;
pub use promote::argpromotion;
pub use specialize::specialize;
