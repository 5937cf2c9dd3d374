//! Provenance, bounds, lifetime and the contents of memory.

use llume_interp::Promise::*;

use crate::{breaks, clean, spoils, with_main};

#[test]
fn bounds_and_alignment() {
    breaks(Bounds, "load ${i32|i64}, ptr @g, align 4");
    breaks(Bounds, "%p = getelementptr i8, ptr @g, i64 ${0|-1} store i8 0, ptr %p");
    breaks(Bounds, "call void @llvm.memset(ptr @g, i8 0, i64 ${4|5}, i1 false)");
    breaks(Alignment, "%p = alloca i64, align 4 store i64 0, ptr %p, align ${4|8}");
    breaks(ConstantMemory, "@g = ${global|constant} i32 0 main: store i32 0, ptr @g");
    breaks(DefinedValue, "load i32, ptr ${@g|undef}");
}

#[test]
fn an_equal_address_is_no_provenance() {
    let addresses = "%a = ptrtoint ptr @g to i64 %b = ptrtoint ptr @h to i64 %distance = sub i64 %b, %a";
    breaks(
        Bounds,
        &format!(
            "{addresses} %p = ${{inttoptr i64 %b to ptr|getelementptr i8, ptr @g, i64 %distance}} load i32, ptr %p"
        ),
    );
    breaks(
        Provenance,
        "%a = ${ptrtoint|ptrtoaddr} ptr @g to i64 %p = inttoptr i64 %a to ptr load i32, ptr %p",
    );
    breaks(Provenance, "load i32, ptr ${@g|null}");
}

#[test]
fn provenance_survives_a_copy_as_bytes() {
    breaks(
        Bounds,
        "%from = alloca ptr
         store ptr @g, ptr %from
         %bytes = load <8 x i8>, ptr %from
         store <8 x i8> %bytes, ptr @cell
         %p = load ptr, ptr @cell
         %q = getelementptr i32, ptr %p, i64 ${0|2}
         load i32, ptr %q",
    );
}

#[test]
fn lifetime() {
    breaks(Lifetime, "%p = call ptr @malloc(i64 4) ${|call void @free(ptr %p)} store i32 0, ptr %p");
    breaks(
        Lifetime,
        "define ptr @f() { %p = alloca i8 ret ptr ${@g|%p} } main: %p = call ptr @f() load i8, ptr %p",
    );
    breaks(
        Lifetime,
        "%p = call ptr @malloc(i64 4) %q = call ptr @realloc(ptr %p, i64 4) load i8, ptr ${%q|%p}",
    );
    breaks(
        Lifetime,
        "%saved = call ptr @llvm.stacksave() %p = alloca i8 ${|call void @llvm.stackrestore(ptr %saved)} load i8, ptr %p",
    );
}

#[test]
fn lifetime_markers() {
    let (start, end) = ("call void @llvm.lifetime.start(ptr %p)", "call void @llvm.lifetime.end(ptr %p)");
    let (store, read) = ("store i32 0, ptr %p", "%v = load i32, ptr %p\n ret i32 %v");
    breaks(Lifetime, &format!("%p = alloca i32 ${{{start} {store}|{store} {start}}}"));
    spoils(Lifetime, &format!("%p = alloca i32 {start} {store} ${{|{end}}} {read}"));
    spoils(InitializedMemory, &format!("%p = alloca i32 {start} {store} ${{|{end} {start}}} {read}"));
}

#[test]
fn a_reused_address_compares_equal_and_stays_dead() {
    let reuse = "%old = call ptr @malloc(i64 24) call void @free(ptr %old) %new = call ptr @malloc(i64 24)";
    let compare = "%same = icmp eq ptr %old, %new %r = zext i1 %same to i32\n ret i32 %r";
    assert_eq!(clean(&with_main(&format!("{reuse} {compare}"))).0, 1);
    breaks(Lifetime, &format!("{reuse} store i8 0, ptr ${{%new|%old}}"));
}

