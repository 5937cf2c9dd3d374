//! Reads callgrind's output, as the "Callgrind Format Specification" in Valgrind's manual defines it.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// What a run under `valgrind --tool=callgrind` spent on each source line and in each call.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub(crate) files: IndexSet<String>,
    pub(crate) functions: IndexSet<String>,
    /// The cost of each line's own instructions.
    pub(crate) lines: IndexMap<Position, u64, FxBuildHasher>,
    pub(crate) calls: Vec<Calls>,
    pub(crate) total: u64,
}

/// A line within a function. Inlined code has the file and line of its own source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) function: usize,
    pub(crate) file: usize,
    /// Zero if the program has no debug info.
    pub(crate) line: u64,
}

/// The calls from one line to one function.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Calls {
    pub(crate) from: Position,
    pub(crate) callee: usize,
    pub(crate) count: u64,
    /// The cost of the callee and of all that it calls.
    pub(crate) inclusive: u64,
}

/// Why a text is no profile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct ProfileError {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub message: &'static str,
}

const NOT_CALLGRIND: &str =
    "this is not callgrind's format; make a profile with `valgrind --tool=callgrind PROGRAM`";

impl Profile {
    /// Reads a `callgrind.out` file. The cost is the event `Ir`, or else the first one. Several files may be joined.
    ///
    /// # Errors
    /// If `text` is malformed, or has no costs.
    pub fn parse(text: &[u8]) -> Result<Self, ProfileError> {
        let text = String::from_utf8_lossy(text);
        let (mut reader, mut line) = (Reader::new(), 1);
        for (number, content) in (1..).zip(text.trim_start_matches('\u{FEFF}').lines()) {
            line = number;
            reader.read(content.trim()).map_err(|message| ProfileError { line, message })?;
        }
        match reader.profile.total {
            _ if reader.call_count.is_some() => {
                Err(ProfileError { line, message: "the file ends within a call" })
            }
            0 => {
                Err(ProfileError { line, message: "the file has no costs; did the program run to its end?" })
            }
            _ => Ok(reader.profile),
        }
    }
}

/// The state that a line of the format leaves for the next.
#[derive(Default)]
struct Reader {
    profile: Profile,
    /// The names that the file has abbreviated as `(7)`.
    file_ids: FxHashMap<u64, usize>,
    function_ids: FxHashMap<u64, usize>,
    /// The last value of each column that gives a position, and which of those is the line.
    positions: Vec<u64>,
    line_column: Option<usize>,
    event_column: Option<usize>,
    function_file: usize,
    file: usize,
    function: usize,
    callee: usize,
    /// Set between a `calls=` line and the line of its cost.
    call_count: Option<u64>,
}

impl Reader {
    fn new() -> Self {
        let mut profile = Profile::default();
        // The file and the function with index 0 stand for the unknown ones.
        profile.files.insert("???".into());
        profile.functions.insert("???".into());
        Self { profile, positions: vec![0], line_column: Some(0), ..Self::default() }
    }

