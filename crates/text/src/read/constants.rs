//! Constants. As in LLVM's grammar, the type comes first and the constant must have it.

use llume_ir::upgrade::fold;
use llume_ir::{
    ApInt, BinOp, CastOp, ConstExpr, Constant, Flags, FloatKind, GlobalId, Op, Type, TypeId, Value,
};

use super::cache::Simple;
use super::cursor::Ident;
use super::fault::{Fault, Parsed, fail};
use super::literal::{self, FloatLiteral};
use super::parser::{AddressedBlock, Parser};

/// Opcodes that older versions of LLVM allowed in constants.
const RETIRED_EXPRESSIONS: &str = "and ashr extractvalue fadd fcmp fdiv fmul fneg fpext fptosi fptoui fptrunc \
    frem fsub icmp insertvalue lshr mul or sdiv select sext shl sitofp srem udiv uitofp urem zext";

impl Parser<'_, '_> {
    pub(super) fn typed_constant(&mut self) -> Parsed<Value> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    #[inline]
    pub(super) fn constant(&mut self, ty: TypeId) -> Parsed<Value> {
        let start = self.pos;
        match self.short_integer() {
            Some((bits, false)) => self.simple(start, ty, Simple::Natural(bits)),
            Some((bits, true)) => self.simple(start, ty, Simple::Negative(bits)),
            None if self.peek() == b'@' => self.global_address(ty),
            None => self.other_constant(ty),
        }
    }

    #[inline]
    pub(super) fn simple(&mut self, offset: usize, ty: TypeId, simple: Simple) -> Parsed<Value> {
        match self.scratch.known_constants.get(&(ty, simple)) {
            Some(&known) => Ok(known),
            None => self.new_simple(offset, ty, simple),
        }
    }

    fn new_simple(&mut self, offset: usize, ty: TypeId, simple: Simple) -> Parsed<Value> {
        let cx = self.cx;
        let value = match (simple, cx.ty(ty)) {
            (Simple::Natural(bits), &Type::Int(width)) => cx.const_int(ApInt::from_u64(width, bits)),
            (Simple::Negative(bits), &Type::Int(width)) => {
                cx.const_int(ApInt::from_i128(width, i128::from(bits) - (1 << 64)))
            }
            (Simple::Natural(_) | Simple::Negative(_), _)
            | (_, Type::Void | Type::Label | Type::Metadata | Type::Function(_)) => {
                return Err(self.misfit(offset, ty));
            }
            (Simple::Zero, _) => cx.const_zero(ty),
            (Simple::Undef, _) => cx.undef(ty),
            (Simple::Poison, _) => cx.poison(ty),
        };
        self.scratch.known_constants.insert((ty, simple), value);
        Ok(value)
    }

    #[cold]
    fn misfit(&self, offset: usize, ty: TypeId) -> Fault {
        Fault::new(
            offset,
            format!("'{}' does not start a constant of type '{}'", self.token_at(offset), self.show(ty)),
        )
    }

    #[cold]
    pub(super) fn mismatch(&self, offset: usize, actual: TypeId, expected: TypeId) -> Fault {
        let (token, actual, expected) = (self.token_at(offset), self.show(actual), self.show(expected));
        Fault::new(offset, format!("'{token}' has type '{actual}', but '{expected}' is expected"))
    }

    fn global_address(&mut self, ty: TypeId) -> Parsed<Value> {
        let start = self.pos;
        if self.scope.globals.is_none() {
            // Only the type of what holds this matters yet.
            self.ident()?;
            return self.simple(start, ty, Simple::Poison);
        }
        match self.global()? {
            (id, actual) if actual == ty => Ok(id.into()),
            (_, actual) => Err(self.mismatch(start, actual, ty)),
        }
    }

    /// A global and the type of its address.
    pub(super) fn global(&mut self) -> Parsed<(GlobalId, TypeId)> {
        let start = self.pos;
        if self.peek() != b'@' {
            return Err(self.expected("a global"));
        }
        let ident = self.ident()?;
        let declared = self.scope.globals.as_ref().and_then(|globals| globals.get(&ident));
        let redirected = || self.scope.redirects.any(&ident).map(|id| (id, self.cx.type_of(id.into())));
        declared.or_else(redirected).ok_or_else(|| self.undefined("value", start))
    }

