//! What calls and returns do to the states of values and memory.

use llume_ir::{
    Align, ArgId, Attr, AttrPosition, Call, CallKind, Components, Constant, Context, Func, GlobalId, Id,
    InstId, Intrinsic, MemoryEffects, MemoryKind, ModRef, Place, Step, TypeAttr, TypeId, Value,
};
use llume_memory_builtins::{Builtins, Contents};

use super::contents::{Content, Reading};
use super::frame::Visit;
use super::joins::Holder;
use super::solver::Solver;
use super::state::Offsets;
use super::transfer::{global_and_offset, note};
use super::{Extent, MemoryIntrinsic, Origin, Pointer, State, Travel, causes};

/// How a call is modelled.
#[derive(Clone, Copy)]
pub(crate) enum CallEffect<'a> {
    Memory(MemoryIntrinsic),
    /// A lifetime marker or an assumption: it reads and keeps nothing.
    Marker,
    /// The callee's body is sure to be what runs, and is followed.
    Followed(Func<'a>),
    /// Only the attributes are known.
    Declared,
}

impl CallEffect<'_> {
    /// Whether a call by name goes into the callee's body.
    pub(crate) fn follows(cx: &Context, call: &Call, callee: GlobalId) -> bool {
        let global = cx.global(callee);
        global.value_type == call.site.signature
            && global.as_function().is_some_and(|function| function.calling_conv == call.site.calling_conv)
            && crate::callees::is_analysable(cx, callee)
    }

    /// Whether a call that is not followed may let other code in the module, or another thread, write.
    pub(crate) fn yields(builtins: &Builtins, f: Func, call: &Call) -> bool {
        // The body of a callee that the linker may replace is not looked at, but may hold an acquiring load.
        let has_body = call.callee.as_global().is_some_and(|id| !f.cx.global(id).is_declaration());
        call.memory().get(MemoryKind::Other).writes()
            || builtins.may_synchronize(f, call)
            || has_body && call.memory() != MemoryEffects::NONE && !call.has(Attr::NoSync)
    }

    pub(crate) fn is_marker(call: &Call) -> bool {
        use Intrinsic::{Assume, LifetimeEnd, LifetimeStart, NoaliasScopeDecl};
        matches!(call.intrinsic(), Some(LifetimeStart | LifetimeEnd | Assume | NoaliasScopeDecl))
    }
}

impl<'a> Solver<'a> {
    /// Whether a constant may replace a parameter. An address at which memory can change may not: accesses
    /// would no longer be based on the parameter, as `noalias` and `memory(argmem: ...)` promise.
    fn may_replace_param(&self, constant: Value, call: &Call, callee: Func, param: ArgId) -> bool {
        let cx = self.cx;
        match global_and_offset(cx, constant) {
            // Code can be patched, so the promises must allow the same accesses through its own name.
            Some((id, _)) if cx.global(id).as_function().is_some() => {
                let (attrs, memory) = (callee.arg_attrs(param), call.memory() & callee.attrs().memory());
                let access = attrs.pointer_access() & memory.get(MemoryKind::Argument);
                memory.get(MemoryKind::Other).contains(access)
                    && !(access.writes() && attrs.has(Attr::NoAlias))
            }
            Some((id, _)) => cx.global(id).as_variable().is_some_and(|it| it.is_constant),
            None if cx.is_ptr(cx.scalar_type(cx.type_of(constant))) => {
                constant == Value::NULL && !self.null_is_valid
            }
            None => cx
                .as_constant(constant)
                .into_iter()
                .flat_map(Constant::operands)
                .all(|part| cx.as_constant(part).is_some_and(|part| part.operands().next().is_none())),
        }
    }

    /// Whether nothing else touches what the function writes through this parameter. That ends when a
    /// coroutine first suspends.
    pub(super) fn is_exclusive_holder(&self, holder: Holder) -> bool {
        let Holder::Param(function, arg) = holder else { return false };
        let attrs = self.cx.function_attrs(function, AttrPosition::Param(arg.index()));
        attrs.has(Attr::NoAlias)
            && !self.cx.function_attrs(function, AttrPosition::Function).has(Attr::PresplitCoroutine)
            && attrs.pointer_access() == ModRef::READ_WRITE
            && self.module.body(function).is_some_and(|body| self.can_track(body.arg_type(arg)))
    }

    /// Makes an object of each `byval` parameter. The calls fill it.
    pub(super) fn add_copied_params(&mut self, f: Func) {
        for arg in f.args() {
            let attrs = f.arg_attrs(arg);
            if attrs.type_of(TypeAttr::ByVal).is_some() && self.can_track(f.arg_type(arg)) {
                let step = Step::new(Place::Arg(f.id(), arg), &causes::KEPT);
                let copy = self.add_object(Origin::ByVal(arg), Content::Undef, step);
                self.set(f, arg.into(), State::Pointer(copy));
            } else if attrs.passes_copy() || attrs.has(Attr::SwiftError) {
                self.set(f, arg.into(), State::Unknown);
            }
        }
    }

