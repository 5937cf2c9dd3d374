//! Removes a copy by putting its two sides in the same place.
//!
//! ```text
//! %part = alloca [16 x i8]
//! %whole = alloca [24 x i8]                     %whole = alloca [24 x i8]
//! call void @make(ptr %part)              =>    call void @make(ptr %whole + 8)
//! memcpy(%whole + 8, %part, 16)
//! ```
//!
//! One rule covers LLVM's call slot and stack move optimizations, the named return value optimization, and values
//! that are moved into and out of fields: see `storage`. Both sides are stack slots, or one is an argument that
//! is `byval`, or `noalias` and `writable`. At most one side's address may be observed, or the program could find the
//! two equal. All merges are decided on the unchanged body, largest copy first, and then made together.

use std::cmp::Reverse;

use llume_alias_analysis::{AliasAnalysis, ByteSet, PointerUse};
use llume_flow::Flow;
use llume_ir::{
    Align, Alloca, Attr, Body, Context, Func, InstId, MemoryKind, Op, Position, Reason, Report, Step,
    TypeAttr, TypeId, Use, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::storage::Storage;
use crate::actions::{BUILD_IN_ARGUMENT, MERGE_SLOTS};
use crate::budget::Budget;
use crate::facts::Facts;
use crate::objects::{Alive, EventKind, Object, ObjectFinder, Written, size_and_align};
use crate::transfer::{Memset, drop_alias_tags, is_lifetime_marker, offset_pointer};

const STEPS_PER_INSTRUCTION: usize = 256;

llume_ir::reasons! {
    NOT_PLAIN "not-plain-memory" "one side has a volatile or atomic access, or may be read or freed by others";
    BOTH_OBSERVED "addresses-observed" "the program may look at the addresses of both sides";
    TYPE_TAGS "type-tags" "a callee may access the two sides with different type tags";
    BETTER_IN_REGISTERS "better-in-registers" "one side can be kept in registers";
    DOES_NOT_FIT "does-not-fit" "one side's size or alignment does not fit into the other";
    INTERFERES "both-sides-live" "this writes one side while the other is still needed";
}

/// A place in an object.
type Side = (Value, i64);

struct Copy {
    inst: InstId,
    len: u64,
    source: Side,
    destination: Side,
}

/// The edits that give several objects one storage.
struct Merge {
    members: Vec<Side>,
    start: i64,
    end: i64,
    align: Align,
    kept_markers: FxHashSet<InstId>,
    accesses: Vec<InstId>,
    /// The bytes to make undef just before an instruction.
    forgets: Vec<(InstId, ByteSet)>,
}

pub(super) fn run(cx: &Context, body: &mut Body, facts: &Facts, memset: Memset, report: &mut Report) {
    let flow = Flow::new(Func::new(cx, body));
    let mut planner = Planner {
        flow: &flow,
        facts,
        finder: ObjectFinder::new(&flow, facts),
        aliases: AliasAnalysis::new(&flow, &facts.module),
        budget: Budget::new(body, STEPS_PER_INSTRUCTION),
        copies: FxHashMap::default(),
        storages: Vec::new(),
        homes: FxHashMap::default(),
    };
    let removed = planner.coalesce(memset, report);
    let merges: Vec<Merge> =
        planner.storages.iter().flatten().filter_map(|storage| Merge::of(&flow, storage)).collect();
    planner.budget.report_if_spent(&MERGE_SLOTS, body, report);
    drop(planner);

    // A copy that goes may be where bytes have to become undef.
    merges.iter().for_each(|merge| merge.add_fills(cx, body, memset));
    removed.into_iter().for_each(|copy| body.erase(copy));
    let entry = body.entry();
    let Some(first) = body.insts(entry).find(|&inst| !matches!(body.op(inst), Op::Alloca(_))) else { return };
    let placed: Vec<_> = merges.iter().flat_map(|merge| merge.place(cx, body, first)).collect();
    placed.into_iter().for_each(|marker| body.erase(marker));
}

struct Planner<'a> {
    flow: &'a Flow<'a>,
    facts: &'a Facts,
    finder: ObjectFinder<'a>,
    aliases: AliasAnalysis<'a>,
    budget: Budget,
    copies: FxHashMap<InstId, (Side, Side)>,
    /// One that became part of another is `None`.
    storages: Vec<Option<Storage<'a>>>,
    /// Each object's storage and offset, or `None` for an object that cannot share.
    homes: FxHashMap<Value, Option<(usize, i64)>>,
}

