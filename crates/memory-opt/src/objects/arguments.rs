//! What all callers of an internal function have in common about the memory behind its `noalias` arguments.
//!
//! Both facts start out true of every such argument. A call takes a fact away unless it passes a stack slot that
//! has the property, or an argument of its own that has it.

use llume_alias_analysis::ByteSet;
use llume_flow::{Flow, reachable};
use llume_ir::{Attr, Func, Module, Value};
use llume_memory_builtins::Builtins;
use rustc_hash::FxHashMap;

use super::{Object, ObjectFinder, Point, Written, size_and_align};
use crate::budget::Budget;
use crate::callers::Callers;
use crate::facts::{ArgumentFact, Facts, Property, has_plain_control_flow};

const STEPS_PER_INSTRUCTION: usize = 64;

/// What one call says about a fact of its callee.
enum Verdict {
    Breaks(ArgumentFact),
    Needs(ArgumentFact, ArgumentFact),
}

/// The facts of a module, with those of arguments.
pub(crate) fn facts_with_arguments(module: &Module, builtins: &Builtins) -> Facts {
    let callers = Callers::new(module);
    let mut facts = Facts::from_uses(module, builtins, callers.uses());
    for f in module.funcs().filter(|f| callers.of(f.id()).is_some()) {
        for arg in f.args().filter(|&arg| size_and_align(f, arg.into()).is_some()) {
            let attrs = f.arg_attrs(arg);
            if !attrs.passes_copy() && !attrs.has(Attr::ReadOnly) {
                facts.of_arguments.insert((f.id(), arg, Property::InCallersFrame));
                if attrs.has(Attr::Writable) {
                    facts.of_arguments.insert((f.id(), arg, Property::StartsUndefined));
                }
            }
        }
    }
    if facts.of_arguments.is_empty() {
        return facts;
    }
    let verdicts = module.map_funcs(|f| judge_calls(module, &facts, f));
    let (mut broken, mut dependents) = (Vec::new(), FxHashMap::<ArgumentFact, Vec<ArgumentFact>>::default());
    for verdict in verdicts.values().iter().flatten().flatten() {
        match *verdict {
            Verdict::Needs(fact, needed) if facts.of_arguments.contains(&needed) => {
                dependents.entry(needed).or_default().push(fact)
            }
            Verdict::Needs(fact, _) | Verdict::Breaks(fact) => broken.push(fact),
        }
    }
    for fact in reachable(broken, |fact| dependents.remove(&fact).unwrap_or_default()) {
        facts.of_arguments.remove(&fact);
    }
    facts
}

fn judge_calls(module: &Module, facts: &Facts, f: Func<'_>) -> Vec<Verdict> {
    let (flow, is_plain) = (Flow::new(f), has_plain_control_flow(f));
    let mut finder = ObjectFinder::new(&flow, facts);
    let mut budget = Budget::new(f.body, STEPS_PER_INSTRUCTION);
    let mut objects: FxHashMap<Value, Option<(Object, Written)>> = FxHashMap::default();
    let mut verdicts = Vec::new();
    for (inst, call) in f.calls() {
        let Some(callee) = call.direct_callee().and_then(|callee| module.func(callee)) else { continue };
        for arg in callee.args().filter(|&arg| facts.is_in_callers_frame(callee.id(), arg)) {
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
            if !facts.starts_undefined(callee.id(), arg) {
                continue;
            }
            let mut is_undefined = || {
                let split = Some(finder.values().constant_offset(pointer)).filter(|it| it.base == root)?;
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
