//! Where each top-level item starts, found without parsing, so that items can be parsed in any order.
//!
//! [`Outline::by_lines`] guesses from the layout that compilers print, at the speed of `memchr`. The guess is
//! checked: every item must parse, and end just where the next starts. If one does not, the reader starts again
//! with [`Outline::by_tokens`], which is right for any layout.

use llume_ir::parallel;
use memchr::memmem::Finder;

use super::cursor::Cursor;

/// About how much text one thread outlines at a time.
const PIECE_BYTES: usize = 256 << 10;

/// The offsets of an item's first token and of the token after its last.
#[derive(Clone, Copy)]
pub(super) struct Item {
    start: u32,
    end: u32,
}

impl Item {
    pub(super) fn start(self) -> usize {
        self.start as usize
    }

    pub(super) fn end(self) -> usize {
        self.end as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemKind {
    /// `target`, `source_filename` and `module asm`, and whatever opens a file that is not IR.
    Setting,
    Type,
    Comdat,
    AttributeGroup,
    /// A variable, function, alias or ifunc.
    Global,
    /// `!0 = ...`
    Node,
    /// Named metadata, use-list orders and summaries, which nothing else refers to.
    Trailer,
}

const KINDS: usize = ItemKind::Trailer as usize + 1;

/// The items of a text, by kind and in order. Together they cover all of it.
#[derive(Default)]
pub(super) struct Outline {
    items: [Vec<Item>; KINDS],
    open: Option<ItemKind>,
}

impl Outline {
    pub(super) fn items(&self, kind: ItemKind) -> &[Item] {
        &self.items[kind as usize]
    }

    /// Takes items to start in the first column, and bodies to end with a `}` there.
    pub(super) fn by_lines(cursor: Cursor<'_>) -> Self {
        let (text, mut start, mut pieces) = (cursor.text, cursor.pos, Vec::new());
        while start < text.len() {
            let end = next_sure_start(text, start + PIECE_BYTES);
            pieces.push(Cursor::at(&text[..end], std::mem::replace(&mut start, end)));
        }
        let mut outline = Self::default();
        for piece in parallel::map(&pieces, |&piece| Self::of_piece(piece)) {
            outline.items.iter_mut().zip(piece.items).for_each(|(all, own)| all.extend(own));
        }
        outline
    }

    fn of_piece(mut cursor: Cursor<'_>) -> Self {
        let mut outline = Self::default();
        let body_end = Finder::new(b"\n}");
        while !cursor.at_end() {
            outline.consider(cursor, kind_at(cursor));
            let rest = cursor.rest();
            let mut length = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            if rest.starts_with(b"define ") && !rest[..length].trim_ascii_end().ends_with(b"}") {
                length += body_end.find(&rest[length..]).unwrap_or(rest.len() - length);
            }
            cursor.pos += length + 1;
        }
        outline.close(cursor.text.len());
        outline
    }

    /// Looks at every token outside braces.
    pub(super) fn by_tokens(mut cursor: Cursor<'_>) -> Self {
        let mut outline = Self::default();
        let mut depth = 0usize;
        while !cursor.at_end() {
            let token = cursor;
            cursor.skip_token();
            let opens_item = match token.peek() {
                // No body holds these, so one missing brace does not hide the rest of the file.
                _ if token.at_word("define") || token.at_word("declare") => {
                    cursor.peek() != b':' && token.word().len() == token.token_end() - token.pos
                }
                _ if depth > 0 => false,
                b'!' if token.token_end() == token.pos + 1 => {
                    let mut ahead = cursor;
                    ahead.u32().is_ok() && ahead.peek() == b'='
                }
                b'%' | b'@' | b'!' | b'$' | b'^' => cursor.peek() == b'=',
                _ => !matches!(cursor.peek(), b'(' | b':'),
            };
            let kind = kind_at(token).filter(|_| opens_item);
            outline.consider(token, kind);
            depth = match token.peek() {
                _ if kind.is_some() => 0,
                b'{' => depth + 1,
                b'}' => depth.saturating_sub(1),
                _ if token.rest().starts_with(b"/*") => break,
                _ => depth,
            };
        }
        outline.close(cursor.text.len());
        outline
    }

    fn consider(&mut self, cursor: Cursor<'_>, kind: Option<ItemKind>) {
        let Some(kind) = kind.or(self.open.is_none().then_some(ItemKind::Setting)) else { return };
        self.close(cursor.pos);
        self.items[kind as usize].push(Item { start: cursor.pos as u32, end: 0 });
        self.open = Some(kind);
    }

    fn close(&mut self, end: usize) {
        if let Some(item) = self.open.and_then(|kind| self.items[kind as usize].last_mut()) {
            item.end = end as u32;
        }
    }
}

/// Where the first line after `from` starts that opens a definition or metadata, or else the end of the text.
fn next_sure_start(text: &[u8], from: usize) -> usize {
    let mut lines =
        memchr::memchr_iter(b'\n', text.get(from..).unwrap_or_default()).map(|end| from + end + 1);
    lines
        .find(|&line| text[line..].starts_with(b"define ") || text[line..].starts_with(b"!"))
        .unwrap_or(text.len())
}

/// The kind of item that would start with the token at the cursor.
fn kind_at(cursor: Cursor<'_>) -> Option<ItemKind> {
    Some(match cursor.peek() {
        b'!' if cursor.at_metadata_name() => ItemKind::Trailer,
        b'!' => ItemKind::Node,
        b'@' => ItemKind::Global,
        b'%' => ItemKind::Type,
        b'$' => ItemKind::Comdat,
        b'^' => ItemKind::Trailer,
        _ => match cursor.word() {
            b"define" | b"declare" => ItemKind::Global,
            b"attributes" => ItemKind::AttributeGroup,
            b"target" | b"source_filename" | b"module" => ItemKind::Setting,
            b"uselistorder" | b"uselistorder_bb" => ItemKind::Trailer,
            _ => return None,
        },
    })
}
