//! Taking apart and putting together structs, arrays and vectors.

use llume_ir::{Constant, Context, TypeId, Value, View};
use smallvec::SmallVec;

use super::MAX_ELEMENTS;

/// The constant of type `ty` whose elements `element` gives.
pub(super) fn build(cx: &Context, ty: TypeId, element: impl FnMut(u64) -> Option<Value>) -> Option<Value> {
    let count = cx.element_count(ty).filter(|&count| count <= MAX_ELEMENTS)?;
    let elements: SmallVec<[Value; 16]> = (0..count).map(element).collect::<Option<_>>()?;
    Some(cx.const_aggregate(ty, &elements))
}

fn replace(cx: &Context, aggregate: Value, position: u64, new: Value) -> Option<Value> {
    build(cx, cx.type_of(aggregate), |index| {
        if index == position { Some(new) } else { cx.const_element(aggregate, index) }
    })
}

/// Whether a lane's index may be past the end, which makes the result poison.
fn is_no_lane(cx: &Context, vector: Value, index: Value) -> bool {
    let lanes = cx.element_count(cx.type_of(vector));
    let past_end =
        |lanes| cx.as_int(index).is_some_and(|index| index.to_u64().is_none_or(|index| index >= lanes));
    let may_be_past_end =
        |lanes: u64| cx.int_width(cx.type_of(index)).is_some_and(|bits| bits > lanes.ilog2());
    cx.is_poison(index)
        || lanes.is_some_and(|lanes| past_end(lanes) || (cx.is_undef(index) && may_be_past_end(lanes)))
}

pub(super) fn rearrange(cx: &Context, view: View<'_>, ty: TypeId) -> Option<Value> {
    match view {
        View::ExtractElement { vector, index } | View::InsertElement { vector, index, .. }
            if is_no_lane(cx, vector, index) =>
        {
            Some(cx.poison(ty))
        }
        View::ExtractElement { vector, index } => match cx.as_constant(vector)? {
            Constant::Aggregate(_) => cx.const_element(vector, cx.as_u64(index)?),
            _ => cx.const_element(vector, 0),
        },
        View::InsertElement { vector, element, index } => replace(cx, vector, cx.as_u64(index)?, element),
        View::ShuffleVector { mask, .. } if cx.is_undef_or_poison(mask) => Some(cx.poison(ty)),
        View::ShuffleVector { lhs, mask, .. } if cx.is_zero(mask) => {
            Some(cx.const_splat(ty, cx.const_element(lhs, 0)?))
        }
        View::ShuffleVector { lhs, rhs, mask } => {
            let lanes = cx.element_count(cx.type_of(lhs))?;
            build(cx, ty, |index| match cx.as_u64(cx.const_element(mask, index)?) {
                Some(pick) if pick < lanes => cx.const_element(lhs, pick),
                Some(pick) => cx.const_element(rhs, pick - lanes),
                None => Some(cx.poison(cx.scalar_type(ty))),
            })
        }
        View::ExtractValue { aggregate, indices } => cx
            .indices(indices)
            .iter()
            .try_fold(aggregate, |outer, &index| cx.const_element(outer, index.into())),
        View::InsertValue { mut aggregate, element, indices } => {
            let mut path = SmallVec::<[(Value, u64); 4]>::new();
            for &index in cx.indices(indices) {
                path.push((aggregate, index.into()));
                aggregate = cx.const_element(aggregate, index.into())?;
            }
            path.into_iter().rev().try_fold(element, |inner, (outer, index)| replace(cx, outer, index, inner))
        }
        _ => None,
    }
}
