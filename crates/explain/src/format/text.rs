//! `--format text`: excerpts as rustc shows them, and then a summary.

use std::io::{self, Write};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Message, Origin, Renderer, Snippet};
use indexmap::IndexMap;

use crate::diagnostics::{Cause, Diagnostics, Explanation, Finding, FindingKind, GoneFinding, Hidden, Site};

const ROOT_CAUSES_SHOWN: usize = 5;
/// The middle of a longer chain gets a line for each cause.
const EXCERPTS_AT_EACH_END: usize = 2;
const PLACES_ON_A_LINE: usize = 4;
const HELP_WIDTH: usize = 100;

pub(super) fn write(out: &mut dyn Write, diagnostics: &Diagnostics, colored: bool) -> io::Result<()> {
    let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
    for answer in &diagnostics.answers {
        let level = Level::INFO.with_name(if answer.holds { "yes" } else { "no" });
        writeln!(out, "{}\n", render(&renderer, &groups(level, &answer.explanation, None)))?;
    }
    for (finding, alike) in gathered(&diagnostics.findings) {
        let level = Level::WARNING.with_name(if diagnostics.gone.is_some() { "new" } else { "missed" });
        let mut groups = groups(level, &finding.explanation, Some(finding));
        let places: Vec<String> = alike
            .iter()
            .filter_map(|it| Some(it.explanation.site.location.as_ref()?.to_string() + &share_in_brief(it)))
            .collect();
        if !places.is_empty() {
            append(&mut groups, Level::NOTE.with_name("the same at").message(in_rows(&places)));
        }
        writeln!(out, "{}\n", render(&renderer, &groups))?;
    }
    for GoneFinding { message, location, .. } in diagnostics.gone.iter().flatten() {
        writeln!(
            out,
            "gone: {message}{}",
            location.as_ref().map(|at| format!(" (it was at {at})")).unwrap_or_default()
        )?;
    }
    summarize(out, diagnostics)?;
    diagnostics.notes.iter().try_for_each(|note| writeln!(out, "note: {note}"))
}

/// The renderer adds a column to a snippet's path, which it counts in the text as shown, where tabs are spaces and a long
/// line is cut. So the path has the compiler's own line and column, and then this mark, after which the line is dropped.
/// [`printable`](crate::printable) keeps the mark out of all other text.
const END_OF_PLACE: char = '\u{FEFF}';

fn render(renderer: &Renderer, groups: &[Group]) -> String {
    let text = renderer.render(groups);
    text.lines().map(|line| line.split(END_OF_PLACE).next().unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// Each finding that is the first with its message and chain, and the others that have them.
fn gathered(findings: &[Finding]) -> Vec<(&Finding, Vec<&Finding>)> {
    let mut gathered = IndexMap::<_, (_, Vec<_>)>::new();
    for finding in findings {
        let entry =
            gathered.entry((&finding.explanation.message, &finding.explanation.causes, finding.loop_depth));
        entry.and_modify(|(_, alike)| alike.push(finding)).or_insert((finding, Vec::new()));
    }
    gathered.into_values().collect()
}

fn in_rows(places: &[String]) -> String {
    places.chunks(PLACES_ON_A_LINE).map(|row| row.join(", ")).collect::<Vec<_>>().join(",\n")
}

/// Such as `12.3%` or `0.004%`.
fn percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0%".into(),
        ..0.001 => "under 0.001%".into(),
        percent @ ..0.1 => format!("{percent:.3}%"),
        percent @ ..10.0 => format!("{percent:.2}%"),
        percent => format!("{percent:.1}%"),
    }
}

fn share_in_brief(finding: &Finding) -> String {
    finding.share.map(|share| format!(" ({})", percent(share))).unwrap_or_default()
}

