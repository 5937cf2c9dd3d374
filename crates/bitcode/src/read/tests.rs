//! Files that no tool writes, put together record by record.

use super::{identify, read};
use crate::format::MAGIC;
use crate::format::codes::{block, constant, function, identification, metadata, module, table, ty};
use crate::stream::{Abbrev, AbbrevId, Scalar, Tail, Writer};

const HUGE: u64 = 1 << 60;

// The ids of the types in every file here.
const I32: u64 = 0;
const SIGNATURE: u64 = 2;

fn abbrev(code: u32, operands: usize, tail: Tail) -> Abbrev {
    Abbrev { code: Scalar::Literal(code.into()), operands: vec![Scalar::Vbr(6); operands], tail: Some(tail) }
}

/// A module with `i32`, `void`, `void ()` and then `more_types`, followed by what `fill` writes.
fn file(producer: &str, more_types: &[(u32, Vec<u64>)], fill: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut out = Writer::top_level();
    out.fixed(u32::from_le_bytes(MAGIC).into(), 32);
    out.block(block::IDENTIFICATION, |out| out.text_record(identification::PRODUCER, producer.as_bytes()));
    out.block(block::MODULE, |out| {
        out.block(block::TYPES, |out| {
            out.record(ty::COUNT, &[HUGE]);
            out.record(ty::INTEGER, &[32]);
            out.record(ty::VOID, &[]);
            out.record(ty::FUNCTION, &[0, 1]);
            more_types.iter().for_each(|(code, operands)| out.record(*code, operands));
        });
        fill(out);
    });
    out.block(block::STRING_TABLE, |out| {
        out.define(&abbrev(table::ENTRY, 0, Tail::Blob));
        out.abbreviated(AbbrevId(0));
        out.blob(b"f");
    });
    out.into_bytes()
}

fn error_in(id: u32, fill: impl FnOnce(&mut Writer)) -> String {
    let bytes = file("LLVM22.1.0", &[], |out| {
        let is_declaration = id != block::FUNCTION;
        out.record(module::FUNCTION, &[0, 1, SIGNATURE, 0, is_declaration.into(), 0, 0, 0, 0, 0]);
        out.block(id, fill);
    });
    let error = read(&bytes).unwrap_err();
    assert!((32..bytes.len()).contains(&error.offset), "{error}");
    error.message
}

#[test]
fn the_producer_decides_whether_a_file_is_too_old() {
    for producer in ["LLVM19.1.7", "LLVM22.1.2-rust-1.95.0-stable", "LLVM23.0.0git", "APPLE_1_1700.0.13.5_0"]
    {
        read(file(producer, &[], |_| {})).unwrap();
    }
    let error = read(file("LLVM18.1.8", &[], |_| {})).unwrap_err().to_string();
    assert!(error.contains("older than LLVM 19") && error.ends_with("(written by LLVM18.1.8)"), "{error}");
}

#[test]
fn even_an_old_file_tells_its_target_and_whether_it_is_thin() {
    for (id, is_thin) in [(block::THIN_LTO_SUMMARY, true), (block::METADATA, false)] {
        let bytes = file("LLVM14.0.6", &[], |out| {
            out.text_record(module::TRIPLE, b"riscv64");
            out.block(id, |_| {});
        });
        let identity = identify(bytes).unwrap();
        assert_eq!((&identity.triple[..], identity.is_thin), (&b"riscv64"[..], is_thin));
    }
}

#[test]
fn what_a_later_llvm_adds_is_an_error_that_names_it() {
    let error = read(file("LLVM30.1.0\x1b", &[(99, vec![])], |_| {})).unwrap_err().to_string();
    assert!(error.contains("99 is not the code of a type") && error.contains("LLVM30.1.0\\x1b"), "{error}");
    let extra_field = |out: &mut Writer| out.record(function::UNREACHABLE, &[1]);
    assert!(error_in(block::FUNCTION, extra_field).contains("more operands"));
}

#[test]
fn a_claimed_size_is_never_allocated() {
    let array = |out: &mut Writer| {
        out.define(&abbrev(constant::STRING, 0, Tail::Array(Scalar::Fixed(8))));
        out.abbreviated(AbbrevId(0));
        out.vbr(HUGE, 6);
    };
    assert!(error_in(block::CONSTANTS, array).contains("past the end"));
    let strings = |out: &mut Writer| {
        out.define(&abbrev(metadata::STRINGS, 2, Tail::Blob));
        out.abbreviated(AbbrevId(0));
        out.operands(&[HUGE, 4]);
        out.blob(&[0; 4]);
    };
    assert!(error_in(block::METADATA, strings).contains("do not fit"));
    assert!(error_in(block::METADATA, |out| out.record(metadata::TUPLE, &[HUGE])).contains("not defined"));
    let basic_blocks = |out: &mut Writer| {
        out.record(function::BLOCK_COUNT, &[HUGE]);
        out.record(function::RET, &[]);
    };
    assert!(error_in(block::FUNCTION, basic_blocks).contains("basic blocks that it declares"));
}

#[test]
fn a_constant_cannot_hold_itself() {
    let cycle = |out: &mut Writer| {
        out.record(constant::SET_TYPE, &[I32]);
        out.record(constant::BINARY, &[0, 2, 2]);
        out.record(constant::BINARY, &[0, 1, 1]);
    };
    assert!(error_in(block::CONSTANTS, cycle).contains("a part of itself"));
}

#[test]
fn nesting_is_limited_in_depth_and_in_size() {
    let nested = |levels: u64, copies: usize| {
        let level = |id: u64| {
            (ty::LITERAL_STRUCT, [vec![0], vec![if id == 3 { I32 } else { id - 1 }; copies]].concat())
        };
        read(file("LLVM22.1.0", &(3..3 + levels).map(level).collect::<Vec<_>>(), |_| {}))
    };
    nested(256, 1).unwrap();
    assert!(nested(257, 1).unwrap_err().message.contains("256 levels"));
    assert!(nested(40, 2).unwrap_err().message.contains("parts"));
}

#[test]
fn a_long_chain_of_forward_references_needs_no_stack() {
    const LENGTH: u64 = 100_000;
    let chain = |out: &mut Writer| {
        (0..LENGTH).for_each(|id| out.record(metadata::TUPLE, &[id + 2]));
        out.record(metadata::TUPLE, &[]);
    };
    let module = read(file("LLVM22.1.0", &[], |out| out.block(block::METADATA, chain))).unwrap();
    assert_eq!(module.context().node_capacity() as u64, LENGTH + 1);
}
