//! What constants point to.

use llume_ir::{CastOp, Constant, Context, GlobalId, Op, Table, Value, ValueKind};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::addresses::gep_offsets;
use super::words::{WordLayout, Words, union};
use crate::Offsets;
use crate::solver::{Node, Operand, Solver};

/// No system with processes maps the page at zero, so numbers this close to zero are no addresses there.
const PAGE: u64 = 4096;
/// An integer constant of at least this is taken for a number until it is cast to a pointer.
const ADDRESS_SPACE: u64 = 1 << 48;

pub(super) struct Constants<'a> {
    cx: &'a Context,
    layout: WordLayout<'a>,
    /// Whether the program runs as a process of an operating system.
    is_hosted: bool,
    /// A pointer to the environment, which holds all memory at fixed addresses.
    environment: Operand,
    /// Where the pointers go that are cast to integers.
    exposed: Node,
    pub globals: Table<GlobalId, Operand>,
    pub known: FxHashMap<Value, Words>,
}

impl<'a> Constants<'a> {
    pub(super) fn new(cx: &'a Context, is_hosted: bool, environment: Operand, exposed: Node) -> Self {
        let globals = Table::filled(cx.global_capacity(), Operand::EMPTY);
        Self {
            cx,
            layout: WordLayout::new(cx),
            is_hosted,
            environment,
            exposed,
            globals,
            known: FxHashMap::default(),
        }
    }

    pub(super) fn words(&mut self, solver: &mut Solver, constant: Value) -> Words {
        let cx = self.cx;
        match cx.as_constant(constant) {
            None => return smallvec![constant.as_global().map_or(Operand::EMPTY, |id| self.globals[id])],
            Some(Constant::Int(_)) => return smallvec![self.integer(constant)],
            Some(plain) if !plain.has_operands() => return smallvec![Operand::EMPTY],
            Some(_) => {}
        }
        if let Some(known) = self.known.get(&constant) {
            return known.clone();
        }
        let (ty, mut words) = (cx.type_of(constant), smallvec![Operand::EMPTY]);
        for (offset, scalar) in self.scalars(constant) {
            let part = [self.scalar(solver, scalar)];
            words = self.layout.insert(solver, (&words, ty), (&part, cx.type_of(scalar)), offset);
        }
        self.known.insert(constant, words.clone());
        words
    }

    /// The parts of a constant that may point to something, each with its offset if that is known.
    pub(super) fn scalars(&self, constant: Value) -> Vec<(Option<u64>, Value)> {
        let (cx, mut scalars) = (self.cx, Vec::new());
        let mut pending = vec![(Some(0_u64), constant)];
        while let Some((offset, value)) = pending.pop() {
            match cx.as_constant(value) {
                Some(Constant::Aggregate(elements)) => {
                    let at = |index| offset?.checked_add(cx.element_offset(cx.type_of(value), index as u64)?);
                    pending.extend(
                        elements.iter().enumerate().rev().map(|(index, &element)| (at(index), element)),
                    );
                }
                Some(Constant::Int(_)) if !self.integer(value).is_empty() => scalars.push((offset, value)),
                Some(plain) if !plain.has_operands() => {}
                _ => scalars.push((offset, value)),
            }
        }
        scalars
    }

    /// An integer as wide as a pointer may be a fixed address.
    fn integer(&self, constant: Value) -> Operand {
        let int = self.cx.as_int(constant).filter(|int| u64::from(int.width()) == 8 * self.layout.bytes());
        let may_be_address =
            int.and_then(|int| int.to_u64()).is_some_and(|it| (PAGE..ADDRESS_SPACE).contains(&it));
        if may_be_address { self.environment } else { Operand::EMPTY }
    }

    /// What a constant that is not taken apart points to.
    pub(super) fn scalar(&self, solver: &mut Solver, mut value: Value) -> Operand {
        let (cx, mut offsets, mut is_exposed) = (self.cx, Offsets::ZERO, false);
        let base = loop {
            value = match (value.kind(), cx.as_constant(value)) {
                (ValueKind::Global(id), _) => break self.globals[id],
                (_, Some(&(Constant::DsoLocalEquivalent(id) | Constant::NoCfi(id)))) => {
                    break self.globals[id];
                }
                (_, Some(Constant::Int(_))) => break self.integer(value),
                (_, Some(&Constant::Splat(scalar))) => scalar,
                (_, Some(Constant::Expr(expr))) => match (expr.op, &expr.operands[..]) {
                    (Op::Cast(CastOp::IntToPtr), &[int]) if cx.as_int(int).is_some() => {
                        break self.address(int);
                    }
                    (Op::Cast(op), &[operand]) => {
                        is_exposed |= op == CastOp::PtrToInt;
                        operand
                    }
                    (Op::Gep(source), &[base, ref indices @ ..])
                        if !cx.is_zero(base) && indices.iter().all(|&index| cx.as_int(index).is_some()) =>
                    {
                        let gep = (cx.type_of(base), source, indices);
                        offsets = offsets.plus(gep_offsets(cx, gep, expr.flags, |_| (None, None)));
                        base
                    }
                    _ => break self.mentioned(solver, value),
                },
                _ => break self.mentioned(solver, value),
            };
        };
        if is_exposed {
            solver.copy(base, self.exposed);
        }
        solver.shifted(base, offsets)
    }

    /// What a scalar integer constant points to once it is cast to a pointer.
    pub(super) fn address(&self, int: Value) -> Operand {
        let is_unmapped = self.is_hosted && self.cx.as_i64(int).is_some_and(|it| it.unsigned_abs() < PAGE);
        if is_unmapped || self.cx.is_zero(int) { Operand::EMPTY } else { self.environment }
    }

    /// A pointer to any offset of all that a constant is computed from, which also counts as cast to an integer.
    fn mentioned(&self, solver: &mut Solver, constant: Value) -> Operand {
        let (mut pending, mut seen, mut found) = (vec![constant], FxHashSet::default(), Vec::new());
        while let Some(value) = pending.pop() {
            match (value.as_global(), self.cx.as_constant(value)) {
                (Some(id), _) => found.push(self.globals[id].at_any_offset()),
                (_, Some(Constant::Int(_))) => found.push(self.integer(value)),
                // Only `indirectbr` may use the address of a basic block.
                (_, Some(Constant::BlockAddress { .. }) | None) => {}
                (_, Some(other)) => pending.extend(other.operands().filter(|&operand| seen.insert(operand))),
            }
        }
        let mentioned = union(solver, &found);
        solver.copy(mentioned, self.exposed);
        mentioned
    }
}
