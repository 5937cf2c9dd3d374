//! The limit on walks whose answers cannot be cached.

use llume_ir::Func;

/// Steps left for the few walks that cannot be cached, because their answer depends on the point.
///
/// It grows with the function, so that their total stays linear. Once it is spent they stop at
/// their first value and answer from the caches alone.
pub(crate) struct Budget(usize);

impl Budget {
    pub(crate) fn for_function(f: Func<'_>) -> Self {
        Self(1024 + 32 * f.inst_capacity())
    }

    /// For a walk that stores something at each step.
    pub(crate) fn for_table(f: Func<'_>) -> Self {
        Self(1024 + 2 * f.inst_capacity())
    }

    /// Takes one step, if there is one left.
    pub(crate) fn spend(&mut self) -> bool {
        self.0.checked_sub(1).map(|left| self.0 = left).is_some()
    }
}
