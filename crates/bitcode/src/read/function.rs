//! A function block: its constants and metadata, its instructions, and then their names and attachments.
//!
//! Values are numbered in one sequence: the globals and constants of the module, the arguments, the constants of
//! the function, and the results of instructions. An operand is the distance back from the next number.

use std::hash::BuildHasher;

use llume_ir::debug_schema::{DiField, DiKind};
use llume_ir::{
    Attachments, BlockId, Body, BundleShape, Context, Flags, GlobalId, Id, InstId, MdContents, MdId, MdKind,
    MdNode, Metadata, NewInst, Op, TypeId, Value,
};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::constants::ConstantReader;
use super::metadata::MetadataReader;
use super::tables::{MetadataEntry, Scoped, Tables, Typed, entry};
use crate::fault::{Decoded, Fault, OrFault, fail};
use crate::format::codes::{block, function, metadata, name};
use crate::stream::{Entry, Extent, Operands, Record, Stream};

/// Until a later value is defined, an instruction id from this index on stands in for it.
const FIRST_FORWARD: usize = 1 << 28;

/// An instruction, apart from its operands.
pub(super) struct Instruction {
    pub(super) op: Op,
    pub(super) ty: TypeId,
    pub(super) flags: Flags,
}

/// A use of a value before its definition.
struct Forward {
    id: u64,
    /// The type that the record states, which the type of its result may depend on.
    ty: Option<TypeId>,
    offset: usize,
}

/// A debug record or a call to `llvm.dbg.*`, which is built once all values are defined.
pub(super) struct SavedRecord {
    pub(super) code: u32,
    pub(super) inst: usize,
    /// The ids that the record has. For a call, the first is not filled in: the location is that of the call.
    pub(super) ids: SmallVec<[u64; 7]>,
    pub(super) is_call: bool,
    pub(super) offset: usize,
}

/// What is collected for one function before its body is built.
#[derive(Default)]
pub(super) struct Buffers {
    insts: Vec<NewInst>,
    /// The operands of all instructions, one after the other.
    pub(super) operands: Vec<Value>,
    forwards: Vec<Forward>,
    /// The bundles of the next call, and their operands.
    pub(super) bundles: Vec<BundleShape>,
    pub(super) bundle_operands: Vec<Value>,
    pub(super) debug_records: Vec<SavedRecord>,
    name_hashes: FxHashSet<u64>,
    known_attachments: FxHashMap<SmallVec<[(MdKind, MdId); 4]>, Option<Attachments>>,
}

/// All that one thread keeps from one function to the next.
#[derive(Default)]
pub(super) struct Worker<'a> {
    record: Record<'a>,
    values: Vec<Typed>,
    entries: Vec<MetadataEntry>,
    buffers: Buffers,
    pub(super) constants: ConstantReader,
    pub(super) metadata: MetadataReader,
}

pub(super) struct FunctionReader<'a> {
    pub(super) cx: &'a Context,
    pub(super) tables: &'a Tables,
    pub(super) values: Scoped<'a, Typed>,
    pub(super) entries: Scoped<'a, MetadataEntry>,
    pub(super) metadata: &'a mut MetadataReader,
    pub(super) buffers: &'a mut Buffers,
    pub(super) body: Body,
    /// The metadata on the function itself.
    pub(super) attachments: Vec<(MdKind, MdId)>,
    block_count: u64,
    /// How many operands belong to the instructions that are complete.
    operands_end: usize,
    last_location: Option<MdId>,
    /// Where the record that is being read starts.
    pub(super) offset: usize,
}

impl<'a> Worker<'a> {
    /// A reader for the block of `function`, and the buffers that [`FunctionReader::read`] takes.
    pub(super) fn start<'w>(
        &'w mut self,
        cx: &'w Context,
        tables: &'w Tables,
        function: GlobalId,
    ) -> (FunctionReader<'w>, &'w mut Record<'a>, &'w mut ConstantReader) {
        let body = Body::new(cx, function);
        self.values.clear();
        self.values.extend(body.args().map(|arg| Typed::new(arg, body.arg_type(arg))));
        self.entries.clear();
        self.metadata.arg_lists.clear();
        let Buffers { insts, operands, forwards, debug_records, .. } = &mut self.buffers;
        insts.clear();
        operands.clear();
        forwards.clear();
        debug_records.clear();
        let reader = FunctionReader {
            cx,
            tables,
            values: Scoped { outer: &tables.values, inner: &mut self.values },
            entries: Scoped { outer: &tables.metadata, inner: &mut self.entries },
            metadata: &mut self.metadata,
            buffers: &mut self.buffers,
            body,
            attachments: Vec::new(),
            block_count: 0,
            operands_end: 0,
            last_location: None,
            offset: 0,
        };
        (reader, &mut self.record, &mut self.constants)
    }
}

