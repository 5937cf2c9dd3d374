//! There is no finding where nothing was missed, and there is one in the nearest case where something was.

use llume_explain::FindingKind;

use crate::{explain_with, in_loop, the_finding};

#[track_caller]
fn assert_intended(text: &str) {
    let diagnostics = explain_with(text, |_| ());
    assert!(diagnostics.findings.is_empty() && diagnostics.hidden.by_nature > 0, "{diagnostics:#?}");
}

/// Reads the field at offset 4 in a loop that calls, through a wrapper, a function that writes the field at `written`.
fn callee_writes(written: u32) -> String {
    let body = "call void @wrapper(ptr %p)\n %v = load i32, ptr %field";
    in_loop("f", "%field = getelementptr i8, ptr %p, i64 4", body)
        + &format!(
            "define void @wrapper(ptr %p) {{\n call void @set(ptr %p)\n ret void\n}}
             declare i32 @input()
             define void @set(ptr %p) {{
               %field = getelementptr i8, ptr %p, i64 {written}
               %new = call i32 @input()
               store i32 %new, ptr %field
               ret void
             }}"
        )
}

#[test]
fn a_load_of_what_a_callee_really_writes() {
    assert_intended(&callee_writes(4));
    assert_eq!(the_finding(&callee_writes(8)).kind, FindingKind::Load);
}

#[test]
fn a_load_of_a_global_that_a_callee_writes() {
    let module = |written| {
        in_loop("f", "", "call void @set(i32 %i)\n %v = load i32, ptr @a")
            + &format!(
                "@a = global i32 0\n@b = global i32 0
                 define void @set(i32 %x) {{\n store i32 %x, ptr {written}\n call void @outside()\n ret void\n}}"
            )
    };
    assert_intended(&module("@a"));
    assert_eq!(the_finding(&module("@b")).kind, FindingKind::Load);
}

#[test]
fn a_load_of_what_a_call_is_to_fill() {
    assert_intended(
        &(in_loop("f", "%out = alloca i32", "call void @get(ptr %out)\n %v = load i32, ptr %out")
            + "declare void @get(ptr)"),
    );
}

#[test]
fn a_load_that_watches_another_thread() {
    assert_intended(&in_loop("f", "", "%v = load volatile i32, ptr %p"));
    assert_intended(&in_loop("f", "", "%v = load atomic i32, ptr %p acquire, align 4"));
    assert_intended(&in_loop("f", "", "fence acquire\n %v = load i32, ptr %p"));
    let locked = in_loop("f", "", "call i32 @pthread_mutex_lock(ptr %q)\n %v = load i32, ptr %p");
    assert_intended(&(locked + "declare i32 @pthread_mutex_lock(ptr)"));
}

#[test]
fn a_value_without_whose_change_the_loop_would_never_end() {
    for read in ["load i32, ptr %p", "call i32 @more(ptr %p)"] {
        assert_intended(&format!(
            "declare i32 @more(ptr)
             define void @f(ptr %p) {{
               br label %loop
             loop:
               call void @outside()
               %v = {read}
               %again = icmp ne i32 %v, 0
               br i1 %again, label %loop, label %done
             done:
               ret void
             }}"
        ));
    }
}

#[test]
fn a_call_for_its_effect() {
    let next = "define i32 @next(ptr %p) {
                  %old = load i32, ptr %p\n %new = add i32 %old, 1\n store i32 %new, ptr %p\n ret i32 %old
                }";
    assert_intended(&(in_loop("f", "", "%v = call i32 @next(ptr %p)") + next));
    assert_intended(&(in_loop("f", "", "%v = call i32 @rand()") + "declare i32 @rand()"));
    assert_intended(&(in_loop("f", "", "%v = call i32 @getchar()") + "declare i32 @getchar()"));
    let unknown = the_finding(&(in_loop("f", "", "%v = call i32 @size(ptr %p)") + "declare i32 @size(ptr)"));
    assert!(unknown.explanation.help.unwrap().starts_with("if the call has no side effect"));
}

#[test]
fn a_store_for_a_callee_to_read() {
    assert_intended(
        &(in_loop("f", "", "store i32 %i, ptr %p\n call void @show(ptr %p)") + "declare void @show(ptr)"),
    );
    assert_intended(&in_loop("f", "", "store volatile i32 %i, ptr %p\n call void @outside()"));
}

#[test]
fn a_copy_that_is_the_work() {
    let body = "%size = zext i32 %n to i64\n %to = getelementptr i8, ptr %p, i32 %i
                call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %q, i64 %size, i1 false)";
    assert_intended(&in_loop("f", "", body));
}

#[test]
fn a_call_on_memory_that_is_new_in_each_iteration() {
    let calling = |declaration: &str, more: &str| {
        in_loop("f", "%item = alloca i32", &format!("{more}\n %v = call i32 @size(ptr %item)")) + declaration
    };
    assert_intended(&calling("declare i32 @size(ptr)", "store i32 %i, ptr %item"));
    // Rust's `&mut`
    assert_intended(&calling("declare i32 @size(ptr noalias)", ""));
    assert_eq!(the_finding(&calling("declare i32 @size(ptr noalias readonly)", "")).kind, FindingKind::Call);
}
