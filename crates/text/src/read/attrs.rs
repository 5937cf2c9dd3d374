//! Attributes, in today's spellings and in older ones.

use std::sync::Arc;

use llume_ir::{
    Align, AllocKind, AllocSize, Attr, AttrList, AttrListId, AttrSet, AttrSetId, Attribute, CallingConv,
    Captures, Components, FpClass, MemoryEffects, MemoryKind, ModRef, TypeAttr, UwTable,
};

use super::fault::{Parsed, excerpt, fail};
use super::parser::Parser;
use crate::words::{ALLOC_KINDS, FP_CLASSES, meaning};

impl Parser<'_, '_> {
    /// The attributes of a parameter, an argument or a result.
    #[inline]
    pub(super) fn value_attrs(&mut self) -> Parsed<AttrSetId> {
        let at_type = matches!(self.rest(), [b'v', b'o', ..] | [b'p', b't', ..] | [b'i', b'0'..=b'9', ..]);
        if self.peek().is_ascii_lowercase() && !at_type || self.peek() == b'"' {
            self.some_value_attrs()
        } else {
            Ok(AttrSetId::EMPTY)
        }
    }

    /// Most lists are spelled as an earlier one was. Nothing past the next value or argument decides where one ends.
    fn some_value_attrs(&mut self) -> Parsed<AttrSetId> {
        const LONGEST: usize = 160;
        /// Room for a plain type after the attributes of a result, and the `@`.
        const SLACK: usize = 7;
        let (start, rest) = (self.pos, self.rest());
        let end = memchr::memchr3(b'%', b'@', b',', &rest[..rest.len().min(LONGEST)]);
        let spelling = &rest[..end.map_or(0, |end| end + 1)];
        if let Some(&(set, length)) = self.scratch.known_spellings.get(spelling) {
            self.pos += length as usize;
            return Ok(set);
        }
        let set = self.new_value_attrs()?;
        let length = self.pos - start;
        // Whether `/*` starts a comment depends on what follows.
        if (length + 1..=length + SLACK).contains(&spelling.len()) && self.peek() != b'/' {
            self.scratch.known_spellings.insert(spelling, (set, length as u32));
        }
        Ok(set)
    }

    fn new_value_attrs(&mut self) -> Parsed<AttrSetId> {
        self.scratch.attributes.clear();
        while let Some(attribute) = self.attribute()? {
            self.scratch.attributes.push(attribute);
        }
        let attributes = &self.scratch.attributes;
        if attributes.is_empty() {
            return Ok(AttrSetId::EMPTY);
        }
        let make = || self.cx.intern_attr_set(set_of(attributes.iter().cloned()));
        Ok(self.scratch.known_sets.get_or(attributes, make))
    }

    /// The attributes of a function, a call or a variable, which may name groups.
    pub(super) fn function_attrs(&mut self) -> Parsed<AttrSetId> {
        let mut groups = smallvec::SmallVec::<[AttrSetId; 2]>::new();
        let mut own = Vec::new();
        let mut memory = MemoryEffects::ANY;
        loop {
            if self.peek() == b'#' && self.byte(self.pos + 1).is_ascii_digit() {
                // As in LLVM, a group that is not defined is empty.
                groups.extend(self.scope.attribute_groups.get(self.sigil_number()?));
            } else if !self.peek().is_ascii_lowercase() && self.peek() != b'"' {
                break;
            } else if let Some(effects) = self.eat_keyword(old_memory_attribute) {
                memory &= effects;
            } else if let Some(attribute) = self.attribute()? {
                own.push(attribute);
            } else {
                break;
            }
        }
        if memory != MemoryEffects::ANY {
            own.push(Attribute::Memory(memory));
        }
        if own.is_empty() && groups.len() < 2 {
            return Ok(groups.first().copied().unwrap_or(AttrSetId::EMPTY));
        }
        own.extend(groups.iter().flat_map(|&group| self.cx.attr_set(group).iter()));
        Ok(self.cx.intern_attr_set(set_of(own)))
    }

