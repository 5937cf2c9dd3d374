//! A bound on the work that cannot be made linear.

use llume_ir::Body;

/// Steps left for one phase. Real code uses a small part; a phase that runs out leaves the rest alone.
pub(crate) struct Budget(usize);

impl Budget {
    pub(crate) fn for_body(body: &Body) -> Self {
        Self((1 << 16) + 16 * body.inst_capacity())
    }

    /// Takes `steps`, if that many are left.
    pub(crate) fn spend(&mut self, steps: usize) -> bool {
        self.0.checked_sub(steps).map(|left| self.0 = left).is_some()
    }
}
