//! Turns candidates into findings: one for each place in the source, in words, the most costly first.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use indexmap::IndexMap;
use llume_ir::{GlobalId, Place, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::advice::{self, Callee};
use crate::baseline;
use crate::candidates::{Candidate, Verdict};
use crate::cost::Costs;
use crate::describe::Describer;
use crate::diagnostics::{Cause, Explanation, Finding, FindingKind, Hidden, RootCause};
use crate::options::Options;
use crate::printable::printable;
use crate::trace::Tracer;
use crate::transfer::bytes_moved;

/// Where findings are wanted. The narrower it is, the less is hidden.
pub(crate) enum Scope {
    Module,
    Functions(FxHashSet<GlobalId>),
    Instructions(Vec<Place>),
}

/// The findings of a module.
#[derive(Default)]
pub(crate) struct Findings {
    pub(crate) shown: Vec<Finding>,
    pub(crate) hidden: Hidden,
    /// The hidden ones themselves, if a baseline may have them.
    pub(crate) unshown: Vec<Finding>,
}

/// Puts candidates in words.
pub(crate) struct Writer<'a, 'm> {
    pub(crate) tracer: Tracer<'m>,
    pub(crate) describer: &'a mut Describer<'m>,
    pub(crate) costs: &'a Costs,
}

impl Writer<'_, '_> {
    pub(crate) fn findings(
        &mut self,
        mut candidates: Vec<Candidate>,
        options: &Options,
        scope: &Scope,
    ) -> Findings {
        candidates.retain(|it| match scope {
            Scope::Module => it.kind != FindingKind::Freeze || options.show_all || options.baseline.is_some(),
            Scope::Functions(functions) => functions.contains(&it.func.id()),
            Scope::Instructions(places) => places.contains(&it.place()),
        });
        let shows_all = options.show_all || matches!(scope, Scope::Instructions(_));
        let is_asked = options.query.is_asked();
        let mut findings = Findings::default();
        let mut lines = FxHashMap::default();
        for (candidate, places) in self.one_for_each_place(candidates) {
            let is_in_library = !is_asked && self.describer.is_in_library(candidate.func, candidate.inst);
            let sites = || places.iter().map(|&(place, _)| self.describer.site(place)).collect();
            let instances = Vec::from_iter(options.baseline.is_some().then(sites));
            let is_unasked_freeze = candidate.kind == FindingKind::Freeze && !is_asked;
            if !shows_all && (is_in_library || is_unasked_freeze || candidate.verdict != Verdict::Missed) {
                match candidate.verdict {
                    _ if is_unasked_freeze => {}
                    _ if is_in_library => findings.hidden.in_library += 1,
                    Verdict::Intended => findings.hidden.by_nature += 1,
                    Verdict::PartOfStore | Verdict::Missed => {}
                }
                findings.unshown.extend(
                    options.baseline.is_some().then(|| Finding { instances, ..self.finding(&candidate) }),
                );
                continue;
            }
            let mut finding = Finding { instances, ..self.finding(&candidate) };
            let alike = places.into_iter().filter(|&(_, verdict)| verdict == candidate.verdict);
            finding.memory = alike.filter_map(|(place, _)| self.describer.memory_name(place)).collect();
            finding.memory.sort();
            finding.memory.dedup();
            let line = finding.explanation.site.location.as_ref().map(|at| (at.file.clone(), at.line));
            let line = line.ok_or(candidate.place());
            match lines.entry((line, finding.kind, finding.explanation.causes.clone())) {
                Entry::Occupied(same) => {
                    let first: &mut Finding = &mut findings.shown[*same.get()];
                    first.cost += finding.cost;
                    finding.memory.retain(|name| !first.memory.contains(name));
                    first.memory.append(&mut finding.memory);
                    first.instances.append(&mut finding.instances);
                }
                Entry::Vacant(entry) => {
                    entry.insert(findings.shown.len());
                    findings.shown.push(finding);
                }
            }
        }
        for finding in &mut findings.shown {
            finding.share = self.costs.share(finding.cost);
        }
        findings
    }

    /// Inlining and unrolling make many instructions of one expression. The most costly speaks for all, and comes
    /// with the places of all.
    fn one_for_each_place<'m>(
        &mut self,
        mut candidates: Vec<Candidate<'m>>,
    ) -> impl Iterator<Item = (Candidate<'m>, Vec<(Place, Verdict)>)> + use<'m> {
        candidates.sort_by(|a, b| a.verdict.cmp(&b.verdict).then(b.cost.total_cmp(&a.cost)));
        let mut places: IndexMap<_, (Candidate, Vec<_>)> = IndexMap::new();
        for candidate in candidates {
            // What a pass has made has no line of its own in the IR, so places there are told apart by instruction.
            let source = self.describer.site(candidate.place()).location.filter(|at| !at.is_in_ir);
            let place = source.map(|at| (at.file, at.line, at.column)).ok_or(candidate.place());
            let (own, verdict, cost) = (candidate.place(), candidate.verdict, candidate.cost);
            let (first, all) = places.entry((candidate.kind, place)).or_insert((candidate, Vec::new()));
            if !all.is_empty() && first.verdict == verdict {
                first.cost += cost;
            }
            all.push((own, verdict));
        }
        places.into_values()
    }

    fn finding(&mut self, candidate: &Candidate) -> Finding {
        let Candidate { kind, func, inst, loop_depth, cost, unlisted_blockers, .. } = *candidate;
        let effect = candidate.charged_for.unwrap_or(candidate.place());
        let blockers: Vec<_> =
            candidate.blockers.iter().map(|steps| self.tracer.complete(effect, steps)).collect();
        let mut chains = blockers.iter().map(|steps| self.describer.causes(steps));
        let causes = chains.next().unwrap_or_default();
        // Unrolling repeats a blocker at one place in the source.
        let look = |chain: &[Arc<Cause>]| {
            chain.iter().map(|it| (it.message.clone(), it.site.location.clone())).collect::<Vec<_>>()
        };
        let mut seen = FxHashSet::from_iter([look(&causes)]);
        let other_blockers = chains.filter(|chain| seen.insert(look(chain))).collect();
        let callee_steps =
            blockers.first().map(|steps| self.tracer.why_callee_writes(steps)).unwrap_or_default();
        let mut callee_causes = self.describer.causes(&callee_steps);
        if callee_causes.last() == causes.last() {
            callee_causes.clear();
        }
        let callee = func.call(inst).and_then(|call| call.direct_callee());
        let charged_for =
            candidate.charged_for.and(callee).map(|callee| self.describer.global_name(callee).to_string());
        let explanation = Explanation {
            message: self.message(candidate),
            site: self.describer.site(candidate.place()),
            causes,
            help: None,
        };
        let mut finding = Finding {
            kind,
            id: String::new(),
            loop_depth,
            cost,
            share: None,
            explanation,
            memory: Vec::new(),
            other_blockers,
            unlisted_blockers,
            callee_causes,
            charged_for,
            instances: Vec::new(),
        };
        finding.id = baseline::fingerprint(&finding);
        if candidate.verdict != Verdict::Intended {
            finding.explanation.help = self.help(candidate, &finding);
        }
        finding
    }

    fn help(&self, candidate: &Candidate, finding: &Finding) -> Option<String> {
        let (func, call) = (candidate.func, candidate.func.call(candidate.inst));
        let is_unknown =
            |callee| func.cx.global(callee).is_declaration() && !self.describer.is_library(callee);
        let may_allocate = call.filter(|call| {
            func.cx.is_ptr(func.ty(candidate.inst))
                && func.mod_ref(candidate.inst).writes()
                && call.direct_callee().is_some_and(is_unknown)
        });
        let is_integer = |&arg: &_| matches!(func.cx.ty(func.type_of(arg)), Type::Int(_));
        let callee = Callee {
            symbol: &call.map(|call| printable(call.callee_name())).unwrap_or_default(),
            size_argument: may_allocate.and_then(|call| call.args.iter().position(is_integer)),
            usual_target: self
                .costs
                .usual_target(func, candidate.inst)
                .filter(|_| candidate.charged_for.is_none()),
        };
        advice::on_finding(finding, &callee, self.describer.language())
    }

    fn message(&mut self, candidate: &Candidate) -> String {
        let Candidate { func, inst, .. } = *candidate;
        let function = self.describer.global_name(func.id());
        let callee =
            func.call(inst).and_then(|call| call.callee.as_global()).map(|id| self.describer.global_name(id));

        match (candidate.kind, callee) {
            (FindingKind::Allocation, _) => format!("an allocation in `{function}` stays on the heap"),
            (FindingKind::Copy, _) => {
                match bytes_moved(func, inst).filter(|_| candidate.charged_for.is_none()) {
                    Some(bytes) => format!("a copy of {bytes} bytes stays in `{function}`"),
                    None => format!("a copy stays in `{function}`"),
                }
            }
            (FindingKind::Load, _) => format!("a load stays in a loop of `{function}`"),
            (FindingKind::Store, _) => format!("a store stays in a loop of `{function}`"),
            (FindingKind::Call, Some(callee)) => {
                format!("a call of `{callee}` stays in a loop of `{function}`")
            }
            (FindingKind::Call, None) => format!("a call stays in a loop of `{function}`"),
            (FindingKind::IndirectCall, _) => format!("a repeated call in `{function}` stays indirect"),
            (FindingKind::Freeze, _) => format!("a `freeze` stays in `{function}`"),
        }
    }
}

pub(crate) fn rank(findings: &mut [Finding]) {
    findings.sort_by(|a, b| b.cost.total_cmp(&a.cost).then_with(|| position(a).cmp(&position(b))));
}

/// The order of findings with the same cost.
fn position(finding: &Finding) -> impl Ord {
    let at = finding.explanation.site.location.as_ref();
    (Reverse(finding.loop_depth), at.map(|at| (&at.file, at.line, at.column)), finding.kind)
}

pub(crate) fn root_causes(findings: &[Finding]) -> Vec<RootCause> {
    let mut counts: IndexMap<&Arc<Cause>, usize> = IndexMap::new();
    for cause in findings.iter().filter_map(|finding| finding.explanation.causes.last()) {
        *counts.entry(cause).or_default() += 1;
    }
    let mut roots: Vec<_> = counts
        .into_iter()
        .map(|(cause, findings)| RootCause { cause: Arc::clone(cause), findings })
        .collect();
    roots.sort_by_key(|root| Reverse(root.findings));
    roots
}
