//! Passes poison for the arguments that an internal function ignores, so that callers need not compute them.

use fixedbitset::FixedBitSet;
use llume_flow::{BodyUses, GlobalUses};
use llume_ir::{
    ArgId, Attr, AttrPosition, AttrSet, Attribute, Body, Context, Func, GlobalId, InstId, Module, Report,
    Use, Value,
};
use llume_memory_builtins::Builtins;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Progress, actions, delete_dead_code, edit_bodies};
use crate::propagate::{CallEffect, ModuleInfo};

type Param = (GlobalId, ArgId);

/// Whether a parameter means nothing beyond its value.
fn is_plain(attrs: &AttrSet) -> bool {
    use Attr::{AllocAlign, AllocPtr, Nest, Returned, SwiftAsync, SwiftError, SwiftSelf};
    let is_special = |attribute| match attribute {
        Attribute::Flag(flag) => {
            matches!(flag, Returned | SwiftError | SwiftSelf | SwiftAsync | Nest | AllocAlign | AllocPtr)
        }
        other => matches!(other, Attribute::Type(..)),
    };
    !attrs.iter().any(is_special)
}

/// The parameter that a use is passed for.
fn param_of(f: Func, used: Use) -> Option<Param> {
    let call = f.call(used.user)?;
    let callee = call.direct_callee().filter(|&callee| CallEffect::follows(f.cx, &call, callee))?;
    let position = call.arg_position(used.operand)?;
    is_plain(call.own_attrs(AttrPosition::Param(position))).then_some((callee, ArgId::new(position)))
}

/// For each parameter of `f` that is at most handed on, the parameters that it is handed to.
fn forwarded_params(f: Func, info: &ModuleInfo) -> Vec<(Param, Vec<Param>)> {
    let attrs = f.attrs();
    let means_more = info.builtins.is_known(f.id())
        || attrs.alloc_size().is_some()
        || attrs.alloc_kind().is_some()
        || attrs.has(Attr::PresplitCoroutine);
    if info.uses.is_exposed(f.id()) || means_more || !f.cx.may_optimize(f.id()) {
        return Vec::new();
    }
    let mut targets: SmallVec<[Option<Vec<Param>>; 8]> =
        f.args().map(|arg| is_plain(f.arg_attrs(arg)).then(Vec::new)).collect();
    // Most bodies use all their parameters at once, so this is quicker than building use lists.
    let mut left = targets.iter().flatten().count();
    let mut insts = f.all_insts();
    while let Some(user) = insts.next().filter(|_| left > 0) {
        for (operand, value) in f.operands(user).iter().enumerate() {
            let Some(arg) = value.as_arg() else { continue };
            match (&mut targets[arg.index()], param_of(f, Use { user, operand })) {
                (Some(targets), Some(target)) => targets.push(target),
                (targets, _) => left -= usize::from(targets.take().is_some()),
            }
        }
    }
    f.args().zip(targets).filter_map(|(arg, targets)| Some(((f.id(), arg), targets?))).collect()
}

/// The parameters whose values reach nothing but other such parameters.
fn ignored_params(module: &Module, info: &ModuleInfo) -> FxHashSet<Param> {
    let forwarded_params = module.map_funcs(|f| forwarded_params(f, info));
    let forwarded_params = || forwarded_params.values().iter().flatten().flatten();
    let mut ignored: FxHashSet<Param> = forwarded_params().map(|forwarded| forwarded.0).collect();
    let mut sources: FxHashMap<Param, Vec<Param>> = FxHashMap::default();
    let mut needed = Vec::new();
    for (source, targets) in forwarded_params() {
        targets.iter().for_each(|&target| sources.entry(target).or_default().push(*source));
        needed.extend(targets.iter().any(|target| !ignored.contains(target)).then_some(*source));
    }
    while let Some(param) = needed.pop() {
        if ignored.remove(&param) {
            needed.extend(sources.get(&param).into_iter().flatten());
        }
    }
    ignored
}

/// Leaves only what holds of poison.
fn allow_poison(attrs: &mut AttrSet) {
    attrs.retain(|attribute| {
        !matches!(
            attribute,
            Attribute::Flag(Attr::NoUndef | Attr::Writable)
                | Attribute::Dereferenceable(_)
                | Attribute::DereferenceableOrNull(_)
                | Attribute::Initializes(_)
        )
    });
}

