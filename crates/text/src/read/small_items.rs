//! The items that are few and short, and so are read on one thread.

use llume_ir::upgrade::implied_data_layout;
use llume_ir::{Comdat, ComdatSelection, NamedMetadata};
use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::encoding::{content_start, looks_like_c};
use super::fault::{Fault, Parsed, excerpt, fail};
use super::outline::ItemKind;
use super::parser::Parser;
use super::stages::Reader;
use super::symbols::Numbered;

impl Reader<'_> {
    /// The target, the name of the source and the module's assembly.
    pub(super) fn settings(&mut self) -> Parsed {
        for &item in self.outline.items(ItemKind::Setting) {
            let (key, offset, value) = self.parse_at(item.start(), |parser| {
                let setting = (parser.setting_key()?, parser.pos, parser.string()?);
                parser.finish(item).map(|()| setting)
            })?;
            let cx = self.module.context_mut();
            match key {
                Setting::Triple => cx.triple = value.into(),
                Setting::SourceFilename => cx.source_filename = Some(value.into()),
                Setting::DataLayout => match String::from_utf8_lossy(&value).parse() {
                    Ok(layout) => cx.set_data_layout(layout),
                    Err(error) => fail!(offset, "{}", excerpt(error.to_string().as_bytes())),
                },
                Setting::Asm => {
                    cx.module_asm.extend_from_slice(&value);
                    if cx.module_asm.last().is_some_and(|&last| last != b'\n') {
                        cx.module_asm.push(b'\n');
                    }
                }
            }
        }
        let cx = self.module.context_mut();
        if let Some(layout) = implied_data_layout(&cx.triple).filter(|_| cx.data_layout().as_str().is_empty())
        {
            cx.set_data_layout(layout);
        }
        Ok(())
    }

    pub(super) fn comdats(&mut self) -> Parsed {
        for &item in self.outline.items(ItemKind::Comdat) {
            let (name, selection) = self.parse_at(item.start(), |parser| {
                let name = parser.comdat_name()?;
                parser.expect(b'=')?;
                parser.expect_word("comdat")?;
                let selection = parser.keyword("a selection such as 'any'", ComdatSelection::from_name)?;
                parser.finish(item).map(|()| (name, selection))
            })?;
            let cx = self.module.context_mut();
            let id = cx.add_comdat(Comdat { name: cx.intern_name(&name), selection });
            if self.scope.comdats.insert(name, id).is_some() {
                return Err(self.redefinition(item.start()));
            }
        }
        Ok(())
    }

    pub(super) fn attribute_groups(&mut self) -> Parsed {
        let items = self.outline.items(ItemKind::AttributeGroup);
        let mut groups = Numbered::new(items.len() + 1024);
        for &item in items {
            let (number, set) = self.parse_at(item.start(), |parser| {
                parser.attribute_group().and_then(|group| parser.finish(item).map(|()| group))
            })?;
            // As in LLVM, the last definition of a group counts.
            groups.insert(number, set);
        }
        self.scope.attribute_groups = groups;
        Ok(())
    }

    /// Named metadata, and what LLVM's `opt` also reads and leaves out: use-list orders and summaries.
    pub(super) fn trailers(&mut self) -> Parsed {
        let (mut named, mut positions) = (Vec::<NamedMetadata>::new(), FxHashMap::default());
        for &item in self.outline.items(ItemKind::Trailer) {
            self.parse_at(item.start(), |parser| {
                match parser.peek() {
                    b'!' => {
                        let name = parser.cx.intern_name(parser.metadata_name());
                        let position = *positions.entry(name).or_insert(named.len());
                        if position == named.len() {
                            named.push(NamedMetadata { name, nodes: Vec::new() });
                        }
                        parser.expect(b'=')?;
                        parser.expect(b'!')?;
                        parser.list(b"{}", |parser| {
                            parser.node().map(|node| named[position].nodes.push(node))
                        })?;
                    }
                    b'^' => parser.summary()?,
                    _ => parser.module_use_list_order()?,
                }
                parser.finish(item)
            })?;
        }
        *self.module.context_mut().named_metadata_mut() = named;
        Ok(())
    }
}

enum Setting {
    Triple,
    DataLayout,
    SourceFilename,
    Asm,
}

impl Parser<'_, '_> {
    /// Reads a setting up to its string.
    fn setting_key(&mut self) -> Parsed<Setting> {
        let key = if self.eat_word("module") {
            return self.expect_word("asm").map(|()| Setting::Asm);
        } else if self.eat_word("source_filename") {
            Setting::SourceFilename
        } else if self.eat_word("target") {
            self.keyword("'triple' or 'datalayout'", |word| match word {
                b"triple" => Some(Setting::Triple),
                b"datalayout" => Some(Setting::DataLayout),
                _ => None,
            })?
        } else {
            return Err(self.not_ir());
        };
        self.expect(b'=').map(|()| key)
    }

    fn not_ir(&self) -> Fault {
        let mut first = Cursor::at(self.text, 0);
        first.seek(content_start(self.text));
        if first.pos == self.pos && looks_like_c(self.rest()) {
            let advice = "compile it with `clang -S -emit-llvm`";
            return Fault::new(self.pos, format!("this looks like C or C++ source, not LLVM IR: {advice}"));
        }
        self.expected("a definition or a declaration")
    }

    fn module_use_list_order(&mut self) -> Parsed {
        if self.eat_word("uselistorder_bb") {
            self.global()?;
            self.expect(b',')?;
            self.ident()?;
        } else {
            self.expect_word("uselistorder")?;
            self.typed_constant()?;
        }
        self.use_list_order()
    }

    /// `, { 1, 0 }`
    pub(super) fn use_list_order(&mut self) -> Parsed {
        self.expect(b',')?;
        let (start, mut order) = (self.pos, Vec::new());
        self.list(b"{}", |parser| parser.u32().map(|index| order.push(index)))?;
        let changes = !order.is_sorted();
        order.sort_unstable();
        if !changes || !order.iter().copied().eq(0..order.len() as u32) {
            fail!(start, "a use-list order must be another order of the numbers from zero up");
        }
        Ok(())
    }

    /// `^0 = tag: ...`
    fn summary(&mut self) -> Parsed {
        self.sigil_number()?;
        self.expect(b'=')?;
        let tags: [&[u8]; 6] =
            [b"gv", b"module", b"typeid", b"typeidCompatibleVTable", b"flags", b"blockcount"];
        self.keyword("the kind of a summary entry", |word| tags.contains(&word).then_some(()))?;
        self.expect(b':')?;
        if self.peek() != b'(' {
            return self.u64().map(drop);
        }
        let mut depth = 0usize;
        loop {
            match self.peek() {
                _ if self.at_end() || self.rest().starts_with(b"/*") => return Err(self.expected("')'")),
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ => {}
            }
            self.skip_token();
            if depth == 0 {
                return Ok(());
            }
        }
    }
}
