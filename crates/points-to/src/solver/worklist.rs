//! The order in which nodes propagate their sets: in waves, each of which follows the topological order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Node};

#[derive(Default)]
pub(super) struct Worklist {
    this_wave: BinaryHeap<Reverse<(u32, Node)>>,
    next_wave: Vec<Node>,
    /// The rank that the running wave has reached.
    reached: Option<u32>,
}

impl Worklist {
    pub(super) fn push(&mut self, graph: &mut Graph, node: Node) {
        let state = &mut graph.nodes[node];
        if std::mem::replace(&mut state.is_queued, true) {
            return;
        }
        if self.reached.is_some_and(|reached| reached < state.rank) {
            self.this_wave.push(Reverse((state.rank, node)));
        } else {
            self.next_wave.push(node);
        }
    }

    /// Whether no node waits for the next wave.
    pub(super) fn is_empty(&self) -> bool {
        self.next_wave.is_empty()
    }

    pub(super) fn start_wave(&mut self, graph: &Graph) {
        self.this_wave.extend(self.next_wave.drain(..).map(|node| Reverse((graph.nodes[node].rank, node))));
    }

    /// The next node of the running wave.
    pub(super) fn pop(&mut self, graph: &mut Graph) -> Option<Node> {
        let next = self.this_wave.pop().map(|Reverse(next)| next);
        self.reached = next.map(|(rank, _)| rank);
        let (_, node) = next?;
        graph.nodes[node].is_queued = false;
        Some(node)
    }
}
