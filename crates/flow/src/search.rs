//! Reachability in any graph.

use std::hash::Hash;

use rustc_hash::FxHashSet;

/// The `starts` and all that they lead to, each once, depth first.
///
/// The search goes only as far as the iterator is taken, and its cost goes with the nodes that it meets.
pub fn reachable<Node: Copy + Eq + Hash, Next: IntoIterator<Item = Node>>(
    starts: impl IntoIterator<Item = Node>,
    mut successors: impl FnMut(Node) -> Next,
) -> impl Iterator<Item = Node> {
    let (mut pending, mut seen) = (Vec::from_iter(starts), FxHashSet::default());
    std::iter::from_fn(move || {
        let node = std::iter::from_fn(|| pending.pop()).find(|&node| seen.insert(node))?;
        pending.extend(successors(node));
        Some(node)
    })
}

#[cfg(test)]
mod tests {
    use super::reachable;

    #[test]
    fn each_node_of_a_cycle_comes_once() {
        assert_eq!(Vec::from_iter(reachable([2, 2], |node| [(node + 2) % 6])), [2, 4, 0]);
    }

    #[test]
    fn an_endless_graph_is_searched_only_as_far_as_asked() {
        assert!(reachable([0], |node| [node + 1]).any(|node| node == 10));
    }
}
