//! The transfer functions of calls and returns.

use llume_ir::{
    Align, ArgId, Attr, AttrPosition, Call, CallKind, Components, Func, Id, InstId, Intrinsic, ModRef, Place,
    Step, TypeAttr, TypeId, Use, Value,
};
use llume_memory_builtins::Contents;

use super::function::Visit;
use super::{Guess, Sccp, SingleBody};
use crate::propagate::call_effect::{CallEffect, runs_unknown_code};
use crate::propagate::causes;
use crate::propagate::contents::{JoinPoint, LocationKind, PointerFlow, ReadKind, Written};
use crate::propagate::lattice::{ByteRange, LatticeValue, OffsetRange, Pointer};
use crate::propagate::summary::{FunctionSummary, ParamSummary};

/// The callee's side: parameters and results.
impl<'a> Sccp<'a> {
    /// Makes an object of each `byval` parameter. The calls fill it.
    pub(super) fn add_copied_params(&mut self, f: Func) {
        for arg in f.args() {
            let attrs = f.arg_attrs(arg);
            if attrs.type_of(TypeAttr::ByVal).is_some() && self.can_track(f.arg_type(arg)) {
                let copy = self.contents.add_object(
                    LocationKind::ByVal(arg),
                    Written::Undef,
                    Place::Arg(f.id(), arg),
                );
                self.set(f, arg.into(), LatticeValue::Pointer(copy));
            } else if !attrs.passes_value() {
                self.set(f, arg.into(), LatticeValue::Overdefined);
            }
        }
    }

    /// Lets code that is not followed call a function, with any arguments.
    pub(super) fn call_from_outside(&mut self, f: Func<'a>) {
        self.enter(f);
        if !std::mem::replace(&mut self.state(f.id()).has_unknown_callers, true) {
            self.escape_result(f);
            for arg in f.args() {
                self.pass(
                    f,
                    arg,
                    LatticeValue::Overdefined,
                    Step::new(Place::Arg(f.id(), arg), &causes::PASSED),
                );
            }
        }
    }

    /// Lets a body be called with its known arguments.
    pub(super) fn enter_single_body(&mut self, SingleBody { func: f, arguments, .. }: SingleBody<'a>) {
        self.enter(f);
        self.escape_result(f);
        for arg in f.args() {
            let step = Step::new(Place::Arg(f.id(), arg), &causes::PASSED);
            let known = arguments.binary_search_by_key(&arg, |known| known.0).map(|found| arguments[found].1);
            self.pass(f, arg, known.map_or(LatticeValue::Overdefined, |it| self.value(f, it)), step);
        }
    }

    fn escape_result(&mut self, f: Func) {
        let exits = &mut self.state(f.id()).exits;
        exits.result_escapes = true;
        let result = exits.result;
        let cause = result.pointer().and_then(|pointer| self.contents.cause_of_outliving(pointer.location));
        self.contents
            .escape(result, cause.unwrap_or(Step::new(Place::Global(f.id()), &causes::RETURNED).into()));
    }

    /// Joins an argument into a parameter.
    fn pass(&mut self, callee: Func, param: ArgId, argument: LatticeValue, step: Step) {
        let (attrs, old) = (callee.arg_attrs(param), self.state(callee.id()).value_of(callee, param));
        if let (Some(ty), LatticeValue::Pointer(_)) = (attrs.type_of(TypeAttr::ByVal), old) {
            self.copy(self.contents.graph().current(old).pointer(), argument, self.cx.alloc_size(ty), step);
        } else if !attrs.passes_value() {
            self.contents.escape(argument, step);
        } else {
            let point = JoinPoint::Param(callee.id(), param);
            let joined = match old.pointer().is_none() && self.is_noalias_object(callee, param) {
                true => self.contents.join_noalias(old, argument, point, step),
                false => self.contents.join(old, argument, point, step),
            };
            self.set(callee, param.into(), joined);
        }
    }

    /// Whether nothing else touches what the function writes through this parameter. That ends when a coroutine
    /// first suspends. With `readonly` or `writeonly` there is no store to forward to a load.
    fn is_noalias_object(&self, f: Func, param: ArgId) -> bool {
        let attrs = f.arg_attrs(param);
        attrs.has(Attr::NoAlias)
            && attrs.pointer_access() == ModRef::READ_WRITE
            && !f.attrs().has(Attr::PresplitCoroutine)
            && self.can_track(f.arg_type(param))
    }

