//! Cuts what a command printed into the parts that get their own check lines.

/// A part of the output.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Globals,
    /// By its name, with the `@`.
    Function(&'a str),
    /// Attribute groups and numbered metadata.
    Tables,
    /// All of an output that is not a module.
    Report,
}

#[derive(Default)]
pub(super) struct Listing<'a> {
    pub(super) is_module: bool,
    /// Named types, which look like values.
    pub(super) types: Vec<&'a str>,
    globals: Vec<&'a str>,
    functions: Vec<(&'a str, Vec<&'a str>)>,
    tables: Vec<&'a str>,
    report: Vec<&'a str>,
}

impl<'a> Listing<'a> {
    pub(super) fn new(output: &'a str) -> Self {
        if !output.lines().any(|line| line.starts_with("source_filename = ")) {
            return Self { report: output.lines().collect(), ..Self::default() };
        }
        let mut listing = Self { is_module: true, ..Self::default() };
        let mut function = Vec::new();
        let mut lines = output.lines();
        while let Some(line) = lines.next() {
            if line.starts_with("; Function Attrs:") {
                function.push(line);
            } else if let Some(name) = function_name(line) {
                function.push(line);
                if line.starts_with("define") {
                    function.extend(lines.by_ref().take_while(|&line| line != "}"));
                }
                listing.functions.push((name, std::mem::take(&mut function)));
            } else if line.starts_with('@') {
                listing.globals.push(line);
            } else if let Some((name, _)) = line.split_once(" = type ").filter(|_| line.starts_with('%')) {
                listing.types.push(name);
            } else if line.starts_with(['a', '!']) {
                listing.tables.push(line);
            }
        }
        listing
    }

    /// The lines of a part: none if the output lacks it.
    pub(super) fn lines(&self, part: Part) -> &[&'a str] {
        match part {
            Part::Globals => &self.globals,
            Part::Function(name) => self.functions.iter().find(|f| f.0 == name).map_or(&[], |f| &f.1),
            Part::Tables => &self.tables,
            Part::Report => &self.report,
        }
    }
}

/// The name, with its `@`, that a `define` or `declare` line introduces.
pub(super) fn function_name(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("define ").or_else(|| line.strip_prefix("declare "))?;
    Some(token(&rest[rest.find('@')?..]))
}

/// The sigil at the start of `text`, and the plain or quoted name after it.
pub(super) fn token(text: &str) -> &str {
    &text[..1 + name(&text[1..]).len()]
}

/// The plain or quoted name at the start of `text`.
pub(super) fn name(text: &str) -> &str {
    let end = match text.strip_prefix('"') {
        Some(quoted) => quoted.find('"').map(|close| close + 2),
        None => text.find(|c: char| !c.is_ascii_alphanumeric() && !"-$._".contains(c)),
    };
    &text[..end.unwrap_or(text.len())]
}
