//! Finds lines: in the module's text, and in the source files that its debug info names.

mod files;
mod lines;

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use llume_ir::debug_schema::DiField;
use llume_ir::{Context, MdId, Module, Place};

use self::files::Roots;
pub(crate) use self::files::{File, Unavailable};
use self::lines::{Lines, excerpt, find_word, token_length};
use crate::diagnostics::Location;
use crate::language::Language;
use crate::library::Namespaces;
use crate::options::{IrText, Options};
use crate::printable::printable;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The module's text, and the files behind it.
pub(crate) struct Sources<'a> {
    ir: Option<(&'a IrText, Lines<&'a [u8]>)>,
    roots: Roots,
    /// By their `DIFile`.
    files: RefCell<IndexMap<MdId, Rc<File>, rustc_hash::FxBuildHasher>>,
    pub(crate) language: Language,
    pub(crate) library_namespaces: Namespaces,
    pub(crate) has_debug_info: bool,
}

/// What to underline on a line.
#[derive(Clone, Copy)]
pub(crate) enum Spot<'a> {
    /// In bytes, as clang and rustc count. Zero stands for the whole line.
    Column(usize),
    /// Debug info gives declarations no column.
    Word(&'a [u8]),
}

impl<'a> Sources<'a> {
    pub(crate) fn new(module: &Module, ir_text: Option<&'a IrText>, options: &Options) -> Self {
        let language = Language::of(module.context());
        Self {
            ir: ir_text.map(|text| (text, Lines::new(&text.bytes[..]))),
            roots: Roots::new(options),
            files: RefCell::default(),
            language,
            library_namespaces: Namespaces::of(module.context(), language),
            has_debug_info: module.funcs().any(|func| func.global().debug_info().is_some()),
        }
    }

    /// The file of a scope or a variable.
    pub(crate) fn file_of(&self, cx: &Context, node: MdId) -> Option<Rc<File>> {
        let (id, (name, directory)) = (cx.node(node).field(DiField::File).as_node()?, cx.scope_file(node)?);
        let new = || Rc::new(File::new(cx, id, name, directory, &self.roots));
        Some(Rc::clone(self.files.borrow_mut().entry(id).or_insert_with(new)))
    }

    /// Whether a path is that of a file of the user's, in a source root.
    pub(crate) fn is_own_file(&self, path: &std::path::Path) -> bool {
        self.roots.has_own_file(path)
    }

    /// The names of the user's files that could not be shown for this reason.
    pub(crate) fn unavailable(&self, why: Unavailable) -> Vec<String> {
        let files = self.files.borrow();
        let lacking = files.values().filter(|file| !file.is_library && file.unavailable() == Some(why));
        lacking.map(|file| file.name.clone()).collect()
    }

    pub(crate) fn in_source(&self, file: &File, line: usize, spot: Spot) -> Location {
        let whole_line = file.text(&self.roots).and_then(|text| text.line(line));
        let text = whole_line.map(|text| text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text));
        // clang counts the mark as three columns, and rustc removes it first.
        let has_mark = text != whole_line && self.language != Language::Rust;
        let skipped = if has_mark { BYTE_ORDER_MARK.len() } else { 0 };
        let start = text.and_then(|text| match spot {
            Spot::Column(column) => column.checked_sub(1 + skipped).filter(|&start| start < text.len()),
            Spot::Word(word) => find_word(text, word),
        });
        let column = match spot {
            Spot::Column(column) => column,
            Spot::Word(_) => start.map_or(0, |start| start + 1 + skipped),
        };
        let excerpt = text.map(|text| {
            let whole = text.len() - text.trim_ascii_start().len()..text.len();
            excerpt(text, start.map_or(whole, |start| start..start + token_length(&text[start..])))
        });
        Location { file: file.name.clone(), line, column, is_in_ir: false, excerpt }
    }

    /// Where a place is in the module's text, unless a pass made it.
    pub(crate) fn in_ir(&self, place: Place) -> Option<Location> {
        let (line, text, start) = self.ir_line(place)?;
        let rest = without_attachments(&text[start..]);
        let length = if matches!(place, Place::Inst(..)) { rest.len() } else { token_length(rest) };
        let excerpt = Some(excerpt(&text[..start + rest.len()], start..start + length));
        let file = printable(self.ir.as_ref()?.0.name.as_bytes());
        Some(Location { file, line, column: start + 1, is_in_ir: true, excerpt })
    }

    /// The line of the module's text that holds a place.
    pub(crate) fn ir_text(&self, place: Place) -> Option<String> {
        let (_, text, start) = self.ir_line(place)?;
        let end = start + without_attachments(&text[start..]).len();
        Some(excerpt(&text[..end], start..start).text.trim_start().into())
    }

    /// The `%name` or `%7` that the module's text gives an instruction. Passes renumber.
    pub(crate) fn ir_name(&self, place: Place) -> Option<String> {
        let (_, text, start) = self.ir_line(place)?;
        let rest = &text[start..];
        rest.starts_with(b"%").then(|| printable(&rest[..token_length(rest)]))
    }

    /// The number and the text of a line, and where the place starts in it.
    fn ir_line(&self, place: Place) -> Option<(usize, &[u8], usize)> {
        let (text, lines) = self.ir.as_ref()?;
        let (number, start) = lines.position((text.offset_of)(place)?);
        lines.line(number).filter(|line| start < line.len()).map(|line| (number, line, start))
    }
}

/// An excerpt shows only the start of a long line, so only that is searched.
fn without_attachments(text: &[u8]) -> &[u8] {
    const SEARCHED: usize = 1000;
    &text[..memchr::memmem::find(&text[..text.len().min(SEARCHED)], b", !").unwrap_or(text.len())]
}
