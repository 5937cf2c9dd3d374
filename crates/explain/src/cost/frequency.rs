//! Estimates how often each basic block runs, in the manner of LLVM's block frequencies.
//!
//! One sweep in the loops' order of basic blocks hands each block's frequency to its successors, by branch weights or else
//! by rules of thumb. A loop's header is multiplied by its trip count, and its exits are scaled to add up to its entries.
//! Then the frequencies of calls give those of functions, callers first.

use llume_flow::{CallGraph, Flow, LoopId};
use llume_ir::{
    Attr, BinOp, BlockId, Func, GlobalId, Id, InstId, MdId, MdKind, Module, Op, Table, Value, View,
};

/// The trip count of a loop that says nothing about it, and the rounds of a recursion.
const USUAL_TRIP_COUNT: f64 = 10.0;
/// The weight of an edge to an exception handler, an abort or a cold call, beside one for a plain edge.
const COLD: f64 = 0.001;
/// Frequencies stop growing here, so that sums and products of them stay finite.
const MOST: f64 = 1e30;

/// The estimates for one function.
pub(super) struct Frequencies {
    /// How often each basic block runs in one call.
    pub(super) blocks: Vec<f64>,
    pub(super) loop_depths: Vec<u32>,
    /// How often the function is called.
    pub(super) entries: f64,
}

/// Also says whether the module has function entry counts.
pub(super) fn estimate(module: &Module) -> (Table<GlobalId, Option<Frequencies>>, bool) {
    let mut all = module.map_funcs(of_blocks);
    let has_counts = module.funcs().any(|func| entry_count(func).is_some());
    let mut from_callers = vec![None::<f64>; all.len()];
    let graph = CallGraph::new(module);
    for scc in graph.sccs().rev() {
        let into_scc: Option<f64> =
            scc.clone().filter_map(|id| from_callers[id.index()]).reduce(|a, b| a + b);
        let funcs = scc.filter_map(|id| module.func(id));
        for func in funcs {
            let Some(own) = &mut all[func.id()] else { continue };
            let rounds = if graph.is_recursive(func.id()) { USUAL_TRIP_COUNT } else { 1.0 };
            // A function that nothing here calls is an entry point, or is called through a pointer.
            own.entries = entry_count(func).unwrap_or(into_scc.unwrap_or(1.0) * rounds).min(MOST);
            for (inst, call) in func.all_insts().filter_map(|inst| Some((inst, func.call(inst)?))) {
                if let Some(callee) = call.direct_callee() {
                    *from_callers[callee.index()].get_or_insert(0.0) +=
                        own.entries * own.blocks[func.block_of(inst).index()];
                }
            }
        }
    }
    (all, has_counts)
}

/// The numbers of a `!prof` node that starts with `name`.
fn profile_numbers(func: Func, node: MdId, name: &[u8]) -> Option<Vec<f64>> {
    let (cx, operands) = (func.cx, func.cx.node(node).operands());
    let numbers = operands.iter().filter_map(|it| cx.as_u64(it.as_value()?)).map(|number| number as f64);
    (cx.name(operands.first()?.as_string()?) == name).then(|| numbers.collect())
}

fn entry_count(func: Func) -> Option<f64> {
    let &(_, node) = func.global().metadata.iter().find(|attached| attached.0 == MdKind::PROF)?;
    // All ones stand for a count that is not known.
    profile_numbers(func, node, b"function_entry_count")?
        .first()
        .copied()
        .filter(|&count| count < u64::MAX as f64)
}

fn branch_weights(func: Func, block: BlockId) -> Option<Vec<f64>> {
    let weights =
        profile_numbers(func, func.metadata(func.terminator(block)?, MdKind::PROF)?, b"branch_weights")?;
    (weights.len() == func.successors(block).count() && weights.iter().any(|&it| it > 0.0)).then_some(weights)
}

/// A loop that the sweep is in.
struct OpenLoop {
    id: LoopId,
    entries: f64,
    exits: Vec<(BlockId, f64)>,
}

