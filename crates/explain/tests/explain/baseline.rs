//! Only what is new and what has gone.

use llume_explain::{Baseline, Diagnostics, Format};

use crate::{explain_with, functions, in_loop, written};

const UNIT: &str = r#"!llvm.dbg.cu = !{!0}
    !llvm.module.flags = !{!2}
    !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, emissionKind: FullDebug)
    !1 = !DIFile(filename: "a.c", directory: "")
    !2 = !{i32 2, !"Debug Info Version", i32 3}
    !5 = !DISubroutineType(types: !{})"#;

fn against(old: &str, new: &str) -> Diagnostics {
    let json = written(&explain_with(old, |_| ()), Format::Json);
    explain_with(new, |options| options.baseline = Some(Baseline::parse(json.as_bytes()).unwrap()))
}

fn reading(name: &str) -> String {
    in_loop(name, "", "call void @outside()\n %v = load i32, ptr %p")
}

#[test]
fn moved_findings_are_not_new() {
    let diagnostics =
        against(&(reading("a") + &reading("b")), &format!("\n\n{}{}", reading("b"), reading("a")));
    assert_eq!(
        (diagnostics.findings.len(), diagnostics.gone, diagnostics.hidden.in_baseline),
        (0, Some(vec![]), 2)
    );
}

#[test]
fn new_and_gone_findings_are_listed() {
    let diagnostics = against(&(reading("a") + &reading("b")), &(reading("b") + &reading("c")));
    assert_eq!(functions(&diagnostics.findings), ["c"]);
    let text = written(&diagnostics, Format::Text);
    assert!(text.starts_with("new: a load stays in a loop of `c`"), "{text}");
    assert!(text.contains("gone: a load stays in a loop of `a` (it was at m.ll:9:2)\nAgainst the baseline: 1 new, 1 gone, 1 as before."), "{text}");
}

#[test]
fn another_finding_in_the_same_function_is_new() {
    let two = in_loop(
        "a",
        "",
        "call void @outside()\n %w = load i32, ptr %q\n %x = load i32, ptr %p\n %v = add i32 %w, %x",
    );
    let [new] = &against(&reading("a"), &two).findings[..] else { panic!("there is not one new finding") };
    assert_eq!(new.explanation.site.ir.as_deref(), Some("%w = load i32, ptr %q"));
}

#[test]
fn a_baseline_with_hidden_findings_has_none_gone() {
    let json = written(&explain_with(&reading("a"), |options| options.show_all = true), Format::Json);
    assert!(json.contains("call-in-loop"));
    let diagnostics =
        explain_with(&reading("a"), |options| options.baseline = Baseline::parse(json.as_bytes()).ok());
    assert_eq!(diagnostics.gone, Some(vec![]));
}

/// Two functions into which one source line was inlined. The one that is called in a loop speaks for both.
#[test]
fn another_copy_of_an_inlined_line_is_not_new() {
    let module = |hot: &str| {
        let copy = |name: &str, node: u32| {
            let location =
                format!("%v = load i32, ptr %p, !dbg !DILocation(line: 2, column: 5, scope: !{node})");
            reading(name)
                .replace("%v = load i32, ptr %p", &location)
                .replace("%n) {", &format!("%n) !dbg !{node} {{"))
                + &format!(
                    "!{node} = distinct !DISubprogram(name: \"{name}\", file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0)\n"
                )
        };
        copy("a", 3)
            + &copy("b", 4)
            + &in_loop("caller", "", &format!("call i32 @{hot}(ptr %p, ptr %q, i32 %i)"))
            + UNIT
    };
    assert_eq!(functions(&explain_with(&module("b"), |_| ()).findings), ["b"]);
    let diagnostics = against(&module("a"), &module("b"));
    assert_eq!((diagnostics.findings.len(), diagnostics.gone), (0, Some(vec![])));
}

/// A module in which each function loads at these lines and columns of one file. The first function is the hottest.
fn loading_at(functions: &[(&str, &[(u32, u32)])]) -> String {
    let mut text = in_loop("caller", "", &format!("call i32 @{}(ptr %p, ptr %q, i32 %i)", functions[0].0));
    for (node, (name, places)) in (10..).zip(functions) {
        let mut body = "call void @outside()\n".to_owned();
        for (line, column) in *places {
            let location = format!("!DILocation(line: {line}, column: {column}, scope: !{node})");
            body += &format!("%v{line}.{column} = load i32, ptr @kept, !dbg {location}\n");
            body += &format!("call void @take(i32 %v{line}.{column})\n");
        }
        text += &in_loop(name, "", &body).replace("%n) {", &format!("%n) !dbg !{node} {{"));
        text += &format!(
            "!{node} = distinct !DISubprogram(name: \"{name}\", file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0)\n"
        );
    }
    text + "declare void @take(i32) memory(inaccessiblemem: readwrite)\n" + UNIT
}

/// The first release had no fingerprints, and let other instructions speak for a line.
fn against_first_release(old: &str, new: &str) -> (usize, usize) {
    let mut json: serde_json::Value =
        serde_json::from_str(&written(&explain_with(old, |_| ()), Format::Json)).unwrap();
    json["findings"].as_array_mut().unwrap().iter_mut().for_each(|finding| _ = finding["id"].take());
    let diagnostics =
        explain_with(new, |options| options.baseline = Baseline::parse(json.to_string().as_bytes()).ok());
    (diagnostics.findings.len(), diagnostics.gone.unwrap().len())
}

#[test]
fn a_finding_that_has_not_moved_keeps_its_partner() {
    let old = loading_at(&[("a", &[(7, 5)]), ("b", &[(2, 5)])]);
    let new = loading_at(&[("a", &[(2, 5), (7, 5)]), ("b", &[(2, 5)])]);
    assert_eq!(against_first_release(&old, &new), (0, 0));
}

#[test]
fn an_old_finding_stands_for_all_that_were_merged_with_it() {
    let old = loading_at(&[("a", &[(2, 5), (2, 9)])]);
    // Now another function speaks for the first column, and the line has moved.
    let new = loading_at(&[("b", &[(3, 5)]), ("a", &[(3, 5), (3, 9)])]);
    assert_eq!(against_first_release(&old, &new), (0, 0));
    let with_another_line = loading_at(&[("a", &[(3, 5), (4, 9)])]);
    assert_eq!(against_first_release(&old, &with_another_line), (1, 0));
}

#[test]
fn other_json_is_refused() {
    for (json, message) in [
        ("{\n\"version\": ", "line 2"),
        ("[]", "`version` is missing"),
        (r#"{"version": 2}"#, "has version 2"),
        (r#"{"version": 1, "findings": [7]}"#, "`findings[0]`"),
    ] {
        let error = Baseline::parse(json.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
