//! Function bodies: their blocks, and the names and numbers of their values.
//!
//! A body is gathered in buffers that are used again, and built in one step once every forward reference
//! is known. Its instructions and blocks thus get their ids in the order of the text.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

use llume_ir::upgrade::{self, Unfinished};
use llume_ir::{
    ArgId, Attachments, BlockId, Body, DebugRecord, Flags, GlobalId, Id, InstId, MdId, MdKind, NewInst, Op,
    TypeId, Value,
};

use smallvec::SmallVec;

use super::cursor::{Cursor, Ident};
use super::fault::{Fault, Parsed, fail};
use super::globals::Rest;
use super::parser::Parser;
use super::source_map::{BlockSource, BodySource};
use super::symbols::Symbols;

/// Instruction ids from here on stand for values that are not yet defined. No input is large enough to reach them.
const FIRST_FORWARD: usize = 1 << 28;

/// An instruction whose operands have been pushed.
pub(super) struct Instruction {
    pub(super) op: Op,
    pub(super) ty: TypeId,
    pub(super) flags: Flags,
}

impl Instruction {
    #[inline(always)]
    pub(super) fn new(op: Op, ty: TypeId) -> Self {
        Self { op, ty, flags: Flags::empty() }
    }
}

/// A value that is used before it is defined.
struct Forward {
    first_use: usize,
    value: Option<Value>,
}

#[derive(Default)]
pub(super) struct BodyScratch<'s> {
    locals: Symbols<'s, (Value, TypeId)>,
    forwards: Vec<Forward>,
    insts: Vec<NewInst>,
    /// How many of `operands` belong to `insts`.
    operands_taken: usize,
    offsets: Vec<u32>,
    blocks: Vec<BlockSource>,
    names: Vec<(Value, Cow<'s, [u8]>)>,
    pub(super) operands: Vec<Value>,
    pub(super) records: Vec<(InstId, DebugRecord)>,
    /// Calls whose upgrade can be finished only when the whole body is there.
    pub(super) unfinished: Vec<(InstId, Unfinished)>,
}

/// Reads one body. It dereferences to the parser of everything else.
pub(super) struct BodyParser<'s, 'm> {
    parser: Parser<'s, 'm>,
    pub(super) gathered: &'m mut BodyScratch<'s>,
    pub(super) body: Body,
    /// The least number that the next unnamed value may have.
    next_number: u64,
    /// Whether the call just read was replaced by one that does not get its metadata.
    pub(super) drops_metadata: bool,
}

impl<'s, 'm> BodyParser<'s, 'm> {
    /// Reads the body at the parser's cursor, which ends its item.
    pub(super) fn read(
        parser: Parser<'s, 'm>,
        gathered: &'m mut BodyScratch<'s>,
        function: GlobalId,
        rest: &Rest,
    ) -> Parsed<(Body, BodySource)> {
        gathered.reset(rest.item.end() - rest.item.start());
        let body = Body::new(parser.cx, function);
        let mut this = Self { parser, gathered, body, next_number: 0, drops_metadata: false };
        for (index, &offset) in rest.params.iter().enumerate() {
            let (arg, mut cursor) = (ArgId::new(index), Cursor::at(this.text, offset as usize));
            let ident = if cursor.peek() == b'%' { Some(cursor.ident()?) } else { None };
            this.define(offset as usize, ident, arg.into(), this.body.arg_type(arg))?;
        }
        this.expect(b'{')?;
        loop {
            this.block()?;
            if this.peek() == b'}' || this.at_word("uselistorder") {
                break;
            }
        }
        while this.eat_word("uselistorder") {
            this.typed_value_or_block()?;
            this.use_list_order()?;
        }
        this.expect(b'}')?;
        this.finish(rest.item)?;
        this.build()
    }

    fn block(&mut self) -> Parsed {
        let (offset, label) = (self.pos, self.label()?);
        let block = BlockId::new(self.gathered.blocks.len());
        let number = self.define(offset, label, block.into(), TypeId::LABEL)?;
        self.gathered.blocks.push(BlockSource { offset: offset as u32, number });
        while !self.statement()? {}
        Ok(())
    }

