//! The command line.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Arg, Command, value_parser};
use llume::Options;
use llume::attributor::Kind;
use llume::cli::{parse_args, switch};

use crate::format::Format;

pub(crate) const PROGRAM: &str = "llume-why";

/// What the user asks for.
pub(crate) struct Flags {
    pub(crate) input: PathBuf,
    pub(crate) output: PathBuf,
    pub(crate) query: Query,
    pub(crate) format: Format,
    pub(crate) colored: bool,
    /// Whether nothing is hidden.
    pub(crate) shows_all: bool,
    pub(crate) limit: usize,
    pub(crate) source_root: Option<PathBuf>,
    pub(crate) options: Options,
    pub(crate) threads: usize,
}

/// What a question is about. A part that is left out stands for all that fit the others.
pub(crate) struct Query {
    pub(crate) function: Option<String>,
    pub(crate) value: Option<String>,
    pub(crate) attribute: Option<Kind>,
}

impl Query {
    pub(crate) fn is_asked(&self) -> bool {
        self.function.is_some() || self.value.is_some() || self.attribute.is_some()
    }
}

impl Flags {
    pub(crate) fn parse() -> Self {
        let given = parse_args(command());
        let path = |name| given.get_one::<PathBuf>(name).cloned();
        let text = |name| given.get_one::<String>(name).cloned();
        let output = path("output").expect("has a default");
        let mut options = Options::default();
        if let Some(&size) = given.get_one::<i64>("max-heap-to-stack-size") {
            options.max_heap_to_stack_size = size.try_into().unwrap_or(u64::MAX);
        }
        let shows_color = || {
            let is_refused = std::env::var_os("NO_COLOR").is_some_and(|it| !it.is_empty())
                || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
            output == *"-" && io::stdout().is_terminal() && !is_refused
        };
        Self {
            input: path("input").expect("has a default"),
            query: Query {
                function: text("function"),
                value: text("value"),
                attribute: given.get_one("attribute").copied(),
            },
            format: match text("format").as_deref() {
                Some("json") => Format::Json,
                Some("dot") => Format::Dot,
                _ => Format::Text,
            },
            colored: text("color").is_some_and(|when| when == "always" || when == "auto" && shows_color()),
            output,
            shows_all: given.get_flag("all"),
            limit: given.get_one("limit").copied().unwrap_or(usize::MAX),
            source_root: path("source-root"),
            options,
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
    let option = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    let path = |arg: Arg| arg.value_parser(value_parser!(PathBuf));
    Command::new(PROGRAM)
        .version(env!("CARGO_PKG_VERSION"))
        .about(
            "Lists the allocations that stay on the heap and the invariant loads and calls that stay in loops,\n\
             each with its causes and what would fix it.",
        )
        .after_help("Make the input with `clang -O2 -g -S -emit-llvm` or `rustc -O -g --emit=llvm-ir`.")
        .args_override_self(true)
        .args([
            path(Arg::new("input"))
                .value_name("FILE.ll")
                .default_value("-")
                .help("The module; - is standard input"),
            path(Arg::new("output")).short('o').value_name("FILE").default_value("-").help("Where to write"),
            option("format", "FORMAT", "How to write").value_parser(["text", "json", "dot"]).default_value("text"),
            option("color", "WHEN", "Whether text has color")
                .value_parser(["auto", "always", "never"])
                .default_value("auto"),
            switch("all", "Also show what is in system headers and the standard library, and what has to stay"),
            option("limit", "N", "Show only the first N findings").value_parser(value_parser!(usize)),
            path(option("source-root", "FOLDER", "Where to look first for source files")),
            option("max-heap-to-stack-size", "BYTES", "The largest block to move; -1 is any [default: 128]")
                .value_parser(value_parser!(i64).range(-1..)),
            option("threads", "N", "How many threads to use; 0 is one a core")
                .short('j')
                .default_value("0")
                .value_parser(value_parser!(u16).range(..=1024)),
        ])
        .next_help_heading("Questions")
        .args([
            option("function", "NAME", "Ask about a function, by its name in the source or in the IR"),
            option("value", "NAME", "Ask about a parameter, a variable, an instruction such as %7, or `return`"),
            option("attribute", "NAME", "Ask why captures(none), nonnull, readonly, nounwind, ... holds or not")
                .value_parser(attribute),
        ])
}
