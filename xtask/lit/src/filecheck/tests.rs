use super::{Options, check};

/// Flags, checks, an input that passes, and one that fails.
const CASES: &[[&str; 4]] = &[
    ["", "CHECK: a\nCHECK: b", "a b", "b a"],
    ["", "CHECK: a  b", "a \t b", "ab"],
    ["", "CHECK: a\nCHECK-NEXT: b", "a\r\nb", "a\n\nb"],
    ["", "CHECK: a\nCHECK-NEXT: b", "a\nb", "a b\nb"],
    ["", "CHECK: a\nCHECK-SAME: b", "a b", "a\nb"],
    ["", "CHECK: a\nCHECK-EMPTY:\nCHECK-NEXT: b", "a\n\nb", "a\nb\n\nb"],
    ["", "CHECK: a\nCHECK-NOT: x\nCHECK: b", "x a b x", "a x b"],
    ["", "CHECK: a\nCHECK-NOT: x", "x a", "a\nx"],
    ["", "CHECK-COUNT-3: a", "a a\na", "a a"],
    ["", "CHECK-DAG: a\nCHECK-DAG: b\nCHECK: c", "b a c", "b c a"],
    ["", "CHECK-DAG: a\nCHECK-DAG: a", "a a", "a"],
    ["", "CHECK-DAG: a\nCHECK-NOT: x\nCHECK-DAG: b", "a b x", "a x b"],
    ["", "CHECK-LABEL: f\nCHECK: a\nCHECK-LABEL: g", "f a g", "f g a g"],
    ["", "CHECK: [[X:%[a-z.]+]] =\nCHECK: ret [[X]]{{$}}", "%a.b =\nret %a.b\n", "%a.b =\nret %axb\n"],
    ["", "CHECK: f({{(i8 )?}}[[X:[0-9]+]], [[X]])", "f(i8 1, 1)", "f(1, 2)"],
    ["", "CHECK: [[#N:]]\nCHECK: [[#N+1]]", "41 42", "41 43"],
    ["", "\nCHECK: :[[@LINE+1]]:", ":3:", ":2:"],
    ["", "CHECK: a{{[^x]*}}b", "a-b", "a\nb"],
    ["", r"CHECK: {{\[\[}}a{{[][{]$}}", "[[a{", "[[a{ "],
    ["", "CHECK: {{[[:digit:]]+|none}}!", "12!", "12"],
    ["", "CHECK{LITERAL}: [[a]]", "[[a]]", "a"],
    ["", "COM: CHECK: x\nMYCHECK: y\nCHECK: a", "a", "x y"],
    ["--check-prefixes=A,B", "A: a\nCHECK: x\nB-NEXT: b", "a\nb", "a\nx"],
    ["--implicit-check-not x", "CHECK: a\nCHECK: x", "a x", "a x x"],
    ["--match-full-lines", "CHECK: a", " a \n", "a b\n"],
    ["--strict-whitespace", "CHECK: a  b", "a  b", "a b"],
    ["-DX=7", "CHECK: [[X]]", "7", "8"],
];

fn run(flags: &str, checks: &str, input: &str) -> anyhow::Result<()> {
    let words: Vec<String> = flags.split_whitespace().chain(["file"]).map(Into::into).collect();
    check(checks, input, &Options::parse(&words)?)
}

#[test]
fn each_directive_tells_good_input_from_bad() {
    for [flags, checks, good, bad] in CASES {
        run(flags, checks, good).unwrap_or_else(|error| panic!("{checks}: {error:#}"));
        assert!(run(flags, checks, bad).is_err(), "{checks} accepts {bad}");
    }
}

#[test]
fn checks_that_could_never_fail_are_errors() {
    for (flags, checks, input) in [
        ("", "nothing", "a"),
        ("", "CHECK:", "a"),
        ("", "CHECK-NEXT: a", "\na"),
        ("", "CHECK-NOT: a", ""),
        ("", "CHECK-NOT: [[UNDEFINED]]", "a"),
        ("", "CHECK-NOT: {{(}}", "a"),
        ("--check-prefixes=A,B", "A: a", "a"),
        ("--enable-var-scope", "CHECK: [[X:a]]\nCHECK-LABEL: b\nCHECK: [[X]]", "a b a"),
    ] {
        assert!(run(flags, checks, input).is_err(), "{checks}");
    }
}
