//! `cargo xtask corpus`: compiles real programs to IR, from the crates pinned in `xtask/corpus/sources`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command as Process;

use anyhow::{Context, Result, bail};
use clap::{Arg, ArgMatches, Command};

use crate::tools::{cargo, output, target_folder, workspace_root};

const PROGRAMS: [&str; 8] = ["bzip2", "lua", "lua-g", "zstd", "sqlite", "luau", "json", "regex"];

/// Brings front-end output to clean SSA with rotated loops. Nothing is deduced or hoisted yet.
const TO_SSA: &str = "always-inline,function(lower-expect,sroa,early-cse,simplifycfg,\
                      loop(loop-rotate),simplifycfg,loop-simplify,lcssa),globaldce";

pub(crate) fn command() -> Command {
    Command::new("corpus")
        .about("Build the corpus in target/corpus (needs clang-22 and llvm-22)")
        .arg(Arg::new("PROGRAM").num_args(0..).value_parser(PROGRAMS).default_values(PROGRAMS))
}

/// Where the modules, and what each program prints, are put.
pub(crate) fn folder() -> Result<PathBuf> {
    Ok(target_folder()?.join("corpus"))
}

pub(crate) fn run(matches: &ArgMatches) -> Result<()> {
    let builder = Builder::new()?;
    for program in matches.get_many::<String>("PROGRAM").expect("has a default") {
        builder.build(program).with_context(|| format!("cannot build {program}"))?;
    }
    eprintln!("the modules are in {}", builder.modules.display());
    Ok(())
}

/// A program of the corpus after LLVM's `-O2`. It is built unless it is there.
pub(crate) fn optimized_module(program: &str) -> Result<PathBuf> {
    let module = folder()?.join(format!("{program}.O2.ll"));
    if !module.exists() {
        Builder::new()?.build(program).with_context(|| format!("cannot build {program}"))?;
    }
    Ok(module)
}

/// The cargo project with the Rust programs whose finished builds are measured.
pub(crate) fn rust_programs() -> PathBuf {
    workspace_root().join("xtask/corpus/programs")
}

/// One of [`rust_programs`] as rustc leaves it after a release build with fat LTO, less the debug info.
pub(crate) fn release_build(program: &str) -> Result<PathBuf> {
    let work = folder()?.join("programs");
    let (emitted, module) = (work.join(format!("{program}.bc")), work.join(format!("{program}.release.ll")));
    let mut build = cargo();
    build.args(["rustc", "--quiet", "--locked", "--release", "--bin", program, "--target-dir"]).arg(&work);
    build.arg("--manifest-path").arg(rust_programs().join("Cargo.toml"));
    output(build.arg("--").arg(format!("--emit=llvm-bc={}", emitted.display())))?;
    output(Process::new("opt-22").args(["-S", "-strip-debug"]).arg(emitted).arg("-o").arg(&module))?;
    Ok(module)
}

struct Builder {
    pinned: PathBuf,
    crates: PathBuf,
    work: PathBuf,
    modules: PathBuf,
}

/// A C or C++ program.
struct Sources {
    root: PathBuf,
    files: Vec<PathBuf>,
    driver: &'static str,
    flags: &'static [&'static str],
    includes: Vec<PathBuf>,
}

impl Builder {
    /// Unpacks the pinned crates.
    fn new() -> Result<Self> {
        let modules = folder()?;
        let work = modules.join("work");
        let builder = Self {
            pinned: workspace_root().join("xtask/corpus"),
            crates: work.join("crates"),
            work,
            modules,
        };
        fs::create_dir_all(&builder.work)?;
        output(builder.cargo("vendor").arg("--versioned-dirs").arg(&builder.crates))?;
        Ok(builder)
    }

    fn build(&self, program: &str) -> Result<()> {
        eprintln!("building {program}");
        let linked = self.work.join(format!("{program}.bc"));
        match program {
            "json" | "regex" => self.compile_rust(program, &linked)?,
            _ => self.compile_clang(program, &linked)?,
        }
        let raw = matches!(program, "lua" | "luau").then_some(("raw", "verify"));
        let module = |stage| self.modules.join(format!("{program}.{stage}.ll"));
        for (stage, passes) in [("ssa", TO_SSA), ("O2", "default<O2>")].into_iter().chain(raw) {
            let mut opt = Process::new("opt-22");
            opt.args(["-S", "-internalize-public-api-list=main"]).stdin(File::open(&linked)?);
            output(opt.arg(format!("-passes=internalize,globaldce,{passes}")).arg("-o").arg(module(stage)))?;
        }
        let executable = self.work.join(program);
        output(Process::new("clang++-22").args(["-w", "-O0", "-o"]).arg(&executable).arg(module("O2")))?;
        Ok(fs::write(self.modules.join(format!("{program}.out")), output(&mut Process::new(executable))?)?)
    }