impl<'a> Planner<'a> {
    /// Merges what it can, and returns the copies that go.
    fn coalesce(&mut self, memset: Memset, report: &mut Report) -> Vec<InstId> {
        let f = self.flow.func();
        let mut side = |pointer| {
            let split = self.finder.values().constant_offset(pointer);
            let (size, _) = size_and_align(f, split.base).filter(|_| memset.takes(f, split.base))?;
            (0..size as i64).contains(&split.offset).then_some((split.base, split.offset))
        };
        let mut copies: Vec<Copy> = super::copies(f)
            .filter(|(copy, _)| self.flow.cfg().is_reachable(f.block_of(copy.inst)))
            .filter_map(|(copy, source)| {
                Some(Copy {
                    inst: copy.inst,
                    len: copy.len,
                    source: side(source)?,
                    destination: side(copy.destination)?,
                })
            })
            .filter(|copy| copy.source.0 != copy.destination.0)
            .collect();
        self.copies = copies.iter().map(|copy| (copy.inst, (copy.source, copy.destination))).collect();
        copies.sort_by_key(|copy| (!self.flow.on_cycle(f.block_of(copy.inst)), Reverse(copy.len)));

        let verdicts: Vec<_> = copies.iter().map(|copy| self.merge_sides(copy)).collect();
        // Later merges may have brought together the sides of a copy that was turned down.
        let mut removed = Vec::new();
        for (copy, verdict) in copies.iter().zip(verdicts) {
            let place =
                self.locate(copy.source).filter(|&place| self.locate(copy.destination) == Some(place));
            if let Some(storage) = place.and_then(|(index, _)| self.storages[index].as_ref()) {
                report.did(
                    if storage.host().as_arg().is_some() { &BUILD_IN_ARGUMENT } else { &MERGE_SLOTS },
                    f.body,
                    copy.inst,
                );
                removed.push(copy.inst);
            } else if let (Err((at, reason)), Some(())) = (verdict, self.budget.spend(1)) {
                report.missed(&MERGE_SLOTS, f.body, copy.inst, || vec![Step::new(f.place(at), reason)]);
            }
        }
        removed
    }

    /// The storage of a place, and its offset there.
    fn locate(&mut self, (pointer, offset): Side) -> Option<(usize, i64)> {
        if !self.homes.contains_key(&pointer) {
            let storage = self.new_storage(pointer);
            self.homes.insert(pointer, storage.is_some().then_some((self.storages.len(), 0)));
            self.storages.push(storage);
        }
        self.homes[&pointer].map(|(storage, start)| (storage, start + offset))
    }

    fn new_storage(&mut self, pointer: Value) -> Option<Storage<'a>> {
        let mut object = self
            .finder
            .find(pointer, &mut self.budget)
            .filter(|it| can_host(self.flow.func(), it, self.facts))?;
        if object.escapes() {
            object.add_accesses_through_escapes(self.flow, &mut self.aliases, &mut self.budget)?;
        }
        Storage::of(self.flow, object, &mut self.budget)
    }

    /// Makes the two sides of a copy the same bytes.
    fn merge_sides(&mut self, copy: &Copy) -> Result<(), (InstId, &'static Reason)> {
        let stop = |reason| (copy.inst, reason);
        let require = |holds: bool, reason| if holds { Ok(()) } else { Err(stop(reason)) };
        let sides = self.locate(copy.destination).zip(self.locate(copy.source)).ok_or(stop(&NOT_PLAIN))?;
        let storage =
            |index: usize| self.storages[index].as_ref().expect("a home is a storage that is in use");
        let rank = |index| {
            (
                storage(index).host().as_arg().is_some(),
                storage(index).align,
                storage(index).end - storage(index).start,
            )
        };
        let ((host_index, in_host), (guest_index, in_guest)) =
            if rank(sides.0.0) >= rank(sides.1.0) { sides } else { (sides.1, sides.0) };
        let (host, guest, offset) = (storage(host_index), storage(guest_index), in_host - in_guest);
        if host_index == guest_index {
            return require(offset == 0, &DOES_NOT_FIT);
        }

        require(!host.is_observed || !guest.is_observed, &BOTH_OBSERVED)?;
        require(
            !self.facts.has_type_tags || !host.has_hidden_accesses && !guest.has_hidden_accesses,
            &TYPE_TAGS,
        )?;
        require(
            !host.is_better_apart_from(guest) && !guest.is_better_apart_from(host),
            &BETTER_IN_REGISTERS,
        )?;
        let is_inside = host.start <= guest.start + offset && guest.end + offset <= host.end;
        let may_grow = host.host().as_inst().is_some() && offset.unsigned_abs() < 1 << 24;
        require(host.align.at_offset(offset) >= guest.align && (is_inside || may_grow), &DOES_NOT_FIT)?;

        // The place of a side once the two have merged.
        let place = |(pointer, inner): Side| match self.homes.get(&pointer).copied().flatten()? {
            (index, start) if index == host_index => Some(start + inner),
            (index, start) => (index == guest_index).then_some(start + inner + offset),
        };
        let is_removed = |inst| {
            self.copies.get(&inst).is_some_and(|&(source, destination)| {
                place(source).is_some_and(|it| Some(it) == place(destination))
            })
        };
        self.budget.spend(host.events.len() + guest.events.len()).ok_or(stop(&NOT_PLAIN))?;
        if let Some(write) =
            guest.clobber_of(host, -offset, is_removed).or_else(|| host.clobber_of(guest, offset, is_removed))
        {
            return Err((write, &INTERFERES));
        }
        let merged =
            host.merged(self.flow, guest, offset, is_removed, &mut self.budget).ok_or(stop(&NOT_PLAIN))?;
        self.homes.extend(merged.members.iter().map(|&(object, start)| (object, Some((host_index, start)))));
        (self.storages[host_index], self.storages[guest_index]) = (Some(merged), None);
        Ok(())
    }
}

