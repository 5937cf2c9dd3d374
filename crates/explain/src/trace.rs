//! Carries a chain on where it ends at a call. A function pass knows only a callee's attributes; the attributor
//! knows why the callee has no better ones.

use std::cell::OnceCell;
use std::collections::HashMap;

use llume_alias_analysis::ModuleFacts;
use llume_attributor::{Deduction, Kind, Options};
use llume_flow::Flow;
use llume_ir::{
    AttrPosition, Call, Components, Func, GlobalId, InstId, MemoryEffects, MemoryKind, ModRef, Module, Place,
    Step, Value,
};
use llume_value_tracking::ValueTracker;

use crate::reentry::Reentries;

/// All that a chain from a loop or an allocation can ask for.
const KINDS: &[Kind] =
    &[Kind::Captures, Kind::ReadOnly, Kind::Memory, Kind::NoUnwind, Kind::WillReturn, Kind::NoFree];

/// How many arguments of a call are searched for the pointer that a step blames.
const MOST_ARGUMENTS: usize = 64;
/// The searches for writes of globals read about this many instructions at most, and the module this often at least.
const SEARCH_BUDGET: usize = 50_000_000;
const LEAST_SEARCHES: usize = 16;

pub(crate) struct Tracer<'m> {
    module: &'m Module,
    options: Options,
    deduction: OnceCell<Deduction<'m>>,
    reentries: OnceCell<Reentries>,
    facts: &'m ModuleFacts,
    /// How each callee comes to write each global.
    writes: HashMap<(GlobalId, GlobalId), Vec<Step>>,
    /// How many more such searches may be made. Each may read the whole module.
    searches_left: usize,
}

/// A call that a step blames.
struct Blamed<'m> {
    func: Func<'m>,
    call: Call<'m>,
    callee: GlobalId,
}

impl<'m> Tracer<'m> {
    /// Facts about values take as long again to deduce, and only questions need them.
    pub(crate) fn new(module: &'m Module, facts: &'m ModuleFacts, with_values: bool) -> Self {
        let mut options = Options::default();
        if !with_values {
            options.kinds = KINDS.into();
        }
        let size: usize = module.funcs().map(|func| func.inst_capacity()).sum();
        let searches_left = (SEARCH_BUDGET / size.max(1)).max(LEAST_SEARCHES);
        Self {
            module,
            options,
            deduction: OnceCell::new(),
            reentries: OnceCell::new(),
            facts,
            writes: HashMap::new(),
            searches_left,
        }
    }

