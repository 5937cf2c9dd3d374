//! What follows from an edit is found without solving the whole module again, and only where it holds.

use llume_attributor::Options;
use llume_ir::Report;

/// The pass's result, in a module too large to be solved whole more than once.
fn optimized(text: &str) -> String {
    let filler = "store volatile i8 0, ptr %p\n".repeat(10_000);
    let text = format!(
        "{text}\ndeclare void @use(i32)\ndeclare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)\n\
         define void @filler(ptr %p) {{\n{filler}ret void\n}}"
    );
    let mut module = llume_text::parse(text).unwrap();
    llume_attributor::run(&mut module, &Options::default(), &mut Report::new());
    let result = llume_text::to_string(&module);
    result[..result.find("@filler").unwrap()].to_owned()
}

/// Defines `%late` as `value`, which the solver cannot see until the load is forwarded in order.
fn late(ty: &str, value: &str, other: &str) -> String {
    format!(
        "%late.slot = alloca {ty}\nstore {ty} {other}, ptr %late.slot\nstore {ty} {value}, ptr %late.slot\n\
         %late = load {ty}, ptr %late.slot\n"
    )
}

#[track_caller]
fn assert_has(result: &str, wanted: &str) {
    assert!(result.contains(wanted), "no `{wanted}` in\n{result}");
}

#[test]
fn a_constant_result_goes_up_any_number_of_calls() {
    let link = |i: u32| {
        let late = late("i32", "%r", "-1");
        format!(
            "define i32 @f{}() {{\n%r = call i32 @f{i}()\n{late}%n = add i32 %late, 1\nret i32 %n\n}}\n",
            i + 1
        )
    };
    let chain: String = (0..100).map(link).collect();
    assert_has(&optimized(&format!("define i32 @f0() {{ ret i32 0 }}\n{chain}")), "ret i32 100");
}

#[test]
fn the_result_of_a_body_that_may_be_replaced_stays_unknown() {
    let result = optimized(&format!(
        "define weak i32 @g() {{\n{}ret i32 %late\n}}\ndefine i32 @f() {{\n%r = call i32 @g()\nret i32 %r\n}}",
        late("i32", "7", "0")
    ));
    assert_has(&result, "ret i32 %r");
}

#[test]
fn a_function_that_no_longer_returns_ends_its_callers() {
    let result = optimized(&format!(
        "declare void @abort() noreturn
         define void @g() {{\n{}br i1 %late, label %stop, label %done
         stop:\ncall void @abort()\nunreachable\ndone:\nret void\n}}
         define void @f() {{\ncall void @g()\ncall void @use(i32 1)\nret void\n}}",
        late("i1", "true", "false")
    ));
    assert!(!result.contains("@use(i32 1)"), "{result}");
}

/// `@g` gets a late 7 from `@f`, and `second` from another call.
fn with_second_call(linkage: &str, second: &str) -> String {
    optimized(&format!(
        "define {linkage} void @g(i32 %x) {{\ncall void @use(i32 %x)\nret void\n}}
         define void @f(i32 %any) {{\n{}call void @g(i32 %late)\ncall void @g(i32 {second})\nret void\n}}",
        late("i32", "7", "0")
    ))
}

#[test]
fn a_constant_goes_into_a_callee_only_if_every_call_passes_it() {
    assert_has(&with_second_call("internal", "7"), "@use(i32 7)");
    for (linkage, second) in [("internal", "8"), ("internal", "%any"), ("", "7")] {
        assert_has(&with_second_call(linkage, second), "@use(i32 %x)");
    }
}

#[test]
fn the_address_of_a_variable_does_not_replace_a_parameter() {
    let result = optimized(&format!(
        "@v = global i32 0
         define internal void @g(ptr %p) {{\nstore i32 1, ptr %p\nret void\n}}
         define void @f() {{\n{}call void @g(ptr %late)\nret void\n}}",
        late("ptr", "@v", "null")
    ));
    assert_has(&result, "store i32 1, ptr %p");
}

