//! Tells system headers and libraries from the user's own code.

use std::path::Path;

use llume_ir::Context;

use crate::language::Language;

/// Where a path starts if it is a system's or rustc's.
const ROOTS: &[&str] = &["/usr/include/", "/usr/local/include/", "/usr/lib/", "/rustc/", "/rust/deps/"];
/// What a toolchain's folders are called, wherever it is installed.
const FOLDERS: &[&str] = &[
    "/include/c++/",
    "/lib/clang/",
    "/lib/gcc/",
    "/usr/include/",
    "/lib/rustlib/",
    "/Windows Kits/",
    "/VC/Tools/MSVC/",
];
/// Where cargo keeps the dependencies that it has fetched.
const DEPENDENCY_FOLDERS: &[&str] = &["cargo/registry/", "cargo/git/checkouts/"];
const NAMESPACES: &[&str] = &["std", "__gnu_cxx", "__cxxabiv1", "core", "alloc", "hashbrown", "__rustc"];
/// The other crates that Rust's standard library is made of.
const BUNDLED_CRATES: &[&str] = &[
    "addr2line",
    "adler",
    "adler2",
    "compiler_builtins",
    "gimli",
    "libc",
    "memchr",
    "miniz_oxide",
    "object",
    "panic_abort",
    "panic_unwind",
    "proc_macro",
    "rustc_demangle",
    "rustc_literal_escaper",
    "std_detect",
    "unwind",
];

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Whether a file is a system header, or part of a standard library.
pub(crate) fn is_system_file(path: &Path) -> bool {
    let path = with_slashes(path);
    ROOTS.iter().any(|root| path.starts_with(root)) || FOLDERS.iter().any(|folder| path.contains(folder))
}

/// Whether a file belongs to a crate that cargo has fetched.
pub(crate) fn is_dependency_file(path: &Path) -> bool {
    let path = with_slashes(path);
    DEPENDENCY_FOLDERS.iter().any(|folder| path.contains(folder))
}

/// The namespaces and crates that count as library where there is no debug info to go by.
pub(crate) struct Namespaces(Vec<&'static str>);

impl Namespaces {
    pub(crate) fn of(cx: &Context, language: Language) -> Self {
        // rustc names a module after its crate, which is the user's even if the standard library bundles it.
        let own = cx.source_filename.as_deref().unwrap_or_default().split(|&byte| byte == b'.').next();
        let bundled =
            BUNDLED_CRATES.iter().filter(|name| language == Language::Rust && own != Some(name.as_bytes()));
        Self(NAMESPACES.iter().chain(bundled).copied().collect())
    }

    /// A Rust method belongs to the library if its type does.
    pub(crate) fn has_function(&self, demangled: &str) -> bool {
        let path = demangled.trim_start_matches(['<', '&', '*']);
        let path = ["mut ", "const ", "dyn "].iter().fold(path, |path, word| path.trim_start_matches(word));
        // `<T as core::...>` and `<[u8] as core::...>` name no type of the user's.
        let path = path.split_once(" as ").filter(|(ty, _)| !ty.contains("::")).map_or(path, |(_, of)| of);
        path.split_once("::").is_some_and(|(first, _)| self.0.contains(&first))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files() {
        let has = |path: &str| is_system_file(path.as_ref());
        assert!(has("/usr/bin/../lib/gcc/x86_64-linux-gnu/14/../../../../include/c++/14/bits/stl_vector.h"));
        assert!(has("/rustc/59807616e/library/core/src/ptr/mod.rs") && has("/usr/include/stdlib.h"));
        assert!(has("/rust/deps/miniz_oxide-0.8.9/src/inflate/core.rs"));
        assert!(!has("/home/a/rustc/main.rs") && !has("/usr/src/app/include/app.h") && !has("sum.c"));
    }

    #[test]
    fn functions() {
        let mut cx = Context::default();
        cx.source_filename = Some(b"gimli.1234-cgu.0"[..].into());
        let has = |language, name| Namespaces::of(&cx, language).has_function(name);
        assert!(has(Language::Cpp, "std::vector<int>::size") && !has(Language::Cpp, "object::draw"));
        for name in
            ["<alloc::vec::Vec<T> as a::B>::c", "<&T as core::fmt::Debug>::fmt", "miniz_oxide::inflate"]
        {
            assert!(has(Language::Rust, name), "{name}");
        }
        for name in ["<app::Row as core::fmt::Debug>::fmt", "stdio_like", "gimli::read"] {
            assert!(!has(Language::Rust, name), "{name}");
        }
    }
}