    /// `attributes #N = { ... }`
    pub(super) fn attribute_group(&mut self) -> Parsed<(u32, AttrSetId)> {
        self.expect_word("attributes")?;
        if self.peek() != b'#' {
            return Err(self.expected("the number of an attribute group"));
        }
        let number = self.sigil_number()?;
        self.expect(b'=')?;
        self.expect(b'{')?;
        if self.peek() == b'}' {
            return Err(self.expected("an attribute"));
        }
        let set = self.function_attrs()?;
        if !self.eat(b'}') {
            return Err(self.expected("an attribute or '}'"));
        }
        Ok((number, set))
    }

    /// Starts a list of attribute sets, to which those of the parameters are then pushed.
    pub(super) fn start_attr_list(&mut self, result: AttrSetId) {
        self.scratch.attribute_sets.clear();
        self.scratch.attribute_sets.extend([AttrSetId::EMPTY, result]);
    }

    pub(super) fn finish_attr_list(&mut self, function: AttrSetId) -> AttrListId {
        self.scratch.attribute_sets[0] = function;
        let sets = &self.scratch.attribute_sets;
        if sets.iter().all(|&set| set == AttrSetId::EMPTY) {
            return AttrListId::EMPTY;
        }
        let make = || self.cx.intern_attr_list(AttrList::new(sets[0], sets[1], &sets[2..]));
        self.scratch.known_lists.get_or(sets, make)
    }

    fn attribute(&mut self) -> Parsed<Option<Attribute>> {
        if self.peek() == b'"' {
            let key = self.string()?;
            let value = if self.eat(b'=') { self.string()?.into() } else { Arc::default() };
            return Ok(Some(Attribute::String(key.into(), value)));
        }
        let word = self.word();
        if word.len() < 3 || word[1].is_ascii_digit() {
            return Ok(None);
        }
        let argument: fn(&mut Self) -> Parsed<Attribute> = match word {
            b"noundef" => |_| Ok(Attr::NoUndef.into()),
            b"align" => |parser| parser.attribute_align().map(Attribute::Align),
            b"alignstack" => |parser| parser.attribute_align().map(Attribute::AlignStack),
            b"dereferenceable" => |parser| parser.byte_count().map(Attribute::Dereferenceable),
            b"dereferenceable_or_null" => |parser| parser.byte_count().map(Attribute::DereferenceableOrNull),
            b"captures" => Self::captures,
            b"nocapture" => |_| Ok(Attribute::Captures(Captures::NONE)),
            b"range" => |parser| parser.in_parentheses(Self::range),
            b"initializes" => Self::initializes,
            b"memory" => Self::memory,
            b"allockind" => |parser| parser.in_parentheses(Self::alloc_kind),
            b"allocsize" => Self::alloc_size,
            b"nofpclass" => |parser| parser.in_parentheses(Self::no_fp_class),
            b"uwtable" => Self::unwind_table,
            b"vscale_range" => |parser| {
                parser.one_or_two().map(|(least, most)| Attribute::VscaleRange(least, most.unwrap_or(least)))
            },
            _ if let Some(flag) = Attr::from_name(word) => {
                self.skip(word.len());
                return Ok(Some(flag.into()));
            }
            _ if let Some(kind) = TypeAttr::from_name(word) => {
                self.skip(word.len());
                return Ok(Some(Attribute::Type(kind, self.in_parentheses(|parser| parser.ty())?)));
            }
            _ => return Ok(None),
        };
        self.skip(word.len());
        argument(self).map(Some)
    }

    /// The number after `align`.
    #[inline]
    pub(super) fn align(&mut self) -> Parsed<Align> {
        let start = self.pos;
        match Align::new(self.u64()?) {
            Some(align) => Ok(align),
            None => fail!(start, "an alignment must be a power of two, up to {}", Align::MAX.bytes()),
        }
    }

    /// `8`, `(8)` or `=8`
    fn attribute_align(&mut self) -> Parsed<Align> {
        if self.peek() == b'(' {
            return self.in_parentheses(Self::align);
        }
        self.eat(b'=');
        self.align()
    }

