//! The command line.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, value_parser};
use llume::attributor::Kind;
use llume::cli::{
    allocator_flag, allows_color, heap_size_flag, option, parse_args, set_pass_options, switch, threads_flag,
};
use llume::explain::{Format, Options, Query};

use crate::passes::Passes;

pub(crate) const PROGRAM: &str = "llume-why";

/// What the user asks for.
pub(crate) struct Flags {
    pub(crate) inputs: Vec<PathBuf>,
    pub(crate) output: PathBuf,
    pub(crate) profile: Option<PathBuf>,
    pub(crate) baseline: Option<PathBuf>,
    pub(crate) fails_on_new: bool,
    pub(crate) format: Format,
    pub(crate) options: Options,
    pub(crate) passes: Passes,
    pub(crate) threads: usize,
}

impl Flags {
    pub(crate) fn parse() -> Self {
        let given = parse_args(command());
        let path = |name| given.get_one::<PathBuf>(name).cloned();
        let text = |name| given.get_one::<String>(name).cloned();
        let output = path("output").expect("has a default");
        let mut pass_options = llume::Options::default();
        set_pass_options(&given, &mut pass_options);

        let shows_color = || output == *"-" && io::stdout().is_terminal() && allows_color();
        let mut options = Options::default();
        options.query = Query {
            function: text("function"),
            value: text("value"),
            attribute: given.get_one("attribute").copied(),
        };
        options.show_all = given.get_flag("all");
        options.limit = given.get_one("limit").copied();
        let paths = |name| given.get_many::<PathBuf>(name).into_iter().flatten();
        // Debug info has absolute paths.
        options.own_code =
            paths("own-code").flat_map(|it| [std::path::absolute(it), it.canonicalize()]).flatten().collect();
        options.source_roots.extend(paths("source-root").chain(paths("own-code")).cloned());
        options.source_roots.extend(
            paths("input").filter_map(|input| input.parent()).chain([".".as_ref()]).map(PathBuf::from),
        );
        Self {
            format: match (text("format").as_deref(), text("color").as_deref()) {
                (Some("json"), _) => Format::Json,
                (Some("dot"), _) => Format::Dot,
                (_, Some("always")) => Format::ColoredText,
                (_, Some("auto")) if shows_color() => Format::ColoredText,
                _ => Format::Text,
            },
            inputs: paths("input").cloned().collect(),
            profile: path("profile"),
            baseline: path("baseline"),
            fails_on_new: given.get_flag("fail-on-new"),
            output,
            options,
            passes: Passes::new(pass_options),
            threads: given.get_one::<u16>("threads").map_or(0, |&count| count.into()),
        }
    }
}

fn attribute(name: &str) -> Result<Kind, String> {
    match name {
        "captures(none)" | "nocapture" | "noescape" => Ok(Kind::Captures),
        "memory(none)" => Ok(Kind::Memory),
        _ => Kind::from_name(name).ok_or_else(|| {
            let names: Vec<_> = Kind::ALL.iter().map(|kind| kind.name()).collect();
            format!("the attributes are: {}", names.join(", "))
        }),
    }
}

fn command() -> Command {
    let path = |arg: Arg| arg.value_parser(value_parser!(PathBuf));
    Command::new(PROGRAM)
        .about(
            "Lists the allocations, copies, indirect calls, and loads, stores and calls in loops that the optimizer\n\
             must leave, the most costly first, each with all that blocks it and what would fix it.",
        )
        .after_help("Make the input with `clang -O2 -g -S -emit-llvm` or `rustc -O -g --emit=llvm-ir`.")
        .args([
            path(Arg::new("input"))
                .value_name("FILE.ll")
                .default_value("-")
                .num_args(1..)
                .action(ArgAction::Append)
                .help("The modules of one program, as text or bitcode; - is standard input"),
            path(Arg::new("output")).short('o').value_name("FILE").default_value("-").help("Where to write"),
            option("format", "FORMAT", "How to write").value_parser(["text", "json", "dot"]).default_value("text"),
            option("color", "WHEN", "Whether text has color")
                .value_parser(["auto", "always", "never"])
                .default_value("auto"),
            switch("all", "Also show what is in system headers and libraries, and what has to stay"),
            option("limit", "N", "Show only the first N findings").value_parser(value_parser!(usize)),
            path(option("profile", "FILE", "Rank by the output of `valgrind --tool=callgrind`")),
            path(option("baseline", "FILE", "Show only what is new or gone since this output of --format json")),
            switch("fail-on-new", "Exit with status 2 if a finding is not in the baseline").requires("baseline"),
            option("source-root", "FOLDER", "A folder whose source files may be shown, besides . and the input's")
                .value_parser(value_parser!(PathBuf))
                .action(ArgAction::Append),
            option("own-code", "FOLDER", "Count only the files in such folders as yours, and all else as library")
                .value_parser(value_parser!(PathBuf))
                .action(ArgAction::Append),
            allocator_flag(),
            heap_size_flag("The largest allocation to move; -1 is any [default: 128]"),
            threads_flag(),
        ])
        .next_help_heading("Questions")
        .args([
            option("function", "NAME", "Ask about a function, by its name in the source or in the IR"),
            option("value", "NAME", "Ask about a parameter, a variable, an instruction such as %7, or `return`"),
            option("attribute", "NAME", "Ask why captures(none), nonnull, readonly, nounwind, ... holds or not")
                .value_parser(attribute),
        ])
}
