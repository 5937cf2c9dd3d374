//! The checks behind attributes and metadata that apply to a value, an access or a use of an address.

use std::ops::Range;

use llume_ir::GlobalId;

use super::{Machine, Run};
use crate::arithmetic::float;
use crate::arithmetic::integer::Relation;
use crate::contract::ValuePromises;
use crate::memory::{Bans, Depth, Kind, Manner, ObjectIndex, Promiser};
use crate::word::{Origin, TagId, Word};
use crate::{AccessKind, Promise, Strictness};

/// What a promise is about, for messages.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Value,
    Argument(GlobalId, usize),
    Result(GlobalId),
}

fn in_range(bits: u128, &(low, high): &(u128, u128)) -> bool {
    if low <= high { (low..high).contains(&bits) } else { bits >= low || bits < high }
}

impl ValuePromises {
    /// The promise that makes `bits` poison.
    #[inline]
    fn broken_by(&self, bits: u128) -> Option<Promise> {
        if self.nonnull && bits == 0 {
            Some(Promise::NonNull)
        } else if self.align != 0 && bits as u64 & (self.align - 1) != 0 {
            Some(Promise::Align)
        } else if !self.ranges.iter().all(|ranges| ranges.iter().any(|range| in_range(bits, range))) {
            Some(Promise::Range)
        } else if self
            .forbidden_classes
            .is_some_and(|(format, classes)| float::class(format, bits) & classes != 0)
        {
            Some(Promise::NoFpClass)
        } else {
            None
        }
    }
}

