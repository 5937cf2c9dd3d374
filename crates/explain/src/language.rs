//! The source language of a module, in whose terms advice is given.

use llume_ir::Context;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Rust,
}

impl Language {
    pub(crate) fn of(cx: &Context) -> Self {
        let file = cx.source_filename.as_deref().unwrap_or_default();
        let is_cpp_file = [&b".cpp"[..], b".cc", b".cxx"].iter().any(|extension| file.ends_with(extension));
        if cx.is_from_rustc() {
            Self::Rust
        } else if is_cpp_file || cx.globals().any(|(id, _)| cx.global_name(id).starts_with(b"_Z")) {
            Self::Cpp
        } else {
            Self::C
        }
    }
}
