//! The record of each metadata node, by the layouts of [`crate::format::debug_nodes`].

use llume_ir::debug_schema::{DiField as F, DiFieldType, DiKind};
use llume_ir::{ApInt, Context, MdContents, MdId, MdNode, Metadata, TypeId};

use super::sink::NodeSink;
use crate::format::codes::metadata;
use crate::format::debug_nodes::{
    DW_OP_CONSTS, EXPRESSION_VERSION, HEADER_FIELD, Layout, POINTER_AUTH, RecordOperand, VERSIONED_LANGUAGE,
};
use crate::format::numbers::encode_wide;

/// Lists the operands of a node's record, and returns its code.
#[inline]
pub(super) fn list_node(cx: &Context, id: MdId, sink: &mut impl NodeSink) -> u32 {
    let node = cx.node(id);
    match &node.contents {
        MdContents::Expression(elements) => {
            sink.int(EXPRESSION_VERSION | u64::from(node.distinct));
            elements.iter().for_each(|&element| sink.int(element));
            metadata::EXPRESSION
        }
        MdContents::Debug(kind, _) if let Some(layout) = Layout::of_kind(*kind) => {
            Fields { cx, node, kind: *kind }.list(layout, sink);
            layout.code
        }
        _ => {
            node.operands().iter().for_each(|&operand| sink.reference(operand));
            if node.distinct { metadata::DISTINCT_TUPLE } else { metadata::TUPLE }
        }
    }
}

#[derive(Clone, Copy)]
struct Fields<'a> {
    cx: &'a Context,
    node: &'a MdNode,
    kind: DiKind,
}

impl Fields<'_> {
    fn list(self, layout: &Layout, sink: &mut impl NodeSink) {
        let Self { cx, node, .. } = self;
        let is_computed = |field| !matches!(node.field(field), Metadata::Null | Metadata::Int(_));
        let sizes_are_references =
            layout.sizes_are_references != 0 && [F::Size, F::Offset].into_iter().any(is_computed);
        let header_field = layout.header_field.map_or(0, |field| self.int(field).min(1) * HEADER_FIELD);
        let sizes = u64::from(sizes_are_references) * layout.sizes_are_references;
        sink.int(u64::from(node.distinct) | layout.version | header_field | sizes);
        for &slot in layout.slots {
            match slot {
                RecordOperand::Reference(field) => sink.reference(self.reference(field)),
                RecordOperand::Required(field) => sink.required(node.field(field)),
                RecordOperand::Int(field) => sink.int(self.int(field)),
                RecordOperand::IntPlusOne(field) => {
                    sink.int(node.field(field).as_int().map_or(0, |int| int + 1))
                }
                RecordOperand::IntOr(field, absent) => sink.int(node.field(field).as_int().unwrap_or(absent)),
                RecordOperand::Size(field) if !sizes_are_references => sink.int(self.int(field)),
                RecordOperand::Size(field) | RecordOperand::Bound(field) => {
                    sink.reference(match node.field(field) {
                        Metadata::Int(int) => Metadata::Value(cx.const_i64(TypeId::I64, int as i64)),
                        other => other,
                    })
                }
                RecordOperand::ComputedBound(field) => sink.reference(match node.field(field) {
                    Metadata::Int(int) => {
                        let contents = MdContents::Expression([DW_OP_CONSTS, int].into());
                        Metadata::Node(cx.intern_node(MdNode { distinct: false, contents }))
                    }
                    other => other,
                }),
                RecordOperand::Trailing(field) if node.field(field) == Metadata::Null => {}
                RecordOperand::Trailing(field) => sink.reference(node.field(field)),
                RecordOperand::Unused => sink.int(0),
                RecordOperand::Language => sink.int(match node.field(F::SourceLanguageName) {
                    Metadata::Int(name) => name | VERSIONED_LANGUAGE,
                    _ => self.int(F::Language),
                }),
                RecordOperand::PointerAuth => {
                    let part =
                        |&(field, shift, _): &(F, u32, u32)| node.field(field).as_int().unwrap_or(0) << shift;
                    sink.int(POINTER_AUTH.iter().map(part).sum());
                }
                RecordOperand::Wide(field) => {
                    let int = self.big_int(field);
                    let words = encode_wide(&int);
                    sink.int((words.len() as u64) << 32 | u64::from(int.width()));
                    words.into_iter().for_each(|word| sink.int(word));
                }
                RecordOperand::NameAndValue => {
                    let mut int = self.big_int(F::Value);
                    if self.int(F::IsUnsigned) != 0 {
                        // The IR spends a bit on the sign.
                        int = int.zext(int.unsigned_bits().next_multiple_of(64).max(64));
                    }
                    sink.int(int.width().into());
                    sink.reference(self.reference(F::Name));
                    encode_wide(&int).into_iter().for_each(|word| sink.int(word));
                }
                RecordOperand::List(field) => {
                    let list = node.field(field).as_node().map_or(&[][..], |list| cx.node(list).operands());
                    list.iter().for_each(|&operand| sink.reference(operand));
                }
            }
        }
    }

    #[inline]
    fn int(self, field: F) -> u64 {
        self.node
            .field(field)
            .as_int()
            .unwrap_or_else(|| self.kind.field(field).map_or(0, |spec| spec.default))
    }

    /// In a field that holds a string, LLVM has `null` for the empty one.
    #[inline]
    fn reference(self, field: F) -> Metadata {
        match self.node.field(field) {
            Metadata::String(text)
                if self.cx.name(text).is_empty()
                    && field != F::Checksum
                    && self.kind.field(field).is_some_and(|spec| spec.ty == DiFieldType::String) =>
            {
                Metadata::Null
            }
            other => other,
        }
    }

    fn big_int(self, field: F) -> ApInt {
        match self.node.field(field) {
            Metadata::Value(value) if let Some(int) = self.cx.as_int(value) => int.clone(),
            other => ApInt::from_u64(64, other.as_int().unwrap_or(0)),
        }
    }
}
