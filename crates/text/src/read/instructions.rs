//! Instructions other than calls.
//!
//! Only what is needed to find the type of the result is checked here. The rest is the verifier's.

use llume_ir::{
    Access, Align, Alloca, AtomicOrdering, BinOp, CallKind, CastOp, Flags, FloatPredicate, Indices,
    IntPredicate, Name, Op, RmwOp, Type, TypeId,
};
use smallvec::SmallVec;

use super::body::{BodyParser, Instruction};
use super::cache::Simple;
use super::fault::{Fault, Parsed, fail};

impl BodyParser<'_, '_> {
    /// Reads an instruction and pushes its operands. There is none for a call that became a debug record.
    #[inline]
    pub(super) fn instruction(&mut self) -> Parsed<Option<Instruction>> {
        let (start, word) = (self.pos, self.word());
        self.skip(word.len());
        let instruction = match word {
            b"call" => return self.call(CallKind::Plain),
            b"tail" => return self.expect_word("call").and_then(|()| self.call(CallKind::Tail)),
            b"musttail" => return self.expect_word("call").and_then(|()| self.call(CallKind::MustTail)),
            b"notail" => return self.expect_word("call").and_then(|()| self.call(CallKind::NoTail)),
            b"invoke" => return self.call(CallKind::Invoke),
            b"callbr" => return self.call(CallKind::CallBr),
            b"load" => self.load()?,
            b"store" => self.store()?,
            b"getelementptr" => self.gep()?,
            b"br" => self.branch()?,
            b"phi" => self.phi()?,
            b"alloca" => self.alloca()?,
            b"icmp" => {
                let flags = self.flags(Flags::SAMESIGN);
                let op = Op::ICmp(self.keyword("a predicate such as 'eq'", IntPredicate::from_name)?);
                Instruction { op, ty: self.compared()?, flags }
            }
            b"ret" => match self.type_or_void()? {
                TypeId::VOID => Instruction::new(Op::Ret, TypeId::VOID),
                ty => self.operand(ty).map(|()| Instruction::new(Op::Ret, TypeId::VOID))?,
            },
            b"select" => {
                let flags = self.flags(Flags::FAST);
                let [_, ty, _] = self.typed_operands()?;
                Instruction { op: Op::Select, ty, flags }
            }
            _ if let Some(binary) = BinOp::from_name(word) => {
                let (op, flags) = (Op::Binary(binary), self.flags(Op::Binary(binary).allowed_flags()));
                Instruction { op, ty: self.pair()?, flags }
            }
            _ if let Some(cast) = CastOp::from_name(word) => {
                let (op, flags) = (Op::Cast(cast), self.flags(Op::Cast(cast).allowed_flags()));
                self.typed_operand()?;
                self.expect_word("to")?;
                Instruction { op, ty: self.ty()?, flags }
            }
            _ => self.rarer_instruction(start, word)?,
        };
        Ok(Some(instruction))
    }

