//! The offsets that address computations and aggregate indices stand for.

use llume_ir::{BinOp, CastOp, Context, Flags, Func, GepStep, InstId, TypeId, Value, View};

use crate::Offsets;

/// The least and the greatest value of an index, as far as its own instruction tells.
pub(super) type IndexBounds = (Option<i64>, Option<i64>);

pub(super) fn index_bounds(func: Func, mut index: Value) -> IndexBounds {
    let constant = |value| func.cx.as_i64(value).filter(|&number| number >= 0);
    let mut widened_from = None;
    if let Some((View::Cast { op: op @ (CastOp::ZExt | CastOp::SExt), value }, _)) = func.definition(index) {
        index = value;
        widened_from = func.cx.int_width(func.type_of(value)).filter(|_| op == CastOp::ZExt);
    }
    match func.definition(index) {
        Some((View::Binary { op: BinOp::And | BinOp::URem, rhs, .. }, _)) if constant(rhs).is_some() => {
            (Some(0), constant(rhs))
        }
        _ => match widened_from {
            Some(bits @ ..63) => (Some(0), Some((1 << bits) - 1)),
            _ => (None, None),
        },
    }
}

impl Offsets {
    /// The offsets that a `getelementptr` instruction may add to its base.
    pub fn of_gep(func: Func, gep: InstId) -> Self {
        let View::Gep { source, base, indices } = func.view(gep) else { return Self::ANY };
        let operands = (func.type_of(base), source, indices);
        gep_offsets(func.cx, operands, func.flags(gep), |index| index_bounds(func, index))
    }
}

/// The offsets that a `getelementptr` may add to a pointer of type `pointer`. An index may leave its own
/// array, as the IR allows, so only `bounds` and the flags limit it.
pub(super) fn gep_offsets(
    cx: &Context,
    (pointer, source, indices): (TypeId, TypeId, &[Value]),
    flags: Flags,
    bounds: impl Fn(Value) -> IndexBounds,
) -> Offsets {
    if let Some(offset) = cx.gep_constant_offset(pointer, source, indices) {
        return Offsets::exactly(offset);
    }
    let step_offsets = |step| match step {
        GepStep::Field(offset) => Offsets::exactly(offset as i64),
        GepStep::Scaled { stride: 0, .. } => Offsets::ZERO,
        GepStep::Scaled { index, stride } => {
            let scaled = |index: i64| index.checked_mul(i64::try_from(stride).ok()?);
            let (low, high) = cx.as_i64(index).map_or_else(|| bounds(index), |it| (Some(it), Some(it)));
            // With `nusw` the product does not wrap, and with `nuw` as well it is not negative.
            if flags.contains(Flags::NUSW) {
                let low = low.or(flags.contains(Flags::NUW).then_some(0));
                Offsets::new(low.and_then(scaled), high.and_then(scaled), stride, 0)
            } else {
                Offsets::new(None, None, 1 << stride.trailing_zeros().min(8), 0)
            }
        }
        GepStep::Unknown => Offsets::ANY,
    };
    cx.gep_steps(source, indices).map(step_offsets).fold(Offsets::ZERO, Offsets::plus)
}

/// The offset in bytes of what `extractvalue` takes out.
pub(super) fn path_offset(cx: &Context, ty: TypeId, path: &[u32]) -> Option<u64> {
    let step = |(ty, offset): (TypeId, u64), &index: &u32| {
        Some((cx.element_type(ty, index.into())?, offset.checked_add(cx.element_offset(ty, index.into())?)?))
    };
    Some(path.iter().try_fold((ty, 0), step)?.1)
}
