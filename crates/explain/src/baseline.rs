//! Compares findings with those of an earlier run, by what they are and not by their line numbers.
//!
//! Old and new findings are paired off in rounds, each with a looser key than the last: the fingerprint, which has the text
//! of the source line; then the function, the instruction and what its root cause names, which survive an edit of the line.

use std::collections::{HashMap, VecDeque};

use md5::{Digest, Md5};
use serde_json::Value;

use crate::diagnostics::{Diagnostics, Finding, FindingKind, GoneFinding, Location};
use crate::format::JSON_VERSION;
use crate::names;
use crate::printable::printable;
use crate::source::hexadecimal;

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

/// What a finding is, with nothing in it that changes when lines move.
#[derive(Clone, Debug)]
struct Identity {
    fingerprint: Option<String>,
    /// The kind, the function, and the instruction without the numbers of its values.
    instruction: String,
    root_reason: String,
    /// The names that the root cause quotes.
    root_names: String,
    column: usize,
}

impl Identity {
    fn new(
        kind: &str,
        function: Option<&str>,
        ir: Option<&str>,
        root: Option<(&str, &str)>,
        column: usize,
    ) -> Self {
        let (reason, message) = root.unwrap_or_default();
        let ir = ir.map(|ir| ir.split_once(" = ").map_or(ir, |(_result, operation)| operation));
        Self {
            fingerprint: None,
            instruction: format!(
                "{kind}\n{}\n{}",
                function.unwrap_or_default(),
                without_numbers(ir.unwrap_or_default())
            ),
            root_reason: reason.into(),
            root_names: without_numbers(&message.split('`').skip(1).step_by(2).collect::<Vec<_>>().join(" ")),
            column,
        }
    }

    fn of(finding: &Finding) -> Self {
        let site = &finding.explanation.site;
        let root = finding.explanation.causes.last().map(|root| (root.reason, &*root.message));
        let column = site.location.as_ref().map_or(0, |at| at.column);
        let identity =
            Self::new(finding.kind.name(), site.function.as_deref(), site.ir.as_deref(), root, column);
        Self { fingerprint: Some(finding.id.clone()), ..identity }
    }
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
            let function = site.function.as_deref().filter(|_| site.inlined_at.is_none()).unwrap_or_default();
            let file = at.file.rsplit(['/', '\\']).next().unwrap_or_default();
            [finding.kind.name(), file, function, &dense(before), &dense(after)].join("\n")
        }
        None => {
            let identity = Identity::of(finding);
            [identity.instruction, identity.root_names].join("\n")
        }
    };
    hexadecimal(&Md5::digest(text)[..8])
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
        let current: Vec<Identity> = diagnostics.findings.iter().chain(unshown).map(Identity::of).collect();
        let (mut is_gone, mut is_new) = (vec![true; self.findings.len()], vec![true; current.len()]);
        type Key = fn(&Identity) -> Option<(&str, &str, usize)>;
        let rounds: [Key; 4] = [
            |it| Some((it.fingerprint.as_deref()?, "", 0)),
            |it| Some((&it.instruction, &it.root_names, it.column)),
            |it| Some((&it.instruction, &it.root_names, 0)),
            |it| Some((&it.instruction, "", 0)),
        ];
        for (round, key) in rounds.iter().enumerate() {
            let mut unpaired: HashMap<_, VecDeque<usize>> = HashMap::new();
            for (old, (identity, _)) in self.findings.iter().enumerate().filter(|&(old, _)| is_gone[old]) {
                key(identity).into_iter().for_each(|key| unpaired.entry(key).or_default().push_back(old));
            }
            for (identity, is_new) in current.iter().zip(&mut is_new).filter(|(_, is_new)| **is_new) {
                // The last round is for a cause that was removed or corrected, not for the same cause with other names.
                let fits = |old: &mut usize| {
                    round + 1 < rounds.len() || self.findings[*old].0.root_reason != identity.root_reason
                };
                if let Some(old) = key(identity).and_then(|key| unpaired.get_mut(&key)?.pop_front_if(fits)) {
                    (is_gone[old], *is_new) = (false, false);
                }
            }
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
    let identity = Identity::new(&kind, function.as_deref(), finding["ir"].as_str(), root, number("column"));
    Some((
        Identity { fingerprint: text(&finding["id"]), ..identity },
        GoneFinding { kind, message, function, location },
    ))
}
