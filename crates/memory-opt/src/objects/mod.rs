//! The objects whose every access a function can see, each as a list of what happens to its bytes.
//!
//! An object is a stack slot of constant size, or the memory behind a `byval` or `noalias` argument. What the
//! caller may read of an argument is listed too, as a read at each place where control may leave.

mod arguments;
mod dataflow;
mod event;
mod lifetime;

use llume_alias_analysis::{AliasAnalysis, ByteSet, Extent, Location, PointerUses, Trips, UseFinder};
use llume_flow::Flow;
use llume_ir::{Align, ArgId, Attr, Components, Func, InstId, Op, TypeAttr, Value};
use llume_value_tracking::ValueTracker;

pub(crate) use self::arguments::facts_with_arguments;
pub(crate) use self::dataflow::{Liveness, Written};
pub(crate) use self::event::{Event, EventKind, Events, Point};
pub(crate) use self::lifetime::{Alive, Lifetime};
use crate::budget::Budget;
use crate::facts::Facts;
use crate::transfer::{Transfer, is_lifetime_marker};

/// Larger objects are left alone, so that no sum of offsets can overflow or wrap.
const MOST_BYTES: u64 = 1 << 27;

pub(crate) struct Object {
    /// The `alloca` or argument.
    pub pointer: Value,
    /// The bytes that are known to exist. An argument may have more.
    pub size: u64,
    pub align: Align,
    /// The bytes that may hold something other than undef when the function is entered.
    pub written_on_entry: ByteSet,
    pub uses: PointerUses,
    pub events: Events,
}

impl Object {
    /// Whether the object may be accessed through pointers that are not visibly based on it.
    pub(crate) fn escapes(&self) -> bool {
        self.uses.captured.intersects(Components::PROVENANCE)
    }

    pub(crate) fn extent(&self) -> ByteSet {
        ByteSet::span(0, self.size)
    }

    /// Adds what may happen to a stack slot through pointers that got out, for as long as the slot is alive.
    pub(crate) fn add_accesses_through_escapes(
        &mut self,
        flow: &Flow<'_>,
        aliases: &mut AliasAnalysis<'_>,
        budget: &mut Budget,
    ) -> Option<()> {
        let (f, cfg) = (flow.func(), flow.cfg());
        let lifetime = Lifetime::new(cfg, &self.events, budget)?;
        let location = Location::new(self.pointer, Extent::Around);
        let mut unseen = Vec::new();
        for (block, inst) in lifetime.blocks().flat_map(|block| f.insts(block).map(move |inst| (block, inst)))
        {
            budget.spend(1)?;
            // Another thread may go on reading while this one is in an endless loop.
            let goes_back = |&next| cfg.rpo_index(next) <= cfg.rpo_index(block);
            let closes_cycle = f.op(inst).is_terminator() && cfg.succs(block).iter().any(goes_back);
            let point = Point::at(flow, inst)?;
            if !closes_cycle && f.mod_ref(inst).is_empty()
                || lifetime.before(&self.events, point) == Alive::No
            {
                continue;
            }
            if touches_only_slots(f, aliases.values(), inst) {
                continue;
            }
            budget.spend(8.max(f.operands(inst).len()))?;
            let access = aliases.mod_ref(inst, &location, Trips::Any);
            let mut event = Event::new(point, inst, EventKind::Unseen);
            if access.reads() || closes_cycle {
                event.reads = self.extent();
            }
            if access.writes() {
                event.writes = self.extent();
            }
            unseen.extend((!event.reads.is_empty() || !event.writes.is_empty()).then_some(event));
        }
        self.events.extend(unseen);
        Some(())
    }
}

/// Whether an instruction touches memory only through operands that are plainly based on stack slots.
fn touches_only_slots(f: Func<'_>, values: &mut ValueTracker<'_>, inst: InstId) -> bool {
    let mut is_slot = |pointer| f.is_alloca(values.underlying_object(pointer));
    match (f.memory_access(inst), Transfer::of(f, inst)) {
        (Some(access), _) => access.access.is_plain() && is_slot(access.pointer),
        (_, Some(transfer)) => is_slot(transfer.destination) && transfer.source.is_none_or(is_slot),
        _ => is_lifetime_marker(f, inst),
    }
}

/// Finds the objects of one body.
pub(crate) struct ObjectFinder<'a> {
    flow: &'a Flow<'a>,
    facts: &'a Facts,
    values: ValueTracker<'a>,
    uses: UseFinder<'a>,
}

impl<'a> ObjectFinder<'a> {
    pub(crate) fn new(flow: &'a Flow<'a>, facts: &'a Facts) -> Self {
        let uses = UseFinder::new(flow.func(), &facts.fields);
        Self { flow, facts, values: ValueTracker::new(flow), uses }
    }

