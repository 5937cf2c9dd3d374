//! Runs tests written with LLVM's `RUN:` and FileCheck lines, with no shell and no LLVM.
//!
//! `docs/testing.md` lists the syntax that is understood.

pub mod filecheck;
mod runner;
mod script;

use std::io;
use std::path::{Path, PathBuf};

pub use runner::Runner;
pub use script::{Pipeline, Stage, pipelines};

/// The top of the checkout.
pub fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is two folders deep")
}

/// The `.ll` files at or below `path`, sorted. A folder named `Inputs` holds data, not tests.
pub fn test_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let mut pending = vec![path.to_owned()];
    while let Some(path) = pending.pop() {
        if !path.metadata()?.is_dir() {
            if path.extension().is_some_and(|extension| extension == "ll") {
                found.push(path);
            }
        } else if !path.ends_with("Inputs") {
            for entry in path.read_dir()? {
                pending.push(entry?.path());
            }
        }
    }
    found.sort();
    Ok(found)
}

/// Reads a test. Some hold bytes that are not UTF-8, on purpose.
fn read_text(path: &Path) -> anyhow::Result<String> {
    use anyhow::Context;
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
