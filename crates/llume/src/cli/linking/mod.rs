//! What `llume-link` and `cargo llume` share.

mod children;
mod event;
mod lld;
mod words;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

pub use children::{Children, exit_like};
pub use event::{Changes, Event};
pub use lld::{LLD_VARIABLE, WRITTEN_LLVM, find_lld};
pub use words::{join_words, split_words};

use super::Failure;

/// The variable that holds flags for `llume-opt`.
pub const FLAGS_VARIABLE: &str = "LLUME_FLAGS";

/// The flag of both commands that passes one flag on to `llume-opt`.
pub const OPT_FLAG: &str = "--llume-opt=";

/// What follows the output's name in that of its linked module.
pub const MODULE_SUFFIX: &str = ".linked.bc";

/// Another of llume's commands. They are installed together, and only one of the same build is sure to fit.
pub fn sibling(name: &str) -> Result<PathBuf, Failure> {
    let own = std::env::current_exe().and_then(|path| path.canonicalize());
    let own = own.map_err(|error| Failure::new(format_args!("cannot find llume's commands: {error}")))?;
    let path = own.with_file_name(name);
    if !path.is_file() {
        let path = path.display();
        return Err(Failure::new(format_args!(
            "{path} is missing: install all of llume's commands in one folder"
        )));
    }
    Ok(path)
}

/// The flags for `llume-opt`: those of the environment, and then those that were `given`.
pub fn optimizer_flags(given: &[OsString]) -> Vec<OsString> {
    let mut flags = split_words(std::env::var_os(FLAGS_VARIABLE).unwrap_or_default().as_bytes());
    flags.extend_from_slice(given);
    // A later `-passes` overrides this one, but a level such as `-O2` would conflict with it.
    let is_level =
        |flag: &OsString| flag.as_bytes().starts_with(b"-O") || flag.as_bytes().starts_with(b"--O");
    if !flags.iter().any(is_level) {
        flags.insert(0, "-passes=default".into());
    }
    flags
}

/// A flag and its value as one argument.
pub fn joined(flag: &str, value: impl AsRef<OsStr>) -> OsString {
    OsString::from_iter([flag.as_ref(), value.as_ref()])
}

/// What follows `prefix` in an argument.
pub fn value_after<'a>(argument: &'a OsStr, prefix: &str) -> Option<&'a OsStr> {
    argument.as_bytes().strip_prefix(prefix.as_bytes()).map(OsStr::from_bytes)
}

/// The value of each `--name VALUE` and `--name=VALUE`.
pub fn values_of<'a>(arguments: &'a [OsString], name: &'a str) -> impl Iterator<Item = &'a OsStr> {
    arguments.iter().enumerate().filter_map(move |(position, argument)| {
        let next = || arguments.get(position + 1).map(OsString::as_os_str);
        if argument == name { next() } else { value_after(value_after(argument, name)?, "=") }
    })
}

/// Where the linked module of `output` is kept.
pub fn module_path(output: &Path) -> PathBuf {
    OsString::from_iter([output.as_os_str(), MODULE_SUFFIX.as_ref()]).into()
}
