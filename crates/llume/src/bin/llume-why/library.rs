//! Tells system headers and the standard libraries from the user's own code.

use std::path::Path;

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
const NAMESPACES: &[&str] = &["std::", "__gnu_cxx::", "__cxxabiv1::", "core::", "alloc::", "hashbrown::"];

pub(crate) fn has_file(path: &Path) -> bool {
    let path = path.to_string_lossy().replace('\\', "/");
    ROOTS.iter().any(|root| path.starts_with(root)) || FOLDERS.iter().any(|folder| path.contains(folder))
}

/// For a module without debug info. A Rust method belongs to the library if its type does.
pub(crate) fn has_function(demangled: &str) -> bool {
    let path = demangled.trim_start_matches(['<', '&', '*']);
    let path = ["mut ", "const ", "dyn "].iter().fold(path, |path, word| path.trim_start_matches(word));
    // `<T as core::...>` and `<[u8] as core::...>` name no type of the user's.
    let path = path.split_once(" as ").filter(|(ty, _)| !ty.contains("::")).map_or(path, |(_, of)| of);
    NAMESPACES.iter().any(|namespace| path.starts_with(namespace))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files() {
        let has = |path: &str| has_file(path.as_ref());
        assert!(has("/usr/bin/../lib/gcc/x86_64-linux-gnu/14/../../../../include/c++/14/bits/stl_vector.h"));
        assert!(has("/rustc/59807616e/library/core/src/ptr/mod.rs") && has("/usr/include/stdlib.h"));
        assert!(!has("/home/a/rustc/main.rs") && !has("/usr/src/app/include/app.h") && !has("sum.c"));
    }

    #[test]
    fn functions() {
        assert!(has_function("std::vector<int>::size") && has_function("<alloc::vec::Vec<T> as a::B>::c"));
        assert!(has_function("<&T as core::fmt::Debug>::fmt"));
        assert!(!has_function("<app::Row as core::fmt::Debug>::fmt") && !has_function("stdio_like"));
    }
}
