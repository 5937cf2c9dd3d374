//! The order in which a module is read. Each stage needs only what the ones before it have defined.

use std::sync::atomic::{AtomicUsize, Ordering};

use llume_ir::upgrade::{UpgradeError, expand_retired_expressions, upgrade_module};
use llume_ir::{BlockId, Body, GlobalId, Id, MdId, MdKind, MdNode, Module, parallel};
use rustc_hash::FxHashSet;

use super::attributes::{Groups, read_groups, read_lists};
use super::constants::{AddressedBlock, Consequences, ConstantReader};
use super::container::Contents;
use super::function::{FunctionReader, Worker};
use super::globals::{HeaderReader, Headers};
use super::metadata::MetadataReader;
use super::tables::{Scoped, Tables};
use super::types::read_types;
use crate::fault::{Decoded, Fault, fail};
use crate::format::codes::{block, metadata};
use crate::stream::{BLOCK_INFO, Entry, Extent, Record, Stream};

/// A thread takes function blocks until they make up this many bytes.
const BATCH_BYTES: usize = 64 << 10;

struct ModuleReader<'a> {
    stream: Stream<'a>,
    /// The blocks inside the module block.
    blocks: Vec<Extent>,
    module: Module,
    tables: Tables,
    consequences: Vec<Consequences>,
}

/// A body, and the metadata on its function.
type Definition = (Box<Body>, Vec<(MdKind, MdId)>);

/// What one thread has made of a batch of function blocks.
#[derive(Default)]
struct Batch {
    bodies: Vec<Definition>,
    nodes: Vec<(MdId, MdNode)>,
    consequences: Consequences,
}

pub(super) fn read(Contents { mut stream, module: extent, strings }: Contents<'_>) -> Decoded<Module> {
    let blocks = nested_blocks(&stream, extent)?;
    for &info in blocks.iter().filter(|nested| nested.id == BLOCK_INFO) {
        stream.read_block_info(info)?;
    }
    let (module, tables, consequences) = Default::default();
    let mut reader = ModuleReader { stream, blocks, module, tables, consequences };
    reader.types_and_attributes(extent)?;
    reader.name_tables()?;
    let mut header_reader = HeaderReader::new(reader.module.context_mut(), &mut reader.tables, strings);
    reader.stream.for_each_record(extent, &mut Record::default(), |record| header_reader.record(record))?;
    let headers = header_reader.finish();
    reader.constants(&headers)?;
    reader.metadata()?;
    reader.module.context_mut().pack();
    reader.bodies(&headers).map_err(|fault| fault.at(extent.start))?;
    reader.finish(&headers)
}

fn nested_blocks(stream: &Stream<'_>, extent: Extent) -> Decoded<Vec<Extent>> {
    let (mut block, mut record, mut nested) = (stream.enter(extent), Record::default(), Vec::new());
    while let Some(entry) = block.next(&mut record)? {
        if let Entry::Block(extent) = entry {
            nested.push(extent);
        }
    }
    Ok(nested)
}

