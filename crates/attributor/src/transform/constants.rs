//! Puts in the constants that the solver found.

use llume_ir::{
    Action, Attr, Body, CallKind, Context, Flags, Func, InstId, Op, Place, Report, TypeId, Use, Value,
};

use super::rewriter::Rewriter;
use super::{Progress, actions};
use crate::propagate::{LatticeValue, LocationKind};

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

/// Replaces the result of each of the `calls` that returns one of its arguments with that argument.
pub(super) fn use_returned_arguments(
    cx: &Context,
    body: &mut Body,
    calls: impl Iterator<Item = InstId>,
    report: &mut Report,
) -> Progress {
    let returned = |f: Func, inst| {
        let call =
            f.call(inst).filter(|call| f.ty(inst) != TypeId::VOID && !call.result().has(Attr::NoAlias))?;
        let fits = |&arg: &Value| {
            f.type_of(arg) == f.ty(inst) && arg != inst.into() && !result_must_stay_used(f, inst)
        };
        call.returned_arg().filter(fits).filter(|_| !call.returns_twice() && f.is_used(inst))
    };
    let f = Func::new(cx, body);
    let calls: Vec<InstId> = calls.filter(|&inst| returned(f, inst).is_some()).collect();
    for &call in &calls {
        if let Some(argument) = returned(Func::new(cx, body), call) {
            report.did(&actions::RETURNED_ARGUMENT, body, call);
            body.replace_all_uses(call, argument);
        }
    }
    Progress::edited_if(!calls.is_empty())
}

impl Rewriter<'_> {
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
        let values = self.solution.known_values(f);
        let replacements =
            Vec::from_iter(values.into_iter().filter_map(|value| Some((value, self.replacement(f, value)?))));
        let progress =
            replacements.into_iter().map(|(value, constant)| replace(cx, body, value, constant, report));
        progress.max().unwrap_or(Progress::None)
    }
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
