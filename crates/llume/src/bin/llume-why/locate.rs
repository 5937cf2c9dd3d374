//! Finds lines: in the input, and in the source files that its debug info names.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use llume::cli::{Source, printable};
use llume::ir::debug_schema::DiField;
use llume::ir::{Context, MdId, MdKind, Module, Place};
use llume::memory_builtins::Builtins;
use llume::text::SourceMap;

use crate::advice::Language;
use crate::flags::Flags;
use crate::library;
use crate::story::{Excerpt, Location};

/// How many bytes of a long line are kept on each side of what is underlined.
const CONTEXT: usize = 200;

/// The module's text, and the files behind it.
pub(crate) struct Input {
    name: String,
    text: Lines,
    map: SourceMap,
    /// Where else source files may be, if they have moved since they were compiled.
    source_root: Option<PathBuf>,
    folder: PathBuf,
    /// By their `DIFile`.
    files: RefCell<HashMap<MdId, Rc<File>>>,
    pub(crate) builtins: Builtins,
    pub(crate) language: Language,
    pub(crate) has_debug_info: bool,
}

pub(crate) struct File {
    pub(crate) name: String,
    pub(crate) is_library: bool,
    candidates: Vec<PathBuf>,
    text: OnceCell<Option<Lines>>,
}

/// What to underline on a line.
#[derive(Clone, Copy)]
pub(crate) enum Spot<'a> {
    Column(usize),
    /// Debug info gives declarations no column.
    Word(&'a [u8]),
}

struct Lines {
    bytes: Vec<u8>,
    starts: OnceCell<Vec<usize>>,
}

impl Input {
    pub(crate) fn new(source: Source, map: SourceMap, module: &Module, flags: &Flags) -> Self {
        Self {
            name: printable(source.name.as_bytes()),
            text: Lines::new(source.bytes),
            map,
            source_root: flags.source_root.clone(),
            folder: flags.input.parent().unwrap_or("".as_ref()).into(),
            files: RefCell::default(),
            builtins: Builtins::new(module.context()),
            language: Language::of(module.context()),
            has_debug_info: module
                .funcs()
                .any(|func| func.global().metadata.iter().any(|it| it.0 == MdKind::DBG)),
        }
    }

    /// The file of a scope or a variable.
    pub(crate) fn file_of(&self, cx: &Context, node: MdId) -> Option<Rc<File>> {
        let (id, (name, directory)) = (cx.node(node).field(DiField::File).as_node()?, cx.scope_file(node)?);
        let find = || {
            let (named, full) = (path(name), path(directory).join(path(name)));
            let is_library = library::has_file(&full);
            let candidates = if is_library { vec![full] } else { self.candidates(&named, full) };
            Rc::new(File { name: printable(name), is_library, candidates, text: OnceCell::new() })
        };
        Some(Rc::clone(self.files.borrow_mut().entry(id).or_insert_with(find)))
    }

    /// Where a file may be by now, in the order to look.
    fn candidates(&self, named: &Path, full: PathBuf) -> Vec<PathBuf> {
        let tails = (0..named.iter().count()).map(|skipped| named.iter().skip(skipped).collect::<PathBuf>());
        let under_root = tails
            .filter(|tail| tail.is_relative())
            .filter_map(|tail| Some(self.source_root.as_ref()?.join(tail)));
        under_root.chain([self.folder.join(&full), full, self.folder.join(named), named.into()]).collect()
    }

    pub(crate) fn in_source(&self, file: &File, line: usize, spot: Spot) -> Location {
        let text = file.text.get_or_init(|| {
            // Reading a device or a pipe might never end.
            let path = file.candidates.iter().find(|path| path.is_file())?;
            Source::read(path).ok().map(|source| Lines::new(source.bytes))
        });
        let text = text.as_ref().and_then(|text| text.line(line));
        let start = text.and_then(|text| match spot {
            Spot::Column(0) => None,
            // rustc counts characters, and clang bytes.
            Spot::Column(column) if self.language == Language::Rust => {
                (0..text.len()).filter(|&at| starts_character(text, at)).nth(column - 1)
            }
            Spot::Column(column) => Some(column - 1).filter(|&start| start < text.len()),
            Spot::Word(word) => find_word(text, word),
        });
        let column = match spot {
            Spot::Column(column) => column,
            Spot::Word(_) => start.map_or(0, |start| start + 1),
        };
        let excerpt = text.map(|text| {
            let whole = text.len() - text.trim_ascii_start().len()..text.len();
            excerpt(text, start.map_or(whole, |start| start..start + token_length(&text[start..])))
        });
        Location { file: file.name.clone(), line, column, is_in_ir: false, excerpt }
    }

