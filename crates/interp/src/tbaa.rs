//! Decides whether a read with one `!tbaa` tag may see a write with another.
//!
//! This follows the Language Reference. A tag names a base type and an offset. From there a path leads through
//! the field at that offset to a scalar type, and through its parents to the root. Two tags alias if one starts
//! on the path of the other, or if the paths end in different roots.
//!
//! Tags in the newer format, whose types begin with their parent and size, are taken to alias everything.
//!
//! C lets a character access any object, but Clang gives a `char` field a path like any other field. So working C
//! programs, such as Lua, break those tags when they read a common header through two struct types. Unless the
//! run is strict, such a field aliases everything.

use llume_ir::{Context, MdId};
use rustc_hash::FxHashMap;

use crate::memory::TypedWriteId;
use crate::{Place, Strictness};

/// A path that is longer than this has a cycle.
const LONGEST_PATH: usize = 512;

/// Clang's name for the character types.
const CHARACTER: &[u8] = b"omnipotent char";

/// A `store` with a tag.
#[derive(Clone, Copy)]
pub(crate) struct TypedWrite {
    pub(crate) tag: MdId,
    pub(crate) place: Place,
}

pub(crate) struct TypeTags {
    excuses_characters: bool,
    writes: Vec<TypedWrite>,
    aliasing: FxHashMap<(MdId, MdId), bool>,
}

impl TypeTags {
    pub(crate) fn new(strictness: Strictness) -> Self {
        Self {
            excuses_characters: strictness < Strictness::Attributes,
            writes: Vec::new(),
            aliasing: FxHashMap::default(),
        }
    }

    pub(crate) fn add_write(&mut self, write: TypedWrite) -> TypedWriteId {
        self.writes.push(write);
        TypedWriteId::new(self.writes.len() - 1)
    }

    /// The write, if a read with the tag `read` must not see it.
    #[inline]
    pub(crate) fn forbidden(&mut self, cx: &Context, read: MdId, write: TypedWriteId) -> Option<TypedWrite> {
        let write = self.writes[write.index()];
        let decide = || {
            may_alias(cx, read, write.tag)
                || self.excuses_characters
                    && [read, write.tag].iter().any(|&tag| type_name(cx, tag, 1) == CHARACTER)
        };
        let aliases = write.tag == read || *self.aliasing.entry((read, write.tag)).or_insert_with(decide);
        (!aliases).then_some(write)
    }
}

/// The name of the type that a tag accesses, after that of its base type if the two differ.
pub(crate) fn describe(cx: &Context, tag: MdId) -> String {
    let [base, access] = [0, 1].map(|position| type_name(cx, tag, position).escape_ascii().to_string());
    match base == access {
        true => format!("\"{access}\""),
        false => format!("\"{access}\" at offset {} of \"{base}\"", number_at(cx, tag, 2).unwrap_or(0)),
    }
}

/// The name of the type at `position` in a tag: 0 is the base type, and 1 the access type.
fn type_name(cx: &Context, tag: MdId, position: usize) -> &[u8] {
    let name = node_at(cx, tag, position).and_then(|ty| cx.node(ty).operands().first()?.as_string());
    name.map_or(&[], |name| cx.name(name))
}

fn may_alias(cx: &Context, a: MdId, b: MdId) -> bool {
    let (Some(a), Some(b)) = (path(cx, a), path(cx, b)) else { return true };
    let root = |path: &[(MdId, u64)]| path.last().map(|step| step.0);
    root(&a) != root(&b) || a.contains(&b[0]) || b.contains(&a[0])
}

/// Each type from a tag's base type to the root, with the offset of the access in it.
fn path(cx: &Context, tag: MdId) -> Option<Vec<(MdId, u64)>> {
    let (mut ty, mut offset) = (node_at(cx, tag, 0)?, number_at(cx, tag, 2)?);
    let mut path = Vec::new();
    while path.len() < LONGEST_PATH {
        path.push((ty, offset));
        let operands = cx.node(ty).operands();
        if operands.len() < 2 {
            return Some(path);
        }
        operands[0].as_string()?;
        // A scalar type has the shape of a struct whose one field is its parent.
        let starts = (1..operands.len()).step_by(2).map(|at| (at, number_at(cx, ty, at + 1).unwrap_or(0)));
        let (position, start) = starts.rev().find(|&(_, start)| start <= offset)?;
        (ty, offset) = (node_at(cx, ty, position)?, offset - start);
    }
    None
}

fn node_at(cx: &Context, node: MdId, position: usize) -> Option<MdId> {
    cx.node(node).operands().get(position)?.as_node()
}

fn number_at(cx: &Context, node: MdId, position: usize) -> Option<u64> {
    cx.node_int(node, position)?.to_u64()
}
