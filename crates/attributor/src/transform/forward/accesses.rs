//! Lists what each instruction of a function does to each object.

use std::borrow::Cow;

use llume_alias_analysis::{ObjectSet, PartitionAccess};
use llume_flow::CallGraphNode;
use llume_ir::{Call, Func, InstId, Intrinsic, MemIntrinsic, TypeAttr, TypeId, Value, View};
use llume_memory_builtins::Contents;
use rustc_hash::FxHashMap;

use super::accessors::{Accessor, CallerValue, Field};
use super::budget::Budget;
use crate::propagate::{
    ByteRange, CallEffect, LocationId, LocationKind, Pointer, PointerFlow, Solution, runs_unknown_code,
};
use crate::transform::constants::result_must_stay_used;
use crate::transform::rewriter::Rewriter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Effect {
    /// The object comes to be, with every byte undef.
    Begin,
    /// The same, with every byte zero.
    BeginZeroed,
    /// The same, with contents that are not known.
    BeginUnknown,
    Load(TypeId),
    Store,
    /// A callee stores this.
    Set(CallerValue),
    Fill,
    Copy,
    MayRead,
    MayWrite,
}

impl Effect {
    pub(super) fn writes(self) -> bool {
        !matches!(self, Self::Load(_) | Self::MayRead)
    }

    /// Whether what a write leaves may be known.
    pub(super) fn tells_value(self) -> bool {
        self.writes() && !matches!(self, Self::BeginUnknown | Self::MayWrite)
    }

    /// Whether the instruction does nothing but this write.
    pub(super) fn is_removable(self) -> bool {
        matches!(self, Self::Store | Self::Fill | Self::Copy)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ObjectAccess {
    pub(super) inst: InstId,
    /// Grows along each block. Within one instruction, reads come before writes.
    pub(super) order: u32,
    pub(super) range: ByteRange,
    pub(super) effect: Effect,
}

impl PartitionAccess for ObjectAccess {
    type Order = u32;

    fn inst(&self) -> InstId {
        self.inst
    }

    fn order(&self) -> u32 {
        self.order
    }
}

/// A write through a pointer that is not direct, or by a callee that finds the object by itself.
struct IndirectWrite {
    access: ObjectAccess,
    objects: ObjectSet,
    /// The location that the range is measured from. A callee has none.
    through: Option<LocationId>,
}

#[derive(Default)]
pub(super) struct ObjectAccesses {
    /// The accesses through direct pointers.
    pub(super) objects: Vec<(LocationId, Vec<ObjectAccess>)>,
    positions: FxHashMap<LocationId, usize>,
    indirect: Vec<IndirectWrite>,
    order: u32,
}

impl ObjectAccesses {
    fn access(&self, inst: InstId, range: ByteRange, effect: Effect) -> ObjectAccess {
        ObjectAccess { inst, order: 2 * self.order + u32::from(effect.writes()), range, effect }
    }

    fn add(&mut self, solution: &Solution, inst: InstId, pointer: Pointer, range: ByteRange, effect: Effect) {
        let (location, objects) = (pointer.location, solution.objects_of(pointer.location));
        if pointer.direct {
            let position = *self.positions.entry(location).or_insert(self.objects.len());
            self.objects
                .resize_with(self.objects.len().max(position + 1), || (location, Vec::with_capacity(8)));
            let access = self.access(inst, range, effect);
            self.objects[position].1.push(access);
        }
        let is_set = matches!(solution.points_to().kind(location), LocationKind::Set(_));
        if effect.writes() && (is_set || !pointer.direct) && !objects.is_empty() {
            let access = self.access(inst, ByteRange { exact: false, ..range }, Effect::MayWrite);
            self.indirect.push(IndirectWrite { access, objects, through: Some(location) });
        }
    }

    fn add_callee(&mut self, inst: InstId, objects: ObjectSet) {
        if !objects.is_empty() {
            let access = self.access(inst, ByteRange::ANYWHERE, Effect::MayWrite);
            self.indirect.push(IndirectWrite { access, objects, through: None });
        }
    }

    /// The accesses of one object, with the indirect writes that may hit it.
    pub(super) fn with_indirect_writes<'a>(
        &self,
        solution: &Solution,
        location: LocationId,
        own: &'a [ObjectAccess],
        budget: &mut Budget,
    ) -> Option<Cow<'a, [ObjectAccess]>> {
        let objects = solution.objects_of(location);
        // Nothing else writes what a `noalias` parameter does.
        if objects.is_empty() || matches!(solution.points_to().kind(location), LocationKind::Set(_)) {
            return Some(own.into());
        }
        budget.spend(self.indirect.len())?;
        let callees_find_it = matches!(solution.points_to().kind(location), LocationKind::Global(_))
            || solution.points_to().flow(location).contains(PointerFlow::STORED);
        let hits =
            self.indirect.iter().filter(|write| write.objects.may_intersect(objects)).filter_map(|write| {
                match write.through {
                    Some(through) if through == location => Some(write.access),
                    Some(through) if !matches!(solution.points_to().kind(through), LocationKind::Set(_)) => {
                        None
                    }
                    None if !callees_find_it => None,
                    _ => Some(ObjectAccess { range: ByteRange::ANYWHERE, ..write.access }),
                }
            });
        Some(own.iter().copied().chain(hits).collect())
    }
}

