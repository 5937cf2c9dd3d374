//! Old forms of metadata.

use crate::{Context, MdId, MdKind, MdNode, Metadata, TypeId};

/// What an instruction gets for `!kind node`.
pub fn attachment(cx: &Context, kind: MdKind, node: MdId) -> MdId {
    if kind == MdKind::TBAA { access_tag(cx, node) } else { node }
}

/// The oldest type tags name a scalar type, and not a path through a struct.
fn access_tag(cx: &Context, tag: MdId) -> MdId {
    let tuple = |operands: &[Metadata]| cx.intern_node(MdNode::tuple(operands));
    let zero = Metadata::Value(cx.const_zero(TypeId::I64));
    match *cx.node(tag).operands() {
        [] | [Metadata::Node(_), _, _, ..] => tag,
        [name, parent, is_constant] => {
            let scalar = Metadata::Node(tuple(&[name, parent]));
            tuple(&[scalar, scalar, zero, is_constant])
        }
        _ => tuple(&[Metadata::Node(tag), Metadata::Node(tag), zero]),
    }
}
