//! Equality of a pointer into a stack slot or a fresh object with another pointer.
//!
//! The two **really differ** if each points inside an object of its own, and there is a moment at
//! which both objects are alive. That is a fact, whatever becomes of the object later.
//!
//! Otherwise the object **may be taken** to differ from every other pointer if nothing but equality
//! compares can see its address. That is a choice of address, so all of those compares fold or none
//! does. It cannot tell null from null, so one side must be known not to be null, unless the object
//! is used for nothing but the compares: then it goes, and its allocation counts as a success.

use llume_capture_tracking::{CaptureTracker, Captured, Link, Observer};
use llume_ir::{
    Align, CastOp, Components, GlobalKind, InstId, IntPredicate, Op, Outcome, Step, Value, ValueKind,
};
use rustc_hash::FxHashMap;

use super::{Simplifier, Site};
use crate::actions::FOLD_ALLOCATION_COMPARE;

llume_ir::reasons! {
    BOTH_NULL "both-may-be-null" "the allocation may fail, and {} may be null too",
        "check one of the two for null first";
    UNKNOWN_OFFSET "compared-indirectly" "{} is compared too, and may or may not be at a given place in the object";
    UNTRACKED "too-many-pointers" "the uses of {} are too tangled to follow";
}

/// Why an object's address cannot be chosen.
#[derive(Clone, Copy)]
enum Obstacle {
    Captured(Captured),
    BothMayBeNull(Observer),
    UnknownOffset(Observer),
}

/// What is known of the function's allocations.
pub(super) struct Allocations<'a> {
    captures: CaptureTracker<'a>,
    /// For each object, the compares that its choice of address decides.
    choices: FxHashMap<InstId, Result<Vec<InstId>, Obstacle>>,
    has_lifetime_markers: FxHashMap<InstId, bool>,
}

