//! Gives each loop a preheader, exits that only it leads to, and one back edge.

use llume_ir::{BlockId, Body, Context, Func, MdKind, Place, Report};

use super::actions::{ADD_PREHEADER, DEDICATE_EXIT, MERGE_LATCHES};
use crate::Graphs;
use crate::edit::{EdgeSplitter, can_split_edge};

/// The pass `loop-simplify`. Edges that cannot be split, such as those of `indirectbr`, stay as they are.
pub fn loop_simplify(cx: &Context, body: &mut Body, report: &mut Report) {
    let mut graphs = Graphs::of(body);
    if graphs.cfg(body).is_acyclic() {
        return;
    }
    let function = body.function();
    let mut did = |action, added: Vec<BlockId>| {
        added.into_iter().for_each(|block| report.did_at(action, Place::Block(function, block)));
    };
    did(&ADD_PREHEADER, graphs.add_preheaders(body, |_| true));
    did(&DEDICATE_EXIT, graphs.dedicate_exits(body, |_| true));
    did(&MERGE_LATCHES, merge_latches(cx, body, &graphs));
}

fn merge_latches(cx: &Context, body: &mut Body, graphs: &Graphs) -> Vec<BlockId> {
    let (cfg, loops) = (graphs.cfg(body), graphs.loops(body));
    let mut splitter = EdgeSplitter::new(cfg);
    let mut added = Vec::new();
    for id in loops.iter() {
        let (header, latches) = (loops.header(id), loops.latches(cfg, id).collect::<Vec<_>>());
        if latches.len() < 2
            || body.is_pad_block(header)
            || !latches.iter().all(|&from| can_split_edge(body, from, header))
        {
            continue;
        }
        let merged = splitter.split(body, &latches, header, ".backedge");
        added.push(merged);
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
    splitter.finish(body);
    added
}
