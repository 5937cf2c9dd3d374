//! Solves again only the bodies in which an edit may have opened a way, each by itself and all side by side.
//!
//! ```llvm
//! define internal i32 @f() { ... }   ; forwarding a load leaves `ret i32 7`
//! %r = call i32 @f()                 ; so the caller is solved again, and %r becomes 7
//! ```
//!
//! This is a worklist of functions over their summaries. A body is solved and edited until nothing more follows.
//! If it then has a constant result or fewer exits, its callers are next. If all calls of a function now pass one constant, that
//! function is. Each step is sound by itself, since summaries stay true, so the work may stop anywhere.
//!
//! It does not follow values through globals or through a caller's memory. That takes a solve of the whole module.

use llume_flow::{BodyUses, CallSites};
use llume_ir::{ArgId, Attr, Body, Context, Func, GlobalId, Module, Report, Table, Value, parallel};

use super::heap_to_stack::Stack;
use super::round::{CalleeFacts, Round};
use super::{EditedBodies, Progress, delete_dead_code};
use crate::Options;
use crate::analysable::is_analysable;
use crate::propagate::{Exits, ModuleInfo, SingleBody, Solution};

/// A body is solved by itself this often, or as often as fits in `WORK_PER_BODY` instructions.
const LEAST_SOLVES: usize = 8;
const WORK_PER_BODY: usize = 1 << 14;

/// The constants that all calls of a function pass, in the order of its parameters.
type Arguments = Vec<(ArgId, Value)>;

/// A function to solve again.
struct Job {
    arguments: Arguments,
    /// How often it has been solved by itself.
    solves: usize,
}

pub(super) struct Incremental<'a> {
    pub info: &'a ModuleInfo,
    pub options: &'a Options,
    pub stack: &'a Stack,
    pub callees: &'a mut CalleeFacts,
    /// How often each body has been solved by itself.
    pub solves: &'a mut Table<GlobalId, usize>,
}

impl Incremental<'_> {
    /// Starts from the functions in which the whole module's solution has `enabled` something.
    pub(super) fn run(
        self,
        module: &mut Module,
        mut enabled: Vec<GlobalId>,
        report: &mut Report,
    ) -> EditedBodies {
        // `info.uses` stays as it is meanwhile. So a function that gains a direct call still counts as exposed.
        let calls = CallSites::new(&self.info.uses);
        let mut called: Vec<GlobalId> = module.funcs().map(Func::id).collect();
        let mut edited = Vec::new();
        while !enabled.is_empty() || !called.is_empty() {
            let jobs = self.jobs(module, &calls, std::mem::take(&mut enabled), std::mem::take(&mut called));
            let results = module.map_some_bodies_mut(&jobs, |cx, body, job| {
                let mut own = report.fork();
                (self.solve_and_edit(cx, body, job, &mut own), own)
            });
            for (&(function, _), (result, own)) in jobs.iter().zip(results) {
                report.absorb(own);
                self.solves[function] = result.solves;
                if let Some((summary, later)) = self.callees.summaries[function].as_mut().zip(result.exits)
                    && summary.refine(later)
                {
                    enabled.extend(calls.of(function).iter().map(|&(caller, _)| caller));
                }
                if result.is_edited {
                    edited.push(function);
                    let own_calls = self.info.uses.of_body(function).map_or(&[][..], BodyUses::calls);
                    called.extend(own_calls.iter().map(|&(callee, _)| callee));
                }
            }
        }
        let changed = parallel::map(&sorted(edited), |&id| Some((id, BodyUses::of(module.func(id)?))));
        EditedBodies { enabled, changed: changed.into_iter().flatten().collect() }
    }

    /// The `enabled` functions, and those of the `called` that now have a constant argument.
    fn jobs(
        &self,
        module: &Module,
        calls: &CallSites,
        enabled: Vec<GlobalId>,
        called: Vec<GlobalId>,
    ) -> Vec<(GlobalId, Job)> {
        let enabled = sorted(enabled);
        let job = |&function: &GlobalId| {
            let f = module.func(function).filter(|f| f.cx.may_optimize(function))?;
            let solves = Some(self.solves[function]).filter(|&solves| solves < most_solves(f.body))?;
            let arguments = constant_arguments(module, self.info, calls, f);
            (!arguments.is_empty() || enabled.binary_search(&function).is_ok())
                .then_some((function, Job { arguments, solves }))
        };
        parallel::map(&sorted([&enabled[..], &called].concat()), job).into_iter().flatten().collect()
    }

    fn solve_and_edit(&self, cx: &Context, body: &mut Body, job: &Job, report: &mut Report) -> Outcome {
        let mut outcome = Outcome { exits: None, is_edited: false, solves: job.solves };
        for _ in job.solves..most_solves(body) {
            let func = Func::new(cx, body);
            let single = SingleBody { func, arguments: &job.arguments, summaries: &self.callees.summaries };
            let solution = Solution::of_body(single, self.info, self.options);
            (outcome.exits, outcome.solves) = (solution.exits(func.id()), outcome.solves + 1);
            let round = Round::new(&[func], &solution, self.info, self.callees, self.stack);
            let progress = round.edit(cx, body, report);
            if progress > Progress::None {
                outcome.is_edited = true;
                delete_dead_code(cx, body, &self.info.builtins, report);
            }
            if progress < Progress::Enabling {
                break;
            }
        }
        outcome
    }
}

/// What came of a [`Job`].
struct Outcome {
    exits: Option<Exits>,
    is_edited: bool,
    solves: usize,
}

fn most_solves(body: &Body) -> usize {
    LEAST_SOLVES.max(WORK_PER_BODY / body.inst_capacity())
}

fn sorted(mut functions: Vec<GlobalId>) -> Vec<GlobalId> {
    functions.sort_unstable();
    functions.dedup();
    functions
}

/// The parameters of `f` that are still used, although all calls pass the same constant.
fn constant_arguments(module: &Module, info: &ModuleInfo, calls: &CallSites, f: Func) -> Arguments {
    if info.uses.is_exposed(f.id()) || !is_analysable(f.cx, f.id()) {
        return Vec::new();
    }
    let remaining_calls = || {
        calls
            .of(f.id())
            .iter()
            .filter_map(|&(caller, inst)| module.func(caller).filter(|it| it.contains(inst))?.call(inst))
    };
    let constant = |param: ArgId| {
        let constant = Some(remaining_calls().next()?.args[param.index()]).filter(|it| it.is_constant())?;
        let attrs = f.arg_attrs(param);
        let is_plain = !attrs.passes_copy()
            && !attrs.has(Attr::SwiftError)
            && !info.builtins.frees_parameter(f.cx, f.id(), param.index());
        let agrees = |call: llume_ir::Call| {
            call.args[param.index()] == constant && info.may_replace_param(constant, &call, f, param)
        };
        (is_plain && remaining_calls().all(agrees) && f.is_used(param)).then_some((param, constant))
    };
    f.args().filter_map(constant).collect()
}
