//! Compares findings with those of an earlier run, by what they are and not by their line numbers.
//!
//! Old and new findings are paired off in rounds, each with a looser key than the last: the fingerprint, which has the text
//! of the source line; the position, for what has not moved; then the function, the instruction and what its root cause
//! names, which survive an edit of the line.
//! Inlining makes many instructions of one place in the source, and each run may pick another to speak for them, so all
//! of them are tried.

use std::collections::{HashMap, HashSet, VecDeque};

use md5::{Digest, Md5};
use serde_json::Value;

use crate::diagnostics::{Diagnostics, Finding, FindingKind, GoneFinding, Location, Site};
use crate::format::JSON_VERSION;
use crate::names;
use crate::printable::printable;

/// The findings of an earlier run, read from the JSON that it wrote.
#[derive(Clone, Debug)]
pub struct Baseline {
    findings: Vec<(Identity, GoneFinding)>,
    /// Whether the run ranked by cost. One that did not knew only allocations, loads, calls and `freeze`.
    knows_all_kinds: bool,
    /// How many findings the run left out for its limit or its own baseline.
    left_out: u64,
}

/// Why a text is no baseline.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BaselineError {
    /// It is not JSON.
    #[error("it is not JSON: {0}")]
    Syntax(String),
    /// It is JSON of another shape.
    #[error("it is not the output of `llume-why --format json`: {0} is missing")]
    Missing(String),
    /// A later release wrote it.
    #[error("it has version {0}, and this release reads only version {JSON_VERSION}")]
    Version(u64),
}

/// What a finding is. Only its `line` changes when lines move.
#[derive(Clone, Debug)]
struct Identity {
    fingerprint: Option<String>,
    kind: String,
    function: String,
    /// The kind, the function, and the instruction without the numbers of its values.
    instruction: String,
    root_reason: String,
    /// The names that the root cause quotes.
    root_names: String,
    /// The file and line in the source.
    line: Option<(String, usize)>,
    column: usize,
}

impl Identity {
    fn new(
        kind: &str,
        function: Option<&str>,
        ir: Option<&str>,
        root: Option<(&str, &str)>,
        location: Option<&Location>,
    ) -> Self {
        let (reason, message) = root.unwrap_or_default();
        let ir = ir.map(|ir| ir.split_once(" = ").map_or(ir, |(_result, operation)| operation));
        Self {
            fingerprint: None,
            kind: kind.into(),
            function: function.unwrap_or_default().into(),
            instruction: format!(
                "{kind}\n{}\n{}",
                function.unwrap_or_default(),
                without_numbers(ir.unwrap_or_default())
            ),
            root_reason: reason.into(),
            root_names: without_numbers(&message.split('`').skip(1).step_by(2).collect::<Vec<_>>().join(" ")),
            line: location.filter(|at| !at.is_in_ir).map(|at| (at.file.clone(), at.line)),
            column: location.map_or(0, |at| at.column),
        }
    }

    /// Only the instruction that speaks for the finding has a known root cause.
    fn of(finding: &Finding, site: &Site) -> Self {
        let root = finding.explanation.causes.last().filter(|_| *site == finding.explanation.site);
        let root = root.map(|root| (root.reason, &*root.message));
        let identity = Self::new(
            finding.kind.name(),
            site.function.as_deref(),
            site.ir.as_deref(),
            root,
            site.location.as_ref(),
        );
        Self { fingerprint: Some(finding.id.clone()), ..identity }
    }

    /// What must be equal in a round, unless this identity takes no part in it.
    fn key(&self, round: Round) -> Option<(&str, &str, usize, usize)> {
        let has_root = !self.root_reason.is_empty();
        match round {
            Round::Fingerprint => Some((self.fingerprint.as_deref()?, &self.function, 0, 0)),
            Round::Position => {
                self.line.as_ref().map(|(file, line)| (&*self.instruction, &**file, *line, self.column))
            }
            Round::RootAndColumn => has_root.then_some((&self.instruction, &self.root_names, 0, self.column)),
            Round::Column => Some((&self.instruction, "", 0, self.column)),
            Round::Root => has_root.then_some((&self.instruction, &self.root_names, 0, 0)),
            Round::Instruction => has_root.then_some((&self.instruction, "", 0, 0)),
        }
    }

