//! The command line.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use llume::cli::{
    Access, Failure, allocator_flag, heap_size_flag, option, parse_args, refuse_overlap, set_pass_options,
    switch, threads_flag,
};
use llume::{Pipeline, Verification};
use regex_lite::Regex;

use crate::remarks::Remarks;

pub(crate) const PROGRAM: &str = "llume-opt";

/// The flags that stand for `-passes=default<O2>` and its kin.
const LEVELS: [&str; 6] = ["O0", "O1", "O2", "O3", "Os", "Oz"];

/// How the module is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Bitcode,
}

/// What the user asks for.
pub(crate) struct Flags {
    pub(crate) input: PathBuf,
    /// Where the module goes, if anywhere.
    pub(crate) output: Option<PathBuf>,
    pub(crate) format: Format,
    pub(crate) pipeline: Pipeline,
    pub(crate) remarks: Remarks,
    pub(crate) threads: usize,
    pub(crate) stats: bool,
    pub(crate) time_passes: bool,
    pub(crate) lists_passes: bool,
}

impl Flags {
    pub(crate) fn parse() -> Result<Self, Failure> {
        let given = parse_args(command());
        let path = |name| given.get_one::<PathBuf>(name).cloned();
        let regex = |name| given.get_one::<Regex>(name).cloned();

        let mut pipeline = Pipeline::parse(&passes(&given)?).map_err(Failure::new)?;
        set_pass_options(&given, &mut pipeline.options);
        pipeline.options.print_all_alias_modref_info = given.get_flag("print-all-alias-modref-info");
        pipeline.options.evaluate_aa_metadata = given.get_flag("evaluate-aa-metadata");
        let depth = given.get_one::<i64>("max-path-exploration-recursion-depth");
        pipeline.options.max_path_depth = depth.and_then(|&depth| depth.try_into().ok());
        if let Some(&ranges) = given.get_one("attributor-max-ranges") {
            pipeline.options.attributor_max_ranges = ranges;
        }
        pipeline.options.attributor_shuffle = given.get_one("attributor-shuffle").copied();
        if given.get_flag("verify-each") {
            pipeline.verification = Verification::EachPass;
        } else if given.get_flag("disable-verify") {
            pipeline.verification = Verification::Never;
        }
        // We verify the input ourselves, as only we can show a fault at its place in the text.
        let starts_with_verify = pipeline.passes().first().is_some_and(|pass| pass.name() == "verify");
        pipeline.input_is_verified = pipeline.verification != Verification::Never || starts_with_verify;

        let lists_passes = given.get_flag("print-passes");
        let output = path("output").filter(|_| !given.get_flag("disable-output"));
        let format = if given.get_flag("text") { Format::Text } else { Format::Bitcode };
        let to_terminal = output.as_deref().is_some_and(is_terminal);
        if format == Format::Bitcode && to_terminal && !given.get_flag("force") && !lists_passes {
            return Err(Failure::new(
                "bitcode is not written to a terminal: add -S for text, -o FILE, -disable-output, or -f to insist",
            ));
        }
        Ok(Self {
            input: path("input").expect("has a default"),
            output,
            format,
            pipeline,
            remarks: Remarks {
                done: regex("pass-remarks"),
                missed: regex("pass-remarks-missed"),
                file: path("pass-remarks-output"),
                file_filter: regex("pass-remarks-filter"),
            },
            threads: given.get_one::<u16>("threads").map_or(0, |&count| count.into()),
            stats: given.get_flag("stats"),
            time_passes: given.get_flag("time-passes"),
            lists_passes,
        })
    }

    /// Fails if one of the files would be written over another.
    pub(crate) fn check_files(&self) -> Result<(), Failure> {
        refuse_overlap([
            ("the input", Some(&self.input), Access::Read),
            ("the output", self.output.as_ref(), Access::Rewrite),
            ("the remarks", self.remarks.file.as_ref(), Access::Write),
        ])
    }
}

