//! Walks the directives and the input together.

use std::fmt::Write;
use std::ops::Range;

use anyhow::{Context, Error, Result, anyhow};

use super::Options;
use super::directive::{Directive, Kind};
use super::pattern::{Pattern, Variables};

struct Matcher<'a> {
    input: &'a str,
    variables: Variables,
    implicit_not: &'a [Directive],
}

pub(super) fn run(directives: &[Directive], input: &str, options: &Options) -> Result<()> {
    let implicit_not = options.implicit_not.iter().map(|text| {
        let shown = format!("--implicit-check-not={text}");
        Ok(Directive { kind: Kind::Not, pattern: Pattern::parse(text, 0)?, shown })
    });
    let implicit_not = &implicit_not.collect::<Result<Vec<_>>>()?;
    let mut matcher =
        Matcher { input, variables: options.definitions.iter().cloned().collect(), implicit_not };

    // Labels are matched first, and bound the search for what lies between them.
    let (mut start, mut rest) = (0, directives);
    while let Some(label) = rest.iter().position(|directive| directive.kind == Kind::Label) {
        let end = matcher.expect(&rest[label], start..input.len())?.end;
        matcher.section(&rest[..=label], start..end)?;
        (start, rest) = (end, &rest[label + 1..]);
        if options.scoped_variables {
            matcher.variables.retain(|name, _| name.starts_with('$'));
        }
    }
    matcher.section(rest, start..input.len())
}

impl Matcher<'_> {
    fn section(
        &mut self,
        directives: &[Directive],
        Range { start: mut at, end }: Range<usize>,
    ) -> Result<()> {
        let implicit: Vec<&Directive> = self.implicit_not.iter().collect();
        let mut forbidden = implicit.clone();
        for group in directives.chunk_by(|a, b| a.kind == Kind::Dag && b.kind == Kind::Dag) {
            let found = match group[0].kind {
                Kind::Not => {
                    forbidden.push(&group[0]);
                    continue;
                }
                Kind::Dag => self.in_any_order(group, at..end)?,
                _ => self.in_order(&group[0], at..end)?,
            };
            self.forbid(&forbidden, at..found.start)?;
            forbidden.clone_from(&implicit);
            at = found.end;
        }
        self.forbid(&forbidden, at..end)
    }

    fn in_order(&mut self, directive: &Directive, range: Range<usize>) -> Result<Range<usize>> {
        let mut found = match directive.kind {
            Kind::Empty => {
                let text = &self.input[range.clone()];
                let blank = text.find("\n\n").or(text.strip_suffix('\n').map(str::len));
                let at =
                    range.start + 1 + blank.ok_or_else(|| self.fail(directive, "no match", range.start))?;
                at..at
            }
            _ => self.expect(directive, range.clone())?,
        };
        let lines = self.input[range.start..found.start].matches('\n').count();
        match directive.kind {
            Kind::Next | Kind::Empty if lines != 1 => {
                Err(self.fail(directive, "not on the next line", range.start))?
            }
            Kind::Same if lines != 0 => Err(self.fail(directive, "not on the same line", range.start))?,
            Kind::Times(count) => {
                for _ in 1..count {
                    found.end = self.expect(directive, found.end..range.end)?.end;
                }
            }
            _ => {}
        }
        Ok(found)
    }

    /// Matches that do not overlap. Returns the range that covers them all.
    fn in_any_order(&mut self, group: &[Directive], range: Range<usize>) -> Result<Range<usize>> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        let mut whole = range.end..range.start;
        for directive in group {
            let mut found = self.expect(directive, range.clone())?;
            while let Some(clash) = taken.iter().find(|old| old.start < found.end && found.start < old.end) {
                found = self.expect(directive, clash.end..range.end)?;
            }
            whole = whole.start.min(found.start)..whole.end.max(found.end);
            taken.push(found);
        }
        Ok(whole)
    }

    fn forbid(&mut self, directives: &[&Directive], range: Range<usize>) -> Result<()> {
        for directive in directives {
            if let Some(found) = self.find(directive, range.clone())? {
                return Err(self.fail(directive, "found what must not be there", found.start));
            }
        }
        Ok(())
    }

    fn expect(&mut self, directive: &Directive, range: Range<usize>) -> Result<Range<usize>> {
        self.find(directive, range.clone())?.ok_or_else(|| self.fail(directive, "no match", range.start))
    }

    fn find(&mut self, directive: &Directive, range: Range<usize>) -> Result<Option<Range<usize>>> {
        directive
            .pattern
            .find(self.input, range, &mut self.variables)
            .with_context(|| directive.shown.clone())
    }

    /// A message that shows the input around `at`.
    fn fail(&self, directive: &Directive, what: &str, at: usize) -> Error {
        let here = self.input[..at].matches('\n').count();
        let mut message = format!("{}\n{what}, from the marked line of the input:\n", directive.shown);
        for (index, line) in self.input.lines().enumerate().skip(here.saturating_sub(5)).take(30) {
            _ = writeln!(message, "{} {:4} | {line}", if index == here { '>' } else { ' ' }, index + 1);
        }
        anyhow!(message)
    }
}
