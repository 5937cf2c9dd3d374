//! What the user could change, in the terms of their language.
//!
//! Advice must never change what a program does. So each piece either cannot, as when the compiler or linker checks
//! the change, or opens with the condition that the user must be sure of. An analysis knows only its own step of a chain,
//! and cannot tell what is safe for the whole finding: the advice is therefore chosen here, by the names of reasons.

use crate::diagnostics::{Cause, Chain, Finding, FindingKind};
use crate::language::Language;

const READ_ONCE: &str = "if nothing changes this value while the loop runs, read it into a local variable before the loop, \
                         at a point where its address is valid";
const KEEP_IN_LOCAL: &str = "keep the value in a local variable during the loop, and store it on every way out. Be sure that \
                             no other thread uses it meanwhile, and that whatever is listed above either does not touch it, \
                             or gets a store before and a reload after";
const CALL_ONCE: &str = "if the call has no side effect and gives the same result in every iteration, call it once before the \
                         loop, at a point where that cannot fail";
const RESERVE: &str =
    "reserve the final capacity once, or keep one buffer and reuse it, so that it does not grow step by step";
const BORROW: &str = "if the original lives long enough and neither is changed meanwhile, use a reference to it in place of a copy";
const UNSHARE: &str =
    "if no copy of the counted pointer outlives this function, use a plain value and pass references to it";
const REUSE: &str = "if no pointer to it is used after it is freed or the function returns, reuse one buffer (cleared, if its \
                     first contents matter), or use a small array on the stack when the size fits";
const MAKE_LOCAL: &str = "if nothing frees it elsewhere or uses it after this function returns, and the stack has room, \
                          make it a local variable";
const POOL: &str = "if many such objects live and die together, take them from one arena or pool, which must outlive them all";

/// What the advice on a finding may say of the callee of its call.
pub(crate) struct Callee<'a> {
    /// Its name in the IR.
    pub(crate) symbol: &'a str,
    /// If it is only declared, returns a pointer and takes an integer, the position of the first integer.
    pub(crate) size_argument: Option<usize>,
    /// The function that a call through a pointer mostly ran in the profile.
    pub(crate) usual_target: Option<&'a str>,
}

pub(crate) fn on_finding(finding: &Finding, callee: &Callee, language: Language) -> Option<String> {
    let chain = &finding.explanation.causes;
    // One change at the root is enough only if nothing else blocks.
    let at_the_root = || on_chain(chain, language).filter(|_| finding.other_blockers.is_empty());
    let or_at_the_root =
        |general: &str| Some(at_the_root().map_or(general.into(), |help| format!("{general}; or, {help}")));
    match finding.kind {
        FindingKind::Load => or_at_the_root(READ_ONCE),
        FindingKind::Store => Some(KEEP_IN_LOCAL.into()),
        FindingKind::Call => match callee.size_argument {
            Some(size) => Some(declare_allocator(callee.symbol, size)),
            None => or_at_the_root(CALL_ONCE),
        },
        FindingKind::Allocation => Some(on_allocation(finding, language)),
        FindingKind::Copy => on_copy(chain.last()?.reason, language).map(Into::into),
        FindingKind::IndirectCall => Some(on_indirect_call(finding, callee, language)),
        FindingKind::Freeze => on_chain(chain, language),
    }
}

fn declare_allocator(symbol: &str, size: usize) -> String {
    let flag = format!("-allocator={symbol},size={size}");
    // The user will paste it into a shell.
    let is_plain = symbol.chars().all(|it| it.is_ascii_alphanumeric() || "_.".contains(it));
    let flag = if is_plain { flag } else { format!("'{}'", flag.replace('\'', r"'\''")) };
    format!(
        "if each call only returns new memory, with its size in argument {size}, declare it an allocator with `{flag}`, \
         and add `,free=NAME` unless a collector frees its objects"
    )
}

