//! The arguments that cargo gives rustc.

use std::ffi::{OsStr, OsString};
use std::ops::Range;
use std::path::PathBuf;

use llume::cli::Failure;
use llume::cli::linking::value_after;

#[derive(Clone)]
pub(crate) struct RustcArguments {
    pub(crate) words: Vec<OsString>,
    /// Whether cargo has found them too many for a command line.
    pub(crate) came_in_file: bool,
}

impl RustcArguments {
    /// rustc reads `@path` as one argument for each line of that file.
    pub(crate) fn new(given: &[OsString]) -> Result<Self, Failure> {
        let mut arguments = Self { words: Vec::new(), came_in_file: false };
        for argument in given {
            let Some(path) = value_after(argument, "@") else {
                arguments.words.push(argument.clone());
                continue;
            };
            let cannot_read = |error| Failure::reading(path.display(), error);
            arguments
                .words
                .extend(std::fs::read_to_string(path).map_err(cannot_read)?.lines().map(Into::into));
            arguments.came_in_file = true;
        }
        Ok(arguments)
    }

    /// The words and the value of each `--name VALUE` and `--name=VALUE`, or `-N VALUE` and `-NVALUE`.
    fn options<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (Range<usize>, &'a OsStr)> {
        let separator = if name.starts_with("--") { "=" } else { "" };
        self.words.iter().enumerate().filter_map(move |(position, word)| match word == name {
            true => Some((position..position + 2, &**self.words.get(position + 1)?)),
            false => Some((position..position + 1, value_after(value_after(word, name)?, separator)?)),
        })
    }

    pub(crate) fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a OsStr> {
        self.options(name).map(|(_, value)| value)
    }

    /// The value of the last `-C key=VALUE`. It is empty for `-C key`.
    pub(crate) fn codegen(&self, key: &str) -> Option<&OsStr> {
        let rests = ["-C", "--codegen"].into_iter().flat_map(|name| self.options(name));
        let value = |rest| if rest == OsStr::new("") { Some(rest) } else { value_after(rest, "=") };
        let values =
            rests.filter_map(|(words, option)| Some((words.start, value(value_after(option, key)?)?)));
        values.max_by_key(|&(position, _)| position).map(|(_, value)| value)
    }

    /// Takes out each option `name` whose value starts with `prefix`.
    pub(crate) fn remove(&mut self, name: &str, prefix: &str) {
        let found = self.options(name).filter(|(_, value)| value_after(value, prefix).is_some());
        for words in found.map(|(words, _)| words).collect::<Vec<_>>().into_iter().rev() {
            self.words.drain(words);
        }
    }

    pub(crate) fn has(&self, flag: &str) -> bool {
        self.words.iter().any(|word| word == flag)
    }

    pub(crate) fn emits(&self, kind: &str) -> bool {
        self.values("--emit").any(|kinds| kinds.to_string_lossy().split(',').any(|given| given == kind))
    }

    pub(crate) fn crate_name(&self) -> &OsStr {
        self.values("--crate-name").next().unwrap_or_default()
    }

    pub(crate) fn out_dir(&self) -> PathBuf {
        self.values("--out-dir").last().unwrap_or_default().into()
    }

    /// The file in which rustc lists the inputs of the crate for cargo.
    pub(crate) fn dep_info(&self) -> PathBuf {
        let extra = self.codegen("extra-filename").unwrap_or_default();
        self.out_dir().join(OsString::from_iter([self.crate_name(), extra, ".d".as_ref()]))
    }
}