    /// Where a place is in the input, unless a pass made it.
    pub(crate) fn in_ir(&self, place: Place) -> Option<Location> {
        let (line, text, start) = self.ir_line(place)?;
        let end = match place {
            Place::Inst(..) => text.len(),
            _ => start + token_length(&text[start..]),
        };
        let excerpt = Some(excerpt(text, start..end));
        Some(Location { file: self.name.clone(), line, column: start + 1, is_in_ir: true, excerpt })
    }

    /// The line of the input that holds a place.
    pub(crate) fn ir_text(&self, place: Place) -> Option<String> {
        let (_, text, start) = self.ir_line(place)?;
        Some(excerpt(text, start..start).text.trim_start().into())
    }

    /// The `%name` or `%7` that the input gives an instruction. Passes renumber.
    pub(crate) fn ir_name(&self, place: Place) -> Option<String> {
        let rest = &self.text.bytes[self.map.offset(place)?..];
        rest.starts_with(b"%").then(|| printable(&rest[..token_length(rest)]))
    }

    /// The number and the text of a line without its attachments, and where the place starts in it.
    fn ir_line(&self, place: Place) -> Option<(usize, &[u8], usize)> {
        let offset = self.map.offset(place)?;
        let line = self.text.starts().partition_point(|&start| start <= offset);
        let (text, start) = (self.text.line(line)?, offset - self.text.starts()[line.checked_sub(1)?]);
        let attachments = text.get(start..)?.windows(3).position(|bytes| bytes == b", !");
        Some((line, &text[..attachments.map_or(text.len(), |at| start + at)], start))
    }
}

impl Lines {
    fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, starts: OnceCell::new() }
    }

    fn starts(&self) -> &[usize] {
        let later = memchr::memchr_iter(b'\n', &self.bytes).map(|newline| newline + 1);
        self.starts.get_or_init(|| std::iter::once(0).chain(later).collect())
    }

    fn line(&self, number: usize) -> Option<&[u8]> {
        let start = *self.starts().get(number.checked_sub(1)?)?;
        let end = self.starts().get(number).copied().unwrap_or(self.bytes.len());
        Some(self.bytes[start..end].trim_ascii_end()).filter(|line| !line.is_empty())
    }
}

#[cfg(unix)]
fn path(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(not(unix))]
fn path(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

fn starts_character(text: &[u8], at: usize) -> bool {
    text.get(at).is_none_or(|&byte| byte & 0xC0 != 0x80)
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

fn find_word(text: &[u8], word: &[u8]) -> Option<usize> {
    let is_edge = |at: Option<usize>| at.and_then(|at| text.get(at)).is_none_or(|&byte| !is_in_word(byte));
    memchr::memmem::find_iter(text, word).find(|&start| {
        start < text.len() && is_edge(start.checked_sub(1)) && is_edge(Some(start + word.len()))
    })
}

/// The length of the name or the operator that `text` starts with.
fn token_length(text: &[u8]) -> usize {
    let run = |from: usize, goes_on: fn(u8) -> bool| {
        from + text[from..].iter().take_while(|&&it| goes_on(it)).count()
    };
    match text {
        [] => 0,
        [b'%' | b'@', b'"', ..] => text.len().min(run(2, |byte| byte != b'"') + 1),
        [b'%' | b'@', ..] => run(1, |byte| is_in_word(byte) || b".$-".contains(&byte)),
        [b'*', ..] if text.get(1).is_some_and(|&byte| is_in_word(byte)) => run(1, is_in_word),
        [first, ..] if is_in_word(*first) => run(0, is_in_word),
        _ => run(1, |byte| b"=+-<>".contains(&byte)),
    }
}

fn excerpt(text: &[u8], span: std::ops::Range<usize>) -> Excerpt {
    let whole = |at: usize| (at..at + 4).find(|&at| starts_character(text, at)).unwrap_or(at).min(text.len());
    let (start, end) = (whole(span.start), whole(span.end.min(span.start + CONTEXT)));
    let (first, last) = (whole(start.saturating_sub(CONTEXT)), whole(end + CONTEXT));
    let cut = |is_cut| if is_cut { "..." } else { "" };
    let mut shown = cut(first > 0).to_owned() + &printable(&text[first..start]);
    let marked = printable(&text[start..end]);
    let span = shown.len()..shown.len() + marked.len();
    shown.extend([&marked, &printable(&text[end..last]), cut(last < text.len())]);
    Excerpt { text: shown, span }
}
