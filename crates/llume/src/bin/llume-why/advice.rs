//! What the user could change, in the terms of their language.

use llume::ir::debug_schema::DiField;
use llume::ir::{Context, Reason, Step};

use crate::describe::declaration;
use crate::locate::Input;
use crate::optimize::Optimizer;
use crate::story::{Cause, Site, Story};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Rust,
}

impl Language {
    pub(crate) fn of(cx: &Context) -> Self {
        let mut compilers = cx.named_metadata().iter().filter(|named| cx.name(named.name) == b"llvm.ident");
        let is_rustc = |&node: &_| {
            cx.node(node)
                .operands()
                .iter()
                .filter_map(|it| it.as_string())
                .any(|it| cx.name(it).starts_with(b"rustc"))
        };
        let file = cx.source_filename.as_deref().unwrap_or_default();
        let is_cpp_file = [&b".cpp"[..], b".cc", b".cxx"].iter().any(|extension| file.ends_with(extension));
        if compilers.any(|named| named.nodes.iter().any(is_rustc)) {
            Self::Rust
        } else if is_cpp_file || cx.globals().any(|(id, _)| cx.global_name(id).starts_with(b"_Z")) {
            Self::Cpp
        } else {
            Self::C
        }
    }
}

/// The analyses word their help for C. This is for Rust, by the name of the reason.
const FOR_RUST: &[(&str, &str)] = &[
    (
        "argument-may-alias",
        "take the parameter as `&mut T`, or as `&T` with no `Cell` in it; or read it into a local before the loop",
    ),
    ("aliased", "take the parameter as `&mut T`, or as `&T` with no `Cell` in it"),
    (
        "global-is-visible",
        "if no other crate uses the static, drop `pub` and `#[no_mangle]`; or read it into a local before the loop",
    ),
    ("only-declared", "mark it `#[inline]` in its own crate, or build with link-time optimization"),
    (
        "passed-to-call",
        "pass a copy, or let the optimizer see the callee: `#[inline]`, or link-time optimization",
    ),
    ("passed-to-capturing-call", "let the optimizer see the callee: `#[inline]`, or link-time optimization"),
    ("passed-to-unknown-call", "pass a copy, or make the function generic in place of `dyn` or `fn`"),
    ("unknown-callee", "make the function generic in place of `dyn` or `fn`"),
    ("unknown-callers", "if no other crate calls it, drop `pub` and `#[no_mangle]`"),
    ("call-reads-and-writes", "if its result does not change, call it once before the loop"),
    ("call-ends-block", "if its result does not change, call it once before the loop"),
];

pub(crate) const COPY: &str =
    "if the memory does not change meanwhile, read it into a local variable before the loop";

/// The change that would remove the root cause, or else the nearest cause in the same function.
/// `causes` are the `steps` in words.
pub(crate) fn on_chain(steps: &[Step], causes: &[Cause], language: Language) -> Option<String> {
    let help = |step: &Step| in_language(step.reason, language);
    let ((root, earlier), told) = (steps.split_last()?, causes.last()?);
    if told.site.in_library || told.message.contains("inline assembly") {
        return None;
    } else if root.reason.name == "argument-may-alias" && told.message.contains("`this`") {
        return Some(COPY.into());
    }
    // A declaration can be told what its body would show, and the step that led to it knows what that is.
    let of_caller = || earlier.last().filter(|_| root.reason.name == "only-declared").and_then(help);
    let nearby =
        || earlier.iter().rev().take_while(|step| step.place.global() == root.place.global()).find_map(help);
    of_caller().or_else(|| help(root)).or_else(nearby)
}

fn in_language(reason: &Reason, language: Language) -> Option<String> {
    let is_for_c = |help: &str| {
        ["__attribute__", "`static`", "noexcept", "`restrict`", "`-f"].iter().any(|it| help.contains(it))
    };
    match language {
        Language::C => reason.help.map(|help| {
            help.replace("`noexcept` or ", "").replace("`noexcept`", "`__attribute__((nothrow))`")
        }),
        Language::Cpp => reason.help.map(|help| help.replace("`restrict`", "`__restrict`")),
        Language::Rust => {
            let own = FOR_RUST.iter().find(|(name, _)| *name == reason.name).map(|(_, help)| *help);
            own.or(reason.help.filter(|help| !is_for_c(help))).map(Into::into)
        }
    }
}

const NO_DEBUG_INFO: &str =
    "the module has no debug info, so the IR is shown; for source lines, compile with `-g`";
const NO_SOURCE: &str = "some source files were not found; name their folder with `--source-root`";
const UNOPTIMIZED: &str = "the module was compiled without optimization, so nothing is inlined and there is less to know about \
                           aliasing; compile with `-O2` (rustc: `-O`) to see what stays in a real build";
const NOT_INLINED: &str = "some causes are inline functions, which llume does not inline; compile with `-O2` to see what \
                           stays in a real build";

/// How a different input would give better answers.
pub(crate) fn on_the_input(optimizer: &Optimizer, input: &Input, story: &Story) -> Vec<&'static str> {
    let module = optimizer.module();
    let cx = module.context();
    let is_unoptimized = |unit| cx.node(unit).field(DiField::IsOptimized).as_int().unwrap_or(0) == 0;
    let unit =
        module.funcs().find_map(|func| cx.node(declaration(cx, func.id())?).field(DiField::Unit).as_node());
    let is_unoptimized = optimizer.was_optnone || unit.is_some_and(is_unoptimized);
    let lacks_text =
        |site: &Site| !site.in_library && site.location.as_ref().is_some_and(|at| at.excerpt.is_none());
    let blames_inline = || story.root_causes.iter().any(|root| root.cause.reason == "inline-body");
    [
        (!input.has_debug_info && story.explanations().next().is_some()).then_some(NO_DEBUG_INFO),
        story.explanations().any(|it| lacks_text(&it.site)).then_some(NO_SOURCE),
        if is_unoptimized { Some(UNOPTIMIZED) } else { blames_inline().then_some(NOT_INLINED) },
    ]
    .into_iter()
    .flatten()
    .collect()
}
