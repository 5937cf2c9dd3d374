//! Says why a fact is missing, or why it holds.

use llume_ir::{
    Align, ArgId, AttrPosition, Captures, CastOp, Components, GlobalId, Linkage, MemoryEffects, ModRef, Op,
    Place, Reason, Step, Value, ValueKind, View,
};

use crate::control::{NoRecurse, NoReturn, NoUnwind};
use crate::effects::summary::pointers::param_node;
use crate::effects::summary::touch::Touch;
use crate::effects::{
    Access, Captured, Memory, NoAlias, NoFree, NoSync, ResultSource, Returned, SameAs, Sources, WillReturn,
};
use crate::values::graph::{RESULT, param_position};
use crate::values::summary::need::{Lifetime, ValueFacts};
use crate::values::{Aligned, Dereferenceable, Extent, InRange, NoUndef, NonNull, Required};
use crate::{Deduction, Kind, Lattice, Position, reasons};

impl Deduction<'_> {
    /// Why a function, its result or a parameter lacks a fact, from the nearest cause to the root,
    /// across functions. For `captures` and `memory` the fact is `none`, and for an amount it is a
    /// better amount.
    ///
    /// The chain is empty if the fact holds, cannot stand at that position or was not asked for, or
    /// if causes were not [kept](crate::Options::keep_causes).
    pub fn explain(&self, function: GlobalId, position: AttrPosition, kind: Kind) -> Vec<Step> {
        let options = &self.program.options;
        if !options.keep_causes
            || !options.wants(kind)
            || !self.applies(function, position, kind)
            || self.is_complete(function, position, kind)
        {
            return Vec::new();
        }
        if !self.program.is_analysed(function) {
            return self.why_only_stated(function).into_iter().collect();
        }
        if position == AttrPosition::Result && self.facts.get::<NoReturn>(function) {
            return vec![Step::new(Place::Global(function), &reasons::NEVER_RETURNS).about(function)];
        }
        let AttrPosition::Param(param) = position else {
            return match kind {
                Kind::NoUnwind => self.why_not::<NoUnwind>(function, true),
                Kind::NoReturn => self.why_not::<NoReturn>(function, true),
                Kind::NoRecurse => self.why_not::<NoRecurse>(function, true),
                Kind::NoSync => self.why_not::<NoSync>(function, true),
                Kind::NoFree => self.why_not::<NoFree>(function, true),
                Kind::WillReturn => self.why_not::<WillReturn>(function, true),
                Kind::Memory => self.why_not::<Memory>(function, MemoryEffects::NONE),
                Kind::NoAlias => self.why_not::<ResultSource>(function, Sources::FRESH),
                _ => self.explain_value((function, RESULT).into(), kind),
            };
        };
        let node = (function, param_node(param));
        match kind {
            Kind::Captures => self.why_not::<Captured>(node, Captures::NONE),
            Kind::ReadOnly => self.why_not::<Access>(node, Touch::READ),
            Kind::WriteOnly => self.why_not::<Access>(node, Touch::all() - Touch::READ),
            Kind::NoFree => self.why_not::<Access>(node, Touch::all() - Touch::FREE),
            Kind::Returned => self.why_not::<Returned>(function, SameAs::Param(param as u32)),
            Kind::NoAlias => self.why_not::<NoAlias>((function, param as u32), true),
            _ => self.explain_value((function, param_position(param)).into(), kind),
        }
    }

    /// Why a function may keep a pointer that others can then use. Comparing or returning it does not count.
    ///
    /// # Panics
    /// If [`Kind::Captures`] was not asked for.
    pub fn explain_escape(&self, function: GlobalId, param: usize) -> Vec<Step> {
        if !self.program.is_analysed(function) {
            return self.why_only_stated(function).into_iter().collect();
        } else if !self.applies(function, AttrPosition::Param(param), Kind::Captures) {
            return Vec::new();
        }
        let harmless = Captures { other: Components::ADDRESS, returned: Components::ALL };
        self.why_not::<Captured>((function, param_node(param)), harmless)
    }

    /// Why a function may write more than is `allowed`. What it reads does not count.
    ///
    /// # Panics
    /// If [`Kind::Memory`] was not asked for.
    pub fn explain_write(&self, function: GlobalId, allowed: MemoryEffects) -> Vec<Step> {
        if !self.program.is_analysed(function) {
            return self.why_only_stated(function).into_iter().collect();
        }
        let wanted = allowed | MemoryEffects::everywhere(ModRef::READ);
        let chain = self.facts.chain_through::<Memory, Access>(
            function.into(),
            wanted,
            Touch::READ | Touch::WRITE_ERRNO,
        );
        // The steps of `Access` speak of a pointer, which nobody has asked about.
        let of_function = |mut step: Step| {
            let is = |reason| std::ptr::eq(step.reason, reason);
            if is(&reasons::ACCESSES_MEMORY) || is(&reasons::FLOWS_ON) {
                return None;
            } else if is(&reasons::PASSED) || is(&reasons::CALLEE_ACCESSES) {
                step.reason = &reasons::CALLEE_WRITES;
            } else if is(&reasons::WRITES) {
                step.reason = &reasons::WRITES_MEMORY;
            }
            Some(step)
        };
        let mut steps = self.polish(chain.causes.into_iter().filter_map(of_function).collect());
        steps.extend(chain.ends_at_stated.and_then(|at| self.why_only_stated(at.function)));
        steps
    }

    /// What a fact rests on: first the rule, and then the calls that it relies on. It is empty if the
    /// fact does not hold, and for an amount, which could always be better.
    pub fn grounds(&self, function: GlobalId, position: AttrPosition, kind: Kind) -> Vec<Step> {
        if !self.applies(function, position, kind) || !self.is_complete(function, position, kind) {
            return Vec::new();
        }
        let whole = |reason| Step::new(Place::Global(function), reason).about(function);
        let is_deduced = self.additions(function, position).changed >> kind as u32 & 1 != 0;
        let arg = match position {
            AttrPosition::Param(param) if !is_deduced => {
                return vec![Step::new(Place::Arg(function, ArgId::new(param)), &reasons::STATED)];
            }
            _ if !is_deduced => return vec![whole(&reasons::STATED)],
            AttrPosition::Function => return vec![whole(&reasons::NOTHING_BREAKS)],
            AttrPosition::Result => return vec![whole(&reasons::EVERY_RESULT)],
            AttrPosition::Param(param) => ArgId::new(param),
        };
        let own = |reason| Step::new(Place::Arg(function, arg), reason).about(arg);
        let is_needed = || {
            let need = self.facts.get::<Required>((function, arg.index() as u32)).0.facts;
            if kind == Kind::NonNull { need.non_null } else { need.defined }
        };
        let calls_in = |caller: GlobalId| {
            let func = self.program.func(caller);
            self.program.calls(caller).iter().filter_map(move |call| Some((call, func.call(call.inst)?)))
        };
        match kind {
            Kind::Returned => vec![whole(&reasons::EVERY_RESULT)],
            Kind::NonNull | Kind::NoUndef if is_needed() || !self.program.has_known_callers(function) => {
                vec![own(&reasons::EVERY_PATH_NEEDS)]
            }
            Kind::NonNull | Kind::NoUndef | Kind::NoAlias => {
                let mut steps = vec![whole(&reasons::ALL_CALLERS_PASS)];
                for &caller in &self.program.callees_first {
                    let calls = calls_in(caller).filter(|(call, _)| call.callees().contains(&function));
                    steps.extend(calls.filter_map(|(call, site)| {
                        let step = Step::new(Place::Inst(caller, call.inst), &reasons::CALLER_PASSES);
                        Some(step.about(*site.args.get(arg.index())?))
                    }));
                }
                steps
            }
            _ => {
                let calls = calls_in(function).filter(|(_, site)| site.args.contains(&arg.into()));
                let passes = calls.map(|(call, site)| {
                    Step::new(Place::Inst(function, call.inst), &reasons::CALLEE_KEEPS_TO_IT)
                        .about(site.callee)
                });
                let rule = match kind {
                    Kind::Captures => &reasons::NEVER_LET_OUT,
                    Kind::ReadOnly => &reasons::NEVER_WRITTEN,
                    Kind::WriteOnly => &reasons::NEVER_READ,
                    _ => &reasons::NEVER_FREED,
                };
                std::iter::once(own(rule)).chain(passes).collect()
            }
        }
    }

    /// A parameter gets these facts from its uses or from its callers, so both must have failed.
    fn explain_value(&self, at: Position, kind: Kind) -> Vec<Step> {
        let have = self.value_facts(at);
        let (wanted, callers) = match kind {
            Kind::NonNull => {
                (ValueFacts { non_null: true, ..ValueFacts::default() }, self.why_not::<NonNull>(at, true))
            }
            Kind::NoUndef => (ValueFacts::DEFINED, self.why_not::<NoUndef>(at, true)),
            Kind::Align => {
                let align = Align::from_log2(have.align.log2() + 1);
                (ValueFacts { align, ..ValueFacts::default() }, self.why_not::<Aligned>(at, align))
            }
            Kind::Dereferenceable => {
                let lifetime = self.facts.get::<Dereferenceable>(at).lifetime;
                if have.bytes > 0 && lifetime == Lifetime::Unknown {
                    return vec![Step::new(Place::Global(at.function), &reasons::FREED_LATER)];
                }
                let bytes = have.bytes.saturating_add(1);
                (
                    ValueFacts { bytes, ..ValueFacts::default() },
                    self.why_not::<Dereferenceable>(at, Extent { bytes, live: bytes, lifetime }),
                )
            }
            _ => return self.why_not::<InRange>(at, Lattice::BEST),
        };
        let param = at.index.checked_sub(param_position(0)).zip(self.paths.as_ref());
        let cut = param.and_then(|(param, paths)| {
            let is_needed = |need: ValueFacts| need.and(wanted) == need;
            Required::path_without(
                &self.program,
                &self.facts,
                &paths[at.function],
                (at.function, param).into(),
                is_needed,
            )
        });
        let skips = cut.map(|cut| {
            Step::new(Place::Inst(at.function, cut), &reasons::PATH_SKIPS)
                .about(ArgId::new(at.index as usize - 1))
        });
        skips.into_iter().chain(callers).collect()
    }

    /// Why nothing was assumed of a function, or of its parameters.
    pub(crate) fn why_only_stated(&self, function: GlobalId) -> Option<Step> {
        let cx = self.program.cx();
        let reason = match self.program.module().body(function) {
            None if cx.global_name(function).starts_with(b"llvm.") => &reasons::INTRINSIC,
            None => &reasons::ONLY_DECLARED,
            Some(_)
                if matches!(
                    cx.global(function).linkage,
                    Linkage::LinkOnceOdr | Linkage::WeakOdr | Linkage::AvailableExternally
                ) =>
            {
                &reasons::INLINE
            }
            Some(_) if !cx.has_exact_definition(function) => &reasons::REPLACEABLE,
            Some(_) if !self.program.is_analysed(function) => &reasons::NOT_OPTIMIZED,
            Some(_) if !self.program.has_known_callers(function) => &reasons::UNKNOWN_CALLERS,
            Some(_) => return None,
        };
        Some(Step::new(Place::Global(function), reason).about(function))
    }

    /// Names what the steps speak of.
    pub(crate) fn polish(&self, mut steps: Vec<Step>) -> Vec<Step> {
        for step in &mut steps {
            if step.subject.is_none() && step.reason.text.contains("{}") {
                step.subject = self.subject_at(step.place);
            }
            step.reason = self.more_exact(step).unwrap_or(step.reason);
        }
        steps
    }

    /// Summaries do not spend time on telling these apart.
    fn more_exact(&self, step: &Step) -> Option<&'static Reason> {
        let Place::Inst(function, inst) = step.place else { return None };
        let is = |reason| std::ptr::eq(step.reason, reason);
        match (step.subject.map(Value::kind), self.program.module().body(function)?.op(inst)) {
            (Some(ValueKind::Global(_)), _) if is(&reasons::STORED) => Some(&reasons::STORED_TO_GLOBAL),
            (Some(ValueKind::Inst(_) | ValueKind::Arg(_)), _) if is(&reasons::STATED_CALL) => {
                Some(&reasons::UNKNOWN_CALLEE)
            }
            (_, Op::Cast(CastOp::PtrToInt)) if is(&reasons::CONVERTED) => Some(&reasons::BECOMES_INTEGER),
            _ => None,
        }
    }

    fn subject_at(&self, place: Place) -> Option<Value> {
        let Place::Inst(function, inst) = place else { return None };
        match self.program.module().body(function)?.view(inst) {
            View::Call(call) => Some(call.callee),
            View::Store { pointer, .. } => Some(pointer),
            _ => Some(inst.into()),
        }
    }
}
