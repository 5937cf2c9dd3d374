//! Allocations that stay on the heap.

use llume_capture_tracking::{Way, classify_use};
use llume_ir::{Attr, Components, InstId, Reason, Remark, Step, Use};
use rustc_hash::FxHashSet;

use super::{Function, Search};
use crate::diagnostics::FindingKind;
use crate::reasons;

/// How many uses of one allocation are looked at, and how many ways out are listed.
const MOST_USES: usize = 512;
const MOST_LISTED: usize = 24;

impl<'m> Search<'_, 'm> {
    /// The attributor has a remark for each obstacle, but names only one way by which the pointer gets out.
    pub(super) fn allocation(&mut self, f: &mut Function<'_, 'm>, inst: InstId, remarks: &[&Remark]) {
        let mut blockers: Vec<Vec<Step>> = Vec::new();
        for remark in remarks.iter().filter(|remark| !remark.steps.is_empty()) {
            if !blockers.contains(&remark.steps) {
                blockers.push(remark.steps.clone());
            }
        }
        let is_way_out = |step: &Step| match step.reason.name {
            "too-tangled" => true,
            "freed-by-other-family" => false,
            _ => step.place != f.func.place(inst),
        };
        let mut others =
            if blockers.iter().flatten().any(is_way_out) { self.ways_out(f, inst) } else { Vec::new() };
        // A call that may keep the pointer may also free it, and that is a second blocker.
        let is_told = |other: &Step| {
            let frees =
                |root: &Step| matches!(root.reason.name, "passed-to-freeing-call" | "freed-elsewhere");
            let mut through_it =
                blockers.iter().filter(|chain| chain.iter().any(|step| step.place == other.place));
            through_it.any(|chain| !frees(other) || chain.last().is_some_and(frees))
        };
        others.retain(|other| !is_told(other));
        blockers.extend(others.iter().take(MOST_LISTED).map(|&step| vec![step]));
        // That an inline function proves nothing is true, but inlining it would only bring out the next blocker.
        let blames_inline = |chain: &Vec<Step>| {
            let callee = chain.last().and_then(|root| root.subject?.as_global());
            callee.is_some_and(|id| {
                !f.func.cx.global(id).is_declaration()
                    && f.func.cx.function(id).is_some()
                    && !f.func.cx.has_exact_definition(id)
            })
        };
        blockers.sort_by_key(blames_inline);
        let mut found =
            f.candidate(FindingKind::Allocation, inst, self.costs.allocation(f.func, inst), blockers);
        found.unlisted_blockers = others.len().saturating_sub(MOST_LISTED);
        self.found.push(found);
    }

    /// The uses in the allocating function that let the pointer out, or may free it.
    fn ways_out(&self, f: &Function, allocation: InstId) -> Vec<Step> {
        let (func, mut steps) = (f.func, Vec::new());
        let (mut seen, mut pending) = (FxHashSet::from_iter([allocation]), vec![allocation]);
        let mut budget = 0..MOST_USES;
        while let Some(pointer) = pending.pop() {
            for (used, _) in func.uses(pointer).zip(&mut budget) {
                if classify_use(func, used).flows.intersects(Components::PROVENANCE) && seen.insert(used.user)
                {
                    pending.push(used.user);
                }
                if self.facts.builtins().deallocation(func, used.user).is_none() {
                    let step = |reason| {
                        let step = Step::new(func.place(used.user), reason);
                        func.call(used.user).map_or(step, |call| step.about(call.callee))
                    };
                    steps.extend(
                        reasons_at(f, used).into_iter().flatten().map(|reason| (used.user, step(reason))),
                    );
                }
            }
        }
        steps.sort_by_key(|&(inst, _)| inst);
        steps.dedup();
        steps.into_iter().map(|(_, step)| step).collect()
    }
}

fn reasons_at(f: &Function, used: Use) -> [Option<&'static Reason>; 2] {
    let effect = classify_use(f.func, used);
    let escapes = (effect.captured | effect.returned).intersects(Components::PROVENANCE);
    let escape = match effect.how {
        Way::Stored => Some(&reasons::STORED),
        Way::Passed => Some(&reasons::MAY_BE_KEPT),
        Way::Returned => Some(&reasons::RETURNED),
        Way::Converted => Some(&reasons::BECOMES_INTEGER),
        _ => None,
    };
    let may_free = f.func.call(used.user).is_some_and(|call| {
        let is_spared =
            call.arg_position(used.operand).is_none_or(|position| call.arg(position).has(Attr::NoFree));
        call.intrinsic().is_none()
            && call.memory().overall().writes()
            && !call.has(Attr::NoFree)
            && !is_spared
    });
    [escape.filter(|_| escapes), may_free.then_some(&reasons::MAY_BE_FREED)]
}
