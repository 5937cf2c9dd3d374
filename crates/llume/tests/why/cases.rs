//! Inputs on which it is easy to say something false, and the flags for daily work.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::{error, folder, items, json, programs, reasons, run, text};

fn cases() -> PathBuf {
    programs().with_file_name("cases")
}

fn the_finding(arguments: &str) -> Value {
    let output = json(cases(), arguments);
    let [finding] = items(&output["findings"]) else { panic!("there is not one finding: {output:#}") };
    finding.clone()
}

#[test]
fn calls_for_their_effect_and_real_writes_are_no_findings() {
    assert!(text(cases(), "nothing-to-report.ll").starts_with("No findings.\n"));
}

#[test]
fn a_size_that_is_known_only_at_run_time_is_the_root_cause() {
    let finding = the_finding("size-known-at-run-time.ll");
    assert_eq!(
        (&*reasons(&finding), &finding["causes"][0]["location"]["line"]),
        ("size-not-constant", &7.into())
    );
    assert!(!text(cases(), "size-known-at-run-time.ll").contains("-O2"));
}

#[test]
fn an_allocator_in_another_address_space_is_blamed_for_that() {
    assert_eq!(reasons(&the_finding("allocator-in-another-address-space.ll")), "other-address-space");
}

#[test]
fn an_undeclared_allocator_gets_the_flag_that_declares_it() {
    let help = the_finding("undeclared-allocator.ll")["help"].to_string();
    assert!(
        help.contains("`-allocator=gc_alloc,size=0`") && !help.contains("pure") && !help.contains("once"),
        "{help}"
    );
}

#[test]
fn a_counted_pointer_is_freed_by_its_drop() {
    let finding = the_finding("counted.ll");
    let root = items(&finding["causes"]).last().unwrap();
    assert!(
        root["reason"] == "freed-elsewhere" && root["function"].as_str().unwrap().contains("drop_slow"),
        "{root}"
    );
    // rustc counts a tab as one column, and 名 as three.
    let said = text(cases(), "counted.ll");
    assert!(
        said.contains("counted.rs:6:26\n") && said.contains(&format!("|{}^^ in the inlined", " ".repeat(28))),
        "{said}"
    );
}

#[test]
fn the_json_of_the_first_release_is_a_baseline() {
    let same = text(cases(), "before.ll --baseline before.v1.json --fail-on-new");
    assert!(same.starts_with("Against the baseline: 0 new, 0 gone, 3 as before.\n"), "{same}");

    let output = json(cases(), "after.ll --baseline before.v1.json");
    let ([new], [gone]) = (items(&output["findings"]), items(&output["gone"])) else { panic!("{output:#}") };
    assert!(new["ir"].as_str().unwrap().contains("@gain") && gone["function"] == "scale", "{output:#}");
    assert!(output["notes"][0].as_str().unwrap().contains("so 1 such findings are not counted as new"));
}

#[test]
fn a_new_finding_can_fail_a_job_after_the_output_is_written() {
    let (ir, baseline) =
        (fs::read(cases().join("after.ll")).unwrap(), text(cases(), "before.ll --format json"));
    let folder = folder(&[("after.ll", &ir), ("old.json", baseline.as_bytes())]);
    let status =
        |more| run(&folder, &format!("after.ll --baseline old.json -o new.txt {more}")).status.code();
    assert_eq!(
        [status(""), status("--fail-on-new --limit 0"), status("--fail-on-new")],
        [Some(0), Some(2), Some(2)]
    );
    assert!(
        fs::read_to_string(folder.path().join("new.txt")).unwrap().contains("2 new, 1 gone, 2 as before")
    );
    assert!(error(&folder, "after.ll --baseline old.json -o old.json").contains("are the same file"));
}

#[test]
fn a_profile_ranks_the_findings() {
    let profile = b"events: Ir\nfl=before.c\nfn=shift\n9 100\nfn=scale\n13 700\nfn=other\n1 200\n";
    let folder =
        folder(&[("before.ll", &fs::read(cases().join("before.ll")).unwrap()), ("run.out", profile)]);
    let said = text(&folder, "before.ll --profile run.out");
    assert!(
        said.starts_with("missed: a load stays in a loop of `scale` (")
            && said.contains("heap (0% of the run)"),
        "{said}"
    );
    assert!(
        error(&folder, "before.ll --profile before.ll")
            .contains("cannot use the profile before.ll: line 1: ")
    );
}

#[test]
fn code_outside_ones_own_folders_is_library() {
    let output = json(cases(), "before.ll --own-code elsewhere");
    assert_eq!(
        (items(&output["findings"]).len(), output["hidden"]["in_library"].as_u64() >= Some(3)),
        (0, true)
    );
}

#[test]
fn the_fields_that_a_macro_stores_to_are_named() {
    let finding = the_finding("fields.ll");
    assert_eq!(
        (&finding["kind"], finding["memory"].to_string()),
        (&"store-in-loop".into(), r#"["w->next","w->totals.bytes"]"#.into())
    );
    assert!(text(cases(), "fields.ll").contains("= memory: `w->next`, `w->totals.bytes`\n"));
}

/// Only the pass `heap-to-stack` follows the first allocation to its caller, and only `memcpyopt` removes the copy.
const REMOVED_BY_MEMORY_PASSES: &str = "
    @kept = global ptr null
    declare ptr @malloc(i64)
    declare void @free(ptr)
    declare void @fill(ptr captures(none)) nounwind
    declare void @read(ptr captures(none) readonly) nounwind
    declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
    define internal ptr @make() {
      %p = call ptr @malloc(i64 8)
      ret ptr %p
    }
    define void @use() {
      %p = call ptr @make()
      call void @fill(ptr nofree %p)
      call void @free(ptr %p)
      ret void
    }
    define void @copy() {
      %a = alloca [512 x i8]
      %b = alloca [512 x i8]
      call void @fill(ptr %a)
      call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 512, i1 false)
      call void @read(ptr %b)
      ret void
    }
    define void @keep() {
      %p = call ptr @malloc(i64 8)
      store ptr %p, ptr @kept
      ret void
    }";

#[test]
fn what_the_default_pipeline_removes_is_no_finding() {
    let folder = folder(&[("m.ll", REMOVED_BY_MEMORY_PASSES.as_bytes())]);
    let output = json(&folder, "m.ll");
    let functions: Vec<_> = items(&output["findings"]).iter().map(|finding| &finding["function"]).collect();
    assert_eq!(functions, ["keep"], "{output:#}");
    assert!(text(&folder, "m.ll --function make --value %p").contains("`%p` in `make` is optimized away"));
}
