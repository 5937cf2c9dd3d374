//! What all callers of an internal function have in common about the memory behind its `noalias` arguments.
//!
//! Both facts start out true of every such argument. A call takes a fact away unless it passes a stack slot that
//! has the property, or an argument of its own that has it.

use llume_alias_analysis::ByteSet;
use llume_flow::Flow;
use llume_ir::{ArgId, Attr, Func, GlobalId, Module, Value};
use llume_memory_builtins::Builtins;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Object, ObjectFinder, Point, Written, size_and_align};
use crate::budget::Budget;
use crate::callers::Callers;
use crate::facts::{Facts, has_plain_control_flow};

const STEPS_PER_INSTRUCTION: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Property {
    InCallersFrame,
    StartsUndefined,
}

type Fact = (GlobalId, ArgId, Property);

/// What one call says about a fact of its callee.
enum Verdict {
    Breaks(Fact),
    Needs(Fact, Fact),
}

#[derive(Default)]
pub(crate) struct ArgumentFacts(FxHashSet<Fact>);

impl ArgumentFacts {
    /// Finds them along with the facts that they build on, as both start from the uses of globals.
    pub(crate) fn with_module_facts(module: &Module, builtins: &Builtins) -> (Facts, Self) {
        let callers = Callers::new(module);
        let facts = Facts::from_uses(module, builtins, callers.uses());
        let arguments = Self::new(module, &facts, &callers);
        (facts, arguments)
    }

    fn new(module: &Module, facts: &Facts, callers: &Callers) -> Self {
        let mut holding = Self::default();
        for f in module.funcs().filter(|f| callers.of(f.id()).is_some()) {
            for arg in f.args().filter(|&arg| size_and_align(f, arg.into()).is_some()) {
                let attrs = f.arg_attrs(arg);
                if !attrs.passes_copy() && !attrs.has(Attr::ReadOnly) {
                    holding.0.insert((f.id(), arg, Property::InCallersFrame));
                    holding.0.extend(attrs.has(Attr::Writable).then_some((
                        f.id(),
                        arg,
                        Property::StartsUndefined,
                    )));
                }
            }
        }
        if holding.0.is_empty() {
            return holding;
        }
        let verdicts = module.map_funcs(|f| holding.judge_calls(module, facts, f));
        let (mut broken, mut dependents) = (Vec::new(), FxHashMap::<Fact, Vec<Fact>>::default());
        for verdict in verdicts.values().iter().flatten().flatten() {
            match *verdict {
                Verdict::Needs(fact, needed) if holding.0.contains(&needed) => {
                    dependents.entry(needed).or_default().push(fact)
                }
                Verdict::Needs(fact, _) | Verdict::Breaks(fact) => broken.push(fact),
            }
        }
        while let Some(fact) = broken.pop() {
            holding.0.remove(&fact);
            broken.extend(dependents.remove(&fact).unwrap_or_default());
        }
        holding
    }

    /// Whether the memory is a stack slot of a caller, with no `setjmp` in that caller or below it. Nobody can free the
    /// slot, and nobody can read it after a `longjmp` out of the function.
    pub(crate) fn is_in_callers_frame(&self, function: GlobalId, arg: ArgId) -> bool {
        self.0.contains(&(function, arg, Property::InCallersFrame))
    }

    /// Whether all dereferenceable bytes of a `writable` argument are undef when the function is entered.
    pub(crate) fn starts_undefined(&self, function: GlobalId, arg: ArgId) -> bool {
        self.0.contains(&(function, arg, Property::StartsUndefined))
    }

    fn judge_calls(&self, module: &Module, facts: &Facts, f: Func<'_>) -> Vec<Verdict> {
        let (flow, is_plain) = (Flow::new(f), has_plain_control_flow(f));
        let mut finder = ObjectFinder::new(&flow, facts, self);
        let mut budget = Budget::new(f.body, STEPS_PER_INSTRUCTION);
        let mut objects: FxHashMap<Value, Option<(Object, Written)>> = FxHashMap::default();
        let mut verdicts = Vec::new();
        for (inst, call) in f.all_insts().filter_map(|inst| Some((inst, f.call(inst)?))) {
            let Some(callee) = call.direct_callee().and_then(|callee| module.func(callee)) else { continue };
            for arg in callee.args().filter(|&arg| self.is_in_callers_frame(callee.id(), arg)) {
                let pointer = call.args[arg.index()];
                let root = finder.values().underlying_object(pointer);
                let is_object = is_plain && size_and_align(f, root).is_some();
                let mut judge = |property, holds: bool| {
                    let fact = (callee.id(), arg, property);
                    verdicts.extend(match root.as_arg() {
                        _ if !holds => Some(Verdict::Breaks(fact)),
                        Some(own) => Some(Verdict::Needs(fact, (f.id(), own, property))),
                        None => None,
                    });
                };
                judge(Property::InCallersFrame, is_object);
                if !self.starts_undefined(callee.id(), arg) {
                    continue;
                }
                let mut is_undefined = || {
                    let split =
                        Some(finder.values().constant_offset(pointer)).filter(|it| it.base == root)?;
                    let solve = || {
                        let object = finder.find(root, &mut budget).filter(|object| !object.escapes())?;
                        let written =
                            Written::new(flow.cfg(), &object.events, &object.written_on_entry, &mut budget)?;
                        Some((object, written))
                    };
                    let (object, written) = objects.entry(root).or_insert_with(solve).as_ref()?;
                    let bytes = ByteSet::span(split.offset, size_and_align(callee, arg.into())?.0);
                    Some(!written.before(&object.events, Point::at(&flow, inst)?).overlaps(&bytes))
                };
                judge(Property::StartsUndefined, is_object && is_undefined() == Some(true));
            }
        }
        verdicts
    }
}
