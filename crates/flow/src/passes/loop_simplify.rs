//! Gives each loop a preheader, exits that only it leads to, and one back edge.

use llume_ir::{Action, BlockId, Body, Context, Func, MdKind, Place, Report};

use crate::edit::{EdgeSplitter, can_split_edge};
use crate::{Graphs, LoopId};

pub(crate) static ADD_PREHEADER: Action =
    Action { pass: "loop-simplify", name: "add-preheader", text: "give a loop a preheader" };
pub(crate) static DEDICATE_EXIT: Action =
    Action { pass: "loop-simplify", name: "dedicate-exit", text: "give a loop an exit block of its own" };
pub(crate) static MERGE_LATCHES: Action =
    Action { pass: "loop-simplify", name: "merge-latches", text: "merge the back edges of a loop" };

/// The pass `loop-simplify`. Edges that cannot be split, such as those of `indirectbr`, stay as they are.
pub fn loop_simplify(cx: &Context, body: &mut Body, report: &mut Report) {
    let mut graphs = Graphs::default();
    if graphs.cfg(body).is_acyclic() {
        return;
    }
    for (action, step) in [
        (&ADD_PREHEADER, add_preheaders as Step),
        (&DEDICATE_EXIT, dedicate_exits),
        (&MERGE_LATCHES, merge_latches),
    ] {
        let mut splitter = EdgeSplitter::new(graphs.cfg(body));
        let first_new = body.block_capacity();
        step(cx, body, &graphs, &mut splitter);
        for block in (first_new..body.block_capacity()).map(BlockId::new) {
            report.did_at(action, Place::Block(body.function(), block));
        }
        if splitter.finish(body) {
            graphs = Graphs::default();
        }
    }
}

type Step = fn(&Context, &mut Body, &Graphs, &mut EdgeSplitter<'_>);

fn split_if_possible(
    body: &mut Body,
    splitter: &mut EdgeSplitter<'_>,
    sources: &[BlockId],
    to: BlockId,
    suffix: &str,
) -> Option<BlockId> {
    sources
        .iter()
        .all(|&from| can_split_edge(body, from, to))
        .then(|| splitter.split(body, sources, to, suffix))
}

fn add_preheaders(_: &Context, body: &mut Body, graphs: &Graphs, splitter: &mut EdgeSplitter<'_>) {
    let (cfg, loops) = (graphs.cfg(body), graphs.loops(body));
    for id in loops.iter() {
        let header = loops.header(id);
        if loops.preheader(cfg, id).is_none() && !body.is_pad_block(header) {
            let entries: Vec<_> =
                cfg.preds(header).iter().copied().filter(|&pred| !loops.contains(id, pred)).collect();
            split_if_possible(body, splitter, &entries, header, ".preheader");
        }
    }
}

fn dedicate_exits(_: &Context, body: &mut Body, graphs: &Graphs, splitter: &mut EdgeSplitter<'_>) {
    let (cfg, loops) = (graphs.cfg(body), graphs.loops(body));
    let mut leaving: Vec<(LoopId, BlockId)> = Vec::new();
    for &block in cfg.rpo() {
        let left_by = |&pred: &BlockId| {
            loops.loop_of(pred).filter(|&id| !loops.contains(id, block)).map(|id| (id, pred))
        };
        leaving.clear();
        leaving.extend(cfg.preds(block).iter().filter_map(left_by));
        leaving.sort_unstable();
        for edges in leaving.chunk_by(|a, b| a.0 == b.0).filter(|edges| edges.len() < cfg.preds(block).len())
        {
            let sources: Vec<BlockId> = edges.iter().map(|edge| edge.1).collect();
            split_if_possible(body, splitter, &sources, block, ".loopexit");
        }
    }
}

fn merge_latches(cx: &Context, body: &mut Body, graphs: &Graphs, splitter: &mut EdgeSplitter<'_>) {
    let (cfg, loops) = (graphs.cfg(body), graphs.loops(body));
    for id in loops.iter() {
        let (header, latches) = (loops.header(id), loops.latches(cfg, id).collect::<Vec<_>>());
        if latches.len() < 2 || body.is_pad_block(header) {
            continue;
        }
        let Some(merged) = split_if_possible(body, splitter, &latches, header, ".backedge") else { continue };
        // Latches may stem from different loops of the source, and a promise of one is not the other's.
        let own = latches.iter().filter(|&&latch| loops.loop_of(latch) == Some(id));
        let branches: Vec<_> = own.filter_map(|&latch| body.terminator(latch)).collect();
        let mut properties =
            branches.iter().map(|&branch| Func::new(cx, body).metadata(branch, MdKind::LOOP));
        let shared =
            properties.next().flatten().filter(|&first| properties.all(|other| other == Some(first)));
        branches.iter().for_each(|&branch| body.set_metadata(cx, branch, MdKind::LOOP, None));
        if let Some(branch) = body.terminator(merged).filter(|_| branches.len() == latches.len()) {
            body.set_metadata(cx, branch, MdKind::LOOP, shared);
        }
    }
}
