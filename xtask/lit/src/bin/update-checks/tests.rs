use llume_lit::filecheck::{Options, check};

use super::rewrite::{NOTE, Run, with_checks};

const TEST: &str = "define i32 @f(ptr %p) {\n  ret i32 0\n}\ndefine internal void @gone() {\n  ret void\n}\n";

const OUTPUT: &str = r#"source_filename = "x"
%pair = type { i32, i32 }
@g = global [1 x [1 x i8]] [[1 x i8] c"%"]

; Function Attrs: nounwind
define i32 @f(ptr %p) #0 {
entry:
  br label %0

0:                                                ; preds = %0, %entry
  %a.b = load %pair, ptr %p, align 4, !tbaa !0
  %a_b = add i32 %a_b, 1
  br label %0
}

attributes #0 = { nounwind }
!0 = !{!1}
!1 = !{}
"#;

fn run(prefixes: &str, output: &str) -> Run {
    Run { prefixes: prefixes.split(',').map(Into::into).collect(), output: output.into() }
}

fn passes(test: &str, run: &Run) -> bool {
    let options = Options::parse(&["file".into(), format!("--check-prefixes={}", run.prefixes.join(","))]);
    check(test, &run.output, &options.unwrap()).is_ok()
}

#[test]
fn captures_names_signatures_attributes_and_metadata() {
    let runs = [run("CHECK", OUTPUT)];
    let new = with_checks(TEST, &runs).unwrap();
    let expected = r#"
; CHECK: @g = global [1 x [1 x i8]] {{\[\[}}1 x i8] c"%"]
;
define i32 @f(ptr %p) {
; CHECK: Function Attrs: nounwind
; CHECK-LABEL: define i32 @f(
; CHECK-SAME: ptr [[P:%.*]]) #[[ATTR0:[0-9]+]] {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[BB0:.*]]
; CHECK:       [[BB0]]:
; CHECK-NEXT:    [[A_B:%.*]] = load %pair, ptr [[P]], align 4, !tbaa [[META0:![0-9]+]]
; CHECK-NEXT:    [[A_B_:%.*]] = add i32 [[A_B_]], 1
; CHECK-NEXT:    br label %[[BB0]]
;
  ret i32 0
}
define internal void @gone() {
; CHECK-NOT: @gone(
;
  ret void
}
; CHECK: attributes #[[ATTR0]] = { nounwind }
; CHECK: [[META0]] = !{[[META1:![0-9]+]]}
; CHECK: [[META1]] = !{}
;
"#;
    assert_eq!(new, format!("{NOTE}{expected}"));
    assert_eq!(with_checks(&new, &runs).unwrap(), new);
    assert!(passes(&new, &run("CHECK", &OUTPUT.replace("%p)", "%q)").replace("%p,", "%q,"))));
    assert!(!passes(&new, &run("CHECK", &OUTPUT.replace("add", "sub"))));
}

#[test]
fn runs_share_a_prefix_where_they_agree() {
    let runs = [run("ALL,A", OUTPUT), run("ALL,B", &OUTPUT.replace("add", "sub"))];
    let new = with_checks(TEST, &runs).unwrap();
    assert!(new.contains("; ALL: @g") && new.contains("; A-LABEL") && new.contains("; B-LABEL"), "{new}");
    assert!(runs.iter().all(|run| passes(&new, run)));
    assert!(with_checks(TEST, &[run("A", OUTPUT), run("A", &runs[1].output)]).is_err());
}

#[test]
fn a_report_is_checked_line_by_line() {
    let runs = [run("CHECK", "f:\n  %p escapes\n\ng:\n")];
    let new = with_checks(TEST, &runs).unwrap();
    assert!(
        new.ends_with("; CHECK:      f:\n; CHECK-NEXT:   %p escapes\n; CHECK-EMPTY:\n; CHECK-NEXT: g:\n;\n")
    );
    assert!(passes(&new, &runs[0]));
}
