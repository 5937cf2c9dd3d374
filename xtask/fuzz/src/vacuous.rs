//! Promises that a program keeps only because the value is poison or undef.
//!
//! Poison breaks no `range`, `nonnull`, `align` or `nofpclass`. A pass may put any number in its place, and the number
//! may break the promise. That makes poison again, so the pass is right.

use llume_interp::{Frame, Observer, Scalar};
use llume_ir::{
    ArgId, Attr, AttrListId, AttrPosition, Attribute, Context, Func, GlobalId, InstId, MdKind, Module, Op,
    Value,
};
use llume_value_tracking::poison::constant_definedness;
use rustc_hash::FxHashSet;

use crate::behavior::{Behavior, Conditions};

/// Runs the program, and removes the poison-making attributes and metadata of each value that was ever poison or undef.
pub(crate) fn drop_vacuous_promises(module: &mut Module) {
    let mut undefined = UndefinedValues::default();
    Behavior::of(module, Conditions::default(), &mut undefined);
    let mut places = Places::default();
    module.funcs().for_each(|func| places.add(func, &undefined));

    let cx = module.context_mut();
    for (function, position) in places.of_functions {
        let attrs = cx.function(function).map(|header| without_promises(cx, header.attrs, position));
        if let Some((attrs, header)) = attrs.zip(cx.global_mut(function).as_function_mut()) {
            header.attrs = attrs;
        }
    }
    for (function, inst, position) in places.of_instructions {
        let Some((cx, body)) = module.body_mut(function) else { continue };
        if let Op::Call(mut site) = body.op(inst) {
            site.attrs = without_promises(cx, site.attrs, position);
            body.set_op(inst, Op::Call(site));
        }
        if position == AttrPosition::Result {
            body.retain_metadata(cx, inst, |kind| {
                !matches!(kind, MdKind::RANGE | MdKind::NONNULL | MdKind::ALIGN)
            });
        }
    }
}

fn without_promises(cx: &Context, attrs: AttrListId, position: AttrPosition) -> AttrListId {
    cx.edit_attrs(attrs, position, |set| {
        // The alignment of a copy is no promise about the pointer.
        if !set.passes_copy() {
            set.remove(Attr::NonNull);
            set.retain(|it| {
                !matches!(it, Attribute::Align(_) | Attribute::Range(_) | Attribute::NoFpClass(_))
            });
        }
    })
}

/// The arguments and instructions that had a poison or undef bit at some time in the run.
#[derive(Default)]
struct UndefinedValues(FxHashSet<(GlobalId, Value)>);

impl UndefinedValues {
    fn note(&mut self, frame: Frame, value: Value, lanes: &[Scalar]) {
        if lanes.iter().any(|lane| lane.poison || lane.undef != 0) {
            self.0.insert((frame.function, value));
        }
    }

    fn contains(&self, func: Func, value: Value) -> bool {
        if value.is_local() {
            return self.0.contains(&(func.id(), value));
        }
        let constant = constant_definedness(func.cx, value);
        constant.poison.is_some() || constant.undef.is_some()
    }
}

impl Observer for UndefinedValues {
    fn argument(&mut self, frame: Frame, index: usize, value: &[Scalar]) {
        self.note(frame, ArgId::new(index).into(), value);
    }

    fn value(&mut self, frame: Frame, inst: InstId, value: &[Scalar]) {
        self.note(frame, inst.into(), value);
    }
}

/// Where a promise about an undefined value can stand.
#[derive(Default)]
struct Places {
    of_functions: Vec<(GlobalId, AttrPosition)>,
    of_instructions: Vec<(GlobalId, InstId, AttrPosition)>,
}

impl Places {
    fn add(&mut self, func: Func, undefined: &UndefinedValues) {
        let is_undefined = |value: Value| undefined.contains(func, value);
        let parameters = func.args().filter(|&arg| is_undefined(arg.into()));
        self.of_functions.extend(parameters.map(|arg| (func.id(), AttrPosition::Param(arg.index()))));
        for inst in func.all_insts() {
            if func.op(inst) == Op::Ret && func.operands(inst).iter().copied().any(is_undefined) {
                self.of_functions.push((func.id(), AttrPosition::Result));
            }
            let call = func.call(inst);
            let arguments = call.iter().flat_map(|call| call.args.iter().enumerate());
            let positions = arguments
                .map(|(index, &argument)| (AttrPosition::Param(index), argument))
                .chain([(AttrPosition::Result, inst.into())]);
            for (position, _) in positions.filter(|&(_, value)| is_undefined(value)) {
                self.of_instructions.push((func.id(), inst, position));
                let callee = call.as_ref().and_then(|call| call.direct_callee());
                self.of_functions.extend(callee.map(|callee| (callee, position)));
            }
        }
    }
}
