//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, Command, value_parser};
use llume::cli::{parse_args, switch};
use llume::interp::{Freeze, Options, Strictness};

pub(crate) const PROGRAM: &str = "llume-run";

const EXIT_STATUS: &str = "\
Exit status: the program's own; 120 for a broken promise, 121 for something that is not supported,
122 at a limit, 123 for a deadlock, 134 if the program aborts, and 1 for bad input.";

pub(crate) struct Flags {
    pub(crate) input: PathBuf,
    pub(crate) options: Options,
    pub(crate) stats: bool,
}

fn command(defaults: &Options) -> Command {
    let option = |name, value| Arg::new(name).long(name).value_name(value);
    Command::new(PROGRAM)
        .about(
            "Runs a module of LLVM's textual IR, and reports undefined behaviour and broken promises.\n\
             Any flag may have one dash or two.",
        )
        .after_help(EXIT_STATUS)
        .args([
            Arg::new("input")
                .value_name("FILE.ll")
                .value_parser(value_parser!(PathBuf))
                .default_value("-")
                .help("The module; - is standard input"),
            Arg::new("arguments")
                .value_name("ARGUMENT")
                .value_parser(value_parser!(OsString))
                .num_args(0..)
                .help("The program's arguments; put -- before any that starts with a dash"),
            switch("keep-going", "List each place that breaks a promise once, and go on"),
            option("strict", "LEVEL")
                .value_parser(["attributes", "flags"])
                .help("Report a broken attribute, or also a flag, even if the poison it makes is never used"),
            switch(
                "speculative",
                "For optimized code: a read that races, or that attributes or tags forbid, gives poison",
            )
            .conflicts_with("strict"),
            option("freeze", "BITS")
                .value_parser(parse_freeze)
                .help("What freeze picks: zeros, ones, or random bits from this seed [default: 0]"),
            option("schedule", "SEED")
                .value_parser(value_parser!(u64))
                .help("Decides the order in which threads take turns [default: 0]"),
            switch(
                "lasting-dereferenceable",
                "Report memory that is freed while LLVM's optimizer takes it to be dereferenceable",
            ),
            option("max-steps", "N")
                .value_parser(value_parser!(u64))
                .help(format!("Stop after this many instructions [default: {}]", defaults.max_steps)),
            option("max-memory", "BYTES").value_parser(parse_size).help(format!(
                "Stop if the program needs more; K, M and G may follow [default: {}M]",
                defaults.max_memory >> 20
            )),
            switch("stats", "Tell how many steps the run took"),
        ])
}

fn parse_freeze(text: &str) -> Result<Freeze, &'static str> {
    match text {
        "zeros" => Ok(Freeze::Zeros),
        "ones" => Ok(Freeze::Ones),
        _ => text.parse().map(Freeze::Seeded).map_err(|_| "expected zeros, ones or a number"),
    }
}

fn parse_size(text: &str) -> Result<u64, &'static str> {
    let units = [(['K', 'k'], 1 << 10), (['M', 'm'], 1 << 20), (['G', 'g'], 1 << 30)];
    let with_unit = units.into_iter().find_map(|(letters, unit)| Some((text.strip_suffix(letters)?, unit)));
    let (number, unit) = with_unit.unwrap_or((text, 1));
    number.parse().ok().and_then(|number: u64| number.checked_mul(unit)).ok_or("expected a size such as 512M")
}

impl Flags {
    pub(crate) fn parse() -> Self {
        let mut options = Options::default();
        let matches = parse_args(command(&options));
        let input = matches.get_one::<PathBuf>("input").cloned().unwrap_or_default();
        let arguments =
            matches.get_many::<OsString>("arguments").into_iter().flatten().map(OsString::as_os_str);
        let words = std::iter::once(input.as_os_str()).chain(arguments);
        options.arguments = words.map(|word| word.as_encoded_bytes().to_vec()).collect();
        options.keep_going = matches.get_flag("keep-going");
        options.strictness = match matches.get_one::<String>("strict").map(String::as_str) {
            None if matches.get_flag("speculative") => Strictness::Speculative,
            None => Strictness::Undefined,
            Some("attributes") => Strictness::Attributes,
            Some(_) => Strictness::Flags,
        };
        options.freeze = matches.get_one("freeze").copied().unwrap_or(options.freeze);
        options.schedule = matches.get_one("schedule").copied().unwrap_or(options.schedule);
        options.lasting_dereferenceable = matches.get_flag("lasting-dereferenceable");
        options.max_steps = matches.get_one("max-steps").copied().unwrap_or(options.max_steps);
        options.max_memory = matches.get_one("max-memory").copied().unwrap_or(options.max_memory);
        Self { input, options, stats: matches.get_flag("stats") }
    }
}
