//! The generator's source of chance.

use std::cell::RefCell;

use super::program::{DARE_END, DARE_START};

/// Random choices, through a shared reference so that they can stand inside any expression.
pub(super) struct Dice {
    rng: RefCell<fastrand::Rng>,
    /// The percentage of possible dares that this program makes.
    daring: u32,
}

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let daring = [0, 3, 8, 20][rng.usize(..4)];
        Self { rng: RefCell::new(rng), daring }
    }

    pub(super) fn below(&self, bound: u32) -> u32 {
        self.rng.borrow_mut().u32(..bound)
    }

    /// From `low` to `high`, both included.
    pub(super) fn between(&self, low: u32, high: u32) -> u32 {
        self.rng.borrow_mut().u32(low..=high)
    }

    pub(super) fn bits(&self) -> u64 {
        self.rng.borrow_mut().u64(..)
    }

    pub(super) fn chance(&self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub(super) fn pick<T: Clone>(&self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize].clone()
    }

    /// One of `choices`, the last few being likelier: those are the newest values.
    pub(super) fn pick_recent<T: Clone>(&self, choices: &[T]) -> Option<T> {
        let start = if self.chance(50) { choices.len().saturating_sub(3) } else { 0 };
        (!choices.is_empty()).then(|| self.pick(&choices[start..]))
    }

    /// `text` in `percent` of all cases, and otherwise nothing.
    pub(super) fn maybe<'t>(&self, percent: u32, text: &'t str) -> &'t str {
        if self.chance(percent) { text } else { "" }
    }

    /// Now and then `promise`, marked as something that may be false.
    pub(super) fn dare(&self, promise: &str) -> String {
        if self.chance(self.daring) { format!("{DARE_START}{promise}{DARE_END}") } else { String::new() }
    }
}
