//! The access tags of type-based alias analysis, in the old format and in the one with sizes.

use llume_ir::{Context, MdId, Metadata};
use rustc_hash::FxHashSet;

use crate::fault::Check;

pub(crate) fn check(cx: &Context, tag: MdId) -> Check {
    let operands = cx.node(tag).operands();
    let &[Metadata::Node(base), Metadata::Node(accessed), _, ..] = operands else {
        fail!("a type tag must start with a base type, an access type and an offset")
    };
    let has_sizes = matches!(cx.node(accessed).operands(), [Metadata::Node(_), _, _, ..]);
    let numbers = if has_sizes { 4 } else { 3 };
    require!(
        matches!(operands.len().checked_sub(numbers), Some(0 | 1)),
        "a type tag cannot have {} operands",
        operands.len()
    );
    require!(
        (2..operands.len()).all(|at| cx.node_int(tag, at).is_some()),
        "the numbers in a type tag must be constant integers"
    );
    require!(number(cx, tag, numbers).is_none_or(|flag| flag <= 1), "the flag of a type tag must be 0 or 1");
    require!(has_sizes || is_scalar(cx, accessed), "the access type of a type tag must be a scalar type");

    // The path from the base type to the field at the offset must pass the access type.
    let (mut ty, mut offset) = (base, number(cx, tag, 2).unwrap_or(0));
    let (mut path, mut passes_accessed) = (FxHashSet::default(), false);
    while cx.node(ty).operands().len() >= 2 && !(has_sizes && passes_accessed) {
        require!(path.insert(ty), "a type of type-based alias analysis cannot contain itself");
        passes_accessed |= ty == accessed;
        require!(
            offset == 0 || !(ty == accessed || !has_sizes && is_scalar(cx, ty)),
            "a type tag's offset points into a scalar"
        );
        (ty, offset) = field_at(cx, ty, offset, has_sizes)?;
    }
    require!(passes_accessed, "the base type of a type tag has no field of the access type at that offset");
    Ok(())
}

fn number(cx: &Context, node: MdId, position: usize) -> Option<u64> {
    cx.node_int(node, position)?.to_u64()
}

/// A name and a parent, and so on up to a root.
fn is_scalar(cx: &Context, mut ty: MdId) -> bool {
    for _ in 0..cx.node_capacity() {
        match *cx.node(ty).operands() {
            [Metadata::String(_), Metadata::Node(parent)] => ty = parent,
            [Metadata::String(_), Metadata::Node(parent), _] if number(cx, ty, 2) == Some(0) => ty = parent,
            _ => return false,
        }
        if cx.node(ty).operands().len() < 2 {
            return true;
        }
    }
    false
}

/// The type of the field that holds `offset`, and the offset within it.
fn field_at(cx: &Context, ty: MdId, offset: u64, has_sizes: bool) -> Check<(MdId, u64)> {
    let operands = cx.node(ty).operands();
    let (first, stride) = if has_sizes { (3, 3) } else { (1, 2) };
    match *operands {
        [Metadata::String(_), Metadata::Node(parent)] => return Ok((parent, offset)),
        [Metadata::Node(parent), _, _] if has_sizes => return Ok((parent, offset)),
        [Metadata::String(_), ..] => {}
        _ => require!(has_sizes, "a struct type of type-based alias analysis must start with its name"),
    }
    require!(
        operands.len() > first && (operands.len() - first).is_multiple_of(stride),
        "a struct type has an incomplete field"
    );
    let (mut found, mut latest) = (None, 0);
    for at in (first..operands.len()).step_by(stride) {
        let (Some(field), Some(start)) = (operands[at].as_node(), number(cx, ty, at + 1)) else {
            fail!("each field of a struct type must be a type and a constant offset")
        };
        require!(start >= latest, "the fields of a struct type must be in order");
        latest = start;
        if start <= offset {
            found = Some((field, offset - start));
        }
    }
    found.ok_or_else(|| "a type tag's offset is before the first field".into())
}
