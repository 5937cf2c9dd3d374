//! The calls that copy or fill memory.

use llume_ir::{Func, InstId, TypeAttr, Value};

/// A `memcpy`, `memmove` or `memset`.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    pub(crate) destination: Value,
    /// `None` for `memset`.
    pub(crate) source: Option<Value>,
    pub(crate) constant_size: Option<u64>,
}

impl Transfer {
    pub(crate) fn of(func: Func, inst: InstId) -> Option<Self> {
        let call = func.call(inst)?;
        let is_pointer = |value| func.cx.is_ptr(func.type_of(value));
        let (destination, source, size) = match (call.mem_intrinsic(), call.callee_name(), call.args) {
            (Some(it), ..) => (it.destination, it.source, it.len),
            (_, b"memcpy" | b"memmove", &[to, from, size, ..]) if is_pointer(from) => (to, Some(from), size),
            (_, b"memset", &[to, _, size, ..]) => (to, None, size),
            _ => return None,
        };
        is_pointer(destination).then(|| Self { destination, source, constant_size: func.cx.as_u64(size) })
    }
}

/// How many bytes a call copies or fills, as a [`Transfer`] or for its `byval` arguments, if that is a constant.
pub(crate) fn bytes_moved(func: Func, inst: InstId) -> Option<u64> {
    Transfer::of(func, inst).map_or_else(|| Some(bytes_passed_by_value(func, inst)), |it| it.constant_size)
}

/// How many bytes a call copies to pass its `byval` arguments.
pub(crate) fn bytes_passed_by_value(func: Func, inst: InstId) -> u64 {
    let Some(call) = func.call(inst) else { return 0 };
    let types = (0..call.args.len()).filter_map(|position| call.arg(position).type_of(TypeAttr::ByVal));
    types.filter_map(|ty| func.cx.store_size(ty)).fold(0, u64::saturating_add)
}
