//! The abstract locations with their reads and writes, and the questions that they answer once solved.

use llume_alias_analysis::ObjectSet;
use llume_flow::Site;
use llume_ir::{
    Align, ArgId, Constant, Context, GlobalId, Id, InstId, Place, SharedChains, Step, Table, TypeId, Value,
};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::liveness::Liveness;
use super::ranges::Ranges;
use crate::propagate::causes::Cause;
use crate::propagate::lattice::{ByteRange, LatticeValue, LocationId, OffsetRange, Pointer};

llume_ir::define_id! {
    pub(super) struct WriteId;
    pub(super) struct ReadId;
    pub(super) struct CauseId;
    /// The lattice value that a [`Write`] stores or a [`Read`] sees.
    pub(crate) struct MemoryValueId;
}

/// A place where lattice values are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JoinPoint {
    /// A phi, a select, a load or a call.
    Inst(GlobalId, InstId),
    Param(GlobalId, ArgId),
    Result(GlobalId),
    Memory(MemoryValueId),
}

/// What an abstract location stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LocationKind {
    Global(GlobalId),
    Stack(InstId),
    Heap(InstId),
    ByVal(ArgId),
    /// The points-to set of a join point: any of its members.
    Set(JoinPoint),
}

impl LocationKind {
    /// Whether this is an object that one run of a function makes for itself.
    pub(crate) fn is_local_object(self) -> bool {
        matches!(self, Self::Stack(_) | Self::Heap(_) | Self::ByVal(_))
    }

    pub(crate) fn is_set(self) -> bool {
        matches!(self, Self::Set(_))
    }
}

bitflags::bitflags! {
    /// Where a pointer to a location flows, short of escaping.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct PointerFlow: u8 {
        /// Into a phi, a select or a call's result, in the function that defines the location.
        const MERGED = 1;
        const RETURNED = 2;
        /// Into tracked memory.
        const STORED = 4;
        /// To something that may free it, other than a plain `free` of a direct pointer.
        const FREED = 8;
    }
}

/// A member of a points-to set, which may itself be a set.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub location: LocationId,
    pub offsets: OffsetRange,
    /// How the pointer got into the set.
    pub step: Step,
}

pub(super) struct Location {
    pub kind: LocationKind,
    pub escape: Option<CauseId>,
    /// Whether code that is not followed may access it: it has escaped, or is a set that may also hold untracked
    /// memory.
    pub is_open: bool,
    /// Whether it is the set of a `noalias` parameter, which counts as an object whatever its members are.
    pub is_noalias: bool,
    pub flow: PointerFlow,
    /// The most that any access or attribute expects of a pointer into it.
    pub align: Align,
    /// Why it may outlive its function's frame, or be freed by other code.
    pub outlives: Option<CauseId>,
    pub members: SmallVec<[Member; 1]>,
    pub containing_sets: SmallVec<[LocationId; 4]>,
    pub writes: Ranges<WriteId>,
    pub reads: Ranges<ReadId>,
}

/// What a write puts into memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::propagate) enum Written {
    /// A value of this type: the write's memory value.
    Typed(TypeId),
    Undef,
    Fill(u8),
    /// The bytes of a constant, where offset `n` of the location is its offset `n + shift`.
    Bytes {
        constant: Value,
        shift: i64,
    },
    /// The same from another location.
    Copy {
        source: LocationId,
        shift: i64,
    },
    Unknown,
}

/// All writes of one kind to one byte range of a location.
pub(super) struct Write {
    pub location: LocationId,
    pub range: ByteRange,
    pub written: Written,
    pub value: MemoryValueId,
    /// The first instruction among them.
    pub step: Step,
}

/// What a read makes of the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::propagate) enum ReadKind {
    Typed(TypeId),
    /// Anything, so that the pointers among them escape.
    Opaque,
    /// Nothing, but an `initializes` attribute has promised the writes.
    Promised,
}

/// All reads of one kind from one byte range of a location.
pub(super) struct Read {
    pub range: ByteRange,
    pub kind: ReadKind,
    pub value: MemoryValueId,
}

/// What depends on a memory value.
#[derive(Clone, Copy, Debug)]
pub(super) enum User {
    Load(Site),
    /// This one includes it.
    Value(MemoryValueId),
    /// It is what the write stores, and the read overlaps that.
    Read(WriteId, ReadId),
}

pub(super) struct MemoryValue {
    pub location: LocationId,
    pub value: LatticeValue,
    pub users: SmallVec<[User; 2]>,
    /// Why every pointer that is joined into it escapes, if they do.
    pub escape: Option<CauseId>,
}

