//! The same module, however its text is laid out, ordered and spelled.

use crate::{assert_prints, reprint};

const MODULE: &str = r#"%pair = type { i32, ptr }
$f = comdat any
@table = constant %pair { i32 -1, ptr @f }, !note !0
declare !note !0 { i8, i8 } @g(ptr) #0
define { i8, i8 } @f(ptr %p) comdat {
entry:
  %0 = call { i8, i8 } @g(ptr nonnull %p) #0, !note !0
  br label %done
done:
  ret { i8, i8 } %0
}
attributes #0 = { nounwind "key"="value" }
!named = !{!0}
!0 = !{!"text", ptr @table}
"#;

#[test]
fn white_space_and_comments_do_not_matter() {
    let expected = reprint(MODULE);
    assert_eq!(expected, MODULE.lines().map(str::trim).collect::<Vec<_>>());
    let variants = [
        MODULE.replace('\n', "\r\n"),
        MODULE.replace('\n', "\r"),
        MODULE.replace('\n', " "),
        MODULE.replace('\n', "\n\t"),
        MODULE.replace(' ', "\n"),
        MODULE.replace(' ', "  "),
        MODULE.replace("!0", "! 0").replace("!{!", "! { ! "),
        MODULE.replace(' ', " ; \" } {\n"),
        MODULE.replace(' ', "/*\n}\n@x = \"*/"),
        format!("\u{feff}{}", MODULE.trim_end()),
    ];
    for variant in variants {
        assert_eq!(reprint(&variant), expected, "{variant}");
    }
}

#[test]
fn strings_may_hold_lines_that_look_like_items() {
    let text = "@s = constant [22 x i8] c\"\n}\n@t = global i8 0\n; \"\n";
    assert_eq!(reprint(text), [r#"@s = constant [22 x i8] c"\0A}\0A@t = global i8 0\0A; ""#]);
}

#[test]
fn an_empty_text_is_an_empty_module() {
    for text in ["", "\u{feff}", "\n\n", "; nothing"] {
        assert_eq!(reprint(text), [""; 0]);
    }
}

#[test]
fn names_and_comments_may_hold_any_byte() {
    assert_eq!(reprint(b"; \xFF\xFE\n@\"caf\xE9\" = global i8 0"), [r#"@"caf\E9" = global i8 0"#]);
}

#[test]
fn literals_in_every_spelling() {
    let cases = [
        ("i8 255", "i8 -1"),
        ("i8 -0", "i8 0"),
        ("i16 u0xFF", "i16 255"),
        ("i16 s0x0FF", "i16 -1"),
        ("i128 -18446744073709551615", "i128 -18446744073709551615"),
        ("i128 -18446744073709551617", "i128 -18446744073709551617"),
        ("i128 18446744073709551615", "i128 18446744073709551615"),
        ("half 1.5", "half 0xH3E00"),
        ("bfloat 0x3FF0000000000000", "bfloat 0xR3F80"),
        ("float +25.e-1", "float 2.500000e+00"),
        ("float 0x7FF4000000000000", "float 0x7FF4000000000000"),
        ("x86_fp80 0xK3FFF8000000000000000", "x86_fp80 0xK3FFF8000000000000000"),
        ("fp128 0xL00000000000000013FFF000000000000", "fp128 0xL00000000000000013FFF000000000000"),
        ("[2x i8] [i8 65, i8 66]", "[2 x i8] c\"AB\""),
        ("<2 x i8> <i8 1, i8 1>", "<2 x i8> splat (i8 1)"),
        ("i32 add (i32 2, i32 trunc (i64 3 to i32))", "i32 5"),
        ("[1 x i8] c \"a\"", "[1 x i8] c\"a\""),
        (
            "<2 x i8> shufflevector (<2 x i8> insertelement (<2 x i8> undef, i8 7, i32 0), <2 x i8> undef, \
             <2 x i32> zeroinitializer)",
            "<2 x i8> splat (i8 7)",
        ),
        ("i32 bitcast (float 1.0 to i32)", "i32 1065353216"),
        ("ptr inttoptr (i64 0 to ptr)", "ptr null"),
    ];
    for (written, printed) in cases {
        assert_eq!(reprint(format!("@g = global {written}")), [format!("@g = global {printed}")]);
    }
}

#[test]
fn numbers_may_be_skipped_and_left_out() {
    let text = "@g = global ptr blockaddress(@f, %9)
        define i8 @f(i8, i8 %5) { add i8 %0, %5  br label %9  9: ret i8 %7 }";
    assert_prints(text, &["@g = global ptr blockaddress(@f, %4)", "%3 = add i8 %0, %1", "4:", "ret i8 %3"]);
}

#[test]
fn use_list_orders_and_summaries_are_read_and_left_out() {
    let text =
        "@g = global i8 0\nuselistorder ptr @g, { 1, 0 }\n^0 = module: (path: \"a)\", hash: (0, 0, 0, 0, 0))";
    assert_eq!(reprint(text), ["@g = global i8 0"]);
}
