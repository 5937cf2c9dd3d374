//! The order of findings: by estimates, by the module's counts, and by a profile.

use llume_explain::{Diagnostics, Profile, Ranking};

use crate::{explain_all, explain_with, findings, functions, in_loop};

const READS: &str = "call void @outside()\n %v = load i32, ptr %p";

#[test]
fn frequencies_carry_across_calls() {
    let caller =
        in_loop("caller", "call i32 @cold(ptr %p, ptr %q, i32 %n)", "call i32 @hot(ptr %p, ptr %q, i32 %i)");
    let text = in_loop("cold", "", READS) + &in_loop("hot", "", READS) + &caller;
    let found = findings(&text);
    assert_eq!(functions(&found), ["hot", "cold"]);
    assert_eq!([found[0].cost.round(), found[1].cost.round()], [100.0, 10.0]);
}

#[test]
fn constant_bounds_and_branch_weights_give_trip_counts() {
    let bounded = |name, bound| in_loop(name, "", READS).replace("%next, %n", &format!("%next, {bound}"));
    let weighted = in_loop("weighted", "", READS)
        .replace("label %done", r#"label %done, !prof !{!"branch_weights", i32 499, i32 1}"#);
    let found = findings(&(bounded("short", 3) + &weighted + &bounded("long", 1000)));
    assert_eq!(functions(&found), ["long", "weighted", "short"]);
    assert_eq!(found.iter().map(|it| it.cost.round()).collect::<Vec<_>>(), [1000.0, 500.0, 3.0]);
}

#[test]
fn entry_counts_take_the_place_of_estimates() {
    let counted = |name, count| {
        in_loop(name, "", READS)
            .replace("i32 %n) {", &format!(r#"i32 %n) !prof !{{!"function_entry_count", i64 {count}}} {{"#))
    };
    let diagnostics = explain_with(&(counted("rare", 2) + &counted("frequent", 5000)), |_| ());
    assert_eq!(
        (diagnostics.ranked_by, functions(&diagnostics.findings)),
        (Ranking::EntryCounts, vec!["frequent", "rare"])
    );
}

/// Line 2 loads in a loop that never runs, line 5 in one that does, and line 8 allocates.
const LINES: &str = r#"
define void @f(ptr %p, i1 %c, i32 %n) !dbg !3 {
  br label %cold
cold:
  %a = load i32, ptr %p, !dbg !DILocation(line: 2, scope: !3)
  call void @use(i32 %a), !dbg !DILocation(line: 3, scope: !3)
  br i1 %c, label %cold, label %hot, !dbg !DILocation(line: 3, scope: !3)
hot:
  %b = load i32, ptr %p, !dbg !DILocation(line: 5, scope: !3)
  call void @use(i32 %b), !dbg !DILocation(line: 6, scope: !3)
  %more = icmp ult i32 %b, %n, !dbg !DILocation(line: 6, scope: !3)
  br i1 %more, label %hot, label %done, !dbg !DILocation(line: 6, scope: !3)
done:
  %m = call ptr @malloc(i64 4), !dbg !DILocation(line: 8, scope: !3)
  call void @keep(ptr %m), !dbg !DILocation(line: 8, scope: !3)
  call void @_ZNSt6string6appendEv(), !dbg !DILocation(line: 9, scope: !3)
  ret void
}
declare void @use(i32)
declare void @keep(ptr)
declare void @_ZNSt6string6appendEv()
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, emissionKind: FullDebug)
!1 = !DIFile(filename: "src/a.c", directory: "/here")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
"#;

const PROFILE: &str = "\
events: Ir
fl=/there/src/a.c
fn=f
5 100
6 300
8 2
cfn=malloc
calls=1 0
8 199
cfn=keep
calls=1 0
8 298
cfn=std::string::append()
calls=1 0
9 100
fl=/there/other/a.c
fn=keep
2 298
fl=???
fn=std::string::append()
0 50
cfn=malloc
calls=1 0
0 50
fn=malloc
0 250
";

fn profiled(text: &str, profile: &str) -> Diagnostics {
    explain_with(text, |options| options.profile = Some(Profile::parse(profile.as_bytes()).unwrap()))
}

#[test]
fn a_profile_gives_each_finding_its_share_with_the_callee() {
    let diagnostics = profiled(LINES, PROFILE);
    let line = |it: &llume_explain::Finding| it.explanation.site.location.as_ref().unwrap().line;
    let shares: Vec<_> =
        diagnostics.findings.iter().map(|it| (line(it), (it.share.unwrap() * 1000.0).round())).collect();
    assert_eq!(shares, [(8, 200.0), (5, 100.0), (9, 50.0), (2, 0.0)]);
}

#[test]
fn without_debug_info_a_profile_is_matched_by_function() {
    let diagnostics = profiled(
        &(in_loop("a", "", READS) + &in_loop("b", "", READS)),
        "events: Ir\nfn=a\n0 10\nfn=b'2\n0 900\n",
    );
    assert_eq!((diagnostics.ranked_by, functions(&diagnostics.findings)), (Ranking::Profile, vec!["b", "a"]));
}

#[test]
fn the_profile_of_another_program_is_pointed_out() {
    let diagnostics = profiled(LINES, "events: Ir\nfl=b.c\nfn=g\n5 10\n");
    assert_eq!(diagnostics.ranked_by, Ranking::Estimate);
    assert!(diagnostics.notes[0].starts_with("no function of the module has run in the profile"));
}

#[test]
fn several_modules_are_ranked_together_and_share_their_inline_functions() {
    let idle = in_loop("idle", "", READS);
    let ranked = explain_all(&[&idle, LINES, LINES], |options| {
        options.profile = Profile::parse(PROFILE.as_bytes()).ok()
    })
    .unwrap();
    assert_eq!(functions(&ranked.findings), ["f", "f", "f", "idle", "f"]);
    assert_eq!(ranked.findings[3].share, Some(0.0));

    let ask = |name: &str| explain_all(&[&idle, LINES], |options| options.query.function = Some(name.into()));
    assert!(ask("idle").is_ok() && ask("f").is_ok() && ask("neither").is_err());
}
