//! Holds each graph algorithm to its slow definition on random graphs.

mod bodies;

use llume_flow::{Cfg, Cycles, DomTree, Frontiers, LoopForest, Reaching, Sccs, SsaSolver};
use llume_ir::{BlockId, Id};

struct Graph {
    succs: Vec<Vec<BlockId>>,
    cfg: Cfg,
    dom: DomTree,
}

impl Graph {
    fn new(succs: Vec<Vec<BlockId>>) -> Self {
        let cfg = Cfg::from_successors(succs.len(), BlockId::new(0), |block| succs[block.index()].clone());
        Self { dom: DomTree::new(&cfg), cfg, succs }
    }

    fn blocks(&self) -> impl Iterator<Item = BlockId> + use<> {
        (0..self.succs.len()).map(BlockId::new)
    }

    /// The blocks on paths that start at one of `from` and never pass `avoid`.
    fn reached(&self, from: &[BlockId], avoid: Option<BlockId>) -> Vec<bool> {
        let (mut seen, mut pending) = (vec![false; self.succs.len()], from.to_vec());
        while let Some(block) = pending.pop() {
            if Some(block) != avoid && !std::mem::replace(&mut seen[block.index()], true) {
                pending.extend(&self.succs[block.index()]);
            }
        }
        seen
    }

    fn some_blocks(&self, rng: &mut fastrand::Rng) -> Vec<BlockId> {
        (0..rng.usize(0..5)).map(|_| BlockId::new(rng.usize(0..self.succs.len()))).collect()
    }
}

/// Mostly short forward edges, so that deep trees and nested loops are common. Nothing leads to the entry.
fn for_random_graphs(mut check: impl FnMut(&Graph, &mut fastrand::Rng)) {
    for seed in 0..1500 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (size, wildness) = (rng.usize(2..24), rng.u8(0..6));
        let mut targets = |from: usize| -> Vec<BlockId> {
            let count = [0, 1, 1, 1, 2, 2, 2, 2, 2, 3][rng.usize(0..10)];
            let target =
                |_| if rng.u8(0..10) < wildness { rng.usize(1..size) } else { from + rng.usize(1..3) };
            (0..count).map(target).filter(|&to| to < size).map(BlockId::new).collect()
        };
        check(&Graph::new((0..size).map(&mut targets).collect()), rng);
    }
}

#[test]
fn edges_and_order() {
    for_random_graphs(|graph, _| {
        let (cfg, reachable) = (&graph.cfg, graph.reached(&[BlockId::new(0)], None));
        let mut cyclic = false;
        for block in graph.blocks() {
            assert_eq!(cfg.succs(block), graph.succs[block.index()]);
            let edges_from = |from| cfg.succs(from).iter().filter(move |&&to| to == block).map(move |_| from);
            assert_eq!(cfg.preds(block), graph.blocks().flat_map(edges_from).collect::<Vec<_>>());
            assert_eq!(cfg.is_reachable(block), reachable[block.index()]);
            let Some(index) = cfg.rpo_index(block) else { continue };
            assert_eq!(cfg.rpo()[index as usize], block);
            for &succ in cfg.succs(block) {
                let closes_cycle = graph.reached(&[succ], None)[block.index()];
                assert!(cfg.rpo_index(succ) > Some(index) || closes_cycle);
                cyclic |= closes_cycle;
            }
        }
        assert_eq!(cfg.is_acyclic(), !cyclic);
    });
}

#[test]
fn dominators_are_the_blocks_that_cut_off_the_entry() {
    for_random_graphs(|graph, _| {
        let dom = &graph.dom;
        for a in graph.blocks() {
            let without = graph.reached(&[BlockId::new(0)], Some(a));
            for b in graph.blocks() {
                assert_eq!(dom.dominates(a, b), !without[b.index()]);
                assert_eq!(dom.children(a).any(|child| child == b), dom.idom(b) == Some(a));
                if dom.is_reachable(a) && dom.is_reachable(b) {
                    let common = graph.blocks().filter(|&c| dom.dominates(c, a) && dom.dominates(c, b));
                    assert_eq!(Some(dom.common_dominator(a, b)), common.max_by_key(|&c| dom.depth(c)));
                }
            }
            if dom.is_reachable(a) {
                let above = graph.blocks().filter(|&c| dom.strictly_dominates(c, a));
                assert_eq!(dom.depth(a) as usize, above.count());
                assert!(dom.idom(a).is_none_or(|idom| dom.dominates(idom, a)));
            }
        }
    });
}

