//! `llume-opt` and the files, pipes and terminals around it; and the pipeline as a library.
//!
//! What can be said with `RUN:` lines is under the workspace's `tests/llume-opt`.

#[cfg(target_os = "linux")]
#[path = "commands/builds.rs"]
mod builds;
#[cfg(target_os = "linux")]
#[path = "commands/nothing_lost.rs"]
mod nothing_lost;

use std::fmt::Write as _;
use std::fs;
use std::io::{Read, Write};
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, Mutex};

use llume::ir::{Action, Body, Context, Module, Outcome, Report};
use llume::{Pass, Pipeline, Registry, RunError, Verification};
use tempfile::TempDir;

const GOOD: &str = "define i32 @f() {\n  ret i32 7\n}\n";
const BAD: &str = "define i32 @f() {\n  ret i32 %nothing\n}\n";

/// A folder with `good.ll`, `bad.ll` and `old.ll`, in which commands run.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in [("good.ll", GOOD), ("bad.ll", BAD), ("old.ll", "old")] {
            folder.write(name, text);
        }
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        self.command_of(env!("CARGO_BIN_EXE_llume-opt"), arguments)
    }

    fn command_of(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).args(arguments.split(' '));
        command
    }

    fn succeeds(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert_eq!((status.code(), &*String::from_utf8_lossy(&stderr)), (Some(0), ""));
        String::from_utf8(stdout).unwrap()
    }

    fn fails(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert_eq!((status.code(), stdout), (Some(1), Vec::new()));
        String::from_utf8(stderr).unwrap()
    }

    fn file_count(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }
}

/// Enough functions, attribute groups and metadata for several rounds of the printer.
fn large_module() -> String {
    let mut text = String::from("declare void @sink(i64)\n");
    for n in 0..2500 {
        _ = writeln!(text, "define i64 @f{n}(i1 %c, ptr %p) {{\nentry:\n  br label %loop\nloop:");
        _ = writeln!(text, "  %a = add i64 {n}, {n}\n  %v = load i64, ptr %p, !custom !{{i64 {n}}}");
        _ = writeln!(text, "  call void @sink(i64 %a) memory(none) \"n\"=\"{}\"", n % 97);
        _ = writeln!(text, "  br i1 %c, label %loop, label %end\nend:\n  ret i64 %v\n}}");
    }
    text
}

#[test]
fn a_failed_run_leaves_the_output_as_it_was() {
    let folder = Folder::new();
    for arguments in ["bad.ll", "missing.ll", "good.ll -passes=nonsense", "good.ll -pass-remarks-output=no/x"]
    {
        folder.fails(&format!("-S -o old.ll {arguments}"));
        assert_eq!((&*folder.read("old.ll"), folder.file_count()), ("old", 3), "{arguments}");
    }
}

#[test]
fn the_output_may_be_the_input() {
    let folder = Folder::new();
    let printed = folder.succeeds("-S good.ll");
    assert_eq!(printed, format!("; ModuleID = 'good.ll'\nsource_filename = \"good.ll\"\n\n{GOOD}"));
    folder.succeeds("-S good.ll -o good.ll");
    assert_eq!((folder.read("good.ll"), folder.file_count()), (printed, 3));
}

#[test]
fn files_that_cannot_be_used_are_named() {
    let folder = Folder::new();
    assert!(folder.fails("-S missing.ll").starts_with("llume-opt: error: cannot read missing.ll: "));
    assert!(folder.fails("-S .").starts_with("llume-opt: error: cannot read .: "));
    assert!(folder.fails("-S good.ll -o .").starts_with("llume-opt: error: cannot write .: "));
    assert!(
        folder.fails("-S good.ll -o no/out.ll").starts_with("llume-opt: error: cannot write no/out.ll: ")
    );
}

#[test]
fn every_command_takes_bitcode_by_its_content() {
    let folder = Folder::new();
    folder.write("main.ll", "define i32 @main() {\n  ret i32 7\n}\n");
    folder.succeeds("main.ll -o no-suffix");
    assert!(fs::read(folder.0.path().join("no-suffix")).unwrap().starts_with(b"BC\xC0\xDE"));
    assert!(folder.succeeds("-S no-suffix").contains("ret i32 7"));
    let status = |program| folder.command_of(program, "no-suffix").output().unwrap().status.code();
    assert_eq!(status(env!("CARGO_BIN_EXE_llume-run")), Some(7));
    assert_eq!(status(env!("CARGO_BIN_EXE_llume-why")), Some(0));
}

#[test]
fn bad_bitcode_gets_its_offset_or_its_function() {
    let folder = Folder::new();
    folder.write("cut.bc", b"BC\xC0\xDE\x35\x14\0\0");
    assert!(folder.fails("cut.bc -o old.ll").contains("cut.bc: error: at byte 4: the file is truncated"));
    assert_eq!(folder.read("old.ll"), "old");
    folder.write("wrong.ll", "define i32 @f() {\n  ret i8 7\n}\n");
    folder.succeeds("-disable-verify wrong.ll -o wrong.bc");
    let message = folder.fails("-S wrong.bc");
    assert!(message.contains("in wrong.bc, in @f") && message.contains("ret i8 7"), "{message}");
}

