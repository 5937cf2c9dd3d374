//! Where a body's pointers come from, and what it does with them.
//!
//! A pointer and all that is computed from it by offsets are one *node*. Phis, selects, aggregates
//! and the results of calls are nodes that others flow into. So are the contents of an `alloca`
//! that is only loaded and stored. Every pointer of unknown origin shares one node.
//!
//! What a use captures, and what flows on into its result, is capture tracking's to say.

use llume_capture_tracking::{Link, Way, classify_argument, classify_use, may_hold_pointer};
use llume_ir::{
    AddrSpace, Attr, Captures, Components, Func, GlobalKind, InstId, ModRef, Op, Reason, TypeId, Use, Value,
    View,
};
use smallvec::SmallVec;

use super::touch::Touch;
use crate::program::{Call, Control, Promises};
use crate::{Program, reasons};

/// Pointers that were loaded, made from integers, or given by unknown code.
pub(crate) const UNKNOWN: u32 = 0;
/// Pointers into variables and code. A store to a function patches the program.
pub(crate) const GLOBAL: u32 = 1;
/// Pointers into constants.
pub(crate) const CONSTANT: u32 = 2;
const FIRST_PARAM: u32 = 3;

pub(crate) fn param_node(param: usize) -> u32 {
    FIRST_PARAM + param as u32
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// One of the three nodes above.
    Shared,
    Param(u32),
    Alloca,
    /// A new allocation, by the call's own attributes.
    Fresh(InstId),
    /// The result of the call with this number, whose callees are analysed.
    Result(u32),
    /// Only what flows into it.
    Merge,
}

#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub call: u32,
    pub param: u32,
    /// What the attributes allow.
    pub captures: Captures,
    pub touch: Touch,
    pub result: Option<u32>,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Touch(Touch, &'static Reason),
    Capture(Captures, &'static Reason),
    /// These components go on into another node.
    Flow(u32, Components),
    /// It is an argument of analysed callees.
    Pass(Pass),
}

#[derive(Clone, Copy)]
pub(crate) struct PointerUse {
    pub node: u32,
    /// Whether it may have moved out of bounds, so that its being null tells more than the node's would.
    pub may_be_out_of_bounds: bool,
    pub inst: InstId,
    pub action: Action,
}

pub(crate) struct Pointers {
    pub origins: SmallVec<[Origin; 6]>,
    /// Later uses first, so that a node is mostly done before those that flow into it.
    pub uses: Vec<PointerUse>,
    /// The nodes that are not [`Origin::Merge`].
    pub sources: SmallVec<[u32; 8]>,
}

#[derive(Clone, Copy)]
struct Pointer {
    node: u32,
    may_be_out_of_bounds: bool,
}

impl From<u32> for Pointer {
    fn from(node: u32) -> Self {
        Self { node, may_be_out_of_bounds: false }
    }
}

#[derive(Clone, Copy, Default)]
struct NodeState {
    /// What its uses so far do: a use that adds nothing is left out.
    touched: Touch,
    /// For an alloca, the node of the pointers that it holds.
    contents: Option<u32>,
    /// For an alloca, whether its bytes may be read other than by loading pointers, or written other
    /// than by storing them.
    read_unseen: bool,
    written_unseen: bool,
}

struct Builder<'a> {
    program: &'a Program<'a>,
    func: Func<'a>,
    values: Vec<Option<Pointer>>,
    origins: SmallVec<[Origin; 6]>,
    states: SmallVec<[NodeState; 16]>,
    uses: Vec<PointerUse>,
    /// Each pointer that is stored to an alloca, with the store and the alloca.
    stored_in_allocas: Vec<(Pointer, InstId, u32)>,
}

