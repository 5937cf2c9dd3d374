//! Finding an lld that reads the bitcode which llume writes.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::cli::Failure;

/// The variable that names the lld to use.
pub const LLD_VARIABLE: &str = "LLUME_LLD";

/// The version of LLVM whose bitcode llume writes. An older LLVM cannot read it.
pub const WRITTEN_LLVM: u32 = 22;

/// The lld that the environment names, or else the first that is new enough: `preferred`, or one on the path.
pub fn find_lld(preferred: Option<PathBuf>) -> Result<PathBuf, Failure> {
    if let Some(named) = std::env::var_os(LLD_VARIABLE).filter(|name| !name.is_empty()) {
        let found = if Path::new(&named).components().count() > 1 {
            Some(named.clone().into())
        } else {
            on_path(&named)
        };
        return found
            .and_then(|path| std::path::absolute(path).ok())
            .filter(|path| is_usable(path))
            .ok_or_else(|| {
                let named = named.display();
                Failure::new(format_args!(
                    "{LLD_VARIABLE} names '{named}', which is not an ld.lld of LLVM {WRITTEN_LLVM} or later"
                ))
            });
    }
    let names = [format!("ld.lld-{WRITTEN_LLVM}"), "ld.lld".into()];
    preferred.into_iter().chain(names.iter().filter_map(on_path)).find(|path| is_usable(path)).ok_or_else(|| {
        Failure::new(format_args!(
            "found no lld of LLVM {WRITTEN_LLVM} or later, and an older one cannot read what llume writes.\n\
             Install one (the package lld-{WRITTEN_LLVM} on Debian), or set {LLD_VARIABLE} to the path of its ld.lld"
        ))
    })
}

/// A link with the name of lld may be how `llume-link` itself got into the build, so that is passed over.
fn on_path(name: impl AsRef<Path>) -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    let is_other = |path: &PathBuf| path.canonicalize().is_ok_and(|real| !real.ends_with("llume-link"));
    std::path::absolute(std::env::split_paths(&path).map(|folder| folder.join(&name)).find(is_other)?).ok()
}

/// lld introduces itself as, for example, `Debian LLD 22.1.8 (compatible with GNU linkers)`.
fn is_usable(path: &Path) -> bool {
    if path.canonicalize().is_ok_and(|real| real.ends_with("llume-link")) {
        return false;
    }
    let Ok(output) = Command::new(path).arg("--version").stdin(Stdio::null()).output() else { return false };
    let text = String::from_utf8_lossy(&output.stdout);
    let major =
        text.split_once("LLD ").and_then(|(_, version)| version.split('.').next()?.parse::<u32>().ok());
    major.is_some_and(|major| major >= WRITTEN_LLVM)
}
