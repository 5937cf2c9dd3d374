//! Happens-before, by vector clocks.
//!
//! Each thread counts its own releases. Its *vector clock* holds, for every thread, the latest count that it
//! has synchronized with. An event is named by its *epoch*, the thread and that thread's count at the time, and
//! it happens before everything whose vector clock has reached that epoch.

use std::fmt;

use smallvec::SmallVec;

/// A thread's position in the tables of a run. A later thread may take the index of one that is gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ThreadIndex(u16);

impl ThreadIndex {
    pub(crate) const MAIN: Self = Self(0);
    /// Differs from the index of every thread.
    pub(crate) const NOBODY: Self = Self(u16::MAX);
    /// How many threads may exist at once.
    pub(crate) const LIMIT: usize = 1024;

    pub(crate) fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for ThreadIndex {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::MAIN { out.write_str("the main thread") } else { write!(out, "thread {}", self.0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Epoch {
    pub(crate) thread: ThreadIndex,
    count: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct VectorClock(SmallVec<[u64; 4]>);

impl VectorClock {
    fn count(&self, thread: ThreadIndex) -> u64 {
        self.0.get(thread.index()).copied().unwrap_or(0)
    }

    fn make_room(&mut self, threads: usize) {
        self.0.resize(self.0.len().max(threads), 0);
    }

    pub(super) fn join(&mut self, other: &Self) {
        self.make_room(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = other.max(*own));
    }
}

/// What one thread has synchronized with.
#[derive(Clone, Debug, Default)]
pub(crate) struct ThreadClocks {
    thread: ThreadIndex,
    pub(super) now: VectorClock,
    /// `now` as it was at the last release fence. A relaxed store publishes this.
    pub(super) at_release_fence: VectorClock,
    /// What relaxed loads have seen published. The next acquire fence adds it to `now`.
    pub(super) for_acquire_fence: VectorClock,
}

impl ThreadClocks {
    pub(crate) fn of_main_thread() -> Self {
        let mut clocks = Self::default();
        clocks.tick();
        clocks
    }

    /// The clocks of a thread that this one creates. `previous` are those of the last thread with that index.
    pub(crate) fn fork(&mut self, thread: ThreadIndex, previous: Option<Epoch>) -> Self {
        let mut child = Self { thread, now: self.now.clone(), ..Self::default() };
        child.now.make_room(thread.index() + 1);
        child.now.0[thread.index()] = previous.map_or(0, |last| last.count) + 1;
        self.tick();
        child
    }

    pub(crate) fn epoch(&self) -> Epoch {
        Epoch { thread: self.thread, count: self.now.count(self.thread) }
    }

    /// Whether the event at `epoch` happens before what this thread does next.
    pub(crate) fn has_seen(&self, epoch: Epoch) -> bool {
        epoch.count <= self.now.count(epoch.thread)
    }

    /// Starts a new epoch, so that what follows is no part of what has been released.
    pub(crate) fn tick(&mut self) {
        self.now.make_room(self.thread.index() + 1);
        self.now.0[self.thread.index()] += 1;
    }

    /// Everything that `other` has done happens before what this thread does next.
    pub(crate) fn follow(&mut self, other: &Self) {
        self.now.join(&other.now);
    }

    pub(crate) fn acquire_fence(&mut self) {
        self.now.join(&self.for_acquire_fence);
    }

    pub(crate) fn release_fence(&mut self) {
        self.at_release_fence.clone_from(&self.now);
        self.tick();
    }
}
