//! The changes that the attributor makes to code.
//!
//! A round solves the module with `propagate`, and then edits all bodies side by side. Forwarding a
//! load in the order of execution can tell the solver something new, so rounds go on while it does.

mod actions;
mod constants;
mod control;
mod dead_arguments;
mod forward;
mod heap_to_stack;
mod sure_free;

use llume_flow::{BodyUses, GlobalUses};
use llume_ir::{Body, Context, Func, GlobalId, InstId, Module, Place, Report, parallel};
use llume_memory_builtins::Builtins;
use rustc_hash::FxHashSet;

pub(crate) use self::actions::ALL as ACTIONS;
use self::forward::Accessors;
use self::heap_to_stack::Stack;
use crate::Options;
use crate::propagate::{LocationId, ModuleInfo, Solution};

/// Rounds stop once they have looked at this many instructions, and at least `LEAST_ROUNDS` are done.
/// Only a chain of loads that each depend on the one before needs more than a few.
const WORK_BUDGET: usize = 1 << 18;
const LEAST_ROUNDS: usize = 3;

/// What a round did to one body, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    None,
    Edited,
    /// Another round may find more.
    Enabling,
}

impl Progress {
    fn raise(&mut self, to: Self) {
        *self = to.max(*self);
    }
}

/// What the edits of one round go by.
struct Round<'a> {
    solution: &'a Solution,
    info: &'a ModuleInfo,
    accessors: Accessors,
    stale: FxHashSet<LocationId>,
    stack: &'a Stack,
    max_stack_bytes: u64,
    /// How many rounds came before.
    number: usize,
}

/// The changes to one module, before and after its attributes are deduced.
pub(crate) struct Transformer {
    info: ModuleInfo,
}

impl Transformer {
    /// Propagates constants, forwards memory, moves allocations to the stack and deletes what that leaves dead.
    pub(crate) fn simplify(module: &mut Module, options: &Options, report: &mut Report) -> Self {
        let stack = Stack::prepare(module.context_mut());
        let mut info = ModuleInfo::new(module, options);
        remove_dead_globals(module, &mut info.uses, report);
        let size: usize = module.funcs().map(|f| f.inst_capacity()).sum();
        let mut outdated = None;
        for number in 0..LEAST_ROUNDS.max(WORK_BUDGET / size.max(1)) {
            // The solver has one thread. Another one does meanwhile what can be done without it.
            let (solution, ()) = parallel::join(
                || Solution::new(module, &info, options, outdated.take()),
                || module.funcs().for_each(|f| f.build_use_lists()),
            );
            let round = Round::new(module, &solution, &info, &stack, options, number);
            let edits = edit_bodies(module, report, |cx, body, report| round.edit(cx, body, report));
            let progress = edits.commit(module, &mut info.uses, report);
            outdated = Some(solution);
            if progress < Progress::Enabling {
                break;
            }
        }
        parallel::join(|| dead_arguments::stop_passing(module, &mut info, report), || drop(outdated));
        if report.keeps(llume_ir::Outcome::Missed) {
            let solution = Solution::new(module, &info, options, None);
            let round = Round::new(module, &solution, &info, &stack, options, 0);
            module.run_on_bodies(report, |cx, body, report| round.explain_heap(Func::new(cx, body), report));
        }
        stack.remove_unused_intrinsics(module, &info.uses);
        Self { info }
    }

    /// Deletes the calls, unwind edges and functions that deduced attributes show to be needless. It also
    /// makes the calls direct that have one possible callee, given as function, call and callee, by function.
    pub(crate) fn clean_up(
        mut self,
        module: &mut Module,
        sole_callees: &[(GlobalId, InstId, GlobalId)],
        report: &mut Report,
    ) {
        let edits = edit_bodies(module, report, |cx, body, report| {
            let (function, mut progress) = (body.function(), Progress::None);
            let own = &sole_callees[sole_callees.partition_point(|sole| sole.0 < function)..];
            for &(_, call, callee) in own.iter().take_while(|sole| sole.0 == function) {
                if constants::may_call_directly(Func::new(cx, body), call, callee.into()) {
                    report.did(&actions::DIRECT_CALL, body, call);
                    body.set_operand(call, 0, callee);
                    progress = Progress::Edited;
                }
            }
            progress.raise(constants::use_returned_arguments(cx, body, report));
            progress.raise(control::drop_unused_unwind_edges(cx, body, report));
            progress.raise(delete_dead_code(cx, body, &self.info.builtins, report, |_, _| {}));
            body.drop_use_lists();
            progress
        });
        edits.commit(module, &mut self.info.uses, report);
    }
}

