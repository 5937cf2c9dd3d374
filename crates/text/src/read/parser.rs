//! What every part of the parser works with.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

use llume_ir::debug_schema::{DiField, Keywords};
use llume_ir::{
    Attachments, AttrListId, AttrSetId, Attribute, ComdatId, Context, GlobalId, MdId, MdKind, Metadata,
    Module, Name, TypeId, Value,
};
use rustc_hash::FxHashMap;

use super::MAX_NESTING;
use super::cache::{Sequence, Simple, SliceCache};
use super::cursor::Cursor;
use super::fault::{Parsed, fail};
use super::outline::Item;
use super::symbols::{Numbered, Symbols};
use super::upgrade::Redirects;

/// What the top-level names of a module stand for. It grows between the stages of reading.
#[derive(Default)]
pub(super) struct Scope<'s> {
    pub(super) types: Symbols<'s, TypeId>,
    pub(super) comdats: FxHashMap<Cow<'s, [u8]>, ComdatId>,
    pub(super) attribute_groups: Numbered<AttrSetId>,
    /// Each global with the type of its address. `None` while the globals' headers are being read.
    pub(super) globals: Option<Symbols<'s, (GlobalId, TypeId)>>,
    pub(super) nodes: Numbered<MdId>,
    pub(super) redirects: Redirects<'s>,
}

/// What an item needs that only the owner of the context can add. The item is then read again.
pub(super) enum Want<'s> {
    MetadataKind(Cow<'s, [u8]>),
    /// An intrinsic that is called but not declared.
    Intrinsic {
        name: Cow<'s, [u8]>,
        signature: TypeId,
        offset: usize,
    },
}

/// A `blockaddress`, whose block is looked for once all bodies are read.
pub(super) struct AddressedBlock {
    pub(super) function: GlobalId,
    pub(super) label: Name,
    /// Where the block is named.
    pub(super) offset: usize,
}

/// One thread's buffers, and its caches in front of the interners that all threads share.
#[derive(Default)]
pub(super) struct Scratch<'s> {
    pub(super) wants: Vec<Want<'s>>,
    pub(super) addressed_blocks: Vec<AddressedBlock>,

    // Stacks, on which nested lists are gathered.
    pub(super) types: Vec<TypeId>,
    pub(super) values: Vec<Value>,
    pub(super) operands: Vec<Metadata>,
    pub(super) fields: Vec<Option<Metadata>>,

    pub(super) kept_fields: Vec<(DiField, Metadata)>,
    pub(super) attributes: Vec<Attribute>,
    pub(super) attribute_sets: Vec<AttrSetId>,
    pub(super) attachments: Vec<(MdKind, MdId)>,

    pub(super) known_sequences: FxHashMap<(Sequence, TypeId), TypeId>,
    /// By whether they are variadic, then by their result and parameters.
    pub(super) known_signatures: [SliceCache<TypeId, TypeId>; 2],
    /// By whether they are packed, then by their fields.
    pub(super) known_structs: [SliceCache<TypeId, TypeId>; 2],
    pub(super) known_constants: FxHashMap<(TypeId, Simple), Value>,
    pub(super) known_sets: SliceCache<Attribute, AttrSetId>,
    /// A set and the length of its text, by the text up to the next value or argument.
    pub(super) known_spellings: FxHashMap<&'s [u8], (AttrSetId, u32)>,
    pub(super) known_words: FxHashMap<(Keywords, &'s [u8]), u64>,
    pub(super) known_lists: SliceCache<AttrSetId, AttrListId>,
    pub(super) known_attachments: SliceCache<(MdKind, MdId), Option<Attachments>>,
}

/// Reads what means the same in every body. It dereferences to its cursor.
pub(super) struct Parser<'s, 'm> {
    cursor: Cursor<'s>,
    pub(super) module: &'m Module,
    pub(super) cx: &'m Context,
    pub(super) scope: &'m Scope<'s>,
    pub(super) scratch: &'m mut Scratch<'s>,
    depth: usize,
}

impl<'s, 'm> Parser<'s, 'm> {
    pub(super) fn new(
        cursor: Cursor<'s>,
        module: &'m Module,
        scope: &'m Scope<'s>,
        scratch: &'m mut Scratch<'s>,
    ) -> Self {
        Self { cursor, module, cx: module.context(), scope, scratch, depth: 0 }
    }

    /// Parses something that may hold more of its kind.
    #[inline]
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            fail!(self.pos, "this is nested more than {MAX_NESTING} levels deep");
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses `open`, any number of elements with commas between them, and `close`.
    #[inline]
    pub(super) fn list(
        &mut self,
        [open, close]: &[u8; 2],
        mut element: impl FnMut(&mut Self) -> Parsed,
    ) -> Parsed {
        self.expect(*open)?;
        if self.eat(*close) {
            return Ok(());
        }
        loop {
            element(self)?;
            if !self.eat(b',') {
                return self.expect(*close);
            }
        }
    }

    pub(super) fn in_parentheses<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(b'(')?;
        let parsed = parse(self)?;
        self.expect(b')')?;
        Ok(parsed)
    }

    pub(super) fn interned_string(&mut self) -> Parsed<Name> {
        Ok(self.cx.intern_name(self.string()?))
    }

    /// Checks that nothing is left of an item.
    pub(super) fn finish(&self, item: Item) -> Parsed {
        if self.pos < item.end() {
            return Err(self.expected("a definition or a declaration"));
        }
        self.stay_within(item)
    }

    /// Checks that the parser has not run into the next item.
    pub(super) fn stay_within(&self, item: Item) -> Parsed {
        if self.pos > item.end() {
            fail!(item.end(), "what comes before this is not complete");
        }
        Ok(())
    }
}

impl<'s> Deref for Parser<'s, '_> {
    type Target = Cursor<'s>;

    #[inline(always)]
    fn deref(&self) -> &Cursor<'s> {
        &self.cursor
    }
}

impl DerefMut for Parser<'_, '_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cursor
    }
}
