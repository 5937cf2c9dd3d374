//! The last stage of deduction: what is true of parameters and results. One attribute a file. `required` works backwards
//! from uses, over the summaries in [`summary`], and the others forwards, along the edges of [`graph`].

mod align;
mod dereferenceable;
mod edges;
pub(crate) mod graph;
mod no_undef;
mod non_null;
mod poisoning_calls;
mod range;
mod required;
pub(crate) mod summary;

pub(crate) use align::Aligned;
pub(crate) use dereferenceable::{Dereferenceable, Extent};
pub(crate) use no_undef::NoUndef;
pub(crate) use non_null::NonNull;
pub(crate) use poisoning_calls::poisoning_calls;
pub(crate) use range::InRange;
pub(crate) use required::{Required, RequiredOnReturn};
