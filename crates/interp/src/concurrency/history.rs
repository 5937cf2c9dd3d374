//! The accesses to one object that a later access could race with, and what its atomic locations publish.
//!
//! Two accesses race if they touch a common byte, one writes, one is not atomic, and neither happens before
//! the other. As in FastTrack, a record is dropped once a later one makes it redundant: the old access happens
//! before the new one, and whatever conflicts with the old access conflicts with the new one too.

use std::collections::BTreeMap;
use std::ops::Range;

use super::clock::{Epoch, ThreadClocks, VectorClock};
use crate::{AccessKind, Place};

const CHUNK: usize = u16::BITS as usize;

/// One access.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Record {
    pub(crate) epoch: Epoch,
    pub(crate) kind: AccessKind,
    pub(crate) is_atomic: bool,
    pub(crate) place: Option<Place>,
}

impl Record {
    fn conflicts_with(&self, other: &Self) -> bool {
        (self.kind.modifies() || other.kind.modifies()) && !(self.is_atomic && other.is_atomic)
    }

    fn is_at_least_as_strong_as(&self, other: &Self) -> bool {
        (self.kind.modifies() || !other.kind.modifies()) && (!self.is_atomic || other.is_atomic)
    }
}

#[derive(Default)]
pub(crate) struct History {
    /// For each chunk of the object, the records, each with a mask of the bytes that it still speaks for.
    chunks: Vec<Vec<(u16, Record)>>,
    /// By offset, the clock that an acquiring load of the present value synchronizes with.
    published: BTreeMap<usize, VectorClock>,
}

impl History {
    /// Records an access by the thread with these `clocks`. Gives an access that it races with, a write if any.
    pub(crate) fn record(
        &mut self,
        bytes: Range<usize>,
        new: Record,
        clocks: &ThreadClocks,
    ) -> Option<Record> {
        let mut chunks = bytes.start / CHUNK..bytes.end.div_ceil(CHUNK);
        if new.kind == AccessKind::Free {
            // Nothing is accessed afterwards, so bytes without a record need none.
            chunks.end = chunks.end.min(self.chunks.len());
        } else if self.chunks.len() < chunks.end {
            self.chunks.resize(chunks.end, Vec::new());
        }
        let mut racing: Option<Record> = None;
        for chunk in chunks {
            let (start, end) =
                (bytes.start.saturating_sub(chunk * CHUNK), CHUNK.min(bytes.end - chunk * CHUNK));
            let touched = u16::MAX << start & u16::MAX >> (CHUNK - end);
            let mut covered = touched;
            self.chunks[chunk].retain_mut(|(mask, old)| {
                if *old == new {
                    covered |= std::mem::take(mask);
                } else if !clocks.has_seen(old.epoch) {
                    let is_best = racing.is_none_or(|found| !found.kind.modifies());
                    if *mask & touched != 0 && old.conflicts_with(&new) && is_best {
                        racing = Some(*old);
                    }
                } else if new.is_at_least_as_strong_as(old) {
                    *mask &= !touched;
                }
                *mask != 0
            });
            self.chunks[chunk].push((covered, new));
        }
        if new.kind.modifies() && !new.is_atomic {
            self.published.extract_if(bytes, |_, _| true).for_each(drop);
        }
        racing
    }

    /// An atomic read at `offset`. Unless it `acquires`, it synchronizes only by way of a later fence.
    pub(crate) fn read_atomically(&self, offset: usize, acquires: bool, clocks: &mut ThreadClocks) {
        if let Some(published) = self.published.get(&offset) {
            if acquires { &mut clocks.now } else { &mut clocks.for_acquire_fence }.join(published);
        }
    }

    /// An atomic store at `offset`, which ends the release sequence there and begins another.
    pub(crate) fn store_atomically(&mut self, offset: usize, releases: bool, clocks: &ThreadClocks) {
        self.published.remove(&offset);
        self.update_atomically(offset, releases, clocks);
    }

    /// The write of a read-modify-write operation, which continues the release sequence at `offset`.
    pub(crate) fn update_atomically(&mut self, offset: usize, releases: bool, clocks: &ThreadClocks) {
        let released = if releases { &clocks.now } else { &clocks.at_release_fence };
        self.published.entry(offset).or_default().join(released);
    }
}
