//! Runs a module natively, after LLVM's `-O2`.
//!
//! Starting `opt-22` and `lli-22` costs more than a small program's whole optimization. So a server, `native.c`,
//! loads LLVM's library once and screens each module in a child process. Only what it finds wrong goes through
//! the two commands, which have the last word.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};

/// The seconds after which a run counts as endless. A loaded machine must not make a short run look so.
pub(crate) const TIMEOUT: u64 = 30;

static SERVER_PROGRAM: OnceLock<PathBuf> = OnceLock::new();

thread_local! {
    static SERVER: RefCell<Option<Child>> = const { RefCell::new(None) };
}

/// What a process has done.
#[derive(PartialEq)]
pub(crate) struct Run {
    /// As a shell gives it: 128 and more for a signal.
    pub(crate) status: i32,
    pub(crate) stdout: Vec<u8>,
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "status {} after \"{}\"", self.status, self.stdout.escape_ascii())
    }
}

/// Compiles the server, beside the fuzzer's own executable, and checks that both ways to run a module work.
pub(crate) fn prepare() -> Result<()> {
    const NEEDS: &str = "this mode needs Debian's llvm-22 and clang-22";
    let program = std::env::current_exe()?.with_extension("native");
    let draft = program.with_extension(format!("native-{}", std::process::id()));
    let mut compile = Command::new("clang-22");
    compile
        .args([concat!(env!("CARGO_MANIFEST_DIR"), "/src/native.c"), "-l:libLLVM-22.so", "-o"])
        .arg(&draft);
    ensure!(compile.status().context(NEEDS)?.success(), "{NEEDS}");
    fs::rename(draft, &program)?;
    SERVER_PROGRAM.get_or_init(|| program);
    for run in [screen, with_commands] {
        let status = run("define i32 @main() { ret i32 7 }").context(NEEDS)?.status;
        ensure!(status == 7, "a trivial module ends with status {status}; {NEEDS}");
    }
    Ok(())
}

/// The quick way, by this thread's server.
pub(crate) fn screen(module: &str) -> Result<Run> {
    SERVER.with_borrow_mut(|server| {
        let server = match server {
            Some(server) => server,
            None => {
                let mut command = Command::new(SERVER_PROGRAM.get().context("the server is not compiled")?);
                server.insert(
                    command.arg(TIMEOUT.to_string()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?,
                )
            }
        };
        let (requests, answers) =
            server.stdin.as_mut().zip(server.stdout.as_mut()).context("the server has no pipes")?;
        requests.write_all(format!("{}\n{module}", module.len()).as_bytes())?;
        let (mut answers, mut heading) = (BufReader::new(answers), String::new());
        answers.read_line(&mut heading)?;
        let (status, length) = heading.trim_end().split_once(' ').context("the server has ended")?;
        let mut stdout = vec![0; length.parse()?];
        answers.read_exact(&mut stdout)?;
        Ok(Run { status: status.parse()?, stdout })
    })
}

/// The way that anyone can repeat.
pub(crate) fn with_commands(module: &str) -> Result<Run> {
    let script = format!("opt-22 -O2 | timeout {TIMEOUT} lli-22 -O0 -jit-kind=mcjit");
    let mut shell = Command::new("sh");
    let mut child = shell
        .args(["-c", &script])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    child.stdin.take().context("the shell has no pipe")?.write_all(module.as_bytes())?;
    let output = child.wait_with_output()?;
    Ok(Run { status: output.status.code().unwrap_or(128), stdout: output.stdout })
}
