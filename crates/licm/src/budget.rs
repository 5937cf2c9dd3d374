//! A bound on the work that cannot be made linear.

use llume_ir::Body;

/// Steps left for one kind of work in one function. Real code uses a small part.
#[derive(Clone, Copy)]
pub(crate) struct Budget(usize);

impl Budget {
    pub(crate) fn for_body(body: &Body) -> Self {
        Self((1 << 16) + 16 * body.inst_capacity())
    }

    /// Takes `steps`, and returns whether any are left.
    pub(crate) fn spend(&mut self, steps: usize) -> bool {
        self.0 = self.0.saturating_sub(steps);
        !self.is_spent()
    }

    pub(crate) fn is_spent(self) -> bool {
        self.0 == 0
    }
}