impl Pointers {
    pub(crate) fn new(program: &Program, func: Func, control: &Control) -> Self {
        func.prefetch();
        let values = vec![None; func.local_capacity()];
        let nodes = param_node(func.args().len()) as usize + func.inst_capacity() / 16 + 2;
        let mut builder = Builder {
            program,
            func,
            values,
            origins: SmallVec::new(),
            states: SmallVec::with_capacity(nodes),
            uses: Vec::with_capacity(func.inst_capacity() / 8 + 2 * control.calls.len() + 2),
            stored_in_allocas: Vec::new(),
        };
        builder.start();
        let mut phis = Vec::new();
        for &block in control.cfg.rpo() {
            for (inst, number) in control.insts(func, block) {
                let made = builder.visit(inst, number.map(|number| (number as u32, &control.calls[number])));
                builder.set(inst.into(), made);
                phis.extend(made.filter(|_| func.op(inst).is_phi()).map(|phi| (inst, phi.node)));
            }
        }
        for (phi, node) in phis {
            for (value, _) in func.incoming(phi).iter().filter(|input| control.may_leave(input.1)) {
                if let Some(input) = builder.pointer(value) {
                    builder.flow(input, phi, node);
                }
            }
        }
        builder.settle_allocas();
        let Builder { origins, mut uses, .. } = builder;
        uses.reverse();
        let sources =
            (0..origins.len() as u32).filter(|&node| origins[node as usize] != Origin::Merge).collect();
        Self { origins, uses, sources }
    }
}

