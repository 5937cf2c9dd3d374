//! Regroups expressions so that their invariant parts can be hoisted.
//!
//! Two invariants that met a varying value one after the other are joined, but only where the step in between
//! has no other use, so that the loop gets shorter. Flags stay only where they follow from the old ones.

use llume_flow::{Flow, Graphs, LoopForest, LoopId};
use llume_ir::{
    BinOp, Body, CallSite, CastOp, Context, Flags, Func, Id, InstId, IntPredicate, Intrinsic, Op, Position,
    Report, TypeId, Value, View,
};
use llume_value_tracking::ValueTracker;

use crate::actions::{ADDRESS, ARITHMETIC, COMPARE, MIN_MAX};

/// Returns whether anything changed. The new invariants are left in the loops.
pub(crate) fn run(cx: &Context, body: &mut Body, graphs: &mut Graphs, report: &mut Report) -> bool {
    let loops = graphs.loops(body);
    let first_new = body.inst_capacity();
    let mut compares = Vec::new();
    let mut has_changed = false;
    for (block, id) in loops.order().iter().filter_map(|&block| Some((block, loops.loop_of(block)?))) {
        let mut next = body.first_inst(block);
        while let Some(inst) = next {
            next = body.next_inst(inst);
            let mut site = Site { cx, body, loops, id, inst, first_new };
            let done = match site.body.op(inst) {
                Op::Binary(BinOp::And | BinOp::Or) | Op::Select if site.join_bounds().is_some() => {
                    Some(&MIN_MAX)
                }
                Op::Binary(BinOp::Add | BinOp::Sub) => site.join_terms().map(|()| &ARITHMETIC),
                Op::Binary(BinOp::FDiv) => site.use_reciprocal().map(|()| &ARITHMETIC),
                Op::Binary(_) | Op::Call(_) => site.join_operands().map(|()| &ARITHMETIC),
                Op::Gep(_) => site.swap_offsets().or_else(|| site.split_index()).map(|()| &ADDRESS),
                Op::ICmp(_) => {
                    compares.extend(site.shifted_compare().map(|compare| (inst, id, compare)));
                    None
                }
                _ => None,
            };
            if let Some(action) = done {
                report.did(action, body, inst);
                has_changed = true;
            }
        }
    }

    compares.retain(|&(inst, id, compare)| {
        body.contains(inst)
            && Site { cx, body, loops, id, inst, first_new }.shifted_compare() == Some(compare)
    });
    let flow = Flow::new(Func::new(cx, body));
    let mut values = ValueTracker::new(&flow);
    compares.retain(|(inst, _, compare)| compare.is_exact(&mut values, *inst));
    for &(inst, id, compare) in &compares {
        report.did(&COMPARE, body, inst);
        Site { cx, loops: graphs.loops(body), body, id, inst, first_new }.move_term(compare);
    }
    has_changed || !compares.is_empty()
}

/// A varying value and an invariant, added or subtracted.
#[derive(Clone, Copy, PartialEq)]
struct Sum {
    varying: Value,
    is_varying_negated: bool,
    term: Value,
    is_term_negated: bool,
    flags: Flags,
}

/// `sum predicate bound`, where `shift` computes the sum.
#[derive(Clone, Copy, PartialEq)]
struct ShiftedCompare {
    predicate: IntPredicate,
    shift: InstId,
    sum: Sum,
    bound: Value,
}

impl ShiftedCompare {
    /// How the bound of the bare varying value is computed.
    fn new_bound(&self) -> (BinOp, Value, Value) {
        match self.sum {
            Sum { is_varying_negated: true, term, .. } => (BinOp::Sub, term, self.bound),
            Sum { is_term_negated: true, term, .. } => (BinOp::Add, self.bound, term),
            Sum { term, .. } => (BinOp::Sub, self.bound, term),
        }
    }

    /// Whether neither side wraps, where that matters.
    fn is_exact(&self, values: &mut ValueTracker<'_>, at: InstId) -> bool {
        let (func, is_signed) = (values.func(), self.predicate.is_signed());
        if self.predicate.is_equality() {
            return true;
        }
        let Some(bits @ ..=64) = func.cx.int_width(func.type_of(self.bound)) else { return false };
        let mut bounds = |value| {
            let facts = values.facts_at(value, at)?;
            let (low, high) = facts.unsigned_bounds();
            Some(if is_signed { facts.signed_bounds() } else { (low as i128, high as i128) })
        };
        let (op, lhs, rhs) = self.new_bound();
        let Some((lhs, rhs)) = bounds(lhs).zip(bounds(rhs)) else { return false };
        let (low, high) =
            if op == BinOp::Add { (lhs.0 + rhs.0, lhs.1 + rhs.1) } else { (lhs.0 - rhs.1, lhs.1 - rhs.0) };
        let least = if is_signed { -(1i128 << (bits - 1)) } else { 0 };
        least <= low && high < least + (1 << bits)
    }
}

