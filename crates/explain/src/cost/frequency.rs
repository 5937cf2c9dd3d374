//! Estimates how often each function runs: the frequencies of calls give those of their callees, callers first.

use llume_flow::{BlockFrequencies, CallGraph, Flow, entry_count};
use llume_ir::{Func, GlobalId, Id, Module, Table};

/// How many levels deep a recursion is taken to go.
const USUAL_DEPTH: f64 = BlockFrequencies::USUAL_TRIP_COUNT;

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
            let rounds = if graph.is_recursive(func.id()) { USUAL_DEPTH } else { 1.0 };
            // A function that nothing here calls is an entry point, or is called through a pointer.
            own.entries =
                entry_count(func).unwrap_or(into_scc.unwrap_or(1.0) * rounds).min(BlockFrequencies::MOST);
            for (inst, call) in func.calls() {
                if let Some(callee) = call.direct_callee() {
                    *from_callers[callee.index()].get_or_insert(0.0) +=
                        own.entries * own.blocks[func.block_of(inst).index()];
                }
            }
        }
    }
    (all, has_counts)
}

fn of_blocks(func: Func) -> Frequencies {
    let flow = Flow::new(func);
    let estimate = BlockFrequencies::new(&flow);
    let (mut blocks, mut loop_depths) = (vec![0.0; func.block_capacity()], vec![0; func.block_capacity()]);
    for &block in flow.cfg().rpo() {
        blocks[block.index()] = estimate.of(block);
        loop_depths[block.index()] = flow.loops().block_depth(block);
    }
    Frequencies { blocks, loop_depths, entries: 1.0 }
}
