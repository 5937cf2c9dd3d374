//! Finds what may be worth a finding, and all that blocks each, in the optimized module.
//!
//! The passes' remarks name the loads, calls and allocations that stay, with one cause each. This adds the other
//! blockers, looks for stores, copies and indirect calls, and marks what the programmer evidently intends.

mod allocations;
mod copies;
mod effects;
mod indirect_calls;
mod loops;

use indexmap::IndexMap;
use llume_alias_analysis::{AliasAnalysis, LoopAccesses, ModuleFacts};
use llume_flow::Flow;
use llume_ir::{Func, GlobalId, InstId, Module, Place, Remark, Report, Step};
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::effects::Effects;
use crate::cost::Costs;
use crate::diagnostics::FindingKind;

/// An instruction that stays in the code.
#[derive(Clone)]
pub(crate) struct Candidate<'m> {
    pub(crate) kind: FindingKind,
    pub(crate) func: Func<'m>,
    pub(crate) inst: InstId,
    pub(crate) loop_depth: u32,
    pub(crate) cost: f64,
    pub(crate) verdict: Verdict,
    /// A chain for each thing that blocks the optimization, not yet followed into callees.
    pub(crate) blockers: Vec<Vec<Step>>,
    pub(crate) unlisted_blockers: usize,
    /// If the instruction is a call that is charged for a cost inside a library, the instruction that has that cost.
    pub(crate) charged_for: Option<Place>,
}

/// Whether something was missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Missed,
    /// It is a load of what the loop also stores, and the finding for the store speaks for both.
    PartOfStore,
    /// The program needs it where it is.
    Intended,
}

impl Candidate<'_> {
    pub(crate) fn place(&self) -> Place {
        self.func.place(self.inst)
    }
}

/// What the search of every function goes by.
struct Search<'a, 'm> {
    facts: &'a ModuleFacts,
    costs: &'a Costs,
    effects: Effects<'a, 'm>,
    found: Vec<Candidate<'m>>,
}

/// One function, with its analyses.
struct Function<'a, 'm> {
    func: Func<'m>,
    flow: &'a Flow<'m>,
    aa: AliasAnalysis<'a>,
    /// The accesses of all its loops, once they are needed.
    accesses: Option<LoopAccesses>,
}

impl<'m> Function<'_, 'm> {
    fn candidate(
        &self,
        kind: FindingKind,
        inst: InstId,
        cost: f64,
        blockers: Vec<Vec<Step>>,
    ) -> Candidate<'m> {
        let loop_depth = self.flow.loops().block_depth(self.func.block_of(inst));
        let (verdict, unlisted_blockers, charged_for) = (Verdict::Missed, 0, None);
        Candidate {
            kind,
            func: self.func,
            inst,
            loop_depth,
            cost,
            verdict,
            blockers,
            unlisted_blockers,
            charged_for,
        }
    }
}

type RemarksOfFunction<'r> = IndexMap<(FindingKind, InstId), Vec<&'r Remark>, FxBuildHasher>;

/// `is_library` tells the functions of system headers and libraries.
pub(crate) fn find<'m>(
    module: &'m Module,
    report: &Report,
    facts: &ModuleFacts,
    costs: &Costs,
    is_library: &dyn Fn(GlobalId) -> bool,
) -> Vec<Candidate<'m>> {
    let mut remarks = by_function(report);
    let mut search = Search { facts, costs, effects: Effects::new(module, is_library), found: Vec::new() };
    for func in module.funcs().filter(|func| func.cx.may_optimize(func.id())) {
        let flow = Flow::new(func);
        let function =
            &mut Function { func, flow: &flow, aa: AliasAnalysis::new(&flow, facts), accesses: None };
        let stored = search.stores_in_loops(function);
        // A later pass may have removed the instruction after all.
        let remarks =
            remarks.remove(&func.id()).into_iter().flatten().filter(|((_, inst), _)| func.contains(*inst));
        for ((kind, inst), remarks) in remarks {
            let latest = &remarks[remarks.len() - 1].steps;
            match kind {
                FindingKind::Allocation => search.allocation(function, inst, &remarks),
                FindingKind::Load => search.load_in_loop(function, inst, latest, &stored),
                FindingKind::Call => search.call_in_loop(function, inst, latest),
                _ => search.found.push(function.candidate(kind, inst, 0.0, vec![latest.clone()])),
            }
        }
        for (inst, _) in func.calls() {
            search.copy(function, inst);
            search.indirect_call(function, inst);
        }
    }
    search.found
}

fn by_function(report: &Report) -> FxHashMap<GlobalId, RemarksOfFunction<'_>> {
    let mut functions: FxHashMap<GlobalId, RemarksOfFunction> = FxHashMap::default();
    for remark in report.remarks() {
        let kind = match remark.action.name {
            "heap-to-stack" => FindingKind::Allocation,
            "hoist-load" => FindingKind::Load,
            "hoist-call" | "hoist-writing-call" => FindingKind::Call,
            "drop-freeze" => FindingKind::Freeze,
            _ => continue,
        };
        if let Place::Inst(function, inst) = remark.place {
            functions.entry(function).or_default().entry((kind, inst)).or_default().push(remark);
        }
    }
    functions
}
