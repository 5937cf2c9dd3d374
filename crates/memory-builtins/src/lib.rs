#![doc = include_str!("../README.md")]

mod allocation;
mod allocator;
mod builtins;
mod flows;
mod infer;
mod lengths;
mod library;
mod named;
mod symbols;
mod target;

pub use allocation::{Allocation, Deallocation, Family};
pub use allocator::{Alignment, Allocator, Contents, Size};
pub use builtins::Builtins;
pub use flows::{Flow, Keep, Source};
pub use infer::{ACTIONS, infer_attributes};
pub use lengths::AccessLength;
pub use named::{AllocatorError, NamedAllocator};
pub use symbols::{is_in_namespace_std, is_library_variable, uses_cxx_runtime};
