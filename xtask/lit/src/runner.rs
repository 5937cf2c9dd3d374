//! Executes pipelines, one command after the other.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::filecheck::{self, Options};
use crate::read_text;
use crate::script::{ErrorStream, Stage, pipelines};

/// Turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// Runs the commands of one test.
pub struct Runner {
    tools: PathBuf,
    test: PathBuf,
    scratch: TempDir,
}

#[derive(Default)]
struct Outcome {
    failed: bool,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

impl Runner {
    /// `tools` is the folder with `llume-opt` and its siblings.
    pub fn new(tools: &Path, test: &Path) -> Result<Self> {
        Ok(Self { tools: tools.to_owned(), test: std::path::absolute(test)?, scratch: TempDir::new()? })
    }

    /// Runs every `RUN:` line, and stops at the first that fails.
    pub fn run_test(&self) -> Result<()> {
        let pipelines = pipelines(&read_text(&self.test)?)?;
        ensure!(!pipelines.is_empty(), "the file has no RUN line");
        for pipeline in pipelines {
            self.run(&pipeline.stages)
                .with_context(|| format!("{}:{}", self.test.display(), pipeline.line))?;
        }
        Ok(())
    }

    /// Runs commands joined by pipes, and returns what the last one printed.
    pub fn run(&self, stages: &[Stage]) -> Result<Vec<u8>> {
        stages.iter().try_fold(Vec::new(), |input, stage| self.run_stage(stage, input))
    }

    fn run_stage(&self, stage: &Stage, mut input: Vec<u8>) -> Result<Vec<u8>> {
        let words: Vec<String> = stage.words.iter().map(|word| self.substitute(word)).collect();
        let command = words.join(" ");
        if let Some(file) = &stage.stdin {
            input = std::fs::read(self.substitute(file)).with_context(|| format!("cannot read {file}"))?;
        }
        let outcome = self.execute(&words, &input, &stage.stderr).with_context(|| format!("`{command}`"))?;
        if outcome.failed != stage.must_fail {
            let verdict = if outcome.failed { "failed" } else { "should have failed" };
            let said = if outcome.stderr.is_empty() { &outcome.stdout } else { &outcome.stderr };
            bail!("`{command}` {verdict}\n{}", String::from_utf8_lossy(said));
        }
        if let ErrorStream::File(file) = &stage.stderr {
            self.save(file, &outcome.stderr)?;
        }
        let Some(file) = &stage.stdout else { return Ok(outcome.stdout) };
        self.save(file, &outcome.stdout)?;
        Ok(if stage.stderr == ErrorStream::ToPipe { outcome.stderr } else { Vec::new() })
    }

    fn save(&self, file: &str, bytes: &[u8]) -> Result<()> {
        if file == "/dev/null" {
            return Ok(());
        }
        std::fs::write(self.substitute(file), bytes).with_context(|| format!("cannot write {file}"))
    }

    fn substitute(&self, word: &str) -> String {
        let folder = self.test.parent().expect("an absolute file name has a folder");
        let pieces = word.split("%%").map(|piece| {
            piece
                .replace("%s", &self.test.to_string_lossy())
                .replace("%S", &folder.to_string_lossy())
                .replace("%t", &self.scratch.path().join("t").to_string_lossy())
        });
        pieces.collect::<Vec<_>>().join("%")
    }

    fn execute(&self, words: &[String], input: &[u8], stderr: &ErrorStream) -> Result<Outcome> {
        let (program, arguments) = (words[0].as_str(), &words[1..]);
        let verdict = match (program, arguments) {
            ("FileCheck", _) => {
                let options = Options::parse(arguments)?;
                let checks = read_text(&options.check_file)?;
                let input = match &options.input_file {
                    Some(file) => read_text(file)?,
                    None => String::from_utf8_lossy(input).into_owned(),
                };
                filecheck::check(&checks, &input, &options)
            }
            ("diff", [left, right]) => {
                let read = |file: &str| if file == "-" { Ok(input.to_vec()) } else { std::fs::read(file) };
                diff(&read(left)?, &read(right)?)
            }
            ("count", [expected]) => count(input, expected.parse()?),
            _ if program.starts_with("llume-") => return self.spawn(program, arguments, input, stderr),
            _ => bail!("a RUN line can use llume's commands, not, FileCheck, `diff A B` and `count N`"),
        };
        Ok(match verdict {
            Ok(()) => Outcome::default(),
            Err(why) => Outcome { failed: true, stdout: Vec::new(), stderr: format!("{why:#}").into_bytes() },
        })
    }

    /// The streams are files, so no pipe can fill up while we wait.
    fn spawn(
        &self,
        program: &str,
        arguments: &[String],
        input: &[u8],
        errors: &ErrorStream,
    ) -> Result<Outcome> {
        let [mut stdin, stdout, stderr] =
            [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut child = Command::new(self.tools.join(program))
            .args(arguments)
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(if *errors == ErrorStream::WithOutput { &stdout } else { &stderr }.try_clone()?)
            .spawn()
            .with_context(|| format!("cannot start {program}"))?;
        let start = Instant::now();
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            }
            if start.elapsed() > PATIENCE {
                child.kill()?;
                child.wait()?;
                bail!("no answer in {} s", PATIENCE.as_secs());
            }
            std::thread::sleep(Duration::from_millis(1));
        };
        let outcome =
            Outcome { failed: !status.success(), stdout: contents(stdout)?, stderr: contents(stderr)? };
        // A crash is never the failure that `not` asks for.
        let said = if *errors == ErrorStream::WithOutput { &outcome.stdout } else { &outcome.stderr };
        let said = String::from_utf8_lossy(said);
        ensure!(status.code().is_some() && !said.contains(" panicked at "), "crashed ({status})\n{said}");
        Ok(outcome)
    }
}

fn contents(mut file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn diff(left: &[u8], right: &[u8]) -> Result<()> {
    let same = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    let line = left[..same].iter().filter(|&&byte| byte == b'\n').count();
    let show = |text| String::from_utf8_lossy(text).lines().nth(line).unwrap_or_default().to_owned();
    ensure!(left == right, "line {} differs\n< {}\n> {}", line + 1, show(left), show(right));
    Ok(())
}

fn count(input: &[u8], expected: usize) -> Result<()> {
    let text = String::from_utf8_lossy(input);
    let found = text.lines().count();
    ensure!(found == expected, "expected {expected} lines, found {found}\n{text}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(test: &str) -> Result<(), String> {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("test.ll");
        std::fs::write(&path, test).unwrap();
        Runner::new(folder.path(), &path).unwrap().run_test().map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn a_test_passes_only_if_every_command_does() {
        assert_eq!(run("; RUN: count 2 < %s\n; RUN: not count 3 < %s"), Ok(()));
        assert!(run("; RUN: count 2 < %s\n; RUN: count 3 < %s").unwrap_err().contains("found 2"));
        assert!(run("; RUN: count 9 < %s | count 0").unwrap_err().contains("found 1"));
        assert!(run("; RUN: not diff %s %s").unwrap_err().contains("should have failed"));
    }

    #[test]
    fn nothing_passes_by_not_running() {
        assert!(run("define void @f()").unwrap_err().contains("no RUN line"));
        assert!(run("; RUN: not llume-missing").unwrap_err().contains("cannot start"));
        assert!(run("; RUN: not grep x").unwrap_err().contains("a RUN line can use"));
    }
}