fn on_allocation(finding: &Finding, language: Language) -> String {
    let chains = || std::iter::once(&finding.explanation.causes).chain(&finding.other_blockers);
    let has = |reasons: &[&str]| chains().flatten().any(|cause| reasons.contains(&cause.reason));
    let library_function = finding.explanation.site.inlined_from.iter().chain(&finding.charged_for);
    let is_in =
        |names: &[&str]| library_function.clone().any(|path| names.iter().any(|name| path.contains(name)));
    let outlives = has(&["returned", "stored", "stored-in-shared-memory", "stored-to-global", "too-tangled"]);
    if is_in(&["::Rc<", "::Rc>", "::Arc<", "::Arc>", "make_shared"]) {
        UNSHARE.into()
    } else if is_in(&["::clone", "::to_owned", "::to_string", "::to_vec", "::substr"]) {
        BORROW.into()
    } else if has(&["reallocates"])
        || is_in(&["grow", "push", "append", "insert", "entry", "emplace", "extend", "operator+="])
    {
        RESERVE.into()
    } else if has(&["size-not-constant", "allocates-in-profile"]) && !outlives {
        REUSE.into()
    } else if let Some(help) =
        on_chain(&finding.explanation.causes, language).filter(|_| chains().count() == 1)
    {
        help
    } else if outlives {
        POOL.into()
    } else if has(&["kept-in-memory", "not-followed", "recursive", "may-be-reentered"]) {
        format!("{MAKE_LOCAL}; or, {POOL}")
    } else {
        MAKE_LOCAL.into()
    }
}

fn on_copy(reason: &str, language: Language) -> Option<&'static str> {
    Some(match (reason, language) {
        ("copied-for-call", Language::C) => {
            "if neither the copy nor the original is changed during the call, pass a `const` pointer to the original"
        }
        ("copied-for-call", _) => {
            "if neither the copy nor the original is changed during the call, pass a reference"
        }
        ("copy-is-only-read" | "copied-to-new-allocation" | "copies-in-profile", _) => BORROW,
        ("built-in-temporary", _) => {
            "if nothing uses the destination while the value is built, build it there directly"
        }
        ("same-copy-each-iteration", _) => {
            "if the loop changes neither the source nor the destination, copy once, in the first iteration"
        }
        _ => {
            "if the copy is never changed and the original outlives it unchanged, keep a pointer or an index in its place"
        }
    })
}

fn on_indirect_call(finding: &Finding, callee: &Callee, language: Language) -> String {
    let is_virtual = finding.explanation.causes.last().is_some_and(|root| root.reason == "virtual-call");
    match (language, callee.usual_target) {
        _ if finding.charged_for.is_some() => {
            "if the library has an operation that does the same for many elements at once, or that takes the callee's type \
             as a generic argument, use that"
                .into()
        }
        (Language::Rust, _) => "if the types are known where this is called, use a generic parameter or an enum in place of `dyn` or `fn`".into(),
        _ if is_virtual => "if no class overrides the method further, declare it `final` and call it through that class".into(),
        (_, Some(target)) => format!("compare the pointer with `{target}`, which the profile shows it mostly is, and call that by name when they are equal, so that it can be inlined"),
        (Language::Cpp, None) => "if the callee is known where this is called, pass it as a template argument or a lambda".into(),
        (Language::C, None) => "compare the pointer with its usual value, and call that function by name when they are equal, so that it can be inlined".into(),
    }
}

/// The change that would remove the root cause, or else the nearest cause in the same function.
pub(crate) fn on_chain(chain: &Chain, language: Language) -> Option<String> {
    let (root, earlier) = chain.split_last()?;
    if root.site.in_library || root.message.contains("inline assembly") || root.message.contains("`this`") {
        return None;
    }
    let help = |cause: &std::sync::Arc<Cause>| on_reason(cause.reason, language);
    // A declaration can be told what its body would show, and the step that led to it knows what that is.
    let of_caller = || earlier.last().filter(|_| root.reason == "only-declared").and_then(help);
    let nearby =
        || earlier.iter().rev().take_while(|it| it.site.function == root.site.function).find_map(help);
    of_caller().or_else(|| help(root)).or_else(nearby).map(Into::into)
}

