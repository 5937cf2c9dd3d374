//! Objects that share storage, and the test of whether two may.
//!
//! This is copy coalescing as in a register allocator (Chaitin, 1981), with bytes for registers. Two objects
//! *interfere* if a byte of one is written while the byte of the other that would lie in the same place is live.
//! A copy from the one byte to the other does not count, as the two are equal afterwards.
//!
//! A byte that was never written is undef, and may not turn into what the other object left there, which could be
//! poison. So each object first gets explicit writes of undef, as late as they can be: just before such a byte is
//! read, and on the edges where it meets a written one. They count as writes like any other.

use llume_alias_analysis::ByteSet;
use llume_flow::Flow;
use llume_ir::{Align, Components, InstId, Op, Value};

use crate::budget::Budget;
use crate::objects::{Alive, Event, EventKind, Events, Lifetime, Liveness, Object, Point, Written};
use crate::transfer::Transfer;

/// One or more objects in the same memory. Offsets count from the start of the first, the *host*.
pub(super) struct Storage<'a> {
    /// Each object, and its offset.
    pub members: Vec<(Value, i64)>,
    /// The bytes that the objects span, which may start before the host.
    pub start: i64,
    pub end: i64,
    /// The alignment of offset zero.
    pub align: Align,
    pub events: Events,
    /// Whether the program may look at the address of one of the objects.
    pub is_observed: bool,
    /// Whether a callee, or code that got hold of a pointer, accesses one of the objects.
    pub has_hidden_accesses: bool,
    /// Whether all accesses are loads, stores and copies at constant offsets, so that the objects could be registers.
    is_promotable: bool,
    has_loads: bool,
    liveness: Liveness,
    /// `None` if the storage has no lifetime markers, and so is always alive.
    lifetime: Option<Lifetime<'a>>,
}

impl<'a> Storage<'a> {
    pub(super) fn of(flow: &'a Flow<'a>, mut object: Object, budget: &mut Budget) -> Option<Self> {
        let f = flow.func();
        let lifetime = lifetime_of(flow, &object.events, budget)?;
        let forgets = writes_of_undef(flow, &object, lifetime.as_ref(), budget)?;
        object.events.extend(forgets);
        let users = || object.uses.accesses.iter().map(|access| access.used.user);
        let is_call = |inst| f.call(inst).is_some() && Transfer::of(f, inst).is_none();
        let has_hidden_accesses = object.escapes() || users().any(is_call);
        let is_argument = object.pointer.as_arg().is_some();
        let is_observed = is_argument || !Components::ADDRESS_IS_NULL.contains(object.uses.captured);
        Some(Self {
            members: vec![(object.pointer, 0)],
            start: 0,
            end: object.size as i64,
            align: object.align,
            is_observed,
            has_hidden_accesses,
            is_promotable: !is_observed
                && !has_hidden_accesses
                && object.uses.accesses.iter().all(|it| it.offset.is_some()),
            has_loads: users().any(|inst| matches!(f.op(inst), Op::Load(_))),
            liveness: Liveness::new(flow.cfg(), &object.events, budget)?,
            lifetime: lifetime_of(flow, &object.events, budget)?,
            events: object.events,
        })
    }

    pub(super) fn host(&self) -> Value {
        self.members[0].0
    }

    /// Whether sharing would keep values in memory that scalar replacement can otherwise put in registers.
    pub(super) fn is_better_apart_from(&self, other: &Self) -> bool {
        self.is_promotable && self.has_loads && !other.is_promotable
    }

    pub(super) fn alive_before(&self, point: Point) -> Alive {
        self.lifetime.as_ref().map_or(Alive::Yes, |lifetime| lifetime.before(&self.events, point))
    }

    /// A write of this storage that would destroy something of `other`, if `other` began at `offset`.
    pub(super) fn clobber_of(
        &self,
        other: &Self,
        offset: i64,
        is_removed: impl Fn(InstId) -> bool,
    ) -> Option<InstId> {
        let clobbers = |event: &&Event| {
            if event.writes.is_empty() || event.kind != EventKind::Forget && is_removed(event.inst) {
                return false;
            }
            let mut needed = other.liveness.after(&other.events, event.point);
            match other.events.at(event.point) {
                Some(same) if same.kind == EventKind::Forget => needed = needed.without(&same.writes),
                // A callee may read and write in any order.
                Some(same) => [&same.reads, &same.writes].into_iter().for_each(|bytes| needed.insert(bytes)),
                None => {}
            }
            event.writes.overlaps(&needed.shifted(offset))
        };
        self.events.iter().find(clobbers).map(|event| event.inst)
    }