impl Rewriter<'_> {
    /// The accesses of the objects in which something may be forwarded or deleted, unless control can come
    /// back into the function along no edge.
    pub(super) fn accesses(&self, f: Func) -> Option<ObjectAccesses> {
        let mut accesses = ObjectAccesses::default();
        for inst in f.all_insts() {
            accesses.order += 1;
            let mut add = |pointer, ty, effect| {
                if let Some(pointer) = self.solution.value(f, pointer).pointer() {
                    accesses.add(
                        self.solution,
                        inst,
                        pointer,
                        pointer.byte_range(f.cx.store_size(ty)),
                        effect,
                    );
                }
            };
            match f.view(inst) {
                View::Load { pointer, access: how } if how.is_plain() => {
                    add(pointer, f.ty(inst), Effect::Load(f.ty(inst)))
                }
                View::Store { value, pointer, access: how } if how.is_plain() => {
                    add(pointer, f.type_of(value), Effect::Store)
                }
                View::Alloca { .. } => self.begin(f, &mut accesses, inst, inst.into(), Effect::Begin),
                View::Call(_) => {
                    self.add_call(f, &mut accesses, inst, &f.call(inst).filter(|call| !call.returns_twice())?)
                }
                _ if f.mod_ref(inst).writes() => {
                    accesses.add_callee(inst, self.solution.written_by(CallGraphNode::External))
                }
                _ => {}
            }
        }
        accesses.objects.retain(|(location, own)| {
            let has = |wanted: fn(Effect) -> bool| own.iter().any(|access| wanted(access.effect));
            let loads = has(|effect| matches!(effect, Effect::Load(_)));
            match self.solution.points_to().kind(*location) {
                LocationKind::Set(_)
                    if !(self.solution.points_to().flow(*location) - PointerFlow::FREED).is_empty() =>
                {
                    false
                }
                LocationKind::Set(_) | LocationKind::Global(_) => loads && has(Effect::tells_value),
                _ => loads || has(Effect::is_removable),
            }
        });
        Some(accesses)
    }

    fn begin(&self, f: Func, accesses: &mut ObjectAccesses, inst: InstId, object: Value, effect: Effect) {
        if let Some(pointer) = self.solution.value(f, object).pointer().filter(|pointer| pointer.direct) {
            accesses.add(self.solution, inst, pointer, ByteRange::EVERYTHING, effect);
        }
    }

    fn add_call(&self, f: Func, accesses: &mut ObjectAccesses, inst: InstId, call: &Call) {
        if let Some(MemIntrinsic { destination, source, len, .. }) = call.plain_mem_intrinsic() {
            let effect = if source.is_some() { Effect::Copy } else { Effect::Fill };
            for (address, effect) in
                source.map(|source| (source, Effect::MayRead)).into_iter().chain([(destination, effect)])
            {
                if let Some(pointer) = self.solution.value(f, address).pointer() {
                    accesses.add(self.solution, inst, pointer, pointer.byte_range(f.cx.as_u64(len)), effect);
                }
            }
        } else if call.is_marker() {
            if let (Some(Intrinsic::LifetimeStart), Some(&slot)) = (call.intrinsic(), call.args.last()) {
                self.begin(f, accesses, inst, slot, Effect::Begin);
            }
        } else {
            self.add_callee_effects(f, accesses, inst, call);
        }
    }

    fn add_field(&self, f: Func, accesses: &mut ObjectAccesses, call: InstId, field: Field, effect: Effect) {
        if let Some(base) = self.solution.value(f, f.operands(call)[1 + field.param]).pointer() {
            let offsets = base.offsets.plus(field.offset.into(), field.offset.into(), false);
            let range = Pointer { offsets, ..base }.byte_range(f.cx.store_size(field.ty));
            let exact = range.exact && effect != Effect::MayWrite;
            accesses.add(self.solution, call, base, ByteRange { exact, ..range }, effect);
        }
    }

    fn add_callee_effects(&self, f: Func, accesses: &mut ObjectAccesses, inst: InstId, call: &Call) {
        let solution = self.solution;
        let followed = call.callee.as_global().filter(|&callee| CallEffect::follows(f.cx, call, callee));
        let is_plain = !f.op(inst).is_terminator()
            && !call.has_bundles()
            && !result_must_stay_used(f, inst)
            && solution.object_of(f, inst).is_none();
        let accessor =
            followed.filter(|_| is_plain).and_then(|callee| self.callees.accessors[callee].as_ref());
        if let Some(&Accessor::Gets(field)) = accessor {
            return self.add_field(f, accesses, inst, field, Effect::Load(field.ty));
        }
        match followed {
            Some(callee) => accesses.add_callee(inst, solution.written_by(CallGraphNode::Function(callee))),
            None if runs_unknown_code(&self.info.builtins, &self.info.synchronization, f, call) => {
                accesses.add_callee(inst, solution.written_by(CallGraphNode::External))
            }
            None => {}
        }
        let allocation = self.info.builtins.allocation(f, inst);
        let freed = self.info.builtins.deallocation(f, inst).map(|free| free.position);
        for (position, &arg) in call.args.iter().enumerate().filter(|&(position, _)| freed != Some(position))
        {
            let Some(pointer) = solution.value(f, arg).pointer() else { continue };
            let mut add = |range: ByteRange, effect| {
                accesses.add(solution, inst, pointer, ByteRange { exact: false, ..range }, effect)
            };
            let summary =
                followed.and_then(|callee| self.callees.summaries[callee].as_ref()?.param(position));
            if let Some(ty) = call.arg(position).type_of(TypeAttr::ByVal) {
                add(pointer.byte_range(f.cx.alloc_size(ty)), Effect::MayRead);
            } else if let Some(summary) = summary.filter(|_| allocation.is_none()) {
                summary.reads.iter().for_each(|read| add(read.moved(pointer.offsets), Effect::MayRead));
                summary.writes.iter().for_each(|write| add(write.moved(pointer.offsets), Effect::MayWrite));
            } else {
                if call.arg_access(position).reads() || allocation.is_some() {
                    add(ByteRange::ANYWHERE, Effect::MayRead);
                }
                if call.arg_access(position).writes() {
                    add(ByteRange::ANYWHERE, Effect::MayWrite);
                }
            }
        }
        if let Some(Accessor::Sets { stores, omits_untracked }) =
            accessor.filter(|_| allocation.is_none() && freed.is_none())
            && (solution.is_of_module() || !omits_untracked)
        {
            for &(field, value) in stores {
                accesses.order += 1;
                self.add_field(f, accesses, inst, field, value.map_or(Effect::MayWrite, Effect::Set));
            }
        }
        if solution.object_of(f, inst).is_some() {
            let effect = match allocation.map(|allocation| allocation.contents) {
                Some(Contents::Undef) => Effect::Begin,
                Some(Contents::Zero) => Effect::BeginZeroed,
                _ => Effect::BeginUnknown,
            };
            self.begin(f, accesses, inst, inst.into(), effect);
        }
    }
}