    /// Reads an instruction or a debug record, and tells whether it ends the block.
    #[inline(always)]
    fn statement(&mut self) -> Parsed<bool> {
        let offset = self.pos;
        let ident = match self.peek() {
            b'#' => return self.debug_record().map(|()| false),
            b'%' => {
                let ident = self.ident()?;
                self.expect(b'=')?;
                Some(ident)
            }
            _ => None,
        };
        let (inst, operands_before) = (self.next_inst(), self.gathered.operands_taken);
        let instruction = self.instruction()?;
        match &instruction {
            Some(Instruction { ty, .. }) if *ty != TypeId::VOID => {
                self.define(offset, ident, inst.into(), *ty)?;
            }
            _ if ident.is_some() => fail!(offset, "an instruction with no result cannot have a name"),
            _ => {}
        }
        let Some(instruction) = instruction else { return Ok(false) };
        let (location, mut attachments) = self.attachments()?;
        if std::mem::take(&mut self.drops_metadata) {
            attachments = None;
        }
        let is_terminator = instruction.op.is_terminator();
        let Instruction { op, ty, flags } = instruction;
        self.gathered.operands_taken = self.gathered.operands.len();
        let operand_count = (self.gathered.operands_taken - operands_before) as u32;
        self.gathered.insts.push(NewInst {
            op,
            ty,
            flags,
            operand_count,
            debug_location: location,
            attachments,
        });
        self.gathered.offsets.push(offset as u32);
        Ok(is_terminator)
    }

    /// The id that the instruction being read will have.
    pub(super) fn next_inst(&self) -> InstId {
        InstId::new(self.gathered.insts.len())
    }

    /// An instruction's `!dbg`, and its other metadata.
    #[inline(always)]
    pub(super) fn attachments(&mut self) -> Parsed<(Option<MdId>, Option<Attachments>)> {
        let mut location = None;
        self.scratch.attachments.clear();
        while self.eat(b',') {
            match self.attachment()? {
                (MdKind::DBG, node) => location = Some(node),
                other => self.scratch.attachments.push(other),
            }
        }
        let Parser { cx, scratch, .. } = &mut self.parser;
        let list = &scratch.attachments;
        if list.is_empty() {
            return Ok((location, None));
        }
        let make = || {
            // Of two nodes of a kind, the later stays.
            let mut kept: SmallVec<[_; 8]> =
                list.iter().rev().map(|&(kind, node)| (kind, upgrade::attachment(cx, kind, node))).collect();
            kept.sort_by_key(|attachment| attachment.0);
            kept.dedup_by_key(|attachment| attachment.0);
            cx.intern_attachments(&kept)
        };
        Ok((location, scratch.known_attachments.get_or(list, make)))
    }

    /// Gives a value its name or number, or else the next number, and returns the number.
    #[inline]
    fn define(
        &mut self,
        offset: usize,
        ident: Option<Ident<'s>>,
        value: Value,
        ty: TypeId,
    ) -> Parsed<Option<u32>> {
        let ident = match ident {
            Some(Ident::Name(name)) if !name.is_empty() => {
                self.gathered.names.push((value, name.clone()));
                Ident::Name(name)
            }
            Some(Ident::Number(number)) if u64::from(number) >= self.next_number => Ident::Number(number),
            Some(Ident::Number(_)) => {
                fail!(offset, "the number here must be {} or greater", self.next_number)
            }
            _ => Ident::Number(
                self.next_number.try_into().map_err(|_| Fault::new(offset, "no number is left for this"))?,
            ),
        };
        let number = if let Ident::Number(number) = ident { Some(number) } else { None };
        if let Some(number) = number {
            self.next_number = u64::from(number) + 1;
        }
        if let Some((earlier, used_as)) = self.gathered.locals.insert(ident, (value, ty)) {
            let Some(index) = forward_index(earlier) else {
                fail!(offset, "'{}' is defined twice in this function", self.token_at(offset));
            };
            let forward = &mut self.gathered.forwards[index];
            forward.value = Some(value);
            if used_as != ty {
                return Err(self.parser.mismatch(forward.first_use, ty, used_as));
            }
        }
        Ok(number)
    }

    /// The argument, instruction or block that is named at the cursor.
    #[inline(always)]
    fn local(&mut self, ty: TypeId) -> Parsed<Value> {
        // Most are numbered, and defined already.
        if let Some((number, end)) = self.peek_sigil_number()
            && let Some((value, actual)) = self.gathered.locals.get(&Ident::Number(number))
            && actual == ty
        {
            self.seek(end);
            return Ok(value);
        }
        self.any_local(ty)
    }

