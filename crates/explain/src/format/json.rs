//! `--format json`, whose shape is in `docs/llume-why.md`.

use std::io::{self, Write};

use serde_core::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use crate::diagnostics::{
    Answer, Cause, Chain, Diagnostics, Explanation, Finding, GoneFinding, Location, Ranking, RootCause, Site,
};

/// It goes up when a field is removed or changes its meaning, and not when one is added.
pub(crate) const JSON_VERSION: u64 = 1;

pub(super) fn write(out: &mut dyn Write, diagnostics: &Diagnostics) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::pretty(&mut *out);
    let mut document = serializer.serialize_map(None)?;
    let hidden = diagnostics.hidden;
    let ranked_by = match diagnostics.ranked_by {
        Ranking::Estimate => "estimate",
        Ranking::EntryCounts => "entry-counts",
        Ranking::Profile => "profile",
    };
    document.serialize_entry("version", &JSON_VERSION)?;
    document.serialize_entry("ranked_by", ranked_by)?;
    document.serialize_entry("answers", &OneByOne(&diagnostics.answers, answer))?;
    document.serialize_entry("findings", &OneByOne(&diagnostics.findings, finding))?;
    document.serialize_entry("gone", &diagnostics.gone.as_ref().map(|findings| OneByOne(findings, gone)))?;
    document.serialize_entry("root_causes", &OneByOne(&diagnostics.root_causes, root_cause))?;
    let hidden = json!({
        "in_library": hidden.in_library,
        "by_nature": hidden.by_nature,
        "over_limit": hidden.over_limit,
        "in_baseline": hidden.in_baseline,
    });
    document.serialize_entry("hidden", &hidden)?;
    document.serialize_entry("notes", &diagnostics.notes)?;
    document.end()?;
    writeln!(out)
}

/// A list of which only one item at a time is turned into JSON, as JSON cannot share the causes that chains share.
struct OneByOne<'a, Item>(&'a [Item], fn(&Item) -> Value);

impl<Item> Serialize for OneByOne<'_, Item> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(self.1))
    }
}

fn answer(answer: &Answer) -> Value {
    let own = [
        ("value", json!(answer.value)),
        ("attribute", answer.attribute.into()),
        ("holds", answer.holds.into()),
    ];
    own.into_iter().chain(explanation(&answer.explanation)).collect()
}

fn finding(finding: &Finding) -> Value {
    let rounded = |number: f64, parts: f64| (number * parts).round() / parts;
    let first = [
        ("kind", finding.kind.name().into()),
        ("id", json!(finding.id)),
        ("loop_depth", finding.loop_depth.into()),
        ("cost", rounded(finding.cost, 1e2).into()),
        ("share", finding.share.map(|share| rounded(share, 1e8)).into()),
    ];
    let last = [
        ("memory", json!(finding.memory)),
        ("other_blockers", finding.other_blockers.iter().map(causes).collect()),
        ("unlisted_blockers", finding.unlisted_blockers.into()),
        ("callee_causes", causes(&finding.callee_causes)),
        ("charged_for", json!(finding.charged_for)),
    ];
    first.into_iter().chain(explanation(&finding.explanation)).chain(last).collect()
}

fn gone(finding: &GoneFinding) -> Value {
    let location = finding.location.as_ref().map(location);
    json!({ "kind": finding.kind, "message": finding.message, "function": finding.function, "location": location })
}

fn root_cause(root: &RootCause) -> Value {
    [("findings", root.findings.into())].into_iter().chain(cause(&root.cause)).collect()
}

type Field = (&'static str, Value);

fn explanation(explanation: &Explanation) -> impl Iterator<Item = Field> {
    let last = [("causes", causes(&explanation.causes)), ("help", json!(explanation.help))];
    [("message", json!(explanation.message))].into_iter().chain(site(&explanation.site)).chain(last)
}

fn causes(causes: &Chain) -> Value {
    causes.iter().map(|it| Value::from_iter(cause(it))).collect()
}

fn cause(cause: &Cause) -> impl Iterator<Item = Field> {
    [("reason", cause.reason.into()), ("message", json!(cause.message))].into_iter().chain(site(&cause.site))
}

fn location(at: &Location) -> Value {
    json!({ "file": at.file, "line": at.line, "column": (at.column > 0).then_some(at.column), "in_ir": at.is_in_ir })
}

fn site(site: &Site) -> [Field; 6] {
    [
        ("function", json!(site.function)),
        ("location", site.location.as_ref().map(location).into()),
        ("in_library", site.in_library.into()),
        ("inlined_from", json!(site.inlined_from)),
        ("inlined_at", json!(site.inlined_at)),
        ("ir", json!(site.ir)),
    ]
}
