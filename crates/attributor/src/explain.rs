//! Says why a fact is missing.

use llume_ir::{Align, ArgId, AttrPosition, Captures, GlobalId, MemoryEffects, Place, Step, Value, View};

use crate::attributes::{
    Access, Aligned, Captured, Dereferenceable, Extent, InRange, Memory, NoAlias, NoFree, NoRecurse,
    NoReturn, NoSync, NoUndef, NoUnwind, NonNull, Required, ResultSource, Returned, SameAs, Sources, Touch,
    WillReturn,
};
use crate::summary::need::ValueFacts;
use crate::summary::pointers::param_node;
use crate::summary::values::{RESULT, param_slot};
use crate::{Deduction, Kind, Lattice, Position, reasons};

impl Deduction<'_> {
    /// Why a function, its result or a parameter lacks a fact, from the nearest cause to the root,
    /// across functions. For `captures` and `memory` the fact is `none`, and for an amount it is a
    /// better amount.
    ///
    /// The chain is empty if the fact holds, cannot stand at that position or was not asked for, or
    /// if causes were not [kept](crate::Options::keep_causes).
    pub fn explain(&self, function: GlobalId, position: AttrPosition, kind: Kind) -> Vec<Step> {
        let options = self.program.options();
        if !options.keep_causes
            || !options.wants(kind)
            || !self.can_stand(function, position, kind)
            || self.is_complete(function, position, kind)
        {
            return Vec::new();
        }
        if !self.program.is_analysed(function) {
            return self.why_only_stated(function).into_iter().collect();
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
            Kind::NoFree => self.why_not::<Access>(node, Touch::READ_WRITE),
            Kind::Returned => self.why_not::<Returned>(function, SameAs::Param(param as u32)),
            Kind::NoAlias => self.why_not::<NoAlias>((function, param as u32), true),
            _ => self.explain_value((function, param_slot(param)).into(), kind),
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
                let bytes = have.bytes.saturating_add(1);
                (
                    ValueFacts { bytes, ..ValueFacts::default() },
                    self.why_not::<Dereferenceable>(at, Extent { bytes, is_live: true, lasts: false }),
                )
            }
            _ => return self.why_not::<InRange>(at, Lattice::BEST),
        };
        let param = at.index.checked_sub(param_slot(0)).zip(self.paths.as_ref());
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
            None => &reasons::ONLY_DECLARED,
            Some(_) if !cx.has_exact_definition(function) => &reasons::REPLACEABLE,
            Some(_) if !self.program.is_analysed(function) => &reasons::NOT_OPTIMIZED,
            Some(_) if !self.program.has_known_callers(function) => &reasons::UNKNOWN_CALLERS,
            Some(_) => return None,
        };
        Some(Step::new(Place::Global(function), reason).about(function))
    }

    /// Leaves out the steps that only say that control goes on, and names what the others speak of.
    pub(crate) fn polish(&self, mut steps: Vec<Step>) -> Vec<Step> {
        steps.retain(|step| !std::ptr::eq(step.reason, &reasons::CONTROL_ARRIVES));
        for step in steps.iter_mut().filter(|step| step.subject.is_none() && step.reason.text.contains("{}"))
        {
            step.subject = self.subject_at(step.place);
        }
        steps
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
