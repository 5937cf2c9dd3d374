//! `cargo llume` and `llume-link` on real links. They need only what Rust does: its toolchain, `cc`, `ar` and `nm`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use llume::ir::{Linkage, Module};
use tempfile::TempDir;

/// A folder whose name needs quoting everywhere.
struct Project(TempDir);

/// What a command printed.
struct Printed {
    stdout: String,
    stderr: String,
}

#[track_caller]
fn run(command: &mut Command, should_succeed: bool) -> Printed {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert_eq!(status.success(), should_succeed, "{command:?}\n{stdout}\n{stderr}");
    Printed { stdout, stderr }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "'{part}' is not in:\n{text}");
}

fn rustc_prints(what: &str) -> String {
    run(Command::new("rustc").args(["--print", what]), true).stdout.trim_end().to_owned()
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::Builder::new().prefix("a (b) [c]").tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.0).args(arguments.split_whitespace());
        for variable in
            ["CARGO_TARGET_DIR", "CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "LLUME_FLAGS", "LLUME_LLD"]
        {
            command.env_remove(variable);
        }
        command
    }

    fn cargo_llume(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_cargo-llume"), &format!("llume {arguments}"))
    }

    /// Writes IR for this machine as bitcode.
    fn bitcode(&self, name: &str, text: &str) {
        let text = format!("target triple = \"{}\"\n{text}", rustc_prints("host-tuple"));
        self.write(name, llume::bitcode::to_vec(&llume::text::parse(text).unwrap()));
    }

    /// `cc`, with `llume-link` for its linker, and Rust's lld behind that.
    fn link(&self, arguments: &str) -> Command {
        if !self.path("ld.lld").exists() {
            std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_llume-link"), self.path("ld.lld")).unwrap();
        }
        let mut command = self.command("cc", &format!("-B. -fuse-ld=lld {arguments}"));
        command.env("LLUME_LLD", Path::new(&rustc_prints("target-libdir")).join("../bin/gcc-ld/ld.lld"));
        command
    }

    fn module(&self, name: impl AsRef<Path>) -> Module {
        llume::bitcode::read(fs::read(self.0.path().join(name)).unwrap()).unwrap()
    }
}

const MAIN: &str = "
    declare i32 @in_archive()
    declare i32 @in_machine_code()
    declare void @never_called()
    define i32 @main() {
      %a = call i32 @in_archive()
      %never = icmp eq i32 %a, 1
      br i1 %never, label %dead, label %live
    dead:
      call void @never_called()
      br label %live
    live:
      %b = call i32 @in_machine_code()
      %difference = sub i32 %b, 42
      ret i32 %difference
    }";

/// A project with `main.o` and `libparts.a`, in which bitcode and machine code call each other.
fn mixed_project() -> Project {
    let project = Project::new(&[
        ("native.c", "int called_back(void);\nint in_machine_code(void) { return called_back() + 2; }"),
        (
            "constructor.c",
            "#include <stdio.h>\nvoid never_called(void) {}\n\
             __attribute__((constructor)) static void start(void) { puts(\"constructed\"); }",
        ),
    ]);
    project.bitcode("main.o", MAIN);
    project.bitcode(
        "part.o",
        "define i32 @in_archive() { ret i32 7 }\ndefine i32 @called_back() { ret i32 40 }",
    );
    run(&mut project.command("cc", "-fPIC -c native.c constructor.c"), true);
    run(&mut project.command("ar", "rcS libparts.a part.o native.o constructor.o"), true);
    run(&mut project.command("ar", "rcST libthin.a part.o native.o constructor.o"), true);
    project
}

#[test]
fn bitcode_and_machine_code_link_as_they_do_without_llume() {
    let project = mixed_project();
    let quoted = |name| format!("'{}'", project.path(name).display());
    project.write("inner", format!("{}\r\n--llume-keep\r\n", quoted("libparts.a")));
    project.write("outer", format!("{} @inner", quoted("main.o")));
    for inputs in [
        "main.o -L. -lparts",
        "-L. -lparts main.o",
        "main.o libthin.a",
        "-Wl,--whole-archive libparts.a -Wl,--no-whole-archive main.o",
        "-Wl,@outer",
    ] {
        assert_constructs(&project, inputs);
    }
    let module = project.module("program.linked.bc");
    let linkage = |name| Some(module.find_func(name)?.global().linkage);
    assert_eq!(linkage("called_back"), Some(Linkage::External));
    assert_ne!(linkage("in_archive"), Some(Linkage::External));
}

