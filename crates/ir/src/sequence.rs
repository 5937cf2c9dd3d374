//! Ids, numbered in the order in which they first come.

use crate::{Id, Table};

/// A list of different ids that knows the position of each.
pub struct Sequence<I> {
    order: Vec<I>,
    /// One more than the number of each id, or zero.
    successors: Table<I, u32>,
}

impl<I> Default for Sequence<I> {
    fn default() -> Self {
        Self { order: Vec::new(), successors: Table::default() }
    }
}

impl<I> std::ops::Deref for Sequence<I> {
    type Target = [I];

    fn deref(&self) -> &[I] {
        &self.order
    }
}

impl<I: Id> Sequence<I> {
    /// Gives an id the next number, unless it has one.
    #[inline]
    pub fn add(&mut self, id: I) {
        let successor = self.successors.entry(id);
        if *successor == 0 {
            self.order.push(id);
            *successor = self.order.len() as u32;
        }
    }

    /// Whether an id has been added.
    #[inline]
    pub fn has(&self, id: I) -> bool {
        self.successor(id) != 0
    }

    /// One more than the number of an id, or zero if it has none.
    #[inline]
    pub fn successor(&self, id: I) -> u64 {
        self.successors.get(id).map_or(0, |&successor| successor.into())
    }

    /// The number of an id, if it has one.
    #[inline]
    pub fn position(&self, id: I) -> Option<u32> {
        self.successors.get(id)?.checked_sub(1)
    }

    /// The number of an id that has been added.
    #[inline]
    pub fn number(&self, id: I) -> u64 {
        self.successor(id).saturating_sub(1)
    }

    /// Empties the sequence, in time that is linear in its length, and returns what it had.
    pub fn take(&mut self) -> Vec<I> {
        self.order.iter().for_each(|&id| self.successors[id] = 0);
        std::mem::take(&mut self.order)
    }
}
