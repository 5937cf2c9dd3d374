//! What an instruction may do to a location, or to what another instruction touches.

use llume_capture_tracking::Captured;
use llume_ir::{CallKind, Components, MemoryKind, ModRef, Op, Value};

use crate::footprint::{Footprint, Frame};
use crate::origins::Root;
use crate::{Alias, AliasAnalysis, Location, Trips};

/// Why an instruction may touch something.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    /// It accesses through this pointer.
    Overlaps(Value, Alias),
    /// It touches whatever is within reach of the outside, as this root of this pointer is.
    Reaches(Root, Value, Captured),
    /// As `Reaches`, but it is the other instruction that touches all that.
    IsReached(Root, Value, Captured),
    /// Both touch whatever is within reach of the outside.
    Shared,
    Errno,
    Hidden,
    Frame,
}

/// What has been found so far of the accesses that are asked about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    wanted: ModRef,
    pub found: ModRef,
    pub first_cause: Option<Cause>,
}

impl Touch {
    fn looking_for(wanted: ModRef) -> Touch {
        Touch { wanted, found: ModRef::NONE, first_cause: None }
    }

    fn open(&self) -> ModRef {
        self.wanted - self.found
    }

    fn add(&mut self, access: ModRef, cause: Cause) {
        if access.intersects(self.open()) {
            self.found |= access & self.wanted;
            self.first_cause.get_or_insert(cause);
        }
    }
}

/// The accesses whose order with `access` matters.
pub(crate) fn conflicting(access: ModRef) -> ModRef {
    match access {
        ModRef::NONE => ModRef::NONE,
        ModRef::READ => ModRef::WRITE,
        _ => ModRef::READ_WRITE,
    }
}

