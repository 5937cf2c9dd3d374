//! The commands in a test's `RUN:` lines.

use anyhow::{Context, Result, bail, ensure};

/// Commands joined by `|`.
#[derive(Debug, PartialEq)]
pub struct Pipeline {
    /// The line of the test on which it starts.
    pub line: usize,
    /// The commands, never none.
    pub stages: Vec<Stage>,
}

/// One command. `%s` and its kin are not yet replaced.
#[derive(Debug, Default, PartialEq)]
pub struct Stage {
    /// The program and its arguments, never empty.
    pub words: Vec<String>,
    pub(crate) must_fail: bool,
    pub(crate) stdin: Option<String>,
    pub(crate) stdout: Option<String>,
    pub(crate) stderr: ErrorStream,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) enum ErrorStream {
    /// Shown only if the test fails.
    #[default]
    Kept,
    /// `2>&1` with no `>` before it: goes where the output goes.
    WithOutput,
    /// `2>&1 >file`: goes down the pipe alone.
    ToPipe,
    File(String),
}

#[derive(Debug, PartialEq)]
enum Token {
    Word(String),
    Operator(&'static str),
}

/// The pipelines of a test, in order.
pub fn pipelines(test: &str) -> Result<Vec<Pipeline>> {
    let mut found = Vec::new();
    let mut unfinished: Option<(usize, String)> = None;
    for (index, text) in test.lines().enumerate() {
        let Some(command) = run_line(text) else { continue };
        let (line, mut joined) = unfinished.take().unwrap_or((index + 1, String::new()));
        joined.push_str(command.trim_end_matches('\\'));
        if command.ends_with('\\') {
            unfinished = Some((line, joined + " "));
        } else {
            parse(line, &joined, &mut found).with_context(|| format!("in the RUN line at line {line}"))?;
        }
    }
    ensure!(unfinished.is_none(), "the last RUN line ends in a backslash");
    Ok(found)
}

fn run_line(text: &str) -> Option<&str> {
    let comment = text.trim_start_matches('\u{feff}').trim_start().strip_prefix(';')?;
    Some(comment.trim_start_matches([';', ' ', '\t']).strip_prefix("RUN:")?.trim())
}

fn parse(line: usize, command: &str, found: &mut Vec<Pipeline>) -> Result<()> {
    for pipeline in tokens(command)?.split(|token| *token == Token::Operator("&&")) {
        let stages = pipeline.split(|token| *token == Token::Operator("|")).map(stage);
        found.push(Pipeline { line, stages: stages.collect::<Result<_>>()? });
    }
    Ok(())
}

fn stage(tokens: &[Token]) -> Result<Stage> {
    let mut stage = Stage::default();
    let mut tokens = tokens.iter();
    while let Some(token) = tokens.next() {
        match token {
            Token::Word(word) if word == "not" && stage.words.is_empty() => stage.must_fail ^= true,
            Token::Word(word) => stage.words.push(word.clone()),
            Token::Operator("2>&1") => stage.stderr = ErrorStream::WithOutput,
            Token::Operator(operator) => {
                let Some(Token::Word(file)) = tokens.next() else { bail!("`{operator}` needs a file name") };
                match *operator {
                    "<" => stage.stdin = Some(file.clone()),
                    "2>" => stage.stderr = ErrorStream::File(file.clone()),
                    _ => {
                        stage.stdout = Some(file.clone());
                        if stage.stderr == ErrorStream::WithOutput {
                            stage.stderr = ErrorStream::ToPipe;
                        }
                    }
                }
            }
        }
    }
    ensure!(!stage.words.is_empty(), "a command is missing");
    Ok(stage)
}

/// An operator counts only at the start of a word, so `-passes=print<loops>` needs no quotes.
fn tokens(command: &str) -> Result<Vec<Token>> {
    let mut tokens = Vec::new();
    let mut rest = command.trim_start();
    while !rest.is_empty() {
        if let Some(operator) = ["2>&1", "2>", "&&", "|", "<", ">"].into_iter().find(|&o| rest.starts_with(o))
        {
            tokens.push(Token::Operator(operator));
            rest = rest[operator.len()..].trim_start();
            continue;
        }
        let mut word = String::new();
        while let Some(next) = rest.chars().next().filter(|&c| !c.is_whitespace() && c != '|') {
            rest = &rest[next.len_utf8()..];
            if matches!(next, '\'' | '"') {
                let (quoted, after) = rest.split_once(next).context("a quote is not closed")?;
                word.push_str(quoted);
                rest = after;
            } else {
                word.push(next);
            }
        }
        tokens.push(Token::Word(word));
        rest = rest.trim_start();
    }
    Ok(tokens)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_pipes_quotes_redirections_and_continuations() {
        let test =
            "\n; RUN: not llume-opt -p='a b' -p=print<x> < %s 2>&1 \\\n; RUN:  | FileCheck %s && count 0";
        let found = pipelines(test).unwrap();
        let first = Stage {
            words: vec!["llume-opt".into(), "-p=a b".into(), "-p=print<x>".into()],
            must_fail: true,
            stdin: Some("%s".into()),
            stdout: None,
            stderr: ErrorStream::WithOutput,
        };
        assert_eq!((found.len(), found[0].line, &found[0].stages[0]), (2, 2, &first));
        assert_eq!(found[0].stages[1].words, ["FileCheck", "%s"]);
    }

    #[test]
    fn refuses_broken_lines() {
        for test in ["; RUN: a |", "; RUN: a 'b", "; RUN: a >", "; RUN: a \\", "; RUN:", "; RUN: a || b"] {
            assert!(pipelines(test).is_err(), "{test}");
        }
    }
}
