//! The order in which a module is read. Each stage needs only what the ones before it have defined.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use llume_ir::upgrade::{Modern, is_of_a_target, is_replaced_call_by_call};
use llume_ir::{BlockId, Body, Global, GlobalId, Id, Intrinsic, MdId, Module, TypeId, parallel};
use rustc_hash::{FxHashMap, FxHashSet};

use super::body::BodyParser;
use super::cursor::{Cursor, Ident};
use super::fault::{Fault, Parsed, excerpt, fail};
use super::globals::{Header, Rest};
use super::outline::{Item, ItemKind, Outline};
use super::parser::{AddressedBlock, Parser, Scope, Scratch, Want};
use super::source_map::{BodySource, GlobalSource, SourceMap};
use super::symbols::{Numbered, Symbols};
use super::workers::{Worker, Workers};

pub(super) struct Reader<'s> {
    pub(super) text: &'s [u8],
    pub(super) outline: &'s Outline,
    pub(super) module: Module,
    pub(super) scope: Scope<'s>,
    workers: Workers<'s>,
    sources: SourceMap,
    addressed_blocks: Vec<AddressedBlock>,
}

/// What the second step of reading a global gives.
struct Completed<'s> {
    global: Global,
    body: Option<(Box<Body>, BodySource)>,
    wants: Vec<Want<'s>>,
    addressed_blocks: Vec<AddressedBlock>,
}

impl<'s> Reader<'s> {
    pub(super) fn read(text: &'s [u8], outline: &'s Outline) -> Parsed<(Module, SourceMap)> {
        let mut reader = Self {
            text,
            outline,
            module: Module::new(),
            scope: Scope::default(),
            workers: Workers::default(),
            sources: SourceMap::default(),
            addressed_blocks: Vec::new(),
        };
        reader.settings()?;
        reader.named_types()?;
        reader.comdats()?;
        reader.attribute_groups()?;
        let globals = reader.headers()?;
        reader.nodes()?;
        reader.module.context_mut().pack();
        reader.complete_globals(globals)?;
        reader.module.context_mut().pack();
        reader.trailers()?;
        reader.find_addressed_blocks()?;
        reader.scope.redirects.drop_unused(&mut reader.module);
        Ok((reader.module, reader.sources))
    }

