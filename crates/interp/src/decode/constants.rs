//! Evaluates constants, for registers and for the initializers of globals.

use llume_ir::{CastOp, ConstExpr, Constant, GepStep, GlobalKind, TypeId, Value, View};

use super::instructions::{flags_of, int_op};
use crate::arithmetic::{Flags, integer};
use crate::memory::{Fill, Kind, Memory, ObjectIndex};
use crate::program::Program;
use crate::traces::TraceId;
use crate::types::{Decoded, Unsupported};
use crate::word::{Origin, TagId, Word, mask, sign_extend};

/// How deep constant expressions and aliases may nest.
const MAX_NESTING: u32 = 256;

pub(crate) struct Constants<'c, 'a> {
    pub(crate) program: &'c mut Program<'a>,
    pub(crate) memory: &'c mut Memory,
}

impl Constants<'_, '_> {
    /// Appends the leaves of a constant.
    pub(super) fn evaluate(&mut self, constant: Value, words: &mut Vec<Word>) -> Decoded {
        let cx = self.program.cx;
        let ty = cx.type_of(constant);
        // This also refuses a value that is too large to walk.
        match self.program.types.count(ty)? {
            0 => {}
            _ if !self.program.types.has_elements(ty) => words.push(self.scalar(constant, 0)?),
            _ => {
                let mut pending = vec![constant];
                while let Some(constant) = pending.pop() {
                    let ty = cx.type_of(constant);
                    if self.program.types.has_elements(ty) {
                        for index in (0..self.program.types.elements(ty)?.count()).rev() {
                            pending.push(self.element(constant, index)?);
                        }
                    } else {
                        words.push(self.scalar(constant, 0)?);
                    }
                }
            }
        }
        Ok(())
    }

    fn element(&self, constant: Value, index: usize) -> Decoded<Value> {
        let element = self.program.cx.const_element(constant, index as u64);
        element.ok_or_else(|| Unsupported::new("constant expressions of vector type"))
    }

