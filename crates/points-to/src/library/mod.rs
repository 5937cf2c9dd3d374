//! Which declarations of a module are functions of the system's libraries, and what those do with pointers.
//!
//! A name proves something only if the program cannot have given it to a function of its own. That is so if
//! [`Builtins`] knows the function, if the name is reserved to the implementation, or if the runtime of the
//! module's language is itself linked against that name.

mod effects;
mod table;

use llume_ir::{Context, GlobalId, Linkage, Type, Value};
use llume_memory_builtins::Builtins;
use rustc_hash::FxHashMap;

use self::effects::Condition;
pub(crate) use self::effects::{Effect, Keep, Model, Source};

/// Functions of ISO C, or what the C library's headers call them, that [`Builtins`] may have nothing to say of.
const ALSO_STANDARD: &[&str] = &["freopen64", "gmtime_r", "localtime_r", "raise", "setjmp", "signal"];

/// The start of the mangled name of a member of libstdc++'s `std::string`, after `_ZN` or `_ZNK`.
const STRING_CLASS: &[u8] = b"St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE";
const STRING_EDITS: &str = "6resize 7reserve 6append 6assign 6insert 5erase 7replace 9push_back 9_M_mutate 8_M_erase \
                            9_M_append 9_M_assign 10_M_replace 14_M_replace_aux 12_M_construct 10_M_dispose";
const STRING_SEARCHES: &str = "7compare 4find 5rfind 13find_first_of 12find_last_of 17find_first_not_of \
                               16find_last_not_of";

/// The runtime that a module's front end links it with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Runtime {
    C,
    /// It is built on POSIX threads and clocks.
    Cxx,
    /// It is built on all of the C library. Rust makes it undefined to define such a symbol again.
    Rust,
}

pub(crate) struct Library {
    runtime: Runtime,
    models: FxHashMap<GlobalId, &'static Model>,
}

impl Library {
    pub(crate) fn new(cx: &Context, builtins: &Builtins) -> Self {
        let runtime = runtime(cx);
        let rows = table::ALL.iter().copied().flatten();
        let by_name: FxHashMap<&[u8], &Model> = rows
            .flat_map(|row| row.names.split_ascii_whitespace().map(move |name| (name.as_bytes(), row)))
            .collect();
        let model = |id: GlobalId| {
            let name = cx.global_name(id);
            let is_standard = builtins.is_known(id) || ALSO_STANDARD.iter().any(|it| it.as_bytes() == name);
            let is_in_runtime = match runtime {
                Runtime::C => false,
                Runtime::Cxx => name.starts_with(b"pthread_") || name == b"clock_gettime",
                Runtime::Rust => true,
            };
            let listed = by_name.get(name).copied().or_else(|| string_member(name));
            let listed = listed.or_else(|| cxx_allocator(name).filter(|_| builtins.is_known(id)));
            listed
                .filter(|_| is_standard || is_in_runtime || name.starts_with(b"_"))
                .or_else(|| (builtins.is_known(id) && has_only_numbers(cx, id)).then_some(&table::ARITHMETIC))
        };
        let external = cx.globals().filter(|(_, global)| {
            global.as_function().is_some()
                && (global.is_declaration() || global.linkage == Linkage::AvailableExternally)
        });
        Self { runtime, models: external.filter_map(|(id, _)| Some((id, model(id)?))).collect() }
    }

    /// What a function of the library does.
    pub(crate) fn model(&self, function: GlobalId) -> Option<&'static Model> {
        self.models.get(&function).copied()
    }

    /// Whether the library may hand the program objects that have virtual functions: its own exceptions.
    pub(crate) fn has_virtual_functions(&self) -> bool {
        self.runtime == Runtime::Cxx
    }
}

impl Model {
    /// Whether this describes a call with these arguments, of which those that are not known are left out.
    pub(crate) fn applies(&self, cx: &Context, args: &[Value]) -> bool {
        const PROT_EXEC: u64 = 4;
        let constant = |position: u8| cx.as_u64(*args.get(usize::from(position))?);
        match self.condition {
            None => true,
            Some(Condition::NotExecutable(position)) => {
                constant(position).is_some_and(|it| it & PROT_EXEC == 0)
            }
            Some(Condition::NoKernelCode) => constant(0).is_some_and(|entry| !matches!(entry, 32 | 33)),
            Some(Condition::PlainSystemCall) => {
                constant(0).is_some_and(|it| plain_system_calls(cx).contains(&it))
            }
        }
    }
}