/// `@f` stores `%x` to a slot, calls `@g` with it, and uses what it loads then. Another write comes between, on a path
/// that only the second solve finds dead.
fn around_a_call(callee: &str) -> String {
    optimized(&format!(
        "@kept = internal global ptr null
         define internal void @g(ptr %p) {{\n{callee}\ncall void @use(i32 0)\nret void\n}}
         define void @set_kept() {{\n%p = load ptr, ptr @kept\nstore i32 9, ptr %p\nret void\n}}
         define void @f(i32 %x) {{
         entry:\n%slot = alloca [2 x i32]\n{}store i32 %x, ptr %slot\nbr i1 %late, label %never, label %call
         never:\ncall void @use(i32 6)\ncall void @llvm.memcpy.p0.p0.i64(ptr %slot, ptr @use, i64 4, i1 false)\nbr label %call
         call:\ncall void @g(ptr %slot)\ncall void @set_kept()\n%v = load i32, ptr %slot\ncall void @use(i32 %v)\nret void\n}}",
        late("i1", "false", "true")
    ))
}

#[test]
fn a_load_is_forwarded_past_a_callee_only_if_its_summary_leaves_the_bytes_alone() {
    let other_field = "%q = getelementptr i8, ptr %p, i64 4\nstore i32 1, ptr %q\n%r = load i32, ptr %q\ncall void @use(i32 %r)";
    assert_has(&around_a_call(other_field), "@use(i32 %x)");
    for callee in ["store i8 1, ptr %p\ncall void @use(i32 2)", "store ptr %p, ptr @kept"] {
        assert_has(&around_a_call(callee), "@use(i32 %v)");
    }
}

#[test]
fn a_store_that_only_a_callee_reads_stays() {
    let result = around_a_call("%r = load i32, ptr %p\ncall void @use(i32 %r)");
    assert_has(&result, "@use(i32 %x)");
    assert_has(&result, "store i32 %x, ptr %slot");
}

#[test]
fn a_store_goes_with_its_last_reader_and_the_store_before_with_that() {
    let result = optimized(&format!(
        "@a = internal global i32 0\n@b = internal global i32 0
         define void @set(i32 %x) {{\nstore i32 %x, ptr @a\nret void\n}}
         define void @copy() {{\n%v = load i32, ptr @a\nstore i32 %v, ptr @b\nret void\n}}
         define void @get() {{\n{}br i1 %late, label %never, label %done
         never:\n%v = load i32, ptr @b\ncall void @use(i32 %v)\nret void\ndone:\nret void\n}}",
        late("i1", "false", "true")
    ));
    assert!(!result.contains("store"), "{result}");
}

#[test]
fn a_store_stays_for_a_load_that_moved_to_the_source_of_a_copy() {
    let result = optimized(
        "define internal void @set(ptr %p, i32 %x) {\nstore i32 %x, ptr %p\ncall void @use(i32 0)\nbr label %done\ndone:\nret void\n}
         define void @f(i32 %x) {
           %from = alloca i32
           %to = alloca i32
           call void @set(ptr %from, i32 %x)
           call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 4, i1 false)
           %v = load i32, ptr %to
           call void @use(i32 %v)
           ret void
         }",
    );
    assert_has(&result, "load i32, ptr %from");
    assert_has(&result, "store i32 %x, ptr %p");
}

#[test]
fn an_allocation_that_a_callee_frees_stays_on_the_heap() {
    let with_callee = |last: &str| {
        optimized(&format!(
            "declare ptr @malloc(i64)\ndeclare void @free(ptr)
             define internal void @g(ptr %p) {{\n%v = load i32, ptr %p\ncall void @use(i32 %v)\n{last}\nret void\n}}
             define void @f(i32 %x) {{\n{}%p = call ptr @malloc(i64 %late)\nstore i32 %x, ptr %p\ncall void @g(ptr %p)\nret void\n}}",
            late("i64", "4", "4000")
        ))
    };
    assert!(!with_callee("").contains("call ptr @malloc"));
    assert_has(&with_callee("call void @free(ptr %p)"), "call ptr @malloc(i64 4)");
}
