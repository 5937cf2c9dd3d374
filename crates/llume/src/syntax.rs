//! Reads a pipeline's text, such as `attributor,function(loop-mssa(licm))`.
//!
//! The pipeline is flat: each pass knows what it runs on and asks for the analyses that it needs.
//! So LLVM's adaptors only group, and `require<...>` and `invalidate<...>` do nothing.

use std::str::FromStr;

use crate::pass::{Pass, Work};
use crate::registry::DEFAULT;
use crate::{Pipeline, Registry};

/// Why a pipeline's text is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PipelineError {
    /// No pass has this name.
    #[error("unknown pass '{name}'; the passes are: default, {}", known.join(", "))]
    UnknownPass {
        /// The name in the text.
        name: String,
        /// The names that there are.
        known: Vec<&'static str>,
    },
    /// Something other than an adaptor has passes in parentheses after it.
    #[error("'{0}' cannot hold other passes; only module, cgscc, function, loop and loop-mssa can")]
    NotAnAdaptor(String),
    /// A pass on the whole module is inside `function(...)` or `loop(...)`.
    #[error("'{0}' works on the whole module, so it cannot be inside function(...) or loop(...)")]
    ModulePassInFunction(&'static str),
    /// A comma or a parenthesis is missing or out of place.
    #[error("expected {expected} at column {column} of the pipeline")]
    Syntax {
        /// What should be there.
        expected: &'static str,
        /// Where, counted from 1.
        column: usize,
    },
}

impl Registry {
    /// The pipeline that `text` describes, in the syntax of `opt -passes`.
    ///
    /// # Errors
    /// If the text is malformed, or names a pass that is not here.
    pub fn parse(&self, text: &str) -> Result<Pipeline, PipelineError> {
        parse(self, text).map(Pipeline::from_iter)
    }
}

impl Pipeline {
    /// The pipeline of built-in passes that `text` describes, in the syntax of `opt -passes`.
    /// [`Registry::parse`] also knows passes of your own.
    ///
    /// # Errors
    /// If the text is malformed, or names a pass that there is not.
    pub fn parse(text: &str) -> Result<Self, PipelineError> {
        Registry::default().parse(text)
    }
}

impl FromStr for Pipeline {
    type Err = PipelineError;

    fn from_str(text: &str) -> Result<Self, PipelineError> {
        Self::parse(text)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Module,
    Function,
}

fn parse(registry: &Registry, text: &str) -> Result<Vec<Pass>, PipelineError> {
    let expected =
        |expected, rest: &str| PipelineError::Syntax { expected, column: text.len() - rest.len() + 1 };
    let mut passes = Vec::new();
    let mut open = Vec::new();
    let mut rest = text.trim_start();
    if rest.is_empty() {
        return Ok(passes);
    }
    loop {
        let (name, after) = rest.split_at(rest.find([',', '(', ')']).unwrap_or(rest.len()));
        let (name, around) = (name.trim(), open.last().copied().unwrap_or(Unit::Module));
        if name.is_empty() {
            return Err(expected("the name of a pass", rest));
        }
        if let Some(inside) = after.strip_prefix('(') {
            open.push(match name.split('<').next() {
                Some("module" | "cgscc") => around,
                Some("function" | "loop" | "loop-mssa") => Unit::Function,
                _ => return Err(PipelineError::NotAnAdaptor(name.into())),
            });
            rest = inside;
            continue;
        }
        for name in expand(name) {
            passes.push(look_up(registry, name, around)?.clone());
        }
        rest = after;
        while let Some(after) = rest.strip_prefix(')').filter(|_| open.pop().is_some()) {
            rest = after.trim_start();
        }
        rest = match (rest.strip_prefix(','), open.is_empty()) {
            (Some(next), _) => next,
            (None, true) if rest.is_empty() => return Ok(passes),
            (None, true) => return Err(expected("',' or the end", rest)),
            (None, false) => return Err(expected("',' or ')'", rest)),
        };
    }
}

fn expand(name: &str) -> Vec<&str> {
    match name.strip_suffix('>').and_then(|name| name.split_once('<')) {
        Some(("require" | "invalidate", _) | ("default", "O0")) => Vec::new(),
        Some(("default", "O1" | "O2" | "O3" | "Os" | "Oz")) => DEFAULT.into(),
        _ if name == "default" => DEFAULT.into(),
        _ => vec![name],
    }
}

fn look_up<'a>(registry: &'a Registry, name: &str, around: Unit) -> Result<&'a Pass, PipelineError> {
    let known = || registry.passes().iter().map(Pass::name).collect();
    let pass = registry
        .find(name)
        .ok_or_else(|| PipelineError::UnknownPass { name: name.into(), known: known() })?;
    if around == Unit::Function && matches!(pass.work, Work::Module(_)) {
        return Err(PipelineError::ModulePassInFunction(pass.name()));
    }
    Ok(pass)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        let mut registry = Registry::default();
        registry.add(Pass::function("f", |_, _, _| ())).add(Pass::module("m", |_, _, _| ()));
        parse(&registry, text).map_or_else(|error| error.to_string(), |passes| format!("{passes:?}"))
    }

    #[test]
    fn adaptors_only_group() {
        assert_eq!(read(""), "[]");
        assert_eq!(read("m, function<eager-inv>(require<aa>,loop-mssa(f),f) ,verify"), "[m, f, f, verify]");
        assert_eq!(read("module(cgscc(m,function(f)))"), "[m, f]");
        assert_eq!(read("default<O2>"), format!("[{}]", DEFAULT.join(", ")));
        assert_eq!(read(&format!("{}f{}", "function(".repeat(100_000), ")".repeat(100_000))), "[f]");
    }

    #[test]
    fn mistakes_are_located() {
        assert_eq!(read("f,,f"), "expected the name of a pass at column 3 of the pipeline");
        assert_eq!(read("f,"), "expected the name of a pass at column 3 of the pipeline");
        assert_eq!(read("function(f"), "expected ',' or ')' at column 11 of the pipeline");
        assert_eq!(read("function(f))"), "expected ',' or the end at column 12 of the pipeline");
        assert!(read("f(f)").starts_with("'f' cannot hold"));
        assert!(read("function(m)").starts_with("'m' works on the whole module"));
        assert!(read("gvn").starts_with("unknown pass 'gvn'") && read("gvn").ends_with("verify, f, m"));
    }
}