#[test]
fn deallocation() {
    breaks(
        Deallocation,
        "%p = call ptr @malloc(i64 4) call void @free(ptr %p) call void @free(ptr ${null|%p})",
    );
    breaks(
        Deallocation,
        "%p = call ptr @malloc(i64 4) %q = getelementptr i8, ptr %p, i64 ${0|1} call void @free(ptr %q)",
    );
    breaks(Deallocation, "%p = ${call ptr @malloc(i64 1)|alloca i8} call void @free(ptr %p)");
    breaks(
        Deallocation,
        "declare ptr @_Znwm(i64) declare void @_ZdlPv(ptr) declare void @_ZdaPv(ptr)
         main: %p = call ptr @_Znwm(i64 4) call void ${@_ZdlPv|@_ZdaPv}(ptr %p)",
    );
}

#[test]
fn first_contents() {
    let read = "%v = load i32, ptr %p\n ret i32 %v";
    spoils(InitializedMemory, &format!("%p = call ptr ${{@calloc(i64 1, |@malloc(}}i64 4) {read}"));
    spoils(
        InitializedMemory,
        &format!("%o = call ptr @calloc(i64 1, i64 ${{4|3}}) %p = call ptr @realloc(ptr %o, i64 8) {read}"),
    );
    spoils(
        InitializedMemory,
        &format!(
            "declare ptr @make(i64, i64 allocalign) allockind(\"alloc,aligned,${{zeroed|uninitialized}}\") allocsize(0)
             main: %p = call noundef align 64 ptr @make(i64 4, i64 64) {read}"
        ),
    );
}

#[test]
fn undef_is_exact_to_the_bit() {
    spoils(
        InitializedMemory,
        "%p = alloca i32
         %old = load i32, ptr %p
         %cleared = and i32 %old, -8
         %set = or i32 %cleared, 5
         store i32 %set, ptr %p
         %new = load i32, ptr %p
         %field = and i32 %new, ${7|15}
         ret i32 %field",
    );
}

#[test]
fn poison_spreads_from_a_byte_through_copies() {
    spoils(
        Nuw,
        "%byte = sub nuw i8 ${1|0}, 1
         store i8 %byte, ptr @g
         call void @llvm.memcpy(ptr @h, ptr @g, i64 4, i1 false)
         %all = load i32, ptr @h
         %none = and i32 %all, 0
         ret i32 %none",
    );
}

#[test]
fn storing_an_aggregate_makes_its_padding_undef() {
    let program = "store { i8, i16 } zeroinitializer, ptr @g %v = load ${i8|i16}, ptr @g %r = zext ${i8|i16} %v to i32\n ret i32 %r";
    spoils(InitializedMemory, program);
}

#[test]
fn overlapping_copies() {
    let copy = |name: &str, offset: &str| {
        format!(
            "%q = getelementptr i8, ptr @g, i64 {offset} call void @llvm.{name}(ptr @g, ptr %q, i64 2, i1 false)"
        )
    };
    breaks(Overlap, &copy("${memmove|memcpy}", "1"));
    breaks(Overlap, &copy("memcpy", "${0|1}"));
    breaks(Overlap, &copy("memcpy", "${2|1}"));
}

#[test]
fn masked_lanes_are_not_accessed() {
    breaks(Bounds, "call <2 x i32> @llvm.masked.load(ptr @g, <2 x i1> <i1 1, i1 ${0|1}>, <2 x i32> poison)");
}

#[test]
fn byte_order_and_pointer_size() {
    let program = "@pair = global { ptr, i32 } { ptr @g, i32 u0x01020304 }
        main: %p = getelementptr i8, ptr @pair, i32 4
        %v = load i8, ptr %p
        %r = zext i8 %v to i32
        ret i32 %r";
    for (layout, first) in [("e-p:32:32", 4), ("E-p:32:32", 1)] {
        assert_eq!(clean(&with_main(&format!("target datalayout = \"{layout}\"\n{program}"))).0, first);
    }
}