    fn parser<'m>(&'m self, offset: usize, scratch: &'m mut Scratch<'s>) -> Parser<'s, 'm> {
        Parser::new(Cursor::at(self.text, offset), &self.module, &self.scope, scratch)
    }

    /// Parses something on this thread.
    pub(super) fn parse_at<T>(
        &self,
        offset: usize,
        parse: impl FnOnce(&mut Parser<'s, '_>) -> Parsed<T>,
    ) -> Parsed<T> {
        self.workers.with(|worker| parse(&mut self.parser(offset, &mut worker.scratch)))
    }

    #[cold]
    pub(super) fn redefinition(&self, offset: usize) -> Fault {
        Fault::new(offset, format!("'{}' is defined twice", Cursor::at(self.text, 0).token_at(offset)))
    }

    /// Gives every global its id, and returns those that have more to be read.
    fn headers(&mut self) -> Parsed<Vec<(GlobalId, Rest)>> {
        let items = self.outline.items(ItemKind::Global);
        let header = |worker: &mut Worker<'s>, &item: &Item| {
            let header = self.parser(item.start(), &mut worker.scratch).header(item);
            worker.scratch.addressed_blocks.clear();
            header
        };
        let headers = self.workers.map(items, |&item| item, header)?;
        let mut symbols = Symbols::with_capacity(items.len());
        let (mut pending, mut old) = (Vec::with_capacity(items.len()), Vec::new());
        self.module.context_mut().reserve_globals(items.len());
        self.sources.globals.reserve(items.len());
        let mut next_number = 0;
        for Header { ident, name, declares_intrinsic, mut global, rest } in headers {
            let cx = self.module.context_mut();
            if declares_intrinsic && let Ident::Name(name) = &ident {
                let modern = Modern::of(cx, name, global.value_type);
                if is_replaced_call_by_call(name) || modern.as_ref().is_some_and(|modern| !modern.is(name)) {
                    old.push((name.clone(), global, modern, rest));
                    continue;
                }
                let attrs =
                    Intrinsic::from_name(name).and_then(|known| known.attributes(cx, global.value_type));
                if let (Some(function), Some(attrs)) = (global.as_function_mut(), attrs) {
                    function.attrs = attrs;
                }
            }
            let address = cx.ptr_type(global.addr_space);
            let Ok(id) = cx.add_global_as(name.map(|name| name.0), global) else {
                return Err(self.redefinition(rest.name_offset));
            };
            match (ident, name) {
                (Ident::Name(name), Some((_, hash))) => symbols.insert_name(hash, name, (id, address)),
                (ident, _) => {
                    let number = if let Ident::Number(number) = ident { number.into() } else { next_number };
                    let Some(number) = u32::try_from(number).ok().filter(|_| number >= next_number) else {
                        fail!(rest.name_offset, "the number here must be {next_number} or greater");
                    };
                    next_number = u64::from(number) + 1;
                    symbols.insert(Ident::Number(number), (id, address))
                }
            };
            self.sources
                .globals
                .push(GlobalSource { name: rest.name_offset as u32, ..GlobalSource::default() });
            pending.push((id, rest));
        }
        self.scope.globals = Some(symbols);
        // As in LLVM, what replaces an old declaration comes after all others.
        let mut seen = FxHashSet::default();
        for (name, global, modern, rest) in old {
            self.parse_at(rest.offset, |parser| parser.finish(rest.item))?;
            if !seen.insert(name.clone()) {
                return Err(self.redefinition(rest.name_offset));
            }
            if let Some(modern) = modern.filter(|_| !is_replaced_call_by_call(&name)) {
                self.redirect((name, global.value_type), modern, rest.name_offset)?;
            }
        }
        Ok(pending)
    }

    fn redirect(&mut self, call: (Cow<'s, [u8]>, TypeId), modern: Modern, offset: usize) -> Parsed {
        self.scope.redirects.add(self.module.context_mut(), call, modern, offset)?;
        while self.sources.globals.len() < self.module.context().global_capacity() {
            self.sources.globals.push(GlobalSource { name: offset as u32, ..GlobalSource::default() });
        }
        Ok(())
    }

    fn nodes(&mut self) -> Parsed {
        let items = self.outline.items(ItemKind::Node);
        self.scope.nodes = Numbered::new(4 * items.len() + 1024);
        let mut jobs = Vec::with_capacity(items.len());
        let (text, cx) = (self.text, self.module.context_mut());
        let number_of = |item: &Item| Cursor::at(&text[..item.end()], item.start()).node_number();
        let (ids, numbers) =
            parallel::join(|| cx.reserve_nodes(items.len()), || Vec::from_iter(items.iter().map(number_of)));
        for ((&item, id), number) in items.iter().zip(ids).zip(numbers) {
            if self.scope.nodes.insert(number?, id).is_some() {
                return Err(self.redefinition(item.start()));
            }
            *self.sources.nodes.entry(id) = item.start() as u32;
            jobs.push((id, item));
        }
        let found = Mutex::new(Vec::new());
        let nodes = self.workers.map(
            &jobs,
            |job| job.1,
            |worker, &(id, item): &(MdId, _)| {
                let mut parser = self.parser(item.start(), &mut worker.scratch);
                let node = parser.node_definition(id)?;
                parser.finish(item)?;
                if !worker.scratch.addressed_blocks.is_empty() {
                    let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
                    found.append(&mut worker.scratch.addressed_blocks);
                }
                Ok((id, node))
            },
        )?;
        self.addressed_blocks = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(merged) = self.module.context_mut().define_nodes(nodes) {
            self.scope.nodes.values_mut().for_each(|id| *id = merged[*id]);
        }
        Ok(())
    }

    /// Reads initializers and bodies. Those that want something added to the module are read again after that.
    fn complete_globals(&mut self, mut pending: Vec<(GlobalId, Rest)>) -> Parsed {
        while !pending.is_empty() {
            let results = self.workers.map(
                &pending,
                |job| job.1.item,
                |worker, (id, rest)| self.complete(worker, *id, rest),
            )?;
            let (mut again, mut wants) = (Vec::new(), Vec::new());
            for ((id, rest), completed) in pending.into_iter().zip(results) {
                if !completed.wants.is_empty() {
                    wants.extend(completed.wants);
                    again.push((id, rest));
                    continue;
                }
                self.module.context_mut().redefine_global(id, completed.global);
                self.addressed_blocks.extend(completed.addressed_blocks);
                if let Some((body, source)) = completed.body {
                    self.module.set_body(body);
                    (self.sources.globals[id].body, self.sources.globals[id].params) = (source, rest.params);
                }
            }
            self.grant(wants)?;
            pending = again;
        }
        Ok(())
    }

    fn complete(&self, worker: &mut Worker<'s>, id: GlobalId, rest: &Rest) -> Parsed<Completed<'s>> {
        let mut parser = self.parser(rest.offset, &mut worker.scratch);
        let global = parser.complete(id, rest)?;
        let body = if rest.is_definition && global.as_function().is_some() {
            let (body, source) = BodyParser::read(parser, &mut worker.body, id, rest)?;
            Some((Box::new(body), source))
        } else {
            parser.finish(rest.item).map(|()| None)?
        };
        let wants = std::mem::take(&mut worker.scratch.wants);
        Ok(Completed {
            global,
            body,
            wants,
            addressed_blocks: std::mem::take(&mut worker.scratch.addressed_blocks),
        })
    }

    fn grant(&mut self, wants: Vec<Want<'s>>) -> Parsed {
        let (mut seen, mut intrinsics) = (FxHashSet::default(), Vec::new());
        for want in wants {
            match want {
                Want::MetadataKind(name) => drop(self.module.context_mut().add_metadata_kind(name)),
                Want::Intrinsic { name, signature, offset } if seen.insert((name.clone(), signature)) => {
                    intrinsics.push((name, signature, offset));
                }
                Want::Intrinsic { .. } => {}
            }
        }
        // LLVM declares them in the order of their names.
        intrinsics.sort_by(|first, second| first.0.cmp(&second.0).then(second.2.cmp(&first.2)));
        for (name, signature, offset) in intrinsics {
            let modern = match Modern::of(self.module.context(), &name, signature) {
                Some(modern) => modern,
                None if is_of_a_target(&name) => Modern::as_written(&name, signature),
                None if Intrinsic::from_name(&name) == Some(Intrinsic::Other) => {
                    fail!(offset, "'@{}' must be declared: it is not a known intrinsic", excerpt(&name))
                }
                None => fail!(offset, "this call does not have the signature of '@{}'", excerpt(&name)),
            };
            self.redirect((name, signature), modern, offset)?;
        }
        Ok(())
    }

    fn find_addressed_blocks(&mut self) -> Parsed {
        let mut wanted = std::mem::take(&mut self.addressed_blocks);
        wanted.sort_by_key(|block| (block.function, block.offset));
        for group in wanted.chunk_by(|first, second| first.function == second.function) {
            let Some((_, body)) = self.module.body_mut(group[0].function) else {
                fail!(group[0].offset, "only a function that is defined here has blocks");
            };
            let sources = &self.sources.globals[group[0].function].body.blocks;
            let (mut numbered, mut named) = (FxHashMap::default(), FxHashMap::default());
            for (index, source) in sources.iter().enumerate() {
                let block = BlockId::new(index);
                match source.number {
                    Some(number) => numbered.insert(number, block),
                    None => named.insert(body.name(block).unwrap_or_default().to_vec(), block),
                };
            }
            for &AddressedBlock { label, offset, .. } in group {
                let mut cursor = Cursor::at(self.text, offset);
                let block = match cursor.ident()? {
                    Ident::Number(number) => numbered.get(&number),
                    Ident::Name(name) => named.get(&*name),
                };
                let Some(&block) = block else {
                    fail!(offset, "the function has no block '{}'", cursor.token_at(offset))
                };
                body.take_address(block, label);
            }
        }
        Ok(())
    }
}
