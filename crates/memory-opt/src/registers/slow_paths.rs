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
use llume_flow::{BlockFrequencies, Flow, GlobalUses, reachable};
use llume_ir::{
    Attr, BlockId, Body, CallKind, Context, Func, GlobalId, InstId, Intrinsic, MdKind, Module, Op, Place,
    Position, Report, TypeId, Value, View,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::later_passes::{size_of, stays_out_of_line};
use super::pressure::{RegisterPressure, is_machine_call};
use super::{has_plain_frame, has_plain_signature, may_tune};
use crate::actions::SPLIT_SLOW_PATH;
use crate::calls::clone::{add_forwarding_block, clone_function, is_clonable};
use crate::calls::signature::add_function_attrs;
use crate::facts::is_free;
use crate::target::REGISTER_ARGUMENTS;

/// The most instructions of the tests.
const MOST_TESTED: usize = 40;
/// The most instructions of one fast path.
const MOST_FAST: usize = 60;
/// The most bytes of stack slots that may stay. The call of the copy is not always a jump, and LLVM may inline what stays
/// into the copy, so each level of a recursion may hold these twice more.
const MOST_FAST_FRAME: u64 = 32;
/// A function with fewer instructions is better left to LLVM's inliner.
const LEAST_SIZE: usize = 12;
/// If inlining the fast paths into all callers would add more instructions than this, it is forbidden.
const MOST_GROWTH: usize = 100;

// The cost model, in instructions for one call. `cargo xtask payoff` shows what a change to it does.
/// A register that the fast paths do without spares a push, a pop, and often a move.
const GAIN_PER_REGISTER: f64 = 2.5;
/// What a slow path is charged beyond running the tests twice. It is high because the probabilities are guesses.
const SLOW_PENALTY: f64 = 15.0;
/// What it is charged in all if the split is cheap: at most `TINY` instructions stay, of a function that LLVM would not inline.
const CHEAP_SLOW_COST: f64 = 10.0;
const TINY: usize = 12;
const LEAST_GAIN: f64 = 4.0;
/// An exit that writes nothing is mostly a check for an error, and so is taken less often than it seems. An edge of a
/// `switch` keeps its weight: it is mostly for a variant of an enum that needs no work.
const GUARD_WEIGHT: f64 = 0.25;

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
    if !may_tune(module) {
        return;
    }
    let uses = GlobalUses::new(module);
    let calls = uses.call_counts();
    // LLVM inlines a function that has one call.
    let stays = |f: Func<'_>| uses.is_exposed(f.id()) || calls[f.id()] > 1 || f.attrs().has(Attr::NoInline);
    let splits = module.map_funcs(|f| (stays(f) && may_split(f)).then(|| plan(f, calls[f.id()]))?);
    for (function, split) in splits.iter() {
        if let Some(Some(split)) = split {
            report.did_at(&SPLIT_SLOW_PATH, Place::Global(function));
            let stayed = module.func(function).is_some_and(|f| stays_out_of_line(f, calls[function]));
            split.apply(module, function);
            if stayed && calls[function] * split.fast_size > MOST_GROWTH {
                add_function_attrs(module.context_mut(), function, &[Attr::NoInline]);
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
        view @ (View::Alloca { .. } | View::Gep { .. })
            if sees_stack || matches!(view, View::Alloca { .. }) =>
        {
            stack_addresses.insert(inst.into());
            true
        }
        // Nothing has seen this frame when the copy runs, and the copy writes its own.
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
    let (mut blocks, mut size) = (Vec::new(), 0);
    for block in reachable(starts, |block| flow.cfg().succs(block).iter().copied()) {
        size += size_of(flow.func(), block).max(1);
        (size <= most).then_some(())?;
        blocks.push(block);
    }
    Some(blocks)
}

/// A basic block to which the tests lead.
struct Outcome {
    block: BlockId,
    /// How likely it is, beside the others.
    weight: f64,
    /// The callee-saved registers that the paths from there take, if they are short enough to be fast ones.
    saved: Option<usize>,
}

impl Outcome {
    fn is_fast(&self, most_saved: usize) -> bool {
        self.saved.is_some_and(|saved| saved <= most_saved)
    }
}

/// How many of the `saved` registers the fast paths may take, if any split pays. Each slow path then costs `slow_cost` more.
fn best_limit(outcomes: &[Outcome], saved: usize, slow_cost: f64) -> Option<usize> {
    let all: f64 = outcomes.iter().map(|outcome| outcome.weight).sum();
    let gain = |limit: usize| {
        let fast = outcomes.iter().filter(|it| it.is_fast(limit)).map(|it| it.weight).sum::<f64>() / all;
        fast * GAIN_PER_REGISTER * (saved - limit) as f64 - (1.0 - fast) * slow_cost
    };
    (0..saved).rev().max_by(|&a, &b| gain(a).total_cmp(&gain(b))).filter(|&limit| gain(limit) >= LEAST_GAIN)
}

/// The split that pays for a function with `calls` calls by name, if any does.
fn plan(f: Func<'_>, calls: usize) -> Option<Split> {
    const MOST_OUTCOMES: usize = 64;
    let flow = Flow::new(f);
    let tests = find_tests(&flow);
    let edges: usize = tests.iter().map(|&test| flow.cfg().succs(test).len()).sum();
    (edges > tests.len() && edges - tests.len() < MOST_OUTCOMES).then_some(())?;
    let (pressure, frequencies) = (RegisterPressure::new(&flow)?, BlockFrequencies::new(&flow));
    let saved_in = |block: BlockId| {
        let calls =
            f.insts(block).filter(|&inst| is_machine_call(f, inst)).map(|inst| pressure.live_across(inst));
        calls.fold(usize::from(pressure.overflow[block]), usize::max)
    };
    // A path with a call in a loop is not short. Its callee may also get a convention that preserves no registers.
    let calls_in_loop = |&block: &BlockId| {
        flow.loops().block_depth(block) > 0 && f.insts(block).any(|inst| is_machine_call(f, inst))
    };
    let outcome = |test: BlockId, block: BlockId, probability: f64| {
        let blocks = region(&flow, [block], MOST_FAST).filter(|blocks| !blocks.iter().any(calls_in_loop));
        let writes = |&block: &BlockId| f.insts(block).any(|it| !is_free(f, it) && f.mod_ref(it).writes());
        let is_case = f.terminator(test).is_some_and(|branch| f.op(branch) == Op::Switch);
        let is_guard = !is_case && blocks.as_ref().is_some_and(|blocks| !blocks.iter().any(writes));
        let weight = if is_guard { GUARD_WEIGHT * probability } else { probability };
        Outcome { block, weight, saved: blocks.and_then(|blocks| blocks.into_iter().map(saved_in).max()) }
    };
    let mut outcomes = Vec::new();
    for &test in &tests {
        let exits =
            frequencies.edges_from(&flow, test).into_iter().filter(|(block, _)| !tests.contains(block));
        outcomes.extend(exits.map(|(block, probability)| outcome(test, block, probability)));
    }
    let tested: usize = tests.iter().map(|&test| size_of(f, test)).sum();
    let split_for = |slow_cost| {
        Split::new(&flow, &tests, &outcomes, best_limit(&outcomes, pressure.saved(|_| true), slow_cost)?)
    };
    let is_cheap = |split: &Split| split.fast_size <= TINY && stays_out_of_line(f, calls);
    split_for(SLOW_PENALTY + tested as f64).or_else(|| split_for(CHEAP_SLOW_COST).filter(is_cheap))
}

/// The bytes of the stack slots that some basic blocks use. A marker alone keeps no slot.
fn frame_size(f: Func<'_>, blocks: &[BlockId]) -> u64 {
    let code = blocks.iter().flat_map(|&block| f.insts(block)).filter(|&inst| !is_free(f, inst));
    let operands = code.flat_map(|inst| f.body.operands(inst)).filter(|&&operand| f.is_alloca(operand));
    let mut seen = FxHashSet::default();
    let slots = operands.filter_map(|slot| slot.as_inst()).filter(|&slot| seen.insert(slot));
    slots.map(|slot| f.alloca_size(slot).unwrap_or(u64::MAX)).fold(0, u64::saturating_add)
}

impl Split {
    /// The split whose fast paths take at most `limit` callee-saved registers.
    fn new(flow: &Flow<'_>, tests: &[BlockId], outcomes: &[Outcome], limit: usize) -> Option<Self> {
        let f = flow.func();
        let kind = |outcome: &Outcome| {
            if outcome.is_fast(limit) { Paths::Fast } else { Paths::Slow }
        };
        let mut paths: FxHashMap<BlockId, Paths> =
            outcomes.iter().map(|outcome| (outcome.block, kind(outcome))).collect();
        for &test in tests.iter().rev() {
            let ahead = flow.cfg().succs(test).iter().map(|next| paths[next]);
            paths.insert(test, ahead.reduce(|a, b| if a == b { a } else { Paths::Both })?);
        }
        let undecided: Vec<BlockId> =
            tests.iter().copied().filter(|test| paths[test] == Paths::Both).collect();
        let successors = undecided.iter().flat_map(|&test| flow.cfg().succs(test)).copied();
        let fast = region(flow, successors.filter(|next| paths[next] == Paths::Fast), 4 * MOST_FAST)?;
        let staying = [&fast[..], &undecided].concat();
        (frame_size(f, &staying) <= MOST_FAST_FRAME).then_some(())?;
        let fast_size = staying.iter().map(|&block| size_of(f, block)).sum();
        let size: usize = f.blocks().map(|block| size_of(f, block)).sum();
        (!undecided.is_empty() && size >= LEAST_SIZE).then_some(Self { undecided, paths, fast_size })
    }

    fn apply(&self, module: &mut Module, function: GlobalId) {
        let slow = clone_function(module, function, ".slow");
        add_function_attrs(module.context_mut(), slow, &[Attr::NoInline]);

        let (cx, body) = module.body_mut(slow).expect("the copy has a body");
        let never = body.add_block();
        body.insert(Position::End(never), Op::Unreachable, TypeId::VOID, &[]);
        self.redirect(body, Paths::Fast, never);
        for &test in &self.undecided {
            drop_edges_to(cx, body, test, never);
        }
        delete_unreachable_blocks(body);

        let (cx, body) = module.body_mut(function).expect("only a definition is split");
        let start_over = add_forwarding_block(cx, body, slow, CallKind::Tail, &[]);
        body.set_fresh_name(start_over, "slow");
        self.redirect(body, Paths::Slow, start_over);
        delete_unreachable_blocks(body);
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
