//! Numbers the metadata, and decides in which block each node is written.
//!
//! A node that only one function reaches goes in that function's block, where readers get to it lazily or in
//! parallel. In each block the distinct nodes come first, and each other node comes after its operands. Readers
//! look those other nodes up by their contents, which they can then do at once.

use llume_ir::{Context, MdId, Metadata, Name, Sequence, Table, Value};

use super::constants::is_dangling;
use super::debug_nodes::list_node;
use super::sink::NodeSink;
use super::survey::OrderedSet;

/// The block that holds a node.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Module,
    /// By the function's position among those with a body.
    Function(u32),
}

/// The ids of the module's block are its strings, then its constants, then its nodes. A function's nodes follow.
#[derive(Default)]
pub(super) struct MetadataOrder {
    pub(super) strings: Sequence<Name>,
    pub(super) constants: OrderedSet<Value>,
    pub(super) module_nodes: Vec<MdId>,
    pub(super) function_nodes: Vec<Vec<MdId>>,
    node_ids: Table<MdId, u32>,
}

impl MetadataOrder {
    pub(super) fn new<'a>(
        cx: &Context,
        module_roots: &[Metadata],
        function_roots: impl Iterator<Item = &'a [Metadata]>,
    ) -> Self {
        let homes = Table::filled(cx.node_capacity(), None);
        let (order, finished, stack, children) = Default::default();
        let mut walk = Walk { cx, order, homes, finished, stack, children };
        walk.visit(module_roots, Home::Module);
        for (index, roots) in function_roots.enumerate() {
            walk.order.function_nodes.push(Vec::new());
            walk.visit(roots, Home::Function(index as u32));
        }
        let Walk { mut order, homes, finished: [distinct, uniqued], .. } = walk;
        for node in distinct.into_iter().chain(uniqued) {
            match homes[node] {
                Some(Home::Function(index)) => order.function_nodes[index as usize].push(node),
                _ => order.module_nodes.push(node),
            }
        }
        let first_node = order.module_len() - order.module_nodes.len();
        let of_functions =
            order.function_nodes.iter().flat_map(|nodes| nodes.iter().zip(order.module_len()..));
        let mut node_ids = Table::filled(homes.len(), 0);
        for (&node, id) in order.module_nodes.iter().zip(first_node..).chain(of_functions) {
            node_ids[node] = id as u32;
        }
        Self { node_ids, ..order }
    }

    /// The number of ids that the module's block defines.
    pub(super) fn module_len(&self) -> usize {
        self.strings.len() + self.constants.len() + self.module_nodes.len()
    }

    #[inline]
    pub(super) fn node_id(&self, node: MdId) -> u64 {
        self.node_ids[node].into()
    }

    /// One more than the id, or zero for `null`. As in LLVM, a node forgets a global that is gone.
    #[inline]
    pub(super) fn reference(&self, metadata: Metadata) -> u64 {
        match metadata {
            Metadata::Node(node) => self.node_id(node) + 1,
            Metadata::String(string) => self.strings.successor(string),
            Metadata::Value(value) => {
                self.constants.get_index_of(&value).map_or(0, |index| (self.strings.len() + index + 1) as u64)
            }
            _ => 0,
        }
    }
}

enum Step {
    Enter(MdId),
    Finish(MdId),
}

struct Walk<'a> {
    cx: &'a Context,
    order: MetadataOrder,
    homes: Table<MdId, Option<Home>>,
    /// The distinct nodes, and the others in post-order.
    finished: [Vec<MdId>; 2],
    stack: Vec<Step>,
    /// The nodes among the operands that were last listed.
    children: Vec<MdId>,
}

impl NodeSink for Walk<'_> {
    #[inline]
    fn reference(&mut self, metadata: Metadata) {
        match metadata {
            Metadata::Node(node) => self.children.push(node),
            Metadata::String(string) => self.order.strings.add(string),
            Metadata::Value(value) if !is_dangling(self.cx, value) => _ = self.order.constants.insert(value),
            _ => {}
        }
    }
}

impl Walk<'_> {
    fn visit(&mut self, roots: &[Metadata], home: Home) {
        roots.iter().for_each(|&root| self.reference(root));
        // A distinct node waits until the stack is empty, so that no cycle through it breaks the post-order.
        let mut waiting: Vec<MdId> = self.children.drain(..).rev().collect();
        while let Some(step) = self.stack.pop().or_else(|| waiting.pop().map(Step::Enter)) {
            let node = match step {
                Step::Finish(node) => {
                    self.finished[usize::from(!self.cx.node(node).distinct)].push(node);
                    continue;
                }
                Step::Enter(node) => node,
            };
            match self.homes.entry(node) {
                unseen @ None => {
                    *unseen = Some(home);
                    self.stack.push(Step::Finish(node));
                    list_node(self.cx, node, self);
                    for child in self.children.drain(..).rev() {
                        let known = self.homes.get(child).copied().flatten();
                        if known == Some(home) || known == Some(Home::Module) {
                            continue;
                        }
                        if self.cx.node(child).distinct {
                            waiting.push(child)
                        } else {
                            self.stack.push(Step::Enter(child))
                        }
                    }
                }
                Some(other) if *other != home => self.move_to_module(node),
                Some(_) => {}
            }
        }
    }

    /// A second function reaches `root`, so it belongs to the module, with all that it reaches.
    fn move_to_module(&mut self, root: MdId) {
        self.children.push(root);
        while let Some(node) = self.children.pop() {
            if self.homes.entry(node).replace(Home::Module) != Some(Home::Module) {
                list_node(self.cx, node, self);
            }
        }
    }
}
