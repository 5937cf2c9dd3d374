//! Type-based alias analysis, by `!tbaa` tags.
//!
//! A tag is a path: the type of the outermost object, an offset into it, and the type that is accessed there.
//! Two accesses may overlap only if the path of one runs through the outermost type of the other. Tags of
//! different trees, and tags that are not well formed, say nothing.

use llume_flow::reachable;
use llume_ir::{Context, MdId};
use smallvec::SmallVec;

/// No real type is nested this deep, but a malformed one may contain itself.
const DEEPEST: usize = 512;

#[derive(Clone, Copy)]
struct Tag {
    base: MdId,
    access: MdId,
    offset: u64,
}

fn node_at(cx: &Context, node: MdId, position: usize) -> Option<MdId> {
    cx.node(node).operands().get(position)?.as_node()
}

fn int_at(cx: &Context, node: MdId, position: usize) -> Option<u64> {
    cx.node_int(node, position)?.to_u64()
}

fn read_tag(cx: &Context, tag: MdId) -> Option<Tag> {
    Some(Tag { base: node_at(cx, tag, 0)?, access: node_at(cx, tag, 1)?, offset: int_at(cx, tag, 2)? })
}

/// Whether a type is in the newer format, which starts with its parent and its size and not with its name.
fn is_sized(cx: &Context, ty: MdId) -> bool {
    cx.node(ty).operands().len() >= 3 && node_at(cx, ty, 0).is_some()
}

/// Whether a tag says that the memory never changes.
pub(crate) fn is_immutable(cx: &Context, tag: MdId) -> bool {
    let flag =
        read_tag(cx, tag).and_then(|read| int_at(cx, tag, if is_sized(cx, read.access) { 4 } else { 3 }));
    flag.is_some_and(|flag| flag & 1 == 1)
}

/// Whether accesses with these tags cannot overlap.
pub(crate) fn are_apart(cx: &Context, a: MdId, b: MdId) -> bool {
    let decide = || {
        let (a, b) = (read_tag(cx, a)?, read_tag(cx, b)?);
        let (above_a, above_b) = (ancestors(cx, a.access)?, ancestors(cx, b.access)?);
        let shared = above_a.iter().rev().zip(above_b.iter().rev()).take_while(|(a, b)| a == b);
        let (&common, _) = shared.last()?;
        match may_contain(cx, a, b, common)? {
            Some(overlaps) => Some(!overlaps),
            None => Some(may_contain(cx, b, a, common)? != Some(true)),
        }
    };
    a != b && decide() == Some(true)
}

/// A type and its parents, up to the root.
fn ancestors(cx: &Context, ty: MdId) -> Option<SmallVec<[MdId; 8]>> {
    let parent = |&ty: &MdId| node_at(cx, ty, if is_sized(cx, ty) { 0 } else { 1 });
    let all: SmallVec<_> = std::iter::successors(Some(ty), parent).take(DEEPEST).collect();
    (all.len() < DEEPEST).then_some(all)
}

/// If `inner` is an access to something on the path of `outer`, whether the two may overlap.
/// The outer `None` is for a malformed type.
fn may_contain(cx: &Context, outer: Tag, inner: Tag, common: MdId) -> Option<Option<bool>> {
    if outer.base == common && outer.access == common {
        return Some(Some(true));
    }
    let sized = is_sized(cx, outer.access);
    let (mut ty, mut offset) = (outer.base, outer.offset);
    for _ in 0..DEEPEST {
        if ty == inner.base {
            return Some(Some(offset == inner.offset || ty == outer.access || inner.base == inner.access));
        }
        // With sizes, a whole struct can be accessed. Without, the path goes on through the scalar's parents.
        if sized && ty == outer.access {
            return Some((ty == common || has_member(cx, ty, inner.base)).then_some(true));
        }
        if fields(cx, ty, sized).next().is_none() {
            return Some(None);
        }
        let (field, start) = field_around(cx, ty, sized, offset)?;
        (ty, offset) = (field?, offset - start);
    }
    None
}

/// Where a struct's fields start among its operands, and how many each takes.
fn field_layout(sized: bool) -> (usize, usize) {
    if sized { (3, 3) } else { (1, 2) }
}

/// The type and the offset of one field.
fn field(cx: &Context, ty: MdId, sized: bool, number: usize) -> (Option<MdId>, u64) {
    let (first, each) = field_layout(sized);
    let position = first + number * each;
    (node_at(cx, ty, position), int_at(cx, ty, position + 1).unwrap_or(0))
}

fn fields(cx: &Context, ty: MdId, sized: bool) -> impl ExactSizeIterator<Item = (Option<MdId>, u64)> {
    let (first, each) = field_layout(sized);
    let count = cx.node(ty).operands().len().saturating_sub(first).div_ceil(each);
    (0..count).map(move |number| field(cx, ty, sized, number))
}

/// The last field that starts at or before `offset`. Fields are in the order of their offsets.
fn field_around(cx: &Context, ty: MdId, sized: bool, offset: u64) -> Option<(Option<MdId>, u64)> {
    let (mut low, mut high) = (0, fields(cx, ty, sized).len());
    while low < high {
        let middle = low.midpoint(high);
        if field(cx, ty, sized, middle).1 <= offset { low = middle + 1 } else { high = middle }
    }
    Some(field(cx, ty, sized, low.checked_sub(1)?))
}

/// Whether `member` is a field of `ty`, at any depth.
fn has_member(cx: &Context, ty: MdId, member: MdId) -> bool {
    let members = |ty| fields(cx, ty, true).filter_map(|field| field.0);
    reachable(members(ty), members).any(|it| it == member)
}
