//! `--format json`, whose shape is in `docs/llume-why.md`.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::story::{Answer, Cause, Explanation, Finding, RootCause, Site, Story};

/// It goes up when a field is removed or changes its meaning, and not when one is added.
const VERSION: u32 = 1;

pub(super) fn write(out: &mut dyn Write, story: &Story) -> io::Result<()> {
    let document = json!({
        "version": VERSION,
        "answers": Value::from_iter(story.answers.iter().map(answer)),
        "findings": Value::from_iter(story.findings.iter().map(finding)),
        "root_causes": Value::from_iter(story.root_causes.iter().map(root_cause)),
        "hidden": {
            "in_library": story.hidden.in_library,
            "by_nature": story.hidden.by_nature,
            "over_limit": story.hidden.over_limit,
        },
        "notes": story.notes,
    });
    serde_json::to_writer_pretty(&mut *out, &document)?;
    writeln!(out)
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
    let own = [("kind", finding.kind.name().into()), ("loop_depth", finding.loop_depth.into())];
    let callee = [("callee_causes", causes(&finding.callee_causes))];
    own.into_iter().chain(explanation(&finding.explanation)).chain(callee).collect()
}

fn root_cause(root: &RootCause) -> Value {
    [("findings", root.findings.into())].into_iter().chain(cause(&root.cause)).collect()
}

type Field = (&'static str, Value);

fn explanation(explanation: &Explanation) -> impl Iterator<Item = Field> {
    let last = [("causes", causes(&explanation.causes)), ("help", json!(explanation.help))];
    [("message", json!(explanation.message))].into_iter().chain(site(&explanation.site)).chain(last)
}

fn causes(causes: &[Cause]) -> Value {
    causes.iter().map(|it| Value::from_iter(cause(it))).collect()
}

fn cause(cause: &Cause) -> impl Iterator<Item = Field> {
    [("reason", cause.reason.into()), ("message", json!(cause.message))].into_iter().chain(site(&cause.site))
}

fn site(site: &Site) -> [Field; 6] {
    let location = site.location.as_ref().map(|at| {
        json!({ "file": at.file, "line": at.line, "column": (at.column > 0).then_some(at.column), "in_ir": at.is_in_ir })
    });
    [
        ("function", json!(site.function)),
        ("location", location.into()),
        ("in_library", site.in_library.into()),
        ("inlined_from", json!(site.inlined_from)),
        ("inlined_at", json!(site.inlined_at)),
        ("ir", json!(site.ir)),
    ]
}
