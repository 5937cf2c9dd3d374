//! What there is to tell, in words that are safe to show. Every format writes this and nothing else.

use std::ops::Range;

#[derive(Default)]
pub(crate) struct Story {
    pub(crate) answers: Vec<Answer>,
    /// Deepest loops first.
    pub(crate) findings: Vec<Finding>,
    /// Those that block the most come first.
    pub(crate) root_causes: Vec<RootCause>,
    pub(crate) hidden: Hidden,
    /// What to know about the input, such as that it has no debug info.
    pub(crate) notes: Vec<&'static str>,
}

/// How many findings are left out, for each reason.
#[derive(Default)]
pub(crate) struct Hidden {
    pub(crate) in_library: usize,
    pub(crate) by_nature: usize,
    pub(crate) over_limit: usize,
}

/// Something that stays, though the optimizer would like to remove or move it.
pub(crate) struct Finding {
    pub(crate) kind: Missed,
    pub(crate) loop_depth: u32,
    pub(crate) explanation: Explanation,
    /// Why the callee that is blamed writes memory at all. Removing this cause would do as well.
    pub(crate) callee_causes: Vec<Cause>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Missed {
    Allocation,
    Call,
    Load,
    Freeze,
}

impl Missed {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Allocation => "heap-allocation",
            Self::Call => "call-in-loop",
            Self::Load => "load-in-loop",
            Self::Freeze => "freeze",
        }
    }
}

/// The answer to a question.
pub(crate) struct Answer {
    /// The name of the parameter or instruction, `return`, or nothing for the function.
    pub(crate) value: Option<String>,
    /// An attribute, or `removed` for whether an instruction goes.
    pub(crate) attribute: &'static str,
    pub(crate) holds: bool,
    pub(crate) explanation: Explanation,
}

/// An effect, and its chain of causes down to the root.
pub(crate) struct Explanation {
    pub(crate) message: String,
    pub(crate) site: Site,
    pub(crate) causes: Vec<Cause>,
    pub(crate) help: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Cause {
    /// The stable name of the reason.
    pub(crate) reason: &'static str,
    /// A clause that can follow "because".
    pub(crate) message: String,
    pub(crate) site: Site,
}

pub(crate) struct RootCause {
    pub(crate) cause: Cause,
    pub(crate) findings: usize,
}

/// Where something happens.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    /// The function whose body holds it.
    pub(crate) function: Option<String>,
    /// In the source if there is debug info for it, and else in the IR.
    pub(crate) location: Option<Location>,
    /// Whether it is in a system header or the standard library, with no line of the user's to show.
    pub(crate) in_library: bool,
    /// The library function that the user's line calls, and that was inlined there.
    pub(crate) inlined_from: Option<String>,
    /// The line of `function` that calls the user's inlined function in which this is, as `file:line`.
    pub(crate) inlined_at: Option<String>,
    /// Its line in the input.
    pub(crate) ir: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Location {
    pub(crate) file: String,
    pub(crate) line: usize,
    /// Counted from 1, or zero if it is not known.
    pub(crate) column: usize,
    pub(crate) is_in_ir: bool,
    /// There is none if the file cannot be read.
    pub(crate) excerpt: Option<Excerpt>,
}

/// A line of text, and the bytes of it to underline.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Excerpt {
    pub(crate) text: String,
    pub(crate) span: Range<usize>,
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        if self.column == 0 { Ok(()) } else { write!(f, ":{}", self.column) }
    }
}

impl Story {
    pub(crate) fn explanations(&self) -> impl Iterator<Item = &Explanation> {
        self.answers.iter().map(|it| &it.explanation).chain(self.findings.iter().map(|it| &it.explanation))
    }
}
