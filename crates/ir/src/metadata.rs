//! Metadata: nodes, the lists of them on instructions, and the named ones of the module.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::debug_schema::{DiField, DiKind};
use crate::interner::Interner;
use crate::metadata_kind::FIXED_KINDS;
use crate::{ApInt, Context, MdKind, Name, Value};

crate::define_id! {
    /// An [`MdNode`]. Nodes that are not distinct and have equal contents have equal ids.
    pub struct MdId;
    /// The interned list of an instruction's metadata, other than `!dbg`.
    pub struct Attachments;
}

/// An operand of a metadata node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metadata {
    /// `null`
    Null,
    /// Another node.
    Node(MdId),
    /// A string.
    String(Name),
    /// A constant, or the address of a global, which may since have been removed.
    Value(Value),
    /// A number, keyword, set of flags or truth value in a debug-info node, as its field's type says.
    Int(u64),
}

/// What a metadata node holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MdContents {
    /// `!{...}`
    Tuple(Box<[Metadata]>),
    /// A debug-info node with the fields that LLVM prints, in that order.
    Debug(DiKind, Box<[(DiField, Metadata)]>),
    /// `!DIExpression(...)`
    Expression(Box<[u64]>),
}

/// A metadata node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MdNode {
    /// Whether it has an identity apart from its contents.
    pub distinct: bool,
    /// What it holds.
    pub contents: MdContents,
}

impl MdNode {
    /// A tuple that is not distinct.
    pub fn tuple(operands: &[Metadata]) -> Self {
        Self { distinct: false, contents: MdContents::Tuple(operands.into()) }
    }

    /// The operands of a tuple. Any other node has none.
    #[inline]
    pub fn operands(&self) -> &[Metadata] {
        if let MdContents::Tuple(operands) = &self.contents { operands } else { &[] }
    }

    /// The kind of a debug-info node with fields.
    pub fn kind(&self) -> Option<DiKind> {
        if let MdContents::Debug(kind, _) = self.contents { Some(kind) } else { None }
    }

    /// A field of a debug-info node, or `null` if it is left out.
    pub fn field(&self, field: DiField) -> Metadata {
        let MdContents::Debug(_, fields) = &self.contents else { return Metadata::Null };
        fields.iter().find(|known| known.0 == field).map_or(Metadata::Null, |known| known.1)
    }
}

impl Metadata {
    /// The node that this is.
    #[inline]
    pub fn as_node(self) -> Option<MdId> {
        if let Self::Node(id) = self { Some(id) } else { None }
    }

    /// The string that this is.
    #[inline]
    pub fn as_string(self) -> Option<Name> {
        if let Self::String(name) = self { Some(name) } else { None }
    }

    /// The constant that this is.
    #[inline]
    pub fn as_value(self) -> Option<Value> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    /// The number in a field of a debug-info node.
    #[inline]
    pub fn as_int(self) -> Option<u64> {
        if let Self::Int(int) = self { Some(int) } else { None }
    }
}

/// A list of nodes that the module has under a name, such as `!llvm.module.flags`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedMetadata {
    /// The name, without the `!`.
    pub name: Name,
    /// The nodes.
    pub nodes: Vec<MdId>,
}

/// What a `DILocation` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DebugLocation {
    /// The line, or zero for code that belongs to none.
    pub line: u32,
    /// The column, or zero.
    pub column: u32,
    /// The enclosing block or subprogram.
    pub scope: MdId,
    /// The location of the call that this code was inlined at.
    pub inlined_at: Option<MdId>,
}

#[derive(Clone)]
pub(crate) struct MetadataStore {
    pub(crate) nodes: Interner<MdNode>,
    pub(crate) attachments: Interner<Box<[(MdKind, MdId)]>>,
    kinds: IndexSet<Box<[u8]>, FxBuildHasher>,
    named: Vec<NamedMetadata>,
}

impl Default for MetadataStore {
    fn default() -> Self {
        let kinds = FIXED_KINDS.iter().map(|name| name.as_bytes().into()).collect();
        Self { nodes: Interner::default(), attachments: Interner::default(), kinds, named: Vec::new() }
    }
}

/// Making and reading metadata.
impl Context {
    /// The id of a node. A distinct one gets a new id every time.
    pub fn intern_node(&self, node: MdNode) -> MdId {
        let nodes = &self.metadata.nodes;
        MdId::new(if node.distinct { nodes.push_unshared(node) } else { nodes.intern(node) })
    }

    /// An id for a node on a cycle, which [`Context::define_node`] then fills in.
    pub fn reserve_node(&self) -> MdId {
        MdId::new(self.metadata.nodes.push_unshared(MdNode::tuple(&[])))
    }

    /// The same for many nodes at once.
    pub fn reserve_nodes(&mut self, count: usize) -> impl Iterator<Item = MdId> + use<> {
        self.metadata.nodes.extend_unshared((0..count).map(|_| MdNode::tuple(&[]))).map(MdId::new)
    }

    /// Fills in a reserved node, or changes a distinct one.
    pub fn define_node(&mut self, id: MdId, node: MdNode) {
        *self.metadata.nodes.get_mut(id.index()) = node;
    }

