//! The records of instructions. An operand is the distance back from the id of the next result.

use llume_ir::{
    Access, AddrSpace, Alloca, BlockId, CallKind, CallView, Constant, Func, InstId, Metadata, Op, Table,
    Type, TypeId, Value, ValueKind,
};

use super::constant_block::ConstantIds;
use super::constants::live_or_poison;
use super::plan::Plan;
use super::shapes::INSTRUCTIONS;
use super::survey::OrderedSet;
use crate::format::codes::{alloca, call, function as code};
use crate::format::enums::{Numbered, encode_flags, encode_optional};
use crate::format::numbers::{encode_align, encode_signed};
use crate::stream::Writer;

/// Metadata that means something only in one function.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum LocalMetadata {
    Value(Value),
    /// The ids of the values in a `DIArgList`.
    ArgList(Box<[u64]>),
}

pub(super) struct InstructionWriter<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) func: Func<'a>,
    pub(super) constants: ConstantIds<'a>,
    /// These get the value ids after those of the constants.
    pub(super) assembly: &'a OrderedSet<(Value, TypeId)>,
    pub(super) inst_ids: Table<InstId, u32>,
    pub(super) block_ids: Table<BlockId, u32>,
    /// The value id of the next result.
    pub(super) next_id: u32,
    pub(super) first_local_metadata: usize,
    pub(super) local_metadata: OrderedSet<LocalMetadata>,
    /// The operands of the record that is being put together.
    pub(super) operands: Vec<u64>,
    pub(super) out: Writer,
}

/// Operands.
impl InstructionWriter<'_> {
    /// The id of a value, or the position of a basic block.
    #[inline]
    pub(super) fn id(&self, value: Value) -> u64 {
        match value.kind() {
            ValueKind::Inst(inst) => self.inst_ids[inst].into(),
            ValueKind::Block(block) => self.block_ids[block].into(),
            ValueKind::Arg(arg) => (self.plan.value_count() + arg.index()) as u64,
            ValueKind::Global(_) | ValueKind::Const(_) => self.constants.id(value),
        }
    }

    pub(super) fn local_metadata_id(&mut self, local: LocalMetadata) -> u64 {
        (self.first_local_metadata + self.local_metadata.insert_full(local).0) as u64
    }

    #[inline]
    pub(super) fn emit(&mut self, code: u32) {
        INSTRUCTIONS.record(&mut self.out, code, &self.operands);
        self.operands.clear();
    }

    #[inline]
    fn int(&mut self, int: impl Into<u64>) -> &mut Self {
        self.operands.push(int.into());
        self
    }

    #[inline]
    fn ty(&mut self, ty: TypeId) -> &mut Self {
        self.int(self.plan.type_id(ty))
    }

    #[inline]
    fn absolute(&mut self, value: Value) -> &mut Self {
        self.int(self.id(value))
    }

    #[inline]
    fn distance(&mut self, id: u64) -> &mut Self {
        self.int(self.next_id.wrapping_sub(id as u32))
    }

    #[inline]
    fn value(&mut self, value: Value) -> &mut Self {
        self.distance(self.id(value))
    }

    /// A value, and its type if it is defined later.
    #[inline]
    fn typed(&mut self, value: Value) -> &mut Self {
        let id = self.id(value);
        self.distance(id);
        if id >= self.next_id.into() { self.ty(self.func.type_of(value)) } else { self }
    }

    #[inline]
    fn each(&mut self, values: &[Value], push: impl Fn(&mut Self, Value) -> &mut Self) -> &mut Self {
        values.iter().fold(self, |this, &value| push(this, value))
    }

    fn count(&mut self, values: &[Value]) -> &mut Self {
        self.int(values.len() as u64)
    }

    /// `volatile`, the ordering and the scope.
    fn atomic(&mut self, access: Access) -> &mut Self {
        let scope = self.plan.sync_scope_id(access.scope);
        self.int(access.volatile).int(encode_optional(access.ordering)).int(scope)
    }

    #[inline]
    fn access(&mut self, access: Access) -> &mut Self {
        self.int(encode_align(access.align));
        if access.ordering.is_some() { self.atomic(access) } else { self.int(access.volatile) }
    }

    #[inline]
    fn flags(&mut self, bits: u64) -> &mut Self {
        if bits == 0 { self } else { self.int(bits) }
    }
}

