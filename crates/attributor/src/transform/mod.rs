//! The changes that the attributor makes to code.
//!
//! A round solves the module with `propagate`, and then edits all bodies side by side. Forwarding a
//! load in the order of execution can tell the solver something new, and [`incremental`] follows that up.

mod actions;
mod constant_arguments;
mod constants;
mod control;
mod dead_arguments;
mod forward;
mod heap_to_stack;
mod incremental;
mod rewriter;
mod sure_free;
mod unchanged_variables;
mod unread_writes;
pub(crate) mod weaken;

use std::ops::ControlFlow;

use llume_flow::{BodyUses, GlobalUses};
use llume_ir::{Body, Context, Func, GlobalId, InstId, Module, Outcome, Place, Report, Table};
use llume_memory_builtins::Builtins;

pub(crate) use self::actions::ACTIONS;
use self::heap_to_stack::Stack;
use self::incremental::Incremental;
use self::rewriter::{CalleeFacts, Rewriter};
use self::unchanged_variables::has_unchanged_variable;
use crate::Options;
use crate::propagate::{ModuleInfo, Solution};

/// How often the whole module may be solved. The limit keeps the time linear for any input.
const ROUNDS: SolveBudget = SolveBudget { at_least: 8, instructions: 1 << 18 };
/// How often writes are deleted whose last reader has gone, for each round.
const DELETIONS_PER_ROUND: usize = 8;
/// A module of up to this many instructions is cheap enough to solve whole after any edit that may lead further.
const SMALL_MODULE: usize = 1 << 13;

/// Small code may be solved more often than large code.
struct SolveBudget {
    at_least: usize,
    /// How many instructions all solves together may cover.
    instructions: usize,
}

impl SolveBudget {
    fn solves_of(&self, size: usize) -> usize {
        self.at_least.max(self.instructions / size.max(1))
    }
}

/// What a round did to one body, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    None,
    Edited,
    /// Another round may find more.
    Enabling,
}

impl Progress {
    fn edited_if(has_changed: bool) -> Self {
        if has_changed { Self::Edited } else { Self::None }
    }

    fn raise(&mut self, to: Self) {
        *self = to.max(*self);
    }
}

/// The changes to one module, before and after its attributes are deduced.
pub(crate) struct Transformer<'a> {
    options: &'a Options,
    info: ModuleInfo,
    stack: Stack,
    /// How many instructions the module had.
    size: usize,
    /// How often each body has been solved by itself.
    solves: Table<GlobalId, usize>,
}

impl<'a> Transformer<'a> {
    /// Propagates constants, forwards memory, moves allocations to the stack and deletes what that leaves dead.
    pub(crate) fn simplify(module: &mut Module, options: &'a Options, report: &mut Report) -> Self {
        let stack = Stack::prepare(module.context_mut(), options.max_heap_to_stack_size);
        let mut info = ModuleInfo::new(module, options);
        remove_dead_globals(module, &mut info.uses, report);
        weaken::weaken(module, &info.uses, report);
        let size: usize = module.funcs().map(|f| f.inst_capacity()).sum();
        let solves = Table::filled(module.context().global_capacity(), 0);
        let mut this = Self { options, info, stack, size, solves };
        for rounds_left in (0..ROUNDS.solves_of(size)).rev() {
            if this.round(module, rounds_left, report).is_break() {
                break;
            }
        }
        dead_arguments::stop_passing(module, &mut this.info, report);
        if report.keeps(Outcome::Missed) {
            let solution = Solution::of_module(module, &this.info, options);
            let callees = CalleeFacts::new(module, &this.info, &solution);
            let rewriter = Rewriter::new(&[], &solution, &this.info, &callees, &this.stack);
            module
                .run_on_bodies(report, |cx, body, report| rewriter.explain_heap(Func::new(cx, body), report));
        }
        module.drop_use_lists();
        this.stack.remove_unused_intrinsics(module, &this.info.uses);
        this
    }

