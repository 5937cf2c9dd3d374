#![doc = include_str!("../README.md")]

mod address;
mod analysis;
mod answer;
mod bounds;
mod catalog;
mod choices;
mod distance;
mod explain;
mod footprint;
mod index;
mod linear;
mod location;
mod mod_ref;
mod module_facts;
mod objects;
mod origins;
mod overlap;
mod shelf;
mod tags;
mod tbaa;
mod threads;

pub use analysis::AliasAnalysis;
pub use answer::{Alias, Doubt, Probe, Proof, Trips};
pub use index::AccessIndex;
pub use location::{Extent, Location, Tags};
pub use module_facts::ModuleFacts;
