//! `cargo xtask csmith`: runs Csmith's programs natively, with and without our passes.
//!
//! LLVM's `-O2` follows our passes, so that a false attribute has someone to mislead.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command as Process, Stdio};

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgMatches, Command, value_parser};

use crate::tools::{build, output, target_folder};

/// Used in turn. The first works on a front end's raw output, with every local on the stack.
const PIPELINES: [&str; 3] = [
    "attributor,instsimplify,licm",
    "default",
    "mem2reg,loop-rotate,attributor,instsimplify,licm,attributor,dce",
];
/// Smaller programs than Csmith's defaults give: as many loops and pointers for less compile time.
const SHAPE: &[&str] = &["--max-funcs", "5", "--max-block-depth", "4", "--max-array-dim", "2", "--no-argc"];
const TIMED_OUT: i32 = 124;

pub(crate) fn command() -> Command {
    let number = |name: &'static str| Arg::new(name).long(name).value_parser(value_parser!(u64));
    Command::new("csmith")
        .about("Run Csmith's programs natively, with LLVM's -O2 after our passes (needs csmith, libcsmith-dev, clang-22)")
        .arg(number("first").default_value("1").help("The first seed"))
        .arg(number("count").default_value("500").help("How many programs must be compared"))
        .arg(Arg::new("passes").long("passes").help("One pipeline for all programs"))
        .arg(Arg::new("opt").long("opt").value_parser(value_parser!(PathBuf)).help("The llume-opt to test [default: a dev build]"))
}

enum Verdict {
    Same,
    /// Csmith does not promise that its programs end.
    Endless,
    /// LLVM's `-O2` alone changes what the program prints.
    NotOurs,
    Failed(&'static str),
}

pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let number = |name| *matches.get_one::<u64>(name).expect("has a default");
    let opt = match matches.get_one::<PathBuf>("opt") {
        Some(opt) => opt.canonicalize().with_context(|| format!("cannot find {}", opt.display()))?,
        None => build("dev")?.join("llume-opt"),
    };
    let (mut compared, mut skipped, mut failed) = (0, 0, 0);
    let mut seeds: Range<u64> = number("first")..u64::MAX;
    while let Some(seed) = seeds.next().filter(|_| compared < number("count")) {
        let in_turn = PIPELINES[(seed % PIPELINES.len() as u64) as usize];
        let passes = matches.get_one::<String>("passes").map_or(in_turn, String::as_str);
        let folder = target_folder()?.join("csmith").join(seed.to_string());
        fs::create_dir_all(&folder)?;
        let verdict =
            Trial { folder: &folder, opt: &opt, passes }.run(seed).with_context(|| format!("seed {seed}"))?;
        match verdict {
            Verdict::Same => compared += 1,
            Verdict::Endless | Verdict::NotOurs => skipped += 1,
            Verdict::Failed(how) => {
                (compared, failed) = (compared + 1, failed + 1);
                eprintln!("seed {seed}, -passes={passes}: {how}; see {}", folder.display());
                continue;
            }
        }
        fs::remove_dir_all(&folder)?;
        if matches!(verdict, Verdict::Same) && compared.is_multiple_of(25) {
            eprintln!("{compared} compared, {failed} failed");
        }
    }
    println!(
        "{compared} programs compared, {failed} failed; {skipped} more were endless or wrong without llume"
    );
    ensure!(failed == 0, "some programs went wrong");
    Ok(())
}

struct Trial<'a> {
    folder: &'a Path,
    opt: &'a Path,
    passes: &'a str,
}

impl Trial<'_> {
    fn process(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Process {
        let mut process = Process::new(program);
        process.current_dir(self.folder).args(arguments).stdin(Stdio::null());
        process
    }

    /// Compiles a module and runs it. It gives what the program prints, or else its exit code.
    fn execute(&self, module: &str, level: &str, seconds: &str) -> Result<Result<Vec<u8>, Option<i32>>> {
        let program = format!("./{module}{level}.out");
        output(&mut self.process("clang-22", &["-w", level, module, "-o", &program]))?;
        let done = self.process("timeout", &[seconds, &program]).output().context("cannot start timeout")?;
        Ok(if done.status.success() { Ok(done.stdout) } else { Err(done.status.code()) })
    }

    fn run(&self, seed: u64) -> Result<Verdict> {
        output(self.process("csmith", SHAPE).args(["--seed", &seed.to_string(), "--output", "program.c"]))?;
        let front_end =
            ["-w", "-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-I/usr/include/csmith"];
        output(self.process("clang-22", &front_end).args(["program.c", "-o", "before.ll"]))?;
        let expected = match self.execute("before.ll", "-O0", "0.5")? {
            Ok(expected) => expected,
            Err(Some(TIMED_OUT)) => return Ok(Verdict::Endless),
            Err(_) => return Ok(Verdict::NotOurs),
        };
        let arguments = ["-S", "-verify-each", "-passes", self.passes, "before.ll", "-o", "after.ll"];
        if output(&mut self.process(self.opt, &arguments)).is_err() {
            return Ok(Verdict::Failed("llume-opt failed"));
        }
        let Ok(found) = self.execute("after.ll", "-O2", "10") else {
            return Ok(Verdict::Failed("LLVM refuses the result"));
        };
        if found.as_ref() == Ok(&expected) {
            return Ok(Verdict::Same);
        }
        Ok(match (self.execute("before.ll", "-O2", "10")? == Ok(expected), found) {
            (false, _) => Verdict::NotOurs,
            (true, Ok(_)) => Verdict::Failed("the checksum differs"),
            (true, Err(_)) => Verdict::Failed("the program crashes or does not end"),
        })
    }
}
