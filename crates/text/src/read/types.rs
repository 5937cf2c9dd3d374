//! Types.

use llume_ir::{
    AddrSpace, FloatKind, FunctionType, MAX_ADDR_SPACE, MAX_INT_WIDTH, StructType, TargetType, Type, TypeId,
    VectorType,
};

use super::cache::Sequence;
use super::fault::{Fault, Parsed, fail};
use super::parser::Parser;

impl Parser<'_, '_> {
    /// Any type but `void`.
    #[inline(always)]
    pub(super) fn ty(&mut self) -> Parsed<TypeId> {
        let start = self.pos;
        match self.type_or_void()? {
            TypeId::VOID => Err(Fault::new(start, "only the result of a function can be void")),
            ty => Ok(ty),
        }
    }

    #[inline]
    pub(super) fn type_or_void(&mut self) -> Parsed<TypeId> {
        let start = self.pos;
        let (ty, length) = match *self.rest() {
            [b'p', b't', b'r', b' ' | b',' | b')', next, ..] if next != b'a' && next != b' ' => {
                (TypeId::PTR, 3)
            }
            [b'i', b'6', b'4', b' ' | b',' | b')', ..] => (TypeId::I64, 3),
            [b'i', b'3', b'2', b' ' | b',' | b')', ..] => (TypeId::I32, 3),
            [b'i', b'8', b' ' | b',' | b']', ..] => (TypeId::I8, 2),
            [b'i', b'1', b' ', ..] => (TypeId::I1, 2),
            [b'v', b'o', b'i', b'd', b' ', ..] => (TypeId::VOID, 4),
            _ => return self.any_type(),
        };
        self.skip(length);
        if matches!(self.peek(), b'*' | b'(' | b'a') {
            self.pos = start;
            return self.any_type();
        }
        Ok(ty)
    }

    fn any_type(&mut self) -> Parsed<TypeId> {
        let start = self.pos;
        let mut ty = match self.peek() {
            b'%' => self.named_type()?,
            b'[' | b'<' | b'{' => self.nested(Self::compound_type)?,
            _ => self.word_type()?,
        };
        // Typed pointers, and the parameters of a function type.
        loop {
            ty = match self.peek() {
                b'(' if matches!(self.cx.ty(ty), Type::Function(_)) => {
                    fail!(start, "a function cannot return a function")
                }
                b'(' => self.nested(|parser| parser.function_type(start, ty))?,
                b'*' | b'a' if self.peek() == b'*' || self.at_word("addrspace") => {
                    if ty == TypeId::VOID
                        || ty == TypeId::LABEL
                        || ty == TypeId::METADATA
                        || ty == TypeId::TOKEN
                    {
                        fail!(start, "there are no pointers to '{}': write 'ptr'", self.show(ty));
                    }
                    let space = self.addr_space()?.unwrap_or_default();
                    self.expect(b'*')?;
                    self.cx.ptr_type(space)
                }
                _ => return Ok(ty),
            };
        }
    }

    fn named_type(&mut self) -> Parsed<TypeId> {
        let start = self.pos;
        let ident = self.ident()?;
        self.scope.types.get(&ident).ok_or_else(|| self.undefined("type", start))
    }

    #[cold]
    pub(super) fn undefined(&self, what: &str, offset: usize) -> Fault {
        Fault::new(offset, format!("use of undefined {what} '{}'", self.token_at(offset)))
    }

    fn word_type(&mut self) -> Parsed<TypeId> {
        let (start, word) = (self.pos, self.word());
        if let (b'i', Some((width, end))) = (self.peek(), self.digits(start + 1)) {
            if width == 0 || width > MAX_INT_WIDTH.into() {
                fail!(start, "an integer type must have from 1 to {MAX_INT_WIDTH} bits");
            }
            self.seek(end);
            return Ok(self.cx.int_type(width as u32));
        }
        let ty = match word {
            b"ptr" => {
                self.skip(word.len());
                let space = self.addr_space()?.unwrap_or_default();
                if self.peek() == b'*' {
                    fail!(self.pos, "'ptr*' is not a type: write 'ptr'");
                }
                return Ok(self.cx.ptr_type(space));
            }
            b"target" => return self.nested(Self::target_type),
            b"void" => TypeId::VOID,
            b"label" => TypeId::LABEL,
            b"double" => TypeId::DOUBLE,
            b"float" => TypeId::FLOAT,
            b"metadata" => TypeId::METADATA,
            b"token" => TypeId::TOKEN,
            b"x86_amx" => self.cx.intern_type(Type::X86Amx),
            _ => self
                .cx
                .intern_type(Type::Float(FloatKind::from_name(word).ok_or_else(|| self.expected("a type"))?)),
        };
        self.skip(word.len());
        Ok(ty)
    }

    /// `addrspace(N)`, if it is there.
    #[inline]
    pub(super) fn addr_space(&mut self) -> Parsed<Option<AddrSpace>> {
        if self.eat_word("addrspace") {
            self.in_parentheses(Self::addr_space_number).map(Some)
        } else {
            Ok(None)
        }
    }

    fn addr_space_number(&mut self) -> Parsed<AddrSpace> {
        let start = self.pos;
        if self.peek() != b'"' {
            return Ok(AddrSpace(self.unsigned(MAX_ADDR_SPACE.into())? as u32));
        }
        let space = self.cx.data_layout().space_named(&String::from_utf8_lossy(&self.string()?));
        space.ok_or_else(|| self.undefined("address space", start))
    }