    fn rarer_instruction(&mut self, start: usize, word: &[u8]) -> Parsed<Instruction> {
        let unfit = || Fault::new(start, format!("these operands do not fit '{}'", word.escape_ascii()));
        let (op, ty) = match word {
            b"unreachable" => (Op::Unreachable, TypeId::VOID),
            b"switch" => self.switch().map(|()| (Op::Switch, TypeId::VOID))?,
            b"indirectbr" => {
                self.typed_operand()?;
                self.expect(b',')?;
                self.list(b"[]", Self::target)?;
                (Op::IndirectBr, TypeId::VOID)
            }
            b"fneg" => {
                let flags = self.flags(Flags::FAST);
                return Ok(Instruction { op: Op::FNeg, ty: self.typed_operand()?, flags });
            }
            b"fcmp" => {
                let flags = self.flags(Flags::FAST);
                let op = Op::FCmp(self.keyword("a predicate such as 'oeq'", FloatPredicate::from_name)?);
                return Ok(Instruction { op, ty: self.compared()?, flags });
            }
            b"freeze" => (Op::Freeze, self.typed_operand()?),
            b"extractvalue" => {
                let aggregate = self.typed_operand()?;
                let (indices, element) = self.indices(aggregate)?;
                (Op::ExtractValue(indices), element)
            }
            b"insertvalue" => {
                let [aggregate, _] = self.typed_operands()?;
                (Op::InsertValue(self.indices(aggregate)?.0), aggregate)
            }
            b"extractelement" => {
                let [vector, _] = self.typed_operands()?;
                (Op::ExtractElement, self.cx.vector_type(vector).ok_or_else(unfit)?.element)
            }
            b"insertelement" => (Op::InsertElement, self.typed_operands::<3>()?[0]),
            b"shufflevector" => {
                let [input, _, mask] = self.typed_operands()?;
                (Op::ShuffleVector, self.cx.shuffled_type(input, mask).ok_or_else(unfit)?)
            }
            b"va_arg" => {
                self.typed_operand()?;
                self.expect(b',')?;
                (Op::VaArg, self.ty()?)
            }
            b"fence" => {
                let (scope, ordering) = self.scope_and_ordering()?;
                (Op::Fence { ordering, scope }, TypeId::VOID)
            }
            b"cmpxchg" => self.compare_and_exchange()?,
            b"atomicrmw" => self.read_modify_write()?,
            _ => self.exception_instruction(start, word)?,
        };
        Ok(Instruction::new(op, ty))
    }

    fn exception_instruction(&mut self, start: usize, word: &[u8]) -> Parsed<(Op, TypeId)> {
        Ok(match word {
            b"resume" => self.typed_operand().map(|_| (Op::Resume, TypeId::VOID))?,
            b"landingpad" => self.landing_pad()?,
            b"catchswitch" => {
                self.pad_after("within")?;
                self.list(b"[]", Self::target)?;
                (Op::CatchSwitch { has_unwind_target: self.unwind_target()? }, TypeId::TOKEN)
            }
            b"catchpad" | b"cleanuppad" => {
                self.pad_after("within")?;
                self.list(b"[]", |this| this.ty().and_then(|ty| this.argument(ty)))?;
                (if word == b"catchpad" { Op::CatchPad } else { Op::CleanupPad }, TypeId::TOKEN)
            }
            b"catchret" => {
                self.pad_after("from")?;
                self.expect_word("to")?;
                self.target()?;
                (Op::CatchRet, TypeId::VOID)
            }
            b"cleanupret" => {
                self.pad_after("from")?;
                self.unwind_target()?;
                (Op::CleanupRet, TypeId::VOID)
            }
            _ => {
                self.pos = start;
                let ends_block = self.peek() == b'}' || self.byte(self.token_end()) == b':';
                return Err(self.expected(if ends_block {
                    "a terminator such as 'br' or 'ret'"
                } else {
                    "an instruction"
                }));
            }
        })
    }

    /// Takes a comma, unless the instruction's metadata follows it.
    #[inline]
    fn eat_separator(&mut self) -> bool {
        let comma = self.pos;
        if self.eat(b',') && self.peek() == b'!' {
            self.pos = comma;
        }
        self.pos != comma
    }

    #[inline]
    fn typed_operands<const N: usize>(&mut self) -> Parsed<[TypeId; N]> {
        let mut types = [TypeId::VOID; N];
        for (index, ty) in types.iter_mut().enumerate() {
            if index > 0 {
                self.expect(b',')?;
            }
            *ty = self.typed_operand()?;
        }
        Ok(types)
    }

    /// A type and two operands that have it.
    fn pair(&mut self) -> Parsed<TypeId> {
        let ty = self.typed_operand()?;
        self.expect(b',')?;
        self.operand(ty).map(|()| ty)
    }

    fn compared(&mut self) -> Parsed<TypeId> {
        self.pair().map(|ty| self.cx.with_scalar(ty, TypeId::I1))
    }

    fn branch(&mut self) -> Parsed<Instruction> {
        if self.eat_word("label") {
            return self.block_operand().map(|()| Instruction::new(Op::Br, TypeId::VOID));
        }
        self.typed_operand()?;
        for _ in 0..2 {
            self.expect(b',')?;
            self.target()?;
        }
        Ok(Instruction::new(Op::CondBr, TypeId::VOID))
    }

