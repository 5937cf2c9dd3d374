//! What each instruction other than a call does to the states of values and memory.

use llume_ir::{
    Align, AtomicOrdering, BinOp, Context, Func, InstId, IntPredicate, Op, Reason, Step, TypeId, Value, View,
};
use llume_simplify::fold;
use llume_value_tracking::poison::constant_definedness;
use smallvec::SmallVec;

use super::contents::{Content, Reading, Watcher};
use super::solver::Solver;
use super::state::Offsets;
use super::{NodeId, Origin, Pointer, State, Travel, causes};

/// A constant pointer as a global and a number of bytes from its start.
pub(crate) fn global_and_offset(
    cx: &Context,
    mut pointer: Value,
) -> Option<(llume_ir::GlobalId, Option<i64>)> {
    let mut offset = Some(0i64);
    while let Some(expr) = cx.as_expr(pointer) {
        let Op::Gep(source) = expr.op else { return None };
        let step = cx.gep_constant_offset(cx.type_of(pointer), source, &expr.operands[1..]);
        offset = offset.zip(step).and_then(|(sum, step)| sum.checked_add(step));
        pointer = expr.operands[0];
    }
    Some((pointer.as_global()?, offset))
}

/// The initializer of the constant global that a pointer points into, and where.
pub(crate) fn constant_source(cx: &Context, pointer: Value) -> Option<(Value, i64)> {
    let (global, offset) = global_and_offset(cx, pointer)?;
    let initializer = cx
        .definitive_initializer(global)
        .filter(|_| cx.global(global).as_variable().is_some_and(|it| it.is_constant));
    initializer.zip(offset.filter(|&offset| u32::try_from(offset).is_ok()))
}

/// Adds to a list in which a node may stand twice.
pub(super) fn note(nodes: &mut SmallVec<[NodeId; 4]>, node: NodeId) {
    if nodes.last() != Some(&node) {
        nodes.push(node);
    }
}

impl<'a> Solver<'a> {
    /// Whether offsets from pointers of this type are wide enough not to wrap unnoticed.
    pub(super) fn can_track(&self, pointer: TypeId) -> bool {
        self.cx.addr_space(pointer).is_some_and(|space| self.cx.data_layout().index_bits(space) >= 32)
    }

