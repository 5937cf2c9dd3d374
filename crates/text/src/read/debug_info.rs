//! Debug-info nodes, by the tables of [`llume_ir::debug_schema`].

use llume_ir::debug_schema::{DiField, DiFieldSpec, DiFieldType, DiKind, DiPresence, Keywords};
use llume_ir::{MdContents, MdNode, Metadata, TypeId};

use super::fault::{Parsed, fail};
use super::parser::Parser;

// Bits of `spFlags`.
const VIRTUALITY: u64 = 3;
const LOCAL_TO_UNIT: u64 = 4;
const DEFINITION: u64 = 8;
const OPTIMIZED: u64 = 16;

static FIELD_NAMES: [&[u8]; DiField::ALL.len()] = {
    let mut names: [&[u8]; _] = [&[]; _];
    let mut index = 0;
    while index < names.len() {
        names[index] = DiField::ALL[index].name().as_bytes();
        index += 1;
    }
    names
};

/// The fields that the text gave a node, in the order of its kind's table.
struct Given<'a> {
    kind: DiKind,
    values: &'a mut [Option<Metadata>],
}

impl Given<'_> {
    fn index(&self, field: DiField) -> usize {
        self.kind.fields().iter().position(|spec| spec.field == field).expect("the kind has this field")
    }

    fn has(&self, field: DiField) -> bool {
        self.values[self.index(field)].is_some()
    }

    fn slot(&mut self, field: DiField) -> &mut Option<Metadata> {
        &mut self.values[self.index(field)]
    }

    fn int(&mut self, field: DiField) -> Option<u64> {
        self.slot(field).and_then(Metadata::as_int)
    }

    fn take_int(&mut self, field: DiField) -> Option<u64> {
        self.slot(field).take().and_then(Metadata::as_int)
    }

    /// Applies the rules that tie one field to another, or says which is broken.
    fn reconcile(&mut self, distinct: bool) -> Result<(), &'static str> {
        use DiField as F;
        match self.kind {
            DiKind::Subprogram => {
                // Older versions had a field for each of these flags.
                let mut old = self.take_int(F::Virtuality).unwrap_or(0);
                old |= self.take_int(F::IsLocal).unwrap_or(0) * LOCAL_TO_UNIT;
                old |= self.take_int(F::IsDefinition).unwrap_or(1) * DEFINITION;
                old |= self.take_int(F::IsOptimized).unwrap_or(0) * OPTIMIZED;
                let flags = self.int(F::SpFlags).unwrap_or(old);
                *self.slot(F::SpFlags) = Some(Metadata::Int(flags));
                let index = self.int(F::VirtualIndex).unwrap_or(0);
                *self.slot(F::VirtualIndex) =
                    (flags & VIRTUALITY != 0 || index != 0).then_some(Metadata::Int(index));
                if flags & DEFINITION != 0 && !distinct {
                    return Err("a !DISubprogram that is a definition must be 'distinct'");
                }
            }
            DiKind::CompileUnit | DiKind::AssignId if !distinct => {
                return Err("this node must be 'distinct'");
            }
            DiKind::CompileUnit if self.has(F::Language) == self.has(F::SourceLanguageName) => {
                return Err("a !DICompileUnit needs either 'language' or 'sourceLanguageName'");
            }
            DiKind::File if self.has(F::Checksumkind) != self.has(F::Checksum) => {
                return Err("'checksumkind' and 'checksum' go together");
            }
            DiKind::DerivedType if self.has(F::PtrAuthKey) => {
                let signed = self.int(F::PtrAuthKey).is_some_and(|key| key != 0);
                for field in [
                    F::PtrAuthIsAddressDiscriminated,
                    F::PtrAuthIsaPointer,
                    F::PtrAuthAuthenticatesNullValues,
                ] {
                    *self.slot(field) = self.slot(field).or(signed.then_some(Metadata::Int(0)));
                }
            }
            DiKind::MacroFile => *self.slot(F::Type) = None,
            _ => {}
        }
        Ok(())
    }
}

impl Parser<'_, '_> {
    /// `!DISomething(...)`
    pub(super) fn debug_node(&mut self, distinct: bool) -> Parsed<MdContents> {
        let start = self.pos;
        let known = match () {
            () if self.eat_word("!DILocation") => Some(DiKind::Location),
            () if self.eat_word("!DIExpression") => Some(DiKind::Expression),
            () => DiKind::from_name(&self.metadata_name()),
        };
        let kind = match known {
            Some(DiKind::Expression) => return self.debug_expression(),
            Some(DiKind::ArgList) => fail!(start, "a !DIArgList can only be the value of a debug record"),
            Some(kind) => kind,
            None => fail!(start, "'{}' is not a kind of metadata node", self.token_at(start)),
        };
        let (specs, base) = (kind.fields(), self.scratch.fields.len());
        self.scratch.fields.resize(base + specs.len(), None);
        let mut next = 0;
        self.list(b"()", |parser| {
            let offset = parser.pos;
            let index = parser.field_name(kind, next)?;
            let value = parser.field_value(kind, &specs[index])?;
            if parser.scratch.fields[base + index].replace(value).is_some() {
                fail!(offset, "the field '{}' is given twice", specs[index].field.name());
            }
            next = index + 1;
            Ok(())
        })?;
        let mut given = Given { kind, values: &mut self.scratch.fields[base..] };
        if let Err(message) = given.reconcile(distinct) {
            fail!(start, "{message}");
        }
        self.scratch.kept_fields.clear();
        for (index, spec) in specs.iter().enumerate() {
            let given = self.scratch.fields[base + index];
            if given.is_none() && spec.is_required {
                fail!(start, "a !{} needs '{}'", kind.name(), spec.field.name());
            }
            self.scratch.kept_fields.extend(spec.held(given).map(|value| (spec.field, value)));
        }
        self.scratch.fields.truncate(base);
        Ok(MdContents::Debug(kind, self.scratch.kept_fields[..].into()))
    }

