//! The steps of a link.
//!
//! 1. lld resolves all symbols, merges the bitcode and stops at the *linked module*. In that module, only the
//!    symbols that machine code or a dynamic loader can see are still external.
//! 2. `llume-opt` optimizes the module.
//! 3. lld runs again, with the result in place of the bitcode.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};

use llume::bitcode;
use llume::cli::linking::{Children, Event, exit_like, find_lld, joined, module_path, sibling};
use llume::cli::{Failure, Progress, printable, tell};
use llume::ir::{Linkage, Module, TypeId};

use crate::flags::{Flags, USAGE};
use crate::inputs::{Inputs, Remap};
use crate::linker::{Linker, read, write};
use crate::optimizer::{Optimized, optimize};
use crate::visibility::Visibilities;
use crate::{PROGRAM, dependency_file};

/// How a link ends, unless llume fails.
enum Outcome {
    Optimized(Optimized),
    /// lld has linked a program that has no bitcode.
    NoBitcode,
    /// lld has refused the program, and said why.
    Refused,
}

struct Link<'a> {
    linker: Linker<'a>,
    output: &'a Path,
    name: &'a str,
    progress: Progress,
    /// What lld has printed that is for the user.
    stdout: Vec<u8>,
    stderr: Vec<u8>,
}

pub(crate) fn run(flags: &Flags) -> Result<ExitCode, Failure> {
    if flags.is_question() {
        return answer(flags);
    }
    let (children, output) = (Children::new()?, flags.output());
    let name = printable(flags.cargo.name.as_deref().unwrap_or(output.as_os_str()).as_encoded_bytes());
    // The build goes on even if nobody listens any more.
    let send = |event: Event| {
        if let Some(socket) = &flags.cargo.socket {
            _ = event.send(socket);
        }
    };
    send(Event::Started(name.clone()));
    let outcome = link_in_folder(flags, &children, &output, &name);
    if !matches!(outcome, Ok(Outcome::Optimized(_) | Outcome::NoBitcode)) {
        let stale = [&output].into_iter().chain(&flags.cargo.copy);
        stale.filter(|path| path.is_file()).for_each(|path| _ = fs::remove_file(path));
    }
    children.end_if_interrupted();
    match outcome {
        Ok(Outcome::Refused) => return Ok(ExitCode::FAILURE),
        Ok(Outcome::Optimized(Optimized { changes, reports })) if flags.cargo.socket.is_some() => {
            send(Event::Finished { name, changes, reports });
        }
        Ok(Outcome::Optimized(Optimized { changes, reports })) => {
            let line = if flags.is_quiet { String::new() } else { format!("{PROGRAM}: {name}: {changes}\n") };
            tell((reports + &line).as_bytes());
        }
        Ok(Outcome::NoBitcode) => {
            let advice = "no input is LLVM bitcode. Compile with clang -flto";
            tell(format!("{PROGRAM}: warning: {name} is not optimized: {advice}\n").as_bytes());
        }
        Err(failure) => {
            if let Failure::Errors(errors) = &failure {
                send(Event::Failed(errors.join("\n")));
            }
            return Err(failure);
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Build systems ask a linker for its version and its options, and lld's answers are true of this one.
fn answer(flags: &Flags) -> Result<ExitCode, Failure> {
    let mut stdout = llume::cli::Output::create("-".as_ref())?;
    if flags.arguments.is_empty() || flags.has(&["--help", "-help"]) {
        stdout.write(|out| out.write_all(USAGE.as_bytes()))?;
    }
    let mut lld = Command::new(find_lld(None)?);
    let status = Children::default().run(lld.args(&flags.arguments))?.status;
    if flags.has(&["--version", "-version"]) {
        stdout.write(|out| writeln!(out, "{PROGRAM} {}", env!("CARGO_PKG_VERSION")))?;
    }
    Ok(exit_like(status))
}

fn link_in_folder(flags: &Flags, children: &Children, output: &Path, name: &str) -> Result<Outcome, Failure> {
    let lld = flags.cargo.lld.clone().map_or_else(|| find_lld(None), Ok)?;
    let work = tempfile::Builder::new().prefix("llume-link").tempdir();
    let work = work.map_err(|error| Failure::writing("a temporary folder", &error))?;
    let linker = Linker { flags, lld, children, work: work.path() };
    let progress = Progress::start(PROGRAM);
    let mut link = Link { linker, output, name, progress, stdout: Vec::new(), stderr: Vec::new() };
    let outcome = link.steps();
    link.progress.stop();
    _ = std::io::stdout().write_all(&link.stdout);
    tell(&link.stderr);
    outcome
}

impl Link<'_> {
    fn file(&self, name: &str) -> PathBuf {
        self.linker.work.join(name)
    }

    fn steps(&mut self) -> Result<Outcome, Failure> {
        self.progress.set(&format!("merging {}", self.name));
        let Some(trace) = self.merge(&[])? else { return Ok(Outcome::Refused) };
        let inputs = Inputs::from_trace(&trace)?;
        if inputs.is_empty() {
            if self.linker.flags.cargo.driver.is_some() {
                return Err(Failure::new(
                    "rustc gave the linker no bitcode: check RUSTFLAGS for -Clinker-plugin-lto=no",
                ));
            }
            let done = self.linker.run(&[], &[])?;
            return Ok(if self.note(done) { Outcome::NoBitcode } else { Outcome::Refused });
        }
        let visibilities =
            Visibilities::new(&inputs, &read(&self.file("linked.bc.resolution.txt"))?, self.linker.flags);
        let extractions = read(&self.file("extractions"))?;
        let full_lto = inputs.without_summaries(self.linker.work)?;
        if !full_lto.is_empty() && self.merge(&full_lto)?.is_none() {
            return Ok(Outcome::Refused);
        }
        if self.linker.flags.keeps_module {
            self.save_module()?;
        }
        self.optimize_and_link(inputs, &extractions, &visibilities)
            .map_err(|failure| self.name_saved_module(failure))
    }

    /// Writes the linked module, and returns lld's trace unless lld fails.
    fn merge(&mut self, remaps: &[Remap]) -> Result<Option<Vec<u8>>, Failure> {
        let mut flags: Vec<OsString> =
            remaps.iter().flat_map(|remap| remap.flags(self.linker.flags)).collect();
        flags.extend(
            ["--lto-emit-llvm", "--lto-partitions=1", "--trace", "--no-demangle", "--save-temps=resolution"]
                .map(OsString::from),
        );
        flags.extend([
            joined("--output=", self.file("linked.bc")),
            joined("--why-extract=", self.file("extractions")),
        ]);
        if self.linker.flags.cargo.driver.is_some() {
            // rustc has already optimized the program as a whole.
            flags.push("--lto-O0".into());
        }
        let Output { status, stdout, stderr } = self.linker.run(&[], &flags)?;
        self.stderr = stderr;
        Ok(status.success().then_some(stdout))
    }

    fn optimize_and_link(
        &mut self,
        inputs: Inputs,
        extractions: &[u8],
        visibilities: &Visibilities,
    ) -> Result<Outcome, Failure> {
        let (flags, module) = (self.linker.flags, self.file("optimized.bc"));
        self.progress.set(&format!("optimizing {}", self.name));
        let optimized = optimize(flags, self.linker.children, &self.file("linked.bc"), &module)?;

        self.progress.set(&format!("generating code for {}", self.name));
        let references = self.file("references.bc");
        let extracted = inputs.native_extractions(extractions);
        write(&references, &module_of_references(&read(&module)?, &extracted, visibilities)?)?;
        let remaps = inputs.without_bitcode(&module, self.linker.work)?;
        let is_placed = remaps.iter().any(|remap| remap.stand_in == module);
        let before = Vec::from_iter((!is_placed).then(|| module.clone().into()));
        let after: Vec<OsString> =
            remaps.iter().flat_map(|remap| remap.flags(flags)).chain([references.clone().into()]).collect();
        let done = self.linker.run(&before, &after)?;
        let status = done.status;
        if !self.note(done) {
            // Undefined symbols are the program's own fault, but lld looks for them only now.
            let is_undefined = String::from_utf8_lossy(&self.stderr).contains("error: undefined ");
            let failure = Failure::new(format_args!("lld failed on the optimized module ({status})"));
            return if is_undefined { Ok(Outcome::Refused) } else { Err(failure) };
        }
        if let Some(file) = flags.dependency_file() {
            // In place of the files that llume has made, the program depends on llume.
            let optimizer = sibling("llume-opt")?;
            let made = [&module, &references].map(|made| (&**made, &*optimizer));
            let originals = remaps.iter().map(|remap| (&*remap.stand_in, &*remap.original));
            dependency_file::rename(&file, made.into_iter().chain(originals))?;
        }
        Ok(Outcome::Optimized(optimized))
    }

    /// Keeps what lld printed in its last run, but a warning of both runs only once. Tells whether lld succeeded.
    fn note(&mut self, Output { status, stdout, stderr }: Output) -> bool {
        let lines =
            |text: &[u8]| text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect::<Vec<_>>();
        let repeated = BTreeSet::from_iter(lines(&stderr));
        let only_first = lines(&self.stderr).into_iter().filter(|line| !repeated.contains(line));
        (self.stdout, self.stderr) = (stdout, only_first.flatten().chain(stderr).collect());
        status.success()
    }

    fn save_module(&self) -> Result<PathBuf, Failure> {
        // The folder of an output such as /dev/null is no place for it.
        let is_device = self.output.metadata().is_ok_and(|output| !output.is_file());
        let path = module_path(if is_device { "a.out".as_ref() } else { self.output });
        write(&path, &read(&self.file("linked.bc"))?)?;
        Ok(path)
    }

    fn name_saved_module(&self, failure: Failure) -> Failure {
        let Failure::Errors(mut errors) = failure else { return failure };
        if self.linker.children.is_interrupted() {
            return Failure::Errors(errors);
        }
        match self.save_module() {
            Ok(path) => {
                let path = printable(path.as_os_str().as_encoded_bytes());
                errors.push(format!(
                    "note: {} was not built. The module that llume got is saved as {path}",
                    self.name
                ));
            }
            Err(Failure::Errors(more)) => errors.extend(more),
            Err(_) => {}
        }
        Failure::Errors(errors)
    }
}

/// A module for the same target as `like` that only declares symbols.
///
/// A member of an archive stays in the program even if the optimizer removes the last call to it, and its
/// constructors run. The declarations of the `extracted` symbols make lld take the same members again. Unlike `-u`, they
/// keep no code alive. The other declarations are weak, and only restrict the visibility.
fn module_of_references(
    like: &[u8],
    extracted: &BTreeSet<&[u8]>,
    visibilities: &Visibilities,
) -> Result<Vec<u8>, Failure> {
    let identity = bitcode::identify(like).map_err(Failure::new)?;
    let mut module = Module::new();
    let cx = module.context_mut();
    cx.set_data_layout(String::from_utf8_lossy(&identity.data_layout).parse().map_err(Failure::new)?);
    cx.triple = identity.triple;
    let signature = cx.function_type(TypeId::VOID, &[]);
    for symbol in extracted {
        cx.add_function(symbol, signature).map_err(Failure::new)?;
    }
    for (symbol, visibility) in visibilities.iter() {
        let id = cx.add_function(symbol, signature).unwrap_or_else(|duplicate| duplicate.existing);
        let declaration = cx.global_mut(id);
        declaration.visibility = visibility;
        if !extracted.contains(symbol) {
            declaration.linkage = Linkage::ExternWeak;
        }
    }
    Ok(bitcode::to_vec(&module))
}
