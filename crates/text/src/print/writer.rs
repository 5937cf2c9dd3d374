//! What all of the printer writes with: bytes, numbers, names and operands.

use std::sync::OnceLock;

use llume_ir::{Context, Func, GlobalId, Module, Name, Value, ValueKind};

use super::locals::Locals;
use super::numbering::Numbering;

/// What the threads that print one module share.
pub(super) struct Printer<'a> {
    pub(super) module: &'a Module,
    pub(super) numbering: Numbering,
    pub(super) types: Spellings,
    pub(super) attr_sets: Spellings,
    pub(super) constants: Spellings,
    pub(super) metadata_kinds: Spellings,
    globals: Spellings,
}

/// The text of each thing of one kind, by its index, made when it is first needed.
pub(super) struct Spellings(Box<[OnceLock<Spelling>]>);

/// Most texts are short, and a copy of fixed width needs no call.
const SHORT: usize = 22;

enum Spelling {
    Short([u8; SHORT], u8),
    Long(Box<[u8]>),
}

impl Spelling {
    fn new(text: &[u8]) -> Self {
        let mut short = [0; SHORT];
        match short.get_mut(..text.len()) {
            Some(start) => start.copy_from_slice(text),
            None => return Self::Long(text.into()),
        }
        Self::Short(short, text.len() as u8)
    }

    #[inline]
    fn append_to(&self, out: &mut Vec<u8>) {
        match self {
            Self::Short(padded, len) => {
                out.extend_from_slice(padded);
                out.truncate(out.len() - SHORT + usize::from(*len));
            }
            Self::Long(text) => out.extend_from_slice(text),
        }
    }
}

impl Spellings {
    fn new(count: usize) -> Self {
        Self((0..count).map(|_| OnceLock::new()).collect())
    }
}

impl<'a> Printer<'a> {
    pub(super) fn new(module: &'a Module) -> Self {
        let cx = module.context();
        Self {
            module,
            numbering: Numbering::new(module),
            types: Spellings::new(cx.type_capacity()),
            attr_sets: Spellings::new(cx.attr_set_capacity()),
            constants: Spellings::new(cx.constant_capacity()),
            metadata_kinds: Spellings::new(cx.metadata_kind_capacity()),
            globals: Spellings::new(cx.global_capacity()),
        }
    }
}

/// Appends text to a buffer. Its methods chain.
pub(super) struct Writer<'a> {
    pub(super) out: Vec<u8>,
    pub(super) cx: &'a Context,
    pub(super) printer: &'a Printer<'a>,
    /// The body that local values belong to.
    pub(super) scope: Option<(Func<'a>, &'a Locals)>,
}

/// Stands for a value that is not in the module, as in LLVM.
pub(super) const BAD_REFERENCE: &str = "<badref>";

const HEX: &[u8; 16] = b"0123456789ABCDEF";

/// The decimal digits of the numbers that most values have, and how many of the four places they leave unused.
static DIGITS: [[u8; 5]; 4096] = {
    let mut all = [[0; 5]; 4096];
    let mut number = 0;
    while number < all.len() {
        let len = if number == 0 { 1 } else { number.ilog10() + 1 };
        let mut place = 0;
        while place < len {
            all[number][place as usize] = b'0' + (number / 10usize.pow(len - 1 - place) % 10) as u8;
            place += 1;
        }
        all[number][4] = 4 - len as u8;
        number += 1;
    }
    all
};

/// The bytes that a name may have without quotes.
const PLAIN: [bool; 256] = {
    let mut plain = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        plain[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
        byte += 1;
    }
    plain
};

