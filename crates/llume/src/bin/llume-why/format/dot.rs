//! `--format dot`: arrows from each effect to its root cause. Chains that end alike share their nodes.

use std::collections::HashMap;
use std::io::{self, Write};

use crate::story::{Cause, Site, Story};

pub(super) fn write(out: &mut dyn Write, story: &Story) -> io::Result<()> {
    writeln!(out, "digraph why {{\n  node [shape=box, fontname=\"monospace\"];")?;
    let mut graph = Graph { out, causes: HashMap::new() };
    let callee_causes = std::iter::repeat_n(&[][..], story.answers.len())
        .chain(story.findings.iter().map(|it| &it.callee_causes[..]));
    for (number, (explanation, callee_causes)) in story.explanations().zip(callee_causes).enumerate() {
        writeln!(
            graph.out,
            "  effect{number} [label=\"{}\", style=bold];",
            label(&explanation.message, &explanation.site)
        )?;
        for (causes, style) in [(&explanation.causes[..], "solid"), (callee_causes, "dashed")] {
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
    fn chain(&mut self, causes: &'a [Cause]) -> io::Result<Option<usize>> {
        let mut next = None;
        for cause in causes.iter().rev() {
            let fresh = self.causes.len();
            let number = *self.causes.entry((cause, next)).or_insert(fresh);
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