    fn switch(&mut self) -> Parsed {
        self.typed_operand()?;
        self.expect(b',')?;
        self.target()?;
        self.expect(b'[')?;
        while !self.eat(b']') {
            self.typed_operand()?;
            self.expect(b',')?;
            self.target()?;
        }
        Ok(())
    }

    fn phi(&mut self) -> Parsed<Instruction> {
        let (flags, ty) = (self.flags(Flags::FAST), self.ty()?);
        let mut more = self.peek() == b'[';
        while more {
            self.expect(b'[')?;
            self.operand(ty)?;
            self.expect(b',')?;
            self.block_operand()?;
            self.expect(b']')?;
            more = self.eat_separator();
        }
        Ok(Instruction { op: Op::Phi, ty, flags })
    }

    fn gep(&mut self) -> Parsed<Instruction> {
        let (flags, source) = (self.flags(Flags::INBOUNDS | Flags::NUW), self.ty()?);
        self.expect(b',')?;
        let (start, mut ty) = (self.pos, self.typed_operand()?);
        if ty != TypeId::PTR && !self.cx.is_ptr(self.cx.scalar_type(ty)) {
            fail!(start, "the base of 'getelementptr' must be a pointer");
        }
        while self.eat_separator() {
            let index = self.typed_operand()?;
            ty = self.cx.indexed_address_type(ty, index);
        }
        Ok(Instruction { op: Op::Gep(source), ty, flags })
    }

    /// The indices into an aggregate, and the type that they lead to.
    fn indices(&mut self, aggregate: TypeId) -> Parsed<(Indices, TypeId)> {
        self.expect(b',')?;
        let start = self.pos;
        let mut indices = SmallVec::<[u32; 4]>::from_elem(self.u32()?, 1);
        while self.eat_separator() {
            indices.push(self.u32()?);
        }
        match self.cx.extracted_type(aggregate, &indices) {
            Some(element) => Ok((self.cx.intern_indices(&indices), element)),
            None => fail!(start, "these indices do not fit '{}'", self.show(aggregate)),
        }
    }

    fn alloca(&mut self) -> Parsed<Instruction> {
        let (inalloca, swifterror) = (self.eat_word("inalloca"), self.eat_word("swifterror"));
        let (start, ty) = (self.pos, self.ty()?);
        let mut more = self.eat_separator();
        if more && !self.at_word("align") && !self.at_word("addrspace") {
            self.typed_operand()?;
            more = self.eat_separator();
        } else {
            let one = self.simple(start, TypeId::I32, Simple::Natural(1))?;
            self.gathered.operands.push(one);
        }
        let mut align = None;
        if more && self.eat_word("align") {
            align = Some(self.align()?);
            more = self.eat_separator();
        }
        let mut space = Default::default();
        if more {
            space = self.addr_space()?.ok_or_else(|| self.expected("'addrspace' or metadata"))?;
        }
        let align = align.or_else(|| self.cx.preferred_align(ty)).ok_or_else(|| self.no_size(start, ty))?;
        let mut slot = Alloca::new(ty, align);
        (slot.inalloca, slot.swifterror) = (inalloca, swifterror);
        Ok(Instruction::new(Op::Alloca(slot), self.cx.ptr_type(space)))
    }

    #[cold]
    fn no_size(&self, offset: usize, ty: TypeId) -> Fault {
        Fault::new(offset, format!("'{}' has no size, so it cannot be in memory", self.show(ty)))
    }

    fn load(&mut self) -> Parsed<Instruction> {
        let (atomic, volatile) = (self.eat_word("atomic"), self.eat_word("volatile"));
        let (start, ty) = (self.pos, self.ty()?);
        self.expect(b',')?;
        self.typed_operand()?;
        Ok(Instruction::new(Op::Load(self.access(start, ty, atomic, volatile)?), ty))
    }

    fn store(&mut self) -> Parsed<Instruction> {
        let (atomic, volatile) = (self.eat_word("atomic"), self.eat_word("volatile"));
        let (start, [ty, _]) = (self.pos, self.typed_operands()?);
        Ok(Instruction::new(Op::Store(self.access(start, ty, atomic, volatile)?), TypeId::VOID))
    }

