//! `--format dot`: arrows from each effect to its root cause. Chains that end alike share their nodes.

use std::collections::HashMap;
use std::io::{self, Write};

use crate::diagnostics::{Cause, Chain, Diagnostics, Site};

pub(super) fn write(out: &mut dyn Write, diagnostics: &Diagnostics) -> io::Result<()> {
    writeln!(out, "digraph why {{\n  node [shape=box, fontname=\"monospace\"];")?;
    let mut graph = Graph { out, causes: HashMap::new() };
    let findings =
        std::iter::repeat_n(None, diagnostics.answers.len()).chain(diagnostics.findings.iter().map(Some));
    for (number, (explanation, finding)) in diagnostics.explanations().zip(findings).enumerate() {
        writeln!(
            graph.out,
            "  effect{number} [label=\"{}\", style=bold];",
            label(&explanation.message, &explanation.site)
        )?;
        let blockers =
            std::iter::once(&explanation.causes).chain(finding.into_iter().flat_map(|it| &it.other_blockers));
        for (causes, style) in
            blockers.map(|it| (it, "solid")).chain(finding.map(|it| (&it.callee_causes, "dashed")))
        {
            if let Some(first) = graph.chain(causes)? {
                writeln!(graph.out, "  effect{number} -> cause{first} [label=\" because\", style={style}];")?;
            }
        }
    }
    writeln!(graph.out, "}}")
}

struct Graph<'a> {
    out: &'a mut dyn Write,
    /// The number of each cause, with that of the next one.
    causes: HashMap<(&'a Cause, Option<usize>), usize>,
}

impl<'a> Graph<'a> {
    /// Draws what is new of a chain, and returns the number of its first node.
    fn chain(&mut self, causes: &'a Chain) -> io::Result<Option<usize>> {
        let mut next = None;
        for cause in causes.iter().rev() {
            let fresh = self.causes.len();
            let number = *self.causes.entry((&**cause, next)).or_insert(fresh);
            if number == fresh {
                let fill = if next.is_none() { ", style=filled, fillcolor=mistyrose" } else { "" };
                writeln!(
                    self.out,
                    "  cause{number} [label=\"{}\"{fill}];",
                    label(&cause.message, &cause.site)
                )?;
                if let Some(next) = next {
                    writeln!(self.out, "  cause{number} -> cause{next};")?;
                }
            }
            next = Some(number);
        }
        Ok(next)
    }
}

/// Graphviz reads backslashes and entities even between quotes.
fn label(message: &str, site: &Site) -> String {
    let escaped = |text: &str| text.replace('&', "&amp;").replace('\\', "\\\\").replace('"', "\\\"");
    let place = site.location.as_ref().map(|at| format!("\\n{}", escaped(&at.to_string())));
    escaped(message) + &place.unwrap_or_default()
}
