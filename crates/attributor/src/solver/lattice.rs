//! The states that a fact can be in.

/// A set of states ordered by how much they claim, with no endless descending chain.
pub trait Lattice: Copy + Eq + Send + Sync + 'static {
    /// The state that claims everything.
    const BEST: Self;

    /// What both states claim.
    fn meet(self, other: Self) -> Self;

    /// What either state claims.
    fn join(self, other: Self) -> Self;

    /// Whether this state claims all that `other` does.
    fn implies(self, other: Self) -> bool {
        self.meet(other) == other
    }
}

/// A property that holds or does not.
impl Lattice for bool {
    const BEST: Self = true;

    fn meet(self, other: Self) -> Self {
        self & other
    }

    fn join(self, other: Self) -> Self {
        self | other
    }
}