impl Builder<'_> {
    fn start(&mut self) {
        let func = self.func;
        (0..FIRST_PARAM).for_each(|_| _ = self.node(Origin::Shared));
        for arg in func.args() {
            let node = self.node(Origin::Param(arg.index() as u32));
            if func.cx.is_ptr(func.arg_type(arg)) {
                self.set(arg.into(), Some(node.into()));
            } else if let Some(first) =
                func.first_inst(func.entry()).filter(|_| self.holds_pointers(func.arg_type(arg)))
            {
                self.capture(node.into(), first, Components::ALL, &reasons::CONVERTED);
                self.set(arg.into(), Some(UNKNOWN.into()));
            }
        }
    }

    fn node(&mut self, origin: Origin) -> u32 {
        self.origins.push(origin);
        self.states.push(NodeState::default());
        self.origins.len() as u32 - 1
    }

    fn set(&mut self, value: Value, pointer: Option<Pointer>) {
        if let Some(index) = self.func.local_index(value) {
            self.values[index] = pointer;
        }
    }

    fn holds_pointers(&self, ty: TypeId) -> bool {
        may_hold_pointer(self.func.cx, ty)
    }

    /// `None` for a value that holds no pointer, or none that can be used.
    #[inline(always)]
    fn pointer(&self, value: Value) -> Option<Pointer> {
        match self.func.local_index(value) {
            Some(index) => self.values[index],
            None if value.is_constant() => self.constant_node(value).map(Pointer::from),
            None => None,
        }
    }

    fn constant_node(&self, value: Value) -> Option<u32> {
        let cx = self.func.cx;
        let ty = cx.type_of(value);
        if !self.holds_pointers(ty) || cx.is_undef_or_poison(value) {
            return None;
        }
        if cx.is_zero(value) {
            let space = cx.addr_space(ty).unwrap_or(AddrSpace::DEFAULT);
            return (space != AddrSpace::DEFAULT || self.program.null_may_be_valid).then_some(UNKNOWN);
        }
        Some(match cx.underlying_constant(value).as_global().map(|global| &cx.global(global).kind) {
            Some(GlobalKind::Variable(variable)) if variable.is_constant => CONSTANT,
            Some(GlobalKind::Variable(_) | GlobalKind::Function(_)) => GLOBAL,
            _ => UNKNOWN,
        })
    }

    fn push(&mut self, pointer: Pointer, inst: InstId, action: Action) {
        self.uses.push(PointerUse {
            node: pointer.node,
            may_be_out_of_bounds: pointer.may_be_out_of_bounds,
            inst,
            action,
        });
    }

    fn lose_sight(&mut self, pointer: Pointer) {
        let state = &mut self.states[pointer.node as usize];
        (state.read_unseen, state.written_unseen) = (true, true);
    }

    fn touch(&mut self, pointer: Pointer, inst: InstId, touch: Touch, reason: &'static Reason) {
        let state = &mut self.states[pointer.node as usize];
        if !state.touched.contains(touch) && self.origins[pointer.node as usize] != Origin::Alloca {
            state.touched |= touch;
            self.push(pointer, inst, Action::Touch(touch, reason));
        }
    }

    /// An access whose bytes are not followed.
    fn touch_unseen(&mut self, pointer: Pointer, inst: InstId, touch: Touch, reason: &'static Reason) {
        let state = &mut self.states[pointer.node as usize];
        state.read_unseen |= touch.contains(Touch::READ);
        state.written_unseen |= touch.contains(Touch::WRITE);
        self.touch(pointer, inst, touch, reason);
    }

    fn capture(&mut self, pointer: Pointer, inst: InstId, other: Components, reason: &'static Reason) {
        if !other.is_empty() && pointer.node >= FIRST_PARAM {
            if other.intersects(Components::PROVENANCE) {
                self.lose_sight(pointer);
            }
            self.push(pointer, inst, Action::Capture(Captures { other, returned: Components::NONE }, reason));
        }
    }

    fn flow(&mut self, pointer: Pointer, inst: InstId, into: u32) {
        if pointer.node != into || pointer.may_be_out_of_bounds {
            self.lose_sight(pointer);
            self.push(pointer, inst, Action::Flow(into, Components::ALL));
        }
    }

    /// The pointer that may be any of `inputs`.
    fn merge(&mut self, inst: InstId, inputs: &[Pointer]) -> Option<Pointer> {
        let first = *inputs.first()?;
        if inputs.iter().all(|input| input.node == first.node) {
            return Some(Pointer {
                may_be_out_of_bounds: inputs.iter().any(|it| it.may_be_out_of_bounds),
                ..first
            });
        }
        let node = self.node(Origin::Merge);
        inputs.iter().for_each(|&input| self.flow(input, inst, node));
        Some(node.into())
    }

    /// Records what a use captures and returns, and gives the pointer as it flows into the user's result.
    fn classify(&mut self, pointer: Pointer, used: Use) -> Option<Pointer> {
        let effect = classify_use(self.func, used);
        let reason = match effect.how {
            Way::Stored => &reasons::STORED,
            Way::Compared => &reasons::COMPARED,
            Way::Volatile => &reasons::VOLATILE_ADDRESS,
            _ => &reasons::CONVERTED,
        };
        self.capture(pointer, used.user, effect.captured, reason);
        if !effect.returned.is_empty() {
            self.lose_sight(pointer);
            let captures = Captures { other: Components::NONE, returned: effect.returned };
            self.push(pointer, used.user, Action::Capture(captures, &reasons::RETURNED));
        }
        let may_be_out_of_bounds = pointer.may_be_out_of_bounds || !effect.link.keeps_null();
        (!effect.flows.is_empty()).then_some(Pointer { may_be_out_of_bounds, ..pointer })
    }

    fn contents(&mut self, alloca: u32) -> u32 {
        let contents = self.states[alloca as usize].contents.unwrap_or_else(|| self.node(Origin::Merge));
        *self.states[alloca as usize].contents.insert(contents)
    }

    fn as_alloca(&self, pointer: Option<Pointer>) -> Option<u32> {
        pointer.map(|pointer| pointer.node).filter(|&node| self.origins[node as usize] == Origin::Alloca)
    }

    /// Records what an instruction does with pointers, and returns the pointer that it makes.
    fn visit(&mut self, inst: InstId, call: Option<(u32, &Call)>) -> Option<Pointer> {
        let (func, ty) = (self.func, self.func.ty(inst));
        match func.view(inst) {
            View::Binary { .. }
            | View::Br { .. }
            | View::CondBr { .. }
            | View::Switch { .. }
            | View::FCmp { .. } => None,
            View::Alloca { .. } => Some(self.node(Origin::Alloca).into()),
            View::Gep { base, .. } => {
                let base = self.pointer(base).unwrap_or(UNKNOWN.into());
                self.classify(base, Use { user: inst, operand: 0 })
            }
            View::Load { pointer, access } if access.is_unordered() => {
                let from = self.pointer(pointer);
                if let Some(alloca) = self.as_alloca(from).filter(|_| ty == TypeId::PTR) {
                    return Some(self.contents(alloca).into());
                }
                from.into_iter().for_each(|from| self.touch_unseen(from, inst, Touch::READ, &reasons::READS));
                self.holds_pointers(ty).then(|| UNKNOWN.into())
            }
            View::Store { value, pointer, access } if access.is_unordered() => {
                self.store(inst, value, pointer);
                None
            }
            View::Phi { .. } => self.holds_pointers(ty).then(|| self.node(Origin::Merge).into()),
            View::Call(view) => self.visit_call(inst, &llume_ir::Call::new(func.cx, view), call),
            _ => self.visit_other(inst),
        }
    }

    fn store(&mut self, inst: InstId, value: Value, pointer: Value) {
        let (to, stored) = (self.pointer(pointer), self.pointer(value));
        if let Some(alloca) = self.as_alloca(to).filter(|_| self.func.type_of(value) == TypeId::PTR) {
            if let Some(stored) = stored {
                self.lose_sight(stored);
                self.stored_in_allocas.push((stored, inst, alloca));
            }
            return;
        }
        to.into_iter().for_each(|to| self.touch_unseen(to, inst, Touch::WRITE, &reasons::WRITES));
        if let Some(stored) = stored {
            self.classify(stored, Use { user: inst, operand: 0 });
        }
    }

    fn visit_other(&mut self, inst: InstId) -> Option<Pointer> {
        let (func, op) = (self.func, self.func.op(inst));
        if let Some(pointer) = func.memory_access(inst).and_then(|access| self.pointer(access.pointer)) {
            self.touch_unseen(pointer, inst, Touch::READ_WRITE, &reasons::WRITES);
        }
        if op.synchronizes() || matches!(op, Op::VaArg | Op::CatchPad | Op::CatchRet) {
            self.touch(UNKNOWN.into(), inst, Touch::READ_WRITE, &reasons::ORDERS_MEMORY);
        }
        let mut inputs = SmallVec::<[Pointer; 2]>::new();
        for (operand, &value) in func.operands(inst).iter().enumerate() {
            let Some(pointer) = self.pointer(value) else { continue };
            if matches!(op, Op::VaArg | Op::CatchPad | Op::CleanupPad) {
                self.touch_unseen(pointer, inst, Touch::READ_WRITE, &reasons::WRITES);
            }
            inputs.extend(self.classify(pointer, Use { user: inst, operand }));
        }
        // With no input, these give only null or undef.
        let only_passes_on = matches!(op, Op::Select | Op::InsertValue(_) | Op::ExtractValue(_));
        let makes_unknown = !only_passes_on && self.holds_pointers(func.ty(inst));
        self.merge(inst, &inputs).or(makes_unknown.then(|| UNKNOWN.into()))
    }

    fn visit_call(
        &mut self,
        inst: InstId,
        site: &llume_ir::Call,
        call: Option<(u32, &Call)>,
    ) -> Option<Pointer> {
        let func = self.func;
        if site.is_hint()
            || site.is_lifetime_marker()
                && self.as_alloca(site.args.last().and_then(|&arg| self.pointer(arg))).is_some()
        {
            return None;
        }
        let analysed = call.filter(|call| call.1.is_analysed).map(|call| call.0);
        let builtins = &self.program.builtins;
        let allocation = call.and_then(|_| builtins.allocation(func, inst));
        let freed = call.and_then(|_| builtins.deallocation(func, inst)).map(|freed| freed.pointer);
        let freed = freed.or(allocation.as_ref().and_then(|allocation| allocation.reallocates));
        let may_free =
            freed.is_none() && call.is_some_and(|call| !call.1.promises.contains(Promises::NO_FREE));
        let same = self
            .holds_pointers(func.ty(inst))
            .then(|| site.returned_arg().or_else(|| Some(func.derivation(inst.into())?.0)))
            .flatten();
        let result = self.holds_pointers(func.ty(inst)).then(|| {
            // Attributes must stay true when LLVM inlines a pool's allocator, and sees the buffer behind its objects.
            let is_registered =
                || site.callee.as_global().is_some_and(|callee| builtins.is_registered(callee));
            let is_fresh = allocation.is_some() && !is_registered() || site.result().has(Attr::NoAlias);
            match analysed {
                _ if is_fresh => self.node(Origin::Fresh(inst)),
                Some(number) => self.node(Origin::Result(number)),
                None => {
                    let node = self.node(Origin::Merge);
                    if same.is_none() {
                        self.push(UNKNOWN.into(), inst, Action::Flow(node, Components::ALL));
                    }
                    node
                }
            }
        });
        if let Some((_, call)) = call.filter(|call| !call.1.is_analysed) {
            // A function without `nofree` may free what it keeps to itself, whatever it may access.
            let touch = Touch::of_unknown_pointers(call, call.may_synchronize, may_free);
            self.touch(UNKNOWN.into(), inst, touch, &reasons::STATED_CALL);
        }
        let signature = func.cx.signature(site.site.signature);
        if site.site.kind == llume_ir::CallKind::MustTail
            && signature.is_some_and(|signature| signature.variadic)
        {
            self.touch(UNKNOWN.into(), inst, Touch::all(), &reasons::STATED_CALL);
        }
        let fixed = signature.map_or(0, |signature| signature.params.len());
        for (position, &value) in site.args.iter().enumerate() {
            let Some(pointer) = self.pointer(value) else { continue };
            let is_scalar = func.cx.is_ptr(func.type_of(value));
            let promises = site.arg(position);
            let access = site.arg_access(position);
            let touch =
                Touch::from(access).freeing(may_free && access.writes() && !promises.has(Attr::NoFree));
            if freed == Some(value) {
                self.touch_unseen(pointer, inst, Touch::all() - Touch::READ, &reasons::STATED_CALL);
            }
            let mut captures = if is_scalar { site.arg_captures(position) } else { Captures::ALL };
            if same == Some(value) {
                captures.returned = Components::ALL;
            }
            match analysed.filter(|_| is_scalar && position < fixed && !promises.passes_copy()) {
                Some(call) => {
                    self.lose_sight(pointer);
                    self.push(
                        pointer,
                        inst,
                        Action::Pass(Pass { call, param: position as u32, captures, touch, result }),
                    );
                }
                None => {
                    self.touch_unseen(pointer, inst, touch, &reasons::STATED_CALL);
                    self.pass_unseen(pointer, inst, position, captures, result);
                }
            }
        }
        for (operand, &value) in (1 + site.args.len()..).zip(site.bundle_operands()) {
            let Some(pointer) = self.pointer(value) else { continue };
            self.touch_unseen(pointer, inst, Touch::all(), &reasons::CONVERTED);
            self.classify(pointer, Use { user: inst, operand });
        }
        // Running unknown code at an address reads it.
        if let Some(code) =
            self.pointer(site.callee).filter(|code| code.node >= FIRST_PARAM && analysed.is_none())
        {
            self.touch_unseen(
                code,
                inst,
                Touch::from(site.memory().overall() & ModRef::READ),
                &reasons::READS,
            );
        }
        result.map(Pointer::from)
    }

    /// An argument of which only attributes tell.
    fn pass_unseen(
        &mut self,
        pointer: Pointer,
        inst: InstId,
        position: usize,
        stated: Captures,
        result: Option<u32>,
    ) {
        let effect = classify_argument(self.func, inst, position, stated);
        // What is captured anyway is not among what flows, but may still be returned.
        let onward = effect.flows | stated.returned & effect.captured;
        if let Some(result) = result.filter(|_| !onward.is_empty()) {
            self.lose_sight(pointer);
            self.push(
                Pointer {
                    may_be_out_of_bounds: pointer.may_be_out_of_bounds || effect.link != Link::Same,
                    ..pointer
                },
                inst,
                Action::Flow(result, onward),
            );
        }
        self.capture(pointer, inst, effect.captured, &reasons::STATED_CALL);
    }

    /// Decides, now that all their uses are known, what the allocas keep to themselves.
    fn settle_allocas(&mut self) {
        for (stored, inst, alloca) in std::mem::take(&mut self.stored_in_allocas) {
            let state = self.states[alloca as usize];
            if state.read_unseen {
                self.capture(stored, inst, Components::ALL, &reasons::STORED_IN_SHARED_SLOT);
            }
            if let Some(contents) = state.contents {
                self.push(stored, inst, Action::Flow(contents, Components::ALL));
            }
        }
        let Some(first) = self.func.first_inst(self.func.entry()) else { return };
        for node in 0..self.states.len() {
            if let NodeState { contents: Some(contents), written_unseen: true, .. } = self.states[node] {
                self.push(UNKNOWN.into(), first, Action::Flow(contents, Components::ALL));
            }
        }
    }
}
