//! Records breaches and ends the run.

use smallvec::SmallVec;

use super::target::Definition;
use super::{Machine, Run, Stop};
use crate::memory::{Extent, Kind};
use crate::traces::{TRACE_DEPTH, TraceId};
use crate::word::{Origin, TagId, Word};
use crate::{Breach, Cause, End, Limit, Note, Place, Promise};

/// How many calls a reported stack has at most.
const STACK_LIMIT: usize = 64;

impl Machine<'_> {
    /// Where each call has got to, innermost first.
    fn places(&self) -> impl Iterator<Item = Place> {
        self.stack.frames.iter().rev().enumerate().map(|(index, frame)| {
            let next = if index == 0 { self.stack.pc } else { frame.pc };
            let inst = match &frame.target.definition {
                Definition::Code(code) => code.insts[next.saturating_sub(1)],
                Definition::Library(_) => None,
            };
            Place { function: frame.function(), inst }
        })
    }

    pub(crate) fn backtrace(&self) -> Vec<Place> {
        self.places().take(STACK_LIMIT).collect()
    }

    /// The innermost few instructions.
    pub(crate) fn trace(&mut self) -> TraceId {
        let places = self.places().filter(|place| place.inst.is_some()).take(TRACE_DEPTH);
        self.program.traces.intern(&SmallVec::<[Place; TRACE_DEPTH]>::from_iter(places))
    }

    /// The innermost instruction.
    pub(super) fn place(&self) -> Option<Place> {
        self.places().find(|place| place.inst.is_some())
    }

    #[cold]
    fn record(
        &mut self,
        promise: Promise,
        origin: Origin,
        notes: Vec<Note>,
        detail: impl FnOnce(&Self) -> String,
    ) -> Run {
        if self.reported.contains(&(promise, self.place())) {
            return Ok(());
        }
        let cause = origin.0.checked_sub(1).map(|index| self.causes[index as usize]);
        self.report(Breach { promise, detail: detail(self), stack: self.backtrace(), cause, notes })
    }

    /// Lists a breach, unless its promise has been broken at its place before.
    pub(super) fn report(&mut self, breach: Breach) -> Run {
        let place = breach.stack.iter().copied().find(|place| place.inst.is_some());
        if self.reported.insert((breach.promise, place)) {
            self.breaches.push(breach);
        }
        if self.options.keep_going { Ok(()) } else { Err(self.stop(End::Breach)) }
    }

    /// Reports undefined behaviour. This returns only if the run keeps going.
    #[cold]
    pub(crate) fn breach(&mut self, promise: Promise, detail: impl FnOnce(&Self) -> String) -> Run {
        self.record(promise, Origin::NONE, Vec::new(), detail)
    }

    #[cold]
    pub(super) fn breach_with_notes(
        &mut self,
        promise: Promise,
        notes: Vec<Note>,
        detail: impl FnOnce(&Self) -> String,
    ) -> Run {
        self.record(promise, Origin::NONE, notes, detail)
    }

    /// The same, with notes on where the object behind `pointer` was allocated and freed.
    #[cold]
    pub(crate) fn breach_at(
        &mut self,
        promise: Promise,
        pointer: &Word,
        detail: impl FnOnce(&Self) -> String,
    ) -> Run {
        self.breach_with_notes(promise, self.notes_on_object(pointer), detail)
    }

    pub(super) fn notes_on_object(&self, pointer: &Word) -> Vec<Note> {
        let tag = &self.memory.tags[pointer.tag];
        let extent = self.memory.target(pointer).map_or(tag.extent, |object| self.memory[object].extent);
        let events = [("allocated", extent.site), ("freed", self.memory.tags[tag.root].freed_at)];
        let notes = events.into_iter().map(|(event, site)| Note {
            text: format!("the memory was {event} here"),
            stack: self.program.traces.get(site).to_vec(),
        });
        notes.filter(|note| !note.stack.is_empty()).collect()
    }

    /// Reports that `value`, which plays the given role, is undef or poison.
    #[cold]
    pub(crate) fn misuse(
        &mut self,
        promise: Promise,
        value: Word,
        role: impl FnOnce(&Self) -> String,
    ) -> Run {
        self.record(promise, value.origin, Vec::new(), |machine| {
            format!("{} is {}", role(machine), value.flaw())
        })
    }

    /// Reports undefined behaviour that no run can go on from.
    #[cold]
    pub(crate) fn fatal(&mut self, promise: Promise, detail: &str) -> Stop {
        self.breach(promise, |_| detail.into()).err().unwrap_or_else(|| self.stop(End::Breach))
    }

    /// The origin for undef or poison that the current instruction makes by breaking `promise`.
    #[cold]
    pub(crate) fn origin(&mut self, promise: Promise) -> Origin {
        let Some(place) = self.place() else { return Origin::NONE };
        let causes = &mut self.causes;
        *self.origins.entry(Cause { promise, place }).or_insert_with(|| {
            causes.push(Cause { promise, place });
            Origin(causes.len() as u32)
        })
    }

    /// The same, after reporting the promise if the run is that strict.
    #[cold]
    pub(crate) fn make_poison(
        &mut self,
        promise: Promise,
        detail: impl FnOnce(&Self) -> String,
    ) -> Run<Origin> {
        if self.options.strictness.reports(promise) {
            self.breach(promise, detail)?;
        }
        Ok(self.origin(promise))
    }

    pub(crate) fn stop(&mut self, end: End) -> Stop {
        self.end = end;
        Stop
    }

    #[cold]
    pub(crate) fn unsupported(&mut self, what: String) -> Stop {
        self.stop(End::Unsupported { what, stack: self.backtrace() })
    }

    #[cold]
    pub(crate) fn limit(&mut self, limit: Limit) -> Stop {
        self.stop(End::Limit { limit, stack: self.backtrace() })
    }

    /// The program ends abnormally, which a `willreturn` call must not let happen.
    #[cold]
    pub(crate) fn abort(&mut self, reason: &str) -> Stop {
        let kept = self.forbid(self.stack.rules.willreturn, Promise::WillReturn, reason);
        kept.err().unwrap_or_else(|| self.stop(End::Abort { reason: reason.into(), stack: self.backtrace() }))
    }

    pub(crate) fn describe_object(&self, extent: &Extent) -> String {
        let slot = self.memory.live(extent);
        let size = extent.size;
        match (slot.and_then(|slot| self.memory[slot].global), extent.kind, slot.is_some()) {
            (Some(global), Kind::Code | Kind::Unknown, _) => self.program.name(global),
            (Some(global), Kind::Constant, _) => {
                format!("the {size}-byte constant {}", self.program.name(global))
            }
            (Some(global), ..) => format!("the {size}-byte global {}", self.program.name(global)),
            (_, Kind::Stack, true) => format!("a stack object of {size} bytes"),
            (_, Kind::Stack, false) => format!("a stack object of {size} bytes that is gone"),
            (_, Kind::Heap, true) => format!("a heap allocation of {size} bytes"),
            (_, Kind::Heap, false) => format!("a freed heap allocation of {size} bytes"),
            (_, Kind::Code, _) => "a label".into(),
            (_, Kind::Errno, _) => "errno".into(),
            _ => format!("an object of the library of {size} bytes"),
        }
    }

    pub(crate) fn describe_pointer(&self, pointer: &Word) -> String {
        let tag = &self.memory.tags[pointer.tag];
        let extent = self.memory.target(pointer).map_or(tag.extent, |slot| self.memory[slot].extent);
        match pointer.address() {
            address if extent.birth != 0 => {
                format!(
                    "offset {} of {}",
                    address.wrapping_sub(extent.base) as i64,
                    self.describe_object(&extent)
                )
            }
            0 => "null".into(),
            address if tag.root == TagId::EXPOSED => {
                format!("{address:#x}, where no live object has been exposed")
            }
            address => format!("{address:#x}, which is based on no object"),
        }
    }
}