/// What editing all bodies came to.
#[must_use = "the uses of globals are stale until it is committed"]
struct EditedBodies {
    progress: Progress,
    changed: Vec<(GlobalId, BodyUses)>,
}

/// Edits every body that may be optimized, on all threads.
fn edit_bodies(
    module: &mut Module,
    report: &mut Report,
    edit: impl Fn(&Context, &mut Body, &mut Report) -> Progress + Sync,
) -> EditedBodies {
    let results = module.map_bodies_mut(|cx, body| {
        let mut own = report.fork();
        let progress =
            if cx.may_optimize(body.function()) { edit(cx, body, &mut own) } else { Progress::None };
        let uses = (progress > Progress::None).then(|| (body.function(), BodyUses::of(Func::new(cx, body))));
        (own, progress, uses)
    });
    let mut edited = EditedBodies { progress: Progress::None, changed: Vec::new() };
    for (own, progress, uses) in results {
        report.absorb(own);
        edited.progress.raise(progress);
        edited.changed.extend(uses);
    }
    edited
}

impl EditedBodies {
    /// Brings `uses` up to date, and deletes the globals that the edits left dead.
    fn commit(self, module: &mut Module, uses: &mut GlobalUses, report: &mut Report) -> Progress {
        self.changed.into_iter().for_each(|(function, own)| uses.update(function, own));
        remove_dead_globals(module, uses, report);
        self.progress
    }
}

fn remove_dead_globals(module: &mut Module, uses: &mut GlobalUses, report: &mut Report) {
    for id in uses.dead_globals(module.context()) {
        let is_function = module.context().function(id).is_some();
        report.did_at(
            if is_function { &actions::DELETE_FUNCTION } else { &actions::DELETE_GLOBAL },
            Place::Global(id),
        );
        module.remove_global(id);
        uses.remove(id);
    }
    uses.refresh(module.context());
}

/// Runs `dce`, and reports under this pass's name. `deleting` sees each dead instruction first.
fn delete_dead_code(
    cx: &Context,
    body: &mut Body,
    builtins: &Builtins,
    report: &mut Report,
    mut deleting: impl FnMut(Func, InstId),
) -> Progress {
    let changed = llume_simplify::sweep(cx, body, builtins, |f, inst| {
        deleting(f, inst);
        let action = match f.call(inst) {
            Some(_) if builtins.allocation(f, inst).is_some() => &actions::DELETE_ALLOCATION,
            Some(call) if call.intrinsic().is_none() => &actions::DELETE_CALL,
            _ => &actions::DELETE_INSTRUCTION,
        };
        report.did(action, f.body, inst);
    });
    if changed { Progress::Edited } else { Progress::None }
}

impl<'a> Round<'a> {
    fn new(
        module: &Module,
        solution: &'a Solution,
        info: &'a ModuleInfo,
        stack: &'a Stack,
        options: &Options,
        number: usize,
    ) -> Self {
        Self {
            solution,
            info,
            accessors: Accessors::new(module, info, solution),
            stale: constants::stale_objects(module, solution),
            stack,
            max_stack_bytes: options.max_heap_to_stack_size,
            number,
        }
    }

    fn edit(&self, cx: &Context, body: &mut Body, report: &mut Report) -> Progress {
        if !self.solution.is_executable(body.function()) {
            return Progress::None;
        }
        let mut progress = self.prune(cx, body, report);
        progress.raise(self.substitute(cx, body, report));
        progress.raise(self.forward(cx, body, report));
        progress.raise(self.move_to_stack(cx, body, report));
        if progress == Progress::None && self.number > 0 {
            return progress;
        }
        let mut read_less = false;
        let swept = delete_dead_code(cx, body, &self.info.builtins, report, |f, inst| {
            read_less |= f.mod_ref(inst).reads()
                && f.operands(inst).iter().any(|&it| self.solution.value(f, it).pointer().is_some());
        });
        progress.max(if read_less { Progress::Enabling } else { swept })
    }
}
