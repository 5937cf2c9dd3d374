//! Old forms mean what their new forms mean.

use crate::{assert_prints, reprint};

#[test]
fn typed_pointers() {
    let text = "%node = type { %node*, i8 addrspace(3)*, void (i32)** }
        %count = type i64
        @n = global %node zeroinitializer
        @p = global i8* bitcast (%node** getelementptr (%node, %node* @n, i32 0, i32 0) to i8*)
        @a = alias i8, bitcast (%node* @n to i8*)
        declare %count @f(i8* (i8*)* nocapture)";
    let expected = [
        "%node = type { ptr, ptr addrspace(3), ptr }",
        "@p = global ptr @n",
        "@a = alias i8, ptr @n",
        "declare i64 @f(ptr captures(none))",
    ];
    assert_prints(text, &expected);
}

#[test]
fn memory_attributes() {
    let cases = [
        ("readnone", "memory(none)"),
        ("readonly writeonly", "memory(none)"),
        ("argmemonly readonly", "memory(argmem: read)"),
        ("writeonly inaccessiblememonly", "memory(inaccessiblemem: write)"),
        ("inaccessiblemem_or_argmemonly", "memory(argmem: readwrite, inaccessiblemem: readwrite)"),
    ];
    for (old, new) in cases {
        let expected =
            ["declare void @f(ptr readonly) #0".to_owned(), format!("attributes #0 = {{ {new} }}")];
        assert_eq!(reprint(format!("declare void @f(ptr readonly) {old}")), expected);
        assert_eq!(
            reprint(format!("declare void @f(ptr readonly) #3\nattributes #3 = {{ {old} }}")),
            expected
        );
    }
}

#[test]
fn alignments_come_from_the_layout_and_that_from_the_triple() {
    let body = "define void @f() {\n%p = alloca i64\n%v = load i64, ptr %p\natomicrmw add ptr %p, i64 1 seq_cst\nret void\n}";
    let atomic = "%1 = atomicrmw add ptr %p, i64 1 seq_cst, align 8";
    assert_prints(body, &["%p = alloca i64, align 8", "%v = load i64, ptr %p, align 4", atomic]);
    assert_prints(
        &format!("{body}\ntarget triple = \"x86_64-pc-linux\""),
        &["%v = load i64, ptr %p, align 8"],
    );
    let stated = format!("{body}\ntarget triple = \"x86_64-pc-linux\"\ntarget datalayout = \"i64:16\"");
    assert_prints(&stated, &["%p = alloca i64, align 2", "%v = load i64, ptr %p, align 2", atomic]);
}

#[test]
fn intrinsics_get_their_names_declarations_and_attributes() {
    let text = "declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
        declare void @llvm.memset.p0i32.i64(i32*, i8, i64, i1)
        declare void @llvm.trap() speculatable
        define void @f(i8* %p) {
          tail call void @llvm.memset.p0i8.i64(i8* %p, i8 0, i64 1, i1 false)
          call void @llvm.memset.p0i32.i64(i32* %p, i8 0, i64 2, i1 false)
          %a = call i8 @llvm.umax(i8 1, i8 2)
          %b = call <2 x i64> @llvm.umax(<2 x i64> poison, <2 x i64> poison)
          call void @llvm.x86.sse2.pause()
          ret void
        }";
    let expected = [
        "declare void @llvm.trap() #0",
        "tail call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 false)",
        "call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 2, i1 false)",
        "%a = call i8 @llvm.umax.i8(i8 1, i8 2)",
        "%b = call <2 x i64> @llvm.umax.v2i64(<2 x i64> poison, <2 x i64> poison)",
        "declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #1",
        "declare void @llvm.x86.sse2.pause()",
        "attributes #0 = { cold noreturn nounwind memory(inaccessiblemem: write) }",
    ];
    assert_prints(text, &expected);
}

