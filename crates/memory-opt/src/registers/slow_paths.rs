//! The pass `split-slow-paths`, which moves the costly part of a function out, so that its cheap part saves no registers.
//!
//! ```text
//! define void @push(ptr %vec, i64 %item)             define void @push(ptr %vec, i64 %item)
//!   br i1 %is_full, label %grow, label %store   =>     br i1 %is_full, label %slow, label %store
//! grow:                                              slow:
//!   call void @grow(ptr %vec)                          tail call void @push.slow(ptr %vec, i64 %item)
//!   br label %store                                    ret void
//! ```
//!
//! It is shrink-wrapping by way of a second function, and resembles LLVM's partial inliner. The *tests* of a function are the
//! basic blocks at its start that only load and compute. Where they pick a slow path, the function now jumps to a copy of its
//! old self, which starts over. Nothing has happened by then, and the tests give the same answers again, so the copy can do
//! without the fast paths. An atomic load, a `freeze`, floating point and the address of a stack slot might not give the same
//! answers, and so end the tests.

use llume_flow::edit::delete_unreachable_blocks;
use llume_flow::{BlockFrequencies, Flow, GlobalUses};
use llume_ir::{
    Attr, AttrPosition, AttrSet, BlockId, Body, Builder, CallKind, Context, Func, GlobalId, InstId,
    Intrinsic, MdKind, Module, Op, Place, Position, Report, Table, TypeId, Value, View,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::pressure::{CALLEE_SAVED, RegisterPressure, is_free, is_machine_call};
use super::{has_plain_frame, has_plain_signature, is_x86_64_system_v, knob};
use crate::actions::SPLIT_SLOW_PATH;
use crate::calls::clone::{clone_function, is_clonable};

/// The most instructions of the tests.
const MOST_TESTED: usize = 40;
/// A jump passes on at most this many arguments for free.
const REGISTER_ARGUMENTS: usize = 6;

/// Which paths lead on from a basic block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Paths {
    Fast,
    Slow,
    Both,
}

struct Split {
    /// The tests that still have both kinds of path ahead, the entry first.
    undecided: Vec<BlockId>,
    /// The paths from each successor of those.
    paths: FxHashMap<BlockId, Paths>,
    /// The instructions that stay in the function.
    fast_size: usize,
}

/// The pass `split-slow-paths`: where a function often returns before it needs its callee-saved registers, moves the
/// other paths to a function of their own.
pub fn split_slow_paths(module: &mut Module, report: &mut Report) {
    if !is_x86_64_system_v(module.context()) {
        return;
    }
    let uses = GlobalUses::new(module);
    let mut calls = Table::filled(module.context().global_capacity(), 0);
    uses.bodies().flat_map(|(_, body)| body.calls()).for_each(|&(callee, _)| calls[callee] += 1);
    // LLVM inlines a function that has one call.
    let stays = |f: Func<'_>| {
        uses.is_exposed(f.id())
            || knob("S_DIRECT", 1.0) > 0.0 && (calls[f.id()] > 1 || f.attrs().has(Attr::NoInline))
    };
    let splits = module.map_funcs(|f| (stays(f) && may_split(f)).then(|| plan(f))?);
    for (function, split) in splits.iter() {
        if let Some(Some(split)) = split {
            report.did_at(&SPLIT_SLOW_PATH, Place::Global(function));
            split.apply(module, function);
            if (calls[function] * split.fast_size) as f64 > knob("S_INLINE", 100.0) {
                forbid_inlining(module.context_mut(), function);
            }
        }
    }
}

fn may_split(f: Func<'_>) -> bool {
    [Attr::Cold, Attr::OptSize, Attr::MinSize, Attr::AlwaysInline, Attr::NoReturn]
        .into_iter()
        .all(|it| !f.attrs().has(it))
        && f.args().len() <= REGISTER_ARGUMENTS
        && has_plain_signature(f)
        && has_plain_frame(f)
        && is_clonable(f)
}

fn size_of(f: Func<'_>, block: BlockId) -> usize {
    let is_code = |&inst: &InstId| {
        !is_free(f, inst) && !matches!(f.op(inst), Op::Phi | Op::Alloca(_) | Op::Gep(_) | Op::Br)
    };
    f.insts(block).filter(is_code).count()
}

/// The basic blocks that are reached only through each other from the entry, and that do the same if they run again.
fn find_tests(flow: &Flow<'_>) -> Vec<BlockId> {
    let (f, mut tests, mut size) = (flow.func(), Vec::new(), 0);
    let mut stack_addresses = FxHashSet::default();
    let mut pending = vec![f.entry()];
    while let Some(block) = pending.pop() {
        let is_next =
            !tests.contains(&block) && flow.cfg().preds(block).iter().all(|pred| tests.contains(pred));
        if is_next && f.insts(block).all(|inst| is_repeatable(f, inst, &mut stack_addresses)) {
            let grown = size + size_of(f, block).max(1);
            if grown <= MOST_TESTED {
                size = grown;
                tests.push(block);
                pending.extend(flow.cfg().succs(block));
            }
        }
    }
    tests
}