    fn other_constant(&mut self, ty: TypeId) -> Parsed<Value> {
        let (start, word) = (self.pos, self.word());
        let simple = match word {
            b"null" if self.cx.is_ptr(ty) => Simple::Zero,
            b"none" if ty == TypeId::TOKEN => Simple::Zero,
            b"zeroinitializer" => Simple::Zero,
            b"undef" => Simple::Undef,
            b"poison" => Simple::Poison,
            b"true" if ty == TypeId::I1 => Simple::Natural(1),
            b"false" if ty == TypeId::I1 => Simple::Natural(0),
            b"null" | b"none" | b"true" | b"false" => return Err(self.misfit(start, ty)),
            _ => {
                let value = self.nested(|parser| parser.compound_constant(ty))?;
                let actual = self.cx.type_of(value);
                return if actual == ty { Ok(value) } else { Err(self.mismatch(start, actual, ty)) };
            }
        };
        self.skip(word.len());
        self.simple(start, ty, simple)
    }

    /// A constant that should have type `ty`, which the caller checks.
    fn compound_constant(&mut self, ty: TypeId) -> Parsed<Value> {
        let start = self.pos;
        match self.peek() {
            b'[' | b'{' | b'<' => self.aggregate(ty),
            b'c' if self.eat_word("c") => Ok(self.cx.const_bytes(&self.string()?)),
            b'%' => fail!(start, "expected a constant, found the local value '{}'", self.token_at(start)),
            _ if self.at_integer() => {
                let width = self.cx.int_width(ty).ok_or_else(|| self.misfit(start, ty))?;
                Ok(self.cx.const_int(self.integer_of_width(width)?))
            }
            b'0'..=b'9' | b'-' | b'+' => self.float_constant(ty),
            _ if self.eat_word("splat") => {
                let scalar = self.in_parentheses(Self::typed_constant)?;
                match self.cx.vector_type(ty) {
                    Some(vector) if vector.element == self.cx.type_of(scalar) => {
                        Ok(self.cx.const_splat(ty, scalar))
                    }
                    _ => Err(self.misfit(start, ty)),
                }
            }
            _ => self.expression(),
        }
    }

    pub(super) fn integer_of_width(&mut self, width: u32) -> Parsed<ApInt> {
        let int = self.integer()?;
        Ok(if int.width() < width { int.sext(width) } else { int.trunc(width) })
    }

    fn float_constant(&mut self, ty: TypeId) -> Parsed<Value> {
        let start = self.pos;
        let bits = match (self.float()?, self.cx.float_kind(ty)) {
            (FloatLiteral::Double(bits), Some(FloatKind::Double)) => Some(bits.into()),
            (FloatLiteral::Double(bits), Some(FloatKind::Float)) => literal::to_single(bits),
            (FloatLiteral::Double(bits), Some(FloatKind::Half)) => literal::to_half(bits),
            (FloatLiteral::Double(bits), Some(FloatKind::BFloat)) => literal::to_bfloat(bits),
            (FloatLiteral::Half(bits), Some(FloatKind::Half))
            | (FloatLiteral::BFloat(bits), Some(FloatKind::BFloat)) => Some(bits.into()),
            (FloatLiteral::X87(bits), Some(FloatKind::X86Fp80))
            | (FloatLiteral::Quad(bits), Some(FloatKind::Fp128))
            | (FloatLiteral::DoubleDouble(bits), Some(FloatKind::PpcFp128)) => Some(bits),
            _ => return Err(self.misfit(start, ty)),
        };
        let Some(bits) = bits else { fail!(start, "'{}' cannot hold this number exactly", self.show(ty)) };
        Ok(self.cx.const_float(ty, bits))
    }

