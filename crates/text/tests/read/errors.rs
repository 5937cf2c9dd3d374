//! What is refused, and where the error points.

use llume_ir::{ArgId, BlockId, Id, InstId, Place};

use crate::error;

/// Each case marks the token at fault with `‸`, and gives a part of the message.
#[track_caller]
fn assert_refused(cases: &[(&str, &str)], wrap: impl Fn(&str) -> String) {
    for (marked, part) in cases {
        let marked = wrap(marked);
        let error = llume_text::parse(marked.replace('‸', "")).expect_err(&marked);
        assert!(error.message.contains(part), "{marked}\n{error}");
        assert_eq!(error.span.as_ref().map(|span| span.bytes.start), marked.find('‸'), "{marked}\n{error}");
    }
}

#[test]
fn faults_in_items() {
    let cases = [
        ("@g = global i32 0\n‸@g = global i32 1", "'@g' is defined twice"),
        ("@1 = global i32 0\n‸@0 = global i32 1", "2 or greater"),
        ("@g = global i32 0 ‸1", "expected a definition"),
        ("@g = global ‸%missing zeroinitializer", "undefined type"),
        ("@g = global ‸void undef", "void"),
        ("@g = global i32 0, ‸comdat", "undefined comdat '$g'"),
        ("@g = global i32 0, align ‸3", "power of two"),
        ("@g = ‸internal hidden global i32 0", "local linkage"),
        ("@g = global ptr addrspace(1) ‸@g", "has type 'ptr'"),
        ("@g = global [2 x i8] ‸[i8 1]", "does not have 1 elements"),
        ("@g = global [1 x i8] [‸i16 1]", "has type 'i8'"),
        ("@g = global [1 x i8] ‸c\"ab\"", "'[2 x i8]'"),
        ("@g = global float ‸0.1", "exactly"),
        ("@g = global float ‸1", "type 'float'"),
        ("@g = global i64 ‸mul (i64 1, i64 2)", "no longer has 'mul'"),
        ("@g = global ptr blockaddress(@f, ‸%b)\ndefine void @f() { ret void }", "no block '%b'"),
        ("@g = global ptr blockaddress(@f, ‸%b)\ndeclare void @f()", "defined here"),
        ("@g = global [1 x i8] c‸\"a", "no end"),
        ("‸@\"a\\00\" = global i8 0", "zero byte"),
        ("‸%a = type { %b }\n%b = type { [1 x %a] }", "holds itself"),
        ("%a = type ‸<0 x i8>", "at least one"),
        ("%a = type { ‸label }", "cannot hold 'label'"),
        ("declare void @f(ptr‸* %p)", "'ptr*'"),
        ("declare void @f(ptr dereferenceable(‸0))", "zero"),
        ("declare void @f() memory(argmem: read, ‸write)", "come first"),
        ("attributes #0 = { nounwind ‸nonsense }", "an attribute"),
        ("target datalayout = ‸\"p:7:7\"", "p:7:7"),
        ("!0 = !{‸!1}", "undefined metadata '!1'"),
        ("!0 = !{}\n‸!0 = !{}", "defined twice"),
        ("!0 = ‸!DILocation(line: 1)", "needs 'scope'"),
        ("!0 = !DIFile(filename: \"a\", ‸filename: \"b\")", "twice"),
        ("!0 = !DIFile(‸colour: 1)", "a field of !DIFile"),
        ("!0 = !DILocation(column: ‸65536, scope: !0)", "too large"),
        ("!0 = !DIBasicType(tag: ‸DW_TAG_none)", "DW_TAG_"),
        ("!0 = ‸!DISubprogram(isDefinition: true)", "distinct"),
        ("‸/* never closed", "no end"),
        ("define void @f() {\n  ret void\n‸", "the end of the file"),
        ("define void @f() {\n  ret void\n\n‸define void @g() {\n  ret void\n}", "an instruction"),
    ];
    assert_refused(&cases, str::to_owned);
}

#[test]
fn faults_in_bodies() {
    let cases = [
        ("%x = add i32 ‸%missing, 1", "undefined value '%missing'"),
        ("%x = add i64 ‸%a, 1", "has type 'i32', but 'i64'"),
        ("%x = add i64 ‸%y, 1\n%y = add i32 0, 0", "has type 'i32', but 'i64'"),
        ("br label ‸%a", "but 'label'"),
        ("‸%a = add i32 1, 1", "defined twice"),
        ("‸%0 = add i32 1, 1", "1 or greater"),
        ("‸%x = store i32 0, ptr null", "no result"),
        ("‸frobnicate i32 0", "an instruction"),
        ("fence seq_cst\n‸next:", "a terminator"),
        ("%x = load atomic ‸i32, ptr null acquire", "alignment"),
        ("%x = extractvalue { i8 } undef, ‸1", "do not fit"),
        ("call void (i32) @f(‸i64 0)", "must have type 'i32'"),
        ("call void (i32) @f‸()", "fewer arguments"),
        ("call void ‸@llvm.trap(i32 0)", "signature of '@llvm.trap'"),
        ("call void ‸@llvm.unheard.of()", "must be declared"),
        ("call void ‸@g()", "undefined value"),
    ];
    assert_refused(&cases, |body| format!("define void @f(i32 %a) {{\n{body}\nret void\n}}\n"));
}

#[test]
fn other_kinds_of_file_are_named() {
    assert!(error(b"BC\xC0\xDE\x35\x14").contains("bitcode"));
    assert!(error(b"\xFF\xFE;\0 \0").contains("UTF-16"));
    assert!(error(b"\0;\0 \0M").contains("UTF-16"));
    for source in ["#include <stdio.h>\n", "/* c */\nint main(void) { return 0; }", "// c\n"] {
        assert!(error(source).contains("C or C++"), "{source}");
    }
}

#[test]
fn errors_show_line_and_column_and_no_control_characters() {
    assert_eq!(error("\u{feff}@g = global i8 \x1b"), "1:16: expected a value, found '\\u{1b}'");
    assert_eq!(error("; one\r\n\r\n@g = global i8 @h"), "3:16: use of undefined value '@h'");
}

#[test]
fn the_first_of_many_bad_bodies_is_reported() {
    let text: String = (0..9000).map(|n| format!("define i8 @f{n}() {{\n  ret i8 %v{n}\n}}\n")).collect();
    assert_eq!(error(text), "2:10: use of undefined value '%v0'");
}

#[test]
fn places_map_to_their_tokens() {
    let text =
        "define i8 @f(i8 %a) !m !7 {\n  br label %b\nb:\n  %x = add i8 %a, 1\n  ret i8 %x\n}\n!7 = !{}\n";
    let (module, sources) = llume_text::parse_with_source_map(text).unwrap();
    let f = module.context().find_global("f").unwrap();
    let at = |place| sources.span(text, place).map(|span| (span.line, span.column, &text[span.bytes]));
    assert_eq!(at(Place::Global(f)), Some((1, 11, "@f")));
    assert_eq!(at(Place::Arg(f, ArgId::new(0))), Some((1, 17, "%a")));
    assert_eq!(at(Place::Block(f, BlockId::new(1))), Some((3, 1, "b")));
    assert_eq!(at(Place::Inst(f, InstId::new(1))), Some((4, 3, "%x")));
    assert_eq!(at(Place::Metadata(module.context().global(f).metadata[0].1)), Some((7, 1, "!7")));
    assert_eq!(at(Place::Inst(f, InstId::new(3))), None);
}
