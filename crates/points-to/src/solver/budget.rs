//! How large a set may grow before its objects are merged.

use super::sets::{Groups, Size};

/// The most writable objects that a set lists. Each costs an edge for every load and store through the set.
const MOST_WRITABLE: u32 = 256;
/// The most functions and constants that a set lists.
const MOST_READ_ONLY: u32 = 1024;
/// The most objects of either kind that a set lists beside the merged objects.
const MOST_BESIDE_MERGED: u32 = 32;
/// No limit falls below this.
const LEAST_LIMIT: u32 = 4;

/// The steps that the solver may take for each constraint of the program before the limits are halved.
const STEPS_PER_CONSTRAINT: usize = 100;
/// The steps that any program gets.
const LEAST_STEPS: usize = 2_000_000;

/// The limits on sets. They are halved each time that the solver uses up an allowance that is linear in the
/// size of the program, which keeps its time close to linear.
#[derive(Default)]
pub(super) struct Budget {
    halvings: u32,
}

/// Which objects of a set are too many.
#[derive(Clone, Copy)]
pub(super) struct Excess {
    pub writable: bool,
    pub read_only: bool,
}

impl Budget {
    pub(super) fn account(&mut self, steps: usize, constraints: usize) {
        let allowance = LEAST_STEPS.max(STEPS_PER_CONSTRAINT * constraints);
        self.halvings = (steps / allowance).min(u32::BITS as usize - 1) as u32;
    }

    pub(super) fn excess(&self, size: Size, groups: impl FnOnce() -> Groups) -> Option<Excess> {
        if size.writable.max(size.read_only) <= LEAST_LIMIT {
            return None;
        }
        let has_merged = groups().merged;
        let limit = |most: u32| {
            (if has_merged { MOST_BESIDE_MERGED } else { most } >> self.halvings).max(LEAST_LIMIT)
        };
        let excess = Excess {
            writable: size.writable > limit(MOST_WRITABLE),
            read_only: size.read_only > limit(MOST_READ_ONLY),
        };
        (excess.writable || excess.read_only).then_some(excess)
    }
}
