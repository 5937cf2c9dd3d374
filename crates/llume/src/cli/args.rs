//! LLVM's tools take any flag with one dash or two. This respells them for clap.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use llume_memory_builtins::NamedAllocator;

use super::Failure;
use crate::Options;

/// Parses this process's arguments. After help, the version or a mistake (status 1), it exits.
///
/// It gives `command` the version of this crate, and lets an option that is repeated override itself.
pub fn parse_args(command: Command) -> ArgMatches {
    let mut command = command.version(env!("CARGO_PKG_VERSION")).args_override_self(true);
    command.build();
    let words = respell(&command, std::env::args_os());
    command.try_get_matches_from_mut(words).unwrap_or_else(|error| {
        let printed = error.print().and_then(|()| io::stdout().flush());
        let is_lost = printed.is_err_and(|error| {
            Failure::writing("standard output", &error).report(command.get_name()) != ExitCode::SUCCESS
        });
        std::process::exit((error.use_stderr() || is_lost).into())
    })
}

/// A flag for `get_flag`, which also takes `=true` and `=false` as LLVM's do.
pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue).overrides_with(name)
}

fn respell(command: &Command, mut words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut respelled = Vec::from_iter(words.next());
    while let Some(word) = words.next() {
        let Some(flag) = word.to_str().and_then(|text| text.strip_prefix("--").or(text.strip_prefix('-')))
        else {
            respelled.push(word);
            continue;
        };
        if flag.is_empty() {
            let ends_flags = word == "--";
            respelled.push(word);
            if ends_flags {
                respelled.extend(&mut words);
            }
            continue;
        }
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let is_short = |arg: &Arg, name: &str| arg.get_short().is_some_and(|short| name.chars().eq([short]));
        let is_long = |arg: &Arg| {
            arg.get_long()
                .into_iter()
                .chain(arg.get_all_aliases().unwrap_or_default())
                .any(|long| long == name)
        };
        let known = command.get_arguments().find(|arg| is_short(arg, name) || is_long(arg));
        // `-j4` is one short flag and its value, but `-O2` is a long flag and `-passess` a misspelling.
        let with_number = known.is_none() && flag.get(1..).is_some_and(|rest| rest.parse::<u32>().is_ok());
        let dashes = if name.len() == 1 || with_number { "-" } else { "--" };
        match (known.map(|arg| arg.get_action().takes_values()), value) {
            (Some(false), Some("false" | "0")) => {}
            (Some(false), Some("true" | "1")) => respelled.push(format!("{dashes}{name}").into()),
            (Some(true), None) => {
                // The next word is the value, even if it starts with a dash.
                let mut joined = OsString::from(format!("{dashes}{name}"));
                joined.extend(words.next().into_iter().flat_map(|value| ["=".into(), value]));
                respelled.push(joined);
            }
            _ => respelled.push(format!("{dashes}{flag}").into()),
        }
    }
    respelled
}

/// The flag `-allocator`, which may be repeated.
pub fn allocator_flag() -> Arg {
    Arg::new("allocator")
        .long("allocator")
        .value_name("NAME,size=ARG[,...]")
        .help("One of the program's own allocators; then count=ARG, align=BYTES, zeroed or uninitialized, free=NAME")
        .value_parser(str::parse::<NamedAllocator>)
        .action(ArgAction::Append)
}

/// A flag that takes a value, which the help calls `value`.
pub fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

/// The flag `-max-heap-to-stack-size`.
pub fn heap_size_flag(help: &'static str) -> Arg {
    option("max-heap-to-stack-size", "BYTES", help).value_parser(value_parser!(i64).range(-1..))
}

/// The flag `-threads` or `-j`, whose value is a `u16`.
pub fn threads_flag() -> Arg {
    option("threads", "N", "How many threads to use; 0 is one a core")
        .short('j')
        .default_value("0")
        .value_parser(value_parser!(u16).range(..=1024))
}

/// Sets what [`allocator_flag`] and [`heap_size_flag`] were given.
pub fn set_pass_options(given: &ArgMatches, options: &mut Options) {
    options.allocators = given.get_many("allocator").into_iter().flatten().cloned().collect();
    if let Some(&size) = given.get_one::<i64>("max-heap-to-stack-size") {
        options.max_heap_to_stack_size = size.try_into().unwrap_or(u64::MAX);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_take_one_dash_or_two() {
        let passes = Arg::new("passes").long("passes").short('p');
        let mut command = Command::new("x").args([passes, Arg::new("j").short('j'), switch("stats", "")]);
        command.build();
        for (typed, expected) in [
            ("x -passes=a --passes=b --p c -p=d", "x --passes=a --passes=b -p=c -p=d"),
            ("x -j4 -j 4 - -help", "x -j4 -j=4 - --help"),
            ("x -stats=false -stats=true -passess", "x --stats --passess"),
            ("x -p -stats -- -stats", "x -p=-stats -- -stats"),
        ] {
            let respelled = respell(&command, typed.split(' ').map(Into::into));
            assert_eq!(respelled.join(" ".as_ref()), expected);
        }
    }
}