fn of_blocks(func: Func) -> Frequencies {
    let flow = Flow::new(func);
    let loops = flow.loops();
    let (mut blocks, mut loop_depths) = (vec![0.0; func.block_capacity()], vec![0; func.block_capacity()]);
    let mut is_cold = vec![false; func.block_capacity()];
    for &block in flow.cfg().rpo().iter().rev() {
        let successors = flow.cfg().succs(block);
        let leads_to_cold = !successors.is_empty() && successors.iter().all(|next| is_cold[next.index()]);
        // `main` may well end in `exit`, so what comes before a loop is never cold for how the loop ends.
        is_cold[block.index()] =
            leads_to_cold || func.insts(block).any(|inst| is_cold_instruction(func, inst));
    }
    blocks[func.entry().index()] = 1.0;
    let mut open: Vec<OpenLoop> = Vec::new();
    for &block in loops.order() {
        while let Some(done) = open.pop_if(|it| !loops.contains(it.id, block)) {
            let sum: f64 = done.exits.iter().map(|exit| exit.1).sum();
            for (exit, frequency) in done.exits.into_iter().filter(|_| sum > 0.0) {
                blocks[exit.index()] += done.entries * frequency / sum;
            }
        }
        if let Some(id) = loops.headed_by(block) {
            open.push(OpenLoop { id, entries: blocks[block.index()], exits: Vec::new() });
            blocks[block.index()] = (blocks[block.index()] * trip_count(&flow, id)).min(MOST);
        }
        loop_depths[block.index()] = open.len() as u32;
        let stays = |next: BlockId| loops.loop_of(block).is_none_or(|id| loops.contains(id, next));
        let by_thumb = |next: BlockId| match (is_cold[next.index()], stays(next)) {
            (true, _) => COLD,
            (false, true) => 1.0,
            (false, false) => 1.0 / USUAL_TRIP_COUNT,
        };
        let weights =
            branch_weights(func, block).unwrap_or_else(|| func.successors(block).map(by_thumb).collect());
        let scale = blocks[block.index()] / weights.iter().sum::<f64>();
        for (next, weight) in func.successors(block).zip(weights) {
            match open.last_mut() {
                _ if loops.position(next) <= loops.position(block) => {}
                Some(innermost) if !stays(next) => innermost.exits.push((next, weight * scale)),
                _ => blocks[next.index()] += weight * scale,
            }
        }
    }
    Frequencies { blocks, loop_depths, entries: 1.0 }
}

fn is_cold_instruction(func: Func, inst: InstId) -> bool {
    matches!(func.op(inst), Op::Unreachable | Op::Resume)
        || func.call(inst).is_some_and(|call| call.has(Attr::Cold))
}

/// From the weights of the latch's or the header's exit, or from a counter with constant bounds.
fn trip_count(flow: &Flow, id: LoopId) -> f64 {
    let (func, loops) = (flow.func(), flow.loops());
    let from_exit = |block: BlockId| {
        let View::CondBr { condition, if_true, if_false } = func.view(func.terminator(block)?) else {
            return None;
        };
        let exit = [if_true, if_false].iter().position(|&next| !loops.contains(id, next))?;
        match branch_weights(func, block) {
            Some(weights) => Some((weights[0] + weights[1]) / weights[exit].max(1.0)),
            None => constant_trip_count(func, loops.header(id), condition),
        }
    };
    let mut tests = loops.latches(flow.cfg(), id).take(1).chain([loops.header(id)]);
    tests.find_map(from_exit).unwrap_or(USUAL_TRIP_COUNT).max(1.0)
}

/// For `for (i = START; i < END; i += STEP)` and its kin, to within one iteration.
fn constant_trip_count(func: Func, header: BlockId, condition: Value) -> Option<f64> {
    let constant = |value| {
        let unused = 64_u32.checked_sub(func.cx.as_int(value)?.width())?;
        Some((((func.cx.as_u64(value)? << unused) as i64) >> unused) as f64)
    };
    let stepped = |value| match func.definition(value)?.0 {
        View::Binary { op: BinOp::Add, lhs, rhs } => Some((lhs, constant(rhs)?)),
        _ => None,
    };
    let View::ICmp { lhs, rhs, .. } = func.definition(condition)?.0 else { return None };
    let counter = stepped(lhs).map_or(lhs, |(counter, _)| counter);
    let phi = counter.as_inst().filter(|&phi| func.op(phi).is_phi() && func.block_of(phi) == header)?;
    let start = func.incoming(phi).values().find_map(constant)?;
    let (_, step) = func.incoming(phi).values().filter_map(stepped).find(|&(from, _)| from == counter)?;
    Some((constant(rhs)? - start) / step).filter(|count| count.is_finite() && *count > 0.0)
}
