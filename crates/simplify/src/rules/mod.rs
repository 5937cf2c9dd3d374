//! The rules that find an existing value for an instruction.
//!
//! A replacement must dominate the instruction and refine it: it may be more defined, never less.
//! So a rule may assume that no operand through which poison flows is poison, and may pick the
//! value of each undef use. It may not hand out a value that is poison where the instruction was
//! merely undef, nor a pointer with an equal address and other provenance.

mod aggregate;
mod allocation;
mod arithmetic;
mod cast;
mod choice;
mod compare;
mod float;
mod intrinsic;

use std::cell::Cell;

use llume_flow::Flow;
use llume_ir::{
    Action, ApInt, BinOp, CastOp, Context, Flags, Func, Id, InstId, Op, Report, TypeId, Value, View,
};
use llume_memory_builtins::Builtins;
use llume_value_tracking::{IntFacts, ValueTracker, poison};
use smallvec::SmallVec;

use self::allocation::Allocations;
use crate::actions::*;
use crate::dead::plain_call;
use crate::fold;

/// The instruction that is being simplified.
#[derive(Clone, Copy)]
struct Site {
    inst: InstId,
    ty: TypeId,
    flags: Flags,
}

/// The rules, with the analyses that they ask and the replacements found so far.
pub(crate) struct Simplifier<'a> {
    pub(crate) f: Func<'a>,
    cx: &'a Context,
    flow: &'a Flow<'a>,
    builtins: &'a Builtins,
    report: &'a mut Report,
    values: ValueTracker<'a>,
    allocations: Option<Allocations<'a>>,
    replacements: Vec<Cell<Option<Value>>>,
    /// Steps left for second looks and for walks along chains, which keeps their total linear.
    budget: usize,
}

impl<'a> Simplifier<'a> {
    pub(crate) fn new(flow: &'a Flow<'a>, builtins: &'a Builtins, report: &'a mut Report) -> Self {
        let (f, values) = (flow.func(), ValueTracker::new(flow));
        let (replacements, budget) =
            (vec![Cell::new(None); f.inst_capacity()], 1024 + 32 * f.inst_capacity());
        Self { f, cx: f.cx, flow, builtins, report, values, allocations: None, replacements, budget }
    }

    pub(crate) fn into_replacements(self) -> Vec<Option<Value>> {
        self.replacements.into_iter().map(Cell::into_inner).collect()
    }

    pub(crate) fn spend(&mut self, steps: usize) -> bool {
        self.budget.checked_sub(steps).map(|left| self.budget = left).is_some()
    }

    #[inline]
    fn is_replaced(&self, value: Value) -> bool {
        value.as_inst().is_some_and(|inst| self.replacements[inst.index()].get().is_some())
    }

    /// What stands for `value` now.
    #[inline]
    pub(crate) fn resolve(&self, value: Value) -> Value {
        if self.is_replaced(value) { self.follow_replacements(value) } else { value }
    }

    fn follow_replacements(&self, value: Value) -> Value {
        let slot = |value: Value| value.as_inst().map(|inst| &self.replacements[inst.index()]);
        let mut last = value;
        while let Some(next) = slot(last).and_then(Cell::get) {
            last = next;
        }
        let mut step = value;
        while let Some(next) = slot(step).filter(|_| step != last).and_then(|slot| slot.replace(Some(last))) {
            step = next;
        }
        last
    }

