//! What to explain, and what there is to go by besides the module.

use std::path::PathBuf;

use llume_attributor::Kind;
use llume_ir::Place;

use crate::baseline::Baseline;
use crate::profile::Profile;

/// The settings of [`explain`](crate::explain).
#[derive(Default)]
#[non_exhaustive]
pub struct Options {
    /// A question. Without one, the findings of the whole module are listed.
    pub query: Query,
    /// Whether to list what is in libraries, and what has to stay, too.
    pub show_all: bool,
    /// The most findings to list.
    pub limit: Option<usize>,
    /// The folders in which source files are looked for, in order. No file outside them is ever read.
    pub source_roots: Vec<PathBuf>,
    /// If there are any, the folders of the user's own code, as debug info spells them. All else counts as library.
    pub own_code: Vec<PathBuf>,
    /// A measured run, by which findings are ranked.
    pub profile: Option<Profile>,
    /// An earlier run's findings, which are then not listed again.
    pub baseline: Option<Baseline>,
}

/// What a question is about. A part that is left out stands for all that fit the others.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// A symbol, or the end of a demangled path such as `Parser::next`.
    pub function: Option<String>,
    /// A variable of the source, a name in the IR such as `%7`, or `return`.
    pub value: Option<String>,
    /// The one attribute to ask about.
    pub attribute: Option<Kind>,
}

impl Query {
    pub(crate) fn is_asked(&self) -> bool {
        self.function.is_some() || self.value.is_some() || self.attribute.is_some()
    }
}

/// The text that a module was parsed from.
pub struct IrText {
    /// The name of its file.
    pub name: String,
    /// The text.
    pub bytes: Vec<u8>,
    /// The offset at which a place starts in the text, as `llume_text::SourceMap::offset` gives it.
    pub offset_of: Box<dyn Fn(Place) -> Option<usize>>,
}
