//! Each pass through the crate's own interface, once where it fires and once where one change stops it.
//! The workspace's `tests/` has all the conditions.

use llume_ir::{Module, Op, Report};
use llume_memory_builtins::Builtins;
use llume_memory_opt::{argpromotion, deadargelim, dse, forward_loads, heap_to_stack, memcpyopt};

const DECLARATIONS: &str = r#"
    declare void @unknown(ptr)
    declare void @update(ptr captures(none)) nofree nosync
    declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
    declare noalias ptr @malloc(i64) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="malloc"
    declare void @free(ptr allocptr captures(none)) allockind("free") "alloc-family"="malloc"
"#;

fn after(pass: impl Fn(&mut Module, &Builtins, &mut Report), functions: &str) -> Module {
    let mut module = llume_text::parse(format!("{DECLARATIONS}{functions}")).unwrap();
    let builtins = Builtins::new(module.context());
    pass(&mut module, &builtins, &mut Report::new());
    module
}

/// How many instructions of `@f` are of one kind.
fn count(module: &Module, is_wanted: impl Fn(Op) -> bool) -> usize {
    let f = module.find_func("f").unwrap();
    f.all_insts().filter(|&inst| is_wanted(f.op(inst))).count()
}

#[test]
fn a_store_goes_if_it_is_overwritten_before_anything_may_read_it() {
    let stores = |between: &str| {
        let text = format!(
            "define void @f(ptr %p) {{ store i32 1, ptr %p {between} store i32 2, ptr %p ret void }}"
        );
        count(&after(dse, &text), |op| matches!(op, Op::Store(_)))
    };
    assert_eq!(stores(""), 1);
    assert_eq!(stores("call void @unknown(ptr %p)"), 2);
}

#[test]
fn a_load_is_forwarded_past_a_callee_that_writes_another_field() {
    let loads = |written_offset: u64| {
        let text = format!(
            "define void @set(ptr captures(none) %p) memory(argmem: write) {{
               %field = getelementptr i8, ptr %p, i64 {written_offset}
               store i32 0, ptr %field
               ret void
             }}
             define i32 @f(ptr noalias %p) {{
               store i32 7, ptr %p
               call void @set(ptr %p)
               %first = load i32, ptr %p
               ret i32 %first
             }}"
        );
        count(&after(forward_loads, &text), |op| matches!(op, Op::Load(_)))
    };
    assert_eq!(loads(4), 0);
    assert_eq!(loads(2), 1);
}

#[test]
fn both_sides_of_a_copy_share_a_slot_unless_the_source_lives_on() {
    let slots = |later: &str| {
        let text = format!(
            "define void @f() {{
               %from = alloca [64 x i8]
               %to = alloca [64 x i8]
               call void @update(ptr %from)
               call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 64, i1 false)
               call void @update(ptr %to)
               {later}
               ret void
             }}"
        );
        count(&after(memcpyopt, &text), |op| matches!(op, Op::Alloca(_)))
    };
    assert_eq!(slots(""), 1);
    assert_eq!(slots("call void @update(ptr %from)"), 2);
}

#[test]
fn an_allocation_that_a_callee_frees_moves_to_the_stack_within_the_limit() {
    let slots = |limit| {
        let text = "define internal void @drop(ptr %box) { call void @free(ptr %box) ret void }
                    define void @f() {
                      %box = call ptr @malloc(i64 16)
                      call void @update(ptr %box)
                      call void @drop(ptr %box)
                      ret void
                    }";
        let module = after(|module, builtins, report| heap_to_stack(module, builtins, limit, report), text);
        count(&module, |op| matches!(op, Op::Alloca(_)))
    };
    assert_eq!(slots(16), 1);
    assert_eq!(slots(15), 0);
}

#[test]
fn only_an_internal_function_gets_a_field_in_place_of_its_pointer() {
    let loads = |linkage: &str| {
        let text = format!(
            "define {linkage} i64 @f(ptr %p) {{ %field = load i64, ptr %p ret i64 %field }}
             define i64 @caller(i64 %x) {{
               %slot = alloca i64
               store i64 %x, ptr %slot
               %result = call i64 @f(ptr %slot)
               ret i64 %result
             }}"
        );
        count(&after(argpromotion, &text), |op| matches!(op, Op::Load(_)))
    };
    assert_eq!(loads("internal"), 0);
    assert_eq!(loads(""), 1);
}

#[test]
fn only_an_internal_function_loses_an_unused_parameter() {
    let parameters = |linkage: &str| {
        let text = format!(
            "define {linkage} void @f(ptr %p, i32 %unused) {{ call void @unknown(ptr %p) ret void }}
             define void @caller(ptr %p) {{ call void @f(ptr %p, i32 1) ret void }}"
        );
        after(deadargelim, &text).find_func("f").unwrap().args().len()
    };
    assert_eq!(parameters("internal"), 1);
    assert_eq!(parameters(""), 2);
}
