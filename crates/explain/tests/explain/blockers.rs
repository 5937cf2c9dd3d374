//! A finding lists all that blocks it, with chains of bounded length.

use std::fmt::Write as _;
use std::sync::Arc;

use llume_explain::Finding;

use crate::{findings, in_loop, reasons, the_finding};

fn roots(finding: &Finding) -> Vec<&str> {
    let chains = std::iter::once(&finding.explanation.causes).chain(&finding.other_blockers);
    chains.map(|chain| chain.last().unwrap().reason).collect()
}

#[test]
fn a_load_has_every_clobber_and_its_guard() {
    let body = "%to = getelementptr i32, ptr %q, i32 %i\n store i32 0, ptr %to
                %odd = trunc i32 %i to i1\n br i1 %odd, label %then, label %join
                then:\n %read = load i32, ptr %p\n br label %join
                join:\n %v = phi i32 [ %read, %then ], [ 0, %loop ]\n call void @outside()";
    let finding = the_finding(&in_loop("f", "", body));
    assert_eq!(roots(&finding), ["argument-may-alias", "argument-may-alias", "branches-around"]);
    assert_eq!(reasons(&finding.other_blockers[0]), "call-may-write argument-may-alias");
    // `restrict` would leave the guard.
    assert!(!finding.explanation.help.unwrap().contains("restrict"));
}

#[test]
fn blockers_past_the_limit_are_counted() {
    let finding = the_finding(&in_loop(
        "f",
        "",
        &format!("%v = load i32, ptr %p\n{}", "call void @outside()\n".repeat(40)),
    ));
    assert_eq!(1 + finding.other_blockers.len() + finding.unlisted_blockers, 40);
}

#[test]
fn an_allocation_has_its_size_and_every_way_out() {
    let finding = the_finding(
        "declare void @watch(ptr) nofree
         define ptr @f(i64 %n) {
           %p = call ptr @malloc(i64 %n)\n call void @watch(ptr %p)\n store ptr %p, ptr @kept\n ret ptr %p
         }",
    );
    let lines = std::iter::once(&finding.explanation.causes).chain(&finding.other_blockers);
    let mut lines: Vec<_> = lines.map(|chain| chain[0].site.ir.as_deref().unwrap()).collect();
    assert_eq!(roots(&finding)[0], "size-not-constant");
    lines.sort_unstable();
    assert_eq!(
        lines,
        [
            "%p = call ptr @malloc(i64 %n)",
            "call void @watch(ptr %p)",
            "ret ptr %p",
            "store ptr %p, ptr @kept"
        ]
    );
}

#[test]
fn long_chains_are_shared_and_shortened_in_the_middle() {
    // A local's chain comes from deduced attributes, and an allocation's from propagation.
    let mut text = String::from("define void @w200(ptr %p) {\n store ptr %p, ptr @kept\n ret void\n}\n");
    for level in 0..200 {
        _ = writeln!(
            text,
            "define void @w{level}(ptr %p) {{\n call void @w{}(ptr %p)\n ret void\n}}",
            level + 1
        );
    }
    for name in ["a", "b"] {
        text += &in_loop(
            name,
            "%local = alloca i32\n call void @w0(ptr %local)",
            "call void @outside()\n %v = load i32, ptr %local",
        );
    }
    text += &in_loop("c", "%heap = call ptr @malloc(i64 4)\n call void @w0(ptr %heap)", "");
    let findings = findings(&text);
    assert_eq!(findings.len(), 3);
    for chain in findings.iter().map(|finding| &finding.explanation.causes) {
        assert!(
            chain.len() <= 24 && reasons(chain).matches("steps-omitted").count() == 1,
            "{}",
            reasons(chain)
        );
        assert_eq!(chain.last().unwrap().site.function.as_deref(), Some("w200"));
    }
    let root = |finding: &Finding| Arc::clone(finding.explanation.causes.last().unwrap());
    assert!(Arc::ptr_eq(&root(&findings[1]), &root(&findings[2])));
}

#[test]
fn an_unknown_callee_is_not_called_recursion() {
    let blocker_of = |call: &str| {
        let finding = the_finding(&format!(
            "declare void @fill(ptr captures(none) nofree)
             define internal void @run(ptr %callback) {{
               call void %callback()
               ret void
             }}
             define void @f(ptr %callback) {{
               %p = call ptr @malloc(i64 8)
               call void @fill(ptr %p)
               call void {call}(ptr %callback)
               call void @free(ptr %p)
               ret void
             }}"
        ));
        let root = finding.explanation.causes.last().unwrap();
        format!("{} in {}", reasons(&finding.explanation.causes), root.site.function.as_deref().unwrap())
    };
    assert_eq!(blocker_of("@run"), "may-be-reentered unknown-callee in run");
    assert_eq!(blocker_of("@f"), "recursive in f");
}
