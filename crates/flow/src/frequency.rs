//! Estimates how often each basic block runs, in the manner of LLVM's block frequencies.
//!
//! One sweep in the loops' order of basic blocks hands each block's frequency to its successors, by branch weights or else
//! by rules of thumb. A loop's header is multiplied by its trip count, and its exits are scaled to add up to its entries.
//! The figures are guesses: they may steer a choice, and prove nothing.

use llume_ir::{Attr, BinOp, BlockId, Func, InstId, MdId, MdKind, Op, Table, Value, View};

use crate::{Flow, LoopId};

/// The weight of an edge to an exception handler, an abort or a cold call, beside one for a plain edge.
const COLD: f64 = 0.001;

/// How often each basic block of a function runs in one call.
#[derive(Clone, Debug)]
pub struct BlockFrequencies {
    frequencies: Table<BlockId, f64>,
    is_cold: Table<BlockId, bool>,
}

/// A loop that the sweep is in.
struct OpenLoop {
    id: LoopId,
    entries: f64,
    exits: Vec<(BlockId, f64)>,
}

impl BlockFrequencies {
    /// The trip count of a loop that says nothing about it.
    pub const USUAL_TRIP_COUNT: f64 = 10.0;
    /// Frequencies stop growing here, so that sums and products of them stay finite.
    pub const MOST: f64 = 1e30;

    /// Estimates them.
    pub fn new(flow: &Flow) -> Self {
        let (func, loops) = (flow.func(), flow.loops());
        let mut is_cold = Table::filled(func.block_capacity(), false);
        for &block in flow.cfg().rpo().iter().rev() {
            let successors = flow.cfg().succs(block);
            let leads_to_cold = !successors.is_empty() && successors.iter().all(|&next| is_cold[next]);
            // `main` may well end in `exit`, so what comes before a loop is never cold for how the loop ends.
            is_cold[block] = leads_to_cold || func.insts(block).any(|inst| is_cold_instruction(func, inst));
        }
        let mut all = Self { frequencies: Table::filled(func.block_capacity(), 0.0), is_cold };
        all.frequencies[func.entry()] = 1.0;
        let mut open: Vec<OpenLoop> = Vec::new();
        for &block in loops.order() {
            while let Some(done) = open.pop_if(|it| !loops.contains(it.id, block)) {
                let sum: f64 = done.exits.iter().map(|exit| exit.1).sum();
                for (exit, frequency) in done.exits.into_iter().filter(|_| sum > 0.0) {
                    all.frequencies[exit] += done.entries * frequency / sum;
                }
            }
            if let Some(id) = loops.headed_by(block) {
                open.push(OpenLoop { id, entries: all.of(block), exits: Vec::new() });
                all.frequencies[block] = (all.of(block) * trip_count(flow, id)).min(Self::MOST);
            }
            for (next, frequency) in all.edges_from(flow, block) {
                match open.last_mut() {
                    _ if loops.position(next) <= loops.position(block) => {}
                    Some(innermost) if !loops.contains(innermost.id, next) => {
                        innermost.exits.push((next, frequency));
                    }
                    _ => all.frequencies[next] += frequency,
                }
            }
        }
        all
    }

    /// How often a basic block runs in one call of its function.
    pub fn of(&self, block: BlockId) -> f64 {
        self.frequencies[block]
    }

    /// The target of each edge that leaves a basic block, and how often the edge is taken in one call.
    pub fn edges_from(&self, flow: &Flow, block: BlockId) -> Vec<(BlockId, f64)> {
        let (func, loops) = (flow.func(), flow.loops());
        let stays = |next: BlockId| loops.loop_of(block).is_none_or(|id| loops.contains(id, next));
        let by_thumb = |next: BlockId| match (self.is_cold[next], stays(next)) {
            (true, _) => COLD,
            (false, true) => 1.0,
            (false, false) => 1.0 / Self::USUAL_TRIP_COUNT,
        };
        let mut edges: Vec<_> = match branch_weights(func, block) {
            Some(weights) => func.successors(block).zip(weights).collect(),
            None => func.successors(block).map(|next| (next, by_thumb(next))).collect(),
        };
        let scale = self.of(block) / edges.iter().map(|edge| edge.1).sum::<f64>();
        edges.iter_mut().for_each(|edge| edge.1 *= scale);
        edges
    }
}

/// The numbers of a `!prof` node that starts with `name`.
fn profile_numbers(func: Func, node: MdId, name: &[u8]) -> Option<Vec<f64>> {
    let (cx, operands) = (func.cx, func.cx.node(node).operands());
    let numbers = operands.iter().filter_map(|it| cx.as_u64(it.as_value()?)).map(|number| number as f64);
    (cx.name(operands.first()?.as_string()?) == name).then(|| numbers.collect())
}

/// How often a profile says that a function was called.
pub fn entry_count(func: Func) -> Option<f64> {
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
    tests.find_map(from_exit).unwrap_or(BlockFrequencies::USUAL_TRIP_COUNT).max(1.0)
}

/// For `for (i = START; i < END; i += STEP)` and its kin, to within one iteration.
fn constant_trip_count(func: Func, header: BlockId, condition: Value) -> Option<f64> {
    let constant = |value| Some(func.cx.as_int(value).filter(|int| int.width() <= 64)?.to_i64()? as f64);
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
