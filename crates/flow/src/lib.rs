#![doc = include_str!("../README.md")]

mod ancestors;
mod call_graph;
mod call_sites;
mod cfg;
mod cycles;
mod dominators;
pub mod edit;
mod flow;
mod frequency;
mod frontiers;
mod global_uses;
mod graphs;
mod loop_form;
mod loops;
mod must_execute;
mod passes;
mod scc;
mod ssa;
mod termination;

pub use call_graph::{CallGraph, CallGraphNode};
pub use call_sites::CallSites;
pub use cfg::Cfg;
pub use cycles::Cycles;
pub use dominators::DomTree;
pub use flow::Flow;
pub use frequency::{BlockFrequencies, entry_count};
pub use frontiers::Frontiers;
pub use global_uses::{BodyUses, Exposure, GlobalUses};
pub use graphs::Graphs;
pub use loops::{LoopForest, LoopId};
pub use must_execute::{Certainty, MustExecute, Obstacle};
pub use passes::{ACTIONS, lcssa, loop_simplify, mem2reg};
pub use scc::Sccs;
pub use ssa::{Reaching, SsaForm, SsaRepair, SsaSolver, Variable, point_of_use};
pub use termination::is_observable;
