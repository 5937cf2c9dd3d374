//! What threads see of each other: atomic operations, data races, and promises that another thread breaks.
//!
//! Threads take turns on one memory, so a load always gives the latest value. Orderings only decide what happens
//! before what, and with that whether two accesses race.

use std::ops::Range;

use super::{Machine, Run};
use crate::code::{Atomic, AtomicKind, Code, Ordering};
use crate::concurrency::{Epoch, Record};
use crate::memory::{Bans, ObjectIndex};
use crate::word::{TagId, Word};
use crate::{AccessKind, Breach, Note, Promise};

/// An access by one thread that an attribute of a running call in another thread forbids.
///
/// It counts as part of that call only if it happens before the call ends. Until then, nobody can tell.
pub(super) struct SuspectAccess {
    /// The tag of the argument that has the attribute.
    argument: TagId,
    epoch: Epoch,
    breach: Breach,
}

impl Machine<'_> {
    /// Synchronizes for the accesses that follow, up to [`Self::end_atomic`].
    pub(super) fn begin_atomic(&mut self, code: &Code, atomic: &Atomic) {
        self.access_is_atomic = true;
        let located = self.memory.locate(self.get(code, atomic.pointer), atomic.size);
        let Some((object, offset)) = located.filter(|_| self.threads.may_race) else { return };
        let (kind, ordering) = match atomic.kind {
            AtomicKind::CompareExchange { expected, width, failure } => {
                let found = self.memory[object].contents.read(offset, width, self.memory.endian);
                match found.bits == self.get(code, expected).bits {
                    true => (AtomicKind::Update, atomic.ordering),
                    false => (AtomicKind::Load, failure),
                }
            }
            kind => (kind, atomic.ordering),
        };
        let (history, clocks) = (self.memory[object].history.get_or_insert_default(), self.threads.clocks());
        if kind == AtomicKind::Store {
            return history.store_atomically(offset, ordering.releases, clocks);
        }
        history.read_atomically(offset, ordering.acquires, clocks);
        if kind == AtomicKind::Update {
            history.update_atomically(offset, ordering.releases, clocks);
        }
    }

    pub(super) fn end_atomic(&mut self) {
        self.access_is_atomic = false;
        if self.threads.may_race {
            self.threads.clocks().tick();
            self.offer_turn();
        }
    }

    pub(super) fn fence(&mut self, ordering: Ordering) {
        if ordering.acquires {
            self.threads.clocks().acquire_fence();
        }
        if ordering.releases {
            self.threads.clocks().release_fence();
        }
    }

    /// Runs accesses of the library that do not race with others of their kind, such as those to a mutex.
    pub(crate) fn atomically<T>(&mut self, accesses: impl FnOnce(&mut Self) -> T) -> T {
        self.access_is_atomic = true;
        let result = accesses(self);
        self.access_is_atomic = false;
        result
    }

    /// Whatever was released at `place` happens before what this thread does next.
    pub(crate) fn acquire(&mut self, place: &Word) {
        if let Some((object, offset)) = self.memory.locate(place, 0)
            && let Some(history) = &self.memory[object].history
        {
            history.read_atomically(offset, true, self.threads.clocks());
        }
    }

    /// What this thread has done happens before whatever follows a later [`Self::acquire`] of `place`.
    pub(crate) fn release(&mut self, place: &Word) {
        if let Some((object, offset)) = self.memory.locate(place, 0).filter(|_| self.threads.may_race) {
            let clocks = self.threads.clocks();
            self.memory[object].history.get_or_insert_default().update_atomically(offset, true, clocks);
            clocks.tick();
        }
    }

    /// Records an access, and reports it if it races with an earlier one.
    pub(super) fn check_race(&mut self, object: ObjectIndex, bytes: Range<usize>, kind: AccessKind) -> Run {
        let (place, is_atomic, clocks) = (self.place(), self.access_is_atomic, self.threads.clocks());
        let new = Record { epoch: clocks.epoch(), kind, is_atomic, place };
        let history = self.memory[object].history.get_or_insert_default();
        let Some(old) = history.record(bytes.clone(), new, clocks) else { return Ok(()) };
        // To LLVM a racing read only has no defined value, so an optimizer may add one that it does not use.
        if self.allows_speculation() && !(old.kind.modifies() && kind.modifies()) {
            if !kind.modifies() {
                self.veil_all(bytes, Promise::DataRace);
            }
            return Ok(());
        }
        let [this, other] = [new, old].map(|access| {
            let article = if access.is_atomic { "an atomic" } else { "a" };
            format!("{article} {} by {}", access.kind.noun(), access.epoch.thread)
        });
        let pointer = self.memory[object].pointer().offset(bytes.start as u64);
        let earlier = Note { text: format!("{other} was here"), stack: old.place.into_iter().collect() };
        let notes = std::iter::once(earlier).chain(self.notes_on_object(&pointer)).collect();
        self.breach_with_notes(Promise::DataRace, notes, |machine| {
            format!("{this} races with {other}, at {}", machine.describe_pointer(&pointer))
        })
    }

    /// The end of an object's life counts as a write to all of it.
    pub(super) fn check_race_with_end(&mut self, object: ObjectIndex) -> Run {
        if self.threads.may_race && self.memory[object].history.is_some() {
            self.check_race(object, 0..self.memory[object].contents.len(), AccessKind::Free)?;
        }
        Ok(())
    }

    /// Holds an access to `readnone`, `readonly` and `writeonly` on the arguments, in other threads, that its
    /// pointer is based on. `memory(...)` and `nofree` speak only of what a call's own thread does.
    pub(super) fn check_arguments_of_other_threads(
        &mut self,
        pointer: &Word,
        object: ObjectIndex,
        bytes: Range<usize>,
        kind: AccessKind,
    ) {
        for argument in Vec::from_iter(self.memory.tags.running_elsewhere(pointer.tag)) {
            let (tag, epoch) = (self.memory.tags[argument], self.threads.clocks().epoch());
            let start = self.frames_of(tag.thread)[tag.depth as usize - 1].start;
            let mut banned = tag.own & Bans::READNONE;
            if kind.modifies() {
                banned |= tag.own & Bans::READONLY;
            } else if self.options.strictness.reports(Promise::WriteOnly)
                && !bytes.clone().all(|offset| self.memory[object].written_since(offset, start))
            {
                banned |= tag.own & Bans::WRITEONLY;
            }
            if kind == AccessKind::Write && tag.own.intersects(Bans::ON_UNWRITTEN) {
                let now = self.memory.now();
                self.memory[object].stamp(bytes.clone(), now);
            }
            let is_known =
                |known: &SuspectAccess| known.argument == argument && known.epoch.thread == epoch.thread;
            if !banned.is_empty() && !self.suspect_accesses.iter().any(is_known) {
                let action = format!("{} makes a {} through", epoch.thread, kind.noun());
                let detail = self.describe_ban(argument, &action);
                let breach = Breach {
                    promise: banned.promise(),
                    detail,
                    stack: self.backtrace(),
                    cause: None,
                    notes: Vec::new(),
                };
                self.suspect_accesses.push(SuspectAccess { argument, epoch, breach });
            }
        }
    }

    /// The call that has `argument` ends. Reports the forbidden accesses that it has waited for.
    pub(super) fn settle_suspect_accesses(&mut self, argument: TagId) -> Run {
        for suspect in Vec::from_iter(self.suspect_accesses.extract_if(.., |it| it.argument == argument)) {
            if self.threads.clocks().has_seen(suspect.epoch) {
                let text = format!("that happens before the call ends in {}", self.threads.current);
                self.report(Breach {
                    notes: vec![Note { text, stack: self.backtrace() }],
                    ..suspect.breach
                })?;
            }
        }
        Ok(())
    }
}
