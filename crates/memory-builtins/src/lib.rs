#![doc = include_str!("../README.md")]

mod allocation;
mod allocator;
mod builtins;
mod infer;
mod library;
mod named;
mod target;

pub use allocation::{Allocation, Deallocation, Family};
pub use allocator::{Alignment, Allocator, Contents, Size};
pub use builtins::Builtins;
pub use infer::{ACTIONS, infer_attributes};
pub use named::{AllocatorError, NamedAllocator};