    #[inline(never)]
    fn any_local(&mut self, ty: TypeId) -> Parsed<Value> {
        let (offset, ident) = (self.pos, self.ident()?);
        match self.gathered.locals.get(&ident) {
            Some((value, actual)) if actual == ty => Ok(value),
            Some((_, actual)) => Err(self.mismatch(offset, actual, ty)),
            None => {
                let value = InstId::new(FIRST_FORWARD + self.gathered.forwards.len()).into();
                self.gathered.forwards.push(Forward { first_use: offset, value: None });
                self.gathered.locals.insert(ident, (value, ty));
                Ok(value)
            }
        }
    }

    /// Any value but a block.
    #[inline]
    pub(super) fn value(&mut self, ty: TypeId) -> Parsed<Value> {
        if self.peek() == b'%' && ty != TypeId::LABEL { self.local(ty) } else { self.constant(ty) }
    }

    fn typed_value_or_block(&mut self) -> Parsed<Value> {
        let ty = self.ty()?;
        if self.peek() == b'%' { self.local(ty) } else { self.constant(ty) }
    }

    /// Pushes an operand of a known type.
    #[inline]
    pub(super) fn operand(&mut self, ty: TypeId) -> Parsed {
        let value = self.value(ty)?;
        self.gathered.operands.push(value);
        Ok(())
    }

    /// Pushes an operand that is written with its type, and returns the type.
    pub(super) fn typed_operand(&mut self) -> Parsed<TypeId> {
        let ty = self.ty()?;
        self.operand(ty).map(|()| ty)
    }

    /// Pushes a block that is written without `label`.
    pub(super) fn block_operand(&mut self) -> Parsed {
        if self.peek() != b'%' {
            return Err(self.expected("a block"));
        }
        let block = self.local(TypeId::LABEL)?;
        self.gathered.operands.push(block);
        Ok(())
    }

    /// Pushes `label %block`.
    #[inline]
    pub(super) fn target(&mut self) -> Parsed {
        self.expect_word("label")?;
        self.block_operand()
    }

    /// As [`Parser::list`].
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

    fn build(self) -> Parsed<(Body, BodySource)> {
        let Self { mut parser, gathered, mut body, .. } = self;
        if let Some(forward) = gathered.forwards.iter().find(|forward| forward.value.is_none()) {
            return Err(parser.undefined("value", forward.first_use));
        }
        let resolve = |value: &mut Value| {
            if let Some(defined) = forward_index(*value).and_then(|index| gathered.forwards[index].value) {
                *value = defined;
            }
        };
        gathered.operands.iter_mut().for_each(resolve);

        body.fill(&gathered.insts, &gathered.operands, gathered.blocks.len());
        body.set_names(gathered.names.iter().map(|(value, name)| (*value, &name[..])));
        for (inst, mut record) in gathered.records.drain(..) {
            for operand in
                record.operand.iter_mut().chain(record.assign.as_mut().map(|assign| &mut assign.address))
            {
                operand.values_mut().iter_mut().for_each(resolve);
            }
            body.push_debug_record(inst, record);
        }
        upgrade::finish_calls(&mut parser, &mut body, &gathered.unfinished);
        Ok((body, BodySource { insts: gathered.offsets[..].into(), blocks: gathered.blocks[..].into() }))
    }
}

#[inline(always)]
fn forward_index(value: Value) -> Option<usize> {
    value.as_inst()?.index().checked_sub(FIRST_FORWARD)
}

impl BodyScratch<'_> {
    /// Makes room for a body of so many `bytes` of text.
    fn reset(&mut self, bytes: usize) {
        self.locals.reset(bytes / 8);
        self.forwards.clear();
        self.insts.clear();
        self.insts.reserve(bytes / 40);
        self.operands_taken = 0;
        self.offsets.clear();
        self.blocks.clear();
        self.names.clear();
        self.operands.clear();
        self.operands.reserve(bytes / 16);
        self.records.clear();
        self.unfinished.clear();
    }
}

impl<'s, 'm> Deref for BodyParser<'s, 'm> {
    type Target = Parser<'s, 'm>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.parser
    }
}

impl DerefMut for BodyParser<'_, '_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}
