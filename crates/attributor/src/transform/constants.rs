//! Puts in the constants that the solver found, and deletes the writes that it found unread.

use llume_ir::{
    Action, Attr, Body, CallKind, Context, Flags, Func, InstId, Module, Op, Place, Report, TypeId, Use,
    Value, View,
};
use rustc_hash::FxHashSet;

use super::{Progress, Round, actions};
use crate::propagate::{LatticeValue, LocationId, LocationKind, MemoryIntrinsic, Solution};

/// Whether a call may name its callee. Some bundles are only for indirect calls, and a direct call in a
/// function with debug info needs a location.
pub(super) fn may_call_directly(f: Func, inst: InstId, callee: Value) -> bool {
    let has_debug_info = f.global().debug_info().is_some();
    let is_signed = |(tag, _)| matches!(f.cx.name(tag), b"ptrauth" | b"kcfi");
    f.cx.may_optimize(f.id())
        && f.type_of(callee) == f.type_of(f.operands(inst)[0])
        && (f.debug_location(inst).is_some() || !has_debug_info)
        && f.call(inst).is_some_and(|call| !call.bundles().any(is_signed))
}

/// Whether the uses of an instruction must go on using it.
pub(super) fn result_must_stay_used(f: Func, inst: InstId) -> bool {
    let is_must_tail = |inst| matches!(f.op(inst), Op::Call(site) if site.kind == CallKind::MustTail);
    let is_attached = |(tag, _)| f.cx.name(tag) == b"clang.arc.attachedcall";
    is_must_tail(inst)
        || f.previous_inst(inst).is_some_and(is_must_tail)
        || f.call(inst).is_some_and(|call| call.bundles().any(is_attached))
}

/// Replaces the result of each call that returns one of its arguments with that argument.
pub(super) fn use_returned_arguments(cx: &Context, body: &mut Body, report: &mut Report) -> Progress {
    let returned = |f: Func, inst| {
        let call =
            f.call(inst).filter(|call| f.ty(inst) != TypeId::VOID && !call.result().has(Attr::NoAlias))?;
        let fits = |&arg: &Value| {
            f.type_of(arg) == f.ty(inst) && arg != inst.into() && !result_must_stay_used(f, inst)
        };
        call.returned_arg().filter(fits).filter(|_| !call.returns_twice() && f.is_used(inst))
    };
    let f = Func::new(cx, body);
    let calls: Vec<InstId> = f.all_insts().filter(|&inst| returned(f, inst).is_some()).collect();
    for &call in &calls {
        if let Some(argument) = returned(Func::new(cx, body), call) {
            report.did(&actions::RETURNED_ARGUMENT, body, call);
            body.replace_all_uses(call, argument);
        }
    }
    if calls.is_empty() { Progress::None } else { Progress::Edited }
}

/// The location that an instruction writes, if it does nothing else and nobody reads that.
fn unread_target(solution: &Solution, f: Func, inst: InstId) -> Option<LocationId> {
    let (target, size) = match f.view(inst) {
        View::Store { value, pointer, access } if access.is_plain() => {
            (pointer, f.cx.store_size(f.type_of(value)))
        }
        View::Call(_) if !f.op(inst).is_terminator() => {
            let (MemoryIntrinsic::Fill { target, len, .. } | MemoryIntrinsic::Copy { target, len, .. }) =
                MemoryIntrinsic::of(&f.call(inst)?)?;
            (target, solution.value(f, len).constant().and_then(|len| f.cx.as_u64(len)))
        }
        _ => return None,
    };
    let pointer = solution.value(f, target).pointer()?;
    solution.points_to().is_never_read(pointer, size).then_some(pointer.location)
}

/// The objects that are about to lose a write, if the module has variables for a debugger to show.
pub(super) fn stale_objects(module: &Module, solution: &Solution) -> FxHashSet<LocationId> {
    if !module.funcs().any(|f| f.has_debug_records()) {
        return FxHashSet::default();
    }
    let targets = module.map_funcs(|f| {
        let reached = f.all_insts().filter(|&inst| solution.reaches(f.id(), inst));
        Vec::from_iter(reached.filter_map(|inst| unread_target(solution, f, inst)))
    });
    solution.points_to().with_members(targets.values().iter().flatten().flatten().copied().collect())
}

