//! Interprocedural SCCP and a points-to analysis with the contents of memory, solved in one fixpoint.
//!
//! ```llvm
//! %p = call ptr @malloc(i64 4)            ; an abstract location, whose contents start undef
//! call void @set(ptr %p, i32 7)           ; @set stores 7 through its parameter
//! %v = load i32, ptr %p                   ; every write to these bytes stores 7, so %v is 7
//! %big = icmp ugt i32 %v, 100             ; false, so the branch on it has one executable edge
//! ```
//!
//! **What it proves.** Which instructions are executable, and for each value a [`LatticeValue`]: one constant,
//! or a pointer into known objects. An *object* is an `alloca`, a `byval` copy, an internal global or an
//! allocation site. For each object it proves whether it escapes, and if it does not, which of its writes can be
//! read and what a read can see. It is flow-insensitive for memory: `transform::forward` adds the order.
//!
//! **The algorithm** has three parts:
//!
//! | Part | What it does |
//! |---|---|
//! | [`sccp`] | Wegman and Zadeck's sparse conditional constant propagation, across calls |
//! | [`contents`] | An inclusion-based, field-sensitive points-to analysis that also joins the values stored |
//! | [`scheduler`] | The worklist that both share |
//!
//! It solves the whole module, or a [`SingleBody`] against the [summaries](summary) of its callees.
//!
//! **Why that is sound.** It starts from "nothing runs, nothing is stored" and only ever moves down the lattices,
//! until every executable instruction agrees with the result. A pointer that goes anywhere that is not followed
//! makes its object escape, so an overdefined value never points into an object that has not escaped. A read
//! sees the join of all writes to an allocation site, so it does not matter how many objects the site makes,
//! which thread writes, or whether `longjmp` comes back.
//!
//! **When it gives up.** On objects that are accessed atomically or as volatile, or whose address goes into an
//! integer, an aggregate or an initializer. Past an object's budget of byte ranges, each further access counts as
//! touching all of the object.

mod call_effect;
mod causes;
mod constant_memory;
mod contents;
mod lattice;
mod module_info;
mod sccp;
mod scheduler;
mod solution;
mod summary;

pub(crate) use call_effect::{CallEffect, runs_unknown_code};
pub(crate) use constant_memory::{constant_source, filled, part_of};
pub(crate) use contents::{LocationKind, PointerFlow};
pub(crate) use lattice::{ByteRange, LatticeValue, LocationId, Pointer};
pub(crate) use module_info::ModuleInfo;
pub(crate) use sccp::{ExecutableEdges, Exits, SingleBody};
pub(crate) use solution::Solution;
pub(crate) use summary::FunctionSummaries;