    fn aggregate(&mut self, ty: TypeId) -> Parsed<Value> {
        let (start, cx) = (self.pos, self.cx);
        let packed = self.at_struct() && self.eat(b'<');
        let brackets = match (self.peek(), cx.ty(ty)) {
            (b'[', Type::Array { .. }) => b"[]",
            (b'<', Type::Vector(vector)) if !vector.scalable => b"<>",
            (b'{', _) if cx.struct_type(ty).is_some_and(|body| body.packed == packed) => b"{}",
            _ => return Err(self.misfit(start, ty)),
        };
        let base = self.scratch.values.len();
        self.list(brackets, |parser| {
            let (offset, element) = (parser.pos, parser.ty()?);
            let index = parser.scratch.values.len() - base;
            if let Some(expected) = cx.element_type(ty, index as u64).filter(|&expected| expected != element)
            {
                fail!(
                    offset,
                    "element {index} of '{}' has type '{}'",
                    parser.show(ty),
                    parser.show(expected)
                );
            }
            let value = parser.constant(element)?;
            parser.scratch.values.push(value);
            Ok(())
        })?;
        if packed {
            self.expect(b'>')?;
        }
        let elements = &self.scratch.values[base..];
        if cx.element_count(ty) != Some(elements.len() as u64) {
            fail!(start, "'{}' does not have {} elements", self.show(ty), elements.len());
        }
        let is_empty_array = elements.is_empty() && brackets == b"[]";
        let value = if is_empty_array { cx.poison(ty) } else { cx.const_aggregate(ty, elements) };
        self.scratch.values.truncate(base);
        Ok(value)
    }

    /// A constant that starts with a keyword and tells its own type.
    pub(super) fn expression(&mut self) -> Parsed<Value> {
        let (start, word) = (self.pos, self.word());
        let op = match word {
            b"getelementptr" => return self.gep_expression(),
            b"blockaddress" => return self.block_address(),
            b"ptrauth" => return self.signed_pointer(),
            b"dso_local_equivalent" | b"no_cfi" => {
                self.skip(word.len());
                let (id, ty) = self.global()?;
                let constant =
                    if word == b"no_cfi" { Constant::NoCfi(id) } else { Constant::DsoLocalEquivalent(id) };
                return Ok(self.cx.intern_constant(ty, constant));
            }
            _ if RETIRED_EXPRESSIONS.split(' ').any(|retired| retired.as_bytes() == word) => {
                fail!(
                    start,
                    "LLVM 22 no longer has '{}' in constants: use an instruction",
                    self.token_at(start)
                )
            }
            _ if let Some(cast) = CastOp::from_name(word) => return self.cast_expression(cast),
            _ if let Some(binary) = BinOp::from_name(word) => Op::Binary(binary),
            b"extractelement" => Op::ExtractElement,
            b"insertelement" => Op::InsertElement,
            b"shufflevector" => Op::ShuffleVector,
            _ => return Err(self.expected("a value")),
        };
        self.skip(word.len());
        let flags = self.flags(op.allowed_flags());
        let operands = self.constant_operands()?;
        let types: Vec<_> = operands.iter().map(|&operand| self.cx.type_of(operand)).collect();
        let ty = match (op, &types[..]) {
            (Op::Binary(_), &[lhs, rhs]) if lhs == rhs => Some(lhs),
            (Op::ExtractElement, &[vector, _]) => self.cx.vector_type(vector).map(|vector| vector.element),
            (Op::InsertElement, &[vector, _, _]) => Some(vector),
            (Op::ShuffleVector, &[lhs, _, mask]) => self.cx.shuffled_type(lhs, mask),
            _ => None,
        };
        let Some(ty) = ty else { fail!(start, "these operands do not fit '{}'", op.name()) };
        Ok(fold(self.cx, op, flags, &operands, ty))
    }

    fn constant_operands(&mut self) -> Parsed<Vec<Value>> {
        let mut operands = Vec::new();
        self.list(b"()", |parser| parser.typed_constant().map(|operand| operands.push(operand)))?;
        Ok(operands)
    }

    fn cast_expression(&mut self, cast: CastOp) -> Parsed<Value> {
        self.skip_token();
        self.expect(b'(')?;
        let value = self.typed_constant()?;
        self.expect_word("to")?;
        let ty = self.ty()?;
        self.expect(b')')?;
        Ok(fold(self.cx, Op::Cast(cast), Flags::empty(), &[value], ty))
    }

