//! Decodes control flow, calls and computation.

use llume_ir::{
    self as ir, BinOp, CallView, CastOp, FloatPredicate, InstId, IntPredicate, Pairs, Value, View,
};

use super::Decoder;
use crate::arithmetic::Flags;
use crate::arithmetic::cast::Cast;
use crate::arithmetic::float::FloatOp;
use crate::arithmetic::integer::{Comparison, IntOp, Relation, Sign};
use crate::code::{Call, Clause, Landing, Op, Rare, Regs, Switch};
use crate::types::{Class, Decoded, Unsupported};
use crate::word::Word;

pub(super) fn flags_of(flags: ir::Flags) -> Flags {
    let pairs = [
        (ir::Flags::NSW, Flags::NSW),
        (ir::Flags::NUW, Flags::NUW),
        (ir::Flags::EXACT, Flags::EXACT),
        (ir::Flags::DISJOINT, Flags::DISJOINT),
        (ir::Flags::NNEG, Flags::NNEG),
        (ir::Flags::SAMESIGN, Flags::SAMESIGN),
        (ir::Flags::NUSW, Flags::NUSW),
        (ir::Flags::INBOUNDS, Flags::INBOUNDS),
        (ir::Flags::NNAN, Flags::NNAN),
        (ir::Flags::NINF, Flags::NINF),
    ];
    pairs.into_iter().filter(|pair| flags.contains(pair.0)).map(|pair| pair.1).collect()
}

pub(super) fn int_op(op: BinOp) -> Option<IntOp> {
    Some(match op {
        BinOp::Add => IntOp::Add,
        BinOp::Sub => IntOp::Sub,
        BinOp::Mul => IntOp::Mul,
        BinOp::UDiv => IntOp::UDiv,
        BinOp::SDiv => IntOp::SDiv,
        BinOp::URem => IntOp::URem,
        BinOp::SRem => IntOp::SRem,
        BinOp::Shl => IntOp::Shl,
        BinOp::LShr => IntOp::LShr,
        BinOp::AShr => IntOp::AShr,
        BinOp::And => IntOp::And,
        BinOp::Or => IntOp::Or,
        BinOp::Xor => IntOp::Xor,
        _ => return None,
    })
}

fn float_op(op: BinOp) -> Option<FloatOp> {
    Some(match op {
        BinOp::FAdd => FloatOp::Add,
        BinOp::FSub => FloatOp::Sub,
        BinOp::FMul => FloatOp::Mul,
        BinOp::FDiv => FloatOp::Div,
        BinOp::FRem => FloatOp::Rem,
        _ => return None,
    })
}

pub(super) fn comparison(predicate: IntPredicate, flags: Flags) -> Comparison {
    use IntPredicate::*;
    let relation = match predicate {
        Eq => Relation::EQUAL,
        Ne => Relation::LESS | Relation::GREATER,
        Ugt | Sgt => Relation::GREATER,
        Uge | Sge => Relation::GREATER | Relation::EQUAL,
        Ult | Slt => Relation::LESS,
        Ule | Sle => Relation::LESS | Relation::EQUAL,
    };
    let sign = if matches!(predicate, Sgt | Sge | Slt | Sle) { Sign::Signed } else { Sign::Unsigned };
    Comparison { relation, sign, flags }
}

fn float_relation(predicate: FloatPredicate) -> Relation {
    let outcomes = [Relation::EQUAL, Relation::GREATER, Relation::LESS, Relation::UNORDERED];
    (0..)
        .zip(outcomes)
        .filter(|(bit, _)| predicate as u8 >> bit & 1 != 0)
        .map(|(_, outcome)| outcome)
        .collect()
}

impl Decoder<'_, '_> {
    /// The width of a value's lanes.
    pub(super) fn width(&mut self, value: impl Into<Value>) -> Decoded<u32> {
        let ty = self.func.type_of(value);
        Ok(self.types().lane(ty)?.width)
    }

