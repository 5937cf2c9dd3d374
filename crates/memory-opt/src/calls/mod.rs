//! The passes that change the signatures of internal functions.

mod dead_arguments;
mod promote;
pub(crate) mod signature;

pub use dead_arguments::deadargelim;
pub use promote::argpromotion;
