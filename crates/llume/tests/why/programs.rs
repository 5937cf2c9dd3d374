//! Each program's first lines name its root cause, a fix, and what is found after the fix.
//! `cargo xtask why-programs` makes the IR and the snapshots.

use std::fs;

use serde_json::Value;

use crate::{items, json, programs, reasons, text};

/// The last cause of each finding, and of each answer that is no.
fn roots(story: &Value) -> Vec<&Value> {
    let refusals = items(&story["answers"]).iter().filter(|answer| answer["holds"] == false);
    items(&story["findings"]).iter().chain(refusals).map(|it| items(&it["causes"]).last().unwrap()).collect()
}

fn check(file: &str) {
    let (source, name) =
        (fs::read_to_string(programs().join(file)).unwrap(), file.split('.').next().unwrap());
    let header = |key: &str| source.lines().find_map(|line| line.strip_prefix(&format!("// {key}: ")));
    let question = header("ask").unwrap_or_default();

    let story = json(programs(), &format!("{name}.ll {question}"));
    let [root] = roots(&story)[..] else { panic!("there is not one root cause: {story:#}") };
    assert_eq!(root["location"]["file"], file);
    let found = format!("{} at line {}", root["reason"].as_str().unwrap(), root["location"]["line"]);
    assert_eq!(Some(&*found), header("root cause"));

    let (said, snapshot) =
        (text(programs(), &format!("{name}.ll {question}")), programs().join(format!("{name}.out")));
    assert!(said == fs::read_to_string(snapshot).unwrap(), "the snapshot differs from:\n{said}");

    let story = json(programs(), &format!("{name}.fixed.ll {question}"));

    let left: Vec<String> = items(&story["findings"]).iter().map(reasons).collect();
    match header("then").unwrap() {
        "nothing" => assert!(roots(&story).is_empty(), "the fix leaves {story:#}"),
        next => assert!(matches!(&left[..], [only] if only.contains(next)), "the fix leaves {left:?}"),
    }
}

macro_rules! programs {
    ($($test:ident $file:literal,)*) => {$(
        #[test]
        fn $test() {
            check($file);
        }
    )*};
}

programs! {
    a_local_escapes_into_a_global_through_a_callee "escape.c",
    arguments_may_alias_at_o0 "scale.c",
    a_global_is_not_static "global.c",
    a_block_goes_to_a_declared_function "heap.c",
    a_getter_counts_its_calls "counter.c",
    a_load_is_behind_a_branch "guarded.c",
    a_load_is_in_an_inlined_function "limit.c",
    a_load_is_in_inlined_library_code "clip.cpp",
    an_object_is_remembered "registry.cpp",
    a_method_may_unwind "unwind.cpp",
    cells_may_alias "cell.rs",
    a_box_is_remembered "boxed.rs",
}
