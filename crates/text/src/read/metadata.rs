//! Metadata, apart from the fields of debug-info nodes.

use llume_ir::{MdContents, MdId, MdKind, MdNode, Metadata, TypeId};

use super::fault::{Parsed, fail};
use super::parser::{Parser, Want};

impl Parser<'_, '_> {
    /// A node, a string, or a constant with its type.
    #[inline]
    pub(super) fn metadata(&mut self) -> Parsed<Metadata> {
        if self.peek() != b'!' {
            let (start, ty) = (self.pos, self.ty()?);
            if ty == TypeId::METADATA {
                fail!(start, "an operand of metadata is written without 'metadata'");
            }
            return self.constant(ty).map(Metadata::Value);
        }
        if self.after_sigil().peek() == b'"' {
            self.skip(1);
            return self.interned_string().map(Metadata::String);
        }
        self.node().map(Metadata::Node)
    }

    #[inline]
    pub(super) fn metadata_or_null(&mut self) -> Parsed<Metadata> {
        if self.eat_word("null") { Ok(Metadata::Null) } else { self.metadata() }
    }

    /// A node, by its number or written out.
    #[inline]
    pub(super) fn node(&mut self) -> Parsed<MdId> {
        let start = self.pos;
        if self.peek() != b'!' || !self.after_sigil().peek().is_ascii_digit() {
            return self.inline_node();
        }
        self.scope.nodes.get(self.node_number()?).ok_or_else(|| self.undefined("metadata", start))
    }

    fn inline_node(&mut self) -> Parsed<MdId> {
        let node = self.nested(|parser| parser.node_contents(false))?;
        Ok(self.cx.intern_node(node))
    }

    /// `!N = ...`, where `id` is the node that `!N` stands for.
    pub(super) fn node_definition(&mut self, id: MdId) -> Parsed<MdNode> {
        self.node_number()?;
        self.expect(b'=')?;
        let distinct = self.eat_word("distinct");
        let node = self.node_contents(distinct)?;
        // A node that holds itself has no equal.
        let distinct = distinct || node.children().any(|child| child == id);
        Ok(MdNode { distinct, ..node })
    }

    fn node_contents(&mut self, distinct: bool) -> Parsed<MdNode> {
        let contents = if self.at_metadata_name() {
            self.debug_node(distinct)?
        } else if self.eat(b'!') {
            self.tuple()?
        } else {
            return Err(self.expected("a metadata node"));
        };
        Ok(MdNode { distinct, contents })
    }

    /// `{...}`
    pub(super) fn tuple(&mut self) -> Parsed<MdContents> {
        let base = self.scratch.operands.len();
        self.list(b"{}", |parser| {
            parser.metadata_or_null().map(|operand| parser.scratch.operands.push(operand))
        })?;
        let operands = self.scratch.operands[base..].into();
        self.scratch.operands.truncate(base);
        Ok(MdContents::Tuple(operands))
    }

    /// `!kind !N`
    #[inline]
    pub(super) fn attachment(&mut self) -> Parsed<(MdKind, MdId)> {
        let kind = if self.rest().starts_with(b"!dbg ") {
            self.skip(4);
            MdKind::DBG
        } else {
            self.metadata_kind()?
        };
        Ok((kind, self.node()?))
    }

    fn metadata_kind(&mut self) -> Parsed<MdKind> {
        if !self.at_metadata_name() {
            return Err(self.expected("metadata, such as '!dbg !0'"));
        }
        let name = self.metadata_name();
        Ok(self.cx.find_metadata_kind(&name).unwrap_or_else(|| {
            self.scratch.wants.push(Want::MetadataKind(name));
            MdKind::DBG
        }))
    }

    /// Whether an attachment is at the cursor, and not the named metadata that may follow a declaration.
    pub(super) fn at_attachment(&self) -> bool {
        let mut ahead = **self;
        ahead.skip_token();
        self.at_metadata_name() && ahead.peek() != b'='
    }
}
