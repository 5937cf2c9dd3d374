//! What is written to each location, what is read from it, and how the one reaches the other.
//!
//! All writes of one kind to one byte range are one [`Write`], and likewise for a [`Read`]. So the cost follows the
//! pairs of different ranges that overlap, however many instructions access them.

use llume_flow::Site;
use llume_ir::{Place, Step, TypeId, Value};
use smallvec::SmallVec;

use super::graph::{
    JoinPoint, LocationKind, MemoryValue, MemoryValueId, Read, ReadId, ReadKind, User, Write, WriteId,
    Written,
};
use super::{EventKind, ObjectContents};
use crate::propagate::causes::{self, Cause};
use crate::propagate::constant_memory::{filled, part_of};
use crate::propagate::lattice::{ByteRange, LatticeValue, LocationId, OffsetRange};

/// What SCCP tells and asks.
impl ObjectContents<'_> {
    /// Records a write that is not of one SSA value, such as a `memset`.
    pub(in crate::propagate) fn write(
        &mut self,
        location: LocationId,
        range: ByteRange,
        written: Written,
        step: Step,
    ) {
        self.find_or_add_write(location, range, written, step);
    }

    /// Records a store of a value of type `ty`.
    pub(in crate::propagate) fn store(
        &mut self,
        location: LocationId,
        range: ByteRange,
        ty: TypeId,
        value: LatticeValue,
        step: Step,
    ) {
        let write = self.find_or_add_write(location, range, Written::Typed(ty), step);
        self.join_into(self.graph.writes[write].value, value);
    }

    /// Records a read by the instruction at `place` that is no load.
    pub(in crate::propagate) fn read(
        &mut self,
        location: LocationId,
        range: ByteRange,
        kind: ReadKind,
        place: Place,
    ) {
        let read = self.find_or_add_read(location, range, kind);
        self.graph.liveness.add_root(place, read);
    }

    /// The memory value that a load sees. The load must then [depend](Self::depend_on_value) on it.
    pub(in crate::propagate) fn load(
        &mut self,
        location: LocationId,
        range: ByteRange,
        ty: TypeId,
    ) -> MemoryValueId {
        self.find_or_add_read(location, range, ReadKind::Typed(ty))
    }

    fn find_or_add_read(&mut self, location: LocationId, range: ByteRange, kind: ReadKind) -> MemoryValueId {
        let (reads, all) = (&self.graph.locations[location].reads, &self.graph.reads);
        let read = match reads.find(range, |read| all[read].range == range && all[read].kind == kind) {
            Some(read) => read,
            None if reads.len() < self.most_ranges(location) => self.add_read(location, range, kind),
            None => reads.overflow().unwrap_or_else(|| {
                let overflow = self.add_read(location, ByteRange::ANYWHERE, ReadKind::Opaque);
                self.graph.locations[location].reads.set_overflow(overflow)
            }),
        };
        self.graph.reads[read].value
    }

    /// What a read sees so far.
    pub(in crate::propagate) fn value_of(&self, id: MemoryValueId) -> LatticeValue {
        self.graph.values[id].value
    }

    /// Reports the load at `site` as stale whenever a memory value changes.
    pub(in crate::propagate) fn depend_on_value(&mut self, id: MemoryValueId, site: Site) {
        self.graph.values[id].users.push(User::Load(site));
        self.graph.liveness.add_root(Place::Inst(site.0, site.1), id);
    }
}

