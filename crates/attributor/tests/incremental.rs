//! What follows from an edit is found without solving the whole module again, and only where it holds.

use llume_attributor::Options;
use llume_ir::Report;

/// The pass's result, in a module too large to be solved whole more than once.
fn optimized(text: &str) -> String {
    optimized_with(text, &Options::default())
}

fn optimized_with(text: &str, options: &Options) -> String {
    let filler = "store volatile i8 0, ptr %p\n".repeat(10_000);
    let text = format!(
        "{text}\ndeclare void @use(i32)\ndeclare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)\n\
         define void @filler(ptr %p) {{\n{filler}ret void\n}}"
    );
    let mut module = llume_text::parse(text).unwrap();
    llume_attributor::run(&mut module, options, &mut Report::new());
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
fn a_variable_is_hidden_when_a_callee_without_debug_info_loses_its_store_late() {
    let result = optimized(&format!(
        "define internal void @set(ptr %p, i32 %x) {{\nstore i32 %x, ptr %p\ncall void @use(i32 0)\nret void\n}}
         define internal void @get(ptr %p) {{\n{}br i1 %late, label %never, label %done
         never:\n%v = load i32, ptr %p\ncall void @use(i32 %v)\nret void\ndone:\nret void\n}}
         define void @f(i32 %x) !dbg !3 {{
           %a = alloca i32
             #dbg_declare(ptr %a, !4, !DIExpression(), !5)
           call void @set(ptr %a, i32 %x), !dbg !5
           call void @get(ptr %a), !dbg !5
           call void @keep(ptr %a), !dbg !5
           ret void
         }}
         declare void @keep(ptr readnone captures(none))
         !llvm.dbg.cu = !{{!1}}
         !llvm.module.flags = !{{!0}}
         !0 = !{{i32 2, !\"Debug Info Version\", i32 3}}
         !1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
         !2 = !DIFile(filename: \"a.c\", directory: \"\")
         !3 = distinct !DISubprogram(name: \"f\", spFlags: DISPFlagDefinition, unit: !1)
         !4 = !DILocalVariable(name: \"a\", scope: !3)
         !5 = !DILocation(line: 1, scope: !3)",
        late("i1", "false", "true")
    ));
    assert!(!result.contains("store"), "{result}");
    assert_has(&result, "%a = alloca");
    assert_has(&result, "#dbg_declare(ptr poison");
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

/// `@f` has `@set` store `%x` to `%from`, runs `copy`, and uses `%v`. Only a second solve can forward through the copy.
#[track_caller]
fn assert_source_is_still_written(copy: &str) {
    let result = optimized(&format!(
        "define internal void @set(ptr %p, i32 %x) {{\n%y = add i32 %x, 1\nstore i32 %y, ptr %p\nret void\n}}
         define internal i32 @get(ptr %p) {{\n%v = load i32, ptr %p\nret i32 %v\ndead:\nunreachable\n}}
         define void @f(i32 %x) {{\n%from = alloca i32\n%to = alloca i32\n%other = alloca i32
         call void @set(ptr %from, i32 %x)\n{copy}\ncall void @use(i32 %v)\nret void\n}}"
    ));
    assert_has(&result, "load i32, ptr %from");
    assert_has(&result, "store i32 %y, ptr %p");
}

#[test]
fn a_store_stays_for_a_load_through_a_copy_that_the_first_solve_could_not_follow() {
    let copy =
        |to, len| format!("call void @llvm.memcpy.p0.p0.i64(ptr {to}, ptr %from, i64 {len}, i1 false)\n");
    let load = "%v = load i32, ptr %to";
    assert_source_is_still_written(&(late("i64", "4", "0") + &copy("%to", "%late") + load));
    assert_source_is_still_written(
        &(late("ptr", "%to", "%other") + &copy("%late", "4") + "%v = call i32 @get(ptr %to)"),
    );
    let escape = "%unused = ptrtoint ptr %to to i64\n";
    assert_source_is_still_written(&(late("i32", "1", "0") + escape + &copy("%to", "4") + load));
}

#[test]
fn a_setter_may_overwrite_its_own_store_in_an_object_that_no_longer_escapes() {
    let result = optimized(&format!(
        "@sink = global ptr null
         define internal void @set(ptr %p, ptr captures(none) %q) {{\nstore i32 1, ptr %p
         %e = getelementptr i8, ptr %q, i64 ptrtoint (ptr @sink to i64)\nstore i32 2, ptr %e\nret void\n}}
         define i32 @other(ptr %q) {{\n%b = alloca i32\ncall void @set(ptr %b, ptr %q)\n%w = load i32, ptr %b\nret i32 %w\n}}
         define void @f() {{\n%a = alloca i32\n{}br i1 %late, label %leak, label %call
         leak:\nstore ptr %a, ptr @sink\nbr label %call
         call:\ncall void @set(ptr %a, ptr %a)\n%v = load i32, ptr %a\ncall void @use(i32 %v)\nret void\n}}",
        late("i1", "false", "true")
    ));
    assert_has(&result, "ret i32 1");
    assert_has(&result, "@use(i32 %v)");
}

#[test]
fn a_variable_that_turns_out_to_keep_its_first_value_is_folded() {
    let assigning = |value| {
        optimized(&format!(
            "@verbose = internal global i32 0
             define void @configure() {{\n{}store i32 %late, ptr @verbose\nret void\n}}
             define void @f() {{\n%v = load i32, ptr @verbose\ncall void @use(i32 %v)\nret void\n}}",
            late("i32", value, "5")
        ))
    };
    assert_has(&assigning("0"), "@use(i32 0)");
    assert_has(&assigning("1"), "@use(i32 %v)");
}

#[test]
fn a_thorough_run_follows_a_value_through_the_memory_of_a_caller() {
    let text = format!(
        "define internal void @g(ptr %p) {{\n%v = load i32, ptr %p\ncall void @use(i32 %v)\nret void\n}}
         define void @f() {{\n%slot = alloca i32\n{}store i32 %late, ptr %slot\ncall void @g(ptr %slot)\nret void\n}}",
        late("i32", "7", "0")
    );
    let mut options = Options::default();
    options.thorough = true;
    assert_has(&optimized_with(&text, &options), "@use(i32 7)");
}
