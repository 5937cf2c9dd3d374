//! No closed pipe, full disk, signal or slip on the command line loses a file, or hides that one was not written.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use super::{Folder, GOOD, large_module};

const OPT: &str = env!("CARGO_BIN_EXE_llume-opt");
const RUN: &str = env!("CARGO_BIN_EXE_llume-run");
const WHY: &str = env!("CARGO_BIN_EXE_llume-why");

/// `instsimplify` has a remark on this, and the printers have something to print.
const FOLDS: &str = "define i32 @f() {\n  %seven = add i32 3, 4\n  ret i32 %seven\n}\n";

fn closed_pipe() -> Stdio {
    io::pipe().unwrap().1.into()
}

fn full_disk() -> Stdio {
    File::options().write(true).open("/dev/full").unwrap().into()
}

fn assert_refused(command: &mut Command) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1) && message.contains("are the same file"),
        "{command:?}: {message}"
    );
}

#[test]
fn a_closed_pipe_does_not_stop_the_files() {
    for (arguments, expected) in [
        ("-p instsimplify -pass-remarks-output=- -o old.ll", "ret i32 7"),
        ("-p instsimplify -pass-remarks-output=/dev/stdout -o old.ll", "ret i32 7"),
        ("-p instsimplify -pass-remarks-output=old.ll", "--- !Passed"),
        ("-p instsimplify -pass-remarks=. -stats -time-passes -o old.ll", "ret i32 7"),
        ("-p print<value-tracking>,instsimplify -o old.ll", "ret i32 7"),
        ("-p print<value-tracking>,instsimplify -disable-output -pass-remarks-output=old.ll", "--- !Passed"),
    ] {
        let folder = Folder::new();
        folder.write("good.ll", FOLDS);
        let mut command = folder.command(&format!("-S good.ll {arguments}"));
        assert!(
            command.stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap().success(),
            "{arguments}"
        );
        assert!(folder.read("old.ll").contains(expected), "{arguments}");
    }
}

#[test]
fn help_and_version_fail_on_a_full_disk_but_not_on_a_closed_pipe() {
    for program in [OPT, RUN, WHY] {
        for flag in ["-help", "-version"] {
            let output = Command::new(program).arg(flag).stdout(full_disk()).output().unwrap();
            assert_eq!(output.status.code(), Some(1));
            assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write standard output"));
            assert!(Command::new(program).arg(flag).stdout(closed_pipe()).status().unwrap().success());
        }
    }
}

#[test]
fn a_report_that_a_full_disk_loses_is_an_error() {
    let folder = Folder::new();
    folder.write("good.ll", FOLDS);
    for report in ["-pass-remarks=.", "-stats", "-time-passes", "-p print<value-tracking>"] {
        let mut command = folder.command(&format!("good.ll -disable-output -p instsimplify {report}"));
        assert_eq!(command.stderr(full_disk()).status().unwrap().code(), Some(1), "{report}");
    }
    let output = folder.command_of(WHY, "good.ll").stdout(full_disk()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn only_the_module_may_replace_the_input() {
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    symlink("bad.ll", path("soft.ll")).unwrap();
    symlink(".", path("here")).unwrap();
    fs::hard_link(path("bad.ll"), path("hard.ll")).unwrap();
    // The input does not parse, so these are refused before it is read.
    for name in ["bad.ll", "./bad.ll", "soft.ll", "hard.ll", "here/bad.ll"] {
        assert_refused(&mut folder.command(&format!("-S bad.ll -pass-remarks-output={name}")));
        assert_refused(&mut folder.command(&format!("-S {name} -pass-remarks-output=bad.ll")));
        assert_refused(&mut folder.command_of(WHY, &format!("bad.ll -o {name}")));
    }
    let appending = || File::options().append(true).open(path("good.ll")).unwrap();
    assert_refused(folder.command_of(WHY, "-o good.ll").stdin(File::open(path("good.ll")).unwrap()));
    assert_refused(folder.command_of(WHY, "good.ll").stdout(appending()));
    assert_refused(folder.command("-S good.ll").stdout(appending()));
    assert_eq!(folder.read("good.ll"), GOOD);
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    symlink("new.ll", path("dangling.ll")).unwrap();
    symlink(".", path("here")).unwrap();
    fs::hard_link(path("old.ll"), path("hard.ll")).unwrap();
    for (module, remarks) in
        [("old.ll", "hard.ll"), ("new.ll", "new.ll"), ("new.ll", "here/new.ll"), ("dangling.ll", "./new.ll")]
    {
        assert_refused(
            &mut folder.command(&format!("-S good.ll -o {module} -pass-remarks-output={remarks}")),
        );
    }
    let appending = File::options().append(true).open(path("old.ll")).unwrap();
    assert_refused(folder.command("-S good.ll -pass-remarks-output=old.ll").stdout(appending));
    assert!(folder.read("old.ll") == "old" && !path("new.ll").exists());

    folder.succeeds("-S good.ll -o /dev/null -pass-remarks-output=/dev/null");
    folder.succeeds("-S good.ll -o new.ll -disable-output -pass-remarks-output=new.ll");
}

/// Starts a run that has written its remarks to a temporary file, and waits for a reader of the module.
fn stalled_run(folder: &Folder, shell_setup: &str) -> Child {
    folder.write("good.ll", large_module());
    let script = format!("{shell_setup} exec \"$0\" -S -p instsimplify good.ll -pass-remarks-output=old.ll");
    let mut command = Command::new("sh");
    let mut child =
        command.args(["-c", &script, OPT]).current_dir(&folder.0).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert_eq!(folder.file_count(), 4);
    child
}

fn send(signal: i32, child: &Child) {
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -{signal} {}", child.id()))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        // A child inherits a signal that the test runner ignores, but gets the default for one that is handled.
        signal_hook::flag::register_conditional_default(signal, std::sync::Arc::new(true.into())).unwrap();
        let folder = Folder::new();
        let mut child = stalled_run(&folder, "");
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!((&*folder.read("old.ll"), folder.file_count()), ("old", 3));
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let folder = Folder::new();
    let child = stalled_run(&folder, "trap '' HUP;");
    send(signal_hook::consts::SIGHUP, &child);
    assert!(child.wait_with_output().unwrap().status.success());
    assert!(folder.read("old.ll").starts_with("--- !Passed"));
}

#[test]
fn yaml_gets_only_characters_that_it_can_carry() {
    let folder = Folder::new();
    let name = r"a\EF\BB\BF\EF\BF\BE\EF\BF\BF\C2\85\C2\9F\E2\80\A8\E2\80\A9\7F\1B\0A\ED\A0\80z";
    folder.write("good.ll", FOLDS.replace("@f", &format!("@\"{name}\"")));
    let yaml = folder.succeeds("good.ll -p instsimplify -disable-output -pass-remarks-output=-");
    assert!(yaml.contains(&format!("Function: '{name}'\n")), "{yaml}");
}
