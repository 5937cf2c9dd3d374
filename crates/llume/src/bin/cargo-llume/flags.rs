//! The command line. It is cargo's, and only the few flags that matter here are looked at.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use llume::cli::linking::{OPT_FLAG, split_words, value_after, values_of};
use llume::cli::{Failure, Output};

const USAGE: &str = "\
Builds as cargo does, and optimizes each program as a whole with llume. The results are in target/llume.

Usage: cargo llume build|run|test|bench [CARGO'S ARGUMENTS]
       cargo llume why [CARGO'S ARGUMENTS] [-- LLUME-WHY'S ARGUMENTS]

`why` builds for release with debug info, and has llume-why say what keeps your own crates from being faster.

Options:
  --llume-opt=FLAG  Pass FLAG to llume-opt, such as -passes=licm. So does LLUME_FLAGS, for several
  --callgrind[=ARGUMENTS]
                    For `why`: run the program under valgrind first, and rank the findings by that profile
  -h, --help        Print this
  -V, --version     Print the version
";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Action {
    #[default]
    Build,
    Run,
    Test,
    Bench,
    Why,
}

/// What the user asks for.
#[derive(Default)]
pub(crate) struct Flags {
    pub(crate) action: Action,
    /// Cargo's own arguments, without `--target-dir`.
    pub(crate) cargo: Vec<OsString>,
    /// `--` and all that follows it.
    pub(crate) trailing: Vec<OsString>,
    pub(crate) target_dir: Option<PathBuf>,
    pub(crate) optimizer_flags: Vec<OsString>,
    /// The arguments of the program, if it is to be profiled.
    pub(crate) callgrind: Option<Vec<OsString>>,
}

impl Action {
    pub(crate) fn cargo_command(self) -> &'static str {
        match self {
            Self::Build | Self::Why => "build",
            Self::Run => "run",
            Self::Test => "test",
            Self::Bench => "bench",
        }
    }
}

impl Flags {
    /// After help or the version, this exits.
    pub(crate) fn parse(mut arguments: Vec<OsString>) -> Result<Self, Failure> {
        // Cargo passes the name of its subcommand first.
        arguments.drain(..usize::from(arguments.first().is_some_and(|first| first == "llume")));
        let trailing =
            arguments.split_off(arguments.iter().position(|it| it == "--").unwrap_or(arguments.len()));
        let mut arguments = arguments.into_iter();
        let action = match &*arguments.next().unwrap_or_default().to_string_lossy() {
            "build" | "b" => Action::Build,
            "run" | "r" => Action::Run,
            "test" | "t" => Action::Test,
            "bench" => Action::Bench,
            "why" => Action::Why,
            "-h" | "--help" | "help" => return print_and_exit(USAGE),
            "-V" | "--version" => {
                return print_and_exit(concat!("cargo-llume ", env!("CARGO_PKG_VERSION"), "\n"));
            }
            "" => return Err(Failure::new(format_args!("a command is missing\n\n{USAGE}"))),
            other => {
                return Err(Failure::new(format_args!(
                    "expected build, run, test, bench or why, found '{other}'"
                )));
            }
        };
        let mut flags = Self { action, trailing, ..Self::default() };
        while let Some(argument) = arguments.next() {
            let mut value_of = |name: &str| {
                if argument != name {
                    return Ok(value_after(&argument, &format!("{name}=")).map(OsStr::to_owned));
                }
                arguments.next().map(Some).ok_or_else(|| Failure::new(format_args!("{name} needs a value")))
            };
            if let Some(flag) = value_of(OPT_FLAG.trim_end_matches('='))? {
                flags.optimizer_flags.push(flag);
            } else if let Some(path) = value_of("--target-dir")? {
                flags.target_dir = Some(path.into());
            } else if action == Action::Why && argument == "--callgrind" {
                flags.callgrind = Some(Vec::new());
            } else if action == Action::Why
                && let Some(words) = value_after(&argument, "--callgrind=")
            {
                flags.callgrind = Some(split_words(words.as_encoded_bytes()));
            } else {
                flags.cargo.push(argument);
            }
        }
        if action == Action::Why && flags.named_profile().is_none() {
            flags.cargo.push("--release".into());
        }
        Ok(flags)
    }

    /// The values of each `--name VALUE` and `--name=VALUE`.
    pub(crate) fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a OsStr> {
        values_of(&self.cargo, name)
    }

    /// Whether a flag without a value is given, by its long name or by its letter, as in `-qr`.
    pub(crate) fn has(&self, long: &str, letter: char) -> bool {
        const LETTERS_WITHOUT_VALUE: &str = "hqrv";
        self.cargo.iter().filter_map(|argument| argument.to_str()).any(|argument| {
            let letters = argument.strip_prefix('-').unwrap_or_default().chars();
            argument == long
                || letters.take_while(|&it| LETTERS_WITHOUT_VALUE.contains(it)).any(|it| it == letter)
        })
    }

    fn named_profile(&self) -> Option<String> {
        let named = self.values("--profile").last().map(|name| name.to_string_lossy().into_owned());
        named.or_else(|| self.has("--release", 'r').then(|| "release".into()))
    }

    /// The profile that cargo will build with.
    pub(crate) fn profile(&self) -> String {
        self.named_profile().unwrap_or_else(|| match self.action {
            Action::Test => "test".into(),
            Action::Bench => "bench".into(),
            _ => "dev".into(),
        })
    }
}

fn print_and_exit(text: &str) -> Result<Flags, Failure> {
    Output::create("-".as_ref())?.write(|out| out.write_all(text.as_bytes()))?;
    std::process::exit(0)
}