/// Records.
impl InstructionWriter<'_> {
    #[inline]
    pub(super) fn instruction(&mut self, inst: InstId) {
        let func = self.func;
        let (op, ty, operands) = (func.op(inst), func.ty(inst), func.operands(inst));
        let flags = encode_flags(op, func.flags(inst));
        match (op, operands) {
            (Op::Call(_), _) if let Some(call) = func.body.call(inst) => self.call(call, operands, flags),
            (Op::Load(access), &[pointer]) => {
                let code = if access.ordering.is_some() { code::ATOMIC_LOAD } else { code::LOAD };
                self.typed(pointer).ty(ty).access(access).emit(code);
            }
            (Op::Store(access), &[value, pointer]) => {
                let code = if access.ordering.is_some() { code::ATOMIC_STORE } else { code::STORE };
                self.typed(pointer).typed(value).access(access).emit(code);
            }
            (Op::Gep(source), _) => self.int(flags).ty(source).each(operands, Self::typed).emit(code::GEP),
            (Op::Br, &[target]) => self.absolute(target).emit(code::BR),
            (Op::CondBr, &[condition, if_true, if_false]) => {
                self.absolute(if_true).absolute(if_false).value(condition).emit(code::BR);
            }
            (Op::Binary(binary), &[lhs, rhs]) => {
                self.typed(lhs).value(rhs).int(binary.encode()).flags(flags).emit(code::BINARY);
            }
            (Op::ICmp(predicate), &[lhs, rhs]) => {
                self.typed(lhs).value(rhs).int(predicate.encode()).flags(flags).emit(code::COMPARE);
            }
            (Op::FCmp(predicate), &[lhs, rhs]) => {
                self.typed(lhs).value(rhs).int(predicate.encode()).flags(flags).emit(code::COMPARE);
            }
            (Op::Cast(cast), &[value]) => {
                self.typed(value).ty(ty).int(cast.encode()).flags(flags).emit(code::CAST)
            }
            (Op::Select, &[condition, if_true, if_false]) => {
                self.typed(if_true).value(if_false).typed(condition).flags(flags).emit(code::SELECT);
            }
            (Op::Phi, _) => {
                self.ty(ty);
                for &[value, block] in operands.as_chunks().0 {
                    let distance = i64::from(self.next_id) - self.id(value) as i64;
                    self.int(encode_signed(distance)).absolute(block);
                }
                self.flags(flags).emit(code::PHI);
            }
            (Op::Ret, _) => self.each(operands, Self::typed).emit(code::RET),
            (Op::Alloca(slot), &[count]) => self.alloca(slot, count, ty),
            (Op::FNeg, &[value]) => self.typed(value).int(0u64).flags(flags).emit(code::UNARY),
            _ => self.rarer_instruction(op, ty, operands),
        }
    }

    fn rarer_instruction(&mut self, op: Op, ty: TypeId, operands: &[Value]) {
        let func = self.func;
        match (op, operands) {
            (Op::Unreachable, _) => self.emit(code::UNREACHABLE),
            (Op::Switch | Op::IndirectBr, &[value, ref rest @ ..]) => {
                let code = if op == Op::Switch { code::SWITCH } else { code::INDIRECT_BR };
                self.ty(func.type_of(value)).value(value).each(rest, Self::absolute).emit(code);
            }
            (Op::Freeze, &[value]) => self.typed(value).emit(code::FREEZE),
            (Op::ExtractValue(indices) | Op::InsertValue(indices), _) => {
                self.each(operands, Self::typed);
                self.operands.extend(func.cx.indices(indices).iter().map(|&index| u64::from(index)));
                self.emit(if let Op::ExtractValue(_) = op {
                    code::EXTRACT_VALUE
                } else {
                    code::INSERT_VALUE
                });
            }
            (Op::ExtractElement, &[vector, index]) => {
                self.typed(vector).typed(index).emit(code::EXTRACT_ELEMENT)
            }
            (Op::InsertElement, &[vector, element, index]) => {
                self.typed(vector).value(element).typed(index).emit(code::INSERT_ELEMENT);
            }
            (Op::ShuffleVector, &[lhs, rhs, mask]) => {
                self.typed(lhs).value(rhs).typed(mask).emit(code::SHUFFLE)
            }
            (Op::VaArg, &[list]) => self.ty(func.type_of(list)).value(list).ty(ty).emit(code::VA_ARG),
            (Op::Fence { ordering, scope }, _) => {
                let scope = self.plan.sync_scope_id(scope);
                self.int(ordering.encode()).int(scope).emit(code::FENCE);
            }
            (Op::CmpXchg { access, failure, weak }, &[pointer, expected, new]) => {
                self.typed(pointer).typed(expected).value(new).atomic(access);
                self.int(failure.encode()).int(weak).int(encode_align(access.align)).emit(code::CMPXCHG);
            }
            (Op::AtomicRmw(operation, access), &[pointer, value]) => {
                self.typed(pointer).typed(value).int(operation.encode()).atomic(access);
                self.int(encode_align(access.align)).emit(code::ATOMIC_RMW);
            }
            (Op::Resume, &[exception]) => self.typed(exception).emit(code::RESUME),
            (Op::LandingPad { cleanup }, clauses) => {
                self.ty(ty).int(cleanup).count(clauses);
                for &clause in clauses {
                    let is_filter = matches!(func.cx.ty(func.type_of(clause)), Type::Array { .. });
                    self.int(is_filter).typed(clause);
                }
                self.emit(code::LANDING_PAD);
            }
            (Op::CatchPad | Op::CleanupPad, &[parent, ref args @ ..]) => {
                let code = if op == Op::CatchPad { code::CATCH_PAD } else { code::CLEANUP_PAD };
                self.value(parent).count(args).each(args, Self::typed).emit(code);
            }
            (Op::CatchSwitch { has_unwind_target }, &[parent, ref targets @ ..]) => {
                let handlers = targets.len().saturating_sub(has_unwind_target.into());
                self.value(parent)
                    .int(handlers as u64)
                    .each(targets, Self::absolute)
                    .emit(code::CATCH_SWITCH);
            }
            (Op::CatchRet | Op::CleanupRet, &[pad, ref targets @ ..]) => {
                let code = if op == Op::CatchRet { code::CATCH_RET } else { code::CLEANUP_RET };
                self.value(pad).each(targets, Self::absolute).emit(code);
            }
            _ => unreachable!("'{}' does not have {} operands", op.name(), operands.len()),
        }
    }

    fn alloca(&mut self, slot: Alloca, count: Value, ty: TypeId) {
        let (cx, align) = (self.func.cx, encode_align(slot.align));
        let bits = align & alloca::LOW_ALIGN_MASK
            | align >> 5 << alloca::HIGH_ALIGN_SHIFT
            | alloca::HAS_TYPE
            | (u64::from(slot.inalloca) * alloca::INALLOCA)
            | (u64::from(slot.swifterror) * alloca::SWIFTERROR);
        let count_type = self.func.type_of(count);
        self.ty(slot.ty).ty(count_type).absolute(count).int(bits);
        let space = cx.addr_space(ty).unwrap_or_default();
        if [space, cx.data_layout().alloca_space()] != [AddrSpace::DEFAULT; 2] {
            self.int(space.0);
        }
        self.emit(code::ALLOCA);
    }

    fn call(&mut self, view: CallView<'_>, operands: &[Value], flags: u64) {
        let (plan, site) = (self.plan, view.site);
        view.bundles().for_each(|(tag, operands)| self.bundle(plan.bundle_tags.get_index_of(&tag), operands));
        let targets = &operands[1 + view.args.len() + view.bundle_operands().len()..];
        let convention = u64::from(site.calling_conv.0);
        self.int(plan.attr_lists.successor(site.attrs));
        let code = match (site.kind, targets) {
            (CallKind::Invoke, _) => {
                self.int(convention | call::INVOKE_HAS_TYPE).each(targets, Self::absolute);
                code::INVOKE
            }
            (CallKind::CallBr, &[fallthrough, ref indirect @ ..]) => {
                self.int(convention << 1 | call::HAS_TYPE).absolute(fallthrough);
                self.count(indirect).each(indirect, Self::absolute);
                code::CALL_BR
            }
            (kind, _) => {
                let tail = match kind {
                    CallKind::Tail => call::TAIL,
                    CallKind::MustTail => call::TAIL | call::MUST_TAIL,
                    CallKind::NoTail => call::NO_TAIL,
                    _ => 0,
                };
                let has_flags = if flags == 0 { 0 } else { call::HAS_FLAGS };
                self.int(convention << 1 | tail | call::HAS_TYPE | has_flags).flags(flags);
                code::CALL
            }
        };
        self.ty(site.signature);
        match view.callee.as_const().and_then(|_| self.assembly.get_index_of(&(view.callee, site.signature)))
        {
            Some(index) => {
                self.distance((self.constants.first_id + self.constants.constants.len() + index) as u64)
            }
            None => self.typed(view.callee),
        };
        let params = plan.cx.signature(site.signature).map_or(&[][..], |signature| &signature.params);
        for (position, &arg) in view.args.iter().enumerate() {
            match params.get(position) {
                Some(&TypeId::METADATA) => self.metadata_argument(arg),
                Some(_) => self.value(arg),
                None => self.typed(arg),
            };
        }
        self.emit(code);
    }

    fn bundle(&mut self, tag: Option<usize>, operands: &[Value]) {
        self.int(tag.unwrap_or(0) as u64);
        for &operand in operands {
            if self.func.type_of(operand) == TypeId::METADATA {
                self.int(call::METADATA_IN_BUNDLE).metadata_argument(operand);
            } else {
                self.typed(operand);
            }
        }
        self.emit(code::BUNDLE);
    }

    /// An ordinary value stands for itself wrapped as metadata.
    fn metadata_argument(&mut self, argument: Value) -> &mut Self {
        let cx = self.func.cx;
        let id = match cx.as_constant(argument) {
            Some(&Constant::Metadata(Metadata::Value(value))) => {
                self.local_metadata_id(LocalMetadata::Value(live_or_poison(cx, value)))
            }
            Some(&Constant::Metadata(metadata)) => self.plan.metadata.reference(metadata).wrapping_sub(1),
            _ => self.local_metadata_id(LocalMetadata::Value(argument)),
        };
        self.distance(id)
    }
}
