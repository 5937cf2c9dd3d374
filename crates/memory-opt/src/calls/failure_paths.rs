//! The pass `shrink-failure-paths`, which has LLVM optimize for size the functions that run only once something has failed.
//!
//! ```text
//! define internal void @print_backtrace()    =>    define internal void @print_backtrace() minsize optsize
//! ```
//!
//! It is reachability over the names of globals, as in removing dead code, but the *failure paths* name nothing. Those are the
//! cleanups of unwinding, and the rare calls that never return, with what sets up their arguments. LLVM does the like only with
//! a profile. The attributes promise nothing, so a wrong guess costs speed and no more. To keep it from doing that, a call that
//! merely comes before a failure is no failure path: it may be the program's main loop.

use llume_flow::{BlockFrequencies, Flow, GlobalUses, reachable};
use llume_ir::{Attr, AttrPosition, BlockId, Func, GlobalId, InstId, Module, Place, Report, Table};
use rustc_hash::FxHashSet;

use super::signature::add_function_attrs;
use crate::actions::SHRINK_FAILURE_PATH;

/// A function that never returns and has this many calls likely reports errors.
const SHARED: usize = 3;
/// How often in one call of its function a rare call runs, at most.
const RARE: f64 = 0.1;

/// The pass `shrink-failure-paths`: marks `minsize` the internal functions that only panics, throws and cleanups can reach.
pub fn shrink_failure_paths(module: &mut Module, report: &mut Report) {
    let uses = GlobalUses::new(module);
    let failures = failures(module, &uses);
    let failure_paths = module.map_funcs(|f| failure_paths(f, &failures));
    let is_usual = |function, inst: InstId| failure_paths[function].as_ref().is_none_or(|paths| !paths[inst]);
    let hot: Vec<_> = module.funcs().filter(|f| f.attrs().has(Attr::Hot)).map(Func::id).collect();
    for function in uses.unreached_globals(module.context(), &hot, is_usual) {
        if module.func(function).is_some_and(may_shrink) {
            report.did_at(&SHRINK_FAILURE_PATH, Place::Global(function));
            add_function_attrs(module.context_mut(), function, &[Attr::MinSize, Attr::OptSize]);
        }
    }
}

fn may_shrink(f: Func<'_>) -> bool {
    f.cx.may_optimize(f.id()) && !f.attrs().has(Attr::MinSize) && !f.attrs().has(Attr::OptDebug)
}

/// When a call of a function that never returns is a failure.
#[derive(Clone, Copy, PartialEq)]
enum Failure {
    Always,
    /// `cold` alone is no proof: LLVM also deduces it for a main loop that ends in `abort`.
    IfRare,
}

/// The functions that report failures: those that never return and are cold or have many calls.
fn failures(module: &Module, uses: &GlobalUses) -> Table<GlobalId, Option<Failure>> {
    let (cx, calls) = (module.context(), uses.call_counts());
    let has = |function, attr| cx.function_attrs(function, AttrPosition::Function).has(attr);
    let mut failures = Table::filled(cx.global_capacity(), None);
    let mut certain = Vec::new();
    for (function, _) in cx.globals().filter(|&(id, _)| has(id, Attr::NoReturn)) {
        match (has(function, Attr::Cold), calls[function] >= SHARED) {
            (true, true) => certain.push(function),
            (false, false) => {}
            _ => failures[function] = Some(Failure::IfRare),
        }
    }
    // A function to which a failure is handed on, such as a panic handler, reports failures too.
    let handed_on = |function| {
        let calls = uses.of_body(function).into_iter().flat_map(|body| body.calls());
        calls.map(|&(callee, _)| callee).filter(|&it| has(it, Attr::NoReturn))
    };
    reachable(certain, handed_on).for_each(|function| failures[function] = Some(Failure::Always));
    failures
}

/// Whether each instruction of a function is on a failure path.
fn failure_paths(f: Func<'_>, failures: &Table<GlobalId, Option<Failure>>) -> Table<InstId, bool> {
    let failure = |inst| failures[f.call(inst)?.direct_callee()?];
    let mut paths = Table::filled(f.inst_capacity(), false);
    let flow = Flow::new(f);
    cleanups(&flow).into_iter().flat_map(|block| f.insts(block)).for_each(|inst| paths[inst] = true);
    let mut frequencies = None;
    for (call, kind) in f.all_insts().filter_map(|inst| Some((inst, failure(inst)?))) {
        if kind == Failure::Always
            || frequencies.get_or_insert_with(|| BlockFrequencies::new(&flow)).of(f.block_of(call)) < RARE
        {
            let is_set_up = |&inst: &InstId| f.call(inst).is_none_or(|call| call.intrinsic().is_some());
            let before = std::iter::successors(f.previous_inst(call), |&inst| f.previous_inst(inst));
            before.take_while(is_set_up).chain([call]).for_each(|inst| paths[inst] = true);
        }
    }
    paths
}

/// The basic blocks that only unwinding reaches, and from which the function never returns.
fn cleanups(flow: &Flow<'_>) -> Vec<BlockId> {
    let (f, cfg) = (flow.func(), flow.cfg());
    if !f.blocks().any(|block| f.is_pad_block(block) || !cfg.is_reachable(block)) {
        return Vec::new();
    }
    let usual_succs = |block| cfg.succs(block).iter().copied().filter(|&next| !f.is_pad_block(next));
    let returning = f.returns().map(|ret| f.block_of(ret));
    let may_return = reachable(returning, |block| cfg.preds(block).iter().copied());
    let others: FxHashSet<BlockId> = reachable([f.entry()], usual_succs).chain(may_return).collect();
    f.blocks().filter(|block| !others.contains(block)).collect()
}
