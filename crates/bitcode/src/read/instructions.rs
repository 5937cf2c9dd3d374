//! The records of instructions other than calls.
//!
//! Only what is needed to find the type of the result is checked here. The rest is the verifier's.

use llume_ir::{Access, Align, Alloca, FloatPredicate, Indices, Op, Type, TypeId, Value};
use smallvec::SmallVec;

use super::function::{FunctionReader, Instruction};
use super::types::addr_space;
use crate::fault::{Decoded, OrFault, fail};
use crate::format::codes::{alloca, function as code};
use crate::format::enums::{Numbered, decode_flags, decode_float_operation};
use crate::format::numbers::{decode_align, decode_signed};
use crate::stream::{Operands, Record};

const UNFIT: &str = "the operands of an instruction do not fit it";
const VOID: TypeId = TypeId::VOID;

impl FunctionReader<'_> {
    /// Reads an instruction and pushes its operands. There is none for a bundle or a debug record.
    #[inline]
    pub(super) fn instruction(&mut self, record: &Record<'_>) -> Decoded<Option<Instruction>> {
        let (cx, operands) = (self.cx, &mut record.operands());
        let (op, ty) = match record.code {
            code::CALL | code::INVOKE | code::CALL_BR => return self.call(record.code, operands).map(Some),
            code::BUNDLE => return self.bundle(operands).map(|()| None),
            code::DEBUG_VALUE..=code::DEBUG_DECLARE_VALUE => {
                return self.save_debug_record(record).map(|()| None);
            }
            code::LOAD | code::ATOMIC_LOAD => {
                self.push_typed(operands)?;
                let ty = self.result_type(operands)?;
                (Op::Load(self.access(operands, record.code == code::ATOMIC_LOAD)?), ty)
            }
            code::STORE | code::ATOMIC_STORE => {
                let (pointer, _) = self.typed_value(operands)?;
                self.push_typed(operands)?;
                self.push(pointer);
                (Op::Store(self.access(operands, record.code == code::ATOMIC_STORE)?), VOID)
            }
            code::GEP => {
                let (flags, op) = (operands.next()?, Op::Gep(self.ty(operands)?));
                let mut ty = self.push_typed(operands)?;
                if ty != TypeId::PTR && !cx.is_ptr(cx.scalar_type(ty)) {
                    fail!("the base of 'getelementptr' must be a pointer");
                }
                while !operands.is_empty() {
                    ty = cx.indexed_address_type(ty, self.push_typed(operands)?);
                }
                return Ok(Some(Instruction { op, ty, flags: decode_flags(op, flags) }));
            }
            code::BR => {
                let first = self.basic_block(operands.next()?)?;
                if let Some(second) = operands.optional() {
                    self.push_value(operands)?;
                    self.push(first);
                    self.push(self.basic_block(second)?);
                    (Op::CondBr, VOID)
                } else {
                    self.push(first);
                    (Op::Br, VOID)
                }
            }
            code::BINARY => {
                let ty = self.push_pair(operands)?;
                let is_float = cx.float_kind(cx.scalar_type(ty)).is_some();
                let decode = if is_float { decode_float_operation } else { Numbered::decode };
                (Op::Binary(decode(operands.next()?)?), ty)
            }
            code::COMPARE => {
                let (ty, number) = (self.push_pair(operands)?, operands.next()?);
                let op = match Numbered::find(number) {
                    Some(predicate) => Op::ICmp(predicate),
                    None => Op::FCmp(FloatPredicate::decode(number)?),
                };
                (op, cx.with_scalar(ty, TypeId::I1))
            }
            code::CAST => {
                self.push_typed(operands)?;
                let ty = self.result_type(operands)?;
                (Op::Cast(Numbered::decode(operands.next()?)?), ty)
            }
            code::PHI => {
                let ty = self.result_type(operands)?;
                while let &[distance, block, ..] = operands.0 {
                    let value = self.value_by_id(self.absolute(decode_signed(distance) as u64));
                    self.push(value);
                    self.push(self.basic_block(block)?);
                    operands.take(2)?;
                }
                (Op::Phi, ty)
            }
            code::SELECT => {
                let ((if_true, ty), if_false) = (self.typed_value(operands)?, self.value(operands)?);
                self.push_typed(operands)?;
                self.buffers.operands.extend([if_true, if_false]);
                (Op::Select, ty)
            }
            code::RET => {
                if !operands.is_empty() {
                    self.push_typed(operands)?;
                }
                (Op::Ret, VOID)
            }
            code::ALLOCA => self.alloca(operands)?,
            _ => self.rarer_instruction(record, operands)?,
        };
        let flags = if op.allowed_flags().is_empty() { 0 } else { operands.or_zero() };
        operands.finish()?;
        Ok(Some(Instruction { op, ty, flags: decode_flags(op, flags) }))
    }

    fn rarer_instruction(
        &mut self,
        record: &Record<'_>,
        operands: &mut Operands<'_>,
    ) -> Decoded<(Op, TypeId)> {
        let cx = self.cx;
        Ok(match record.code {
            code::UNREACHABLE => (Op::Unreachable, VOID),
            code::SWITCH => {
                self.ty(operands)?;
                self.push_value(operands)?;
                self.push_block(operands)?;
                while !operands.is_empty() {
                    let case = self.value_by_id(operands.next()?);
                    self.push(case);
                    self.push_block(operands)?;
                }
                (Op::Switch, VOID)
            }
            code::INDIRECT_BR => {
                self.ty(operands)?;
                self.push_value(operands)?;
                while !operands.is_empty() {
                    self.push_block(operands)?;
                }
                (Op::IndirectBr, VOID)
            }
            code::UNARY => match (self.push_typed(operands)?, operands.next()?) {
                (ty, 0) => (Op::FNeg, ty),
                (_, number) => fail!("{number} is not the number of a unary operation in LLVM 22"),
            },
            code::FREEZE => (Op::Freeze, self.push_typed(operands)?),
            code::EXTRACT_VALUE => {
                let aggregate = self.push_typed(operands)?;
                let (indices, element) = self.indices(aggregate, operands)?;
                (Op::ExtractValue(indices), element)
            }
            code::INSERT_VALUE => {
                let (aggregate, _) = (self.push_typed(operands)?, self.push_typed(operands)?);
                (Op::InsertValue(self.indices(aggregate, operands)?.0), aggregate)
            }
            code::EXTRACT_ELEMENT => {
                let (vector, _) = (self.push_typed(operands)?, self.push_typed(operands)?);
                (Op::ExtractElement, cx.vector_type(vector).or_fault(UNFIT)?.element)
            }
            code::INSERT_ELEMENT => {
                let (vector, _) = (self.push_pair(operands)?, self.push_typed(operands)?);
                (Op::InsertElement, vector)
            }
            code::SHUFFLE => {
                let (input, mask) = (self.push_pair(operands)?, self.push_typed(operands)?);
                (Op::ShuffleVector, cx.shuffled_type(input, mask).or_fault(UNFIT)?)
            }
            code::VA_ARG => {
                self.ty(operands)?;
                self.push_value(operands)?;
                (Op::VaArg, self.result_type(operands)?)
            }
            code::FENCE => {
                let ordering = Numbered::decode(operands.next()?)?;
                (Op::Fence { ordering, scope: self.tables.sync_scope(operands.next()?)? }, VOID)
            }
            code::CMPXCHG => {
                let (_, ty) = (self.push_typed(operands)?, self.push_pair(operands)?);
                let mut access = self.atomic_access(operands)?;
                let (failure, weak) = (Numbered::decode(operands.next()?)?, operands.next()? != 0);
                access.align = required_align(operands.next()?)?;
                let ty = cx.can_be_field(ty).then(|| cx.exchange_result_type(ty)).or_fault(UNFIT)?;
                (Op::CmpXchg { access, failure, weak }, ty)
            }
            code::ATOMIC_RMW => {
                let (_, ty) = (self.push_typed(operands)?, self.push_typed(operands)?);
                let (operation, mut access) =
                    (Numbered::decode(operands.next()?)?, self.atomic_access(operands)?);
                access.align = required_align(operands.next()?)?;
                (Op::AtomicRmw(operation, access), ty)
            }
            _ => self.exception_instruction(record, operands)?,
        })
    }

    fn exception_instruction(
        &mut self,
        record: &Record<'_>,
        operands: &mut Operands<'_>,
    ) -> Decoded<(Op, TypeId)> {
        Ok(match record.code {
            code::RESUME => self.push_typed(operands).map(|_| (Op::Resume, VOID))?,
            code::LANDING_PAD => {
                let (ty, cleanup) = (self.result_type(operands)?, operands.next()? != 0);
                for _ in 0..operands.next()? {
                    let (is_filter, clause) = (operands.next()? != 0, self.push_typed(operands)?);
                    if is_filter != matches!(self.cx.ty(clause), Type::Array { .. }) {
                        fail!("'filter' takes an array, and 'catch' does not");
                    }
                }
                (Op::LandingPad { cleanup }, ty)
            }
            code::CATCH_PAD | code::CLEANUP_PAD => {
                self.push_value(operands)?;
                for _ in 0..operands.next()? {
                    self.push_typed(operands)?;
                }
                (if record.code == code::CATCH_PAD { Op::CatchPad } else { Op::CleanupPad }, TypeId::TOKEN)
            }
            code::CATCH_SWITCH => {
                self.push_value(operands)?;
                for _ in 0..operands.next()? {
                    self.push_block(operands)?;
                }
                (Op::CatchSwitch { has_unwind_target: self.push_unwind_target(operands)? }, TypeId::TOKEN)
            }
            code::CATCH_RET => {
                self.push_value(operands)?;
                self.push_block(operands)?;
                (Op::CatchRet, VOID)
            }
            code::CLEANUP_RET => {
                self.push_value(operands)?;
                self.push_unwind_target(operands)?;
                (Op::CleanupRet, VOID)
            }
            _ => return Err(record.unknown("an instruction")),
        })
    }

    #[inline]
    fn push(&mut self, operand: impl Into<Value>) {
        self.buffers.operands.push(operand.into());
    }

    #[inline]
    fn push_value(&mut self, operands: &mut Operands<'_>) -> Decoded {
        self.value(operands).map(|value| self.push(value))
    }

    #[inline]
    fn push_typed(&mut self, operands: &mut Operands<'_>) -> Decoded<TypeId> {
        let (value, ty) = self.typed_value(operands)?;
        self.push(value);
        Ok(ty)
    }

    /// Two values, of which only the first may come with its type.
    #[inline]
    fn push_pair(&mut self, operands: &mut Operands<'_>) -> Decoded<TypeId> {
        let ty = self.push_typed(operands)?;
        self.push_value(operands).map(|()| ty)
    }

    fn push_block(&mut self, operands: &mut Operands<'_>) -> Decoded {
        self.basic_block(operands.next()?).map(|block| self.push(block))
    }

    /// Tells whether there is one: a pad without one unwinds to the caller.
    fn push_unwind_target(&mut self, operands: &mut Operands<'_>) -> Decoded<bool> {
        if operands.is_empty() { Ok(false) } else { self.push_block(operands).map(|()| true) }
    }

    #[inline]
    fn result_type(&self, operands: &mut Operands<'_>) -> Decoded<TypeId> {
        let ty = self.ty(operands)?;
        (self.cx.can_be_field(ty) || ty == TypeId::TOKEN)
            .then_some(ty)
            .or_fault("no result can have this type")
    }

    /// The indices into an aggregate, and the type that they lead to.
    fn indices(&self, aggregate: TypeId, operands: &mut Operands<'_>) -> Decoded<(Indices, TypeId)> {
        let mut indices = SmallVec::<[u32; 4]>::from_elem(operands.narrow()?, 1);
        while !operands.is_empty() {
            indices.push(operands.narrow()?);
        }
        let element = self.cx.extracted_type(aggregate, &indices).or_fault(UNFIT)?;
        Ok((self.cx.intern_indices(&indices), element))
    }

    fn alloca(&mut self, operands: &mut Operands<'_>) -> Decoded<(Op, TypeId)> {
        let (ty, _count_type) = (self.ty(operands)?, self.ty(operands)?);
        let count = self.value_by_id(operands.next()?);
        self.push(count);
        let bits = operands.next()?;
        if bits & alloca::HAS_TYPE == 0 {
            fail!("an 'alloca' does not state its type");
        }
        let align = bits & alloca::LOW_ALIGN_MASK | bits >> alloca::HIGH_ALIGN_SHIFT << 5;
        let mut slot = Alloca::new(ty, required_align(align)?);
        (slot.inalloca, slot.swifterror) = (bits & alloca::INALLOCA != 0, bits & alloca::SWIFTERROR != 0);
        let space = operands.optional().map_or(Ok(self.cx.data_layout().alloca_space()), addr_space)?;
        Ok((Op::Alloca(slot), self.cx.ptr_type(space)))
    }

    /// What follows the operands of a load or store.
    #[inline]
    fn access(&self, operands: &mut Operands<'_>, is_atomic: bool) -> Decoded<Access> {
        let align = required_align(operands.next()?)?;
        if is_atomic {
            return Ok(Access { align, ..self.atomic_access(operands)? });
        }
        Ok(Access { volatile: operands.next()? != 0, ..Access::plain(align) })
    }

    /// `volatile`, the ordering and the scope. The caller fills in the alignment.
    fn atomic_access(&self, operands: &mut Operands<'_>) -> Decoded<Access> {
        let (volatile, ordering) = (operands.next()? != 0, Some(Numbered::decode(operands.next()?)?));
        Ok(Access { align: Align::ONE, volatile, ordering, scope: self.tables.sync_scope(operands.next()?)? })
    }
}

#[inline]
fn required_align(operand: u64) -> Decoded<Align> {
    decode_align(operand)?.or_fault("an access has no alignment")
}
