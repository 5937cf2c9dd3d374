//! Who can call whom: the possible callees of indirect calls, and the functions whose callers are
//! all in sight.
//!
//! A call's `!callees`, which the points-to analysis writes, gives its set. So that the attributor is of use without
//! that analysis, a function pointer is also followed backwards from the call, through everything whose every source
//! can be seen (see [`flows`]). A call whose pointer may come from anywhere else has no set. It can
//! still reach only code outside the module and the functions that are not [closed](Callees::is_closed).

mod flows;

use llume_ir::{
    Attr, AttrPosition, Context, Func, Global, GlobalId, InstId, Module, Table, Value, ValueKind, View,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::propagate::global_and_offset;

/// Whether a function's body is the one that runs, and means what it says.
pub(crate) fn is_analysable(cx: &Context, function: GlobalId) -> bool {
    cx.function(function).is_some()
        && cx.has_exact_definition(function)
        && cx.may_optimize(function)
        && !cx.function_attrs(function, AttrPosition::Function).has(Attr::PresplitCoroutine)
}

/// The callees of a module's indirect calls. It borrows nothing, and holds until a function pointer
/// gets a new way to flow.
#[derive(Debug)]
pub struct Callees {
    /// The functions from whose bodies facts are drawn.
    pub(crate) analysed: Table<GlobalId, bool>,
    closed: Table<GlobalId, bool>,
    sets: FxHashMap<(GlobalId, InstId), Box<[GlobalId]>>,
}

impl Callees {
    /// Follows the function pointers of a module.
    pub fn new(module: &Module) -> Self {
        let cx = module.context();
        // A guard that fails returns any value, which no summary knows of.
        let guard = cx.find_global("llvm.experimental.guard").map(Value::from);
        let is_guarded =
            |f: Func| guard.is_some() && f.all_insts().any(|inst| f.operands(inst).first() == guard.as_ref());
        let is_analysed = |id| is_analysable(cx, id) && !module.func(id).is_some_and(is_guarded);
        let analysed: Table<_, _> = (0..cx.global_capacity()).map(GlobalId::new).map(is_analysed).collect();
        let uses = module.map_funcs(|func| GlobalUses::of(func, analysed[func.id()]));
        let mut closed: Table<GlobalId, bool> =
            (0..cx.global_capacity()).map(|index| is_hidden(cx.global(GlobalId::new(index)))).collect();
        let mut mentioned: Vec<Value> = cx.globals().flat_map(|(_, global)| global.operands()).collect();
        mentioned.extend(uses.values().iter().flatten().flat_map(|uses| &uses.mentioned));
        let mut seen = FxHashSet::default();
        while let Some(constant) = mentioned.pop() {
            match constant.kind() {
                ValueKind::Global(global) => closed[global] = false,
                ValueKind::Const(id) if has_parts(cx, constant) && seen.insert(id) => {
                    mentioned.extend(cx.constant(id).operands());
                }
                _ => {}
            }
        }
        let mut sets = flows::resolve(module, &uses, &closed, &analysed);
        for (func, uses) in module.funcs().zip(uses.values().iter().flatten()) {
            for (call, listed) in
                uses.indirect.iter().filter_map(|&call| Some((call, listed_callees(func, call)?)))
            {
                if sets.get(&(func.id(), call)).is_none_or(|found| listed.len() < found.len()) {
                    sets.insert((func.id(), call), listed);
                }
            }
        }
        Self { analysed, closed, sets }
    }

    /// The functions that an indirect call in `function` may run, in the module's order, if they are
    /// all known. There is at least one, and each has the call's signature and convention.
    pub fn of(&self, function: GlobalId, call: InstId) -> Option<&[GlobalId]> {
        self.sets.get(&(function, call)).map(|set| &set[..])
    }

    /// Whether a function is internal, and every use of it is a plain call by name.
    pub(crate) fn is_closed(&self, function: GlobalId) -> bool {
        self.closed[function]
    }
}

/// The callees that `!callees` lists for a call, if there are some and each has the call's type and convention.
fn listed_callees(func: Func, call: InstId) -> Option<Box<[GlobalId]>> {
    let (cx, site) = (func.cx, func.call(call)?.site);
    let mut listed: Vec<_> = func.listed_callees(call)?.collect();
    listed.sort_unstable();
    listed.dedup();
    let fits = |&callee: &GlobalId| {
        cx.global(callee).value_type == site.signature
            && cx.function(callee).is_some_and(|function| function.calling_conv == site.calling_conv)
    };
    (!listed.is_empty() && listed.iter().all(fits)).then(|| listed.into())
}

/// The linker can make a symbol for the section that a variable is in.
fn is_hidden(global: &Global) -> bool {
    global.linkage.is_local() && (global.section.is_none() || global.as_function().is_some())
}

fn has_parts(cx: &Context, constant: Value) -> bool {
    constant.as_const().is_some_and(|id| cx.constant(id).operands().next().is_some())
}

/// A global, and an offset into it, if that is what a constant address is.
fn constant_address(cx: &Context, pointer: Value) -> Option<(GlobalId, i64)> {
    global_and_offset(cx, pointer).and_then(|(global, offset)| Some((global, offset?)))
}

/// How one body uses globals.
#[derive(Default)]
struct GlobalUses {
    /// Plain calls by name, of internal functions.
    direct: Vec<(GlobalId, InstId)>,
    indirect: Vec<InstId>,
    /// Stores to a variable at a constant offset.
    stores: Vec<(GlobalId, i64, InstId)>,
    /// The constants used in any way but those, and loads at a constant offset.
    mentioned: Vec<Value>,
}

impl GlobalUses {
    fn of(func: Func, analysable: bool) -> Self {
        let (cx, mut uses) = (func.cx, Self::default());
        let variable = |pointer| {
            constant_address(cx, pointer).filter(|place| cx.global(place.0).as_variable().is_some())
        };
        for inst in func.all_insts() {
            let mut operands = func.operands(inst);
            match func.view(inst) {
                _ if !analysable => {}
                View::Call(view) if view.callee.is_local() => uses.indirect.push(inst),
                View::Call(view) => {
                    let call = llume_ir::Call::new(cx, view);
                    if let Some(callee) = call.direct_callee().filter(|_| is_plain(&call)) {
                        uses.direct.extend(cx.global(callee).linkage.is_local().then_some((callee, inst)));
                        operands = &operands[1..];
                    }
                }
                View::Load { pointer, access } if !access.volatile && variable(pointer).is_some() => continue,
                View::Store { pointer, access, .. } if !access.volatile => {
                    if let Some((global, offset)) = variable(pointer) {
                        uses.stores.push((global, offset, inst));
                        operands = &operands[..1];
                    }
                }
                _ => {}
            }
            let names_global = |operand: &&Value| operand.as_global().is_some() || has_parts(cx, **operand);
            uses.mentioned.extend(operands.iter().filter(names_global));
        }
        uses
    }
}

/// Whether a call does nothing but run its callee.
pub(crate) fn is_plain(call: &llume_ir::Call) -> bool {
    call.bundle_effects() == llume_ir::BundleEffect::None
}
