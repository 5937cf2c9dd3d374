//! `--function`, `--value` and `--attribute`, and which findings are shown.

use tempfile::TempDir;

use crate::{error, folder, items, json, programs, reasons, text};

const MODULE: &str = r#"
@kept = global ptr null
@count = internal global i32 0
@other = global i32 0
declare void @outside()
declare i32 @source()
declare void @sink(i32) nounwind willreturn memory(inaccessiblemem: write)

define internal void @keep(ptr %unused, ptr %p) {
  store ptr %p, ptr @kept
  ret void
}

define i32 @peek(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @both(ptr %read, ptr %given, ptr nonnull %promised, i32 %number) {
  %v = call i32 @peek(ptr %read)
  call void @keep(ptr %read, ptr %given)
  ret i32 %v
}

define internal void @inner(ptr %p) {
  call void @outside()
  store ptr %p, ptr @kept
  ret void
}

define void @outer(ptr nonnull %p) {
  call void @inner(ptr %p)
  ret void
}

define i32 @frozen(i32 noundef %0, i32 %1) {
  %3 = freeze i32 %0
  %4 = call i32 @source()
  %5 = freeze i32 %4
  %6 = add i32 %3, %5
  ret i32 %6
}

define ptr @endless() {
  unreachable
}

define void @bump() {
  store i32 1, ptr @other
  %old = load i32, ptr @count
  %new = add i32 %old, 1
  store i32 %new, ptr @count
  ret void
}

define void @step() {
  call void @bump()
  ret void
}

define void @counting(i1 %again) {
entry:
  br label %loop
loop:
  %seen = load i32, ptr @count
  call void @step()
  %more = icmp eq i32 %seen, 9
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; The local is compared before it is kept, and is the second of two pointers that are kept.
define void @compare_and_keep(ptr %first, ptr %second) {
  store ptr %first, ptr @kept
  %same = icmp eq ptr %second, @other
  br i1 %same, label %done, label %more
more:
  store ptr %second, ptr @other
  br label %done
done:
  ret void
}

define void @nest(ptr %p) {
entry:
  %local = alloca i32
  call void @compare_and_keep(ptr %p, ptr %local)
  br label %around
around:
  %shallow = load i32, ptr @other
  br label %within
within:
  %deep = load i32, ptr %local
  call void @outside()
  %more = icmp eq i32 %deep, %shallow
  br i1 %more, label %within, label %around
}

define void @fill(ptr %p) {
  store i32 1, ptr %p
  call void @outside()
  ret void
}

; `restrict` would not help, and %fresh is a new variable on each trip.
define void @handing(ptr %p) {
entry:
  %fresh = alloca i32
  br label %loop
loop:
  %old = load i32, ptr %p
  call void @fill(ptr %p)
  call void @llvm.lifetime.start.p0(ptr %fresh)
  call void @init(ptr %fresh)
  %new = load i32, ptr %fresh
  %more = icmp eq i32 %old, %new
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @init(ptr captures(none)) memory(argmem: write)

define void @_ZNSt5queue4spinEv(ptr %p) {
entry:
  br label %loop
loop:
  %v = load i32, ptr %p
  call void @sink(i32 %v)
  call void @outside()
  br label %loop
}
"#;

fn module() -> TempDir {
    folder(&[("m.ll", MODULE.as_bytes())])
}

/// Each answer as `value attribute holds: reasons`.
fn answers(question: &str) -> Vec<String> {
    let story = json(module(), &format!("m.ll {question}"));
    let line = |it: &serde_json::Value| {
        let value = it["value"].as_str().unwrap_or("-");
        format!("{value} {} {}: {}", it["attribute"].as_str().unwrap(), it["holds"], reasons(it))
    };
    items(&story["answers"]).iter().map(line).collect()
}

fn findings(arguments: &str) -> Vec<String> {
    let story = json(module(), &format!("m.ll {arguments}"));
    let line = |it: &serde_json::Value| {
        format!("{} {}: {}", it["function"].as_str().unwrap(), it["loop_depth"], reasons(it))
    };
    items(&story["findings"]).iter().map(line).collect()
}

#[test]
fn a_fact_that_holds_has_grounds() {
    assert_eq!(
        answers("--function both --value read"),
        [
            "%read captures(none) true: never-let-out callee-keeps-to-it callee-keeps-to-it",
            "%read nonnull true: every-path-needs-it",
            "%read readonly true: never-written callee-keeps-to-it callee-keeps-to-it",
        ]
    );
    assert_eq!(
        answers("--function both --value %promised --attribute nonnull"),
        ["%promised nonnull true: stated"]
    );
    assert_eq!(
        answers("--function inner --attribute nonnull"),
        ["%p nonnull true: all-callers-pass-it caller-passes-it"]
    );
    assert_eq!(answers("--function @peek --attribute nounwind"), ["- nounwind true: nothing-breaks-it"]);
}

#[test]
fn a_missing_fact_has_a_chain_across_functions() {
    assert_eq!(answers("--function endless --attribute nonnull"), ["return nonnull false: never-returns"]);
    assert_eq!(
        answers("--function both --value given --attribute captures(none)"),
        ["%given captures(none) false: passed stored-to-global"]
    );
    assert_eq!(
        answers("--function outer --attribute nounwind"),
        ["- nounwind false: callee-unwinds callee-unwinds only-declared"]
    );
    assert_eq!(
        answers("--function nest --value local"),
        ["%local captures(none) false: passed-to-call stored-to-global"]
    );
}

#[test]
fn a_freeze_is_named_by_its_number_in_the_input() {
    assert_eq!(answers("--function frozen --value %3"), ["%3 removed true: "]);
    assert_eq!(findings("--function frozen --value 5"), ["frozen 0: result-may-be-undefined only-declared"]);
    assert!(text(module(), "m.ll --function frozen").contains("the call that gives `%4` may return undef"));
}

#[test]
fn a_question_that_names_nothing_is_an_error() {
    let error = |question| error(module(), &format!("m.ll {question}"));
    assert!(error("--function count").contains("no function 'count'; similar names are: counting"));
    assert!(error("--function peek --value q").contains("no value 'q'; the parameters are: %p"));
    assert!(error("--function both --value number --attribute nonnull").contains("that are pointers"));
    assert!(error("--attribute fast").contains("the attributes are: nounwind"));
}

#[test]
fn names_are_those_of_the_source() {
    let said = text(programs(), "registry.ll --function audit --value order --attribute captures");
    assert!(said.starts_with("no: the parameter `order` of `shop::audit` is not `captures(none)`"), "{said}");
}

#[test]
fn deep_loops_come_first_and_chains_end_at_the_true_cause() {
    assert_eq!(
        findings(""),
        [
            "nest 2: call-may-write escaped passed-to-call stored-to-global",
            "nest 1: call-may-write global-is-visible",
        ]
    );
    // Nothing was missed in these, but their chains are there for whoever asks.
    assert_eq!(
        findings("--function counting --value seen"),
        ["counting 1: call-may-write callee-writes-global writes-global"]
    );
    assert_eq!(findings("--function handing --value old"), ["handing 1: may-write writes"]);
    let root =
        |question| items(&json(module(), question)["findings"][0]["causes"]).last().unwrap()["ir"].clone();
    assert_eq!(root("m.ll"), "store ptr %second, ptr @other");
    assert_eq!(root("m.ll --function counting --value seen"), "store i32 %new, ptr @count");
}

#[test]
fn what_is_hidden_is_counted_and_can_be_shown() {
    let hidden = json(module(), "m.ll --limit 1")["hidden"].to_string();
    assert_eq!(hidden, r#"{"in_library":2,"by_nature":7,"over_limit":1,"in_baseline":0}"#);
    assert_eq!(findings("--all").iter().filter(|it| it.starts_with("std::queue::spin")).count(), 2);
}