    /// Brings the states up to date with one instruction, and says whether control gets past it.
    pub(super) fn evaluate(&mut self, f: Func<'a>, inst: InstId) -> bool {
        match f.view(inst) {
            View::Call(_) => return self.call(f, inst),
            View::Load { pointer, access } if access.is_plain() => self.load(f, inst, pointer, access.align),
            View::Store { value, pointer, access } if access.is_plain() => {
                self.store(f, inst, value, pointer, access.align)
            }
            View::Gep { source, base, indices } => match self.state(f, base) {
                State::Pointer(pointer) if self.waits(f, inst, indices) => {
                    self.waits.revisit_on_escape(pointer.node, f, inst)
                }
                State::Pointer(pointer) if self.cx.is_ptr(f.ty(inst)) => {
                    self.offset(f, inst, pointer, source, indices)
                }
                State::Unknown => self.join_result(f, inst, State::Unknown),
                _ if self.waits(f, inst, &[base]) || self.waits_on_null(f, inst, base) => {}
                _ => self.compute(f, inst),
            },
            View::Alloca { slot, .. } if !slot.inalloca && !slot.swifterror => {
                self.allocate(f, inst, Origin::Stack(inst), Content::Undef);
            }
            View::ICmp { predicate, lhs, rhs } => self.compare(f, inst, predicate, lhs, rhs),
            View::Select { condition, if_true, if_false } if f.type_of(condition) == TypeId::I1 => {
                match self.state(f, condition) {
                    State::Poison => {}
                    State::Undef if self.waits(f, inst, &[condition]) => {}
                    State::Constant(Value::TRUE) => self.merge_into(f, inst, if_true),
                    State::Constant(Value::FALSE) => self.merge_into(f, inst, if_false),
                    _ => [if_true, if_false].into_iter().for_each(|arm| self.merge_into(f, inst, arm)),
                }
            }
            View::Freeze { value } if self.waits(f, inst, &[value]) => {}
            View::Freeze { value } => {
                let defined = |constant| constant_definedness(self.cx, constant).is_well_defined();
                let is_fixed = self.state(f, value).constant().is_some_and(defined);
                self.merge_into(f, inst, value);
                if !is_fixed {
                    self.join_result(f, inst, State::Unknown);
                }
            }
            View::Br { target } => self.take_edge(f, f.block_of(inst), target),
            View::CondBr { condition: value, .. } | View::Switch { value, .. } => self.branch(f, inst, value),
            View::Ret { value } => {
                self.give_back(f, inst, value.map_or(State::Poison, |value| self.state(f, value)))
            }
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
        let access = f.memory_access(inst);
        self.escape_operands(
            f,
            inst,
            if access.is_some() { &causes::SYNCHRONIZED } else { &causes::NOT_FOLLOWED },
        );
        self.join_result(f, inst, State::Unknown);
        let is_weak = |ordering| matches!(ordering, None | Some(AtomicOrdering::Unordered));
        if f.mod_ref(inst).writes()
            && access.is_none_or(|it| it.access.volatile || !is_weak(it.access.ordering))
        {
            self.frame(f.id()).yields = true;
        }
        if f.may_unwind(inst) {
            self.let_unwind(f);
        }
        if f.op(inst).is_terminator() {
            self.take_all_edges(f, f.block_of(inst));
        }
    }

    fn escape_operands(&mut self, f: Func, inst: InstId, reason: &'static Reason) {
        for &operand in f.operands(inst) {
            self.escape(self.state(f, operand), Step::new(f.place(inst), reason));
        }
    }

    /// The result of an instruction whose operands are all constants.
    pub(super) fn folded(&mut self, f: Func, inst: InstId) -> State {
        let operands = f.operands(inst);
        if operands.iter().any(|&it| matches!(self.state(f, it), State::Unknown | State::Pointer(_))) {
            return State::Unknown;
        }
        if self.waits(f, inst, operands) {
            return State::Poison;
        }
        let constant =
            |operand| self.state(f, operand).to_constant(self.cx, f.type_of(operand)).unwrap_or(operand);
        fold::instruction(f, inst, constant)
            .map_or(State::Unknown, |value| self.found.constant_state(self.cx, value))
    }

    fn compute(&mut self, f: Func, inst: InstId) {
        self.escape_operands(f, inst, &causes::NOT_FOLLOWED);
        let result = self.folded(f, inst);
        self.join_result(f, inst, result);
    }

    fn binary(&mut self, f: Func, inst: InstId, op: BinOp, operands: [Value; 2]) {
        if matches!(op, BinOp::And | BinOp::Mul | BinOp::Or) && self.waits(f, inst, &operands) {
            return;
        }
        let decides = |&constant: &Value| match op {
            BinOp::And | BinOp::Mul => self.cx.is_zero(constant),
            BinOp::Or => self.cx.as_int_or_splat(constant).is_some_and(|int| int.is_all_ones()),
            _ => false,
        };
        let decided = operands.iter().filter_map(|&operand| self.state(f, operand).constant()).find(decides);
        let result = decided.map_or_else(|| self.folded(f, inst), State::Constant);
        self.join_result(f, inst, result);
    }

    /// A compare lets no pointer be used, so it is no escape.
    fn compare(&mut self, f: Func, inst: InstId, predicate: IntPredicate, lhs: Value, rhs: Value) {
        let result = match (self.state(f, lhs), self.state(f, rhs)) {
            (State::Pointer(pointer), State::Constant(Value::NULL))
            | (State::Constant(Value::NULL), State::Pointer(pointer))
                if predicate.is_equality()
                    && pointer.offsets == Offsets::ZERO
                    && !self.null_is_valid
                    && matches!(self.found.origin(pointer.node), Origin::Global(_) | Origin::Stack(_)) =>
            {
                self.waits.revisit_on_escape(pointer.node, f, inst);
                State::Constant(Value::bool(predicate == IntPredicate::Ne))
            }
            (State::Pointer(pointer), _) | (_, State::Pointer(pointer))
                if self.waits(f, inst, &[lhs, rhs]) =>
            {
                return self.waits.revisit_on_escape(pointer.node, f, inst);
            }
            _ => self.folded(f, inst),
        };
        self.join_result(f, inst, result);
    }

    pub(super) fn allocate(&mut self, f: Func, inst: InstId, origin: Origin, content: Content) {
        if !self.can_track(f.ty(inst)) {
            self.join_result(f, inst, State::Unknown);
        } else if self.kept(f, inst) == State::Poison {
            let object = self.add_object(origin, content, Step::new(f.place(inst), &causes::KEPT));
            self.set(f, inst.into(), State::Pointer(object));
        }
    }

    fn load(&mut self, f: Func, inst: InstId, pointer: Value, align: Align) {
        let ty = f.ty(inst);
        let seen = match self.state(f, pointer) {
            State::Poison | State::Undef => State::Poison,
            State::Unknown => State::Unknown,
            State::Constant(_) if self.waits_on_null(f, inst, pointer) => State::Poison,
            State::Constant(pointer) => fold::load(self.cx, pointer, ty)
                .map_or(State::Unknown, |value| self.found.constant_state(self.cx, value)),
            State::Pointer(pointer) => {
                note(&mut self.frame(f.id()).accessed, pointer.node);
                self.expect_aligned(pointer.node, align);
                let slot =
                    self.read(pointer.node, pointer.extent(self.cx.store_size(ty)), Reading::Typed(ty));
                self.settle_memory();
                if self.frame(f.id()).watched[inst].replace(slot) != Some(slot) {
                    self.watch(slot, Watcher::Load(f.id(), inst));
                }
                self.found.slots[slot].state
            }
        };
        self.join_result(f, inst, seen);
    }

    fn store(&mut self, f: Func, inst: InstId, value: Value, address: Value, align: Align) {
        let stored = self.state(f, value);
        match self.state(f, address) {
            State::Poison | State::Undef => {}
            State::Constant(_) if self.waits_on_null(f, inst, address) => {}
            State::Pointer(pointer) => {
                self.expect_aligned(pointer.node, align);
                let (ty, step) = (f.type_of(value), Step::new(f.place(inst), &causes::KEPT));
                self.note_write(f, pointer);
                let slot = self.write(
                    pointer.node,
                    pointer.extent(self.cx.store_size(ty)),
                    Content::Typed(ty),
                    step,
                );
                let kept = self.sent(stored, Travel::KEPT, step);
                self.join_slot(slot, kept);
            }
            State::Constant(_) | State::Unknown if stored.pointer().is_some() => {
                let step = match global_and_offset(self.cx, address) {
                    Some((global, _)) => Step::new(f.place(inst), &causes::STORED_IN_GLOBAL).about(global),
                    None => Step::new(f.place(inst), &causes::STORED),
                };
                self.escape(stored, step);
            }
            State::Constant(_) | State::Unknown => {}
        }
    }

    pub(super) fn note_write(&mut self, f: Func, pointer: Pointer) {
        let is_own = pointer.direct && self.found.origin(pointer.node).is_local_object();
        let frame = self.frame(f.id());
        note(&mut frame.accessed, pointer.node);
        if !is_own {
            note(&mut frame.written, pointer.node);
        }
    }
}
