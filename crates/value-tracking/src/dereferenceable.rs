//! Proves that a load would not be undefined behaviour at a point.
//!
//! The bytes must be in a stack slot or a global, or be promised by an attribute, metadata or an
//! assumption, or have been accessed on every path to the point. All but the first hold only for
//! the moment at which they were learned, so nothing in between may free memory, or let another
//! thread do so.

use llume_ir::{Align, Attr, Components, GepStep, InstId, MdKind, Op, Value, ValueKind, View};

use crate::accesses::{BaseFacts, Witness, Witnesses, accessed_bases};
use crate::frees::Frees;
use crate::promises::{self, metadata_bytes};
use crate::scopes::{Point, Scope};
use crate::{IntFacts, ValueTracker};

/// Why a load might be undefined behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inaccessible {
    /// Nothing says that the bytes behind this pointer exist.
    Unknown(Value),
    /// The bytes existed, but this instruction may have freed them since.
    MayBeFreed(InstId),
    /// The pointer is not known to have the alignment.
    Misaligned(Value),
}

/// Memory behind pointers.
impl ValueTracker<'_> {
    /// Whether a load of `size` bytes with alignment `align` could be put at `at`.
    pub fn is_dereferenceable(&mut self, pointer: Value, size: u64, align: Align, at: InstId) -> bool {
        self.dereferenceable(pointer, size, align, at).is_ok()
    }

    /// Whether a load of `size` bytes with alignment `align` could be put at `at`, or else why not.
    ///
    /// The `getelementptr`s that make `pointer` need not dominate `at` yet, as long as what they
    /// start from does. This says nothing of stores: the memory may be constant, shared, or a
    /// stack slot outside its lifetime.
    pub fn dereferenceable(
        &mut self,
        pointer: Value,
        size: u64,
        align: Align,
        at: InstId,
    ) -> Result<(), Inaccessible> {
        let mut why = Inaccessible::Unknown(pointer);
        let point = Point::before(self.flow, at).ok_or(why)?;
        let (mut rest, mut end, mut offset_align) = (pointer, size, Align::MAX);
        loop {
            let origin = self.origin(rest);
            let offset = origin.forward_offset().ok_or(why);
            if self.is_available(origin.base, at) {
                let promised = offset
                    .and_then(|offset| self.promised(origin.base, end.saturating_add(offset), at, point));
                let base_align = promised
                    .ok()
                    .and_then(|()| self.facts(origin.base))
                    .map(|facts| Align::from_log2(facts.bits().trailing_zeros()));
                if base_align.is_some_and(|known| known.at_offset(origin.offset).min(offset_align) >= align) {
                    return Ok(());
                }
                match (self.witness(rest, end, point), promised) {
                    (Ok(seen), _) if seen.min(offset_align) >= align => return Ok(()),
                    (Ok(_), _) | (_, Ok(())) => {
                        let known =
                            self.alignment(origin.base, at).at_offset(origin.offset).min(offset_align);
                        return if known >= align { Ok(()) } else { Err(Inaccessible::Misaligned(pointer)) };
                    }
                    (Err(freed @ Inaccessible::MayBeFreed(_)), _)
                    | (_, Err(freed @ Inaccessible::MayBeFreed(_))) => why = freed,
                    _ => {}
                }
            }
            let offset = offset.map_err(|_| why)?;
            let (base, most, stride) =
                self.bounded_step(origin.base, at).filter(|_| self.budget.spend()).ok_or(why)?;
            (rest, end) = (base, end.saturating_add(offset).saturating_add(most));
            offset_align = offset_align.at_offset(origin.offset).min(stride);
        }
    }

    /// Whether any object may be freed after `from` and before `to`, which `from` dominates.
    pub fn may_free_between(&mut self, from: InstId, to: InstId) -> bool {
        let points = Point::after(self.flow, from).zip(Point::before(self.flow, to));
        points.is_none_or(|(since, point)| self.survives(since, point).is_err())
    }

    /// For a `getelementptr` with indices that are well defined and not negative at `at`: its base,
    /// the most that it adds, and the alignment of what it adds.
    fn bounded_step(&mut self, pointer: Value, at: InstId) -> Option<(Value, u64, Align)> {
        let f = self.f;
        let (View::Gep { source, base, indices }, _) = f.definition(pointer)? else { return None };
        let (mut most, mut align) = (0u64, Align::MAX);
        for step in f.cx.gep_steps(source, indices) {
            let (count, stride) = match step {
                GepStep::Field(offset) => (1, offset),
                GepStep::Scaled { index, stride } if self.is_available(index, at) => {
                    let facts = self.facts_at(index, at).filter(IntFacts::is_non_negative)?;
                    let count =
                        u64::try_from(facts.unsigned_bounds().1).ok().filter(|&count| count < 1 << 31)?;
                    self.is_well_defined(index, at).then_some((count, if count == 0 { 0 } else { stride }))?
                }
                _ => return None,
            };
            most = most.checked_add(count.checked_mul(stride)?)?;
            align = align.min(Align::of(stride));
        }
        Some((base, most, align))
    }

    /// Whether the definition of `base` vouches for its first `size` bytes at `point`.
    fn promised(&mut self, base: Value, size: u64, at: InstId, point: Point) -> Result<(), Inaccessible> {
        let f = self.f;
        let object = promises::object_size(f, base).unwrap_or(0);
        let (always, or_null, since) = match base.kind() {
            ValueKind::Arg(arg) => {
                let attrs = f.arg_attrs(arg);
                // Freeing is a write, which `noalias` allows only through this pointer.
                // That promise ends when a coroutine is first suspended. `nofree` does not bind another
                // thread that is handed a copy of the pointer.
                let is_published = attrs.captures().other.intersects(Components::PROVENANCE);
                let kept = attrs.has(Attr::NoAlias)
                    && !f.attrs().has(Attr::PresplitCoroutine)
                    && (attrs.has(Attr::NoFree) && !is_published || !attrs.pointer_access().writes());
                let since = (!kept && !attrs.passes_copy()).then_some(Point::start_of(0));
                (attrs.dereferenceable(), attrs.dereferenceable_or_null(), since)
            }
            ValueKind::Inst(inst) => {
                let is_static = object > 0
                    && f.block_of(inst) == f.entry()
                    && matches!(f.op(inst), Op::Alloca(slot) if !slot.inalloca);
                let lasts = is_static || f.metadata(inst, MdKind::NOFREE).is_some();
                let since = Point::after(self.flow, inst).filter(|_| !lasts);
                match f.call(inst) {
                    Some(call) => {
                        let allocated =
                            promises::allocated_size(f.cx, call).filter(|_| self.is_well_defined(base, at));
                        let or_null = call.result().dereferenceable_or_null().max(allocated.unwrap_or(0));
                        (call.result().dereferenceable(), or_null, since)
                    }
                    None => (
                        metadata_bytes(f, inst, MdKind::DEREFERENCEABLE),
                        metadata_bytes(f, inst, MdKind::DEREFERENCEABLE_OR_NULL),
                        since,
                    ),
                }
            }
            _ => (0, 0, None),
        };
        let size = size.max(1);
        if size > object.max(always) && !(size <= or_null && self.is_non_zero(base, at)) {
            return Err(Inaccessible::Unknown(base));
        }
        since.map_or(Ok(()), |since| self.survives(since, point))
    }

    /// The alignment of the nearest access that dominates `point`, if it vouches for these bytes.
    fn witness(&mut self, pointer: Value, size: u64, point: Point) -> Result<Align, Inaccessible> {
        let origin = self.origin(pointer);
        let nearest = self
            .witnesses
            .get_or_insert_with(|| Witnesses::new(self.flow, &mut self.bases))
            .nearest(origin, point);
        // Another way to the same address may have flags that the access's own does not prove.
        let fits = |seen: Witness| {
            size <= seen.size
                && (seen.pointer == pointer || (seen.inbounds && origin.forward_offset().is_some()))
        };
        let &Scope { region, fact, .. } =
            nearest.filter(|scope| fits(scope.fact)).ok_or(Inaccessible::Unknown(pointer))?;
        self.survives(region.start, point).map(|()| fact.align)
    }

    fn survives(&mut self, since: Point, point: Point) -> Result<(), Inaccessible> {
        let frees = self.frees.get_or_insert_with(|| Frees::new(self.flow));
        frees.between(since, point).map_or(Ok(()), |free| Err(Inaccessible::MayBeFreed(free)))
    }

    fn base_facts(&mut self, base: Value, at: InstId) -> Option<BaseFacts> {
        let key = self.f.local_index(base).filter(|_| self.f.cx.is_ptr(self.f.type_of(base)))?;
        let point = Point::before(self.flow, at)?;
        self.accessed_bases
            .get_or_insert_with(|| accessed_bases(self.flow, &mut self.bases))
            .fact(key, point)
            .copied()
    }

    /// Whether an access that dominates `at` shows that `pointer` is not null.
    pub(crate) fn was_accessed(&mut self, pointer: Value, at: InstId) -> bool {
        let f = self.f;
        // The usual null test follows the load or call at once.
        let is_fresh =
            |inst| f.next_inst(inst) == Some(at) && matches!(f.op(inst), Op::Load(_) | Op::Call(_));
        if pointer.as_inst().is_some_and(is_fresh) || !f.cx.is_ptr(f.type_of(pointer)) {
            return false;
        }
        let origin = self.origin(pointer);
        (origin.inbounds || origin.offset == 0)
            && self.base_facts(origin.base, at).is_some_and(|facts| facts.non_null)
    }

    /// The alignment that the accesses that dominate `at` need of `base`.
    pub(crate) fn accessed_alignment(&mut self, base: Value, at: InstId) -> Align {
        self.base_facts(base, at).map_or(Align::ONE, |facts| facts.align)
    }
}
