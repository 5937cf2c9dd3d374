//! The pass gives one result in any order of its work, on either side of a budget too.

use llume_attributor::Options;
use llume_ir::Report;

/// The result of the pass, which no order may change.
fn optimized(text: &str) -> String {
    let in_order = |shuffle| {
        let (mut module, mut options) = (llume_text::parse(text).unwrap(), Options::default());
        options.shuffle = shuffle;
        llume_attributor::run(&mut module, &options, &mut Report::new());
        llume_text::to_string(&module)
    };
    let result = in_order(None);
    (0..10).for_each(|seed| assert_eq!(in_order(Some(seed)), result));
    result
}

#[test]
fn undef_is_not_folded_while_it_may_become_a_number() {
    let result = optimized(
        "@g = internal global i32 undef
         define void @set() { store i32 7, ptr @g ret void }
         define i32 @get() {
           %v = load i32, ptr @g
           %low = and i32 %v, 3
           ret i32 %low
         }",
    );
    assert!(result.contains("ret i32 3"), "{result}");
}

#[test]
fn null_is_not_read_while_it_may_become_an_object() {
    let result = optimized(
        "@five = internal global i32 5
         @g = internal global ptr null
         define void @set() { store ptr @five, ptr @g ret void }
         define i32 @get() {
           %p = load ptr, ptr @g
           %v = load i32, ptr %p
           ret i32 %v
         }",
    );
    assert!(result.contains("ret i32 5"), "{result}");
}

#[test]
fn a_step_that_waits_for_two_reasons_is_taken_in_the_end() {
    let result = optimized(
        "@length = internal global i64 undef
         @source = internal global ptr null
         @target = internal global i8 5
         define i8 @f() null_pointer_is_valid {
           %length = load i64, ptr @length
           %source = load ptr, ptr @source
           call void @llvm.memcpy(ptr @target, ptr %source, i64 %length, i1 false)
           %v = load i8, ptr @target
           ret i8 %v
         }",
    );
    assert!(result.contains("ret i8 %v"), "{result}");
}

#[test]
fn a_pointer_that_is_stored_through_itself_is_followed() {
    let result = optimized(
        "declare ptr @calloc(i64, i64)
         define internal void @f(ptr %p, ptr %q) {
           %old = load ptr, ptr %q
           %is_first = icmp eq ptr %old, null
           %either = select i1 %is_first, ptr %p, ptr %old
           store ptr %either, ptr %either
           store ptr %p, ptr %q
           store ptr %p, ptr %either
           ret void
         }
         define void @g() {
           %a = call ptr @calloc(i64 1, i64 16)
           %b = call ptr @calloc(i64 1, i64 16)
           call void @f(ptr %a, ptr %b)
           ret void
         }",
    );
    assert!(!result.contains("call ptr @calloc"), "{result}");
}

#[test]
fn a_free_is_looked_for_only_so_far() {
    let stays_on_heap = |calls| {
        let text = format!(
            "target triple = \"x86_64-unknown-linux-gnu\"
             declare ptr @malloc(i64)
             declare void @free(ptr)
             declare void @keep(ptr) nofree nounwind willreturn
             define void @f() {{
               %p = call ptr @malloc(i64 8)
               {}
               call void @free(ptr %p)
               ret void
             }}",
            "call void @keep(ptr %p)\n".repeat(calls)
        );
        !optimized(&text).contains("alloca [")
    };
    assert!(!stays_on_heap(250) && stays_on_heap(260));
}

/// A table with one function for each field, so that they can be reached in any order.
fn table(fields: usize, access: impl Fn(usize, &str) -> String) -> String {
    let function = |field| {
        let address = format!("getelementptr (i8, ptr @table, i64 {field})");
        format!("define i8 @f{field}() {{\n{}\n}}\n", access(field, &address))
    };
    "@table = internal global [200 x i8] zeroinitializer\n".to_owned()
        + &(0..fields).map(function).collect::<String>()
}

#[test]
fn too_many_reads_of_an_object_all_stay() {
    let load = |_, address: &str| format!("%v = load i8, ptr {address}\nret i8 %v");
    let loads = |fields| optimized(&table(fields, load)).matches(" = load ").count();
    assert_eq!([loads(128), loads(129)], [0, 129]);
}

#[test]
fn too_many_writes_to_an_object_all_stay_if_it_is_read() {
    let access = |field, address: &str| match field {
        0 => format!("%v = load i8, ptr {address}\nret i8 %v"),
        _ => format!("store i8 1, ptr {address}\nret i8 0"),
    };
    let stores = |fields| optimized(&table(fields, access)).matches("  store ").count();
    assert_eq!([stores(128), stores(129)], [0, 128]);
}