    pub(super) fn enter_from_outside(&mut self, f: Func<'a>) {
        self.enter(f);
        if !std::mem::replace(&mut self.frame(f.id()).has_unknown_callers, true) {
            self.found.entries.push(f.id());
            self.let_result_escape(f);
            f.args().for_each(|arg| self.pass(f, arg, State::Unknown, None));
        }
    }

    fn let_result_escape(&mut self, f: Func) {
        let frame = self.frame(f.id());
        frame.result_escapes = true;
        let result = frame.result;
        let departure = result.pointer().and_then(|pointer| self.found.nodes[pointer.node].departure);
        let cause = departure.unwrap_or(Step::new(Place::Global(f.id()), &causes::RETURNED).into());
        self.escape_held(Holder::Result(f.id()), cause);
    }

    /// Gives a parameter an argument of `call`, or of a call from outside.
    fn pass(&mut self, callee: Func, param: ArgId, actual: State, call: Option<(Func, InstId)>) {
        let attrs = callee.arg_attrs(param);
        let step = match call {
            Some((f, inst)) => Step::new(f.place(inst), &causes::PASSED).about(callee.id()),
            None => Step::new(Place::Arg(callee.id(), param), &causes::PASSED),
        };
        if let (Some(ty), State::Pointer(copy)) = (attrs.type_of(TypeAttr::ByVal), self.kept(callee, param)) {
            let accesses =
                self.copying(self.found.settled(State::Pointer(copy)), actual, self.cx.alloc_size(ty));
            if actual == State::Unknown
                || !call.is_some_and(|(f, inst)| self.waits_to_move(f, inst, &accesses))
            {
                self.record(&accesses, step);
            }
        } else if attrs.passes_copy() || attrs.has(Attr::SwiftError) {
            self.escape(actual, step);
        } else {
            let is_barred = actual.constant().is_some_and(|constant| {
                let site = call.and_then(|(f, inst)| f.call(inst));
                !site.is_some_and(|site| self.may_replace_param(constant, &site, callee, param))
            });
            self.join_param(callee, param, if is_barred { State::Unknown } else { actual }, step);
        }
    }

    pub(super) fn give_back(&mut self, f: Func, inst: InstId, result: State) {
        let step = Step::new(f.place(inst), &causes::RETURNED);
        if self.frame(f.id()).result_escapes {
            self.escape(result, step);
        }
        let result = self.sent(result, Travel::RETURNED, step);
        let old = self.frame(f.id()).result;
        let joined = self.join(old, result, Holder::Result(f.id()), step);
        self.set_result(f.id(), joined);
    }

    pub(super) fn set_result(&mut self, function: GlobalId, result: State) {
        let frame = self.frame(function);
        let is_new = std::mem::replace(&mut frame.result, result) != result;
        if !std::mem::replace(&mut frame.returns, true) || is_new {
            self.revisit_callers(function);
        }
    }

    pub(super) fn let_unwind(&mut self, f: Func) {
        if !std::mem::replace(&mut self.frame(f.id()).unwinds, true) {
            self.revisit_callers(f.id());
        }
    }

    fn revisit_callers(&mut self, function: GlobalId) {
        for index in 0..self.frame(function).callers.len() {
            let (caller, call) = self.frame(function).callers[index];
            self.revisit_for_result(caller, call);
        }
    }

    /// Evaluates a call, and says whether control gets to the next instruction.
    pub(super) fn call(&mut self, f: Func<'a>, inst: InstId) -> bool {
        let Some(call) = f.call(inst) else { return true };
        let callee = self.state(f, call.callee);
        let defined = callee.constant().and_then(Value::as_global).and_then(|id| self.module.func(id));
        if defined.is_some() && call.callee.is_local() && self.waits_to_call(f, inst) {
            return false;
        }
        let effect = match defined {
            Some(callee) if CallEffect::follows(self.cx, &call, callee.id()) => CallEffect::Followed(callee),
            _ if CallEffect::is_marker(&call) => CallEffect::Marker,
            _ => MemoryIntrinsic::of(&call).map_or(CallEffect::Declared, CallEffect::Memory),
        };
        let (mut returns, mut unwinds) = (!call.has(Attr::NoReturn), call.may_unwind());
        let has_new_operands = self.frame(f.id()).visits[inst] != Visit::QueuedForResult;
        if has_new_operands {
            self.expect_promised_alignments(f, &call);
        }
        match effect {
            CallEffect::Marker => return true,
            CallEffect::Memory(intrinsic) => self.move_bytes(f, inst, intrinsic),
            CallEffect::Followed(callee) => {
                if has_new_operands {
                    self.follow(f, inst, &call, callee);
                }
                self.take_result(f, inst, &call, callee);
                let frame = self.frame(callee.id());
                returns &= frame.returns;
                unwinds &= frame.unwinds;
            }
            CallEffect::Declared if callee.is_vacant() => (returns, unwinds) = (false, false),
            CallEffect::Declared => {
                self.escape(callee, Step::new(f.place(inst), &causes::NOT_FOLLOWED));
                if let Some(callee) = defined {
                    self.enter_from_outside(callee);
                    self.frame(f.id()).followed.set(inst.index(), call.callee.is_local());
                    self.frame(f.id()).callees.push(callee.id());
                }
                self.call_declared(f, inst, &call);
            }
        }
        for &operand in call.bundle_operands() {
            self.escape(self.state(f, operand), Step::new(f.place(inst), &causes::BUNDLED));
        }
        self.leave_call(f, inst, &call, returns, unwinds)
    }