    /// Writes a global's initializer over zeros. Padding stays zero, as it does in an object file.
    pub(crate) fn initialize(&mut self, slot: ObjectIndex, initializer: Value) -> Decoded {
        let (cx, endian) = (self.program.cx, self.memory.endian);
        let mut pending = vec![(initializer, 0)];
        while let Some((constant, start)) = pending.pop() {
            let ty = cx.type_of(constant);
            match cx.as_constant(constant) {
                Some(Constant::Null) => {}
                Some(Constant::Bytes(bytes)) => self.memory[slot].contents.write_bytes(start, bytes),
                Some(flaw @ (Constant::Undef | Constant::Poison)) => {
                    let byte = if matches!(flaw, Constant::Undef) { Word::undef(8) } else { Word::POISON };
                    let size = cx.store_size(ty).unwrap_or(0) as usize;
                    self.memory[slot].contents.fill(start..start + size, &byte);
                }
                _ if self.program.types.is_bit_packed(ty) => {
                    return Err(Unsupported::new("initializers with lanes that are no whole bytes"));
                }
                _ if self.program.types.has_elements(ty) => {
                    for (index, (_, offset)) in self.program.types.elements(ty)?.enumerate() {
                        pending.push((self.element(constant, index)?, start + offset as usize));
                    }
                }
                _ => {
                    let (value, width) = (self.scalar(constant, 0)?, self.program.types.lane(ty)?.width);
                    self.memory[slot].contents.write(start, width, endian, &value);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn scalar(&mut self, constant: Value, depth: u32) -> Decoded<Word> {
        let cx = self.program.cx;
        if depth > MAX_NESTING {
            return Err(Unsupported(format!("constants that nest more than {MAX_NESTING} deep")));
        }
        if let Some(global) = constant.as_global() {
            return match cx.global(global).kind {
                GlobalKind::Alias(aliasee) => self.scalar(aliasee, depth + 1),
                _ => Ok(self.program.addresses[global.index()]),
            };
        }
        let ty = cx.type_of(constant);
        let width = self.program.types.lane(ty)?.width;
        match cx.as_constant(constant) {
            Some(Constant::Int(int)) => Ok(Word::new(int.to_u128().unwrap_or(0))),
            Some(Constant::Float(bits)) => Ok(Word::new(bits.get())),
            Some(Constant::Null) => Ok(Word::ZERO),
            Some(Constant::Undef) => Ok(Word::undef(width)),
            Some(Constant::Poison) => Ok(Word::POISON),
            Some(&(Constant::DsoLocalEquivalent(global) | Constant::NoCfi(global))) => {
                self.scalar(global.into(), depth + 1)
            }
            Some(&Constant::BlockAddress { function, label }) => {
                let block = self.program.module.body(function).and_then(|body| body.addressed_block(label));
                // The address of a block that was deleted is just some address.
                let Some(block) = block else { return Ok(Word::new(1)) };
                if let Some(&known) = self.program.labels.get(&(function, block)) {
                    return Ok(known);
                }
                let slot = self.memory.allocate(Kind::Code, 0, 1, Fill::Zero, TraceId::default());
                let address =
                    self.memory[slot.map_err(|_| Unsupported::new("a label when memory is full"))?].pointer();
                self.program.labels.insert((function, block), address);
                self.program.labels_by_address.insert(address.address(), (function, block));
                Ok(address)
            }
            Some(Constant::Expr(expr)) => self.expression(expr, ty, depth + 1),
            Some(Constant::InlineAsm(_)) => Err(Unsupported::new("inline assembly")),
            _ => Err(Unsupported::new("signed pointers")),
        }
    }

    fn expression(&mut self, expr: &ConstExpr, ty: TypeId, depth: u32) -> Decoded<Word> {
        let (cx, width) = (self.program.cx, self.program.types.lane(ty)?.width);
        if expr.operands.iter().any(|&operand| self.program.types.has_elements(cx.type_of(operand))) {
            return Err(Unsupported::new("constant expressions on vectors"));
        }
        match View::new(expr.op, &expr.operands) {
            View::Cast { op, value } => {
                let value = self.scalar(value, depth)?.truncated(width);
                let tag = match op {
                    CastOp::BitCast | CastOp::AddrSpaceCast => value.tag,
                    CastOp::IntToPtr if value.bits != 0 => TagId::EXPOSED,
                    _ => TagId::NONE,
                };
                if op == CastOp::PtrToInt {
                    self.memory.expose(value.tag);
                }
                Ok(Word { tag, ..value })
            }
            View::Binary { op, lhs, rhs } if let Some(op) = int_op(op) => {
                let (a, b) = (self.scalar(lhs, depth)?, self.scalar(rhs, depth)?);
                let (bits, broken) = integer::compute(op, flags_of(expr.flags), width, a.bits, b.bits);
                let result = Word::spoiled_by(bits, width, &[&a, &b]);
                Ok(if broken.is_some() { result.poisoned(Origin::NONE) } else { result })
            }
            View::Gep { source, base, indices } => {
                let base = self.scalar(base, depth)?;
                let (mut address, mut worst) = (base.address(), base);
                for step in cx.gep_steps(source, indices) {
                    address = address.wrapping_add(match step {
                        GepStep::Field(offset) => offset,
                        GepStep::Scaled { index, stride } => {
                            let count = self.scalar(index, depth)?;
                            worst = if count.state > worst.state { count } else { worst };
                            let count =
                                sign_extend(count.bits, self.program.types.lane(cx.type_of(index))?.width);
                            (count as u64).wrapping_mul(stride)
                        }
                        _ => return Err(Unsupported::new("types without a fixed size")),
                    });
                }
                let result = Word {
                    tag: base.tag,
                    ..Word::spoiled_by(u128::from(address) & mask(width), width, &[&worst])
                };
                let extent = self.memory.tags[base.tag].extent;
                let strays = extent.birth != 0
                    && extent.kind != Kind::Unknown
                    && result.address().wrapping_sub(extent.base) > extent.size;
                let inbounds = flags_of(expr.flags).contains(Flags::INBOUNDS);
                Ok(if inbounds && strays && result.bits != base.bits {
                    result.poisoned(Origin::NONE)
                } else {
                    result
                })
            }
            _ => Err(Unsupported(format!("the constant expression `{}`", expr.op.name()))),
        }
    }
}