fn is_terminal(path: &Path) -> bool {
    if path == "-" {
        return io::stdout().is_terminal();
    }
    // To open a named pipe and close it again would end its reader.
    #[cfg(unix)]
    if !path.metadata().is_ok_and(|found| std::os::unix::fs::FileTypeExt::is_char_device(&found.file_type()))
    {
        return false;
    }
    File::options().append(true).open(path).is_ok_and(|file| file.is_terminal())
}

/// The pipeline's text, from `-passes` or from a level. As in `opt`, only one of them may be given.
fn passes(given: &ArgMatches) -> Result<String, Failure> {
    let mut levels = LEVELS.into_iter().filter(|level| given.get_flag(level));
    match (levels.next(), levels.next(), given.get_one::<String>("passes")) {
        (None, _, passes) => Ok(passes.cloned().unwrap_or_default()),
        (Some(level), None, None) => Ok(format!("default<{level}>")),
        (Some(first), Some(second), _) => {
            Err(Failure::new(format_args!("give only one of -{first} and -{second}")))
        }
        (Some(level), None, Some(passes)) => Err(Failure::new(format_args!(
            "-{level} cannot go with -passes; to run both, write -passes='default<{level}>,{passes}'"
        ))),
    }
}

fn command() -> Command {
    let regex = |arg: Arg| arg.value_parser(Regex::new);
    let path = |arg: Arg| arg.value_parser(value_parser!(PathBuf));
    Command::new(PROGRAM)
        .about("Optimizes a module of LLVM IR, in text or bitcode. Any flag may have one dash or two.")
        .args([
            path(Arg::new("input"))
                .value_name("FILE")
                .default_value("-")
                .help("The module; - is standard input"),
            path(Arg::new("output"))
                .short('o')
                .value_name("FILE")
                .default_value("-")
                .help("Where to write it"),
            Arg::new("text").short('S').action(ArgAction::SetTrue).help("Write text, and not bitcode"),
            Arg::new("force").short('f').action(ArgAction::SetTrue).help("Write bitcode even to a terminal"),
            option("passes", "PIPELINE", "The passes to run, such as attributor,instsimplify,licm")
                .short('p'),
            switch("print-passes", "List the passes and exit"),
            switch("disable-output", "Do not write the module"),
            switch("disable-verify", "Do not verify the input and the result"),
            switch("verify-each", "Verify after every pass"),
            threads_flag(),
        ])
        .args(LEVELS.map(|level| {
            switch(level, "The same as -passes='default<O2>'; so with -O0, -O1, -O3, -Os and -Oz")
                .hide(level != "O2")
        }))
        .next_help_heading("Reports")
        .args([
            switch("stats", "Count what each pass did"),
            switch("time-passes", "Time each pass, and reading, verifying and printing"),
            regex(option("pass-remarks", "REGEX", "Show each change that these passes made")),
            regex(option(
                "pass-remarks-missed",
                "REGEX",
                "Show each change that these passes missed, and why",
            )),
            path(option("pass-remarks-output", "FILE", "Save all remarks as YAML, for LLVM's opt-viewer.py")),
            regex(option("pass-remarks-filter", "REGEX", "Save only the remarks of these passes")),
        ])
        .next_help_heading("Options of passes")
        .args([
            allocator_flag(),
            heap_size_flag("attributor: the largest allocation to move; -1 is any [default: 128]"),
            option(
                "max-path-exploration-recursion-depth",
                "N",
                "attributor: how many branches deep to follow paths [default: -1, no limit]",
            )
            .value_parser(value_parser!(i64).range(-1..)),
            option(
                "attributor-max-ranges",
                "N",
                "attributor: how many ranges of an object to tell apart, up to 255 [default: 128]",
            )
            .value_parser(value_parser!(u8)),
            option(
                "attributor-shuffle",
                "SEED",
                "attributor: solve in a random order, to test that every order is right",
            )
            .value_parser(value_parser!(u64)),
            switch("print-all-alias-modref-info", "aa-eval: print each answer"),
            switch("evaluate-aa-metadata", "aa-eval: also ask about loads and stores, with their metadata"),
        ])
}
