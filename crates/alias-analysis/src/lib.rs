#![doc = include_str!("../README.md")]

mod analysis;
mod answer;
mod bounds;
mod bucket;
mod byte_set;
mod catalog;
mod choices;
mod distance;
mod explain;
mod fields;
mod footprint;
mod index;
mod location;
mod memory_ssa;
mod mod_ref;
mod module_facts;
mod objects;
mod origins;
mod overlap;
mod pointer_uses;
mod summary;
mod tags;
mod tbaa;
mod threads;

pub use analysis::AliasAnalysis;
pub use answer::{Alias, Doubt, Probe, Proof, Trips};
pub use byte_set::ByteSet;
pub use fields::{Field, FieldModRef};
pub use index::AccessIndex;
pub use location::{Extent, Location, Tags};
pub use memory_ssa::{ClobberWalker, MemorySsa, MemoryState};
pub use module_facts::ModuleFacts;
pub use pointer_uses::{FieldAccess, PointerUse, PointerUses, UseFinder};
pub use summary::{ModRefSets, ModRefSummary, ObjectSet};
pub use threads::Synchronization;
