#![doc = include_str!("../README.md")]

mod actions;
mod dead;
pub mod fold;
mod pass;
mod rules;

pub use actions::ACTIONS;
pub use dead::{remove_dead_code, sweep};
pub use pass::run;
