//! The bound on forwarding in one function.

/// The work that is left for one function.
pub(super) struct Budget(pub usize);

impl Budget {
    pub(super) fn spend(&mut self, work: usize) -> Option<()> {
        self.0 = self.0.checked_sub(work)?;
        Some(())
    }
}
