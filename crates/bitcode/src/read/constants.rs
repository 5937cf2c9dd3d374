//! A block of constants, of the module or of one function.
//!
//! A constant may be made of later ones. So those with parts are noted first, and then built parts first.

use std::ops::Range;

use llume_ir::upgrade::{fold, is_retired};
use llume_ir::{
    ApInt, AsmFlags, ConstExpr, Constant, Context, Flags, GlobalId, InlineAsm, Name, Op, Type, TypeId, Value,
};
use rustc_hash::FxHashMap;

use super::tables::{Nesting, Scoped, Typed, Types};
use crate::fault::{Decoded, OrFault, fail};
use crate::format::codes::constant;
use crate::format::enums::{Numbered, decode_flags};
use crate::format::numbers::{decode_float, decode_offsets, decode_signed, decode_wide, decode_width};
use crate::stream::{Extent, Operands, Record, Stream};

const MISFIT: &str = "a constant does not fit its type";

/// A `blockaddress`, whose basic block is looked up once all bodies are read.
pub(super) struct AddressedBlock {
    pub(super) function: GlobalId,
    pub(super) index: u64,
    pub(super) label: Name,
    pub(super) offset: usize,
}

/// What a block's constants need done to the whole module.
#[derive(Default)]
pub(super) struct Consequences {
    pub(super) addressed_blocks: Vec<AddressedBlock>,
    pub(super) has_retired_expressions: bool,
}

/// What a constant with parts is, apart from the parts.
#[derive(Clone, Copy)]
enum Shape {
    Aggregate,
    Expression { op: Op, flags: Flags, in_range: Option<(i64, i64)> },
    BlockAddress { index: u64 },
    DsoLocalEquivalent,
    NoCfi,
    PtrAuth,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Waiting,
    /// Its parts are being built, so to meet it again is a cycle.
    Entered,
    Built,
}

struct Compound {
    shape: Shape,
    parts: Range<usize>,
    offset: usize,
    progress: Progress,
}

/// Reads blocks of constants, and keeps its buffers from one to the next.
#[derive(Default)]
pub(super) struct ConstantReader {
    /// For each constant of the block, what is still to be built.
    compounds: Vec<Option<Compound>>,
    part_ids: Vec<u64>,
    /// Most constants are small integers that many functions repeat, and this spares them the context's lock.
    known_integers: FxHashMap<(TypeId, i64), Value>,
    pub(super) consequences: Consequences,
}

