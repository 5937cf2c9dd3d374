//! The keys of the parser's caches, and a map from slices to ids that allocates nothing for an entry.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

struct Entry<V> {
    start: u32,
    len: u32,
    hash: u32,
    value: V,
}

pub(super) struct SliceCache<K, V> {
    keys: Vec<K>,
    entries: HashTable<Entry<V>>,
}

impl<K, V> Default for SliceCache<K, V> {
    fn default() -> Self {
        Self { keys: Vec::new(), entries: HashTable::new() }
    }
}

fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<K: Clone + Eq + Hash, V: Copy> SliceCache<K, V> {
    /// It starts again beyond this many entries, so that it stays in the processor's cache.
    const CAPACITY: usize = 7000;

    /// The value for `key`, which `make` gives the first time.
    #[inline]
    pub(super) fn get_or(&mut self, key: &[K], make: impl FnOnce() -> V) -> V {
        let hash = FxBuildHasher.hash_one(key) as u32;
        let same = |entry: &Entry<V>| self.keys[entry.start as usize..][..entry.len as usize] == *key;
        match self.entries.find(widen(hash), same) {
            Some(entry) => entry.value,
            None => self.insert(key, hash, make()),
        }
    }

    fn insert(&mut self, key: &[K], hash: u32, value: V) -> V {
        if self.entries.len() == Self::CAPACITY {
            self.keys.clear();
            self.entries.clear();
        }
        let entry = Entry { start: self.keys.len() as u32, len: key.len() as u32, hash, value };
        self.keys.extend_from_slice(key);
        self.entries.insert_unique(widen(hash), entry, |entry| widen(entry.hash));
        value
    }
}

/// A constant that is common enough to cache.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Simple {
    Natural(u64),
    /// This, less 2^64.
    Negative(u64),
    Zero,
    Undef,
    Poison,
}

/// An array or vector type, but for its element.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sequence {
    Array(u64),
    Vector { len: u32, scalable: bool },
}