    pub(super) fn instruction(&mut self, inst: InstId, result: Regs) -> Decoded {
        let (func, cx) = (self.func, self.func.cx);
        let flags = flags_of(func.flags(inst));
        match func.body.view(inst) {
            View::Ret { value } => {
                let value = value.map_or(Ok(Regs::NONE), |value| self.operand(value))?;
                self.emit(Op::Return(value));
            }
            View::Br { target } => {
                let edge = self.edge_to(inst, target);
                self.emit(Op::Jump(edge));
            }
            View::CondBr { condition, if_true, if_false } => {
                let [if_true, if_false] = [if_true, if_false].map(|target| self.edge_to(inst, target));
                let condition = self.reg(condition)?;
                self.emit(Op::Branch { condition, if_true, if_false });
            }
            View::Switch { value, default, cases } => {
                let (value, default) = (self.reg(value)?, self.edge_to(inst, default));
                let bits = |case| cx.as_int(case).and_then(|int| int.to_u128()).unwrap_or(0);
                let mut cases: Vec<_> =
                    cases.iter().map(|(case, to)| (bits(case), self.edge_to(inst, to))).collect();
                cases.sort_by_key(|case| case.0);
                self.emit(Op::Switch { value, table: Box::new(Switch { cases, default }) });
            }
            View::IndirectBr { address } => {
                let targets =
                    func.successors(func.block_of(inst)).map(|target| self.edge_to(inst, target)).collect();
                let address = self.reg(address)?;
                self.emit(Op::IndirectJump { address, targets });
            }
            View::Resume { exception } => {
                let exception =
                    self.operand(exception)?.iter().next().unwrap_or_else(|| self.literal(Word::ZERO));
                self.emit(Op::Resume(exception));
            }
            View::Unreachable => self.emit(Rare::Unreachable),
            View::LandingPad { .. } => self.emit(Rare::LandingPad(result)),
            View::Call(call) => {
                match call.callee.as_global().filter(|&callee| cx.global_name(callee).starts_with(b"llvm.")) {
                    Some(callee) => self.intrinsic(inst, callee, call, result)?,
                    None => self.call(inst, call, result)?,
                }
                self.apply_float_flags(inst, result)?;
            }
            View::Phi { incoming } => self.phi(inst, incoming, result)?,
            View::FNeg { value } => self.float(FloatOp::Negate, flags, result, &[value])?,
            View::Binary { op, lhs, rhs } if let Some(op) = int_op(op) => {
                self.int(op, flags, result, lhs, rhs)?
            }
            View::Binary { op, lhs, rhs } if let Some(op) = float_op(op) => {
                self.float(op, flags, result, &[lhs, rhs])?
            }
            View::Cast { op, value } => self.cast(inst, op, result, value)?,
            View::ICmp { predicate, lhs, rhs } => {
                let (comparison, leaf) =
                    (comparison(predicate, flags), self.types().lane(func.type_of(lhs))?);
                let (a, b, width) = (self.reg(lhs)?, self.reg(rhs)?, leaf.width);
                self.each_lane(result, |to, lane| match (leaf.class, a.lane(lane), b.lane(lane)) {
                    (Class::Pointer, a, b) => Op::ComparePointers { comparison, width, to, a, b },
                    (_, a, b) => Op::Compare { comparison, width, to, a, b },
                });
            }
            View::FCmp { predicate, lhs, rhs } => {
                let (relation, format) = (float_relation(predicate), self.types().format(func.type_of(lhs))?);
                let (a, b) = (self.reg(lhs)?, self.reg(rhs)?);
                self.each_lane(result, |to, lane| Rare::CompareFloats {
                    relation,
                    flags,
                    format,
                    to,
                    a: a.lane(lane),
                    b: b.lane(lane),
                });
            }
            View::Select { condition, if_true, if_false } => {
                let (condition, a, b) = (self.operand(condition)?, self.reg(if_true)?, self.reg(if_false)?);
                self.each_lane(result, |to, lane| Op::Select {
                    to,
                    condition: condition.lane_or_scalar(lane),
                    a: a.lane(lane),
                    b: b.lane(lane),
                });
                self.apply_float_flags(inst, result)?;
            }
            View::Freeze { value } => {
                let (from, leaves) = (self.reg(value)?, self.types().leaves(func.ty(inst))?);
                self.each_lane(result, |to, lane| Rare::Freeze {
                    width: leaves[lane as usize].width,
                    to,
                    from: from.lane(lane),
                });
            }
            View::ExtractElement { vector, index } => {
                let (vector, index) = (self.operand(vector)?, self.reg(index)?);
                self.emit(Rare::ExtractLane { to: result.first, vector, index });
            }
            View::InsertElement { vector, element, index } => {
                let (vector, value, index) = (self.reg(vector)?, self.reg(element)?, self.reg(index)?);
                self.copy(result, vector);
                self.emit(Rare::InsertLane { vector: result, value, index });
            }
            View::ShuffleVector { lhs, rhs, mask } => {
                let (lhs, rhs, poison) = (self.operand(lhs)?, self.reg(rhs)?, self.literal(Word::POISON));
                self.each_lane(result, |to, lane| {
                    let from = match cx.const_element(mask, lane.into()).and_then(|pick| cx.as_u64(pick)) {
                        Some(pick) if pick < lhs.count.into() => lhs.first.lane(pick as u32),
                        Some(pick) if pick < 2 * u64::from(lhs.count) => rhs.lane(pick as u32 - lhs.count),
                        _ => poison,
                    };
                    Op::Move { to, from }
                });
            }
            View::ExtractValue { aggregate, indices } => {
                let from = self.reg(aggregate)?;
                let position = self.types().position(func.type_of(aggregate), cx.indices(indices))?;
                self.copy(result, from.lane(position));
            }
            View::InsertValue { aggregate, element, indices } => {
                let (aggregate, element) = (self.reg(aggregate)?, self.operand(element)?);
                let position = self.types().position(func.ty(inst), cx.indices(indices))?;
                self.copy(result, aggregate);
                self.copy(Regs { first: result.first.lane(position), count: element.count }, element.first);
            }
            view => self.memory_instruction(inst, view, result)?,
        }
        Ok(())
    }