    pub(crate) fn values(&mut self) -> &mut ValueTracker<'a> {
        &mut self.values
    }

    /// The object that starts at `pointer`, if it is one and has only plain accesses. The events of a slot that
    /// escapes are not complete until [`Object::add_accesses_through_escapes`] has run.
    pub(crate) fn find(&mut self, pointer: Value, budget: &mut Budget) -> Option<Object> {
        let f = self.flow.func();
        let (size, align) = size_and_align(f, pointer)?;
        let uses = self.uses.find(&mut self.values, pointer).filter(|uses| !uses.has_special_access)?;
        let bounds = if pointer.as_arg().is_some() { ByteSet::all() } else { ByteSet::span(0, size) };
        let event = |inst, kind| Some(Event::new(Point::at(self.flow, inst)?, inst, kind));
        let mut events = Vec::new();
        for used in &uses.accesses {
            events.extend(event(used.used.user, EventKind::Access).map(|event| Event {
                reads: used.access.reads.intersection(&bounds),
                writes: used.access.writes.intersection(&bounds),
                overwrites: used.overwrites.intersection(&bounds),
                leaves_undef: Transfer::of(f, event.inst).is_some_and(|it| it.fills_with_undef(f)),
                ..event
            }));
        }
        for (markers, kind) in
            [(&uses.lifetime_starts, EventKind::Start), (&uses.lifetime_ends, EventKind::End)]
        {
            let markers = markers.iter().filter_map(|&marker| event(marker, kind));
            events.extend(markers.map(|event| Event { overwrites: ByteSet::all(), ..event }));
        }
        let mut written_on_entry = ByteSet::default();
        if let Some(arg) = pointer.as_arg() {
            if uses.captured.intersects(Components::PROVENANCE) {
                return None;
            }
            budget.spend(f.inst_capacity())?;
            let exits = self.exits_that_show(arg).filter_map(|inst| event(inst, EventKind::Unseen));
            events.extend(exits.map(|event| Event { reads: ByteSet::all(), ..event }));
            let undefined = if self.facts.starts_undefined(f.id(), arg) { size } else { 0 };
            written_on_entry = ByteSet::all().without(&ByteSet::span(0, undefined));
        }
        Some(Object { pointer, size, align, written_on_entry, uses, events: events.into_iter().collect() })
    }

    /// The instructions after which a caller may get to read an argument's memory.
    fn exits_that_show(&self, arg: ArgId) -> impl Iterator<Item = InstId> + use<'a> {
        let f = self.flow.func();
        let attrs = f.arg_attrs(arg);
        let is_own = attrs.type_of(TypeAttr::ByVal).is_some();
        let after_return = !is_own && !attrs.has(Attr::DeadOnReturn);
        let after_unwinding = after_return && !attrs.has(Attr::DeadOnUnwind);
        let after_longjmp = !is_own && !self.facts.is_in_callers_frame(f.id(), arg);

        f.body.all_insts().filter(move |&inst| {
            after_return && f.op(inst) == Op::Ret
                || after_unwinding && f.may_unwind_to_caller(inst)
                || after_longjmp && !f.will_return(inst)
        })
    }
}

/// The size and alignment of a stack slot that exists once for the whole call, or of the memory that is known to
/// be behind an argument which no other pointer may reach.
pub(crate) fn size_and_align(f: Func<'_>, pointer: Value) -> Option<(u64, Align)> {
    let (size, align) = if let Some(arg) = pointer.as_arg() {
        let attrs = f.arg_attrs(arg);
        let is_byval = attrs.type_of(TypeAttr::ByVal).is_some();
        if !is_byval && (!attrs.has(Attr::NoAlias) || attrs.passes_copy() || attrs.has(Attr::SwiftError)) {
            return None;
        }
        let named = attrs.type_of(TypeAttr::ByVal).or(attrs.type_of(TypeAttr::StructRet));
        let size = named.and_then(|ty| f.cx.alloc_size(ty)).unwrap_or(attrs.dereferenceable());
        (size, attrs.align().unwrap_or(Align::ONE))
    } else {
        let inst = pointer.as_inst()?;
        let Op::Alloca(slot) = f.op(inst) else { return None };
        let is_static = f.block_of(inst) == f.entry() && !slot.inalloca && !slot.swifterror;
        (f.alloca_size(inst).filter(|&size| is_static && size > 0)?, slot.align)
    };
    let ty = f.type_of(pointer);
    (size <= MOST_BYTES && f.cx.is_ptr(ty) && f.cx.index_bits(ty) >= Some(32)).then_some((size, align))
}

/// The pointers at which objects may start.
pub(crate) fn candidates(f: Func<'_>) -> impl Iterator<Item = Value> {
    let pointers = f.args().map(Value::from).chain(f.body.insts(f.entry()).map(Value::from));
    pointers.filter(move |&pointer| size_and_align(f, pointer).is_some())
}
