//! Mod/ref of calls by field: which bytes behind each pointer argument a function may read and write.
//!
//! Each parameter gets a summary, callees before callers. A summary is the union of the accesses that are
//! based on the parameter, so it exists only if the parameter's provenance is not captured, and only for a
//! body that is sure to be the one that runs. A recursive call is judged by its attributes.

use llume_capture_tracking::{UseEffect, classify_argument, classify_use};
use llume_flow::{CallGraph, Flow};
use llume_ir::{
    Attr, Call, Captures, Components, Func, GlobalId, InstId, ModRef, Module, Table, TypeAttr, Use, Value,
    parallel,
};
use llume_value_tracking::ValueTracker;

use crate::pointer_uses::small_offset;
use crate::{AliasAnalysis, ByteSet, Extent, FieldAccess, Location, Trips, UseFinder};

/// The bytes that each function of a module accesses through each of its parameters.
///
/// The summaries borrow nothing. They stay true while accesses are moved within their bodies or deleted.
#[derive(Clone, Debug, Default)]
pub struct FieldModRef {
    summaries: Table<GlobalId, Vec<Option<Summary>>>,
}

/// What a function does with a parameter whose provenance it does not capture.
#[derive(Clone, Debug)]
struct Summary {
    access: FieldAccess,
    captured: Components,
}

impl FieldModRef {
    /// Summarizes every function. The [`Default`] has no summary, and goes by attributes alone.
    pub fn new(module: &Module, calls: &CallGraph) -> Self {
        let capacity = module.context().global_capacity();
        // Functions of one height in the call graph do not need each other's summaries.
        let mut heights = Table::filled(capacity, 0);
        let mut levels: Vec<Vec<Func<'_>>> = Vec::new();
        for scc in calls.sccs() {
            let callees = scc.clone().flat_map(|function| calls.callees(function));
            let height = callees.map(|&callee| heights[callee]).max().unwrap_or(0);
            levels.resize(levels.len().max(height + 1), Vec::new());
            for function in scc {
                heights[function] = height + 1;
                levels[height].extend(module.func(function));
            }
        }
        let mut fields = Self { summaries: Table::filled(capacity, Vec::new()) };
        for level in levels {
            let summaries = parallel::map(&level, |&func| fields.summarize(func));
            for (func, summary) in level.iter().zip(summaries) {
                fields.summaries[func.id()] = summary;
            }
        }
        fields
    }

    fn summarize(&self, func: Func<'_>) -> Vec<Option<Summary>> {
        let (cx, id) = (func.cx, func.id());
        if !cx.has_exact_definition(id) || !cx.may_optimize(id) || func.attrs().has(Attr::PresplitCoroutine) {
            return Vec::new();
        }
        let flow = Flow::new(func);
        let (mut values, mut finder) = (ValueTracker::new(&flow), UseFinder::new(func, self));
        let summarize_parameter = |arg| {
            let bits = cx.index_bits(func.arg_type(arg)).filter(|_| cx.is_ptr(func.arg_type(arg)))?;
            let uses = finder.find(&mut values, Value::from(arg))?;
            let mut summary = FieldAccess::default();
            for used in uses.accesses {
                summary.reads.insert(&used.access.reads);
                summary.writes.insert(&used.access.writes);
                summary.reads.widen();
                summary.writes.widen();
            }
            // Offsets add up along a chain of calls, and must never get near wrapping.
            let limit = 1 << bits.clamp(4, 64).saturating_sub(4);
            for bytes in [&mut summary.reads, &mut summary.writes] {
                if !ByteSet::from(-limit..limit).covers(bytes) {
                    *bytes = ByteSet::all();
                }
            }
            let captured = uses.captured;
            (!captured.intersects(Components::PROVENANCE)).then_some(Summary { access: summary, captured })
        };
        func.args().map(summarize_parameter).collect()
    }

    /// The bytes that a function may access through a parameter, if that is known from its body.
    pub fn of_parameter(&self, function: GlobalId, position: usize) -> Option<&FieldAccess> {
        Some(&self.summaries.get(function)?.get(position)?.as_ref()?.access)
    }

    fn summary_at(&self, call: &Call<'_>, position: usize) -> Option<&Summary> {
        let callee =
            call.direct_callee().filter(|_| !call.has_bundles() && !call.arg(position).passes_copy())?;
        self.summaries.get(callee)?.get(position)?.as_ref()
    }

