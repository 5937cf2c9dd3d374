//! A block of metadata, of the module or of one function.
//!
//! Nodes may refer to later ones, and form cycles. A node that is not distinct gets its id by its contents, so it
//! is built after its operands. A distinct node, and a node at which a cycle closes, gets an id before it is built.
//! To fill in such an id takes the whole context, so that is left to the caller.

use std::ops::Range;

use llume_ir::{
    Context, GlobalId, MdContents, MdId, MdKind, MdNode, Metadata, Name, NamedMetadata, parallel,
};

use super::debug_nodes::{FieldBuffer, References};
use super::tables::{MetadataEntry, Scoped, Tables, Typed};
use crate::fault::{Decoded, Fault, OrFault, fail};
use crate::format::codes::metadata;
use crate::format::debug_nodes::{DISTINCT, EXPRESSION_VERSION, Layout};
use crate::stream::{Bits, Extent, Operands, Record, Stream};

/// A record that is kept until the whole block has been read.
struct Saved {
    code: u32,
    operands: Range<usize>,
    offset: usize,
}

struct PendingNode {
    record: Saved,
    /// Its place among the entries that the block's scope adds.
    slot: usize,
    distinct: bool,
    /// Whether its operands are being built, or have been.
    entered: bool,
    is_built: bool,
    reserved: Option<MdId>,
}

/// What only the module's block has.
#[derive(Default)]
pub(super) struct ModuleMetadata {
    pub(super) named: Vec<NamedMetadata>,
    pub(super) attachments: Vec<(GlobalId, MdKind, MdId)>,
}

/// Reads blocks of metadata, and keeps its buffers from one to the next.
#[derive(Default)]
pub(super) struct MetadataReader {
    operands: Vec<u64>,
    nodes: Vec<PendingNode>,
    /// Named metadata and the attachments of globals.
    users: Vec<Saved>,
    fields: FieldBuffer,
    /// The contents of the ids that have been reserved.
    pub(super) definitions: Vec<(MdId, MdNode)>,
    /// The metadata ids in each `DIArgList`.
    pub(super) arg_lists: Vec<Box<[u64]>>,
}

impl MetadataReader {
    /// Adds the metadata of a block to `entries`.
    pub(super) fn read<'a>(
        &mut self,
        cx: &Context,
        (stream, extent, record): (&Stream<'a>, Extent, &mut Record<'a>),
        values: &Scoped<'_, Typed>,
        entries: &mut Scoped<'_, MetadataEntry>,
    ) -> Decoded {
        self.operands.clear();
        self.nodes.clear();
        self.users.clear();
        stream.for_each_record(extent, record, |record| self.record(cx, record, values, entries.inner))?;
        self.build_nodes(cx, entries)
    }

    fn record(
        &mut self,
        cx: &Context,
        record: &Record<'_>,
        values: &Scoped<'_, Typed>,
        entries: &mut Vec<MetadataEntry>,
    ) -> Decoded {
        let mut operands = record.operands();
        match record.code {
            metadata::INDEX_OFFSET | metadata::INDEX => {}
            metadata::STRINGS => {
                let names = strings(cx, record)?;
                entries.extend(names.into_iter().map(|name| MetadataEntry::Plain(Metadata::String(name))));
            }
            metadata::VALUE => {
                let id = operands.take(2)?[1];
                let constant = values.get(id).map(|typed| typed.value).filter(|value| value.is_constant());
                let plain = |value| MetadataEntry::Plain(Metadata::Value(value));
                entries.push(constant.map_or(MetadataEntry::Local(id), plain));
            }
            metadata::ARG_LIST => {
                entries.push(MetadataEntry::ArgList(self.arg_lists.len()));
                self.arg_lists.push(operands.0.into());
            }
            metadata::NAME | metadata::NAMED | metadata::GLOBAL_ATTACHMENT => {
                let saved = self.save(record);
                self.users.push(saved);
            }
            code => {
                let distinct = match code {
                    metadata::TUPLE => false,
                    metadata::DISTINCT_TUPLE => true,
                    _ => operands.next()? & DISTINCT != 0,
                };
                let reserved = distinct.then(|| cx.reserve_node());
                let (slot, record) = (entries.len(), self.save(record));
                let plain = |id| MetadataEntry::Plain(Metadata::Node(id));
                entries.push(reserved.map_or(MetadataEntry::Pending(self.nodes.len()), plain));
                self.nodes.push(PendingNode {
                    record,
                    slot,
                    distinct,
                    entered: false,
                    is_built: false,
                    reserved,
                });
            }
        }
        Ok(())
    }

    fn save(&mut self, record: &Record<'_>) -> Saved {
        let start = self.operands.len();
        self.operands.extend_from_slice(&record.operands);
        Saved { code: record.code, operands: start..self.operands.len(), offset: record.offset }
    }

    /// Tries each node. One that lacks operands waits on the stack under those, and is then tried again.
    fn build_nodes(&mut self, cx: &Context, entries: &mut Scoped<'_, MetadataEntry>) -> Decoded {
        // LLVM orders the nodes that are not distinct so that none has to wait.
        let of_kind =
            |distinct| self.nodes.iter().enumerate().rev().filter(move |node| node.1.distinct == distinct);
        let mut stack: Vec<usize> = of_kind(true).chain(of_kind(false)).map(|node| node.0).collect();
        while let Some(&index) = stack.last() {
            let node = &mut self.nodes[index];
            if node.is_built {
                stack.pop();
                continue;
            }
            node.entered = true;
            let Saved { code, ref operands, offset } = node.record;
            let (operands, waiting) = (Operands(&self.operands[operands.clone()]), stack.len());
            let mut resolver = Resolver { cx, entries, nodes: &mut self.nodes, stack: &mut stack };
            let contents = contents(cx, code, operands, &mut resolver, &mut self.fields);
            if stack.len() > waiting {
                continue;
            }
            let node = &mut self.nodes[index];
            let mut built =
                MdNode { distinct: node.distinct, contents: contents.map_err(|fault| fault.at(offset))? };
            let id = match node.reserved {
                Some(id) => {
                    // A node that holds itself has no equal.
                    let holds_itself = built.children().any(|child| child == id);
                    built.distinct |= holds_itself;
                    self.definitions.push((id, built));
                    id
                }
                None => cx.intern_node(built),
            };
            node.is_built = true;
            entries.inner[node.slot] = MetadataEntry::Plain(Metadata::Node(id));
            stack.pop();
        }
        Ok(())
    }

    /// The named metadata and the attachments of globals in the block that was just read.
    pub(super) fn module_metadata(
        &self,
        cx: &Context,
        tables: &Tables,
        entries: &Scoped<'_, MetadataEntry>,
    ) -> Decoded<ModuleMetadata> {
        let (mut found, mut name) = (ModuleMetadata::default(), None);
        let mut read = |saved: &Saved| {
            let mut operands = Operands(&self.operands[saved.operands.clone()]);
            match saved.code {
                metadata::NAME => name = (!operands.is_empty()).then(|| cx.intern_name(operands.bytes())),
                metadata::NAMED => {
                    let name = name.take().or_fault("named metadata has no name")?;
                    let nodes = operands.0.iter().map(|&id| entries.node(id)).collect::<Decoded<_>>()?;
                    found.named.push(NamedMetadata { name, nodes });
                }
                _ => {
                    let holder =
                        tables.values.get(operands.narrow::<usize>()?).and_then(|it| it.value.as_global());
                    let holder = holder.or_fault("metadata is attached to something that is not a global")?;
                    while !operands.is_empty() {
                        let kind = tables.metadata_kind(operands.next()?)?;
                        found.attachments.push((holder, kind, entries.node(operands.next()?)?));
                    }
                }
            }
            Ok(())
        };
        self.users.iter().try_for_each(|saved| read(saved).map_err(|fault: Fault| fault.at(saved.offset)))?;
        Ok(found)
    }
}

