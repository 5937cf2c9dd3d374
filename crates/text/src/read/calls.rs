//! `call`, `invoke` and `callbr`.

use std::borrow::Cow;

use llume_ir::upgrade::{Declarer, Upgrade, record_kind, splice_direction};
use llume_ir::{
    AsmFlags, BundleShape, BundlesId, CallKind, CallSite, Constant, Context, Flags, GlobalId, InlineAsm,
    Metadata, Op, TypeId, Value,
};

use super::body::{BodyParser, Instruction};
use super::cursor::Ident;
use super::fault::{Fault, Parsed, fail};
use super::parser::{Parser, Want};

/// What a call names as its callee.
enum Callee<'s> {
    Value(Value),
    /// An intrinsic that is not declared under this name. Which one it is depends on the call's signature.
    Intrinsic(Cow<'s, [u8]>),
}

impl<'s> BodyParser<'s, '_> {
    pub(super) fn call(&mut self, kind: CallKind) -> Parsed<Option<Instruction>> {
        let is_terminator = matches!(kind, CallKind::Invoke | CallKind::CallBr);
        let flags = if is_terminator { Flags::empty() } else { self.flags(Flags::FAST) };
        let (calling_conv, result_attrs) = (self.calling_conv()?, self.value_attrs()?);
        let space = self.addr_space()?.unwrap_or(self.cx.data_layout().program_space());
        let (type_offset, written) = (self.pos, self.type_or_void()?);
        let callee_offset = self.pos;
        let callee = self.callee(self.cx.ptr_type(space))?;
        if let Callee::Intrinsic(name) = &callee
            && let Some(kind) = record_kind(name).filter(|_| !is_terminator)
        {
            return self.debug_intrinsic(kind, name).map(|()| None);
        }

        let first = self.gathered.operands.len();
        self.gathered.operands.push(if let Callee::Value(value) = callee { value } else { Value::NULL });
        self.start_attr_list(result_attrs);
        let signature = self.arguments(kind, type_offset, written)?;
        let ty = self.cx.signature(signature).map_or(written, |signature| signature.result);
        let mut site = CallSite::new(signature);
        (site.kind, site.calling_conv) = (kind, calling_conv);
        let attrs = self.function_attrs()?;
        site.attrs = self.finish_attr_list(attrs);
        if let Callee::Intrinsic(name) = callee {
            self.call_intrinsic(name, first, &mut site, callee_offset)?;
        }
        if self.peek() == b'[' {
            site.bundles = Some(self.bundles()?);
        }
        if is_terminator {
            self.expect_word("to")?;
            self.target()?;
            if kind == CallKind::Invoke {
                self.expect_word("unwind")?;
                self.target()?;
            } else {
                self.list(b"[]", Self::target)?;
            }
        }
        Ok(Some(Instruction { op: Op::Call(site), ty, flags }))
    }

    /// Gives the call whose callee is the operand at `first` the intrinsic that `name` stands for today.
    fn call_intrinsic(
        &mut self,
        name: Cow<'s, [u8]>,
        first: usize,
        site: &mut CallSite,
        offset: usize,
    ) -> Parsed {
        let cx = self.cx;
        let name =
            splice_direction(cx, &name, &mut self.gathered.operands[first + 1..]).map_or(name, Cow::Borrowed);
        let Some((callee, upgrade)) = self.redirected(name, site.signature, offset) else { return Ok(()) };
        self.gathered.operands[first] = callee.into();
        if upgrade != Upgrade::Name {
            let args = self.gathered.operands.split_off(first + 1);
            let call =
                upgrade.apply(cx, callee, *site, &args).map_err(|message| Fault::new(offset, message))?;
            self.gathered.operands.extend(call.args);
            let inst = self.next_inst();
            self.gathered.unfinished.extend(call.unfinished.map(|step| (inst, step)));
            (*site, self.drops_metadata) = (call.site, !call.keeps_metadata);
        }
        Ok(())
    }

    #[inline]
    fn callee(&mut self, ty: TypeId) -> Parsed<Callee<'s>> {
        let start = self.pos;
        if self.peek() == b'@' {
            let ident = self.ident()?;
            return match (self.scope.globals.as_ref().and_then(|globals| globals.get(&ident)), ident) {
                (Some((id, actual)), _) if actual == ty => Ok(Callee::Value(id.into())),
                (Some((_, actual)), _) => Err(self.mismatch(start, actual, ty)),
                (None, Ident::Name(name)) if name.starts_with(b"llvm.") => Ok(Callee::Intrinsic(name)),
                (None, _) => Err(self.undefined("value", start)),
            };
        }
        if self.eat_word("asm") { self.inline_asm() } else { self.value(ty) }.map(Callee::Value)
    }

    fn inline_asm(&mut self) -> Parsed<Value> {
        let mut flags = AsmFlags::empty();
        flags.set(AsmFlags::SIDE_EFFECT, self.eat_word("sideeffect"));
        flags.set(AsmFlags::ALIGN_STACK, self.eat_word("alignstack"));
        flags.set(AsmFlags::INTEL_DIALECT, self.eat_word("inteldialect"));
        flags.set(AsmFlags::UNWIND, self.eat_word("unwind"));
        let text = self.string()?.into();
        self.expect(b',')?;
        let asm = InlineAsm { text, constraints: self.string()?.into(), flags };
        Ok(self.cx.intern_constant(TypeId::PTR, Constant::InlineAsm(Box::new(asm))))
    }

    /// Pushes the arguments and their attributes, and returns the signature. `written` is that, or the result.
    fn arguments(&mut self, kind: CallKind, offset: usize, written: TypeId) -> Parsed<TypeId> {
        let stated = self.cx.signature(written);
        let base = self.push_result(offset, written)?;
        let (open, mut forwards_varargs) = (self.pos, false);
        self.list(b"()", |this| {
            let start = this.pos;
            if this.peek() == b'.' && kind == CallKind::MustTail && this.eat_ellipsis() {
                forwards_varargs = true;
                return if this.peek() == b')' { Ok(()) } else { Err(this.expected("')'")) };
            }
            let (position, ty) = (this.scratch.types.len() - base - 1, this.ty()?);
            match stated.map(|stated| (stated.params.get(position), stated.variadic)) {
                Some((None, false)) => {
                    fail!(start, "this is one argument more than '{}' takes", this.show(written))
                }
                Some((Some(&param), _)) if param != ty => {
                    fail!(start, "this argument must have type '{}'", this.show(param))
                }
                _ => {}
            }
            let attrs = this.value_attrs()?;
            this.scratch.types.push(ty);
            this.scratch.attribute_sets.push(attrs);
            this.argument(ty)
        })?;
        if kind == CallKind::MustTail {
            let caller = self.cx.signature(self.cx.global(self.body.function()).value_type);
            if caller.is_some_and(|caller| caller.variadic) != forwards_varargs {
                fail!(
                    open,
                    "the arguments of a 'musttail' call end in '...' just when the caller is variadic"
                );
            }
        }
        let Some(stated) = stated else { return Ok(self.pop_signature(base, false)) };
        if self.scratch.types.len() - base - 1 < stated.params.len() {
            fail!(open, "these are fewer arguments than '{}' takes", self.show(written));
        }
        self.scratch.types.truncate(base);
        Ok(written)
    }

    /// Pushes an operand that may be metadata.
    #[inline]
    pub(super) fn argument(&mut self, ty: TypeId) -> Parsed {
        if ty != TypeId::METADATA {
            return self.operand(ty);
        }
        let metadata = if self.peek() == b'!' {
            self.metadata()?
        } else {
            let ty = self.ty()?;
            if self.peek() == b'%' {
                return self.operand(ty);
            }
            Metadata::Value(self.constant(ty)?)
        };
        self.gathered.operands.push(self.cx.intern_constant(TypeId::METADATA, Constant::Metadata(metadata)));
        Ok(())
    }

    fn bundles(&mut self) -> Parsed<BundlesId> {
        let (start, mut shapes) = (self.pos, smallvec::SmallVec::<[BundleShape; 2]>::new());
        self.list(b"[]", |this| {
            let (tag, before) = (this.interned_string()?, this.gathered.operands.len());
            this.list(b"()", |this| this.ty().and_then(|ty| this.argument(ty)))?;
            shapes.push(BundleShape { tag, len: (this.gathered.operands.len() - before) as u32 });
            Ok(())
        })?;
        if shapes.is_empty() {
            fail!(start, "a list of operand bundles cannot be empty");
        }
        Ok(self.body.add_bundles(&shapes))
    }
}

impl<'s> Parser<'s, '_> {
    /// The callee for `name`, which no global has. If it is not declared yet, the body is read again once it is.
    fn redirected(
        &mut self,
        name: Cow<'s, [u8]>,
        signature: TypeId,
        offset: usize,
    ) -> Option<(GlobalId, Upgrade)> {
        let call = (name, signature);
        let callee = self.scope.redirects.callee(&call);
        if callee.is_none() {
            self.scratch.wants.push(Want::Intrinsic { name: call.0, signature, offset });
        }
        callee
    }
}

impl Declarer for Parser<'_, '_> {
    fn context(&self) -> &Context {
        self.cx
    }

    fn intrinsic(&mut self, name: &'static [u8], signature: TypeId) -> Value {
        self.redirected(Cow::Borrowed(name), signature, self.pos)
            .map_or(Value::NULL, |callee| callee.0.into())
    }
}
