//! Loads, stores and copies, and the checks that every access goes through.

use std::ops::Range;

use super::{Machine, Run};
use crate::code::{Bulk, Code, Reg, Shape};
use crate::memory::{Bans, Depth, Kind, ObjectIndex, Resolved};
use crate::types::Class;
use crate::word::{Origin, State, TagId, Word};
use crate::{Access, AccessKind, ObjectId, Promise};

/// Bytes that an access may go ahead on.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) slot: ObjectIndex,
    pub(crate) offset: usize,
    /// The access took the slow path. A read must then heed [`Machine::veiled`], and a write be followed by
    /// [`Machine::after_write`].
    special: bool,
}

impl Spot {
    fn at(self, offset: u64) -> Self {
        Self { offset: self.offset + offset as usize, ..self }
    }

    pub(crate) fn bytes(self, size: u64) -> Range<usize> {
        self.offset..self.offset + size as usize
    }
}

impl Machine<'_> {
    /// Checks an access. `None` means that it was reported and cannot be done, in a run that keeps going.
    #[inline(always)]
    pub(crate) fn reach(
        &mut self,
        pointer: &Word,
        size: u64,
        align: u64,
        kind: AccessKind,
    ) -> Run<Option<Spot>> {
        if let Some((slot, offset)) = self.memory.locate(pointer, size) {
            let resolved = self.memory.tags.resolve(pointer.tag);
            let object = &self.memory[slot];
            let constant = object.extent.kind == Kind::Constant;
            let unusual = match kind {
                AccessKind::Read => resolved.bans.intersects(Bans::ON_READ | Bans::ON_UNWRITTEN),
                _ => {
                    resolved
                        .bans
                        .intersects(Bans::ON_WRITE | Bans::ON_UNWRITTEN | Bans::DIES | Bans::on_free(kind))
                        | constant
                        | self.stack.rules.stamps_writes
                        | !object.invariant.is_empty()
                }
            };
            let watched = object.dormant
                | object.sealed
                | !object.guards.is_empty()
                | object.result_guard.is_some()
                | !self.stack.scoped.is_empty()
                | self.watches_accesses;
            let proper = pointer.is_defined() & (pointer.address() & (align - 1) == 0);
            if proper && !unusual && !watched && (constant || self.barrier(resolved, slot, kind) == 0) {
                return Ok(Some(Spot { slot, offset, special: false }));
            }
        }
        self.reach_with_care(pointer, size, align, kind)
    }

    /// The innermost call whose `memory(...)` may forbid the access as one outside its arguments.
    #[inline(always)]
    fn barrier(&self, resolved: Resolved, slot: ObjectIndex, kind: AccessKind) -> Depth {
        let depth =
            self.memory.tags.barrier(resolved.running, self.stack.rules.barriers, kind.modifies().into());
        if depth != 0 && self.frame_at(depth).start > self.memory[slot].extent.birth { depth } else { 0 }
    }

    #[inline(never)]
    fn reach_with_care(
        &mut self,
        pointer: &Word,
        size: u64,
        align: u64,
        kind: AccessKind,
    ) -> Run<Option<Spot>> {
        self.veiled.clear();
        let noun = kind.noun();
        if !pointer.is_defined() {
            self.misuse(Promise::DefinedValue, *pointer, |_| format!("the address of a {noun}"))?;
        }
        let Some((slot, offset)) = self.memory.locate(pointer, size) else {
            return self.report_stray(pointer, size, kind).map(|()| None);
        };
        let (address, bytes) = (pointer.address(), offset..offset + size as usize);
        let at = |machine: &Self| format!("a {noun} at {}", machine.describe_pointer(pointer));
        if address & (align - 1) != 0 {
            let found = 1u64 << address.trailing_zeros();
            self.breach(Promise::Alignment, |machine| {
                format!("{} is aligned to {found}, not {align}", at(machine))
            })?;
        }
        let object = &self.memory[slot];
        let (birth, constant) = (object.extent.birth, object.extent.kind == Kind::Constant);
        if object.sealed {
            self.breach(Promise::Tail, |machine| {
                format!("{}, whose function is in a tail call", at(machine))
            })?;
        } else if object.dormant && kind.modifies() {
            self.breach_at(Promise::Lifetime, pointer, |machine| {
                format!("{}, outside its lifetime markers", at(machine))
            })?;
        } else if object.dormant {
            let origin = self.make_poison(Promise::Lifetime, at)?;
            self.veiled.push((bytes.clone(), origin));
        } else if constant && kind.modifies() {
            return self.breach(Promise::ConstantMemory, at).map(|()| None);
        }

        let resolved = self.memory.tags.resolve(pointer.tag);
        let mut bans = resolved.bans;
        if constant {
            bans -= Bans::ARGMEM_READ | Bans::ON_UNWRITTEN;
        } else if self.barrier(resolved, slot, kind) != 0 {
            self.check_other_memory(pointer, slot, bytes.clone(), kind)?;
        }
        let banned =
            bans & if kind.modifies() { Bans::ON_WRITE | Bans::on_free(kind) } else { Bans::ON_READ };
        if !banned.is_empty() && !kind.modifies() && self.allows_speculation() {
            self.veil_all(bytes.clone(), banned.promise());
        } else if !banned.is_empty() {
            self.report_ban(pointer.tag, banned, &format!("a {noun} through"))?;
        }
        if !kind.modifies() && bans.intersects(Bans::ON_UNWRITTEN) {
            self.veil_unwritten(pointer.tag, slot, bytes.clone())?;
        }
        if kind == AccessKind::Write
            && (self.stack.rules.stamps_writes || bans.intersects(Bans::ON_UNWRITTEN))
        {
            let now = self.memory.now();
            self.memory[slot].stamp(bytes.clone(), now);
        }
        if kind == AccessKind::Write && (bans.contains(Bans::DIES) || resolved.crosses_threads) {
            self.note_dying_bytes(pointer.tag, bytes.clone());
        }
        if resolved.crosses_threads {
            self.check_arguments_of_other_threads(pointer, slot, bytes.clone(), kind);
        }
        if self.threads.may_race && !constant {
            self.check_race(slot, bytes.clone(), kind)?;
        }
        self.check_aliasing(pointer, slot, bytes, kind)?;
        let access = Access { object: ObjectId(birth), address, size, kind };
        self.observe(|observer, frame| observer.access(frame, &access));
        Ok(Some(Spot { slot, offset, special: true }))
    }

    /// Says why there are no `size` bytes at `pointer`.
    #[cold]
    fn report_stray(&mut self, pointer: &Word, size: u64, kind: AccessKind) -> Run {
        let promise = match self.memory.target(pointer).map(|slot| &self.memory[slot]) {
            Some(object) if object.extent.kind == Kind::Unknown => {
                let what = format!("the contents of {}", self.describe_object(&object.extent));
                return Err(self.unsupported(what));
            }
            Some(_) => Promise::Bounds,
            None if self.memory.tags[pointer.tag].extent.birth != 0 => Promise::Lifetime,
            None => Promise::Provenance,
        };
        self.breach_at(promise, pointer, |machine| {
            format!("a {size}-byte {} at {}", kind.noun(), machine.describe_pointer(pointer))
        })
    }

    #[inline(always)]
    pub(crate) fn load(&mut self, pointer: &Word, class: Class, width: u32, align: u64) -> Run<Word> {
        let spot = self.reach(pointer, width.div_ceil(8).into(), align, AccessKind::Read)?;
        Ok(spot.map_or(Word::ZERO, |spot| self.read(spot, class, width)))
    }

    #[inline(always)]
    fn read(&mut self, spot: Spot, class: Class, width: u32) -> Word {
        let mut value = self.memory[spot.slot].contents.read(spot.offset, width, self.memory.endian);
        match (class, value.tag) {
            (Class::Pointer, TagId::NONE) if value.bits != 0 => value.tag = TagId::EXPOSED,
            (Class::Pointer, _) | (_, TagId::NONE) => {}
            (_, tag) => self.memory.expose(tag),
        }
        if spot.special
            && let Some(origin) = self.veil_over(spot.bytes(width.div_ceil(8).into()))
        {
            return value.poisoned(origin);
        }
        if value.state == State::Undef && value.origin == Origin::NONE {
            value.origin = self.origin(Promise::InitializedMemory);
        }
        value
    }

    /// Why some of the bytes of the last read are poison to it, whatever they hold.
    fn veil_over(&self, bytes: Range<usize>) -> Option<Origin> {
        self.veiled
            .iter()
            .find(|(veil, _)| veil.start < bytes.end && bytes.start < veil.end)
            .map(|veil| veil.1)
    }

    /// The first of `size` bytes, just reached for reading, that is undef or poison.
    pub(crate) fn first_flaw(&mut self, spot: Spot, size: u64) -> Option<Word> {
        let veil = self.veil_over(spot.bytes(size)).filter(|_| spot.special);
        let stored = || self.memory[spot.slot].contents.first_flaw(spot.bytes(size)).map(|flaw| flaw.1);
        veil.map(|origin| Word::ZERO.poisoned(origin)).or_else(stored)
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, pointer: &Word, width: u32, align: u64, value: &Word) -> Run {
        let size = width.div_ceil(8).into();
        let Some(spot) = self.reach(pointer, size, align, AccessKind::Write)? else { return Ok(()) };
        self.write(spot, width, value);
        self.after_write(spot, size)
    }

    #[inline(always)]
    fn write(&mut self, spot: Spot, width: u32, value: &Word) {
        let endian = self.memory.endian;
        self.memory[spot.slot].contents.write(spot.offset, width, endian, value);
        if value.tag != TagId::NONE {
            if let Some(object) = self.memory.object_of(value.tag) {
                object.stored = true;
            }
            self.note_copy(value.tag, spot.slot, spot.offset);
        }
    }

    #[inline(always)]
    pub(crate) fn after_write(&mut self, spot: Spot, size: u64) -> Run {
        if !spot.special {
            return Ok(());
        }
        let object = &self.memory[spot.slot];
        if object
            .invariant
            .range(spot.bytes(size))
            .any(|(&offset, &byte)| object.contents.bytes()[offset] != byte)
        {
            let pointer = object.pointer().offset(spot.offset as u64);
            self.breach(Promise::Invariant, |machine| {
                format!("a write changes invariant bytes at {}", machine.describe_pointer(&pointer))
            })?;
        }
        Ok(())
    }

    pub(super) fn load_many(&mut self, to: Reg, pointer: &Word, shape: &Shape) -> Run {
        let spot = self.reach(pointer, shape.size, shape.align, AccessKind::Read)?;
        for (lane, leaf) in (0..).zip(&shape.leaves) {
            let value =
                spot.map_or(Word::ZERO, |spot| self.read(spot.at(leaf.offset), leaf.class, leaf.width));
            self.set(to.lane(lane), value);
        }
        Ok(())
    }

    pub(super) fn store_many(&mut self, code: &Code, from: Reg, pointer: &Word, shape: &Shape) -> Run {
        let Some(spot) = self.reach(pointer, shape.size, shape.align, AccessKind::Write)? else {
            return Ok(());
        };
        // Padding becomes undef.
        self.memory[spot.slot].contents.fill(spot.bytes(shape.size), &Word::undef(8));
        for (lane, leaf) in (0..).zip(&shape.leaves) {
            let value = *self.get(code, from.lane(lane));
            self.write(spot.at(leaf.offset), leaf.width, &value);
        }
        self.after_write(spot, shape.size)
    }

    /// `memcpy`, `memmove`, or `memset` with the byte as its `source`.
    pub(crate) fn bulk(&mut self, kind: Bulk, target: &Word, source: &Word, size: u64) -> Run {
        if size == 0 {
            return Ok(());
        }
        let from = match kind {
            Bulk::Fill => None,
            Bulk::Copy | Bulk::Move => self.reach(source, size, 1, AccessKind::Read)?,
        };
        let veiled = self.take_veils(from);
        let Some(to) = self.reach(target, size, 1, AccessKind::Write)? else { return Ok(()) };
        self.spend_on_bytes(size)?;
        match (kind, from) {
            (Bulk::Fill, _) => {
                let byte = Word { tag: TagId::NONE, ..*source };
                self.memory[to.slot].contents.fill(to.bytes(size), &byte);
            }
            (_, None) => {}
            (_, Some(from)) => {
                let distance = to.offset.abs_diff(from.offset) as u64;
                if matches!(kind, Bulk::Copy) && to.slot == from.slot && (1..size).contains(&distance) {
                    self.breach(Promise::Overlap, |_| {
                        format!("a copy of {size} bytes moves them by {distance}")
                    })?;
                }
                self.copy_bytes((to.slot, to.offset), from, size, &veiled);
            }
        }
        self.after_write(to, size)
    }

    pub(crate) fn take_veils(&mut self, read: Option<Spot>) -> Vec<(Range<usize>, Origin)> {
        if read.is_some_and(|spot| spot.special) { std::mem::take(&mut self.veiled) } else { Vec::new() }
    }

    /// Copies from bytes that were reached for reading under `veils`.
    pub(crate) fn copy_bytes(
        &mut self,
        to: (ObjectIndex, usize),
        from: Spot,
        size: u64,
        veils: &[(Range<usize>, Origin)],
    ) {
        let (slot, start) = to;
        self.memory.copy(to, (from.slot, from.offset), size as usize);
        for (veil, origin) in veils {
            let bytes = start + veil.start - from.offset..start + veil.end - from.offset;
            self.memory[slot].contents.fill(bytes, &Word::ZERO.poisoned(*origin));
        }
        if !self.stack.loans.is_empty() {
            let mut pointers: Vec<_> =
                self.memory[slot].contents.tags(start..start + size as usize).collect();
            pointers.dedup_by_key(|(_, tag)| *tag);
            for (offset, tag) in pointers {
                self.note_copy(tag, slot, offset);
            }
        }
    }
}

impl Bans {
    /// What bans the access on top of a write.
    #[inline(always)]
    fn on_free(kind: AccessKind) -> Self {
        if kind == AccessKind::Free { Self::NOFREE } else { Self::empty() }
    }
}
