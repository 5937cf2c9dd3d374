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
        let compilers = cx.named_metadata().iter().filter(|named| cx.name(named.name) == b"llvm.ident");
        let mut idents = compilers.flat_map(|named| &named.nodes).flat_map(|&node| cx.node(node).operands());
        let file = cx.source_filename.as_deref().unwrap_or_default();
        let is_cpp_file = [&b".cpp"[..], b".cc", b".cxx"].iter().any(|extension| file.ends_with(extension));
        if idents.any(|ident| ident.as_string().is_some_and(|ident| cx.name(ident).starts_with(b"rustc"))) {
            Self::Rust
        } else if is_cpp_file || cx.globals().any(|(id, _)| cx.global_name(id).starts_with(b"_Z")) {
            Self::Cpp
        } else {
            Self::C
        }
    }
}