/// One line for each further blocker. Those that differ only in their place share a line.
fn other_blockers(finding: &Finding) -> Vec<String> {
    let mut alike: IndexMap<(&str, Option<&Arc<Cause>>), Vec<&Cause>> = IndexMap::new();
    for (first, rest) in finding.other_blockers.iter().filter_map(|chain| chain.split_first()) {
        alike.entry((&first.message, rest.last())).or_default().push(first);
    }
    let line = |((message, root), firsts): ((&str, Option<&Arc<Cause>>), Vec<&Cause>)| {
        let shown = firsts.iter().filter(|first| !first.site.in_library);
        let places: Vec<String> =
            shown.filter_map(|first| Some(first.site.location.as_ref()?.to_string())).collect();
        let mut line =
            if places.is_empty() { in_brief(firsts[0]) } else { format!("{message} ({})", in_rows(&places)) };
        if let Some(root) = root.filter(|&root| Some(root) != finding.explanation.causes.last()) {
            line += &format!(",\nbecause {}", in_brief(root));
        }
        line
    };
    let more =
        (finding.unlisted_blockers > 0).then(|| format!("at least {} more", finding.unlisted_blockers));
    alike.into_iter().map(line).chain(more).collect()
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
    let share = finding.and_then(|it| it.share).map(|share| format!(" ({} of the run)", percent(share)));
    let mut groups = vec![
        level
            .primary_title(explanation.message.clone() + &share.unwrap_or_default())
            .elements(show(&explanation.site, depth)),
    ];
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
    // The place of a single load shows what it reads.
    if let Some(finding) = finding.filter(|it| it.memory.len() > usize::from(it.kind == FindingKind::Load)) {
        add(&mut groups, format!("`{}`", finding.memory.join("`, `")), None, Level::NOTE.with_name("memory"));
    }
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
    for blocker in finding.into_iter().flat_map(other_blockers) {
        add(&mut groups, blocker, None, Level::NOTE.with_name("also blocked"));
    }
    if let Some(help) = &explanation.help {
        add(&mut groups, wrapped(help), None, Level::HELP);
    }
    groups
}

/// Breaks lines between words, but not within `code`.
fn wrapped(text: &str) -> String {
    let (mut lines, mut width, mut is_in_code) = (String::new(), 0, false);
    for word in text.split(' ') {
        if width > 0 {
            let is_full = width + word.len() >= HELP_WIDTH && !is_in_code;
            lines.push(if is_full { '\n' } else { ' ' });
            width = if is_full { 0 } else { width + 1 };
        }
        lines += word;
        width += word.len();
        is_in_code ^= word.matches('`').count() % 2 == 1;
    }
    lines
}

/// The way through a library is of no use to its user: only the root is.
fn visible(explanation: &Explanation) -> Vec<&Cause> {
    let Some((root, way)) = explanation.causes.split_last() else { return Vec::new() };
    way.iter()
        .filter(|cause| !cause.site.in_library || explanation.site.in_library)
        .chain([root])
        .map(|cause| &**cause)
        .collect()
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
    vec![
        Snippet::source(&excerpt.text)
            .path(format!("{at}{END_OF_PLACE}"))
            .line_start(at.line)
            .annotation(mark)
            .into(),
    ]
}

fn summarize(out: &mut dyn Write, diagnostics: &Diagnostics) -> io::Result<()> {
    let Hidden { in_library, by_nature, over_limit, in_baseline } = diagnostics.hidden;
    let count = diagnostics.findings.len() + over_limit;
    let shown =
        if over_limit > 0 { format!(", {} shown", diagnostics.findings.len()) } else { String::new() };
    match count {
        _ if let Some(gone) = &diagnostics.gone => {
            writeln!(
                out,
                "Against the baseline: {count} new{shown}, {} gone, {in_baseline} as before.",
                gone.len()
            )?;
        }
        0 if !diagnostics.answers.is_empty() => {}
        0 => writeln!(out, "No findings.")?,
        1 => writeln!(out, "1 finding{shown}.")?,
        _ => {
            writeln!(out, "{count} findings{shown}. The root causes that block the most:")?;
            for root in diagnostics.root_causes.iter().take(ROOT_CAUSES_SHOWN) {
                writeln!(out, "{:6}  {}", root.findings, in_brief(&root.cause))?;
            }
        }
    }
    let hidden = [
        (in_library, "in system headers and libraries"),
        (by_nature, "where nothing was missed, such as a call for its effect"),
    ];
    let hidden: Vec<String> =
        hidden.iter().filter(|it| it.0 > 0).map(|(count, why)| format!("{count} {why}")).collect();
    if hidden.is_empty() {
        Ok(())
    } else {
        writeln!(out, "note: `--all` also shows {}", hidden.join(", and "))
    }
}