    /// The storage that also holds `guest`, at `offset`, without the copies between the two.
    pub(super) fn merged(
        &self,
        flow: &'a Flow<'a>,
        guest: &Self,
        offset: i64,
        is_removed: impl Fn(InstId) -> bool,
        budget: &mut Budget,
    ) -> Option<Self> {
        let markers = self.markers_beside(guest).zip(guest.markers_beside(self));
        let stays = |event: &&Event| {
            !event.is_marker() && (event.kind == EventKind::Forget || !is_removed(event.inst))
        };
        let events: Events = (self.events.iter().filter(stays).cloned())
            .chain(guest.events.iter().filter(stays).map(|event| event.shifted(offset)))
            .chain(markers.into_iter().flat_map(|(own, guests)| own.into_iter().chain(guests)))
            .collect();
        let guests = guest.members.iter().map(|&(object, own_offset)| (object, own_offset + offset));
        Some(Self {
            members: self.members.iter().copied().chain(guests).collect(),
            start: self.start.min(guest.start + offset),
            end: self.end.max(guest.end + offset),
            align: self.align,
            is_observed: self.is_observed || guest.is_observed,
            has_hidden_accesses: self.has_hidden_accesses || guest.has_hidden_accesses,
            is_promotable: self.is_promotable && guest.is_promotable,
            has_loads: self.has_loads || guest.has_loads,
            liveness: Liveness::new(flow.cfg(), &events, budget)?,
            lifetime: lifetime_of(flow, &events, budget)?,
            events,
        })
    }

    /// The lifetime markers that can stay once `other` shares the storage, or `None` if both must lose all of theirs.
    fn markers_beside(&self, other: &Self) -> Option<Vec<Event>> {
        self.lifetime.as_ref()?;
        let mut kept = Vec::new();
        for marker in self.events.iter().filter(|event| event.is_marker()) {
            let stays = match (marker.kind, other.alive_before(marker.point)) {
                (_, Alive::No) => true,
                (EventKind::End, _) | (_, Alive::Yes) => false,
                // The storage may be dead here, so the marker is needed, and it makes all bytes undef.
                _ => other.liveness.after(&other.events, marker.point).is_empty().then_some(true)?,
            };
            kept.extend(stays.then(|| marker.clone()));
        }
        Some(kept)
    }
}

/// The outer `None` says that the budget is spent.
fn lifetime_of<'a>(flow: &'a Flow<'a>, events: &Events, budget: &mut Budget) -> Option<Option<Lifetime<'a>>> {
    match events.iter().any(|event| event.kind == EventKind::Start) {
        true => Lifetime::new(flow.cfg(), events, budget).map(Some),
        false => Some(None),
    }
}

/// Writes of undef that change nothing, and after which no read depends on a byte never having been written.
fn writes_of_undef(
    flow: &Flow<'_>,
    object: &Object,
    lifetime: Option<&Lifetime<'_>>,
    budget: &mut Budget,
) -> Option<Vec<Event>> {
    let (f, cfg, events) = (flow.func(), flow.cfg(), &object.events);
    let liveness = Liveness::new(cfg, events, budget)?;
    let written = Written::new(cfg, events, &object.written_on_entry, budget)?;
    let mut forgets = Vec::new();
    let mut forget = |inst, point: Point, bytes: ByteSet| {
        let bytes = bytes.intersection(&object.extent());
        if !bytes.is_empty() && lifetime.is_none_or(|lifetime| lifetime.before(events, point) != Alive::No) {
            let event = Event::new(point.just_before(), inst, EventKind::Forget);
            forgets.push(Event { writes: bytes.clone(), overwrites: bytes, ..event });
        }
    };
    for (index, event) in events.iter().enumerate() {
        let mut bytes = written.after_event(index).intersection(liveness.before_event(index));
        bytes.insert(&event.reads);
        forget(event.inst, event.point, bytes.without(&written.before(events, event.point)));
    }
    for (block, bytes) in written.block_starts() {
        let bytes = bytes.intersection(&liveness.at_block_start(events, block));
        for &pred in cfg.preds(cfg.rpo()[block as usize]).iter().filter(|_| !bytes.is_empty()) {
            let terminator = f.terminator(pred)?;
            if let Some(point) = Point::at(flow, terminator) {
                forget(terminator, point, bytes.without(&written.at_block_end(events, point.block)));
            }
        }
    }
    Some(forgets)
}