/// One instruction in its innermost loop.
struct Site<'a> {
    cx: &'a Context,
    body: &'a mut Body,
    loops: &'a LoopForest,
    id: LoopId,
    inst: InstId,
    /// Instructions from this index on are new invariants, each of the loop that it stands in.
    first_new: usize,
}

impl Site<'_> {
    fn func(&self) -> Func<'_> {
        Func::new(self.cx, self.body)
    }

    fn is_invariant(&self, value: Value) -> bool {
        value.as_inst().is_none_or(|def| {
            let block = self.body.block_of(def);
            !self.loops.contains(self.id, block)
                || def.index() >= self.first_new && self.loops.loop_of(block) == Some(self.id)
        })
    }

    /// The varying one and the invariant one of two values.
    fn split(&self, lhs: Value, rhs: Value) -> Option<(Value, Value)> {
        match (self.is_invariant(lhs), self.is_invariant(rhs)) {
            (false, true) => Some((lhs, rhs)),
            (true, false) => Some((rhs, lhs)),
            _ => None,
        }
    }

    fn has_one_use(&self, inst: InstId) -> bool {
        self.body.uses(inst).nth(1).is_none()
    }

    /// Adds an invariant before the instruction, or folds it.
    fn emit(&mut self, op: Op, ty: TypeId, flags: Flags, operands: &[Value]) -> Value {
        let new = self.body.insert(Position::Before(self.inst), op, ty, operands);
        self.body.set_flags(new, flags);
        if let Some(constant) = llume_simplify::fold::instruction(self.func(), new, |operand| operand) {
            self.body.erase(new);
            return constant;
        }
        self.body.name_after(new, self.inst, ".invariant");
        self.body.set_debug_location(new, self.body.debug_location(self.inst));
        new.into()
    }

    /// Gives the instruction its new form, and erases the steps that it no longer uses.
    fn finish(&mut self, op: Op, flags: Flags, operands: &[Value], unused: &[InstId]) {
        self.body.rewrite(self.inst, op, operands);
        self.body.set_flags(self.inst, flags);
        unused.iter().for_each(|&step| self.body.erase(step));
    }

    fn sum(&self, inst: InstId) -> Option<Sum> {
        let View::Binary { op: op @ (BinOp::Add | BinOp::Sub), lhs, rhs } = self.body.view(inst) else {
            return None;
        };
        let (varying, term) = self.split(lhs, rhs)?;
        let is_negated = |value| op == BinOp::Sub && value == rhs;
        let flags = self.body.flags(inst);
        Some(Sum {
            varying,
            is_varying_negated: is_negated(varying),
            term,
            is_term_negated: is_negated(term),
            flags,
        })
    }

    /// `(v + a) + b` to `v + (a + b)`, with any signs.
    fn join_terms(&mut self) -> Option<()> {
        let outer = self.sum(self.inst)?;
        let step = outer.varying.as_inst()?;
        let inner = self.sum(step).filter(|_| self.has_one_use(step))?;
        let is_varying_negated = inner.is_varying_negated != outer.is_varying_negated;
        let (a, b) = (inner.term, outer.term);
        let (op, terms, is_term_negated) =
            match (inner.is_term_negated != outer.is_varying_negated, outer.is_term_negated) {
                (false, false) => (BinOp::Add, [a, b], false),
                (true, true) => (BinOp::Add, [a, b], true),
                (false, true) => (BinOp::Sub, [a, b], false),
                (true, false) => (BinOp::Sub, [b, a], false),
            };
        let mut flags = Flags::empty();
        if [step, self.inst].iter().all(|&inst| self.body.op(inst) == Op::Binary(BinOp::Add)) {
            flags = inner.flags & outer.flags;
            let constants = self.cx.as_int_or_splat(a).zip(self.cx.as_int_or_splat(b));
            if !flags.contains(Flags::NUW) && constants.is_none_or(|(a, b)| a.sadd_overflows(b)) {
                flags = Flags::empty();
            }
        }
        let term = self.emit(Op::Binary(op), self.body.ty(step), flags & Flags::NUW, &terms);
        let (op, operands) = match (is_varying_negated, is_term_negated) {
            (false, false) => (BinOp::Add, [inner.varying, term]),
            (false, true) => (BinOp::Sub, [inner.varying, term]),
            (true, _) => (BinOp::Sub, [term, inner.varying]),
        };
        self.finish(Op::Binary(op), flags, &operands, &[step]);
        Some(())
    }

    /// The two operands of an operation that may be regrouped and swapped, after the callee if it has one.
    fn associative_operands(&self, inst: InstId) -> Option<(Option<Value>, Value, Value)> {
        match self.body.view(inst) {
            View::Binary { op: BinOp::Mul | BinOp::And | BinOp::Or | BinOp::Xor, lhs, rhs } => {
                Some((None, lhs, rhs))
            }
            View::Binary { op: BinOp::FAdd | BinOp::FMul, lhs, rhs } => {
                self.body.flags(inst).contains(Flags::REASSOC | Flags::NSZ).then_some((None, lhs, rhs))
            }
            View::Call(call) if !call.has_bundles() && !self.body.op(inst).is_terminator() => {
                use Intrinsic::{SMax, SMin, UMax, UMin};
                let is_extremum = matches!(self.func().call(inst)?.intrinsic()?, SMin | SMax | UMin | UMax);
                is_extremum.then(|| (Some(call.callee), call.args[0], call.args[1]))
            }
            _ => None,
        }
    }

    /// `(v op a) op b` to `v op (a op b)`.
    fn join_operands(&mut self) -> Option<()> {
        let (callee, lhs, rhs) = self.associative_operands(self.inst)?;
        let (step, b) = self.split(lhs, rhs)?;
        let step = step.as_inst()?;
        let (inner_callee, lhs, rhs) = self.associative_operands(step)?;
        let (varying, a) = self.split(lhs, rhs)?;
        let op = match self.body.op(self.inst) {
            // The attributes of the two calls speak of their old operands.
            Op::Call(site) => Op::Call(CallSite::new(site.signature)),
            op => Some(op).filter(|&op| op == self.body.op(step))?,
        };
        if callee != inner_callee || !self.has_one_use(step) {
            return None;
        }
        let flags = self.body.flags(self.inst)
            & self.body.flags(step)
            & (Flags::DISJOINT | (Flags::FAST - Flags::NNAN - Flags::NINF));
        let with_callee = |lhs, rhs| callee.into_iter().chain([lhs, rhs]).collect::<Vec<_>>();
        let joined = self.emit(op, self.body.ty(step), flags, &with_callee(a, b));
        self.finish(op, flags, &with_callee(varying, joined), &[step]);
        Some(())
    }

    /// `v / a` to `v * (1 / a)`, where `arcp` allows it.
    fn use_reciprocal(&mut self) -> Option<()> {
        let (flags, ty) = (self.body.flags(self.inst), self.body.ty(self.inst));
        let &[varying, divisor] = self.body.operands(self.inst) else { return None };
        let gains = self.split(varying, divisor)?.0 == varying && !divisor.is_constant();
        if !(gains && flags.contains(Flags::ARCP) && self.cx.float_kind(ty).is_some()) {
            return None;
        }
        let one = self.emit(Op::Cast(CastOp::UiToFp), ty, Flags::empty(), &[Value::TRUE]);
        let flags = flags - Flags::NNAN - Flags::NINF;
        let reciprocal = self.emit(Op::Binary(BinOp::FDiv), ty, flags, &[one, divisor]);
        self.finish(Op::Binary(BinOp::FMul), flags, &[varying, reciprocal], &[]);
        Some(())
    }

    /// `gep (gep p, v), a` to `gep (gep p, a), v`. A constant `a` stays, as addressing modes take it for free.
    fn swap_offsets(&mut self) -> Option<()> {
        let View::Gep { base, indices, .. } = self.body.view(self.inst) else { return None };
        let step = base.as_inst().filter(|_| !indices.iter().all(|index| index.is_constant()))?;
        let View::Gep { base: start, indices: varying, .. } = self.body.view(step) else { return None };
        let is_fixed = self.is_invariant(start) && indices.iter().all(|&index| self.is_invariant(index));
        let ty = self.body.ty(self.inst);
        if !(is_fixed && !self.is_invariant(base) && self.cx.is_ptr(ty) && self.has_one_use(step)) {
            return None;
        }
        // Offsets that do not wrap as unsigned numbers all point the same way, so their order is free.
        let flags = Some(self.body.flags(self.inst) & self.body.flags(step))
            .filter(|flags| flags.contains(Flags::NUW));
        let (flags, first, varying) =
            (flags.unwrap_or_default(), [&[start], indices].concat(), varying.to_vec());
        let moved = self.emit(self.body.op(self.inst), ty, flags, &first);
        self.finish(self.body.op(step), flags, &[vec![moved], varying].concat(), &[step]);
        Some(())
    }

    /// `gep p, (v + a)` to `gep (gep p, a), v`, for an index as wide as addresses.
    fn split_index(&mut self) -> Option<()> {
        let &[base, index] = self.body.operands(self.inst) else { return None };
        let (step, op, ty) = (
            index.as_inst().filter(|_| self.is_invariant(base))?,
            self.body.op(self.inst),
            self.body.ty(self.inst),
        );
        let sum = self
            .sum(step)
            .filter(|sum| !(sum.is_varying_negated || sum.is_term_negated || sum.term.is_constant()))?;
        if !(self.cx.is_ptr(ty)
            && self.cx.int_width(self.body.ty(step)) == self.cx.index_bits(ty)
            && self.has_one_use(step))
        {
            return None;
        }
        let own = self.body.flags(self.inst);
        let flags = if (own & sum.flags).contains(Flags::NUW) { own } else { Flags::empty() };
        let moved = self.emit(op, ty, flags, &[base, sum.term]);
        self.finish(op, flags, &[moved, sum.varying], &[step]);
        Some(())
    }

    /// An integer compare as a predicate, a varying value and an invariant.
    fn compare(&self, inst: InstId) -> Option<(IntPredicate, Value, Value)> {
        let View::ICmp { predicate, lhs, rhs } = self.body.view(inst) else { return None };
        let (varying, bound) = self.split(lhs, rhs)?;
        Some((if varying == lhs { predicate } else { predicate.swapped() }, varying, bound))
    }

    fn shifted_compare(&self) -> Option<ShiftedCompare> {
        let (predicate, shift, bound) = self.compare(self.inst)?;
        let shift = shift.as_inst()?;
        let needed = if predicate.is_signed() { Flags::NSW } else { Flags::NUW };
        let sum = self.sum(shift).filter(|sum| predicate.is_equality() || sum.flags.contains(needed))?;
        self.has_one_use(shift).then_some(ShiftedCompare { predicate, shift, sum, bound })
    }

    /// `v + a < b` to `v < b - a`.
    fn move_term(&mut self, compare: ShiftedCompare) {
        let (op, lhs, rhs) = compare.new_bound();
        let bound = self.emit(Op::Binary(op), self.body.ty(compare.shift), Flags::empty(), &[lhs, rhs]);
        let predicate =
            if compare.sum.is_varying_negated { compare.predicate.swapped() } else { compare.predicate };
        self.finish(Op::ICmp(predicate), Flags::empty(), &[compare.sum.varying, bound], &[compare.shift]);
    }

    /// `v < a && v < b` to `v < min(a, b)`, and likewise for `||` and the other orders.
    fn join_bounds(&mut self) -> Option<()> {
        let (needs_both, first, second) = match self.body.view(self.inst) {
            View::Binary { op, lhs, rhs } => (op == BinOp::And, lhs, rhs),
            View::Select { condition, if_true, if_false: Value::FALSE } => (true, condition, if_true),
            View::Select { condition, if_true: Value::TRUE, if_false } => (false, condition, if_false),
            _ => return None,
        };
        let (first, second) = (first.as_inst()?, second.as_inst()?);
        let ((predicate, varying, a), other) = (self.compare(first)?, self.compare(second)?);
        let ty = self.func().type_of(varying);
        let is_alike = (predicate, varying) == (other.0, other.1)
            && !predicate.is_equality()
            && self.cx.int_width(ty).is_some();
        if !(is_alike && self.has_one_use(first) && self.has_one_use(second)) {
            return None;
        }
        // Each bound is now used twice, and the second even where the first decides.
        let [a, b] = [a, other.2].map(|bound| match self.cx.as_int(bound) {
            Some(_) => bound,
            None => self.emit(Op::Freeze, ty, Flags::empty(), &[bound]),
        });
        let is_tighter = self.emit(Op::ICmp(predicate), TypeId::I1, Flags::empty(), &[a, b]);
        let choice = if needs_both { [is_tighter, a, b] } else { [is_tighter, b, a] };
        let bound = self.emit(Op::Select, ty, Flags::empty(), &choice);
        self.finish(Op::ICmp(predicate), Flags::empty(), &[varying, bound], &[first, second]);
        Some(())
    }
}