#[test]
fn bad_ir_gets_its_line_and_a_caret() {
    let message = Folder::new().fails("-S bad.ll");
    assert!(message.starts_with("llume-opt: bad.ll:2:11: error: "), "{message}");
    assert!(message.ends_with("\n  ret i32 %nothing\n          ^\n"), "{message}");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut command = Folder::new().command("-S");
    command.current_dir(".").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(large_module().as_bytes()).unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let Output { status, stderr, .. } = child.wait_with_output().unwrap();
    assert_eq!((status.code(), stderr), (Some(0), Vec::new()));
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let folder = Folder::new();
    folder.write("large.ll", large_module());
    let run = |threads| {
        let module =
            folder.succeeds(&format!("-S -p default large.ll -pass-remarks-output=r.yaml -j{threads}"));
        (module, folder.read("r.yaml"))
    };
    let alone = run(1);
    assert_eq!(alone.0.matches("\ndefine ").count(), 2500);
    assert!(alone == run(2) && alone == run(7));
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    fs::set_permissions(path("old.ll"), PermissionsExt::from_mode(0o640)).unwrap();
    for (link, target) in [("link.ll", "old.ll"), ("dangling.ll", "new.ll")] {
        symlink(target, path(link)).unwrap();
        folder.succeeds(&format!("-S good.ll -o {link}"));
        assert!(path(link).is_symlink() && folder.read(target).ends_with(GOOD));
    }
    assert_eq!(path("old.ll").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    symlink("loop.ll", path("loop.ll")).unwrap();
    assert!(folder.fails("-S good.ll -o loop.ll").contains("cannot write loop.ll"));
}

#[cfg(target_os = "linux")]
#[test]
fn devices_are_written_and_not_replaced() {
    let folder = Folder::new();
    assert_eq!(folder.succeeds("good.ll -o /dev/null"), "");
    assert!(folder.fails("-S good.ll -o /dev/full").contains("cannot write /dev/full: No space left"));
    let log = fs::File::options().append(true).open(folder.0.path().join("old.ll")).unwrap();
    assert!(folder.command("-S good.ll -o /dev/stdout").stdout(log).status().unwrap().success());
    assert!(folder.read("old.ll").starts_with("old; ModuleID"));
}

fn module(text: &str) -> Module {
    llume::text::parse(text.as_bytes()).unwrap()
}

#[test]
fn an_own_pass_joins_the_pipeline_and_skips_optnone() {
    static VISIT: Action = Action { pass: "visit", name: "visit", text: "visit a body" };
    let visit = |_: &Context, body: &mut Body, report: &mut Report| {
        report.did(&VISIT, body, body.terminator(body.entry()).unwrap());
    };
    let pipeline =
        Registry::default().add(Pass::function("visit", visit)).parse("function(visit),visit").unwrap();
    let mut module = module(
        "define void @a() { ret void }
         define void @skipped() noinline optnone { ret void }
         define void @b() { ret void }",
    );
    let mut report = Report::new().keeping(Outcome::Done);
    pipeline.run_with(&mut module, &mut report, &mut ()).unwrap();
    let name = |remark: &llume::ir::Remark| module.context().global_name(remark.place.global().unwrap())[0];
    assert_eq!(report.remarks().iter().map(name).collect::<Vec<_>>(), b"aabb");
    assert_eq!(report.counts(), [(&VISIT, 4)]);
}

#[test]
fn a_pass_that_learns_from_the_module_sees_what_earlier_ones_did() {
    let count = |module: &Module, _: &_| module.funcs().map(|func| func.all_insts().count()).sum::<usize>();
    let mut pipeline = Pipeline::parse("dce").unwrap();
    pipeline.push(Pass::function_with("count", count, |_, _, &count, _| assert_eq!(count, 1)));
    pipeline.run(&mut module("define void @f() {\n %dead = alloca i8\n ret void\n}")).unwrap();
}

#[test]
fn verification_names_the_pass_that_broke_the_module() {
    let ran = Arc::new(Mutex::new(0));
    let counter = Arc::clone(&ran);
    let mut pipeline = Pipeline::default();
    pipeline.push(Pass::function("break", |_, body, _| _ = body.add_block()));
    pipeline.push(Pass::function("count", move |_, _, _| *counter.lock().unwrap() += 1));
    for (verification, blamed, runs) in [
        (Verification::EachPass, &["break"][..], 0),
        (Verification::Ends, &["break", "count"], 1),
        (Verification::Never, &[], 2),
    ] {
        pipeline.verification = verification;
        let passes = match pipeline.run(&mut module(GOOD)) {
            Err(RunError::InvalidResult { passes, .. }) => passes,
            other => other.map(|_| Vec::new()).unwrap(),
        };
        assert_eq!((&passes[..], *ran.lock().unwrap()), (blamed, runs));
    }
}
