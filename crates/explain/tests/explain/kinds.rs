//! Stores, copies and indirect calls, and costs inside a library.

use llume_explain::FindingKind;

use crate::{explain_with, findings, in_loop, reasons, the_finding};

#[test]
fn a_store_speaks_for_the_load_of_the_same_location() {
    let body = "%old = load i32, ptr %p\n %new = add i32 %old, 1\n store i32 %new, ptr %p
                %to = getelementptr i8, ptr %q, i32 %i\n store i8 0, ptr %to";
    let finding = the_finding(&in_loop("f", "", body));
    assert_eq!(
        (finding.kind, &*reasons(&finding.explanation.causes)),
        (FindingKind::Store, "may-write argument-may-alias")
    );
    assert!(findings(&in_loop("f", "", body).replace("ptr %p,", "ptr noalias %p,")).is_empty());
}

#[test]
fn a_copy_says_what_it_is_for() {
    let copy = |to, from, bytes| {
        format!("call void @llvm.memcpy.p0.p0.i64(ptr {to}, ptr {from}, i64 {bytes}, i1 false)")
    };
    let each = "%each = getelementptr [512 x i8], ptr %p, i32 %i\n";
    for (body, cause) in [
        (format!("{each}{}\n call void @take(ptr %t)", copy("%t", "%each", 512)), "copied-for-call"),
        (format!("{each}call void @take_copy(ptr byval([512 x i8]) %each)"), "copied-for-call"),
        (format!("{each}call void @take(ptr %t)\n{}", copy("%each", "%t", 512)), "built-in-temporary"),
        (copy("%p", "%q", 512), "same-copy-each-iteration"),
        (format!("{each}{}", copy("%each", "%q", 512)), "both-copies-in-use"),
    ] {
        let declarations = "declare void @take(ptr)\n declare void @take_copy(ptr byval([512 x i8]))";
        let finding = the_finding(&(in_loop("f", "%t = alloca [512 x i8]", &body) + declarations));
        assert_eq!(finding.explanation.message, "a copy of 512 bytes stays in `f`");
        assert_eq!(reasons(&finding.explanation.causes), cause);
        assert!(
            finding.explanation.help.is_some_and(|help| help.starts_with("if ") && !help.contains("pure"))
        );
    }
    assert!(findings(&in_loop("f", "", &format!("{each}{}", copy("%each", "%q", 24)))).is_empty());
}

#[test]
fn an_indirect_call_counts_if_it_is_repeated() {
    let finding = the_finding(&in_loop("f", "", "call void %p(i32 %i)"));
    assert_eq!(
        (finding.kind, &*reasons(&finding.explanation.causes)),
        (FindingKind::IndirectCall, "callee-is-argument")
    );
    let dispatched = "%best = load atomic ptr, ptr @kept monotonic, align 8\n call void %best()";
    assert!(findings(&in_loop("f", "", dispatched)).is_empty());
    assert!(findings(&in_loop("f", "call void %p(i32 0)", "")).is_empty());
}

#[test]
fn a_cost_in_a_library_is_charged_to_the_calls_of_the_user() {
    let library = "define ptr @_ZNSt6vector8allocateEi(i32 %n) {
                     %size = zext i32 %n to i64\n %new = call ptr @malloc(i64 %size)\n ret ptr %new
                   }
                   define void @_ZNSt6vector4growEi(i32 %n) {
                     %new = call ptr @_ZNSt6vector8allocateEi(i32 %n)\n store ptr %new, ptr @kept\n ret void
                   }";
    let grow = "call void @_ZNSt6vector4growEi(i32 %n)";
    let diagnostics =
        explain_with(&(in_loop("once", grow, "") + &in_loop("often", "", grow) + library), |_| ());
    let [often, once] = &diagnostics.findings[..] else { panic!("{diagnostics:#?}") };
    assert_eq!(often.explanation.message, "an allocation in `often` stays on the heap");
    assert_eq!(often.charged_for.as_deref(), Some("std::vector::grow"));
    assert_eq!(reasons(&often.explanation.causes), "cost-in-library size-not-constant");
    assert_eq!(((often.cost / once.cost).round(), diagnostics.hidden.in_library), (10.0, 1));
}
