//! Defining many nodes that refer to each other, so that equal ones still end up with one id.

use rustc_hash::FxHashMap;

use crate::{Context, MdContents, MdId, MdNode, Metadata, Table, parallel};

impl MdNode {
    /// The nodes among its operands or fields.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = MdId> + '_ {
        self.all_operands().filter_map(Metadata::as_node)
    }

    /// The operands of a tuple, or the values of a debug node's fields.
    pub fn all_operands(&self) -> impl DoubleEndedIterator<Item = Metadata> + '_ {
        let fields = if let MdContents::Debug(_, fields) = &self.contents { &fields[..] } else { &[] };
        self.operands().iter().chain(fields.iter().map(|field| &field.1)).copied()
    }

    fn rename_children(&mut self, renamed: &Table<MdId, MdId>) {
        let rename = |operand: &mut Metadata| {
            if let Metadata::Node(id) = operand {
                *id = renamed[*id];
            }
        };
        match &mut self.contents {
            MdContents::Tuple(operands) => operands.iter_mut().for_each(rename),
            MdContents::Debug(_, fields) => fields.iter_mut().for_each(|field| rename(&mut field.1)),
            MdContents::Expression(_) => {}
        }
    }
}

impl Context {
    /// Fills in nodes from [`Context::reserve_node`], in a module where only nodes refer to nodes yet.
    ///
    /// If some turn out to be equal, the result tells for each id the one to use in its place.
    #[must_use]
    pub fn define_nodes(&mut self, nodes: impl Iterator<Item = (MdId, MdNode)>) -> Option<Table<MdId, MdId>> {
        let mut shared = Vec::new();
        for (id, node) in nodes {
            if !node.distinct {
                shared.push(id);
            }
            self.define_node(id, node);
        }
        // Nodes that are equal at any depth end in two that are equal as they stand. LLVM prints no such pair.
        let store = &self.metadata.nodes;
        store.reserve(shared.len());
        let batches: Vec<_> = shared.chunks(1024).collect();
        let all_new = parallel::map(&batches, |batch| batch.iter().all(|id| store.share(id.index())));
        all_new.contains(&false).then(|| self.merge_equal_nodes())
    }

    /// Visits children first, so that a node is looked up with the ids that its children end up with.
    fn merge_equal_nodes(&mut self) -> Table<MdId, MdId> {
        let mut renamed: Table<MdId, MdId> = (0..self.node_capacity()).map(MdId::new).collect();
        let mut entered = Table::<MdId, bool>::filled(renamed.len(), false);
        let mut first_of = FxHashMap::default();
        let mut stack: Vec<_> = renamed.ids().rev().map(|id| (id, false)).collect();
        while let Some((id, children_done)) = stack.pop() {
            let node = self.node(id);
            if children_done {
                let mut key = node.clone();
                key.rename_children(&renamed);
                renamed[id] = *first_of.entry(key).or_insert(id);
            } else if !node.distinct && !std::mem::replace(&mut entered[id], true) {
                stack.push((id, true));
                stack.extend(node.children().rev().map(|child| (child, false)));
            }
        }
        let store = &mut self.metadata.nodes;
        store.unshare_all();
        for (id, &kept) in renamed.iter() {
            store.get_mut(id.index()).rename_children(&renamed);
            if kept == id && entered[id] {
                store.share(id.index());
            }
        }
        renamed
    }
}
