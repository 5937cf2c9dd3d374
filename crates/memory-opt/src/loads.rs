//! The pass `forward-loads`: store-to-load forwarding and redundant load elimination in any memory.
//!
//! ```text
//! store i64 3, ptr %ring
//! call void @writes_second_field(ptr %ring)
//! %head = load i64, ptr %ring                   ; becomes 3
//! ```
//!
//! MemorySSA gives each load its clobber, which dominates the load. If the clobber is a store of the same bytes, the
//! load gives the stored value. If it is a copy, the search goes on in the copy's source. Two loads of the same bytes
//! with one clobber give the same value. Only plain accesses take part, and no phi is added.

use llume_alias_analysis::{ByteSet, ClobberWalker, Extent, Field, Location, MemoryState};
use llume_flow::Flow;
use llume_ir::{Action, Func, InstId, MdKind, Module, Op, Report, TypeId, Value, View};
use llume_memory_builtins::Builtins;
use rustc_hash::FxHashMap;

use crate::actions::{FORWARD_STORE, FORWARD_THROUGH_COPY, REUSE_LOAD};
use crate::budget;
use crate::facts::{Facts, has_plain_control_flow};
use crate::transfer::Transfer;

/// The most copies that a value is followed through.
const MOST_COPIES: usize = 8;

/// The pass `forward-loads`: replaces a load with the value that was last stored to its bytes or loaded from them.
pub fn forward_loads(module: &mut Module, builtins: &Builtins, report: &mut Report) {
    let facts = Facts::new(module, builtins);
    module.run_on_bodies(report, |cx, body, report| {
        if !has_plain_control_flow(Func::new(cx, body)) {
            return;
        }
        let (replacements, is_exhausted) = plan(Func::new(cx, body), &facts);
        if is_exhausted {
            budget::report_spent(&FORWARD_STORE, body, report);
        }
        for (load, value, action) in replacements {
            report.did(action, body, load);
            body.replace_and_erase(load, value);
        }
    });
}

/// The loads with their values, none of which is a load that goes, and whether the budget ran out.
fn plan(f: Func<'_>, facts: &Facts) -> (Vec<(InstId, Value, &'static Action)>, bool) {
    let flow = Flow::new(f);
    let mut walker = facts.walker(&flow);
    let mut replacements = Vec::new();
    let mut replaced: FxHashMap<Value, Value> = FxHashMap::default();
    // In the preorder of the dominator tree, a load that does not dominate this one dominates no later one either.
    let mut earlier_loads: FxHashMap<(MemoryState, Value, Option<i64>, TypeId), InstId> =
        FxHashMap::default();
    for load in flow.dom().preorder().iter().flat_map(|&block| f.body.insts(block)) {
        let is_plain = matches!(f.op(load), Op::Load(access) if access.is_plain());
        let Some(location) =
            Location::of(f, load).filter(|it| is_plain && matches!(it.extent, Extent::Exactly(1..)))
        else {
            continue;
        };
        let field = walker.aliases().field(location);
        let clobber = walker.clobber_before(load, &field);
        let key = (clobber, field.base, field.bytes.hull().map(|bytes| bytes.start), f.ty(load));
        let found = written_value(f, &mut walker, clobber, field, f.ty(load)).or_else(|| {
            let earlier = *earlier_loads.get(&key)?;
            (flow.dominates(earlier, load) && is_as_defined(f, earlier, load))
                .then_some((earlier.into(), &REUSE_LOAD))
        });
        match found {
            Some((value, action)) => {
                let value = replaced.get(&value).copied().unwrap_or(value);
                replaced.insert(load.into(), value);
                replacements.push((load, value, action));
            }
            None => _ = earlier_loads.insert(key, load),
        }
    }
    (replacements, walker.is_exhausted())
}

/// The value of type `ty` that `clobber` leaves in `field`.
fn written_value(
    f: Func<'_>,
    walker: &mut ClobberWalker<'_>,
    mut clobber: MemoryState,
    mut field: Field,
    ty: TypeId,
) -> Option<(Value, &'static Action)> {
    let mut action = &FORWARD_STORE;
    for _ in 0..MOST_COPIES {
        let write = walker.writer(clobber)?;
        if let View::Store { value, access, .. } = f.view(write) {
            let stored = walker.aliases().field(Location::of(f, write)?);
            let is_same = stored.base == field.base && stored.bytes == field.bytes && f.type_of(value) == ty;
            return (is_same && access.is_plain()).then_some((value, action));
        }
        let transfer = Transfer::of(f, write)?;
        let mut side =
            |pointer| walker.aliases().field(Location::new(pointer, Extent::Exactly(transfer.len)));
        let destination = side(transfer.destination);
        if destination.base != field.base || !destination.bytes.covers(&field.bytes) {
            return None;
        }
        let Some(source) = transfer.source.map(side) else {
            let is_number = f.cx.is_ptr(ty) || f.cx.int_width(ty).is_some_and(|bits| bits % 8 == 0);
            return (is_number && f.cx.is_zero(f.operands(write)[Transfer::SOURCE]))
                .then(|| (f.cx.const_zero(ty), action));
        };
        let bytes: ByteSet =
            field.bytes.shifted(source.bytes.hull()?.start - destination.bytes.hull()?.start);
        field = source;
        field.bytes = bytes;
        (clobber, action) = (walker.clobber_before(write, &field), &FORWARD_THROUGH_COPY);
    }
    None
}

/// Whether the metadata of `earlier` makes poison only where that of `later` does too.
pub(crate) fn is_as_defined(f: Func<'_>, earlier: InstId, later: InstId) -> bool {
    let agrees = |kind| f.metadata(earlier, kind).is_none_or(|node| f.metadata(later, kind) == Some(node));
    f.metadata(earlier, MdKind::NOUNDEF).is_some()
        || [MdKind::RANGE, MdKind::NONNULL, MdKind::ALIGN].into_iter().all(agrees)
}