    fn byte_count(&mut self) -> Parsed<u64> {
        self.in_parentheses(|parser| match (parser.pos, parser.u64()?) {
            (start, 0) => fail!(start, "the number of dereferenceable bytes cannot be zero"),
            (_, bytes) => Ok(bytes),
        })
    }

    fn one_or_two(&mut self) -> Parsed<(u32, Option<u32>)> {
        self.in_parentheses(|parser| {
            Ok((parser.u32()?, if parser.eat(b',') { Some(parser.u32()?) } else { None }))
        })
    }

    fn alloc_size(&mut self) -> Parsed<Attribute> {
        let start = self.pos;
        let (size, count) = self.one_or_two()?;
        if count == Some(size) {
            fail!(start, "'allocsize' cannot name one parameter twice");
        }
        Ok(Attribute::AllocSize(AllocSize { size, count }))
    }

    fn unwind_table(&mut self) -> Parsed<Attribute> {
        let kind = |parser: &mut Self| parser.keyword("'sync' or 'async'", UwTable::from_name);
        Ok(Attribute::UwTable(if self.peek() == b'(' { self.in_parentheses(kind)? } else { UwTable::Async }))
    }

    fn captures(&mut self) -> Parsed<Attribute> {
        let (mut other, mut returned) = (Components::NONE, None);
        self.expect(b'(')?;
        loop {
            if returned.is_none() && self.eat_word("ret") {
                self.expect(b':')?;
                returned = Some(Components::NONE);
            }
            *returned.as_mut().unwrap_or(&mut other) |=
                self.keyword("what is captured", |word| match word {
                    b"none" => Some(Components::NONE),
                    b"address_is_null" => Some(Components::ADDRESS_IS_NULL),
                    b"address" => Some(Components::ADDRESS),
                    b"read_provenance" => Some(Components::READ_PROVENANCE),
                    b"provenance" => Some(Components::PROVENANCE),
                    _ => None,
                })?;
            if !self.eat(b',') {
                self.expect(b')')?;
                return Ok(Attribute::Captures(Captures { other, returned: returned.unwrap_or(other) }));
            }
        }
    }

    fn memory(&mut self) -> Parsed<Attribute> {
        let (mut effects, mut has_kind) = (MemoryEffects::NONE, false);
        self.expect(b'(')?;
        loop {
            let start = self.pos;
            let kind = self
                .eat_keyword(|word| MemoryKind::from_name(word).filter(|&kind| kind != MemoryKind::Other));
            if kind.is_some() {
                self.expect(b':')?;
            } else if has_kind {
                fail!(start, "the access to all other memory must come first");
            }
            let access = self.keyword("'none', 'read', 'write' or 'readwrite'", |word| match word {
                b"none" => Some(ModRef::NONE),
                b"read" => Some(ModRef::READ),
                b"write" => Some(ModRef::WRITE),
                b"readwrite" => Some(ModRef::READ_WRITE),
                _ => None,
            })?;
            effects = kind.map_or(MemoryEffects::everywhere(access), |kind| effects.with(kind, access));
            has_kind = kind.is_some();
            if !self.eat(b',') {
                return self.expect(b')').map(|()| Attribute::Memory(effects));
            }
        }
    }

    fn range(&mut self) -> Parsed<Attribute> {
        let (start, ty) = (self.pos, self.ty()?);
        let Some(width) = self.cx.int_width(ty) else { fail!(start, "a range needs an integer type") };
        let first = self.integer_of_width(width)?;
        self.expect(b',')?;
        let end = self.integer_of_width(width)?;
        if first == end && !first.is_zero() {
            fail!(start, "the bounds of a range must differ, unless both are zero");
        }
        Ok(Attribute::Range(Arc::new((first, end))))
    }

