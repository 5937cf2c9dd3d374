#![doc = include_str!("../README.md")]

mod analysis;
mod call_targets;
mod constraints;
mod demand_driven;
mod drop_uncalled;
mod explain;
mod mod_ref;
mod object;
mod offsets;
mod pass;
mod solver;

pub use analysis::{PointsTo, PointsToSet};
pub use call_targets::{CallTargets, Callees};
pub use demand_driven::DemandDrivenCallees;
pub use drop_uncalled::drop_uncalled;
pub use explain::Explainer;
pub use mod_ref::{Access, Footprint, ModRefAnalysis};
pub use object::{Location, Object, ObjectId, Site};
pub use offsets::Offsets;
pub use pass::{ACTIONS, called_value_propagation, demand_driven_propagation};
