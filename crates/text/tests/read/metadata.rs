//! Nodes with equal contents are one node.

use crate::{assert_prints, reprint};

#[test]
fn equal_nodes_merge_at_any_depth() {
    let text = "!n = !{!0, !1, !2, !5}\n!0 = !{!3}\n!1 = !{!4}\n!2 = !{!{i8 1}}\n!3 = !{i8 1}\n!4 = !{i8 1}\n!5 = distinct !{!4}";
    assert_eq!(
        reprint(text),
        ["!n = !{!0, !0, !0, !2}", "!0 = !{!1}", "!1 = !{i8 1}", "!2 = distinct !{!1}"]
    );
}

#[test]
fn a_node_in_a_body_is_its_numbered_equal() {
    for spare in ["", "!1 = !{i8 1}"] {
        let text =
            format!("define void @f() {{\n  ret void, !a !{{i8 1}}, !b !0\n}}\n{spare}\n!0 = !{{i8 1}}");
        assert_prints(&text, &["ret void, !a !0, !b !0"]);
    }
}

#[test]
fn distinct_nodes_and_cycles_stay_apart() {
    let text = "!n = !{!0, !1, !2, !3, !4}\n!0 = distinct !{}\n!1 = distinct !{}\n!2 = !{!2}\n!3 = !{!3}\n!4 = !{!5}\n!5 = !{!4, null}";
    assert_prints(
        text,
        &["!n = !{!0, !1, !2, !3, !4}", "!2 = distinct !{!2}", "!4 = !{!5}", "!5 = !{!4, null}"],
    );
}

#[test]
fn fields_are_put_in_order_and_defaults_left_out() {
    let text = r#"!n = !{!0, !1, !2, !3}
!0 = !DIBasicType(encoding: 5, align: 0, name: "int", tag: DW_TAG_base_type, flags: DIFlagZero)
!1 = !DIBasicType(name: "int", encoding: DW_ATE_signed)
!2 = distinct !DISubprogram(name: "", isLocal: true, isOptimized: true, virtuality: DW_VIRTUALITY_virtual)
!3 = !DIEnumerator(value: 18446744073709551615, name: "", isUnsigned: true)"#;
    let expected = [
        "!n = !{!0, !0, !1, !2}",
        r#"!0 = !DIBasicType(name: "int", encoding: DW_ATE_signed)"#,
        "!1 = distinct !DISubprogram(scope: null, virtualIndex: 0, \
         spFlags: DISPFlagVirtual | DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized)",
        r#"!2 = !DIEnumerator(name: "", value: 18446744073709551615, isUnsigned: true)"#,
    ];
    assert_eq!(reprint(text), expected);
}

#[test]
fn a_required_field_is_kept_even_if_empty() {
    let node = r#"!0 = !DIModule(scope: null, name: "")"#;
    assert_prints(&format!("!named = !{{!0}}\n{node}"), &[node]);
}

#[test]
fn new_kinds_are_ordered_as_they_first_appear() {
    let text = "define void @f() {\n  ret void, !late !0\n}\ndefine void @g() {\n  ret void, !early !0, !late !0\n}\n!0 = !{}";
    assert_prints(text, &["ret void, !late !0", "ret void, !late !0, !early !0"]);
}

#[test]
fn a_record_with_other_nodes_for_its_expressions_prints_them() {
    let text = "define void @f(ptr %p) {
          #dbg_assign(i8 0, !0, !1, !2, ptr %p, !3, !0)
          ret void
        }
        !llvm.module.flags = !{!4}
        !0 = !{i8 0}
        !1 = !{i8 1}
        !2 = distinct !DIAssignID()
        !3 = !{i8 3}
        !4 = !{i32 2, !\"Debug Info Version\", i32 3}";
    assert_prints(text, &["#dbg_assign(i8 0, !1, !2, !3, ptr %p, !4, !1)", "!2 = !{i8 1}", "!4 = !{i8 3}"]);
}
