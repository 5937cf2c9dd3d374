//! LLVM's FileCheck: does a text hold these patterns, in this order?
//!
//! The one known difference is that of two alternatives which both fit, `{{a|ab}}`, we take the first
//! and LLVM the longer.

mod directive;
mod matcher;
mod pattern;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

pub use directive::is_check_line;

/// FileCheck's command line.
#[derive(Debug, Default)]
pub struct Options {
    /// The prefixes in use, never none.
    pub prefixes: Vec<String>,
    pub(crate) check_file: PathBuf,
    pub(crate) input_file: Option<PathBuf>,
    implicit_not: Vec<String>,
    definitions: Vec<(String, String)>,
    allow_empty: bool,
    allow_unused_prefixes: bool,
    full_lines: bool,
    strict_whitespace: bool,
    scoped_variables: bool,
}

impl Options {
    /// Reads the words after `FileCheck`.
    pub fn parse(arguments: &[String]) -> Result<Self> {
        let mut options = Self::default();
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            if !argument.starts_with('-') {
                options.check_file = argument.into();
                continue;
            }
            let flag = argument.trim_start_matches('-');
            let (name, attached) =
                flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let mut value = || {
                let value = attached.or_else(|| arguments.next().map(String::as_str));
                value.map(str::to_owned).with_context(|| format!("{argument} needs a value"))
            };
            match name {
                "check-prefix" | "check-prefixes" => {
                    options.prefixes.extend(value()?.split(',').map(Into::into))
                }
                "implicit-check-not" => options.implicit_not.push(value()?),
                "input-file" => options.input_file = Some(value()?.into()),
                "allow-empty" => options.allow_empty = true,
                "allow-unused-prefixes" => options.allow_unused_prefixes = true,
                "match-full-lines" => options.full_lines = true,
                "strict-whitespace" => options.strict_whitespace = true,
                "enable-var-scope" => options.scoped_variables = true,
                _ if name.starts_with('D') => options.definitions.push((name[1..].to_owned(), value()?)),
                _ => bail!("FileCheck has no option {argument} here"),
            }
        }
        ensure!(!options.check_file.as_os_str().is_empty(), "FileCheck needs a file of checks");
        if options.prefixes.is_empty() {
            options.prefixes.push("CHECK".into());
        }
        Ok(options)
    }
}

/// Matches the check lines in `checks` against `input`.
pub fn check(checks: &str, input: &str, options: &Options) -> Result<()> {
    ensure!(options.allow_empty || !input.is_empty(), "the input is empty");
    let directives = directive::read(&canonical(checks, options), options)?;
    matcher::run(&directives, &canonical(input, options), options)
}

/// One kind of line end, and one space for each run of blanks.
fn canonical(text: &str, options: &Options) -> String {
    let text = text.replace("\r\n", "\n");
    if options.strict_whitespace {
        return text;
    }
    let mut squeezed = String::with_capacity(text.len());
    for character in text.chars() {
        if !matches!(character, ' ' | '\t') {
            squeezed.push(character);
        } else if !squeezed.ends_with(' ') {
            squeezed.push(' ');
        }
    }
    squeezed
}
