//! An append-only set that many threads can add to and read at once.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 32;

/// On a cache line of its own, so that threads in different shards do not slow each other.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<HashTable<Entry>>);

/// Keeping the hash spares growth and most mismatches a visit to the item.
#[derive(Clone, Copy)]
struct Entry {
    index: u32,
    hash: u32,
}

fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Reading takes no lock. The index that an item gets depends on which thread comes first.
pub(crate) struct Interner<T> {
    /// The items from before the last [`Interner::pack`], which are quicker to get at.
    packed: Vec<T>,
    recent: boxcar::Vec<T>,
    shards: Box<[Shard; SHARDS]>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { packed: Vec::new(), recent: boxcar::Vec::new(), shards: Box::default() }
    }
}

impl<T: Clone> Clone for Interner<T> {
    fn clone(&self) -> Self {
        let tables =
            self.shards.each_ref().map(|shard| shard.0.lock().unwrap_or_else(PoisonError::into_inner));
        let shards = tables.each_ref().map(|table| Shard(Mutex::new(HashTable::clone(table))));
        let packed = (0..self.len()).map(|index| self.get(index).clone()).collect();
        Self { packed, recent: boxcar::Vec::new(), shards: Box::new(shards) }
    }
}

impl<T> Interner<T> {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> &T {
        self.packed.get(index).unwrap_or_else(|| self.get_recent(index))
    }

    #[inline(never)]
    fn get_recent(&self, index: usize) -> &T {
        &self.recent[index - self.packed.len()]
    }

    pub(crate) fn pack(&mut self) {
        // To move a long list for the sake of a few items would cost more than it saves.
        if self.recent.count() > self.packed.len() / 16 {
            self.pack_all();
        }
    }

    fn pack_all(&mut self) {
        self.packed.reserve_exact(self.recent.count());
        self.packed.extend(std::mem::take(&mut self.recent));
    }

    /// Adds items that no look-up will find, and gives their indices.
    pub(crate) fn extend_unshared(&mut self, items: impl Iterator<Item = T>) -> std::ops::Range<usize> {
        self.pack_all();
        let first = self.packed.len();
        self.packed.extend(items);
        first..self.packed.len()
    }

    pub(crate) fn get_mut(&mut self, index: usize) -> &mut T {
        match index.checked_sub(self.packed.len()) {
            Some(later) => self.recent.get_mut(later).expect("the id belongs to this context"),
            None => &mut self.packed[index],
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.packed.len() + self.recent.count()
    }

    /// Adds an item that no look-up will find.
    pub(crate) fn push_unshared(&self, item: T) -> usize {
        self.packed.len() + self.recent.push(item)
    }

    /// Lets look-ups find an item from [`Interner::push_unshared`], and tells whether they found no equal before.
    pub(crate) fn share(&self, index: usize) -> bool
    where
        T: Hash + Eq,
    {
        let item = self.get(index);
        let (mut table, hash) = self.shard(FxBuildHasher.hash_one(item));
        let is_new = table
            .find(widen(hash), |entry| entry.hash == hash && self.get(entry.index as usize) == item)
            .is_none();
        if is_new {
            table.insert_unique(widen(hash), Entry { index: index as u32, hash }, |entry| widen(entry.hash));
        }
        is_new
    }

    pub(crate) fn unshare_all(&mut self) {
        *self.shards = Default::default();
    }

    /// Makes room to find about `more` items.
    pub(crate) fn reserve(&self, more: usize) {
        for shard in self.shards.iter() {
            let mut table = shard.0.lock().unwrap_or_else(PoisonError::into_inner);
            table.reserve(more / SHARDS, |entry| widen(entry.hash));
        }
    }

    pub(crate) fn intern(&self, item: T) -> usize
    where
        T: Hash + Eq,
    {
        self.find_or_add(FxBuildHasher.hash_one(&item), item, |known, item| known == item, |item| item)
    }

    /// Interns by a borrowed form, which is copied only if it is new.
    pub(crate) fn intern_borrowed<'a, Q: Hash + Eq + ?Sized>(&self, key: &'a Q) -> usize
    where
        T: std::borrow::Borrow<Q> + From<&'a Q>,
    {
        self.find_or_add(FxBuildHasher.hash_one(key), key, |known, key| known.borrow() == *key, T::from)
    }

    pub(crate) fn find_borrowed<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<usize>
    where
        T: std::borrow::Borrow<Q>,
    {
        let (table, hash) = self.shard(FxBuildHasher.hash_one(key));
        let found = table.find(widen(hash), |entry| self.get(entry.index as usize).borrow() == key);
        found.map(|entry| entry.index as usize)
    }

    fn shard(&self, hash: u64) -> (std::sync::MutexGuard<'_, HashTable<Entry>>, u32) {
        let shard = &self.shards[(hash >> 32) as usize % SHARDS];
        (shard.0.lock().unwrap_or_else(PoisonError::into_inner), hash as u32)
    }

    pub(crate) fn find_or_add<K>(
        &self,
        hash: u64,
        key: K,
        matches: impl Fn(&T, &K) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> usize {
        let (mut table, hash) = self.shard(hash);
        let same = |entry: &Entry| entry.hash == hash && matches(self.get(entry.index as usize), &key);
        if let Some(entry) = table.find(widen(hash), same) {
            return entry.index as usize;
        }
        let index = self.push_unshared(make(key));
        table.insert_unique(widen(hash), Entry { index: index as u32, hash }, |entry| widen(entry.hash));
        index
    }
}