/// The blob of this record has the lengths of all strings, and then their bytes.
fn strings(cx: &Context, record: &Record<'_>) -> Decoded<Vec<Name>> {
    const DAMAGED: &str = "the strings of the metadata do not fit their record";
    let mut operands = record.operands();
    let (count, text_start): (usize, usize) = (operands.narrow()?, operands.narrow()?);
    let (lengths, mut text) = record.blob.split_at_checked(text_start).or_fault(DAMAGED)?;
    if count > lengths.len() * 8 / 6 {
        fail!("{DAMAGED}");
    }
    let (mut lengths, mut strings) = (Bits::new(lengths), Vec::with_capacity(count));
    for _ in 0..count {
        let length = usize::try_from(lengths.vbr(6)?).ok();
        strings.push(length.and_then(|length| text.split_off(..length)).or_fault(DAMAGED)?);
    }
    let intern = |batch: &[&[u8]]| batch.iter().map(|string| cx.intern_name(string)).collect::<Vec<Name>>();
    const BATCH: usize = 2048;
    Ok(if count <= BATCH {
        intern(&strings)
    } else {
        parallel::map(&strings.chunks(BATCH).collect::<Vec<_>>(), |batch| intern(batch)).concat()
    })
}

fn contents(
    cx: &Context,
    code: u32,
    mut operands: Operands<'_>,
    resolver: &mut Resolver<'_, '_>,
    fields: &mut FieldBuffer,
) -> Decoded<MdContents> {
    match code {
        metadata::TUPLE | metadata::DISTINCT_TUPLE => Ok(MdContents::Tuple(resolver.list(operands.0)?)),
        metadata::EXPRESSION if operands.next()? & !DISTINCT == EXPRESSION_VERSION => {
            Ok(MdContents::Expression(operands.0.into()))
        }
        _ if let Some(layout) = Layout::of_code(code) => fields.read(cx, layout, operands, resolver),
        _ => fail!("{code} is not the code of a metadata node that LLVM 22 writes"),
    }
}

/// Looks up the operands of a node, and puts those that must be built first on the stack.
struct Resolver<'a, 's> {
    cx: &'a Context,
    entries: &'a Scoped<'s, MetadataEntry>,
    nodes: &'a mut [PendingNode],
    stack: &'a mut Vec<usize>,
}

impl References for Resolver<'_, '_> {
    #[inline]
    fn get(&mut self, operand: u64) -> Decoded<Metadata> {
        let Some(id) = operand.checked_sub(1) else { return Ok(Metadata::Null) };
        match self.entries.get(id) {
            Some(MetadataEntry::Plain(metadata)) => Ok(metadata),
            Some(MetadataEntry::Pending(index)) if self.nodes[index].entered => {
                Ok(Metadata::Node(*self.nodes[index].reserved.get_or_insert_with(|| self.cx.reserve_node())))
            }
            Some(MetadataEntry::Pending(index)) => {
                self.stack.push(index);
                Ok(Metadata::Null)
            }
            Some(_) => fail!("a node cannot hold a value of a function"),
            None => fail!("metadata {id} is not defined"),
        }
    }
}
