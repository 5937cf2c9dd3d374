//! Old forms of the IR, turned into what LLVM 22 makes of them.
//!
//! The readers of text and of bitcode both ask here, so the same old module reads the same in either format.
//! A reader that has built a whole module calls [`upgrade_module`]. The other items are its steps, for a
//! reader that upgrades each call as it comes.

mod calls;
mod constants;
mod finish;
mod intrinsics;
mod metadata;
mod module;
mod retired;
mod target;

pub use calls::{UpgradedCall, splice_direction};
pub use constants::{fold, is_retired};
pub use finish::{Declarer, Unfinished, finish_calls};
pub use intrinsics::{Declarations, Modern, Upgrade, is_of_a_target, is_replaced_call_by_call, record_kind};
pub use metadata::attachment;
pub use module::{UpgradeError, upgrade_module};
pub use retired::expand_retired_expressions;
pub use target::implied_data_layout;
