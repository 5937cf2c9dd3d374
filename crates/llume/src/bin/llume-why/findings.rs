//! Picks, from the remarks of the passes, what is worth the user's time.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use llume::flow::Flow;
use llume::ir::{Func, GlobalId, InstId, Intrinsic, Place, Remark, Report};

use crate::advice;
use crate::describe::Describer;
use crate::flags::Flags;
use crate::optimize::Optimizer;
use crate::story::{Cause, Finding, Missed, RootCause, Site, Story};
use crate::trace::Tracer;

struct Candidate<'a> {
    kind: Missed,
    func: Func<'a>,
    inst: InstId,
    remark: &'a Remark,
    loop_depth: u32,
}

/// Where findings are wanted. The narrower it is, the less is hidden.
pub(crate) enum Scope {
    Module,
    Functions(Vec<GlobalId>),
    Instructions(Vec<Place>),
}

/// Adds the findings and their summary to the story.
pub(crate) fn collect(
    optimizer: &Optimizer,
    report: &Report,
    describer: &mut Describer,
    flags: &Flags,
    scope: &Scope,
    story: &mut Story,
) {
    let is_asked = flags.query.is_asked();
    let mut candidates = candidates(optimizer, report);
    candidates.retain(|it| match scope {
        Scope::Module => it.kind != Missed::Freeze || flags.shows_all,
        Scope::Functions(functions) => functions.contains(&it.func.id()),
        Scope::Instructions(places) => places.contains(&it.remark.place),
    });
    // Of those at one place the first is kept, so what may be hidden goes last.
    candidates.sort_by_key(|it| (it.stays_by_nature(), Reverse(it.loop_depth), it.kind == Missed::Load));

    let shows_all = flags.shows_all || matches!(scope, Scope::Instructions(_));
    let mut tracer = Tracer::new(optimizer.module(), is_asked);
    let (mut places, mut lines) = (HashSet::new(), HashSet::new());
    for candidate in candidates {
        let site = describer.site(candidate.remark.place);
        // What a pass has made has no line of its own in the IR, so places there are told apart by instruction.
        let source = site.location.clone().filter(|at| !at.is_in_ir);
        if !places.insert(source.ok_or(candidate.remark.place)) {
            continue;
        } else if !shows_all && site.in_library && !is_asked {
            story.hidden.in_library += 1;
        } else if !shows_all && candidate.stays_by_nature() {
            story.hidden.by_nature += 1;
        } else {
            let finding = candidate.explain(site, &mut tracer, describer);
            let line = finding.explanation.site.location.as_ref().map(|at| (at.file.clone(), at.line));
            if lines.insert((line, finding.kind, finding.explanation.causes.clone())) {
                story.findings.push(finding);
            }
        }
    }
    story.findings.sort_by_cached_key(|finding| {
        let at = finding.explanation.site.location.as_ref();
        (Reverse(finding.loop_depth), at.map(|at| (at.file.clone(), at.line, at.column)))
    });
    story.root_causes = root_causes(&story.findings);
    story.hidden.over_limit = story.findings.len().saturating_sub(flags.limit);
    story.findings.truncate(flags.limit);
}

fn candidates<'a>(optimizer: &'a Optimizer, report: &'a Report) -> Vec<Candidate<'a>> {
    let mut flows: HashMap<GlobalId, Flow> = HashMap::new();
    let candidate = |remark: &'a Remark| {
        let kind = match remark.action.name {
            "heap-to-stack" => Missed::Allocation,
            "hoist-load" => Missed::Load,
            "hoist-call" | "hoist-writing-call" => Missed::Call,
            "drop-freeze" => Missed::Freeze,
            _ => return None,
        };
        let Place::Inst(function, inst) = remark.place else { return None };
        // A later pass may have removed it after all.
        let func = optimizer.module().func(function).filter(|func| func.contains(inst))?;
        let flow = flows.entry(function).or_insert_with(|| Flow::new(func));
        Some(Candidate {
            kind,
            func,
            inst,
            remark,
            loop_depth: flow.loops().block_depth(func.block_of(inst)),
        })
    };
    report.remarks().iter().filter_map(candidate).collect()
}

impl Candidate<'_> {
    /// Whether it is in its loop to do something new on each trip, so that nobody would want it moved.
    fn stays_by_nature(&self) -> bool {
        let first = self.remark.steps.first();
        match first.map(|step| step.reason.name) {
            // The variable is declared in the loop.
            Some("may-write") => first.is_some_and(|step| self.is_lifetime_mark(step.place)),
            Some("writes" | "call-allocates") => true,
            Some("call-reads-and-writes" | "call-tied-to-place") => !self.func.is_used(self.inst),
            _ => false,
        }
    }

    fn is_lifetime_mark(&self, place: Place) -> bool {
        let Place::Inst(_, inst) = place else { return false };
        let intrinsic = self.func.call(inst).and_then(|call| call.intrinsic());
        matches!(intrinsic, Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd))
    }

    fn explain(&self, site: Site, tracer: &mut Tracer, describer: &mut Describer) -> Finding {
        let callee = self.func.call(self.inst).and_then(|call| call.callee.as_global());
        let function = describer.global_name(self.func.id());
        let message = match (self.kind, callee) {
            (Missed::Allocation, _) => format!("an allocation in `{function}` stays on the heap"),
            (Missed::Load, _) => format!("a load stays in a loop of `{function}`"),
            (Missed::Call, Some(callee)) => {
                format!("a call of `{}` stays in a loop of `{function}`", describer.global_name(callee))
            }
            (Missed::Call, None) => format!("a call stays in a loop of `{function}`"),
            (Missed::Freeze, _) => format!("a `freeze` stays in `{function}`"),
        };
        let steps = tracer.complete(self.remark.place, &self.remark.steps);
        let mut explanation = describer.explanation(message, site, &steps);
        if self.kind == Missed::Load
            && steps.first().is_some_and(|step| step.reason.name.ends_with("may-write"))
        {
            explanation.help.get_or_insert_with(|| advice::COPY.into());
        }
        let mut callee_causes = describer.causes(&tracer.why_callee_writes(&steps));
        if callee_causes.last() == explanation.causes.last() {
            callee_causes.clear();
        }
        Finding { kind: self.kind, loop_depth: self.loop_depth, explanation, callee_causes }
    }
}

fn root_causes(findings: &[Finding]) -> Vec<RootCause> {
    let mut positions: HashMap<&Cause, usize> = HashMap::new();
    let mut roots: Vec<RootCause> = Vec::new();
    for cause in findings.iter().filter_map(|finding| finding.explanation.causes.last()) {
        let position = *positions.entry(cause).or_insert_with(|| {
            roots.push(RootCause { cause: cause.clone(), findings: 0 });
            roots.len() - 1
        });
        roots[position].findings += 1;
    }
    roots.sort_by_key(|root| Reverse(root.findings));
    roots
}