impl ModuleReader<'_> {
    fn all(&self, id: u32) -> Vec<Extent> {
        self.blocks.iter().copied().filter(|nested| nested.id == id).collect()
    }

    fn only(&self, id: u32) -> Decoded<Option<Extent>> {
        match self.all(id)[..] {
            [_, second, ..] => Err(Fault::new("a module has two blocks of this kind").at(second.start)),
            ref at_most_one => Ok(at_most_one.first().copied()),
        }
    }

    fn types_and_attributes(&mut self, module: Extent) -> Decoded {
        if let Some(extent) = self.only(block::TYPES)? {
            self.tables.types = read_types(self.module.context_mut(), &self.stream, extent)?;
        }
        let cx = self.module.context();
        let groups = match self.only(block::ATTRIBUTE_GROUPS)? {
            Some(extent) => read_groups(cx, &self.tables.types, &self.stream, extent)?,
            None => Groups::default(),
        };
        if let Some(extent) = self.only(block::ATTRIBUTE_LISTS)? {
            // A parameter or an argument takes at least a bit.
            let slots = 8 * (module.end - module.start);
            self.tables.attr_lists = read_lists(cx, &groups, &self.stream, extent, slots)?;
        }
        Ok(())
    }

    /// The kinds of metadata, the tags of bundles and the synchronization scopes.
    fn name_tables(&mut self) -> Decoded {
        let (cx, tables) = (self.module.context_mut(), &mut self.tables);
        let is_table =
            |it: &&Extent| [block::METADATA_KINDS, block::BUNDLE_TAGS, block::SYNC_SCOPES].contains(&it.id);
        for &extent in self.blocks.iter().filter(is_table) {
            self.stream.for_each_record(extent, &mut Record::default(), |record| {
                let mut operands = record.operands();
                match extent.id {
                    block::BUNDLE_TAGS => tables.bundle_tags.push(cx.intern_name(operands.bytes())),
                    block::SYNC_SCOPES => {
                        tables
                            .sync_scopes
                            .push((!operands.is_empty()).then(|| cx.intern_name(operands.bytes())));
                    }
                    _ if record.code != metadata::KIND || operands.0.len() < 2 => {
                        return Err(record.unknown("a kind of metadata"));
                    }
                    _ => {
                        _ = tables
                            .metadata_kinds
                            .insert(operands.next()?, cx.add_metadata_kind(operands.bytes()))
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn constants(&mut self, headers: &Headers) -> Decoded {
        let mut reader = ConstantReader::default();
        for extent in self.all(block::CONSTANTS) {
            let mut values = Scoped { outer: &[], inner: &mut self.tables.values };
            let source = (&self.stream, extent, &mut Record::default());
            reader.read((self.module.context(), &self.tables.types), source, &mut values)?;
        }
        self.consequences.push(reader.consequences);
        headers.fill_in_constants(self.module.context_mut(), &self.tables.values)
    }

    fn metadata(&mut self) -> Decoded {
        let (mut reader, mut entries, mut names) =
            (MetadataReader::default(), Vec::new(), FxHashSet::default());
        for extent in self.all(block::METADATA) {
            let cx = self.module.context_mut();
            let values = Scoped { outer: &self.tables.values, inner: &mut Vec::new() };
            let mut entries = Scoped { outer: &[], inner: &mut entries };
            reader.read(cx, (&self.stream, extent, &mut Record::default()), &values, &mut entries)?;
            reader.definitions.drain(..).for_each(|(id, node)| cx.define_node(id, node));
            let found = reader.module_metadata(cx, &self.tables, &entries)?;
            if !found.named.iter().all(|named| names.insert(named.name)) {
                return Err(Fault::new("named metadata is defined twice").at(extent.start));
            }
            cx.named_metadata_mut().extend(found.named);
            for (global, kind, node) in found.attachments {
                cx.global_mut(global).metadata.push((kind, node));
            }
        }
        self.tables.metadata = entries;
        Ok(())
    }

    fn bodies(&mut self, headers: &Headers) -> Decoded {
        let blocks = self.all(block::FUNCTION);
        if blocks.len() != headers.defined.len() {
            fail!("the module defines {} functions, but has {} bodies", headers.defined.len(), blocks.len());
        }
        let jobs: Vec<(GlobalId, Extent)> = headers.defined.iter().copied().zip(blocks).collect();
        let batches: Vec<_> =
            jobs.chunk_by(|a, b| a.1.start / BATCH_BYTES == b.1.start / BATCH_BYTES).collect();
        // What comes after a fault cannot change the outcome.
        let first_fault = AtomicUsize::new(usize::MAX);
        let results = parallel::map(&batches, |batch| {
            let start = batch[0].1.start;
            if start > first_fault.load(Ordering::Relaxed) {
                return Ok(Batch::default());
            }
            self.batch(batch).inspect_err(|_| _ = first_fault.fetch_min(start, Ordering::Relaxed))
        });
        for batch in results {
            let Batch { bodies, nodes, consequences } = batch?;
            for (body, attachments) in bodies {
                self.module.context_mut().global_mut(body.function()).metadata.extend(attachments);
                self.module.set_body(body);
            }
            nodes.into_iter().for_each(|(id, node)| self.module.context_mut().define_node(id, node));
            self.consequences.push(consequences);
        }
        Ok(())
    }

    fn batch(&self, jobs: &[(GlobalId, Extent)]) -> Decoded<Batch> {
        let (mut worker, mut bodies) = (Worker::default(), Vec::with_capacity(jobs.len()));
        for &(function, extent) in jobs {
            let (mut reader, record, constants) = worker.start(self.module.context(), &self.tables, function);
            reader.read((&self.stream, extent, record), constants, FunctionReader::instruction)?;
            reader.finish_debug_records()?;
            bodies.push((Box::new(reader.body), reader.attachments));
        }
        Ok(Batch { bodies, nodes: worker.metadata.definitions, consequences: worker.constants.consequences })
    }

    /// Finds the basic blocks whose address is taken, and upgrades old forms.
    fn finish(mut self, headers: &Headers) -> Decoded<Module> {
        let addressed = self.consequences.iter().flat_map(|found| &found.addressed_blocks);
        for &AddressedBlock { function, index, label, offset } in addressed {
            let body = self.module.body_mut(function).map(|(_, body)| body);
            let Some(body) = body.filter(|body| index < body.block_capacity() as u64) else {
                return Err(Fault::new("a 'blockaddress' names no basic block").at(offset));
            };
            body.take_address(BlockId::new(index as usize), label);
        }
        let place = |error: UpgradeError| {
            Fault::new(error.message).at(headers.offsets.get(error.global).copied().unwrap_or(0))
        };
        if self.consequences.iter().any(|found| found.has_retired_expressions) {
            expand_retired_expressions(&mut self.module).map_err(place)?;
        }
        upgrade_module(&mut self.module).map_err(place)?;
        self.module.context_mut().pack();
        Ok(self.module)
    }
}
