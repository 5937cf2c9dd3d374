//! Mod/ref of calls by field: which bytes behind each pointer argument a function may read and write.

use llume_capture_tracking::{UseEffect, classify_argument, classify_use};
use llume_ir::{Attr, Call, Captures, Components, Func, GlobalId, ModRef, Table, TypeAttr, Use};

use crate::ByteSet;

/// The bytes that something may read and may write.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldAccess {
    /// The bytes that may be read.
    pub reads: ByteSet,
    /// The bytes that may be written or freed.
    pub writes: ByteSet,
}

impl FieldAccess {
    pub(crate) fn of(bytes: &ByteSet, access: ModRef) -> Self {
        let bytes_if = |holds| if holds { bytes.clone() } else { ByteSet::default() };
        Self { reads: bytes_if(access.reads()), writes: bytes_if(access.writes()) }
    }
}

/// The bytes that each function of a module accesses through each of its parameters.
///
/// The summaries borrow nothing. They stay true while accesses are moved within their bodies or deleted.
#[derive(Clone, Debug, Default)]
pub struct FieldModRef {
    pub(crate) summaries: Table<GlobalId, Vec<Option<Summary>>>,
}

/// What a function does with a parameter whose provenance it does not capture.
#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub access: FieldAccess,
    pub captured: Components,
}

impl FieldModRef {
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
        if let Some(transfer) = call.mem_intrinsic() {
            let bytes = ByteSet::span(0, cx.as_u64(transfer.len).unwrap_or(u64::MAX));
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