impl AliasAnalysis<'_> {
    pub(crate) fn touch(
        &mut self,
        by: &Footprint,
        location: &Location,
        trips: Trips,
        wanted: ModRef,
    ) -> Touch {
        let mut touch = self.touch_from_outside(by, location, trips, wanted);
        for (part, access) in &by.parts {
            if access.intersects(touch.open()) {
                let alias = self.alias(part, location, trips);
                if !alias.is_no() {
                    touch.add(*access, Cause::Overlaps(part.pointer, alias));
                }
            }
        }
        if touch.found.writes() && self.is_constant(location) {
            touch.found -= ModRef::WRITE;
        }
        touch
    }

    pub(crate) fn touch_between(
        &mut self,
        by: &Footprint,
        other: &Footprint,
        trips: Trips,
        wanted: ModRef,
    ) -> Touch {
        let mut touch = Touch::looking_for(wanted);
        let (outside, others_outside) = (by.shared | by.errno, other.shared | other.errno);
        let access = outside & conflicting(others_outside);
        if access.intersects(touch.open())
            && self.tags.separate(self.flow, &by.tags, &other.tags, trips).is_none()
        {
            touch.add(access, if by.shared.is_empty() { Cause::Errno } else { Cause::Shared });
        }
        for (location, access) in &other.parts {
            let wanted = conflicting(*access) & touch.open();
            if !wanted.is_empty()
                && let Touch { found, first_cause: Some(cause), .. } = self.touch(by, location, trips, wanted)
            {
                touch.add(found, cause);
            }
        }
        for (location, access) in &by.parts {
            if !access.intersects(touch.open()) {
                continue;
            }
            let Touch { mut found, first_cause, .. } =
                self.touch_from_outside(other, location, trips, ModRef::READ_WRITE);
            if found.writes() && self.is_constant(location) {
                found -= ModRef::WRITE;
            }
            match first_cause {
                Some(Cause::Reaches(root, pointer, captured)) => {
                    touch.add(*access & conflicting(found), Cause::IsReached(root, pointer, captured));
                }
                Some(cause) => touch.add(*access & conflicting(found), cause),
                None => {}
            }
        }
        // This comes last, as it is the least helpful cause to name.
        for kind in [MemoryKind::Inaccessible, MemoryKind::Target0, MemoryKind::Target1] {
            touch.add(by.hidden.get(kind) & conflicting(other.hidden.get(kind)), Cause::Hidden);
        }
        touch
    }

    /// What an instruction does to a location other than through its operands.
    fn touch_from_outside(
        &mut self,
        by: &Footprint,
        location: &Location,
        trips: Trips,
        wanted: ModRef,
    ) -> Touch {
        let mut touch = Touch::looking_for(wanted);
        if by.frame == Frame::Reentered {
            touch.add(ModRef::READ_WRITE, Cause::Frame);
        }
        if by.fills_result && self.roots(location.pointer).contains(&Root::Local(by.inst.into())) {
            touch.add(ModRef::READ_WRITE, Cause::Overlaps(by.inst.into(), Alias::Partial(None)));
        }
        let is_wanted = (by.shared | by.errno).intersects(touch.open()) || by.frame == Frame::Unwound;
        if !is_wanted || self.tags.separate(self.flow, &by.tags, &location.tags, trips).is_some() {
            return touch;
        }
        for root in self.roots(location.pointer) {
            if by.frame == Frame::Unwound && self.may_be_dynamic_slot(root) {
                touch.add(ModRef::WRITE, Cause::Frame);
            }
            if by.shared.intersects(touch.open()) {
                let (access, captured) = self.reach(by, root);
                touch.add(by.shared & access, Cause::Reaches(root, location.pointer, captured));
            }
            if by.errno.intersects(touch.open())
                && self.may_be_errno(root, location)
                && self.reach(by, root).0.writes()
            {
                touch.add(by.errno, Cause::Errno);
            }
        }
        touch
    }

    /// What an instruction that is not given a pointer can still do to an object.
    fn reach(&mut self, by: &Footprint, root: Root) -> (ModRef, Captured) {
        let (func, flow) = (self.func, self.flow);
        let call = func.call(by.inst);
        match root {
            Root::Local(object) => {
                let is_slot = func.is_alloca(object);
                let is_tail = |call: &llume_ir::Call| {
                    matches!(call.site.kind, CallKind::Tail | CallKind::MustTail)
                        && call.intrinsic().is_none()
                        && !call.has_bundles()
                        && !(0..call.args.len()).any(|position| call.arg(position).passes_copy())
                };
                if is_slot && call.as_ref().is_some_and(is_tail) {
                    return (ModRef::NONE, Captured::No);
                }
                let for_writing = Components::PROVENANCE - Components::READ_PROVENANCE;
                for (components, access) in
                    [(for_writing, ModRef::READ_WRITE), (Components::PROVENANCE, ModRef::READ)]
                {
                    let captured = self.captures.captured_by_end_of(flow, object, by.inst, components);
                    if !captured.is_no() {
                        return (access, captured);
                    }
                }
                (ModRef::NONE, Captured::No)
            }
            Root::Global(id) if call.is_some() && self.module.is_private(id) => {
                (self.module.call_access(func, by.inst, id), Captured::No)
            }
            _ => (ModRef::READ_WRITE, Captured::No),
        }
    }

    fn may_be_dynamic_slot(&self, root: Root) -> bool {
        let func = self.func;
        match root {
            Root::Local(object) => object.as_inst().is_some_and(|inst| {
                let Op::Alloca(slot) = func.op(inst) else { return false };
                slot.inalloca
                    || func.block_of(inst) != func.entry()
                    || func.cx.as_int(func.operands(inst)[0]).is_none()
            }),
            Root::Global(_) | Root::Argument(_) => false,
            Root::Source(_) | Root::Outside | Root::Anything => true,
        }
    }

    /// Whether a location may hold `errno`, provided that a local object has been captured. The C library asks
    /// the program where `errno` is, so it can be in any object whose address has got out, whatever its name.
    pub(crate) fn may_be_errno(&mut self, root: Root, location: &Location) -> bool {
        let is_exposed = !matches!(root, Root::Global(id) if self.module.is_private(id));
        let may_contain_it = root.is_identified() || self.module.provides_errno;
        let tags = &self.module.errno_tags;
        let is_other_type = |tag| {
            !tags.is_empty() && tags.iter().all(|&errno| self.tags.types_are_apart(self.flow, tag, errno))
        };
        is_exposed
            && (may_contain_it || location.extent.least() <= 4)
            && !location.tags.tbaa.is_some_and(is_other_type)
    }
}