    pub(super) fn ret(&mut self, f: Func, inst: InstId, result: LatticeValue) {
        let (old, step) = (self.state(f.id()).exits, Step::new(f.place(inst), &causes::RETURNED));
        if old.result_escapes {
            self.contents.escape(result, step);
        }
        let result = self.contents.flow(result, PointerFlow::RETURNED, step);
        let joined = self.contents.join(old.result, result, JoinPoint::Result(f.id()), step);
        let exits = &mut self.state(f.id()).exits;
        (exits.result, exits.returns) = (joined, true);
        if !old.returns || joined != old.result {
            self.revisit_callers(f.id());
        }
    }

    /// Notes that an exception, or the search for its handler, may leave a function.
    pub(super) fn unwind(&mut self, f: Func) {
        if !std::mem::replace(&mut self.state(f.id()).exits.unwinds, true) {
            self.revisit_callers(f.id());
        }
    }
}

/// The caller's side.
impl<'a> Sccp<'a> {
    /// Evaluates a call, and says whether control gets to the next instruction.
    pub(super) fn call(&mut self, f: Func<'a>, inst: InstId) -> bool {
        let Some(call) = f.call(inst) else { return true };
        let callee = self.value(f, call.callee);
        let defined = callee.constant().and_then(Value::as_global).and_then(|id| self.scope.callee(id));
        let is_new_target = defined.is_some()
            && call.callee.is_local()
            && !self.state(f.id()).followed.contains(inst.index());
        if is_new_target && self.must_defer(Guess::Callee, f, inst) {
            return false;
        }
        let effect = match defined {
            Some(callee) if CallEffect::follows(self.cx, &call, callee.id()) => CallEffect::Followed(callee),
            _ if call.is_marker() => CallEffect::Marker,
            _ => call.plain_mem_intrinsic().map_or(CallEffect::Declared, CallEffect::Memory),
        };
        let (mut returns, mut unwinds) = (!call.has(Attr::NoReturn), call.may_unwind());
        let has_new_operands = self.state(f.id()).visits[inst] != Visit::QueuedForResult;
        if has_new_operands {
            self.expect_promised_alignments(f, &call);
        }
        match effect {
            CallEffect::Marker => return true,
            CallEffect::Memory(intrinsic) => self.memory_intrinsic(f, inst, intrinsic),
            CallEffect::Followed(callee) => {
                if has_new_operands {
                    self.pass_arguments(f, inst, &call, callee);
                }
                let exits = self.state(callee.id()).exits;
                match call.callee.as_global().is_some() && self.allocate_result(f, inst, &call) {
                    true => self.escape_result(callee),
                    false => self.join_result(f, inst, exits.result),
                }
                (returns, unwinds) = (returns && exits.returns, unwinds && exits.unwinds);
            }
            CallEffect::Declared if callee.is_undef_or_poison() => (returns, unwinds) = (false, false),
            CallEffect::Declared => {
                self.contents.escape(callee, Step::new(f.place(inst), &causes::NOT_FOLLOWED));
                if let Some(callee) = defined {
                    self.call_from_outside(callee);
                    let state = self.state(f.id());
                    state.followed.grow(f.inst_capacity());
                    state.followed.set(inst.index(), call.callee.is_local());
                    state.effects.callees.push(callee.id());
                }
                let summary = self.scope.summary(&call);
                self.call_declared(f, inst, &call, summary);
                if let Some(summary) = summary {
                    (returns, unwinds) = (returns && summary.exits.returns, unwinds && summary.exits.unwinds);
                }
            }
        }
        for &operand in call.bundle_operands() {
            self.contents.escape(self.value(f, operand), Step::new(f.place(inst), &causes::BUNDLED));
        }
        self.leave_call(f, inst, &call, returns, unwinds)
    }