    fn compile_clang(&self, program: &str, linked: &Path) -> Result<()> {
        let Sources { root, mut files, driver, flags, includes } = self.sources(program)?;
        files.push(self.pinned.join("drivers").join(driver));
        let mut link = Process::new("llvm-link-22");
        for (index, file) in files.iter().enumerate() {
            let unit = self.work.join(format!("{program}.{index}.bc"));
            let mut clang = Process::new("clang-22");
            clang
                .args(["-O2", "-w", "-DNDEBUG", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c"])
                .args(flags);
            clang.args(includes.iter().map(|folder| format!("-I{}", folder.display())));
            // The last map that fits wins, and the sources are inside the working folder.
            for (from, to) in [(&self.work, "."), (&self.pinned, "."), (&root, program)] {
                clang.arg(format!("-ffile-prefix-map={}={to}", from.display()));
            }
            output(clang.current_dir(&self.work).arg(file).arg("-o").arg(&unit))?;
            link.arg(unit);
        }
        output(link.arg("-o").arg(linked)).map(drop)
    }

    fn sources(&self, program: &str) -> Result<Sources> {
        let c_files = |root: &Path, folders: &[&str], extension: &str| -> Result<Vec<PathBuf>> {
            let each = folders.iter().map(|folder| files(&root.join(folder), "", extension));
            Ok(each.collect::<Result<Vec<_>>>()?.concat())
        };
        let (name, folder, driver, flags): (_, _, _, &[&str]) = match program {
            "bzip2" => ("bzip2-sys", "bzip2-1.0.8", "compress.c", &[]),
            "lua" => ("lua-src", "lua-5.4.9", "lua.c", &[]),
            "lua-g" => ("lua-src", "lua-5.4.9", "lua.c", &["-g"]),
            "sqlite" => ("libsqlite3-sys", "sqlite3", "sqlite.c", &[]),
            "luau" => ("luau0-src", "luau", "luau.cpp", &["-std=c++17"]),
            "zstd" => {
                let flags = &["-DZSTD", "-DZSTD_DISABLE_ASM", "-DZSTD_NO_INLINE", "-DXXH_NO_INLINE_HINTS"];
                ("zstd-sys", "zstd/lib", "compress.c", flags)
            }
            _ => bail!("no such program"),
        };
        let root = first(files(&self.crates, &format!("{name}-"), "")?, name)?.join(folder);
        let mut includes = vec![root.clone()];
        let files = match program {
            "bzip2" => (["blocksort", "bzlib", "compress", "crctable", "decompress", "huffman", "randtable"])
                .map(|name| root.join(format!("{name}.c")))
                .into(),
            "sqlite" => vec![root.join("sqlite3.c")],
            "zstd" => c_files(&root, &["common", "compress", "decompress"], ".c")?,
            "luau" => {
                let parts = ["Common/src", "Ast/src", "Bytecode/src", "Compiler/src", "VM/src"];
                includes = parts.map(|part| root.join(part).with_file_name("include")).into();
                c_files(&root, &parts, ".cpp")?
            }
            _ => c_files(&root, &[""], ".c")?,
        };
        Ok(Sources { root, files, driver, flags, includes })
    }

    fn compile_rust(&self, program: &str, linked: &Path) -> Result<()> {
        let target = self.work.join(format!("target-{program}"));
        let flags = [
            "-Cno-prepopulate-passes".into(),
            "-Csave-temps".into(),
            format!("--remap-path-prefix={}=.", self.pinned.display()),
            format!("--remap-path-prefix={}=crates", self.crates.display()),
        ];
        let mut build = self.cargo("build");
        build.args(["--release", "--bin", program, "--target-dir"]).arg(&target);
        build.args(["--config", "source.crates-io.replace-with='pinned'", "--config"]);
        build.arg(format!("source.pinned.directory={:?}", self.crates));
        output(build.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))?;
        // The whole program with the standard library, as it enters link-time optimization.
        let whole =
            first(files(&target.join("release/deps"), program, ".lto.input.bc")?, "the program's bitcode")?;
        output(Process::new("opt-22").arg("-strip-debug").arg(whole).arg("-o").arg(linked)).map(drop)
    }

    fn cargo(&self, action: &str) -> Process {
        let mut cargo = cargo();
        cargo
            .args([action, "--quiet", "--locked", "--manifest-path"])
            .arg(self.pinned.join("sources/Cargo.toml"));
        cargo
    }
}

/// The entries of `folder` whose names start and end so, sorted.
pub(crate) fn files(folder: &Path, start: &str, end: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(start) && name.ends_with(end)) {
            found.push(entry.path());
        }
    }
    found.sort();
    Ok(found)
}

fn first(files: Vec<PathBuf>, what: &str) -> Result<PathBuf> {
    files.into_iter().next().with_context(|| format!("cannot find {what}"))
}
