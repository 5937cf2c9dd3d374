//! Tables from the names and numbers in a text to what they stand for.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cursor::Ident;

/// A map whose keys are nearly always small and close together, but may be anything.
pub(super) struct Numbered<T> {
    dense: Vec<Option<T>>,
    sparse: FxHashMap<u32, T>,
    /// Numbers from here on are sparse.
    limit: usize,
}

impl<T: Copy> Default for Numbered<T> {
    fn default() -> Self {
        Self::new(1024)
    }
}

impl<T: Copy> Numbered<T> {
    /// A table that spends memory on at most `limit` numbers that are not used.
    pub(super) fn new(limit: usize) -> Self {
        Self { dense: Vec::new(), sparse: FxHashMap::default(), limit }
    }

    pub(super) fn reset(&mut self, limit: usize) {
        self.dense.clear();
        self.sparse = FxHashMap::default();
        self.limit = limit;
    }

    #[inline(always)]
    pub(super) fn get(&self, number: u32) -> Option<T> {
        match self.dense.get(number as usize) {
            Some(&entry) => entry,
            None => self.sparse.get(&number).copied(),
        }
    }

    /// Sets an entry, and returns the one that was there.
    #[inline(always)]
    pub(super) fn insert(&mut self, number: u32, value: T) -> Option<T> {
        let index = number as usize;
        if index >= self.limit {
            return self.sparse.insert(number, value);
        }
        if index >= self.dense.len() {
            self.dense.resize((index + 64).min(self.limit), None);
        }
        self.dense[index].replace(value)
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.dense.iter_mut().flatten().chain(self.sparse.values_mut())
    }
}

#[inline(always)]
pub(super) fn hash_of(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name)
}

/// A map whose keys are names or numbers.
pub(super) struct Symbols<'s, T> {
    numbered: Numbered<T>,
    named: HashTable<(Cow<'s, [u8]>, T)>,
}

impl<T: Copy> Default for Symbols<'_, T> {
    fn default() -> Self {
        Self::new(1024)
    }
}

impl<'s, T: Copy> Symbols<'s, T> {
    /// A table for about `count` symbols.
    pub(super) fn new(count: usize) -> Self {
        Self { numbered: Numbered::new(count), named: HashTable::new() }
    }

    /// A table that has room for `count` names.
    pub(super) fn with_capacity(count: usize) -> Self {
        Self { named: HashTable::with_capacity(count), ..Self::new(count) }
    }

    /// Empties the table, in a time that depends only on `count`.
    pub(super) fn reset(&mut self, count: usize) {
        self.numbered.reset(count);
        if self.named.capacity() > 16 * count.max(64) {
            self.named = HashTable::new();
        }
        self.named.clear();
    }

    #[inline(always)]
    pub(super) fn get(&self, ident: &Ident<'_>) -> Option<T> {
        match ident {
            Ident::Number(number) => self.numbered.get(*number),
            Ident::Name(name) => {
                self.named.find(hash_of(name), |entry| entry.0 == *name).map(|entry| entry.1)
            }
        }
    }

    /// Sets an entry, and returns the one that was there.
    #[inline(always)]
    pub(super) fn insert(&mut self, ident: Ident<'s>, value: T) -> Option<T> {
        match ident {
            Ident::Number(number) => self.numbered.insert(number, value),
            Ident::Name(name) => self.insert_name(hash_of(&name), name, value),
        }
    }

    /// As [`Symbols::insert`], with the result of [`hash_of`], so that the name itself is seldom looked at.
    #[inline(always)]
    pub(super) fn insert_name(&mut self, hash: u64, name: Cow<'s, [u8]>, value: T) -> Option<T> {
        match self.named.entry(hash, |entry| entry.0 == name, |entry| hash_of(&entry.0)) {
            Entry::Occupied(mut entry) => Some(std::mem::replace(&mut entry.get_mut().1, value)),
            Entry::Vacant(entry) => {
                entry.insert((name, value));
                None
            }
        }
    }
}