#[test]
fn an_edge_dominates_what_is_cut_off_without_it() {
    for_random_graphs(|graph, rng| {
        let from = BlockId::new(rng.usize(0..graph.succs.len()));
        for (edge, &to) in graph.cfg.succs(from).iter().enumerate() {
            let mut succs = graph.succs.clone();
            succs[from.index()].remove(edge);
            let without = Graph::new(succs).cfg;
            for block in graph.blocks() {
                assert_eq!(graph.dom.edge_dominates(from, to, block), !without.is_reachable(block));
            }
        }
    });
}

#[test]
fn iterated_frontiers_match_the_definition() {
    for_random_graphs(|graph, rng| {
        let Graph { cfg, dom, .. } = graph;
        let in_frontier = |of, block| {
            cfg.preds(block).iter().any(|&pred| dom.is_reachable(pred) && dom.dominates(of, pred))
                && !dom.strictly_dominates(of, block)
        };
        let mut frontiers = Frontiers::new(cfg, dom);
        for _ in 0..4 {
            let (defs, mut expected) = (graph.some_blocks(rng), Vec::new());
            for _ in graph.blocks() {
                let meets = |&block: &BlockId| defs.iter().chain(&expected).any(|&of| in_frontier(of, block));
                expected = graph.blocks().filter(meets).collect();
            }
            let mut found = frontiers.iterated(&defs).to_vec();
            found.sort();
            assert_eq!(found, expected);
        }
    });
}

#[test]
fn loops_are_what_reaches_a_back_edge() {
    for_random_graphs(|graph, _| {
        let Graph { cfg, dom, .. } = graph;
        let loops = LoopForest::new(cfg, dom);
        for &header in cfg.rpo() {
            let is_latch = |&&pred: &&BlockId| dom.is_reachable(pred) && dom.dominates(header, pred);
            let latches: Vec<_> = cfg.preds(header).iter().filter(is_latch).copied().collect();
            assert_eq!(loops.headed_by(header).is_some(), !latches.is_empty());
            let Some(id) = loops.headed_by(header) else { continue };
            assert_eq!(loops.latches(cfg, id).collect::<Vec<_>>(), latches);
            for block in graph.blocks() {
                let reached = graph.reached(&[block], Some(header));
                let inside = dom.is_reachable(block) && latches.iter().any(|latch| reached[latch.index()]);
                assert_eq!(loops.contains(id, block), inside || block == header);
                let common =
                    loops.iter().rfind(|&outer| loops.encloses(outer, id) && loops.contains(outer, block));
                assert_eq!(loops.common_loop(id, block), common);
            }
        }
        let mut reducible = true;
        for &block in cfg.rpo() {
            let around: Vec<_> = loops.iter().filter(|&id| loops.contains(id, block)).collect();
            assert_eq!(loops.loop_of(block), around.last().copied());
            assert_eq!(loops.block_depth(block) as usize, around.len());
            assert!(dom.idom(block).is_none_or(|idom| loops.position(idom) < loops.position(block)));
            let backwards =
                cfg.succs(block).iter().filter(|&&to| loops.position(to) <= loops.position(block));
            for &to in backwards {
                assert!(graph.reached(&[to], None)[block.index()]);
                reducible &= dom.dominates(to, block);
            }
        }
        assert_eq!(loops.is_reducible(), reducible);
    });
}