    fn expect_promised_alignments(&mut self, f: Func, call: &Call) {
        for (position, &arg) in call.args.iter().enumerate() {
            // Only a block that moves to the stack needs to know.
            let may_be_block =
                |it: &Pointer| matches!(self.found.origin(it.node), Origin::Heap(_) | Origin::Proxy(_));
            if let Some(pointer) = self.state(f, arg).pointer().filter(may_be_block) {
                self.expect_aligned(pointer.node, call.arg(position).align().unwrap_or_default());
            }
        }
        for (tag, operands) in call.bundles() {
            if let (b"align", &[pointer, bytes, ..]) = (self.cx.name(tag), operands)
                && let Some(pointer) = self.state(f, pointer).pointer()
            {
                self.expect_aligned(
                    pointer.node,
                    self.cx.as_u64(bytes).and_then(Align::new).unwrap_or(Align::MAX),
                );
            }
        }
    }

    fn leave_call(&mut self, f: Func<'a>, inst: InstId, call: &Call, returns: bool, unwinds: bool) -> bool {
        let block = f.block_of(inst);
        match (call.site.kind, call.normal_target(), call.unwind_target()) {
            (CallKind::Invoke, Some(normal), Some(pad)) if !f.catches_faults() => {
                [(returns, normal), (unwinds, pad)]
                    .into_iter()
                    .filter(|edge| edge.0)
                    .for_each(|edge| self.take_edge(f, block, edge.1));
            }
            (CallKind::Invoke | CallKind::CallBr, ..) => self.take_all_edges(f, block),
            _ => {}
        }
        // The search for a handler must find the callers' `invoke`s, even if a cleanup here never resumes.
        if unwinds && !call.unwind_target().is_some_and(|pad| f.ends_handler_search(pad)) {
            self.let_unwind(f);
        }
        // The `ret` after a `musttail` call has to stay.
        returns || call.site.kind == CallKind::MustTail
    }

    fn follow(&mut self, f: Func<'a>, inst: InstId, call: &Call, callee: Func<'a>) {
        self.enter(callee);
        if !self.frame(f.id()).followed.put(inst.index()) {
            self.frame(callee.id()).callers.push((f.id(), inst));
            self.frame(f.id()).callees.push(callee.id());
        }
        let freed = self.free(f, inst);
        let mut params = callee.args();
        for (position, &arg) in call.args.iter().enumerate() {
            let mut actual = if freed == Some(position) { State::Unknown } else { self.state(f, arg) };
            let param = params.next();
            if let State::Pointer(pointer) = actual {
                self.keep_promised_writes(call, position, pointer);
                let may_be_getter = callee.next_block(callee.entry()).is_none() && f.ty(inst) != TypeId::VOID;
                if may_be_getter {
                    note(&mut self.frame(f.id()).accessed, pointer.node);
                }
                let copied_here = call.own_attrs(AttrPosition::Param(position)).passes_copy();
                if param.is_none_or(|param| copied_here && !callee.arg_attrs(param).passes_copy()) {
                    self.escape(actual, Step::new(f.place(inst), &causes::CAPTURED).about(callee.id()));
                    actual = State::Unknown;
                }
            }
            if let Some(param) = param {
                self.pass(callee, param, actual, Some((f, inst)));
            }
        }
    }

    fn take_result(&mut self, f: Func, inst: InstId, call: &Call, callee: Func) {
        if call.callee.as_global().is_some() && self.make_object(f, inst, call) {
            self.let_result_escape(callee);
        } else {
            let result = self.frame(callee.id()).result;
            self.join_result(f, inst, result);
        }
    }

    fn keep_promised_writes(&mut self, call: &Call, position: usize, pointer: Pointer) {
        if call.arg(position).sets().iter().any(|set| !set.initializes().is_empty()) {
            self.read(pointer.node, Extent::ANYWHERE, Reading::Promised);
        }
    }

