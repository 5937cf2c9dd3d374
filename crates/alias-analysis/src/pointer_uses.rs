//! Lists the accesses through one pointer, each with the bytes that it may read and write.
//!
//! The walk follows the uses that capture tracking says the pointer flows through. The list has every
//! access that is based on the pointer unless [`PointerUses::captured`] includes provenance.

use llume_capture_tracking::Link;
use llume_ir::{
    Attr, BundleEffect, Call, Components, Func, InstId, Intrinsic, ModRef, Op, TypeAttr, Use, Value,
};
use llume_value_tracking::ValueTracker;
use rustc_hash::FxHashSet;

use crate::{ByteSet, FieldAccess, FieldModRef};

/// How many uses are followed for each instruction of a body, by all pointers together.
const STEPS_PER_INSTRUCTION: usize = 16;

/// An instruction that is given the pointer, or one that is derived from it, to access memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PointerUse {
    /// The operand.
    pub used: Use,
    /// The operand's distance from the pointer, if the operand is sure to be at one constant distance.
    pub offset: Option<i64>,
    /// The bytes that may be accessed.
    pub access: FieldAccess,
    /// The bytes whose old contents are gone on every way on from the instruction within the function.
    pub overwrites: ByteSet,
}

/// All that a body does with one pointer. Offsets count from the pointer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PointerUses {
    /// The loads, stores and calls.
    pub accesses: Vec<PointerUse>,
    /// The calls of `llvm.lifetime.start`.
    pub lifetime_starts: Vec<InstId>,
    /// The calls of `llvm.lifetime.end`.
    pub lifetime_ends: Vec<InstId>,
    /// What gets out of the pointer, also by being returned.
    pub captured: Components,
    /// Whether the pointer flows through anything but `getelementptr`, such as a phi.
    pub is_merged: bool,
    /// Whether an access is volatile or atomic, or is by an intrinsic or bundle with a meaning of its own.
    pub has_special_access: bool,
}

/// Finds the [`PointerUses`] of pointers in one body, within a budget that is linear in the body's size.
pub struct UseFinder<'a> {
    func: Func<'a>,
    fields: &'a FieldModRef,
    steps_left: usize,
}

impl<'a> UseFinder<'a> {
    /// A finder that knows from `fields` what callees do with their arguments.
    pub fn new(func: Func<'a>, fields: &'a FieldModRef) -> Self {
        Self { func, fields, steps_left: STEPS_PER_INSTRUCTION * func.inst_capacity() }
    }

    /// The uses of an argument or instruction, or `None` once the budget is spent.
    pub fn find(&mut self, values: &mut ValueTracker<'_>, pointer: Value) -> Option<PointerUses> {
        let func = self.func;
        let mut uses = PointerUses::default();
        let mut seen = FxHashSet::default();
        let mut pending = vec![pointer];
        while let Some(derived) = pending.pop() {
            let offset = small_offset(values, derived).filter(|it| it.0 == pointer).map(|it| it.1);
            for used in func.uses(derived) {
                self.steps_left = self.steps_left.checked_sub(1)?;
                let effect = self.fields.classify_use(func, used);
                uses.captured |= effect.captured | effect.returned;
                if !effect.flows.is_empty() && seen.insert(used.user) {
                    uses.is_merged |= !matches!(effect.link, Link::InBounds | Link::Offset);
                    pending.push(used.user.into());
                }
                self.note_access(&mut uses, used, offset);
            }
        }
        Some(uses)
    }