    pub(crate) fn deduction(&self) -> &Deduction<'m> {
        self.deduction.get_or_init(|| Deduction::new(self.module, &self.options))
    }

    /// The chain that keeps `effect`, down to its root.
    pub(crate) fn complete(&mut self, effect: Place, steps: &[Step]) -> Vec<Step> {
        let Some((last, earlier)) = steps.split_last() else { return Vec::new() };
        let better_end = match last.reason.name {
            "global-is-visible" | "global-is-foreign" | "callee-may-use-global" | "global-address-taken" => {
                self.write_of_global(&steps[0], last)
            }
            "recursive" => self
                .reentries
                .get_or_init(|| Reentries::new(self.module))
                .explain(last.place)
                .unwrap_or_default(),
            _ => Vec::new(),
        };
        let mut chain = if better_end.is_empty() {
            [steps, &self.beyond(effect, steps).unwrap_or_default()].concat()
        } else {
            [earlier, &better_end].concat()
        };
        Step::shorten(&mut chain);
        chain
    }

    /// Why the callee that a chain starts with writes memory that it was not given, if its body is here.
    pub(crate) fn why_callee_writes(&self, steps: &[Step]) -> Vec<Step> {
        let blamed = steps
            .first()
            .filter(|step| step.reason.name == "call-may-write")
            .and_then(|it| self.blamed(it.place));
        let is_told = steps
            .last()
            .is_some_and(|root| matches!(root.reason.name, "writes-global" | "callee-may-call-back"));
        let harmless = MemoryEffects::ANY.with(MemoryKind::Other, ModRef::READ);
        match blamed.filter(|it| !is_told && self.module.body(it.callee).is_some()) {
            Some(blamed) => self.deduction().explain_write(blamed.callee, harmless),
            None => Vec::new(),
        }
    }

    fn beyond(&self, effect: Place, steps: &[Step]) -> Option<Vec<Step>> {
        let last = steps.last()?;
        let explain = |function, position, kind| self.deduction().explain(function, position, kind);
        let may_stop = |place| {
            let Blamed { call, callee, .. } = self.blamed(place)?;
            let kind = if call.may_unwind() { Kind::NoUnwind } else { Kind::WillReturn };
            Some(explain(callee, AttrPosition::Function, kind))
        };
        match (last.reason.name, last.place) {
            ("passed-to-call" | "passed-to-capturing-call", place) => {
                let blamed = self.blamed(place)?;
                let object =
                    steps.iter().rfind(|step| step.reason.name == "escaped").and_then(|step| step.subject);
                let position = blamed.escaping_arg(object.or_else(|| result_at(effect, blamed.func)))?;
                Some(self.deduction().explain_escape(blamed.callee, position))
            }
            ("may-write" | "same-object", _) => {
                let write = steps.first().filter(|step| step.reason.name == "may-write")?;
                let Blamed { call, callee, .. } = self.blamed(write.place)?;
                let position =
                    call.args.iter().take(MOST_ARGUMENTS).position(|&arg| Some(arg) == write.subject)?;
                Some(explain(callee, AttrPosition::Param(position), Kind::ReadOnly))
            }
            ("call-reads-and-writes" | "call-may-write", place) => {
                Some(self.deduction().explain_write(self.blamed(place)?.callee, MemoryEffects::NONE))
            }
            ("may-not-continue" | "call-ends-block" | "call-writes-and-unwinds", place) => may_stop(place),
            ("effect-comes-first", _) => may_stop(effect),
            ("argument-may-be-undefined", Place::Arg(function, arg)) => {
                Some(explain(function, AttrPosition::Param(arg.index()), Kind::NoUndef))
            }
            ("result-may-be-undefined", place) => {
                Some(explain(self.blamed(place)?.callee, AttrPosition::Result, Kind::NoUndef))
            }
            _ => None,
        }
    }

    fn write_of_global(&mut self, first: &Step, last: &Step) -> Vec<Step> {
        let blamed = Some(first)
            .filter(|step| step.reason.name == "call-may-write")
            .and_then(|it| self.call_at(it.place));
        let (Some((func, inst, call)), Some(global)) = (blamed, last.subject.and_then(Value::as_global))
        else {
            return Vec::new();
        };
        let mut explain = || {
            let Some(left) = self.searches_left.checked_sub(1) else { return Vec::new() };
            self.searches_left = left;
            let mut steps = self.facts.explain_write(self.module, func, inst, global);
            Step::shorten(&mut steps);
            steps
        };
        // From a callee with a body, the steps are the same for every call.
        match call.direct_callee().filter(|&callee| func.cx.has_exact_definition(callee)) {
            Some(callee) => self.writes.entry((callee, global)).or_insert_with(explain).clone(),
            None => explain(),
        }
    }

    fn call_at(&self, place: Place) -> Option<(Func<'m>, InstId, Call<'m>)> {
        let Place::Inst(function, inst) = place else { return None };
        let func = self.module.func(function).filter(|func| func.contains(inst))?;
        Some((func, inst, func.call(inst)?))
    }

    /// Nothing lies behind an intrinsic.
    fn blamed(&self, place: Place) -> Option<Blamed<'m>> {
        let (func, _, call) = self.call_at(place)?;
        let callee = call.direct_callee().filter(|_| call.intrinsic().is_none())?;
        Some(Blamed { func, call, callee })
    }
}

fn result_at(place: Place, func: Func) -> Option<Value> {
    let Place::Inst(function, inst) = place else { return None };
    (function == func.id()).then_some(inst.into())
}

impl Blamed<'_> {
    /// The position at which the callee may keep a pointer into `object`. A step names only the call.
    fn escaping_arg(&self, object: Option<Value>) -> Option<usize> {
        let Self { func, call, .. } = *self;
        let may_be_kept = |&position: &usize| {
            func.cx.is_ptr(func.type_of(call.args[position]))
                && call.arg_captures(position).other.intersects(Components::PROVENANCE)
        };
        let positions: Vec<usize> = (0..call.args.len().min(MOST_ARGUMENTS)).filter(may_be_kept).collect();
        if positions.len() == 1 || !func.cx.has_exact_definition(self.callee) {
            return positions.first().copied();
        }
        let (object, flow) = (object?, Flow::new(func));
        let mut values = ValueTracker::new(&flow);

        positions
            .into_iter()
            .find(|&at| values.underlying_objects(call.args[at]).is_some_and(|all| all.contains(&object)))
    }
}
