//! A check line's pattern: text, `{{regex}}`, `[[NAME:regex]]`, `[[NAME]]` and `[[#NAME+1]]`.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, bail};
use fancy_regex::{Regex, escape};

pub(super) type Variables = HashMap<String, String>;

pub(super) struct Pattern(Vec<Piece>);

enum Piece {
    Text(String),
    Regex(String),
    Define { name: String, regex: String },
    Use(String),
    Sum { name: String, offset: i64 },
}

impl Pattern {
    pub(super) fn literal(text: &str) -> Self {
        Self(vec![Piece::Text(text.to_owned())])
    }

    /// `line` is the value of `@LINE`.
    pub(super) fn parse(mut text: &str, line: usize) -> Result<Self> {
        let mut pieces = Vec::new();
        while let Some(first) = text.chars().next() {
            if let Some(rest) = text.strip_prefix("{{") {
                let (regex, rest) = rest.split_once("}}").context("`{{` is not closed")?;
                pieces.push(Piece::Regex(from_posix(regex)));
                text = rest;
            } else if let Some(rest) = text.strip_prefix("[[").filter(|rest| !rest.starts_with('[')) {
                let end = variable_end(rest).context("`[[` is not closed")?;
                pieces.push(variable(&rest[..end], line)?);
                text = &rest[end + 2..];
            } else {
                match pieces.last_mut() {
                    Some(Piece::Text(literal)) => literal.push(first),
                    _ => pieces.push(Piece::Text(first.into())),
                }
                text = &text[first.len_utf8()..];
            }
        }
        Ok(Self(pieces))
    }

    pub(super) fn has_variables(&self) -> bool {
        self.0.iter().any(|piece| !matches!(piece, Piece::Text(_) | Piece::Regex(_)))
    }

    /// Makes the pattern cover a whole line, but for `margin` at each end.
    pub(super) fn anchor(&mut self, margin: &str) {
        self.0.insert(0, Piece::Regex(format!("^{margin}")));
        self.0.push(Piece::Regex(format!("{margin}$")));
    }

    /// The first match within `range`. It sets the variables that the pattern defines.
    pub(super) fn find(
        &self,
        input: &str,
        range: Range<usize>,
        variables: &mut Variables,
    ) -> Result<Option<Range<usize>>> {
        let (start, input) = (range.start, &input[range]);
        if let [Piece::Text(text)] = &self.0[..] {
            return Ok(input.find(text.as_str()).map(|at| start + at..start + at + text.len()));
        }
        let (regex, defined) = self.compile(variables)?;
        let Some(captures) = regex.captures(input)? else { return Ok(None) };
        for (group, name) in defined.into_iter().enumerate() {
            variables.insert(name.to_owned(), captures[group + 1].to_owned());
        }
        Ok(captures.get(0).map(|whole| start + whole.start()..start + whole.end()))
    }

    /// The regex, and the variable of each of its groups.
    fn compile(&self, variables: &Variables) -> Result<(Regex, Vec<&str>)> {
        let value = |name: &str| variables.get(name).with_context(|| format!("{name} is not defined"));
        let mut source = String::from("(?m)");
        let mut defined = Vec::new();
        for piece in &self.0 {
            source += &match piece {
                Piece::Text(text) => escape(text).into_owned(),
                Piece::Regex(regex) => format!("(?:{regex})"),
                Piece::Define { name, regex } => {
                    defined.push(name.as_str());
                    format!("({regex})")
                }
                Piece::Use(name) => match defined.iter().rposition(|earlier| earlier == name) {
                    Some(group) => format!(r"(?:\{})", group + 1),
                    None => escape(value(name)?).into_owned(),
                },
                Piece::Sum { name, offset } => (value(name)?.parse::<i64>()? + offset).to_string(),
            };
        }
        Ok((Regex::new(&source)?, defined))
    }
}

/// Where the `]]` is that closes a variable, past the brackets of its regex.
fn variable_end(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            ']' if depth == 0 && text[at..].starts_with("]]") => return Some(at),
            '\\' => _ = characters.next(),
            '[' => depth += 1,
            ']' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    None
}

fn variable(text: &str, line: usize) -> Result<Piece> {
    if !text.starts_with(['#', '@']) {
        return Ok(match text.split_once(':') {
            Some((name, regex)) => Piece::Define { name: checked_name(name)?, regex: from_posix(regex) },
            None => Piece::Use(checked_name(text)?),
        });
    }
    const NUMBER: &str = "[0-9]+";
    let text = text.trim_start_matches('#').replace(' ', "");
    if text.is_empty() {
        return Ok(Piece::Regex(NUMBER.into()));
    }
    if let Some(name) = text.strip_suffix(':') {
        return Ok(Piece::Define { name: checked_name(name)?, regex: NUMBER.into() });
    }
    let (name, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let offset =
        if offset.is_empty() { 0 } else { offset.parse().context("only NAME+N and NAME-N are known")? };
    Ok(match name {
        "@LINE" => Piece::Text((line as i64 + offset).to_string()),
        _ => Piece::Sum { name: checked_name(name)?, offset },
    })
}

fn checked_name(name: &str) -> Result<String> {
    let bare = name.strip_prefix('$').unwrap_or(name);
    let starts_well = bare.starts_with(|c: char| !c.is_ascii_digit());
    if !starts_well || !bare.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        bail!("`{name}` is not a variable name");
    }
    Ok(name.to_owned())
}

/// Spells a POSIX extended regex in the regex crate's dialect, with no capturing group.
fn from_posix(regex: &str) -> String {
    let mut out = String::new();
    let mut characters = regex.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' => out += &escape(&characters.next().unwrap_or('\\').to_string()),
            '(' => out += "(?:",
            '{' if !characters.peek().is_some_and(char::is_ascii_digit) => out += r"\{",
            '[' => {
                out.push('[');
                if characters.next_if_eq(&'^').is_some() {
                    out += r"^\n";
                }
                if let Some(plain) = characters.next_if(|&c| c == ']' || c == '-') {
                    out.extend(['\\', plain]);
                }
                while let Some(member) = characters.next_if(|&c| c != ']') {
                    match member {
                        '[' if characters.peek() == Some(&':') => {
                            out.push('[');
                            out.extend(characters.by_ref().take_while(|&c| c != ']'));
                            out.push(']');
                        }
                        '[' | '\\' | '&' | '~' => out.extend(['\\', member]),
                        _ => out.push(member),
                    }
                }
                out.extend(characters.next());
            }
            _ => out.push(character),
        }
    }
    out
}