    /// The node behind an id.
    #[inline]
    pub fn node(&self, id: MdId) -> &MdNode {
        self.metadata.nodes.get(id.index())
    }

    /// One more than the largest index of a node so far.
    pub fn node_capacity(&self) -> usize {
        self.metadata.nodes.len()
    }

    /// The integer constant at a position of a tuple, as in `!align`, `!range` and type tags.
    #[inline]
    pub fn node_int(&self, id: MdId, position: usize) -> Option<&ApInt> {
        self.as_int(self.node(id).operands().get(position)?.as_value()?)
    }

    /// The kind with this name, which is added if it is new.
    pub fn add_metadata_kind(&mut self, name: impl AsRef<[u8]>) -> MdKind {
        MdKind(self.metadata.kinds.insert_full(name.as_ref().into()).0 as u32)
    }

    /// One more than the largest index of a kind.
    pub fn metadata_kind_capacity(&self) -> usize {
        self.metadata.kinds.len()
    }

    /// The kind with this name.
    pub fn find_metadata_kind(&self, name: impl AsRef<[u8]>) -> Option<MdKind> {
        self.metadata.kinds.get_index_of(name.as_ref()).map(|index| MdKind(index as u32))
    }

    /// The name of a kind, without the `!`.
    pub fn metadata_kind_name(&self, kind: MdKind) -> &[u8] {
        &self.metadata.kinds[kind.0 as usize]
    }

    /// The id of a list with at most one node of each kind, or `None` if it is empty.
    pub fn intern_attachments(&self, list: &[(MdKind, MdId)]) -> Option<Attachments> {
        let mut sorted = SmallVec::<[_; 8]>::from_slice(list);
        sorted.sort_by_key(|attachment| attachment.0);
        (!list.is_empty()).then(|| Attachments::new(self.metadata.attachments.intern_borrowed(&sorted[..])))
    }

    /// The list behind an id, sorted by kind.
    #[inline]
    pub fn attachments(&self, id: Option<Attachments>) -> &[(MdKind, MdId)] {
        id.map_or(&[], |id| self.metadata.attachments.get(id.index()))
    }

    /// The named metadata, in order.
    pub fn named_metadata(&self) -> &[NamedMetadata] {
        &self.metadata.named
    }

    /// Whether `!llvm.ident` names rustc as one of the module's compilers.
    pub fn is_from_rustc(&self) -> bool {
        let idents = self.named_metadata().iter().filter(|named| self.name(named.name) == b"llvm.ident");
        let compilers = idents.flat_map(|named| &named.nodes).flat_map(|&node| self.node(node).operands());
        compilers.filter_map(|compiler| compiler.as_string()).any(|it| self.name(it).starts_with(b"rustc "))
    }

    /// The named metadata, for editing.
    pub fn named_metadata_mut(&mut self) -> &mut Vec<NamedMetadata> {
        self.semantic_interposition.take();
        &mut self.metadata.named
    }

    /// The value of an integer flag in `!llvm.module.flags`.
    pub fn module_flag(&self, key: &str) -> Option<u64> {
        let flags = self.metadata.named.iter().find(|named| self.name(named.name) == b"llvm.module.flags")?;
        let has_key = |&&flag: &&MdId| matches!(self.node(flag).operands(), [_, Metadata::String(name), _] if self.name(*name) == key.as_bytes());
        self.node_int(*flags.nodes.iter().find(has_key)?, 2)?.to_u64()
    }

    /// What a `DILocation` says.
    pub fn debug_location(&self, id: MdId) -> Option<DebugLocation> {
        let node = Some(self.node(id)).filter(|node| node.kind() == Some(DiKind::Location))?;
        let number = |field| node.field(field).as_int().unwrap_or(0) as u32;
        Some(DebugLocation {
            line: number(DiField::Line),
            column: number(DiField::Column),
            scope: node.field(DiField::Scope).as_node()?,
            inlined_at: node.field(DiField::InlinedAt).as_node(),
        })
    }

    /// The name and the directory of the file that a scope is in.
    pub fn scope_file(&self, scope: MdId) -> Option<(&[u8], &[u8])> {
        let file = self.node(self.node(scope).field(DiField::File).as_node()?);
        let text = |field| file.field(field).as_string().map_or(&[][..], |name| self.name(name));
        Some((text(DiField::Filename), text(DiField::Directory)))
    }

    /// A location in the same scope with no line: for a call that has moved, and must keep a scope.
    pub fn without_line(&self, location: MdId) -> Option<MdId> {
        let DebugLocation { scope, inlined_at, .. } = self.debug_location(location)?;
        Some(self.location_without_line(scope, inlined_at))
    }

    /// A location in `scope` that belongs to no line.
    pub fn location_without_line(&self, scope: MdId, inlined_at: Option<MdId>) -> MdId {
        let inlined_at = inlined_at.map(|call| (DiField::InlinedAt, Metadata::Node(call)));
        let fields = [(DiField::Line, Metadata::Int(0)), (DiField::Scope, Metadata::Node(scope))];
        let contents = MdContents::Debug(DiKind::Location, fields.into_iter().chain(inlined_at).collect());
        self.intern_node(MdNode { distinct: false, contents })
    }
}