/// Operands.
impl FunctionReader<'_> {
    /// The id that an operand is relative to. The distance to a later value wraps around in 32 bits.
    #[inline]
    pub(super) fn absolute(&self, distance: u64) -> u64 {
        (self.values.len() as u32).wrapping_sub(distance as u32).into()
    }

    #[inline]
    pub(super) fn ty(&self, operands: &mut Operands<'_>) -> Decoded<TypeId> {
        self.tables.types.get(operands.next()?)
    }

    /// The value with this id, or what stands in for it until it is defined.
    #[inline]
    pub(super) fn value_by_id(&mut self, id: u64) -> Value {
        self.values.get(id).map_or_else(|| self.forward(id, None), |typed| typed.value)
    }

    fn forward(&mut self, id: u64, ty: Option<TypeId>) -> Value {
        self.buffers.forwards.push(Forward { id, ty, offset: self.offset });
        InstId::new(FIRST_FORWARD + (self.buffers.forwards.len() - 1) % FIRST_FORWARD).into()
    }

    #[inline]
    pub(super) fn value(&mut self, operands: &mut Operands<'_>) -> Decoded<Value> {
        Ok(self.value_by_id(self.absolute(operands.next()?)))
    }

    /// A value and its type, which the record has only if the value is defined later.
    #[inline]
    pub(super) fn typed_value(&mut self, operands: &mut Operands<'_>) -> Decoded<(Value, TypeId)> {
        let id = self.absolute(operands.next()?);
        if let Some(typed) = self.values.get(id) {
            return Ok((typed.value, typed.ty));
        }
        let ty = self.ty(operands)?;
        Ok((self.forward(id, Some(ty)), ty))
    }

    #[inline]
    pub(super) fn basic_block(&self, index: u64) -> Decoded<BlockId> {
        (index < self.block_count)
            .then(|| BlockId::new(index as usize))
            .or_fault("a basic block is not defined")
    }

    /// The number of instructions so far.
    pub(super) fn inst_count(&self) -> usize {
        self.buffers.insts.len()
    }
}

