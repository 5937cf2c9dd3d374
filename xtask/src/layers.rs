//! Tests that hold the workspace to its layers.

use crate::tools::{cargo, output, workspace_root};

/// A crate may use only those in earlier rows.
const LAYERS: &[&[&str]] = &[
    &["llume-ir"],
    &["llume-flow", "llume-memory-builtins", "llume-text", "llume-bitcode"],
    &["llume-verify", "llume-value-tracking", "llume-interp"],
    &["llume-capture-tracking", "llume-points-to"],
    &["llume-alias-analysis", "llume-simplify"],
    &["llume-attributor", "llume-licm", "llume-memory-opt"],
    &["llume-explain"],
    &["llume"],
];

fn layer(package: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&package))
}

/// What a user of `package` compiles besides it, with no features on.
fn dependencies(package: &str) -> Vec<String> {
    let mut tree = cargo();
    tree.current_dir(workspace_root()).args(["tree", "--quiet", "--edges=normal,build", "--prefix=none"]);
    let listing = output(tree.args(["--no-default-features", "--package", package])).unwrap();
    let names = str::from_utf8(&listing).unwrap().lines().filter_map(|line| line.split(' ').next());
    names.skip(1).map(Into::into).collect()
}

#[test]
fn every_crate_is_in_a_layer() {
    for folder in workspace_root().join("crates").read_dir().unwrap() {
        let name = folder.unwrap().file_name().into_string().unwrap();
        assert!(name == "llume" || layer(&format!("llume-{name}")).is_some(), "{name} has no layer");
    }
}

#[test]
fn crates_use_only_lower_layers_and_bring_no_parser_cli_threads_or_c() {
    for package in LAYERS.concat() {
        for used in dependencies(package) {
            assert!(layer(&used) < layer(package), "{package} uses {used}");
            assert!(
                !["clap", "rayon", "cc", "llume-lit"].contains(&used.as_str()),
                "{package} brings {used}"
            );
            assert!(used != "llume-text" || package == "llume", "{package} brings the parser");
        }
    }
}

#[test]
fn the_interpreter_shares_no_analysis_with_what_it_judges() {
    let mut used = dependencies("llume-interp");
    used.retain(|package| layer(package).is_some());
    used.dedup();
    assert_eq!(used, ["llume-ir"]);
}
