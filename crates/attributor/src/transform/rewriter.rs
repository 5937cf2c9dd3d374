//! The edits that one solution allows in one body.

use llume_flow::CallGraph;
use llume_ir::{Body, Context, Func, GlobalId, Module, Report, Table, parallel};
use rustc_hash::FxHashSet;

use super::forward::Accessor;
use super::heap_to_stack::Stack;
use super::{Progress, unread_writes};
use crate::propagate::{FunctionSummaries, LocationId, ModuleInfo, Solution};

/// What the edits in one body go by of all other functions.
pub(super) struct CalleeFacts {
    pub summaries: FunctionSummaries,
    pub accessors: Table<GlobalId, Option<Accessor>>,
    pub graph: CallGraph,
}

impl CalleeFacts {
    /// `solution` is of the whole module.
    pub(super) fn new(module: &Module, info: &ModuleInfo, solution: &Solution) -> Self {
        let of_function = |f| {
            let summary = solution.summarize(f)?;
            let accessor = summary.has_param_summaries().then(|| Accessor::of(f, info, solution)).flatten();
            Some((summary, accessor))
        };
        let (graph, facts) = parallel::join(|| solution.call_graph(module), || module.map_funcs(of_function));
        let (summaries, accessors): (Vec<_>, Vec<_>) =
            facts.into_iter().map(|it| it.flatten().unzip()).map(|it| (it.0, it.1.flatten())).unzip();
        Self { summaries: summaries.into(), accessors: accessors.into(), graph }
    }
}

/// Makes the edits that one solution allows.
pub(super) struct Rewriter<'a> {
    pub solution: &'a Solution,
    pub info: &'a ModuleInfo,
    pub callees: &'a CalleeFacts,
    pub stack: &'a Stack,
    /// The objects whose variables a debugger must no longer show.
    pub stale: FxHashSet<LocationId>,
}

impl<'a> Rewriter<'a> {
    /// `funcs` are the functions whose unread writes will be deleted.
    pub(super) fn new(
        funcs: &[Func],
        solution: &'a Solution,
        info: &'a ModuleInfo,
        callees: &'a CalleeFacts,
        stack: &'a Stack,
    ) -> Self {
        let stale = match info.has_debug_records {
            true => unread_writes::stale_objects(funcs, solution),
            false => FxHashSet::default(),
        };
        Self { solution, info, callees, stack, stale }
    }

    /// Makes the edits, but leaves the code that they make dead.
    pub(super) fn edit(&self, cx: &Context, body: &mut Body, report: &mut Report) -> Progress {
        if !self.solution.is_executable(body.function()) {
            return Progress::None;
        }
        body.prefetch();
        let mut progress = self.prune(cx, body, report);
        progress.raise(self.substitute(cx, body, report));
        progress.raise(self.delete_unread_writes(cx, body, report));
        progress.raise(self.forward(cx, body, report));
        progress.max(self.move_to_stack(cx, body, report))
    }
}
