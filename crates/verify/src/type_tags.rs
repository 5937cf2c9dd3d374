//! The access tags of type-based alias analysis, in the old format and in the one with sizes.

use llume_ir::{Context, MdId, Metadata};

use crate::checker::Checker;
use crate::fault::Check;

pub(crate) fn check(checker: &Checker, tag: MdId) -> Check {
    let cx = checker.cx;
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
    require!(
        has_sizes || is_scalar(checker, accessed),
        "the access type of a type tag must be a scalar type"
    );

    // The path from the base type to the field at the offset must pass the access type.
    let (mut ty, mut offset) = (base, number(cx, tag, 2).unwrap_or(0));
    let (mut steps, mut passes_accessed) = (0, false);
    while cx.node(ty).operands().len() >= 2 && !passes_accessed {
        steps += 1;
        require!(steps <= cx.node_capacity(), "a type of type-based alias analysis cannot contain itself");
        passes_accessed |= ty == accessed;
        require!(
            offset == 0 || !(ty == accessed || !has_sizes && is_scalar(checker, ty)),
            "a type tag's offset points into a scalar"
        );
        (ty, offset) = field_at(checker, ty, offset, has_sizes)?;
    }
    require!(passes_accessed, "the base type of a type tag has no field of the access type at that offset");
    Ok(())
}

fn number(cx: &Context, node: MdId, position: usize) -> Option<u64> {
    cx.node_int(node, position)?.to_u64()
}

/// A name and a parent, and so on up to a root.
fn is_scalar(checker: &Checker, first: MdId) -> bool {
    let cx = checker.cx;
    let parent = |&ty: &MdId| match *cx.node(ty).operands() {
        [Metadata::String(_), Metadata::Node(parent)] => Some(parent),
        [Metadata::String(_), Metadata::Node(parent), _] if number(cx, ty, 2) == Some(0) => Some(parent),
        _ => None,
    };
    let chain = || std::iter::successors(Some(first), parent).take(cx.node_capacity() + 1);
    let is_end = |(depth, ty): (usize, MdId)| {
        checker.scalar_types.has(ty.index()) || depth > 0 && cx.node(ty).operands().len() < 2
    };
    let depth = chain().enumerate().position(is_end);
    chain().take(depth.unwrap_or(0)).for_each(|ty| checker.scalar_types.add(ty.index()));
    depth.is_some()
}

/// The type of the field that holds `offset`, and the offset within it.
fn field_at(checker: &Checker, ty: MdId, offset: u64, has_sizes: bool) -> Check<(MdId, u64)> {
    let cx = checker.cx;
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
    let fields = (operands.len() - first) / stride;
    let field = |index: usize| {
        let at = first + index * stride;
        operands[at].as_node().zip(number(cx, ty, at + 1))
    };
    checker.good_struct_types.once(2 * ty.index() + usize::from(has_sizes), || {
        let mut latest = 0;
        for index in 0..fields {
            let Some((_, start)) = field(index) else {
                fail!("each field of a struct type must be a type and a constant offset")
            };
            require!(start >= latest, "the fields of a struct type must be in order");
            latest = start;
        }
        Ok(())
    })?;
    let (mut found, mut candidates) = (None, 0..fields);
    while !candidates.is_empty() {
        let middle = candidates.start.midpoint(candidates.end);
        match field(middle).filter(|field| field.1 <= offset) {
            Some((field, start)) => (found, candidates.start) = (Some((field, offset - start)), middle + 1),
            None => candidates.end = middle,
        }
    }
    found.ok_or_else(|| "a type tag's offset is before the first field".into())
}
