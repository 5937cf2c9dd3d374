//! The command line: lld's, with a few flags that start with `--llume-`.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use llume::cli::Failure;
use llume::cli::linking::{OPT_FLAG, split_words, value_after, values_of};

pub(crate) const USAGE: &str = "\
Links as lld does, and optimizes the whole program with llume on the way.

Usage: clang -flto -fuse-ld=lld --ld-path=llume-link [-Wl,OPTION]... FILES

Options:
  --llume-opt=FLAG  Pass FLAG to llume-opt, such as -passes=licm. So does LLUME_FLAGS, for several
  --llume-keep      Keep the module that llume gets, as OUTPUT.linked.bc
  --llume-quiet     Do not say what llume changed

LLUME_LLD names the ld.lld to use. Its own options follow.
";

/// A response file may name others. lld stops at a cycle, and this stops at a depth.
const MAX_RESPONSE_DEPTH: usize = 32;

/// What the link is asked to do.
#[derive(Default)]
pub(crate) struct Flags {
    /// All that is meant for the linker, with response files expanded.
    pub(crate) arguments: Vec<OsString>,
    pub(crate) optimizer_flags: Vec<OsString>,
    pub(crate) keeps_module: bool,
    pub(crate) is_quiet: bool,
    pub(crate) cargo: CargoFlags,
}

/// What only `cargo llume` passes. rustc then takes this command for a C compiler that links.
#[derive(Default)]
pub(crate) struct CargoFlags {
    /// The C compiler that the arguments are for.
    pub(crate) driver: Option<OsString>,
    pub(crate) lld: Option<PathBuf>,
    /// Where `cargo llume` listens for events.
    pub(crate) socket: Option<PathBuf>,
    /// What messages call the output.
    pub(crate) name: Option<OsString>,
    /// The folder that paths among the flags of `llume-opt` are relative to.
    pub(crate) folder: Option<PathBuf>,
    /// Where cargo has put a copy of the previous output.
    pub(crate) copy: Option<PathBuf>,
}

impl Flags {
    pub(crate) fn parse(given: impl Iterator<Item = OsString>) -> Result<Self, Failure> {
        let mut flags = Self::default();
        given.into_iter().try_for_each(|argument| flags.add(argument, 0))?;
        if flags.has(&["-arch", "-platform_version", "/nologo", "-nologo", "--no-entry", "wasm32"]) {
            return Err(Failure::new(
                "only ELF is linked, as on Linux. For Mach-O, COFF or WebAssembly, run llume-opt on the bitcode",
            ));
        }
        if flags.has(&["--fat-lto-objects"]) {
            return Err(Failure::new("fat LTO objects cannot be linked: leave out -ffat-lto-objects"));
        }
        Ok(flags)
    }

    fn add(&mut self, argument: OsString, depth: usize) -> Result<(), Failure> {
        let value = |prefix| value_after(&argument, prefix).map(OsStr::to_owned);
        // As for lld, an `@` before something that is no file is just a character.
        if let Some(path) = value("@").map(PathBuf::from).filter(|path| path.exists()) {
            let name = path.display();
            if depth == MAX_RESPONSE_DEPTH {
                return Err(Failure::new(format_args!("the response file {name} includes itself")));
            }
            let text = std::fs::read(&path).map_err(|error| Failure::reading(name, error))?;
            return split_words(&text).into_iter().try_for_each(|word| self.add(word, depth + 1));
        }
        match () {
            () if value("--llume-").is_none() => self.arguments.push(argument),
            () if argument == "--llume-keep" => self.keeps_module = true,
            () if argument == "--llume-quiet" => self.is_quiet = true,
            () if let Some(flag) = value(OPT_FLAG) => self.optimizer_flags.push(flag),
            () if let Some(driver) = value("--llume-driver=") => self.cargo.driver = Some(driver),
            () if let Some(path) = value("--llume-lld=") => self.cargo.lld = Some(path.into()),
            () if let Some(path) = value("--llume-socket=") => self.cargo.socket = Some(path.into()),
            () if let Some(name) = value("--llume-name=") => self.cargo.name = Some(name),
            () if let Some(path) = value("--llume-folder=") => self.cargo.folder = Some(path.into()),
            () if let Some(path) = value("--llume-copy=") => self.cargo.copy = Some(path.into()),
            () => {
                let flag = argument.display();
                return Err(Failure::new(format_args!("unknown option '{flag}': --help lists them")));
            }
        }
        Ok(())
    }

    pub(crate) fn has(&self, spellings: &[&str]) -> bool {
        self.arguments.iter().any(|argument| spellings.iter().any(|spelling| argument == spelling))
    }

    /// Whether lld is only asked who it is, as build systems do.
    pub(crate) fn is_question(&self) -> bool {
        self.has(&["--version", "-version", "--help", "-help"])
            || self.arguments.iter().all(|argument| argument == "-v" || argument == "-V")
    }

    fn value<'a>(&'a self, name: &'a str) -> Option<&'a OsStr> {
        values_of(&self.arguments, name).last()
    }

    /// Whether `--exclude-libs` keeps the symbols of an archive from being exported.
    pub(crate) fn excludes_library(&self, archive: &Path) -> bool {
        let lists =
            values_of(&self.arguments, "--exclude-libs").chain(values_of(&self.arguments, "-exclude-libs"));
        let mut names = lists.flat_map(|list| list.as_bytes().split(|byte| b",:".contains(byte)));
        names.any(|name| name == b"ALL" || archive.file_name() == Some(OsStr::from_bytes(name)))
    }

    pub(crate) fn output(&self) -> PathBuf {
        let attached = || self.arguments.iter().rev().find_map(|argument| value_after(argument, "-o"));
        self.value("-o")
            .or_else(|| self.value("--output"))
            .or_else(attached)
            .unwrap_or("a.out".as_ref())
            .into()
    }

    pub(crate) fn dependency_file(&self) -> Option<PathBuf> {
        self.value("--dependency-file").map(PathBuf::from)
    }
}