/// Whether new writes may go to an object at any time in its lifetime.
fn can_host(f: Func<'_>, object: &Object, facts: &Facts) -> bool {
    let Some(arg) = object.pointer.as_arg() else { return true };
    let attrs = f.arg_attrs(arg);
    if attrs.type_of(TypeAttr::ByVal).is_some() {
        return (attrs.pointer_access() & f.attrs().memory().get(MemoryKind::Argument)).writes();
    }
    // `writable` holds on entry. Only the uses of a `noalias` argument that is written can free it afterwards.
    let may_free = |access: &PointerUse| {
        let call = f.call(access.used.user).filter(|_| !access.access.writes.is_empty());
        call.is_some_and(|call| {
            !call.has(Attr::NoFree) && !call.arg(access.used.operand - 1).has(Attr::NoFree)
        })
    };
    attrs.has(Attr::Writable)
        && (facts.is_in_callers_frame(f.id(), arg) || !object.uses.accesses.iter().any(may_free))
}

impl Merge {
    fn of(flow: &Flow<'_>, storage: &Storage<'_>) -> Option<Self> {
        if storage.members.len() == 1 {
            return None;
        }
        let f = flow.func();
        let events = &storage.events;
        let of_kind = |kind| events.iter().filter(move |event| event.kind == kind);
        // Bytes need not be made undef where they are so on every path. That takes the markers that stay, so it is
        // known only now. Reading an unwritten byte of a `writeonly` argument would give poison.
        let is_argument = storage.host().as_arg().is_some();
        let keeps_markers =
            of_kind(EventKind::Forget).all(|event| storage.alive_before(event.point) == Alive::Yes);
        let on_entry = if is_argument { ByteSet::all() } else { ByteSet::default() };
        let mut budget = Budget::new(f.body, 8);
        let written = Written::new(flow.cfg(), events, &on_entry, &mut budget).filter(|_| keeps_markers);
        let mut shared = ByteSet::default();
        for &(object, offset) in &storage.members[usize::from(is_argument)..] {
            shared.insert(&ByteSet::span(offset, size_and_align(f, object)?.0));
        }
        let forgets = of_kind(EventKind::Forget).map(|event| {
            let dirty =
                written.as_ref().map_or(ByteSet::all(), |written| written.before(events, event.point));
            (event.inst, event.writes.intersection(&dirty).intersection(&shared))
        });
        let markers = events.iter().filter(|event| event.is_marker() && keeps_markers);
        Some(Self {
            members: storage.members.clone(),
            start: storage.start.div_euclid(storage.align.bytes() as i64) * storage.align.bytes() as i64,
            end: storage.end,
            align: storage.align,
            kept_markers: markers.map(|event| event.inst).collect(),
            accesses: of_kind(EventKind::Access).map(|event| event.inst).collect(),
            forgets: forgets.collect(),
        })
    }

    /// Adds the writes of undef, which for now go by the host's own pointer as its other accesses do.
    fn add_fills(&self, cx: &Context, body: &mut Body, memset: Memset) {
        for (inst, bytes) in &self.forgets {
            bytes.ranges().for_each(|range| memset.forget(cx, body, *inst, self.members[0].0, range));
        }
    }

    /// Turns the objects into offsets from the host, computed before `first`. Returns the markers that have to go.
    fn place(&self, cx: &Context, body: &mut Body, first: InstId) -> Vec<InstId> {
        let host = self.members[0].0;
        if let Some(slot) = host.as_inst() {
            let size = (self.end - self.start) as u64;
            if Func::new(cx, body).alloca_size(slot) != Some(size) {
                body.set_op(slot, Op::Alloca(Alloca::new(cx.array_type(TypeId::I8, size), self.align)));
                body.set_operand(slot, 0, cx.const_i64(TypeId::I32, 1));
            }
            body.move_inst(slot, Position::Start(body.entry()));
        }
        let mut dropped = Vec::new();
        for &(object, offset) in &self.members {
            let uses: Vec<Use> = body.uses(object).collect();
            let pointer = offset_pointer(cx, body, first, host, offset - self.start);
            for Use { user, operand } in uses {
                let is_marker = is_lifetime_marker(Func::new(cx, body), user);
                body.set_operand(user, operand, if is_marker { host } else { pointer });
                dropped.extend((is_marker && !self.kept_markers.contains(&user)).then_some(user));
            }
            body.hide_from_debugger(cx, object);
            dropped.extend(object.as_inst().filter(|_| object != host));
        }
        self.accesses.iter().for_each(|&access| drop_alias_tags(cx, body, access));
        dropped
    }
}
