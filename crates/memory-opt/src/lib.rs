#![doc = include_str!("../README.md")]

mod actions;
mod budget;
mod callers;
mod calls;
mod copies;
mod edit;
mod facts;
mod heap;
mod loads;
mod objects;
mod registers;
mod stale_promises;
mod stores;
mod tables;
mod target;
mod transfer;

pub use actions::ACTIONS;
pub use calls::{argpromotion, deadargelim, shrink_failure_paths, specialize};
pub use copies::memcpyopt;
pub use heap::heap_to_stack;
pub use loads::forward_loads;
pub use registers::{calling_conventions, split_slow_paths};
pub use stale_promises::drop_stale_promises;
pub use stores::dse;
pub use tables::relative_tables;