/// From reads and writes to memory values.
impl ObjectContents<'_> {
    fn most_ranges(&self, location: LocationId) -> usize {
        if self.graph.kind(location).is_set() { self.budgets.set_ranges } else { self.budgets.object_ranges }
    }

    fn add_value(&mut self, location: LocationId, value: LatticeValue) -> MemoryValueId {
        self.graph.values.push(MemoryValue { location, value, users: SmallVec::new(), escape: None })
    }

    fn find_or_add_write(
        &mut self,
        location: LocationId,
        range: ByteRange,
        written: Written,
        step: Step,
    ) -> WriteId {
        let (writes, all) = (&self.graph.locations[location].writes, &self.graph.writes);
        match writes.find(range, |write| all[write].range == range && all[write].written == written) {
            Some(write) => write,
            None if writes.len() < self.most_ranges(location) => {
                self.add_write(location, range, written, step)
            }
            None => {
                let overflow = writes.overflow().unwrap_or_else(|| {
                    let overflow = self.add_write(location, ByteRange::ANYWHERE, Written::Unknown, step);
                    self.graph.locations[location].writes.set_overflow(overflow)
                });
                self.give_up_on_copy(range, written);
                overflow
            }
        }
    }

    fn add_write(&mut self, location: LocationId, range: ByteRange, written: Written, step: Step) -> WriteId {
        let value = self.add_value(location, LatticeValue::Poison);
        let write = Write { location, range, written, value, step };
        let write = self.graph.writes.push(write);
        let known = &mut self.graph.locations[location];
        known.writes.push(write, range);
        self.events
            .extend(known.members.iter().map(|it| EventKind::WriteToMember(write, it.location, it.offsets)));
        if !known.kind.is_set() {
            self.events.extend(known.reads.overlapping(range).map(|read| EventKind::Overlap(write, read)));
        }
        if known.is_open {
            self.expose_for_good(write);
        }
        write
    }

    fn add_read(&mut self, location: LocationId, range: ByteRange, kind: ReadKind) -> ReadId {
        let sees_anything = self.graph.locations[location].is_open || kind == ReadKind::Opaque;
        let value = self.add_value(
            location,
            if sees_anything { LatticeValue::Overdefined } else { LatticeValue::Poison },
        );
        let read = self.graph.reads.push(Read { range, kind, value });
        let known = &mut self.graph.locations[location];
        known.reads.push(read, range);
        self.events
            .extend(known.members.iter().map(|it| EventKind::ReadOfMember(read, it.location, it.offsets)));
        if !known.kind.is_set() {
            self.events.extend(known.writes.overlapping(range).map(|write| EventKind::Overlap(write, read)));
        }
        read
    }

    /// Stops following a write if it is a copy, which then reads its source in unknown ways.
    fn give_up_on_copy(&mut self, range: ByteRange, written: Written) {
        if let Written::Copy { source, shift } = written {
            self.read(source, range.shifted(shift), ReadKind::Opaque, Place::Module);
        }
    }

    pub(super) fn write_to_member(&mut self, write: WriteId, member: LocationId, offsets: OffsetRange) {
        if !self.graph.is_tracked(member) {
            return;
        }
        let Write { range, written, value, step, .. } = self.graph.writes[write];
        let moved = range.moved(offsets);
        let written = match (written, offsets.exact().filter(|_| moved.exact)) {
            (Written::Bytes { constant, shift }, Some(offset)) => {
                Written::Bytes { constant, shift: shift - offset }
            }
            (Written::Copy { source, shift }, Some(offset)) => {
                Written::Copy { source, shift: shift - offset }
            }
            (Written::Bytes { .. } | Written::Copy { .. }, None) => {
                self.give_up_on_copy(range, written);
                Written::Unknown
            }
            _ => written,
        };
        let to_member = self.find_or_add_write(member, moved, written, step);
        self.graph.liveness.add_edge(self.graph.writes[to_member].value, value);
        self.add_user(value, User::Value(self.graph.writes[to_member].value));
    }

    pub(super) fn read_member(&mut self, read: ReadId, member: LocationId, offsets: OffsetRange) {
        if self.graph.is_tracked(member) {
            let Read { range, kind, value } = self.graph.reads[read];
            let in_member = self.find_or_add_read(member, range.moved(offsets), kind);
            self.graph.liveness.add_edge(value, in_member);
            self.add_user(in_member, User::Value(value));
        }
    }

    /// Lets a read of an object see a write that overlaps it.
    pub(super) fn connect(&mut self, write: WriteId, read: ReadId) {
        let Read { range, kind, value } = self.graph.reads[read];
        let Write { range: written_range, written, value: stored, step, .. } = self.graph.writes[write];
        self.graph.liveness.add_edge(value, stored);
        let ty = match kind {
            ReadKind::Typed(ty) => ty,
            ReadKind::Opaque => return self.expose(write),
            ReadKind::Promised => return,
        };
        let is_within = range.exact && written_range.covers(range);
        if !is_within && self.cx.is_ptr(ty) {
            // With some of its bytes changed, a pointer may lead elsewhere in its object.
            self.escape_value(value, Step::new(step.place, &causes::PARTLY_OVERWRITTEN).into());
        }
        let constant = match written {
            Written::Typed(_) => return self.add_user(stored, User::Read(write, read)),
            Written::Copy { source, shift } if is_within => {
                let in_source = self.find_or_add_read(source, range.shifted(shift), kind);
                self.graph.liveness.add_edge(value, in_source);
                return self.add_user(in_source, User::Value(value));
            }
            Written::Undef => return self.join_into(value, LatticeValue::Undef),
            Written::Fill(byte) => filled(self.cx, byte, ty),
            Written::Bytes { constant, shift } if is_within => {
                part_of(self.cx, constant, range.start + shift, ty)
            }
            Written::Bytes { .. } => None,
            Written::Copy { .. } | Written::Unknown => {
                self.expose(write);
                None
            }
        };
        self.join_into(value, self.constant_or_overdefined(constant));
    }

    fn constant_or_overdefined(&self, constant: Option<Value>) -> LatticeValue {
        constant.map_or(LatticeValue::Overdefined, |constant| self.graph.value_of_constant(self.cx, constant))
    }

    /// What a read sees of a stored value.
    fn stored_value_as_read(&mut self, write_id: WriteId, read: ReadId) -> LatticeValue {
        let (write, read) = (&self.graph.writes[write_id], &self.graph.reads[read]);
        let (stored, ReadKind::Typed(ty)) = (self.value_of(write.value), read.kind) else {
            return LatticeValue::Overdefined;
        };
        let is_same_access =
            write.range.exact && write.range == read.range && write.written == Written::Typed(ty);
        let constant = match stored {
            _ if is_same_access || stored.is_undef_or_poison() => return stored,
            LatticeValue::Constant(constant) if self.cx.is_zero(constant) => filled(self.cx, 0, ty),
            LatticeValue::Constant(constant) if read.range.exact && write.range.covers(read.range) => {
                part_of(self.cx, constant, read.range.start - write.range.start, ty)
            }
            _ => {
                self.expose(write_id);
                None
            }
        };
        self.constant_or_overdefined(constant)
    }

    #[inline(always)]
    fn add_user(&mut self, id: MemoryValueId, user: User) {
        self.graph.values[id].users.push(user);
        self.notify(id, user);
    }

    #[inline(always)]
    fn notify(&mut self, id: MemoryValueId, user: User) {
        match user {
            User::Load(site) => self.stale_sites.push(site),
            User::Value(including) => self.join_into(including, self.value_of(id)),
            User::Read(write, read) => {
                let seen = self.stored_value_as_read(write, read);
                self.join_into(self.graph.reads[read].value, seen);
            }
        }
    }

    pub(super) fn notify_users(&mut self, id: MemoryValueId) {
        for index in 0..self.graph.values[id].users.len() {
            self.notify(id, self.graph.values[id].users[index]);
        }
    }

    fn join_into(&mut self, id: MemoryValueId, new: LatticeValue) {
        if let Some(cause) = self.graph.values[id].escape {
            self.escape(new, self.graph.causes[cause]);
        }
        let joined =
            self.join(self.value_of(id), new, JoinPoint::Memory(id), Step::new(Place::Module, &causes::KEPT));
        if std::mem::replace(&mut self.graph.values[id].value, joined) != joined {
            self.events.push(EventKind::ValueChanged(id));
        }
    }

    /// Lets code that is not followed read what was written, so that the pointers in it escape.
    fn expose(&mut self, write: WriteId) {
        let Write { location, range, written, value, step } = self.graph.writes[write];
        if self.graph.values[value].escape.is_some() {
            return;
        }
        let container = &self.graph.locations[location];
        let step = match container.kind {
            _ if !container.is_open => Step::new(step.place, &causes::READ_AS_BYTES),
            LocationKind::Global(global) => Step::new(step.place, &causes::STORED_IN_GLOBAL).about(global),
            _ => Step::new(step.place, &causes::STORED),
        };
        self.escape_value(value, Cause { step, then: container.escape.map(|_| location) });
        if let Written::Copy { source, shift } = written {
            let in_source = self.find_or_add_read(source, range.shifted(shift), ReadKind::Opaque);
            self.graph.liveness.add_edge(value, in_source);
        }
    }

    /// The same for a write to a location that such code may access at any time.
    fn expose_for_good(&mut self, write: WriteId) {
        self.graph.liveness.add_root(Place::Module, self.graph.writes[write].value);
        self.expose(write);
    }

    /// Lets the pointer that a memory value holds escape, and all that are joined into it later.
    fn escape_value(&mut self, id: MemoryValueId, cause: Cause) {
        if self.graph.values[id].escape.is_none() {
            self.graph.values[id].escape = Some(self.graph.causes.push(cause));
            self.escape(self.value_of(id), cause);
        }
    }

    /// Lets code that is not followed read and write a location.
    pub(super) fn expose_contents(&mut self, location: LocationId) {
        for write in self.graph.locations[location].writes.clone().ids() {
            self.expose_for_good(write);
        }
        for read in self.graph.locations[location].reads.clone().ids() {
            self.join_into(self.graph.reads[read].value, LatticeValue::Overdefined);
        }
    }
}
