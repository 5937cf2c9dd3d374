//! Solves again only the bodies in which an edit may have exposed constants, each by itself and all side by side.
//!
//! ```llvm
//! define internal i32 @f() { ... }   ; forwarding a load leaves `ret i32 7`
//! %r = call i32 @f()                 ; so the caller is solved again, and %r becomes 7
//! ```
//!
//! This is a worklist of functions over their summaries. A body is solved and edited until nothing more follows.
//! If it then has a constant result or fewer exits, its callers are next. If all calls of a function now pass one
//! constant, that function is. Each step is sound by itself, since summaries stay true, so the work may stop anywhere.
//!
//! It does not follow values through globals or through a caller's memory. That takes a solve of the whole module.

use llume_flow::{BodyUses, CallSites};
use llume_ir::{Body, Context, Func, GlobalId, Module, Report, Table, parallel};

use super::constant_arguments::{Arguments, ConstantArguments};
use super::heap_to_stack::Stack;
use super::rewriter::{CalleeFacts, Rewriter};
use super::{EditedBodies, Progress, SolveBudget, delete_dead_code};
use crate::Options;
use crate::propagate::{Exits, ModuleInfo, SingleBody, Solution};

/// How often a body may be solved by itself.
const SOLVES_PER_BODY: SolveBudget = SolveBudget { at_least: 8, instructions: 1 << 14 };

pub(super) struct Incremental<'a> {
    pub info: &'a ModuleInfo,
    pub options: &'a Options,
    pub stack: &'a Stack,
    pub callees: &'a mut CalleeFacts,
    /// How often each body has been solved by itself.
    pub solves: &'a mut Table<GlobalId, usize>,
}

/// What came of solving and editing one body.
#[derive(Default)]
struct BodyResult {
    solves: usize,
    exits: Option<Exits>,
    is_edited: bool,
}

impl Incremental<'_> {
    /// Starts from the `worklist` of functions in which the edits after a solve of the module may have exposed constants.
    pub(super) fn run(
        self,
        module: &mut Module,
        mut worklist: Vec<GlobalId>,
        report: &mut Report,
    ) -> EditedBodies {
        let calls = CallSites::new(&self.info.uses);
        let mut arguments = ConstantArguments::new(self.info, &calls);
        // The functions of which a call may have changed. At first that is all of them.
        let mut callees_to_recheck: Vec<GlobalId> = module.funcs().map(Func::id).collect();
        let mut edited = Vec::new();
        while !worklist.is_empty() || !callees_to_recheck.is_empty() {
            let must_solve = sorted(std::mem::take(&mut worklist));
            callees_to_recheck.extend(&must_solve);
            let candidates = sorted(std::mem::take(&mut callees_to_recheck));
            let jobs = self.jobs(module, &candidates, &must_solve, &mut arguments);
            let results = module.map_some_bodies_mut(&jobs, |cx, body, constants| {
                let mut own = report.fork();
                (self.solve_and_edit(cx, body, constants, &mut own), own)
            });
            for (&(function, _), (result, own)) in jobs.iter().zip(results) {
                report.absorb(own);
                self.solves[function] += result.solves;
                if let Some((summary, exits)) = self.callees.summaries[function].as_mut().zip(result.exits)
                    && summary.refine(exits)
                {
                    worklist.extend(calls.of(function).iter().map(|&(caller, _)| caller));
                }
                if result.is_edited {
                    edited.push(function);
                    let own_calls = self.info.uses.of_body(function).map_or(&[][..], BodyUses::calls);
                    callees_to_recheck.extend(own_calls.iter().map(|&(callee, _)| callee));
                }
            }
        }
        let changed = parallel::map(&sorted(edited), |&id| Some((id, BodyUses::of(module.func(id)?))));
        EditedBodies { enabled: Vec::new(), changed: changed.into_iter().flatten().collect() }
    }

    /// Those of the `candidates` that must be solved or have new constant arguments, each with its constants.
    fn jobs(
        &self,
        module: &Module,
        candidates: &[GlobalId],
        must_solve: &[GlobalId],
        arguments: &mut ConstantArguments,
    ) -> Vec<(GlobalId, Arguments)> {
        let may_solve = |f: &Func| f.cx.may_optimize(f.id()) && self.solves_left(f.body) > 0;
        let funcs = Vec::from_iter(candidates.iter().filter_map(|&it| module.func(it)).filter(may_solve));
        let jobs = funcs.iter().map(|f| f.id()).zip(arguments.of_each(module, &funcs));
        jobs.filter(|(function, constants)| {
            !constants.is_empty() || must_solve.binary_search(function).is_ok()
        })
        .collect()
    }

    fn solves_left(&self, body: &Body) -> usize {
        SOLVES_PER_BODY.solves_of(body.inst_capacity()).saturating_sub(self.solves[body.function()])
    }

    fn solve_and_edit(
        &self,
        cx: &Context,
        body: &mut Body,
        arguments: &Arguments,
        report: &mut Report,
    ) -> BodyResult {
        let mut result = BodyResult::default();
        for _ in 0..self.solves_left(body) {
            let func = Func::new(cx, body);
            let single = SingleBody { func, arguments, summaries: &self.callees.summaries };
            let solution = Solution::of_body(single, self.info, self.options);
            result.solves += 1;
            result.exits = solution.exits(func.id());
            let progress =
                Rewriter::new(&[func], &solution, self.info, self.callees, self.stack).edit(cx, body, report);
            if progress > Progress::None {
                result.is_edited = true;
                delete_dead_code(cx, body, &self.info.builtins, report);
            }
            if progress < Progress::Enabling {
                break;
            }
        }
        result
    }
}

fn sorted(mut functions: Vec<GlobalId>) -> Vec<GlobalId> {
    functions.sort_unstable();
    functions.dedup();
    functions
}