impl Machine<'_> {
    pub(super) fn describe_subject(&self, subject: Subject) -> String {
        match subject {
            Subject::Value => "the value".into(),
            Subject::Argument(function, index) => {
                format!("argument {} of {}", index + 1, self.program.name(function))
            }
            Subject::Result(function) => format!("the result of {}", self.program.name(function)),
        }
    }

    /// Holds one lane to its promises, which may make it poison.
    #[inline]
    pub(super) fn check_value(
        &mut self,
        value: &mut Word,
        promises: &ValuePromises,
        subject: Subject,
    ) -> Run {
        let word = *value;
        let (bytes, dereferenceable) = match promises.dereferenceable_or_null {
            bytes if (word.bits != 0 || !word.is_defined()) && bytes > promises.dereferenceable => {
                (bytes, Promise::DereferenceableOrNull)
            }
            _ => (promises.dereferenceable, Promise::Dereferenceable),
        };
        let must_be_defined = promises.noundef || bytes != 0 || promises.dereferenceable_or_null != 0;
        if !word.is_defined() && must_be_defined {
            let promise = if promises.noundef { Promise::NoUndef } else { dereferenceable };
            return self.misuse(promise, word, |machine| machine.describe_subject(subject));
        }
        let broken = match word {
            _ if word.is_poison() => None,
            _ if word.is_defined() => promises.broken_by(word.bits),
            _ => promises.broken_by(word.bits).or(promises.broken_by(word.bits | word.undef)),
        };
        if let Some(promise) = broken {
            let detail = |machine: &Self| {
                let subject = machine.describe_subject(subject);
                match promise {
                    _ if !word.is_defined() => format!("{subject} is undef"),
                    Promise::NonNull => format!("{subject} is null"),
                    Promise::Align => {
                        format!(
                            "{subject} is aligned to {}, not {}",
                            1u64 << word.bits.trailing_zeros(),
                            promises.align
                        )
                    }
                    Promise::Range => {
                        format!("{subject} is {} (unsigned), which is outside its range", word.bits)
                    }
                    _ => format!(
                        "{subject} has the bits {:#x}, of a class that it is promised not to have",
                        word.bits
                    ),
                }
            };
            match must_be_defined {
                true => self.breach(promise, detail)?,
                false => *value = word.poisoned(self.make_poison(promise, detail)?),
            }
        } else if bytes != 0 && !self.is_dereferenceable(&word, bytes) {
            self.breach_at(dereferenceable, &word, |machine| {
                let (subject, pointer) = (machine.describe_subject(subject), machine.describe_pointer(&word));
                format!("{subject} must have {bytes} bytes, but is {pointer}")
            })?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn is_dereferenceable(&self, pointer: &Word, size: u64) -> bool {
        self.memory.locate(pointer, size).is_some()
            || self.memory.tags[pointer.tag].extent.kind == Kind::Unknown
    }

    /// Reports that `action`, which ends in a preposition or a verb, is done to a pointer under one of `bans`.
    #[cold]
    pub(super) fn report_ban(&mut self, tag: TagId, bans: Bans, action: &str) -> Run {
        let Some((id, tag)) = self.memory.tags.banning(tag, bans) else { return Ok(()) };
        self.breach((tag.own & bans).promise(), |machine| machine.describe_ban(id, action))
    }

    /// Completes `action` with the promise behind the tag `id`.
    pub(super) fn describe_ban(&self, id: TagId, action: &str) -> String {
        let after = if self.memory.tags.has_ended(id) { ", after that call ended" } else { "" };
        match self.memory.tags[id].promiser {
            Some(Promiser { function, parameter: Some(index) }) => {
                let argument = self.describe_subject(Subject::Argument(function, index as usize));
                format!("{action} a pointer based on {argument}{after}")
            }
            Some(Promiser { function, parameter: None }) => {
                format!("{action} a pointer that {} stored with `!captures`", self.program.name(function))
            }
            None => format!("{action} a restricted pointer"),
        }
    }

    /// The address of `pointer` gets out by `how`.
    pub(crate) fn check_address_use(&mut self, pointer: &Word, how: &str) -> Run {
        if self.memory.tags.resolve(pointer.tag).bans.contains(Bans::ADDRESS) {
            self.report_ban(pointer.tag, Bans::ADDRESS, &format!("{how} shows the address of"))?;
        }
        Ok(())
    }

    /// Whether a forbidden read, or look at an address, only gives poison.
    pub(super) fn allows_speculation(&self) -> bool {
        self.options.strictness == Strictness::Speculative
    }

    /// Makes `bytes` poison to the read that is under way.
    pub(super) fn veil_all(&mut self, bytes: Range<usize>, promise: Promise) {
        let origin = self.origin(promise);
        self.veiled.push((bytes, origin));
    }

    /// An instruction without effects looks at the address of `pointer`, which `ban` may forbid.
    pub(super) fn check_look(&mut self, pointer: &mut Word, ban: Bans, action: &str) -> Run {
        if !self.memory.tags.resolve(pointer.tag).bans.contains(ban) || self.is_unheard(pointer.tag, ban) {
            Ok(())
        } else if self.allows_speculation() {
            *pointer = pointer.poisoned(self.origin(Promise::Captures));
            Ok(())
        } else {
            self.report_ban(pointer.tag, ban, action)
        }
    }

    /// Whether a call that can tell nothing lies between here and every promise of `ban`.
    fn is_unheard(&self, tag: TagId, ban: Bans) -> bool {
        let promiser = self.memory.tags.running(tag).find(|(_, tag)| tag.own.intersects(ban));
        let since = promiser.map_or(0, |(_, tag)| tag.depth as usize);
        self.stack.frames[since..].iter().any(|frame| frame.contract().is_mute)
    }

    /// A comparison shows something of an address, unless both sides are based on the same argument.
    #[inline(always)]
    pub(super) fn check_comparison(&mut self, pointer: &mut Word, other: &Word, relation: Relation) -> Run {
        let bans = self.memory.tags.resolve(pointer.tag).bans;
        let is_null_test = other.bits == 0 && relation.is_equality();
        let ban = match is_null_test && !(bans.contains(Bans::ADDRESS) && self.has_strayed(pointer)) {
            true => Bans::NULLNESS,
            false => Bans::ADDRESS,
        };
        let decides_test = |promised| ban == Bans::NULLNESS || is_null_test && promised == pointer.address();
        // Poison has no address to show.
        if !bans.contains(ban) || pointer.is_poison() || self.promised_not_null(pointer).any(decides_test) {
            return Ok(());
        }
        let tags = &self.memory.tags;
        let related = tags.banning(pointer.tag, ban).is_some_and(|(id, tag)| match tags.has_ended(id) {
            // Ended tags drop out of chains, so the object must do.
            true => tag.extent.birth != 0 && tag.extent.birth == tags[other.tag].extent.birth,
            false => tags.chain(other.tag).any(|(other, _)| other == id),
        });
        if related { Ok(()) } else { self.check_look(pointer, ban, "a comparison shows the address of") }
    }

    /// Remembers a stored pointer that must be gone from there when its call ends.
    #[inline(always)]
    pub(super) fn note_copy(&mut self, tag: TagId, slot: ObjectIndex, offset: usize) {
        if self.memory.tags.resolve(tag).bans.contains(Bans::LEAVE_COPY)
            && let Some((_, lent)) = self.memory.tags.banning(tag, Bans::LEAVE_COPY)
        {
            let (object, frame) = (&self.memory[slot], &mut self.stack.frames[lent.depth as usize - 1]);
            // Only the module's own code can read an internal global, so there the later use is what counts.
            // A new allocation counts if the call returns it.
            if (object.extent.birth < frame.start || object.extent.kind == Kind::Heap)
                && !object.global.is_some_and(|global| self.program.is_local(global))
            {
                frame.copies.insert((slot, offset));
            }
        }
    }

    /// Holds an access to the `memory(...)` of each call that did not get its pointer as an argument.
    pub(super) fn check_other_memory(
        &mut self,
        pointer: &Word,
        slot: ObjectIndex,
        bytes: Range<usize>,
        kind: AccessKind,
    ) -> Run {
        let extent = self.memory[slot].extent;
        let lent: Vec<Depth> = self.memory.tags.running(pointer.tag).map(|(_, tag)| tag.depth).collect();
        for depth in
            (1..=self.depth()).rev().filter(|depth| lent.binary_search_by(|lent| depth.cmp(lent)).is_err())
        {
            let frame = self.frame_at(depth);
            let (start, function, effects) = (frame.start, frame.function(), frame.contract().effects);
            if start < extent.birth {
                break;
            }
            let mut permit = effects.other;
            if extent.kind == Kind::Errno {
                permit = permit.or(effects.errno);
            }
            if self.memory.tags[pointer.tag].root == TagId::EXPOSED {
                permit = permit.or(effects.arguments);
            }
            let detail = |machine: &Self| {
                let (function, pointer) = (machine.program.name(function), machine.describe_pointer(pointer));
                format!("{function} makes a {} at {pointer}, not through an argument", kind.noun())
            };
            if !permit.write && (kind.modifies() || !permit.read && !self.allows_speculation()) {
                return self.breach(Promise::Memory, detail);
            } else if !kind.modifies() && !permit.read {
                self.veil(slot, bytes.clone(), start, Promise::Memory, detail)?;
            }
        }
        Ok(())
    }

    /// Makes the bytes that were not written since `start` poison to the read that is under way.
    fn veil(
        &mut self,
        slot: ObjectIndex,
        bytes: Range<usize>,
        start: u64,
        promise: Promise,
        detail: impl Fn(&Self) -> String,
    ) -> Run {
        let mut origin = Origin::NONE;
        for offset in bytes {
            if self.memory[slot].written_since(offset, start) {
                continue;
            }
            if origin == Origin::NONE {
                origin = self.make_poison(promise, &detail)?;
            }
            match self.veiled.last_mut() {
                Some((veil, last)) if veil.end == offset && *last == origin => veil.end += 1,
                _ => self.veiled.push((offset..offset + 1, origin)),
            }
        }
        Ok(())
    }

    /// For each running call that `tag` was lent to: the part of `bytes` that it may read only after writing,
    /// with the call and the promise.
    fn written_first(
        &self,
        tag: TagId,
        slot: ObjectIndex,
        bytes: &Range<usize>,
    ) -> Vec<(Range<usize>, Depth, Promise)> {
        let mut parts = Vec::new();
        for (id, tag) in self.memory.tags.running(tag) {
            let wholly = tag.own & (Bans::WRITEONLY | Bans::ARGMEM_WRITEONLY);
            if !wholly.is_empty() {
                parts.push((bytes.clone(), tag.depth, wholly.promise()));
            }
            if tag.own.contains(Bans::INITIALIZES) {
                let ranges =
                    self.loan_of(id).into_iter().flat_map(|loan| self.initialized_by(loan, tag.depth, slot));
                let overlaps = ranges.map(|range| range.start.max(bytes.start)..range.end.min(bytes.end));
                parts.extend(overlaps.map(|range| (range, tag.depth, Promise::Initializes)));
            }
        }
        parts
    }

    pub(super) fn veil_unwritten(&mut self, tag: TagId, slot: ObjectIndex, bytes: Range<usize>) -> Run {
        for (bytes, depth, promise) in self.written_first(tag, slot, &bytes) {
            let (start, function) = (self.frame_at(depth).start, self.frame_at(depth).function());
            self.veil(slot, bytes, start, promise, |machine| {
                format!(
                    "{} reads bytes of an argument that it has not written",
                    machine.program.name(function)
                )
            })?;
        }
        Ok(())
    }

    /// A volatile or atomic write must not be the one that initializes.
    pub(super) fn check_special_write(&mut self, pointer: &Word, size: u64) -> Run {
        let Some((slot, offset)) = self.memory.locate(pointer, size) else { return Ok(()) };
        if !self.memory.tags.resolve(pointer.tag).bans.contains(Bans::INITIALIZES) {
            return Ok(());
        }
        for (mut bytes, depth, promise) in
            self.written_first(pointer.tag, slot, &(offset..offset + size as usize))
        {
            let start = self.frame_at(depth).start;
            if promise == Promise::Initializes
                && !bytes.all(|offset| self.memory[slot].written_since(offset, start))
            {
                self.breach(promise, |_| "the first write of the bytes is volatile or atomic".into())?;
            }
        }
        Ok(())
    }

    /// Holds an access to `noalias` and to scoped-alias metadata.
    pub(super) fn check_aliasing(
        &mut self,
        pointer: &Word,
        slot: ObjectIndex,
        bytes: Range<usize>,
        kind: AccessKind,
    ) -> Run {
        let manner = match kind.modifies() {
            true => Manner::Write,
            false if self.allows_speculation() => Manner::Peek,
            false => Manner::Read,
        };
        let broken = self.memory.guard_access(pointer.tag, slot, &bytes, manner);
        if broken.is_some() && manner == Manner::Peek {
            self.veil_all(bytes.clone(), Promise::NoAlias);
        } else if let Some((function, holder)) = broken {
            self.breach(Promise::NoAlias, |machine| {
                let subject =
                    match machine.memory.tags[holder].promiser.and_then(|promiser| promiser.parameter) {
                        Some(index) => Subject::Argument(function, index as usize),
                        None => Subject::Result(function),
                    };
                let (subject, pointer) =
                    (machine.describe_subject(subject), machine.describe_pointer(pointer));
                format!("modified memory is reached both through {subject} and otherwise, at {pointer}")
            })?;
        }
        let birth = self.memory[slot].extent.birth;
        let mut conflict = false;
        for (depth, scopes) in &self.stack.scoped {
            let log = self.stack.frames[*depth as usize - 1].scope_log.get_or_insert_default();
            conflict |= log.conflicts(scopes, birth, bytes.clone(), kind.modifies());
        }
        if conflict {
            self.breach(Promise::AliasScope, |machine| {
                format!(
                    "accesses that are promised to be apart meet at {}",
                    machine.describe_pointer(pointer)
                )
            })?;
        }
        Ok(())
    }

    /// Reports `action` if the call at `depth`, if any, has promised against it.
    pub(crate) fn forbid(&mut self, depth: Depth, promise: Promise, action: &str) -> Run {
        if depth == 0 {
            return Ok(());
        }
        let function = self.frame_at(depth).function();
        self.breach(promise, |machine| {
            format!("{action} during a call of {}", machine.program.name(function))
        })
    }

    pub(crate) fn synchronize(&mut self, action: &str) -> Run {
        self.forbid(self.stack.rules.nosync, Promise::NoSync, action)
    }

    /// The library reads or writes state of its own, such as a stream.
    pub(crate) fn use_inaccessible_memory(&mut self, kind: AccessKind) -> Run {
        let action =
            if kind.modifies() { "the library's state changes" } else { "the library's state is read" };
        self.forbid(self.stack.rules.inaccessible[usize::from(kind.modifies())], Promise::Memory, action)
    }
}