impl<'a> Simplifier<'a> {
    fn allocations(&mut self) -> &mut Allocations<'a> {
        self.allocations.get_or_insert_with(|| Allocations {
            captures: CaptureTracker::new(self.f),
            choices: FxHashMap::default(),
            has_lifetime_markers: FxHashMap::default(),
        })
    }

    /// The stack slot, or the allocation that could be left out, that `value` is.
    fn as_fresh(&self, value: Value) -> Option<InstId> {
        value.as_inst().filter(|&inst| match self.f.op(inst) {
            Op::Alloca(slot) => !slot.inalloca && self.f.alloca_size(inst).is_some_and(|size| size > 0),
            Op::Call(_) => self.builtins.allocation(self.f, inst).is_some_and(|fresh| fresh.removable),
            _ => false,
        })
    }

    pub(super) fn allocation_compare(
        &mut self,
        site: Site,
        predicate: IntPredicate,
        lhs: Value,
        rhs: Value,
    ) -> Option<Value> {
        if !predicate.is_equality() || !self.cx.is_ptr(self.f.type_of(lhs)) {
            return None;
        }
        let mut obstacle = None;
        for (pointer, other) in [(lhs, rhs), (rhs, lhs)] {
            if pointer.as_inst().is_none_or(|inst| matches!(self.f.op(inst), Op::Load(_))) {
                continue;
            }
            let object = self.values.underlying_object(pointer);
            let Some(fresh) = self.as_fresh(object) else { continue };
            if !self.allocations().choices.contains_key(&fresh) {
                let choice = self.choose_address(fresh);
                self.allocations().choices.insert(fresh, choice);
            }
            let chosen = match &self.allocations().choices[&fresh] {
                Ok(compares) => compares.binary_search(&site.inst).is_ok(),
                Err(why) => {
                    obstacle = obstacle.or(Some((fresh, *why)));
                    false
                }
            };
            if chosen || self.really_differs(fresh, pointer, other, site.inst) {
                return Some(Value::bool(predicate == IntPredicate::Ne));
            }
        }
        let is_null_test = self.cx.is_zero(lhs) || self.cx.is_zero(rhs);
        if let Some((fresh, why)) = obstacle.filter(|_| !is_null_test && self.report.keeps(Outcome::Missed)) {
            let steps = self.explain(fresh, why);
            self.report.missed(&FOLD_ALLOCATION_COMPARE, self.f.body, site.inst, || steps);
        }
        None
    }

    fn explain(&mut self, fresh: InstId, why: Obstacle) -> Vec<Step> {
        let step = |at, reason, subject: Value| vec![Step::new(self.f.place(at), reason).about(subject)];
        match why {
            Obstacle::Captured(Captured::By(escape)) => {
                self.allocations().captures.explain(fresh.into(), escape)
            }
            Obstacle::Captured(_) => step(fresh, &UNTRACKED, fresh.into()),
            Obstacle::BothMayBeNull(observer) => step(observer.compare, &BOTH_NULL, observer.other),
            Obstacle::UnknownOffset(observer) => step(observer.compare, &UNKNOWN_OFFSET, observer.pointer),
        }
    }

    /// The compares, in order, that come out unequal if `fresh` gets an address of its own.
    fn choose_address(&mut self, fresh: InstId) -> Result<Vec<InstId>, Obstacle> {
        let observers = self.allocations().captures.observers(fresh.into()).map_err(Obstacle::Captured)?;
        let is_compared_with_itself = observers.windows(2).any(|pair| pair[0].compare == pair[1].compare);
        let succeeds = !is_compared_with_itself && self.is_only_compared(fresh);
        let mut compares = Vec::new();
        for group in observers.chunk_by(|a, b| a.compare == b.compare) {
            let observer = group[0];
            let Observer { compare, pointer, link, other, .. } = observer;
            let is_null_test = self.cx.is_zero(other) && link != Link::Offset && link != Link::Opaque;
            // Two places in the object tell nothing of where that is.
            let is_inside = |observer: &Observer| observer.link <= Link::Offset;
            if (is_null_test && !succeeds) || (group.len() == 2 && group.iter().all(is_inside)) {
                continue;
            }
            // An offset that may be anything would reach every address.
            let has_place = (link <= Link::InBounds
                && self.values.underlying_object(pointer) == fresh.into())
                || (link == Link::Offset && self.values.constant_offset(pointer).base == fresh.into());
            if group.len() == 2 || !has_place || !self.cx.is_ptr(self.f.type_of(pointer)) {
                return Err(Obstacle::UnknownOffset(observer));
            }
            let is_told_apart = succeeds
                || self.is_never_null(fresh, compare)
                || (link <= Link::InBounds && self.values.is_non_zero(other, compare));
            if !is_told_apart {
                return Err(Obstacle::BothMayBeNull(observer));
            }
            compares.push(compare);
        }
        Ok(compares)
    }

    fn is_never_null(&mut self, fresh: InstId, at: InstId) -> bool {
        self.builtins.allocation(self.f, fresh).is_some_and(|fresh| !fresh.may_be_null)
            || self.values.is_non_zero(fresh.into(), at)
    }

    /// Whether `fresh` is a call that is dead once the equality compares of it are folded.
    fn is_only_compared(&self, fresh: InstId) -> bool {
        let f = self.f;
        let mut pending = vec![fresh];
        while let Some(pointer) = pending.pop() {
            for used in f.uses(pointer) {
                match f.op(used.user) {
                    Op::Gep(_) | Op::Cast(CastOp::BitCast) => pending.push(used.user),
                    Op::ICmp(predicate) if predicate.is_equality() => {}
                    _ => return false,
                }
            }
        }
        f.call(fresh).is_some_and(|call| call.normal_target().is_none() && !call.has_bundles())
            && self.builtins.allocation(f, fresh).is_some_and(|it| it.may_be_assumed_to_succeed(self.cx))
    }

    /// Whether `pointer` is null or inside `fresh`, and `other` inside another object that was alive
    /// together with it.
    fn really_differs(&mut self, fresh: InstId, pointer: Value, other: Value, at: InstId) -> bool {
        let (f, place) = (self.f, self.values.constant_offset(pointer));
        let size = self.builtins.object_size(f, fresh.into()).unwrap_or(0);
        let is_slot = f.is_alloca(fresh);
        let is_inside = place.offset == 0
            || (place.inbounds || is_slot) && u64::try_from(place.offset).is_ok_and(|offset| offset < size);
        if place.base != fresh.into()
            || !is_inside
            || f.null_is_valid(self.cx.addr_space(f.ty(fresh)).unwrap_or_default())
        {
            return false;
        }
        let Some(objects) = self.values.underlying_objects(other) else { return false };
        if !objects.iter().all(|&object| self.is_other_object(fresh, object, at)) {
            return false;
        }
        let is_alive_at =
            |this: &mut Self, point| this.values.is_dereferenceable(other, 1, Align::ONE, point);
        let root = self.values.underlying_object(other);
        let was_alive_first = self.flow.value_dominates(root, fresh)
            && f.next_inst(fresh).is_some_and(|next| is_alive_at(self, next));
        was_alive_first
            || (is_alive_at(self, at)
                && ((is_slot && f.block_of(fresh) == f.entry()) || !self.values.may_free_between(fresh, at)))
    }

    /// Whether `object` is sure not to be based on `fresh`, nor to share a place with it in turns.
    fn is_other_object(&mut self, fresh: InstId, object: Value, at: InstId) -> bool {
        let takes_turns = self.has_lifetime_markers(fresh);
        match object.kind() {
            ValueKind::Arg(_) => true,
            ValueKind::Global(id) => matches!(self.cx.global(id).kind, GlobalKind::Variable(_)),
            ValueKind::Inst(inst) if inst == fresh => false,
            ValueKind::Inst(inst) if self.as_fresh(object).is_some() => {
                !(takes_turns && self.has_lifetime_markers(inst))
            }
            ValueKind::Inst(inst) if matches!(self.f.op(inst), Op::Load(_)) => {
                let flow = self.flow;
                !takes_turns
                    && self
                        .allocations()
                        .captures
                        .captured_before(flow, fresh.into(), at, Components::ALL)
                        .is_no()
            }
            _ => false,
        }
    }

    fn has_lifetime_markers(&mut self, slot: InstId) -> bool {
        let f = self.f;
        *self
            .allocations()
            .has_lifetime_markers
            .entry(slot)
            .or_insert_with(|| f.uses(slot).any(|used| f.lifetime_marker(used.user).is_some()))
    }
}