    /// Makes an object of a call's result, if it is a new block.
    fn make_object(&mut self, f: Func, inst: InstId, call: &Call) -> bool {
        if !self.cx.is_ptr(f.ty(inst)) {
            return false;
        }
        let content = match self.builtins.allocation(f, inst).map(|allocation| allocation.contents) {
            Some(Contents::Undef) => Content::Undef,
            Some(Contents::Zero) => Content::Fill(0),
            None if !call.result().has(Attr::NoAlias) => return false,
            _ => Content::Unknown,
        };
        self.allocate(f, inst, Origin::Heap(inst), content);
        true
    }

    /// Notes what a call frees, and gives the position of that argument.
    fn free(&mut self, f: Func, inst: InstId) -> Option<usize> {
        let step = Step::new(f.place(inst), &causes::FREED);
        let reallocated = self.builtins.allocation(f, inst).and_then(|allocation| allocation.reallocates);
        if let Some(old) = reallocated.and_then(|old| self.state(f, old).pointer()) {
            self.travel(old.node, Travel::FREED, step);
            self.read(old.node, Extent::ANYWHERE, Reading::Opaque);
        }
        let free = self.builtins.deallocation(f, inst)?;
        if let State::Pointer(block) = self.state(f, free.pointer)
            && !(block.direct
                && block.offsets == Offsets::ZERO
                && self.found.origin(block.node).is_local_object())
        {
            self.indirect_frees.push((block, step));
        }
        Some(free.position)
    }

    /// Once all is solved: a `free` of what can only be null or one block of its own function is as good
    /// as a plain one. Any other is a departure.
    pub(super) fn settle_frees(&mut self) {
        for (pointer, step) in std::mem::take(&mut self.indirect_frees) {
            if self.found.only_block(pointer).is_none() {
                self.travel(pointer.node, Travel::FREED, step);
            }
        }
    }

    fn call_declared(&mut self, f: Func<'a>, inst: InstId, call: &Call) {
        let yields = CallEffect::yields(self.builtins, f, call);
        let frame = self.frame(f.id());
        frame.yields |= yields;
        frame.calls_indirectly |= call.callee.is_local();
        let freed = self.free(f, inst);
        for (position, &arg) in call.args.iter().enumerate().filter(|&(position, _)| freed != Some(position))
        {
            if let State::Pointer(pointer) = self.state(f, arg) {
                self.lend(f, inst, call, position, pointer);
            }
        }
        if call.intrinsic() == Some(Intrinsic::Guard) {
            // A guard that fails returns from the function, with any value.
            self.give_back(f, inst, State::Unknown);
        }
        // What a callee that was followed gave back is in the result already, and in no new object.
        if self.frame(f.id()).followed.contains(inst.index()) || !self.make_object(f, inst, call) {
            let is_foldable = call.intrinsic().is_some() && !f.op(inst).is_terminator();
            let result = if is_foldable { self.folded(f, inst) } else { State::Unknown };
            self.join_result(f, inst, result);
        }
    }

    /// Hands a pointer to a callee that is known by its attributes alone.
    fn lend(&mut self, f: Func, inst: InstId, call: &Call, position: usize, pointer: Pointer) {
        let captures = call.arg_captures(position);
        let step = |reason| Step::new(f.place(inst), reason).about(call.callee);
        let is_fresh = || call.result().has(Attr::NoAlias) || self.builtins.allocation(f, inst).is_some();
        let comes_back = !Components::ADDRESS_IS_NULL.contains(captures.returned);
        if !Components::ADDRESS_IS_NULL.contains(captures.other)
            || comes_back && (is_fresh() || f.ty(inst) != f.type_of(call.args[position]))
        {
            return self.escape(State::Pointer(pointer), step(&causes::CAPTURED));
        }
        if comes_back {
            let anywhere = State::Pointer(Pointer { offsets: Offsets::ANY, ..pointer });
            let returned = self.sent(anywhere, Travel::MERGED, step(&causes::MERGED));
            self.join_result(f, inst, returned);
        }
        let access = call.arg_access(position);
        if access.reads() {
            self.read(pointer.node, Extent::ANYWHERE, Reading::Opaque);
        }
        if access.writes() {
            self.note_write(f, pointer);
            self.write(pointer.node, Extent::ANYWHERE, Content::Unknown, step(&causes::KEPT));
        }
        let keeps_alive = call.has(Attr::NoFree)
            || call.arg(position).has(Attr::NoFree)
            || call.arg(position).type_of(TypeAttr::ByVal).is_some()
            || !access.writes();
        if !keeps_alive {
            self.travel(pointer.node, Travel::FREED, step(&causes::MAY_BE_FREED));
        }
    }
}
