//! Strongly connected components of any graph over dense numbers, by Tarjan's algorithm without recursion.

use crate::cfg::NONE;

/// The strongly connected components of a graph, bottom up: an edge never leads to a later component.
///
/// ```
/// let edges: [&[u32]; 3] = [&[1], &[0, 2], &[]];
/// let sccs = llume_flow::Sccs::new(3, |node| edges[node as usize].iter().copied());
/// assert_eq!(sccs.iter().collect::<Vec<_>>(), [&[2][..], &[1, 0][..]]);
/// assert!(sccs.is_on_cycle(0) && !sccs.is_on_cycle(2));
/// ```
#[derive(Clone, Debug)]
pub struct Sccs {
    nodes: Vec<Node>,
    members: Vec<u32>,
    /// Where each component starts in `members`, and where the last one ends.
    bounds: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The depth-first number, `NONE` before the visit.
    number: u32,
    /// `NONE` until the component is complete.
    component: u32,
    on_cycle: bool,
}

struct Frame<I> {
    node: u32,
    /// The least number of an open node that this one is known to reach.
    low: u32,
    successors: I,
}

impl Sccs {
    /// Finds the components of the graph over `0..nodes`. `successors` is called once for each node.
    pub fn new<I: IntoIterator<Item = u32>>(nodes: usize, successors: impl FnMut(u32) -> I) -> Self {
        Self::rooted_first_at(0, nodes, successors)
    }

    /// As [`new`](Self::new), with the search starting at `first`.
    pub(crate) fn rooted_first_at<I: IntoIterator<Item = u32>>(
        first: u32,
        count: usize,
        mut successors: impl FnMut(u32) -> I,
    ) -> Self {
        let mut nodes = vec![Node { number: NONE, component: NONE, on_cycle: false }; count];
        let mut members = Vec::with_capacity(count);
        let mut bounds = Vec::with_capacity(count + 1);
        bounds.push(0);
        let mut frames: Vec<Frame<I::IntoIter>> = Vec::with_capacity(count.min(32));
        // Nodes whose search is over while their component is still open.
        let mut waiting: Vec<u32> = Vec::with_capacity(count.min(256));
        let mut visited = 0;
        for root in (first..count as u32).chain(0..first) {
            let mut entering = (nodes[root as usize].number == NONE).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    nodes[node as usize].number = visited;
                    frames.push(Frame { node, low: visited, successors: successors(node).into_iter() });
                    visited += 1;
                }
                let Some(frame) = frames.last_mut() else { break };
                if let Some(next) = frame.successors.next() {
                    let Node { number, component, .. } = nodes[next as usize];
                    if number == NONE {
                        entering = Some(next);
                    } else if component == NONE {
                        frame.low = frame.low.min(number);
                        nodes[next as usize].on_cycle = true;
                    }
                    continue;
                }
                let Frame { node, low, .. } = *frame;
                frames.pop();
                waiting.push(node);
                let number = nodes[node as usize].number;
                if let Some(caller) = frames.last_mut().filter(|_| low < number) {
                    caller.low = caller.low.min(low);
                    nodes[node as usize].on_cycle = true;
                    continue;
                }
                let older = waiting.iter().rposition(|&other| nodes[other as usize].number < number);
                for member in waiting.drain(older.map_or(0, |at| at + 1)..) {
                    nodes[member as usize].component = bounds.len() as u32 - 1;
                    members.push(member);
                }
                bounds.push(members.len() as u32);
            }
        }
        Self { nodes, members, bounds }
    }

    /// The number of components.
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Whether the graph has no node.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// The number of the node's component.
    #[inline]
    pub fn component_of(&self, node: u32) -> u32 {
        self.nodes[node as usize].component
    }

    /// Whether a path of at least one edge leads from the node to itself.
    #[inline]
    pub fn is_on_cycle(&self, node: u32) -> bool {
        self.nodes[node as usize].on_cycle
    }

    /// The nodes of a component, in depth-first postorder.
    pub fn members(&self, component: u32) -> &[u32] {
        &self.members[self.bounds[component as usize] as usize..self.bounds[component as usize + 1] as usize]
    }

    /// All components, bottom up.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> + ExactSizeIterator {
        (0..self.len() as u32).map(|component| self.members(component))
    }
}