    pub(super) fn int(&mut self, op: IntOp, flags: Flags, result: Regs, a: Value, b: Value) -> Decoded {
        let (width, a, b) = (self.width(a)?, self.reg(a)?, self.reg(b)?);
        self.each_lane(result, |to, lane| Op::Int { op, flags, width, to, a: a.lane(lane), b: b.lane(lane) });
        Ok(())
    }

    /// The last of the `operands` stands in for those that `op` does not have.
    pub(super) fn float(&mut self, op: FloatOp, flags: Flags, result: Regs, operands: &[Value]) -> Decoded {
        let ty = self.func.type_of(operands[0]);
        let format = self.types().format(ty)?;
        let [a, b, c] = [0, 1, 2].map(|index| self.reg(operands[index.min(operands.len() - 1)]));
        let operands = [a?, b?, c?];
        self.each_lane(result, |to, lane| Rare::Float {
            op,
            flags,
            format,
            to,
            operands: operands.map(|reg| reg.lane(lane)),
        });
        Ok(())
    }

    /// `nnan` and `ninf` on a `phi`, `select` or call.
    fn apply_float_flags(&mut self, inst: InstId, result: Regs) -> Decoded {
        let (flags, ty) = (flags_of(self.func.flags(inst)), self.func.ty(inst));
        if !flags.is_empty() {
            for (to, leaf) in result.iter().zip(self.types().leaves(ty)?.iter()) {
                if let Class::Float(format) = leaf.class {
                    self.emit(Rare::Float { op: FloatOp::Identity, flags, format, to, operands: [to; 3] });
                }
            }
        }
        Ok(())
    }

    pub(super) fn convert(&mut self, cast: Cast, inst: InstId, result: Regs, value: Value) -> Decoded {
        let flags = flags_of(self.func.flags(inst));
        let (from_width, width, from) = (self.width(value)?, self.width(inst)?, self.reg(value)?);
        self.each_lane(result, |to, lane| Op::Cast {
            cast,
            flags,
            from_width,
            width,
            to,
            from: from.lane(lane),
        });
        Ok(())
    }

