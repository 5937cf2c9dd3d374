//! Says how a different input would give better answers.

use crate::diagnostics::Diagnostics;
use crate::language::Language;
use crate::source::{Sources, Unavailable};
use crate::subject::{Stage, Subject};

const FILES_NAMED: usize = 3;

const NO_DEBUG_INFO: &str =
    "the module has no debug info, so the IR is shown; for source lines, compile with `-g`";
const UNOPTIMIZED: &str = "the module was compiled without optimization, so nothing is inlined and there is less to know about \
                           aliasing; compile with `-O2` (rustc: `-O`) to see what stays in a real build";
const NOT_INLINED: &str = "some causes are inline functions, which llume does not inline; let LLVM's passes run on the \
                           module first to see what stays in a real build";
pub(crate) const FOREIGN_PROFILE: &str = "no function of the module has run in the profile, so the findings are ranked by \
                                          estimates; profile the program that this module is part of, with its symbols";

pub(crate) fn on_the_input(subject: &Subject, sources: &Sources, diagnostics: &Diagnostics) -> Vec<String> {
    let has_places = diagnostics.explanations().next().is_some();
    let files = |why| {
        let names = Some(sources.unavailable(why)).filter(|names| has_places && !names.is_empty())?;
        let more = if names.len() > FILES_NAMED { ", ..." } else { "" };
        Some(names[..names.len().min(FILES_NAMED)].join(", ") + more)
    };
    let blames_inline = || diagnostics.root_causes.iter().any(|root| root.cause.reason == "inline-body");
    [
        (!sources.has_debug_info && has_places).then(|| NO_DEBUG_INFO.into()),
        files(Unavailable::NotInRoots).map(|files| {
            format!("some source files are not in a source root ({files}); name their folder with `--source-root`")
        }),
        files(Unavailable::Changed).map(|files| {
            format!("some source files do not match their checksums, and are not shown ({files}); compile them again")
        }),
        match subject.stage {
            Stage::Unoptimized => Some(UNOPTIMIZED.into()),
            Stage::BeforePasses if blames_inline() && sources.language != Language::Rust => Some(NOT_INLINED.into()),
            Stage::BeforePasses | Stage::Optimized => None,
        },
    ]
    .into_iter()
    .flatten()
    .collect()
}