impl ConstantReader {
    /// Adds the constants of a block to `values`.
    pub(super) fn read<'a>(
        &mut self,
        (cx, types): (&Context, &Types),
        (stream, extent, record): (&Stream<'a>, Extent, &mut Record<'a>),
        values: &mut Scoped<'_, Typed>,
    ) -> Decoded {
        self.compounds.clear();
        self.part_ids.clear();
        let (first_id, mut ty) = (values.len(), TypeId::I32);
        stream.for_each_record(extent, record, |record| {
            if record.code == constant::SET_TYPE {
                ty = types.get(record.operands().next()?)?;
                return (cx.can_be_field(ty) || ty == TypeId::TOKEN).then_some(()).or_fault(MISFIT);
            }
            let leaf = self.leaf(cx, ty, record)?;
            let compound = if leaf.is_none() { Some(self.compound(types, record)?) } else { None };
            self.compounds.push(compound);
            values.inner.push(Typed::new(leaf.unwrap_or(Value::NULL), ty));
            Ok(())
        })?;
        self.build_compounds(cx, first_id, values)
    }

    /// A constant that names no other.
    fn leaf(&mut self, cx: &Context, ty: TypeId, record: &Record<'_>) -> Decoded<Option<Value>> {
        let mut operands = record.operands();
        Ok(Some(match record.code {
            constant::NULL if cx.int_width(ty).is_some() => self.integer(cx, ty, 0)?,
            constant::NULL => cx.const_zero(ty),
            constant::UNDEF => cx.undef(ty),
            constant::POISON => cx.poison(ty),
            constant::INTEGER => self.integer(cx, ty, decode_signed(operands.next()?))?,
            constant::WIDE_INTEGER => {
                let width = cx.int_width(cx.scalar_type(ty)).or_fault(MISFIT)?;
                cx.const_splat(ty, cx.const_int(decode_wide(width, operands.0)))
            }
            constant::FLOAT => cx.const_splat(ty, float(cx, cx.scalar_type(ty), &mut operands)?),
            constant::STRING | constant::C_STRING => {
                let mut bytes = operands.bytes();
                bytes.extend((record.code == constant::C_STRING).then_some(0));
                Some(cx.const_bytes(&bytes)).filter(|&value| cx.type_of(value) == ty).or_fault(MISFIT)?
            }
            constant::DATA => self.data(cx, ty, operands)?,
            constant::INLINE_ASM => {
                // The signature is also on each call.
                operands.next()?;
                let flags =
                    AsmFlags::from_bits(operands.narrow()?).filter(|_| ty == TypeId::PTR).or_fault(MISFIT)?;
                let (text, constraints) =
                    (operands.counted_bytes()?.into(), operands.counted_bytes()?.into());
                cx.intern_constant(ty, Constant::InlineAsm(Box::new(InlineAsm { text, constraints, flags })))
            }
            _ => return Ok(None),
        }))
    }

    /// An integer, or a vector with one in every lane.
    #[inline]
    fn integer(&mut self, cx: &Context, ty: TypeId, value: i64) -> Decoded<Value> {
        if let Some(&known) = self.known_integers.get(&(ty, value)) {
            return Ok(known);
        }
        let width = cx.int_width(cx.scalar_type(ty)).or_fault(MISFIT)?;
        let constant = cx.const_splat(ty, cx.const_int(ApInt::from_u64(width, value as u64)));
        self.known_integers.insert((ty, value), constant);
        Ok(constant)
    }

    /// An array or vector of plain numbers, each an operand.
    fn data(&mut self, cx: &Context, ty: TypeId, mut operands: Operands<'_>) -> Decoded<Value> {
        let is_sequence = matches!(cx.ty(ty), Type::Array { .. } | Type::Vector(_));
        let fits = is_sequence && cx.element_count(ty) == Some(operands.0.len() as u64);
        let element = cx.element_type(ty, 0).filter(|_| fits).or_fault(MISFIT)?;
        let mut elements = Vec::with_capacity(operands.0.len());
        while !operands.is_empty() {
            elements.push(match cx.ty(element) {
                Type::Int(_) => self.integer(cx, element, operands.next()? as i64)?,
                Type::Float(kind) if kind.bits() <= 64 => float(cx, element, &mut operands)?,
                _ => fail!("{MISFIT}"),
            });
        }
        Ok(cx.const_aggregate(ty, &elements))
    }

    /// Notes a constant with parts. The types that the record repeats for its parts are skipped.
    fn compound(&mut self, types: &Types, record: &Record<'_>) -> Decoded<Compound> {
        let (mut operands, first_part) = (record.operands(), self.part_ids.len());
        let plain = |op| Shape::Expression { op, flags: Flags::empty(), in_range: None };
        let mut parts_at = |operands: Operands<'_>, positions: &[usize]| {
            positions.iter().try_for_each(|&position| {
                self.part_ids.push(*operands.0.get(position).or_fault("a constant has too few operands")?);
                Ok(())
            })
        };
        let shape = match record.code {
            constant::BINARY => {
                let op = Op::Binary(Numbered::decode(operands.next()?)?);
                parts_at(operands, &[0, 1])?;
                let flags = decode_flags(op, operands.0.get(2).copied().unwrap_or(0));
                Shape::Expression { op, flags, in_range: None }
            }
            constant::CAST => {
                parts_at(operands, &[2])?;
                plain(Op::Cast(Numbered::decode(operands.next()?)?))
            }
            constant::EXTRACT_ELEMENT => parts_at(operands, &[1, 3]).map(|()| plain(Op::ExtractElement))?,
            constant::INSERT_ELEMENT => parts_at(operands, &[0, 1, 3]).map(|()| plain(Op::InsertElement))?,
            constant::SHUFFLE => parts_at(operands, &[0, 1, 2]).map(|()| plain(Op::ShuffleVector))?,
            constant::RESIZING_SHUFFLE => {
                parts_at(operands, &[1, 2, 3]).map(|()| plain(Op::ShuffleVector))?
            }
            constant::DSO_LOCAL_EQUIVALENT => parts_at(operands, &[1]).map(|()| Shape::DsoLocalEquivalent)?,
            constant::NO_CFI => parts_at(operands, &[1]).map(|()| Shape::NoCfi)?,
            constant::BLOCK_ADDRESS => {
                parts_at(operands, &[1])?;
                Shape::BlockAddress { index: operands.take(3)?[2] }
            }
            constant::PTRAUTH => parts_at(operands, &[0, 1, 2, 3]).map(|()| Shape::PtrAuth)?,
            constant::PTRAUTH_WITH_SYMBOL => parts_at(operands, &[0, 1, 2, 3, 4]).map(|()| Shape::PtrAuth)?,
            constant::AGGREGATE => {
                self.part_ids.extend(operands.0);
                Shape::Aggregate
            }
            constant::GEP | constant::GEP_IN_RANGE => {
                let op = Op::Gep(types.get(operands.next()?)?);
                let (flags, mut in_range) = (decode_flags(op, operands.next()?), None);
                if record.code == constant::GEP_IN_RANGE {
                    in_range = Some(decode_offsets(decode_width(operands.next()?)?, &mut operands)?);
                }
                parts_at(operands, &[1])?;
                self.part_ids.extend(operands.0.iter().skip(3).step_by(2));
                Shape::Expression { op, flags, in_range }
            }
            _ => return Err(record.unknown("a constant")),
        };
        let parts = first_part..self.part_ids.len();
        Ok(Compound { shape, parts, offset: record.offset, progress: Progress::Waiting })
    }

    fn build_compounds(&mut self, cx: &Context, first_id: usize, values: &mut Scoped<'_, Typed>) -> Decoded {
        let first_slot = first_id - values.outer.len();
        let mut stack: Vec<usize> =
            (0..self.compounds.len()).rev().filter(|&index| self.compounds[index].is_some()).collect();
        while let Some(&index) = stack.last() {
            let Some(compound) = &mut self.compounds[index] else { break };
            let (shape, parts, offset) = (compound.shape, compound.parts.clone(), compound.offset);
            match compound.progress {
                Progress::Waiting => {
                    compound.progress = Progress::Entered;
                    self.push_unbuilt(parts, first_id, &mut stack).map_err(|fault| fault.at(offset))?;
                    continue;
                }
                Progress::Entered => {
                    compound.progress = Progress::Built;
                    let ty = values.inner[first_slot + index].ty;
                    let built = self.build(cx, (shape, ty, offset), parts, values);
                    values.inner[first_slot + index] = built.map_err(|fault| fault.at(offset))?;
                }
                Progress::Built => {}
            }
            stack.pop();
        }
        Ok(())
    }

    fn push_unbuilt(&self, parts: Range<usize>, first_id: usize, stack: &mut Vec<usize>) -> Decoded {
        for &id in &self.part_ids[parts] {
            let Some(index) = usize::try_from(id).ok().and_then(|id| id.checked_sub(first_id)) else {
                continue;
            };
            match self.compounds.get(index).and_then(Option::as_ref).map(|part| part.progress) {
                Some(Progress::Waiting) => stack.push(index),
                Some(Progress::Entered) => fail!("a constant is a part of itself"),
                _ => {}
            }
        }
        Ok(())
    }

    fn build(
        &mut self,
        cx: &Context,
        (shape, ty, offset): (Shape, TypeId, usize),
        parts: Range<usize>,
        values: &Scoped<'_, Typed>,
    ) -> Decoded<Typed> {
        let part = |&id: &u64| values.get(id).filter(|part| part.value.is_constant());
        let typed: Option<Vec<Typed>> = self.part_ids[parts].iter().map(part).collect();
        let typed = typed.or_fault("a part of a constant is not a constant")?;
        let mut parts: Vec<Value> = typed.iter().map(|part| part.value).collect();
        let global = || parts[0].as_global().filter(|_| typed[0].ty == ty).or_fault(MISFIT);
        let value = match shape {
            Shape::Aggregate => {
                let fits =
                    |(index, part): (usize, &Typed)| cx.element_type(ty, index as u64) == Some(part.ty);
                if cx.element_count(ty) != Some(parts.len() as u64) || !typed.iter().enumerate().all(fits) {
                    fail!("{MISFIT}");
                }
                cx.const_aggregate(ty, &parts)
            }
            Shape::Expression { op, flags, in_range } => {
                if expression_type(cx, op, &typed, ty) != Some(ty) {
                    fail!("{MISFIT}");
                }
                self.consequences.has_retired_expressions |= is_retired(op);
                if in_range.is_some() {
                    let expression = ConstExpr { op, flags, operands: parts.into(), in_range };
                    cx.intern_constant(ty, Constant::Expr(Box::new(expression)))
                } else {
                    fold(cx, op, flags, &parts, ty)
                }
            }
            Shape::BlockAddress { index } => {
                // No name holds a zero byte, so this label is not that of a named basic block.
                let (function, label) = (global()?, cx.intern_name(format!("\0{index}")));
                self.consequences.addressed_blocks.push(AddressedBlock { function, index, label, offset });
                cx.intern_constant(ty, Constant::BlockAddress { function, label })
            }
            Shape::DsoLocalEquivalent => cx.intern_constant(ty, Constant::DsoLocalEquivalent(global()?)),
            Shape::NoCfi => cx.intern_constant(ty, Constant::NoCfi(global()?)),
            Shape::PtrAuth => {
                parts.resize(5, Value::NULL);
                cx.intern_constant(ty, Constant::PtrAuth(parts.try_into().ok().or_fault(MISFIT)?))
            }
        };
        Ok(Typed { value, ty, nesting: Nesting::around(typed.iter().map(|part| part.nesting))? })
    }
}

fn float(cx: &Context, ty: TypeId, operands: &mut Operands<'_>) -> Decoded<Value> {
    Ok(cx.const_float(ty, decode_float(cx.float_kind(ty).or_fault(MISFIT)?, operands)?))
}

/// The type that an expression has by its parts. That of a cast is `stated`.
fn expression_type(cx: &Context, op: Op, parts: &[Typed], stated: TypeId) -> Option<TypeId> {
    let first = parts[0].ty;
    match op {
        Op::Binary(_) => (first == parts[1].ty).then_some(first),
        Op::ExtractElement => Some(cx.vector_type(first)?.element),
        Op::InsertElement => Some(first),
        Op::ShuffleVector => cx.shuffled_type(first, parts[2].ty),
        Op::Gep(_) if !cx.is_ptr(cx.scalar_type(first)) => None,
        Op::Gep(_) => Some(parts[1..].iter().fold(first, |ty, index| cx.indexed_address_type(ty, index.ty))),
        _ => Some(stated),
    }
}