impl<'a> Writer<'a> {
    pub(super) fn new(printer: &'a Printer<'a>, out: Vec<u8>) -> Self {
        Self { out, cx: printer.module.context(), printer, scope: None }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    pub(super) fn put_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.put(text) } else { self }
    }

    /// A keyword and a space, if there is one.
    pub(super) fn keyword(&mut self, word: Option<&str>) -> &mut Self {
        match word {
            Some(word) => self.put(word).put(" "),
            None => self,
        }
    }

    #[inline]
    pub(super) fn int(&mut self, int: impl itoa::Integer) -> &mut Self {
        self.put(itoa::Buffer::new().format(int))
    }

    /// The same for a number that is mostly small.
    #[inline(always)]
    pub(super) fn number(&mut self, number: u64) -> &mut Self {
        match usize::try_from(number).ok().and_then(|number| DIGITS.get(number)) {
            Some(&[digits @ .., unused]) => {
                self.out.extend_from_slice(&digits);
                self.out.truncate(self.out.len() - usize::from(unused));
                self
            }
            None => self.large_number(number),
        }
    }

    #[inline(never)]
    fn large_number(&mut self, number: u64) -> &mut Self {
        self.int(number)
    }

    /// The low `digits` hexadecimal digits of `bits`.
    pub(super) fn hex(&mut self, bits: u128, digits: u32) -> &mut Self {
        self.out.extend((0..digits).rev().map(|digit| HEX[(bits >> (4 * digit)) as usize & 15]));
        self
    }

    /// Each item, with `separator` between them.
    #[inline]
    pub(super) fn separated<T>(
        &mut self,
        separator: &str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            write(self.put_if(index > 0, separator), item);
        }
        self
    }

    /// Each item, with commas between them.
    #[inline]
    pub(super) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.separated(", ", items, write)
    }

    /// What `write` gives, which is remembered. It must not ask for the same spelling again.
    #[inline(always)]
    pub(super) fn cached(
        &mut self,
        spellings: &Spellings,
        index: usize,
        write: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let slot = spellings.0.get(index);
        if let Some(text) = slot.and_then(OnceLock::get) {
            text.append_to(&mut self.out);
            return self;
        }
        self.write_and_remember(slot, write)
    }

    #[inline(never)]
    fn write_and_remember(
        &mut self,
        slot: Option<&OnceLock<Spelling>>,
        write: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let start = self.out.len();
        write(self);
        if let Some(slot) = slot {
            slot.get_or_init(|| Spelling::new(&self.out[start..]));
        }
        self
    }

    pub(super) fn quoted(&mut self, mut bytes: &[u8]) -> &mut Self {
        self.put("\"");
        while let Some(at) = first_escaped(bytes) {
            self.out.extend_from_slice(&bytes[..at]);
            match bytes[at] {
                b'\\' => self.put("\\\\"),
                byte => self.put("\\").hex(byte.into(), 2),
            };
            bytes = &bytes[at + 1..];
        }
        self.out.extend_from_slice(bytes);
        self.put("\"")
    }

    /// A name without its sigil, in quotes if it needs them.
    #[inline]
    pub(super) fn name(&mut self, name: &[u8]) -> &mut Self {
        if name.first().is_none_or(u8::is_ascii_digit) || !name.iter().all(|&byte| PLAIN[usize::from(byte)]) {
            return self.quoted(name);
        }
        self.out.extend_from_slice(name);
        self
    }

    /// An interned string, in quotes.
    pub(super) fn string(&mut self, text: Name) -> &mut Self {
        self.quoted(self.cx.name(text))
    }

    /// An interned name, in quotes if it needs them.
    pub(super) fn interned(&mut self, name: Name) -> &mut Self {
        self.name(self.cx.name(name))
    }

    /// The name of named metadata or of a kind of attachment, which has escapes but no quotes.
    pub(super) fn metadata_name(&mut self, name: &[u8]) -> &mut Self {
        self.put("!");
        for (index, &byte) in name.iter().enumerate() {
            if (PLAIN[usize::from(byte)] || byte == b'$') && !(index == 0 && byte.is_ascii_digit()) {
                self.out.push(byte);
            } else {
                self.put("\\").hex(byte.into(), 2);
            }
        }
        self
    }

    pub(super) fn global_name(&mut self, id: GlobalId) -> &mut Self {
        self.cached(&self.printer.globals, id.index(), |w| {
            match (w.cx.global_name(id), w.printer.numbering.unnamed_globals.get(&id)) {
                (_, Some(&number)) => w.put("@").int(number),
                ([], None) => w.put(BAD_REFERENCE),
                (name, None) => w.put("@").name(name),
            }
        })
    }

    /// An argument, block or instruction of `func`, without the `%`.
    #[inline(always)]
    pub(super) fn local_name(&mut self, func: Func, locals: &Locals, value: Value) -> &mut Self {
        if let Some(number) = locals.number(func.body, value) {
            return self.number(number.into());
        }
        self.given_name(func, value)
    }

    fn given_name(&mut self, func: Func, value: Value) -> &mut Self {
        match func.name(value) {
            Some(name) => self.name(name),
            None => self.put(BAD_REFERENCE),
        }
    }

    /// An operand without its type.
    pub(super) fn value(&mut self, value: Value) -> &mut Self {
        if let Some((func, locals)) = self.scope.filter(|_| !value.is_constant()) {
            return self.put("%").local_name(func, locals, value);
        }
        self.constant_or_global(value)
    }

    #[inline(never)]
    fn constant_or_global(&mut self, value: Value) -> &mut Self {
        match value.kind() {
            ValueKind::Const(id) => self.constant(id),
            ValueKind::Global(id) if self.cx.global(id).is_removed() => self.put("poison"),
            ValueKind::Global(id) => self.global_name(id),
            _ => self.put(BAD_REFERENCE),
        }
    }

    /// The type of an operand.
    #[inline(always)]
    pub(super) fn type_of(&mut self, value: Value) -> &mut Self {
        match self.scope {
            Some((func, _)) => self.ty(func.type_of(value)),
            None if value.is_constant() => self.ty(self.cx.type_of(value)),
            None => self.put(BAD_REFERENCE),
        }
    }

    /// An operand with its type.
    pub(super) fn typed(&mut self, value: Value) -> &mut Self {
        self.type_of(value).put(" ").value(value)
    }

    /// Operands with their types.
    pub(super) fn typed_list(&mut self, values: &[Value]) -> &mut Self {
        self.list(values.iter().copied(), Self::typed)
    }
}

/// Long strings, such as mangled names, seldom need an escape: they are skipped a vector at a time.
fn first_escaped(bytes: &[u8]) -> Option<usize> {
    let is_escaped = |&byte: &u8| !matches!(byte, b' '..=b'~') | (byte == b'"') | (byte == b'\\');
    let is_clean = |chunk: &&[u8; 16]| !chunk.iter().fold(false, |any, byte| any | is_escaped(byte));
    let clean = 16 * bytes.as_chunks().0.iter().take_while(is_clean).count();
    Some(clean + bytes[clean..].iter().position(is_escaped)?)
}