    /// A run merges the findings of one `line` that have this in common, and lists only one of them.
    fn merged_on(&self, line: &(String, usize)) -> ((String, usize), [String; 4]) {
        (line.clone(), [&self.kind, &self.function, &self.root_reason, &self.root_names].map(String::clone))
    }
}

/// What an old and a new finding have in common, besides the function.
#[derive(Clone, Copy)]
enum Round {
    Fingerprint,
    Position,
    RootAndColumn,
    Column,
    Root,
    Instruction,
}

/// A finding's [`id`](Finding::id). With source, it does not depend on the function that the line was inlined into.
pub(crate) fn fingerprint(finding: &Finding) -> String {
    let site = &finding.explanation.site;
    let source =
        site.location.as_ref().filter(|at| !at.is_in_ir).and_then(|at| Some((at, at.excerpt.as_ref()?)));
    let text = match source {
        Some((at, excerpt)) => {
            let (before, after) = excerpt.text.split_at(excerpt.span.start);
            let dense = |text: &str| text.split_whitespace().collect::<String>();
            let file = at.file.rsplit(['/', '\\']).next().unwrap_or_default();
            [finding.kind.name(), file, &dense(before), &dense(after)].join("\n")
        }
        None => {
            let identity = Identity::of(finding, site);
            [identity.instruction, identity.root_names].join("\n")
        }
    };
    format!("{:.16x}", Md5::digest(text))
}

/// Text of the IR without what a compiler numbers or hashes anew after any edit.
fn without_numbers(ir: &str) -> String {
    let words = ir
        .split([' ', ',', '(', ')'])
        .filter(|word| !word.is_empty() && *word != "tail" && !word.starts_with('#'));
    let plain = |word: &str| match word.strip_prefix('@').map(|name| name.trim_matches('"')) {
        Some(name) if !name.starts_with('.') => names::demangled(name.as_bytes()),
        None if !word.starts_with('%') => word.into(),
        _ => word.chars().filter(|it| !it.is_ascii_digit() && *it != '.').collect(),
    };
    words.map(plain).collect::<Vec<_>>().join(" ")
}

impl Baseline {
    /// Reads the JSON of any release.
    ///
    /// # Errors
    /// If `json` is not what [`Format::Json`](crate::Format::Json) writes.
    pub fn parse(json: &[u8]) -> Result<Self, BaselineError> {
        let json = json.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(json);
        let document: Value =
            serde_json::from_slice(json).map_err(|error| BaselineError::Syntax(error.to_string()))?;
        match document["version"].as_u64() {
            Some(JSON_VERSION) => {}
            Some(version) => return Err(BaselineError::Version(version)),
            None => return Err(BaselineError::Missing("`version`".into())),
        }
        let findings =
            document["findings"].as_array().ok_or_else(|| BaselineError::Missing("`findings`".into()))?;
        let read = |(index, finding)| {
            read_finding(finding)
                .ok_or_else(|| BaselineError::Missing(format!("the kind or message of `findings[{index}]`")))
        };
        let count = |name| document["hidden"][name].as_u64().unwrap_or(0);
        Ok(Self {
            findings: findings.iter().enumerate().map(read).collect::<Result<_, _>>()?,
            knows_all_kinds: document.get("ranked_by").is_some(),
            left_out: count("over_limit").saturating_add(count("in_baseline")),
        })
    }

