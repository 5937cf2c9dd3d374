//! Says how a different input would give better answers.

use std::collections::BTreeSet;

use crate::diagnostics::{Diagnostics, Ranking};
use crate::language::Language;
use crate::options::Options;
use crate::source::{Sources, Unavailable};
use crate::subject::{Stage, Subject};

const FILES_NAMED: usize = 3;

const NO_DEBUG_INFO: &str =
    "the module has no debug info, so the IR is shown; for source lines, compile with `-g`";
const UNOPTIMIZED: &str = "the module was compiled without optimization, so nothing is inlined and there is less to know about \
                           aliasing; compile with `-O2` (rustc: `-O`) to see what stays in a real build";
const NOT_INLINED: &str = "some causes are inline functions, which llume does not inline; let LLVM's passes run on the \
                           module first to see what stays in a real build";
const FOREIGN_PROFILE: &str = "no function of the module has run in the profile, so the findings are ranked by \
                                          estimates; profile the program that this module is part of, with its symbols";

/// What was amiss in any of the modules.
#[derive(Default)]
pub(crate) struct Notes {
    lacks_debug_info: bool,
    is_unoptimized: bool,
    is_not_inlined: bool,
    outside_roots: BTreeSet<String>,
    changed: BTreeSet<String>,
}

impl Notes {
    pub(crate) fn add(&mut self, subject: &Subject, sources: &Sources) {
        self.lacks_debug_info |= !sources.has_debug_info && subject.module().funcs().next().is_some();
        self.is_unoptimized |= subject.stage == Stage::Unoptimized;
        self.is_not_inlined |= subject.stage == Stage::BeforePasses && sources.language != Language::Rust;
        self.outside_roots.extend(sources.unavailable(Unavailable::NotInRoots));
        self.changed.extend(sources.unavailable(Unavailable::Changed));
    }

    /// The notes that bear on these diagnostics.
    pub(crate) fn for_reader_of(&self, diagnostics: &Diagnostics, options: &Options) -> Vec<String> {
        let has_places = diagnostics.explanations().next().is_some();
        let listed = |files: &BTreeSet<String>| {
            let more = (files.len() > FILES_NAMED).then_some("...");
            let names: Vec<&str> = files.iter().take(FILES_NAMED).map(String::as_str).chain(more).collect();
            (has_places && !names.is_empty()).then(|| names.join(", "))
        };
        let is_foreign = options.profile.is_some()
            && diagnostics.ranked_by != Ranking::Profile
            && !diagnostics.findings.is_empty();
        let blames_inline = diagnostics.root_causes.iter().any(|root| root.cause.reason == "inline-body");
        [
            is_foreign.then(|| FOREIGN_PROFILE.into()),
            (self.lacks_debug_info && has_places).then(|| NO_DEBUG_INFO.into()),
            listed(&self.outside_roots).map(|files| {
                format!("some source files are not in a source root ({files}); name their folder with `--source-root`")
            }),
            listed(&self.changed).map(|files| {
                format!("some source files do not match their checksums, and are not shown ({files}); compile them again")
            }),
            self.is_unoptimized.then(|| UNOPTIMIZED.into()),
            (self.is_not_inlined && blames_inline).then(|| NOT_INLINED.into()),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
