//! Variables, functions, aliases and ifuncs.
//!
//! Each is read in two steps. Its header holds all that others need to refer to it, and no constant. The rest may
//! refer to any global and any metadata, so it waits until those have their ids.

use llume_ir::{
    AddrSpace, AttrSetId, Attribute, CodeModel, ComdatId, DllStorage, Function, Global, GlobalId, GlobalKind,
    Linkage, Name, Sanitizers, TlsModel, TypeId, UnnamedAddr, Value, Variable, Visibility,
};

use super::cursor::{Cursor, Ident};
use super::fault::{Fault, Parsed, excerpt, fail};
use super::outline::Item;
use super::parser::Parser;
use super::source_map::Offsets;
use super::symbols::hash_of;

/// A global as far as its header tells.
pub(super) struct Header<'s> {
    pub(super) ident: Ident<'s>,
    /// Its name with that name's hash, unless it is numbered. They are made here, as this runs on all threads.
    pub(super) name: Option<(Name, u64)>,
    pub(super) declares_intrinsic: bool,
    pub(super) global: Global,
    pub(super) rest: Rest,
}

/// Where and how the reading of a global goes on.
pub(super) struct Rest {
    pub(super) item: Item,
    pub(super) name_offset: usize,
    pub(super) offset: usize,
    /// Whether an initializer or a body follows.
    pub(super) is_definition: bool,
    /// For each parameter of a definition, the offset of its name, or else of the token after its attributes.
    pub(super) params: Offsets,
}

