//! The module's block of metadata, and the records of nodes in any block.

use llume_ir::{MdId, MdKind, Metadata, parallel};

use super::constant_block::ConstantIds;
use super::debug_nodes::list_node;
use super::metadata_order::MetadataOrder;
use super::plan::Plan;
use super::sink::NodeSink;
use crate::format::codes::{block, metadata};
use crate::stream::{Abbrev, AbbrevId, Scalar, Tail, Writer};

/// How many nodes one thread writes at a time.
const BATCH: usize = 4096;

pub(super) fn module_block(plan: &Plan<'_>) -> Writer {
    let (cx, order) = (plan.cx, &plan.metadata);
    let pieces = parallel::map(&order.module_nodes.chunks(BATCH).collect::<Vec<_>>(), |nodes| {
        let mut piece = Writer::piece();
        write_nodes(plan, nodes, &mut piece);
        piece
    });
    let mut out = Writer::piece();
    out.block(block::METADATA, |out| {
        write_strings(plan, out);
        for &value in &order.constants {
            out.record(
                metadata::VALUE,
                &[plan.type_id(cx.type_of(value)), ConstantIds::of_module(plan).id(value)],
            );
        }
        pieces.iter().for_each(|piece| out.append(piece));
        for named in cx.named_metadata() {
            out.text_record(metadata::NAME, cx.name(named.name));
            out.record(
                metadata::NAMED,
                &named.nodes.iter().map(|&node| order.node_id(node)).collect::<Vec<_>>(),
            );
        }
        for (id, global) in cx.globals() {
            if !global.metadata.is_empty() && plan.module.body(id).is_none() {
                let mut operands = vec![plan.global_id(id)];
                push_attachments(plan, &global.metadata, &mut operands);
                out.record(metadata::GLOBAL_ATTACHMENT, &operands);
            }
        }
    });
    out
}

/// One record holds all strings. Its blob has their lengths, and then their bytes.
fn write_strings(plan: &Plan<'_>, out: &mut Writer) {
    let strings = || plan.metadata.strings.iter().map(|&string| plan.cx.name(string));
    if strings().len() == 0 {
        return;
    }
    let mut lengths = Writer::piece();
    strings().for_each(|string| lengths.vbr(string.len() as u64, 6));
    let mut blob = lengths.into_bytes();
    let text_start = blob.len();
    strings().for_each(|string| blob.extend_from_slice(string));
    let code = Scalar::Literal(metadata::STRINGS.into());
    out.define(&Abbrev { code, operands: vec![Scalar::Vbr(6); 2], tail: Some(Tail::Blob) });
    out.abbreviated(AbbrevId(0));
    out.operands(&[strings().len() as u64, text_start as u64]);
    out.blob(&blob);
}

pub(super) fn write_nodes(plan: &Plan<'_>, nodes: &[MdId], out: &mut Writer) {
    let mut encoder = Encoder { order: &plan.metadata, operands: Vec::new() };
    for &node in nodes {
        encoder.operands.clear();
        let code = list_node(plan.cx, node, &mut encoder);
        out.record(code, &encoder.operands);
    }
}

pub(super) fn push_attachments(plan: &Plan<'_>, attachments: &[(MdKind, MdId)], operands: &mut Vec<u64>) {
    for &(kind, node) in attachments {
        operands.extend([plan.metadata_kind_id(kind), plan.metadata.node_id(node)]);
    }
}

struct Encoder<'a> {
    order: &'a MetadataOrder,
    operands: Vec<u64>,
}

impl NodeSink for Encoder<'_> {
    #[inline]
    fn int(&mut self, int: u64) {
        self.operands.push(int);
    }

    #[inline]
    fn reference(&mut self, metadata: Metadata) {
        self.int(self.order.reference(metadata));
    }

    fn required(&mut self, metadata: Metadata) {
        self.int(self.order.reference(metadata).wrapping_sub(1));
    }
}
