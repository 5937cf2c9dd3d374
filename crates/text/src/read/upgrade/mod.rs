//! Old forms, turned into what LLVM 22 makes of them.

mod calls;
mod finish;
mod intrinsics;
mod metadata;

pub(super) use finish::Unfinished;
pub(super) use intrinsics::{
    Modern, Redirects, Upgrade, is_of_a_target, is_replaced_call_by_call, record_kind,
};
pub(super) use metadata::attachment;