    /// As [`classify_use`], but with what the summary of a callee says beyond its attributes.
    pub(crate) fn classify_use(&self, func: Func<'_>, used: Use) -> UseEffect {
        let by_summary = func.call(used.user).and_then(|call| {
            let position = call.arg_position(used.operand)?;
            let captures =
                Captures::both(self.summary_at(&call, position)?.captured) & call.arg_captures(position);
            Some(classify_argument(func, used.user, position, captures))
        });
        by_summary.unwrap_or_else(|| classify_use(func, used))
    }

    /// The bytes that a call may access through one argument, as offsets from the argument.
    pub fn through_argument(&self, func: Func<'_>, call: &Call<'_>, position: usize) -> FieldAccess {
        let (cx, promises) = (func.cx, call.arg(position));
        if !cx.is_ptr(func.type_of(call.args[position])) {
            return FieldAccess::of(&ByteSet::all(), call.memory().overall());
        }
        if call.is_mem_intrinsic() {
            let bytes = ByteSet::span(0, cx.as_u64(call.args[2]).unwrap_or(u64::MAX));
            return FieldAccess::of(&bytes, if position == 0 { ModRef::WRITE } else { ModRef::READ });
        }
        if let Some(ty) = promises.type_of(TypeAttr::ByVal) {
            return FieldAccess::of(&ByteSet::span(0, cx.alloc_size(ty).unwrap_or(u64::MAX)), ModRef::READ);
        }
        let mut access = FieldAccess::of(&ByteSet::all(), call.arg_access(position));
        if let Some(Summary { access: summary, .. }) = self.summary_at(call, position) {
            access.reads = access.reads.intersection(&summary.reads);
            access.writes = access.writes.intersection(&summary.writes);
        }
        // These attributes allow writes that the body does not show, and that an optimizer may add to it.
        if promises.has(Attr::Writable) {
            let named =
                [TypeAttr::StructRet, TypeAttr::ByRef].into_iter().filter_map(|it| promises.type_of(it));
            let sizes = named.map(|ty| cx.alloc_size(ty).unwrap_or(u64::MAX));
            let stated = promises.dereferenceable().max(promises.dereferenceable_or_null());
            access.writes.insert(&ByteSet::span(0, sizes.fold(stated, u64::max)));
        }
        for &(start, end) in promises.sets().into_iter().flat_map(|set| set.initializes()) {
            access.writes.insert(&(start..end).into());
        }
        access
    }
}

/// Some of the bytes of a [`Location`], as offsets from its base pointer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// The location that holds the bytes.
    pub location: Location,
    /// The pointer that the location is a constant offset from.
    pub base: Value,
    /// The bytes.
    pub bytes: ByteSet,
}

impl AliasAnalysis<'_> {
    /// All bytes of a location, as a [`Field`].
    pub fn field(&mut self, location: Location) -> Field {
        let (base, offset) = small_offset(self.values(), location.pointer).unwrap_or((location.pointer, 0));
        Field { location, base, bytes: bytes_of(location.extent).shifted(offset) }
    }

    /// As [`AliasAnalysis::mod_ref`], but an operand with the field's base counts only if the bytes that are
    /// accessed through the operand overlap the field. `same_base` says whether the base has one value at the
    /// instruction and at the location, as it does within one iteration.
    pub fn mod_ref_of_field(
        &mut self,
        inst: InstId,
        field: &Field,
        fields: &FieldModRef,
        trips: Trips,
        same_base: bool,
    ) -> ModRef {
        let func = self.func;
        let mut footprint = self.footprint(inst);
        let call = func.call(inst).filter(|call| call.intrinsic().is_none() && !call.has_bundles());
        for (part, access) in footprint.parts.iter_mut().filter(|_| same_base) {
            let Some((_, offset)) = small_offset(self.values(), part.pointer).filter(|it| it.0 == field.base)
            else {
                continue;
            };
            let wanted = field.bytes.shifted(-offset).intersection(&bytes_of(part.extent));
            let mut found = if call.is_some() || wanted.is_empty() { ModRef::NONE } else { *access };
            if let Some(call) = &call {
                for position in (0..call.args.len()).filter(|&position| call.args[position] == part.pointer) {
                    let through = fields.through_argument(func, call, position);
                    found |= if through.reads.overlaps(&wanted) { ModRef::READ } else { ModRef::NONE };
                    found |= if through.writes.overlaps(&wanted) { ModRef::WRITE } else { ModRef::NONE };
                }
            }
            *access &= found;
        }
        self.touch(&footprint, &field.location, trips, ModRef::READ_WRITE).found
    }
}

fn bytes_of(extent: Extent) -> ByteSet {
    match extent {
        Extent::Around => ByteSet::all(),
        bounded_below => ByteSet::span(0, bounded_below.most().unwrap_or(u64::MAX)),
    }
}