    fn expect_promised_alignments(&mut self, f: Func, call: &Call) {
        (0..call.args.len()).for_each(|position| self.expect_promised_alignment(f, call, position));
        for (tag, operands) in call.bundles() {
            if let (b"align", &[pointer, bytes, ..]) = (self.cx.name(tag), operands)
                && let Some(pointer) = self.value(f, pointer).pointer()
            {
                let align = self.cx.as_u64(bytes).and_then(Align::new).unwrap_or(Align::MAX);
                self.contents.expect_aligned(pointer.location, align);
            }
        }
    }

    #[inline(always)]
    fn expect_promised_alignment(&mut self, f: Func, call: &Call, position: usize) {
        // Only an allocation that moves to the stack needs to know.
        let may_be_heap = |it: &Pointer| {
            matches!(self.contents.graph().kind(it.location), LocationKind::Heap(_) | LocationKind::Set(_))
        };
        if let Some(pointer) = self.value(f, call.args[position]).pointer().filter(may_be_heap) {
            self.contents.expect_aligned(pointer.location, call.arg(position).align().unwrap_or_default());
        }
    }

    fn leave_call(&mut self, f: Func<'a>, inst: InstId, call: &Call, returns: bool, unwinds: bool) -> bool {
        let block = f.block_of(inst);
        match (call.site.kind, call.normal_target(), call.unwind_target()) {
            (CallKind::Invoke, Some(normal), Some(pad)) if !f.catches_faults() => {
                for (_, target) in [(returns, normal), (unwinds, pad)].into_iter().filter(|edge| edge.0) {
                    self.take_edge(f, block, target);
                }
            }
            (CallKind::Invoke | CallKind::CallBr, ..) => self.take_all_edges(f, block),
            _ => {}
        }
        // The search for a handler must find the callers' `invoke`s, even if a cleanup here never resumes.
        if unwinds && !call.unwind_target().is_some_and(|pad| f.ends_handler_search(pad)) {
            self.unwind(f);
        }
        // The `ret` after a `musttail` call has to stay.
        returns || call.site.kind == CallKind::MustTail
    }

    fn pass_arguments(&mut self, f: Func<'a>, inst: InstId, call: &Call, callee: Func<'a>) {
        self.enter(callee);
        self.state(f.id()).followed.grow(f.inst_capacity());
        if !self.state(f.id()).followed.put(inst.index()) {
            self.state(callee.id()).callers.push((f.id(), inst));
            self.state(f.id()).effects.callees.push(callee.id());
        }
        let mut freed = None;
        for position in 0..call.args.len() {
            if self.may_tell_callee_more(f, call.args[position], callee, position) {
                let freed = *freed.get_or_insert_with(|| self.free(f, inst));
                self.pass_argument((f, inst), call, callee, position, freed);
            }
        }
    }

    /// Most parameters are overdefined after their first call. Only a tracked pointer then still has to be passed:
    /// for any other value, `pass_argument` does nothing but merge it into the parameter.
    fn may_tell_callee_more(&self, f: Func, argument: Value, callee: Func, position: usize) -> bool {
        self.value(f, argument).pointer().is_some()
            || position < callee.args().len()
                && self.value(callee, ArgId::new(position).into()) != LatticeValue::Overdefined
    }

    /// Passes just the argument that has changed, if that is all that evaluating its call again would do.
    pub(super) fn pass_changed_argument(&mut self, f: Func<'a>, used: Use) -> bool {
        let inst = used.user;
        let Some(call) = f.call(inst) else { return false };
        let position = used.operand.checked_sub(1).filter(|&position| position < call.args.len());
        let callee = call.callee.as_global().filter(|&callee| CallEffect::follows(self.cx, &call, callee));
        let Some((position, callee)) = position.zip(callee.and_then(|it| self.scope.callee(it))) else {
            return false;
        };
        let builtins = &self.info.builtins;
        if builtins.allocation(f, inst).is_some() || builtins.deallocation(f, inst).is_some() {
            return false;
        }
        self.expect_promised_alignment(f, &call, position);
        self.pass_argument((f, inst), &call, callee, position, None);
        true
    }

