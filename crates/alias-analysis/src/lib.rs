#![doc = include_str!("../README.md")]

mod analysis;
mod answer;
mod bounds;
mod bucket;
mod byte_set;
mod catalog;
mod choices;
mod clobber_walker;
mod distance;
mod explain;
mod field_mod_ref;
mod field_summaries;
mod fields;
mod footprint;
mod index;
mod location;
mod loop_accesses;
mod memory_ssa;
mod mod_ref;
mod module_facts;
mod objects;
mod origins;
mod overlap;
mod phis;
mod pointer_uses;
mod summary;
mod tags;
mod tbaa;
mod threads;

pub use analysis::AliasAnalysis;
pub use answer::{Alias, Doubt, Probe, Proof, Trips};
pub use byte_set::ByteSet;
pub use clobber_walker::ClobberWalker;
pub use field_mod_ref::{FieldAccess, FieldModRef};
pub use fields::Field;
pub use index::AccessIndex;
pub use location::{Extent, Location, Tags};
pub use loop_accesses::LoopAccesses;
pub use memory_ssa::{
    InstAccess, MemoryDef, MemorySsa, MemorySsaBuilder, MemoryState, MemoryUse, PartitionAccess,
};
pub use module_facts::ModuleFacts;
pub use pointer_uses::{PointerUse, PointerUses, UseFinder};
pub use summary::{ModRefSets, ModRefSummary, ObjectSet};
pub use threads::Synchronization;