    /// Solves the whole module, makes the edits and follows them up. Says whether to do all that again.
    fn round(&mut self, module: &mut Module, rounds_left: usize, report: &mut Report) -> ControlFlow<()> {
        let mut solution = Solution::of_module(module, &self.info, self.options);
        let mut callees = CalleeFacts::new(module, &self.info, &solution);
        let rewriter =
            Rewriter::new(&Vec::from_iter(module.funcs()), &solution, &self.info, &callees, &self.stack);
        let edits = edit_bodies(module, report, |cx, body, report| {
            rewriter.edit(cx, body, report).max(delete_dead_code(cx, body, &self.info.builtins, report))
        });
        if edits.changed.is_empty() {
            return ControlFlow::Break(());
        }
        let enabled = edits.commit(module, &mut self.info.uses, report);
        let enabled_size: usize =
            enabled.iter().filter_map(|&id| module.body(id)).map(Body::inst_capacity).sum();
        let is_small = self.size <= SMALL_MODULE;
        // If most of the code must be solved again, as in a front end's output, one solve of the module is cheaper.
        if rounds_left > 0 && !is_small && 2 * enabled_size > self.size {
            return ControlFlow::Continue(());
        }
        let has_enabled = !enabled.is_empty();
        if has_enabled {
            let Self { options, info, stack, solves, .. } = self;
            let incremental = Incremental { info, options, stack, callees: &mut callees, solves };
            incremental.run(module, enabled, report).commit(module, &mut self.info.uses, report);
        }
        self.delete_writes_for_deleted_reads(module, &mut solution, &callees, report);
        let goes_on =
            is_small || has_enabled && (self.options.thorough || has_unchanged_variable(module, &self.info));
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// A write goes with its last reader, and a load that fed only that write goes with it in turn.
    fn delete_writes_for_deleted_reads(
        &mut self,
        module: &mut Module,
        solution: &mut Solution,
        callees: &CalleeFacts,
        report: &mut Report,
    ) {
        for _ in 0..DELETIONS_PER_ROUND {
            let writers = solution.forget_deleted_reads(module);
            if writers.is_empty() {
                return;
            }
            let funcs = Vec::from_iter(writers.iter().filter_map(|&id| module.func(id)));
            let rewriter = Rewriter::new(&funcs, solution, &self.info, callees, &self.stack);
            let edits = edit_bodies(module, report, |cx, body, report| {
                if writers.binary_search(&body.function()).is_err() {
                    rewriter.hide_stale_variables(cx, body);
                    return Progress::None;
                }
                if rewriter.delete_unread_writes(cx, body, report) == Progress::None {
                    return Progress::None;
                }
                delete_dead_code(cx, body, &self.info.builtins, report).max(Progress::Edited)
            });
            if edits.changed.is_empty() {
                return;
            }
            edits.commit(module, &mut self.info.uses, report);
        }
    }

    /// The uses of globals in the module as it is now.
    pub(crate) fn uses(&self) -> &GlobalUses {
        &self.info.uses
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
                    body.set_callee(cx, call, callee);
                    progress = Progress::Edited;
                }
            }
            let calls = || self.info.uses.of_body(function).into_iter().flat_map(BodyUses::all_calls);
            progress.raise(constants::use_returned_arguments(cx, body, calls(), report));
            progress.raise(control::drop_unused_unwind_edges(cx, body, calls(), report));
            // The body had no dead code before, so only a call that is now known to have no effect can be dead.
            let f = Func::new(cx, body);
            let may_be_dead =
                |call| f.call(call).is_some_and(|it| it.intrinsic().is_none()) && !f.has_side_effects(call);
            if progress > Progress::None || calls().any(may_be_dead) {
                progress.raise(delete_dead_code(cx, body, &self.info.builtins, report));
            }
            body.drop_use_lists();
            progress
        });
        edits.commit(module, &mut self.info.uses, report);
        weaken::weaken(module, &self.info.uses, report);
    }
}

/// What editing all bodies came to.
#[must_use = "the uses of globals are stale until it is committed"]
struct EditedBodies {
    /// The functions in which another solve may find more.
    enabled: Vec<GlobalId>,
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
    let mut edited = EditedBodies { enabled: Vec::new(), changed: Vec::new() };
    for (own, progress, uses) in results {
        report.absorb(own);
        edited.enabled.extend(uses.as_ref().map(|it| it.0).filter(|_| progress == Progress::Enabling));
        edited.changed.extend(uses);
    }
    edited
}

impl EditedBodies {
    /// Brings `uses` up to date, and deletes the globals that the edits left dead. Gives back [`Self::enabled`].
    fn commit(self, module: &mut Module, uses: &mut GlobalUses, report: &mut Report) -> Vec<GlobalId> {
        let is_new = |(function, own): &(GlobalId, BodyUses)| uses.of_body(*function) != Some(own);
        if self.changed.iter().any(is_new) {
            self.changed.into_iter().for_each(|(function, own)| uses.update(function, own));
            remove_dead_globals(module, uses, report);
        }
        self.enabled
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

/// Runs `dce`, and reports under this pass's name.
fn delete_dead_code(cx: &Context, body: &mut Body, builtins: &Builtins, report: &mut Report) -> Progress {
    let changed = llume_simplify::sweep(cx, body, builtins, |f, inst| {
        let action = match f.call(inst) {
            Some(_) if builtins.allocation(f, inst).is_some() => &actions::DELETE_ALLOCATION,
            Some(call) if call.intrinsic().is_none() => &actions::DELETE_CALL,
            _ => &actions::DELETE_INSTRUCTION,
        };
        report.did(action, f.body, inst);
    });
    Progress::edited_if(changed)
}
