//! Finds the check lines of a file.

use anyhow::{Context, Result, bail, ensure};

use super::Options;
use super::pattern::Pattern;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// `CHECK` and `CHECK-COUNT-n`.
    Times(usize),
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
}

pub(super) struct Directive {
    pub(super) kind: Kind,
    pub(super) pattern: Pattern,
    /// Its place and text, for messages.
    pub(super) shown: String,
}

/// A line's directive, taken apart.
struct Found<'a> {
    prefix: &'a str,
    suffix: &'a str,
    literal: bool,
    pattern: &'a str,
}

/// Whether `line` is a directive with one of these prefixes.
pub fn is_check_line(line: &str, prefixes: &[String]) -> bool {
    find(line, prefixes).is_some()
}

fn find<'a>(line: &'a str, prefixes: &'a [String]) -> Option<Found<'a>> {
    for (colon, _) in line.match_indices(':') {
        let before = line[..colon].strip_suffix("{LITERAL}");
        let literal = before.is_some();
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        let word = before.unwrap_or(&line[..colon]).rsplit(|c| !is_word(c)).next()?;
        if word == "RUN" || word == "COM" {
            return None;
        }
        let mut splits =
            prefixes.iter().filter_map(|prefix| Some((prefix, word.strip_prefix(prefix.as_str())?)));
        if let Some((prefix, suffix)) = splits.find(|(_, suffix)| kind(suffix).is_some()) {
            return Some(Found { prefix, suffix, literal, pattern: &line[colon + 1..] });
        }
    }
    None
}

fn kind(suffix: &str) -> Option<Kind> {
    Some(match suffix {
        "" => Kind::Times(1),
        "-NEXT" => Kind::Next,
        "-SAME" => Kind::Same,
        "-EMPTY" => Kind::Empty,
        "-NOT" => Kind::Not,
        "-DAG" => Kind::Dag,
        "-LABEL" => Kind::Label,
        _ => Kind::Times(suffix.strip_prefix("-COUNT-")?.parse().ok()?),
    })
}

pub(super) fn read(checks: &str, options: &Options) -> Result<Vec<Directive>> {
    let mut directives = Vec::new();
    let mut unused: Vec<&String> = options.prefixes.iter().collect();
    for (index, line) in checks.lines().enumerate() {
        let Some(found) = find(line, &options.prefixes) else { continue };
        unused.retain(|prefix| *prefix != found.prefix);
        let shown = format!("line {}: {}{}:{}", index + 1, found.prefix, found.suffix, found.pattern);
        let (kind, pattern) = interpret(&found, index + 1, &directives, options).context(shown.clone())?;
        directives.push(Directive { kind, pattern, shown });
    }
    if let Some(prefix) = unused.first()
        && options.implicit_not.is_empty()
        && (directives.is_empty() || !options.allow_unused_prefixes)
    {
        bail!("no check line has the prefix {prefix}");
    }
    Ok(directives)
}

fn interpret(
    found: &Found,
    line: usize,
    earlier: &[Directive],
    options: &Options,
) -> Result<(Kind, Pattern)> {
    let kind = kind(found.suffix).expect("found by its suffix");
    let exact = options.full_lines && options.strict_whitespace;
    let text = if exact { found.pattern } else { found.pattern.trim_matches([' ', '\t']) };
    ensure!(kind != Kind::Times(0), "the count must be at least 1");
    ensure!(text.is_empty() == (kind == Kind::Empty), "EMPTY takes no pattern, and the others need one");
    if matches!(kind, Kind::Next | Kind::Same | Kind::Empty) {
        ensure!(earlier.iter().any(|d| !matches!(d.kind, Kind::Not | Kind::Dag)), "no match comes before it");
    }
    let mut pattern = if found.literal { Pattern::literal(text) } else { Pattern::parse(text, line)? };
    ensure!(kind != Kind::Label || !pattern.has_variables(), "a label cannot have variables");
    if options.full_lines && kind != Kind::Not {
        pattern.anchor(if exact { "" } else { " *" });
    }
    Ok((kind, pattern))
}
