//! A block of constants, of the module or of one function.

use llume_ir::{BlockId, ConstId, Constant, GlobalId, Sequence, TypeId, Value, ValueKind};

use super::constants::list_constant;
use super::plan::Plan;
use super::shapes::{C_STRING, CONSTANTS, STRING};
use super::sink::ConstantSink;
use super::survey::OrderedSet;
use crate::format::codes::{block, constant};
use crate::stream::Writer;

/// Constants with their value ids.
#[derive(Clone, Copy)]
pub(super) struct ConstantIds<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) constants: &'a Sequence<ConstId>,
    pub(super) first_id: usize,
}

impl<'a> ConstantIds<'a> {
    pub(super) fn of_module(plan: &'a Plan<'a>) -> Self {
        Self { plan, constants: &plan.constants, first_id: plan.globals.len() }
    }

    /// The id of a global, or of one of these constants.
    #[inline]
    pub(super) fn id(self, value: Value) -> u64 {
        match value.kind() {
            ValueKind::Const(constant) => self.first_id as u64 + self.constants.number(constant),
            ValueKind::Global(global) => self.plan.global_id(global),
            _ => 0,
        }
    }

    /// Writes these constants, and after them each piece of inline assembly with its signature.
    pub(super) fn write(self, assembly: &OrderedSet<(Value, TypeId)>, out: &mut Writer) {
        let (plan, cx) = (self.plan, self.plan.cx);
        let mut current_type = None;
        let mut set_type = |out: &mut Writer, ty: TypeId| {
            if current_type.replace(ty) != Some(ty) {
                CONSTANTS.record(out, constant::SET_TYPE, &[plan.type_id(ty)]);
            }
        };
        let mut encoder = Encoder { ids: self, operands: Vec::new() };
        out.block(block::CONSTANTS, |out| {
            for &id in self.constants.iter() {
                set_type(out, cx.type_of(id.into()));
                if let Constant::Bytes(bytes) = cx.constant(id) {
                    let text = bytes.strip_suffix(&[0]).filter(|text| !text.is_empty());
                    out.abbreviated(if text.is_some() { C_STRING } else { STRING });
                    out.byte_array(text.unwrap_or(bytes));
                } else {
                    encoder.operands.clear();
                    let code = list_constant(plan.module, id, &mut encoder);
                    CONSTANTS.record(out, code, &encoder.operands);
                }
            }
            for &(callee, signature) in assembly {
                let Some(Constant::InlineAsm(asm)) = cx.as_constant(callee) else { continue };
                set_type(out, TypeId::PTR);
                let mut operands = vec![plan.type_id(signature), asm.flags.bits().into()];
                for text in [&asm.text, &asm.constraints] {
                    operands.push(text.len() as u64);
                    operands.extend(text.iter().map(|&byte| u64::from(byte)));
                }
                out.record(constant::INLINE_ASM, &operands);
            }
        });
    }
}

struct Encoder<'a> {
    ids: ConstantIds<'a>,
    operands: Vec<u64>,
}

impl ConstantSink for Encoder<'_> {
    fn int(&mut self, int: u64) {
        self.operands.push(int);
    }

    fn ty(&mut self, ty: TypeId) {
        self.int(self.ids.plan.type_id(ty));
    }

    fn value(&mut self, value: Value) {
        self.int(self.ids.id(value));
    }

    fn basic_block(&mut self, function: GlobalId, block: BlockId) {
        self.int(self.ids.plan.addressed_blocks[&(function, block)]);
    }
}