fn is_repeatable(f: Func<'_>, inst: InstId, stack_addresses: &mut FxHashSet<Value>) -> bool {
    use Intrinsic::{
        Abs, Bswap, Ctlz, Ctpop, Cttz, SAddWithOverflow, SMax, SMin, SMulWithOverflow, SSubWithOverflow,
        UAddWithOverflow, UMax, UMin, UMulWithOverflow, USubSat,
    };
    let sees_stack = f.operands(inst).iter().any(|operand| stack_addresses.contains(operand));
    let is_float = |&value: &Value| {
        value.as_block().is_none() && f.cx.float_kind(f.cx.scalar_type(f.type_of(value))).is_some()
    };
    let is_exact = !sees_stack && !is_float(&inst.into()) && !f.operands(inst).iter().any(is_float);
    match f.view(inst) {
        View::Alloca { .. } => stack_addresses.insert(inst.into()),
        View::Gep { .. } if sees_stack => stack_addresses.insert(inst.into()),
        // The frame is gone by the time that the copy runs, and the copy writes its own.
        View::Store { pointer, access, .. } => access.is_plain() && stack_addresses.contains(&pointer),
        View::Load { access, .. } => access.is_plain() && !sees_stack,
        View::Call(_) if is_free(f, inst) => true,
        View::Call(_) => {
            is_exact
                && matches!(
                    f.call(inst).and_then(|call| call.intrinsic()),
                    Some(
                        Abs | Bswap
                            | Ctlz
                            | Ctpop
                            | Cttz
                            | SAddWithOverflow
                            | SMax
                            | SMin
                            | SMulWithOverflow
                            | SSubWithOverflow
                            | UAddWithOverflow
                            | UMax
                            | UMin
                            | UMulWithOverflow
                            | USubSat
                    )
                )
        }
        View::Br { .. }
        | View::CondBr { .. }
        | View::Switch { .. }
        | View::Binary { .. }
        | View::Cast { .. }
        | View::ICmp { .. }
        | View::Select { .. }
        | View::Phi { .. }
        | View::Gep { .. }
        | View::ExtractValue { .. } => is_exact,
        _ => false,
    }
}

/// The basic blocks that `starts` reach, unless they have more than `most` instructions.
fn region(flow: &Flow<'_>, starts: impl IntoIterator<Item = BlockId>, most: usize) -> Option<Vec<BlockId>> {
    let (mut pending, mut seen, mut blocks, mut size) =
        (Vec::from_iter(starts), FxHashSet::default(), Vec::new(), 0);
    while let Some(block) = pending.pop() {
        if seen.insert(block) {
            size += size_of(flow.func(), block).max(1);
            (size <= most).then_some(())?;
            blocks.push(block);
            pending.extend(flow.cfg().succs(block));
        }
    }
    Some(blocks)
}

/// A basic block to which the tests lead.
struct Outcome {
    block: BlockId,
    probability: f64,
    /// The callee-saved registers that the paths from there take, if they are short enough to be fast ones.
    saved: Option<usize>,
}

fn plan(f: Func<'_>) -> Option<Split> {
    const MOST_OUTCOMES: usize = 64;
    let flow = Flow::new(f);
    let tests = find_tests(&flow);
    let edges: usize = tests.iter().map(|&test| flow.cfg().succs(test).len()).sum();
    (edges > tests.len() && edges - tests.len() < MOST_OUTCOMES).then_some(())?;
    let (pressure, frequencies) = (RegisterPressure::new(&flow)?, BlockFrequencies::new(&flow));
    let all_saved = pressure.saved(|_| true);
    let saved_in = |block: BlockId| {
        let calls =
            f.insts(block).filter(|&inst| is_machine_call(f, inst)).map(|inst| pressure.live_across(inst));
        calls.fold(usize::from(pressure.overflow[block]), usize::max)
    };
    let most_fast = knob("S_FAST", 60.0) as usize;
    let outcomes: Vec<Outcome> = (tests.iter().flat_map(|&test| frequencies.edges_from(&flow, test)))
        .filter(|(block, _)| !tests.contains(block))
        .map(|(block, probability)| {
            let saved =
                region(&flow, [block], most_fast).and_then(|blocks| blocks.into_iter().map(saved_in).max());
            Outcome { block, probability, saved }
        })
        .collect();

    // The fast paths are those that take at most `limit` registers. Each register that is spared is a move, a push and a pop.
    let gain = |limit: usize| {
        let is_fast = |outcome: &&Outcome| outcome.saved.is_some_and(|saved| saved <= limit);
        let fast: f64 = outcomes.iter().filter(is_fast).map(|outcome| outcome.probability).sum();
        fast * 2.5 * (all_saved - limit) as f64 - (1.0 - fast) * knob("S_SLOW", 4.0)
    };
    let limit = (0..all_saved.min(CALLEE_SAVED)).rev().max_by(|&a, &b| gain(a).total_cmp(&gain(b)))?;
    (gain(limit) >= knob("S_GAIN", 2.0)).then_some(())?;

    let kind = |outcome: &Outcome| {
        if outcome.saved.is_some_and(|saved| saved <= limit) { Paths::Fast } else { Paths::Slow }
    };
    let mut paths: FxHashMap<BlockId, Paths> =
        outcomes.iter().map(|outcome| (outcome.block, kind(outcome))).collect();
    for &test in tests.iter().rev() {
        let ahead = flow.cfg().succs(test).iter().map(|next| paths[next]);
        paths.insert(test, ahead.reduce(|a, b| if a == b { a } else { Paths::Both })?);
    }
    let undecided: Vec<BlockId> = tests.into_iter().filter(|test| paths[test] == Paths::Both).collect();
    let successors = undecided.iter().flat_map(|&test| flow.cfg().succs(test)).copied();
    let fast = region(&flow, successors.filter(|next| paths[next] == Paths::Fast), 4 * most_fast)?;
    let fast_size = fast.iter().chain(&undecided).map(|&block| size_of(f, block)).sum();
    let size: usize = f.blocks().map(|block| size_of(f, block)).sum();
    (!undecided.is_empty() && size as f64 >= knob("S_LEAST", 12.0)).then_some(Split {
        undecided,
        paths,
        fast_size,
    })
}