    fn gep_expression(&mut self) -> Parsed<Value> {
        let (start, cx) = (self.pos, self.cx);
        self.skip_token();
        let flags = self.flags(Flags::INBOUNDS | Flags::NUW);
        let mut in_range = if self.eat_word("inrange") { Some(self.offset_range()?) } else { None };
        self.expect(b'(')?;
        let source = self.ty()?;
        let (mut operands, mut marked) = (Vec::new(), None);
        while self.eat(b',') {
            if !operands.is_empty() && self.eat_word("inrange") {
                marked = Some(operands.len());
            }
            operands.push(self.typed_constant()?);
        }
        self.expect(b')')?;
        let Some((&base, indices)) = operands.split_first() else {
            fail!(start, "'getelementptr' needs a pointer")
        };
        let base_type = cx.type_of(base);
        let ty = indices.iter().fold(base_type, |ty, &index| cx.indexed_address_type(ty, cx.type_of(index)));
        let is_index = |&index: &Value| cx.int_width(cx.scalar_type(cx.type_of(index))).is_some();
        if !cx.is_ptr(cx.scalar_type(base_type)) || !indices.iter().all(is_index) {
            fail!(start, "'getelementptr' takes a pointer and integers");
        }
        if cx.gep_element_type(source, indices).is_none() || !indices.is_empty() && !cx.is_sized(source) {
            fail!(start, "these indices do not fit '{}'", self.show(source));
        }
        // LLVM 18 and older mark the index of the element that may be accessed.
        if let Some(marked) = marked {
            let offset = |indices| cx.gep_constant_offset(base_type, source, indices);
            let element = &indices[..marked];
            let size =
                cx.gep_element_type(source, element).and_then(|ty| i64::try_from(cx.alloc_size(ty)?).ok());
            let first =
                offset(element).zip(offset(indices)).and_then(|(element, end)| element.checked_sub(end));
            in_range = first.zip(size).and_then(|(first, size)| Some((first, first.checked_add(size)?)));
            in_range = in_range.filter(|(first, end)| first < end);
        }
        if ty == base_type && in_range.is_none() && indices.iter().all(|&index| cx.is_zero(index)) {
            return Ok(base);
        }
        let expr = ConstExpr { op: Op::Gep(source), flags, operands: operands.into(), in_range };
        Ok(cx.intern_constant(ty, Constant::Expr(Box::new(expr))))
    }

    /// `(first, end)`
    pub(super) fn offset_range(&mut self) -> Parsed<(i64, i64)> {
        let start = self.pos;
        self.in_parentheses(|parser| {
            let first = parser.i64()?;
            parser.expect(b',')?;
            let end = parser.i64()?;
            if first >= end {
                fail!(start, "this range must end after it starts");
            }
            Ok((first, end))
        })
    }

    fn block_address(&mut self) -> Parsed<Value> {
        self.skip_token();
        self.expect(b'(')?;
        let (function, ty) = self.global()?;
        self.expect(b',')?;
        let offset = self.pos;
        if self.peek() != b'%' {
            return Err(self.expected("a block"));
        }
        let label = match self.ident()? {
            Ident::Name(name) => self.cx.intern_name(name),
            // No name holds a zero byte.
            Ident::Number(number) => self.cx.intern_name(format!("\0{number}")),
        };
        self.expect(b')')?;
        self.scratch.addressed_blocks.push(AddressedBlock { function, label, offset });
        Ok(self.cx.intern_constant(ty, Constant::BlockAddress { function, label }))
    }

    fn signed_pointer(&mut self) -> Parsed<Value> {
        let (start, cx) = (self.pos, self.cx);
        self.skip_token();
        let given = self.constant_operands()?;
        let mut operands = [Value::NULL, Value::NULL, cx.const_zero(TypeId::I64), Value::NULL, Value::NULL];
        operands.iter_mut().zip(&given).for_each(|(operand, &given)| *operand = given);
        let [pointer, key, discriminator, address, symbol] = operands;
        let is_int = |value, ty| cx.as_int(value).is_some() && cx.type_of(value) == ty;
        let pointers_fit = [pointer, address, symbol].iter().all(|&value| cx.is_ptr(cx.type_of(value)));
        if given.len() > operands.len()
            || !pointers_fit
            || !is_int(key, TypeId::I32)
            || !is_int(discriminator, TypeId::I64)
        {
            fail!(start, "'ptrauth' takes a pointer and an i32, and then may take an i64 and two pointers");
        }
        Ok(cx.intern_constant(cx.type_of(pointer), Constant::PtrAuth(Box::new(operands))))
    }
}
