//! Writing bitcode.
//!
//! Records name types, attributes and metadata by their position in a table, and the ids in a `Context` differ
//! from run to run. So a [survey] first finds what each function uses, on all threads. The [plan] numbers all that
//! in the order of first use. Then the blocks are written side by side, and joined.

mod attributes;
mod constant_block;
mod constants;
mod debug_nodes;
mod function;
mod globals;
mod instructions;
mod metadata;
mod metadata_order;
mod plan;
mod shapes;
mod sink;
mod survey;
mod types;

use std::io;

use llume_ir::{GlobalId, Module, parallel};

use self::constant_block::ConstantIds;
use self::plan::Plan;
use crate::format::codes::{block, identification, metadata::KIND, module, name, table};
use crate::format::{MAGIC, MODULE_VERSION, WRAPPER_MAGIC};
use crate::stream::{Abbrev, AbbrevId, Scalar, Tail, Writer};

/// Tools take the version of the format from the start of this.
const PRODUCER: &str = concat!("LLVM22.1-llume-", env!("CARGO_PKG_VERSION"));

/// Writes a module as the bitcode of LLVM 22. See [`to_vec`].
///
/// # Errors
/// If `out` fails.
pub fn write(module: &Module, mut out: impl io::Write) -> io::Result<()> {
    out.write_all(&to_vec(module))
}

/// A module as the bitcode of LLVM 22, with a wrapper header if its target is one of Apple's.
///
/// The module should be well formed, as `llume-verify` checks. Otherwise no reader may accept the result.
pub fn to_vec(module: &Module) -> Vec<u8> {
    let plan = Plan::new(module);
    let mut out = Writer::top_level();
    out.fixed(u32::from_le_bytes(MAGIC).into(), 32);
    out.block(block::IDENTIFICATION, |out| {
        out.text_record(identification::PRODUCER, PRODUCER.as_bytes());
        out.record(identification::EPOCH, &[0]);
    });
    let strings = out.block(block::MODULE, |out| write_module(&plan, out));
    out.block(block::STRING_TABLE, |out| {
        out.define(&Abbrev {
            code: Scalar::Literal(table::ENTRY.into()),
            operands: Vec::new(),
            tail: Some(Tail::Blob),
        });
        out.abbreviated(AbbrevId(0));
        out.blob(&strings);
    });
    wrap(&module.context().triple, out.into_bytes())
}

/// Writes the contents of the module block, and returns the string table.
fn write_module(plan: &Plan<'_>, out: &mut Writer) -> Vec<u8> {
    out.record(module::VERSION, &[MODULE_VERSION]);
    out.block_info(&shapes::block_info());
    let offset_position = reserve_index_offset(out);
    let ((strings, metadata), functions) = parallel::join(
        || parallel::join(|| write_tables(plan, out), || metadata::module_block(plan)),
        || parallel::map(&plan.runs, |run| function::write_run(plan, run)),
    );
    out.append(&metadata);
    let mut offsets: Vec<(GlobalId, usize)> = Vec::new();
    for (piece, starts) in &functions {
        offsets.extend(starts.iter().map(|&(function, word)| (function, out.words() + word)));
        out.append(piece);
    }
    // This index lets LLVM load one function without scanning those before it.
    out.patch(offset_position, out.words());
    out.block(block::VALUE_NAMES, |out| {
        for (function, word) in offsets {
            out.record(name::FUNCTION_OFFSET, &[plan.global_id(function), word as u64]);
        }
    });
    strings
}

/// Writes the record that says where the index of functions is, and returns the bit at which its operand starts.
fn reserve_index_offset(out: &mut Writer) -> usize {
    let code = Scalar::Literal(module::FUNCTION_INDEX_OFFSET.into());
    out.define(&Abbrev { code, operands: vec![Scalar::Fixed(32)], tail: None });
    out.abbreviated(AbbrevId(0));
    let position = out.bits();
    out.fixed(0, 32);
    position
}

/// Writes all that comes before the metadata, and returns the string table. This ends with a block.
fn write_tables(plan: &Plan<'_>, out: &mut Writer) -> Vec<u8> {
    types::write_types(plan, out);
    attributes::write_attributes(plan, out);
    let strings = globals::write_headers(plan, out);
    ConstantIds::of_module(plan).write(&Default::default(), out);
    let cx = plan.cx;
    out.block(block::METADATA_KINDS, |out| {
        for (id, &kind) in plan.metadata_kinds.iter().enumerate() {
            let name = cx.metadata_kind_name(kind).iter().map(|&byte| u64::from(byte));
            let operands: Vec<u64> = [id as u64].into_iter().chain(name).collect();
            out.record(KIND, &operands);
        }
    });
    for (id, names) in [(block::BUNDLE_TAGS, &plan.bundle_tags), (block::SYNC_SCOPES, &plan.sync_scopes)] {
        out.block(id, |out| names.iter().for_each(|&name| out.text_record(table::ENTRY, cx.name(name))));
    }
    strings
}

/// Apple's linker wants a header that names the processor, and a length that is a multiple of 16.
fn wrap(triple: &[u8], stream: Vec<u8>) -> Vec<u8> {
    const HEADER_BYTES: u32 = 20;
    const IS_64_BIT: u32 = 1 << 24;
    let triple = String::from_utf8_lossy(triple);
    if !triple.contains("-apple-") && !triple.ends_with("macho") {
        return stream;
    }
    let processor = match triple.split('-').next().unwrap_or_default() {
        "x86_64" | "x86_64h" => 7 | IS_64_BIT,
        "i386" | "i686" => 7,
        arch if arch.starts_with("armv") || arch.starts_with("thumb") => 12,
        _ => u32::MAX,
    };
    let header = [u32::from_le_bytes(WRAPPER_MAGIC), 0, HEADER_BYTES, stream.len() as u32, processor];
    let mut file: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).chain(stream).collect();
    file.resize(file.len().next_multiple_of(16), 0);
    file
}