    fn read(&mut self, line: &str) -> Result<(), &'static str> {
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        } else if line.starts_with(|first: char| first.is_ascii_digit() || "+-*".contains(first)) {
            return self.read_cost(line);
        }
        let (key, rest) =
            line.split_at(line.find(|it: char| !it.is_ascii_alphabetic()).ok_or(NOT_CALLGRIND)?);
        match (rest.strip_prefix(':'), rest.strip_prefix('=')) {
            (Some(value), _) => self.read_header(key, value),
            (_, Some(value)) => self.read_specification(key, value.trim_start()),
            _ => Err(NOT_CALLGRIND),
        }
    }

    fn read_header(&mut self, key: &str, value: &str) -> Result<(), &'static str> {
        let column = |name| value.split_whitespace().position(|word| word == name);
        match key {
            "version" if value.trim() != "1" => return Err("only version 1 of the format is known"),
            "events" => self.event_column = column("Ir").or(Some(0)),
            "positions" => {
                (self.positions, self.line_column) =
                    (vec![0; value.split_whitespace().count()], column("line"))
            }
            _ => {}
        }
        Ok(())
    }

    fn read_specification(&mut self, key: &str, value: &str) -> Result<(), &'static str> {
        let mut file = || name(&mut self.profile.files, &mut self.file_ids, value);
        let mut function = || name(&mut self.profile.functions, &mut self.function_ids, value);
        match key {
            "fl" => {
                self.file = file()?;
                self.function_file = self.file;
            }
            "fi" | "fe" => self.file = file()?,
            "fn" => (self.function, self.file) = (function()?, self.function_file),
            "cfn" => self.callee = function()?,
            // These may define an abbreviation that later lines use.
            "cfi" | "cfl" | "jfi" => _ = file()?,
            "jfn" | "frfn" => _ = function()?,
            "calls" => self.call_count = Some(number(value.split_whitespace().next().unwrap_or_default())?),
            "ob" | "cob" | "jump" | "jcnd" | "rec" | "ln" | "bb" => {}
            _ => return Err(NOT_CALLGRIND),
        }
        Ok(())
    }

    fn read_cost(&mut self, line: &str) -> Result<(), &'static str> {
        let mut words = line.split_whitespace();
        let event_column = self.event_column.ok_or(NOT_CALLGRIND)?;
        for last in &mut self.positions {
            let word = words.next().ok_or("a position is missing")?;
            *last = match (word.strip_prefix('+'), word.strip_prefix('-')) {
                _ if word == "*" => *last,
                (Some(more), _) => last.wrapping_add(number(more)?),
                (_, Some(less)) => last.wrapping_sub(number(less)?),
                _ => number(word)?,
            };
        }
        let cost = words.nth(event_column).map_or(Ok(0), number)?;
        let line = self.line_column.map_or(0, |column| self.positions[column]);
        let (from, profile) =
            (Position { function: self.function, file: self.file, line }, &mut self.profile);
        if let Some(count) = self.call_count.take() {
            profile.calls.push(Calls { from, callee: self.callee, count, inclusive: cost });
        } else {
            let sum = profile.lines.entry(from).or_default();
            (*sum, profile.total) = (sum.saturating_add(cost), profile.total.saturating_add(cost));
        }
        Ok(())
    }
}

fn number(word: &str) -> Result<u64, &'static str> {
    word.strip_prefix("0x")
        .map_or_else(|| word.parse(), |digits| u64::from_str_radix(digits, 16))
        .or(Err("expected a number"))
}

/// Reads `name`, `(7) name` or `(7)`.
fn name(
    names: &mut IndexSet<String>,
    ids: &mut FxHashMap<u64, usize>,
    text: &str,
) -> Result<usize, &'static str> {
    let abbreviated = text.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    match abbreviated.and_then(|(id, name)| Some((id.parse().ok()?, name.trim_start()))) {
        None => Ok(names.insert_full(text.into()).0),
        Some((id, "")) => ids.get(&id).copied().ok_or("this abbreviation has not been defined"),
        Some((id, name)) => {
            let index = names.insert_full(name.into()).0;
            ids.insert(id, index);
            Ok(index)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_positions_may_be_abbreviated() {
        let text = "\u{FEFF}version: 1\r\npositions: instr line\nevents: Dr Ir\nfl=(1) a.c\nfn=(1) f\n0x10 5 9 100\n+4 +2 9 20\n\
                    cfi=(2) b.c\ncfn=(2) (below main)\ncalls=3 0x99 77\n* * 1 600\nfi=(2)\n+1 -6 0 7\n+1 * 4\nfn=(2)\n0x99 77 0 600\n";
        let profile = Profile::parse(text.as_bytes()).unwrap();
        let show = |at: &Position| {
            format!("{} {}:{}", profile.functions[at.function], profile.files[at.file], at.line)
        };
        let lines: Vec<_> = profile.lines.iter().map(|(at, cost)| format!("{} {cost}", show(at))).collect();
        assert_eq!(lines, ["f a.c:5 100", "f a.c:7 20", "f b.c:1 7", "(below main) a.c:77 600"]);
        let [Calls { from, count: 3, inclusive: 600, .. }] = &profile.calls[..] else {
            panic!("{:?}", profile.calls)
        };
        assert_eq!((&*show(from), profile.total), ("f a.c:7", 727));
    }

    #[test]
    fn mistakes_are_located() {
        for (text, line, message) in [
            ("", 1, "no costs"),
            ("{\"a\": 1}", 1, "not callgrind's"),
            ("events: Ir\nfn=(3)\n", 2, "abbreviation"),
            ("events: Ir\n\n5 many\n", 3, "a number"),
            ("events: Ir\n5 1\ncalls=1 2\n", 3, "ends within a call"),
        ] {
            let error = Profile::parse(text.as_bytes()).unwrap_err();
            assert!(error.line == line && error.message.contains(message), "{text}: {error}");
        }
    }
}