#[track_caller]
fn assert_constructs(project: &Project, inputs: &str) {
    let linked = run(&mut project.link(&format!("{inputs} -o program")), true);
    assert!(linked.stderr.starts_with("llume-link: program: "), "{inputs}: {}", linked.stderr);
    // The call that takes in this constructor's object is optimized away.
    let printed = run(&mut project.command(project.path("program"), ""), true);
    assert_eq!(printed.stdout, "constructed\n", "{inputs}");
}

#[test]
fn objects_after_start_lib_are_extracted_like_members() {
    let project = mixed_project();
    project.bitcode("unused.o", "define i32 @main() { ret i32 1 }");
    let library = "-Wl,--start-lib part.o native.o constructor.o -Wl,--end-lib";
    assert_constructs(&project, &format!("main.o {library} -Wl,--start-lib unused.o -Wl,--end-lib"));
    assert_constructs(&project, &format!("{library} main.o"));
}

#[test]
fn members_may_have_the_same_name() {
    let project = mixed_project();
    for (folder, object) in [("a", "part.o"), ("b", "native.o"), ("c", "constructor.o")] {
        project.write(&format!("{folder}/same.o"), fs::read(project.path(object)).unwrap());
    }
    project.bitcode("d/same.o", "define i32 @main() { ret i32 1 }");
    for (modifiers, archive) in [("qcS", "libsame.a"), ("qcST", "libsamethin.a")] {
        run(
            &mut project.command("ar", &format!("{modifiers} {archive} a/same.o b/same.o c/same.o d/same.o")),
            true,
        );
        assert_constructs(&project, &format!("main.o {archive}"));
    }
}

#[test]
fn an_object_may_be_named_twice() {
    let project = mixed_project();
    project.bitcode("weak.o", "define weak void @spare() { ret void }");
    assert_constructs(&project, "weak.o main.o weak.o libparts.a");
    assert_constructs(&project, "main.o weak.o weak.o libparts.a libparts.a");
    assert_has(&run(&mut project.link("main.o main.o libparts.a"), false).stderr, "duplicate symbol: main");
}

/// The symbols that a shared library of these inputs exports. They are the same with and without llume.
#[track_caller]
fn exports(project: &Project, inputs: &str) -> String {
    let folder_of_lld = format!("-B{}/../bin/gcc-ld", rustc_prints("target-libdir"));
    let arguments = format!("-shared {inputs} -o library");
    let mut alone = project.command("cc", &format!("-fuse-ld=lld {arguments}"));
    let [with_llume, without] = [&mut project.link(&arguments), alone.arg(folder_of_lld)].map(|link| {
        run(link, true);
        let listed = run(&mut project.command("nm", "--dynamic --defined-only library"), true).stdout;
        let mut names: Vec<_> = listed.lines().filter_map(|line| line.rsplit(' ').next()).collect();
        names.sort_unstable();
        names.join(" ")
    });
    assert_eq!(with_llume, without, "{inputs}");
    with_llume
}

#[test]
fn excluded_libraries_export_nothing() {
    let project = mixed_project();
    project
        .bitcode("other.o", "define weak i32 @in_archive() { ret i32 8 }\ndefine void @other() { ret void }");
    run(&mut project.command("ar", "rcS libother.a other.o"), true);
    let all = "-Wl,--whole-archive libparts.a libother.a -Wl,--no-whole-archive main.o";
    for (inputs, excluded, exported) in [
        (all, "ALL", "main"),
        (all, "libparts.a", "main other"),
        (all, "nonesuch.a:libother.a", "called_back in_archive in_machine_code main never_called"),
        ("main.o libthin.a", "libthin.a", "main"),
    ] {
        assert_eq!(exports(&project, &format!("{inputs} -Wl,--exclude-libs,{excluded}")), exported);
    }
}

#[test]
fn a_hidden_declaration_counts_without_a_use() {
    let project = Project::new(&[("native.c", "void secret(void) {}\nvoid open_to_all(void) {}")]);
    run(&mut project.command("cc", "-fPIC -c native.c"), true);
    project.bitcode(
        "a/same.o",
        "declare hidden void @secret()
         define internal void @dead() { call void @secret() ret void }
         define void @entry() { ret void }",
    );
    // Nothing extracts this member, so it hides nothing.
    project.bitcode("b/same.o", "declare hidden void @open_to_all()\ndefine void @unused() { ret void }");
    run(&mut project.command("ar", "qcS libsame.a a/same.o b/same.o"), true);
    assert_eq!(exports(&project, "a/same.o native.o"), "entry open_to_all");
    assert_eq!(exports(&project, "-Wl,-u,entry libsame.a native.o"), "entry open_to_all");
}