    /// `freed` is the position of the argument that the call frees.
    fn pass_argument(
        &mut self,
        (f, inst): (Func<'a>, InstId),
        call: &Call,
        callee: Func<'a>,
        position: usize,
        freed: Option<usize>,
    ) {
        let step = |reason| Step::new(f.place(inst), reason).about(callee.id());
        let mut argument = if freed == Some(position) {
            LatticeValue::Overdefined
        } else {
            self.value(f, call.args[position])
        };
        let param = (position < callee.args().len()).then(|| ArgId::new(position));
        if let LatticeValue::Pointer(pointer) = argument {
            if call.arg(position).sets().iter().any(|set| !set.initializes().is_empty()) {
                self.contents.read(pointer.location, ByteRange::ANYWHERE, ReadKind::Promised, f.place(inst));
            }
            let may_be_getter = callee.next_block(callee.entry()).is_none() && f.ty(inst) != TypeId::VOID;
            if may_be_getter {
                self.state(f.id()).effects.accessed.add(pointer.location);
            }
            let is_copied_here = call.own_attrs(AttrPosition::Param(position)).passes_copy();
            if param.is_none_or(|param| is_copied_here && !callee.arg_attrs(param).passes_copy()) {
                self.contents.escape(argument, step(&causes::CAPTURED));
                argument = LatticeValue::Overdefined;
            }
        }
        let Some(param) = param else { return };
        // A reallocator, or a deallocator that is called through a pointer, may touch the header before the object.
        if freed.is_none() && self.info.builtins.frees_parameter(self.cx, callee.id(), position) {
            self.contents.escape(argument, step(&causes::MAY_BE_FREED));
            argument = LatticeValue::Overdefined;
        }
        if let LatticeValue::Constant(constant) = argument
            && !callee.arg_attrs(param).passes_copy()
            && !self.info.may_replace_param(constant, call, callee, param)
        {
            argument = LatticeValue::Overdefined;
        }
        self.pass(callee, param, argument, step(&causes::PASSED));
    }

    /// Makes an object of a call's result if that is a new allocation, and says whether it is.
    fn allocate_result(&mut self, f: Func, inst: InstId, call: &Call) -> bool {
        if !self.cx.is_ptr(f.ty(inst)) {
            return false;
        }
        let contents = match self.info.builtins.allocation(f, inst).map(|allocation| allocation.contents) {
            Some(Contents::Undef) => Written::Undef,
            Some(Contents::Zero) => Written::Fill(0),
            None if !call.result().has(Attr::NoAlias) => return false,
            _ => Written::Unknown,
        };
        self.allocate(f, inst, LocationKind::Heap(inst), contents);
        true
    }

    /// Notes what a call frees, and gives the position of that argument.
    fn free(&mut self, f: Func, inst: InstId) -> Option<usize> {
        let step = Step::new(f.place(inst), &causes::FREED);
        let reallocated =
            self.info.builtins.allocation(f, inst).and_then(|allocation| allocation.reallocates);
        if let Some(old) = reallocated.and_then(|old| self.value(f, old).pointer()) {
            self.contents.flow(LatticeValue::Pointer(old), PointerFlow::FREED, step);
            self.contents.read(old.location, ByteRange::ANYWHERE, ReadKind::Opaque, f.place(inst));
        }
        let free = self.info.builtins.deallocation(f, inst)?;
        if let LatticeValue::Pointer(freed) = self.value(f, free.pointer) {
            let is_local = self.contents.graph().kind(freed.location).is_local_object();
            if !(is_local && freed.direct && freed.offsets == OffsetRange::ZERO) {
                self.indirect_frees.push((freed, step));
            }
        }
        Some(free.position)
    }

    /// Once all is solved: a `free` of what can only be null or one allocation of its own function is as good as a
    /// direct one. Any other keeps its allocations on the heap.
    pub(super) fn judge_indirect_frees(&mut self) {
        for (pointer, step) in std::mem::take(&mut self.indirect_frees) {
            if self.contents.graph().sole_allocation(pointer).is_none() {
                self.contents.flow(LatticeValue::Pointer(pointer), PointerFlow::FREED, step);
            }
        }
    }

    /// A call that is not followed. The callee is known by its attributes, and perhaps by a `summary`.
    fn call_declared(&mut self, f: Func<'a>, inst: InstId, call: &Call, summary: Option<&FunctionSummary>) {
        let info = self.info;
        let effects = &mut self.state(f.id()).effects;
        effects.runs_unknown_code =
            effects.runs_unknown_code || runs_unknown_code(&info.builtins, &info.synchronization, f, call);
        effects.calls_indirectly |= call.callee.is_local();
        let freed = self.free(f, inst);
        for (position, &arg) in call.args.iter().enumerate().filter(|&(position, _)| freed != Some(position))
        {
            let LatticeValue::Pointer(pointer) = self.value(f, arg) else { continue };
            match summary.and_then(|summary| summary.param(position)) {
                Some(param) if param.is_nocapture() && !call.arg(position).passes_copy() => {
                    self.pass_to_summary(f, inst, call, pointer, param)
                }
                _ => self.pass_to_declared(f, inst, call, position, pointer),
            }
        }
        if call.intrinsic() == Some(Intrinsic::Guard) {
            // A guard that fails returns from the function, with any value.
            self.ret(f, inst, LatticeValue::Overdefined);
        }
        // What a callee that was followed has returned is in the result already, and in no new object.
        if self.state(f.id()).followed.contains(inst.index()) || !self.allocate_result(f, inst, call) {
            let is_foldable = call.intrinsic().is_some() && !f.op(inst).is_terminator();
            let result = match summary {
                Some(summary) => summary.exits.result,
                None if is_foldable => self.fold(f, inst),
                None => LatticeValue::Overdefined,
            };
            self.join_result(f, inst, result);
        }
    }

    /// Hands a pointer to a callee that accesses only the bytes that `param` lists, and keeps no copy.
    fn pass_to_summary(
        &mut self,
        f: Func,
        inst: InstId,
        call: &Call,
        pointer: Pointer,
        param: &ParamSummary,
    ) {
        let step = |reason| Step::new(f.place(inst), reason).about(call.callee);
        let Pointer { location, offsets, .. } = pointer;
        let somewhere_in = |range: &ByteRange| ByteRange { exact: false, ..range.moved(offsets) };
        self.state(f.id()).effects.accessed.add(location);
        self.contents.expect_aligned(location, param.align);
        for range in param.reads.iter().map(somewhere_in) {
            self.contents.read(location, range, ReadKind::Opaque, f.place(inst));
        }
        for range in param.writes.iter().map(somewhere_in) {
            self.contents.write(location, range, Written::Unknown, step(&causes::KEPT));
        }
        if param.flow.contains(PointerFlow::FREED) {
            self.contents.flow(
                LatticeValue::Pointer(pointer),
                PointerFlow::FREED,
                step(&causes::MAY_BE_FREED),
            );
        }
    }

    /// Hands a pointer to a callee that is known by its attributes alone.
    fn pass_to_declared(&mut self, f: Func, inst: InstId, call: &Call, position: usize, pointer: Pointer) {
        let (argument, captures) = (LatticeValue::Pointer(pointer), call.arg_captures(position));
        let step = |reason| Step::new(f.place(inst), reason).about(call.callee);
        let is_fresh =
            || call.result().has(Attr::NoAlias) || self.info.builtins.allocation(f, inst).is_some();
        let is_returned = !Components::ADDRESS_IS_NULL.contains(captures.returned);
        if !Components::ADDRESS_IS_NULL.contains(captures.other)
            || is_returned && (is_fresh() || f.ty(inst) != f.type_of(call.args[position]))
        {
            return self.contents.escape(argument, step(&causes::CAPTURED));
        }
        if is_returned {
            let anywhere = LatticeValue::Pointer(Pointer { offsets: OffsetRange::ANY, ..pointer });
            let returned = self.contents.flow(anywhere, PointerFlow::MERGED, step(&causes::MERGED));
            self.join_result(f, inst, returned);
        }
        let access = call.arg_access(position);
        if access.reads() {
            self.contents.read(pointer.location, ByteRange::ANYWHERE, ReadKind::Opaque, f.place(inst));
        }
        if access.writes() {
            self.note_write(f, pointer);
            self.contents.write(pointer.location, ByteRange::ANYWHERE, Written::Unknown, step(&causes::KEPT));
            // To free is to write.
            if !call.has(Attr::NoFree) && !call.arg(position).has(Attr::NoFree) {
                self.contents.flow(argument, PointerFlow::FREED, step(&causes::MAY_BE_FREED));
            }
        }
    }
}
