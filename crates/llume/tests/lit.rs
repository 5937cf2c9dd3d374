//! One test for each `.ll` file under the workspace's `tests/`.

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use llume_lit::{Runner, test_files, workspace_root};

fn main() -> ExitCode {
    let tools = Path::new(env!("CARGO_BIN_EXE_llume-opt")).parent().expect("a program is in a folder");
    let root = workspace_root().join("tests");
    let trials = test_files(&root).expect("tests/ can be read").into_iter().map(|file| {
        let name =
            file.strip_prefix(&root).expect("found below the root").to_string_lossy().replace('\\', "/");
        Trial::test(name, move || {
            let outcome = Runner::new(tools, &file).and_then(|runner| runner.run_test());
            outcome.map_err(|error| format!("{error:#}").into())
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