    /// Looks for a replacement of a reachable instruction, and keeps it.
    pub(crate) fn simplify(&mut self, inst: InstId) -> Option<&'static Action> {
        let (value, action) = self.find(inst)?;
        let value = Some(self.resolve(value)).filter(|&value| value != inst.into())?;
        debug_assert_eq!(self.f.type_of(value), self.f.ty(inst), "{}", action.name);
        self.replacements[inst.index()].set(Some(value));
        Some(action)
    }

    fn find(&mut self, inst: InstId) -> Option<(Value, &'static Action)> {
        let (f, op) = (self.f, self.f.op(inst));
        let site = Site { inst, ty: f.ty(inst), flags: f.flags(inst) };
        let operands = match op {
            _ if site.ty == TypeId::VOID => return None,
            Op::Load(access) if !access.volatile => {
                return Some((self.load(site, self.resolve(f.operands(inst)[0]))?, &FOLD_LOAD));
            }
            Op::Load(_) | Op::Alloca(_) => return None,
            Op::Phi => {
                return self.phi(site).map(|value| (value, &FOLD_PHI)).or_else(|| self.known_value(site));
            }
            Op::Call(_) => {
                plain_call(f, inst)?.intrinsic()?;
                f.operands(inst)
            }
            _ if op.is_terminator() || op.is_pad() => return None,
            _ => f.operands(inst),
        };
        let resolved: SmallVec<[Value; 4]>;
        let operands = if operands.iter().any(|&operand| self.is_replaced(operand)) {
            resolved = operands.iter().map(|&operand| self.resolve(operand)).collect();
            &resolved
        } else {
            operands
        };
        if operands.iter().all(|operand| operand.is_constant())
            && let Some(constant) = fold::instruction(f, inst, |operand| self.resolve(operand))
        {
            return Some((constant, &FOLD_CONSTANTS));
        }
        let is_poisoned = |(index, &operand): (usize, &Value)| {
            self.cx.is_poison(operand) && poison::propagates_poison(f, inst, index)
        };
        if operands.iter().enumerate().any(is_poisoned) {
            return Some((self.cx.poison(site.ty), &FOLD_CONSTANTS));
        }
        let (found, action) = match View::new(op, operands) {
            View::Binary { op, lhs, rhs } if op.is_float() => {
                (self.float_binary(site, op, lhs, rhs), &APPLY_IDENTITY)
            }
            View::Binary { op, lhs, rhs } => (self.binary(site, op, lhs, rhs), &APPLY_IDENTITY),
            View::FNeg { value } => (self.as_negation(value), &APPLY_IDENTITY),
            View::Cast { op, value } => (self.cast(site, op, value), &APPLY_IDENTITY),
            View::Gep { source, base, indices } => {
                return Some((self.gep(site, source, base, indices)?, &APPLY_IDENTITY));
            }
            View::ICmp { predicate, lhs, rhs } => {
                let decided = self.int_compare(site, predicate, lhs, rhs).map(|value| (value, &FOLD_COMPARE));
                return decided.or_else(|| {
                    Some((self.allocation_compare(site, predicate, lhs, rhs)?, &FOLD_ALLOCATION_COMPARE))
                });
            }
            View::FCmp { predicate, lhs, rhs } => {
                return Some((self.float_compare(site, predicate, lhs, rhs)?, &FOLD_COMPARE));
            }
            View::Select { condition, if_true, if_false } => {
                (self.select(site, condition, if_true, if_false), &FOLD_SELECT)
            }
            View::Freeze { value } => return Some((self.freeze(site, value)?, &DROP_FREEZE)),
            View::Call(call) => (self.intrinsic(site, call.args), &APPLY_IDENTITY),
            view => (self.rearrangement(site, view), &APPLY_IDENTITY),
        };
        found.map(|value| (value, action)).or_else(|| self.known_value(site))
    }

    fn known_value(&mut self, site: Site) -> Option<(Value, &'static Action)> {
        let is_worth_solving = match self.f.op(site.inst) {
            // These lose no bit of their operands, so they are constant only if those are.
            Op::Binary(BinOp::Add | BinOp::Sub | BinOp::Xor) => false,
            Op::Cast(op) => op == CastOp::Trunc,
            Op::Phi => {
                let inputs = self.f.incoming(site.inst).values().map(|input| self.resolve(input));
                let mut constants = inputs.filter(|input| input.is_constant());
                constants.next().is_some_and(|first| constants.all(|other| other == first))
            }
            _ => true,
        };
        let width = is_worth_solving.then(|| self.cx.int_width(self.cx.scalar_type(site.ty)))??;
        let bits = self.values.facts(site.inst.into())?.as_constant()?;
        Some((self.splat(site, ApInt::from_u128(width, bits)), &USE_KNOWN_VALUE))
    }

    /// The constant that an earlier branch has shown the `i1` operand of a branch or return to be.
    pub(crate) fn decided_operand(&mut self, user: InstId) -> Option<Value> {
        let f = self.f;
        let operand = self.resolve(*f.operands(user).first()?);
        let is_fresh = operand.as_inst().is_some_and(|inst| f.block_of(inst) == f.block_of(user));
        if is_fresh || !operand.is_local() || f.type_of(operand) != TypeId::I1 {
            return None;
        }
        Some(Value::bool(self.values.facts_at(operand, user)?.as_constant()? == 1))
    }

    fn load(&mut self, site: Site, pointer: Value) -> Option<Value> {
        let cx = self.cx;
        if pointer.is_constant() {
            return fold::load(cx, pointer, site.ty);
        }
        // Wherever it reads in a constant that is all zeros, it gets zero.
        let table = self.resolve(self.as_gep_base(pointer)?).as_global()?;
        fold::read(cx, cx.constant_initializer(table).filter(|&contents| cx.is_zero(contents))?, 0, site.ty)
    }

    fn as_gep_base(&self, value: Value) -> Option<Value> {
        value
            .as_inst()
            .filter(|&inst| matches!(self.f.op(inst), Op::Gep(_)))
            .map(|gep| self.f.operands(gep)[0])
    }

    fn freeze(&mut self, site: Site, value: Value) -> Option<Value> {
        let (f, definedness) = (self.f, self.values.definedness(value, site.inst));
        if !definedness.is_well_defined() {
            self.report.missed(&DROP_FREEZE, f.body, site.inst, || definedness.steps(f, value, site.inst));
        }
        definedness.is_well_defined().then_some(value)
    }

    fn facts(&mut self, site: Site, value: Value) -> Option<IntFacts> {
        self.values.facts_at(value, site.inst)
    }

    fn is_never_poison(&mut self, site: Site, value: Value) -> bool {
        self.values.definedness(value, site.inst).poison.is_none()
    }

    fn splat(&self, site: Site, int: ApInt) -> Value {
        self.cx.const_splat(site.ty, self.cx.const_int(int))
    }

    fn int(&self, site: Site, int: i64) -> Value {
        self.cx.const_i64(site.ty, int)
    }

    /// The integer that a constant has in every lane that is not poison.
    fn as_int(&self, value: Value) -> Option<&'a ApInt> {
        self.cx.as_int_or_splat(self.as_splat(value)?)
    }

    /// A constant, or what a constant vector has in every lane that is not poison.
    fn as_splat(&self, value: Value) -> Option<Value> {
        let cx = self.cx;
        match cx.as_constant(value)? {
            llume_ir::Constant::Aggregate(lanes) => {
                let mut lanes = lanes.iter().copied().filter(|&lane| !cx.is_poison(lane));
                lanes.next().filter(|&first| {
                    cx.vector_type(cx.type_of(value)).is_some() && lanes.all(|lane| lane == first)
                })
            }
            _ if cx.vector_type(cx.type_of(value)).is_some() => cx.const_element(value, 0),
            _ => Some(value),
        }
    }

    fn is(&self, value: Value, test: fn(&ApInt) -> bool) -> bool {
        self.as_int(value).is_some_and(test)
    }

    /// The operands of `value`, if it is this operation and has all of these flags.
    fn as_binary(&self, value: Value, wanted: BinOp, required: Flags) -> Option<(Value, Value)> {
        let inst = value.as_inst().filter(|&inst| {
            matches!(self.f.op(inst), Op::Binary(op) if op == wanted) && self.f.flags(inst).contains(required)
        })?;
        let operands = self.f.operands(inst);
        Some((self.resolve(operands[0]), self.resolve(operands[1])))
    }

    /// The other operand of `value`, if it is this commutative operation on `known`.
    fn partner(&self, value: Value, wanted: BinOp, required: Flags, known: Value) -> Option<Value> {
        let (a, b) = self.as_binary(value, wanted, required)?;
        if a == known { Some(b) } else { (b == known).then_some(a) }
    }

    fn as_cast(&self, value: Value) -> Option<(CastOp, Value, Flags)> {
        let (View::Cast { op, value }, flags) = self.f.definition(value)? else { return None };
        Some((op, self.resolve(value), flags))
    }

    fn as_select(&self, value: Value) -> Option<[Value; 3]> {
        let (View::Select { condition, if_true, if_false }, _) = self.f.definition(value)? else {
            return None;
        };
        Some([condition, if_true, if_false].map(|operand| self.resolve(operand)))
    }

    /// The value whose bits `value` flips.
    fn as_not(&self, value: Value) -> Option<Value> {
        let (a, b) = self.as_binary(value, BinOp::Xor, Flags::empty())?;
        if self.is(b, ApInt::is_all_ones) { Some(a) } else { self.is(a, ApInt::is_all_ones).then_some(b) }
    }
}
