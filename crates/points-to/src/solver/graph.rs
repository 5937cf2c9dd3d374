//! The constraint graph: nodes, which each have a points-to set, and the constraints between them.

use llume_flow::Sccs;
use llume_ir::{Place, Table};

use super::sets::{OffsetsId, SetId, Transfer};

llume_ir::define_id! {
    /// A value, or a field of an object.
    #[derive(PartialOrd, Ord)]
    pub(crate) struct Node;
    /// A constraint of the [`Graph`].
    pub(crate) struct ConstraintId;
    /// A place that constraints come from.
    pub(crate) struct CauseId;
    /// A call through a pointer, as the solver's client numbers them.
    pub(crate) struct CallId;
}

impl Node {
    /// Its set is always empty.
    pub(crate) const EMPTY: Self = Self::new(0);
    /// Whatever flows here escapes. Its own set stands for all that has.
    pub(crate) const ESCAPED: Self = Self::new(1);
    /// Whatever flows here is merged. Its own set stands for all that is.
    pub(crate) const MERGED: Self = Self::new(2);

    pub(crate) fn is_sink(self) -> bool {
        self == Self::ESCAPED || self == Self::MERGED
    }
}

/// The set of a node with its offsets shifted. Casts and address computations need no node of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Operand {
    pub node: Node,
    pub shift: OffsetsId,
}

impl Operand {
    pub(crate) const EMPTY: Self = Self { node: Node::EMPTY, shift: OffsetsId::ZERO };

    pub(crate) fn is_empty(self) -> bool {
        self.node == Node::EMPTY
    }

    /// A pointer to any offset of the same objects.
    pub(crate) fn at_any_offset(self) -> Self {
        if self.is_empty() { self } else { Self { shift: OffsetsId::ANY, ..self } }
    }
}

impl From<Node> for Operand {
    fn from(node: Node) -> Self {
        Self { node, shift: OffsetsId::ZERO }
    }
}

/// What follows from the set of a constraint's source node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// The set flows to another node.
    Copy { to: Node, transfer: Transfer },
    /// The contents of `size` bytes at each member, shifted by `at`, flow to a node.
    Load { at: OffsetsId, size: u8, to: Node },
    /// A value flows to `size` bytes at each member, shifted by `at`.
    Store { at: OffsetsId, size: u8, value: Operand },
    /// Each member may be called.
    Call(CallId),
}

#[derive(Clone, Copy)]
pub(crate) struct Constraint {
    pub source: Node,
    pub rule: Rule,
    pub cause: CauseId,
    /// The next in the one list that this constraint is in.
    next: Option<ConstraintId>,
}

#[derive(Clone, Copy)]
pub(super) struct NodeState {
    pub set: SetId,
    /// The set that the node's constraints were last applied to.
    pub propagated: SetId,
    /// Its position in the topological order.
    pub rank: u32,
    /// Whether a store, a call or an escape depends on its set.
    pub is_needed: bool,
    pub is_queued: bool,
    /// The node that stands for its cycle.
    parent: Node,
    /// The constraints that this node is the source of, once it is needed. Until then, the constraints
    /// that would add to its set.
    first: Option<ConstraintId>,
}

#[derive(Default)]
pub(crate) struct Graph {
    pub(super) nodes: Table<Node, NodeState>,
    /// Every constraint as it was added, which is also the record that explanations are drawn from.
    pub constraints: Table<ConstraintId, Constraint>,
    pub causes: Table<CauseId, Place>,
}

impl Graph {
    pub(super) fn add_node(&mut self, set: SetId, is_needed: bool) -> Node {
        let node = Node::new(self.nodes.len());
        let (rank, propagated) = (node.index() as u32, set);
        self.nodes.push(NodeState {
            set,
            propagated,
            rank,
            is_needed,
            is_queued: false,
            parent: node,
            first: None,
        })
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The node that holds the set and the constraints of `node`.
    pub(super) fn representative(&self, mut node: Node) -> Node {
        while self.nodes[node].parent != node {
            node = self.nodes[node].parent;
        }
        node
    }

    pub(crate) fn set(&self, node: Node) -> SetId {
        self.nodes[self.representative(node)].set
    }

    /// Records a constraint, which is in no list yet.
    pub(super) fn record(&mut self, source: Node, rule: Rule, cause: CauseId) -> ConstraintId {
        self.constraints.push(Constraint { source, rule, cause, next: None })
    }

    pub(super) fn push(&mut self, node: Node, constraint: ConstraintId) {
        self.constraints[constraint].next = self.nodes[node].first.replace(constraint);
    }

    pub(super) fn first(&self, node: Node) -> Option<ConstraintId> {
        self.nodes[node].first
    }

    pub(super) fn next(&self, constraint: ConstraintId) -> Option<ConstraintId> {
        self.constraints[constraint].next
    }

    fn list(&self, node: Node) -> impl Iterator<Item = ConstraintId> {
        std::iter::successors(self.first(node), |&constraint| self.next(constraint))
    }

    /// Empties the list of a node into `into`.
    pub(super) fn take_list(&mut self, node: Node, into: &mut Vec<ConstraintId>) {
        into.extend(self.list(node));
        self.nodes[node].first = None;
    }

    /// The strongly connected components of the graph whose edges `target` picks.
    fn components(&self, target: impl Fn(Rule) -> Option<Node> + Copy) -> Sccs {
        Sccs::new(self.nodes.len(), |index| {
            let node = Node::new(index as usize);
            let has_edges = self.nodes[node].is_needed && !node.is_sink();
            let rules = self.list(node).take_while(move |_| has_edges).map(|id| self.constraints[id].rule);
            rules.filter_map(target).map(|to| self.representative(to).index() as u32)
        })
    }

    /// Makes one node of each cycle of plain copies, as all its nodes end with the same set. Returns each
    /// node that went away with the node that now stands for it, which has yet to take over its set.
    pub(super) fn collapse_cycles(&mut self) -> Vec<(Node, Node)> {
        let cycles = self.components(|rule| match rule {
            Rule::Copy { to, transfer: Transfer::UNCHANGED } => Some(to),
            _ => None,
        });
        let (mut collapsed, mut constraints) = (Vec::new(), Vec::new());
        for cycle in cycles.iter().filter(|cycle| cycle.len() > 1) {
            let kept = Node::new(cycle[0] as usize);
            for node in cycle.iter().map(|&index| Node::new(index as usize)) {
                self.take_list(node, &mut constraints);
                self.nodes[node].parent = kept;
                collapsed.extend((node != kept).then_some((node, kept)));
            }
            for id in constraints.drain(..) {
                let stays_inside = matches!(self.constraints[id].rule,
                    Rule::Copy { to, transfer: Transfer::UNCHANGED } if self.representative(to) == kept);
                if !stays_inside {
                    self.push(kept, id);
                }
            }
        }
        for node in self.nodes.ids() {
            self.nodes[node].parent = self.representative(node);
        }
        collapsed
    }

    /// Numbers the nodes so that, outside cycles, a set flows only to nodes of a higher rank.
    pub(super) fn rank_nodes(&mut self) {
        let components = self.components(|rule| match rule {
            Rule::Copy { to, .. } | Rule::Load { to, .. } => Some(to),
            Rule::Store { .. } | Rule::Call(_) => None,
        });
        let count = self.nodes.len();
        for (position, &index) in components.iter().flatten().enumerate() {
            self.nodes[Node::new(index as usize)].rank = (count - 1 - position) as u32;
        }
    }
}
