//! What the names of a module's other symbols say of its libraries.

use llume_ir::Context;

/// Whether a declared variable is part of the environment: a standard stream, or type information of C++.
pub fn is_library_variable(name: &[u8]) -> bool {
    let streams = ["stdin", "stdout", "stderr", "__stdinp", "__stdoutp", "__stderrp", "__dso_handle"];
    streams.iter().any(|it| it.as_bytes() == name)
        || name.starts_with(b"_ZTVN10__cxxabiv1")
        || name.starts_with(b"_ZTISt")
}

/// Whether a name is one of the C++ standard library, whose inline definitions are those of the library itself.
pub fn is_in_namespace_std(name: &[u8]) -> bool {
    ["_ZSt", "_ZNSt", "_ZNKSt", "_ZNSa", "_ZNKSa", "_ZTVSt"]
        .iter()
        .any(|prefix| name.starts_with(prefix.as_bytes()))
}

/// Whether a module is linked with the C++ runtime, which may throw objects that have virtual functions.
pub fn uses_cxx_runtime(cx: &Context) -> bool {
    let mut names = cx.globals().map(|(id, _)| cx.global_name(id));
    names.any(|name| {
        name == b"__gxx_personality_v0" || name == b"__cxa_begin_catch" || is_in_namespace_std(name)
    })
}
