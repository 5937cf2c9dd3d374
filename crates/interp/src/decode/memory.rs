//! Decodes the instructions that allocate, address and access memory.

use llume_ir::{
    self as ir, Access, AtomicOrdering, GepStep, InstId, IntPredicate, MdKind, Name, RmwOp, TypeId, Value,
    View,
};

use super::Decoder;
use super::instructions::{comparison, flags_of};
use crate::arithmetic::Flags;
use crate::arithmetic::float::FloatOp;
use crate::arithmetic::integer::{IntOp, Sign, Wrapping};
use crate::code::{Atomic, AtomicKind, Op, Ordering, Rare, Reg, Regs, Shape, Step};
use crate::tbaa::TypedWrite;
use crate::types::{Class, Decoded, Leaf, Unsupported};
use crate::word::{MAX_WIDTH, Word, mask};

impl Decoder<'_, '_> {
    pub(super) fn memory_instruction(&mut self, inst: InstId, view: View, result: Regs) -> Decoded {
        let (func, to) = (self.func, result.first);
        match view {
            View::Alloca { slot, count } => {
                let (count, size) = (self.reg(count)?, self.types().alloc_size(slot.ty)?);
                let dormant = self.marked_allocas.contains(&inst.into());
                let place = self.place();
                let site = self.constants.program.traces.intern(&[place]);
                self.emit(Rare::Alloca { to, count, size, align: slot.align.bytes(), dormant, site });
            }
            View::Gep { source, base, indices } => self.offset(inst, source, base, indices, result)?,
            View::Load { pointer, access } => {
                let (ty, pointer) = (func.ty(inst), self.reg(pointer)?);
                let size = self.begin_access(AtomicKind::Load, access, pointer, ty);
                self.load(result, ty, pointer, access.align.bytes())?;
                if let Some(tag) = func.metadata(inst, MdKind::TBAA) {
                    self.emit(Op::TypedRead { pointer, size, tag, value: result });
                }
                if func.metadata(inst, MdKind::INVARIANT_LOAD).is_some() {
                    self.emit(Rare::Invariant { starts: true, pointer, size });
                }
                self.end_access(access);
            }
            View::Store { value, pointer, access } => {
                let (ty, mut from, pointer) = (func.type_of(value), self.operand(value)?, self.reg(pointer)?);
                if let Some(bans) = self.bans_on_stored(inst).filter(|_| from.count == 1) {
                    let restricted = self.temporaries(1);
                    self.emit(Rare::Restrict { to: restricted.first, from: from.first, bans });
                    from = restricted;
                }
                let size = self.begin_access(AtomicKind::Store, access, pointer, ty);
                self.store(from, ty, pointer, access.align.bytes())?;
                if let Some(tag) = func.metadata(inst, MdKind::TBAA) {
                    let write = TypedWrite { tag, place: self.place() };
                    let write = self.constants.program.type_tags.add_write(write);
                    self.emit(Op::TypedWrite { pointer, size, write });
                }
                self.end_access(access);
            }
            View::Fence { ordering } => {
                let scope = if let ir::Op::Fence { scope, .. } = func.op(inst) { scope } else { None };
                let ordering = self.synchronize(Some(ordering), scope);
                self.emit(Rare::Fence(ordering));
            }
            View::CmpXchg { pointer, expected, new, access } => {
                let (ty, pointer, align) = (func.type_of(new), self.reg(pointer)?, access.align.bytes());
                let (Leaf { class, width, .. }, b, from) =
                    (self.types().lane(ty)?, self.reg(expected)?, self.reg(new)?);
                let failure =
                    if let ir::Op::CmpXchg { failure, .. } = func.op(inst) { Some(failure) } else { None };
                let failure = self.synchronize(failure, access.scope);
                self.begin_access(
                    AtomicKind::CompareExchange { expected: b, width, failure },
                    access,
                    pointer,
                    ty,
                );
                let (comparison, succeeded) = (comparison(IntPredicate::Eq, Flags::empty()), to.lane(1));
                self.emit(Op::Load { class, width, align, to, pointer });
                self.emit(match class {
                    Class::Pointer => Op::ComparePointers { comparison, width, to: succeeded, a: to, b },
                    _ => Op::Compare { comparison, width, to: succeeded, a: to, b },
                });
                self.emit(Rare::SkipUnless { condition: succeeded, count: 1 });
                self.emit(Op::Store { width, align, from, pointer });
                self.end_access(access);
            }
            View::AtomicRmw { op, pointer, value, access } => {
                let (ty, pointer, value) = (func.ty(inst), self.reg(pointer)?, self.reg(value)?);
                let new = self.temporaries(result.count);
                self.begin_access(AtomicKind::Update, access, pointer, ty);
                self.load(result, ty, pointer, access.align.bytes())?;
                for lane in 0..result.count {
                    self.modify(op, ty, new.first.lane(lane), to.lane(lane), value.lane(lane))?;
                }
                self.store(new, ty, pointer, access.align.bytes())?;
                self.end_access(access);
            }
            View::VaArg { list } if result.count == 1 => {
                let (Leaf { class, width, .. }, list) = (self.types().lane(func.ty(inst))?, self.reg(list)?);
                self.emit(Rare::VaArg { to, list, class, width });
            }
            _ => return Err(Unsupported(format!("the instruction `{}`", func.op(inst).name()))),
        }
        Ok(())
    }

