//! What is shown without debug info or without source, and that odd bytes stay text.

use std::fs;

use crate::{error, folder, json, programs, text};

#[test]
fn without_debug_info_the_input_is_shown() {
    let said = text(programs(), "heap.fixed.ll");
    assert!(said.contains("--> heap.fixed.ll:") && said.contains(" = call noalias ptr @malloc("), "{said}");
    assert!(said.contains("for source lines, compile with `-g`"));
}

#[test]
fn source_that_has_moved_is_found_under_the_root() {
    let moved = folder(&[("escape.ll", &fs::read(programs().join("escape.ll")).unwrap())]);
    let said = text(&moved, "escape.ll");
    assert!(
        said.contains("--> escape.c:") && said.contains("= ir: ") && said.contains("`--source-root`"),
        "{said}"
    );
    fs::create_dir(moved.path().join("src")).unwrap();
    fs::copy(programs().join("escape.c"), moved.path().join("src/escape.c")).unwrap();
    assert_eq!(text(&moved, "escape.ll --source-root src"), text(programs(), "escape.ll"));
}

#[test]
fn the_graph_leads_from_the_effect_to_the_root() {
    let graph = text(programs(), "global.ll --format dot");
    let expected = r#"digraph why {
  node [shape=box, fontname="monospace"];
  effect0 [label="a load stays in a loop of `shift`\nglobal.c:11:18", style=bold];
  cause0 [label="`bias` is visible to other modules\nglobal.c:5:5", style=filled, fillcolor=mistyrose];
  cause1 [label="this may write the same memory, through `values`\nglobal.c:11:15"];
  cause1 -> cause0;
  effect0 -> cause1 [label=" because", style=solid];
}
"#;
    assert_eq!(graph, expected);
}

#[test]
fn the_documented_json_is_what_is_written() {
    let page = fs::read_to_string(programs().join("../../../../../docs/llume-why.md")).unwrap();
    let sample = page.split_once("```json").unwrap().1.split_once("```").unwrap().0;
    assert_eq!(serde_json::from_str::<serde_json::Value>(sample).unwrap(), json(programs(), "global.ll"));
}

/// The IR of a program, as a compiler writes it that gives no checksums, so that its source can be changed.
fn without_checksums(name: &str) -> String {
    let ir = fs::read_to_string(programs().join(name)).unwrap();
    let line = |line: &str| {
        line.split_once(", checksumkind:").map_or(format!("{line}\n"), |(start, _)| format!("{start})\n"))
    };
    ir.lines().map(line).collect()
}

#[test]
fn odd_bytes_stay_text_in_every_format() {
    let ir = without_checksums("global.ll");
    let ir = ir.replace("@bias", r#"@"b\1B[2J\22\5C\FF&lt;\0A""#).replace(r#""values""#, r#""v\1B]0;\07""#);
    let source = fs::read_to_string(programs().join("global.c"))
        .unwrap()
        .replace("bias;", "bias; // \x1b[31m\u{202e}\r\x08 \u{9b}");
    let folder =
        folder(&[("global.ll", ir.as_bytes()), ("global.c", &[source.as_bytes(), b"\xff"].concat())]);
    for format in ["text", "json", "dot"] {
        let said = text(&folder, &format!("global.ll --format {format}"));
        assert!(said.chars().all(|it| it == '\n' || it == ' ' || it.is_ascii_graphic()), "{said}");
    }
    assert!(text(&folder, "global.ll").contains(r"bias; // \1B[31m\E2\80\AE\0D\08 \C2\9B"));
    let message = &json(&folder, "global.ll")["root_causes"][0]["message"];
    assert_eq!(message, r#"`b\1B[2J"\\FF&lt;\0A` is visible to other modules"#);
    assert!(text(&folder, "global.ll --format dot").contains(r#""`b\\1B[2J\"\\\\FF&amp;lt;\\0A` is"#));
}

#[test]
fn source_that_has_changed_does_no_harm() {
    let ir = without_checksums("escape.ll").into_bytes();
    let long = format!("{}\n", "語\t".repeat(5000)).repeat(30);
    for source in [
        "",
        "\n\n\n",
        &"x\n".repeat(30),
        &"\u{301}".repeat(9).replace("", "\u{301}\u{301}\u{301}\u{301}\u{301}\n"),
        &long,
    ] {
        let said = text(folder(&[("escape.ll", &ir), ("escape.c", source.as_bytes())]), "escape.ll");
        assert!(
            said.contains("root cause: it is stored in the global `watched`") && said.len() < 10_000,
            "{said}"
        );
    }
}

#[test]
fn color_is_only_for_those_who_ask() {
    assert!(text(programs(), "global.ll --color always").contains('\x1b'));
    assert!(!text(programs(), "global.ll").contains('\x1b'));
}

#[test]
fn bad_input_gets_a_located_error() {
    let folder = folder(&[("bad.ll", b"define i32 @f() {\n  ret i32 %nothing\n}\n"), ("empty.ll", b"")]);
    assert!(error(&folder, "bad.ll").starts_with("llume-why: bad.ll:2:11: error: "));
    assert!(error(&folder, "missing.ll").contains("cannot read missing.ll"));
    assert_eq!(text(&folder, "empty.ll"), "No findings.\n");
}
