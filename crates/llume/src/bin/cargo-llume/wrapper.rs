//! The wrapper around rustc. It changes only the runs that link a program or a `cdylib`.
//!
//! Cargo has by then merged the user's `RUSTFLAGS`, configuration and profile into the arguments, so none of
//! those needs to be read or overridden.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode, ExitStatus};
use std::{env, fs};

use llume::cli::Failure;
use llume::cli::linking::{Children, exit_like, joined, sibling};

use crate::rustc_arguments::RustcArguments;
use crate::settings::{FINGERPRINT, Settings};
use crate::toolchain::{Toolchain, check_target};

/// What a run of rustc links.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Product {
    Executable,
    /// The executable that runs the tests or benchmarks of a crate.
    Harness,
    Cdylib,
    /// A `cdylib` of a crate that is also an `rlib` or a `staticlib`.
    CdylibAmongOthers,
}

struct Wrapper<'a> {
    settings: &'a Settings,
    rustc: &'a OsStr,
}

pub(crate) fn run(settings: &Settings, given: &[OsString]) -> Result<ExitCode, Failure> {
    let wrapper = Wrapper { settings, rustc: &given[0] };
    let arguments = RustcArguments::new(&given[1..])?;
    let Some(product) = product(&arguments) else {
        let error = wrapper.command().args(&given[1..]).exec();
        return Err(Failure::new(format_args!("cannot run {}: {error}", wrapper.rustc.display())));
    };
    let mut linking = wrapper.through_llume(arguments.clone(), product)?;
    if product == Product::CdylibAmongOthers {
        // rustc refuses LTO together with an `rlib`, and a `staticlib` must hold machine code. So it runs twice.
        let mut others = arguments.clone();
        others.remove("--crate-type", "cdylib");
        let status = wrapper.compile(&others)?;
        if !status.success() {
            return Ok(exit_like(status));
        }
        for (name, prefix) in
            [("--crate-type", ""), ("--emit", ""), ("--cap-lints", ""), ("-C", "incremental")]
        {
            linking.remove(name, prefix);
        }
        linking.words.extend(["--crate-type=cdylib", "--emit=link", "--cap-lints=allow"].map(Into::into));
    }
    let status = wrapper.compile(&linking)?;
    if status.success() && arguments.emits("dep-info") {
        let path = arguments.dep_info();
        let file = fs::File::options().append(true).open(&path);
        let noted =
            file.and_then(|mut file| writeln!(file, "\n# env-dep:{FINGERPRINT}={}", settings.fingerprint));
        noted.map_err(|error| Failure::writing(path.display(), &error))?;
    }
    Ok(exit_like(status))
}

fn product(arguments: &RustcArguments) -> Option<Product> {
    let types: Vec<&OsStr> = arguments.values("--crate-type").collect();
    let has = |name: &str| types.contains(&name.as_ref());
    // Build scripts and the tests of proc macros only run during the build, and cargo gives them no LTO.
    let is_build_script = arguments.crate_name().to_string_lossy().starts_with("build_script_");
    let has_lto = arguments.codegen("lto").is_some() && !is_build_script;
    match () {
        () if !arguments.emits("link") => None,
        () if has("cdylib") && types.len() == 1 => has_lto.then_some(Product::Cdylib),
        // A crate that only build scripts use has no bitcode.
        () if has("cdylib") => {
            (arguments.codegen("embed-bitcode") != Some("no".as_ref())).then_some(Product::CdylibAmongOthers)
        }
        () if has("bin") => has_lto.then_some(Product::Executable),
        // A test with `harness = false` has neither a type nor `--test`.
        () if arguments.has("--test") || types.is_empty() => has_lto.then_some(Product::Harness),
        () => None,
    }
}

impl Wrapper<'_> {
    fn command(&self) -> Command {
        let Some(inner) = &self.settings.inner_wrapper else { return Command::new(self.rustc) };
        let mut command = Command::new(inner);
        command.arg(self.rustc);
        command
    }

    fn compile(&self, arguments: &RustcArguments) -> Result<ExitStatus, Failure> {
        let mut command = self.command();
        if !arguments.came_in_file {
            return Ok(Children::default().run(command.args(&arguments.words))?.status);
        }
        let cannot_write = |error| Failure::writing("the arguments of rustc", &error);
        let mut file = tempfile::NamedTempFile::new_in(arguments.out_dir()).map_err(cannot_write)?;
        file.write_all(arguments.words.join("\n".as_ref()).as_encoded_bytes()).map_err(cannot_write)?;
        Ok(Children::default().run(command.arg(joined("@", file.path())))?.status)
    }

    /// The arguments that make rustc merge the crates into one module, and give that to `llume-link`.
    fn through_llume(
        &self,
        mut arguments: RustcArguments,
        product: Product,
    ) -> Result<RustcArguments, Failure> {
        let toolchain = Toolchain::of(self.rustc)?;
        check_target(
            &arguments.values("--target").last().map_or(toolchain.host.into(), OsStr::to_string_lossy),
        )?;
        let driver = PathBuf::from(arguments.codegen("linker").unwrap_or("cc".as_ref()));
        let stem = driver.file_name().unwrap_or_default().to_string_lossy();
        if stem.split(['-', '.']).any(|part| ["ld", "lld"].contains(&part)) {
            return Err(Failure::new(format_args!(
                "the linker is set to {stem}, but llume links through a C compiler: set it to cc or clang"
            )));
        }
        let (name, copy) = names(&arguments, product);
        let own_flags = [
            joined("--llume-driver=", driver),
            joined("--llume-lld=", toolchain.lld),
            joined("--llume-name=", name),
        ];
        let copy = copy.map(|path| joined("--llume-copy=", path));
        let link_flags = own_flags.iter().chain(&copy).chain(&self.settings.link_flags);
        arguments.words.extend(["-Clto=fat".into(), "-Clinker-plugin-lto".into()]);
        arguments.words.push(joined("-Clinker=", sibling("llume-link")?));
        arguments.words.extend(link_flags.map(|flag| joined("-Clink-arg=", flag)));
        Ok(arguments)
    }
}

/// What to call a product, and where cargo puts a copy of it for the user.
fn names(arguments: &RustcArguments, product: Product) -> (OsString, Option<PathBuf>) {
    let name = match product {
        Product::Harness => {
            return (OsString::from_iter([arguments.crate_name(), " (tests)".as_ref()]), None);
        }
        Product::Executable => env::var_os("CARGO_BIN_NAME").unwrap_or_else(|| arguments.crate_name().into()),
        _ => OsString::from_iter(["lib".as_ref(), arguments.crate_name(), ".so".as_ref()]),
    };
    let out_dir = arguments.out_dir();
    let copy = if out_dir.ends_with("deps") { out_dir.with_file_name(&name) } else { out_dir.join(&name) };
    (name, Some(copy))
}