#[test]
fn a_dependency_file_names_the_real_inputs() {
    let project = mixed_project();
    let linked =
        run(&mut project.link("main.o libparts.a -o program -Wl,--dependency-file=rule,--llume-quiet"), true);
    assert_eq!(linked.stderr, "");
    let rule = fs::read_to_string(project.path("rule")).unwrap();
    assert_has(&rule, " main.o \\\n");
    assert_has(&rule, " libparts.a \\\n");
    let inputs = rule.lines().skip(1).filter_map(|line| line.strip_suffix(':'));
    inputs.for_each(|input| assert!(project.path(input).exists(), "{input}"));
}

#[test]
fn a_failure_of_llume_fails_the_link_and_names_the_module() {
    let project = mixed_project();
    project.write("program", "stale");
    let failed =
        run(project.link("main.o libparts.a -o program").env("LLUME_FLAGS", "-passes=nonesuch"), false);
    assert_has(&failed.stderr, "nonesuch");
    assert_has(&failed.stderr, "saved as program.linked.bc");
    assert!(project.module("program.linked.bc").find_func("main").is_some());
    assert!(!project.path("program").exists());
}

#[test]
fn other_links_say_what_is_wrong() {
    let project = mixed_project();
    let undefined = run(&mut project.link("main.o -o program"), false).stderr;
    assert_has(&undefined, "undefined symbol: in_archive");
    assert!(!project.path("program.linked.bc").exists());
    let no_bitcode = run(&mut project.link("-shared -fPIC constructor.c -o library"), true).stderr;
    assert_has(&no_bitcode, "library is not optimized: no input is LLVM bitcode");
    let no_lld = run(project.link("main.o").env("LLUME_LLD", "/bin/true"), false).stderr;
    assert_has(&no_lld, "not an ld.lld of LLVM 22");
}

const WORKSPACE: &[(&str, &str)] = &[
    (
        "Cargo.toml",
        "[workspace]\nresolver = '3'\nmembers = ['app', 'macros', 'shared']\n[profile.release]\npanic = 'abort'",
    ),
    (".cargo/config.toml", "[build]\nrustflags = ['--cfg=from_config', '-Aunexpected_cfgs']"),
    (
        "app/Cargo.toml",
        "[package]\nname = 'the-app'\nedition = '2024'\n\
         [dependencies]\nmacros.path = '../macros'\nshared.path = '../shared'",
    ),
    (
        "app/build.rs",
        r##"fn main() {
            let out = std::env::var("OUT_DIR").unwrap();
            let script = r#"cc -fPIC -c native.c -o "$0/native.o" && ar rcs "$0/libnative.a" "$0/native.o""#;
            assert!(std::process::Command::new("sh").args(["-c", script, &out]).status().unwrap().success());
            println!("cargo::rustc-link-search={out}\ncargo::rustc-link-lib=static=native");
        }"##,
    ),
    ("app/native.c", "int from_rust(void);\nint from_c(void) { return from_rust() + 1; }"),
    (
        "app/src/main.rs",
        r#"unsafe extern "C" { safe fn from_c() -> i32; }
        #[unsafe(no_mangle)]
        extern "C" fn from_rust() -> i32 { macros::forty!() }
        fn main() {
            println!("{} {} {:?}", from_c() + shared::exported(), cfg!(from_config), std::env::args().nth(1));
        }"#,
    ),
    ("macros/Cargo.toml", "[package]\nname = 'macros'\nedition = '2024'\n[lib]\nproc-macro = true"),
    (
        "macros/src/lib.rs",
        "#[proc_macro]\npub fn forty(_: proc_macro::TokenStream) -> proc_macro::TokenStream { \"40\".parse().unwrap() }",
    ),
    (
        "shared/Cargo.toml",
        "[package]\nname = 'shared'\nedition = '2024'\n[lib]\ncrate-type = ['rlib', 'cdylib']",
    ),
    ("shared/src/lib.rs", "#[unsafe(no_mangle)]\npub extern \"C\" fn exported() -> i32 { 1 }"),
];