fn on_reason(reason: &str, language: Language) -> Option<&'static str> {
    use Language::{C, Cpp, Rust};
    Some(match (reason, language) {
        ("argument-may-alias" | "aliased", C) => {
            "if no other pointer reaches that memory while the function runs, declare the parameter `restrict`"
        }
        ("argument-may-alias" | "aliased", Cpp) => {
            "if no other pointer reaches that memory while the function runs, declare the parameter `__restrict`"
        }
        ("argument-may-alias" | "aliased", Rust) => {
            "if no other pointer reaches that memory meanwhile, take the parameter as `&mut T`, or as `&T` with no `Cell` in it"
        }
        ("global-is-visible", Rust) => "if no other crate uses the static, drop `pub` and `#[no_mangle]`",
        ("global-is-visible", _) => "if no other file uses the variable, declare it `static`",
        ("stored-to-global", Rust) => {
            "if nothing reads the pointer back from the static, do not store it there"
        }
        ("stored-to-global", _) => {
            "if nothing reads the pointer back from the global, do not store it there, or declare the global `static`"
        }
        (
            "only-declared" | "passed-to-call" | "passed-to-capturing-call" | "passed-to-freeing-call",
            Rust,
        ) => {
            "let the optimizer see the callee's body: mark it `#[inline]`, or build with link-time optimization"
        }
        ("passed-to-call" | "passed-to-capturing-call" | "passed", _) if language != Rust => {
            "if the callee keeps no copy of the pointer, mark its parameter `__attribute__((noescape))`"
        }
        ("only-declared" | "passed-to-freeing-call", _) => {
            "let the optimizer see the callee's body: define it in this file, or build with link-time optimization"
        }
        ("callee-unwinds" | "call-writes-and-unwinds" | "call-ends-block", Cpp) => {
            "if the callee never throws, declare it `noexcept`"
        }
        ("callee-unwinds" | "call-writes-and-unwinds" | "call-ends-block", C) => {
            "if no exception ever leaves the callee, declare it `__attribute__((nothrow))`"
        }
        ("unknown-callee" | "passed-to-unknown-call", Rust) => {
            "if the callee is known where this is called, use a generic parameter in place of `dyn` or `fn`"
        }
        ("unknown-callee" | "passed-to-unknown-call", _) => {
            "if it is always the same function, call it by name"
        }
        ("unknown-callers", Rust) => "if no other crate calls it, drop `pub` and `#[no_mangle]`",
        ("unknown-callers", _) => "if no other file calls it and its address is not needed, make it `static`",
        ("replaceable-body", C | Cpp) => "if nothing is meant to override it, make it `static`",
        ("inline-body", C | Cpp) => {
            "if it has no static local and nothing compares its address, make it `static`"
        }
        ("errno", C | Cpp) => {
            "if the program never reads `errno` after a math function, compile with `-fno-math-errno`"
        }
        ("converted-to-integer", _) => {
            "if the integer is only used to find an offset, keep an index in place of it"
        }
        ("may-be-null", _) => "if the pointer is never null there, pass a reference, or test it first",
        ("returned", _) => {
            "if the caller can hold the object for as long as it is used, let the caller provide the memory"
        }
        ("freed-elsewhere", _) => {
            "if the object is not used after the allocating function returns, free it in that function"
        }
        ("too-large" | "frame-full", _) => {
            "if every thread's stack has room for it, make it a local variable, or raise `-max-heap-to-stack-size`"
        }
        ("endless-loop", _) => "if the loop has a fixed bound, count up to that bound",
        ("argument-may-be-undefined" | "memory-may-be-undefined" | "result-may-be-undefined", _) => {
            "if the value is always initialized, let the front end mark it `noundef`"
        }
        _ => return None,
    })
}
