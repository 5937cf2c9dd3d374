//! What the accesses that dominate a point have shown of their pointers.

use llume_flow::Flow;
use llume_ir::{Align, Func, InstId, Intrinsic, Value};
use rustc_hash::FxHashMap;

use crate::bases::{Bases, Origin};
use crate::promises;
use crate::scopes::{Point, Region, Scope, Scopes};

/// What the accesses through constant offsets from one base say of it.
#[derive(Clone, Copy)]
pub(crate) struct BaseFacts {
    pub(crate) non_null: bool,
    pub(crate) align: Align,
}

/// Bytes that were accessible at some point.
#[derive(Clone, Copy)]
pub(crate) struct Witness {
    pub(crate) pointer: Value,
    pub(crate) size: u64,
    pub(crate) align: Align,
    pub(crate) inbounds: bool,
}

/// Calls `visit` with each access through an argument or instruction, in the order of their regions.
fn for_each_access(flow: &Flow<'_>, origins: &mut Bases, mut visit: impl FnMut(Origin, Region, Witness)) {
    let f = flow.func();
    for &block in flow.dom().preorder() {
        let whole = Region::of_block(flow, block);
        for inst in f.insts(block) {
            accessed_bytes(f, inst, |pointer, size, align| {
                let origin = origins.origin(f, pointer);
                let inbounds = origin.inbounds || origin.forward_offset() == Some(0);
                if origin.base.is_local() {
                    visit(origin, whole.after(flow, inst), Witness { pointer, size, align, inbounds });
                }
            });
        }
    }
}

pub(crate) fn accessed_bases(flow: &Flow<'_>, origins: &mut Bases) -> Scopes<BaseFacts> {
    let (f, mut scopes) = (flow.func(), Vec::new());
    let mut latest = vec![u32::MAX; f.local_capacity()];
    for_each_access(flow, origins, |origin, region, seen| {
        let non_null = seen.inbounds && promises::null_is_no_object(f, f.type_of(seen.pointer));
        let fact = BaseFacts { non_null, align: seen.align.at_offset(origin.offset) };
        let Some(key) = f.local_index(origin.base) else { return };
        // Most accesses repeat what the last one that dominates them has shown.
        let repeats = |last: &Scope<BaseFacts>| {
            region.start < last.region.end && last.fact.non_null >= non_null && last.fact.align >= fact.align
        };
        if !scopes.get(latest[key] as usize).is_some_and(repeats) {
            latest[key] = scopes.len() as u32;
            scopes.push(Scope { key, region, fact });
        }
    });
    let both = |a: &BaseFacts, b: &BaseFacts| BaseFacts {
        non_null: a.non_null || b.non_null,
        align: a.align.max(b.align),
    };
    Scopes::new(f.local_capacity(), scopes).accumulate(both)
}

/// The accesses of one function, by base and offset.
pub(crate) struct Witnesses {
    places: FxHashMap<(Value, i64), usize>,
    scopes: Scopes<Witness>,
}

impl Witnesses {
    pub(crate) fn new(flow: &Flow<'_>, origins: &mut Bases) -> Self {
        let (mut places, mut scopes) = (FxHashMap::default(), Vec::new());
        for_each_access(flow, origins, |origin, region, fact| {
            let fresh = places.len();
            scopes.push(Scope {
                key: *places.entry((origin.base, origin.offset)).or_insert(fresh),
                region,
                fact,
            });
        });
        Self { scopes: Scopes::new(places.len(), scopes), places }
    }

    pub(crate) fn nearest(&self, origin: Origin, point: Point) -> Option<&Scope<Witness>> {
        Some(self.scopes.get(self.scopes.innermost(*self.places.get(&(origin.base, origin.offset))?, point)?))
    }
}

/// Calls `visit` with the bytes that must exist when `inst` runs. A volatile access may be of
/// something that is no memory, and proves nothing.
fn accessed_bytes(f: Func<'_>, inst: InstId, mut visit: impl FnMut(Value, u64, Align)) {
    if let Some(access) = f.memory_access(inst) {
        if let Some(size) = f.cx.store_size(access.ty).filter(|&size| size > 0 && !access.access.volatile) {
            visit(access.pointer, size, access.access.align);
        }
    } else if let Some(call) =
        f.call(inst).filter(|call| call.has_bundles() && call.intrinsic() == Some(Intrinsic::Assume))
    {
        for (tag, operands) in call.bundles() {
            if let (b"dereferenceable", &[pointer, size]) = (f.cx.name(tag), operands)
                && let Some(size @ 1..) = f.cx.as_u64(size)
            {
                visit(pointer, size, Align::ONE);
            }
        }
    }
}