/// Whether passing poison in place of every ignored use lets a value go.
fn is_worth_dropping(f: Func, builtins: &Builtins, value: InstId, ignored: &FxHashSet<Param>) -> bool {
    let is_allocation = builtins.allocation(f, value).is_some_and(|allocation| allocation.removable);
    let is_idle = |used: Use| {
        param_of(f, used).is_some_and(|param| ignored.contains(&param))
            || is_allocation && builtins.deallocation(f, used.user).is_some()
            || f.call(used.user).is_some_and(|call| call.is_marker())
    };
    (is_allocation || !f.has_side_effects(value)) && f.uses(value).all(is_idle)
}

/// A set of parameters.
struct Params {
    all: FxHashSet<Param>,
    functions: FixedBitSet,
}

impl Params {
    fn new(all: FxHashSet<Param>, module: &Module) -> Self {
        let mut functions = FixedBitSet::with_capacity(module.context().global_capacity());
        functions.extend(all.iter().map(|param| param.0.index()));
        Self { all, functions }
    }

    /// The uses in `f` that are passed for one of these.
    fn passed_in<'a>(
        &'a self,
        f: Func<'a>,
        globals: &'a GlobalUses,
    ) -> impl Iterator<Item = (Use, Param)> + 'a {
        let calls = globals.of_body(f.id()).into_iter().flat_map(BodyUses::calls);
        let calls =
            calls.filter(|(callee, _)| self.functions.contains(callee.index())).map(|&(_, call)| call);
        let uses =
            calls.flat_map(move |user| (1..f.operands(user).len()).map(move |operand| Use { user, operand }));
        let locals = uses.filter(move |used| f.operands(used.user)[used.operand].is_local());
        locals
            .filter_map(move |used| Some((used, param_of(f, used).filter(|param| self.all.contains(param))?)))
    }
}

pub(super) fn stop_passing(module: &mut Module, info: &mut ModuleInfo, report: &mut Report) {
    let (ignored, builtins) = (Params::new(ignored_params(module, info), module), &info.builtins);
    if ignored.all.is_empty() {
        return;
    }
    // A parameter that gets poison loses what callers promised of it, so there has to be a gain.
    let gains = module.map_funcs(|f| {
        let mut verdicts = FxHashMap::default();
        let mut is_gain = |value: InstId| {
            *verdicts.entry(value).or_insert_with(|| is_worth_dropping(f, builtins, value, &ignored.all))
        };
        let passed = ignored.passed_in(f, &info.uses).filter(|_| f.cx.may_optimize(f.id()));
        let gains = passed
            .filter(|(used, _)| f.operands(used.user)[used.operand].as_inst().is_some_and(&mut is_gain));
        gains.map(|(_, param)| param).collect::<Vec<Param>>()
    });
    let mut stack: Vec<Param> = gains.values().iter().flatten().flatten().copied().collect();
    let mut dropped = FxHashSet::default();
    while let Some((function, arg)) = stack.pop() {
        let Some(f) = module.func(function).filter(|_| dropped.insert((function, arg))) else { continue };
        stack.extend(f.uses(arg).filter_map(|used| param_of(f, used)));
        module.context_mut().edit_function_attrs(function, AttrPosition::Param(arg.index()), allow_poison);
    }
    if !dropped.is_empty() {
        let dropped = Params::new(dropped, module);
        edit_bodies(module, report, |cx, body, report| pass_poison(cx, body, &dropped, info, report)).commit(
            module,
            &mut info.uses,
            report,
        );
    }
}

fn pass_poison(
    cx: &Context,
    body: &mut Body,
    dropped: &Params,
    info: &ModuleInfo,
    report: &mut Report,
) -> Progress {
    for arg in body.args() {
        if dropped.all.contains(&(body.function(), arg)) {
            body.hide_from_debugger(cx, arg.into());
        }
    }
    let passed: Vec<(Use, Param)> = dropped.passed_in(Func::new(cx, body), &info.uses).collect();
    for &(Use { user, operand }, (_, arg)) in &passed {
        report.did(&actions::DELETE_ARGUMENT, body, user);
        let value: Value = body.operands(user)[operand];
        body.set_operand(user, operand, cx.poison(Func::new(cx, body).type_of(value)));
        body.edit_call_attrs(cx, user, AttrPosition::Param(arg.index()), allow_poison);
    }
    if passed.is_empty() {
        Progress::None
    } else {
        delete_dead_code(cx, body, &info.builtins, report).max(Progress::Edited)
    }
}
