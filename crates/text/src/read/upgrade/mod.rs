//! Old forms, turned into what LLVM 22 makes of them.

mod calls;
mod intrinsics;
mod metadata;

pub(super) use intrinsics::{Modern, Redirects, Upgrade, record_kind};
pub(super) use metadata::attachment;
