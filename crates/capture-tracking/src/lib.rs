#![doc = include_str!("../README.md")]

mod classify;
mod explain;
mod sites;
mod table;
mod tracker;
mod walk;

pub use classify::{Link, UseEffect, Way, classify_argument, classify_use, may_hold_pointer};
pub use tracker::{CaptureTracker, Captured, Observer};
pub use walk::Escape;