    /// Gives what an ordering does between threads, and if that is anything, holds it to `nosync`.
    fn synchronize(&mut self, ordering: Option<AtomicOrdering>, scope: Option<Name>) -> Ordering {
        use AtomicOrdering::{AcqRel, Acquire, Release, SeqCst};
        let ordering =
            ordering.filter(|_| scope.is_none_or(|scope| self.func.cx.name(scope) != b"singlethread"));
        let acquires = matches!(ordering, Some(Acquire | AcqRel | SeqCst));
        let releases = matches!(ordering, Some(Release | AcqRel | SeqCst));
        self.emit_all((acquires || releases).then_some(Rare::Synchronize));
        Ordering { acquires, releases }
    }

    /// Emits what comes ahead of a volatile or atomic access. Gives the size of any access.
    fn begin_access(&mut self, kind: AtomicKind, access: Access, pointer: Reg, ty: TypeId) -> u64 {
        let size = self.func.cx.store_size(ty).unwrap_or(0);
        self.emit_all(access.volatile.then_some(Rare::Volatile { pointer }));
        let ordering = self.synchronize(access.ordering, access.scope);
        if kind != AtomicKind::Load && !access.is_plain() {
            self.emit(Rare::SpecialWrite { pointer, size });
        }
        if access.ordering.is_some() {
            self.emit(Rare::BeginAtomic(Box::new(Atomic { kind, ordering, pointer, size })));
        }
        size
    }

    fn end_access(&mut self, access: Access) {
        self.emit_all(access.ordering.map(|_| Op::EndAtomic));
    }

    fn shape(&mut self, ty: TypeId, align: u64) -> Decoded<Box<Shape>> {
        let leaves = self.types().leaves(ty)?.to_vec();
        let size = self.func.cx.store_size(ty).unwrap_or(0);
        if leaves.windows(2).any(|pair| pair[0].offset + pair[0].size() > pair[1].offset) {
            return Err(Unsupported::new("this layout of lanes that are no whole bytes"));
        }
        Ok(Box::new(Shape { leaves, size, align }))
    }

    /// The width of the lanes and of the integer, for a vector that lies in memory as an integer.
    fn packing(&mut self, ty: TypeId, lanes: u32) -> Option<(u32, u32)> {
        let lane = self.types().lane(ty).ok()?.width;
        (self.types().is_bit_packed(ty) && lane * lanes <= MAX_WIDTH).then_some((lane, lane * lanes))
    }

    fn load(&mut self, result: Regs, ty: TypeId, pointer: Reg, align: u64) -> Decoded {
        if !self.types().has_elements(ty) {
            let Leaf { class, width, .. } = self.types().lane(ty)?;
            self.emit(Op::Load { class, width, align, to: result.first, pointer });
        } else if let Some((lane, whole)) = self.packing(ty, result.count) {
            let packed = self.temporaries(1);
            self.emit(Op::Load { class: Class::Integer, width: whole, align, to: packed.first, pointer });
            self.emit(Rare::Repack { to: result, width: lane, from: packed, from_width: whole });
        } else {
            let shape = self.shape(ty, align)?;
            self.emit_all((shape.size != 0).then_some(Rare::LoadMany { to: result.first, pointer, shape }));
        }
        Ok(())
    }

    fn store(&mut self, from: Regs, ty: TypeId, pointer: Reg, align: u64) -> Decoded {
        if !self.types().has_elements(ty) {
            let width = self.types().lane(ty)?.width;
            self.emit(Op::Store { width, align, from: from.first, pointer });
        } else if let Some((lane, whole)) = self.packing(ty, from.count) {
            let packed = self.temporaries(1);
            self.emit(Rare::Repack { to: packed, width: whole, from, from_width: lane });
            self.emit(Op::Store { width: whole, align, from: packed.first, pointer });
        } else {
            let shape = self.shape(ty, align)?;
            self.emit_all((shape.size != 0).then_some(Rare::StoreMany { from: from.first, pointer, shape }));
        }
        Ok(())
    }

