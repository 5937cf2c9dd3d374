//! Solves liveness, constants, pointers and the contents of memory together, for the whole module.
//!
//! **What it proves.** Which instructions can run, and for each value a [`State`]: one constant, or a
//! pointer into a known set of objects. An object is a stack slot, a `byval` copy, an internal global or
//! the result of a `noalias` call. For each it proves whether it escapes, and if not, which writes can
//! be read and what a read can see, in any order of execution. `transform::forward` adds the order.
//!
//! **Why that is sound.** It starts from "nothing runs, nothing is stored" and only ever weakens, until
//! every instruction that can run agrees with the result. A pointer that goes anywhere that is not
//! followed makes its object escape, so a value in the state [`State::Unknown`] never points into an
//! object that has not. Reads see the join of all writes to an allocation site, so it does not matter
//! how many objects the site makes, which thread writes, or whether `longjmp` comes back.
//!
//! **Why the order does not matter.** See [`waits`] and [`joins`].
//!
//! **When it gives up.** On objects that are accessed atomically or as volatile, or whose address goes
//! into an integer, an aggregate or an initializer. Past its budget of different ranges, the
//! reads or the writes of an object all count as touching all of it.

mod budgets;
mod calls;
mod causes;
mod contents;
mod frame;
mod joins;
mod mentions;
mod moves;
mod objects;
mod offsets;
mod queues;
mod ranges;
mod solution;
mod solver;
mod state;
mod transfer;
mod waits;

pub(crate) use calls::CallEffect;
pub(crate) use contents::{filled, part_of};
pub(crate) use frame::Exits;
pub(crate) use mentions::{Mentions, Symbols};
pub(crate) use moves::MemoryIntrinsic;
pub(crate) use objects::{NodeId, Origin, Travel};
pub(crate) use solution::{Signature, Solution};
pub(crate) use solver::solve;
pub(crate) use state::{Extent, Pointer, State};
pub(crate) use transfer::{constant_source, global_and_offset};
