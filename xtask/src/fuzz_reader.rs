//! `cargo xtask fuzz-reader`: the mutation test, for longer and from more files.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Arg, ArgMatches, Command, value_parser};

use crate::tools::workspace_root;

pub(crate) fn command() -> Command {
    let number =
        |name: &'static str| Arg::new(name).long(name).value_name("N").value_parser(value_parser!(u64));
    Command::new("fuzz-reader")
        .about("Feed damaged IR to the reader, the verifier, the passes and the printer")
        .arg(number("seconds").default_value("60").help("How long to run"))
        .arg(number("seed").help("The seed of the mutations [default: a random one]"))
        .arg(
            Arg::new("folders")
                .num_args(0..)
                .value_parser(value_parser!(PathBuf))
                .help("Folders of .ll files to start from, beside tests/"),
        )
}

pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let seconds: &u64 = matches.get_one("seconds").expect("it has a default");
    let seed = matches.get_one("seed").copied().unwrap_or_else(|| fastrand::u64(1..1_000_000));
    let mut test = crate::tools::cargo();
    test.current_dir(workspace_root())
        .args(["test", "--quiet", "--package", "llume", "--test", "mutation", "--", "--nocapture"])
        .env("LLUME_FUZZ_SECONDS", seconds.to_string())
        .env("LLUME_FUZZ_SEED", seed.to_string());
    if let Some(folders) = matches.get_many::<PathBuf>("folders") {
        let folders = folders.map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
        test.env("LLUME_FUZZ_FOLDERS", std::env::join_paths(folders)?);
    }
    let found = crate::tools::target_folder()?.join("tmp/fuzz-reader");
    ensure!(test.status()?.success(), "seed {seed} failed: its inputs are in {}", found.display());
    Ok(())
}