impl<'s> Parser<'s, '_> {
    pub(super) fn header(&mut self, item: Item) -> Parsed<Header<'s>> {
        let mut rest =
            Rest { item, name_offset: self.pos, offset: 0, is_definition: true, params: Offsets::new() };
        let mut global = Global::new(TypeId::VOID, GlobalKind::Alias(Value::NULL));
        let ident = if self.peek() == b'@' {
            let ident = self.ident()?;
            self.expect(b'=')?;
            self.variable_or_alias_header(&mut global, &mut rest).map(|()| ident)?
        } else {
            self.function_header(&mut global, &mut rest)?
        };
        rest.offset = self.pos;
        self.stay_within(item)?;
        let text = if let Ident::Name(text) = &ident { &**text } else { &[] };
        let name = (!text.is_empty()).then(|| (self.cx.intern_name(text), hash_of(text)));
        let declares_intrinsic =
            text.starts_with(b"llvm.") && !rest.is_definition && global.as_function().is_some();
        Ok(Header { ident, name, declares_intrinsic, global, rest })
    }

    /// Reads the linkage and what goes with it, and returns the linkage if it is written.
    fn linkage(&mut self, global: &mut Global) -> Parsed<Option<Linkage>> {
        let start = self.pos;
        let linkage = self.eat_keyword(Linkage::from_name);
        global.linkage = linkage.unwrap_or_default();
        global.dso_local = !self.eat_word("dso_preemptable") && self.eat_word("dso_local");
        global.visibility = self.eat_keyword(Visibility::from_name).unwrap_or_default();
        global.dll_storage = self.eat_keyword(DllStorage::from_name);
        if global.linkage.is_local()
            && (global.visibility != Visibility::Default || global.dll_storage.is_some())
        {
            fail!(start, "a symbol with local linkage can have no visibility and no DLL storage class");
        }
        Ok(linkage)
    }

    fn variable_or_alias_header(&mut self, global: &mut Global, rest: &mut Rest) -> Parsed {
        let linkage = self.linkage(global)?;
        if self.eat_word("thread_local") {
            let named = |word| TlsModel::from_name(word).filter(|&model| model != TlsModel::GeneralDynamic);
            let model =
                |parser: &mut Self| parser.keyword("'localdynamic', 'initialexec' or 'localexec'", named);
            let model =
                if self.peek() == b'(' { self.in_parentheses(model)? } else { TlsModel::GeneralDynamic };
            global.thread_local = Some(model);
        }
        global.unnamed_addr = self.eat_keyword(UnnamedAddr::from_name);
        if self.at_word("alias") || self.at_word("ifunc") {
            if self.at_word("ifunc") {
                global.kind = GlobalKind::IFunc(Value::NULL);
            }
            self.skip_token();
            global.value_type = self.ty()?;
            self.expect(b',')?;
            global.addr_space = self.aliasee_space()?;
            return Ok(());
        }
        let mut variable = Variable::default();
        global.addr_space = self.addr_space()?.unwrap_or_default();
        variable.externally_initialized = self.eat_word("externally_initialized");
        variable.is_constant = self.eat_word("constant");
        if !variable.is_constant && !self.eat_word("global") {
            return Err(self.expected("'global' or 'constant'"));
        }
        let (start, ty) = (self.pos, self.ty()?);
        if [TypeId::LABEL, TypeId::METADATA, TypeId::TOKEN].contains(&ty) || self.cx.signature(ty).is_some() {
            fail!(start, "a global variable cannot hold '{}'", self.show(ty));
        }
        (global.value_type, global.kind) = (ty, GlobalKind::Variable(variable));
        rest.is_definition = !matches!(linkage, Some(Linkage::External | Linkage::ExternWeak));
        Ok(())
    }

    /// Whether an aliasee that is written without its type is at the cursor.
    fn at_bare_aliasee(&self) -> bool {
        matches!(self.word(), b"bitcast" | b"getelementptr" | b"addrspacecast" | b"inttoptr")
    }

    /// Looks ahead for the address space of an aliasee.
    fn aliasee_space(&mut self) -> Parsed<AddrSpace> {
        let start = self.pos;
        let ty = if self.at_bare_aliasee() { self.cx.type_of(self.expression()?) } else { self.ty()? };
        self.pos = start;
        self.cx.addr_space(ty).ok_or_else(|| Fault::new(start, "an alias or an ifunc needs a pointer"))
    }

    fn function_header(&mut self, global: &mut Global, rest: &mut Rest) -> Parsed<Ident<'s>> {
        rest.is_definition = self.eat_word("define");
        if !rest.is_definition {
            self.expect_word("declare")?;
            self.skip_attachments();
        }
        self.linkage(global)?;
        let mut function = Function::default();
        function.calling_conv = self.calling_conv()?;
        let result_attrs = self.value_attrs()?;
        let (offset, result) = (self.pos, self.type_or_void()?);
        if self.cx.signature(result).is_some() {
            fail!(offset, "a function cannot return a function");
        }
        rest.name_offset = self.pos;
        if self.peek() != b'@' {
            return Err(self.expected("the name of a function"));
        }
        let ident = self.ident()?;

        let base = self.push_result(offset, result)?;
        self.start_attr_list(result_attrs);
        let variadic = self.parameters(|parser| {
            let attrs = parser.value_attrs()?;
            parser.scratch.attribute_sets.push(attrs);
            if rest.is_definition {
                rest.params.push(parser.pos as u32);
            }
            if parser.peek() == b'%' { parser.ident().map(drop) } else { Ok(()) }
        })?;
        global.value_type = self.pop_signature(base, variadic);

        global.unnamed_addr = self.eat_keyword(UnnamedAddr::from_name);
        global.addr_space = self.addr_space()?.unwrap_or(self.cx.data_layout().program_space());
        let mut attrs = self.function_attrs()?;
        global.align = self.cx.attr_set(attrs).align();
        if global.align.is_some() {
            let mut others = self.cx.attr_set(attrs).clone();
            others.retain(|attribute| !matches!(attribute, Attribute::Align(_)));
            attrs = self.cx.intern_attr_set(others);
        }
        function.attrs = self.finish_attr_list(attrs);
        while self.placement(global, rest.name_offset)? {}
        if self.eat_word("gc") {
            function.gc = Some(self.interned_string()?);
        }
        global.kind = GlobalKind::Function(function);
        Ok(ident)
    }

    /// Moves past the metadata after `declare`, which cannot be read yet.
    fn skip_attachments(&mut self) {
        let (mut depth, mut after_lone_sigil) = (0usize, false);
        while !self.at_end() && (depth > 0 || after_lone_sigil || matches!(self.peek(), b'!' | b'(')) {
            after_lone_sigil = self.peek() == b'!' && self.token_end() == self.pos + 1;
            match self.peek() {
                b'(' | b'{' => depth += 1,
                b')' | b'}' => depth -= 1,
                // A comment that has no end.
                b'/' => return,
                _ => {}
            }
            self.skip_token();
        }
    }

    /// Reads one of the properties that variables and functions share, and tells whether there was one.
    fn placement(&mut self, global: &mut Global, name_offset: usize) -> Parsed<bool> {
        let cx = self.cx;
        let unless_empty = |name| Some(name).filter(|&name| !cx.name(name).is_empty());
        if self.eat_word("align") {
            global.align = Some(self.align()?);
        } else if self.eat_word("section") {
            global.section = unless_empty(self.interned_string()?);
        } else if self.eat_word("partition") {
            global.partition = unless_empty(self.interned_string()?);
        } else if self.at_word("comdat") {
            global.comdat = Some(self.comdat(name_offset)?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// `comdat($name)`, or `comdat` for the one that is named as the global is.
    fn comdat(&mut self, name_offset: usize) -> Parsed<ComdatId> {
        let start = self.pos;
        self.skip_token();
        let ident = if self.peek() == b'(' {
            Ident::Name(self.in_parentheses(|parser| parser.comdat_name())?)
        } else {
            Cursor::at(self.text, name_offset).ident()?
        };
        let Ident::Name(name) = ident else { fail!(start, "a global without a name must name its comdat") };
        match self.scope.comdats.get(&name) {
            Some(&id) => Ok(id),
            None => fail!(start, "use of undefined comdat '${}'", excerpt(&name)),
        }
    }

    /// Reads what follows the header of a global, up to its body if it has one.
    pub(super) fn complete(&mut self, id: GlobalId, rest: &Rest) -> Parsed<Global> {
        let mut global = self.cx.global(id).clone();
        self.pos = rest.offset;
        match &mut global.kind {
            GlobalKind::Function(function) => {
                for (word, constant) in [
                    ("prefix", &mut function.prefix),
                    ("prologue", &mut function.prologue),
                    ("personality", &mut function.personality),
                ] {
                    if self.eat_word(word) {
                        *constant = Some(self.typed_constant()?);
                    }
                }
                let after = self.pos;
                if !rest.is_definition {
                    self.seek(rest.item.start() + "declare".len());
                }
                while self.at_attachment() {
                    global.metadata.push(self.attachment()?);
                }
                if !rest.is_definition {
                    self.pos = after;
                }
                return Ok(global);
            }
            GlobalKind::Variable(variable) if rest.is_definition => {
                variable.initializer = Some(self.constant(global.value_type)?);
            }
            GlobalKind::Alias(target) | GlobalKind::IFunc(target) => {
                *target = if self.at_bare_aliasee() { self.expression()? } else { self.typed_constant()? };
            }
            _ => {}
        }
        while self.eat(b',') {
            self.property(&mut global, rest.name_offset)?;
        }
        if let Some(variable) = global.as_variable_mut() {
            variable.attrs = Some(self.function_attrs()?).filter(|&attrs| attrs != AttrSetId::EMPTY);
        }
        Ok(global)
    }

    /// What follows a comma in a variable, an alias or an ifunc.
    fn property(&mut self, global: &mut Global, name_offset: usize) -> Parsed {
        if self.at_metadata_name() && !matches!(global.kind, GlobalKind::Alias(_)) {
            global.metadata.push(self.attachment()?);
            return Ok(());
        }
        if (global.as_variable().is_some() || self.at_word("partition"))
            && self.placement(global, name_offset)?
        {
            return Ok(());
        }
        let Some(variable) = global.as_variable_mut() else { return Err(self.expected("'partition'")) };
        if self.eat_word("code_model") {
            let start = self.pos;
            variable.code_model = Some(
                CodeModel::from_name(&self.string()?).ok_or_else(|| self.undefined("code model", start))?,
            );
            return Ok(());
        }
        variable.sanitizers |= self.keyword("a property of a global variable", |word| match word {
            b"no_sanitize_address" => Some(Sanitizers::NO_ADDRESS),
            b"no_sanitize_hwaddress" => Some(Sanitizers::NO_HWADDRESS),
            b"sanitize_memtag" => Some(Sanitizers::MEMTAG),
            b"sanitize_address_dyninit" => Some(Sanitizers::ADDRESS_DYNINIT),
            _ => None,
        })?;
        Ok(())
    }
}