impl Round<'_> {
    /// The constant that may take the place of a value.
    fn replacement(&self, f: Func, value: Value) -> Option<Value> {
        let ty = f.type_of(value);
        let constant = match self.solution.value(f, value) {
            LatticeValue::Overdefined => return None,
            _ if ty == TypeId::VOID || ty == TypeId::TOKEN => return None,
            LatticeValue::Pointer(pointer) => {
                let LocationKind::Global(global) = self.solution.points_to().kind(pointer.location) else {
                    return None;
                };
                let offset = pointer.offsets.exact().filter(|_| pointer.direct)?;
                let index = f.cx.const_i64(f.cx.int_type(f.cx.index_bits(ty)?), offset);
                let moved =
                    || f.cx.const_expr(ty, Op::Gep(TypeId::I8), Flags::empty(), &[global.into(), index]);
                if offset == 0 { global.into() } else { moved() }
            }
            state => state.to_constant(f.cx, ty)?,
        };
        (f.is_used(value) && !value.as_inst().is_some_and(|inst| result_must_stay_used(f, inst)))
            .then_some(constant)
    }

    pub(super) fn substitute(&self, cx: &Context, body: &mut Body, report: &mut Report) -> Progress {
        let f = Func::new(cx, body);
        let mut replacements: Vec<(Value, Value)> =
            f.args().filter_map(|arg| Some((arg.into(), self.replacement(f, arg.into())?))).collect();
        let (mut unread, mut stale_variables) = (Vec::new(), Vec::new());
        let may_write_unread = self.solution.accesses_tracked_memory(f.id());
        for inst in f.all_insts() {
            let is_void = f.ty(inst) == TypeId::VOID;
            let is_candidate = match is_void {
                true => may_write_unread,
                false => {
                    self.solution.value(f, inst.into()) != LatticeValue::Overdefined || f.has_debug_records()
                }
            };
            if !is_candidate || !self.solution.reaches(f.id(), inst) {
                continue;
            }
            if is_void {
                unread.extend(unread_target(self.solution, f, inst).map(|_| inst));
            } else if let Some(constant) = self.replacement(f, inst.into()) {
                replacements.push((inst.into(), constant));
            } else if f.has_debug_records()
                && self.solution.object_of(f, inst).is_some_and(|it| self.stale.contains(&it))
            {
                stale_variables.push(inst);
            }
        }
        // Beside `setjmp`, LLVM forwards stale values out of an object that does not escape. A store of a pointer may
        // be all that keeps it from doing so.
        if !unread.is_empty() && f.calls_returns_twice() {
            let stores_pointer = |write| match f.view(write) {
                View::Store { value, .. } => value.is_local() && f.cx.is_ptr(f.type_of(value)),
                _ => false,
            };
            unread.retain(|&write| !stores_pointer(write));
        }
        let mut progress = if unread.is_empty() { Progress::None } else { Progress::Edited };
        for (value, constant) in replacements {
            progress.raise(replace(cx, body, value, constant, report));
        }
        for write in unread {
            report.did(&actions::DELETE_UNREAD_STORE, body, write);
            body.erase(write);
        }
        stale_variables.into_iter().for_each(|object| forget_variable(cx, body, object.into()));
        progress
    }
}

/// Stops debuggers from reading a variable out of memory that is no longer kept up to date.
pub(super) fn forget_variable(cx: &Context, body: &mut Body, object: Value) {
    body.redirect_debug_uses(object, cx.poison(Func::new(cx, body).type_of(object)));
}

fn replace(cx: &Context, body: &mut Body, value: Value, constant: Value, report: &mut Report) -> Progress {
    let f = Func::new(cx, body);
    let is_pinned = |used: &Use| {
        used.operand == 0 && f.call(used.user).is_some() && !may_call_directly(f, used.user, constant)
    };
    let uses: Vec<Use> = body.uses(value).filter(|used| !is_pinned(used)).collect();
    if uses.is_empty() {
        return Progress::None;
    }
    match (value.as_inst(), value.as_arg()) {
        (Some(inst), _) => report.did(action_for(body.op(inst)), body, inst),
        (_, Some(arg)) => report.did_at(&actions::CONSTANT_ARGUMENT, Place::Arg(body.function(), arg)),
        _ => {}
    }
    let mut progress = Progress::Edited;
    for used in uses {
        if used.operand == 0 && body.call(used.user).is_some() {
            report.did(&actions::DIRECT_CALL, body, used.user);
            progress = Progress::Enabling;
        }
        body.set_operand(used.user, used.operand, constant);
    }
    body.redirect_debug_uses(value, constant);
    progress
}

fn action_for(op: Op) -> &'static Action {
    match op {
        Op::Load(_) => &actions::CONSTANT_LOAD,
        Op::Call(_) => &actions::CONSTANT_RESULT,
        _ => &actions::CONSTANT,
    }
}
