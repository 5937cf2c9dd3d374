//! `--format text`: excerpts as rustc shows them, and then a summary.

use std::collections::hash_map::{Entry, HashMap};
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Element, Group, Level, Message, Origin, Renderer, Snippet};

use crate::story::{Cause, Explanation, Finding, Hidden, Site, Story};

const ROOT_CAUSES_SHOWN: usize = 5;
/// The middle of a longer chain gets a line for each cause.
const EXCERPTS_AT_EACH_END: usize = 2;
const PLACES_ON_A_LINE: usize = 4;

pub(super) fn write(out: &mut dyn Write, story: &Story, colored: bool) -> io::Result<()> {
    let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
    for answer in &story.answers {
        let level = Level::INFO.with_name(if answer.holds { "yes" } else { "no" });
        writeln!(out, "{}\n", renderer.render(&groups(level, &answer.explanation, None)))?;
    }
    for (finding, alike) in gathered(&story.findings) {
        let mut groups = groups(Level::WARNING.with_name("missed"), &finding.explanation, Some(finding));
        let places: Vec<String> =
            alike.iter().filter_map(|it| Some(it.explanation.site.location.as_ref()?.to_string())).collect();
        if !places.is_empty() {
            let lines: Vec<String> = places.chunks(PLACES_ON_A_LINE).map(|line| line.join(", ")).collect();
            append(&mut groups, Level::NOTE.with_name("the same at").message(lines.join(",\n")));
        }
        writeln!(out, "{}\n", renderer.render(&groups))?;
    }
    summarize(out, story)?;
    story.notes.iter().try_for_each(|note| writeln!(out, "note: {note}"))
}

/// Each finding that is the first with its message and chain, and the others that have them.
fn gathered(findings: &[Finding]) -> Vec<(&Finding, Vec<&Finding>)> {
    let (mut positions, mut gathered) = (HashMap::new(), Vec::<(_, Vec<_>)>::new());
    for finding in findings {
        match positions.entry((&finding.explanation.message, &finding.explanation.causes, finding.loop_depth))
        {
            Entry::Vacant(entry) => {
                entry.insert(gathered.len());
                gathered.push((finding, Vec::new()));
            }
            Entry::Occupied(entry) => gathered[*entry.get()].1.push(finding),
        }
    }
    gathered
}

fn append<'a>(groups: &mut Vec<Group<'a>>, message: Message<'a>) {
    let last = groups.pop().map(|last| last.element(message));
    groups.extend(last);
}

fn groups<'a>(
    level: Level<'a>,
    explanation: &'a Explanation,
    finding: Option<&'a Finding>,
) -> Vec<Group<'a>> {
    let depth = finding.filter(|it| it.loop_depth > 1).map(|it| format!("{} loops deep", it.loop_depth));
    let mut groups = vec![level.primary_title(&explanation.message).elements(show(&explanation.site, depth))];
    let mut shown = &explanation.site;
    let mut add =
        |groups: &mut Vec<Group<'a>>, text: String, site: Option<&'a Site>, level: Level<'a>| match site
            .filter(|site| site.location.is_some() && site.location != shown.location)
        {
            Some(site) => {
                groups.push(level.secondary_title(text).elements(show(site, None)));
                shown = site;
            }
            None => append(groups, level.message(text)),
        };
    let causes = visible(explanation);
    for (position, cause) in causes.iter().enumerate() {
        let is_root = position + 1 == causes.len() && finding.is_some();
        let level = Level::NOTE.with_name(if is_root { "root cause" } else { "because" });
        let is_on_the_way =
            position >= EXCERPTS_AT_EACH_END && position + EXCERPTS_AT_EACH_END < causes.len();
        match is_on_the_way || cause.site.in_library && !explanation.site.in_library {
            true => add(&mut groups, in_brief(cause), None, level),
            false => add(&mut groups, cause.message.clone(), Some(&cause.site), level),
        }
    }
    if let Some(root) = finding.and_then(|finding| finding.callee_causes.last()) {
        add(
            &mut groups,
            format!("the callee is not read-only, because {}", in_brief(root)),
            None,
            Level::NOTE,
        );
    }
    if let Some(help) = &explanation.help {
        add(&mut groups, help.clone(), None, Level::HELP);
    }
    groups
}

/// The way through a library is of no use to its user: only the root is.
fn visible(explanation: &Explanation) -> Vec<&Cause> {
    let Some((root, way)) = explanation.causes.split_last() else { return Vec::new() };
    way.iter().filter(|cause| !cause.site.in_library || explanation.site.in_library).chain([root]).collect()
}

/// A cause on one line.
fn in_brief(Cause { message, site, .. }: &Cause) -> String {
    let function = site
        .function
        .as_ref()
        .filter(|name| !message.contains(&format!("`{name}`")))
        .map(|name| format!("in `{name}`"));
    let location = site.location.as_ref().filter(|_| !site.in_library).map(ToString::to_string);
    let place: Vec<String> = function.into_iter().chain(location).collect();
    if place.is_empty() { message.clone() } else { format!("{message} ({})", place.join(", ")) }
}

fn show(site: &Site, label: Option<String>) -> Vec<Element<'_>> {
    let Some(at) = &site.location else { return Vec::new() };
    let labels: Vec<String> = site
        .inlined_from
        .iter()
        .map(|name| format!("in the inlined `{name}`"))
        .chain(site.inlined_at.iter().map(|call| format!("inlined at {call}")))
        .chain(label)
        .collect();
    let label = (!labels.is_empty()).then(|| labels.join(", "));
    let Some(excerpt) = &at.excerpt else {
        let origin = Origin::path(&at.file).line(at.line);
        let origin = if at.column > 0 { origin.char_column(at.column) } else { origin };
        let ir = site.ir.as_ref().map(|ir| Level::NOTE.with_name("ir").message(ir).into());
        return [origin.into()]
            .into_iter()
            .chain(ir)
            .chain(label.map(|it| Level::NOTE.message(it).into()))
            .collect();
    };
    let mark = AnnotationKind::Primary.span(excerpt.span.clone()).label(label);
    vec![Snippet::source(&excerpt.text).path(&at.file).line_start(at.line).annotation(mark).into()]
}

fn summarize(out: &mut dyn Write, story: &Story) -> io::Result<()> {
    let Hidden { in_library, by_nature, over_limit } = story.hidden;
    let count = story.findings.len() + over_limit;
    let shown = if over_limit > 0 { format!(", {} shown", story.findings.len()) } else { String::new() };
    match count {
        0 if !story.answers.is_empty() => {}
        0 => writeln!(out, "No findings.")?,
        1 => writeln!(out, "1 finding{shown}.")?,
        _ => {
            writeln!(out, "{count} findings{shown}. The root causes that block the most:")?;
            for root in story.root_causes.iter().take(ROOT_CAUSES_SHOWN) {
                writeln!(out, "{:6}  {}", root.findings, in_brief(&root.cause))?;
            }
        }
    }
    let hidden = [
        (in_library, "in system headers and the standard library"),
        (by_nature, "that nobody would want moved, such as a call for its effect"),
    ];
    let hidden: Vec<String> =
        hidden.iter().filter(|it| it.0 > 0).map(|(count, why)| format!("{count} {why}")).collect();
    if hidden.is_empty() {
        Ok(())
    } else {
        writeln!(out, "note: `--all` also shows {}", hidden.join(", and "))
    }
}