#[test]
fn a_workspace_is_built_once_and_again_for_other_flags() {
    let project = Project::new(WORKSPACE);
    let first = run(&mut project.cargo_llume("run --release -- --target-dir"), true);
    assert_eq!(first.stdout, "42 true Some(\"--target-dir\")\n");
    assert_has(&first.stderr, "Optimized the-app: ");
    assert_has(first.stderr.lines().last().unwrap(), "to 2 programs in target/llume");
    assert!(!project.path("target/release").exists());
    let library = project.module("target/llume/release/deps/libshared.so.linked.bc");
    assert_eq!(library.find_func("exported").unwrap().global().linkage, Linkage::External);

    let second = run(&mut project.cargo_llume("run --release"), true).stderr;
    assert!(!second.contains("Compiling") && !second.contains("Optimizing"), "{second}");

    run(&mut project.cargo_llume("build --release -p shared"), true);
    assert!(project.path("target/llume/release/libshared.so").exists());
    let failed = run(&mut project.cargo_llume("build --release -p shared --llume-opt=-S"), false).stderr;
    assert_has(failed.lines().last().unwrap(), "libshared.so.linked.bc");
    assert!(!project.path("target/llume/release/libshared.so").exists());
}

#[test]
fn what_cannot_work_is_refused_before_the_build() {
    let project =
        Project::new(&[("old-rustc", "#!/bin/sh\necho 'release: 1.90.0'; echo 'LLVM version: 20.1.8'")]);
    run(&mut project.command("chmod", "+x old-rustc"), true);
    let refusal = |command: &mut Command| run(command, false).stderr;
    let old_rustc = refusal(project.cargo_llume("build").env("RUSTC", project.path("old-rustc")));
    assert_has(&old_rustc, "rustc 1.90.0 has LLVM 20.1.8");
    assert_has(
        &refusal(&mut project.cargo_llume("build --target wasm32-wasip1")),
        "wasm32-wasip1 is not supported",
    );
    assert_has(&refusal(&mut project.cargo_llume("test --llume-opt=-passes=nonesuch")), "nonesuch");
    assert_has(&refusal(&mut project.cargo_llume("check")), "found 'check'");
    assert_has(&refusal(&mut project.cargo_llume("build")), "Cargo.toml");
}

const COUNTING: &[(&str, &str)] = &[
    (
        "Cargo.toml",
        "[package]\nname = 'app'\nedition = '2024'\n[dependencies]\ncounting.path = 'counting'\n[workspace]\n",
    ),
    ("src/main.rs", "fn main() {\n    println!(\"{}\", counting::boxed(std::env::args().count()));\n}\n"),
    ("counting/Cargo.toml", "[package]\nname = 'counting'\nedition = '2024'\n"),
    (
        "counting/src/lib.rs",
        "#[inline(never)]\npub fn boxed(number: usize) -> Box<usize> {\n    Box::new(number)\n}\n",
    ),
    // It stands in for valgrind, which the tests do not need.
    (
        "tools/valgrind",
        "#!/bin/sh\n[ \"$1\" = --version ] && exit\nprofile=${3#*=}; shift 3\n\
         printf 'events: Ir\\nfn=counting::boxed\\n0 100\\n' >\"$profile\"\nexec \"$@\"\n",
    ),
];

#[test]
fn why_reports_on_a_library_without_a_program() {
    let project = Project::new(COUNTING);
    let said = run(&mut project.cargo_llume("why -p counting"), true).stdout;
    assert_has(&said, "an allocation in `counting::boxed` stays on the heap\n --> counting/src/lib.rs:3:5\n");
    assert_has(&said, "3 |     Box::new(number)");
}

#[test]
fn why_profiles_a_program_and_reports_on_its_own_crates() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new(COUNTING);
    fs::set_permissions(project.path("tools/valgrind"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", project.path("tools").display(), std::env::var("PATH").unwrap());
    let mut command = project.cargo_llume("why --llume-opt=-passes=dce");
    let printed =
        run(command.args(["--callgrind=one 'and two'", "--", "--format=json"]).env("PATH", path), true);
    assert!(printed.stderr.ends_with("\n3\n"), "{}", printed.stderr);
    let output: serde_json::Value = serde_json::from_str(&printed.stdout).unwrap();
    let findings = output["findings"].as_array().unwrap();
    assert!(output["ranked_by"] == "profile" && findings[0]["function"] == "counting::boxed", "{output:#}");
    let is_own = |file: &str| ["src/main.rs", "counting/src/lib.rs"].contains(&file);
    assert!(findings.iter().all(|it| is_own(it["location"]["file"].as_str().unwrap())), "{output:#}");
}