    fn compound_type(&mut self) -> Parsed<TypeId> {
        if self.at_struct() {
            let base = self.scratch.types.len();
            let packed = self.push_fields()?;
            let fields = &self.scratch.types[base..];
            let make = || self.cx.intern_type(Type::Struct(StructType { fields: fields.into(), packed }));
            let ty = self.scratch.known_structs[usize::from(packed)].get_or(fields, make);
            self.scratch.types.truncate(base);
            return Ok(ty);
        }
        let start = self.pos;
        let is_array = self.peek() == b'[';
        self.skip(1);
        let sequence = if is_array {
            Sequence::Array(self.u64()?)
        } else {
            let scalable = self.eat_word("vscale");
            if scalable {
                self.expect_word("x")?;
            }
            Sequence::Vector { len: self.u32()?, scalable }
        };
        self.expect_word("x")?;
        let element = self.ty()?;
        self.expect(if is_array { b']' } else { b'>' })?;
        if let Some(&known) = self.scratch.known_sequences.get(&(sequence, element)) {
            return Ok(known);
        }
        let ty = self.cx.intern_type(match sequence {
            Sequence::Array(len) if self.cx.can_be_array_element(element) => Type::Array { element, len },
            Sequence::Array(_) => fail!(start, "an array cannot hold '{}'", self.show(element)),
            Sequence::Vector { len: 0, .. } => fail!(start, "a vector needs at least one element"),
            Sequence::Vector { len, scalable } if self.cx.can_be_lane(element) => {
                Type::Vector(VectorType { element, len, scalable })
            }
            _ => fail!(start, "a vector cannot hold '{}'", self.show(element)),
        });
        self.scratch.known_sequences.insert((sequence, element), ty);
        Ok(ty)
    }

    /// Whether `{` or `<{` is at the cursor.
    pub(super) fn at_struct(&self) -> bool {
        let mut ahead = **self;
        ahead.eat(b'<');
        ahead.peek() == b'{'
    }

    pub(super) fn struct_body(&mut self) -> Parsed<StructType> {
        let base = self.scratch.types.len();
        let packed = self.push_fields()?;
        Ok(StructType { fields: self.scratch.types.drain(base..).collect(), packed })
    }

    /// Pushes the fields of a struct on the stack of types, and tells whether it is packed.
    fn push_fields(&mut self) -> Parsed<bool> {
        let packed = self.eat(b'<');
        self.list(b"{}", |parser| {
            let (start, field) = (parser.pos, parser.ty()?);
            if !parser.cx.can_be_field(field) {
                fail!(start, "a struct cannot hold '{}'", parser.show(field));
            }
            parser.scratch.types.push(field);
            Ok(())
        })?;
        if packed {
            self.expect(b'>')?;
        }
        Ok(packed)
    }

    fn function_type(&mut self, start: usize, result: TypeId) -> Parsed<TypeId> {
        let base = self.push_result(start, result)?;
        let variadic = self.parameters(|_| Ok(()))?;
        Ok(self.pop_signature(base, variadic))
    }

    /// Starts a signature on the stack of types, and returns its base.
    #[inline]
    pub(super) fn push_result(&mut self, offset: usize, result: TypeId) -> Parsed<usize> {
        if result == TypeId::LABEL || result == TypeId::METADATA {
            fail!(offset, "a function cannot return '{}'", self.show(result));
        }
        self.scratch.types.push(result);
        Ok(self.scratch.types.len() - 1)
    }

    /// Pushes the types of a list of parameters, and tells whether it ends in `...`.
    pub(super) fn parameters(&mut self, mut after_type: impl FnMut(&mut Self) -> Parsed) -> Parsed<bool> {
        let mut variadic = false;
        self.list(b"()", |parser| {
            variadic = parser.eat_ellipsis();
            if variadic {
                return if parser.peek() == b')' { Ok(()) } else { Err(parser.expected("')'")) };
            }
            let (start, ty) = (parser.pos, parser.ty()?);
            if ty == TypeId::LABEL || parser.cx.signature(ty).is_some() {
                fail!(start, "a function cannot take '{}'", parser.show(ty));
            }
            parser.scratch.types.push(ty);
            after_type(parser)
        })?;
        Ok(variadic)
    }

    /// The signature whose result and parameters are on the stack of types from `base`.
    pub(super) fn pop_signature(&mut self, base: usize, variadic: bool) -> TypeId {
        let types = &self.scratch.types[base..];
        let signature = || FunctionType { result: types[0], params: types[1..].into(), variadic };
        let make = || self.cx.intern_type(Type::Function(signature()));
        let ty = self.scratch.known_signatures[usize::from(variadic)].get_or(types, make);
        self.scratch.types.truncate(base);
        ty
    }

    fn target_type(&mut self) -> Parsed<TypeId> {
        self.expect_word("target")?;
        self.expect(b'(')?;
        let name = self.string()?.into();
        let (mut types, mut ints) = (Vec::new(), Vec::new());
        while self.eat(b',') {
            if self.peek().is_ascii_digit() || !ints.is_empty() {
                ints.push(self.u32()?);
            } else {
                types.push(self.type_or_void()?);
            }
        }
        self.expect(b')')?;
        Ok(self.cx.intern_type(Type::Target(Box::new(TargetType {
            name,
            types: types.into(),
            ints: ints.into(),
        }))))
    }

    /// A type, for a message.
    #[cold]
    pub(super) fn show(&self, ty: TypeId) -> String {
        super::fault::excerpt(crate::Renderer::new(self.module).ty(ty).as_bytes())
    }
}