/// The result of the analysis of object contents.
#[derive(Default)]
pub(crate) struct PointsToGraph {
    pub(super) locations: Table<LocationId, Location>,
    /// Whether pointers to each location count as overdefined. Nearly every step asks, and this stays in the cache.
    pub(super) is_untracked: Table<LocationId, bool>,
    pub(super) writes: Table<WriteId, Write>,
    pub(super) reads: Table<ReadId, Read>,
    pub(super) values: Table<MemoryValueId, MemoryValue>,
    pub(super) variables: Table<GlobalId, Option<LocationId>>,
    /// Most locations and memory values have no cause, and so need no room for one.
    pub(super) causes: Table<CauseId, Cause>,
    pub(super) liveness: Liveness,
    has_thread_locals: bool,
    /// The chains of escapes (`true`) and of other causes that were asked for.
    chains: SharedChains<(LocationId, bool)>,
}

impl PointsToGraph {
    pub(in crate::propagate) fn new(has_thread_locals: bool) -> Self {
        Self { has_thread_locals, ..Self::default() }
    }

    /// A pointer into a location that has escaped is as good as overdefined.
    #[inline]
    pub(in crate::propagate) fn current(&self, value: LatticeValue) -> LatticeValue {
        match value {
            LatticeValue::Pointer(pointer) if self.is_untracked[pointer.location] => {
                LatticeValue::Overdefined
            }
            other => other,
        }
    }

    /// The lattice value of a constant. The address of a tracked variable is a pointer to its location.
    #[inline]
    pub(in crate::propagate) fn value_of_constant(&self, cx: &Context, constant: Value) -> LatticeValue {
        match cx.as_constant(constant) {
            Some(Constant::Poison) => LatticeValue::Poison,
            Some(Constant::Undef) => LatticeValue::Undef,
            Some(Constant::Expr(_) | Constant::Aggregate(_) | Constant::Splat(_) | Constant::PtrAuth(_))
            | None => self.value_of_address(cx, constant),
            Some(_) => LatticeValue::Constant(constant),
        }
    }

    fn value_of_address(&self, cx: &Context, constant: Value) -> LatticeValue {
        let address = cx.strip_constant_offsets(constant);
        match address.base.as_global().and_then(|global| *self.variables.get(global)?) {
            Some(location) => {
                let offsets = OffsetRange::ZERO.plus(address.offset.into(), address.offset.into(), false);
                self.current(LatticeValue::Pointer(Pointer { location, offsets, direct: true }))
            }
            None if !constant.is_constant() => LatticeValue::Overdefined,
            None if self.has_thread_locals && cx.depends_on_thread(constant) => LatticeValue::Overdefined,
            None => LatticeValue::Constant(constant),
        }
    }

    #[inline]
    pub(crate) fn kind(&self, location: LocationId) -> LocationKind {
        self.locations[location].kind
    }

    pub(crate) fn flow(&self, location: LocationId) -> PointerFlow {
        self.locations[location].flow
    }

    pub(in crate::propagate) fn is_tracked(&self, location: LocationId) -> bool {
        !self.is_untracked[location]
    }

    /// The most alignment that is expected of a pointer into an object.
    pub(crate) fn expected_alignment(&self, object: LocationId) -> Align {
        self.locations[object].align
    }

    /// Whether an object escapes, may outlive its function's frame, or may be freed by other code.
    pub(crate) fn outlives_frame(&self, object: LocationId) -> bool {
        self.locations[object].escape.or(self.locations[object].outlives).is_some()
    }

    /// The chain of steps behind [`Self::outlives_frame`].
    pub(crate) fn explain_outliving(&self, object: LocationId) -> Vec<Step> {
        let escapes = self.locations[object].escape.is_some();
        let follow = |(id, _)| {
            let location: &Location = &self.locations[id];
            let cause = if escapes { location.escape } else { location.outlives }.map(|it| self.causes[it]);
            // Pointers that meet in memory do so at no instruction. That is worth a step only as the root cause.
            let step =
                cause.filter(|it| it.step.place != Place::Module || it.then.is_none()).map(|it| it.step);
            (step, cause.and_then(|cause| Some((cause.then?, escapes))))
        };
        let mut steps = self.chains.chain((object, escapes), follow).0;
        let before = steps.iter().rev().nth(1).map_or(self.definition(object), |step| step.place);
        steps
            .last_mut()
            .filter(|root| root.place == Place::Module)
            .into_iter()
            .for_each(|root| root.place = before);
        steps
    }

    /// The allocation site that a pointer is sure to be the start of, unless it is null. Only a few phis and selects
    /// may lie between, so that unless the allocation outlives the frame, this run of this function made it.
    pub(crate) fn sole_allocation(&self, pointer: Pointer) -> Option<LocationId> {
        const MOST_MERGES: usize = 8;
        let mut found: SmallVec<[LocationId; MOST_MERGES]> = smallvec![pointer.location];
        let (mut allocation, mut next) = (None, 0);
        while let Some(&id) = found.get(next) {
            let location = &self.locations[id];
            match location.kind {
                LocationKind::Heap(_) if allocation.is_none() => allocation = Some(id),
                LocationKind::Set(JoinPoint::Inst(..)) if !location.is_open => {}
                _ => return None,
            }
            for member in &location.members {
                found.extend((!found.contains(&member.location)).then_some(member.location));
                if member.offsets != OffsetRange::ZERO || found.len() > MOST_MERGES + 1 {
                    return None;
                }
            }
            next += 1;
        }
        allocation.filter(|_| pointer.offsets == OffsetRange::ZERO)
    }

