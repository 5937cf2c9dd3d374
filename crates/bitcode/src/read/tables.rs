//! What the ids in records stand for.

use llume_ir::{
    AttrListId, DebugRecordKind, GlobalId, MAX_NESTING, MdId, MdKind, Metadata, Name, TypeId, Value,
};
use rustc_hash::FxHashMap;

use crate::fault::{Decoded, OrFault, fail};

/// The tables of the module, which all function blocks share.
#[derive(Default)]
pub(super) struct Tables {
    pub(super) types: Types,
    pub(super) attr_lists: Vec<AttrListId>,
    pub(super) values: Vec<Typed>,
    pub(super) metadata: Vec<MetadataEntry>,
    pub(super) metadata_kinds: FxHashMap<u64, MdKind>,
    pub(super) bundle_tags: Vec<Name>,
    /// `None` is the whole system.
    pub(super) sync_scopes: Vec<Option<Name>>,
    /// The declarations of `llvm.dbg.*`, whose calls become debug records.
    pub(super) debug_intrinsics: Vec<(GlobalId, DebugRecordKind)>,
}

#[inline]
pub(super) fn entry<T: Copy>(table: &[T], id: u64) -> Option<T> {
    table.get(usize::try_from(id).ok()?).copied()
}

impl Tables {
    /// Zero is the empty list.
    #[inline]
    pub(super) fn attr_list(&self, operand: u64) -> Decoded<AttrListId> {
        let Some(id) = operand.checked_sub(1) else { return Ok(AttrListId::EMPTY) };
        entry(&self.attr_lists, id).or_fault("an attribute list is not defined")
    }

    pub(super) fn metadata_kind(&self, id: u64) -> Decoded<MdKind> {
        self.metadata_kinds.get(&id).copied().or_fault("a kind of metadata is not defined")
    }

    pub(super) fn sync_scope(&self, id: u64) -> Decoded<Option<Name>> {
        entry(&self.sync_scopes, id).or_fault("a synchronization scope is not defined")
    }
}

#[derive(Default)]
pub(super) struct Types(pub(super) Vec<TypeId>);

impl Types {
    #[inline]
    pub(super) fn get(&self, id: u64) -> Decoded<TypeId> {
        entry(&self.0, id).or_fault("a type is not defined")
    }
}

/// How deep a type or constant is, and how many parts it has when it is spelled out.
///
/// Parts are shared in bitcode, so a few records can describe something that no printer could finish.
#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    depth: u16,
    parts: u32,
}

impl Nesting {
    const MAX_PARTS: u32 = 1 << 30;

    pub(super) fn around(parts: impl IntoIterator<Item = Self>) -> Decoded<Self> {
        let whole = parts.into_iter().fold(Self::default(), |whole, part| Self {
            depth: whole.depth.max(part.depth + 1),
            parts: whole.parts.saturating_add(part.parts + 1),
        });
        if usize::from(whole.depth) > MAX_NESTING {
            fail!("a type or constant is nested more than {MAX_NESTING} levels deep");
        }
        if whole.parts > Self::MAX_PARTS {
            fail!("a type or constant has more than {} parts", Self::MAX_PARTS);
        }
        Ok(whole)
    }
}

/// An entry of the table of values.
#[derive(Clone, Copy)]
pub(super) struct Typed {
    pub(super) value: Value,
    pub(super) ty: TypeId,
    pub(super) nesting: Nesting,
}

impl Typed {
    #[inline]
    pub(super) fn new(value: impl Into<Value>, ty: TypeId) -> Self {
        Self { value: value.into(), ty, nesting: Nesting::default() }
    }
}

/// An entry of the table of metadata.
#[derive(Clone, Copy)]
pub(super) enum MetadataEntry {
    Plain(Metadata),
    /// An argument or an instruction, by a value id that may not be defined yet.
    Local(u64),
    /// A `DIArgList`, by its position among those of the function.
    ArgList(usize),
    /// A node that is not built yet, by its position among those of its block.
    Pending(usize),
}

/// The entries of the module, followed by those that the current block or function adds.
pub(super) struct Scoped<'a, T> {
    pub(super) outer: &'a [T],
    pub(super) inner: &'a mut Vec<T>,
}

impl<T: Copy> Scoped<'_, T> {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.outer.len() + self.inner.len()
    }

    #[inline]
    pub(super) fn get(&self, id: u64) -> Option<T> {
        match id.checked_sub(self.outer.len() as u64) {
            Some(inner) => entry(self.inner, inner),
            None => entry(self.outer, id),
        }
    }
}

impl Scoped<'_, MetadataEntry> {
    #[inline]
    pub(super) fn node(&self, id: u64) -> Decoded<MdId> {
        match self.get(id) {
            Some(MetadataEntry::Plain(Metadata::Node(node))) => Ok(node),
            _ => fail!("metadata {id} is not a node"),
        }
    }
}