#[test]
fn intrinsics_whose_parameters_changed() {
    let text = "%pair = type { i8, i1 }
        define i1 @f(ptr %p, <2 x i8> %v) {
          call void @llvm.memcpy.p0i8.p0i8.i64(ptr %p, ptr nonnull %p, i64 8, i32 4, i1 true)
          %a = call i8 @llvm.ctlz.i8(i8 1)
          %b = call i64 @llvm.objectsize.i64(ptr %p, i1 true)
          %c = tail call <2 x i8> @llvm.masked.load.v2i8.p0v2i8(ptr %p, i32 2, <2 x i1> poison, <2 x i8> %v)
          %d = call <2 x i8> @llvm.experimental.vector.splice.v2i8(<2 x i8> %v, <2 x i8> %v, i32 -1)
          %e = call i8 @llvm.experimental.vector.reduce.add.v2i8(<2 x i8> %v)
          %s = call %pair @llvm.sadd.with.overflow.i8(i8 1, i8 2)
          %t = extractvalue %pair %s, 0
          %resumed = call i1 @llvm.coro.end(ptr %p, i1 true)
          ret i1 %resumed
        }";
    let expected = [
        "call void @llvm.memcpy.p0.p0.i64(ptr align 4 %p, ptr nonnull align 4 %p, i64 8, i1 true)",
        "%a = call i8 @llvm.ctlz.i8(i8 1, i1 false)",
        "%b = call i64 @llvm.objectsize.i64.p0(ptr %p, i1 true, i1 false, i1 false)",
        "%c = tail call <2 x i8> @llvm.masked.load.v2i8.p0(ptr align 2 %p, <2 x i1> poison, <2 x i8> %v)",
        "%d = call <2 x i8> @llvm.vector.splice.right.v2i8(<2 x i8> %v, <2 x i8> %v, i32 1)",
        "%e = call i8 @llvm.vector.reduce.add.v2i8(<2 x i8> %v)",
        "%1 = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 1, i8 2)",
        "%5 = insertvalue %pair %3, i1 %4, 1",
        "%t = extractvalue %pair %5, 0",
        "call void @llvm.coro.end(ptr %p, i1 true, token none)",
        "%6 = call i1 @llvm.coro.is_in_ramp()",
        "%7 = xor i1 %6, true",
        "ret i1 %7",
    ];
    assert_prints(text, &expected);
}

#[test]
fn lifetime_markers_go_to_the_slot_or_away() {
    let text = "declare void @llvm.lifetime.start.p0i8(i64, i8*)
        declare void @llvm.lifetime.end.p0i8(i64, i8*)
        define void @f(i8* %p) {
          %slot = alloca i32, addrspace(5)
          %bytes = addrspacecast i32 addrspace(5)* %slot to i8*
          %loop = bitcast i8* %loop to i8*
          call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
          call void @llvm.lifetime.end.p0i8(i64 4, i8* %p)
          call void @llvm.lifetime.end.p0i8(i64 4, i8* %loop)
          ret void
        }";
    let markers: Vec<_> =
        reprint(text).into_iter().filter(|line| line.contains("(ptr") && line.contains("lifetime")).collect();
    let expected = [
        "call void @llvm.lifetime.start.p5(ptr addrspace(5) %slot)",
        "declare void @llvm.lifetime.start.p5(ptr addrspace(5) captures(none)) #0",
    ];
    assert_eq!(markers, expected);
}

#[test]
fn debug_intrinsics_become_records() {
    let text = "declare void @llvm.dbg.value(metadata, metadata, metadata)
        define void @f(ptr %p) {
          call void @llvm.dbg.value(metadata !DIArgList(ptr %p, i8 %late), metadata !0, metadata !DIExpression()), !dbg !1
          call void @llvm.dbg.addr(metadata ptr %p, metadata !0, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 8)), !dbg !1
          %late = load i8, ptr %p
          tail call void @llvm.dbg.label(metadata !0) nounwind, !dbg !1
          ret void
        }
        !0 = distinct !{}
        !1 = !DILocation(scope: !0)";
    let expected = [
        "define void @f(ptr %p) {",
        "#dbg_value(!DIArgList(ptr %p, i8 %late), !0, !DIExpression(), !1)",
        "#dbg_value(ptr %p, !0, !DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 8), !1)",
        "%late = load i8, ptr %p, align 1",
        "#dbg_label(!0, !1)",
    ];
    assert_eq!(reprint(text)[..5], expected);
}

#[test]
fn scalar_type_tags_become_paths() {
    let text = "define void @f() {\n  store i8 0, ptr null, !tbaa !0\n  ret void\n}\n!0 = !{!\"char\", !1}\n!1 = !{!\"root\"}";
    assert_prints(
        text,
        &["store i8 0, ptr null, align 1, !tbaa !0", "!0 = !{!1, !1, i64 0}", "!1 = !{!\"char\", !2}"],
    );
}

#[test]
fn a_marked_index_becomes_a_range() {
    let text = "@t = external global { [2 x ptr], [4 x ptr] }
        @p = global ptr getelementptr ({ [2 x ptr], [4 x ptr] }, ptr @t, i32 0, inrange i32 1, i32 1)";
    let expected = "@p = global ptr getelementptr inrange(-8, 24) ({ [2 x ptr], [4 x ptr] }, ptr @t, i32 0, i32 1, i32 1)";
    assert_prints(text, &[expected]);
}