    /// Whether nothing can ever read what an access through `pointer` writes.
    pub(crate) fn is_never_read(&self, pointer: Pointer, size: Option<u64>) -> bool {
        let (location, range) = (&self.locations[pointer.location], pointer.byte_range(size));
        let same_range = location.writes.ids().filter(|&write| self.writes[write].range == range);
        let mut writes = same_range.chain(location.writes.overflow()).peekable();
        !location.is_open
            && writes.peek().is_some()
            && writes.all(|write| !self.liveness.is_live(self.writes[write].value))
    }

    pub(super) fn compute_liveness(&mut self) {
        self.liveness.compute(self.values.len());
    }

    /// Counts only the readers whose places `remain`, and all reads of the locations that are `still_read`.
    /// Gives the locations in which a write may thus have lost its last reader.
    pub(in crate::propagate) fn forget_readers(
        &mut self,
        remain: impl Fn(Place) -> bool,
        still_read: impl IntoIterator<Item = LocationId>,
    ) -> FxHashSet<LocationId> {
        let reads = still_read.into_iter().flat_map(|location| self.locations[location].reads.ids());
        let reads = reads.map(|read| self.reads[read].value).collect();
        let lost = self.liveness.drop_roots(remain, reads);
        lost.into_iter().map(|access| self.values[access].location).collect()
    }

    /// These locations, and all members of those that are sets.
    pub(crate) fn with_members(&self, mut locations: Vec<LocationId>) -> FxHashSet<LocationId> {
        let mut found = FxHashSet::default();
        while let Some(id) = locations.pop() {
            if found.insert(id) {
                locations.extend(self.locations[id].members.iter().map(|member| member.location));
            }
        }
        found
    }

    /// The byte ranges that are read through a location.
    pub(in crate::propagate) fn read_ranges(&self, location: LocationId) -> impl Iterator<Item = ByteRange> {
        self.locations[location].reads.ids().map(|read| self.reads[read].range)
    }

    /// The byte ranges that are written through a location.
    pub(in crate::propagate) fn written_ranges(
        &self,
        location: LocationId,
    ) -> impl Iterator<Item = ByteRange> {
        self.locations[location].writes.ids().map(|write| self.writes[write].range)
    }

    /// Stops tracking the sets all of whose members have escaped. Had those escaped sooner, there would be no set.
    pub(in crate::propagate) fn drop_empty_sets(&mut self) {
        let is_object = |location: &Location| !location.kind.is_set() || location.is_noalias;
        let objects =
            self.locations.iter().filter(|&(id, location)| is_object(location) && self.is_tracked(id));
        let mut work: Vec<LocationId> = objects.map(|(id, _)| id).collect();
        let mut is_empty = Table::filled(self.locations.len(), true);
        while let Some(id) = work.pop() {
            if self.is_tracked(id) && std::mem::replace(&mut is_empty[id], false) {
                work.extend(&self.locations[id].containing_sets);
            }
        }
        self.is_untracked = is_empty;
    }

    /// For each location, the objects that it may be. Only those are counted that a function can reach by more
    /// than a direct pointer or a parameter.
    pub(in crate::propagate) fn object_sets(&self) -> Table<LocationId, ObjectSet> {
        let is_shared = |location: &Location| {
            let is_global = matches!(location.kind, LocationKind::Global(_));
            (is_global || !(location.flow - PointerFlow::FREED).is_empty())
                && !location.kind.is_set()
                && location.escape.is_none()
        };
        let mut work: Vec<LocationId> =
            self.locations.iter().filter(|(_, it)| is_shared(it)).map(|(id, _)| id).collect();
        // Locations are numbered as they are found, and that order must not decide which objects share a bit.
        work.sort_by_cached_key(|&object| match self.definition(object) {
            Place::Inst(function, inst) => (Some(function), 1, inst.index()),
            Place::Arg(function, arg) => (Some(function), 0, arg.index()),
            other => (other.global(), 0, 0),
        });
        let mut sets = Table::filled(self.locations.len(), ObjectSet::default());
        work.iter().enumerate().for_each(|(number, &object)| sets[object] = ObjectSet::of(number));
        while let Some(id) = work.pop() {
            let objects = sets[id];
            for &set in &self.locations[id].containing_sets {
                let before = sets[set];
                sets[set] |= objects;
                work.extend((sets[set] != before).then_some(set));
            }
        }
        sets
    }

    /// An object's first write is its initial contents, at the place that defines it.
    fn definition(&self, object: LocationId) -> Place {
        self.locations[object]
            .writes
            .ids()
            .next()
            .map_or(Place::Module, |first| self.writes[first].step.place)
    }
}
