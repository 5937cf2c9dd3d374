//! Turns a body into [`Code`].
//!
//! What the interpreter cannot run becomes an operation that says so, and is an error only if it is reached.

mod assembly;
mod attributes;
mod constants;
mod instructions;
mod intrinsics;
mod memory;
mod metadata;

pub(crate) use attributes::contract;
pub(crate) use constants::Constants;
use llume_ir::{BlockId, CallKind, Func, Id, InstId, Intrinsic, TypeAttr, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Place;
use crate::code::{Code, Edge, EdgeId, Op, Rare, Reg, Regs};
use crate::types::{Decoded, Types, Unsupported};
use crate::word::Word;

/// A frame with more registers than this is refused.
const MAX_REGISTERS: u32 = 1 << 24;

struct Decoder<'c, 'a> {
    func: Func<'a>,
    constants: Constants<'c, 'a>,
    observed: bool,
    code: Code,
    /// The first register of each argument and instruction.
    locals: Vec<u32>,
    /// The registers from here up hold what an instruction needs on the way.
    first_temporary: u32,
    next_temporary: u32,
    known_constants: FxHashMap<Value, Reg>,
    known_edges: FxHashMap<(BlockId, BlockId), EdgeId>,
    /// The allocas that are dead until `llvm.lifetime.start`.
    marked_allocas: FxHashSet<Value>,
    current: Option<InstId>,
}

/// Decodes a function. If it is `observed`, each value and block is told to the observer.
pub(crate) fn function<'a>(func: Func<'a>, constants: Constants<'_, 'a>, observed: bool) -> Decoded<Code> {
    let mut decoder = Decoder {
        func,
        constants,
        observed,
        code: Code::default(),
        locals: vec![0; func.local_capacity()],
        first_temporary: 0,
        next_temporary: 0,
        known_constants: FxHashMap::default(),
        known_edges: FxHashMap::default(),
        marked_allocas: FxHashSet::default(),
        current: None,
    };
    decoder.number_locals()?;
    decoder.locate_thread_locals();
    if observed {
        for argument in func.args() {
            let value = decoder.operand(argument.into())?;
            decoder.emit(Rare::ObserveArgument(argument.index(), value));
        }
    }
    let mut blocks = vec![(0, 0); func.block_capacity()];
    for block in func.blocks() {
        blocks[block.index()] = (decoder.code.ops.len(), func.insts(block).count() as u64);
        decoder.block(block);
    }
    decoder.code.entry_steps = blocks[func.entry().index()].1;
    decoder.finish_edges(&blocks);
    Ok(decoder.code)
}

