//! Turns printed lines into check lines, with a variable for each name and number that could change.

use std::collections::{BTreeMap, BTreeSet};

use super::listing::{function_name, name, token};

/// Stands in the output for text that differs between machines.
pub(super) const ANYTHING: &str = "\0";

/// Writes the check lines of one part under one prefix.
pub(super) struct Generalizer<'a> {
    prefix: &'a str,
    types: &'a [&'a str],
    /// The `#0` and `!0` that earlier check lines have captured.
    pub(super) numbered: BTreeSet<String>,
    /// The variable of each local name, without its `%`.
    locals: BTreeMap<String, String>,
    labels: Vec<&'a str>,
    pub(super) checks: String,
}

impl<'a> Generalizer<'a> {
    pub(super) fn new(prefix: &'a str, types: &'a [&'a str], numbered: BTreeSet<String>) -> Self {
        Self { prefix, types, numbered, locals: BTreeMap::new(), labels: Vec::new(), checks: String::new() }
    }

    fn check(&mut self, suffix: &str, pattern: &str) {
        self.checks += format!("; {}{suffix}: {pattern}", self.prefix).trim_end();
        self.checks.push('\n');
    }

    pub(super) fn report(&mut self, lines: &[&str]) {
        for (index, line) in lines.iter().enumerate() {
            match line.trim() {
                "" if self.checks.is_empty() => {}
                "" if line.is_empty() && index + 1 < lines.len() => self.check("-EMPTY", ""),
                "" => self.check("-NEXT", "{{^ ?$}}"),
                _ if self.checks.is_empty() => self.check("", &format!("     {}", escape(line))),
                _ => self.check("-NEXT", &escape(line)),
            }
        }
    }

    pub(super) fn globals(&mut self, lines: &[&str]) {
        for line in lines {
            let pattern = self.pattern(line);
            self.check("", &pattern);
        }
    }

    /// Only what the functions use; and of debug info, only what they use directly.
    pub(super) fn tables(&mut self, lines: &[&str]) {
        let mut wanted = self.numbered.clone();
        for line in lines {
            if wanted.contains(token(line.trim_start_matches("attributes "))) {
                let before = self.numbered.clone();
                let pattern = self.pattern(line);
                self.check("", &pattern);
                if !line.contains("!DI") {
                    wanted.extend(self.numbered.difference(&before).cloned());
                }
            }
        }
    }

    pub(super) fn deleted_function(&mut self, name: &str) {
        self.check("-NOT", &format!("{}(", escape(name)));
    }

    pub(super) fn function(&mut self, mut lines: &[&'a str]) {
        if let Some(attributes) = lines[0].strip_prefix("; ") {
            self.check("", attributes);
            lines = &lines[1..];
        }
        let (header, body) = (lines[0], &lines[1..]);
        self.labels = body.iter().filter(|line| !line.starts_with(' ')).map(|line| name(line)).collect();

        let own_name = function_name(header).expect("a function starts with its header");
        let (label, rest) =
            header.split_at(header.find(own_name).expect("a part of it") + own_name.len() + 1);
        if label.starts_with("define") {
            self.check("-LABEL", &escape(label));
            let pattern = self.pattern(rest);
            self.check("-SAME", &pattern);
        } else {
            let pattern = self.pattern(header);
            self.check("", &pattern);
        }
        let mut after_gap = false;
        for line in body {
            let pattern = if line.is_empty() {
                after_gap = true;
                continue;
            } else if line.starts_with(' ') {
                format!(" {}", self.pattern(line))
            } else {
                format!(" {}:", self.local(name(line), ".*"))
            };
            match std::mem::take(&mut after_gap) {
                true => self.check("", &format!("     {pattern}")),
                false => self.check("-NEXT", &pattern),
            }
        }
    }

    fn pattern(&mut self, line: &str) -> String {
        let (mut pattern, mut rest) = (String::new(), line);
        while let Some(at) = rest.find(['"', '%', '#', '!']) {
            let (plain, from) = rest.split_at(at);
            let word = if from.starts_with('"') { name(from) } else { token(from) };
            let is_number = word.len() > 1 && word[1..].bytes().all(|byte| byte.is_ascii_digit());
            pattern += &escape(plain);
            pattern += &match word.as_bytes()[0] {
                b'%' if self.types.contains(&word) => escape(word),
                b'%' if self.labels.contains(&&word[1..]) => format!("%{}", self.local(&word[1..], ".*")),
                b'%' => self.local(&word[1..], "%.*"),
                b'#' if is_number => format!("#{}", self.number(word, "ATTR", "[0-9]+")),
                b'!' if is_number => self.number(word, "META", "![0-9]+"),
                _ => escape(word),
            };
            rest = &from[word.len()..];
        }
        pattern + &escape(rest)
    }

    fn number(&mut self, word: &str, stem: &str, regex: &str) -> String {
        match self.numbered.insert(word.to_owned()) {
            true => format!("[[{stem}{}:{regex}]]", &word[1..]),
            false => format!("[[{stem}{}]]", &word[1..]),
        }
    }

    fn local(&mut self, name: &str, regex: &str) -> String {
        if let Some(variable) = self.locals.get(name) {
            return format!("[[{variable}]]");
        }
        let letter = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_uppercase() } else { '_' };
        let mut variable: String = name.trim_matches('"').chars().map(letter).collect();
        if !variable.starts_with(|c: char| !c.is_ascii_digit()) {
            variable.insert_str(0, if self.labels.contains(&name) { "BB" } else { "TMP" });
        }
        let reserved = matches!(variable.trim_end_matches(|c: char| c.is_ascii_digit()), "ATTR" | "META");
        if reserved {
            variable.push('_');
        }
        while self.locals.values().any(|taken| *taken == variable) {
            variable.push('_');
        }
        let definition = format!("[[{variable}:{regex}]]");
        self.locals.insert(name.to_owned(), variable);
        definition
    }
}

/// Keeps FileCheck from reading text as a regex or a variable.
fn escape(text: &str) -> String {
    text.replace("{{", r"{{\{\{}}").replace("[[", r"{{\[\[}}").replace(ANYTHING, "{{.*}}")
}
