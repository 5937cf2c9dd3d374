//! Bitcode against the text of the same module, and against files that LLVM wrote.
//!
//! `files/make.sh` says how the `.bc` files were made. A `.ll` beside one is what LLVM 22 reads it as.

mod damage;

use std::fs;
use std::path::{Path, PathBuf};

use llume_bitcode::{read, to_vec};
use llume_ir::Module;
use llume_text::{parse, to_string};

/// The files below a folder of this package that have an extension, in order.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let (mut pending, mut found) = (vec![Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|actual| actual == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

#[track_caller]
fn assert_same(actual: &Module, expected: &Module, what: &Path) {
    let (actual, expected) = (to_string(actual), to_string(expected));
    let difference = actual.lines().zip(expected.lines()).find(|(actual, expected)| actual != expected);
    assert!(actual == expected, "{}: {difference:#?}", what.display());
}

#[test]
fn text_survives_a_trip_through_bitcode() {
    let mut count = 0;
    for path in ["../../tests", "../llume/tests", "tests/files"].into_iter().flat_map(|it| files(it, "ll")) {
        // Some of these files test that they are refused.
        let valid = parse(fs::read(&path).unwrap()).ok().filter(|it| llume_verify::verify(it).is_ok());
        let Some(module) = valid else { continue };
        let bytes = to_vec(&module);
        let again = read(&bytes).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        assert_same(&again, &module, &path);
        count += 1;
    }
    assert!(count > 100, "only {count} files were found");
}

#[test]
fn llvm_s_bitcode_reads_as_llvm_reads_it() {
    for name in ["everything.bc", "program.19.bc", "program.22.bc"] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(name);
        let module =
            read(fs::read(&path).unwrap()).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        assert_eq!(llume_verify::verify(&module), Ok(()));
        assert_same(&module, &parse(fs::read(path.with_extension("ll")).unwrap()).unwrap(), &path);
    }
}

#[test]
fn old_forms_are_upgraded() {
    let module = read(include_bytes!("../files/old_forms.19.bc")).unwrap();
    assert_eq!(llume_verify::verify(&module), Ok(()));
    // LLVM 22 reads the same, but for the names of the last three results.
    let expected = "
  %slot = alloca i64, align 8
  call void @llvm.lifetime.start.p0(ptr %slot)
    #dbg_declare(ptr %slot, !6, !DIExpression(), !7)
  call void @touch(ptr %slot)
  %lanes = call <2 x i64> @llvm.masked.load.v2i64.p0(ptr align 8 %p, <2 x i1> %mask, <2 x i64> poison)
  %turned = call <2 x i64> @llvm.vector.splice.right.v2i64(<2 x i64> %lanes, <2 x i64> %lanes, i32 1)
    #dbg_value(!DIArgList(i1 %c, i64 1), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !7)
  call void @llvm.lifetime.end.p0(ptr %slot)
  %0 = mul i64 ptrtoint (ptr @g to i64), 3
  %1 = add i64 %0, 1
  ret i64 %1
";
    let text = to_string(&module);
    for part in [
        expected,
        "declare void @touch(ptr captures(none))",
        "{ memory(read, argmem: readwrite, target_mem0: none, target_mem1: none) }",
        "declare <1 x i64> @packed(<1 x i64>)",
    ] {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(!text.contains("@llvm.dbg"));
}

#[test]
fn the_bytes_do_not_depend_on_the_ids_in_the_context() {
    let [from_text, from_bitcode] = [
        parse(include_str!("../files/everything.ll")).unwrap(),
        read(include_bytes!("../files/everything.bc")).unwrap(),
    ];
    // The two order their globals differently until they have been printed.
    let [first, second] = [from_text, from_bitcode].map(|module| parse(to_string(&module)).unwrap());
    let again = read(to_vec(&second)).unwrap();
    assert!(to_vec(&first) == to_vec(&again));
}

#[test]
fn apple_s_targets_get_a_wrapper_header() {
    let module = parse("target triple = \"x86_64-apple-macosx14.0.0\"\n@g = global i8 1").unwrap();
    let bytes = to_vec(&module);
    assert!(bytes.starts_with(b"\xDE\xC0\x17\x0B") && bytes.len().is_multiple_of(16));
    assert_same(&read(&bytes).unwrap(), &module, "wrapped".as_ref());
    assert!(read(&bytes[..bytes.len() - 16]).unwrap_err().message.contains("truncated"));
}

#[test]
fn padding_is_skipped_but_a_second_module_is_not() {
    let bytes = to_vec(&parse("@g = global i8 1").unwrap());
    read([&bytes[..], b"\n\n\0\0\0\0\0\0"].concat()).unwrap();
    let error = read(bytes.repeat(2)).unwrap_err();
    assert_eq!((error.offset, error.message.contains("more than one module")), (bytes.len(), true));
}

#[test]
fn a_string_attribute_may_hold_a_zero_byte() {
    let module = parse(r#"declare void @f() "k\00ey"="\00value""#).unwrap();
    assert_same(&read(to_vec(&module)).unwrap(), &module, "zero byte".as_ref());
}

#[test]
fn metadata_forgets_a_global_that_is_gone() {
    let text = "@g = global [2 x i8] zeroinitializer\n!named = !{!0}\n\
                !0 = !{ptr @g, ptr getelementptr (i8, ptr @g, i64 1), i8 7}";
    let mut module = parse(text).unwrap();
    module.remove_global(module.context().find_global("g").unwrap());
    assert!(to_string(&read(to_vec(&module)).unwrap()).contains("!0 = !{null, null, i8 7}"));
}
