//! `llume-why` on small programs, and on modules that try its questions and formats.

mod cases;
mod formats;
mod programs;
mod questions;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

fn programs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/why/programs")
}

/// A folder with these files.
fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn run(folder: impl AsRef<Path>, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_llume-why"))
        .current_dir(&folder)
        .args(arguments.split_whitespace())
        .output()
        .unwrap()
}

fn text(folder: impl AsRef<Path>, arguments: &str) -> String {
    let Output { status, stdout, stderr } = run(folder, arguments);
    assert_eq!((status.code(), &*String::from_utf8_lossy(&stderr)), (Some(0), ""), "{arguments}");
    String::from_utf8(stdout).unwrap()
}

fn json(folder: impl AsRef<Path>, arguments: &str) -> Value {
    serde_json::from_str(&text(folder, &format!("--format json {arguments}"))).unwrap()
}

fn error(folder: impl AsRef<Path>, arguments: &str) -> String {
    let Output { status, stdout, stderr } = run(folder, arguments);
    assert_eq!((status.code(), stdout), (Some(1), Vec::new()), "{arguments}");
    String::from_utf8(stderr).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// The names of the reasons of a finding or an answer, joined by spaces.
fn reasons(explanation: &Value) -> String {
    let names: Vec<_> =
        items(&explanation["causes"]).iter().map(|cause| cause["reason"].as_str().unwrap()).collect();
    names.join(" ")
}
