//! Small texts that ask for much.

use llume_text::MAX_NESTING;

use crate::{assert_prints, error};

#[test]
fn huge_numbers_cost_nothing() {
    let text = "%4000000000 = type { i8 }
        @4000000000 = global [4294967295 x i64] zeroinitializer
        @v = global <4294967295 x i8> splat (i8 1)
        define i8 @f() #4000000000 {
          %4000000000 = load i8, ptr @4000000000, !note !4000000000
          ret i8 %4000000000
        }
        attributes #4000000000 = { nounwind }
        !4000000000 = !{}";
    let expected =
        ["@0 = global [4294967295 x i64] zeroinitializer", "%1 = load i8, ptr @0, align 1, !note !0"];
    assert_prints(text, &expected);
}

#[test]
fn nesting_is_limited() {
    let nest = |depth: usize, open: &str, inner: &str, close: &str| {
        [open.repeat(depth), inner.to_owned(), close.repeat(depth)].concat()
    };
    let texts = |depth| {
        [
            format!("@g = external global {}", nest(depth, "[1 x ", "i8", "]")),
            format!("@g = global {}", nest(depth, "ptr getelementptr (i8, ", "ptr @g", ", i64 1)")),
            format!("!n = !{{{}}}", nest(depth, "!{", "null", "}")),
            format!("!n = !{{{}}}", nest(depth, "!DILocation(scope: ", "!\"s\"", ")")),
            format!("declare void @f({})", nest(depth, "void (", "i8", ")*")),
        ]
    };
    for text in texts(MAX_NESTING) {
        assert!(!crate::reprint(text).is_empty());
    }
    for text in texts(100_000) {
        assert!(error(text).contains("nested more than"));
    }
}

#[test]
fn names_for_types_cannot_double_without_end() {
    let doubling = (0..64).map(|n| format!("%t{} = type [1 x {{ %t{n}, %t{n} }}]\n", n + 1));
    assert!(error(format!("%t0 = type i8\n{}", doubling.collect::<String>())).contains("at most"));
}

#[test]
fn long_chains_need_no_stack() {
    let types = (0..50_000).map(|n| format!("%t{n} = type {{ %t{} }}\n", n + 1));
    let nodes = (0..50_000).map(|n| format!("!{n} = !{{!{}}}\n", n + 1));
    let end = "%t50000 = type { i8 }\n!50000 = !{}\n!50001 = !{}\n!n = !{!0}";
    let module = llume_text::parse(types.chain(nodes).collect::<String>() + end).unwrap();
    assert_eq!(module.context().named_structs().count(), 50_001);
}

#[test]
fn endless_integers_are_refused() {
    assert!(error(format!("@g = global i8 {}", "9".repeat(1 << 20))).contains("too many digits"));
    assert!(error("@g = external global i8388609").contains("8388608 bits"));
}
