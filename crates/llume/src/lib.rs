#![doc = include_str!("../README.md")]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "explain")]
mod explained;
mod pass;
mod pipeline;
mod printers;
mod registry;
mod syntax;

pub use llume_alias_analysis as alias_analysis;
pub use llume_attributor as attributor;
pub use llume_bitcode as bitcode;
pub use llume_capture_tracking as capture_tracking;
#[cfg(feature = "explain")]
pub use llume_explain as explain;
pub use llume_flow as flow;
#[cfg(feature = "interp")]
pub use llume_interp as interp;
pub use llume_ir as ir;
pub use llume_licm as licm;
pub use llume_memory_builtins as memory_builtins;
pub use llume_memory_opt as memory_opt;
pub use llume_points_to as points_to;
pub use llume_simplify as simplify;
pub use llume_text as text;
pub use llume_value_tracking as value_tracking;
pub use llume_verify as verify;
pub use pass::{Options, Pass};
pub use pipeline::{Observer, Pipeline, RunError, Verification};
pub use registry::{Registry, actions};
pub use syntax::PipelineError;