impl<'a> Decoder<'_, 'a> {
    fn types(&mut self) -> &mut Types<'a> {
        &mut self.constants.program.types
    }

    fn number_locals(&mut self) -> Decoded {
        let func = self.func;
        for value in func.args().map(Value::from).chain(func.all_insts().map(Value::from)) {
            self.locals[func.local_index(value).unwrap_or(0)] = self.first_temporary;
            self.first_temporary += self.types().count(func.type_of(value)).unwrap_or(0);
            if self.first_temporary > MAX_REGISTERS {
                return Err(Unsupported(format!("functions with more than {MAX_REGISTERS} scalar values")));
            }
            if let Some(call) = value.as_inst().and_then(|inst| func.call(inst))
                && call.intrinsic() == Some(Intrinsic::LifetimeStart)
            {
                self.marked_allocas.extend(call.args.last());
            }
        }
        self.code.registers = self.first_temporary;
        Ok(())
    }

    /// The address of a thread-local variable is a constant of the IR, and yet differs between threads. So each
    /// such operand gets a register, which is set when the call begins.
    fn locate_thread_locals(&mut self) {
        let func = self.func;
        if self.constants.program.thread_locals.is_empty() {
            return;
        }
        for &value in func.all_insts().flat_map(|inst| func.body.operands(inst)) {
            let is_address = value.as_global().is_some() || func.cx.as_constant(value).is_some();
            if is_address
                && func.cx.is_ptr(func.type_of(value))
                && !self.known_constants.contains_key(&value)
                && let Ok(address) = self.constants.scalar(value, 0)
                && let Some(object) = self.constants.memory.target(&address)
                && self.constants.memory[object]
                    .global
                    .is_some_and(|id| func.cx.global(id).thread_local.is_some())
            {
                let (to, from) = (Reg::local(self.first_temporary), self.literal(address));
                self.first_temporary += 1;
                self.known_constants.insert(value, to);
                self.emit(Rare::ThreadLocal { to, from });
            }
        }
        self.code.registers = self.first_temporary;
    }

    fn place(&self) -> Place {
        Place { function: self.func.id(), inst: self.current }
    }

    fn block(&mut self, block: BlockId) {
        if self.observed {
            self.current = self.func.first_inst(block);
            self.emit(Rare::ObserveBlock(block));
        }
        for inst in self.func.body.insts(block) {
            (self.current, self.next_temporary) = (Some(inst), self.first_temporary);
            let start = self.code.ops.len();
            if let Err(Unsupported(what)) = self.instruction_with_metadata(inst) {
                self.code.ops.truncate(start);
                self.code.insts.truncate(start);
                self.emit(Rare::Unsupported(what.into()));
            }
        }
    }

    fn instruction_with_metadata(&mut self, inst: InstId) -> Decoded {
        let result = self.operand(inst.into())?;
        if self.observed {
            self.emit(Rare::ObserveInstruction(inst));
        }
        let scopes = self.scopes(inst);
        self.emit_all(scopes.clone().map(Rare::InScopes));
        let seals = self.seals_stack(inst);
        self.emit_all(seals.then_some(Rare::Seal(true)));
        self.instruction(inst, result)?;
        self.emit_all(seals.then_some(Rare::Seal(false)));
        self.emit_all(scopes.map(|_| Rare::OutOfScopes));
        if let Some(promises) = self.promises_in_metadata(inst) {
            self.emit(Op::Check { value: result, promises: Box::new(promises) });
        }
        if self.observed && result.count != 0 {
            self.emit(Rare::ObserveValue(inst, result));
        }
        if let Some(target) = self.func.body.call(inst).and_then(|call| call.normal_target()) {
            let edge = self.edge_to(inst, target);
            self.emit(Op::Jump(edge));
        }
        Ok(())
    }

    /// Whether this is a tail call. One that copies a `byval` argument may read the stack for that.
    fn seals_stack(&self, inst: InstId) -> bool {
        self.func.call(inst).is_some_and(|call| {
            matches!(call.site.kind, CallKind::Tail | CallKind::MustTail)
                && (0..call.args.len()).all(|index| call.arg(index).type_of(TypeAttr::ByVal).is_none())
        })
    }

    fn emit(&mut self, op: impl Into<Op>) {
        self.code.ops.push(op.into());
        self.code.insts.push(self.current);
    }

    fn emit_all<O: Into<Op>>(&mut self, ops: impl IntoIterator<Item = O>) {
        ops.into_iter().for_each(|op| self.emit(op));
    }

    /// Emits one operation for each lane of `result`, given its register and the number of the lane.
    fn each_lane<O: Into<Op>>(&mut self, result: Regs, op: impl Fn(Reg, u32) -> O) {
        self.emit_all((0..result.count).map(|lane| op(result.first.lane(lane), lane)));
    }

    fn copy(&mut self, to: Regs, from: Reg) {
        self.each_lane(to, |to, lane| Op::Move { to, from: from.lane(lane) });
    }

    fn operand(&mut self, value: Value) -> Decoded<Regs> {
        let ty = self.func.type_of(value);
        let count = self.types().count(ty)?;
        if let Some(index) = self.func.local_index(value) {
            return Ok(Regs { first: Reg::local(self.locals[index]), count });
        }
        if let Some(&first) = self.known_constants.get(&value) {
            return Ok(Regs { first, count });
        }
        let first = Reg::constant(self.code.constants.len());
        self.constants.evaluate(value, &mut self.code.constants)?;
        self.known_constants.insert(value, first);
        Ok(Regs { first, count })
    }

    fn reg(&mut self, value: Value) -> Decoded<Reg> {
        Ok(self.operand(value)?.first)
    }

    fn literal(&mut self, value: Word) -> Reg {
        self.code.constants.push(value);
        Reg::constant(self.code.constants.len() - 1)
    }

    fn temporaries(&mut self, count: u32) -> Regs {
        let first = Reg::local(self.next_temporary);
        self.next_temporary += count;
        self.code.registers = self.code.registers.max(self.next_temporary);
        Regs { first, count }
    }

    fn temporary(&mut self) -> Reg {
        self.temporaries(1).first
    }

    fn edge(&mut self, from: BlockId, to: BlockId) -> EdgeId {
        let edges = &mut self.code.edges;
        *self.known_edges.entry((from, to)).or_insert_with(|| {
            edges.push(Edge { block: to, target: 0, steps: 0, moves: Vec::new() });
            EdgeId(edges.len() as u32 - 1)
        })
    }

    fn edge_to(&mut self, terminator: InstId, to: BlockId) -> EdgeId {
        self.edge(self.func.block_of(terminator), to)
    }

    /// `blocks` has the first operation and the number of instructions of each block.
    fn finish_edges(&mut self, blocks: &[(usize, u64)]) {
        for edge in &mut self.code.edges {
            (edge.target, edge.steps) = blocks[edge.block.index()];
            // The phis of a block have rising registers. If one reads an earlier one, all go by temporaries.
            let first = edge.moves.first().map_or(0, |(to, _)| to.index());
            if edge
                .moves
                .iter()
                .any(|(to, from)| !from.is_constant() && (first..to.index()).contains(&from.index()))
            {
                let moves = std::mem::take(&mut edge.moves);
                let temporaries = (self.first_temporary..).map(Reg::local);
                edge.moves.extend(temporaries.clone().zip(moves.iter().map(|&(_, from)| from)));
                edge.moves.extend(moves.iter().map(|&(to, _)| to).zip(temporaries));
                self.code.registers = self.code.registers.max(self.first_temporary + moves.len() as u32);
            }
        }
    }
}