    /// `name:`, as an index into the kind's table. Fields mostly come in order, so the search starts at `next`.
    #[inline]
    fn field_name(&mut self, kind: DiKind, next: usize) -> Parsed<usize> {
        let (specs, word) = (kind.fields(), self.word());
        let is_it = |&index: &usize| {
            let name = FIELD_NAMES[specs[index].field as usize];
            name.len() == word.len() && name.iter().zip(word).all(|(ours, theirs)| ours == theirs)
        };
        match (next..specs.len()).find(is_it).or_else(|| (0..next).find(is_it)) {
            Some(index) if self.byte(self.pos + word.len()) == b':' => {
                self.skip(word.len() + 1);
                Ok(index)
            }
            _ => Err(self.expected(&format!("a field of !{} and ':'", kind.name()))),
        }
    }

    #[inline]
    fn field_value(&mut self, kind: DiKind, spec: &DiFieldSpec) -> Parsed<Metadata> {
        let start = self.pos;
        let is_number = matches!(self.peek(), b'0'..=b'9' | b'-');
        Ok(match spec.ty {
            DiFieldType::Unsigned(limit) => Metadata::Int(self.unsigned(limit)?),
            DiFieldType::NonNullNode if self.at_word("null") => {
                fail!(start, "'{}' cannot be null", spec.field.name())
            }
            DiFieldType::String => match self.string()? {
                text if text.is_empty() && spec.presence == DiPresence::UnlessDefault => Metadata::Null,
                text => Metadata::String(self.cx.intern_name(text)),
            },
            DiFieldType::Bool => Metadata::Int(self.keyword("'true' or 'false'", |word| match word {
                b"true" => Some(1),
                b"false" => Some(0),
                _ => None,
            })?),
            DiFieldType::Signed32 => match i32::try_from(self.i64()?) {
                Ok(int) => Metadata::Int(i64::from(int) as u64),
                Err(_) => fail!(start, "'{}' must fit in 32 bits", spec.field.name()),
            },
            DiFieldType::BigInt => {
                let int = self.integer()?;
                let width = int.signed_bits().next_multiple_of(64).max(64);
                Metadata::Value(self.cx.const_int(if int.width() < width {
                    int.sext(width)
                } else {
                    int.trunc(width)
                }))
            }
            // LLVM prints the bounds of this kind with their type.
            DiFieldType::SignedOrNode if is_number && kind == DiKind::SubrangeType => {
                Metadata::Value(self.cx.const_i64(TypeId::I64, self.i64()?))
            }
            DiFieldType::SignedOrNode if is_number => Metadata::Int(self.i64()? as u64),
            DiFieldType::UnsignedOrNode if is_number => Metadata::Int(self.u64()?),
            DiFieldType::Keyword(words) => Metadata::Int(self.word_or_number(words)?),
            DiFieldType::Flags => Metadata::Int(self.debug_flags(Keywords::Flag)?),
            DiFieldType::SubprogramFlags => Metadata::Int(self.debug_flags(Keywords::SubprogramFlag)?),
            DiFieldType::List => match self.nested(Self::tuple)? {
                MdContents::Tuple(operands) if operands.is_empty() => Metadata::Null,
                contents => Metadata::Node(self.cx.intern_node(MdNode { distinct: false, contents })),
            },
            _ => self.metadata_or_null()?,
        })
    }

    fn word_or_number(&mut self, words: Keywords) -> Parsed<u64> {
        if self.peek().is_ascii_digit() {
            return self.unsigned(words.limit());
        }
        let word = self.word();
        let known = self.scratch.known_words.get(&(words, word)).copied();
        let Some(value) = known.or_else(|| words.value(word)) else {
            let example = (1..).find_map(|value| words.word(value)).unwrap_or_default();
            return Err(self.expected(&format!("a word such as '{}{example}'", words.prefix())));
        };
        if known.is_none() {
            self.scratch.known_words.insert((words, word), value);
        }
        self.skip(word.len());
        Ok(value)
    }

    fn debug_flags(&mut self, words: Keywords) -> Parsed<u64> {
        let mut flags = self.word_or_number(words)?;
        while self.eat(b'|') {
            flags |= self.word_or_number(words)?;
        }
        Ok(flags)
    }

    fn debug_expression(&mut self) -> Parsed<MdContents> {
        let mut elements = smallvec::SmallVec::<[u64; 8]>::new();
        self.list(b"()", |parser| {
            let is_encoding = parser.rest().starts_with(Keywords::Encoding.prefix().as_bytes());
            elements.push(parser.word_or_number(if is_encoding {
                Keywords::Encoding
            } else {
                Keywords::Operation
            })?);
            Ok(())
        })?;
        Ok(MdContents::Expression(elements[..].into()))
    }
}
