//! The transfer functions of all instructions but calls.

use llume_ir::{Align, AtomicOrdering, BinOp, Func, InstId, IntPredicate, Reason, Step, TypeId, Value, View};
use llume_simplify::fold;
use llume_value_tracking::poison::constant_definedness;

use super::Sccp;
use crate::propagate::causes;
use crate::propagate::contents::{LocationKind, PointerFlow, Written};
use crate::propagate::lattice::LatticeValue::{self, Constant, Overdefined, Poison, Undef};
use crate::propagate::lattice::{OffsetRange, Pointer};

impl<'a> Sccp<'a> {
    /// Brings the lattices up to date with one instruction, and says whether control gets past it.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, f: Func<'a>, inst: InstId) -> bool {
        match f.view(inst) {
            View::Call(_) => return self.call(f, inst),
            View::Load { pointer, access } if access.is_plain() => self.load(f, inst, pointer, access.align),
            View::Store { value, pointer, access } if access.is_plain() => {
                self.store(f, inst, value, pointer, access.align)
            }
            View::Gep { source, base, indices } => match self.value(f, base) {
                LatticeValue::Pointer(pointer) if self.defers_undef(f, inst, indices) => {
                    self.contents.depend_on_escape(pointer.location, (f.id(), inst));
                }
                LatticeValue::Pointer(pointer) if self.cx.is_ptr(f.ty(inst)) => {
                    self.gep(f, inst, pointer, source, indices)
                }
                Overdefined => self.join_result(f, inst, Overdefined),
                _ if self.defers_undef(f, inst, &[base]) || self.defers_null(f, inst, base) => {}
                _ => self.compute(f, inst),
            },
            View::Alloca { slot, .. } if !slot.inalloca && !slot.swifterror => {
                self.allocate(f, inst, LocationKind::Stack(inst), Written::Undef);
            }
            View::ICmp { predicate, lhs, rhs } => self.compare(f, inst, predicate, lhs, rhs),
            View::Select { condition, if_true, if_false } if f.type_of(condition) == TypeId::I1 => {
                match self.value(f, condition) {
                    Poison => {}
                    Undef if self.defers_undef(f, inst, &[condition]) => {}
                    Constant(Value::TRUE) => self.merge_into(f, inst, if_true),
                    Constant(Value::FALSE) => self.merge_into(f, inst, if_false),
                    _ => [if_true, if_false].into_iter().for_each(|arm| self.merge_into(f, inst, arm)),
                }
            }
            View::Freeze { value } => self.freeze(f, inst, value),
            View::Br { target } => self.take_edge(f, f.block_of(inst), target),
            View::CondBr { condition: value, .. } | View::Switch { value, .. } => self.branch(f, inst, value),
            View::Ret { value } => self.ret(f, inst, value.map_or(Poison, |value| self.value(f, value))),
            View::Binary { op, lhs, rhs } => self.binary(f, inst, op, [lhs, rhs]),
            View::Cast { .. }
            | View::FNeg { .. }
            | View::FCmp { .. }
            | View::Select { .. }
            | View::ExtractValue { .. }
            | View::InsertValue { .. }
            | View::ExtractElement { .. }
            | View::InsertElement { .. }
            | View::ShuffleVector { .. } => self.compute(f, inst),
            _ => self.assume_the_worst(f, inst),
        }
        true
    }

    fn assume_the_worst(&mut self, f: Func<'a>, inst: InstId) {
        let access = f.memory_access(inst).map(|memory| memory.access);
        self.escape_operands(
            f,
            inst,
            if access.is_some() { &causes::SYNCHRONIZED } else { &causes::NOT_FOLLOWED },
        );
        self.join_result(f, inst, Overdefined);
        let is_unordered = access
            .is_some_and(|it| !it.volatile && matches!(it.ordering, None | Some(AtomicOrdering::Unordered)));
        if f.mod_ref(inst).writes() && !is_unordered {
            self.state(f.id()).effects.runs_unknown_code = true;
        }
        if f.may_unwind(inst) {
            self.unwind(f);
        }
        if f.op(inst).is_terminator() {
            self.take_all_edges(f, f.block_of(inst));
        }
    }

    fn escape_operands(&mut self, f: Func, inst: InstId, reason: &'static Reason) {
        for &operand in f.operands(inst) {
            self.contents.escape(self.value(f, operand), Step::new(f.place(inst), reason));
        }
    }

    fn constant_or_overdefined(&self, constant: Option<Value>) -> LatticeValue {
        constant.map_or(Overdefined, |constant| self.contents.graph().value_of_constant(self.cx, constant))
    }

    /// The result of an instruction, if its operands are all constants.
    pub(super) fn fold(&mut self, f: Func, inst: InstId) -> LatticeValue {
        let operands = f.operands(inst);
        if operands.iter().any(|&it| matches!(self.value(f, it), Overdefined | LatticeValue::Pointer(_))) {
            return Overdefined;
        }
        if self.defers_undef(f, inst, operands) {
            return Poison;
        }
        let constant =
            |operand| self.value(f, operand).to_constant(self.cx, f.type_of(operand)).unwrap_or(operand);
        self.constant_or_overdefined(fold::instruction(f, inst, constant))
    }

    fn compute(&mut self, f: Func, inst: InstId) {
        self.escape_operands(f, inst, &causes::NOT_FOLLOWED);
        let result = self.fold(f, inst);
        self.join_result(f, inst, result);
    }

    fn freeze(&mut self, f: Func, inst: InstId, operand: Value) {
        if self.defers_undef(f, inst, &[operand]) {
            return;
        }
        let is_well_defined = |constant| constant_definedness(self.cx, constant).is_well_defined();
        let is_unchanged = self.value(f, operand).constant().is_some_and(is_well_defined);
        self.merge_into(f, inst, operand);
        if !is_unchanged {
            self.join_result(f, inst, Overdefined);
        }
    }

    fn binary(&mut self, f: Func, inst: InstId, op: BinOp, operands: [Value; 2]) {
        if matches!(op, BinOp::And | BinOp::Mul | BinOp::Or) && self.defers_undef(f, inst, &operands) {
            return;
        }
        let is_absorbing = |&constant: &Value| match op {
            BinOp::And | BinOp::Mul => self.cx.is_zero(constant),
            BinOp::Or => self.cx.as_int_or_splat(constant).is_some_and(|int| int.is_all_ones()),
            _ => false,
        };
        let absorbing =
            operands.iter().filter_map(|&operand| self.value(f, operand).constant()).find(is_absorbing);
        let result = absorbing.map_or_else(|| self.fold(f, inst), Constant);
        self.join_result(f, inst, result);
    }

    /// A compare lets no pointer be used, so it is no escape.
    fn compare(&mut self, f: Func, inst: InstId, predicate: IntPredicate, lhs: Value, rhs: Value) {
        let result = match (self.value(f, lhs), self.value(f, rhs)) {
            (LatticeValue::Pointer(pointer), Constant(Value::NULL))
            | (Constant(Value::NULL), LatticeValue::Pointer(pointer))
                if predicate.is_equality() && self.is_never_null(pointer) =>
            {
                self.contents.depend_on_escape(pointer.location, (f.id(), inst));
                Constant(Value::bool(predicate == IntPredicate::Ne))
            }
            (LatticeValue::Pointer(pointer), _) | (_, LatticeValue::Pointer(pointer))
                if self.defers_undef(f, inst, &[lhs, rhs]) =>
            {
                return self.contents.depend_on_escape(pointer.location, (f.id(), inst));
            }
            _ => self.fold(f, inst),
        };
        self.join_result(f, inst, result);
    }

    fn is_never_null(&self, pointer: Pointer) -> bool {
        pointer.offsets == OffsetRange::ZERO
            && !self.info.null_may_be_valid
            && matches!(
                self.contents.graph().kind(pointer.location),
                LocationKind::Global(_) | LocationKind::Stack(_)
            )
    }

    /// Makes an object of what `inst` allocates.
    pub(super) fn allocate(&mut self, f: Func, inst: InstId, kind: LocationKind, contents: Written) {
        if !self.can_track(f.ty(inst)) {
            self.join_result(f, inst, Overdefined);
        } else if self.state(f.id()).value_of(f, inst) == Poison {
            if let LocationKind::Heap(call) = kind {
                self.state(f.id()).effects.allocations.push(call);
            }
            let object = self.contents.add_object(kind, contents, f.place(inst));
            self.set(f, inst.into(), LatticeValue::Pointer(object));
        }
    }

    fn load(&mut self, f: Func, inst: InstId, address: Value, align: Align) {
        let ty = f.ty(inst);
        let loaded = match self.value(f, address) {
            Poison | Undef => Poison,
            Overdefined => Overdefined,
            Constant(_) if self.defers_null(f, inst, address) => Poison,
            Constant(address) => self.constant_or_overdefined(fold::load(self.cx, address, ty)),
            LatticeValue::Pointer(pointer) => {
                self.state(f.id()).effects.accessed.add(pointer.location);
                self.contents.expect_aligned(pointer.location, align);
                let range = pointer.byte_range(self.cx.store_size(ty));
                let seen = self.contents.load(pointer.location, range, ty);
                // Letting memory answer now spares visiting the load's users twice.
                self.update_memory();
                let loaded = &mut self.state(f.id()).loaded;
                if loaded.is_empty() {
                    loaded.refill(f.inst_capacity(), None);
                }
                if loaded[inst].replace(seen) != Some(seen) {
                    self.contents.depend_on_value(seen, (f.id(), inst));
                }
                self.contents.value_of(seen)
            }
        };
        self.join_result(f, inst, loaded);
    }

    fn store(&mut self, f: Func, inst: InstId, value: Value, address: Value, align: Align) {
        let stored = self.value(f, value);
        match self.value(f, address) {
            Poison | Undef => {}
            Constant(_) if self.defers_null(f, inst, address) => {}
            LatticeValue::Pointer(pointer) => {
                let (ty, step) = (f.type_of(value), Step::new(f.place(inst), &causes::KEPT));
                self.note_write(f, pointer);
                self.contents.expect_aligned(pointer.location, align);
                let stored = self.contents.flow(stored, PointerFlow::STORED, step);
                self.contents.store(
                    pointer.location,
                    pointer.byte_range(self.cx.store_size(ty)),
                    ty,
                    stored,
                    step,
                );
            }
            Constant(_) | Overdefined if stored.pointer().is_some() => {
                let step = match self.cx.underlying_constant(address).as_global() {
                    Some(global) => Step::new(f.place(inst), &causes::STORED_IN_GLOBAL).about(global),
                    None => Step::new(f.place(inst), &causes::STORED),
                };
                self.contents.escape(stored, step);
            }
            Constant(_) | Overdefined => {}
        }
    }

    /// Adds a write through `pointer` to the function's effects.
    pub(super) fn note_write(&mut self, f: Func, pointer: Pointer) {
        let is_own = pointer.direct && self.contents.graph().kind(pointer.location).is_local_object();
        let effects = &mut self.state(f.id()).effects;
        effects.accessed.add(pointer.location);
        if !is_own {
            effects.written.add(pointer.location);
        }
    }
}