    fn note_access(&self, uses: &mut PointerUses, used: Use, offset: Option<i64>) {
        let func = self.func;
        let mut overwrites = ByteSet::default();
        let access = if let Some(memory) = func.memory_access(used.user) {
            if used.operand != usize::from(matches!(func.op(used.user), Op::Store(_))) {
                return;
            }
            uses.has_special_access |= !memory.access.is_plain();
            let size = func.cx.store_size(memory.ty);
            let bytes = ByteSet::span(0, size.unwrap_or(u64::MAX));
            // The padding of an aggregate, and the spare bits of an odd integer, become undefined.
            if memory.mod_ref == ModRef::WRITE && size.is_some() {
                overwrites = bytes.clone();
            }
            FieldAccess::of(&bytes, memory.mod_ref)
        } else if let Some(call) = func.call(used.user) {
            match (call.intrinsic(), call.arg_position(used.operand)) {
                (Some(Intrinsic::LifetimeStart), _) => return uses.lifetime_starts.push(used.user),
                (Some(Intrinsic::LifetimeEnd), _) => return uses.lifetime_ends.push(used.user),
                (intrinsic, Some(position)) => {
                    let is_transfer = call.is_mem_intrinsic();
                    uses.has_special_access |= intrinsic.is_some() && (!is_transfer || call.is_volatile())
                        || call.inline_asm().is_some()
                        || call.arg(position).has(Attr::SwiftError)
                        || [TypeAttr::InAlloca, TypeAttr::Preallocated]
                            .into_iter()
                            .any(|kind| call.arg(position).type_of(kind).is_some());
                    overwrites = overwritten_through(func, &call, position);
                    self.fields.through_argument(func, &call, position)
                }
                (_, None) => {
                    let effect = call.bundle_of(used.operand).map(|tag| call.bundle_effect(tag));
                    uses.has_special_access = true;
                    let access =
                        if effect == Some(BundleEffect::None) { ModRef::NONE } else { ModRef::READ_WRITE };
                    FieldAccess::of(&ByteSet::all(), access)
                }
            }
        } else if func.mod_ref(used.user).is_empty() {
            return;
        } else {
            uses.has_special_access = true;
            FieldAccess::of(&ByteSet::all(), ModRef::READ_WRITE)
        };
        let place = |bytes: ByteSet| match offset {
            _ if bytes.is_empty() => bytes,
            Some(offset) => bytes.shifted(offset),
            None => ByteSet::all(),
        };
        uses.accesses.push(PointerUse {
            used,
            offset,
            access: FieldAccess { reads: place(access.reads), writes: place(access.writes) },
            overwrites: offset.map(|offset| overwrites.shifted(offset)).unwrap_or_default(),
        });
    }
}

/// A pointer's base and constant offset, if the offset is so far from wrapping that ranges around it can be
/// compared as plain numbers.
pub(crate) fn small_offset(values: &mut ValueTracker<'_>, pointer: Value) -> Option<(Value, i64)> {
    let func = values.func();
    let ty = func.type_of(pointer);
    let bits = func.cx.index_bits(ty).filter(|bits| func.cx.is_ptr(ty) && (8..=64).contains(bits))?;
    let split = values.constant_offset(pointer);
    (split.offset.unsigned_abs() >> (bits - 4) == 0).then_some((split.base, split.offset))
}

fn overwritten_through(func: Func<'_>, call: &Call<'_>, position: usize) -> ByteSet {
    if let Some(transfer) = call.mem_intrinsic() {
        let len = func.cx.as_u64(transfer.len).filter(|_| position == 0);
        return ByteSet::span(0, len.unwrap_or(0));
    }
    let promises = call.arg(position);
    let mut bytes = ByteSet::default();
    // `initializes` says nothing of a call that unwinds. These two together make all of the bytes poison then.
    let is_lost_on_unwind = promises.has(Attr::Writable) && promises.has(Attr::DeadOnUnwind);
    if !promises.passes_copy() && (call.unwind_target().is_none() || is_lost_on_unwind) {
        let ranges = promises.sets().into_iter().flat_map(|set| set.initializes());
        ranges.for_each(|&(start, end)| bytes.insert(&(start..end).into()));
    }
    match call.unwind_target() {
        Some(_) => bytes.intersection(&ByteSet::span(0, promises.dereferenceable())),
        None => bytes,
    }
}