/// The steps of reading.
impl FunctionReader<'_> {
    /// Reads the block, and builds [`Self::body`] but for its debug records. `instruction` reads the record of an
    /// instruction, or of something that belongs to one, and pushes its operands.
    #[inline]
    pub(super) fn read<'s>(
        &mut self,
        (stream, extent, record): (&Stream<'s>, Extent, &mut Record<'s>),
        constants: &mut ConstantReader,
        instruction: impl Fn(&mut Self, &Record<'s>) -> Decoded<Option<Instruction>>,
    ) -> Decoded {
        let (mut block, mut trailers) = (stream.enter(extent), SmallVec::<[Extent; 2]>::new());
        while let Some(entry) = block.next(record)? {
            match entry {
                Entry::Record => {
                    self.offset = record.offset;
                    let read = match record.code {
                        function::BLOCK_COUNT => {
                            record.operands().next().map(|count| self.block_count = count)
                        }
                        function::LOCATION | function::SAME_LOCATION => self.location(record),
                        function::BLOCK_ADDRESS_USERS => Ok(()),
                        _ => {
                            instruction(self, record).map(|read| read.into_iter().for_each(|it| self.add(it)))
                        }
                    };
                    read.map_err(|fault| fault.at(record.offset))?;
                }
                Entry::Block(nested) => match nested.id {
                    block::CONSTANTS => {
                        constants.read(
                            (self.cx, &self.tables.types),
                            (stream, nested, record),
                            &mut self.values,
                        )?;
                    }
                    block::METADATA => {
                        self.metadata.read(
                            self.cx,
                            (stream, nested, record),
                            &self.values,
                            &mut self.entries,
                        )?;
                    }
                    block::VALUE_NAMES | block::ATTACHMENTS => trailers.push(nested),
                    _ => {}
                },
            }
        }
        self.build().map_err(|fault| fault.at(extent.start))?;
        // A fresh set, because clearing one takes as long as the largest function has made it.
        self.buffers.name_hashes = FxHashSet::default();
        for trailer in trailers {
            stream.for_each_record(trailer, record, |record| match trailer.id {
                block::VALUE_NAMES => self.name(record),
                _ => self.attachment(record),
            })?;
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, Instruction { op, ty, flags }: Instruction) {
        if ty != TypeId::VOID {
            self.values.inner.push(Typed::new(InstId::new(self.inst_count()), ty));
        }
        let operand_count = (self.buffers.operands.len() - self.operands_end) as u32;
        self.operands_end = self.buffers.operands.len();
        self.buffers.insts.push(NewInst {
            op,
            ty,
            flags,
            operand_count,
            debug_location: None,
            attachments: None,
        });
    }

    /// The `!dbg` of the last instruction.
    fn location(&mut self, record: &Record<'_>) -> Decoded {
        if record.code == function::LOCATION {
            let mut operands = record.operands();
            let mut fields = SmallVec::<[(DiField, Metadata); 7]>::new();
            fields.push((DiField::Line, Metadata::Int(operands.narrow::<u32>()?.into())));
            let int = |field, value: u64| (value != 0).then_some((field, Metadata::Int(value)));
            fields.extend(int(DiField::Column, operands.narrow::<u16>()?.into()));
            fields
                .push((DiField::Scope, Metadata::Node(self.entries.node(operands.next()?.wrapping_sub(1))?)));
            if let Some(id) = operands.next()?.checked_sub(1) {
                fields.push((DiField::InlinedAt, Metadata::Node(self.entries.node(id)?)));
            }
            fields.extend(int(DiField::IsImplicitCode, operands.or_zero().min(1)));
            fields.extend(int(DiField::AtomGroup, operands.or_zero()));
            fields.extend(int(DiField::AtomRank, operands.or_zero() & 0xff));
            operands.finish()?;
            let contents = MdContents::Debug(DiKind::Location, fields[..].into());
            self.last_location = Some(self.cx.intern_node(MdNode { distinct: false, contents }));
        }
        let last = self.buffers.insts.last_mut().or_fault("a location comes before any instruction")?;
        last.debug_location = self.last_location;
        Ok(())
    }

    fn build(&mut self) -> Decoded {
        let Buffers { insts, operands, forwards, bundles, .. } = &mut *self.buffers;
        let terminators = insts.iter().filter(|inst| inst.op.is_terminator()).count();
        let is_closed = insts.last().is_some_and(|last| last.op.is_terminator());
        if !is_closed || terminators as u64 != self.block_count {
            fail!("a function does not have the {} basic blocks that it declares", self.block_count);
        }
        if !bundles.is_empty() {
            fail!("an operand bundle belongs to no call");
        }
        if insts.len().max(forwards.len()) >= FIRST_FORWARD {
            fail!("a function has more than {FIRST_FORWARD} instructions");
        }
        if !forwards.is_empty() {
            for operand in operands.iter_mut() {
                let Some(index) = operand.as_inst().and_then(|inst| inst.index().checked_sub(FIRST_FORWARD))
                else {
                    continue;
                };
                let Forward { id, ty, offset } = forwards[index];
                let defined = self.values.get(id).filter(|defined| ty.is_none_or(|ty| ty == defined.ty));
                let undefined = || Fault::new("an operand is not defined, or has another type").at(offset);
                *operand = defined.ok_or_else(undefined)?.value;
            }
        }
        self.body.fill(insts, operands, terminators);
        Ok(())
    }

    fn name(&mut self, record: &Record<'_>) -> Decoded {
        let mut operands = record.operands();
        let id = operands.next()?;
        let value = match record.code {
            name::VALUE => {
                let local = id
                    .checked_sub(self.values.outer.len() as u64)
                    .and_then(|id| entry(self.values.inner, id));
                local
                    .map(|typed| typed.value)
                    .filter(|value| value.is_local())
                    .or_fault("a name is for no local value")?
            }
            name::BASIC_BLOCK => self.basic_block(id)?.into(),
            _ => return Err(record.unknown("a name")),
        };
        let text: SmallVec<[u8; 64]> = operands.0.iter().map(|&byte| byte as u8).collect();
        if text.contains(&0) {
            fail!("a name holds a zero byte");
        }
        if self.buffers.name_hashes.insert(FxBuildHasher.hash_one(&text[..])) {
            self.body.set_name(value, text);
        } else {
            // As in LLVM, the second value with a name gets a number after it.
            self.body.set_fresh_name(value, text);
        }
        Ok(())
    }

    /// Pairs of a kind and a node. An instruction's index comes before them, unless they are the function's.
    fn attachment(&mut self, record: &Record<'_>) -> Decoded {
        if record.code != metadata::ATTACHMENT {
            return Err(record.unknown("an attachment"));
        }
        let (index, pairs) = record.operands.as_rchunks();
        let mut list = SmallVec::<[(MdKind, MdId); 4]>::new();
        for &[kind, node] in pairs {
            list.push((self.tables.metadata_kind(kind)?, self.entries.node(node)?));
        }
        let &[index] = index else {
            self.attachments.extend(list);
            return Ok(());
        };
        if index >= self.body.inst_capacity() as u64 {
            fail!("metadata is attached to an instruction that is not defined");
        }
        let inst = InstId::new(index as usize);
        list.sort_by_key(|attachment| attachment.0);
        list.dedup_by_key(|attachment| attachment.0);
        if let [(MdKind::DBG, location), ..] = list[..] {
            self.body.set_debug_location(inst, Some(location));
            list.remove(0);
        }
        let known = self.buffers.known_attachments.entry(list);
        self.body.set_attachments(inst, *known.or_insert_with_key(|list| self.cx.intern_attachments(list)));
        Ok(())
    }
}