    /// What follows the operands of a load or store of `ty`, which is written at `offset`.
    #[inline]
    fn access(&mut self, offset: usize, ty: TypeId, atomic: bool, volatile: bool) -> Parsed<Access> {
        let (mut scope, mut ordering) = (None, None);
        if atomic {
            (scope, ordering) = self.scope_and_ordering().map(|(scope, ordering)| (scope, Some(ordering)))?;
        }
        let align = match self.trailing_align()? {
            Some(align) => align,
            None if atomic => fail!(offset, "an atomic load or store must state its alignment"),
            None => self.cx.abi_align(ty).ok_or_else(|| self.no_size(offset, ty))?,
        };
        Ok(Access { align, volatile, ordering, scope })
    }

    #[inline]
    fn trailing_align(&mut self) -> Parsed<Option<Align>> {
        if !self.eat_separator() {
            return Ok(None);
        }
        self.expect_word("align")?;
        self.align().map(Some)
    }

    fn scope_and_ordering(&mut self) -> Parsed<(Option<Name>, AtomicOrdering)> {
        let mut scope = None;
        if self.eat_word("syncscope") {
            let name = self.in_parentheses(|parser| parser.string())?;
            scope = (!name.is_empty()).then(|| self.cx.intern_name(name));
        }
        Ok((scope, self.ordering()?))
    }

    fn ordering(&mut self) -> Parsed<AtomicOrdering> {
        self.keyword("an ordering such as 'seq_cst'", AtomicOrdering::from_name)
    }

    /// The alignment of a `cmpxchg` or an `atomicrmw`, which is its size unless it is stated.
    fn atomic_align(&mut self, offset: usize, ty: TypeId) -> Parsed<Align> {
        let natural = |this: &Self| Some(Align::of(this.cx.store_size(ty)?.max(1)));
        self.trailing_align()?.or_else(|| natural(self)).ok_or_else(|| self.no_size(offset, ty))
    }

    fn compare_and_exchange(&mut self) -> Parsed<(Op, TypeId)> {
        let (weak, volatile) = (self.eat_word("weak"), self.eat_word("volatile"));
        let (start, [_, ty, _]) = (self.pos, self.typed_operands()?);
        let ((scope, success), failure) = (self.scope_and_ordering()?, self.ordering()?);
        let access =
            Access { align: self.atomic_align(start, ty)?, volatile, ordering: Some(success), scope };
        Ok((Op::CmpXchg { access, failure, weak }, self.cx.exchange_result_type(ty)))
    }

    fn read_modify_write(&mut self) -> Parsed<(Op, TypeId)> {
        let volatile = self.eat_word("volatile");
        let op = self.keyword("an operation such as 'add'", RmwOp::from_name)?;
        let (start, [_, ty]) = (self.pos, self.typed_operands()?);
        let (scope, ordering) = self.scope_and_ordering()?;
        let access =
            Access { align: self.atomic_align(start, ty)?, volatile, ordering: Some(ordering), scope };
        Ok((Op::AtomicRmw(op, access), ty))
    }

    fn landing_pad(&mut self) -> Parsed<(Op, TypeId)> {
        let (ty, cleanup) = (self.ty()?, self.eat_word("cleanup"));
        while let word @ (b"catch" | b"filter") = self.word() {
            self.skip(word.len());
            let (start, clause) = (self.pos, self.typed_constant()?);
            if matches!(self.cx.ty(self.cx.type_of(clause)), Type::Array { .. }) != (word == b"filter") {
                fail!(start, "'filter' takes an array, and 'catch' does not");
            }
            self.gathered.operands.push(clause);
        }
        Ok((Op::LandingPad { cleanup }, ty))
    }

    fn pad_after(&mut self, word: &str) -> Parsed {
        self.expect_word(word)?;
        self.operand(TypeId::TOKEN)
    }

    /// Reads `unwind to caller` or `unwind label %block`, and tells whether it pushed a block.
    fn unwind_target(&mut self) -> Parsed<bool> {
        self.expect_word("unwind")?;
        if self.eat_word("to") {
            self.expect_word("caller").map(|()| false)
        } else {
            self.target().map(|()| true)
        }
    }
}
