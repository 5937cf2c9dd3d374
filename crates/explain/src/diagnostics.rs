//! What there is to tell, in words that are safe to show. Every format writes this and nothing else.

use std::ops::Range;
use std::sync::Arc;

/// All that [`explain`](crate::explain) has to say about a module.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diagnostics {
    /// The answers to the query.
    pub answers: Vec<Answer>,
    /// The missed optimizations, the most costly first. With a baseline, only the new ones.
    pub findings: Vec<Finding>,
    /// What the findings' costs come from.
    pub ranked_by: Ranking,
    /// The last causes of the findings. Those that block the most findings come first.
    pub root_causes: Vec<RootCause>,
    /// How many findings are left out.
    pub hidden: Hidden,
    /// If there was a baseline, those of its findings that are no longer found.
    pub gone: Option<Vec<GoneFinding>>,
    /// What to know about the input, such as that it has no debug info.
    pub notes: Vec<String>,
}

/// Where the costs of findings come from. Later variants know more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ranking {
    /// Block frequencies that are estimated from loops, branch weights and calls.
    #[default]
    Estimate,
    /// The same, starting from the module's function entry counts.
    EntryCounts,
    /// A measured [`Profile`](crate::Profile).
    Profile,
}

/// How many findings are left out, for each reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hidden {
    /// Those in system headers and libraries.
    pub in_library: usize,
    /// Those where nothing was missed, such as a call that is made for its effect.
    pub by_nature: usize,
    /// Those past [`Options::limit`](crate::Options::limit).
    pub over_limit: usize,
    /// Those that the baseline has too, or cannot speak of.
    pub in_baseline: usize,
}

/// A missed optimization.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// What stays in the code.
    pub kind: FindingKind,
    /// A fingerprint that stays the same when lines move.
    pub id: String,
    /// How many loops of its function are around it.
    pub loop_depth: u32,
    /// Executed instructions: in the profiled run, or else estimated for one run from the module's entry points.
    pub cost: f64,
    /// With a profile, its part of the whole run, from 0 to 1.
    pub share: Option<f64>,
    /// The finding, the first thing that blocks the optimization, and the advice.
    pub explanation: Explanation,
    /// The variables or fields that are loaded or stored, such as `s->count`, where debug info tells. A macro may have several.
    pub memory: Vec<String>,
    /// A chain of causes for each other thing that blocks it.
    pub other_blockers: Vec<Chain>,
    /// There are at least this many more blockers, which are too many to list.
    pub unlisted_blockers: usize,
    /// Why the callee that is blamed writes memory at all. Removing this cause would do as well.
    pub callee_causes: Chain,
    /// The library function in which the cost arises, if it is charged to a call of that function.
    pub charged_for: Option<String>,
    /// For a baseline, which may name any of them: the instructions that this finding stands for, by source place.
    pub(crate) instances: Vec<Vec<Site>>,
}

/// What stays in the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// An allocation on the heap.
    Allocation,
    /// A large or repeated copy of memory.
    Copy,
    /// A call in a loop, with loop-invariant arguments.
    Call,
    /// A frequent call through a pointer.
    IndirectCall,
    /// A store in a loop, to a loop-invariant address.
    Store,
    /// A load in a loop, from a loop-invariant address.
    Load,
    /// A `freeze` instruction.
    Freeze,
}

impl FindingKind {
    /// Its stable name, such as `heap-allocation`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Allocation => "heap-allocation",
            Self::Copy => "copy",
            Self::Call => "call-in-loop",
            Self::IndirectCall => "indirect-call",
            Self::Store => "store-in-loop",
            Self::Load => "load-in-loop",
            Self::Freeze => "freeze",
        }
    }
}

/// A finding of the baseline that is no longer found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GoneFinding {
    /// The name of its kind.
    pub kind: String,
    /// What the baseline says of it.
    pub message: String,
    /// The function that held it.
    pub function: Option<String>,
    /// Where it was then.
    pub location: Option<Location>,
}

/// The answer to a question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The name of the parameter or instruction, `return`, or nothing for the function.
    pub value: Option<String>,
    /// An attribute, or `removed` for whether an instruction is optimized away.
    pub attribute: &'static str,
    /// Whether the answer is yes.
    pub holds: bool,
    /// Why.
    pub explanation: Explanation,
}

/// Causes from the nearest to the root. Chains share the causes that they have in common.
pub type Chain = Vec<Arc<Cause>>;

/// An effect, and its chain of causes down to the root.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The effect, as a sentence.
    pub message: String,
    /// Where it is.
    pub site: Site,
    /// Its causes.
    pub causes: Chain,
    /// A change that would help, with what the user must be sure of before making it.
    pub help: Option<String>,
}

/// One link of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cause {
    /// The stable name of the reason.
    pub reason: &'static str,
    /// A clause that can follow "because".
    pub message: String,
    /// Where it is.
    pub site: Site,
}

/// A cause at which chains end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RootCause {
    /// The cause.
    pub cause: Arc<Cause>,
    /// How many findings it blocks.
    pub findings: usize,
}

/// Where something happens.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Site {
    /// The function whose body holds it.
    pub function: Option<String>,
    /// In the source if there is debug info for it, and else in the IR.
    pub location: Option<Location>,
    /// Whether it is in a system header or a library, with no line of the user's to show.
    pub in_library: bool,
    /// The library function that the user's line calls, and that was inlined there.
    pub inlined_from: Option<String>,
    /// The line of `function` that calls the user's inlined function in which this is, as `file:line`.
    pub inlined_at: Option<String>,
    /// Its line in the module's text.
    pub ir: Option<String>,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The file, as the debug info names it.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The column in bytes, counted from 1, or zero if it is not known.
    pub column: usize,
    /// Whether the file is the module's text.
    pub is_in_ir: bool,
    /// The line's text, if the file can be shown.
    pub excerpt: Option<Excerpt>,
}

/// A line of text, and the part of it to underline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line, which is cut if it is very long.
    pub text: String,
    /// The bytes of `text` to underline.
    pub span: Range<usize>,
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        if self.column == 0 { Ok(()) } else { write!(f, ":{}", self.column) }
    }
}

impl Diagnostics {
    pub(crate) fn explanations(&self) -> impl Iterator<Item = &Explanation> {
        self.answers.iter().map(|it| &it.explanation).chain(self.findings.iter().map(|it| &it.explanation))
    }
}