    fn initializes(&mut self) -> Parsed<Attribute> {
        let (start, mut ranges) = (self.pos, Vec::new());
        self.list(b"()", |parser| parser.offset_range().map(|range| ranges.push(range)))?;
        if ranges.is_empty() || !ranges.is_sorted_by(|earlier, later| earlier.1 < later.0) {
            fail!(start, "'initializes' needs ranges that are in order and do not touch");
        }
        Ok(Attribute::Initializes(ranges.into()))
    }

    fn alloc_kind(&mut self) -> Parsed<Attribute> {
        let (start, mut kinds) = (self.pos, AllocKind::empty());
        for word in self.string()?.split(|&byte| byte == b',') {
            let Some(kind) = meaning(&ALLOC_KINDS, word) else {
                fail!(start, "'{}' is not a kind of allocation", excerpt(word))
            };
            kinds |= kind;
        }
        Ok(Attribute::AllocKind(kinds))
    }

    fn no_fp_class(&mut self) -> Parsed<Attribute> {
        let (start, mut classes) = (self.pos, FpClass::empty());
        if self.peek().is_ascii_digit() {
            classes = FpClass::from_bits_truncate(self.unsigned(FpClass::all().bits().into())? as u16);
        } else {
            while self.peek() != b')' {
                classes |=
                    self.keyword("a class of floating-point numbers", |word| meaning(&FP_CLASSES, word))?;
            }
        }
        if classes.is_empty() {
            fail!(start, "'nofpclass' needs at least one class");
        }
        Ok(Attribute::NoFpClass(classes))
    }

    #[inline]
    pub(super) fn calling_conv(&mut self) -> Parsed<CallingConv> {
        const MAX_NUMBER: u64 = 1023;
        // The commonest starts of a result and its attributes.
        if matches!(self.rest(), [b'v' | b'n', b'o', ..] | [b'p', b't', b'r', ..] | [b'i', b'0'..=b'9', ..]) {
            return Ok(CallingConv::C);
        }
        let (start, word) = (self.pos, self.word());
        let known = match word {
            b"fastcc" => Some(CallingConv::FAST),
            [b'c', b'c'] | [b'c', b'c', b'0'..=b'9', ..] => {
                self.skip(2);
                return Ok(CallingConv(self.unsigned(MAX_NUMBER)? as u16));
            }
            b"riscv_vls_cc" => {
                self.skip(word.len());
                let bits =
                    if self.peek() == b'(' { self.in_parentheses(|parser| parser.u32())? } else { 128 };
                let known = CallingConv::from_name(format!("riscv_vls_cc({bits})").as_bytes());
                return known.ok_or_else(|| self.undefined("calling convention", start));
            }
            _ if word.ends_with(b"cc") || word.contains(&b'_') => CallingConv::from_name(word),
            _ => None,
        };
        if known.is_some() {
            self.skip(word.len());
        }
        Ok(known.unwrap_or_default())
    }
}

/// Of two attributes of a kind, the later stays. Sorting first keeps a long list of strings from being quadratic.
fn set_of(attributes: impl IntoIterator<Item = Attribute>) -> AttrSet {
    let mut attributes = Vec::from_iter(attributes);
    attributes.sort_by_key(
        |attribute| if let Attribute::String(key, _) = attribute { Some(key.clone()) } else { None },
    );
    AttrSet::from_iter(attributes)
}

/// What a function attribute from before `memory(...)` allows.
fn old_memory_attribute(word: &[u8]) -> Option<MemoryEffects> {
    let only = |kind| MemoryEffects::only(kind, ModRef::READ_WRITE);
    Some(match word {
        b"readnone" => MemoryEffects::NONE,
        b"readonly" => MemoryEffects::everywhere(ModRef::READ),
        b"writeonly" => MemoryEffects::everywhere(ModRef::WRITE),
        b"argmemonly" => only(MemoryKind::Argument),
        b"inaccessiblememonly" => only(MemoryKind::Inaccessible),
        b"inaccessiblemem_or_argmemonly" => only(MemoryKind::Argument) | only(MemoryKind::Inaccessible),
        _ => return None,
    })
}