    /// Leaves only the new findings, and lists the old ones that are gone. `unshown` findings are neither.
    pub(crate) fn compare(&self, diagnostics: &mut Diagnostics, unshown: &[Finding]) {
        let findings = diagnostics.findings.iter().chain(unshown);
        let mut is_new = vec![true; findings.clone().count()];
        let mut is_gone = vec![true; self.findings.len()];
        // The places that have no partner yet: each with its finding, and the identities of its instructions.
        let mut places: Vec<(usize, Vec<Identity>)> = Vec::new();
        for (index, finding) in findings.enumerate() {
            let identities =
                |sites: &Vec<Site>| sites.iter().map(|site| Identity::of(finding, site)).collect();
            places.extend(finding.instances.iter().map(|sites| (index, identities(sites))));
        }
        // What the paired old findings stand for, on the lines where they are now.
        let mut merged = HashSet::new();
        for round in [
            Round::Fingerprint,
            Round::Position,
            Round::RootAndColumn,
            Round::Column,
            Round::Root,
            Round::Instruction,
        ] {
            let mut unpaired: HashMap<_, VecDeque<usize>> = HashMap::new();
            for (old, (identity, _)) in self.findings.iter().enumerate().filter(|&(old, _)| is_gone[old]) {
                identity
                    .key(round)
                    .into_iter()
                    .for_each(|key| unpaired.entry(key).or_default().push_back(old));
            }
            let mut is_paired = Vec::new();
            for (new, identities) in &places {
                // A finding that has its partner may only take another at a further column of its line.
                let may_pair = is_new[*new] || matches!(round, Round::Position | Round::Column);
                let old = identities.iter().filter(|_| may_pair).find_map(|identity| {
                    // The same cause with other names is another finding. A cause may be corrected, or not be known.
                    let fits = |old: &mut usize| match (round, &self.findings[*old].0) {
                        (Round::Position, old) => {
                            identity.root_reason.is_empty() || old.root_names == identity.root_names
                        }
                        // The first release had no fingerprints, and blamed other instructions at times.
                        (Round::Column, Identity { fingerprint: None, .. }) => true,
                        (Round::Column | Round::Instruction, old) => old.root_reason != identity.root_reason,
                        _ => true,
                    };
                    let old = unpaired.get_mut(&identity.key(round)?)?.pop_front_if(fits)?;
                    merged.extend(identity.line.as_ref().map(|line| self.findings[old].0.merged_on(line)));
                    Some(old)
                });
                old.into_iter().for_each(|old| (is_gone[old], is_new[*new]) = (false, false));
                is_paired.push(old.is_some());
            }
            let mut is_paired = is_paired.into_iter();
            places.retain(|_| is_paired.next() == Some(false));
        }
        for (new, identities) in &places {
            let was_merged =
                |it: &Identity| it.line.as_ref().is_some_and(|line| merged.contains(&it.merged_on(line)));
            is_new[*new] &= !identities.iter().any(was_merged);
        }

        let (before, mut is_new, mut incomparable) = (diagnostics.findings.len(), is_new.into_iter(), 0);
        diagnostics.findings.retain(|finding| {
            let is_new = is_new.next() == Some(true);
            incomparable += usize::from(is_new && !self.could_have(finding));
            is_new && self.could_have(finding)
        });
        diagnostics.hidden.in_baseline = before - diagnostics.findings.len();
        let gone = self.findings.iter().zip(is_gone).filter(|(_, is_gone)| *is_gone);
        diagnostics.gone = Some(gone.map(|((_, finding), _)| finding.clone()).collect());
        if incomparable > 0 {
            diagnostics.notes.push(format!(
                "the release that wrote the baseline did not look for copies, stores, indirect calls or costs in libraries, \
                 so {incomparable} such findings are not counted as new; write the baseline again to compare them"
            ));
        }
        if self.left_out > 0 {
            diagnostics.notes.push(format!(
                "the baseline lacks {} findings, which count as new; write it without `--limit` and `--baseline`",
                self.left_out
            ));
        }
    }

    fn could_have(&self, finding: &Finding) -> bool {
        let is_later_kind =
            matches!(finding.kind, FindingKind::Copy | FindingKind::Store | FindingKind::IndirectCall);
        self.knows_all_kinds || !is_later_kind && finding.charged_for.is_none()
    }
}

fn read_finding(finding: &Value) -> Option<(Identity, GoneFinding)> {
    let text = |value: &Value| Some(printable(value.as_str()?.as_bytes()));
    let (kind, message, function) =
        (text(&finding["kind"])?, text(&finding["message"])?, text(&finding["function"]));
    let at = &finding["location"];
    let number = |name| at[name].as_u64().unwrap_or(0) as usize;
    let location = text(&at["file"]).map(|file| Location {
        file,
        line: number("line"),
        column: number("column"),
        is_in_ir: at["in_ir"] == true,
        excerpt: None,
    });
    let root = finding["causes"].as_array().and_then(|causes| causes.last());
    let root = root.and_then(|root| root["reason"].as_str().zip(root["message"].as_str()));
    let identity = Identity::new(&kind, function.as_deref(), finding["ir"].as_str(), root, location.as_ref());
    Some((
        Identity { fingerprint: text(&finding["id"]), ..identity },
        GoneFinding { kind, message, function, location },
    ))
}