impl Split {
    fn apply(&self, module: &mut Module, function: GlobalId) -> Option<()> {
        let slow = clone_function(module, function, ".slow");
        forbid_inlining(module.context_mut(), slow);

        let (cx, body) = module.body_mut(slow)?;
        let never = body.add_block();
        body.insert(Position::End(never), Op::Unreachable, TypeId::VOID, &[]);
        self.redirect(body, Paths::Fast, never);
        for &test in &self.undecided {
            drop_edges_to(cx, body, test, never);
        }
        delete_unreachable_blocks(body);

        let (cx, body) = module.body_mut(function)?;
        let header = cx.function(slow)?;
        let location = call_location(cx, body);
        let args: Vec<Value> = body.args().map(Value::from).collect();
        let mut build = Builder::in_new_block(cx, body);
        build.set_debug_location(location);
        let call = build.call(slow, &args).as_inst()?;
        let has_result = build.body().ty(call) != TypeId::VOID;
        build.ret(has_result.then_some(call.into()));
        let Op::Call(mut site) = body.op(call) else { return None };
        site.attrs = cx.edit_attrs(header.attrs, AttrPosition::Function, |attrs| *attrs = AttrSet::default());
        (site.kind, site.calling_conv) = (CallKind::Tail, header.calling_conv);
        body.set_op(call, Op::Call(site));
        let start_over = body.block_of(call);
        body.set_fresh_name(start_over, "slow");
        self.redirect(body, Paths::Slow, start_over);
        delete_unreachable_blocks(body);
        Some(())
    }

    /// Leads the edges from the undecided tests to one kind of paths to `target`.
    fn redirect(&self, body: &mut Body, kind: Paths, target: BlockId) {
        for branch in self.undecided.iter().filter_map(|&test| body.terminator(test)).collect::<Vec<InstId>>()
        {
            for operand in 0..body.operands(branch).len() {
                if body.operands(branch)[operand].as_block().is_some_and(|next| self.paths[&next] == kind) {
                    body.set_operand(branch, operand, target);
                }
            }
        }
    }
}

/// Turns a branch into a jump if it has only one target besides `never`.
fn drop_edges_to(cx: &Context, body: &mut Body, block: BlockId, never: BlockId) {
    let others: Vec<BlockId> = body.successors(block).filter(|&next| next != never).collect();
    let Some(branch) = body.terminator(block) else { return };
    body.set_metadata(cx, branch, MdKind::PROF, None);
    if others.iter().all(|&next| next == others[0]) {
        body.rewrite(branch, Op::Br, &[others[0].into()]);
    }
}

fn forbid_inlining(cx: &mut Context, function: GlobalId) {
    let Some(old) = cx.function(function).map(|header| header.attrs) else { return };
    let new = cx.edit_attrs(old, AttrPosition::Function, |attrs| attrs.insert(Attr::NoInline));
    cx.global_mut(function).as_function_mut().into_iter().for_each(|header| header.attrs = new);
}

/// A location with no line in the function itself. A call in a function with debug info needs one.
fn call_location(cx: &Context, body: &Body) -> Option<llume_ir::MdId> {
    let &(_, subprogram) = cx.global(body.function()).metadata.iter().find(|it| it.0 == MdKind::DBG)?;
    Some(cx.location_without_line(subprogram, None))
}
