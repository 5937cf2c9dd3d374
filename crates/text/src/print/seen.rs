//! Remembers which ids a walk has come upon.

use llume_ir::Id;

/// A set of ids.
pub(super) struct Seen<I>(Vec<u64>, std::marker::PhantomData<I>);

impl<I> Default for Seen<I> {
    fn default() -> Self {
        Self(Vec::new(), std::marker::PhantomData)
    }
}

impl<I: Id> Seen<I> {
    /// Whether the id is new.
    #[inline]
    pub(super) fn insert(&mut self, id: I) -> bool {
        let (word, bit) = (id.index() / 64, 1 << (id.index() % 64));
        let is_new = self.0.get(word).is_none_or(|bits| bits & bit == 0);
        if is_new {
            self.0.resize(self.0.len().max(word + 1), 0);
            self.0[word] |= bit;
        }
        is_new
    }
}