/// The numbers of `gettid`, `futex`, `getrandom` and `statx`.
fn plain_system_calls(cx: &Context) -> &'static [u64] {
    let mut parts = cx.triple.split(|&byte| byte == b'-');
    match (parts.next(), parts.any(|part| part == b"linux")) {
        (Some(b"x86_64"), true) => &[186, 202, 318, 332],
        (Some(b"aarch64" | b"riscv64"), true) => &[178, 98, 278, 291],
        _ => &[],
    }
}

/// Whether a declared variable is part of the environment: a standard stream, or type information of C++.
pub(crate) fn is_library_variable(name: &[u8]) -> bool {
    let streams = ["stdin", "stdout", "stderr", "__stdinp", "__stdoutp", "__stderrp", "__dso_handle"];
    streams.iter().any(|it| it.as_bytes() == name)
        || name.starts_with(b"_ZTVN10__cxxabiv1")
        || name.starts_with(b"_ZTISt")
}

/// Whether a name is one of the C++ standard library, whose inline definitions are those of the library itself.
pub(crate) fn is_in_namespace_std(name: &[u8]) -> bool {
    ["_ZSt", "_ZNSt", "_ZNKSt", "_ZNSa", "_ZNKSa", "_ZTVSt"]
        .iter()
        .any(|prefix| name.starts_with(prefix.as_bytes()))
}

/// Whether a function is C++'s `operator new` or `operator delete`. Whoever replaces one must keep its contract.
pub(crate) fn is_cxx_allocator(name: &[u8]) -> bool {
    cxx_allocator(name).is_some()
}

fn cxx_allocator(name: &[u8]) -> Option<&'static Model> {
    match name.get(..4)? {
        b"_Znw" | b"_Zna" => Some(&table::OPERATOR_NEW),
        b"_Zdl" | b"_Zda" => Some(&table::NOTHING),
        _ => None,
    }
}

fn string_member(name: &[u8]) -> Option<&'static Model> {
    let is_among = |prefix: &[u8], members: &str| {
        let member =
            name.strip_prefix(prefix).and_then(|rest| rest.strip_prefix(STRING_CLASS)).unwrap_or_default();
        members.split_ascii_whitespace().any(|it| member.starts_with(it.as_bytes()))
    };
    // One that takes an rvalue also takes over its text.
    let edit = (is_among(b"_ZN", STRING_EDITS) && !name.ends_with(b"EOS4_")).then_some(&table::STRING_EDIT);
    edit.or_else(|| is_among(b"_ZNK", STRING_SEARCHES).then_some(&table::NOTHING))
}

fn has_only_numbers(cx: &Context, function: GlobalId) -> bool {
    let is_number = |&ty: &_| matches!(cx.ty(ty), Type::Void | Type::Int(_) | Type::Float(_));
    cx.signature(cx.global(function).value_type)
        .is_some_and(|it| !it.variadic && is_number(&it.result) && it.params.iter().all(is_number))
}

fn runtime(cx: &Context) -> Runtime {
    let idents = cx.named_metadata().iter().filter(|named| cx.name(named.name) == b"llvm.ident");
    let producers =
        idents.flat_map(|named| &named.nodes).filter_map(|&node| cx.node(node).operands().first());
    if producers.filter_map(|producer| producer.as_string()).any(|it| cx.name(it).starts_with(b"rustc ")) {
        Runtime::Rust
    } else if cx.globals().any(|(id, _)| is_of_cxx_runtime(cx.global_name(id))) {
        Runtime::Cxx
    } else {
        Runtime::C
    }
}

fn is_of_cxx_runtime(name: &[u8]) -> bool {
    name == b"__gxx_personality_v0" || name == b"__cxa_begin_catch" || is_in_namespace_std(name)
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_is_in_two_rows() {
        let mut seen = rustc_hash::FxHashSet::default();
        for name in
            super::table::ALL.iter().copied().flatten().flat_map(|row| row.names.split_ascii_whitespace())
        {
            assert!(seen.insert(name), "{name}");
        }
    }
}