#[test]
fn components_and_paths() {
    for_random_graphs(|graph, _| {
        let cycles = Cycles::new(&graph.cfg);
        let numbers = |node: u32| graph.succs[node as usize].iter().map(|succ| succ.index() as u32);
        let sccs = Sccs::new(graph.succs.len(), numbers);
        let after: Vec<_> = graph.succs.iter().map(|succs| graph.reached(succs, None)).collect();
        for (a, b) in graph.blocks().flat_map(|a| graph.blocks().map(move |b| (a, b))) {
            let (there, back) = (after[a.index()][b.index()], after[b.index()][a.index()]);
            assert_eq!(cycles.on_cycle(a) && cycles.component(a) == cycles.component(b), there && back);
            assert!(cycles.may_reach(a, b) || !there);
            let (of_a, of_b) = (sccs.component_of(a.index() as u32), sccs.component_of(b.index() as u32));
            assert_eq!(sccs.members(of_a).contains(&(b.index() as u32)), a == b || there && back);
            assert!(of_a >= of_b || !there);
        }
    });
}

#[test]
fn arms_of_a_conditional_do_not_reach_each_other() {
    let succs = [&[1, 2][..], &[3], &[3], &[]].map(|to| to.iter().map(|&to| BlockId::new(to)).collect());
    let cycles = Cycles::new(&Graph::new(succs.to_vec()).cfg);
    let reaches = |from, to| cycles.may_reach(BlockId::new(from), BlockId::new(to));
    assert!(!reaches(1, 2) && !reaches(2, 1) && !reaches(3, 0) && !reaches(1, 1));
}

#[test]
fn ssa_form_gives_the_last_definition_on_every_walk() {
    for_random_graphs(|small, rng| {
        // Far from the entry, the solver first tries to do without the outer blocks.
        let lead = if rng.bool() { 40 } else { 0 };
        let shifted =
            |blocks: &Vec<BlockId>| blocks.iter().map(|block| BlockId::new(block.index() + lead)).collect();
        let straight = (1..=lead).map(|next| vec![BlockId::new(next)]);
        let graph = Graph::new(straight.chain(small.succs.iter().map(shifted)).collect());
        let mut solver = SsaSolver::new(&graph.cfg, &graph.dom);
        for _ in 0..12 {
            let [mut defs, uses]: [Vec<_>; 2] = [(); 2].map(|()| shifted(&small.some_blocks(rng)));
            defs.extend(rng.bool().then_some(BlockId::new(0)));
            let form = solver.solve(&defs, &uses);
            let value = |phis: &[Option<usize>], reaching| match reaching {
                Reaching::Undefined => None,
                Reaching::Def(def) => Some(def as usize),
                Reaching::Phi(phi) => phis[phi as usize],
            };
            let (mut block, mut last, mut phis) = (BlockId::new(0), None, vec![Some(99); form.phis().len()]);
            for _ in 0..60 + lead {
                for (_, &reaching) in uses.iter().zip(form.uses()).filter(|&(&at, _)| at == block) {
                    assert_eq!(value(&phis, reaching), last);
                }
                last = defs.iter().rposition(|&def| def == block).or(last);
                let Some(&next) = rng.choice(graph.cfg.succs(block)) else { break };
                let edge = graph.cfg.preds(next).iter().position(|&pred| pred == block).unwrap();
                if let Some((phi, (_, incoming))) = form.phis().enumerate().find(|(_, phi)| phi.0 == next) {
                    phis[phi] = value(&phis, incoming[edge]);
                }
                block = next;
            }
        }
    });
}

#[test]
fn a_deep_nest_needs_no_stack() {
    const DEPTH: usize = 100_000;
    let succs = (0..=2 * DEPTH + 1).map(|block| match block {
        0..=DEPTH => vec![BlockId::new(block + 1)],
        _ if block <= 2 * DEPTH => vec![BlockId::new(2 * DEPTH + 1 - block), BlockId::new(block + 1)],
        _ => vec![],
    });
    let Graph { cfg, dom, .. } = Graph::new(succs.collect());
    let innermost = BlockId::new(DEPTH);
    assert_eq!(LoopForest::new(&cfg, &dom).block_depth(innermost) as usize, DEPTH);
    assert_eq!(Frontiers::new(&cfg, &dom).iterated(&[innermost]).len(), DEPTH);
    let cycles = Cycles::new(&cfg);
    assert_eq!(cycles.component(innermost), cycles.component(BlockId::new(1)));
}
