#![doc = include_str!("../README.md")]

mod accesses;
mod bases;
mod budget;
mod conditions;
mod defined;
mod definedness;
mod demands;
mod dereferenceable;
mod domain;
mod frees;
mod ints;
pub mod linear;
mod objects;
mod offset;
pub mod poison;
mod promises;
mod relations;
mod scopes;
mod solver;
mod speculate;
mod tracker;

pub use bases::{Bases, Decomposition};
pub use definedness::Definedness;
pub use dereferenceable::Inaccessible;
pub use domain::{IntFacts, KnownBits, MAX_WIDTH, Objects, Range, Relation};
pub use llume_ir::BaseOffset;
pub use offset::Offset;
pub use speculate::{Hazard, is_always_speculatable};
pub use tracker::ValueTracker;