    /// Computes what an `atomicrmw` stores.
    fn modify(&mut self, op: RmwOp, ty: TypeId, to: Reg, old: Reg, value: Reg) -> Decoded {
        let (width, flags) = (self.types().lane(ty)?.width, Flags::empty());
        let int = |op, a, b| Op::Int { op, flags, width, to, a, b };
        let compare =
            |predicate, to, a, b| Op::Compare { comparison: comparison(predicate, flags), width, to, a, b };
        let format = self.types().format(ty);
        let float = |op| {
            format.map(|format| Rare::Float { op, flags, format, to, operands: [old, value, value] }.into())
        };
        let (condition, one) = (self.temporary(), self.literal(Word::new(1)));
        let or_else = |b| Op::Select { to, condition, a: to, b };
        let ops = match op {
            RmwOp::Xchg => vec![Op::Move { to, from: value }],
            RmwOp::Add => vec![int(IntOp::Add, old, value)],
            RmwOp::Sub => vec![int(IntOp::Sub, old, value)],
            RmwOp::And => vec![int(IntOp::And, old, value)],
            RmwOp::Nand => {
                vec![int(IntOp::And, old, value), int(IntOp::Xor, to, self.literal(Word::new(mask(width))))]
            }
            RmwOp::Or => vec![int(IntOp::Or, old, value)],
            RmwOp::Xor => vec![int(IntOp::Xor, old, value)],
            RmwOp::Max => vec![int(IntOp::SMax, old, value)],
            RmwOp::Min => vec![int(IntOp::SMin, old, value)],
            RmwOp::UMax => vec![int(IntOp::UMax, old, value)],
            RmwOp::UMin => vec![int(IntOp::UMin, old, value)],
            RmwOp::USubSat => vec![int(IntOp::Saturating(Wrapping::Sub, Sign::Unsigned), old, value)],
            RmwOp::USubCond => {
                vec![
                    int(IntOp::Sub, old, value),
                    compare(IntPredicate::Uge, condition, old, value),
                    or_else(old),
                ]
            }
            RmwOp::UIncWrap => {
                let zero = self.literal(Word::ZERO);
                vec![
                    int(IntOp::Add, old, one),
                    compare(IntPredicate::Ult, condition, old, value),
                    or_else(zero),
                ]
            }
            // Zero wraps round to the greatest number, which is never below `value`.
            RmwOp::UDecWrap => vec![int(IntOp::Sub, old, one), int(IntOp::UMin, to, value)],
            RmwOp::FAdd => vec![float(FloatOp::Add)?],
            RmwOp::FSub => vec![float(FloatOp::Sub)?],
            RmwOp::FMax => vec![float(FloatOp::MaxNumber)?],
            RmwOp::FMin => vec![float(FloatOp::MinNumber)?],
            RmwOp::FMaximum => vec![float(FloatOp::Maximum)?],
            RmwOp::FMinimum => vec![float(FloatOp::Minimum)?],
            _ => return Err(Unsupported(format!("`atomicrmw {}`", op.name()))),
        };
        self.emit_all(ops);
        Ok(())
    }

    fn offset(
        &mut self,
        inst: InstId,
        source: TypeId,
        base: Value,
        indices: &[Value],
        result: Regs,
    ) -> Decoded {
        let (cx, flags) = (self.func.cx, flags_of(self.func.flags(inst)));
        let pointer_width = self.width(base)?;
        let width = cx.index_bits(cx.scalar_type(self.func.type_of(base))).unwrap_or(pointer_width);
        let base = self.operand(base)?;
        for lane in 0..result.count {
            let start = self.code.steps.len() as u32;
            for step in cx.gep_steps(source, indices) {
                let step = match step {
                    GepStep::Field(0) => continue,
                    GepStep::Field(offset) => Step {
                        index: self.literal(Word::new(offset.into()).truncated(width)),
                        width,
                        scale: 1,
                    },
                    GepStep::Scaled { index, .. } if cx.is_zero(index) => continue,
                    GepStep::Scaled { index, stride } => Step {
                        index: self.operand(index)?.lane_or_scalar(lane),
                        width: self.width(index)?,
                        scale: stride,
                    },
                    _ => return Err(Unsupported::new("types without a fixed size")),
                };
                self.code.steps.push(step);
            }
            let (to, steps) = (result.first.lane(lane), start..self.code.steps.len() as u32);
            self.emit(Op::Offset { flags, width, to, base: base.lane_or_scalar(lane), steps });
        }
        Ok(())
    }
}
