//! Objects and points-to sets: how pointers are joined, where they flow, and when they escape.

use llume_flow::Site;
use llume_ir::{Align, GlobalId, Place, Step, Value};
use llume_value_tracking::poison::constant_definedness;
use smallvec::SmallVec;

use super::graph::{JoinPoint, Location, LocationKind, Member, PointerFlow, Written};
use super::ranges::Ranges;
use super::{EventKind, ObjectContents};
use crate::propagate::causes::{self, Cause};
use crate::propagate::lattice::{ByteRange, LatticeValue, LocationId, OffsetRange, Pointer};

/// Every allocator is taken to give this much, which spares following smaller alignments.
const COMMON_ALIGN: Align = Align::of(16);

impl ObjectContents<'_> {
    fn add_location(&mut self, kind: LocationKind) -> LocationId {
        self.graph.is_untracked.push(false);
        self.graph.locations.push(Location {
            kind,
            escape: None,
            is_open: false,
            is_noalias: false,
            flow: PointerFlow::empty(),
            align: COMMON_ALIGN,
            outlives: None,
            members: SmallVec::new(),
            containing_sets: SmallVec::new(),
            writes: Ranges::new(),
            reads: Ranges::new(),
        })
    }

    /// A pointer to a new object, which is defined at `place` and starts with `contents`.
    pub(in crate::propagate) fn add_object(
        &mut self,
        kind: LocationKind,
        contents: Written,
        place: Place,
    ) -> Pointer {
        let location = self.add_location(kind);
        self.write(location, ByteRange::EVERYTHING, contents, Step::new(place, &causes::KEPT));
        Pointer::to_start_of(location)
    }

    /// Makes an object of a global variable, so that constants with its address point to it.
    pub(in crate::propagate) fn add_variable(&mut self, variable: GlobalId, initializer: Value) {
        let contents = match self.cx.is_zero(initializer) {
            true => Written::Fill(0),
            false => Written::Bytes { constant: initializer, shift: 0 },
        };
        let object = self.add_object(LocationKind::Global(variable), contents, Place::Global(variable));
        *self.graph.variables.entry(variable) = Some(object.location);
    }

    /// The lattice value at `point`, once it may be `new` as well as `old`. Different pointers make a points-to set.
    pub(in crate::propagate) fn join(
        &mut self,
        old: LatticeValue,
        new: LatticeValue,
        point: JoinPoint,
        step: Step,
    ) -> LatticeValue {
        use LatticeValue::{Constant, Overdefined, Poison, Undef};
        let new = self.graph.current(new);
        if let Some(own) = old.pointer().filter(|it| self.graph.kind(it.location) == LocationKind::Set(point))
        {
            self.add_to_set(own.location, new, step);
            return old;
        }
        match (self.graph.current(old), new) {
            (_, Poison) => old,
            (current, _) if current == new => old,
            // Undef may become any constant but one that has poison in it.
            (Undef, Constant(constant)) | (Constant(constant), Undef)
                if constant_definedness(self.cx, constant).poison.is_some() =>
            {
                Overdefined
            }
            (Poison, Undef) => new,
            (_, Undef) => old,
            (current, LatticeValue::Pointer(pointer)) if self.can_stand_for_both(current, pointer, point) => {
                new
            }
            (current @ LatticeValue::Pointer(_), _) | (current, LatticeValue::Pointer(_)) => {
                LatticeValue::Pointer(self.add_set(point, [current, new], step))
            }
            (Poison | Undef, _) => new,
            _ => Overdefined,
        }
    }

    /// Whether `point` needs no set of its own to hold `new` as well as `old`.
    fn can_stand_for_both(&self, old: LatticeValue, new: Pointer, point: JoinPoint) -> bool {
        // A parameter has one to summarize the callee's accesses. A range of offsets may have arrived one offset at
        // a time, and then there would be one too.
        if matches!(point, JoinPoint::Param(..)) || new.offsets.exact().is_none() {
            return false;
        }
        let is_whole_set = || {
            new.offsets == OffsetRange::ZERO
                && matches!(self.graph.kind(new.location), LocationKind::Set(of) if !matches!(of, JoinPoint::Param(..)))
        };
        match old {
            LatticeValue::Poison | LatticeValue::Undef => true,
            LatticeValue::Constant(Value::NULL) => !self.null_is_valid && is_whole_set(),
            // From one set to the next, a value could change as often as sets are nested.
            LatticeValue::Pointer(old) => {
                !self.graph.kind(old.location).is_set()
                    && is_whole_set()
                    && self.memberships.contains(&(new.location, old.location, old.offsets))
            }
            LatticeValue::Constant(_) | LatticeValue::Overdefined => false,
        }
    }

    /// As [`Self::join`], for a `noalias` parameter. Its set counts as an object, even with no tracked member.
    pub(in crate::propagate) fn join_noalias(
        &mut self,
        old: LatticeValue,
        new: LatticeValue,
        point: JoinPoint,
        step: Step,
    ) -> LatticeValue {
        let set = match self.join(old, new, point, step) {
            LatticeValue::Pointer(set) => set,
            LatticeValue::Overdefined => self.add_set(point, [LatticeValue::Overdefined; 2], step),
            other => return other,
        };
        self.graph.locations[set.location].is_noalias = true;
        LatticeValue::Pointer(Pointer::to_start_of(set.location))
    }

    fn add_set(&mut self, point: JoinPoint, values: [LatticeValue; 2], step: Step) -> Pointer {
        let set = self.add_location(LocationKind::Set(point));
        values.into_iter().for_each(|value| self.add_to_set(set, value, step));
        if let JoinPoint::Memory(value) = point {
            // A set in memory has memory with sets of its own, so a linked structure would unfold for ever.
            let container = self.graph.kind(self.graph.values[value].location);
            self.sets_in_memory += 1;
            if matches!(container, LocationKind::Set(JoinPoint::Memory(_)))
                || self.sets_in_memory > self.budgets.sets_in_memory
            {
                self.escape_location(set, Step::new(step.place, &causes::TANGLED).into());
            }
        }
        Pointer::to_start_of(set).indirect()
    }

    fn add_to_set(&mut self, set: LocationId, value: LatticeValue, step: Step) {
        match value {
            LatticeValue::Poison | LatticeValue::Undef => {}
            LatticeValue::Constant(Value::NULL) if !self.null_is_valid => {}
            LatticeValue::Pointer(pointer) => self.add_member(set, pointer, step),
            LatticeValue::Constant(_) | LatticeValue::Overdefined => self.open(set),
        }
    }

    fn add_member(&mut self, set: LocationId, pointer: Pointer, step: Step) {
        let location = pointer.location;
        // Widening: a pointer that steps through a loop may end up anywhere.
        let advances = location == set && pointer.offsets != OffsetRange::ZERO;
        let offsets = if advances { OffsetRange::ANY } else { pointer.offsets };
        if location == set && !advances || !self.memberships.insert((set, location, offsets)) {
            return;
        }
        let through_set = Cause { step, then: Some(set) };
        if !self.graph.is_tracked(set) {
            return self.escape_location(location, through_set);
        }
        if self.graph.locations[location].is_open {
            self.open(set);
        }
        self.graph.locations[location].containing_sets.push(set);
        let known = &mut self.graph.locations[set];
        known.members.push(Member { location, offsets, step });
        self.events
            .extend(known.writes.ids().map(|write| EventKind::WriteToMember(write, location, offsets)));
        self.events.extend(known.reads.ids().map(|read| EventKind::ReadOfMember(read, location, offsets)));
        let (flow, align) = (known.flow - PointerFlow::MERGED, known.align);
        self.add_flow(location, flow, through_set);
        self.expect_aligned(location, align);
    }

    /// Lets code that is not followed have a value, if that is a pointer.
    #[inline]
    pub(in crate::propagate) fn escape(&mut self, value: LatticeValue, cause: impl Into<Cause>) {
        if let LatticeValue::Pointer(pointer) = value {
            self.escape_location(pointer.location, cause.into());
        }
    }

    /// Why a location may outlive its frame, if that is known already.
    pub(in crate::propagate) fn cause_of_outliving(&self, location: LocationId) -> Option<Cause> {
        self.graph.locations[location].outlives.map(|cause| self.graph.causes[cause])
    }

    /// Reports `site` as stale if `location` escapes.
    pub(in crate::propagate) fn depend_on_escape(&mut self, location: LocationId, site: Site) {
        self.escape_users.entry(location).or_default().push(site);
    }

    fn escape_location(&mut self, location: LocationId, cause: Cause) {
        if !std::mem::replace(&mut self.graph.is_untracked[location], true) {
            self.graph.locations[location].escape = Some(self.graph.causes.push(cause));
            self.events.push(EventKind::Escaped(location));
            self.open(location);
        }
    }

    pub(super) fn spread_escape(&mut self, location: LocationId) {
        self.stale_sites.extend(self.escape_users.remove(&location).unwrap_or_default());
        for member in std::mem::take(&mut self.graph.locations[location].members) {
            self.escape_location(member.location, Cause { step: member.step, then: Some(location) });
        }
    }

    fn open(&mut self, location: LocationId) {
        if !std::mem::replace(&mut self.graph.locations[location].is_open, true) {
            self.events.push(EventKind::Opened(location));
        }
    }

    pub(super) fn spread_opening(&mut self, location: LocationId) {
        for set in self.graph.locations[location].containing_sets.clone() {
            self.open(set);
        }
        self.expose_contents(location);
    }

    /// Notes that `value` flows somewhere, and gives it as it arrives there. There is only one instance of a global,
    /// so pointers to it stay direct.
    #[inline]
    pub(in crate::propagate) fn flow(
        &mut self,
        value: LatticeValue,
        flow: PointerFlow,
        step: Step,
    ) -> LatticeValue {
        let LatticeValue::Pointer(pointer) = value else { return value };
        self.add_flow(pointer.location, flow, step.into());
        match self.graph.kind(pointer.location) {
            LocationKind::Global(_) => value,
            _ => LatticeValue::Pointer(pointer.indirect()),
        }
    }

    fn add_flow(&mut self, location: LocationId, flow: PointerFlow, cause: Cause) {
        let known = &mut self.graph.locations[location];
        if known.flow.contains(flow) {
            return;
        }
        // That it is in memory says less than what happens to it from there, as when `Rc` frees it in a callee.
        if known.flow - PointerFlow::MERGED == PointerFlow::STORED
            && flow.intersects(PointerFlow::FREED | PointerFlow::RETURNED)
        {
            known.outlives = None;
        }
        known.flow |= flow;
        if flow != PointerFlow::MERGED {
            known.outlives.get_or_insert_with(|| self.graph.causes.push(cause));
            self.events.push(EventKind::FlowGrew(location));
        }
    }

    /// Notes that an access or an attribute relies on this alignment of a pointer into `location`.
    #[inline]
    pub(in crate::propagate) fn expect_aligned(&mut self, location: LocationId, align: Align) {
        if align > COMMON_ALIGN && align > self.graph.locations[location].align {
            self.graph.locations[location].align = align;
            self.events.push(EventKind::FlowGrew(location));
        }
    }

    pub(super) fn spread_flow(&mut self, set: LocationId) {
        let known = &self.graph.locations[set];
        let (flow, align) = (known.flow - PointerFlow::MERGED, known.align);
        for member in known.members.clone() {
            self.add_flow(member.location, flow, Cause { step: member.step, then: Some(set) });
            self.expect_aligned(member.location, align);
        }
    }
}
