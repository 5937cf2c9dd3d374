//! What `cargo llume` tells its wrapper around rustc. Cargo is between them, so this goes by the environment.

use std::env;
use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::process::Command;

use llume::cli::linking::{join_words, split_words};

/// Cargo links a program again when this variable changes: the wrapper lists it among the program's inputs.
pub(crate) const FINGERPRINT: &str = "LLUME_CARGO_FINGERPRINT";
const LINK_FLAGS: &str = "LLUME_CARGO_LINK_FLAGS";
const INNER_WRAPPER: &str = "LLUME_CARGO_INNER_WRAPPER";

pub(crate) struct Settings {
    /// Stands for the build of llume and for its flags.
    pub(crate) fingerprint: String,
    /// What `llume-link` gets in every link.
    pub(crate) link_flags: Vec<OsString>,
    /// The user's own `RUSTC_WORKSPACE_WRAPPER`, whose place this command has taken.
    pub(crate) inner_wrapper: Option<OsString>,
}

impl Settings {
    pub(crate) fn pass_to(&self, cargo: &mut Command) {
        cargo.env(FINGERPRINT, &self.fingerprint);
        cargo.env(LINK_FLAGS, OsString::from_vec(join_words(&self.link_flags)));
        cargo.env(INNER_WRAPPER, self.inner_wrapper.as_deref().unwrap_or_default());
    }

    /// The settings, if this process runs as the wrapper. A program that `cargo llume run` has started inherits
    /// the variables, and may run `cargo llume` itself.
    pub(crate) fn of_wrapper(arguments: &[OsString]) -> Option<Self> {
        arguments.first().filter(|first| *first != "llume")?;
        Some(Self {
            fingerprint: env::var(FINGERPRINT).ok()?,
            link_flags: split_words(env::var_os(LINK_FLAGS)?.as_bytes()),
            inner_wrapper: env::var_os(INNER_WRAPPER).filter(|wrapper| !wrapper.is_empty()),
        })
    }
}
