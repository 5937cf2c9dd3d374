//! Metadata, and the intrinsics that make promises.

use llume_interp::Promise::*;

use crate::{breaks, spoils};

#[test]
fn promises_about_a_loaded_value() {
    let program = |stored: &str, ty: &str, metadata: &str| {
        format!(
            "!0 = !{{}} !1 = !{{i64 4}} !2 = !{{i8 0, i8 2, i8 5, i8 6}}
             define void @use({ty} noundef %x) {{ ret void }}
             main: store {ty} {stored}, ptr @cell
             %v = load {ty}, ptr @cell, {metadata}
             call void @use({ty} %v)"
        )
    };
    spoils(NonNull, &program("${@g|null}", "ptr", "!nonnull !0"));
    breaks(NonNull, &program("${@g|null}", "ptr", "!nonnull !0, !noundef !0"));
    spoils(Align, &program("getelementptr (i8, ptr @g, i64 ${0|1})", "ptr", "!align !1"));
    spoils(Range, &program("${5|3}", "i8", "!range !2"));
    breaks(Dereferenceable, &program("getelementptr (i8, ptr @g, i64 ${0|1})", "ptr", "!dereferenceable !1"));
    breaks(
        DereferenceableOrNull,
        &program("${null|inttoptr (i64 8 to ptr)}", "ptr", "!dereferenceable_or_null !1"),
    );
    breaks(NoUndef, "!0 = !{} main: %p = alloca i32 load i32, ptr ${@g|%p}, !noundef !0");
}

#[test]
fn invariant_memory() {
    breaks(Invariant, "!0 = !{} main: load i32, ptr @g, !invariant.load !0 store i32 ${7|8}, ptr @g");
    breaks(
        Invariant,
        "%token = call ptr @llvm.invariant.start(i64 4, ptr @g)
         ${call void @llvm.invariant.end(ptr %token, i64 4, ptr @g)|}
         store i32 0, ptr @g",
    );
}

#[test]
fn captures_on_a_store() {
    breaks(
        Captures,
        "!0 = !{!\"address\", !\"read_provenance\"}
         main: store ptr @g, ptr @cell, !captures !0
         %p = load ptr, ptr @cell
         ${load i32|store i32 0}, ptr %p",
    );
}

const SCOPES: &str = "!0 = distinct !{!0} !1 = distinct !{!1, !0} !2 = distinct !{!2, !0}
    !11 = !{!1} !12 = !{!2} !13 = !{!1, !2}
    define void @set() { store i32 0, ptr @g ret void }
    main:";

#[test]
fn alias_scopes() {
    let after_load =
        |scopes: &str, then: &str| format!("{SCOPES} load i32, ptr @g, !alias.scope {scopes}\n {then}");
    breaks(AliasScope, &after_load("!11", "store i32 0, ptr ${@h|@g}, !noalias !11"));
    breaks(AliasScope, &after_load("!11", "store i32 0, ptr @g, !noalias ${!12|!13}"));
    breaks(AliasScope, &after_load("${!13|!11}", "store i32 0, ptr @g, !noalias !11"));
    breaks(AliasScope, &after_load("!11", "${load i32|store i32 0}, ptr @g, !noalias !11"));
    breaks(AliasScope, &after_load("!11", "call void @set(), !noalias ${!12|!11}\n call void @set()"));
}

#[test]
fn a_declaration_starts_its_scope_anew() {
    let declare = "call void @llvm.experimental.noalias.scope.decl(metadata ${!11|!12})";
    breaks(
        AliasScope,
        &format!("{SCOPES} load i32, ptr @g, !alias.scope !11 {declare} store i32 0, ptr @g, !noalias !11"),
    );
}

#[test]
fn assumptions() {
    breaks(Assume, "call void @llvm.assume(i1 ${true|false})");
    let bundle = |bundle: &str| format!("call void @llvm.assume(i1 true) [{bundle}]");
    breaks(NonNull, &bundle("\"nonnull\"(ptr ${@g|null})"));
    breaks(Assume, &bundle("\"align\"(ptr @g, i64 ${4|8})"));
    breaks(Assume, &bundle("\"dereferenceable\"(ptr @g, i64 ${4|8})"));
    breaks(Assume, &bundle("\"separate_storage\"(ptr @g, ptr ${@h|@g})"));
}

#[test]
fn callees() {
    breaks(
        Callees,
        "!0 = !{ptr @f} define void @f() { ret void } define void @other() { ret void }
         main: call void ${@f|@other}(), !callees !0",
    );
}

/// `int`, `float` and `char`; the two `int` fields of a pair; and an `int` of another language.
const TYPE_TAGS: &str = r#"
    !0 = !{!"root"} !1 = !{!"char", !0, i64 0} !2 = !{!"int", !1, i64 0} !3 = !{!"float", !1}
    !4 = !{!"pair", !2, i64 0, !2, i64 4} !5 = !{!"other root"} !6 = !{!"int", !5, i64 0}
    !10 = !{!2, !2, i64 0} !11 = !{!3, !3, i64 0} !12 = !{!1, !1, i64 0}
    !13 = !{!4, !2, i64 0} !14 = !{!4, !2, i64 4} !15 = !{!6, !6, i64 0}"#;

#[test]
fn a_type_tag_speaks_of_a_read_and_the_write_that_it_sees() {
    for accesses in [
        "store i32 0, ptr @g, !tbaa !10 load i32, ptr @g, !tbaa ${!10|!11}",
        "store i32 0, ptr @g, !tbaa !10 load i32, ptr @g, !tbaa ${!12|!11}",
        "store i32 0, ptr @g, !tbaa ${!12|!10} load i32, ptr @g, !tbaa !11",
        "store i32 0, ptr @g, !tbaa ${!15|!10} load i32, ptr @g, !tbaa !11",
        "store i32 0, ptr @g, !tbaa !13 load i32, ptr @g, !tbaa ${!10|!14}",
        // A later write gives the bytes its own type, or none.
        "store i32 0, ptr @g, !tbaa !10 store ${i32|i16} 0, ptr @g, !tbaa !11 load i32, ptr @g, !tbaa !11",
        "store i32 0, ptr @g, !tbaa !10 store ${i32|i16} 0, ptr @g load i32, ptr @g, !tbaa !11",
        "store i32 0, ptr @g, !tbaa !10 store i32 0, ptr @h, !tbaa !10
         call void @llvm.memcpy(ptr @g, ptr @h, i64 ${4|3}, i1 false) load i32, ptr @g, !tbaa !11",
    ] {
        breaks(TypeTag, &format!("{TYPE_TAGS} main: {accesses}"));
    }
}

#[test]
fn the_tag_of_a_character_field_counts_only_when_strict() {
    let module = crate::parse(&crate::with_main(
        r#"!0 = !{!"root"} !1 = !{!"omnipotent char", !0, i64 0}
        !2 = !{!"header", !1, i64 0} !3 = !{!"string", !1, i64 0} !4 = !{!2, !1, i64 0} !5 = !{!3, !1, i64 0}
        main: store i8 0, ptr @g, !tbaa !4 load i8, ptr @g, !tbaa !5"#,
    ));
    let first_breach = |strictness| {
        let outcome = llume_interp::run(&module, &crate::options(|options| options.strictness = strictness));
        outcome.breaches.first().map(|breach| breach.promise)
    };
    assert_eq!(first_breach(llume_interp::Strictness::Undefined), None);
    assert_eq!(first_breach(llume_interp::Strictness::Attributes), Some(TypeTag));
}