    fn cast(&mut self, inst: InstId, op: CastOp, result: Regs, value: Value) -> Decoded {
        let (source, target) = (self.func.type_of(value), self.func.ty(inst));
        let (from, from_width, width) = (self.operand(value)?, self.width(value)?, self.width(inst)?);
        let types = self.types();
        let cast = match op {
            CastOp::Trunc | CastOp::ZExt => Cast::Resize,
            CastOp::SExt => Cast::SignExtend,
            CastOp::FpTrunc | CastOp::FpExt => {
                Cast::FloatToFloat(types.format(source)?, types.format(target)?)
            }
            CastOp::FpToUi => Cast::FloatToInt(types.format(source)?, Sign::Unsigned),
            CastOp::FpToSi => Cast::FloatToInt(types.format(source)?, Sign::Signed),
            CastOp::UiToFp => Cast::IntToFloat(Sign::Unsigned, types.format(target)?),
            CastOp::SiToFp => Cast::IntToFloat(Sign::Signed, types.format(target)?),
            _ => {
                let source = |lane| from.first.lane(lane);
                match op {
                    CastOp::PtrToInt | CastOp::PtrToAddr => self.each_lane(result, |to, lane| {
                        Rare::PointerToInt { exposes: op == CastOp::PtrToInt, width, to, from: source(lane) }
                    }),
                    CastOp::IntToPtr => self.each_lane(result, |to, lane| Rare::IntToPointer {
                        width,
                        to,
                        from: source(lane),
                    }),
                    _ if width == from_width => self.copy(result, from.first),
                    CastOp::BitCast => self.emit(Rare::Repack { to: result, width, from, from_width }),
                    _ => return Err(Unsupported::new("casts between pointers of different widths")),
                }
                return Ok(());
            }
        };
        self.convert(cast, inst, result, value)
    }

    fn phi(&mut self, inst: InstId, incoming: Pairs, result: Regs) -> Decoded {
        for (value, predecessor) in incoming.iter() {
            let (from, edge) = (self.operand(value)?, self.edge(predecessor, self.func.block_of(inst)));
            let moves = &mut self.code.edges[edge.0 as usize].moves;
            // A switch may name one edge many times.
            if moves.last().is_none_or(|(to, _)| to.index() < result.first.index()) {
                moves.extend(result.iter().zip(from.iter()));
            }
        }
        self.apply_float_flags(inst, result)
    }

    fn call(&mut self, inst: InstId, call: CallView, result: Regs) -> Decoded {
        if let Some(ir::Constant::InlineAsm(asm)) = self.func.cx.as_constant(call.callee) {
            return self.assembly(asm, call, result);
        }
        let (callee, mut arguments) = (self.reg(call.callee)?, Vec::with_capacity(call.args.len()));
        for &argument in call.args {
            arguments.extend(self.operand(argument)?.iter());
        }
        if let Some(list) = self.func.metadata(inst, ir::MdKind::CALLEES) {
            let listed = self.func.cx.node(list).operands().iter().filter_map(|entry| entry.as_value());
            let allowed = listed.map(|function| self.reg(function)).collect::<Decoded<_>>()?;
            self.emit(Rare::CalleeIsOneOf { callee, allowed });
        }
        let landing = call.unwind_target().map(|block| self.landing(inst, block)).transpose()?;
        self.emit(Op::Call(Box::new(Call { inst, callee, arguments, result, landing })));
        Ok(())
    }

    fn landing(&mut self, invoke: InstId, block: ir::BlockId) -> Decoded<Landing> {
        let pad = self.func.first_non_phi(block).map(|pad| self.func.body.view(pad));
        let Some(View::LandingPad { cleanup, clauses }) = pad else { return Ok(Landing::Funclet) };
        let decode = |&clause: &Value| {
            let mut types = Vec::new();
            self.constants.evaluate(clause, &mut types)?;
            Ok(match types[..] {
                [caught] if !self.func.cx.is_aggregate(self.func.type_of(clause)) => Clause::Catch(caught),
                _ => Clause::Filter(types),
            })
        };
        let clauses = clauses.iter().map(decode).collect::<Decoded<_>>()?;
        Ok(Landing::Pad { edge: self.edge_to(invoke, block), cleanup, clauses })
    }
}
