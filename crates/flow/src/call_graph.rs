//! Who calls whom, and in which order of strongly connected components.

use llume_ir::{GlobalId, Module, Table};

use crate::{GlobalUses, Sccs};

/// A node of a [`CallGraph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CallGraphNode {
    /// A function, defined or only declared.
    Function(GlobalId),
    /// All code that cannot be seen.
    External,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// Where its callees start in the list of all.
    first_callee: u32,
    is_defined: bool,
    calls_external: bool,
}

/// The calls between the functions of a module.
///
/// [`CallGraph::new`] has the calls by name. An analysis that knows more, such as which calls can run or whom an
/// indirect call may reach, gives its own edges to [`CallGraph::from_edges`].
#[derive(Clone, Debug)]
pub struct CallGraph {
    /// One for each global, one for the external node, and a last one that ends the list of callees.
    nodes: Vec<Node>,
    callees: Vec<GlobalId>,
    sccs: Sccs,
}

impl CallGraph {
    /// The calls by name. An indirect call is an edge to the external node, which here calls nothing.
    pub fn new(module: &Module) -> Self {
        Self::from_uses(&GlobalUses::new(module), [])
    }

    /// The same from uses that are known already. The external node calls the `entries`.
    pub fn from_uses(uses: &GlobalUses, entries: impl IntoIterator<Item = GlobalId>) -> Self {
        let callees = |function| {
            let body = uses.of_body(function)?;
            let direct = body.calls().iter().map(|&(callee, _)| CallGraphNode::Function(callee));
            Some(direct.chain(body.indirect_calls().first().map(|_| CallGraphNode::External)))
        };
        Self::from_edges(uses.global_capacity(), callees, entries)
    }

    /// A graph over so many `globals`. `callees` gives the edges of each defined function, in any order and with
    /// repeats, and `None` for any other global. The external node calls the `entries`.
    pub fn from_edges<I: IntoIterator<Item = CallGraphNode>>(
        globals: usize,
        mut callees: impl FnMut(GlobalId) -> Option<I>,
        entries: impl IntoIterator<Item = GlobalId>,
    ) -> Self {
        let (mut nodes, mut all, mut own) = (Vec::with_capacity(globals + 2), Vec::new(), Vec::new());
        let node_at =
            |first: usize| Node { first_callee: first as u32, is_defined: false, calls_external: false };
        for function in (0..globals).map(GlobalId::new) {
            let edges = callees(function);
            let mut node = Node { is_defined: edges.is_some(), ..node_at(all.len()) };
            edges.into_iter().flatten().for_each(|callee| match callee {
                CallGraphNode::Function(callee) => own.push(callee),
                CallGraphNode::External => node.calls_external = true,
            });
            own.sort_unstable();
            own.dedup();
            all.append(&mut own);
            nodes.push(node);
        }
        nodes.push(node_at(all.len()));
        all.extend(entries);
        nodes.push(node_at(all.len()));

        let mut graph = Self { nodes, callees: all, sccs: Sccs::new(0, |_| []) };
        graph.sccs = Sccs::new(globals + 1, |number| {
            graph.successors(graph.node(number)).map(|next| graph.number(next))
        });
        graph
    }

    fn number(&self, node: CallGraphNode) -> u32 {
        match node {
            CallGraphNode::Function(function) => function.index() as u32,
            CallGraphNode::External => self.nodes.len() as u32 - 2,
        }
    }

    fn node(&self, number: u32) -> CallGraphNode {
        match number == self.number(CallGraphNode::External) {
            true => CallGraphNode::External,
            false => CallGraphNode::Function(GlobalId::new(number as usize)),
        }
    }

    fn callees_of(&self, number: usize) -> &[GlobalId] {
        &self.callees[self.nodes[number].first_callee as usize..self.nodes[number + 1].first_callee as usize]
    }

    /// How many globals the module had.
    pub fn global_capacity(&self) -> usize {
        self.nodes.len() - 2
    }

    /// The functions, defined or only declared, that `function` calls: each once, in module order.
    pub fn callees(&self, function: GlobalId) -> &[GlobalId] {
        self.callees_of(function.index())
    }

    /// All that a node has an edge to.
    pub fn successors(&self, node: CallGraphNode) -> impl Iterator<Item = CallGraphNode> {
        let number = self.number(node) as usize;
        let external = self.nodes[number].calls_external.then_some(CallGraphNode::External);
        self.callees_of(number).iter().copied().map(CallGraphNode::Function).chain(external)
    }

    /// Whether a chain of calls leads from `function` back to it.
    pub fn is_recursive(&self, function: GlobalId) -> bool {
        self.sccs.is_on_cycle(function.index() as u32)
    }

    /// Whether two nodes are the same, or each leads to the other.
    pub fn in_same_scc(&self, a: CallGraphNode, b: CallGraphNode) -> bool {
        self.sccs.component_of(self.number(a)) == self.sccs.component_of(self.number(b))
    }

    /// All nodes in groups that call each other, callees before their callers.
    pub fn node_sccs(&self) -> impl DoubleEndedIterator<Item = impl Iterator<Item = CallGraphNode> + Clone> {
        self.sccs.iter().map(|members| members.iter().map(|&number| self.node(number)))
    }

    /// The same for the defined functions alone.
    pub fn sccs(&self) -> impl DoubleEndedIterator<Item = impl Iterator<Item = GlobalId> + Clone> {
        let defined =
            |&number: &u32| self.nodes[number as usize].is_defined.then(|| GlobalId::new(number as usize));
        self.sccs
            .iter()
            .map(move |members| members.iter().filter_map(defined))
            .filter(|scc| scc.clone().next().is_some())
    }

    /// The level of each function's SCC: 0 without a body, and else one more than the highest other SCC that it calls.
    /// So the SCCs of one level do not depend on each other.
    pub fn levels(&self) -> Table<GlobalId, usize> {
        let mut levels = Table::filled(self.global_capacity(), 0);
        for scc in self.sccs() {
            let callees = scc.clone().flat_map(|function| self.callees(function));
            let level = 1 + callees.map(|&callee| levels[callee]).max().unwrap_or(0);
            scc.for_each(|function| levels[function] = level);
        }
        levels
    }
}
