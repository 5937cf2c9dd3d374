//! The command line.

use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};
use llume::cli::switch;

pub(crate) const PROGRAM: &str = "llume-opt";

pub(crate) fn command() -> Command {
    let option = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    let path = |arg: Arg| arg.value_parser(value_parser!(PathBuf));
    Command::new(PROGRAM)
        .version(env!("CARGO_PKG_VERSION"))
        .about("Optimizes a module of LLVM's textual IR. Any flag may have one dash or two.")
        .args_override_self(true)
        .args([
            path(Arg::new("input"))
                .value_name("FILE.ll")
                .default_value("-")
                .help("The module; - is standard input"),
            path(Arg::new("output"))
                .short('o')
                .value_name("FILE")
                .default_value("-")
                .help("Where to write it"),
            Arg::new("text").short('S').action(ArgAction::SetTrue).help("Write text (the only format)"),
            option("passes", "PIPELINE", "The passes to run, such as attributor,instsimplify,licm")
                .short('p'),
            switch("print-passes", "List the passes and exit"),
            switch("disable-output", "Do not write the module"),
            switch("disable-verify", "Do not verify the input and the result"),
            switch("verify-each", "Verify after every pass"),
            option("threads", "N", "How many threads to use; 0 is one a core")
                .short('j')
                .default_value("0")
                .value_parser(value_parser!(u16).range(..=1024)),
        ])
        .next_help_heading("Reports, on standard error")
        .args([
            switch("stats", "Count what each pass did"),
            switch("time-passes", "Time each pass, and reading, verifying and printing"),
        ])
        .next_help_heading("Options of passes")
        .args([
            option(
                "max-heap-to-stack-size",
                "BYTES",
                "attributor: the largest block to move; -1 is any [default: 128]",
            )
            .value_parser(value_parser!(i64).range(-1..)),
            option(
                "max-path-exploration-recursion-depth",
                "N",
                "attributor: accepted, but all paths are always explored",
            )
            .value_parser(value_parser!(i64).range(-1..)),
            switch("print-all-alias-modref-info", "aa-eval: print each answer"),
        ])
}
